//! What the searches of the grid puzzles have in common: they run in short slices, and between slices they
//! report their work and can be stopped.

use super::{Control, Stopped};

/// Few enough that a slice on the largest grid takes well under a millisecond.
const SLICE: u64 = 16;
const STEPS_PER_SLICE: u64 = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) guesses: u64,
    pub(crate) propagations: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Solution,
    /// There is no further solution.
    Exhausted,
    /// The guesses allowed have been made. The search can go on from here.
    Paused,
}

pub(crate) trait Backtracking {
    /// Searches on to the next solution, making at most `guesses` guesses.
    fn advance(&mut self, guesses: u64) -> Step;

    /// Whether it is known, with no more search, that there is no further solution.
    fn is_exhausted(&self) -> bool;

    /// The work done so far.
    fn counts(&self) -> Counts;

    /// Whether a solution is found within `guesses`, and a second ruled out within as many again.
    fn proves_unique(&mut self, guesses: u64, control: &mut Control<'_>) -> Result<bool, Stopped> {
        Ok(self.seek(guesses, control)? == Step::Solution && self.seek(guesses, control)? == Step::Exhausted)
    }

    /// Like `advance`, but it adds its counts to `control`, and stops when `control` says so.
    fn seek(&mut self, guesses: u64, control: &mut Control<'_>) -> Result<Step, Stopped> {
        let limit = self.counts().guesses.saturating_add(guesses);
        loop {
            control.spend(STEPS_PER_SLICE)?;
            let before = self.counts();
            let step = self.advance(SLICE.min(limit - before.guesses));
            let after = self.counts();
            control.work.guesses += after.guesses - before.guesses;
            control.work.propagations += after.propagations - before.propagations;
            if step != Step::Paused || after.guesses >= limit {
                return Ok(step);
            }
        }
    }
}
