//! Walks over terms and lists that end on cyclic ones.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::revisits::{Revisits, STRIDE};
use super::{Cell, Fallible, Fault, Store, Tag};

/// The dereferenced subterms of a term, depth first and left to right. Shared ones may come only once.
struct Subterms<'a> {
    store: &'a Store,
    root: Option<Cell>,
    rest: &'a [Cell],
    outer: SmallVec<[&'a [Cell]; 4]>,
    revisits: Revisits,
}

impl Iterator for Subterms<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let term = self.store.deref(match self.root.take() {
            Some(root) => root,
            None => loop {
                match self.rest.split_off_first() {
                    Some(&next) => break next,
                    None => self.rest = self.outer.pop()?,
                }
            },
        });
        if term.is_compound() {
            let arguments = self.store.cells().arguments(term);
            if !self.revisits.skips(self.store, term, Cell::NIL, arguments.len()) {
                if !self.rest.is_empty() {
                    self.outer.push(self.rest);
                }
                self.rest = arguments;
            }
        }

        Some(term)
    }
}

/// A search for attributed variables in one term after another. The terms count as one walk, so what they share is not
/// passed again for each.
pub(crate) struct AttributedSearch {
    seen: FxHashSet<Cell>,
    revisits: Revisits,
}

impl AttributedSearch {
    pub fn new() -> Self {
        Self { seen: FxHashSet::default(), revisits: Revisits::new() }
    }

    /// Adds to `found` those of a term that no earlier term had. It does not look into their attributes.
    pub fn add_new(&mut self, store: &Store, term: Cell, found: &mut Vec<Cell>) {
        let mut walk = store.walk(term);
        std::mem::swap(&mut walk.revisits, &mut self.revisits);
        found.extend(walk.by_ref().filter(|&part| part.is(Tag::Attributed) && self.seen.insert(part)));
        self.revisits = walk.revisits;
    }
}

/// What a chain of list cells ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListEnd {
    Nil,
    Variable(Cell),
    Other(Cell),
    Cycle,
}

impl Store {
    #[inline]
    pub fn subterms(&self, term: Cell) -> impl Iterator<Item = Cell> {
        self.walk(term)
    }

