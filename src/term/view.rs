//! One way to read a term, whether a host owns it or it lies on an engine's heap.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::owned::{TermNode, TextRange};
use super::revisits::Revisits;
use super::{AnyHandle, BigInteger, Cell, ExportId, ListEnd, Number, Rational, Shape, Store, Term};

#[derive(Clone, Copy)]
pub(super) enum Backing<'a> {
    /// The cell is dereferenced.
    Heap(&'a Store, Cell),
    Owned(&'a Term, &'a TermNode),
}

/// A borrowed term: part of a [`Term`], or an argument of a native predicate. Reading it allocates nothing.
///
/// ```
/// use grevy::Term;
///
/// let term = Term::list([Term::atom("a"), Term::atom("b")]);
/// let names: Vec<&str> = term.as_ref().as_list().unwrap().filter_map(|item| item.as_atom()).collect();
/// assert_eq!(names, ["a", "b"]);
/// ```
#[derive(Clone, Copy)]
pub struct TermRef<'a>(pub(super) Backing<'a>);

/// A term taken apart one level.
#[derive(Clone)]
#[non_exhaustive]
pub enum View<'a> {
    /// An unbound variable.
    Variable(Variable<'a>),
    /// An atom. The empty list is the atom `[]`.
    Atom(&'a str),
    /// An integer that fits in 64 bits.
    Integer(i64),
    /// Any other integer.
    BigInteger(BigInteger),
    /// A rational number that is no integer.
    Rational(Rational),
    /// A float.
    Float(f64),
    /// A Prolog string.
    String(&'a str),
    /// A name and its arguments. A list cell is `.` with two; [`TermRef::as_list`] reads a whole list.
    Compound(&'a str, Arguments<'a>),
    /// An object of the host's. To Prolog it is an atom.
    Handle(&'a AnyHandle),
}

/// The identity of an unbound variable. `Display` gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable<'a>(pub(super) Identity<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Identity<'a> {
    Cell(ExportId, usize),
    Name(&'a str),
}

impl fmt::Display for Variable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Identity::Cell(_, index) => write!(formatter, "_G{index}"),
            Identity::Name(name) => formatter.write_str(name),
        }
    }
}

/// The arguments of a compound term, as an iterator.
#[derive(Clone)]
pub struct Arguments<'a>(ArgumentRun<'a>);

#[derive(Clone)]
enum ArgumentRun<'a> {
    Heap(&'a Store, &'a [Cell]),
    Owned(&'a Term, &'a [TermNode]),
}

impl<'a> Arguments<'a> {
    /// The remaining argument at `position`, from 0.
    #[inline]
    pub fn get(&self, position: usize) -> Option<TermRef<'a>> {
        match self.0 {
            ArgumentRun::Heap(store, cells) => cells.get(position).map(|&cell| store.view(cell)),
            ArgumentRun::Owned(term, nodes) => {
                nodes.get(position).map(|node| TermRef(Backing::Owned(term, node)))
            }
        }
    }

    /// The remaining arguments, if there are exactly `N`.
    #[inline]
    pub fn to_array<const N: usize>(&self) -> Option<[TermRef<'a>; N]> {
        let first = self.get(0).filter(|_| self.len() == N)?;
        Some(std::array::from_fn(|position| self.get(position).unwrap_or(first)))
    }

    /// Equal for two runs exactly when they are the same cells or nodes.
    pub(super) fn address(&self) -> usize {
        match self.0 {
            ArgumentRun::Heap(_, cells) => cells.as_ptr().addr(),
            ArgumentRun::Owned(_, nodes) => nodes.as_ptr().addr(),
        }
    }
}

impl<'a> Iterator for Arguments<'a> {
    type Item = TermRef<'a>;

    #[inline]
    fn next(&mut self) -> Option<TermRef<'a>> {
        match &mut self.0 {
            ArgumentRun::Heap(store, cells) => cells.split_off_first().map(|&cell| store.view(cell)),
            ArgumentRun::Owned(term, nodes) => {
                nodes.split_off_first().map(|node| TermRef(Backing::Owned(term, node)))
            }
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = match self.0 {
            ArgumentRun::Heap(_, cells) => cells.len(),
            ArgumentRun::Owned(_, nodes) => nodes.len(),
        };
        (length, Some(length))
    }
}

impl ExactSizeIterator for Arguments<'_> {}

/// The items of a proper list, as an iterator.
#[derive(Clone)]
pub struct Items<'a> {
    rest: TermRef<'a>,
    length: usize,
}

impl<'a> Iterator for Items<'a> {
    type Item = TermRef<'a>;

    #[inline]
    fn next(&mut self) -> Option<TermRef<'a>> {
        let (head, tail) = self.rest.as_pair()?;
        self.rest = tail;
        self.length -= 1;
        Some(head)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.length, Some(self.length))
    }
}

