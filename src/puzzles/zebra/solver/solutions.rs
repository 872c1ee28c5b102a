//! The lazy iterator over a puzzle's solutions.

use super::formula::Formulas;
use super::search::{Progress, Search};
use crate::puzzles::control::POLL_INTERVAL;
use crate::puzzles::zebra::MAX_CLUE_PARTS;
use crate::puzzles::zebra::error::{Error, list};
use crate::puzzles::zebra::notation::read::ClueReader;
use crate::puzzles::zebra::notation::vocabulary::Vocabulary;
use crate::puzzles::zebra::solution::Solution;
use crate::puzzles::{Control, Stopped, Work};
use crate::term::TermRef;

/// Each solution once, found only when asked for. The order is the same on every run.
pub struct Solutions {
    search: Search,
    work: Work,
}

impl Solutions {
    pub(crate) fn new(search: Search) -> Self {
        Self { search, work: Work::default() }
    }

    /// The solutions of a list of `Name-Values` categories and a list of clues, as `zebra_solve/3`
    /// takes them. It copies no names, so it starts sooner than a [`Puzzle`](crate::puzzles::zebra::Puzzle).
    pub(crate) fn from_terms(categories: TermRef<'_>, clues: TermRef<'_>) -> Result<Self, Error> {
        let vocabulary = Vocabulary::from_pairs(categories)?;
        let clues = list(clues, "a list of clues")?;
        let mut reader = ClueReader::new(&vocabulary);
        let mut formulas = Formulas::new(vocabulary.scales.layout);
        let mut rules = Vec::with_capacity(clues.len().min(MAX_CLUE_PARTS));
        for clue in clues {
            rules.push(formulas.lower(&vocabulary.scales, &reader.read(clue)?));
        }
        let anchor = formulas.main_series();
        Ok(Self::new(Search::new(formulas, rules, anchor)))
    }

    /// The next solution, adding to the counts of `control`. After a stop, another call carries on.
    pub fn next_with(&mut self, control: &mut Control<'_>) -> Result<Option<Solution>, Stopped> {
        loop {
            // Paid in advance, so that a stop never comes between finding a solution and giving it.
            control.spend(POLL_INTERVAL)?;
            match self.search.advance(&mut POLL_INTERVAL.cast_signed(), &mut control.work) {
                Progress::Found(solution) => return Ok(Some(solution)),
                Progress::Exhausted => return Ok(None),
                Progress::Paused => {}
            }
        }
    }

    /// Like `next`, but pauses after about `steps` steps. A thousand take well under a millisecond.
    pub(crate) fn advance(&mut self, steps: u64) -> Progress {
        self.search.advance(&mut steps.clamp(1, i64::MAX as u64).cast_signed(), &mut self.work)
    }

    /// Whether it is known, with no more search, that the last solution has been given.
    pub fn is_exhausted(&self) -> bool {
        self.search.is_exhausted()
    }

    /// The guesses and propagations of all calls of [`Self::advance`].
    pub(crate) fn work(&self) -> Work {
        self.work
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.next_with(&mut Control::default()).ok().flatten()
    }
}

impl std::iter::FusedIterator for Solutions {}
