//! What each instruction does, and which handler runs it.
//!
//! A step is the fast path of one instruction. It calls no function, so that its handler needs no stack
//! frame; whatever is rare or long goes to a slow path, before the step has changed any register.

mod arithmetic;
mod branch;
mod control;
mod data;
mod fusion;

mod unify;

pub(super) use control::{backtrack, call_closure, discard, fail, next_integer, proceed, repeat};
pub(super) use fusion::handler_for;
#[cfg(jit)]
pub(super) use fusion::handler_of;

use super::registers::{Address, Flow, Registers};
use super::{Machine, fixed};
use crate::term::Cell;

impl Registers<'_> {
    #[inline(always)]
    fn target(&self) -> Flow {
        Flow::Jump(self.at.jump(self.operands().target()))
    }

    #[inline(always)]
    fn other(&self) -> Flow {
        Flow::Jump(self.at.jump(self.operands().other()))
    }

    /// The end of a handler that an instruction has been handed to by [`Flow::OutOfLine`].
    #[inline(always)]
    fn finish(self, flow: Flow) {
        match flow {
            Flow::Next => Self { at: self.at.next(), ..self }.follow(Flow::Next),
            flow => self.follow(flow),
        }
    }

    /// The end of a test.
    #[inline(always)]
    fn go_on_if(&self, holds: bool) -> Flow {
        if holds { Flow::Next } else { self.target() }
    }

    /// The dereferenced value of an operand. The register keeps it, to spare the next reader the work.
    #[inline(always)]
    fn resolve(&mut self, number: usize) -> Cell {
        let cell = self.get(number);
        if !cell.is_variable() {
            return cell;
        }
        let cell = self.deref(cell);
        self.set(number, cell);
        cell
    }
}

impl Machine {
    /// The register that an instruction's operand `number` names.
    #[inline(always)]
    fn operand(&self, at: Address, number: usize) -> Cell {
        self.registers[usize::from(at.operands().registers[number])]
    }

    #[inline(always)]
    fn set_operand(&mut self, at: Address, number: usize, cell: Cell) {
        self.registers[usize::from(at.operands().registers[number])] = cell;
    }

    /// The end of a test on a slow path.
    #[inline(always)]
    fn branch(at: Address, holds: bool) -> Address {
        if holds { at.next() } else { at.jump(at.operands().target()) }
    }

    /// The end of a unification on a slow path.
    #[inline(always)]
    fn go_on_or_fail(&mut self, at: Address, unified: bool) -> Address {
        if unified {
            return at.next();
        }
        self.countdown.charge(at.operands().cost.into());
        fixed::fail()
    }
}
