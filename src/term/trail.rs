//! The record of what backtracking must undo, and the operations that write it.
//!
//! A plain binding is one 32-bit heap index, which the largest memory limit allows for.
//! Every other change is the entry [`Trail::DETAILED`], which
//! stands for the next [`Undo`] on a stack beside it.

use smallvec::SmallVec;

use super::{Atom, Cell, HeapIndex, Store, Tag};

/// A height of the trail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TrailMark(pub usize);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Undo {
    /// A cell was overwritten.
    Value { index: HeapIndex, old: Cell },
    /// An attributed variable was bound, and queued for wake-up.
    Attributed(HeapIndex),
    /// The constraint solver's own trail had this height.
    Solver(usize),
    /// The same for the simplex.
    Simplex(usize),
}

#[derive(Default)]
pub(crate) struct Trail {
    pub entries: Vec<u32>,
    pub details: Vec<Undo>,
    /// Cells below this byte offset are older than the newest choicepoint, so changes to them are trailed.
    pub boundary: usize,
    /// The height that the solver must rewind its own trail to before it is next used.
    pub solver_height: usize,
    pub simplex_height: usize,
}

impl Trail {
    pub const DETAILED: u32 = u32::MAX;

    #[inline(always)]
    pub fn mark(&self) -> TrailMark {
        TrailMark(self.entries.len())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.details[..])
    }

    #[inline(always)]
    fn is_old(&self, index: HeapIndex) -> bool {
        index.0 * size_of::<Cell>() < self.boundary
    }

    fn record(&mut self, undo: Undo) {
        self.entries.push(Self::DETAILED);
        self.details.push(undo);
    }

    /// Notes that the solver's own trail has grown to `height`.
    pub fn raise_solver(&mut self, height: usize) {
        if height != self.solver_height {
            self.record(Undo::Solver(self.solver_height));
            self.solver_height = height;
        }
    }

    pub fn raise_simplex(&mut self, height: usize) {
        if height != self.simplex_height {
            self.record(Undo::Simplex(self.simplex_height));
            self.simplex_height = height;
        }
    }
}

impl Store {
    /// Binds a dereferenced, unbound variable. Two variables must go through [`Store::unify`].
    #[inline(always)]
    pub fn bind(&mut self, variable: Cell, value: Cell) {
        let index = variable.index();
        self.heap.set(index, value);
        if variable.is(Tag::Attributed) {
            self.wake(index);
        } else if self.trail.is_old(index) {
            self.trail.entries.push(index.0 as u32);
        }
    }

    /// Binds a dereferenced attributed variable without waking anything.
    #[inline]
    pub fn bind_quietly(&mut self, variable: Cell, value: Cell) {
        self.heap.set(variable.index(), value);
        if self.trail.is_old(variable.index()) {
            self.trail.record(Undo::Attributed(variable.index()));
        }
    }

    #[cold]
    fn wake(&mut self, variable: HeapIndex) {
        self.trail.record(Undo::Attributed(variable));
        self.woken.push(variable);
        self.alarm = 0;
    }

    /// Overwrites a cell until backtracking.
    pub fn assign(&mut self, index: HeapIndex, value: Cell) {
        if self.trail.is_old(index) {
            self.trail.record(Undo::Value { index, old: self.cells().at(index) });
        }
        self.heap.set(index, value);
    }

    /// Undoes every change made since the trail had this height.
    #[inline]
    pub fn undo_to(&mut self, mark: TrailMark) {
        while self.trail.entries.len() > mark.0 {
            match self.trail.entries.pop() {
                Some(Trail::DETAILED) | None => self.undo_detail(),
                Some(index) => {
                    let index = HeapIndex(index as usize);
                    self.heap.set(index, Cell::reference(index));
                }
            }
        }
    }

