//! Copying a host's terms onto the heap.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::export::SHORT_TEXT;
use super::owned::{Node, Text};
use super::pieces::ENTRY_STEPS;
use super::{Cell, Fallible, Functor, HeapIndex, Origin, Store, Tag, Term};

const FEW: usize = 8;

/// What makes two variables of a host's terms the same one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key<'a> {
    Named(Origin, &'a str),
    Unnamed(Origin, usize),
}

/// Finds the variable that a copy was made of, by its origin and its cell then, if it is still on the heap.
pub(crate) type Originals<'a> = &'a dyn Fn(&Store, Origin, HeapIndex) -> Option<Cell>;

/// Puts a host's terms on the heap. A variable is shared among all that one importer copies.
#[derive(Default)]
pub(crate) struct Importer<'a> {
    /// The first few variables, which are found sooner without hashing, and the rest.
    few: SmallVec<[(Key<'a>, Cell); FEW]>,
    many: FxHashMap<Key<'a>, Cell>,
    originals: Option<Originals<'a>>,
    /// Whether a `None` has been imported as a variable, where it would match anything.
    pub has_met_none: bool,
}

impl<'a> Importer<'a> {
    /// An importer for what a native predicate returns, in which the variables of its arguments are themselves.
    pub fn returning_to(originals: Originals<'a>) -> Self {
        Self { originals: Some(originals), ..Self::default() }
    }

    /// For a term that is small, or that the host gives before the query runs.
    pub fn import(&mut self, store: &mut Store, term: &'a Term) -> Cell {
        store.regardless(|store| self.try_import(store, term))
    }

    pub fn try_import(&mut self, store: &mut Store, term: &'a Term) -> Fallible<Cell> {
        // Each node becomes the heap cell at the same offset, so sharing and cycles carry over.
        let base = store.heap.top();
        let Store { heap, watch, .. } = store;
        heap.make_room(term.nodes.len());
        watch.each_run(&term.nodes, |piece| heap.extend_with(piece.iter().map(|_| Cell::NIL)))?;
        let mut structures = SmallVec::<[_; FEW]>::new();
        // What the term holds once is copied once, however often it is used.
        let (mut atoms, mut strings, mut big_integers) = Default::default();
        let mut cell = |store: &mut Store, node: &Node| {
            store.watch.spend(ENTRY_STEPS)?;
            Ok(match *node {
                Node::Variable(name) => self.variable(store, Key::Named(Origin::HOST, term.text(name)))?,
                Node::Named { origin, start, length } => {
                    self.variable(store, Key::Named(origin, term.text(Text::at(start, length))))?
                }
                Node::Unnamed { origin, cell } => {
                    match self.originals.and_then(|find| find(store, origin, HeapIndex(cell))) {
                        Some(original) => original,
                        None => self.variable(store, Key::Unnamed(origin, cell))?,
                    }
                }
                Node::Absent => {
                    self.has_met_none = true;
                    store.variable()
                }
                Node::Atom(name) => match term.text(name) {
                    "[]" => Cell::NIL,
                    text if text.len() <= SHORT_TEXT => store.try_intern(text)?.into(),
                    text => once(store, &mut atoms, name, |store| store.try_intern(text).map(Cell::from))?,
                },
                Node::String(range) => match term.text(range) {
                    text if text.len() <= SHORT_TEXT => store.try_string(text)?,
                    text => once(store, &mut strings, range, |store| store.try_string(text))?,
                },
                Node::Integer(value) => store.integer(value),
                Node::Big(index) => once(store, &mut big_integers, index, |store| {
                    Ok(store.heap.big_integer(&term.big_integers[index].0))
                })?,
                Node::Float(value) => store.heap.float(value),
                Node::Pair(start) => Cell::pointer(Tag::List, base + start),
                Node::Compound { start, arity } => {
                    structures.push((base + start, arity));
                    Cell::pointer(Tag::Structure, base + start)
                }
            })
        };
        for (offset, node) in term.nodes.iter().enumerate() {
            let cell = cell(store, node)?;
            store.heap.set(base + offset, cell);
        }
        let root = cell(store, &term.root)?;
        let Store { heap, watch, .. } = store;
        watch.each_run(&structures, |piece| {
            for &(header, arity) in piece {
                if let Some(name) = heap.cells().at(header).as_atom() {
                    heap.set(header, Functor::new(name, arity).cell());
                }
            }
        })?;
        Ok(root)
    }

    /// The variables that have been made, each with a name of its own. The host's keep theirs.
    pub fn into_variables(self) -> Vec<(String, Cell)> {
        let mut variables: Vec<_> = self.few.into_iter().chain(self.many).collect();
        variables.sort_unstable_by_key(|&(key, _)| key);
        let name = |(key, variable)| match key {
            Key::Named(_, name) => (String::from(name), variable),
            Key::Unnamed(_, cell) => (format!("_G{cell}"), variable),
        };
        let mut named: Vec<(String, Cell)> = variables.into_iter().map(name).collect();
        let (mut taken, mut suffix) = (FxHashSet::default(), 0);
        let repeats: Vec<usize> = (0..named.len()).filter(|&at| !taken.insert(named[at].0.clone())).collect();
        for at in repeats {
            let name = &mut named[at].0;
            while taken.contains(name) {
                suffix += 1;
                *name = format!("{name}_{suffix}");
            }
            taken.insert(name.clone());
        }
        named
    }

    fn variable(&mut self, store: &mut Store, key: Key<'a>) -> Fallible<Cell> {
        Ok(match self.few.iter().find(|(known, _)| *known == key) {
            Some(&(_, variable)) => variable,
            None if key == Key::Named(Origin::HOST, "_") => store.variable(),
            None if self.few.len() == FEW => once(store, &mut self.many, key, |store| Ok(store.variable()))?,
            None => {
                let variable = store.variable();
                self.few.push((key, variable));
                variable
            }
        })
    }
}

/// What `make` has made for this key, or else makes now.
fn once<Key: Clone + Eq + Hash>(
    store: &mut Store,
    made: &mut FxHashMap<Key, Cell>,
    key: Key,
    make: impl FnOnce(&mut Store) -> Fallible<Cell>,
) -> Fallible<Cell> {
    store.watch.make_room(made)?;
    Ok(match made.entry(key) {
        Entry::Occupied(known) => *known.get(),
        Entry::Vacant(place) => *place.insert(make(store)?),
    })
}