impl ExactSizeIterator for Items<'_> {}

impl Store {
    #[inline(always)]
    pub fn view(&self, term: Cell) -> TermRef<'_> {
        TermRef(Backing::Heap(self, self.deref(term)))
    }
}

impl<'a> TermRef<'a> {
    /// Takes the term apart, one level.
    #[inline]
    pub fn view(self) -> View<'a> {
        match self.0 {
            Backing::Heap(store, cell) => match store.shape(cell) {
                Shape::Variable => {
                    View::Variable(Variable(Identity::Cell(store.export.id(), cell.index().0)))
                }
                Shape::Atom(atom) => {
                    store.handle_of(atom).map_or_else(|| View::Atom(store.text(atom)), View::Handle)
                }
                Shape::Number(Number::Integer(value)) => View::Integer(value),
                Shape::Number(Number::Big(value)) => View::BigInteger(BigInteger(value)),
                Shape::Number(Number::Rational(value)) => View::Rational(value),
                Shape::Number(Number::Float(value)) => View::Float(value),
                Shape::String(text) => View::String(text),
                Shape::Compound(name, cells) => {
                    View::Compound(store.text(name), Arguments(ArgumentRun::Heap(store, cells)))
                }
            },
            Backing::Owned(term, node) => {
                let run =
                    |start, arity| Arguments(ArgumentRun::Owned(term, &term.nodes[start..start + arity]));
                match *node {
                    TermNode::Variable(name) => View::Variable(Variable(Identity::Name(term.text(name)))),
                    TermNode::Named { start, length, .. } => {
                        View::Variable(Variable(Identity::Name(term.text(TextRange::at(start, length)))))
                    }
                    TermNode::Unnamed { export_id, cell } => {
                        View::Variable(Variable(Identity::Cell(export_id, cell)))
                    }
                    TermNode::Absent => View::Variable(Variable(Identity::Name("_"))),
                    TermNode::Atom(name) => View::Atom(term.text(name)),
                    TermNode::String(text) => View::String(term.text(text)),
                    TermNode::Integer(value) => View::Integer(value),
                    TermNode::Big(index) => View::BigInteger(term.big_integers[index].clone()),
                    TermNode::Rational(index) => View::Rational(term.rational_at(index)),
                    TermNode::Float(value) => View::Float(value),
                    TermNode::Handle(index) => View::Handle(&term.handles()[index]),
                    TermNode::Pair(start) => View::Compound(".", run(start, 2)),
                    TermNode::Compound { start, arity } => {
                        let name =
                            if let TermNode::Atom(name) = term.nodes[start] { term.text(name) } else { "" };
                        View::Compound(name, run(start + 1, arity))
                    }
                }
            }
        }
    }

    /// The name, if this is an atom.
    #[inline]
    pub fn as_atom(self) -> Option<&'a str> {
        match self.0 {
            Backing::Heap(store, cell) => {
                cell.as_atom().filter(|&atom| store.handle_of(atom).is_none()).map(|atom| store.text(atom))
            }
            Backing::Owned(term, &TermNode::Atom(name)) => Some(term.text(name)),
            Backing::Owned(..) => None,
        }
    }

    /// The value, if this is an integer that fits in 64 bits.
    #[inline]
    pub fn as_integer(self) -> Option<i64> {
        if let View::Integer(value) = self.view() { Some(value) } else { None }
    }

    /// The items, if this is a proper list.
    #[inline]
    pub fn as_list(self) -> Option<Items<'a>> {
        let length = match self.0 {
            Backing::Heap(store, cell) => {
                Some(store.scan_list(cell)).filter(|scan| scan.1 == ListEnd::Nil)?.0
            }
            Backing::Owned(term, _) => {
                let tails = std::iter::successors(Some(self), |rest| Some(rest.as_pair()?.1));
                let (length, end) = tails.take(term.nodes.len() + 1).enumerate().last()?;
                (end.as_atom() == Some("[]")).then_some(length)?
            }
        };
        Some(Items { rest: self, length })
    }

    /// The head and the tail, if this is a list cell.
    #[inline]
    pub(crate) fn as_pair(self) -> Option<(Self, Self)> {
        match self.0 {
            Backing::Heap(store, cell) => cell.is(super::Tag::List).then(|| {
                let part = |offset| store.view(store.cells().at(cell.index() + offset));
                (part(0), part(1))
            }),
            Backing::Owned(term, &TermNode::Pair(start)) => {
                let part = |offset: usize| TermRef(Backing::Owned(term, &term.nodes[start + offset]));
                Some((part(0), part(1)))
            }
            Backing::Owned(..) => None,
        }
    }

    /// The store whose heap the term is on, if it is on one.
    #[inline]
    pub(crate) fn store(self) -> Option<&'a Store> {
        if let Backing::Heap(store, _) = self.0 { Some(store) } else { None }
    }

    /// The memory of the whole term or heap that this is part of.
    #[cfg(feature = "serde")]
    pub(crate) fn stored_bytes(self) -> usize {
        match self.0 {
            Backing::Heap(store, _) => store.heap.top().0.saturating_mul(size_of::<TermNode>()),
            Backing::Owned(term, _) => {
                let bits =
                    term.big_integers.iter().map(|value| dashu_int::ops::BitTest::bit_len(&value.0) / 8);
                term.bytes() + bits.sum::<usize>()
            }
        }
    }

    /// The most parts that the term can have if it is a plain tree.
    pub(crate) fn tree_bound(self) -> usize {
        match self.0 {
            Backing::Heap(store, _) => store.heap.top().0,
            Backing::Owned(term, _) => term.nodes.len(),
        }
    }
}

