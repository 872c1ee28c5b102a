//! The solutions of a grid, each once, from whichever solver suits it.

use super::clauses::Clauses;
use super::{Grid, Shape, general, nine};
use crate::puzzles::backtracking::{Backtracking, Step};
use crate::puzzles::{Control, Stopped};

/// The guesses without a solution after which backtracking hands over to the SAT solver.
const PATIENCE: u64 = 2000;
/// The SAT solver must be told each solution already given. Past this many, backtracking is doing well and goes on.
const MOST_REMEMBERED: usize = 100;

/// The solutions of a grid, found one at a time.
pub struct Solutions {
    shape: Shape,
    solver: Solver,
}

enum Solver {
    Nine(nine::Search),
    General { search: Box<general::Search>, puzzle: Grid, found: Vec<Vec<u8>> },
    Clauses(Box<Clauses>),
}

impl Grid {
    /// Every way to fill the holes, lazily. A grid whose givens clash has none.
    pub fn solutions(&self) -> Solutions {
        let solver = if self.shape == Shape::CLASSIC {
            Solver::Nine(nine::Search::new(&self.cells))
        } else {
            let search = Box::new(general::Search::new(self.shape, &self.cells));
            Solver::General { search, puzzle: self.clone(), found: Vec::new() }
        };
        Solutions { shape: self.shape, solver }
    }
}

impl Solutions {
    /// Whether it is known, with no more search, that the last solution has been given.
    pub fn is_exhausted(&self) -> bool {
        match &self.solver {
            Solver::Nine(search) => search.is_exhausted(),
            Solver::General { search, .. } => search.is_exhausted(),
            Solver::Clauses(_) => false,
        }
    }

    /// The next solution, adding to the counts of `control`. After a stop, another call carries on.
    pub fn next_with(&mut self, control: &mut Control<'_>) -> Result<Option<Grid>, Stopped> {
        Ok(self.next_cells(PATIENCE, control)?.map(|cells| Grid { shape: self.shape, cells }))
    }

    fn next_cells(&mut self, patience: u64, control: &mut Control<'_>) -> Result<Option<Vec<u8>>, Stopped> {
        match &mut self.solver {
            Solver::Nine(search) => {
                Ok((search.seek(u64::MAX, control)? == Step::Solution).then(|| search.solution()))
            }
            Solver::Clauses(clauses) => clauses.next(control),
            Solver::General { search, puzzle, found } => {
                let can_hand_over = found.len() < MOST_REMEMBERED;
                match search.seek(if can_hand_over { patience } else { u64::MAX }, control)? {
                    Step::Exhausted => Ok(None),
                    Step::Solution => {
                        found.extend(can_hand_over.then(|| search.solution()));
                        Ok(Some(search.solution()))
                    }
                    Step::Paused => {
                        let mut clauses = Box::new(Clauses::new(puzzle, control)?);
                        found.iter().for_each(|solution| clauses.exclude(solution));
                        self.solver = Solver::Clauses(clauses);
                        self.next_cells(patience, control)
                    }
                }
            }
        }
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.next_with(&mut Control::default()).ok().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handing_over_to_the_sat_solver_loses_and_repeats_nothing() {
        let empty = Grid::new(Shape::new(2, 2).unwrap(), vec![0; 16]).unwrap();
        let mut expected: Vec<Vec<u8>> = empty.solutions().map(|grid| grid.cells).collect();
        expected.sort();
        for handover in [0, 1, 30] {
            let mut solutions = empty.solutions();
            let mut found: Vec<Vec<u8>> = solutions.by_ref().take(handover).map(|grid| grid.cells).collect();
            found.extend(std::iter::from_fn(|| solutions.next_cells(1, &mut Control::default()).unwrap()));
            assert!(matches!(solutions.solver, Solver::Clauses(_)));
            found.sort();
            assert_eq!(found, expected);
        }
    }
}
