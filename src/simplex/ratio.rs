//! Single numbers: fractions in their lowest terms, and floats.

use std::cmp::Ordering;

use dashu_int::ops::{DivEuclid, UnsignedAbs};
use dashu_ratio::Relaxed;

use super::Scalar::{self, Float, Small};

/// A float is taken for a fraction whose numerator times its denominator is below this. Only about one in a thousand
/// is that close to such a fraction by chance.
const SIMPLE: f64 = (1u64 << 44) as f64;
/// Floats are exact integers below this.
const EXACT: f64 = (1u64 << 53) as f64;

/// The denominator is a positive integer, and 1 under a float.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub numerator: Scalar,
    pub denominator: Scalar,
}

impl From<Scalar> for Ratio {
    #[inline]
    fn from(numerator: Scalar) -> Self {
        Self { numerator, denominator: Scalar::ONE }
    }
}

impl Ratio {
    pub const ZERO: Self = Self { numerator: Scalar::ZERO, denominator: Scalar::ONE };
    pub const ONE: Self = Self { numerator: Scalar::ONE, denominator: Scalar::ONE };

    /// The denominator is not zero.
    pub fn new(numerator: &Scalar, denominator: &Scalar) -> Self {
        if numerator.is_float() || denominator.is_float() {
            return numerator.over(denominator).into();
        }
        let mut common = numerator.gcd(denominator);
        if denominator.sign().is_lt() {
            common.negate();
        }
        Self { numerator: numerator.over(&common), denominator: denominator.over(&common) }
    }

    /// The simple fraction that rounds to a float, such as 1/10 or 2/3, or else the float as a rounded number.
    pub fn of_float(value: f64) -> Self {
        let size = value.abs();
        if size >= EXACT || size.is_nan() {
            return Float(value).into();
        }
        let (mut rest, mut older, mut newer) = (size, (0.0, 1.0), (1.0, 0.0));
        // The convergents of the continued fraction.
        loop {
            let whole = rest.floor();
            (older, newer) = (newer, (whole * newer.0 + older.0, whole * newer.1 + older.1));
            if newer.1 > 1.0 && newer.0 * newer.1 >= SIMPLE {
                break;
            }
            if newer.0 / newer.1 == size {
                let (numerator, denominator) = (newer.0.copysign(value) as i64, newer.1 as i64);
                return Self { numerator: Small(numerator), denominator: Small(denominator) };
            }
            rest = 1.0 / (rest - whole);
            if rest >= SIMPLE {
                break;
            }
        }
        Float(value).into()
    }

    /// The nearest float.
    pub fn to_float(&self) -> f64 {
        let (numerator, denominator) = (self.numerator.to_float(), self.denominator.to_float());
        if self.denominator.is_one() || numerator.abs() < EXACT && denominator < EXACT {
            return numerator / denominator;
        }
        let parts = (self.numerator.to_integer().into_owned(), self.denominator.to_integer().into_owned());
        Relaxed::from_parts(parts.0, parts.1.unsigned_abs()).to_f64().value()
    }

    #[inline]
    pub fn sign(&self) -> Ordering {
        self.numerator.sign()
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    #[inline]
    pub fn is_float(&self) -> bool {
        self.numerator.is_float()
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        Scalar::compare_products(&self.numerator, &other.denominator, &other.numerator, &self.denominator)
    }

    pub fn negated(&self) -> Self {
        Self { numerator: self.numerator.negated(), denominator: self.denominator.clone() }
    }

    /// It is not zero.
    pub fn inverse(&self) -> Self {
        match self.sign() {
            _ if self.is_float() => Float(1.0 / self.to_float()).into(),
            Ordering::Less => {
                Self { numerator: self.denominator.negated(), denominator: self.numerator.negated() }
            }
            _ => Self { numerator: self.denominator.clone(), denominator: self.numerator.clone() },
        }
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        match (&self.numerator, &self.denominator, &other.numerator, &other.denominator) {
            (Small(a), Small(1), Small(b), Small(1)) => Scalar::from(i128::from(*a) + i128::from(*b)).into(),
            _ => self.plus_slowly(other),
        }
    }

    fn plus_slowly(&self, other: &Self) -> Self {
        let common = self.denominator.gcd(&other.denominator);
        let (own, others) = (self.denominator.over(&common), other.denominator.over(&common));
        let sum = Scalar::dot(&self.numerator, &others, &other.numerator, &own);
        if sum.is_float() {
            return sum.over(&own.times(&other.denominator)).into();
        }
        // Only what the denominators share can cancel.
        let cancelled = sum.gcd(&common);
        Self { numerator: sum.over(&cancelled), denominator: own.times(&other.denominator.over(&cancelled)) }
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        if self.denominator.is_one() && other.denominator.is_one() {
            return self.numerator.times(&other.numerator).into();
        }
        self.times_slowly(other)
    }

    fn times_slowly(&self, other: &Self) -> Self {
        if self.is_float() || other.is_float() {
            return Float(self.to_float() * other.to_float()).into();
        }
        let (a, b) =
            (Self::new(&self.numerator, &other.denominator), Self::new(&other.numerator, &self.denominator));
        Self { numerator: a.numerator.times(&b.numerator), denominator: a.denominator.times(&b.denominator) }
    }

    /// The greatest integer that is not above it.
    pub fn floor(&self) -> Self {
        match (&self.numerator, &self.denominator) {
            (Float(value), _) => Self::of_float(value.floor()),
            (Small(a), Small(b)) => Small(a.div_euclid(*b)).into(),
            (a, b) => Scalar::from((&*a.to_integer()).div_euclid(&*b.to_integer())).into(),
        }
    }
}
