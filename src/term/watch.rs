//! The deadline and the cancel flag, for the machine's poll and for every long piece of work in Rust.
//!
//! Work is bounded in three ways. A loop that can fail calls [`Watch::spend`]. A walk that cannot, such as
//! unification, asks [`Watch::abandons`] and gives any result, which the machine then never acts on. And however
//! little a builtin accounts for, it takes no more than a pass or two over memory: so the machine looks at the
//! clock between builtins the more often, the more memory is in use.
//!
//! A walk whose scratch space outgrows the memory limit is abandoned in the same way, and the machine then raises
//! the memory error.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::{Fallible, Fault, Stop};

/// Steps of a few nanoseconds each between two looks at the clock.
const STEPS_PER_CHECK: usize = 1 << 14;
/// The bytes that builtins could have passed over between two looks at the clock.
const BYTES_PER_CHECK: usize = 1 << 27;

#[derive(Default)]
pub(crate) struct Watch {
    pub cancelled: Arc<AtomicBool>,
    /// The host's, which ends the query.
    pub deadline: Option<Instant>,
    /// That of the tightest `call_with_time_limit/2` that is running, which a program may catch.
    pub scoped_deadline: Option<Instant>,
    /// The most memory that can be in use before the next poll.
    pub reach: usize,
    /// Whether the machine is running, and so will notice that a walk was abandoned.
    pub is_running: bool,
    steps: Cell<usize>,
    bytes: Cell<usize>,
    abandoned: Cell<Option<Stop>>,
    is_starved: Cell<bool>,
    pub(super) is_off: bool,
    #[cfg(test)]
    pub looks: Cell<usize>,
    /// The look that finds the query cancelled.
    #[cfg(test)]
    pub cancelled_at: Option<usize>,
}

impl Watch {
    /// Whether the query must stop now.
    pub fn stop(&self) -> Option<Stop> {
        #[cfg(test)]
        if self.cancelled_at == Some(self.looks.replace(self.looks.get() + 1)) {
            self.cancelled.store(true, Ordering::Relaxed);
        }
        if self.cancelled.load(Ordering::Relaxed) {
            Some(Stop::Cancelled)
        } else {
            let has_passed = |deadline: Option<Instant>| deadline.is_some_and(|at| Instant::now() >= at);
            self.abandoned
                .get()
                .or_else(|| has_passed(self.deadline).then_some(Stop::TimeLimit))
                .or_else(|| has_passed(self.scoped_deadline).then_some(Stop::ScopedTimeLimit))
        }
    }

    pub fn check(&self) -> Fallible<()> {
        match self.stop() {
            Some(stop) => Err(Fault::stop(stop)),
            None if self.is_starved.get() => Err(Fault::memory()),
            None => Ok(()),
        }
    }

    /// Makes every walk be abandoned, until the machine has raised the memory error.
    #[cold]
    pub(super) fn starve(&self) {
        if self.is_running {
            self.is_starved.set(true);
            self.steps.set(STEPS_PER_CHECK);
        }
    }

    /// Whether a walk has been abandoned for want of memory since this was last asked.
    pub fn take_starvation(&self) -> bool {
        self.is_starved.take()
    }

    /// Accounts for `steps` small steps of a loop, and checks every so often. Cheap enough for each turn, and
    /// sure to fail once a walk has been abandoned.
    #[inline]
    pub fn spend(&self, steps: usize) -> Fallible<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() < STEPS_PER_CHECK { Ok(()) } else { self.check_and_restart() }
    }

    #[cold]
    fn check_and_restart(&self) -> Fallible<()> {
        if self.is_off { Ok(()) } else { self.check().map(|()| self.steps.set(0)) }
    }

    /// [`Watch::spend`] for a walk that cannot fail. If this is true, the walk is to end at once.
    #[inline]
    pub fn abandons(&self, steps: usize) -> bool {
        self.is_running && self.spend(steps).map_err(|_| self.give_up()).is_err()
    }

    /// Makes the machine stop before it acts on the result of work that [`Watch::spend`] has cut short.
    #[cold]
    pub fn give_up(&self) {
        self.abandoned.set(self.stop());
        self.bytes.set(BYTES_PER_CHECK);
    }

    /// Makes the machine look as soon as the running builtin has returned.
    pub fn ask_for_look(&self) {
        self.bytes.set(BYTES_PER_CHECK);
    }

    /// Accounts for memory that is about to be filled.
    #[inline]
    pub fn pass_over(&self, bytes: usize) {
        self.bytes.set(self.bytes.get().saturating_add(bytes).min(BYTES_PER_CHECK));
    }

    /// Accounts for one builtin or slow path, and says whether it is time for [`Watch::restart`].
    #[inline(always)]
    pub fn tick(&self) -> bool {
        self.bytes.set(self.bytes.get().wrapping_add(self.reach));
        self.bytes.get() >= BYTES_PER_CHECK
    }

    /// Starts counting anew, and returns why a walk was abandoned, if one was.
    pub fn restart(&self) -> Option<Stop> {
        self.bytes.set(0);
        self.abandoned.take()
    }
}

#[test]
fn long_walks_end_when_a_running_query_is_cancelled() {
    use super::{Cell, Store};

    let mut store = Store::new();
    let [left, right] = [(); 2].map(|()| store.list(&vec![Cell::NIL; 100_000]));
    store.watch.cancelled.store(true, Ordering::Relaxed);
    assert!(store.unify(left, right) && store.watch.restart().is_none());
    store.watch.is_running = true;
    let walks: [fn(&mut Store, Cell, Cell) -> bool; 3] = [
        |store, left, right| store.unify(left, right),
        |store, left, right| store.identical(left, right),
        |store, left, _| store.subterms(left).count() > 100_000,
    ];
    for finishes in walks {
        assert!(!finishes(&mut store, left, right));
        assert!(store.watch.tick() && store.watch.spend(0).is_err());
        assert_eq!(store.watch.restart(), Some(Stop::Cancelled));
    }
}
