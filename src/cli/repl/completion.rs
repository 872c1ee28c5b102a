//! Completing the names of predicates.

use std::collections::BTreeSet;

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;

use crate::syntax::is_alphanumeric;
use crate::{Engine, library};

/// The names that the program defines. The library's are looked up when Tab is pressed.
pub(super) struct Names(Vec<String>);

impl Names {
    pub fn of(engine: &Engine) -> Self {
        Self(engine.own_predicates().map(|(name, _)| name.to_owned()).collect())
    }
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].trim_end_matches(is_alphanumeric).len();
        let word = &line[start..cursor];
        let public = library::predicates().filter(|(_, _, article)| !article.private).map(|(name, ..)| name);
        let mut names: BTreeSet<&str> = self.0.iter().map(String::as_str).collect();
        for name in public {
            names.insert(name);
        }
        let fitting = names.into_iter().filter(|name| !word.is_empty() && name.starts_with(word));
        Ok((start, fitting.map(str::to_owned).collect()))
    }
}

impl Hinter for Names {
    type Hint = String;
}

impl Highlighter for Names {}

impl Validator for Names {}

impl rustyline::Helper for Names {}
