//! Copying a host's terms onto the heap.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::export::SHORT_TEXT;
use super::owned::{TermNode, TextRange};

use super::{Cell, ExportId, Functor, HeapIndex, Store, Tag, Term, Unconvertible};

const FEW: usize = 8;

/// What makes two variables of a host's terms the same one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum VariableKey<'a> {
    Named(ExportId, &'a str),
    Unnamed(ExportId, usize),
}

/// Finds the variable that a copy was made of, by its export and its cell then, if it is still on the heap.
pub(crate) type Originals<'a> = &'a dyn Fn(&Store, ExportId, HeapIndex) -> Option<Cell>;

/// Puts a host's terms on the heap. A variable is shared among all that one importer copies.
#[derive(Default)]
pub(crate) struct Importer<'a> {
    /// The first few variables, which are found sooner without hashing, and the rest.
    few: SmallVec<[(VariableKey<'a>, Cell); FEW]>,
    many: FxHashMap<VariableKey<'a>, Cell>,
    originals: Option<Originals<'a>>,
    /// Whether a `None` has been imported as a variable, where it would match anything.
    pub has_met_none: bool,
    /// Why a value that has been imported could not be converted.
    pub unconvertible: Option<&'a str>,
}

impl<'a> Importer<'a> {
    /// An importer for what a native predicate returns, in which the variables of its arguments are themselves.
    pub fn returning_to(originals: Originals<'a>) -> Self {
        Self { originals: Some(originals), ..Self::default() }
    }

    pub fn import(&mut self, store: &mut Store, term: &'a Term) -> Cell {
        // Each node becomes the heap cell at the same offset, so sharing and cycles carry over.
        let base = store.heap.top();
        store.heap.make_room(term.nodes.len());
        store.heap.extend_with(term.nodes.iter().map(|_| Cell::NIL));
        let mut structures = SmallVec::<[_; FEW]>::new();
        // What the term holds once is copied once, however often it is used.
        let [mut atoms, mut strings]: [FxHashMap<TextRange, Cell>; 2] = Default::default();
        let mut big_integers = FxHashMap::default();
        let mut cell = |store: &mut Store, node: &TermNode| match *node {
            TermNode::Variable(name) => {
                self.variable(store, VariableKey::Named(ExportId::HOST, term.text(name)))
            }
            TermNode::Named { export_id, start, length } => {
                self.variable(store, VariableKey::Named(export_id, term.text(TextRange::at(start, length))))
            }
            TermNode::Unnamed { export_id, cell } => {
                let original = self.originals.and_then(|find| find(store, export_id, HeapIndex(cell)));
                original.unwrap_or_else(|| self.variable(store, VariableKey::Unnamed(export_id, cell)))
            }
            TermNode::Absent => {
                self.has_met_none = true;
                store.variable()
            }
            TermNode::Atom(name) => match term.text(name) {
                "[]" => Cell::NIL,
                text if text.len() <= SHORT_TEXT => store.atom(text),
                text => *atoms.entry(name).or_insert_with(|| store.atom(text)),
            },
            TermNode::String(range) => match term.text(range) {
                text if text.len() <= SHORT_TEXT => store.string(text),
                text => *strings.entry(range).or_insert_with(|| store.string(text)),
            },
            TermNode::Integer(value) => store.integer(value),
            TermNode::Big(index) => *big_integers
                .entry(index)
                .or_insert_with(|| store.heap.big_integer(&term.big_integers[index].0)),
            TermNode::Rational(index) => {
                *big_integers.entry(index).or_insert_with(|| store.heap.rational(&term.rational_at(index)))
            }
            TermNode::Float(value) => store.heap.float(value),
            TermNode::Handle(index) => {
                let handle = &term.handles()[index];
                self.unconvertible =
                    self.unconvertible.or(handle.downcast_ref().map(|Unconvertible(why)| &**why));
                store.handle(handle)
            }
            TermNode::Pair(start) => Cell::pointer(Tag::List, base + start),
            TermNode::Compound { start, arity } => {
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

    /// The variables that have been made, each with a name of its own. The host's keep theirs.
    pub fn into_variables(self) -> Vec<(String, Cell)> {
        let mut variables: Vec<_> = self.few.into_iter().chain(self.many).collect();
        variables.sort_unstable_by_key(|&(key, _)| key);
        let name = |(key, variable)| match key {
            VariableKey::Named(_, name) => (String::from(name), variable),
            VariableKey::Unnamed(_, cell) => (format!("_G{cell}"), variable),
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

    fn variable(&mut self, store: &mut Store, key: VariableKey<'a>) -> Cell {
        match self.few.iter().find(|(known, _)| *known == key) {
            Some(&(_, variable)) => variable,
            None if key == VariableKey::Named(ExportId::HOST, "_") => store.variable(),
            None if self.few.len() == FEW => *self.many.entry(key).or_insert_with(|| store.variable()),
            None => {
                let variable = store.variable();
                self.few.push((key, variable));
                variable
            }
        }
    }
}
