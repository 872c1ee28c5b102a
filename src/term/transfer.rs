//! Copying between a host's terms and the heap.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::owned::Node;
use super::view::{Identity, Source};
use super::{Arguments, Cell, Functor, HeapIndex, Store, Tag, Term, TermRef, View};

impl TermRef<'_> {
    /// Copies the term, so that it outlives what it was borrowed from.
    pub fn to_term(self) -> Term {
        match self.0 {
            Source::Owned(term, node) if std::ptr::eq(node, &term.root) => term.clone(),
            _ => self.to_named_term(&|_| None),
        }
    }

    /// Copies the term, giving each variable on the heap the name that `name` has for its cell, if any.
    pub(crate) fn to_named_term<'a>(self, name: &dyn Fn(HeapIndex) -> Option<&'a str>) -> Term {
        match self.view() {
            View::Atom(text) => return Term::atom(text),
            View::Integer(value) => return Term::integer(value),
            _ => {}
        }
        self.export(name, None)
            .or_else(|| self.export(name, Some(&mut FxHashMap::default())))
            .unwrap_or_else(|| unreachable!("a copy that keeps sharing has no size limit"))
    }

    /// Without `copies`, gives up once the copy is too large to be a plain tree.
    fn export<'a>(
        self,
        name: &dyn Fn(HeapIndex) -> Option<&'a str>,
        mut copies: Option<&mut FxHashMap<usize, Node>>,
    ) -> Option<Term> {
        let mut term = Term::integer(0);
        let mut open: Vec<(usize, Arguments<'_>)> = Vec::new();
        let (mut next, mut place) = (self, None);
        loop {
            let node = match next.view() {
                View::Variable(variable) => {
                    let given = match variable.0 {
                        Identity::Cell(index) => name(HeapIndex(index)),
                        Identity::Name(_) => None,
                    };
                    Node::Variable(term.push_text(&given.map_or_else(|| variable.to_string(), str::to_owned)))
                }
                View::Atom(text) => Node::Atom(term.push_text(text)),
                View::String(text) => Node::String(term.push_text(text)),
                View::Integer(value) => Node::Integer(value),
                View::Float(value) => Node::Float(value),
                View::BigInteger(value) => {
                    term.big_integers.push(value);
                    Node::Big(term.big_integers.len() - 1)
                }
                View::Compound(text, arguments) => {
                    let (start, arity) = (term.nodes.len(), arguments.len());
                    let is_pair = arity == 2 && text == ".";
                    let node = if is_pair { Node::Pair(start) } else { Node::Compound { start, arity } };
                    let shared = copies.as_mut().filter(|_| arity > 0);
                    match shared.as_ref().and_then(|copies| copies.get(&arguments.address())) {
                        Some(&known) => known,
                        None => {
                            shared.map(|copies| copies.insert(arguments.address(), node));
                            if !is_pair {
                                let name = Node::Atom(term.push_text(text));
                                term.nodes.push(name);
                            }
                            open.pop_if(|(_, rest)| rest.len() == 0);
                            open.push((term.nodes.len(), arguments));
                            term.nodes.resize(term.nodes.len() + arity, Node::Integer(0));
                            node
                        }
                    }
                }
            };
            *place.map_or(&mut term.root, |place: usize| &mut term.nodes[place]) = node;
            if copies.is_none() && term.nodes.len() > 2 * self.tree_bound() {
                return None;
            }
            (next, place) = loop {
                let Some((position, rest)) = open.last_mut() else { return Some(term) };
                match rest.next() {
                    Some(argument) => {
                        *position += 1;
                        break (argument, Some(*position - 1));
                    }
                    None => drop(open.pop()),
                }
            };
        }
    }
}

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
        let mut cell = |store: &mut Store, node: &Node| match *node {
            Node::Variable(name) => self.variable(store, term.text(name)),
            Node::Atom(name) if term.text(name) == "[]" => Cell::NIL,
            Node::Atom(name) => store.atom(term.text(name)),
            Node::String(text) => store.string(term.text(text)),
            Node::Integer(value) => store.integer(value),
            Node::Big(index) => store.heap.big_integer(&term.big_integers[index].0),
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
