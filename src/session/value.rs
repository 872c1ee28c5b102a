//! Terms as data that a picture can be drawn from.
//!
//! The copy is cut at a fixed depth and size, so making, serialising and dropping it recurse only so far, whatever the
//! term shares or however it is cyclic.

use rustc_hash::FxHashMap;

use super::Session;
use crate::api::{Error, Result};
use crate::term::{Cell, Number, Shape, Store, Tag, Term};

const DEEPEST: usize = 48;
/// What all the values of one answer may take, roughly in bytes.
const ROOM: usize = 1 << 22;
/// JavaScript's numbers hold every integer up to this.
const LARGEST_EXACT: u64 = 1 << 53;

/// A term, with its lists as vectors.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum TermData {
    /// An unbound variable.
    Variable {
        /// As in the answer's text: `_` if it occurs only once.
        name: String,
    },
    /// An atom other than `[]`.
    Atom {
        /// Without quotes.
        name: String,
    },
    /// An integer of at most 2^53 either way.
    Integer {
        /// The integer.
        value: i64,
    },
    /// Any other integer.
    BigInteger {
        /// In decimal, with its sign.
        digits: String,
    },
    /// A rational number that is no integer, in lowest terms.
    Rational {
        /// In decimal, with the number's sign.
        numerator: String,
        /// In decimal.
        denominator: String,
    },
    /// A float.
    Float {
        /// The float. JSON has `null` for one that is infinite or not a number.
        value: f64,
    },
    /// A string.
    String {
        /// Without quotes.
        text: String,
    },
    /// A list, which may be empty or partial.
    List {
        /// The items.
        items: Vec<TermData>,
        /// What follows them, unless that is `[]`.
        tail: Option<Box<TermData>>,
    },
    /// Any other compound term.
    Compound {
        /// Its name.
        name: String,
        /// Its arguments. If there is no room for them all, the last is [`TermData::Elided`].
        arguments: Vec<TermData>,
    },
    /// What lies more than 48 levels deep, or past about 4 MiB for the whole answer.
    Elided,
}

impl Session {
    /// A term in the form that answers have, such as one from an [`aside`](Self::aside). It is an error while a job is open.
    pub fn term_data(&mut self, term: &Term) -> Result<TermData> {
        let query = self.engine_mut().ok_or(Error::AlreadyStarted("term_data"))?.query_term(term);
        let roots = &query.machine.roots;
        let names = roots.iter().copied().zip(query.names.iter().cloned()).collect();
        Ok(Copier::new(&query.machine.store, &names).copy(roots[query.names.len()], 0))
    }
}

pub(super) struct Copier<'a> {
    store: &'a Store,
    names: &'a FxHashMap<Cell, String>,
    room: usize,
}

impl<'a> Copier<'a> {
    pub fn new(store: &'a Store, names: &'a FxHashMap<Cell, String>) -> Self {
        Self { store, names, room: ROOM }
    }

    /// Takes the room for one part with this much text, and says whether there was so much.
    fn take_room(&mut self, text: usize) -> bool {
        self.room = self.room.saturating_sub(size_of::<TermData>() + text);
        self.room > 0
    }

    pub fn copy(&mut self, term: Cell, depth: usize) -> TermData {
        let (store, term) = (self.store, self.store.deref(term));
        let shape = store.shape(term);
        let text = match shape {
            Shape::Atom(name) | Shape::Compound(name, _) => store.text(name).len(),
            Shape::Variable => self.names.get(&term).map_or(0, String::len),
            _ if term.is(Tag::Box) => size_of_val(store.cells().box_image(term)) * 3,
            _ => 0,
        };
        if depth > DEEPEST || !self.take_room(text) {
            return TermData::Elided;
        }
        match shape {
            _ if term == Cell::NIL || term.is(Tag::List) => self.copy_list(term, depth),
            Shape::Variable => TermData::Variable { name: self.names.get(&term).map_or("_", |it| it).into() },
            Shape::Atom(name) => TermData::Atom { name: store.text(name).into() },
            Shape::String(text) => TermData::String { text: text.into() },
            Shape::Number(Number::Float(value)) => TermData::Float { value },
            Shape::Number(Number::Integer(value)) if value.unsigned_abs() <= LARGEST_EXACT => {
                TermData::Integer { value }
            }
            Shape::Number(Number::Integer(value)) => TermData::BigInteger { digits: value.to_string() },
            Shape::Number(Number::Big(value)) => TermData::BigInteger { digits: value.to_string() },
            Shape::Number(Number::Rational(value)) => TermData::Rational {
                numerator: value.numerator().to_string(),
                denominator: value.denominator().to_string(),
            },
            Shape::Compound(name, parts) => {
                let mut arguments = Vec::new();
                for &part in parts {
                    arguments.push(self.copy(part, depth + 1));
                    if self.room == 0 && arguments.last() == Some(&TermData::Elided) {
                        break;
                    }
                }
                TermData::Compound { name: store.text(name).into(), arguments }
            }
        }
    }

    fn copy_list(&mut self, mut rest: Cell, depth: usize) -> TermData {
        let (cells, mut items) = (self.store.cells(), Vec::new());
        while rest.is(Tag::List) && self.take_room(0) {
            items.push(self.copy(cells.argument(rest, 0), depth + 1));
            rest = cells.argument(rest, 1);
        }
        TermData::List { items, tail: (rest != Cell::NIL).then(|| Box::new(self.copy(rest, depth + 1))) }
    }
}
