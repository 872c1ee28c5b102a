//! Processor time. It is zero where the system does not tell.

use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};

pub(crate) fn process_cpu_time() -> Duration {
    ProcessTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

/// What an engine reports, so that engines on other threads do not add to its figures.
pub(crate) fn thread_cpu_time() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}
