//! Undoing changes to the program, for a load that is all or nothing and a query that leaves no trace.
//!
//! A savepoint is a generation. Clauses that it can see are kept even when erased, and clauses added since
//! are at the two ends of their predicates, so neither needs a log.

use rustc_hash::FxHashMap;

use super::{Database, Declaration, Definition, Generation, Module, PredId};
use crate::term::{Atom, Store};

pub(super) struct Savepoint {
    pub generation: Generation,
    /// The predicates changed since, as they were declared then.
    changed: FxHashMap<PredId, Declaration>,
    modules: FxHashMap<Atom, Module>,
}

impl Savepoint {
    pub fn knows(&self, id: PredId) -> bool {
        self.changed.contains_key(&id)
    }

    /// The predicates that a rollback needs.
    pub fn predicates(&self) -> impl Iterator<Item = PredId> {
        let source = |declaration: &Declaration| match declaration.definition {
            Definition::Imported(source) => Some(source),
            _ => None,
        };
        self.changed.keys().copied().chain(self.changed.values().filter_map(source))
    }

    pub fn note(&mut self, id: PredId, declaration: &Declaration) {
        self.changed.entry(id).or_insert_with(|| declaration.clone());
    }
}

impl Database {
    /// Sets a savepoint. Savepoints nest, and each must end while no call is running.
    pub fn begin(&mut self) {
        let own = self.modules.iter().filter(|(_, module)| !module.is_library);
        let modules = own.map(|(name, module)| (*name, module.clone())).collect();
        self.savepoints.push(Savepoint {
            generation: self.generation,
            changed: FxHashMap::default(),
            modules,
        });
    }

    /// Keeps what has changed since the newest savepoint.
    pub fn commit(&mut self, store: &mut Store) {
        let Some(savepoint) = self.savepoints.pop() else { return };
        let kept = self.kept_generation();
        for (id, declaration) in savepoint.changed {
            self.predicates[id.0 as usize].clauses.reclaim(store, 0, kept, &mut self.orphaned_code);
            if let Some(outer) = self.savepoints.last_mut() {
                outer.note(id, &declaration);
            }
        }
    }

    /// Undoes what has changed since the newest savepoint, and returns the predicates concerned.
    pub fn roll_back(&mut self, store: &mut Store) -> Vec<PredId> {
        let Some(savepoint) = self.savepoints.pop() else { return Vec::new() };
        self.modules.retain(|_, module| module.is_library);
        self.modules.extend(savepoint.modules);
        let restore = |(id, declaration): (PredId, Declaration)| {
            let predicate = &mut self.predicates[id.0 as usize];
            predicate.declaration = declaration;
            predicate.clauses.return_to(store, savepoint.generation, &mut self.orphaned_code);
            id
        };
        savepoint.changed.into_iter().map(restore).collect()
    }
}
