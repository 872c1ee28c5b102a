//! Copying a term out for a host.
//!
//! A copy is never much larger than what it is made from: a long text or a big integer is copied once, and a term that
//! turns out not to be a plain tree is copied again with its sharing.

use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use super::owned::{TermNode, TextRange};

use super::revisits::table_bytes;
use super::view::{Backing, Identity};
use super::{Arguments, BigInteger, ExportId, Fallible, Fault, HeapIndex, Tag, Term, TermRef, View};

/// The bytes of a text that is quicker to copy than to look up.
pub(super) const SHORT_TEXT: usize = 48;

/// The name, if any, of the variable in a cell of the heap.
pub(crate) type Names<'a, 'name> = &'a dyn Fn(HeapIndex) -> Option<&'name str>;

impl TermRef<'_> {
    /// Copies the term, so that it outlives what it was borrowed from.
    pub fn to_term(self) -> Term {
        match self.0 {
            Backing::Owned(term, node) if std::ptr::eq(node, &term.root) => term.clone(),
            _ => self.to_named_term(&|_| None),
        }
    }

    /// A copy whose named variables are as if the host had made them.
    pub(crate) fn to_named_term(self, names: Names<'_, '_>) -> Term {
        self.copy_out(names, &mut { usize::MAX }, false)
            .unwrap_or_else(|_| unreachable!("the copy has no limit"))
    }

    /// Copies the term and takes its bytes from `room`, unless they are more than that.
    #[inline]
    pub(crate) fn export(self, names: Names<'_, '_>, room: &mut usize) -> Fallible<Term> {
        self.copy_out(names, room, true)
    }

    fn copy_out(self, names: Names<'_, '_>, room: &mut usize, keeps_export_id: bool) -> Fallible<Term> {
        match self.view() {
            View::Atom(text) if text.len() <= SHORT_TEXT => return Ok(Term::atom(text)),
            View::Integer(value) => return Ok(Term::integer(value)),
            _ => {}
        }
        let copy = |copies| Exporter::new(names, copies, *room, keeps_export_id).copy(self);
        let may_share = || match self.0 {
            Backing::Heap(store, cell) if *room < usize::MAX => !store.is_tree(cell),
            _ => true,
        };
        let (term, bytes) = copy(None)
            .or_else(|fault| if may_share() { copy(Some(FxHashMap::default())) } else { Err(fault) })?;

        *room = room.saturating_sub(bytes);
        Ok(term)
    }

    /// The same for all uses of one big integer or rational number, if this is one.
    pub(super) fn big_integer_place(self) -> Option<usize> {
        match self.0 {
            Backing::Heap(_, cell) => cell.is(Tag::Box).then(|| cell.index().0),
            Backing::Owned(_, &(TermNode::Big(index) | TermNode::Rational(index))) => Some(index),
            Backing::Owned(..) => None,
        }
    }
}

struct Exporter<'a, 'name> {
    names: Names<'a, 'name>,
    room: usize,
    /// Whether a named variable remembers where it is from, or is as if the host had made it.
    keeps_export_id: bool,
    term: Term,
    big_integer_bytes: usize,
    /// The arguments that are still to be copied, each run with the position of its first node.
    open: Vec<(usize, Arguments<'a>)>,
    /// What has been copied, by its place in the original. Compound terms are noted only if sharing is to be kept.
    compounds: Option<FxHashMap<usize, TermNode>>,
    texts: FxHashMap<(usize, usize), TextRange>,
    big_integers: FxHashMap<usize, TermNode>,
}

impl<'a, 'name> Exporter<'a, 'name> {
    fn new(
        names: Names<'a, 'name>,
        compounds: Option<FxHashMap<usize, TermNode>>,
        room: usize,
        keeps_export_id: bool,
    ) -> Self {
        let (open, texts, big_integers) = Default::default();
        Self {
            names,
            room,
            keeps_export_id,
            term: Term::integer(0),
            big_integer_bytes: 0,
            open,
            compounds,
            texts,
            big_integers,
        }
    }

    /// The copy and its bytes. Gives the memory error when it is out of room, or is too large for a tree and keeps no sharing.
    fn copy(mut self, root: TermRef<'a>) -> Fallible<(Term, usize)> {
        let most_nodes = if self.compounds.is_some() { usize::MAX } else { 2 * root.tree_bound() };
        self.term.root = self.node(root)?;
        while let Some((position, rest)) = self.open.last_mut() {
            let Some(argument) = rest.next() else {
                self.open.pop();
                continue;
            };
            let place = std::mem::replace(position, *position + 1);
            self.term.nodes[place] = self.node(argument)?;
            if self.term.nodes.len() > most_nodes {
                return Err(Fault::memory());
            }
        }
        let bytes = self.term.bytes() + self.big_integer_bytes;
        Ok((self.term, bytes))
    }

