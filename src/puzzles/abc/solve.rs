//! The solutions of a puzzle, each once.

use super::Puzzle;
use super::search::Search;
use crate::puzzles::backtracking::{Backtracking, Step};
use crate::puzzles::{Control, Stopped};

/// The solutions of a puzzle, found one at a time. Each has the puzzle's border and no open cell.
pub struct Solutions {
    puzzle: Puzzle,
    search: Search,
}

impl Puzzle {
    /// Every way to fill the open cells, lazily.
    pub fn solutions(&self) -> Solutions {
        Solutions { puzzle: self.clone(), search: Search::new(self, None) }
    }
}

impl Solutions {
    /// Whether it is known, with no more search, that the last solution has been given.
    pub fn is_exhausted(&self) -> bool {
        self.search.is_exhausted()
    }

    /// The next solution, adding to the counts of `control`. After a stop, another call carries on.
    pub fn next_with(&mut self, control: &mut Control<'_>) -> Result<Option<Puzzle>, Stopped> {
        Ok(match self.search.seek(u64::MAX, control)? {
            Step::Solution => Some(Puzzle { cells: self.search.solution(), ..self.puzzle }),
            Step::Exhausted | Step::Paused => None,
        })
    }
}

impl Iterator for Solutions {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        self.next_with(&mut Control::default()).ok().flatten()
    }
}
