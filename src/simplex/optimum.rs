//! Suprema, by the primal simplex.

use super::solving::Mode;
use super::tableau::Kind;
use super::{Failure, Ratio, Relation, Row, Scalar, Simplex, Solved};
use crate::term::Fallible;

/// A supremum, and the values of some rows at a vertex where it is reached or, under strict inequalities, approached.
#[derive(Debug)]
pub(crate) struct Optimum {
    pub value: Ratio,
    pub vertex: Vec<Ratio>,
}

impl Simplex<'_> {
    /// Runs `action` in `mode`, and rewinds.
    pub(super) fn tentatively<T>(
        &mut self,
        mode: Mode,
        action: impl FnOnce(&mut Self) -> Solved<T>,
    ) -> Fallible<Option<T>> {
        if self.mode == Mode::Solving && Failure::caught(self.refresh())?.is_none() {
            return Ok(None);
        }
        let (height, fixed) = (self.tableau.mark(), std::mem::take(&mut self.tableau.fixed));
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = action(self);
        self.tableau.rewind(height);
        (self.mode, self.tableau.fixed) = (outer, fixed);
        Failure::caught(result)
    }

    /// Whether a constraint could be added.
    pub(super) fn allows(&mut self, row: &Row, relation: Relation) -> Fallible<bool> {
        Ok(self.tentatively(Mode::Probing, |simplex| simplex.add(row.clone(), relation))?.is_some())
    }

    /// Moves to a vertex where a row is greatest, and gives the row there. It is a conflict that there is none.
    pub(super) fn climb(&mut self, objective: Row) -> Solved<Row> {
        let mut row = self.expanded(objective)?;
        let is_unbounded = row.variables().any(|var| self.tableau[var].kind == Kind::Free)
            || self.raise(&mut row, false)?.is_some();
        if is_unbounded { Err(Failure::Conflict) } else { Ok(row) }
    }

    /// Constrains a row to equal its supremum.
    pub fn maximize(&mut self, objective: &Row) -> Solved {
        let mut row = self.climb(objective.clone())?;
        (row.constant, row.denominator) = (Scalar::ZERO, Scalar::ONE);
        let row = self.arithmetic.primitive(row)?;
        self.add(row, Relation::Zero)
    }

    /// `None` if there is no bound.
    pub fn supremum(&mut self, objective: &Row, shown: &[Row]) -> Fallible<Option<Optimum>> {
        self.tentatively(Mode::Probing, |simplex| {
            let value = simplex.climb(objective.clone())?.value();
            Ok(Optimum { value, vertex: simplex.at_vertex(shown)? })
        })
    }

    fn at_vertex(&self, rows: &[Row]) -> Fallible<Vec<Ratio>> {
        rows.iter().map(|row| self.value_of(row)).collect()
    }

    pub(super) fn value_of(&self, row: &Row) -> Fallible<Ratio> {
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
                Some(_) if self.tableau[*var].kind == Kind::Free => {
                    return Ok(self.expanded(row.clone())?.value());
                }
                Some(own) => {
                    sum = self.arithmetic.checked(sum.plus(&own.value().times(&entry.clone().into())))?
                }
                None => {}
            }
        }
        self.arithmetic.checked(sum.times(&Ratio::from(row.denominator.clone()).inverse()))
    }
}