impl View<'_> {
    fn number(&self) -> Option<Number> {
        match self {
            Self::Integer(value) => Some(Number::Integer(*value)),
            Self::BigInteger(value) => Some(Number::Big(value.0.clone())),
            Self::Rational(value) => Some(Number::Rational(value.clone())),
            Self::Float(value) => Some(Number::Float(*value)),
            _ => None,
        }
    }

    /// The standard order, without looking at arguments.
    fn compare_principal(&self, other: &Self) -> Ordering {
        let rank = |view: &Self| match view {
            Self::Variable(_) => 0,
            Self::Integer(_) | Self::BigInteger(_) | Self::Rational(_) | Self::Float(_) => 1,
            Self::String(_) => 2,
            Self::Atom(_) | Self::Handle(_) => 3,
            Self::Compound(..) => 4,
        };
        match (self, other) {
            (Self::Variable(a), Self::Variable(b)) => a.cmp(b),
            (Self::Atom(a), Self::Atom(b)) | (Self::String(a), Self::String(b)) => a.cmp(b),
            (Self::Handle(a), Self::Handle(b)) => a.text().cmp(b.text()),
            (Self::Atom(a), Self::Handle(b)) => (*a).cmp(b.text()).then(Ordering::Less),
            (Self::Handle(a), Self::Atom(b)) => a.text().cmp(b).then(Ordering::Greater),
            (Self::Compound(a, left), Self::Compound(b, right)) => (left.len(), a).cmp(&(right.len(), b)),
            _ => match (self.number(), other.number()) {
                (Some(a), Some(b)) => a.standard_order(&b),
                _ => rank(self).cmp(&rank(other)),
            },
        }
    }
}

impl Ord for TermRef<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let mut revisits = Revisits::new();
        let mut open: Vec<(Arguments<'_>, Arguments<'_>)> = Vec::new();
        let (mut left, mut right) = (self.view(), other.view());
        loop {
            match (left.compare_principal(&right), left, right) {
                (Ordering::Equal, View::Compound(_, a), View::Compound(_, b)) => {
                    if !revisits.skips_at([a.address(), b.address()], a.len(), self.tree_bound()) {
                        open.pop_if(|(rest, _)| rest.len() == 0);
                        open.push((a, b));
                    }
                }
                (Ordering::Equal, ..) => {}
                (order, ..) => return order,
            }
            (left, right) = loop {
                let Some((a, b)) = open.last_mut() else { return Ordering::Equal };
                match (a.next(), b.next()) {
                    (Some(a), Some(b)) => break (a.view(), b.view()),
                    _ => drop(open.pop()),
                }
            };
        }
    }
}

impl PartialOrd for TermRef<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for TermRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for TermRef<'_> {}

impl Hash for TermRef<'_> {
    /// Hashes only the first subterms, so that it ends on a cyclic term.
    fn hash<H: Hasher>(&self, state: &mut H) {
        const SUBTERMS: usize = 256;
        let mut open: Vec<Arguments<'_>> = Vec::new();
        let mut term = *self;
        for _ in 0..SUBTERMS {
            match term.view() {
                View::Variable(variable) => variable.hash(state),
                View::Atom(text) | View::String(text) => text.hash(state),
                View::Integer(value) => value.hash(state),
                View::BigInteger(value) => value.hash(state),
                View::Rational(value) => value.hash(state),
                View::Handle(handle) => handle.hash(state),
                View::Float(value) => (if value.is_nan() { 0 } else { value.to_bits() }).hash(state),
                View::Compound(name, arguments) => {
                    (name, arguments.len()).hash(state);
                    open.push(arguments);
                }
            }
            term = loop {
                match open.last_mut().map(Iterator::next) {
                    None => return,
                    Some(None) => drop(open.pop()),
                    Some(Some(next)) => break next,
                }
            };
        }
    }
}
