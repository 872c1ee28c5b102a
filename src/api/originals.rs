//! Finding again, after a collection, the variables that a nondeterministic or async native predicate has copied out of its arguments.
//!
//! A copy names a variable by its cell, and the collector may move that between two answers. The arguments are
//! the same at each, so a variable is found again by its position among theirs. A future's goals may bind them, so
//! for a future they are held in a term of their own, in the register after the arguments.

use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::term::{Atom, Cell, ExportId, HeapIndex, Store, Term, table_bytes};

/// Where the copied variables that have moved are now.
pub(super) type Moved = FxHashMap<(ExportId, HeapIndex), Cell>;

/// The variables of the arguments, as they were at each export.
#[derive(Default)]
pub(super) struct ArgumentVariables(Vec<(ExportId, Vec<Cell>)>);

fn argument_variables(m: &mut Machine) -> Vec<Cell> {
    let goal = m.running_goal();
    m.store.variables(goal)
}

impl ArgumentVariables {
    /// Must follow the host's code, before anything is bound.
    pub fn note_copies(&mut self, m: &mut Machine) {
        if let Some(export_id) = m.store.export.id.get()
            && self.0.last().is_none_or(|(last, _)| *last != export_id)
        {
            self.0.push((export_id, argument_variables(m)));
        }
    }

    /// Must come before the host's code runs again.
    pub fn resume(&self, m: &mut Machine) -> Moved {
        let mut moved = Moved::default();
        let now = if self.0.is_empty() { Vec::new() } else { argument_variables(m) };
        for (export_id, then) in &self.0 {
            if *then == now && self.0.last().is_some_and(|(last, _)| last == export_id) {
                m.store.export.id.set(Some(*export_id));
            } else {
                moved.extend(then.iter().zip(&now).map(|(then, &now)| ((*export_id, then.index()), now)));
            }
        }
        moved
    }
}

/// The names that the held variables have in the host's copies.
#[derive(Default)]
pub(super) struct Copies {
    /// Where each is among the held variables.
    positions: FxHashMap<(ExportId, HeapIndex), usize>,
    /// The first name of each.
    first: Vec<(ExportId, HeapIndex)>,
}

impl Copies {
    /// Must follow the copying of the arguments, before anything is bound.
    pub fn hold_variables(m: &mut Machine) -> Self {
        let variables = argument_variables(m);
        let held = m.store.compound(Atom::MINUS, &variables);
        m.set_argument(m.arity(), held);
        let first = variables.iter().map(|variable| (m.store.export.id(), variable.index())).collect();
        Self { first, ..Self::default() }
    }

    /// Each held variable that is still unbound, with its position.
    fn unbound(store: &Store, held: Cell) -> impl Iterator<Item = (HeapIndex, usize)> {
        let variables =
            store.cells().arguments(held).iter().map(|&variable| store.deref(variable)).enumerate();
        variables
            .filter(|(_, variable)| variable.is_variable())
            .map(|(position, variable)| (variable.index(), position))
    }

    /// Must follow the host's code, before anything is bound.
    pub fn note(&mut self, m: &Machine) {
        if let Some(export_id) = m.store.export.id.get() {
            let unbound = Self::unbound(&m.store, m.argument(m.arity()));
            self.positions.extend(unbound.map(|(cell, position)| ((export_id, cell), position)));
        }
    }

    pub fn original(&self, store: &Store, held: Cell, export_id: ExportId, cell: HeapIndex) -> Option<Cell> {
        self.positions.get(&(export_id, cell)).map(|&position| store.cells().argument(held, position))
    }

    /// Gives the held variables in terms that have just been copied the names that they first had.
    pub fn restore_identities(&self, store: &Store, held: Cell, terms: &mut [Term]) {
        if store.export.id.get().is_some() {
            let positions: FxHashMap<_, _> = Self::unbound(store, held).collect();
            let first = |cell| positions.get(&cell).map(|&position| self.first[position]);
            terms.iter_mut().for_each(|term| term.rename_variables(&first));
        }
    }

    pub fn bytes(&self) -> usize {
        table_bytes(&self.positions) + size_of_val(&self.first[..])
    }
}
