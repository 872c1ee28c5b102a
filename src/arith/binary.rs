//! The functions of two arguments, and `powm/3`.
//!
//! Machine integers are tried first. Whatever overflows or is an error takes the general path.

use std::cmp::Ordering;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, DivRem, EstimatedLog2, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::operands::{at_least, check_size, integer, to_float, type_error, undefined, zero_divisor};
use super::rational::{combine, compare_exactly, fraction, fractional_power, whole_power};
use super::unary::logarithm;
use super::{Binary, EvalContext, Unary};
use crate::term::Number::{Float, Integer, Rational};
use crate::term::{Fallible, Number, Store, gcd};

/// The steps on machine words of an operation that is too short to need stopping.
const QUICK_STEPS: usize = 1 << 24;

impl Binary {
    /// The store is needed for the limits, and to build an error's culprit.
    #[inline]
    pub fn apply(
        self,
        left: Number,
        right: Number,
        store: &mut Store,
        context: &mut EvalContext<'_>,
    ) -> Fallible<Number> {
        if let (&Integer(left), &Integer(right)) = (&left, &right)
            && let Some(result) = self.on_words(left, right)
        {
            return Ok(Integer(result));
        }
        self.on_numbers(left, right, store, context)
    }

    /// The result, if it is a machine integer in every dialect and quick to find.
    #[inline(always)]
    pub fn on_words(self, left: i64, right: i64) -> Option<i64> {
        let needs_floor = |remainder: i64| remainder != 0 && (remainder < 0) != (right < 0);
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::IntegerDivide => left.checked_div(right),
            Self::Rem => left.checked_rem(right),
            Self::Mod => {
                left.checked_rem(right).map(|rest| if needs_floor(rest) { rest + right } else { rest })
            }
            Self::Div => {
                left.checked_div(right).map(|quotient| quotient - i64::from(needs_floor(left % right)))
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::BitAnd => Some(left & right),
            Self::BitOr => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft if (0..64).contains(&right) => i64::try_from(i128::from(left) << right).ok(),
            Self::ShiftRight if right >= 0 => Some(left >> right.min(63)),
            Self::IntegerPower => left.checked_pow(right.try_into().ok()?),
            Self::Gcd => {
                let (mut a, mut b) = (left.unsigned_abs(), right.unsigned_abs());
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                a.try_into().ok()
            }
            _ => None,
        }
    }

    fn on_numbers(
        self,
        left: Number,
        right: Number,
        store: &mut Store,
        context: &mut EvalContext<'_>,
    ) -> Fallible<Number> {
        let has_float = matches!(left, Float(_)) || matches!(right, Float(_));
        let has_rational = matches!(left, Rational(_)) || matches!(right, Rational(_));
        let floats = context.floats;
        let real = |function: fn(f64, f64) -> f64| {
            floats.result(function(floats.operand(&left)?, floats.operand(&right)?))
        };
        match self {
            Self::Add if has_float => real(|a, b| a + b),
            Self::Subtract if has_float => real(|a, b| a - b),
            Self::Multiply if has_float => real(|a, b| a * b),
            Self::Add | Self::Subtract | Self::Multiply if has_rational => combine(self, left, right, store),
            Self::RationalDivide => combine(self, left, right, store),
            Self::CompareExactly => {
                store.budget.spend(left.bits() + right.bits())?;
                compare_exactly(&left, &right).map(|order| Integer(order as i64)).ok_or_else(undefined)
            }
            Self::Divide => divide(left, right, has_float, store, context),
            Self::Min | Self::Max => {
                store.budget.spend(left.bits() + right.bits())?;
                Ok(extreme(left, right, if self == Self::Min { Ordering::Less } else { Ordering::Greater }))
            }
            Self::Power | Self::IntegerPower if has_rational => match right {
                Rational(exponent) => fractional_power(left, exponent, store, context),
                Float(_) => float_power(&left, &right, context),
                _ => whole_power(fraction(store, left)?, integer(store, right)?, store),
            },
            Self::Power if context.iso && !context.prefers_rationals => float_power(&left, &right, context),
            Self::Power | Self::IntegerPower if has_float => float_power(&left, &right, context),
            Self::Atan2 if context.iso => {
                real(|y, x| if y == 0.0 && x == 0.0 { f64::NAN } else { y.atan2(x) })
            }
            Self::Atan2 => real(f64::atan2),
            Self::Log => floats.result(logarithm(&right, f64::ln)? / logarithm(&left, f64::ln)?),
            Self::NextToward => real(libm::nextafter),
            Self::CopySign => {
                let is_negative = match right {
                    Float(value) => value.is_sign_negative(),
                    _ => right.compare(&Integer(0)) == Some(Ordering::Less),
                };
                let magnitude = Unary::Abs.apply(left, store, context)?;
                if is_negative { Unary::Negate.apply(magnitude, store, context) } else { Ok(magnitude) }
            }
            Self::GetBit => {
                let (value, position) = (at_least(store, left, 0)?, at_least(store, right, 0)?);
                Ok(Integer(usize::try_from(position).is_ok_and(|position| value.bit(position)).into()))
            }
            _ => {
                store.budget.spend(left.bits() + right.bits())?;
                let (left, right) = (integer(store, left)?, integer(store, right)?);
                match self {
                    Self::Power | Self::IntegerPower => integer_power(left, right, store, context),
                    _ => self.on_integers(left, right, store).map(Number::from),
                }
            }
        }
    }

