//! Terms kept off the heap, safe from backtracking: clauses, collected answers, exception balls, tables.
//!
//! A flat term has the heap's layout with offsets from its own start, so one pass puts it back. The first
//! cell is the root. Variants without sharing have equal cells, which makes a flat term a table key.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::revisits::table_bytes;
use super::{Atom, AtomMarks, Cell, Cells, Fallible, Fault, Functor, HeapIndex, Store, Tag};

/// What a copy does with attributed variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attributes {
    Keep,
    Drop,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Flat(Arc<[Cell]>);

impl Flat {
    #[inline(always)]
    pub fn cells(&self) -> Cells<'_> {
        Cells::new(&self.0)
    }

    /// The term itself. Like every cell of a flat term, it is already dereferenced.
    #[inline(always)]
    pub fn root(&self) -> Cell {
        self.0[0]
    }

    #[inline(always)]
    pub fn words(&self) -> &[Cell] {
        &self.0
    }

    /// Whether some compound term is pointed at twice, as one is in every cyclic term.
    pub fn has_sharing(&self) -> bool {
        // A plain tree is laid out in the order of the pointers to its parts.
        let (mut last, mut words) = (None, self.0.iter());
        while let Some(word) = words.next() {
            if let Some(raw) = word.box_words() {
                words.nth(raw - 1);
            } else if word.is_compound() && last.replace(word.index()) >= Some(word.index()) {
                return true;
            }
        }
        false
    }

    /// The memory it takes, the allocator's share included.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0) + 32
    }
}

/// A growing list of flat terms that goes back on the heap in one piece.
#[derive(Debug, Default)]
pub(crate) struct FlatList {
    words: Vec<Cell>,
    last_tail: usize,
}

impl FlatList {
    /// Enough for most lists never to move.
    const FIRST_WORDS: usize = 64;

    pub fn bytes(&self) -> usize {
        self.words.len().next_multiple_of(Self::FIRST_WORDS) * size_of::<Cell>()
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.words(&self.words);
    }
}

/// The words that a copy reads and writes between two checks of its limits.
const WORDS_PER_CHECK: usize = 1 << 13;

/// Why a copy stopped short.
enum Overrun {
    /// It outgrew the heap or the memory that is left, so the term may have cycles or sharing.
    NotATree,
    /// It met a variable of the constraint solver's.
    Constrained,
    Fault(Fault),
}

impl Store {
    pub fn flatten(&mut self, term: Cell, attributes: Attributes) -> Fallible<Flat> {
        self.with_flat_words(term, attributes, |_, words| Ok(Flat(words.into())))
    }

    /// Flattens a term into scratch space and hands the words to `action`.
    #[inline]
    pub fn with_flat_words<T>(
        &mut self,
        term: Cell,
        attributes: Attributes,
        action: impl FnOnce(&mut Self, &[Cell]) -> Fallible<T>,
    ) -> Fallible<T> {
        let mut words = std::mem::take(&mut self.scratch);
        let result = self.flatten_onto([term], attributes, &mut words).and_then(|()| action(self, &words));
        if words.capacity() <= 1 << 16 {
            words.clear();
            self.scratch = words;
        }
        result
    }

    /// A copy of a term with fresh variables.
    pub fn copy(&mut self, term: Cell, attributes: Attributes) -> Fallible<Cell> {
        match self.deref(term) {
            term if term.is_immediate() || term.is(Tag::Box) => Ok(term),
            term => self.with_flat_words(term, attributes, |store, words| Ok(store.restore_words(words))),
        }
    }

    /// Puts a copy of a flat term on the heap.
    #[inline]
    pub fn restore(&mut self, flat: &Flat) -> Cell {
        self.restore_words(&flat.0)
    }

    #[inline]
    pub fn restore_words(&mut self, words: &[Cell]) -> Cell {
        match words {
            &[root] if root.is_immediate() => root,
            _ => {
                let start = self.relocate(words);
                self.cells().at(start)
            }
        }
    }

    /// Adds a copy of `term` to a list, and charges its memory.
    #[inline]
    pub fn append_flat(&mut self, list: &mut FlatList, term: Cell) -> Fallible<()> {
        let (start, charged) = (list.words.len(), list.bytes());
        if start == 0 {
            list.words.reserve(FlatList::FIRST_WORDS);
        }
        match self.deref(term) {
            term if term.is_immediate() => {
                list.words.push(term);
                list.words.push(Cell::NIL);
            }
            term => self.flatten_onto([term, Cell::NIL], Attributes::Keep, &mut list.words)?,
        }
        if start > 0 {
            list.words[list.last_tail] = Cell::pointer(Tag::List, HeapIndex(start));
        }
        list.last_tail = start + 1;
        self.charge(list.bytes() - charged);
        Ok(())
    }

