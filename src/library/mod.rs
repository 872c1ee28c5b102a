//! The loading of the catalogue's predicates on first use: a new engine starts with none of them.
//!
//! Builtins live in the module `system`. Each prelude file has a module of its own, named after it with a
//! `$` in front, where its private predicates stay. Private builtins live in [`Atom::LIBRARY`], from which
//! every private predicate can be called. No program can name those modules, since their names are hidden atoms.

pub(crate) mod entries;
pub(crate) mod help;
#[cfg(all(test, feature = "puzzles", feature = "teach"))]
mod reference;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::database::{Clause, End, PredId};
use crate::load::{declare_in_library, is_library_name, rule_source, translate};
use crate::machine::catalogue::{Article, Body, Catalogue, Package, prelude_module};
use crate::machine::{Library, Machine, Native, SavedState, State};
use crate::syntax::{Operators, ReadOptions, Reader};
use crate::term::{Atom, Cell, Fallible, Functor, HeapIndex, Store};

// `PACKAGE`: the builtins and the prelude, without what belongs to a feature.
include!(concat!(env!("OUT_DIR"), "/package_library.rs"));

/// The library that loads the predicates of these packages.
pub(crate) fn of(packages: &'static [&'static Package]) -> Library {
    Library { catalogue: Catalogue(packages), load, is_library_name }
}

fn load(m: &mut Machine, caller: Atom, functor: Functor) -> Fallible<Option<PredId>> {
    let from_library = m.program.database.is_library(caller) && caller != Atom::SYSTEM;
    let own_topic = m.store.text(caller).strip_prefix('$').filter(|_| from_library);
    let is_own =
        |article: &&Article| matches!(article.body, Body::Prolog { .. }) && own_topic == Some(article.topic);
    let is_shared = |article: &&Article| {
        !article.private || caller == Atom::LIBRARY || from_library && matches!(article.body, Body::Native(_))
    };
    let candidates = || m.catalogue().articles(m.store.text(functor.name()), functor.arity());
    let Some(article) = candidates().find(is_own).or_else(|| candidates().find(is_shared)) else {
        return Ok(None);
    };
    let name = m.store.text(functor.name());
    if m.catalogue().is_hidden_name(name) && m.store.atoms.find(name) == Some(functor.name()) {
        return Ok(None);
    }
    // As in other systems, these names are the program's own until it asks for them.
    if article.needs_import() && !from_library && m.field_in(caller).is_none() {
        return Ok(None);
    }
    let module = match article.body {
        Body::Native(_) if article.private => Atom::LIBRARY,
        Body::Native(_) => Atom::SYSTEM,
        Body::Prolog { .. } => prelude_module(m, article.topic),
    };
    if let Some(loaded) = m.look_up_in_program(module, functor) {
        return Ok(Some(loaded));
    }
    match article.body {
        Body::Native(function) => {
            return Ok(Some(m.define_native(module, functor, Native::Builtin(function))));
        }
        Body::Prolog { clauses, counted } => {
            // A predicate must not be left with only some of its clauses, and errors are reported with the library.
            let (start, before) = (m.now(), m.store.memory_outside_heap() - m.store.atoms.bytes());
            m.without_limits(|m| load_clauses(m, module, clauses, counted))?;
            // The library is of a fixed size, and an engine that has used much of it must have no less room.
            let bytes = (m.store.memory_outside_heap() - m.store.atoms.bytes()).saturating_sub(before);
            m.store.release(bytes);
            m.program.database.library_bytes += bytes;
            m.program.preparation += m.time_since(start);
        }
    }
    Ok(m.look_up_in_program(module, functor))
}

/// The prelude is read with these, whatever the program has done to its own.
#[derive(Default)]
struct PreludeOperators(Option<Arc<Operators>>);

impl State for PreludeOperators {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }
}

fn prelude_operators(store: &mut Store) -> Arc<Operators> {
    let mut operators = Operators::new(store);
    operators.add_clpfd(store);
    Arc::new(operators)
}

/// Puts hidden atoms in the place of those names that stand for them in a clause of the prelude.
fn hide_names(m: &mut Machine, clause: Cell) {
    let compounds: Vec<Cell> = m.store.subterms(clause).filter(|term| term.is_compound()).collect();
    for term in compounds {
        let (first, arity) = m.store.cells().argument_range(term);
        for place in (term.index().0..first.0 + arity).map(HeapIndex) {
            let word = m.store.cells().at(place);
            let Some(name) = word.as_atom().or(word.as_functor().map(Functor::name)) else { continue };
            if m.catalogue().is_hidden_name(m.store.text(name)) {
                let text = String::from(m.store.text(name));
                let hidden =
                    match text.strip_prefix('$').filter(|topic| m.catalogue().has_prelude_file(topic)) {
                        Some(topic) => prelude_module(m, topic),
                        None => m.store.atoms.hidden(&text),
                    };
                m.store.heap.set(
                    place,
                    word.as_functor().map_or(hidden.into(), |own| Functor::new(hidden, own.arity()).cell()),
                );
            }
        }
    }
}

fn load_clauses(m: &mut Machine, module: Atom, text: &str, counted: bool) -> Fallible<()> {
    let (PreludeOperators(operators), store) = m.state();
    let operators = Arc::clone(operators.get_or_insert_with(|| prelude_operators(store)));
    let (mut reader, options) = (Reader::new(text, 0), ReadOptions::default());
    while let Some(parsed) = reader.read(&mut m.store, &operators, &options).map_err(|error| error.fault())? {
        hide_names(m, parsed.term);
        if let Some([directive]) = m.store.matching(parsed.term, Atom::NECK) {
            declare_in_library(m, module, directive)?;
            continue;
        }
        let term = translate(m, parsed.term)?;
        let new = m.prepare_clause(term, module)?;
        let id = m.program.database.intern(&mut m.store, module, new.functor);
        let source = rule_source(&m.store, &parsed, &new);
        m.add_clause(id, Clause { source, ..Clause::new(new.flat) }, End::Back)?;
        m.declare(id, |declaration| declaration.uncounted = !counted);
    }
    Ok(())
}
