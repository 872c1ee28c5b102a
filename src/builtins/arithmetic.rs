//! Evaluating and comparing numbers, and counting.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::arguments::{Argument, Integer, Out, is_endless};
use crate::arith::{self, word_value};
use crate::compile::Relation;
use crate::machine::{Attempt, Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault, Number};

/// %! is(?Number, +Expression) is semidet.
/// Number is the value of the arithmetic Expression.
/// @iso
pub(crate) fn is(m: &mut Machine, result: Cell, expression: Cell) -> Fallible<bool> {
    let value = match word_value(m.store.cells(), expression, m.env.flags.dialect()) {
        Some(word) => word.term(&mut m.store),
        None => m.evaluate(expression).map(|number| m.store.number(&number))?,
    };
    Ok(m.unify(result, value))
}

/// %! '=:='(+Left, +Right) is semidet.
/// %! '=\='(+Left, +Right) is semidet.
/// %! '<'(+Left, +Right) is semidet.
/// %! '=<'(+Left, +Right) is semidet.
/// %! '>'(+Left, +Right) is semidet.
/// %! '>='(+Left, +Right) is semidet.
/// Evaluates two expressions and compares their values.
/// @iso
pub(crate) fn comparison(m: &mut Machine, left: Cell, right: Cell) -> Fallible<bool> {
    let (functor, order) = (m.running_functor(), m.compare_values(left, right)?);
    Ok((1..Relation::ANY.0)
        .map(Relation)
        .any(|relation| relation.functor() == functor && relation.holds(order)))
}

impl Integer {
    pub fn big(&self) -> IBig {
        match &self.0 {
            Number::Big(value) => value.clone(),
            Number::Integer(value) => (*value).into(),
            Number::Float(_) | Number::Rational(_) => IBig::ZERO,
        }
    }

    #[inline]
    fn plus(&self, other: &Self) -> Number {
        match (&self.0, &other.0) {
            (Number::Integer(a), Number::Integer(b)) if a.checked_add(*b).is_some() => Number::Integer(a + b),
            _ => (self.big() + other.big()).into(),
        }
    }

    fn minus(&self, other: &Self) -> Number {
        (self.big() - other.big()).into()
    }
}

const ONE: Integer = Integer(Number::Integer(1));

/// %! succ(?Number, ?Next) is semidet.
/// True when Next is Number + 1 and Number is not negative. One of them must be known.
pub(crate) fn succ(m: &mut Machine, number: Cell, next: Cell) -> Fallible<bool> {
    match (number.as_small(), next.as_small()) {
        (Some(known @ 0..Cell::MAX_SMALL), _) if next.is_variable() => {
            Ok(m.unify(next, Cell::small(known + 1)))
        }
        (_, Some(known @ 1..)) if number.is_variable() => Ok(m.unify(number, Cell::small(known - 1))),
        (Some(known @ 0..), Some(given @ 0..)) => Ok(known + 1 == given),
        _ => any_successor(m, Out::read(m, number)?, Out::read(m, next)?),
    }
}

#[cold]
fn any_successor(m: &mut Machine, number: Out<Integer>, next: Out<Integer>) -> Fallible<bool> {
    let sign = |integer: &Integer| integer.0.compare(&Number::Integer(0));
    for given in [&number, &next] {
        if given.value.as_ref().is_some_and(|value| sign(value) == Some(Ordering::Less)) {
            return Err(Fault::domain("not_less_than_zero", given.cell));
        }
    }
    match (number.value, next.value) {
        (Some(known), _) => Ok(m.unify_number(next.cell, &known.plus(&ONE))),
        (_, Some(known)) => {
            Ok(sign(&known) != Some(Ordering::Equal) && m.unify_number(number.cell, &known.minus(&ONE)))
        }
        _ => Err(Fault::instantiation()),
    }
}

