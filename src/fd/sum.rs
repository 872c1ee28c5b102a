//! Linear expressions, and the choice of the simplest propagator for a comparison of one with zero.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::propagators::Term;
use super::{
    Apart, Comparison, Conflict, Constraint, Function, Int, Linear, Narrowed, Offset, Operation, Solver, Var,
};

/// Multiples of variables, of which one may occur several times, and a constant.
#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub terms: SmallVec<[(Int, Var); 3]>,
    pub constant: Int,
}

impl From<Int> for Sum {
    fn from(constant: Int) -> Self {
        Self { terms: SmallVec::new(), constant }
    }
}

impl From<Var> for Sum {
    fn from(var: Var) -> Self {
        Self { terms: smallvec![(Int::ONE, var)], constant: Int::ZERO }
    }
}

impl Sum {
    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_variable(&self) -> Option<Var> {
        match (&self.terms[..], &self.constant) {
            (&[(Int::Small(1), var)], Int::Small(0)) => Some(var),
            _ => None,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.terms[..]) + self.constant.bits() / 8
    }

    pub fn plus(mut self, mut other: Self) -> Self {
        // A long sum that is nested to the right is not copied at each step.
        if other.terms.len() > self.terms.len().max(64) {
            std::mem::swap(&mut self, &mut other);
        }
        self.terms.extend(other.terms);
        Self { terms: self.terms, constant: self.constant + other.constant }
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.times(&Int::from(-1)))
    }

    pub fn times(mut self, factor: &Int) -> Self {
        self.terms.iter_mut().for_each(|term| term.0 = &term.0 * factor);
        Self { terms: self.terms, constant: self.constant * factor }
    }

    /// Leaves each variable once, where it first stood, and none that is fixed or has the coefficient 0.
    pub fn simplify(&mut self, solver: &Solver) {
        let mut places: FxHashMap<Var, usize> = FxHashMap::default();
        for place in 0..self.terms.len() {
            let var = self.terms[place].1;
            let first = match self.terms.len() {
                ..16 => self.terms.iter().position(|term| term.1 == var).unwrap_or(place),
                _ => *places.entry(var).or_insert(place),
            };
            if let Some(value) = solver.domains.value(var) {
                self.constant =
                    &self.constant + std::mem::replace(&mut self.terms[place].0, Int::ZERO) * value;
            } else if first < place {
                self.terms[first].0 =
                    std::mem::replace(&mut self.terms[place].0, Int::ZERO) + &self.terms[first].0;
            }
        }
        self.terms.retain(|term| term.0 != Int::ZERO);
    }
}

impl Solver {
    /// A variable that has the value of the sum.
    pub fn variable_for(&mut self, mut sum: Sum) -> Result<Var, Conflict> {
        sum.simplify(self);
        if let Some(value) = sum.as_constant() {
            return self.constant(value);
        }
        sum.as_variable().map_or_else(
            || {
                let var = self.variable();
                self.compare(sum.minus(var.into()), Comparison::Equal).map(|()| var)
            },
            Ok,
        )
    }

    /// Posts that the sum compares so with zero.
    pub fn compare(&mut self, mut sum: Sum, comparison: Comparison) -> Narrowed {
        sum.simplify(self);
        if comparison != Comparison::AtMost {
            let divisor = sum.terms.iter().fold(Int::ZERO, |divisor, term| divisor.gcd(&term.0));
            if divisor > Int::ONE {
                let Some(constant) = sum.constant.div_exact(&divisor) else {
                    return if comparison == Comparison::Unequal { Ok(()) } else { Err(Conflict) };
                };
                sum.terms.iter_mut().for_each(|term| term.0 = term.0.div_floor(&divisor));
                sum.constant = constant;
            }
        }
        let constraint = match (&sum.terms[..], comparison, sum.constant.narrow()) {
            ([], ..) => return comparison.holds(sum.constant.sign()).then_some(()).ok_or(Conflict),
            ([(factor, var)], Comparison::Equal, _) => {
                return self.domains.assign(*var, &-(factor * &sum.constant));
            }
            ([(factor, var)], Comparison::Unequal, _) => {
                return self.domains.exclude(*var, &-(factor * &sum.constant));
            }
            ([(factor, var)], Comparison::AtMost, _) if factor.sign() > 0 => {
                return self.domains.at_most(*var, &(-&sum.constant).div_floor(factor));
            }
            ([(factor, var)], Comparison::AtMost, _) => {
                return self.domains.at_least(*var, &(-&sum.constant).div_ceil(factor));
            }
            (&[(Int::Small(a @ (1 | -1)), x), (Int::Small(b), y)], Comparison::Unequal, Some(constant))
                if a == -b =>
            {
                Constraint::Apart(Apart { x, y, offset: -a * constant })
            }
            (
                &[(Int::Small(a @ (1 | -1)), x), (Int::Small(b @ (1 | -1)), y)],
                Comparison::Equal,
                Some(constant),
            ) => {
                let offset = Offset { x, y, is_mirrored: a == b, offset: -a * constant };
                if let Some(pair) = offset.equates() {
                    self.equal.push(pair);
                    self.restating(|solver| solver.post(Constraint::Offset(offset)));
                    return Ok(());
                }
                Constraint::Offset(offset)
            }
            (
                [(Int::Small(sign @ (1 | -1)), z), (factor, y)]
                | [(factor, y), (Int::Small(sign @ (1 | -1)), z)],
                Comparison::Equal,
                Some(0),
            ) => {
                let x = self.constant(&(factor * -sign))?;
                Constraint::Function(Function { operation: Operation::Multiply, x, y: *y, z: *z })
            }
            _ => self.linear(sum, comparison, None)?,
        };
        self.post(constraint);
        Ok(())
    }

