//! The term that a host owns.
//!
//! It is one array of nodes and one buffer of text, so cloning and dropping never recurse, and it can hold
//! shared and cyclic terms as they are.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::view::Backing;
use super::{AnyHandle, BigInteger, ExportId, Number, Rational, TermRef, View};

/// A range of a term's text buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TextRange {
    pub start: usize,
    pub end: usize,
}

impl TextRange {
    pub fn at(start: usize, length: u32) -> Self {
        Self { start, end: start + length as usize }
    }
}

#[derive(Clone, Copy)]
pub(super) enum TermNode {
    /// A variable that the host has named.
    Variable(TextRange),
    /// A variable of an answer that its query has named. The name is the text from `start`.
    Named {
        export_id: ExportId,
        start: usize,
        length: u32,
    },
    /// Any other variable from a heap.
    Unnamed {
        export_id: ExportId,
        cell: usize,
    },
    /// What `None` converts to: an anonymous variable that no engine takes, unless it is an item of a list.
    Absent,
    Atom(TextRange),
    String(TextRange),
    Integer(i64),
    /// An index into the term's big integers.
    Big(usize),
    /// The index of the numerator there. The denominator follows it.
    Rational(usize),
    Float(f64),
    /// An index into the term's handles.
    Handle(usize),
    /// A list cell, whose head and tail are the nodes from this index.
    Pair(usize),
    /// The name is an atom node at `start`, and the arguments follow it.
    Compound {
        start: usize,
        arity: usize,
    },
}

/// A Prolog term that owns its data and belongs to no engine.
///
/// `Display` writes a term as `writeq/1` does, and `parse` reads one. Where shared parts would spell out to over 4 MiB more
/// than the term's size accounts for, the text is cut and ends in `...`. Terms compare in Prolog's standard order,
/// with named variables compared by name.
///
/// A variable remembers the answer or the call of a native predicate that it came from. So in an engine it is never
/// the same as one from anywhere else, whatever their names.
///
/// ```
/// use grevy::{Term, View};
///
/// let term = Term::compound("likes", [Term::atom("ann"), Term::list([Term::integer(1)])]);
/// let View::Compound(name, arguments) = term.view() else { unreachable!() };
/// assert_eq!((name, arguments.len()), ("likes", 2));
/// ```
#[derive(Clone)]
pub struct Term {
    pub(super) root: TermNode,
    pub(super) nodes: Vec<TermNode>,
    text: String,
    pub(super) big_integers: Vec<BigInteger>,
    #[expect(clippy::box_collection, reason = "few terms have any, and all are smaller for it")]
    handles: Option<Box<Vec<AnyHandle>>>,
}

impl Term {
    pub(super) fn leaf(root: TermNode) -> Self {
        Self { root, nodes: Vec::new(), text: String::new(), big_integers: Vec::new(), handles: None }
    }

    fn textual(text: String, node: fn(TextRange) -> TermNode) -> Self {
        let root = node(TextRange { start: 0, end: text.len() });
        Self { text, ..Self::leaf(root) }
    }

    /// An atom. The empty list is the atom `[]`.
    pub fn atom(name: impl Into<String>) -> Self {
        Self::textual(name.into(), TermNode::Atom)
    }

    /// A Prolog string, as double quotes make.
    pub fn string(text: impl Into<String>) -> Self {
        Self::textual(text.into(), TermNode::String)
    }

    /// A variable. Variables with one name are the same variable, except that each `_` is a new one.
    pub fn variable(name: impl Into<String>) -> Self {
        Self::textual(name.into(), TermNode::Variable)
    }

    pub(crate) fn absent() -> Self {
        Self::leaf(TermNode::Absent)
    }

    /// An integer.
    pub fn integer(value: i64) -> Self {
        Self::leaf(TermNode::Integer(value))
    }

    /// An integer of any size.
    pub fn big_integer(value: BigInteger) -> Self {
        Self::number(value.0.into())
    }

    /// A rational number, which is an integer if its denominator is 1.
    pub fn rational(value: Rational) -> Self {
        Self::number(value.into())
    }

    fn number(number: Number) -> Self {
        match number {
            Number::Rational(value) => Self {
                big_integers: vec![value.numerator(), value.denominator()],
                ..Self::leaf(TermNode::Rational(0))
            },
            Number::Integer(value) => Self::integer(value),
            Number::Float(value) => Self::float(value),
            Number::Big(value) => {
                Self { big_integers: vec![BigInteger(value)], ..Self::leaf(TermNode::Big(0)) }
            }
        }
    }