    fn undo_detail(&mut self) {
        match self.trail.details.pop() {
            Some(Undo::Value { index, old }) => self.heap.set(index, old),
            Some(Undo::Attributed(index)) => {
                self.heap.set(index, Cell::pointer(Tag::Attributed, index));
                self.woken.pop_if(|last| *last == index);
            }
            Some(Undo::Solver(height)) => self.trail.solver_height = height,
            Some(Undo::Simplex(height)) => self.trail.simplex_height = height,
            None => debug_assert!(false, "the trail and its details are out of step"),
        }
    }

    /// Runs `attempt` with every binding trailed, and undoes them afterwards. What it built stays.
    pub fn tentatively<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, boundary) = (self.trail.mark(), self.trail.boundary);
        self.trail.boundary = usize::MAX;
        let result = attempt(self);
        self.undo_to(mark);
        self.trail.boundary = boundary;
        result
    }

    /// The chain `att(Module, Value, More)` of a dereferenced variable; `[]` ends it.
    pub fn attributes(&self, variable: Cell) -> Cell {
        if variable.is(Tag::Attributed) {
            self.deref(self.cells().at(variable.index() + 1))
        } else {
            Cell::NIL
        }
    }

    /// The links of a chain of attributes, each with its module and its value.
    #[inline]
    pub fn attribute_links(&self, mut chain: Cell) -> impl Iterator<Item = (Cell, Cell)> {
        std::iter::from_fn(move || {
            let [module, value, more] = self.matching(chain, Atom::ATT)?;
            chain = more;
            Some((module, value))
        })
    }

    /// The dereferenced value of one attribute of a dereferenced variable.
    pub fn attribute(&self, variable: Cell, module: Atom) -> Option<Cell> {
        let mut links = self.attribute_links(self.attributes(variable));
        links.find(|(name, _)| *name == module.into()).map(|(_, value)| value)
    }

    /// Replaces the whole chain of a dereferenced, unbound variable until backtracking.
    pub fn set_attributes(&mut self, variable: Cell, chain: Cell) {
        match (variable.is(Tag::Attributed), chain == Cell::NIL) {
            (true, false) => self.assign(variable.index() + 1, chain),
            (true, true) => {
                // The chain is assigned too, so that the collector keeps its cell for the undoing.
                self.assign(variable.index() + 1, chain);
                self.assign(variable.index(), Cell::reference(variable.index()));
            }
            (false, false) => {
                let attributed = Cell::pointer(Tag::Attributed, self.heap.top());
                self.heap.extend(&[attributed, chain]);
                self.bind(variable, attributed);
            }
            (false, true) => {}
        }
    }

    /// Sets or, with `None`, removes one attribute of a dereferenced, unbound variable until backtracking.
    pub fn set_attribute(&mut self, variable: Cell, module: Atom, value: Option<Cell>) {
        let mut links: SmallVec<[(Cell, Cell); 4]> =
            self.attribute_links(self.attributes(variable)).collect();
        match (links.iter().position(|(name, _)| *name == module.into()), value) {
            (Some(position), Some(value)) => links[position].1 = value,
            (Some(position), None) => drop(links.remove(position)),
            (None, Some(value)) => links.push((module.into(), value)),
            (None, None) => return,
        }
        let chain = links
            .into_iter()
            .rfold(Cell::NIL, |more, (module, value)| self.compound(Atom::ATT, &[module, value, more]));
        self.set_attributes(variable, chain);
    }
}

#[test]
fn undoing_restores_bindings_values_and_the_solver_height() {
    let mut store = Store::new();
    let (variable, pair) = (store.variable(), store.cons(Cell::TRUE, Cell::NIL));
    store.trail.raise_solver(3);
    store.tentatively(|store| {
        store.trail.raise_solver(7);
        store.bind(variable, pair);
        store.assign(pair.index(), Cell::NIL);
    });
    assert_eq!((store.deref(variable), store.cells().at(pair.index())), (variable, Cell::TRUE));
    assert_eq!(store.trail.solver_height, 3);
}
