//! The tableau's share of a collection of the heap.
//!
//! A variable that the program can reach keeps what constrains it, and the variables joined to it that have goals of other
//! kinds, which may lead to more.

use super::{LinearStore, has_other_attributes};
use crate::simplex::{Height, Tableau, Var};
use crate::term::{Cell, Cells, Store, Undo};

/// A collection that leaves no more than these has been worth it.
const FEW_VARIABLES: usize = 32;
const MAX_DOUBLINGS: u32 = 6;

/// The collector's marks.
pub(crate) trait Marks {
    /// Whether the cell that a pointer points at is marked.
    fn has(&self, pointer: Cell) -> bool;

    /// Whether the attributes of a variable are, as they are if it can be seen unbound, now or after backtracking.
    fn has_attributes(&self, variable: Cell) -> bool;

    /// Marks all that a term leads to.
    fn add(&mut self, cells: Cells<'_>, term: Cell);
}

/// Every height that the tableau may have to rewind to, in ascending order.
fn heights(store: &mut Store) -> impl Iterator<Item = &mut Height> {
    let recorded = store.trail.details.iter_mut().filter_map(|undo| match undo {
        Undo::Simplex(height) => Some(height),
        _ => None,
    });
    recorded.chain([&mut store.trail.simplex_height])
}

impl LinearStore {
    /// Returns the group of each variable, for the steps that follow.
    pub fn begin_marking(&mut self, store: &mut Store) -> Vec<Var> {
        self.rewind(store);
        self.change_heights(store, |tableau, heights| tableau.shorten_trail(heights));
        self.tableau.groups()
    }

    fn change_heights(&mut self, store: &mut Store, change: impl FnOnce(&mut Tableau, &mut [Height])) {
        if !self.tableau.is_empty() {
            let mut boundaries: Vec<Height> = heights(store).map(|height| *height).collect();
            change(&mut self.tableau, &mut boundaries);
            heights(store).zip(boundaries).for_each(|(height, new)| *height = new);
        }
    }

    /// Marks the variables with goals in the groups that are reached, or in all. Returns whether any was not marked yet.
    pub fn mark(&self, store: &Store, groups: &[Var], keeps_all: bool, marks: &mut dyn Marks) -> bool {
        let terms =
            || self.tableau.all().filter_map(|var| Some((groups[var.index()], self.tableau[var].term?)));
        let (mut is_kept, mut has_grown) = (vec![keeps_all; groups.len()], false);
        terms().for_each(|(group, term)| is_kept[group.index()] |= marks.has_attributes(term));
        for (_, term) in terms().filter(|(group, _)| is_kept[group.index()]) {
            let has_goals = || store.deref(term) == term && has_other_attributes(store, term);
            if !(marks.has(term) && marks.has_attributes(term)) && (marks.has_attributes(term) || has_goals())
            {
                marks.add(store.cells(), term);
                has_grown = true;
            }
        }
        has_grown
    }

    /// To be called once nothing more is marked.
    pub fn sweep(&mut self, store: &mut Store, groups: &[Var], marks: &dyn Marks) {
        for var in self.tableau.all() {
            self.tableau[var].term.take_if(|&mut term| !(marks.has(term) && marks.has_attributes(term)));
        }
        self.change_heights(store, |tableau, heights| tableau.sweep(groups, heights));
        let is_futile = self.tableau.len() > FEW_VARIABLES.max(groups.len() / 4 * 3);
        self.futile_collections =
            if is_futile { (self.futile_collections + 1).min(MAX_DOUBLINGS) } else { 0 };
        self.tableau.upkeep = 0;
    }

    /// Shows the collector each pointer that the tableau holds.
    pub fn relocate(&mut self, update: &mut dyn FnMut(&mut Cell)) {
        self.tableau.all().for_each(|var| self.tableau[var].term.iter_mut().for_each(&mut *update));
    }
}