    /// Puts a list on the heap, ending in `tail`.
    pub fn restore_list(&mut self, list: &FlatList, tail: Cell) -> Fallible<Cell> {
        if list.words.is_empty() {
            return Ok(tail);
        }
        self.reserve(list.bytes())?;
        let start = self.relocate(&list.words);
        self.heap.set(start + list.last_tail, tail);
        Ok(Cell::pointer(Tag::List, start))
    }

    /// A structure of the variables of the term that was flattened last, in the order of their copies, and then `more`.
    #[inline]
    pub fn structure_of_flattened_variables(&mut self, name: Atom, more: &[Cell]) -> Cell {
        let header = self.heap.push(Functor::new(name, self.forwarded.len() + more.len()).cell());
        self.forwarded.iter().chain(more).for_each(|&argument| _ = self.heap.push(argument));
        Cell::pointer(Tag::Structure, header)
    }

    /// Appends flat words to the heap and returns where they start.
    #[inline(never)]
    pub(super) fn relocate(&mut self, words: &[Cell]) -> HeapIndex {
        let start = self.heap.extend(words);
        let mut words = self.heap.words_mut()[start.0..].iter_mut();
        while let Some(word) = words.next() {
            if word.0 & 7 < Tag::Atom as u64 || word.is(Tag::Box) {
                word.0 += Cell::reference(start).0;
            } else if let Some(raw) = word.box_words() {
                words.nth(raw - 1);
            }
        }
        start
    }

    /// Appends `roots` to `out`, followed by copies of all that they reach.
    fn flatten_onto<const ROOTS: usize>(
        &mut self,
        roots: [Cell; ROOTS],
        attributes: Attributes,
        out: &mut Vec<Cell>,
    ) -> Fallible<()> {
        let start = out.len();
        self.forwarded.clear();
        // One by one: a wide load of words that were just written would stall.
        roots.into_iter().for_each(|root| out.push(root));
        debug_assert!(roots[1..].iter().all(|root| root.is_immediate()));
        let Some(next) = self.flatten_root(start, out) else { return Ok(()) };
        self.scan(start, next, attributes, out, None)
            .or_else(|overrun| self.recover(overrun, &roots, attributes, out, start))
    }

    /// Copies the root at `start` one level deep if it is a structure, and returns the first cell that is left to scan.
    /// Most facts and answers have only atoms and small integers, and leave none.
    #[inline(always)]
    fn flatten_root(&self, start: usize, out: &mut Vec<Cell>) -> Option<usize> {
        let (cells, header) = (self.cells(), out.len());
        let term = cells.deref(out[start]);
        if !term.is(Tag::Structure) {
            return Some(start);
        }
        out[start] = Cell::pointer(Tag::Structure, HeapIndex(header));
        out.push(cells.at(term.index()));
        out.extend(cells.arguments(term).iter().map(|&argument| cells.deref(argument)));
        out[header + 1..].iter().position(|word| !word.is_immediate()).map(|position| header + 1 + position)
    }

    /// Tries again with sharing kept, if that could help.
    #[cold]
    fn recover(
        &mut self,
        overrun: Overrun,
        roots: &[Cell],
        attributes: Attributes,
        out: &mut Vec<Cell>,
        start: usize,
    ) -> Fallible<()> {
        let mut result = Err(overrun);
        if matches!(result, Err(Overrun::NotATree)) && !self.is_tree(roots[0]) {
            out.truncate(start);
            out.extend_from_slice(roots);
            result = self.scan(start, start, attributes, out, Some(&mut FxHashMap::default()));
        }
        result.or_else(|overrun| {
            out.truncate(start);
            match overrun {
                Overrun::Fault(fault) => Err(fault),
                Overrun::NotATree => Err(Fault::memory()),
                Overrun::Constrained => self.flatten_detached(roots, out),
            }
        })
    }

