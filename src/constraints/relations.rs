//! Comparisons of two expressions. Each is posted as one sum against zero, unless it has a shape that needs less.

use super::expressions::Undefined;
use super::{Posted, Posting, integer_term};
use crate::fd::{Comparison, Int, Sum};
use crate::term::{Atom, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "#=" => Self::Equal,
            "#\\=" => Self::Unequal,
            "#<" => Self::Less,
            "#=<" => Self::AtMost,
            "#>" => Self::Greater,
            "#>=" => Self::AtLeast,
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The same as a comparison of one sum with zero.
    pub(super) fn against_zero(self, left: Sum, right: Sum) -> (Sum, Comparison) {
        match self {
            Self::Equal => (left.minus(right), Comparison::Equal),
            Self::Unequal => (left.minus(right), Comparison::Unequal),
            Self::AtMost => (left.minus(right), Comparison::AtMost),
            Self::AtLeast => (right.minus(left), Comparison::AtMost),
            Self::Less => (left.minus(right).plus(Int::ONE.into()), Comparison::AtMost),
            Self::Greater => (right.minus(left).plus(Int::ONE.into()), Comparison::AtMost),
        }
    }
}

impl Posting<'_> {
    /// Posts that two dereferenced expressions are so related.
    pub fn relate(&mut self, left: Cell, relation: Relation, right: Cell) -> Posted {
        let is_special = |side: Cell| match relation {
            Relation::Equal => side.is_variable(),
            Relation::Unequal => self.store.matching::<1>(side, Atom::ABS).is_some(),
            _ => false,
        };
        // What a special side needs depends on whether the other is a constant, so the other is read first.
        let is_turned = is_special(left);
        let (first, second) = if is_turned { (right, left) } else { (left, right) };
        let (has_special, first) = (is_special(second), self.expression(first, &mut Undefined::Fail)?);
        if let Some(constant) = first.as_constant().filter(|_| has_special) {
            return self.relate_special(second, constant);
        }
        let second = self.expression(second, &mut Undefined::Fail)?;
        let (left, right) = if is_turned { (second, first) } else { (first, second) };
        self.relate_sums(left, relation, right)
    }

    /// `Variable #= Constant` only binds, and `abs(Inner) #\= Constant` rules out two values with no function.
    fn relate_special(&mut self, special: Cell, constant: &Int) -> Posted {
        let Some([inner]) = self.store.matching(special, Atom::ABS) else {
            let value = integer_term(self.store, constant);
            return self.unify(special, value);
        };
        let inner = self.expression(inner, &mut Undefined::Fail)?;
        if constant.sign() >= 0 {
            let [above, below] =
                [constant.clone(), -constant].map(|avoided| inner.clone().minus(avoided.into()));
            self.solver.compare(above, Comparison::Unequal)?;
            self.solver.restating(|solver| solver.compare(below, Comparison::Unequal))?;
        }
        Ok(())
    }

    pub(super) fn relate_sum(&mut self, left: Sum, relation: Relation, right: Cell) -> Posted {
        let right = self.expression(right, &mut Undefined::Fail)?;
        self.relate_sums(left, relation, right)
    }

    pub(super) fn relate_sums(&mut self, left: Sum, relation: Relation, right: Sum) -> Posted {
        let (sum, comparison) = relation.against_zero(left, right);
        Ok(self.solver.compare(sum, comparison)?)
    }
}
