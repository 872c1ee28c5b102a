//! Rational numbers outside the heap, always in lowest terms.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::Relaxed;

use super::{BigInteger, Budget, Fallible, gcd};

/// A fraction of integers of any size, in lowest terms and with a positive denominator.
///
/// `Display` writes it as Prolog does. One whose denominator is 1 is an integer in a [`Term`](super::Term).
///
/// ```
/// use grevy::{Rational, Term};
///
/// let third = Rational::new(2.into(), (-6).into()).unwrap();
/// assert_eq!(third.denominator().to_i128(), Some(3));
/// assert_eq!(Term::rational(third).to_string(), "-1r3");
/// ```
// dashu's `RBig` would take a gcd whenever a number is read from the heap, in quadratic time that cannot be stopped.
#[derive(Clone)]
pub struct Rational(pub(crate) Box<Relaxed>);

impl Rational {
    /// The quotient of two integers, or `None` if the second is zero.
    pub fn new(numerator: BigInteger, denominator: BigInteger) -> Option<Self> {
        let (sign, denominator) = Some(denominator.0).filter(|value| !value.is_zero())?.into_parts();
        Self::reduced(numerator.0 * sign, denominator, &Budget::default()).ok()
    }

    /// The numerator, which has the sign.
    pub fn numerator(&self) -> BigInteger {
        BigInteger(self.0.numerator().clone())
    }

    /// The denominator, which is positive.
    pub fn denominator(&self) -> BigInteger {
        BigInteger(self.0.denominator().clone().into())
    }

    /// The nearest float, which is infinite if the number is beyond the largest.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// The denominator is not zero.
    pub(crate) fn reduced(numerator: IBig, denominator: UBig, budget: &Budget) -> Fallible<Self> {
        let common = gcd((&numerator).unsigned_abs(), denominator.clone(), budget)?;
        Ok(Self::of_coprime(numerator / &common, denominator / common))
    }

    /// The two have no common factor, and the denominator is not zero.
    pub(crate) fn of_coprime(numerator: IBig, denominator: UBig) -> Self {
        Self(Box::new(Relaxed::from_parts(numerator, denominator)))
    }

    /// The bits of the numerator and the denominator together.
    pub(crate) fn bits(&self) -> usize {
        self.0.numerator().bit_len() + self.0.denominator().bit_len()
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.0.sign() == Sign::Negative
    }

    fn parts(&self) -> (&IBig, &UBig) {
        (self.0.numerator(), self.0.denominator())
    }
}

impl From<BigInteger> for Rational {
    fn from(value: BigInteger) -> Self {
        Self::of_coprime(value.0, UBig::ONE)
    }
}

impl std::ops::Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        Self(Box::new(-*self.0))
    }
}

impl PartialEq for Rational {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl Eq for Rational {}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        if b == d { a.cmp(c) } else { self.0.cmp(&other.0) }
    }
}

impl Hash for Rational {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().hash(state);
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (numerator, denominator) if denominator.is_one() => write!(formatter, "{numerator}"),
            (numerator, denominator) => write!(formatter, "{numerator}r{denominator}"),
        }
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
