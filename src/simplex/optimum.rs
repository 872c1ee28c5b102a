//! Suprema, over all solutions or by branch and bound over those in which some variables are integers.

use super::solving::Mode;
use super::tableau::Kind;
use super::{Failure, Height, Ratio, Relation, Row, Scalar, Simplex, Solved};
use crate::term::Fallible;

/// A float that is this close to an integer is one.
const ROUNDING: f64 = 1e-9;

/// A supremum, and the values of some rows at a vertex where it is reached or, under strict inequalities, approached.
#[derive(Debug)]
pub(crate) struct Optimum {
    pub value: Ratio,
    pub vertex: Vec<Ratio>,
}

/// A part of the search that is still to be done: the tableau at `height`, with one more constraint.
struct Branch {
    height: Height,
    constraint: (Row, Relation),
    /// As it was in that tableau, which leaves little to substitute.
    objective: Row,
}

impl Simplex<'_> {
    /// Runs `action` in `mode`, and rewinds.
    pub(super) fn tentatively<T>(
        &mut self,
        mode: Mode,
        action: impl FnOnce(&mut Self) -> Solved<T>,
    ) -> Fallible<Option<T>> {
        let (height, fixed) = (self.tableau.mark(), std::mem::take(&mut self.tableau.fixed));
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = action(self);
        self.tableau.rewind(height);
        (self.mode, self.tableau.fixed) = (outer, fixed);
        Failure::caught(result)
    }

    /// Whether a constraint could be added.
    pub(super) fn allows(&mut self, row: &Row, relation: Relation) -> Fallible<bool> {
        Ok(self.tentatively(Mode::Probing, |simplex| simplex.add(row, relation))?.is_some())
    }

    /// Moves to a vertex where a row is greatest, and gives the row there. It is a conflict that there is none.
    fn climb(&mut self, objective: &Row) -> Solved<Row> {
        let mut row = self.expanded(objective)?;
        let is_unbounded = row.variables().any(|var| self.tableau[var].kind == Kind::Free)
            || self.raise(&mut row, false)?.is_some();
        if is_unbounded { Err(Failure::Conflict) } else { Ok(row) }
    }

    /// Constrains a row to equal its supremum.
    pub fn maximize(&mut self, objective: &Row) -> Solved {
        let mut row = self.climb(objective)?;
        row.constant = Scalar::ZERO;
        self.add(&row, Relation::Zero)
    }

    /// `None` if there is no bound.
    pub fn supremum(&mut self, objective: &Row, shown: &[Row]) -> Fallible<Option<Optimum>> {
        self.tentatively(Mode::Probing, |simplex| {
            let value = simplex.climb(objective)?.value();
            Ok(Optimum { value, vertex: simplex.at_vertex(shown)? })
        })
    }

    fn at_vertex(&self, rows: &[Row]) -> Fallible<Vec<Ratio>> {
        rows.iter().map(|row| self.value_of(row)).collect()
    }

    fn value_of(&self, row: &Row) -> Fallible<Ratio> {
        let row = match &row.terms[..] {
            [(var, Scalar::Small(1))] if row.constant.is_zero() && row.denominator.is_one() => {
                self.tableau.row(*var).unwrap_or(row)
            }
            _ => row,
        };
        let mut sum = Ratio::from(row.constant.clone());
        self.arithmetic.budget.spend(row.terms.len())?;
        for (var, entry) in &row.terms {
            match self.tableau.row(*var) {
                Some(_) if self.tableau[*var].kind == Kind::Free => return Ok(self.expanded(row)?.value()),
                Some(own) => {
                    sum = self.arithmetic.checked(sum.plus(&own.value().times(&entry.clone().into())))?
                }
                None => {}
            }
        }
        self.arithmetic.checked(sum.times(&Ratio::from(row.denominator.clone()).inverse()))
    }

    /// The supremum where each of `integers` is within `tolerance` of an integer, with those integers. `None` if there is no
    /// such solution, or no bound even without that demand.
    pub fn integer_supremum(
        &mut self,
        objective: &Row,
        integers: &[Row],
        tolerance: &Ratio,
    ) -> Fallible<Option<Optimum>> {
        self.tentatively(Mode::Probing, |simplex| {
            let (height, constraint) = (simplex.tableau.mark(), (Row::ZERO, Relation::Zero));
            let mut open = vec![Branch { height, constraint, objective: objective.clone() }];
            let (mut best, mut held) = (None, objective.bytes() + size_of::<Branch>());
            while let Some(branch) = open.pop() {
                let before = open.len();
                Failure::caught(simplex.explore(&branch, integers, tolerance, &mut best, &mut open))?;
                let bytes = |branch: &Branch| {
                    branch.objective.bytes() + branch.constraint.0.bytes() + size_of::<Branch>()
                };
                held =
                    (held + open[before..].iter().map(bytes).sum::<usize>()).saturating_sub(bytes(&branch));
                simplex.check_room(held)?;
            }
            best.ok_or(Failure::Conflict)
        })
    }

    /// Solves the relaxation of one branch. It is dropped, becomes the best so far, or is split.
    fn explore(
        &mut self,
        branch: &Branch,
        integers: &[Row],
        tolerance: &Ratio,
        best: &mut Option<Optimum>,
        open: &mut Vec<Branch>,
    ) -> Solved {
        self.tableau.rewind(branch.height);
        self.add(&branch.constraint.0, branch.constraint.1)?;
        let objective = self.climb(&branch.objective)?;
        let value = objective.value();
        if best.as_ref().is_some_and(|best| value.compare(&best.value).is_le()) {
            return Ok(());
        }
        let (height, arithmetic) = (self.tableau.mark(), self.arithmetic);
        let above = |row: &Row, bound: &Ratio| arithmetic.shifted(row, &bound.negated());
        let mut split = |simplex: &mut Self, row: &Row, low: Ratio, high: Ratio| {
            simplex.tableau.branches += 1;
            for side in [above(row, &high)?, above(row, &low)?.negated()] {
                open.push(Branch {
                    height,
                    constraint: (side, Relation::NotNegative),
                    objective: objective.clone(),
                });
            }
            Fallible::Ok(())
        };
        let (mut vertex, mut is_exact) = (Vec::new(), true);
        for row in integers {
            let found = self.value_of(row)?;
            let nearest = found.plus(&Ratio::new(&Scalar::ONE, &Scalar::Small(2))).floor();
            let distance = found.plus(&nearest.negated());
            let is_near = distance.compare(tolerance).is_le()
                && distance.negated().compare(tolerance).is_le()
                || distance.is_float() && distance.to_float().abs() < ROUNDING;
            if !is_near {
                return Ok(split(self, row, found.floor(), found.floor().plus(&Ratio::ONE))?);
            }
            is_exact &= distance.is_zero();
            vertex.push(nearest);
        }
        // A strict inequality or a disequality may rule out just these integers.
        let fix = |simplex: &mut Self| {
            integers
                .iter()
                .zip(&vertex)
                .try_for_each(|(row, at)| simplex.add(&above(row, at)?, Relation::Zero))
        };
        if !is_exact || self.tentatively(Mode::Probing, fix)?.is_some() {
            *best = Some(Optimum { value, vertex });
            return Ok(());
        }
        for (row, at) in integers.iter().zip(&vertex) {
            if !self.expanded(row)?.terms.is_empty() {
                split(self, row, at.plus(&Ratio::ONE.negated()), at.plus(&Ratio::ONE))?;
                open.push(Branch { height, constraint: (above(row, at)?, Relation::Zero), objective });
                break;
            }
        }
        Ok(())
    }
}
