//! Copying a host's terms onto the heap.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::export::SHORT_TEXT;
use super::owned::Node;
use super::{Cell, Functor, Store, Tag, Term};

const FEW: usize = 8;

/// Puts a host's terms on the heap. Variables of one name are shared among all that one importer copies.
#[derive(Default)]
pub(crate) struct Importer<'a> {
    /// The first few variables, which are found sooner without hashing, and the rest.
    few: SmallVec<[(&'a str, Cell); FEW]>,
    many: FxHashMap<&'a str, Cell>,
}

impl<'a> Importer<'a> {
    pub fn import(&mut self, store: &mut Store, term: &'a Term) -> Cell {
        // Each node becomes the heap cell at the same offset, so sharing and cycles carry over.
        let base = store.heap.top();
        store.heap.extend_with(term.nodes.iter().map(|_| Cell::NIL));
        let mut structures = SmallVec::<[_; FEW]>::new();
        // What the term holds once is copied once, however often it is used.
        let (mut atoms, mut strings, mut big_integers) =
            <(FxHashMap<_, _>, FxHashMap<_, _>, FxHashMap<_, _>)>::default();
        let mut cell = |store: &mut Store, node: &Node| match *node {
            Node::Variable(name) => self.variable(store, term.text(name)),
            Node::Atom(name) => match term.text(name) {
                "[]" => Cell::NIL,
                text if text.len() <= SHORT_TEXT => store.atom(text),
                text => *atoms.entry(name).or_insert_with(|| store.atom(text)),
            },
            Node::String(range) => match term.text(range) {
                text if text.len() <= SHORT_TEXT => store.string(text),
                text => *strings.entry(range).or_insert_with(|| store.string(text)),
            },
            Node::Integer(value) => store.integer(value),
            Node::Big(index) => *big_integers
                .entry(index)
                .or_insert_with(|| store.heap.big_integer(&term.big_integers[index].0)),
            Node::Float(value) => store.heap.float(value),
            Node::Pair(start) => Cell::pointer(Tag::List, base + start),
            Node::Compound { start, arity } => {
                structures.push((base + start, arity));
                Cell::pointer(Tag::Structure, base + start)
            }
        };
        for (offset, node) in term.nodes.iter().enumerate() {
            let cell = cell(store, node);
            store.heap.set(base + offset, cell);
        }
        let root = cell(store, &term.root);
        for (header, arity) in structures {
            if let Some(name) = store.cells().at(header).as_atom() {
                store.heap.set(header, Functor::new(name, arity).cell());
            }
        }
        root
    }

    /// The variables that have been made, with their names.
    pub fn into_variables(self) -> Vec<(&'a str, Cell)> {
        self.few.into_iter().chain(self.many).collect()
    }

    fn variable(&mut self, store: &mut Store, name: &'a str) -> Cell {
        match self.few.iter().find(|(known, _)| *known == name) {
            Some(&(_, variable)) => variable,
            None if name == "_" => store.variable(),
            None if self.few.len() == FEW => *self.many.entry(name).or_insert_with(|| store.variable()),
            None => {
                let variable = store.variable();
                self.few.push((name, variable));
                variable
            }
        }
    }
}
