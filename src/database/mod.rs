//! The program: modules, predicates, their clauses and the indexes over them.
//!
//! It holds no code and no pointer, so a copy of it is a working program for another engine. Copies share their clauses
//! and indexes until they change them.

mod chains;
mod clause;
mod clauses;
mod index;
mod names;
mod positions;
mod predicate;
mod savepoint;
mod shape;

use rustc_hash::FxHashMap;

pub(crate) use clause::{Clause, ClauseOrigin, Matching, RuleSource};
pub(crate) use clauses::{ClauseCode, ClauseId, Clauses, CodeId, Cursor, End, Generation};
use names::Names;
pub(crate) use predicate::{Declaration, Definition, MetaArgument, NativeId, PredId, Predicate, TableMode};
use savepoint::Savepoint;

use crate::syntax::Operator;
use crate::term::{Atom, AtomMarks, Fallible, Functor, Store};

/// What a predicate costs before it has clauses, here and in the machine.
const PREDICATE_BYTES: usize = 512;

#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    pub exports: Vec<Functor>,
    /// The operators that it exports. Their names are also in an operator table, which keeps those atoms.
    pub operators: Vec<(Atom, Operator)>,
    /// A module of the prelude, which never looks in `user`.
    pub is_library: bool,
    /// For a unit of tests, the module around it, whose predicates it sees.
    pub enclosing: Option<Atom>,
}

#[derive(Default)]
pub(crate) struct Database {
    predicates: Vec<Predicate>,
    names: Names,
    pub modules: FxHashMap<Atom, Module>,
    /// The places of predicates that have been collected.
    free: Vec<PredId>,
    /// What the library's clauses take, which does not count against the limit.
    pub library_bytes: usize,
    generation: Generation,
    savepoints: Vec<Savepoint>,
    /// The code of clauses that are gone, for the machine to free.
    pub orphaned_code: Vec<CodeId>,
}

impl Database {
    #[inline]
    pub fn find(&self, module: Atom, functor: Functor) -> Option<PredId> {
        self.names.find(&self.predicates, module, functor)
    }

    /// The predicate's id, which is made if need be.
    pub fn intern(&mut self, store: &mut Store, module: Atom, functor: Functor) -> PredId {
        self.find(module, functor).unwrap_or_else(|| {
            let id = self.free.pop().unwrap_or(PredId(self.predicates.len() as u32));
            store.charge(PREDICATE_BYTES);
            match self.predicates.get_mut(id.0 as usize) {
                Some(place) => *place = Predicate::new(module, functor),
                None => self.predicates.push(Predicate::new(module, functor)),
            }
            self.names.insert(id, module, functor);
            id
        })
    }

    /// Forgets each predicate that has no definition and no declaration and is not `used`, and returns their ids, which
    /// will be given to others.
    pub fn collect(&mut self, store: &mut Store, mut used: Vec<bool>) -> Vec<PredId> {
        let imported = self.predicates.iter().filter_map(|predicate| match predicate.definition() {
            Definition::Imported(source) => Some(source),
            _ => None,
        });
        let saved = self.savepoints.iter().flat_map(Savepoint::predicates);
        imported.chain(saved).chain(self.free.iter().copied()).for_each(|id| used[id.0 as usize] = true);
        let is_unused = |&id: &PredId| !used[id.0 as usize] && self[id].declaration == Declaration::default();
        let unused: Vec<PredId> = self.ids().rev().filter(is_unused).collect();
        let mut is_kept = vec![true; self.predicates.len()];
        for &id in &unused {
            let vacant = Predicate::new(Atom::SYSTEM, Functor::new(Atom::EMPTY, 0));
            let Predicate { clauses, .. } = std::mem::replace(&mut self.predicates[id.0 as usize], vacant);
            store.release(PREDICATE_BYTES + clauses.bytes());
            is_kept[id.0 as usize] = false;
        }
        self.names.retain(|id| is_kept[id.0 as usize]);
        self.free.extend(&unused);
        unused
    }

    /// What the predicates take without their clauses.
    pub fn predicate_bytes(&self) -> usize {
        (self.predicates.len() - self.free.len()) * PREDICATE_BYTES
    }

    pub fn namesakes(&self, functor: Functor) -> &[PredId] {
        self.names.namesakes(functor)
    }

    /// The predicates that a module has mentioned.
    pub fn in_module(&self, module: Atom) -> &[PredId] {
        self.names.in_module(module)
    }

    /// Notes that calls of a predicate go to the definition of one of its namesakes.
    pub fn note_borrower(&mut self, id: PredId) {
        self.names.note_borrower(id, self[id].functor);
    }