    /// The subterms of several terms, in one walk.
    pub fn subterms_of_all<'a>(&'a self, terms: &'a [Cell]) -> impl Iterator<Item = Cell> {
        Subterms { root: None, rest: terms, ..self.walk(Cell::NIL) }
    }

    #[inline]
    fn walk(&self, term: Cell) -> Subterms<'_> {
        Subterms {
            store: self,
            root: Some(term),
            rest: &[],
            outer: SmallVec::new(),
            revisits: Revisits::new(),
        }
    }

    #[inline]
    pub fn is_ground(&self, term: Cell) -> bool {
        match self.deref(term) {
            term if term.is_compound() => !self.subterms(term).any(Cell::is_variable),
            term => !term.is_variable(),
        }
    }

    /// The distinct variables of a term, in order of first occurrence.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        const FEW: usize = 16;
        let mut found = Vec::new();
        if self.deref(term).is_immediate() {
            return found;
        }
        // A bit for each cell, by words: variables lie close together, so the table stays small.
        let (mut words, mut noted) = (FxHashMap::<u32, u64>::default(), 0);
        let mut is_new = |variable: Cell| {
            let (word, bit) =
                (words.entry((variable.index().0 / 64) as u32).or_default(), 1 << (variable.index().0 % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        // For as long as they come in order of age, each is new.
        let mut is_ascending = true;
        for variable in self.subterms(term).filter(|part| part.is_variable()) {
            is_ascending &= found.last().is_none_or(|last: &Cell| last.0 < variable.0);
            let is_known = if is_ascending {
                false
            } else if found.len() <= FEW {
                found.contains(&variable)
            } else {
                // The table catches up with what was found without it.
                for &earlier in &found[noted..] {
                    is_new(earlier);
                }
                let is_known = !is_new(variable);
                noted = found.len() + usize::from(!is_known);
                is_known
            };
            if !is_known {
                found.push(variable);
            }
        }
        found
    }

    pub fn is_cyclic(&self, term: Cell) -> bool {
        let mut walk = self.walk(term);
        while !walk.revisits.is_going_round() {
            if walk.next().is_none() {
                return false;
            }
        }
        !self.cycle_entries(term).is_empty()
    }

    /// Whether nothing in a term is pointed at twice, and it has no attributes in which something could be.
    pub(super) fn is_tree(&self, term: Cell) -> bool {
        let mut seen = vec![0u64; self.heap.top().0.div_ceil(64)];
        self.subterms(term).filter(|part| !part.is_immediate() && !part.is(Tag::Reference)).all(|part| {
            let (word, bit) = (&mut seen[part.index().0 / 64], 1 << (part.index().0 % 64));
            std::mem::replace(word, *word | bit) & bit == 0 && !part.is(Tag::Attributed)
        })
    }

    /// The compound terms at which a walk from `term` comes round again. Cutting at these leaves no cycle.
    pub fn cycle_entries(&self, term: Cell) -> Vec<Cell> {
        enum Colour {
            Open,
            Entry,
            Closed,
        }
        let (cells, key) = (self.cells(), |term: Cell| term.index().0 as u32);
        let (mut colours, mut entries) = (FxHashMap::default(), Vec::new());
        // Each open term, with the number of its arguments that have been taken.
        let (mut path, mut root) = (Vec::<(Cell, u32)>::new(), Some(term));
        while let Some(next) = root.take().or_else(|| path.last().map(|&(parent, _)| parent)) {
            let next = match path.last_mut() {
                None => cells.deref(next),
                Some((_, taken)) if (*taken as usize) < cells.arguments(next).len() => {
                    cells.argument(next, std::mem::replace(taken, *taken + 1) as usize)
                }
                Some(_) => {
                    colours.insert(key(next), Colour::Closed);
                    path.pop();
                    continue;
                }
            };
            match next.is_compound().then(|| colours.get(&key(next))) {
                Some(None) => {
                    colours.insert(key(next), Colour::Open);
                    path.push((next, 0));
                }
                Some(Some(Colour::Open)) => {
                    colours.insert(key(next), Colour::Entry);
                    entries.push(next);
                }
                _ => {}
            }
        }
        self.budget.charge(16 * colours.len());
        entries
    }

    /// The number of list cells that `list` starts with, and what follows them.
    #[inline]
    pub fn scan_list(&self, list: Cell) -> (usize, ListEnd) {
        let cells = self.cells();
        let (mut rest, mut length) = (cells.deref(list), 0usize);
        let (mut checkpoint, mut runs) = (rest, 0usize);
        while rest.is(Tag::List) {
            let (passed, after) = cells.pass_adjacent(rest, STRIDE);
            (rest, length, runs) = (after, length + passed, runs + 1);
            if rest == checkpoint {
                return (length, ListEnd::Cycle);
            }
            if runs & (runs - 1) == 0 {
                checkpoint = rest;
            }
        }
        self.budget.charge(length / 4);
        let end = match rest {
            Cell::NIL => ListEnd::Nil,
            _ if rest.is_variable() => ListEnd::Variable(rest),
            _ => ListEnd::Other(rest),
        };
        (length, end)
    }

    /// The dereferenced heads of the list cells that `list` starts with. Endless on a cyclic list.
    #[inline]
    pub fn heads(&self, list: Cell) -> impl Iterator<Item = Cell> {
        let cells = self.cells();
        let mut rest = list;
        std::iter::from_fn(move || {
            let pair = cells.deref(rest);
            pair.is(Tag::List).then(|| {
                rest = cells.at(pair.index() + 1);
                cells.deref(cells.at(pair.index()))
            })
        })
    }

    /// The dereferenced items of a proper list, or the error that says why it is not one.
    pub fn items(&self, list: Cell) -> Fallible<Vec<Cell>> {
        match self.scan_list(list) {
            (length, ListEnd::Nil) => self.gather(length, self.heads(list).map(Ok)),
            (_, ListEnd::Variable(_)) => Err(Fault::instantiation()),
            _ => Err(Fault::type_error("list", list)),
        }
    }

    /// Raises a type error unless `list` is a list or could become one.
    pub fn check_partial_list(&self, list: Cell) -> Fallible<()> {
        match self.scan_list(list).1 {
            ListEnd::Nil | ListEnd::Variable(_) => Ok(()),
            _ => Err(Fault::type_error("list", list)),
        }
    }
}
