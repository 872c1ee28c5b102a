//! The terms of CLP(Q) and CLP(R): the link between Prolog variables and the tableau in `simplex`.
//!
//! A constrained variable has the serial number of its variable in the tableau as an attribute. The engine's trail records
//! the heights of the tableau's own, and the tableau is rewound to the right one when it is next used.
//!
//! A copy of a term cannot share those numbers. It gets the projection of its constraints as a goal (`residuals`), which
//! is posted when one of its variables is first touched. A constraint that is not linear never reaches the tableau: it
//! waits in `prelude/builtins/clpq.pl`.

mod collect;
mod expressions;
mod nonlinear;
mod numbers;
mod posting;
mod quick;
mod residuals;

pub(crate) use collect::Marks;
pub(crate) use numbers::{field_name, field_named, number_term};
pub(crate) use posting::{LinearPosting, Postponed};
pub(crate) use residuals::Detail;

use crate::simplex::{Tableau, Var};
use crate::term::{Atom, Cell, HeapIndex, Store};

#[derive(Default)]
pub(crate) struct LinearStore {
    pub tableau: Tableau,
    /// Kept for its capacity.
    stacks: expressions::Stacks,
    /// How many collections in a row have freed little of the tableau. Each doubles the wait for the next.
    futile_collections: u32,
}

impl LinearStore {
    /// Brings the tableau to the state that belongs to the engine's.
    pub fn rewind(&mut self, store: &Store) {
        self.tableau.rewind(store.trail.simplex_height);
    }

    /// Whether keeping up rows, which may be out of reach, has cost more than collecting so many bytes would.
    pub fn is_collection_due(&self, bytes: usize) -> bool {
        const FIXED_COST: usize = 1 << 14;
        // Most of the tableau may be old rows on its trail, which must be freed some time anyway.
        (self.tableau.upkeep >> self.futile_collections) / 4 > FIXED_COST + bytes + self.tableau.bytes() / 4
    }

    pub fn end_query(&mut self) {
        (self.tableau.upkeep, self.futile_collections) = (0, 0);
        if self.tableau.is_small() { self.tableau.rewind(0) } else { *self = Self::default() }
    }
}

/// The variable of the tableau that an attribute names, if the attribute is that of the variable at `place`.
#[inline]
fn named_variable(tableau: &Tableau, attribute: Cell, place: HeapIndex) -> Option<Var> {
    let var = tableau.with_serial(attribute.as_small()?.try_into().ok()?)?;
    tableau[var].term.filter(|term| term.index() == place).map(|_| var)
}

/// That of a dereferenced term, if it is a variable that has one.
#[inline]
fn known_variable(tableau: &Tableau, store: &Store, term: Cell) -> Option<Var> {
    named_variable(tableau, store.attribute(term, Atom::SIMPLEX)?, term.index())
}

/// The Prolog variable that a variable of the tableau stands for, unless that has been bound.
#[inline]
fn unbound_term(tableau: &Tableau, store: &Store, var: Var) -> Option<Cell> {
    let term = store.deref(tableau[var].term?);
    (known_variable(tableau, store, term) == Some(var)).then_some(term)
}

#[inline]
fn has_other_attributes(store: &Store, term: Cell) -> bool {
    store.attribute_links(store.attributes(term)).any(|link| link.0 != Atom::SIMPLEX.into())
}
