//! What the line editor asks for: completions of the names of predicates, and colour.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;

use super::colours::coloured;
use crate::cli::screen::{DIM, painted};
use grevy::Engine;

pub(super) struct Helper {
    /// The names that the program defines. The library's are looked up when Tab is pressed.
    names: Vec<String>,
    /// The query's lines before this one. `None` where nothing is to be coloured.
    pub earlier: Option<String>,
    iso: bool,
    /// The line is being drawn for the last time, so no bracket is marked.
    is_done: Cell<bool>,
}

impl Helper {
    pub fn of(engine: &Engine, iso: bool) -> Self {
        let names = engine.predicates().map(|(name, _)| name.to_owned()).collect();
        Self { names, earlier: None, iso, is_done: Cell::new(false) }
    }
}

impl Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].trim_end_matches(|last: char| last.is_alphanumeric() || last == '_').len();
        let word = &line[start..cursor];
        let mut names: BTreeSet<&str> = self.names.iter().map(String::as_str).collect();
        for (name, _) in Engine::library_predicates() {
            names.insert(name);
        }
        let fitting = names.into_iter().filter(|name| !word.is_empty() && name.starts_with(word));
        Ok((start, fitting.map(str::to_owned).collect()))
    }
}

/// Shown on an empty line that continues a query. Unlike a plain string, it is never taken into the line.
pub(super) struct Reminder;

impl Hint for Reminder {
    fn display(&self) -> &str {
        "(the query goes on until a full stop; Enter runs it as it is)"
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Reminder;

    fn hint(&self, line: &str, _: usize, _: &rustyline::Context<'_>) -> Option<Reminder> {
        (line.is_empty() && self.earlier.as_ref().is_some_and(|earlier| !earlier.is_empty()))
            .then_some(Reminder)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        let cursor = Some(cursor).filter(|_| !self.is_done.get());
        self.earlier.as_ref().map_or(line.into(), |earlier| coloured(earlier, line, cursor, self.iso))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        painted(true, DIM, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_done.set(kind == CmdKind::ForcedRefresh);
        self.earlier.is_some()
    }
}

impl Validator for Helper {}

impl rustyline::Helper for Helper {}
