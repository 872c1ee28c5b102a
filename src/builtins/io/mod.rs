//! Input and output.
//!
//! Most of these predicates come in two arities, of which the longer names a stream first and the shorter
//! uses the current one. One function serves both.

pub(crate) mod characters;
pub(crate) mod csv;
pub(crate) mod environment;
pub(crate) mod files;
pub(crate) mod formatting;
pub(crate) mod lazy;
pub(crate) mod operators;
pub(crate) mod reading;
pub(crate) mod sinks;
pub(crate) mod streams;
pub(crate) mod writing;

use crate::machine::Machine;
use crate::term::{Cell, Fallible, Fault};

/// The stream that the running predicate was given, if any, and its `N` other arguments.
#[inline]
fn stream_and<const N: usize>(m: &Machine) -> (Option<Cell>, [Cell; N]) {
    let first = m.arity() - N;
    ((first > 0).then(|| m.argument(0)), std::array::from_fn(|position| m.argument(first + position)))
}

/// An unbound stream is reported before anything that is wrong with the other arguments.
fn check_bound(stream: Option<Cell>) -> Fallible<()> {
    if stream.is_some_and(Cell::is_variable) { Err(Fault::instantiation()) } else { Ok(()) }
}
