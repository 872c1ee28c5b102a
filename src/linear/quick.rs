//! The quick way to read a short linear expression whose numbers fit in machine words. Whatever it declines is read by
//! `expressions`, which numbers new variables in the same order.

use super::LinearPosting;
use crate::simplex::{Ratio, Row, Scalar, Var, word_gcd};
use crate::term::{Atom, Cell, Number, Tag};

/// It looks at no more subterms than this, and no deeper.
const MAX_STEPS: u32 = 200;
const MAX_DEPTH: u32 = 24;

/// A numerator and a positive denominator, neither `i64::MIN`.
type Fraction = (i64, i64);

fn times(a: i64, b: i64) -> Option<i64> {
    a.checked_mul(b).filter(|&value| value != i64::MIN)
}

fn plus(a: i64, b: i64) -> Option<i64> {
    a.checked_add(b).filter(|&value| value != i64::MIN)
}

fn product(a: Fraction, b: Fraction) -> Option<Fraction> {
    Some((times(a.0, b.0)?, times(a.1, b.1)?))
}

fn inverse((numerator, denominator): Fraction) -> Option<Fraction> {
    (numerator != 0).then_some((denominator * numerator.signum(), numerator.abs()))
}

/// A sum that is being read, as numerators over one denominator. The terms are in order.
pub(super) struct WordSum {
    terms: Vec<(Var, Scalar)>,
    constant: i64,
    denominator: i64,
    steps: u32,
}

impl WordSum {
    pub fn new() -> Self {
        Self { terms: Vec::new(), constant: 0, denominator: 1, steps: 0 }
    }

    pub fn as_number(&self) -> Option<Ratio> {
        self.terms
            .is_empty()
            .then(|| Ratio::new(&Scalar::Small(self.constant), &Scalar::Small(self.denominator)))
    }

    pub fn into_row(self) -> Row {
        crate::simplex::reduced(self.terms, self.constant, self.denominator, self.denominator)
    }

    /// The numerator of a fraction over the sum's denominator, which grows if it must.
    #[inline]
    fn numerator(&mut self, (numerator, denominator): Fraction) -> Option<i64> {
        if denominator == self.denominator {
            return Some(numerator);
        }
        let common = word_gcd(denominator, self.denominator);
        let (growth, factor) = (denominator / common, self.denominator / common);
        for (_, entry) in &mut self.terms {
            if let Scalar::Small(value) = entry {
                *value = times(*value, growth)?;
            }
        }
        (self.constant, self.denominator) = (times(self.constant, growth)?, times(self.denominator, growth)?);
        times(numerator, factor)
    }

    fn add(&mut self, var: Var, coefficient: Fraction) -> Option<()> {
        let entry = self.numerator(coefficient)?;
        let place = self.terms.iter().rposition(|term| term.0 < var).map_or(0, |place| place + 1);
        match self.terms.get_mut(place) {
            Some((known, Scalar::Small(value))) if *known == var => match plus(*value, entry)? {
                0 => drop(self.terms.remove(place)),
                sum => *value = sum,
            },
            _ if entry == 0 => {}
            Some(_) => self.terms.insert(place, (var, Scalar::Small(entry))),
            None => self.terms.push((var, Scalar::Small(entry))),
        }
        Some(())
    }
}

impl LinearPosting<'_> {
    /// Adds an expression to a sum or, if `sign` is -1, subtracts it.
    pub(super) fn read_words(&mut self, sum: &mut WordSum, term: Cell, sign: i64) -> Option<()> {
        self.gather(sum, term, (sign, 1), 0)
    }

    fn gather(&mut self, sum: &mut WordSum, term: Cell, factor: Fraction, depth: u32) -> Option<()> {
        let term = self.store.deref(term);
        if term.is_variable() {
            return sum.add(self.variable(term).ok()?, factor);
        }
        let Some((name, left, right)) = self.operation(term, &mut sum.steps, depth) else {
            let entry = sum.numerator(product(self.word_number(term)?, factor)?)?;
            return plus(sum.constant, entry).map(|constant| sum.constant = constant);
        };
        let mut value = |term| self.word_value(term, &mut sum.steps, depth + 1);
        let (rest, factor) = match name {
            Atom::PLUS | Atom::MINUS => {
                self.gather(sum, left, factor, depth + 1)?;
                (right, if name == Atom::PLUS { factor } else { (-factor.0, factor.1) })
            }
            Atom::STAR => match value(left) {
                Some(number) => (right, product(factor, number)?),
                None => (left, product(factor, value(right)?)?),
            },
            Atom::SLASH => (left, product(factor, inverse(value(right)?)?)?),
            _ => return None,
        };
        self.gather(sum, rest, factor, depth + 1)
    }

    /// The name and the operands of a dereferenced term that has two, while there are steps left.
    #[inline]
    fn operation(&self, term: Cell, steps: &mut u32, depth: u32) -> Option<(Atom, Cell, Cell)> {
        if !term.is(Tag::Structure) || *steps > MAX_STEPS || depth > MAX_DEPTH {
            return None;
        }
        *steps += 1;
        let cells = self.store.cells();
        match (cells.functor(term)?.name(), cells.arguments(term)) {
            (name, &[left, right]) => Some((name, left, right)),
            (Atom::MINUS, &[operand]) => Some((Atom::MINUS, Cell::small(0), operand)),
            _ => None,
        }
    }

    /// The value of an expression without variables.
    fn word_value(&self, term: Cell, steps: &mut u32, depth: u32) -> Option<Fraction> {
        let term = self.store.deref(term);
        let Some((name, left, right)) = self.operation(term, steps, depth) else {
            return self.word_number(term);
        };
        let (a, b) = (self.word_value(left, steps, depth + 1)?, self.word_value(right, steps, depth + 1)?);
        match name {
            Atom::PLUS => Some((plus(times(a.0, b.1)?, times(b.0, a.1)?)?, times(a.1, b.1)?)),
            Atom::MINUS => Some((plus(times(a.0, b.1)?, times(-b.0, a.1)?)?, times(a.1, b.1)?)),
            Atom::STAR => product(a, b),
            Atom::SLASH => product(a, inverse(b)?),
            _ => None,
        }
    }

    #[inline]
    fn word_number(&self, term: Cell) -> Option<Fraction> {
        if !term.is(Tag::Box) {
            return Some((term.as_small()?, 1));
        }
        // A longer box is not worth making a number of.
        match Some(self.store.cells()).filter(|cells| cells.box_image(term).len() <= 4)?.number(term)? {
            Number::Float(value) => match Ratio::of_float(value) {
                Ratio { numerator: Scalar::Small(above), denominator: Scalar::Small(below) } => {
                    Some((above, below))
                }
                _ => None,
            },
            Number::Rational(value) => Some((
                times(value.0.numerator().try_into().ok()?, 1)?,
                value.0.denominator().try_into().ok()?,
            )),
            _ => None,
        }
    }
}
