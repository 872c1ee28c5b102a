//! Counting inferences, and the poll that enforces limits and runs woken goals.
//!
//! Every call, exit and backtrack spends a step, so free work reaches the poll too. The poll comes exactly
//! at the first of those after an inference limit is passed, and the count is then set back to the limit
//! plus one: so it does not depend on how the compiler grouped the charges.

use std::time::Instant;

use super::exceptions::Exception;
use super::interpreter::{Counting, Scope};
use super::registers::{Address, EntryAddress};
use super::stack::choice;
use super::{Machine, Status, fixed};
use crate::database::PredId;
use crate::term::{Atom, Cell, Fallible, Fault, Stop};

/// This also bounds how deep the handlers would nest if their calls were not made jumps.
const STEPS_PER_SLICE: i32 = 1 << 10;
const INFERENCES_PER_SLICE: u64 = 1 << 13;

/// Two counters in one word, so that one subtraction spends both and one test sees either run out.
#[derive(Default)]
#[repr(C)]
pub(super) struct Fuel {
    /// Steps left in the high half and inferences left in the low half.
    tank: i32,
    granted: i32,
    /// The inferences made before this slice.
    settled: u64,
}

impl Fuel {
    const STEP: i32 = 1 << 16;
    const SIGNS: i32 = 0x8000_8000_u32 as i32;

    /// Spends a step and `cost` inferences. Returns whether either has run out.
    #[inline(always)]
    pub fn spend(&mut self, cost: u8) -> bool {
        self.tank -= Self::STEP + i32::from(cost);
        self.tank & Self::SIGNS != 0
    }

    /// Whether spending a step and one inference would need a poll.
    #[inline(always)]
    pub fn would_run_out(&self) -> bool {
        (self.tank - Self::STEP - 1) & Self::SIGNS != 0
    }

    /// Charges a few inferences, or gives them back, and leaves it to the next step to notice.
    #[inline(always)]
    pub fn charge(&mut self, inferences: i32) {
        self.tank -= inferences;
    }

    #[inline]
    pub fn inferences(&self) -> u64 {
        self.settled.wrapping_add_signed((self.granted - i32::from(self.tank as i16)).into())
    }

    /// Sets the count and empties the tank, so that the next step polls.
    fn settle(&mut self, inferences: u64) {
        *self = Self { tank: 0, granted: 0, settled: inferences };
    }

    fn refill(&mut self, until: u64) {
        let settled = self.inferences();
        let granted = until.saturating_sub(settled).min(INFERENCES_PER_SLICE) as i32;
        *self = Self { tank: STEPS_PER_SLICE * Self::STEP + granted, granted, settled };
    }
}

/// Counts that may be reached but not passed, and times. After changing one, call [`Machine::poll_soon`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    /// The host's, which ends the query.
    pub inferences: Option<u64>,
    /// That of the tightest `call_with_inference_limit/3` that is running.
    pub scoped_inferences: Option<u64>,
    /// That of the tightest `call_with_time_limit/2` that is running.
    pub scoped_deadline: Option<Instant>,
    /// The query pauses at this count, or after this many more polls if it makes no inference.
    pub pause: Option<(u64, u64)>,
}

/// What native solvers have done, which no inference count shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub guesses: u64,
    pub propagations: u64,
}

impl Machine {
    /// The inferences that this machine has made.
    #[inline]
    pub fn inferences(&self) -> u64 {
        self.fuel.inferences()
    }

    /// Charges inferences on behalf of a native predicate.
    #[inline]
    pub fn count(&mut self, inferences: u64) {
        match i32::try_from(inferences) {
            Ok(few @ ..=0x2000) if self.fuel.tank as i16 >= 0 => self.fuel.charge(few),
            _ => self.set_inferences(self.inferences().saturating_add(inferences)),
        }
    }

    /// Sets the count back, after work that is to cost nothing.
    pub fn set_inferences(&mut self, inferences: u64) {
        self.fuel.settle(inferences);
    }

    pub fn poll_soon(&mut self) {
        self.set_inferences(self.inferences());
    }

    /// Charges a call whose arguments are in the registers, and goes to the predicate.
    #[inline]
    pub(super) fn enter(&mut self, entry: EntryAddress, cost: u8) -> Address {
        if self.fuel.spend(cost) || self.store.heap.top().0 * size_of::<Cell>() > self.store.alarm {
            return self.poll_before_call(entry, cost);
        }
        entry.get().code.get()
    }

    /// `cost` has been charged for the call itself.
    #[cold]
    pub(super) fn poll_before_call(&mut self, entry: EntryAddress, cost: u8) -> Address {
        let id = entry.get().id;
        let arity = self.database[id].functor.arity();
        self.attempt(|m| {
            if m.store.woken.is_empty() {
                let next = m.look_after_memory(arity).and_then(|()| m.check_limits(entry.get().code.get()));
                return next.inspect_err(|_| m.note_callee(id));
            }
            // The call is charged again if the woken goals let it happen.
            m.fuel.charge(-i32::from(cost));
            let arguments = m.store.structure(Atom::CALL, &m.registers[..arity]);
            m.push_frame(
                &[arguments, Cell::count(id.0 as usize), Cell::count(cost.into())],
                fixed::delayed_call(),
            )?;
            m.wake()
        })
    }

