//! Conversions and checks of operands and results, with their errors.

use dashu_int::IBig;
use rand_pcg::Pcg64;

use crate::host::Host;
use crate::term::{Fallible, Fault, Number, Store};

#[cold]
pub(super) fn type_error(store: &mut Store, expected: &str, culprit: &Number) -> Fault {
    Fault::type_error(expected, store.number(culprit))
}

pub(super) fn undefined() -> Fault {
    Fault::evaluation("undefined")
}

pub(super) fn zero_divisor() -> Fault {
    Fault::evaluation("zero_divisor")
}

/// The nearest float.
#[inline]
pub(crate) fn to_float(number: &Number) -> Fallible<f64> {
    match number {
        Number::Integer(value) => Ok(*value as f64),
        Number::Float(value) => Ok(*value),
        Number::Big(value) => finite(value.to_f64().value()),
        Number::Rational(value) => finite(value.to_f64()),
    }
}

#[inline]
fn finite(value: f64) -> Fallible<f64> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(if value.is_nan() { undefined() } else { Fault::evaluation("float_overflow") })
    }
}

/// What evaluation needs from its engine besides the store.
pub(crate) struct EvalContext<'a> {
    pub iso: bool,
    pub prefers_rationals: bool,
    pub floats: FloatFlags,
    pub random: &'a mut Pcg64,
    pub host: &'a dyn Host,
}

#[cfg(test)]
impl<'a> EvalContext<'a> {
    pub fn new(iso: bool, random: &'a mut Pcg64) -> Self {
        static HOST: std::sync::LazyLock<crate::MemoryHost> = std::sync::LazyLock::new(Default::default);
        Self { iso, prefers_rationals: false, floats: FloatFlags::default(), random, host: &*HOST }
    }
}

/// Which of the errors of floating point give their IEEE 754 result instead, by the flags `float_overflow`,
/// `float_zero_div` and `float_undefined`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FloatFlags {
    pub allows_overflow: bool,
    pub allows_zero_div: bool,
    pub allows_undefined: bool,
}

impl FloatFlags {
    #[inline]
    pub(super) fn result(self, value: f64) -> Fallible<Number> {
        let is_allowed = if value.is_nan() { self.allows_undefined } else { self.allows_overflow };
        if is_allowed { Ok(Number::Float(value)) } else { finite(value).map(Number::Float) }
    }

    /// The nearest float.
    #[inline]
    pub(super) fn operand(self, number: &Number) -> Fallible<f64> {
        match number {
            Number::Big(value) if self.allows_overflow => Ok(value.to_f64().value()),
            Number::Rational(value) if self.allows_overflow => Ok(value.to_f64()),
            _ => to_float(number),
        }
    }

    /// The result of a division by zero, which would be this infinity.
    pub(super) fn pole(self, infinity: f64) -> Fallible<Number> {
        if self.allows_zero_div { Ok(Number::Float(infinity)) } else { Err(zero_divisor()) }
    }
}

pub(super) fn integer(store: &mut Store, number: Number) -> Fallible<IBig> {
    match number {
        Number::Integer(value) => Ok(value.into()),
        Number::Big(value) => Ok(value),
        Number::Float(_) | Number::Rational(_) => Err(type_error(store, "integer", &number)),
    }
}

/// An integer that is at least `minimum`, which is 0 or 1.
pub(super) fn at_least(store: &mut Store, number: Number, minimum: u8) -> Fallible<IBig> {
    let value = integer(store, number)?;
    if value >= IBig::from(minimum) {
        return Ok(value);
    }
    let domain = if minimum == 0 { "not_less_than_zero" } else { "not_less_than_one" };
    Err(Fault::domain(domain, store.heap.big_integer(&value)))
}

/// Refuses a result that would have this many bits.
pub(crate) fn check_size(store: &Store, bits: usize) -> Fallible<()> {
    if bits > Number::MAX_BITS {
        let message = format!("the result would be a number of more than {} bits", Number::MAX_BITS);
        return Err(Fault::memory().with_message(message));
    }
    store.budget.spend(bits)?;
    store.reserve(bits / 8)
}
