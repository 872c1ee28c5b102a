//! The solver's integers to and from terms.

use crate::fd::Int;
use crate::term::{Cell, Fallible, Fault, Number, Store};

pub(super) fn huge_integer() -> Fault {
    Fault::memory().with_message("an integer would be too large")
}

/// The value of a dereferenced integer.
#[inline]
pub(crate) fn integer(store: &Store, term: Cell) -> Fallible<Int> {
    match store.cells().number(term) {
        Some(Number::Integer(value)) => Ok(value.into()),
        Some(Number::Big(value)) => Ok(value.into()),
        _ => Err(Fault::expected("integer", term)),
    }
}

/// The same for what a constrained variable has been bound to.
pub(super) fn value_of_variable(store: &Store, term: Cell) -> Fallible<Int> {
    integer(store, term)
        .map_err(|fault| fault.with_message("a variable with constraints such as #= can only be an integer"))
}

/// The term of a finite number.
#[inline]
pub(crate) fn integer_term(store: &mut Store, value: &Int) -> Cell {
    match value {
        Int::Small(value) => store.integer(*value),
        big => store.heap.big_integer(&big.to_big().unwrap_or_default()),
    }
}

/// An integer, `inf` or `sup`.
pub(crate) fn bound_term(store: &mut Store, bound: &Int) -> Cell {
    match bound {
        Int::Inf => store.atom("inf"),
        Int::Sup => store.atom("sup"),
        finite => integer_term(store, finite),
    }
}