    /// Visits the namesakes whose calls a change to a predicate may send elsewhere. Each must be noted again.
    pub fn take_borrowers(&mut self, id: PredId, visit: impl FnMut(PredId)) {
        self.names.take_borrowers(self[id].functor, visit);
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = PredId> + DoubleEndedIterator + use<> {
        (0..self.predicates.len() as u32).map(PredId)
    }

    #[inline]
    pub fn is_library(&self, module: Atom) -> bool {
        matches!(module, Atom::SYSTEM | Atom::LIBRARY)
            || module != Atom::USER && self.modules.get(&module).is_some_and(|module| module.is_library)
    }

    /// Must come before a change to a predicate, so that a rollback can undo it.
    #[inline]
    fn note_change(&mut self, id: PredId) {
        // What the library loads on first use is no change to the program.
        if self.savepoints.last().is_some_and(|savepoint| !savepoint.knows(id))
            && (!self.is_library(self[id].module)
                || self[id].definition() == Definition::Dynamic
                || matches!(self[id].functor.name(), Atom::TERM_EXPANSION | Atom::GOAL_EXPANSION))
            && let Some(savepoint) = self.savepoints.last_mut()
        {
            savepoint.note(id, &self.predicates[id.0 as usize].declaration);
        }
    }

    pub fn declaration_mut(&mut self, id: PredId) -> &mut Declaration {
        self.note_change(id);
        &mut self.predicates[id.0 as usize].declaration
    }

    /// The clauses, for reading through cursors and indexes.
    #[inline]
    pub fn reader(&mut self, id: PredId) -> &mut Clauses {
        &mut self.predicates[id.0 as usize].clauses
    }

    #[inline]
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// The newest generation that a rollback could return to.
    pub fn kept_generation(&self) -> Generation {
        self.savepoints.last().map_or(Generation::default(), |savepoint| savepoint.generation)
    }

    pub fn add(&mut self, store: &mut Store, id: PredId, clause: Clause, end: End) -> Fallible<ClauseId> {
        self.generation.0 += 1;
        self.note_change(id);
        self.predicates[id.0 as usize].clauses.add(store, clause, end, self.generation)
    }

    /// Removes a clause for all later calls. Returns false if it was gone already.
    pub fn erase(&mut self, store: &mut Store, id: PredId, clause: ClauseId) -> bool {
        self.generation.0 += 1;
        let (generation, kept) = (self.generation, self.kept_generation());
        self.note_change(id);
        let clauses = &mut self.predicates[id.0 as usize].clauses;
        clauses.erase(store, clause, generation, kept, &mut self.orphaned_code)
    }

    /// Ends the newest [`Clauses::hold`] on a predicate.
    #[inline]
    pub fn release(&mut self, store: &mut Store, id: PredId) {
        let kept = self.kept_generation();
        self.predicates[id.0 as usize].clauses.release(store, kept, &mut self.orphaned_code);
    }

    /// A copy that has all that has changed under the open savepoints, and that is charged to `other`.
    pub fn duplicate(&mut self, store: &mut Store, other: &mut Store) -> Self {
        let copy = |Predicate { module, functor, declaration, clauses }: &mut Predicate| Predicate {
            module: *module,
            functor: *functor,
            declaration: declaration.clone(),
            clauses: clauses.duplicate(store, &mut self.orphaned_code),
        };
        let predicates = self.predicates.iter_mut().map(copy).collect();
        let (names, modules, free) = (self.names.clone(), self.modules.clone(), self.free.clone());
        let (savepoints, orphaned_code) = Default::default();
        let mut copy = Self { predicates, names, modules, free, savepoints, orphaned_code, ..*self };
        other.charge(copy.bytes());
        for predicate in &mut copy.predicates {
            predicate.clauses.reclaim(other, 0, Generation::default(), &mut copy.orphaned_code);
        }
        copy
    }

    /// The memory that has been charged for all of it.
    pub fn bytes(&self) -> usize {
        let clauses: usize = self.predicates.iter().map(|predicate| predicate.clauses.bytes()).sum();
        (self.predicate_bytes() + clauses).saturating_sub(self.library_bytes)
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        for Predicate { module, functor, clauses, .. } in &self.predicates {
            marks.words(&[(*module).into(), functor.cell()]);
            clauses.mark_atoms(marks);
        }
    }

    /// Takes the code of every clause that has its own.
    pub fn orphan_code(&mut self) {
        self.predicates.iter_mut().for_each(|predicate| predicate.clauses.take_code(&mut self.orphaned_code));
    }
}

impl std::ops::Index<PredId> for Database {
    type Output = Predicate;

    #[inline]
    fn index(&self, id: PredId) -> &Predicate {
        &self.predicates[id.0 as usize]
    }
}