    pub(super) fn make_delayed_call(&mut self) -> Address {
        let [arguments, id, cost] = self.pop_frame();
        let [id, cost] = [id, cost].map(|number| number.as_small().unwrap_or_default());
        self.load_arguments(arguments);
        let entry = self.entries.of(PredId(id as u32));
        self.enter(entry, cost as u8)
    }

    #[cold]
    pub(super) fn poll_before_exit(&mut self) -> Address {
        self.attempt(|m| {
            if !m.store.woken.is_empty() {
                return m.wake();
            }
            m.look_after_memory(0)?;
            m.check_limits(m.continuation)
        })
    }

    /// Backtracks where the fuel has run out or the trail holds more than plain bindings.
    pub(super) fn backtrack_slowly(&mut self) -> Address {
        self.undo();
        let alternative = self.stack.address(self.choicepoint, choice::ALTERNATIVE);
        if self.fuel.tank & Fuel::SIGNS == 0 {
            alternative
        } else {
            self.attempt(|m| m.check_limits(alternative))
        }
    }

    /// Runs the goals of the attributed variables that have been bound, and then the continuation.
    fn wake(&mut self) -> Fallible<Address> {
        if let Some(next) = self.wake_solver()? {
            return Ok(next);
        }
        let mut goals = Vec::new();
        for variable in std::mem::take(&mut self.store.woken) {
            let cells = self.store.cells();
            let links = self.store.attribute_links(cells.at(variable + 1));
            goals.extend(links.map(|(module, attribute)| (module, attribute, cells.at(variable))));
        }
        for (module, attribute, value) in goals.into_iter().rev() {
            let (module, goal) = match module.as_atom().unwrap_or(Atom::USER) {
                Atom::SOLVER => continue,
                Atom::CLEAN_UP => (Atom::SYSTEM, attribute),
                module => (module, self.store.compound(Atom::UNIFY_HOOK, &[attribute, value])),
            };
            // The library's hooks are machinery: only the goals that they call count.
            let counting = if self.database.is_library(module) { Counting::Free } else { Counting::Counted };
            self.push_goal(goal, Scope { module, barrier: self.barrier(), counting })?;
        }
        self.set_alarm();
        Ok(fixed::proceed())
    }

    /// Makes `goal` run as a woken goal does, once and whatever its outcome.
    pub(super) fn queue_clean_up(&mut self, goal: Cell, is_raising: bool) {
        let goal = self
            .store
            .structure(Atom::CLEAN_UP, &[if is_raising { Atom::TRUE } else { Atom::FALSE }.into(), goal]);
        let variable = self.store.variable();
        self.store.set_attribute(variable, Atom::CLEAN_UP, Some(goal));
        self.store.unify(variable, Cell::NIL);
    }

    /// Comes between slow paths, each of which may have taken long. Goes on at `next` unless the query is to stop.
    #[cold]
    pub(super) fn look_at_watch(&mut self, next: Address) -> Address {
        let abandoned = self.store.watch.restart();
        if self.limits.scoped_deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.poll_soon();
        }
        let stop = abandoned.or_else(|| self.store.watch.stop().filter(|_| self.status.is_none()));
        let is_starved = self.store.watch.take_starvation();
        let Some(fault) = stop.map(Fault::stop).or_else(|| is_starved.then(Fault::memory)) else {
            return next;
        };
        self.status = None;
        self.raise(fault, None)
    }

    /// Stops, pauses or interrupts the query if a limit says so, and otherwise goes on at `next` with new fuel.
    fn check_limits(&mut self, next: Address) -> Fallible<Address> {
        let count = self.inferences();
        let Limits { inferences, scoped_inferences, scoped_deadline, pause } = self.limits;
        let tightest = inferences.into_iter().chain(scoped_inferences).min();
        if let Some(limit) = tightest.filter(|&limit| count > limit) {
            self.set_inferences(limit + 1);
            if tightest == inferences {
                return Err(Fault::stop(Stop::InferenceLimit));
            }
            self.limits.scoped_inferences = None;
            return Ok(self.unwind(&Exception::InferenceLimit));
        }
        self.store.watch.check()?;
        if scoped_deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.limits.scoped_deadline = None;
            return Err(Fault::throw(self.store.atom("time_limit_exceeded")));
        }
        self.resume_at = next;
        if let Some((at, polls)) = &mut self.limits.pause {
            *polls = polls.saturating_sub(1);
            if count > *at || *polls == 0 {
                self.poll_soon();
                return Ok(self.leave_with(Status::Paused));
            }
        }
        self.fuel.refill(tightest.into_iter().chain(pause.map(|(at, _)| at)).min().unwrap_or(u64::MAX));
        Ok(fixed::leave())
    }
}
