//! What stops a query: its deadlines, its cancel flag, and its limits on work in Rust and on output.
//!
//! A query stops within 50 ms, plus one linear pass over data that it already holds. So a linear pass, or a sort of
//! numbers, never looks at the budget. The machine checks it between builtins: the more memory is in use, the more
//! often, since each may have passed over all of it. Only work that can be endless or worse than n log n calls [`Budget::spend`], and a pass
//! that such work may repeat adds its length with [`Budget::charge`].
//!
//! The walks of [`Store`](super::Store) are linear, so they only charge. Whatever is stopped returns the stop as an error.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{CancelFlag, Fallible, Fault, FaultKind, Stop};
use crate::host::Host;

/// Steps of a few nanoseconds each between two looks at the clock.
const STEPS_PER_CHECK: usize = 1 << 14;
/// The steps that go to one unit of a query's fuel.
pub(crate) const STEPS_PER_FUEL: u64 = 4;
/// The bytes that builtins could have passed over between two looks at the clock.
const BYTES_PER_CHECK: usize = 1 << 27;

/// Why a slice of a query is to end early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// There is something for the host to show.
    Yield,
    /// The query waits for text on `user_input`, for one key, or for a command to the tracer.
    Input,
    Key,
    TracerCommand,
    /// `sleep/1` waits for this time on the monotonic clock.
    Sleep {
        until: Duration,
    },
}

/// The steps of one query, over a budget and those that follow it. Only the query's thread touches it.
#[derive(Default)]
struct StepMeter {
    spent: AtomicU64,
    /// The query stops on reaching this, unless it is zero.
    end: AtomicU64,
}

#[derive(Default)]
pub(crate) struct Budget {
    pub cancelled: Arc<CancelFlag>,
    meter: Arc<StepMeter>,
    /// The bytes that the query may yet write to the standard streams, if there is a limit. Below zero, it has tried to write more.
    pub output_left: Option<i64>,
    /// Gives the time and the interrupts. A budget with no host has no deadline either.
    pub host: Option<Arc<dyn Host>>,
    /// When the query is to end, on the host's monotonic clock.
    pub deadline: Option<Duration>,
    /// That of the tightest `call_with_time_limit/2` that is running, which a program may catch.
    pub scoped_deadline: Option<Duration>,
    /// The most memory that can be in use before the next poll.
    pub reach: usize,
    /// Whether the query runs in a slice of a `Session`, which can act on a [`Pause`].
    pub can_pause: bool,
    pause: Cell<Option<Pause>>,
    /// Those since the last look at the clock, which are not on the meter yet.
    steps: Cell<usize>,
    bytes: Cell<usize>,
}

impl Budget {
    fn now(&self) -> Duration {
        self.host.as_ref().map_or(Duration::ZERO, |host| host.monotonic_time())
    }

    /// The deadline that is this long from now, if the clock can reach it.
    pub fn deadline_after(&self, time: Duration) -> Option<Duration> {
        self.now().checked_add(time)
    }

    pub fn time_until(&self, deadline: Duration) -> Duration {
        deadline.saturating_sub(self.now())
    }

    pub fn has_passed(&self, deadline: Option<Duration>) -> bool {
        deadline.is_some_and(|at| self.now() >= at)
    }

    /// Whether the query must stop now.
    pub fn stop(&self) -> Option<Stop> {
        if self.host.as_ref().is_some_and(|host| host.take_interrupt()) {
            self.cancelled.store(true, Ordering::Relaxed);
        }
        if self.cancelled.load(Ordering::Relaxed) {
            return Some(Stop::Cancelled);
        }
        if (1..=self.steps_spent()).contains(&self.meter.end.load(Ordering::Relaxed)) {
            return Some(Stop::FuelLimit);
        }
        if self.output_left.is_some_and(|left| left < 0) {
            return Some(Stop::OutputLimit);
        }
        self.has_passed(self.deadline)
            .then_some(Stop::TimeLimit)
            .or_else(|| self.has_passed(self.scoped_deadline).then_some(Stop::ScopedTimeLimit))
    }

    pub fn check(&self) -> Fallible<()> {
        self.stop().map_or(Ok(()), |stop| Err(Fault::stop(stop)))
    }

