//! Integers as the directives `~d`, `~D` and `~I` lay them out, and rational numbers as `~f`, `~e` and `~g` do.

use dashu_int::UBig;
use dashu_int::ops::{EstimatedLog2, UnsignedAbs};

use crate::render::grouped;
use crate::syntax::trimmed;
use crate::term::Rational;

/// A signed integer's digits, with a point before the last `decimals` and the rest in groups if asked.
pub(super) fn integer(digits: &str, decimals: usize, groups: Option<(usize, char)>) -> String {
    let (sign, unsigned) = digits.split_at(digits.starts_with('-').into());
    let (whole, fraction) = unsigned.split_at(unsigned.len().saturating_sub(decimals));
    let whole = match groups {
        _ if whole.is_empty() => "0".to_owned(),
        Some((size, separator)) => grouped(whole, size, separator),
        None => whole.to_owned(),
    };
    [sign, &whole, if decimals > 0 { "." } else { "" }, &"0".repeat(decimals - fraction.len()), fraction]
        .concat()
}

/// The magnitude times a power of ten, as a numerator and a denominator.
fn scaled(value: &Rational, exponent: isize) -> (UBig, UBig) {
    let (numerator, denominator) = (value.0.numerator().unsigned_abs(), value.0.denominator().clone());
    let power = UBig::from(10u8).pow(exponent.unsigned_abs());
    if exponent < 0 { (numerator, denominator * power) } else { (numerator * power, denominator) }
}

/// The sign, and the digits of the number times a power of ten. A half rounds away from zero.
fn digits(value: &Rational, exponent: isize) -> String {
    let (numerator, denominator) = scaled(value, exponent);
    let nearest = ((numerator << 1) + &denominator) / (denominator << 1);
    format!("{}{nearest}", if value.is_negative() { "-" } else { "" })
}

/// What C's `printf` would give for the conversion `f`, `e` or `g`, in exact digits. The value is not zero.
pub(super) fn rational(value: &Rational, conversion: char, precision: usize) -> String {
    let fixed = |decimals: usize| integer(&digits(value, decimals as isize), decimals, None);
    if conversion == 'f' {
        return fixed(precision);
    }
    let decimals = if conversion == 'e' { precision } else { precision.saturating_sub(1) };
    match scientific(value, decimals) {
        (mantissa, exponent) if conversion == 'e' => format!("{mantissa}e{exponent:+03}"),
        (_, exponent @ -4..) if exponent <= decimals as isize => {
            trimmed(&fixed((decimals as isize - exponent) as usize)).to_owned()
        }
        (mantissa, exponent) => format!("{}e{exponent:+03}", trimmed(&mantissa)),
    }
}

/// The mantissa, with one digit before the point, and the exponent.
fn scientific(value: &Rational, decimals: usize) -> (String, isize) {
    // The estimate is never too small, and is lowered until a digit stands before the point.
    let mut exponent = (f64::from(value.0.log2_bounds().1) * std::f64::consts::LOG10_2).ceil() as isize;
    while matches!(scaled(value, -exponent), (numerator, denominator) if numerator < denominator) {
        exponent -= 1;
    }
    let mut digits = digits(value, decimals as isize - exponent);
    if digits.len() > usize::from(value.is_negative()) + 1 + decimals {
        // It has been rounded up to ten.
        digits.pop();
        exponent += 1;
    }
    (integer(&digits, decimals, None), exponent)
}
