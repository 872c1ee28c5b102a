//! Running the goals of attributed variables that have been bound, and the clean-ups that a cut has queued.
//!
//! They run at the next call or exit, as interpreted goals in front of the continuation.

use smallvec::SmallVec;

use super::interpreter::{Counting, Scope};
use super::registers::Address;
use super::{Machine, fixed};
use crate::database::PredId;
use crate::term::{Atom, Cell, Fallible};

impl Machine {
    /// Runs the goals of the attributed variables that have been bound, and then the continuation.
    pub(super) fn wake(&mut self) -> Fallible<Address> {
        self.depth = 0;
        if let Some(next) = self.wake_solver()? {
            return Ok(next);
        }
        let mut goals = SmallVec::<[_; 4]>::new();
        for &variable in &self.store.woken {
            let cells = self.store.cells();
            let links = self.store.attribute_links(cells.at(variable + 1));
            goals.extend(links.map(|(module, attribute)| (module, attribute, cells.at(variable))));
        }
        self.store.woken.clear();
        for (module, attribute, value) in goals.into_iter().rev() {
            let (module, goal) = match module.as_atom().unwrap_or(Atom::USER) {
                Atom::SOLVER | Atom::SIMPLEX => continue,
                Atom::CLEAN_UP => (Atom::LIBRARY, attribute),
                module => (module, self.store.compound(Atom::UNIFY_HOOK, &[attribute, value])),
            };
            // The library's hooks are machinery: only the goals that they call count.
            let counting =
                if self.program.database.is_library(module) { Counting::Free } else { Counting::Counted };
            self.push_goal(goal, Scope::new(module, self.barrier(), counting))?;
        }
        self.set_alarm();
        Ok(fixed::proceed())
    }

    /// Makes the clean-up of a goal that was cut run as a woken goal does.
    pub(super) fn queue_clean_up(&mut self, catcher: Cell, goal: Cell) {
        let goal = self.store.structure(Atom::CLEAN_UP, &[catcher, goal]);
        let variable = self.store.variable();
        self.store.set_attribute(variable, Atom::CLEAN_UP, Some(goal));
        self.store.unify(variable, Cell::NIL);
    }

    /// Puts off a call, whose arguments are in the registers and whose `cost` has been charged, until they have run.
    pub(super) fn wake_before_call(&mut self, id: PredId, cost: u8) -> Fallible<Address> {
        // The call is charged again if the woken goals let it happen.
        self.countdown.charge(-i32::from(cost));
        let arguments = self.store.structure(Atom::CALL, &self.registers[..self.program[id].functor.arity()]);
        self.push_frame(
            &[arguments, Cell::count(id.0 as usize), Cell::count(cost.into())],
            fixed::delayed_call(),
        )?;
        self.wake()
    }

    pub(super) fn make_delayed_call(&mut self) -> Address {
        let [arguments, id, cost] = self.pop_frame();
        let [id, cost] = [id, cost].map(|number| number.as_small().unwrap_or_default());
        self.load_arguments(arguments);
        let entry = self.program.entries.of(PredId(id as u32));
        self.enter(entry, cost as u8)
    }
}
