//! The clocks. Each reads zero where the system does not tell.

use std::time::{Duration, SystemTime};

use cpu_time::{ProcessTime, ThreadTime};

pub(crate) fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub(crate) fn process_cpu_time() -> Duration {
    ProcessTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

/// What an engine reports, so that engines on other threads do not add to its figures.
pub(crate) fn thread_cpu_time() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}
