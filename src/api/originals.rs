//! Finding again the variables that a nondeterministic native predicate has copied out of its arguments.
//!
//! A copy names a variable by its cell, and the collector may move that between two answers. The arguments are
//! the same at each, so a variable is found again by its position among theirs.

use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::term::{Cell, HeapIndex, Origin};

/// Where the copied variables that have moved are now.
pub(super) type Moved = FxHashMap<(Origin, HeapIndex), Cell>;

/// The variables of the arguments, as they were at each origin of copies.
#[derive(Default)]
pub(super) struct Originals(Vec<(Origin, Vec<Cell>)>);

fn argument_variables(m: &mut Machine) -> Vec<Cell> {
    let goal = m.running_goal();
    m.store.variables(goal)
}

impl Originals {
    /// Must follow the host's code, before anything is bound.
    pub fn note_copies(&mut self, m: &mut Machine) {
        if let Some(origin) = m.store.origin.get()
            && self.0.last().is_none_or(|(last, _)| *last != origin)
        {
            self.0.push((origin, argument_variables(m)));
        }
    }

    /// Must come before the host's code runs again.
    pub fn resume(&self, m: &mut Machine) -> Moved {
        let mut moved = Moved::default();
        let now = if self.0.is_empty() { Vec::new() } else { argument_variables(m) };
        for (origin, then) in &self.0 {
            if *then == now && self.0.last().is_some_and(|(last, _)| last == origin) {
                m.store.origin.set(Some(*origin));
            } else {
                moved.extend(then.iter().zip(&now).map(|(then, &now)| ((*origin, then.index()), now)));
            }
        }
        moved
    }
}
