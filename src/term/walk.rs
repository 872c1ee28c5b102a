//! Walks over terms and lists that end on cyclic ones.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Cell, Fallible, Fault, PIECE, Store, Tag, Watch};

/// The steps of a walk between two looks at the watch.
const STRIDE: usize = 1 << 10;
/// One step in this many is remembered, which bounds a walk just as well with a smaller table.
const SAMPLE: usize = 8;
/// The looks in a row at a familiar place that show that a walk is not over a tree.
const FAMILIAR: usize = 16;

/// What a walk is to do at a compound term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Enter,
    /// It has been here before.
    Skip,
    /// The query is being stopped, so any result will do.
    Abandon,
}

/// Tells a walk that it has been somewhere before, at no cost to walks over plain trees.
///
/// A tree has fewer compound terms than the heap has cells. A walk that takes more steps is going round
/// a cycle or through shared terms again, and only from then on are its steps remembered. So is a walk that is
/// somewhere familiar whenever it looks, which spares a small cyclic term a walk as long as the heap.
pub(super) struct Revisits<Key> {
    free_steps: usize,
    history: Option<Box<History<Key>>>,
}

struct History<Key> {
    steps: usize,
    /// How many looks in a row have found a familiar place.
    familiar: usize,
    visited: FxHashSet<Key>,
}

impl<Key: Eq + Hash> Revisits<Key> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { free_steps: STRIDE, history: None }
    }

    /// A step of a walk over the heap.
    #[inline(always)]
    pub fn visit(&mut self, store: &Store, key: Key) -> Visit {
        if self.free_steps > 0 {
            self.free_steps -= 1;
            Visit::Enter
        } else {
            self.look_back(key, store.heap.top().0 / 2, Some(&store.watch))
        }
    }

    /// A step of a walk that is never abandoned, over a term with at most `tree_size` compound parts if it is a tree.
    pub fn seen(&mut self, key: Key, tree_size: usize) -> bool {
        match self.free_steps.checked_sub(1) {
            Some(steps) => {
                self.free_steps = steps;
                false
            }
            None => self.look_back(key, tree_size, None) == Visit::Skip,
        }
    }

    /// Whether the walk has turned out not to be over a tree.
    #[inline(always)]
    fn is_going_round(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.familiar >= FAMILIAR)
    }

    #[cold]
    fn look_back(&mut self, key: Key, tree_size: usize, watch: Option<&Watch>) -> Visit {
        let history = self.history.get_or_insert_with(|| {
            Box::new(History { steps: 0, familiar: 0, visited: FxHashSet::default() })
        });
        let could_be_tree = history.familiar < FAMILIAR;
        if watch.is_some_and(|watch| watch.abandons(if could_be_tree { STRIDE } else { 8 })) {
            return Visit::Abandon;
        }
        if could_be_tree {
            history.steps += STRIDE;
            history.familiar = match history.visited.insert(key) {
                _ if history.steps > tree_size => FAMILIAR,
                is_new => usize::from(!is_new) * (history.familiar + 1),
            };
            self.free_steps = STRIDE;
        } else if history.visited.contains(&key) {
            return Visit::Skip;
        } else {
            history.steps += 1;
            if history.steps.is_multiple_of(SAMPLE) {
                history.visited.insert(key);
            }
        }
        Visit::Enter
    }
}

/// The dereferenced subterms of a term, depth first and left to right. Shared ones may come only once.
struct Subterms<'a> {
    store: &'a Store,
    root: Option<Cell>,
    rest: &'a [Cell],
    outer: SmallVec<[&'a [Cell]; 4]>,
    revisits: Revisits<Cell>,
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
            match self.revisits.visit(self.store, term) {
                Visit::Enter => {
                    if !self.rest.is_empty() {
                        self.outer.push(self.rest);
                    }
                    self.rest = self.store.cells().arguments(term);
                }
                Visit::Skip => {}
                Visit::Abandon => return None,
            }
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
    #[inline]
    pub fn subterms(&self, term: Cell) -> impl Iterator<Item = Cell> {
        self.walk(term)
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
        let mut known = FxHashSet::default();
        // For as long as they come in order of age, each is new.
        let mut is_ascending = true;
        for variable in self.subterms(term).filter(|part| part.is_variable()) {
            if is_ascending && found.last().is_some_and(|last: &Cell| last.0 >= variable.0) {
                is_ascending = false;
                known.extend(found.iter().copied().skip(FEW));
            }
            let is_first = || !found[..found.len().min(FEW)].contains(&variable);
            if is_ascending || is_first() && (found.len() < FEW || known.insert(variable)) {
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

    /// The compound terms at which a walk from `term` comes round again. Cutting at these leaves no cycle.
    pub fn cycle_entries(&self, term: Cell) -> Vec<Cell> {
        enum Progress {
            Open,
            Entry,
            Closed,
        }
        let cells = self.cells();
        let root = [term];
        let mut visits = FxHashMap::default();
        let mut entries = Vec::new();
        let mut path: Vec<(Cell, &[Cell])> = vec![(Cell::NIL, &root)];
        while let Some((parent, rest)) = path.last_mut().filter(|_| !self.watch.abandons(8)) {
            let Some(&next) = rest.split_off_first() else {
                visits.insert(*parent, Progress::Closed);
                path.pop();
                continue;
            };
            let next = cells.deref(next);
            match visits.get(&next) {
                None if next.is_compound() => {
                    visits.insert(next, Progress::Open);
                    path.push((next, cells.arguments(next)));
                }
                Some(Progress::Open) => {
                    visits.insert(next, Progress::Entry);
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
        let (mut checkpoint, mut runs) = (rest, 0usize);
        while rest.is(Tag::List) {
            let (passed, after) = cells.pass_adjacent(rest, STRIDE);
            (rest, length, runs) = (after, length + passed, runs + 1);
            if rest == checkpoint || runs % STRIDE == 0 && self.watch.abandons(PIECE) {
                return (length, ListEnd::Cycle);
            }
            if runs & (runs - 1) == 0 {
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
