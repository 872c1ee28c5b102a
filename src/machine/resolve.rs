//! Finding the definition that a call reaches, and the code that runs it.
//!
//! A call always goes through the entry of its own module's predicate. That entry is routed on first use,
//! and routed again when that predicate changes or, if it borrows another's definition, when any of the same name
//! and arity does. That is how a program's definition takes over from the library's
//! even in code that is compiled already.

use super::catalogue::Catalogue;
use super::code::Instruction;
use super::registers::Address;
use super::{Machine, Unknown, fixed};
use crate::compile::{CompileOptions, Goal, Inlined, compile};
use crate::database::{Clause, CodeId, Definition, MetaArgument, PredId};
use crate::term::{Atom, Fallible, Fault, Flat, Functor, Tag};

/// More clauses than these are reached through the database's indexes instead of one decision tree.
const MAX_COMPILED_FACTS: usize = 64;
const MAX_COMPILED_CLAUSES: usize = 256;

/// The builtins and the prelude, which the machine knows only through these.
#[derive(Clone, Copy)]
pub(crate) struct Library {
    pub catalogue: Catalogue,
    /// Defines the library's predicate that a module sees under this functor, if it has one.
    pub load: fn(&mut Machine, Atom, Functor) -> Fallible<Option<PredId>>,
    /// Whether this is the name of a library, such as `lists`.
    pub is_library_name: fn(Catalogue, &str) -> bool,
}

impl Machine {
    /// The definition that a goal in `module` reaches: the module's own, `user`'s, or the library's.
    pub fn look_up(&mut self, module: Atom, functor: Functor) -> Fallible<Option<PredId>> {
        let found = match self.look_up_in_program(module, functor) {
            Some(id) => Some(id),
            None => (self.program.library.load)(self, module, functor)?,
        };
        found.map_or(Ok(()), |id| self.check_allowed(module, id))?;
        if let (Some(log), Some(id)) = (&mut self.program.call_log, found) {
            log.insert((module, id));
        }
        Ok(found)
    }

    /// Starts a new log of calls. Every entry is routed again, so its first call is logged and the rest cost no more.
    #[cfg(feature = "teach")]
    pub fn log_calls(&mut self) {
        self.program.call_log = Some(Default::default());
        let entries = self.program.database.ids().filter_map(|id| self.program.entries.existing(id));
        entries.for_each(|entry| entry.forget_route());
    }

    /// [`Machine::look_up`] without the library, unless `module` is part of it.
    pub fn look_up_in_program(&self, module: Atom, functor: Functor) -> Option<PredId> {
        self.note_look_up(module, functor);
        let defined_in = |module| {
            let mut id = self.program.database.find(module, functor)?;
            // The bound is for imports that go round in a circle.
            for _ in 0..self.program.database.modules.len() + 2 {
                match self.program[id].definition() {
                    Definition::Undefined => break,
                    Definition::Imported(source) => id = source,
                    _ => return Some(id),
                }
            }
            None
        };
        defined_in(module)
            .or_else(|| defined_in(self.program.database.modules.get(&module)?.enclosing?))
            .or_else(|| if self.program.database.is_library(module) { None } else { defined_in(Atom::USER) })
            .filter(|&id| self.program[id].module == module || !self.asks_for_library(module, functor))
    }

    /// Whether a goal is like `lists:last(List, Item)`, which passes over the program's own `last/2`.
    pub fn asks_for_library(&self, module: Atom, functor: Functor) -> bool {
        module != Atom::USER
            && !self.program.database.modules.contains_key(&module)
            && self.catalogue().documented(self.store.text(functor.name()), functor.arity()).is_some()
            && (self.program.library.is_library_name)(self.catalogue(), self.store.text(module))
    }

    /// Whether a program may not define a predicate with this name and arity.
    pub fn is_protected(&self, functor: Functor) -> bool {
        let (name, arity) = (self.store.text(functor.name()), functor.arity());
        name == "call" && arity > 0 || self.catalogue().articles(name, arity).any(|article| article.iso)
    }

    pub fn catalogue(&self) -> Catalogue {
        self.program.library.catalogue
    }

