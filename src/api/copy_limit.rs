//! The memory that a program makes its host allocate, by passing an argument to a native predicate.
//!
//! A small term can convert to a vast value: a long list of one long atom, or a list of one list. So the value of each
//! argument may take as much as the memory limit, and no more.

use super::{Error, FromTerm, Result};
use crate::term::{Cell, Store, Term, TermRef};

/// Converts an argument within the limit, and adds the bytes that it took to `copied`.
#[inline]
pub(super) fn read_argument<T: FromTerm>(store: &Store, argument: Cell, copied: &mut usize) -> Result<T> {
    store.export.room.set(Some(store.memory_limit));
    let value = T::from_term(store.view(argument));
    *copied += store.export.room.take().map_or(0, |left| store.memory_limit - left);
    value
}

/// Accounts for bytes that are about to be copied out of a term.
#[inline]
pub(super) fn charge_copy(term: TermRef<'_>, bytes: usize) -> Result<()> {
    let Some((store, left)) = term.store().and_then(|store| Some((store, store.export.room.get()?))) else {
        return Ok(());
    };
    store.export.room.set(Some(left.checked_sub(bytes).ok_or(Error::MemoryLimit)?));
    Ok(())
}

pub(super) fn copy(term: TermRef<'_>) -> Result<Term> {
    let Some(left) = term.store().and_then(|store| store.export.room.get()) else {
        return Ok(term.to_term());
    };
    let mut room = left;
    let copy = term.export(&|_| None, &mut room).map_err(Error::of_limit)?;
    charge_copy(term, left - room).map(|()| copy)
}

/// [`Error::type_error`], unless there is no room for a copy of the term.
#[cold]
pub(super) fn mistyped(expected: &str, found: TermRef<'_>) -> Error {
    copy(found).map_or_else(|error| error, |found| Error::type_error(expected, found))
}