    fn on_integers(self, left: IBig, right: IBig, store: &Store) -> Fallible<IBig> {
        Ok(match self {
            Self::Add | Self::Subtract => {
                let result = if self == Self::Add { left + right } else { left - right };
                check_size(store, result.bit_len())?;
                result
            }
            Self::Multiply => {
                check_size(store, (left.bit_len() + right.bit_len()).saturating_sub(1))?;
                left * right
            }
            Self::IntegerDivide | Self::Rem | Self::Mod | Self::Div if right.is_zero() => {
                return Err(zero_divisor());
            }
            Self::IntegerDivide => left / right,
            Self::Rem => left % right,
            Self::Mod | Self::Div => {
                let (quotient, rest) = left.div_rem(&right);
                match (self, !rest.is_zero() && rest.sign() != right.sign()) {
                    (Self::Mod, true) => rest + right,
                    (Self::Mod, false) => rest,
                    (_, needs_floor) => quotient - IBig::from(needs_floor),
                }
            }
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => shift(left, right, store)?,
            Self::ShiftRight => shift(left, -right, store)?,
            Self::Lcm if left.is_zero() || right.is_zero() => IBig::ZERO,
            Self::Gcd => gcd(left.unsigned_abs(), right.unsigned_abs(), &store.budget)?.into(),
            Self::Lcm => {
                let common = Self::Gcd.on_integers(left.clone(), right.clone(), store)?;
                Self::Multiply.on_integers(left / common, right, store)?.unsigned_abs().into()
            }
            _ => return Err(undefined()),
        })
    }
}

/// Of two that are equal the float wins, and any number wins over NaN.
fn extreme(left: Number, right: Number, wanted: Ordering) -> Number {
    let is_left = match (left.compare(&right), &left, &right) {
        (None, ..) => !matches!(left, Float(value) if value.is_nan()),
        (Some(Ordering::Equal), Float(a), Float(b)) => a.total_cmp(b) == wanted,
        (Some(Ordering::Equal), ..) => matches!(left, Float(_)),
        (Some(order), ..) => order == wanted,
    };
    if is_left { left } else { right }
}

