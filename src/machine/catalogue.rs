//! The predicates that an engine can load, with their documentation.
//!
//! Each part of the crate has a [`Package`], which the build script makes from the `%!` headers in its Rust and
//! prelude files, so a predicate is declared once. No two packages declare the same public predicate.

use super::{Machine, Outcome};
use crate::database::Module;
use crate::term::{Atom, Fallible};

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
    /// Whether a module sees it only after importing `library(clpq)` or `library(clpr)`.
    pub fn needs_import(&self) -> bool {
        self.topic == "clpq" && !self.private
    }

    /// The lines of the headers, and those of the description.
    pub fn parts(&self) -> (Vec<&'static str>, Vec<&'static str>) {
        let mut headers: Vec<&str> = self.documentation.lines().collect();
        let count = headers.iter().copied().take_while(|line| is_header(line)).count().min(headers.len() - 1);
        let description = headers.split_off(count);
        (headers, description)
    }
}

/// Whether a line of documentation has the form of `name(...) is det.`
pub(crate) fn is_header(line: &str) -> bool {
    let ends = [" is det.", " is semidet.", " is nondet.", " is multi.", " is failure.", " is erroneous."];
    ends.iter().any(|end| line.ends_with(end))
}

pub(crate) enum Body {
    Native(fn(&mut Machine) -> Fallible<Outcome>),
    /// The calls in clauses from `prelude/builtins/` are not counted.
    Prolog {
        clauses: &'static str,
        counted: bool,
    },
}

/// The predicates of one part of the crate: the engine's library, or a feature.
pub(crate) struct Package {
    /// The feature that brings it, for the reference page.
    #[cfg(test)]
    pub feature: Option<&'static str>,
    pub articles: &'static [Article],
    /// Each predicate's name, its arity and the position of its article, sorted.
    pub index: &'static [(&'static str, usize, usize)],
}

/// The packages of an engine, searched as one.
#[derive(Clone, Copy)]
pub(crate) struct Catalogue(pub &'static [&'static Package]);

impl Catalogue {
    /// Every predicate's name and arity, sorted, with its article.
    pub fn predicates(self) -> Vec<(&'static str, usize, &'static Article)> {
        let mut all: Vec<(&str, usize, &Article)> = Vec::new();
        for Package { articles, index, .. } in self.0 {
            for &(name, arity, article) in *index {
                let place = all.partition_point(|entry| (entry.0, entry.1) <= (name, arity));
                all.insert(place, (name, arity, &articles[article]));
            }
        }
        all
    }

    /// The predicates that programs can call.
    pub fn public(self) -> impl Iterator<Item = (&'static str, usize, &'static Article)> {
        self.predicates().into_iter().filter(|(.., article)| !article.private)
    }

    /// The names and arities of the same, package by package.
    pub fn public_names(self) -> impl Iterator<Item = (&'static str, usize)> {
        self.0.iter().flat_map(|Package { articles, index, .. }| {
            index.iter().filter(|entry| !articles[entry.2].private).map(|entry| (entry.0, entry.1))
        })
    }

    /// The predicates that have this name, each with its arity, the lowest first.
    pub fn named(self, name: &str) -> Vec<(usize, &'static Article)> {
        let mut found: Vec<(usize, &Article)> = Vec::new();
        for Package { articles, index, .. } in self.0 {
            let from_first = &index[index.partition_point(|entry| entry.0 < name)..];
            for &(_, arity, article) in from_first.iter().take_while(|entry| entry.0 == name) {
                found.insert(found.partition_point(|entry| entry.0 <= arity), (arity, &articles[article]));
            }
        }
        found
    }

    /// The articles on a predicate. There are several only if prelude files have private helpers of one name.
    pub fn articles(self, name: &str, arity: usize) -> impl Iterator<Item = &'static Article> {
        self.0.iter().flat_map(move |Package { articles, index, .. }| {
            let from_first = &index[index.partition_point(|entry| (entry.0, entry.1) < (name, arity))..];
            let entries = from_first.iter().take_while(move |entry| (entry.0, entry.1) == (name, arity));
            entries.map(|entry| &articles[entry.2])
        })
    }

    /// The article on a predicate that programs can call.
    pub fn documented(self, name: &str, arity: usize) -> Option<&'static Article> {
        self.articles(name, arity).find(|article| !article.private)
    }

    /// Whether the headers of a predicate all give the argument at `position`, from 0, one of these modes.
    pub fn has_mode(self, name: &str, arity: usize, position: usize, wanted: &[char]) -> bool {
        let headers = self.documented(name, arity).into_iter().flat_map(|article| article.parts().0);
        let modes = headers.filter_map(|header| {
            Some(header.strip_prefix(name)?.strip_prefix('(')?.split(", ").collect::<Vec<_>>())
        });
        let mut modes = modes.filter(|modes| modes.len() == arity).peekable();
        modes.peek().is_some() && modes.all(|modes| modes[position].starts_with(wanted))
    }

    /// Whether a prelude file has this name.
    pub fn has_prelude_file(self, topic: &str) -> bool {
        let mut articles = self.0.iter().flat_map(|package| package.articles);
        articles.any(|article| article.topic == topic && matches!(article.body, Body::Prolog { .. }))
    }

    /// Whether a name in the prelude stands for a hidden atom: a prelude file's module, or one of the machine's own goals.
    pub fn is_hidden_name(self, name: &str) -> bool {
        matches!(name, "call_free" | "call_uncharged" | "$clean_up" | "$lambda")
            || name.strip_prefix('$').is_some_and(|topic| self.has_prelude_file(topic))
    }
}

/// The module of a prelude file, where its private predicates stay. Its name is a hidden atom.
pub(crate) fn prelude_module(m: &mut Machine, topic: &str) -> Atom {
    let name = m.store.atoms.hidden(&format!("${topic}"));
    m.program.database.modules.entry(name).or_insert(Module { is_library: true, ..Module::default() });
    name
}
