//! Walks over terms and lists that end on cyclic ones.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Cells, Fallible, Fault, Store, Tag};

/// Tells a walk that it has been somewhere before, at no cost to walks over plain trees.
///
/// A tree has fewer compound terms than the heap has cells. A walk that takes more steps is going round
/// a cycle or through shared terms again, and only from then on are its steps remembered.
pub(super) struct Revisits<Key> {
    free_steps: usize,
    visited: FxHashSet<Key>,
}

impl<Key: Eq + Hash> Revisits<Key> {
    #[inline(always)]
    pub fn new(store: &Store) -> Self {
        Self::after(store.heap.top().0 / 2)
    }

    #[inline(always)]
    pub fn after(free_steps: usize) -> Self {
        Self { free_steps, visited: FxHashSet::default() }
    }

    #[inline(always)]
    pub fn seen(&mut self, key: Key) -> bool {
        match self.free_steps.checked_sub(1) {
            Some(steps) => {
                self.free_steps = steps;
                false
            }
            None => self.remember(key),
        }
    }

    #[cold]
    fn remember(&mut self, key: Key) -> bool {
        !self.visited.insert(key)
    }
}

/// The dereferenced subterms of a term, depth first and left to right. Shared ones may come only once.
struct Subterms<'a> {
    cells: Cells<'a>,
    root: Option<Cell>,
    rest: &'a [Cell],
    outer: Vec<&'a [Cell]>,
    revisits: Revisits<Cell>,
}

impl Iterator for Subterms<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let term = self.cells.deref(match self.root.take() {
            Some(root) => root,
            None => loop {
                match self.rest.split_off_first() {
                    Some(&next) => break next,
                    None => self.rest = self.outer.pop()?,
                }
            },
        });
        if term.is_compound() && !self.revisits.seen(term) {
            if !self.rest.is_empty() {
                self.outer.push(self.rest);
            }
            self.rest = self.cells.arguments(term);
        }
        Some(term)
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
    pub fn subterms(&self, term: Cell) -> impl Iterator<Item = Cell> {
        Subterms {
            cells: self.cells(),
            root: Some(term),
            rest: &[],
            outer: Vec::new(),
            revisits: Revisits::new(self),
        }
    }

    pub fn is_ground(&self, term: Cell) -> bool {
        !self.subterms(term).any(Cell::is_variable)
    }

    /// The distinct variables of a term, in order of first occurrence.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        const FEW: usize = 16;
        let mut found = Vec::new();
        let mut known = FxHashSet::default();
        for variable in self.subterms(term).filter(|part| part.is_variable()) {
            let is_first = !found[..found.len().min(FEW)].contains(&variable);
            if is_first && (found.len() < FEW || known.insert(variable)) {
                found.push(variable);
            }
        }
        found
    }

    pub fn is_cyclic(&self, term: Cell) -> bool {
        let tree_size = self.heap.top().0;
        self.subterms(term).filter(|part| part.is_compound()).nth(tree_size / 2).is_some()
            && !self.cycle_entries(term).is_empty()
    }

    /// The compound terms at which a walk from `term` comes round again. Cutting at these leaves no cycle.
    pub fn cycle_entries(&self, term: Cell) -> Vec<Cell> {
        enum Visit {
            Open,
            Entry,
            Closed,
        }
        let cells = self.cells();
        let root = [term];
        let mut visits = FxHashMap::default();
        let mut entries = Vec::new();
        let mut path: Vec<(Cell, &[Cell])> = vec![(Cell::NIL, &root)];
        while let Some((parent, rest)) = path.last_mut() {
            let Some(&next) = rest.split_off_first() else {
                visits.insert(*parent, Visit::Closed);
                path.pop();
                continue;
            };
            let next = cells.deref(next);
            match visits.get(&next) {
                None if next.is_compound() => {
                    visits.insert(next, Visit::Open);
                    path.push((next, cells.arguments(next)));
                }
                Some(Visit::Open) => {
                    visits.insert(next, Visit::Entry);
                    entries.push(next);
                }
                _ => {}
            }
        }
        entries
    }

    /// The number of list cells that `list` starts with, and what follows them.
    #[inline]
    pub fn scan_list(&self, list: Cell) -> (usize, ListEnd) {
        let cells = self.cells();
        let (mut rest, mut length) = (cells.deref(list), 0usize);
        let mut checkpoint = rest;
        while rest.is(Tag::List) {
            rest = cells.deref(cells.at(rest.index() + 1));
            length += 1;
            if rest == checkpoint {
                return (length, ListEnd::Cycle);
            }
            if length & (length - 1) == 0 {
                checkpoint = rest;
            }
        }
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
            (length, ListEnd::Nil) => {
                let mut items = Vec::with_capacity(length);
                items.extend(self.heads(list));
                Ok(items)
            }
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
