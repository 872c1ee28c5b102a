//! What a program in a sandbox may change and call.
//!
//! The host's predicates are *frozen*. So is each name of the library's that the host's clauses may call, as an undefined
//! predicate of `user`, since a definition there would take its place.
//!
//! Under an allow-list, a goal is checked by the module that it is looked up in, and every module that a program can name is
//! checked. The bodies of frozen clauses run in a *trusted* module instead, whose name is hidden, and which sees what their own does.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Machine;
use crate::compile::{Goal, Inlined};
use crate::database::{Clause, Definition, PredId};
use crate::term::{Atom, Fallible, Fault, Functor};

#[derive(Clone, Default)]
pub(crate) struct Access {
    allow_list: Option<Arc<AllowList>>,
    /// Whether the host itself is changing clauses.
    pub is_host_update: bool,
}

/// Its atoms are pinned.
struct AllowList {
    allowed: FxHashSet<Functor>,
    /// The trusted module of each module that has frozen clauses.
    trusted: FxHashMap<Atom, Atom>,
}

/// Adds the name of each goal that a clause could make, with its arity, or with `None` if it could be a closure.
fn note_mentions(clause: &Clause, mentions: &mut FxHashSet<(Atom, Option<usize>)>) {
    let (cells, (_, body)) = (clause.term.cells(), clause.parts());
    let data = clause.arguments().iter().filter(|argument| argument.is_compound());
    let mut open = Vec::from_iter(data.map(|&argument| (argument, false)));
    open.extend((!clause.is_fact()).then_some((body, true)));
    let mut seen = FxHashSet::default();
    while let Some((term, is_in_body)) = open.pop() {
        let Some(functor) = cells.functor(term).filter(|_| is_in_body || term.is_compound()) else {
            continue;
        };
        if !term.is_compound() || seen.insert(term) {
            mentions.insert((functor.name(), (!is_in_body).then_some(functor.arity())));
            open.extend(cells.arguments(term).iter().map(|&argument| (argument, is_in_body)));
        }
    }
}

impl Machine {
    /// Freezes all that the program and the host have defined, but for the `writable` names.
    pub fn freeze(&mut self, writable: &FxHashSet<Functor>) {
        let database = &self.program.database;
        let is_defined = |&id: &PredId| {
            !database.is_library(database[id].module) && database[id].definition() != Definition::Undefined
        };
        let mut frozen = Vec::from_iter(database.ids().filter(is_defined));
        let mut mentions = FxHashSet::default();
        for (_, clause) in frozen.iter().flat_map(|&id| database[id].clauses.iter()) {
            note_mentions(clause, &mut mentions);
        }
        for (name, written) in mentions {
            for (arity, article) in self.catalogue().named(self.store.text(name)) {
                if !article.private && !article.iso && written.is_none_or(|written| written == arity) {
                    frozen.push(self.program.database.intern(
                        &mut self.store,
                        Atom::USER,
                        Functor::new(name, arity),
                    ));
                }
            }
        }
        for id in frozen {
            self.program.database.declaration_mut(id).frozen = !writable.contains(&self.program[id].functor);
        }
    }

    /// Lets programs call only these of the library's predicates and the frozen ones, besides the language's own.
    pub fn allow_only(&mut self, allowed: FxHashSet<Functor>) {
        let mut trusted = FxHashMap::default();
        for id in self.program.database.ids() {
            let module = self.program[id].module;
            if self.program[id].declaration.frozen && !trusted.contains_key(&module) {
                let twin = self.store.atoms.hidden(&String::from(self.store.text(module)));
                self.program.database.modules.entry(twin).or_default().enclosing = Some(module);
                trusted.insert(module, twin);
            }
        }
        self.program.access.allow_list = Some(Arc::new(AllowList { allowed, trusted }));
        self.discard_code();
    }

    /// Refuses a change to a frozen predicate.
    #[inline]
    pub fn check_thawed(&mut self, id: PredId) -> Fallible<()> {
        if self.program[id].declaration.frozen { self.refuse_frozen(id) } else { Ok(()) }
    }

    /// Refuses a new definition, in any module, that would hide a frozen predicate of `user`.
    pub fn check_hides_nothing(&mut self, functor: Functor) -> Fallible<()> {
        self.program.database.find(Atom::USER, functor).map_or(Ok(()), |id| self.check_thawed(id))
    }

    #[cold]
    fn refuse_frozen(&mut self, id: PredId) -> Fallible<()> {
        let why = match self.program[id].definition() {
            Definition::Dynamic if self.program.access.is_host_update => return Ok(()),
            Definition::Undefined => "the host's rules use the library's predicate of this name",
            _ => "it belongs to the host, and is frozen in the sandbox",
        };
        Err(self.refuse_change(self.program[id].module, self.program[id].functor).with_message(why))
    }

    /// The module that the bodies of a predicate's clauses run in.
    #[inline]
    pub(super) fn body_module(&self, id: PredId) -> Atom {
        let predicate = &self.program[id];
        let list = self.program.access.allow_list.as_ref().filter(|_| predicate.declaration.frozen);
        list.and_then(|list| list.trusted.get(&predicate.module).copied()).unwrap_or(predicate.module)
    }

    /// The module that a trusted one stands for. Any other stands for itself.
    #[inline]
    pub(super) fn named_module(&self, module: Atom) -> Atom {
        let Some(list) = &self.program.access.allow_list else { return module };
        list.trusted.iter().find(|(_, twin)| **twin == module).map_or(module, |(named, _)| *named)
    }

    /// The module of the goals that the engine itself makes. Programs can name `system`, so an allow-list applies there.
    pub fn system_module(&self) -> Atom {
        if self.program.access.allow_list.is_some() { Atom::LIBRARY } else { Atom::SYSTEM }
    }

    /// Refuses a goal in `module` that reaches a predicate which the allow-list lacks.
    pub(super) fn check_allowed(&mut self, module: Atom, id: PredId) -> Fallible<()> {
        let (Some(list), database) = (&self.program.access.allow_list, &self.program.database) else {
            return Ok(());
        };
        let (predicate, functor) = (&database[id], database[id].functor);
        let is_trusted =
            database.is_library(module) && module != Atom::SYSTEM || self.named_module(module) != module;
        let is_guarded = predicate.declaration.frozen || database.is_library(predicate.module);
        if is_trusted || !is_guarded || list.allowed.contains(&functor) || self.is_language(functor) {
            return Ok(());
        }
        let indicator = self.predicate_indicator(self.program[id].module, functor);
        Err(Fault::permission("call", "procedure", indicator).with_message("the sandbox does not allow it"))
    }

    /// Whether compiled code may do what this predicate does without calling it.
    fn is_language(&mut self, functor: Functor) -> bool {
        let is_inlined = matches!(
            functor.parts(),
            (Atom::ONCE, 1) | (Atom::COLON, 2) | (Atom::COMPARE | Atom::ARG | Atom::FUNCTOR, 3)
        );
        is_inlined || Goal::is_closure_call(functor) || Inlined::of(functor) != Inlined::NONE || {
            let top = self.store.heap.top();
            let goal = self.store.skeleton(functor);
            let is_plain = matches!(Goal::of(self.store.cells(), goal), Goal::Plain);
            self.store.heap.truncate(top);
            !is_plain
        }
    }
}
