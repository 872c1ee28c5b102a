//! The poll, which runs woken goals, looks after memory and enforces the limits.
//!
//! It comes exactly at the first call, exit or backtrack after an inference limit is passed, and the count is then
//! set back to the limit plus one: so it does not depend on how the compiler grouped the charges.

use super::exceptions::Thrown;

use super::registers::{Address, EntryAddress};
use super::stack::choice;
use super::{DepthLimit, Machine, RunStatus, fixed};

use crate::term::{Cell, Fallible, Fault, Stop};

/// Counts that may be reached but not passed. After changing one, call [`Machine::poll_soon`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CountLimits {
    /// The host's, which ends the query.
    pub inferences: Option<u64>,
    /// That of the tightest `call_with_inference_limit/3` that is running.
    pub scoped_inferences: Option<u64>,
    /// That of the innermost `call_with_depth_limit/3` that is running.
    pub depth: Option<DepthLimit>,
    /// The most that the program may raise the memory limit to.
    pub memory_ceiling: usize,
    /// The query pauses at this count, or after this many more polls if it makes no inference.
    pub pause: Option<(u64, u64)>,
}

/// What native solvers have done, which no inference count shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SolverWork {
    pub guesses: u64,
    pub propagations: u64,
}

impl Machine {
    /// Charges a call whose arguments are in the registers, and goes to the predicate.
    #[inline]
    pub(super) fn enter(&mut self, entry: EntryAddress, cost: u8) -> Address {
        if self.countdown.spend(cost) || self.store.heap.top().0 * size_of::<Cell>() > self.store.alarm {
            return self.poll_before_call(entry, cost);
        }
        entry.get().code.get()
    }

    /// `cost` has been charged for the call itself.
    #[cold]
    pub(super) fn poll_before_call(&mut self, entry: EntryAddress, cost: u8) -> Address {
        let id = entry.get().id;
        self.attempt(|m| {
            if !m.store.woken.is_empty() {
                return m.wake_before_call(id, cost);
            }
            let tidied = m.look_after_memory(m.program.database[id].functor.arity());
            tidied.and_then(|()| m.check_limits(entry.get().code.get())).inspect_err(|_| m.note_callee(id))
        })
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

    /// Backtracks where the countdown has run out or the trail holds more than plain bindings.
    pub(super) fn backtrack_slowly(&mut self) -> Address {
        self.undo();
        let alternative = self.stack.address(self.choicepoint, choice::ALTERNATIVE);
        if self.countdown.has_run_out() { self.attempt(|m| m.check_limits(alternative)) } else { alternative }
    }

    /// Checks the budget between two slow paths. Goes on at `next` unless the query is to stop or pause.
    #[cold]
    pub(super) fn check_budget(&mut self, next: Address) -> Address {
        self.store.budget.restart();
        // A builtin or a port that waits is half done, so it must be resumed before anything is raised.
        let may_raise = self.status.is_none() && !self.store.budget.wants_pause();
        let (stop, cycle_error) = (self.store.budget.stop().filter(|_| may_raise), self.take_cycle_error());
        let Some(fault) = stop.map(Fault::stop).or(cycle_error) else { return self.pause_if_asked(next) };
        self.status = None;
        self.raise(fault, None)
    }

    fn pause_if_asked(&mut self, next: Address) -> Address {
        if !self.store.budget.wants_pause() || self.status.is_some() {
            return next;
        }
        // Whatever leaves has said where to resume.
        if next != fixed::leave() {
            self.resume_at = next;
        }
        self.leave_with(RunStatus::Paused)
    }

    /// Stops, pauses or interrupts the query if a limit says so, and otherwise goes on at `next` with a new countdown.
    fn check_limits(&mut self, next: Address) -> Fallible<Address> {
        let count = self.inferences();
        let CountLimits { inferences, scoped_inferences, pause, .. } = self.limits;
        let tightest = inferences.into_iter().chain(scoped_inferences).min();
        if let Some(limit) = tightest.filter(|&limit| count > limit) {
            self.set_inferences(limit + 1);
            if tightest == inferences {
                return Err(Fault::stop(Stop::InferenceLimit));
            }
            self.limits.scoped_inferences = None;
            return Ok(self.unwind(Thrown::InferenceLimit));
        }
        self.check_fuel()?;
        self.store.budget.check()?;
        self.resume_at = next;
        if let Some((at, polls)) = &mut self.limits.pause {
            *polls = polls.saturating_sub(1);
            if count > *at || *polls == 0 {
                self.poll_soon();
                return Ok(self.leave_with(RunStatus::Paused));
            }
        }
        self.refill(tightest.into_iter().chain(pause.map(|(at, _)| at)).min().unwrap_or(u64::MAX));
        Ok(fixed::leave())
    }
}
