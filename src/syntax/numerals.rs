//! Numbers as text, in both directions.
//!
//! A float is written with the fewest digits that read back as the same float.

use std::fmt::Write;

use dashu_int::IBig;

use super::quoting::{Escape, escape};
use super::runs::{head, run};
use crate::term::{Number, Rational};

/// The bytes in the longest numeral, which leaves room for the largest integer in binary.
const LONGEST: usize = Number::MAX_BITS + 128;

/// The number that `text` starts with and the text after it, or the cause of a syntax error.
pub(super) type Scanned<'a> = (&'a str, Result<Number, &'static str>);

/// Reads the unsigned number at the start of `text`, whose first character is a digit.
#[inline]
pub(super) fn numeral<'a>(text: &'a str, iso: bool) -> Scanned<'a> {
    // A few bytes more show whether it goes on.
    let seen = head(text, LONGEST + 16);
    let (rest, number) = any_numeral(seen, iso);
    let length = seen.len() - rest.len();
    (&text[length..], if length > LONGEST { number.and(Err("illegal_number")) } else { number })
}

#[inline]
fn any_numeral<'a>(text: &'a str, iso: bool) -> Scanned<'a> {
    let (whole, rest) = digits(text, 10, iso);
    let special = match (whole, rest.as_bytes().first()) {
        ("0", Some(b'\'')) => character_code(&rest[1..], iso),
        ("0", Some(b'x')) => in_radix(&rest[1..], 16, iso),
        ("0", Some(b'o')) => in_radix(&rest[1..], 8, iso),
        ("0", Some(b'b')) => in_radix(&rest[1..], 2, iso),
        (_, Some(b'\'')) if !iso => whole
            .parse()
            .ok()
            .filter(|radix| (2..=36).contains(radix))
            .and_then(|radix| in_radix(&rest[1..], radix, iso)),
        (_, Some(b'.' | b'e' | b'E')) => float(text, iso),
        (_, Some(b'r')) if !iso => rational(whole, &rest[1..]),
        _ => None,
    };
    special.unwrap_or_else(|| (rest, integer(whole, 10)))
}

/// The digits that a text starts with, and the rest. Outside the standard they may be grouped with underscores.
#[inline]
fn digits(text: &str, radix: u32, iso: bool) -> (&str, &str) {
    let group = |text| run(text, |digit| digit.is_digit(radix)).0.len();
    let mut end = group(text);
    while let Some(more @ 1..) = text[end..].strip_prefix('_').filter(|_| !iso && end > 0).map(group) {
        end += 1 + more;
    }
    text.split_at(end)
}

fn in_radix(text: &str, radix: u32, iso: bool) -> Option<Scanned<'_>> {
    let (digits, rest) = digits(text, radix, iso);
    (!digits.is_empty()).then(|| (rest, integer(digits, radix)))
}

#[inline]
fn integer(digits: &str, radix: u32) -> Result<Number, &'static str> {
    if let Ok(value) = i64::from_str_radix(digits, radix) {
        return Ok(Number::Integer(value));
    }
    if is_too_long(digits.len(), radix) {
        return Err("integer_too_large");
    }
    IBig::from_str_radix(&digits.replace('_', ""), radix).map(Number::from).map_err(|_| "illegal_number")
}

/// `text` follows the `r`. With `None`, the numerator is a number by itself.
#[cold]
fn rational<'a>(numerator: &str, text: &'a str) -> Option<Scanned<'a>> {
    let (denominator, rest) = Some(digits(text, 10, false)).filter(|(digits, _)| !digits.is_empty())?;
    if is_too_long(numerator.len() + denominator.len(), 10) {
        return Some((rest, Err("integer_too_large")));
    }
    let part = |digits: &str| digits.replace('_', "").parse().ok();
    Some((
        rest,
        Rational::new(part(numerator)?, part(denominator)?).map(Number::from).ok_or("illegal_number"),
    ))
}

fn is_too_long(digits: usize, radix: u32) -> bool {
    digits as f64 * f64::from(radix).log2() > (Number::MAX_BITS + 64) as f64
}

/// `text` follows `0'`. With `None`, the zero is a number by itself.
fn character_code<'a>(text: &'a str, iso: bool) -> Option<Scanned<'a>> {
    let mut characters = text.chars();
    let (rest, character) = match characters.next()? {
        '\'' => (text.strip_prefix("''").or((!iso).then_some(characters.as_str()))?, '\''),
        '\\' => match escape(characters.as_str(), iso) {
            (rest, Escape::Character(character)) => (rest, character),
            (_, Escape::Nothing) => return None,
            (rest, Escape::Invalid) => return Some((rest, Err("undefined_char_escape"))),
        },
        character if iso && character.is_control() => return Some((text, Err("illegal_number"))),
        character => (characters.as_str(), character),
    };
    Some((rest, Ok(Number::Integer(character as i64))))
}

