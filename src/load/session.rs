//! The state of the loads that are under way, and of the files that have been loaded.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::database::PredId;
use crate::machine::{Machine, State};
use crate::syntax::{Diagnostic, Parsed, Reader, Severity, Source, Span, SyntaxError};
use crate::term::{Atom, AtomMarks, Flat, Store};

/// What a `?- Goal.` in a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queries {
    Directives,
    /// The load stops at it, for its caller to answer it and resume.
    Yielded,
}

/// A file or text that has been loaded. Its place in the loader's list, from 1, is in its clauses' origins.
#[derive(Clone)]
pub(crate) struct LoadedFile {
    pub name: String,
    pub path: Option<PathBuf>,
    /// Kept if it has rules, whose goals point into it.
    pub source: Option<Arc<Source>>,
}

/// One load that is under way.
pub(super) struct Session {
    pub source: Arc<Source>,
    pub file: u32,
    pub offset: usize,
    pub module: Atom,
    pub queries: Queries,
    /// The clause or directive in hand.
    pub span: Span,
    /// Terms that expansion has made of it, still to be loaded.
    pub expanded: VecDeque<Flat>,
    /// The goals of `initialization/1`, each with its directive.
    pub after_load: VecDeque<(Flat, Span)>,
    /// The predicates that it has given clauses to, and the latest of them.
    pub defined: FxHashSet<PredId>,
    pub previous: Option<PredId>,
}

#[derive(Default)]
pub(crate) struct Loader {
    pub files: Vec<LoadedFile>,
    /// The innermost is last.
    pub(super) sessions: Vec<Session>,
    /// Takes the diagnostics while a host is loading. Otherwise they go to standard error.
    pub collected: Option<Vec<Diagnostic>>,
    pub colour: bool,
    /// How many errors have been reported.
    pub errors: usize,
    /// The query that a load has stopped at, from its `?-` to its full stop.
    pub query: Option<Span>,
}

impl State for Loader {
    fn duplicate(&self, _: &mut Store) -> Option<Box<dyn State>> {
        Some(Box::new(Self { files: self.files.clone(), ..Self::default() }))
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for session in &self.sessions {
            marks.word(session.module.into());
            let terms = session.expanded.iter().chain(session.after_load.iter().map(|(goal, _)| goal));
            terms.for_each(|term| marks.words(term.words()));
        }
    }
}

impl Loader {
    pub fn of(m: &mut Machine) -> &mut Self {
        m.state::<Self>().0
    }

    /// Starts a load, which `'$load'/0` carries out. A file that was loaded before loses its old clauses.
    pub fn open(m: &mut Machine, source: Arc<Source>, path: Option<PathBuf>, module: Atom, queries: Queries) {
        let files = &mut Self::of(m).files;
        let known = files.iter().position(|file| path.is_some() && file.path == path);
        let record = LoadedFile { name: source.name.clone(), path, source: None };
        match known {
            Some(position) => files[position] = record,
            None => files.push(record),
        }
        let file = known.unwrap_or(files.len() - 1) as u32 + 1;
        if known.is_some() {
            super::clauses::unload(m, file);
        }
        Self::of(m).sessions.push(Session {
            source,
            file,
            offset: 0,
            module,
            queries,
            span: Span::default(),
            expanded: VecDeque::new(),
            after_load: VecDeque::new(),
            defined: FxHashSet::default(),
            previous: None,
        });
    }

    /// Whether a load has stopped at a query and can be resumed.
    pub fn is_open(&self) -> bool {
        !self.sessions.is_empty()
    }

    pub(super) fn session(m: &mut Machine) -> &mut Session {
        Self::of(m).sessions.last_mut().unwrap_or_else(|| unreachable!("the loader runs only within a load"))
    }

    pub fn report(m: &mut Machine, diagnostic: Diagnostic) {
        let loader = Self::of(m);
        loader.errors += usize::from(diagnostic.severity() == Severity::Error);
        match &mut loader.collected {
            Some(collected) => collected.push(diagnostic),
            None => {
                let text = if loader.colour { diagnostic.coloured() } else { diagnostic.to_string() };
                m.write_error(&format!("{text}\n"));
            }
        }
    }

    /// Reports something about the clause in hand.
    pub(super) fn remark(
        m: &mut Machine,
        severity: Severity,
        message: impl Into<String>,
        hint: Option<String>,
    ) {
        let session = Self::session(m);
        let diagnostic = Diagnostic::new(severity, &session.source, session.span, message);
        Self::report(m, hint.into_iter().fold(diagnostic, Diagnostic::with_hint));
    }
}

/// Reads the next clause or query with the machine's operators and flags.
pub(crate) fn read_clause(m: &mut Machine, reader: &mut Reader<'_>) -> Result<Option<Parsed>, SyntaxError> {
    reader.read(&mut m.store, &m.operators, &m.flags.read)
}
