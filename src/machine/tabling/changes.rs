//! Keeping tables in step with the program: noting what each uses, and dropping it when that changes.
//!
//! Calls are noted at no cost to untabled code. When an evaluation starts, the entry of each predicate that has been
//! called since the last one started is made to report its next call, and no later one.

use super::dependencies::Dependency;
use super::registry::Variant;
use crate::database::{Definition, PredId};
use crate::machine::Machine;
use crate::machine::registers::Address;
use crate::term::{Atom, Cell, Fallible, Functor};

/// Which tables a change to a predicate affects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::machine) enum ChangeKind {
    /// All that depend on it.
    Definition,
    /// What `assertz/1` and its kin do. That affects tables only if the predicate is incremental, or if they are
    /// older than the update that is under way.
    DynamicClauses,
}

impl Machine {
    /// Notes that the tables being filled depend on something.
    #[inline]
    pub fn note_use(&self, source: Dependency) {
        if self.program.tables.is_evaluating() {
            self.program.tables.registry.graph.borrow_mut().use_source(source);
        }
    }

    /// Notes that the tables being filled depend on what a goal in `module` with this functor reaches.
    #[inline]
    pub fn note_look_up(&self, module: Atom, functor: Functor) {
        if self.program.tables.is_evaluating() && !self.program.database.is_library(module) {
            self.note_search_path(module, functor);
        }
    }

    /// Notes each place that a look-up tries, as far as the one that has a definition.
    fn note_search_path(&self, module: Atom, functor: Functor) {
        let enclosing = self.program.database.modules.get(&module).and_then(|module| module.enclosing);
        let user = Some(Atom::USER).filter(|&user| user != module);
        for module in [Some(module), enclosing, user].into_iter().flatten() {
            let mut place = (module, functor);
            // The bound is for imports that go round in a circle.
            for _ in 0..self.program.database.modules.len() + 2 {
                self.note_use(Dependency::Predicate(place.0, place.1));
                match self.program.database.find(place.0, place.1).map(|id| self.program[id].definition()) {
                    Some(Definition::Imported(id)) => {
                        place = (self.program[id].module, self.program[id].functor)
                    }
                    None | Some(Definition::Undefined) => break,
                    Some(_) => return,
                }
            }
        }
    }

    pub(super) fn note_call(&self, id: PredId) {
        let predicate = &self.program[id];
        match predicate.definition() {
            Definition::Undefined | Definition::Imported(_) => {
                self.note_look_up(predicate.module, predicate.functor)
            }
            _ => self.note_use(Dependency::Predicate(predicate.module, predicate.functor)),
        }
    }

    /// A call through an entry that has no route yet.
    pub(in crate::machine) fn make_first_call(&mut self, id: PredId) -> Fallible<Address> {
        let predicate = &self.program[id];
        // No program can change the first two kinds, and a table notes its own predicate.
        if !self.program.database.is_library(predicate.module)
            && !self.is_protected(predicate.functor)
            && predicate.declaration.table.is_none()
        {
            self.note_call(id);
            self.program.entries.list_as_called(id);
        }
        self.route(id)
    }

    /// A call through an entry that was to report it.
    pub(in crate::machine) fn make_reported_call(&mut self, id: PredId) -> Address {
        self.note_call(id);
        self.program.entries.stop_reporting(id)
    }

    /// Drops the tables that a change to a predicate affects.
    #[inline]
    pub(in crate::machine) fn invalidate_tables(&mut self, id: PredId, change: ChangeKind) {
        // What the library loads or declares on first use is no change to the program.
        let is_assertion = change == ChangeKind::DynamicClauses && self.program[id].clauses.len() > 0;
        self.env.revision +=
            u64::from(is_assertion || !self.program.database.is_library(self.program[id].module));
        if self.program.tables.registry.graph.get_mut().is_empty() {
            return;
        }
        let predicate = &self.program[id];
        let source = Dependency::Predicate(predicate.module, predicate.functor);
        if change == ChangeKind::Definition || predicate.declaration.incremental {
            self.program.tables.registry.invalidate(&mut self.store, source, None);
        } else if let Some(&start) = self.program.tables.updates.last() {
            self.program.tables.registry.invalidate(&mut self.store, source, Some(start));
        }
    }

    /// Drops the tables that have asked for the host's data. Must follow every query.
    pub(in crate::machine) fn forget_host_data(&mut self) {
        self.program.tables.registry.invalidate(&mut self.store, Dependency::HostData, None);
    }

    /// Starts the update that a load is.
    pub fn begin_load(&mut self) {
        self.program.tables.registry.invalidate(&mut self.store, Dependency::Environment, None);
        self.begin_update();
    }

    /// Starts a change by the host. Until [`Machine::end_update`], every change to a predicate drops the tables that
    /// already depend on it. Updates nest.
    pub fn begin_update(&mut self) {
        self.program.tables.updates.push(self.program.tables.registry.graph.get_mut().tick());
    }

    pub fn end_update(&mut self) {
        self.program.tables.updates.pop();
    }

    /// Sets a savepoint for the tables. Savepoints nest, and each must start and end while no table is being filled.
    pub fn begin_tables(&mut self) {
        self.program.tables.registry.begin();
    }

    /// Keeps what has happened to the tables since the newest savepoint.
    pub fn commit_tables(&mut self) {
        self.program.tables.registry.commit(&mut self.store);
    }

    /// Frees the tables made since the newest savepoint, and brings back those that were dropped.
    pub fn roll_back_tables(&mut self) {
        self.program.tables.registry.roll_back(&mut self.store);
    }

    /// Drops the complete tables of the predicates that are `chosen`.
    pub fn abolish_tables(&mut self, chosen: impl Fn(&Self, PredId) -> bool) {
        let registry = &self.program.tables.registry;
        let predicates = registry.predicates().filter(|&id| chosen(self, id));
        let keys: Vec<usize> = predicates.flat_map(|id| registry.complete_tables(id)).collect();
        self.program.tables.registry.drop_tables(&mut self.store, keys);
    }

    /// Drops those complete tables of a predicate whose goals unify with a term.
    pub fn abolish_matching_tables(&mut self, wanted: PredId, pattern: Cell) -> Fallible<()> {
        let modes = self.program[wanted].declaration.table.clone().unwrap_or_default();
        let (top, mut keys) = (self.store.heap.top(), Vec::new());
        for key in self.program.tables.registry.complete_tables(wanted) {
            let Variant { goal, .. } = self.program.tables.registry.variant(key);
            let (goal, _) = super::own_goal(&mut self.store, goal, super::moded_positions(&modes));
            keys.extend(self.store.can_unify(goal, pattern).then_some(key));
            self.store.budget.spend(1)?;
            self.store.heap.truncate(top);
        }
        self.program.tables.registry.drop_tables(&mut self.store, keys);
        Ok(())
    }
}