    /// Posts that `truth` is 1 if the sum compares so with zero, and otherwise 0.
    pub fn compare_reified(&mut self, mut sum: Sum, comparison: Comparison, truth: Var) -> Narrowed {
        sum.simplify(self);
        match (self.domains.fixed(truth), comparison) {
            (Some(1), _) => self.compare(sum, comparison),
            (Some(_), Comparison::Equal) => self.compare(sum, Comparison::Unequal),
            (Some(_), Comparison::Unequal) => self.compare(sum, Comparison::Equal),
            (Some(_), Comparison::AtMost) => self.compare(Sum::from(Int::ONE).minus(sum), comparison),
            (None, _) if sum.terms.is_empty() => {
                self.domains.fix(truth, comparison.holds(sum.constant.sign()).into())
            }
            (None, _) => self.linear(sum, comparison, Some(truth)).map(|linear| self.post(linear)),
        }
    }

    /// A coefficient or a constant that is not narrow becomes a variable.
    fn linear(
        &mut self,
        sum: Sum,
        comparison: Comparison,
        truth: Option<Var>,
    ) -> Result<Constraint, Conflict> {
        let mut terms = Vec::with_capacity(sum.terms.len());
        for (coefficient, var) in sum.terms {
            terms.push(match coefficient.narrow() {
                Some(coefficient) => Term { coefficient, var },
                None => {
                    let (x, z) = (self.constant(&coefficient)?, self.variable());
                    self.post(Constraint::Function(Function {
                        operation: Operation::Multiply,
                        x,
                        y: var,
                        z,
                    }));
                    Term { coefficient: 1, var: z }
                }
            });
        }
        if sum.constant.narrow().is_none() {
            terms.push(Term { coefficient: 1, var: self.constant(&sum.constant)? });
        }
        Ok(Constraint::Linear(Linear::new(terms, sum.constant.narrow().unwrap_or(0), comparison, truth)))
    }

    /// [`Solver::post`] for a constraint in which one variable may stand in several places.
    pub fn post_with_repeats(&mut self, constraint: Constraint) -> Narrowed {
        match &constraint {
            Constraint::Apart(apart) if apart.x == apart.y => self.compare(apart.sum(), Comparison::Unequal),
            Constraint::Offset(offset) if offset.x == offset.y => {
                self.compare(offset.sum(), Comparison::Equal)
            }
            Constraint::Linear(linear) => match linear.truth {
                Some(truth) => self.compare_reified(linear.sum(), linear.comparison, truth),
                None => self.compare(linear.sum(), linear.comparison),
            },
            &Constraint::Function(Function { operation: Operation::Multiply, x, y, z }) if x == y => {
                let y = self.variable_between(2, 2);
                self.post(Constraint::Function(Function { operation: Operation::Power, x, y, z }));
                Ok(())
            }
            _ => {
                let mut distinct: SmallVec<[Var; 16]> = constraint.distinct_variables().into();
                distinct.sort_unstable();
                if distinct.windows(2).any(|pair| pair[0] == pair[1]) {
                    return Err(Conflict);
                }
                self.post(constraint);
                Ok(())
            }
        }
    }
}