    /// Works out where calls of a predicate go, and goes there.
    pub(super) fn route(&mut self, id: PredId) -> Fallible<Address> {
        let (module, functor) = (self.program[id].module, self.program[id].functor);
        let entry = self.program.entries.of(id).get();
        let code = if Goal::is_closure_call(functor) {
            entry.code_stub.set(fixed::call_closure(module, id, functor.arity() - 1))
        } else if self.is_watched(module) {
            entry.code_stub.set(fixed::call_watched(id))
        } else {
            let Some(target) = self.look_up(module, functor)? else {
                return self.call_unknown(module, functor);
            };
            if target != id {
                self.program.database.note_borrower(id);
            }
            match self.entry_stub(id, target) {
                Some(stub) => entry.code_stub.set(stub),
                None => match self.call_cold(target) {
                    Some(next) => return Ok(next),
                    None => self.body(target),
                },
            }
        };
        entry.code.set(code);
        Ok(code)
    }

    /// The instruction that a call of `id` must pass on its way to the definition `target`, if any.
    fn entry_stub(&mut self, id: PredId, target: PredId) -> Option<Instruction> {
        let (module, declaration) = (self.program[id].module, &self.program[target].declaration);
        // Within the library, a goal is passed on as it came.
        let qualifies =
            declaration.meta.is_some() && !(id == target && self.program.database.is_library(module));
        let is_plain = |mode: &MetaArgument| matches!(mode, MetaArgument::Plain(_));
        let is_first_only = matches!(
            declaration.meta.as_deref(),
            Some([MetaArgument::Goal(_), rest @ ..]) if rest.iter().all(is_plain)
        );
        Some(match declaration.definition {
            Definition::Native(native) if self.is_between(target) => {
                fixed::call_between(module, target, native)
            }
            Definition::Native(native) => fixed::call_native(module, target, native),
            _ if declaration.det => fixed::call_det(module, target),
            _ if declaration.table.is_some() => fixed::call_tabled(target),
            _ if self.takes_context(target, module) => fixed::qualify(module, target),
            _ if self.starts_tracer(target) => fixed::call_marked(module, target),
            _ if qualifies && is_first_only => fixed::qualify_first(module, target, self.body(target)),
            _ if qualifies => fixed::qualify(module, target),
            // The interpreter runs the clauses alone, which checks that a shortcut charges as they do.
            _ if self.env.flags.interprets() => return None,
            _ => fixed::call_native(module, target, declaration.shortcut?),
        })
    }

    fn is_between(&self, id: PredId) -> bool {
        let predicate = &self.program[id];
        predicate.functor == Functor::new(Atom::BETWEEN, 3)
            && self.program.database.is_library(predicate.module)
    }

    pub(super) fn call_unknown(&mut self, module: Atom, functor: Functor) -> Fallible<Address> {
        let indicator = self.predicate_indicator(module, functor);
        let procedure = self.store.atom("procedure");
        let formal = self.store.named("existence_error", &[procedure, indicator]);
        let error = self.store.compound(Atom::ERROR, &[formal, indicator]);
        match self.unknown_in(module) {
            Unknown::Error => Err(Fault::throw(error)),
            Unknown::Fail => Ok(fixed::fail()),
            Unknown::Warning => {
                let warning = self.store.atom("warning");
                let print = self.store.named("print_message", &[warning, error]);
                let goal = self.store.compound(Atom::COMMA, &[print, Atom::FAIL.into()]);
                self.call(goal, self.system_module(), super::Counting::Free)
            }
        }
    }

    /// Puts the caller's module on each goal argument of a meta-predicate, and goes to its clauses. A transparent
    /// predicate gets that module as its context instead.
    pub(super) fn qualify_arguments(&mut self, module: Atom, id: PredId) -> Address {
        if self.takes_context(id, module) {
            return self.call_transparent(module, id);
        }
        self.qualify_registers(module, id);
        self.body(id)
    }