fn float(text: &str, iso: bool) -> Option<Scanned<'_>> {
    // Each of these is the text after that part, if the part is there.
    let past_digits = |text| Some(digits(text, 10, true).1).filter(|rest| rest.len() < str::len(text));
    let whole = past_digits(text)?;
    let fraction = whole.strip_prefix('.').and_then(past_digits);
    let letter = fraction.or((!iso).then_some(whole))?.strip_prefix(['e', 'E']);
    let exponent = letter.and_then(|rest| past_digits(rest.strip_prefix(['+', '-']).unwrap_or(rest)));
    let rest = exponent.or(fraction)?;
    let value: f64 = text[..text.len() - rest.len()].parse().ok()?;
    Some(match rest.split_at_checked(3).filter(|_| !iso && exponent.is_none()) {
        Some(("Inf", rest)) => (rest, Ok(Number::Float(f64::INFINITY))),
        Some(("NaN", rest)) => (rest, Ok(Number::Float(f64::NAN))),
        _ if value.is_infinite() => (rest, Err("float_overflow")),
        _ => (rest, Ok(Number::Float(value))),
    })
}

pub(super) fn negated(number: Number) -> Number {
    match number {
        Number::Integer(value) => Number::Integer(-value),
        Number::Big(value) => Number::from(-value),
        Number::Rational(value) => Number::Rational(-value),
        Number::Float(value) if value.is_nan() => number,
        Number::Float(value) => Number::Float(-value),
    }
}

/// The number that the whole of `text` spells, with an optional sign: what `atom_number/2` accepts.
pub(crate) fn parse_number(text: &str, iso: bool) -> Option<Number> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let ("", Ok(number)) = numeral(unsigned, iso) else { return None };
    Some(if text.starts_with('-') { negated(number) } else { number })
}

pub(crate) fn write_number(out: &mut String, number: &Number) {
    // Writing to a string cannot fail.
    let _ = match number {
        Number::Integer(value) => return write_integer(out, *value),
        Number::Big(value) => write!(out, "{value}"),
        Number::Rational(value) => write!(out, "{value}"),
        Number::Float(value) => return write_float(out, *value),
    };
}

/// Several times as fast as `write!`.
#[inline]
pub(crate) fn write_integer(out: &mut String, value: i64) {
    let (mut digits, mut count, mut rest) = ([0; 20], 0, value.unsigned_abs());
    while count == 0 || rest > 0 {
        digits[count] = (rest % 10) as u8;
        (count, rest) = (count + 1, rest / 10);
    }
    if value < 0 {
        out.push('-');
    }
    digits[..count].iter().rev().for_each(|&digit| out.push(char::from(b'0' + digit % 16)));
}

pub(crate) fn write_float(out: &mut String, value: f64) {
    let _ = if value.is_nan() {
        write!(out, "1.5NaN")
    } else if value.is_infinite() {
        write!(out, "{:.1}Inf", value.signum())
    } else if value.fract() == 0.0 && value.abs() < 1e15 {
        write!(out, "{value}.0")
    } else if value.fract() != 0.0 && value.abs() >= 1e-4 {
        let start = out.len();
        let _ = write!(out, "{value}");
        round_tie_to_even(out, start, value);
        Ok(())
    } else {
        let mut text = format!("{value:e}");
        round_tie_to_even(&mut text, 0, value);
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let point = if mantissa.contains('.') { "" } else { ".0" };
        write!(out, "{mantissa}{point}e{}{exponent}", if exponent.starts_with('-') { "" } else { "+" })
    };
}

/// The text from `start` on is the shortest numeral for `value`. Where two are equally near, Rust takes the upper,
/// and SWI-Prolog the one whose last digit is even.
fn round_tie_to_even(text: &mut String, start: usize, value: f64) {
    // A tie is exact in 18 digits, which leaves at most 25 binary places.
    if text.len() - start < 16 || (value * f64::from(1 << 25)).fract() != 0.0 {
        return;
    }
    let Some((_, fraction)) = text[start..].split_once('.') else { return };
    let rounded = match fraction.find('e') {
        Some(places) => format!("{value:.places$e}"),
        None => format!("{value:.0$}", fraction.len()),
    };
    if rounded.parse() == Ok(value) {
        text.replace_range(start.., &rounded);
    }
}