    /// A float.
    pub fn float(value: f64) -> Self {
        Self::leaf(TermNode::Float(value))
    }

    pub(crate) fn handle(handle: AnyHandle) -> Self {
        Self { handles: Some(Box::new(vec![handle])), ..Self::leaf(TermNode::Handle(0)) }
    }

    pub(super) fn handles(&self) -> &[AnyHandle] {
        self.handles.as_deref().map_or(&[], Vec::as_slice)
    }

    pub(super) fn push_handle(&mut self, handle: &AnyHandle) -> TermNode {
        self.handles.get_or_insert_default().push(handle.clone());
        TermNode::Handle(self.handles().len() - 1)
    }

    /// `name(arguments...)`, or the atom `name` when there are no arguments.
    pub fn compound(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let (mut term, roots) = Self::merge(arguments);
        term.root = match (name, roots.len()) {
            (_, 0) => TermNode::Atom(term.push_text(name)),
            (".", 2) => TermNode::Pair(term.nodes.len()),
            (_, arity) => {
                let name = TermNode::Atom(term.push_text(name));
                term.nodes.push(name);
                TermNode::Compound { start: term.nodes.len() - 1, arity }
            }
        };
        term.nodes.extend(roots);
        term
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        // Each item is linked as it comes, so that an iterator that gives up leaves no long work behind.
        let mut list = Self::atom("[]");
        let (mut end, mut tail) = (list.root, None);
        for mut item in items {
            if let TermNode::Absent = item.root {
                item = Self::variable("_");
            }
            let mut head = item.root;
            // The larger of the two is the arena, as in `merge`.
            if item.size() > list.size() {
                std::mem::swap(&mut list, &mut item);
                tail = tail.map(|tail| tail + list.nodes.len());
                let (first, shift) = (item.root, list.absorb(item));
                (list.root, end) = (shift(first), shift(end));
            } else {
                head = list.absorb(item)(head);
            }
            let pair = list.nodes.len();
            list.nodes.extend([head, end]);
            *tail.replace(pair + 1).map_or(&mut list.root, |tail| &mut list.nodes[tail]) =
                TermNode::Pair(pair);
        }
        list
    }

    /// Borrows the term.
    pub fn as_ref(&self) -> TermRef<'_> {
        TermRef(Backing::Owned(self, &self.root))
    }

    /// Takes the term apart, one level.
    pub fn view(&self) -> View<'_> {
        self.as_ref().view()
    }

    /// Moves terms into one arena and returns it with their roots.
    ///
    /// A term larger than the arena so far becomes the arena, so that wrapping a term again and again
    /// takes linear time.
    fn merge(terms: impl IntoIterator<Item = Self>) -> (Self, SmallVec<[TermNode; 8]>) {
        let mut arena = Self::integer(0);
        let mut roots: SmallVec<[TermNode; 8]> = SmallVec::new();
        for mut term in terms {
            if term.size() > arena.size() + roots.len() {
                std::mem::swap(&mut arena, &mut term);
                let shift = arena.absorb(term);
                roots.iter_mut().for_each(|root| *root = shift(*root));
                roots.push(arena.root);
            } else {
                let root = term.root;
                roots.push(arena.absorb(term)(root));
            }
        }
        (arena, roots)
    }

    /// The memory of its nodes and its text.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + self.text.len() + size_of_val(self.handles())
    }

    fn size(&self) -> usize {
        self.nodes.len() + self.text.len() + self.big_integers.len()
    }

    /// Appends another term's data, and returns what translates its nodes.
    pub(super) fn absorb(&mut self, other: Self) -> impl Fn(TermNode) -> TermNode + use<> {
        let (nodes, text, big_integers) = (self.nodes.len(), self.text.len(), self.big_integers.len());
        let handles = self.handles().len();
        let moved = move |range: TextRange| TextRange { start: range.start + text, end: range.end + text };
        let shift = move |node| match node {
            TermNode::Variable(name) => TermNode::Variable(moved(name)),
            TermNode::Named { export_id, start, length } => {
                TermNode::Named { export_id, start: start + text, length }
            }
            TermNode::Atom(name) => TermNode::Atom(moved(name)),
            TermNode::String(range) => TermNode::String(moved(range)),
            TermNode::Big(index) => TermNode::Big(index + big_integers),
            TermNode::Rational(index) => TermNode::Rational(index + big_integers),
            TermNode::Handle(index) => TermNode::Handle(index + handles),
            TermNode::Pair(start) => TermNode::Pair(start + nodes),
            TermNode::Compound { start, arity } => TermNode::Compound { start: start + nodes, arity },
            TermNode::Unnamed { .. } | TermNode::Absent | TermNode::Integer(_) | TermNode::Float(_) => node,
        };
        self.nodes.extend(other.nodes.into_iter().map(shift));
        self.text.push_str(&other.text);
        self.big_integers.extend(other.big_integers);
        if let Some(handles) = other.handles {
            self.handles.get_or_insert_default().extend(*handles);
        }
        shift
    }

    /// The value of [`TermNode::Rational`] with this index.
    pub(super) fn rational_at(&self, index: usize) -> Rational {
        let [numerator, denominator] = [index, index + 1].map(|index| self.big_integers[index].0.clone());
        Rational::of_coprime(numerator, denominator.into_parts().1)
    }

    pub(super) fn push_text(&mut self, text: &str) -> TextRange {
        let start = self.text.len();
        self.text.push_str(text);
        TextRange { start, end: self.text.len() }
    }

    pub(super) fn text(&self, range: TextRange) -> &str {
        &self.text[range.start..range.end]
    }
}

