//! The time of day, and waiting.

use std::time::{Duration, Instant};

use crate::arith::{since_1970, to_float};
use crate::machine::Machine;
use crate::term::{Cell, Fallible, Number};

/// %! get_time(-Seconds) is det.
/// Seconds is the time since the start of 1970, as a float.
pub(crate) fn get_time(m: &mut Machine, seconds: Cell) -> bool {
    m.unify_number(seconds, &Number::Float(since_1970().as_secs_f64()))
}

/// %! sleep(+Seconds) is det.
/// Waits for this many Seconds. A time limit or an interruption ends the wait.
pub(crate) fn sleep(m: &mut Machine, seconds: Number) -> Fallible<()> {
    const NAP: Duration = Duration::from_millis(10);
    let seconds = to_float(&seconds)?.max(0.0);
    let (start, wait) = (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    while let Some(left) = wait.checked_sub(start.elapsed()) {
        m.store.budget.check()?;
        std::thread::sleep(left.min(NAP));
    }
    Ok(())
}
