//! Running with the flag `occurs_check` on.
//!
//! Compiled code never checks, so no predicate is compiled meanwhile: each clause is copied, and its body interpreted.

use super::registers::Address;
use super::{Barrier, Machine, OccursCheck, Outcome};
use crate::database::{ClauseId, PredId};
use crate::term::{Cell, Fallible, Fault};

impl Machine {
    /// It holds for the calls that are made from now on.
    pub fn set_occurs_check(&mut self, check: OccursCheck) {
        if std::mem::replace(&mut self.flags.occurs_check, check) != check {
            self.discard_code();
        }
    }

    /// Unifies two terms as the flag says.
    pub fn unify_by_flag(&mut self, left: Cell, right: Cell) -> Fallible<bool> {
        if self.flags.occurs_check == OccursCheck::Off {
            return Ok(self.unify(left, right));
        }
        let store = &mut self.store;
        if self.flags.occurs_check == OccursCheck::Error
            && !store.tentatively(|store| store.unify_with_occurs_check(left, right))
            && let Some(bindings) = store.unifier(left, right)?
        {
            // The bindings are made again one by one, to find the one that closes the cycle.
            let closing = bindings
                .into_iter()
                .find(|&[variable, value]| !store.unify_with_occurs_check(variable, value));
            let formal = store.named("occurs_check", &closing.unwrap_or([left, right]));
            let context = store.variable();
            return Err(Fault::throw(store.named("error", &[formal, context])));
        }
        Ok(store.unify_with_occurs_check(left, right))
    }

    /// Calls a predicate whose arguments are in the registers.
    pub(super) fn call_checking(&mut self, id: PredId) -> Address {
        self.call_by_visiting(id, Self::choose_checking)
    }

    fn choose_checking(&mut self, id: PredId, clause: ClauseId) -> Fallible<Outcome> {
        let (head, body) = self.rename_clause(id, clause)?;
        if !self.unify_by_flag(self.argument(0), head)? {
            return Ok(Outcome::False);
        }
        Ok(Outcome::Body(body, self.clause_scope(id, Barrier::of(self.registers[1]))))
    }
}