/// Builds lists of borrowed terms in one arena, where an atom or an integer needs no allocation of its own.
struct ListBuilder {
    arena: Term,
    end: TermNode,
}

impl ListBuilder {
    fn with_room(items: usize) -> Self {
        const BYTES_PER_ITEM: usize = 16;
        // The number comes from an iterator's hint, which may be anything.
        let items = items.min(1 << 12);
        let (nodes, text) = (Vec::with_capacity(2 * items), String::with_capacity(BYTES_PER_ITEM * items));
        let mut arena = Term { nodes, text, ..Term::integer(0) };
        Self { end: TermNode::Atom(arena.push_text("[]")), arena }
    }

    fn copy(&mut self, term: TermRef<'_>) -> TermNode {
        match term.view() {
            View::Atom(name) => TermNode::Atom(self.arena.push_text(name)),
            View::Integer(value) => TermNode::Integer(value),
            _ => {
                let copy = term.to_term();
                let root = copy.root;
                self.arena.absorb(copy)(root)
            }
        }
    }

    fn list<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        node: impl Fn(&mut Self, T) -> TermNode,
    ) -> TermNode {
        let (mut first, mut tail) = (self.end, None);
        for item in items {
            let (head, pair) = (node(self, item), self.arena.nodes.len());
            self.arena.nodes.extend([head, self.end]);
            *tail.replace(pair + 1).map_or(&mut first, |tail| &mut self.arena.nodes[tail]) =
                TermNode::Pair(pair);
        }
        first
    }
}

/// A list of copies of the terms.
impl<'a> FromIterator<TermRef<'a>> for Term {
    fn from_iter<Items: IntoIterator<Item = TermRef<'a>>>(items: Items) -> Self {
        let items = items.into_iter();
        let mut builder = ListBuilder::with_room(items.size_hint().0);
        Self { root: builder.list(items, ListBuilder::copy), ..builder.arena }
    }
}

/// A list of rows, each a list of copies of its terms.
impl<'a, Row: Iterator<Item = TermRef<'a>>> FromIterator<Row> for Term {
    fn from_iter<Rows: IntoIterator<Item = Row>>(rows: Rows) -> Self {
        let mut rows = rows.into_iter().peekable();
        let width = rows.peek().map_or(0, |row| row.size_hint().0);
        let mut builder = ListBuilder::with_room(rows.size_hint().0.saturating_mul(width.saturating_add(1)));
        Self {
            root: builder.list(rows, |builder, row| builder.list(row, ListBuilder::copy)),
            ..builder.arena
        }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.as_ref() == other.as_ref()
    }
}

impl Eq for Term {}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Term {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_ref().cmp(&other.as_ref())
    }
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_ref().hash(state);
    }
}

#[test]
fn a_list_keeps_its_items_whichever_is_the_largest() {
    let long = format!("g({})", "[\"text\",100000000000000000000],".repeat(20) + "X");
    let texts = ["1", "a", "f(X,[b])", &long, &format!("h({long},{long},{long})")];
    for choice in 0..texts.len().pow(4) {
        let items = [0, 1, 2, 3].map(|place| texts[choice / texts.len().pow(place) % texts.len()]);
        let list = Term::list(items.map(|text| text.parse().unwrap()));
        assert_eq!(list.to_string(), format!("[{}]", items.join(",")));
    }
}
