//! Loading programs through the API, where a load is all or nothing.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Engine, Error, Result};
use crate::host::{OpenMode, OpenRequest};
use crate::load::{Loader, Queries};
use crate::syntax::{Diagnostic, Severity, Source, SourceIdentity};
use crate::term::Atom;

impl Engine {
    /// Loads a program and returns its warnings, among them its calls of predicates that do not exist as yet.
    ///
    /// If it has any error, the engine is left as it was, as after a [`Query::isolated`](crate::Query::isolated).
    /// A predicate that an
    /// earlier load defined is replaced, unless it is dynamic or multifile.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// let Err(grevy::Error::Load(problems)) = engine.consult_str("allow(ann).\ndeny(bo") else { panic!() };
    /// assert_eq!(problems[0].line(), 2);
    /// assert!(engine.query("allow(ann)")?.succeeds().is_err());
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn consult_str(&mut self, program: &str) -> Result<Vec<Diagnostic>> {
        self.consult_whole(Source::from_text("<text>", program))
    }

    /// As [`Engine::consult_str`], from a file. Loading a file again replaces all the clauses that it gave.
    ///
    /// The file is one of the engine's [`Host`](crate::Host). This call reads it even if the program has no system access.
    pub fn consult_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let file = self.machine().host().open(path, OpenRequest::new(OpenMode::Read));
        let source = file.and_then(|file| self.read_source(&name, file.contents));
        let source =
            source.map_err(|error| io::Error::new(error.kind(), format!("cannot read {name}: {error}")))?;
        self.consult_whole(source.saved_at(path))
    }

    /// As [`Engine::consult_file`], from any reader. `name` appears in messages, and tells a reload from a new load.
    pub fn consult_reader(&mut self, name: &str, reader: impl Read) -> Result<Vec<Diagnostic>> {
        let mut source = self.read_source(name, reader)?;
        source.identity = Some(SourceIdentity::Name(name.into()));
        self.consult_whole(source)
    }

    fn read_source(&self, name: &str, reader: impl Read) -> io::Result<Source> {
        let mut bytes = Vec::new();
        let most = self.limits.memory_bytes();
        if reader.take(most as u64 + 1).read_to_end(&mut bytes)? > most {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the memory limit"));
        }
        Ok(Source::from_bytes(name, bytes))
    }

    fn consult_whole(&mut self, source: Source) -> Result<Vec<Diagnostic>> {
        let m = self.machine();
        // A query that was leaked may still hold a savepoint.
        m.close_query();
        m.begin();
        Loader::of(m).collected = Some(Vec::new());
        let loaded = self.load_into(source.into(), Atom::USER, Queries::Directives, |_, _| Ok(()));
        if loaded.is_ok() && !Loader::of(self.machine()).new_rules.is_empty() {
            // Advice that cannot be had is no reason to refuse a program.
            let _ = self.system_query("$check_new_calls").unlimited().advance();
        }
        let m = self.machine();
        Loader::of(m).new_rules = Default::default();
        let diagnostics = Loader::of(m).collected.take().unwrap_or_default();
        if loaded.is_ok() && diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error) {
            m.commit();
            m.env.revision += 1;
            return Ok(diagnostics);
        }
        m.roll_back();
        m.tidy_between_queries();
        loaded.and(Err(Error::Load(diagnostics)))
    }

    /// Loads a text to its end. With [`Queries::Yielded`], the load waits at each query while `answer` runs.
    pub(crate) fn load_into(
        &mut self,
        source: Arc<Source>,
        module: Atom,
        queries: Queries,
        mut answer: impl FnMut(&mut Self, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let depth = Loader::depth(&self.machine.borrow());
        Loader::open(self.machine(), source, module, queries);
        let mut load = || {
            while Loader::depth(&self.machine.borrow()) > depth {
                self.system_query("$load").advance()?;
                let Some(query) = Loader::of(self.machine()).query.take() else { break };
                answer(self, query.range())?;
            }
            Ok(())
        };
        let loaded = load();
        Loader::abandon(self.machine(), depth);
        loaded
    }
}