    /// Gives the memory error unless there is room for so many more bytes.
    fn reserve(&self, bytes: usize) -> Fallible<()> {
        let scratch = size_of_val(&self.open[..]) + self.compounds.as_ref().map_or(0, table_bytes);
        let fits = self.term.bytes() + self.big_integer_bytes + scratch + bytes <= self.room;
        if fits { Ok(()) } else { Err(Fault::memory()) }
    }

    fn text(&mut self, text: &str) -> Fallible<TextRange> {
        let key = (text.len() > SHORT_TEXT).then(|| (text.as_ptr().addr(), text.len()));
        if let Some(&known) = key.and_then(|key| self.texts.get(&key)) {
            return Ok(known);
        }
        self.reserve(text.len())?;
        let copy = self.term.push_text(text);
        self.texts.extend(key.map(|key| (key, copy)));
        Ok(copy)
    }

    /// The node of a term. Its arguments are left open.
    fn node(&mut self, term: TermRef<'a>) -> Fallible<TermNode> {
        // Even a look at a big integer copies it.
        let place = term.big_integer_place();
        if let Some(&known) = place.and_then(|place| self.big_integers.get(&place)) {
            return Ok(known);
        }
        Ok(match term.view() {
            View::Variable(variable) => self.variable(term, variable.0)?,

            View::Atom(text) => TermNode::Atom(self.text(text)?),
            View::String(text) => TermNode::String(self.text(text)?),
            View::Integer(value) => TermNode::Integer(value),
            View::Float(value) => TermNode::Float(value),
            View::BigInteger(value) => self.big_number(TermNode::Big, vec![value], place)?,
            View::Rational(value) => {
                self.big_number(TermNode::Rational, vec![value.numerator(), value.denominator()], place)?
            }
            View::Handle(handle) => self.term.push_handle(handle),
            View::Compound(name, arguments) => self.compound(name, arguments)?,
        })
    }

    fn big_number(
        &mut self,
        node: fn(usize) -> TermNode,
        parts: Vec<BigInteger>,
        place: Option<usize>,
    ) -> Fallible<TermNode> {
        let node = node(self.term.big_integers.len());
        let digits: usize = parts.iter().map(|part| part.0.bit_len() / 8).sum();
        self.big_integer_bytes += digits + size_of_val(&parts[..]) + size_of::<(usize, TermNode)>();
        self.term.big_integers.extend(parts);
        self.big_integers.extend(place.map(|place| (place, node)));
        self.reserve(0).map(|()| node)
    }

    fn variable(&mut self, term: TermRef<'a>, identity: Identity<'a>) -> Fallible<TermNode> {
        let (export_id, name) = match (term.0, identity) {
            (Backing::Owned(_, &node @ (TermNode::Unnamed { .. } | TermNode::Absent)), _) => return Ok(node),
            (Backing::Owned(_, &TermNode::Named { export_id, .. }), Identity::Name(name)) => {
                (export_id, name)
            }
            (_, Identity::Name(name)) => (ExportId::HOST, name),
            (_, Identity::Cell(export_id, cell)) => match (self.names)(HeapIndex(cell)) {
                Some(name) => (if self.keeps_export_id { export_id } else { ExportId::HOST }, name),
                None => return Ok(TermNode::Unnamed { export_id, cell }),
            },
        };
        let text = self.text(name)?;
        Ok(match u32::try_from(name.len()) {
            Ok(length) if export_id != ExportId::HOST => {
                TermNode::Named { export_id, start: text.start, length }
            }
            _ => TermNode::Variable(text),
        })
    }

    fn compound(&mut self, name: &str, arguments: Arguments<'a>) -> Fallible<TermNode> {
        let (start, arity) = (self.term.nodes.len(), arguments.len());
        let is_pair = arity == 2 && name == ".";
        let node = if is_pair { TermNode::Pair(start) } else { TermNode::Compound { start, arity } };
        if let Some(compounds) = self.compounds.as_mut().filter(|_| arity > 0) {
            if let Some(&known) = compounds.get(&arguments.address()) {
                return Ok(known);
            }
            compounds.insert(arguments.address(), node);
        }
        self.reserve(arity * size_of::<TermNode>())?;
        // A large copy grows by a quarter, as the heap does.
        if start > 1 << 16 && self.term.nodes.capacity() <= start + arity {
            self.term.nodes.reserve_exact(start / 4 + arity);
        }
        if !is_pair {
            let name = TermNode::Atom(self.text(name)?);
            self.term.nodes.push(name);
        }
        self.open.pop_if(|(_, rest)| rest.len() == 0);
        self.open.push((self.term.nodes.len(), arguments));
        self.term.nodes.resize(self.term.nodes.len() + arity, TermNode::Integer(0));
        Ok(node)
    }
}