    /// Takes over another budget's limits, for the constraint solver, which has no access to the store.
    #[inline]
    pub fn follow(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.cancelled, &other.cancelled) {
            (self.cancelled, self.host) = (Arc::clone(&other.cancelled), other.host.clone());
            self.meter = Arc::clone(&other.meter);
        }
        (self.deadline, self.scoped_deadline) = (other.deadline, other.scoped_deadline);
    }

    /// Takes over the steps of a budget that has followed this one.
    #[inline]
    pub fn absorb(&self, follower: &Self) {
        self.charge(follower.steps.take());
    }

    /// Starts counting the steps of a new query, which has no limit on them or on output yet.
    #[inline]
    pub fn start_query(&mut self) {
        self.steps.set(0);
        self.meter.spent.store(0, Ordering::Relaxed);
        self.meter.end.store(0, Ordering::Relaxed);
        self.output_left = None;
    }

    /// The steps of the query so far.
    #[inline]
    pub fn steps_spent(&self) -> u64 {
        self.meter.spent.load(Ordering::Relaxed).saturating_add(self.steps.get() as u64)
    }

    /// Makes the query stop once it has spent this many steps in all.
    pub fn allow_steps(&self, end: u64) {
        self.meter.end.store(end, Ordering::Relaxed);
    }

    /// Accounts for bytes that are written to a standard stream, and returns how many of them are past the limit.
    #[inline]
    pub fn spend_output(&mut self, bytes: usize) -> usize {
        let Some(left) = &mut self.output_left else { return 0 };
        *left = left.saturating_sub_unsigned(bytes as u64);
        if *left < 0 { bytes.min(left.unsigned_abs().try_into().unwrap_or(usize::MAX)) } else { 0 }
    }

    /// Accounts for small steps, and leaves it to the next [`Budget::spend`] to look at the clock.
    #[inline]
    pub fn charge(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    /// Accounts for `steps` small steps of a loop, and checks every so often. Cheap enough for each turn.
    #[inline]
    pub fn spend(&self, steps: usize) -> Fallible<()> {
        self.charge(steps);
        if self.steps.get() < STEPS_PER_CHECK { Ok(()) } else { self.check_and_restart() }
    }

    #[cold]
    fn check_and_restart(&self) -> Fallible<()> {
        self.check()?;
        self.meter.spent.store(self.steps_spent(), Ordering::Relaxed);
        self.steps.set(0);
        Ok(())
    }

    /// Makes the machine check as soon as the running builtin has returned.
    pub fn check_soon(&self) {
        self.bytes.set(BYTES_PER_CHECK);
    }

    /// Ends the slice as soon as the running builtin has returned, if the query can pause.
    #[inline]
    pub fn ask_for_pause(&self, reason: Pause) {
        if self.can_pause && matches!(self.pause.get(), None | Some(Pause::Yield)) {
            self.pause.set(Some(reason));
            self.check_soon();
        }
    }

    /// The same for a builtin or an observer that cannot go on yet. It must have changed nothing, since it is called
    /// again in the next slice.
    #[cold]
    pub fn wait_for(&self, reason: Pause) -> Fault {
        self.ask_for_pause(reason);
        Fault(Box::new(FaultKind::Wait))
    }

    pub fn wants_pause(&self) -> bool {
        self.pause.get().is_some()
    }

    pub fn take_pause(&self) -> Option<Pause> {
        self.pause.take()
    }

    /// Accounts for a pass over memory that is about to be allocated, which brings the next check closer.
    #[inline]
    pub fn pass_over(&self, bytes: usize) {
        self.bytes.set(self.bytes.get().saturating_add(bytes).min(BYTES_PER_CHECK));
    }

    /// Accounts for one builtin or slow path, and says whether it is time for [`Budget::restart`].
    #[inline(always)]
    pub fn tick(&self) -> bool {
        self.bytes.set(self.bytes.get().wrapping_add(self.reach));
        self.bytes.get() >= BYTES_PER_CHECK
    }

    /// Starts counting the bytes anew.
    pub fn restart(&self) {
        self.bytes.set(0);
    }
}
