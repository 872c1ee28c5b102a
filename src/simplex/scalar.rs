//! The entries of a row: integers, in a machine word where they fit, and floats.

use std::borrow::Cow;
use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRem, Gcd};

use super::word_gcd;

/// Two floats that differ by less than this share of their size cancel.
const CANCELLATION: f64 = 1e-11;

/// `Small` is never `i64::MIN`, and `Big` holds only what `Small` cannot. A float stands for a number that has been rounded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scalar {
    Small(i64),
    Float(f64),
    Big(Box<IBig>),
}

use Scalar::{Big, Float, Small};

impl From<IBig> for Scalar {
    fn from(value: IBig) -> Self {
        match i64::try_from(&value) {
            Ok(small) if small != i64::MIN => Small(small),
            _ => Big(Box::new(value)),
        }
    }
}

impl From<i128> for Scalar {
    #[inline(always)]
    fn from(value: i128) -> Self {
        if value.unsigned_abs() <= i64::MAX as u128 { Small(value as i64) } else { wide(value) }
    }
}

#[inline(never)]
fn wide(value: i128) -> Scalar {
    Big(Box::new(value.into()))
}

impl Scalar {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);

    #[inline]
    pub fn sign(&self) -> Ordering {
        match self {
            Small(value) => value.cmp(&0),
            Float(value) => value.partial_cmp(&0.0).unwrap_or(Ordering::Equal),
            Big(value) => (**value).cmp(&IBig::ZERO),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0) | Float(0.0))
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self, Small(1))
    }

    #[inline]
    pub fn is_float(&self) -> bool {
        matches!(self, Float(_))
    }

    /// The 64-bit words that it has on the heap.
    #[inline]
    pub fn words(&self) -> usize {
        if let Big(value) = self { value.bit_len() / 64 + 4 } else { 0 }
    }

    #[inline]
    pub fn to_float(&self) -> f64 {
        match self {
            Small(value) => *value as f64,
            Float(value) => *value,
            Big(value) => value.to_f64().value(),
        }
    }

    /// It is no float, and the modulus fits in 32 bits.
    #[inline]
    pub fn residue(&self, modulus: u64) -> u64 {
        let rest = match self {
            Small(value) => *value,
            _ => &*self.to_integer() % modulus as i64,
        };
        rest.rem_euclid(modulus as i64) as u64
    }

    /// It must not be a float.
    pub fn to_integer(&self) -> Cow<'_, IBig> {
        match self {
            Small(value) => Cow::Owned((*value).into()),
            Big(value) => Cow::Borrowed(value),
            Float(_) => unreachable!("a float is never taken for an integer"),
        }
    }

    #[inline]
    pub fn negate(&mut self) {
        match self {
            Small(value) => *value = -*value,
            Float(value) => *value = -*value,
            Big(value) => **value = -std::mem::take(&mut **value),
        }
    }

    #[inline]
    pub fn negated(&self) -> Self {
        let mut result = self.clone();
        result.negate();
        result
    }

    #[inline(always)]
    pub fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(a), Small(b)) => (i128::from(*a) * i128::from(*b)).into(),
            _ => self.times_slowly(other),
        }
    }

    #[inline(never)]
    fn times_slowly(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(0), _) | (_, Small(0)) => Self::ZERO,
            (Float(_), _) | (_, Float(_)) => Float(self.to_float() * other.to_float()),
            _ => (&*self.to_integer() * &*other.to_integer()).into(),
        }
    }

    /// `a * p + b * q`.
    #[inline(always)]
    pub fn dot(a: &Self, p: &Self, b: &Self, q: &Self) -> Self {
        match (a, p, b, q) {
            (Small(a), Small(p), Small(b), Small(q)) => {
                (i128::from(*a) * i128::from(*p) + i128::from(*b) * i128::from(*q)).into()
            }
            _ => Self::dot_slowly(a, p, b, q),
        }
    }

    #[inline(never)]
    fn dot_slowly(a: &Self, p: &Self, b: &Self, q: &Self) -> Self {
        if a.is_float() || p.is_float() || b.is_float() || q.is_float() {
            let (left, right) = (a.to_float() * p.to_float(), b.to_float() * q.to_float());
            let sum = left + right;
            return Float(if sum.abs() < CANCELLATION * left.abs() { 0.0 } else { sum });
        }
        (&*a.to_integer() * &*p.to_integer() + &*b.to_integer() * &*q.to_integer()).into()
    }

    /// Adds `a * b`.
    #[inline]
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        match self {
            Big(sum) if !a.is_float() && !b.is_float() => {
                **sum += &*a.to_integer() * &*b.to_integer();
                if sum.bit_len() < 64 {
                    *self = std::mem::take(&mut **sum).into();
                }
            }
            _ => *self = Self::dot(self, &Self::ONE, a, b),
        }
    }

    /// How `a * p` compares with `b * q`.
    #[inline]
    pub fn compare_products(a: &Self, p: &Self, b: &Self, q: &Self) -> Ordering {
        Self::dot(a, p, b, &q.negated()).sign()
    }

    /// The greatest common divisor, which is positive unless both are zero. Every integer divides a float, and no
    /// float is a divisor.
    #[inline]
    pub fn gcd(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(1), _) | (_, Small(1)) => Self::ONE,
            _ => self.gcd_slowly(other),
        }
    }

    fn gcd_slowly(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(a), Small(b)) => Small(word_gcd(*a, *b)),
            (Float(_), _) => Self::ONE,
            (only, Float(_) | Small(0)) | (Small(0), only) => only.magnitude(),
            _ => IBig::from((&*self.to_integer()).gcd(&*other.to_integer())).into(),
        }
    }

    pub fn magnitude(&self) -> Self {
        if self.sign().is_lt() { self.negated() } else { self.clone() }
    }

    /// Divides by a positive integer if that leaves no remainder. Otherwise it is unchanged, and the remainder is returned.
    pub fn divide(&mut self, divisor: &Self) -> Option<Self> {
        match (&mut *self, divisor) {
            (Float(_) | Small(0), _) => *self = self.over(divisor),
            (Small(a), Small(b)) if *a % b == 0 => *a /= b,
            (Small(a), _) => return Some(Small(*a)),
            (Big(a), _) => {
                let (quotient, rest) = (&**a).div_rem(&*divisor.to_integer());
                match i64::try_from(&quotient) {
                    _ if !rest.is_zero() => return Some(rest.into()),
                    Ok(small) if small != i64::MIN => *self = Small(small),
                    _ => **a = quotient,
                }
            }
        }
        None
    }

    /// Divides by a divisor, or in floats.
    #[inline]
    pub fn over(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Small(a), Small(1)) => Small(*a),
            (Small(a), Small(b)) => Small(a / b),
            _ => self.over_slowly(divisor),
        }
    }

    #[inline(never)]
    fn over_slowly(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Small(0), _) | (_, Small(1)) => self.clone(),
            (Float(_), _) | (_, Float(_)) => Float(self.to_float() / divisor.to_float()),
            _ => (&*self.to_integer() / &*divisor.to_integer()).into(),
        }
    }
}
