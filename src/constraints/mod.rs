//! CLP(FD)'s terms: the link between Prolog variables and the solver in `fd`.
//!
//! A constrained variable has the number of its solver variable as an attribute. The engine's trail records the
//! heights of the solver's own, and the solver is rewound to the right one when it is next used.
//!
//! A copy of a term cannot share those numbers. It gets its constraints as goals (`residuals`), which are posted
//! again when one of its variables is first touched (`revival`).
//!
//! The store of constraints also holds the tableau of `linear`, so that both are copied and collected together.

mod collect;
mod domains;
mod expressions;
mod formulas;
mod globals;
mod integers;
mod posting;
mod products;
mod quick;
mod relations;
mod residuals;
mod revival;

use std::any::Any;

pub(crate) use collect::{mark, relocate};
pub(crate) use domains::domain_term;
pub(crate) use integers::{bound_term, integer, integer_term};
pub(crate) use posting::{Posted, Posting};
pub(crate) use quick::quick_value;
pub(crate) use relations::Relation;
pub(crate) use residuals::without_module;

use crate::fd::Solver;
use crate::linear::{Detail, LinearStore};
use crate::simplex::Effort;
use crate::term::{Cell, ConstraintStore, Fallible, Store};

/// The least growth of the solver, in bytes, between two collections.
const MIN_GROWTH: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Constraints {
    solver: Solver,
    pub linear: LinearStore,
    /// The bytes that the store has been charged.
    charged: usize,
    /// The bytes that were in use after the last collection.
    collected: usize,
}

impl ConstraintStore for Constraints {
    fn detach(&mut self, store: &mut Store, terms: &[Cell]) -> Fallible<()> {
        self.detach_for(store, terms, Detail::Goals(Effort::Bounded))
    }

    fn end_query(&mut self, store: &mut Store) {
        if self.solver.is_small() {
            self.solver.rewind(0);
        } else {
            self.solver = Solver::default();
        }
        self.linear.end_query();
        self.collected = 0;
        self.account(store);
    }
}

impl Constraints {
    /// Runs `action` on the store's constraints, in whatever state they were left.
    #[inline]
    pub fn with<T>(store: &mut Store, action: impl FnOnce(&mut Self, &mut Store) -> T) -> T {
        let mut own = store.constraints.take().unwrap_or_else(|| Box::new(Self::default()));
        let constraints = (&mut *own as &mut dyn Any).downcast_mut::<Self>();
        let constraints =
            constraints.unwrap_or_else(|| unreachable!("there is one kind of constraint store"));
        let result = action(constraints, store);
        constraints.account(store);
        store.constraints = Some(own);
        result
    }

    /// [`Store::detach_constraints`], with a choice of what is said of linear constraints.
    pub fn detach_in(store: &mut Store, terms: &[Cell], detail: Detail) -> Fallible<()> {
        match store.constraints {
            Some(_) => Self::with(store, |constraints, store| constraints.detach_for(store, terms, detail)),
            None => Ok(()),
        }
    }

    fn detach_for(&mut self, store: &mut Store, terms: &[Cell], detail: Detail) -> Fallible<()> {
        self.rewind(store)?;
        let Self { solver, linear, .. } = self;
        let detach_integers = |store: &mut Store, terms: &[Cell]| {
            if solver.terms.is_empty() { Ok(()) } else { residuals::detach(solver, store, terms) }
        };
        detach_integers(store, terms)?;
        linear.detach(store, terms, detail, &detach_integers)
    }

    /// Goes on from where the solver was left, even if the engine has backtracked since.
    pub fn resume<'a>(&'a mut self, store: &'a mut Store) -> Posting<'a> {
        self.solver.domains.budget.follow(&store.budget);
        Posting::new(&mut self.solver, store)
    }

    /// Starts from the state that belongs to the engine's.
    pub fn open<'a>(&'a mut self, store: &'a mut Store) -> Fallible<Posting<'a>> {
        self.rewind(store).map(|()| Posting::new(&mut self.solver, store))
    }

    #[inline]
    fn rewind(&mut self, store: &Store) -> Fallible<()> {
        self.solver.domains.budget.follow(&store.budget);
        self.solver.try_rewind(store.trail.solver_height)
    }

    /// Whether the solvers have grown by more than is left under the memory limit. The simplex cannot wait for a
    /// collection once it has begun.
    pub fn is_nearing_limit(&self, store: &Store) -> bool {
        self.charged.saturating_sub(self.collected) > store.memory_left().max(store.memory_limit / 32)
    }

    /// What the solver of CLP(FD) takes.
    pub fn solver_bytes(&self) -> usize {
        self.solver.bytes()
    }

    /// Whether the solver has grown enough to pay for a collection.
    pub fn wants_collection(&self, store: &Store) -> bool {
        self.charged > 2 * self.collected + MIN_GROWTH + size_of_val(store.heap.words())
    }

    fn account(&mut self, store: &mut Store) {
        let bytes = self.solver.bytes() + self.linear.tableau.bytes();
        store.release(std::mem::replace(&mut self.charged, bytes));
        store.charge(bytes);
    }
}
