//! The occurrences of a designer's instruction: the clues of its pattern that are true of a solution.
//!
//! There can be billions, so they are numbered and never listed. A number is a row of digits that pick
//! rows, categories and series; a walk visits each number once, by a stride coprime to their count.

use super::program::{Instruction, Pattern};
use crate::puzzles::random::Random;
use crate::puzzles::zebra::categories::Categories;
use crate::puzzles::zebra::clue::Clue;
use crate::puzzles::zebra::error::{Error, ErrorKind, Result};
use crate::puzzles::zebra::layout::{Category, Item, Line, Scales};
use crate::puzzles::zebra::solution::Solution;

/// A walk that has seen this many numbers takes the instruction to have no occurrence left.
const LONGEST_WALK: u64 = 100_000;

pub(super) struct Occurrence {
    pub(super) clue: Clue,
    /// The lines of the grid that the clue is about.
    pub(super) lines: Vec<Line>,
}

/// One random pass over a range of numbers.
pub(super) struct Walk {
    at: u64,
    stride: u64,
    count: u64,
    left: u64,
}

impl Walk {
    pub(super) fn new(count: u64, random: &mut Random) -> Self {
        let is_coprime = |mut a: u64| {
            let mut b = count;
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a == 1
        };
        let (at, least) = (random.next_u64() % count, random.next_u64() % count);
        Self {
            at,
            stride: (least..).find(|&stride| is_coprime(stride)).unwrap_or(1),
            count,
            left: count.min(LONGEST_WALK),
        }
    }
}

impl Iterator for Walk {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.left = self.left.checked_sub(1)?;
        self.at = (self.at + self.stride) % self.count;
        Some(self.at)
    }
}

pub(super) struct Occurrences<'a> {
    pub(super) instruction: &'a Instruction,
    scales: &'a Scales,
    series: Vec<Category>,
    /// The base of each digit of an occurrence's number.
    bases: Vec<usize>,
}

impl<'a> Occurrences<'a> {
    pub(super) fn new(instruction: &'a Instruction, categories: &'a Categories) -> Result<Self> {
        let (scales, pattern) = (&categories.scales, instruction.pattern);
        let mut series = instruction.series.map_or_else(|| categories.series(), |series| vec![series]);
        let lacking = match pattern {
            Pattern::Gap => {
                series.retain(|&series| scales.is_evenly_spaced(series));
                series.is_empty().then_some("an evenly spaced series")
            }
            Pattern::Sum => {
                let others =
                    categories.series().into_iter().filter(|&other| Some(other) != instruction.series);
                series = instruction.series.into_iter().chain(others).collect();
                (series.len() < 2).then_some("two numeric or ordered categories")
            }
            _ => (pattern.compares() && series.is_empty()).then_some("a numeric or ordered category"),
        };
        if let Some(lacking) = lacking {
            return Err(Error::new(
                ErrorKind::Unreachable,
                format!("the instruction {} needs {lacking}", instruction.name),
            ));
        }
        let (rows, columns, on) = (scales.layout.size, scales.layout.category_count, series.len());
        let bases = match pattern {
            Pattern::Place { .. } => vec![rows, columns, rows, columns],
            Pattern::Threshold => vec![rows, columns, rows, on],
            Pattern::Before | Pattern::Biplet { .. } | Pattern::Gap => vec![rows, columns, rows, columns, on],
            Pattern::Triplet { .. } => vec![rows, columns, rows, columns, rows, columns, on],
            Pattern::Sum => vec![rows, columns, if instruction.series.is_some() { 1 } else { on }, on],
            Pattern::Either => vec![rows, columns, rows, columns, columns, 2],
            Pattern::Pairs => vec![rows, columns, rows, columns, columns, columns, 2],
        };
        Ok(Self { instruction, scales, series, bases })
    }

    pub(super) fn count(&self) -> u64 {
        self.bases.iter().map(|&base| base as u64).product()
    }