fn divide(
    left: Number,
    right: Number,
    has_float: bool,
    store: &mut Store,
    context: &EvalContext<'_>,
) -> Fallible<Number> {
    let &EvalContext { iso, floats, .. } = context;
    let is_zero = |number: &Number| matches!(number, Integer(0) | Float(0.0));
    if is_zero(&right) {
        // Only the dividend's sign matters, which rounding an exact number to a float could lose.
        let sign = left.compare(&Integer(0)).map_or(f64::NAN, |order| f64::from(order as i8));
        let quotient = sign / to_float(&right)?;
        return match quotient.is_nan() {
            true if has_float || floats.allows_undefined => floats.result(quotient),
            true => Err(zero_divisor()),
            false => floats.pole(quotient),
        };
    }
    match (&left, &right) {
        _ if has_float || iso => {}
        _ if context.prefers_rationals || !left.is_integer() || !right.is_integer() => {
            return combine(Binary::Divide, left, right, store);
        }
        (&Integer(left), &Integer(right)) if right != -1 => {
            if left % right == 0 {
                return Ok(Integer(left / right));
            }
        }
        _ => {
            store.budget.spend(left.bits())?;
            let (quotient, rest) = integer(store, left.clone())?.div_rem(integer(store, right.clone())?);
            if rest.is_zero() {
                return Ok(quotient.into());
            }
        }
    }
    floats.result(floats.operand(&left)? / floats.operand(&right)?)
}

fn shift(value: IBig, leftwards: IBig, store: &Store) -> Fallible<IBig> {
    let is_left = leftwards.sign() == Sign::Positive;
    let distance = usize::try_from(leftwards.unsigned_abs()).unwrap_or(usize::MAX);
    if !is_left || value.is_zero() {
        let distance = distance.min(value.bit_len() + 1);
        return Ok(value >> distance);
    }
    check_size(store, value.bit_len().saturating_add(distance))?;
    Ok(value << distance)
}

fn float_power(base: &Number, exponent: &Number, context: &EvalContext<'_>) -> Fallible<Number> {
    let &EvalContext { iso, floats, .. } = context;
    let (x, y) = (floats.operand(base)?, floats.operand(exponent)?);
    if x == 0.0 && y < 0.0 {
        if iso { Err(undefined()) } else { floats.pole(x.powf(y)) }
    } else if !iso && (y == 0.0 || *base == Integer(1)) {
        Ok(Integer(1))
    } else {
        floats.result(x.powf(y))
    }
}

fn integer_power(
    base: IBig,
    exponent: IBig,
    store: &mut Store,
    context: &EvalContext<'_>,
) -> Fallible<Number> {
    let (is_negative, iso) = (exponent.sign() == Sign::Negative, context.iso);
    match i8::try_from(&base) {
        Ok(1) => Ok(Integer(1)),
        Ok(-1) => Ok(Integer(if exponent.trailing_zeros() == Some(0) { -1 } else { 1 })),
        Ok(0) if is_negative => {
            if iso {
                Err(undefined())
            } else {
                context.floats.pole(f64::INFINITY)
            }
        }
        Ok(0) => Ok(Integer(exponent.is_zero().into())),
        _ if is_negative && context.prefers_rationals => whole_power((base, UBig::ONE), exponent, store),
        _ if is_negative && iso => Err(type_error(store, "float", &base.into())),
        _ if is_negative => float_power(&base.into(), &exponent.into(), context),
        _ => {
            let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
            check_size(store, (f64::from(base.log2_bounds().1) * exponent as f64) as usize)?;
            Ok(base.pow(exponent).into())
        }
    }
}

pub(super) fn modular_power([base, exponent, modulus]: [Number; 3], store: &mut Store) -> Fallible<Number> {
    let base = at_least(store, base, 0)?.unsigned_abs();
    let exponent = at_least(store, exponent, 0)?.unsigned_abs();
    let modulus = at_least(store, modulus, 1)?.unsigned_abs();
    if modulus.is_one() {
        return Ok(Integer(0));
    }
    let square_steps = (modulus.bit_len() / 64 + 1).saturating_pow(2);
    let ring = ConstDivisor::new(modulus);
    let base = ring.reduce(base);
    if square_steps.saturating_mul(exponent.bit_len()) <= QUICK_STEPS {
        store.budget.spend(square_steps * exponent.bit_len())?;
        return Ok(IBig::from(base.pow(&exponent).residue()).into());
    }
    let mut power = ring.reduce(1u8);
    for bit in (0..exponent.bit_len()).rev() {
        store.budget.spend(square_steps)?;
        power = if exponent.bit(bit) { power.sqr() * &base } else { power.sqr() };
    }
    Ok(IBig::from(power.residue()).into())
}
