//! Products, powers and functions of unknowns: multiplying them out, and solving an equation that has only one.

use rustc_hash::FxHashMap;

use super::LinearPosting;
use super::expressions::{Operation, Sum};
use super::numbers::{number_term, ratio_of, sum_term};
use crate::simplex::{Failure, Field, Ratio, Scalar, Solved, Var};
use crate::term::{Atom, Cell, ColdSort, Fallible, Fault, Number};

/// The number of the first product. The memory limit keeps those of variables below it.
const FIRST_PRODUCT: u32 = 1 << 31;
/// A product of sums that would have more terms is not multiplied out.
const MAX_TERMS: usize = 64;

/// Factors with their powers, the oldest first. Each is a variable, or a term that is not multiplied out.
type Product = Vec<(Cell, i32)>;

/// The products in the expressions that have been read.
#[derive(Default)]
pub(super) struct Products {
    all: Vec<Product>,
    numbers: FxHashMap<Product, Var>,
    /// The factors that are no variables, each once.
    terms: Vec<Cell>,
    pub bytes: usize,
}

fn integer(number: &Ratio) -> Option<i32> {
    match number.numerator {
        Scalar::Small(value) if number.denominator.is_one() => {
            value.try_into().ok().filter(|&it| it != i32::MIN)
        }
        _ => None,
    }
}

impl Sum {
    pub fn is_linear(&self) -> bool {
        self.terms.last().is_none_or(|term| term.0.0 < FIRST_PRODUCT)
    }

    fn as_multiple(&self) -> Option<&(Var, Ratio)> {
        self.terms.first().filter(|_| self.terms.len() == 1 && self.constant.is_zero())
    }
}

