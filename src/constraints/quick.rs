//! The values of expressions that have no unknowns, so that `#=` on known integers costs little more than `is/2`.
//!
//! It gives up on whatever it is not sure of, and never raises an error: the solver then has the last word.

use crate::term::{Atom, Cell, Cells, Functor, Tag};

/// The value of a shallow expression over small integers, if it is defined and small at every step.
#[inline]
pub(crate) fn quick_value(cells: Cells<'_>, term: Cell) -> Option<i64> {
    const MAX_DEPTH: u8 = 12;
    let term = cells.deref(term);
    term.as_small().or_else(|| quick_compound(cells, term, MAX_DEPTH))
}

fn quick_compound(cells: Cells<'_>, term: Cell, depth: u8) -> Option<i64> {
    let functor =
        (term.is(Tag::Structure) && depth > 0).then(|| Functor::of_header(cells.at(term.index())))?;
    let operand = |position| {
        let operand = cells.argument(term, position);
        operand.as_small().or_else(|| quick_compound(cells, operand, depth - 1))
    };
    let value = match functor.parts() {
        (Atom::MINUS, 1) => -operand(0)?,
        (Atom::ABS, 1) => operand(0)?.abs(),
        (name, 2) => match (name, operand(0)?, operand(1)?) {
            (Atom::PLUS, x, y) => x + y,
            (Atom::MINUS, x, y) => x - y,
            (Atom::STAR, x, y) => x.checked_mul(y)?,
            (Atom::INTEGER_DIVIDE, x, y) => x.checked_div(y)?,
            (Atom::REM, x, y) => x.checked_rem(y)?,
            (Atom::DIV, x, y @ 1..) => x.div_euclid(y),
            (Atom::MOD, x, y @ 1..) => x.rem_euclid(y),
            (Atom::MIN, x, y) => x.min(y),
            (Atom::MAX, x, y) => x.max(y),
            (Atom::CARET, x, y) => x.checked_pow(y.try_into().ok()?)?,
            _ => return None,
        },
        _ => return None,
    };
    Cell::try_small(value).map(|_| value)
}
