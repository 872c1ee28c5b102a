//! Counting inferences, in the slices that lie between two polls.
//!
//! Every call, exit and backtrack spends a step, so free work reaches the poll too.

use super::Machine;

/// This also bounds how deep the handlers would nest if their calls were not made jumps.
const STEPS_PER_SLICE: i32 = 1 << 10;
pub(crate) const INFERENCES_PER_SLICE: u64 = 1 << 13;

/// Two counters in one word, so that one subtraction spends both and one test sees either run out.
#[derive(Default)]
#[repr(C)]
pub(super) struct Countdown {
    /// Steps left in the high half and inferences left in the low half.
    left: i32,
    granted: i32,
    /// The inferences made before this slice.
    settled: u64,
}

impl Countdown {
    pub const STEP: i32 = 1 << 16;
    const SIGNS: i32 = 0x8000_8000_u32 as i32;

    /// Spends a step and `cost` inferences. Returns whether either has run out.
    #[inline(always)]
    pub fn spend(&mut self, cost: u8) -> bool {
        self.left -= Self::STEP + i32::from(cost);
        self.has_run_out()
    }

    /// Whether spending a step and one inference would need a poll.
    #[inline(always)]
    pub fn would_run_out(&self) -> bool {
        (self.left - Self::STEP - 1) & Self::SIGNS != 0
    }

    #[inline(always)]
    pub fn has_run_out(&self) -> bool {
        self.left & Self::SIGNS != 0
    }

    /// Charges a few inferences, or gives them back, and leaves it to the next step to notice.
    #[inline(always)]
    pub fn charge(&mut self, inferences: i32) {
        self.left -= inferences;
    }

    #[inline]
    pub fn inferences(&self) -> u64 {
        self.settled.wrapping_add_signed((self.granted - i32::from(self.left as i16)).into())
    }

    /// It is below zero once they have run out.
    #[inline]
    pub fn steps_left(&self) -> i64 {
        ((self.left - i32::from(self.left as i16)) >> 16).into()
    }

    /// Sets the count and ends the countdown, so that the next step polls.
    fn settle(&mut self, inferences: u64) {
        *self = Self { left: 0, granted: 0, settled: inferences };
    }

    fn refill(&mut self, until: u64) {
        let settled = self.inferences();
        let granted = until.saturating_sub(settled).min(INFERENCES_PER_SLICE) as i32;
        *self = Self { left: STEPS_PER_SLICE * Self::STEP + granted, granted, settled };
    }
}

#[cfg(jit)]
impl Countdown {
    /// Takes the inferences out of the countdown, for native code to count down.
    #[inline(always)]
    pub fn lend_inferences(&mut self) -> i32 {
        let inferences = i32::from(self.left as i16);
        self.left -= inferences;
        inferences
    }

    /// False where a poll has been asked for, whatever has been refunded since.
    #[inline(always)]
    pub fn has_steps(&self) -> bool {
        self.left >= Self::STEP
    }

    #[inline(always)]
    pub fn return_inferences(&mut self, inferences: i32) {
        self.left += inferences;
    }
}

impl Machine {
    /// The inferences that this machine has made.
    #[inline]
    pub fn inferences(&self) -> u64 {
        self.countdown.inferences()
    }

    /// Charges inferences on behalf of a native predicate.
    #[inline]
    pub fn count(&mut self, inferences: u64) {
        match i32::try_from(inferences) {
            Ok(few @ ..=0x2000) if self.countdown.left as i16 >= 0 => self.countdown.charge(few),
            _ => self.set_inferences(self.inferences().saturating_add(inferences)),
        }
    }

    /// Takes back the inference of the running builtin, which is free.
    pub fn refund(&mut self) {
        self.countdown.charge(-i32::from(self.inferences() > 0));
    }

    /// Sets the count back, after work that is to cost nothing.
    pub fn set_inferences(&mut self, inferences: u64) {
        let (steps, forgiven) = (self.steps(), self.inferences().saturating_sub(inferences));
        self.countdown.settle(inferences);
        (self.metering.steps, self.metering.first_inference) =
            (steps, self.metering.first_inference.wrapping_sub(forgiven));
    }

    /// Starts a slice that ends at the count `until`, if not sooner.
    pub(super) fn refill(&mut self, until: u64) {
        let steps = self.steps();
        self.countdown.refill(until);
        self.set_steps(steps);
    }

    pub fn poll_soon(&mut self) {
        self.set_inferences(self.inferences());
    }
}
