//! The deadline and the cancel flag, for the machine's poll and for every long loop in Rust.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::{Fallible, Fault, Stop};

/// Steps of a few nanoseconds each between two looks at the clock.
const STEPS_PER_CHECK: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Watch {
    pub cancelled: Arc<AtomicBool>,
    pub deadline: Option<Instant>,
    steps: Cell<usize>,
}

impl Watch {
    /// Whether the query must stop now.
    pub fn stop(&self) -> Option<Stop> {
        if self.cancelled.load(Ordering::Relaxed) {
            Some(Stop::Cancelled)
        } else {
            self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| Stop::TimeLimit)
        }
    }

    pub fn check(&self) -> Fallible<()> {
        self.stop().map_or(Ok(()), |stop| Err(Fault::stop(stop)))
    }

    /// Accounts for `steps` small steps of a loop, and checks every so often. Cheap enough for each turn.
    #[inline]
    pub fn spend(&self, steps: usize) -> Fallible<()> {
        let total = self.steps.get().saturating_add(steps);
        if total < STEPS_PER_CHECK {
            self.steps.set(total);
            Ok(())
        } else {
            self.steps.set(0);
            self.check()
        }
    }
}
