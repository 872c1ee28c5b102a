//! The common cases of arithmetic, on numbers that fit in a machine word.
//!
//! Each function gives the evaluator's own result or else `None`, and has no effect: so whatever is rare, or an
//! error, is simply done again by the evaluator.

use std::cmp::Ordering;

use super::Binary;
use crate::term::{Atom, Cell, Cells, Functor, Number, Store, Tag};

/// A deeper expression is left to the evaluator. This bounds the recursion, and the work on shared terms.
const MAX_DEPTH: usize = 8;
/// Integers up to this are exact as floats.
const EXACT: u64 = 1 << 53;

/// The flags that change the result of an operation on words.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub iso: bool,
    pub prefers_rationals: bool,
}

/// A float is held as its bits, so that either kind travels in the same registers.
#[derive(Clone, Copy)]
pub(crate) enum Word {
    Integer(i64),
    Float(u64),
}

impl From<Word> for Number {
    #[inline(always)]
    fn from(word: Word) -> Self {
        match word {
            Word::Integer(value) => Self::Integer(value),
            Word::Float(bits) => Self::Float(f64::from_bits(bits)),
        }
    }
}

impl Word {
    #[inline(always)]
    fn finite(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self::Float(value.to_bits()))
    }

    #[inline(always)]
    fn whole(value: f64) -> Option<Self> {
        (value.abs() < EXACT as f64).then_some(Self::Integer(value as i64))
    }

    #[inline(always)]
    fn real(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(bits) => f64::from_bits(bits),
        }
    }

    #[inline(always)]
    pub fn term(self, store: &mut Store) -> Cell {
        match self {
            Self::Integer(value) => store.integer(value),
            Self::Float(bits) => store.heap.float(f64::from_bits(bits)),
        }
    }

    #[inline(always)]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(&b)),

            _ => self.real().partial_cmp(&other.real()),
        }
    }

    #[inline(always)]
    pub fn unary(self, name: Atom, iso: bool) -> Option<Self> {
        let value = self.real();
        match (name, self) {
            (Atom::MINUS, Self::Integer(value)) => value.checked_neg().map(Self::Integer),
            (Atom::ABS, Self::Integer(value)) => value.checked_abs().map(Self::Integer),
            (Atom::SIGN, Self::Integer(value)) => Some(Self::Integer(value.signum())),
            (Atom::MINUS, _) => Self::finite(-value),
            (Atom::ABS, _) => Self::finite(value.abs()),
            (Atom::FLOAT, _) => Self::finite(value),
            (Atom::SQRT, _) => Self::finite(value.sqrt()),
            (Atom::EXP, _) => Self::finite(value.exp()),
            (Atom::SIN, _) => Self::finite(value.sin()),
            (Atom::COS, _) => Self::finite(value.cos()),
            (Atom::LOG, _) => Self::finite(value.ln()),
            _ if iso => None,
            (
                Atom::TRUNCATE | Atom::FLOOR | Atom::CEILING | Atom::ROUND | Atom::INTEGER,
                Self::Integer(_),
            ) => Some(self),
            (Atom::TRUNCATE, _) => Self::whole(value),
            (Atom::FLOOR, _) => Self::whole(value.floor()),
            (Atom::CEILING, _) => Self::whole(value.ceil()),
            (Atom::ROUND | Atom::INTEGER, _) => Self::whole(value.round()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn binary(self, function: Binary, other: Self, dialect: Dialect) -> Option<Self> {
        let Dialect { iso, prefers_rationals } = dialect;
        let (x, y) = (self.real(), other.real());
        if let (Self::Integer(a), Self::Integer(b)) = (self, other) {
            return match function {
                Binary::Divide if !iso && a.checked_rem(b)? == 0 => Some(Self::Integer(a / b)),
                Binary::Divide if prefers_rationals => None,
                Binary::Divide => Self::finite(x / y),
                Binary::Power if !iso => Binary::IntegerPower.on_words(a, b).map(Self::Integer),
                _ => function.on_words(a, b).map(Self::Integer),
            };
        }
        match function {
            Binary::Add => Self::finite(x + y),
            Binary::Subtract => Self::finite(x - y),
            Binary::Multiply => Self::finite(x * y),
            Binary::Divide => Self::finite(x / y),
            Binary::Power | Binary::IntegerPower if y != 0.0 && x != 1.0 => Self::finite(x.powf(y)),
            Binary::Min | Binary::Max => match self.compare(other)? {
                Ordering::Equal => None,
                order => Some(if order.is_lt() == (function == Binary::Min) { self } else { other }),
            },
            _ => None,
        }
    }
}

/// The value of an expression.
#[inline(always)]
pub(crate) fn word_value(cells: Cells<'_>, expression: Cell, dialect: Dialect) -> Option<Word> {
    value(cells, expression, dialect, MAX_DEPTH)
}

#[inline(always)]
fn value(cells: Cells<'_>, expression: Cell, dialect: Dialect, depth: usize) -> Option<Word> {
    let term = cells.deref(expression);
    match term.tag() {
        Tag::Integer => term.as_small().map(Word::Integer),
        Tag::Box => cells.float(term).map(|value| Word::Float(value.to_bits())),
        Tag::Structure => function_value(cells, term, dialect, depth.checked_sub(1)?),
        _ => None,
    }
}

fn function_value(cells: Cells<'_>, term: Cell, dialect: Dialect, depth: usize) -> Option<Word> {
    let operand = |position: usize| value(cells, cells.at(term.index() + position), dialect, depth);
    match Functor::of_header(cells.at(term.index())).parts() {
        (name, 1) => operand(1)?.unary(name, dialect.iso),
        (name, 2) => {
            let function = Binary::of_known_atom(name)?;
            operand(1)?.binary(function, operand(2)?, dialect)
        }
        _ => None,
    }
}
