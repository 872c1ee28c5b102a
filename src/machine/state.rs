//! What the layers above keep in a machine: global variables, records, loaded files and the like.

use std::any::{Any, TypeId};

use super::Machine;
use crate::term::{AtomMarks, Cell, Store};

/// Data of which a machine has one, made on first use.
pub(crate) trait State: Any + Send {
    /// The state for a copy of the machine, whose store must be charged for it. `None` starts afresh.
    fn duplicate(&self, _store: &mut Store) -> Option<Box<dyn State>> {
        None
    }

    /// Marks the atoms that it holds and has not pinned, those in flat terms too.
    fn mark_atoms(&self, _marks: &mut AtomMarks) {}

    /// Shows the collector each heap term that it holds. None may be one that backtracking has dropped.
    fn visit_roots(&mut self, _store: &Store, _visit: &mut dyn FnMut(&mut Cell)) {}

    /// The query is over and its bindings are undone. The heap is about to be emptied.
    fn end_query(&mut self, _store: &mut Store) {}
}

#[derive(Default)]
pub(super) struct States {
    states: Vec<Box<dyn State>>,
    /// The type of each, which is quicker to search than they are.
    types: Vec<TypeId>,
}

impl States {
    pub fn duplicate(&self, store: &mut Store) -> Self {
        let states: Vec<_> = self.states.iter().filter_map(|state| state.duplicate(store)).collect();
        let types = states.iter().map(|state| (&**state as &dyn Any).type_id()).collect();
        Self { states, types }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn State>> {
        self.states.iter_mut()
    }
}

impl Machine {
    /// The state of this type, and the store beside it.
    #[inline]
    pub fn state<T: State + Default>(&mut self) -> (&mut T, &mut Store) {
        let States { states, types } = &mut self.states;
        let position = types.iter().position(|&known| known == TypeId::of::<T>()).unwrap_or_else(|| {
            states.push(Box::new(T::default()));
            types.push(TypeId::of::<T>());
            states.len() - 1
        });
        let state = (&mut *states[position] as &mut dyn Any).downcast_mut();
        (state.unwrap_or_else(|| unreachable!("the state was found by its type")), &mut self.store)
    }

    /// The state of this type, if it has been made.
    pub fn existing_state<T: State>(&self) -> Option<&T> {
        self.states.states.iter().find_map(|state| (&**state as &dyn Any).downcast_ref())
    }
}
