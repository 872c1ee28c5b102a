//! What each instruction does, and which handler runs it.
//!
//! A step is the fast path of one instruction. It calls no function, so that its handler needs no stack
//! frame; whatever is rare or long goes to a slow path, before the step has changed any register.

mod arithmetic;
mod control;
mod data;
mod fusion;
mod tests;
mod unify;

pub(super) use control::{backtrack, call_closure, fail, next_integer, proceed, repeat};
pub(super) use fusion::handler_for;

use super::registers::{Flow, Registers};

impl Registers<'_> {
    #[inline(always)]
    fn target(&self) -> Flow {
        Flow::Jump(self.at.jump(self.operands().target()))
    }

    #[inline(always)]
    fn other(&self) -> Flow {
        Flow::Jump(self.at.jump(self.operands().other()))
    }

    /// The end of a test.
    #[inline(always)]
    fn go_on_if(&self, holds: bool) -> Flow {
        if holds { Flow::Next } else { self.target() }
    }

    /// The dereferenced value of an operand. The register keeps it, to spare the next reader the work.
    #[inline(always)]
    fn resolve(&mut self, number: usize) -> crate::term::Cell {
        let cell = self.get(number);
        if !cell.is_variable() {
            return cell;
        }
        let cell = self.deref(cell);
        self.set(number, cell);
        cell
    }
}
