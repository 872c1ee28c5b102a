//! Changing the program: the rules on who may define what, and keeping compiled code in step.

use super::determinism::DOLLAR;
use super::tabling::ChangeKind;
use super::{MAX_PREDICATE_ARITY, Machine, Native};
use crate::compile::Goal;
use crate::database::{Clause, ClauseId, Declaration, Definition, End, NativeId, PredId};
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, Flat, Functor};

/// The predicates with which a program rewrites what is loaded. They are the only ones that it may give `system`.
pub(crate) const EXPANSION_HOOKS: [Functor; 4] = [
    Functor::new(Atom::TERM_EXPANSION, 2),
    Functor::new(Atom::GOAL_EXPANSION, 2),
    Functor::new(Atom::TERM_EXPANSION, 4),
    Functor::new(Atom::GOAL_EXPANSION, 4),
];

/// A clause that has been checked and is ready to be added.
pub(crate) struct NewClause {
    pub module: Atom,
    pub functor: Functor,
    /// The clause as it will be stored, still on the heap.
    pub term: Cell,
    pub flat: Flat,
}

impl Machine {
    /// Checks a clause as `assertz/1` does, and copies it.
    pub fn prepare_clause(&mut self, clause: Cell, module: Atom) -> Fallible<NewClause> {
        let (body_module, clause) = self.strip_module(clause, module);
        let (head, body) = Goal::split_clause(self.store.cells(), clause);
        let (module, head) = self.strip_module(head, body_module);
        let functor = self.head_functor(head)?;
        let term = if body == Cell::TRUE && functor != Functor::new(Atom::NECK, 2) {
            head
        } else {
            let mut body = self.convert_body(body)?;
            if module != body_module {
                body = self.store.compound(Atom::COLON, &[body_module.into(), body]);
            }
            self.store.compound(Atom::NECK, &[head, body])
        };
        let mut flat = self.store.flatten(term, Attributes::Drop)?;
        if flat.has_sharing() && self.store.is_cyclic(term) {
            return Err(Fault::representation("acyclic_term"));
        }
        if term != head && flat.words().contains(&DOLLAR.into()) {
            let copy = self.store.restore(&flat);
            self.expand_dollars(copy)?;
            flat = self.store.flatten(copy, Attributes::Drop)?;
        }
        Ok(NewClause { module, functor, term, flat })
    }

    /// The functor of a dereferenced head that has no module.
    #[inline(always)]
    pub fn head_functor(&self, head: Cell) -> Fallible<Functor> {
        match self.store.cells().functor(head) {
            Some(functor) if functor.parts() == (Atom::COLON, 2) => {
                Err(Fault::expected("module", self.store.cells().argument(head, 0)))
            }
            Some(functor) if functor.arity() > MAX_PREDICATE_ARITY => {
                Err(Fault::representation("max_procedure_arity"))
            }
            Some(functor) => Ok(functor),
            None => Err(Fault::expected("callable", head)),
        }
    }

    /// `Name/Arity`, with the module in front unless that is `user` or the library's.
    pub fn predicate_indicator(&mut self, module: Atom, functor: Functor) -> Cell {
        let (module, indicator) = (self.named_module(module), self.store.indicator(functor));
        if module == Atom::USER || self.program.database.is_library(module) {
            return indicator;
        }
        self.store.compound(Atom::COLON, &[module.into(), indicator])
    }

    /// The error for a change to a predicate that does not allow it.
    pub fn refuse_change(&mut self, module: Atom, functor: Functor) -> Fault {
        let module = if self.is_protected(functor) { Atom::USER } else { module };
        Fault::permission("modify", "static_procedure", self.predicate_indicator(module, functor))
    }

