//! What keeps a walk over cyclic or shared terms within linear time, and its scratch space within the memory limit.

use rustc_hash::FxHashMap;

use super::{Cell, Store};

/// The steps of a walk between two looks at the budget.
pub(super) const STRIDE: usize = 1 << 10;
/// The arguments of one term that a walk passes between two looks at the budget.
pub(super) const WIDE: usize = 1 << 8;
/// One step in this many is remembered, which bounds a walk just as well with a smaller table.
const SAMPLE: usize = 8;
/// The looks in a row at a familiar place that show that a walk is not over a tree.
const FAMILIAR: usize = 16;

/// What a walk is to do at a compound term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Enter,
    /// It has been here before, or as good as.
    Skip,
    /// The query is being stopped or has run out of memory, so any result will do.
    Abandon,
}

/// Where a walk is in each of its two terms. The sides are told apart by the lowest bit.
#[derive(Clone, Copy)]
pub(super) struct Place([usize; 2]);

impl Place {
    #[inline(always)]
    pub fn pair(left: usize, right: usize) -> Self {
        Self([left << 1, right << 1 | 1])
    }

    #[inline(always)]
    pub fn of_both(left: Cell, right: Cell) -> Self {
        Self::pair(left.index().0, right.index().0)
    }

    /// For a walk over one term.
    #[inline(always)]
    pub fn of(term: Cell) -> Self {
        Self::pair(term.index().0, 0)
    }
}

/// Tells a walk that it has been somewhere before, at no cost to walks over plain trees.
///
/// A tree has fewer compound terms than the heap has cells. A walk that takes more steps is going round
/// a cycle or through shared terms again, and only from then on are its steps remembered. So is a walk that is
/// somewhere familiar whenever it looks, which spares a small cyclic term a walk as long as the heap.
pub(super) struct Revisits {
    free_steps: usize,
    history: Option<Box<History>>,
}

/// The terms that have been walked in step, in classes. Having matched `a` with `b`, `c` with `b` and `c` with `d`, a
/// walk need not match `a` with `d`. So two cycles take the sum of their lengths, and not the product.
#[derive(Default)]
struct History {
    steps: usize,
    /// How many looks in a row have found a familiar place.
    familiar: usize,
    /// A union-find forest. What is absent is a root.
    parents: FxHashMap<usize, usize>,
}

impl History {
    fn root(&mut self, member: usize) -> usize {
        let mut root = member;
        while let Some(&parent) = self.parents.get(&root) {
            root = parent;
        }
        let mut member = member;
        while let Some(parent) = self.parents.get_mut(&member) {
            member = std::mem::replace(parent, root);
        }
        root
    }

    /// Whether the place is familiar. If it is not, it may be remembered.
    fn knows(&mut self, place: Place, remembers: bool) -> bool {
        let [left, right] = place.0.map(|side| self.root(side));
        if left != right && remembers {
            self.parents.insert(left, right);
        }
        left == right
    }
}

/// The memory that a hash table takes.
pub(crate) fn table_bytes<Key, Value>(table: &FxHashMap<Key, Value>) -> usize {
    table.capacity() / 7 * 8 * (size_of::<(Key, Value)>() + 1)
}

impl Revisits {
    #[inline(always)]
    pub fn new() -> Self {
        Self { free_steps: STRIDE, history: None }
    }

    /// A step of a walk over the heap, which holds `scratch` bytes of its own.
    #[inline(always)]
    pub fn visit(&mut self, store: &Store, place: Place, scratch: impl FnOnce() -> usize) -> Visit {
        if self.free_steps > 0 {
            self.free_steps -= 1;
            Visit::Enter
        } else {
            self.look_around(store, place, scratch())
        }
    }

    /// A step of a walk that is never abandoned, over a term with at most `tree_size` compound parts if it is a tree.
    pub fn seen(&mut self, place: Place, tree_size: usize) -> bool {
        match self.free_steps.checked_sub(1) {
            Some(steps) => {
                self.free_steps = steps;
                false
            }
            None => self.look_back(place, tree_size) == Visit::Skip,
        }
    }

    /// Whether the walk has turned out not to be over a tree.
    #[inline(always)]
    pub fn is_going_round(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.familiar >= FAMILIAR)
    }

    #[cold]
    fn look_around(&mut self, store: &Store, place: Place, scratch: usize) -> Visit {
        let steps = if self.is_going_round() { 0 } else { STRIDE };
        let parents = &self.history.get_or_insert_default().parents;
        if store.abandons_with(parents, scratch) || store.budget.abandons(steps) {
            return Visit::Abandon;
        }
        self.look_back(place, store.heap.top().0 / 2)
    }

    fn look_back(&mut self, place: Place, tree_size: usize) -> Visit {
        let history = self.history.get_or_insert_default();
        if history.familiar < FAMILIAR {
            history.steps += STRIDE;
            history.familiar = match history.knows(place, true) {
                _ if history.steps > tree_size => FAMILIAR,
                is_known => usize::from(is_known) * (history.familiar + 1),
            };
            self.free_steps = STRIDE;
        } else if history.knows(place, history.steps.is_multiple_of(SAMPLE)) {
            return Visit::Skip;
        } else {
            history.steps += 1;
        }
        Visit::Enter
    }
}
