//! A query's fuel: one measure of all its work, which does not depend on the clock.
//!
//! It is the inferences, or the machine's steps where those are far more, and the small steps that Rust code has accounted
//! for with the [`Budget`](crate::term::Budget).

use super::Machine;
use crate::term::{Fallible, Fault, STEPS_PER_FUEL, Stop};

/// The calls, exits and backtracks that go to one unit. An inference takes fewer, so they tell only of work that is free.
const MACHINE_STEPS_PER_FUEL: u64 = 4;

/// What the open query has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Metering {
    /// The most fuel that it may spend.
    pub limit: Option<u64>,
    /// The count of inferences at its start, less whatever has been taken off the count since.
    pub(super) first_inference: u64,
    /// The steps that it has been granted, of which some may be left.
    pub(super) steps: u64,
}

impl Machine {
    pub(super) fn start_metering(&mut self) {
        self.metering = Metering { limit: None, first_inference: self.inferences(), steps: 0 };
        self.store.budget.start_query();
    }

    /// The calls, exits and backtracks of the open query, outside native code.
    pub fn steps(&self) -> u64 {
        self.metering.steps.wrapping_add_signed(-self.countdown.steps_left())
    }

    /// Sets that count back, after steps whose number depends on the clock.
    pub fn set_steps(&mut self, steps: u64) {
        self.metering.steps = steps.wrapping_add_signed(self.countdown.steps_left());
    }

    fn fuel_of_machine(&self) -> u64 {
        self.inferences()
            .wrapping_sub(self.metering.first_inference)
            .max(self.steps() / MACHINE_STEPS_PER_FUEL)
    }

    /// The fuel that the open query has spent.
    pub fn fuel_spent(&self) -> u64 {
        self.fuel_of_machine().saturating_add(self.store.budget.steps_spent() / STEPS_PER_FUEL)
    }

    /// Stops the query if it has passed its limit, and otherwise leaves the rest of the fuel to Rust code.
    #[inline]
    pub fn check_fuel(&self) -> Fallible<()> {
        let Some(limit) = self.metering.limit else { return Ok(()) };
        let left = limit.saturating_sub(self.fuel_of_machine());
        self.store.budget.allow_steps(left.saturating_add(1).saturating_mul(STEPS_PER_FUEL));
        if self.fuel_spent() > limit { Err(Fault::stop(Stop::FuelLimit)) } else { Ok(()) }
    }
}