    /// The predicate that a definition in `module` goes to: the one it has imported, or else its own.
    pub fn definable(&mut self, module: Atom, functor: Functor) -> Fallible<PredId> {
        let module = self.named_module(module);
        let is_library = self.program.database.is_library(module);
        let own = if is_library {
            self.look_up(module, functor)?
        } else {
            self.program.database.find(module, functor)
        };
        own.map_or(Ok(()), |id| self.check_thawed(id))?;
        match own.map(|id| (id, self.program[id].definition())) {
            Some((id, Definition::Dynamic)) => Ok(id),
            Some((id, Definition::Static)) if !is_library => Ok(id),
            Some((_, Definition::Imported(source)))
                if self.program[source].definition() == Definition::Dynamic =>
            {
                self.check_thawed(source).map(|()| source)
            }
            Some((_, Definition::Native(_))) => Err(self.refuse_change(module, functor)),
            _ if module == Atom::SYSTEM && EXPANSION_HOOKS.contains(&functor) => {
                let id = self.program.database.intern(&mut self.store, module, functor);
                self.declare(id, |declaration| declaration.definition = Definition::Dynamic);
                Ok(id)
            }
            _ if is_library || self.is_protected(functor) => Err(self.refuse_change(module, functor)),
            _ if functor.arity() > MAX_PREDICATE_ARITY => Err(Fault::representation("max_procedure_arity")),
            _ => {
                self.check_hides_nothing(functor)?;
                self.store.check_room(0)?;
                Ok(self.program.database.intern(&mut self.store, module, functor))
            }
        }
    }

    /// The predicate that `assertz/1` and its kin may change, which becomes dynamic if it is new.
    #[inline]
    pub fn dynamic_predicate(&mut self, module: Atom, functor: Functor) -> Fallible<PredId> {
        let id = self.definable(module, functor)?;
        match self.program[id].definition() {
            Definition::Dynamic => {}
            Definition::Static => return Err(self.refuse_change(module, functor)),
            _ => self.declare(id, |declaration| declaration.definition = Definition::Dynamic),
        }
        Ok(id)
    }

    pub fn declare(&mut self, id: PredId, change: impl FnOnce(&mut Declaration)) {
        let (old, redefined) = (self.program[id].declaration.clone(), self.program.redefined);
        change(self.program.database.declaration_mut(id));
        self.note_change(id);
        let new = &self.program[id].declaration;
        if self.program.redefined != redefined {
            // No table has noted the goals that were compiled in line.
            self.abolish_tables(|_, _| true);
        } else if *new != old {
            let is_first_assertion = old.definition == Definition::Undefined
                && *new == Declaration { definition: Definition::Dynamic, ..old };
            let change = if is_first_assertion { ChangeKind::DynamicClauses } else { ChangeKind::Definition };
            self.invalidate_tables(id, change);
        }
    }

    /// Adds a clause. A predicate that had no definition becomes static.
    pub fn add_clause(&mut self, id: PredId, clause: Clause, end: End) -> Fallible<ClauseId> {
        let is_asserted = clause.origin.file == 0;
        if !clause.is_fact() && !self.program.database.is_library(self.program[id].module) {
            self.expect_occurs_check(&clause);
            self.program.outlines.note_rule(clause.term.words());
        }
        let added = self.program.database.add(&mut self.store, id, clause, end)?;
        if self.program[id].definition() != Definition::Dynamic {
            self.declare(id, |declaration| declaration.definition = Definition::Static);
            self.invalidate_tables(id, ChangeKind::Definition);
        } else {
            self.invalidate_tables(
                id,
                if is_asserted { ChangeKind::DynamicClauses } else { ChangeKind::Definition },
            );
        }
        Ok(added)
    }

    /// Returns false if the clause was gone already.
    pub fn erase_clause(&mut self, id: PredId, clause: ClauseId) -> bool {
        if self.program[id].definition() != Definition::Dynamic {
            self.note_change(id);
            self.invalidate_tables(id, ChangeKind::Definition);
        } else {
            self.invalidate_tables(id, ChangeKind::DynamicClauses);
        }
        self.program.database.erase(&mut self.store, id, clause)
    }

    /// Removes a predicate's clauses and all that was declared about it.
    pub fn abolish(&mut self, id: PredId) {
        let clauses: Vec<ClauseId> = self.program[id].clauses.iter().map(|(clause, _)| clause).collect();
        for clause in clauses {
            self.program.database.erase(&mut self.store, id, clause);
        }
        self.declare(id, |declaration| *declaration = Declaration::default());
    }

    /// Makes a predicate native, whatever it was.
    pub fn define_native(&mut self, module: Atom, functor: Functor, native: Native) -> PredId {
        let id = self.program.database.intern(&mut self.store, module, functor);
        let own = match self.program[id].definition() {
            Definition::Native(own) => {
                self.program.natives[own.0 as usize] = native;
                own
            }
            _ => {
                self.program.natives.push(native);
                NativeId(self.program.natives.len() as u32 - 1)
            }
        };
        let definition = Definition::Native(own);
        self.abolish(id);
        self.declare(id, |declaration| declaration.definition = definition);
        id
    }
}
