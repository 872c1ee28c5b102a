//! The evaluable atoms and the functions of one argument.

use std::f64::consts;

use dashu_int::ops::{Abs, BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rand::RngExt;
use rand_pcg::Pcg64;

use super::operands::{at_least, check_size, integer, to_float, type_error, undefined};
use super::rational::{fraction, of_float, rationalize, rounded};
use super::{Constant, EvalContext, Unary};
use crate::term::Number::{Big, Float, Integer, Rational};
use crate::term::{BigInteger, Cell, Fallible, Number, Store};

impl Constant {
    pub fn value(self, context: &mut EvalContext<'_>) -> Number {
        match self {
            Self::Pi => Float(consts::PI),
            Self::E => Float(consts::E),
            Self::Infinity => Float(f64::INFINITY),
            Self::NotANumber => Float(f64::NAN),
            Self::Epsilon => Float(f64::EPSILON),
            Self::MaxInteger => Integer(i64::MAX),
            Self::MinInteger => Integer(i64::MIN),
            Self::MaxTaggedInteger => Integer(Cell::MAX_SMALL),
            Self::MinTaggedInteger => Integer(Cell::MIN_SMALL),
            Self::RandomFloat => Float(context.random.sample(rand::distr::Open01)),
            Self::CpuTime => Float(context.host.cpu_time().as_secs_f64()),
            Self::RealTime => Integer(context.host.wall_time().as_secs() as i64),
        }
    }
}

impl Unary {
    /// The store is needed for the limits, and to build an error's culprit.
    pub fn apply(
        self,
        operand: Number,
        store: &mut Store,
        context: &mut EvalContext<'_>,
    ) -> Fallible<Number> {
        let floats = context.floats;
        let real = |function: fn(f64) -> f64| floats.result(function(floats.operand(&operand)?));
        let count = |count: usize| Integer(count as i64);
        match self {
            Self::Plus | Self::Eval => Ok(operand),
            Self::Negate => Ok(match operand {
                Integer(value) => value.checked_neg().map_or_else(|| Big(-IBig::from(value)), Integer),
                Big(value) => (-value).into(),
                Rational(value) => Rational(-value),
                Float(value) => Float(if value.is_nan() { value } else { -value }),
            }),
            Self::Abs => Ok(match operand {
                Integer(value) => value.checked_abs().map_or_else(|| Big(-IBig::from(value)), Integer),
                Big(value) => value.abs().into(),
                Rational(value) => Rational(if value.is_negative() { -value } else { value }),
                Float(value) => Float(value.abs()),
            }),
            Self::Sign => Ok(match operand {
                Integer(value) => Integer(value.signum()),
                Big(value) => value.signum().into(),
                Rational(value) => Integer(if value.is_negative() { -1 } else { 1 }),
                Float(value) => Float(if value == 0.0 { 0.0 } else { value.signum() }),
            }),
            Self::Float => floats.operand(&operand).map(Float),
            Self::Integer
            | Self::Truncate
            | Self::Floor
            | Self::Ceiling
            | Self::Round
            | Self::IntegerPart
            | Self::FractionalPart => self.rounding(operand, store, context),
            Self::Log | Self::Log2 | Self::Log10 if context.iso && to_float(&operand)? == 0.0 => {
                Err(undefined())
            }
            Self::Log => floats.result(logarithm(&operand, f64::ln)?),
            Self::Log2 => floats.result(logarithm(&operand, f64::log2)?),
            Self::Log10 => floats.result(logarithm(&operand, f64::log10)?),
            Self::Sqrt => real(f64::sqrt),
            Self::Exp => real(f64::exp),
            Self::Sin => real(f64::sin),
            Self::Cos => real(f64::cos),
            Self::Tan => real(f64::tan),
            Self::Cot => real(|angle| if angle == 0.0 { f64::NAN } else { angle.tan().recip() }),
            Self::Asin => real(f64::asin),
            Self::Acos => real(f64::acos),
            Self::Atan => real(f64::atan),
            Self::Acot => real(|value| value.recip().atan()),
            Self::Sinh => real(f64::sinh),
            Self::Cosh => real(f64::cosh),
            Self::Tanh => real(f64::tanh),
            Self::Asinh => real(libm::asinh),
            Self::Acosh => real(libm::acosh),
            Self::Atanh => real(libm::atanh),
            Self::Acoth => real(|value| libm::atanh(value.recip())),
            Self::LogGamma => real(libm::lgamma),
            Self::Erf => real(libm::erf),
            Self::Erfc => real(libm::erfc),
            Self::Rational | Self::Rationalize => match operand {
                Float(value) if self == Self::Rational => of_float(value).map(Number::from),
                Float(value) => rationalize(value).map(Number::from),
                _ => Ok(operand),
            },
            Self::Numerator => Ok(fraction(store, operand)?.0.into()),
            Self::Denominator => Ok(IBig::from(fraction(store, operand)?.1).into()),
            Self::BitNot => Ok((!integer(store, operand)?).into()),
            Self::Succ => Ok((integer(store, operand)? + IBig::ONE).into()),
            Self::Msb => Ok(count(at_least(store, operand, 1)?.bit_len() - 1)),
            Self::Lsb => Ok(count(at_least(store, operand, 1)?.trailing_zeros().unwrap_or(0))),
            Self::Popcount => Ok(count(at_least(store, operand, 0)?.unsigned_abs().count_ones())),
            Self::Random => {
                let bound = at_least(store, operand, 1)?.unsigned_abs();
                check_size(store, bound.bit_len())?;
                Ok(IBig::from(random_below(context.random, &bound)).into())
            }
        }
    }

    fn rounding(self, operand: Number, store: &mut Store, context: &EvalContext<'_>) -> Fallible<Number> {
        let iso = context.iso;
        let value = match operand {
            Float(value) => value,
            Rational(value) => return rounded(self, &value, store),
            _ if iso && self != Self::Integer => return Err(type_error(store, "float", &operand)),
            _ => return Ok(if self == Self::FractionalPart { Integer(0) } else { operand }),
        };
        let whole = match self {
            Self::IntegerPart => return context.floats.result(value.trunc()),
            Self::FractionalPart => return context.floats.result(value.fract()),
            Self::Truncate => value.trunc(),
            Self::Floor => value.floor(),
            Self::Ceiling => value.ceil(),
            // The standard rounds a half upwards, where SWI-Prolog rounds it away from zero.
            Self::Round if iso && value.fract() == -0.5 => value.ceil(),
            _ => value.round(),
        };
        if whole.abs() < i64::MAX as f64 {
            return Ok(Integer(whole as i64));
        }
        IBig::try_from(whole).map(Number::from).or_else(|_| if iso { Err(undefined()) } else { Ok(operand) })
    }
}

/// Works on exact numbers beyond the range of floats too.
pub(super) fn logarithm(operand: &Number, function: fn(f64) -> f64) -> Fallible<f64> {
    match operand {
        Big(value) if value.bit_len() > 1000 => {
            let shift = value.bit_len() - 64;
            Ok(function((value >> shift).to_f64().value()) + shift as f64 * function(2.0))
        }
        Rational(value) if !value.to_f64().is_normal() => {
            let part = |part: BigInteger| logarithm(&part.0.into(), function);
            Ok(part(value.numerator())? - part(value.denominator())?)
        }
        _ => to_float(operand).map(function),
    }
}

/// A uniform integer from zero up to, but not including, a positive bound.
pub(crate) fn random_below(random: &mut Pcg64, bound: &UBig) -> UBig {
    if let Ok(bound) = u64::try_from(bound) {
        return random.random_range(0..bound.max(1)).into();
    }
    let mut bytes = vec![0; bound.bit_len().div_ceil(8)];
    loop {
        random.fill(&mut bytes[..]);
        let mut candidate = UBig::from_le_bytes(&bytes);
        candidate.clear_high_bits(bound.bit_len());
        if candidate < *bound {
            return candidate;
        }
    }
}