    #[inline]
    pub(super) fn qualify_registers(&mut self, module: Atom, id: PredId) {
        for position in 0..self.program[id].functor.arity() {
            let arguments =
                match self.program[id].declaration.meta.as_deref().and_then(|modes| modes.get(position)) {
                    None | Some(MetaArgument::Plain(_)) => continue,
                    Some(MetaArgument::Sensitive(_)) => 0,
                    Some(&MetaArgument::Goal(arguments)) => usize::from(arguments),
                };
            let mut goal = self.registers[position];
            if self.store.matching::<2>(goal, Atom::COLON).is_none() {
                goal = self.store.compound(Atom::COLON, &[module.into(), goal]);
            }
            self.registers[position] = self.prepare_lambda(id, goal, arguments).unwrap_or(goal);
        }
    }

    /// Where a predicate's own clauses start.
    #[inline(always)]
    pub(super) fn body(&mut self, id: PredId) -> Address {
        self.program
            .entries
            .existing(id)
            .and_then(|entry| entry.body.get())
            .unwrap_or_else(|| self.prepare_body(id))
    }

    #[cold]
    fn prepare_body(&mut self, id: PredId) -> Address {
        let (entry, start) = (self.program.entries.of(id).get(), self.now());
        entry.compiled.set(self.compile_predicate(id));
        self.program.preparation += self.time_since(start);
        let body = match entry.compiled.get() {
            Some(code) => self.program.code.start(code),
            None => entry.body_stub.set(fixed::call_clauses(id)),
        };

        entry.body.set(Some(body));
        body
    }

    fn compile_predicate(&mut self, id: PredId) -> Option<CodeId> {
        let predicate = &self.program[id];
        if predicate.definition() != Definition::Static || predicate.clauses.len() > MAX_COMPILED_CLAUSES {
            return None;
        }
        let clauses: Vec<&Clause> = predicate.clauses.iter().map(|(_, clause)| clause).collect();
        let facts = clauses.iter().filter(|clause| clause.is_fact()).count();
        // Strings and floats are keys to an index, but not to the tree.
        let boxed =
            clauses.iter().filter(|c| c.arguments().first().is_some_and(|first| first.is(Tag::Box))).count();
        if facts > MAX_COMPILED_FACTS && facts == clauses.len() || boxed > 1 {
            return None;
        }
        let terms = clauses.into_iter().map(|clause| clause.term.clone()).collect();
        self.compile_clauses(id, terms, false)
    }

    /// `None` if the clauses have to be interpreted.
    pub(super) fn compile_clauses(
        &mut self,
        id: PredId,
        clauses: Vec<Flat>,
        barrier_given: bool,
    ) -> Option<CodeId> {
        if self.env.flags.interprets() {
            return None;
        }
        let predicate = &self.program[id];
        let counted = !predicate.declaration.uncounted;
        let options = CompileOptions {
            module: self.body_module(id),
            counted,
            coroutines: self.program.coroutines,
            barrier_given,
            memory_limit: self.store.memory_limit,
        };
        let emitted =
            compile(&clauses.iter().collect::<Vec<_>>(), predicate.functor.arity(), options).ok()?;
        Some(self.link(&emitted, clauses))
    }

    /// Must follow any change to a predicate's declaration or to a static predicate's clauses.
    pub fn note_change(&mut self, id: PredId) {
        let predicate = &self.program[id];
        if predicate.definition() != Definition::Undefined
            && !self.program.database.is_library(predicate.module)
        {
            self.program.redefined = self.program.redefined.with(Inlined::of(predicate.functor));
        }
        if let Some(entry) = self.program.entries.existing(id) {
            entry.forget_route();
            entry.body.set(None);
            entry.compiled.take().into_iter().for_each(|code| self.program.code.retire(code));
        }
        self.program.database.take_borrowers(id, |borrower| {
            self.program.entries.existing(borrower).into_iter().for_each(|entry| entry.forget_route());
        });
    }

    /// Makes every predicate compile again when it is next called.
    pub fn discard_code(&mut self) {
        self.program.database.ids().for_each(|id| self.note_change(id));
        self.program.database.orphan_code();
        self.forget_outlines();
    }

    /// Must come before the first attributed variable is made: until then, heads are compiled to wake nothing.
    #[inline]
    pub fn allow_coroutines(&mut self) {
        if !std::mem::replace(&mut self.program.coroutines, true) {
            self.discard_code();
        }
    }
}
