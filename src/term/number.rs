//! Numbers outside the heap.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

use super::Rational;

/// A program's integer as a length or a count: zero if it is negative, and the largest there is if it does not fit.
/// A plain cast would drop the high bits on a 32-bit target.
#[inline]
pub(crate) fn saturating_size(value: i64) -> usize {
    usize::try_from(value.max(0)).unwrap_or(usize::MAX)
}

/// The value of a numeric term. `Big` holds only what does not fit in `Integer`, and `Rational` only what is no integer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(i64),
    Big(IBig),
    Float(f64),
    Rational(Rational),
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or(Self::Big(value), Self::Integer)
    }
}

impl From<Rational> for Number {
    fn from(value: Rational) -> Self {
        if value.0.denominator().is_one() { value.0.into_parts().0.into() } else { Self::Rational(value) }
    }
}

impl From<RBig> for Number {
    fn from(value: RBig) -> Self {
        Rational(Box::new(value.relax())).into()
    }
}

impl Number {
    /// The most bits in an integer, or in a numerator and its denominator together. This keeps any one step of an operation,
    /// printing included, to about a second.
    pub const MAX_BITS: usize = 1 << 23;

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Big(_))
    }

    /// The bits that it takes, or zero if it fits in a word.
    #[inline]
    pub fn bits(&self) -> usize {
        match self {
            Self::Big(value) => value.bit_len(),
            Self::Rational(value) => value.bits(),
            _ => 0,
        }
    }

    /// The value, unless it is a float.
    pub fn into_rational(self) -> Option<Rational> {
        match self {
            Self::Integer(value) => Some(BigInteger(value.into()).into()),
            Self::Big(value) => Some(BigInteger(value).into()),
            Self::Rational(value) => Some(value),
            Self::Float(_) => None,
        }
    }

    /// Compares by value. Beside a float, any other number counts as the float nearest to it. `None` if either is NaN.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(b),
            (Self::Integer(a), Self::Float(b)) => (*a as f64).partial_cmp(b),
            (Self::Big(a), Self::Float(b)) => compare_with_float(a.to_f64().value(), *b),
            (Self::Big(a), Self::Big(b)) => Some(a.cmp(b)),
            (Self::Big(a), Self::Integer(_)) => Some(a.cmp(&IBig::ZERO)),
            (Self::Rational(a), _) => compare_rational(a, other),
            _ => other.compare(self).map(Ordering::reverse),
        }
    }

    /// The standard order of terms: by value, with a float before an equal number of another kind and NaN before all.
    pub fn standard_order(&self, other: &Self) -> Ordering {
        let is_nan = |number: &Self| matches!(number, Self::Float(value) if value.is_nan());
        match (self.compare(other), self, other) {
            (None, ..) => is_nan(other).cmp(&is_nan(self)),
            (Some(Ordering::Equal), Self::Float(a), Self::Float(b)) => a.total_cmp(b),
            (Some(Ordering::Equal), Self::Float(_), _) => Ordering::Less,
            (Some(Ordering::Equal), _, Self::Float(_)) => Ordering::Greater,
            (Some(order), ..) => order,
        }
    }
}

#[inline(never)]
fn compare_rational(rational: &Rational, other: &Number) -> Option<Ordering> {
    match other {
        Number::Rational(other) => Some(rational.cmp(other)),
        Number::Float(float) => compare_with_float(rational.to_f64(), *float),
        integer => Some(rational.cmp(&integer.clone().into_rational()?)),
    }
}

/// `nearest` stands for an exact number. One that is too large for a float lies between the largest float and infinity.
fn compare_with_float(nearest: f64, float: f64) -> Option<Ordering> {
    if nearest.is_infinite() && nearest == float {
        0.0.partial_cmp(&float)
    } else {
        nearest.partial_cmp(&float)
    }
}

/// An integer of any size.
///
/// It converts to and from decimal text, which every big-integer crate also does.
///
/// ```
/// let big: grevy::BigInteger = "123456789012345678901234567890".parse().unwrap();
/// assert_eq!(big.to_i128(), Some(123456789012345678901234567890));
/// assert_eq!(grevy::BigInteger::from(-7).to_string(), "-7");
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigInteger(pub(crate) IBig);

impl BigInteger {
    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }
}

impl From<i128> for BigInteger {
    fn from(value: i128) -> Self {
        Self(value.into())
    }
}

impl FromStr for BigInteger {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Where the text is no integer at all, the standard parser fails too, and supplies the error.
        IBig::from_str(text).map(Self).or_else(|_| text.parse::<i128>().map(Self::from))
    }
}

impl fmt::Display for BigInteger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for BigInteger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}
