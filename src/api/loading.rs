//! Loading programs through the API, where a load is all or nothing.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Engine, Error, Result};
use crate::load::{Loader, Queries};
use crate::syntax::{Diagnostic, Severity, Source, Span};
use crate::term::Atom;

impl Engine {
    /// Loads a program and returns its warnings.
    ///
    /// If it has any error, the engine's predicates, operators and flags stay as they were. A predicate that an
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
        self.consult_whole(Source::from_bytes("<text>", program.into()), None)
    }

    /// As [`Engine::consult_str`], from a file. Loading a file again replaces all the clauses that it gave.
    ///
    /// The host's own call needs no system access.
    pub fn consult_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let source = std::fs::File::open(path).and_then(|file| self.read_source(&name, file));
        let source =
            source.map_err(|error| io::Error::new(error.kind(), format!("cannot read {name}: {error}")))?;
        self.consult_whole(source, path.canonicalize().ok())
    }

    /// As [`Engine::consult_file`], from any reader. `name` appears in messages, and tells a reload from a new load.
    pub fn consult_reader(&mut self, name: &str, reader: impl Read) -> Result<Vec<Diagnostic>> {
        let source = self.read_source(name, reader)?;
        self.consult_whole(source, Some(name.into()))
    }

    fn read_source(&self, name: &str, reader: impl Read) -> io::Result<Source> {
        let mut bytes = Vec::new();
        if reader.take(self.limits.memory as u64 + 1).read_to_end(&mut bytes)? > self.limits.memory {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the memory limit"));
        }
        Ok(Source::from_bytes(name, bytes))
    }

    fn consult_whole(&mut self, source: Source, path: Option<PathBuf>) -> Result<Vec<Diagnostic>> {
        let m = &mut *self.machine;
        let before = (m.operators.clone(), m.flags.clone(), Loader::of(m).files.clone());
        m.database.begin();
        m.abolish_tables();
        Loader::of(m).collected = Some(Vec::new());
        let loaded = self.load(Arc::new(source), path, Queries::Directives);
        let m = &mut *self.machine;
        let diagnostics = Loader::of(m).collected.take().unwrap_or_default();
        if loaded.is_ok() && diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error) {
            m.database.commit(&mut m.store);
            return Ok(diagnostics);
        }
        m.roll_back();
        (m.operators, m.flags, Loader::of(m).files) = before;
        m.set_iso(m.flags.iso);
        loaded.and(Err(Error::Load(diagnostics)))
    }

    /// Loads as `consult/1` does: problems go to `user_error`, and loading goes on.
    ///
    /// With [`Queries::Yielded`], returns the first query, after which [`Engine::resume_load`] goes on.
    pub(crate) fn load(
        &mut self,
        source: Arc<Source>,
        path: Option<PathBuf>,
        queries: Queries,
    ) -> Result<Option<Span>> {
        Loader::open(&mut self.machine, source, path, Atom::USER, queries);
        self.resume_load()
    }

    pub(crate) fn resume_load(&mut self) -> Result<Option<Span>> {
        self.system_query("$load").succeeds()?;
        Ok(Loader::of(&mut self.machine).query.take())
    }

    /// How many errors all loads so far have reported.
    pub(crate) fn load_errors(&mut self) -> usize {
        Loader::of(&mut self.machine).errors
    }
}
