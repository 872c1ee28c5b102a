//! Questions to a knowledge base, answered by the SAT solver.

use super::Formula;
use super::circuit::Circuit;
use crate::puzzles::sat::{Literal, Sat};
use crate::puzzles::{Control, Stopped};

/// What a knowledge base says of one symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// True in every model.
    Yes,
    /// False in every model.
    No,
    /// True in some models and false in others.
    Maybe,
}

/// What a knowledge base says of all its symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdicts {
    /// A verdict for each of [`Formula::symbols`], or none if there is no model.
    pub symbols: Vec<Verdict>,
    /// If there is no model, the places in the list, from 0, of formulas that cannot all hold, though any fewer can.
    /// Otherwise empty.
    pub conflict: Vec<usize>,
}

/// A solver that knows the gates of a formula, none of which is asserted yet.
pub(super) struct Encoding {
    pub(super) sat: Sat,
    pub(super) symbols: Vec<Literal>,
    facts: Vec<Literal>,
}

impl Encoding {
    pub(super) fn new(formula: &Formula, control: &mut Control<'_>) -> Result<Self, Stopped> {
        let mut sat = Sat::new();
        let symbols: Vec<Literal> = formula
            .symbols()
            .iter()
            .map(|_| control.spend(1).map(|()| sat.variable()))
            .collect::<Result<_, _>>()?;
        let nodes = Circuit::new(&mut sat, control).encode(formula, &symbols)?;
        let facts = formula.facts().iter().map(|&fact| nodes[fact as usize]).collect();
        Ok(Self { sat, symbols, facts })
    }

    pub(super) fn asserted(mut self, control: &mut Control<'_>) -> Result<Self, Stopped> {
        self.facts.iter().try_for_each(|&fact| control.spend(1).map(|()| self.sat.add([fact])))?;
        Ok(self)
    }

    /// Each symbol or its negation, whichever holds in the last model.
    pub(super) fn model(&self) -> Vec<Literal> {
        self.symbols.iter().map(|&symbol| symbol.apply_sign(self.sat.holds(symbol))).collect()
    }

    /// Proves each literal of the last model, or finds a model without it. Tries to overturn many at once while
    /// that works, or a thousand free symbols would take a thousand calls.
    fn verdicts(&mut self, control: &mut Control<'_>) -> Result<Vec<Verdict>, Stopped> {
        let mut doubts: Vec<Literal> = self.model().into_iter().map(|literal| !literal).collect();
        let mut group = 1;
        while let Some(&last) = doubts.last() {
            if self.sat.is_proved(!last) {
                doubts.pop();
            } else if self.sat.solve(&doubts[doubts.len().saturating_sub(group)..], control)? {
                doubts.retain(|&doubt| !self.sat.holds(doubt));
                group *= 2;
            } else if group == 1 {
                self.sat.add([!last]);
            } else {
                group = 1;
            }
        }
        let verdict = |&symbol: &Literal| match (self.sat.is_proved(symbol), self.sat.is_proved(!symbol)) {
            (true, _) => Verdict::Yes,
            (_, true) => Verdict::No,
            _ => Verdict::Maybe,
        };
        Ok(self.symbols.iter().map(verdict).collect())
    }

    /// Drops one fact at a time, and keeps it out if the rest still conflict.
    fn minimal_conflict(&mut self, control: &mut Control<'_>) -> Result<Vec<usize>, Stopped> {
        let mut needed = Vec::new();
        let mut suspects: Vec<usize> = (0..self.facts.len()).collect();
        let mut dropped = None;
        loop {
            let assumptions: Vec<Literal> = suspects.iter().map(|&fact| self.facts[fact]).collect();
            if !self.sat.solve(&assumptions, control)? {
                suspects.retain(|&fact| self.sat.is_to_blame(self.facts[fact]));
            } else if let Some(fact) = dropped {
                needed.push(fact);
                self.sat.add([self.facts[fact]]);
            }
            dropped = suspects.pop();
            if dropped.is_none() {
                needed.reverse();
                return Ok(needed);
            }
        }
    }
}

impl Formula {
    /// Whether `query` is true in every model of this formula. A contradiction entails everything.
    pub fn entails(&self, query: &Formula, control: &mut Control<'_>) -> Result<bool, Stopped> {
        let Encoding { mut sat, symbols, .. } = Encoding::new(self, control)?.asserted(control)?;
        let literal = |symbol| {
            control.spend(2)?;
            Ok(self.symbols().binary_search(symbol).map_or_else(|_| sat.variable(), |index| symbols[index]))
        };
        let shared: Vec<Literal> = query.symbols().iter().map(literal).collect::<Result<_, _>>()?;
        let nodes = Circuit::new(&mut sat, control).encode(query, &shared)?;
        sat.add([!nodes[query.root()]]);
        Ok(!sat.solve(&[], control)?)
    }

    /// The verdict on every symbol, or the reason that there can be none.
    pub fn verdicts(&self, control: &mut Control<'_>) -> Result<Verdicts, Stopped> {
        let mut encoding = Encoding::new(self, control)?.asserted(control)?;
        Ok(if encoding.sat.solve(&[], control)? {
            Verdicts { symbols: encoding.verdicts(control)?, conflict: Vec::new() }
        } else {
            Verdicts {
                symbols: Vec::new(),
                conflict: Encoding::new(self, control)?.minimal_conflict(control)?,
            }
        })
    }
}