    /// The occurrence with this number, if its digits make one. `place` gives only those of `sign`.
    pub(super) fn get(&self, mut number: u64, sign: bool, solution: &Solution) -> Option<Occurrence> {
        let mut bases = self.bases.iter();
        let mut digit = || {
            let base = bases.next().map_or(1, |&base| base as u64);
            let digit = number % base;
            number /= base;
            digit as usize
        };
        let item = |row, column: usize| solution.item(row, Category(column as u8));
        let a = item(digit(), digit());
        let row = solution.row_of(a);
        let (clue, lines) = match self.instruction.pattern {
            Pattern::Place { .. } => {
                let b = item(digit(), digit());
                (a.category != b.category && solution.joins(a, b) == sign).then_some(())?;
                let clue = if sign { Clue::Same(a, b) } else { Clue::Different(a, b) };
                (clue, vec![a.against(b.category), b.against(a.category)])
            }
            Pattern::Either => {
                let (stranger, own) = (item(digit(), digit()), item(row, digit()));
                (!solution.joins(a, stranger) && ![stranger.category, own.category].contains(&a.category))
                    .then_some(())?;
                let (b, c) = if digit() == 0 { (own, stranger) } else { (stranger, own) };
                (Clue::Either(a, b, c), vec![a.against(b.category), a.against(c.category)])
            }
            Pattern::Pairs => {
                let b = item(digit(), digit());
                let (c, d) = (item(row, digit()), item(solution.row_of(b), digit()));
                let (c, d) = if digit() == 0 { (c, d) } else { (d, c) };
                let lines =
                    [a, b].into_iter().flat_map(|one| [c, d].map(|other| one.against(other.category)));
                (!solution.joins(a, b) && lines.clone().all(|line| line.item.category != line.category))
                    .then_some(())?;
                (Clue::Pairs(a, b, c, d), lines.collect())
            }
            Pattern::Sum => {
                let (first, second) = (digit(), digit());
                (first < second).then_some(())?;
                let lines = [first, second].map(|series| a.against(self.series[series]));
                let [x, y] = lines.map(|line| self.scales.of(line.category)[solution.partner(line).value()]);
                (lines.iter().all(|line| line.category != a.category) && (x + y).is_writable())
                    .then_some(())?;
                (Clue::Sum(a, lines[0].category, lines[1].category, x + y), lines.into())
            }
            Pattern::Threshold => {
                let (other, series) = (digit(), self.series[digit()]);
                (other != row && a.category != series).then_some(())?;
                let bound = solution.item(other, series);
                let is_below = self.scales.rank(solution.item(row, series)) < self.scales.rank(bound);
                (
                    if is_below { Clue::Less(series, a, bound) } else { Clue::More(series, a, bound) },
                    vec![a.against(series)],
                )
            }
            Pattern::Triplet { .. } => {
                let items = [a, item(digit(), digit()), item(digit(), digit())];
                self.chain(&items, self.series[digit()], solution)?
            }
            Pattern::Before | Pattern::Biplet { .. } | Pattern::Gap => {
                let items = [a, item(digit(), digit())];
                self.chain(&items, self.series[digit()], solution)?
            }
        };
        Some(Occurrence { clue, lines })
    }

    /// The clue about items that stand in rising order in a series.
    fn chain(&self, items: &[Item], series: Category, solution: &Solution) -> Option<(Clue, Vec<Line>)> {
        items.iter().all(|item| item.category != series).then_some(())?;
        let place = |index: usize| solution.partner(items[index].against(series));
        let jump = |index: usize| {
            self.scales
                .rank(place(index + 1))
                .checked_sub(self.scales.rank(place(index)))
                .filter(|&jump| jump > 0)
        };
        let steps =
            |index: usize, jump: usize| Clue::Steps(series, items[index + 1], items[index], jump as i64);
        let first = jump(0)?;
        let clue = match self.instruction.pattern {
            Pattern::Biplet { jump } => jump.is_none_or(|jump| jump == first).then(|| steps(0, first))?,
            Pattern::Triplet { jumps } => {
                let second = jump(1).filter(|&second| jumps.is_none_or(|jumps| jumps == (first, second)))?;
                Clue::And(vec![steps(0, first), steps(1, second)])
            }
            Pattern::Gap => {
                let by = self.scales.of(series)[place(1).value()] - self.scales.of(series)[place(0).value()];
                // In listed order, since the rising order would tell which way the gap goes.
                by.is_writable()
                    .then(|| Clue::Gap(series, items[0].min(items[1]), items[0].max(items[1]), by))?
            }
            _ => Clue::Less(series, items[0], items[1]),
        };
        Some((clue, items.iter().map(|item| item.against(series)).collect()))
    }
}
