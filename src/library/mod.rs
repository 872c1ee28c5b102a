//! The catalogue of builtins and prelude predicates, and their loading on first use.
//!
//! The build script makes the catalogue from the `%!` headers in `src/` and `prelude/`, so each predicate
//! is declared once, with its documentation, and a new engine starts with none of them loaded.
//!
//! Builtins live in the module `system`. Each prelude file has a module of its own, named after it with a
//! `$` in front, where its private predicates stay.

pub(crate) mod help;
#[cfg(test)]
mod reference;

use std::sync::Arc;
use std::time::Instant;

use crate::builtins::invoke;
use crate::database::{Clause, End, Module, PredId};
use crate::machine::{Library, Machine, Native, Outcome};
use crate::syntax::{Operators, ReadOptions, Reader};
use crate::term::{Atom, Fallible, Functor, Store};

/// The predicates that are declared and documented together.
pub(crate) struct Article {
    /// The name of the file that they are in.
    pub topic: &'static str,
    /// Their header lines, then the description.
    pub documentation: &'static str,
    pub iso: bool,
    pub private: bool,
    pub body: Body,
}

impl Article {
    /// The lines of the headers, and those of the description.
    pub fn parts(&self) -> (Vec<&'static str>, Vec<&'static str>) {
        let is_header = |line: &&str| {
            line.ends_with('.') && line.rsplit_once(" is ").is_some_and(|(_, last)| !last.contains(' '))
        };
        let mut headers: Vec<&str> = self.documentation.lines().collect();
        let count = headers.iter().copied().take_while(is_header).count().min(headers.len() - 1);
        let description = headers.split_off(count);
        (headers, description)
    }
}

pub(crate) enum Body {
    Native(fn(&mut Machine) -> Fallible<Outcome>),
    /// The calls in clauses from `prelude/builtins/` are not counted.
    Prolog {
        clauses: &'static str,
        counted: bool,
    },
}

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

pub(crate) const LIBRARY: Library = Library { load, is_protected, is_named_by };

/// Every predicate's name and arity, in order, with its article.
pub(crate) fn predicates() -> impl Iterator<Item = (&'static str, usize, &'static Article)> {
    INDEX.iter().map(|&(name, arity, article)| (name, arity, &ARTICLES[article]))
}

fn articles(name: &str, arity: usize) -> impl Iterator<Item = &'static Article> {
    let first = INDEX.partition_point(|entry| (entry.0, entry.1) < (name, arity));
    INDEX[first..]
        .iter()
        .take_while(move |entry| (entry.0, entry.1) == (name, arity))
        .map(|entry| &ARTICLES[entry.2])
}

/// The article on a predicate that programs can call.
pub(crate) fn documented(name: &str, arity: usize) -> Option<&'static Article> {
    articles(name, arity).find(|article| !article.private)
}

/// Whether the headers of a predicate all give the argument at `position`, from 0, one of these modes.
pub(crate) fn has_mode(name: &str, arity: usize, position: usize, wanted: &[char]) -> bool {
    let headers = documented(name, arity).into_iter().flat_map(|article| article.parts().0);
    let modes = headers.filter_map(|header| {
        Some(header.strip_prefix(name)?.strip_prefix('(')?.split(", ").collect::<Vec<_>>())
    });
    let mut modes = modes.filter(|modes| modes.len() == arity).peekable();
    modes.peek().is_some() && modes.all(|modes| modes[position].starts_with(wanted))
}

fn is_protected(name: &str, arity: usize) -> bool {
    name == "call" && arity > 0 || articles(name, arity).any(|article| article.iso)
}

fn is_named_by(module: &str, name: &str, arity: usize) -> bool {
    documented(name, arity).is_some() && crate::load::is_library_name(module)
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
            // The library loads whatever the program has used up: it is small, and errors are reported with it.
            let (top, limit) = (m.store.heap.top(), std::mem::replace(&mut m.store.memory_limit, usize::MAX));
            let start = Instant::now();
            let loaded = load_clauses(m, module, clauses, counted);
            m.preparation += start.elapsed();
            m.store.memory_limit = limit;
            loaded?;
            m.store.heap.truncate(top);
        }
    }
    Ok(m.look_up_in_program(module, functor))
}

pub(crate) fn prelude_module(m: &mut Machine, topic: &str) -> Atom {
    let name = m.store.intern(&format!("${topic}"));
    m.database
        .modules
        .entry(m.store.atoms.pin(name))
        .or_insert(Module { is_library: true, ..Module::default() });
    name
}

/// The prelude is read with these, whatever the program has done to its own.
#[derive(Default)]
struct PreludeOperators(Option<Arc<Operators>>);

impl crate::machine::State for PreludeOperators {}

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
            crate::load::declare_in_library(m, module, directive)?;
            continue;
        }
        let term = crate::load::translate(m, parsed.term)?;
        let new = m.prepare_clause(term, module)?;
        let id = m.database.intern(&mut m.store, module, new.functor);
        let source = crate::load::rule_source(&m.store, &parsed, &new);
        m.add_clause(id, Clause { source, ..Clause::new(new.flat) }, End::Back)?;
        m.declare(id, |declaration| declaration.uncounted = !counted);
    }
    Ok(())
}
