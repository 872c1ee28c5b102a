//! Input and output.
//!
//! Most of these predicates come in two arities, of which the longer names a stream first and the shorter
//! uses the current one. One function serves both.

pub(crate) mod characters;
pub(crate) mod files;
pub(crate) mod formatting;
pub(crate) mod operators;
pub(crate) mod reading;
pub(crate) mod sinks;
pub(crate) mod streams;
pub(crate) mod writing;

use crate::machine::Machine;
use crate::term::{Cell, Fallible, Fault, Shape, Store};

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

/// One item of a list of options.
struct Setting {
    /// Empty unless the item is `Name(Value)`.
    name: String,
    value: Cell,
    whole: Cell,
}

impl Setting {
    fn of(store: &Store, whole: Cell) -> Fallible<Self> {
        match store.shape(whole) {
            Shape::Variable => Err(Fault::instantiation()),
            Shape::Compound(name, &[value]) => {
                Ok(Self { name: store.text(name).to_owned(), value: store.deref(value), whole })
            }
            _ => Ok(Self { name: String::new(), value: whole, whole }),
        }
    }

    fn list(store: &Store, list: Cell) -> Fallible<Vec<Self>> {
        store.items(list)?.into_iter().map(|item| Self::of(store, item)).collect()
    }

    /// What `parse` makes of the value, which must be an atom that it knows.
    fn word<T>(&self, store: &Store, domain: &str, parse: impl FnOnce(&str) -> Option<T>) -> Fallible<T> {
        if self.value.is_variable() {
            return Err(Fault::instantiation());
        }
        let word = self.value.as_atom().and_then(|word| parse(store.text(word)));
        word.ok_or_else(|| Fault::domain(domain, self.whole))
    }
}
