//! The time of day, and waiting.

use std::time::Duration;

use crate::arith::to_float;
use crate::host::LONGEST_SLEEP;
use crate::machine::{Attempt, Machine, Outcome};
use crate::term::{Cell, Fallible, Number, Pause, STEPS_PER_FUEL};

/// The fuel that a second of sleep costs, which is roughly what a second of work would.
const FUEL_PER_SECOND: f64 = 1e7;
/// The longest that a sleep holds up a host that runs a query in steps.
const LONGEST_SLEEP_IN_A_STEP: Duration = Duration::from_micros(200);

/// %! get_time(-Seconds) is det.
/// Seconds is the time since the start of 1970, as a float.
pub(crate) fn get_time(m: &mut Machine, seconds: Cell) -> bool {
    m.unify_number(seconds, &Number::Float(m.host().wall_time().as_secs_f64()))
}

/// %! sleep(+Seconds) is det.
/// Waits for this many Seconds. A time limit or an interruption ends the wait.
pub(crate) fn sleep(m: &mut Machine, seconds: Number) -> Fallible<Outcome> {
    let wait = Duration::try_from_secs_f64(to_float(&seconds)?.max(0.0)).unwrap_or(Duration::MAX);
    let until = m.now().saturating_add(wait);
    m.store.budget.charge((wait.as_secs_f64() * FUEL_PER_SECOND * STEPS_PER_FUEL as f64) as usize);
    let steps = m.steps();
    Ok(Outcome::search(move |m| {
        m.set_steps(steps);
        let (budget, left) = (&m.store.budget, m.store.budget.time_until(until));
        if left.is_zero() {
            return Ok(Attempt { unified: true, more: false });
        }
        budget.check()?;
        if budget.can_pause {
            budget.ask_for_pause(Pause::Sleep { until });
        } else if let Some((count, _)) = m.limits.pause {
            if !m.put_task_to_sleep(left) {
                m.host().sleep(left.min(LONGEST_SLEEP_IN_A_STEP));
            }
            m.limits.pause = Some((count, 1));
            m.poll_soon();
        } else {
            m.host().sleep(left.min(LONGEST_SLEEP));
        }
        Ok(Attempt { unified: false, more: true })
    }))
}