/// %! plus(?Left, ?Right, ?Sum) is semidet.
/// True when Sum is Left + Right. Two of the three must be known.
pub(crate) fn plus(m: &mut Machine, left: Cell, right: Cell, sum: Cell) -> Fallible<bool> {
    let (unknown, value) = match [left, right, sum].map(Cell::as_small) {
        [Some(a), Some(b), _] if sum.is_variable() => (sum, a + b),
        [Some(a), _, Some(c)] if right.is_variable() => (right, c - a),
        [_, Some(b), Some(c)] if left.is_variable() => (left, c - b),
        _ => return any_sum(m, Out::read(m, left)?, Out::read(m, right)?, Out::read(m, sum)?),
    };
    let value = m.store.integer(value);
    Ok(m.unify(unknown, value))
}

fn any_sum(m: &mut Machine, left: Out<Number>, right: Out<Number>, sum: Out<Number>) -> Fallible<bool> {
    let (unknown, operation, operands) = match (left.value, right.value, sum.value) {
        (Some(_), Some(_), _) => (sum.cell, Atom::PLUS, [left.cell, right.cell]),
        (Some(_), _, Some(_)) => (right.cell, Atom::MINUS, [sum.cell, left.cell]),
        (_, Some(_), Some(_)) => (left.cell, Atom::MINUS, [sum.cell, right.cell]),
        _ => return Err(Fault::instantiation()),
    };
    let expression = m.store.compound(operation, &operands);
    is(m, unknown, expression)
}

/// %! integer_root(+Degree, +Integer, -Root) is det.
/// Root is the root of Integer, rounded towards zero. Degree is positive, and odd if Integer is negative.
/// @private
pub(crate) fn integer_root(m: &mut Machine, degree: Integer, integer: Integer, root: Cell) -> Fallible<bool> {
    let (sign, size) = integer.big().into_parts();
    let degree = usize::try_from(degree.big()).unwrap_or(usize::MAX).max(1);
    let size = arith::root(&size, degree, &m.store.budget)?;
    Ok(m.unify_number(root, &IBig::from_parts(sign, size).into()))
}

/// %! between(+Low, +High, ?Integer) is nondet.
/// Integer is one of Low, Low + 1 and so on up to High, which may be `inf`.
pub(crate) fn between(m: &mut Machine, low: Cell, high: Cell, integer: Cell) -> Fallible<Outcome> {
    match [low, high, integer].map(Cell::as_small) {
        [Some(first), Some(last), Some(given)] => Ok((first..=last).contains(&given).into()),
        [Some(first), Some(last), _] if integer.is_variable() && first <= last => {
            m.count_up(integer, first, last)
        }
        _ => any_between(m, Integer::read(m, low)?, high, Out::read(m, integer)?),
    }
}

fn any_between(m: &mut Machine, low: Integer, high: Cell, integer: Out<Integer>) -> Fallible<Outcome> {
    let is_endless = is_endless(m, high);
    let high = if is_endless { Number::Float(f64::INFINITY) } else { Integer::read(m, high)?.0 };
    let at_most = |a: &Number, b: &Number| a.compare(b) != Some(Ordering::Greater);
    if let Some(Integer(given)) = integer.value {
        return Ok((at_most(&low.0, &given) && at_most(&given, &high)).into());
    }
    if !at_most(&low.0, &high) {
        return Ok(Outcome::False);
    }
    let last = if is_endless { Some(Cell::small(Cell::MAX_SMALL)) } else { Some(m.argument(1)) };
    if let (Some(first), Some(last)) = (m.argument(0).as_small(), last.and_then(Cell::as_small)) {
        return m.count_up(integer.cell, first, last);
    }
    let mut next = low;
    Ok(Outcome::search(move |m| {
        let unified = m.unify_number(m.argument(2), &next.0);
        next = Integer(next.plus(&ONE));
        Ok(Attempt { unified, more: at_most(&next.0, &high) })
    }))
}