impl LinearPosting<'_> {
    /// Applies an operation to operands that need not be numbers.
    pub(super) fn function(&mut self, operation: Operation, operands: &[Sum]) -> Solved<Sum> {
        let (first, second) = (&operands[0], &operands[operands.len() - 1]);
        let name = match (operation, first.as_number(), second.as_number()) {
            (Operation::Multiply, ..) => return Ok(self.product(first, second)?),
            (Operation::Divide, ..) => {
                let inverse = self.power(second, -1)?;
                return Ok(self.product(first, &inverse)?);
            }
            (Operation::Power, _, Some(exponent)) if integer(exponent).is_some() => {
                return self.power(first, integer(exponent).unwrap_or(1));
            }
            (_, Some(a), Some(b)) => return Ok(self.evaluated(operation, a, b)?.into()),
            (Operation::Min, ..) => "min",
            (Operation::Max, ..) => "max",
            (Operation::Abs, ..) => "abs",
            (Operation::Sin, ..) => "sin",
            (Operation::Cos, ..) => "cos",
            (Operation::Tan, ..) => "tan",
            _ => "exp",
        };
        let arguments = operands.iter().map(|sum| self.term_of(sum)).collect::<Fallible<Vec<Cell>>>()?;
        let term = self.store.named(name, &arguments);
        Ok(self.factor(term)?)
    }

    fn evaluated(&self, operation: Operation, a: &Ratio, b: &Ratio) -> Fallible<Ratio> {
        let value = match operation {
            Operation::Min => return Ok(if a.compare(b).is_le() { a } else { b }.clone()),
            Operation::Max => return Ok(if a.compare(b).is_ge() { a } else { b }.clone()),
            Operation::Abs => return Ok(if a.sign().is_lt() { a.negated() } else { a.clone() }),
            Operation::Sin => a.to_float().sin(),
            Operation::Cos => a.to_float().cos(),
            Operation::Tan => a.to_float().tan(),
            _ => a.to_float().powf(b.to_float()),
        };
        ratio_of(Number::Float(value), self.arithmetic())
    }

    fn factors(&self, var: Var) -> Product {
        match var.0.checked_sub(FIRST_PRODUCT) {
            Some(index) => self.products.all[index as usize].clone(),
            None => Vec::from_iter(self.tableau[var].term.map(|term| (term, 1))),
        }
    }

    /// The number that a product has in sums. `None` is the empty one.
    fn numbered(&mut self, mut product: Product) -> Fallible<Option<Var>> {
        product.retain(|factor| factor.1 != 0);
        product.sort_by_cached_key(|(term, _)| u64::from(term.is_compound()) << 32 | term.index().0 as u64);
        self.store.budget.spend(16 + 4 * product.len())?;
        self.store.reserve(self.products.bytes)?;
        Ok(match product[..] {
            [] => None,
            [(term, 1)] if term.is_variable() => Some(self.variable(term)?),
            _ => Some(*self.products.numbers.entry(product).or_insert_with_key(|product| {
                self.products.bytes += 2 * (size_of_val(&product[..]) + size_of::<Product>());
                self.products.all.push(product.clone());
                Var(FIRST_PRODUCT + self.products.all.len() as u32 - 1)
            })),
        })
    }

    fn multiple(&mut self, product: Product, coefficient: Ratio) -> Fallible<Sum> {
        Ok(match self.numbered(product)? {
            Some(var) => Sum { terms: vec![(var, coefficient)], constant: Ratio::ZERO },
            None => coefficient.into(),
        })
    }

    /// The sum that has just this term.
    fn factor(&mut self, term: Cell) -> Fallible<Sum> {
        self.store.budget.spend(self.products.terms.len())?;
        let known = self.products.terms.iter().copied().find(|&other| self.store.identical(other, term));
        self.products.terms.extend(known.is_none().then_some(term));
        self.multiple(vec![(known.unwrap_or(term), 1)], Ratio::ONE)
    }

    /// The same sum as one term.
    fn whole(&mut self, sum: &Sum) -> Fallible<Sum> {
        if sum.as_multiple().is_some() {
            return Ok(sum.clone());
        }
        let term = self.term_of(sum)?;
        self.factor(term)
    }

    fn product(&mut self, left: &Sum, right: &Sum) -> Fallible<Sum> {
        let count = |sum: &Sum| sum.terms.len() + usize::from(!sum.constant.is_zero());
        let is_large =
            count(left).min(count(right)) > 1 && count(left).saturating_mul(count(right)) > MAX_TERMS;
        let sides =
            if is_large { [self.whole(left)?, self.whole(right)?] } else { [left.clone(), right.clone()] };
        let [left, right] = sides.map(|Sum { terms, constant }| {
            let terms = terms.into_iter().map(|(var, coefficient)| (self.factors(var), coefficient));
            Vec::from_iter(terms.chain((!constant.is_zero()).then_some((Vec::new(), constant))))
        });
        let (mut terms, mut constant) = (Vec::new(), Ratio::ZERO);
        for ((first, a), (second, b)) in
            left.iter().flat_map(|own| right.iter().map(move |other| (own, other)))
        {
            let mut product = first.clone();
            self.store.budget.spend(first.len() * second.len())?;
            for &(term, power) in second {
                match product.iter_mut().find(|factor| factor.0 == term) {
                    Some(factor) => factor.1 = checked_power(i64::from(factor.1) + i64::from(power))?,
                    None => product.push((term, power)),
                }
            }
            let coefficient = self.arithmetic().checked(a.times(b))?;
            match self.numbered(product)? {
                Some(var) => terms.push((var, coefficient)),
                None => constant = self.arithmetic().checked(constant.plus(&coefficient))?,
            }
        }
        self.collected(terms, constant)
    }

    fn power(&mut self, base: &Sum, exponent: i32) -> Solved<Sum> {
        if let Some(number) = base.as_number() {
            return Ok(self.number_power(number, exponent)?.into());
        }
        if base.as_multiple().is_none() && (1..8).contains(&exponent) {
            return Ok((1..exponent).try_fold(base.clone(), |power, _| self.product(&power, base))?);
        }
        let (var, coefficient) = self.whole(base)?.terms.swap_remove(0);
        let mut product = self.factors(var);
        for factor in &mut product {
            factor.1 = checked_power(i64::from(factor.1) * i64::from(exponent))?;
        }
        let coefficient = self.number_power(&coefficient, exponent)?;
        Ok(self.multiple(product, coefficient)?)
    }

    fn number_power(&self, base: &Ratio, exponent: i32) -> Solved<Ratio> {
        if exponent < 0 && base.is_zero() {
            return Err(Failure::Conflict);
        }
        let (arithmetic, size) = (self.arithmetic(), exponent.unsigned_abs());
        let (factor, mut power) = (if exponent < 0 { base.inverse() } else { base.clone() }, Ratio::ONE);
        for bit in (0..u32::BITS - size.leading_zeros()).rev() {
            // The powers of a fraction in its lowest terms are too.
            let other = if size >> bit & 1 == 1 { &factor } else { &Ratio::ONE };
            power = arithmetic.checked(Ratio {
                numerator: power.numerator.times(&power.numerator).times(&other.numerator),
                denominator: power.denominator.times(&power.denominator).times(&other.denominator),
            })?;
            if power.is_float() {
                return Ok(arithmetic.checked(Scalar::Float(base.to_float().powf(exponent.into())).into())?);
            }
        }
        Ok(power)
    }

    /// A sum as a term, in the order of the factors' ages.
    pub(super) fn term_of(&mut self, sum: &Sum) -> Fallible<Cell> {
        let mut products: Vec<_> =
            sum.terms.iter().map(|(var, number)| (self.factors(*var), number)).collect();
        let rank = |&(term, power): &(Cell, i32)| (term.is_compound(), term.index(), power);
        products.cold_sort_by(|a, b| a.0.iter().map(rank).cmp(b.0.iter().map(rank)));
        let mut terms = Vec::new();
        for (product, coefficient) in products {
            let [above, below] = [1, -1].map(|sign| {
                let mut result = None;
                for &(term, power) in product.iter().rev().filter(|factor| factor.1.signum() == sign) {
                    let factor = match power.abs() {
                        1 => term,
                        size => self.store.structure(Atom::CARET, &[term, Cell::small(size.into())]),
                    };
                    result = Some(
                        result.map_or(factor, |before| self.store.structure(Atom::STAR, &[before, factor])),
                    );
                }
                result
            });
            let above = above.map_or_else(|| number_term(self.store, self.field, &Ratio::ONE), Ok)?;
            let term = below.map_or(above, |below| self.store.structure(Atom::SLASH, &[above, below]));
            terms.push((term, coefficient.clone()));
        }
        sum_term(self.store, self.field, &terms, &sum.constant)
    }

    /// If a sum is zero just when one power or function has a known value, the constraint that says so of its argument.
    pub(super) fn isolated(&mut self, sum: &Sum) -> Solved<Option<Cell>> {
        let [(var, coefficient)] = &sum.terms[..] else { return Ok(None) };
        let [(term, power)] = self.factors(*var)[..] else { return Ok(None) };
        let value = self.arithmetic().checked(sum.constant.negated().times(&coefficient.inverse()))?;
        let (near, is_even) = (value.to_float(), power % 2 == 0);
        let (argument, solution) = match power {
            1 => match self.inverted(term, near) {
                Some((argument, solution)) => {
                    (argument, ratio_of(Number::Float(solution), self.arithmetic())?)
                }
                None => return Ok(None),
            },
            _ if power < 0 && value.is_zero() => return Err(Failure::Conflict),
            -1 => (term, value.inverse()),
            _ if value.is_zero() => (term, value),
            _ if self.field == Field::Rationals => return Ok(None),
            _ if is_even && near < 0.0 => return Err(Failure::Conflict),
            _ => {
                let root =
                    if power == 2 { near.sqrt() } else { tidied(near.abs().powf(1.0 / f64::from(power))) };
                (term, ratio_of(Number::Float(root.copysign(near)), self.arithmetic())?)
            }
        };
        let mut equation = |value: &Ratio| {
            let value = number_term(self.store, self.field, value)?;
            Fallible::Ok(self.store.structure(Atom::EQUAL, &[argument, value]))
        };
        let first = equation(&solution)?;
        if !is_even || solution.is_zero() {
            return Ok(Some(first));
        }
        let second = equation(&solution.negated())?;
        Ok(Some(self.store.structure(Atom::SEMICOLON, &[first, second])))
    }

    /// The unknown argument of a function, and the principal value at which the function has `value`.
    fn inverted(&self, term: Cell, value: f64) -> Option<(Cell, f64)> {
        let cells = self.store.cells();
        let number = |term| Some(ratio_of(cells.number(term)?, self.arithmetic()).ok()?.to_float());
        let (argument, solution) = match (self.store.text(cells.functor(term)?.name()), cells.arguments(term))
        {
            ("sin", &[angle]) => return Some((angle, value.asin())),
            ("cos", &[angle]) => return Some((angle, value.acos())),
            ("tan", &[angle]) => return Some((angle, value.atan())),
            ("exp", &[base, exponent]) => match number(base) {
                Some(base) => (exponent, value.ln() / Some(base).filter(|&base| base > 0.0)?.ln()),
                None => (base, Some(value).filter(|&value| value >= 0.0)?.powf(1.0 / number(exponent)?)),
            },
            _ => return None,
        };
        solution.is_finite().then(|| (argument, tidied(solution)))
    }
}

fn checked_power(power: i64) -> Fallible<i32> {
    i32::try_from(power)
        .ok()
        .filter(|&power| power != i32::MIN)
        .ok_or_else(|| Fault::representation("exponent"))
}

/// A root or a logarithm that only rounding keeps from an integer is that integer.
fn tidied(value: f64) -> f64 {
    if (value - value.round()).abs() <= 4.0 * f64::EPSILON * value.abs() { value.round() } else { value }
}
