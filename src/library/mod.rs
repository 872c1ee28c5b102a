//! The loading of the catalogue's predicates on first use: a new engine starts with none of them.
//!
//! Builtins live in the module `system`. Each prelude file has a module of its own, named after it with a
//! `$` in front, where its private predicates stay.

pub(crate) mod help;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use crate::catalogue::{Article, Body, articles, documented, prelude_module};
use crate::database::{Clause, End, PredId};
use crate::load::{declare_in_library, is_library_name, rule_source, translate};
use crate::machine::{Library, Machine, Native, State};
use crate::syntax::{Operators, ReadOptions, Reader};
use crate::term::{Atom, Fallible, Functor, Store};

pub(crate) const LIBRARY: Library = Library { load, is_protected, is_named_by };

fn is_protected(name: &str, arity: usize) -> bool {
    name == "call" && arity > 0 || articles(name, arity).any(|article| article.iso)
}

fn is_named_by(module: &str, name: &str, arity: usize) -> bool {
    documented(name, arity).is_some() && is_library_name(module)
}

fn load(m: &mut Machine, caller: Atom, functor: Functor) -> Fallible<Option<PredId>> {
    let from_library = m.database.is_library(caller);
    let own_topic = m.store.text(caller).strip_prefix('$').filter(|_| from_library);
    let is_own =
        |article: &&Article| matches!(article.body, Body::Prolog { .. }) && own_topic == Some(article.topic);
    let is_shared = |article: &&Article| {
        !article.private || caller == Atom::SYSTEM || from_library && matches!(article.body, Body::Native(_))
    };
    let candidates = || articles(m.store.text(functor.name()), functor.arity());
    let Some(article) = candidates().find(is_own).or_else(|| candidates().find(is_shared)) else {
        return Ok(None);
    };
    let module = match article.body {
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
            let start = Instant::now();
            m.without_limits(|m| load_clauses(m, module, clauses, counted))?;
            m.preparation += start.elapsed();
        }
    }
    Ok(m.look_up_in_program(module, functor))
}

/// The prelude is read with these, whatever the program has done to its own.
#[derive(Default)]
struct PreludeOperators(Option<Arc<Operators>>);

impl State for PreludeOperators {}

fn prelude_operators(store: &mut Store) -> Arc<Operators> {
    let mut operators = Operators::new(store);
    operators.add_clpfd(store);
    Arc::new(operators)
}

fn load_clauses(m: &mut Machine, module: Atom, text: &str, counted: bool) -> Fallible<()> {
    let (PreludeOperators(operators), store) = m.state();
    let operators = Arc::clone(operators.get_or_insert_with(|| prelude_operators(store)));
    let (mut reader, options) = (Reader::new(text, 0), ReadOptions::default());
    while let Some(parsed) = reader.read(&mut m.store, &operators, &options).map_err(|error| error.fault())? {
        if let Some([directive]) = m.store.matching(parsed.term, Atom::NECK) {
            declare_in_library(m, module, directive)?;
            continue;
        }
        let term = translate(m, parsed.term)?;
        let new = m.prepare_clause(term, module)?;
        let id = m.database.intern(&mut m.store, module, new.functor);
        let source = rule_source(&m.store, &parsed, &new);
        m.add_clause(id, Clause { source, ..Clause::new(new.flat) }, End::Back)?;
        m.declare(id, |declaration| declaration.uncounted = !counted);
    }
    Ok(())
}