    /// Copies with goals in place of the solver's numbers, and then puts the numbers back.
    #[cold]
    fn flatten_detached(&mut self, roots: &[Cell], out: &mut Vec<Cell>) -> Fallible<()> {
        self.tentatively(|store| {
            store.detach_constraints(roots)?;
            // Without the solver, a number that the program itself has made an attribute is copied as it is.
            let constraints = store.constraints.take();
            let result = store.recover(Overrun::NotATree, roots, Attributes::Keep, out, out.len());
            store.constraints = constraints;
            result
        })
    }

    fn is_constrained(&self, variable: Cell) -> bool {
        self.constraints.is_some()
            && [Atom::SOLVER, Atom::SIMPLEX]
                .into_iter()
                .any(|solver| self.attribute(variable, solver).is_some_and(|own| own.is(Tag::Integer)))
    }

    /// Copies breadth first, with `out` itself from `next` on as the queue. With `copies`, shared terms stay shared.
    #[inline(always)]
    fn scan(
        &mut self,
        start: usize,
        mut next: usize,
        attributes: Attributes,
        out: &mut Vec<Cell>,
        mut copies: Option<&mut FxHashMap<Cell, Cell>>,
    ) -> Result<(), Overrun> {
        let (mut check_at, mut result) = (2 * start + WORDS_PER_CHECK, Ok(()));
        self.forwarded.clear();
        while let Some(&word) = out.get(next) {
            let place = HeapIndex(next);
            next += 1;
            if word.is_immediate() || word.as_functor().is_some() {
                continue;
            }
            let term = self.deref(word);
            let fresh = HeapIndex(out.len());
            out[place.0] = match term.tag() {
                Tag::Atom | Tag::Integer => term,
                Tag::Header => {
                    next += term.box_words().unwrap_or(0);
                    // A variable that was copied before holds a mark with its copy's cell.
                    term.as_mark().map_or(term, |copy| Cell(copy as u64))
                }
                Tag::Reference | Tag::Attributed => {
                    let keep = term.is(Tag::Attributed) && attributes == Attributes::Keep;
                    if keep && self.is_constrained(term) {
                        result = Err(Overrun::Constrained);
                        break;
                    }
                    let copy =
                        if keep { Cell::pointer(Tag::Attributed, fresh) } else { Cell::reference(place) };
                    let mark = Cell::mark(copy.0 as usize);
                    if keep {
                        out.extend([mark, self.cells().at(term.index() + 1)]);
                    }
                    self.heap.set(term.index(), mark);
                    self.forwarded.push(term);
                    copy
                }
                tag => {
                    let copy = Cell::pointer(tag, fresh);
                    let known = copies.as_mut().map_or(copy, |copies| *copies.entry(term).or_insert(copy));
                    if known == copy {
                        self.push_image(term, out);
                    }
                    known
                }
            };
            // With a table every step is checked, since any may be the one that makes it grow.
            if next + out.len() > check_at || copies.is_some() {
                check_at = next + out.len() + WORDS_PER_CHECK;
                result = self.check_copy(out.len() - start, copies.as_deref());
                if result.is_err() {
                    break;
                }
            }
        }
        for &variable in &self.forwarded {
            self.heap.set(variable.index(), variable);
        }
        result
    }

    #[inline(always)]
    fn push_image(&self, term: Cell, out: &mut Vec<Cell>) {
        let (cells, start) = (self.cells(), term.index());
        match term.tag() {
            Tag::List => out.extend([cells.at(start), cells.at(start + 1)]),
            Tag::Box => out.extend_from_slice(cells.box_image(term)),
            _ => match cells.argument_range(term).1 {
                // A call of `memcpy` costs more than a few words do.
                arity @ ..8 => (0..=arity).for_each(|offset| out.push(cells.at(start + offset))),
                arity => out.extend_from_slice(&self.heap.words()[start.0..=start.0 + arity]),
            },
        }
    }

    #[cold]
    fn check_copy(&self, words: usize, copies: Option<&FxHashMap<Cell, Cell>>) -> Result<(), Overrun> {
        let bytes = (words + self.forwarded.len()) * size_of::<Cell>();
        self.budget.charge(if copies.is_some() { 16 } else { WORDS_PER_CHECK });
        match copies {
            Some(copies) => self.reserve(bytes + table_bytes(copies)).map_err(Overrun::Fault),
            None if words > 2 * self.heap.top().0 + (1 << 16) || self.reserve(bytes).is_err() => {
                Err(Overrun::NotATree)
            }
            None => Ok(()),
        }
    }
}
