//! Exact arithmetic on rational numbers, of which the integers are some.
//!
//! Sums and products cancel before they multiply (Knuth, TAOCP 4.5.1), so their gcds are of the smallest numbers possible.

use dashu_int::ops::{BitTest, EstimatedLog2, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::Relaxed;

use super::operands::{check_size, type_error, undefined, zero_divisor};
use super::{Binary, EvalContext, Unary};
use crate::term::{BigInteger, Budget, Fallible, Fault, Number, Rational, Store, gcd};

/// A numerator and a positive denominator with no common factor.
type Fraction = (IBig, UBig);

pub(super) fn fraction(store: &mut Store, number: Number) -> Fallible<Fraction> {
    match number {
        Number::Integer(value) => Ok((value.into(), UBig::ONE)),
        Number::Big(value) => Ok((value, UBig::ONE)),
        Number::Rational(value) => Ok(value.0.into_parts()),
        Number::Float(_) => Err(type_error(store, "rational", &number)),
    }
}

fn result(store: &Store, (numerator, denominator): Fraction) -> Fallible<Number> {
    let number = Number::from(Rational::of_coprime(numerator, denominator));
    check_size(store, number.bits()).map(|()| number)
}

fn reciprocal((numerator, denominator): Fraction) -> Fallible<Fraction> {
    let (sign, magnitude) = numerator.into_parts();
    if magnitude.is_zero() {
        Err(zero_divisor())
    } else {
        Ok((IBig::from_parts(sign, denominator), magnitude))
    }
}

/// A sum, a difference, a product, or for any other function a quotient.
pub(super) fn combine(function: Binary, left: Number, right: Number, store: &mut Store) -> Fallible<Number> {
    store.budget.spend(left.bits() + right.bits())?;
    let (left, right, budget) = (fraction(store, left)?, fraction(store, right)?, &store.budget);
    let value = match function {
        Binary::Add => sum(left, right, budget),
        Binary::Subtract => sum(left, (-right.0, right.1), budget),
        Binary::Multiply => product(left, right, budget),
        _ => product(left, reciprocal(right)?, budget),
    };
    result(store, value?)
}

/// The two without their common factors, and the product of those.
fn cancel(numerator: IBig, denominator: UBig, budget: &Budget) -> Fallible<(IBig, UBig, UBig)> {
    let common = gcd((&numerator).unsigned_abs(), denominator.clone(), budget)?;
    Ok(match common.is_one() {
        true => (numerator, denominator, common),
        false => (numerator / &common, denominator / &common, common),
    })
}

fn sum((a, b): Fraction, (c, d): Fraction, budget: &Budget) -> Fallible<Fraction> {
    let (b, d, common) = cancel(b.into(), d, budget)?;
    let (numerator, rest, _) = cancel(a * &d + c * &b, common, budget)?;
    Ok((numerator, b.unsigned_abs() * d * rest))
}

fn product((a, b): Fraction, (c, d): Fraction, budget: &Budget) -> Fallible<Fraction> {
    let ((a, d, _), (c, b, _)) = (cancel(a, d, budget)?, cancel(c, b, budget)?);
    Ok((a * c, b * d))
}

/// A power of a base that is not 0, 1 or -1.
pub(super) fn whole_power(base: Fraction, exponent: IBig, store: &Store) -> Fallible<Number> {
    let (sign, exponent) = exponent.into_parts();
    let (numerator, denominator) = if sign == Sign::Negative { reciprocal(base)? } else { base };
    let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
    let bits = numerator.log2_bounds().1 + denominator.log2_bounds().1;
    check_size(store, (f64::from(bits) * exponent as f64) as usize)?;
    Ok(Rational::of_coprime(numerator.pow(exponent), denominator.pow(exponent)).into())
}

/// A power whose exponent is no integer: exact if the base is, and has that root. An odd root of a negative base is real.
pub(super) fn fractional_power(
    base: Number,
    exponent: Rational,
    store: &mut Store,
    context: &EvalContext<'_>,
) -> Fallible<Number> {
    let (floats, real_exponent) =
        (context.floats, context.floats.operand(&Number::Rational(exponent.clone())));
    let (power, degree) = exponent.0.into_parts();
    let order = base.compare(&Number::Integer(0));
    let is_negative = order.is_some_and(|order| order.is_lt());
    if is_negative && !degree.bit(0) {
        return floats.result(f64::NAN);
    }
    let sign = Sign::from(is_negative && power.trailing_zeros() == Some(0));
    match base {
        Number::Integer(0) | Number::Float(0.0) if power.sign() == Sign::Negative => {
            return floats.pole(f64::INFINITY);
        }
        Number::Integer(unit @ -1..=1) => return Ok(Number::Integer(sign * unit.abs())),
        Number::Float(_) => {}
        _ => {
            let degree = usize::try_from(degree).unwrap_or(usize::MAX);
            let (numerator, denominator) = fraction(store, base.clone())?;
            let exact_root = |value: UBig| {
                let root = root(&value, degree, &store.budget)?;
                Ok::<_, Fault>(
                    Some(root)
                        .filter(|root| value.is_one() || root.pow(degree.min(value.bit_len())) == value),
                )
            };
            if let Some(above) = exact_root(numerator.unsigned_abs())?
                && let Some(below) = exact_root(denominator)?
            {
                return whole_power((IBig::from_parts(is_negative.into(), above), below), power, store);
            }
        }
    }
    floats.result(sign * floats.operand(&base)?.abs().powf(real_exponent?))
}

/// The root of a positive degree, rounded down.
///
/// Newton's method is quick only near the root, so it starts just above an estimate in floating point.
pub(crate) fn root(value: &UBig, degree: usize, budget: &Budget) -> Fallible<UBig> {
    if degree >= value.bit_len() {
        return Ok(value.clone().min(UBig::ONE));
    }
    let shift = value.bit_len().saturating_sub(64);
    let logarithm = ((value >> shift).to_f64().value().log2() + (shift % degree) as f64) / degree as f64;
    let estimate = ((logarithm + 40.0).exp2() * (1.0 + 1e-10)) as u128;
    let mut guess = (UBig::from(estimate) << (shift / degree) >> 40) + UBig::ONE;
    loop {
        budget.spend(value.bit_len())?;
        let next = (&guess * UBig::from(degree - 1) + value / guess.pow(degree - 1)) / UBig::from(degree);
        if next >= guess {
            return Ok(guess);
        }
        guess = next;
    }
}

pub(super) fn rounded(function: Unary, value: &Rational, store: &Store) -> Fallible<Number> {
    store.budget.spend(value.bits())?;
    Ok(match function {
        Unary::FractionalPart => Rational(Box::new(value.0.fract())).into(),
        Unary::Truncate | Unary::IntegerPart => value.0.trunc().into(),
        Unary::Floor => value.0.floor().into(),
        Unary::Ceiling => value.0.ceil().into(),
        _ => value.0.round().into(),
    })
}

/// The exact value of a float.
pub(super) fn of_float(value: f64) -> Fallible<Rational> {
    match Relaxed::try_from(value).map(Relaxed::into_parts) {
        // The denominator is a power of two, and dashu always cancels those.
        Ok((numerator, denominator)) => Ok(Rational::of_coprime(numerator, denominator)),
        Err(_) if value.is_nan() => Err(undefined()),
        Err(_) => Err(Fault::evaluation("rational_overflow")),
    }
}

/// The first convergent of a float's continued fraction that rounds to that float, or else its exact value.
///
/// The convergents are found in floating point, which gives the fractions that SWI-Prolog gives.
pub(crate) fn rationalize(value: f64) -> Fallible<Rational> {
    let (mut rest, mut before, mut last) = (value.abs(), [0.0, 1.0], [1.0, 0.0]);
    // The denominators grow at least as the Fibonacci numbers do, until they are infinite.
    while last[0] / last[1] != value.abs() && f64::is_finite(last[1]) {
        (before, last) = (last, [0, 1].map(|part| rest.floor() * last[part] + before[part]));
        rest = rest.fract().recip();
    }
    let [numerator, denominator] =
        [last[0].copysign(value), last[1]].map(|part| IBig::try_from(part).ok().map(BigInteger));
    let simple =
        numerator.zip(denominator).and_then(|(numerator, denominator)| Rational::new(numerator, denominator));
    simple.filter(|simple| simple.to_f64() == value).map_or_else(|| of_float(value), Ok)
}

/// Compares without rounding either number to a float. `None` if either is NaN.
pub(super) fn compare_exactly(left: &Number, right: &Number) -> Option<std::cmp::Ordering> {
    let exact = |number: &Number| match *number {
        Number::Float(value) => of_float(value).map_or_else(|_| number.clone(), Number::from),
        _ => number.clone(),
    };
    exact(left).compare(&exact(right))
}
