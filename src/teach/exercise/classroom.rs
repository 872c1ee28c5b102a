//! An engine in which a program cannot change the exercise that it is checked against.
//!
//! What the exercise gives, and its queries, live in a module that becomes part of the library once it is loaded.
//! So nothing can be added to it, and it reaches the library's predicates whatever the program defines in `user`.
//! Only the predicates that are asked for are imported into it. A secret checker has a second such module, which sees
//! the first and which the program does not see. The names of both are hidden.

use std::sync::Arc;

use super::keywords::PredicateName;
use super::loading::{LoadRecord, Recorder, UnreadClause, directive_name, in_order, path_of};
use super::reach::Reach;
use super::sheet::Sheet;
use crate::database::{Definition, PredId};
use crate::load::{Loader, Queries};
use crate::machine::Machine;
use crate::syntax::{Diagnostic, DiagnosticKind, Operators, ReadOptions, Severity, Source, Span};
use crate::teach::job::advance;
use crate::term::{Atom, Attributes, Functor};
use crate::{Engine, Error, MemoryHost, Query, Result};

pub(super) struct Classroom {
    engine: Engine,
    host: Arc<MemoryHost>,
    pub sheet: Arc<Sheet>,
    module: Atom,
    checker: Atom,
    has_checker: bool,
    /// How the exercise's queries are read and their answers written.
    syntax: (Operators, ReadOptions),
    /// The part of the latest query, and whether that was secret. Each of the two has a savepoint.
    scope: Option<(usize, bool)>,
    /// What keeps the program from passing, and what is probably a mistake in it.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The first directive that has stopped a load, by its file and offset, with its error.
    pub stop: Option<((String, usize), Diagnostic)>,
    /// The clauses that could not be read, and the predicates that were not written, each with its error.
    pub unread: Vec<(UnreadClause, Diagnostic)>,
    pub absent: Vec<(PredicateName, Diagnostic)>,
    pub loading: LoadWork,
}

/// What the program has done while it was loaded.
pub(super) struct LoadWork {
    pub inferences: u64,
    pub reach: Reach,
    /// The predicates to which it has added clauses by asserting or by expansion.
    pub generated: Vec<PredId>,
    pub directives: Vec<(Arc<Source>, Span)>,
}

/// Makes a predicate of one module stand for that of another, whatever it was.
fn import(m: &mut Machine, into: Atom, source: PredId) {
    let own = m.program.database.intern(&mut m.store, into, m.program[source].functor);
    m.abolish(own);
    m.declare(own, |declaration| declaration.definition = Definition::Imported(source));
}

impl Classroom {
    pub fn new(engine: &Engine, sheet: &Arc<Sheet>) -> Self {
        let mut engine = engine.clone();
        let m = engine.machine();
        let host = Arc::new(MemoryHost::with_clock(Arc::clone(&m.env.host)));
        m.set_host(host.clone());
        Loader::of(m).observer = Some(&Recorder);
        let [module, checker] = ["$exercise", "$checker"].map(|name| m.store.atoms.hidden(name));
        let syntax = (m.program.operators.clone(), m.env.flags.read.clone());
        let (errors, warnings, unread, absent, generated, directives) = Default::default();
        let loading = LoadWork { inferences: 0, reach: Reach::new([module, checker]), generated, directives };
        let (sheet, has_checker, scope, stop) = (Arc::clone(sheet), false, None, None);
        Self {
            engine,
            host,
            sheet,
            module,
            checker,
            has_checker,
            syntax,
            scope,
            errors,
            warnings,
            stop,
            unread,
            absent,
            loading,
        }
    }

    pub fn machine(&mut self) -> &mut Machine {
        self.engine.machine()
    }

    fn functor(&mut self, predicate: &PredicateName) -> Functor {
        let name = self.engine.machine().store.intern(&predicate.name);
        Functor::new(self.engine.machine().store.atoms.pin(name), predicate.arity)
    }

    /// The report of an error that has just ended a load or a query.
    pub fn diagnose(&mut self, error: &Error) -> Diagnostic {
        self.engine.diagnose(error).unwrap_or_else(|| match error {
            Error::Halt(_) => {
                Diagnostic::plain(DiagnosticKind::Exercise, "the program called halt, and so gave no answer")
            }
            Error::InferenceLimit | Error::TimeLimit => {
                Diagnostic::plain(error.diagnostic_kind(), format!("{error}; does the search ever end?"))
            }
            _ => error.into(),
        })
    }

    /// Notes the error that has ended a load, and the directive that was running.
    fn note_stop(&mut self, error: &Error) {
        let report = self.diagnose(error);
        let latest = LoadRecord::of(self.machine()).latest.take();
        let Some((source, span)) = latest.filter(|(source, span)| directive_name(source, *span).is_some())
        else {
            return self.errors.push(report);
        };
        let report = match error {
            Error::Halt(_) => {
                Diagnostic::error(&source, span, "the program called halt while it was loading")
                    .with_kind(report.kind())
            }
            _ if report.line() == 0 => {
                Diagnostic::error(&source, span, report.message()).with_kind(report.kind())
            }
            _ => report.with_note(format!(
                "while running the directive at {}:{}",
                source.name,
                source.line(span.start)
            )),
        };
        self.stop.get_or_insert_with(|| ((source.name.clone(), span.start), report.clone()));
        self.errors.push(report);
    }

    /// Loads a text and notes its diagnostics. Returns its queries, which have not been run.
    async fn load(&mut self, source: Arc<Source>, module: Atom) -> Vec<Span> {
        let m = self.engine.machine();
        Loader::of(m).collected = Some(Vec::new());
        Loader::open(m, source, module, Queries::Yielded);
        let mut queries = Vec::new();
        let ended = loop {
            let ended = advance(&mut self.engine.system_query("$load")).await;
            match Loader::of(self.engine.machine()).query.take().filter(|_| ended.is_ok()) {
                Some(query) => queries.push(query),
                None => break ended,
            }
        };
        Loader::abandon(self.engine.machine(), 0);
        for diagnostic in Loader::of(self.engine.machine()).collected.take().unwrap_or_default() {
            if diagnostic.severity() == Severity::Error { &mut self.errors } else { &mut self.warnings }
                .push(diagnostic);
        }
        if let Err(error) = ended {
            self.note_stop(&error);
        }
        queries
    }

    /// Closes a module of the exercise to all change.
    fn close(&mut self, module: Atom) {
        self.warnings.clear();
        self.machine().program.database.modules.entry(module).or_default().is_library = true;
        self.machine().discard_code();
    }

    /// Takes away a module's own definitions of what the program is to define.
    fn make_way(&mut self, module: Atom) {
        for wanted in &Arc::clone(&self.sheet).define {
            let (functor, m) = (self.functor(wanted), self.machine());
            m.program.database.find(module, functor).into_iter().for_each(|id| m.abolish(id));
        }
    }

    /// Loads what the exercise gives. Returns the queries that are not secret.
    pub async fn load_given(&mut self) -> Vec<Span> {
        let queries = self.load(self.sheet.text(false), self.module).await;
        self.close(self.module);
        let m = self.engine.machine();
        m.program.database.modules.entry(Atom::USER).or_default().enclosing = Some(self.module);
        m.program.operators.share(self.module);
        for module in [Atom::USER, self.checker] {
            m.env.flags.set_module(module, m.env.flags.of_module(self.module));
        }
        self.syntax = (m.program.operators.clone(), m.env.flags.read.clone());
        queries
    }

    /// Loads the secret clauses for the secret queries to call, without those of the predicates that are asked for.
    pub async fn load_checker(&mut self) {
        LoadRecord::of(self.machine()).only_declares = true;
        self.load(self.sheet.text(true), self.checker).await;
        LoadRecord::of(self.machine()).only_declares = false;
        self.make_way(self.checker);
        self.engine.machine().program.database.modules.entry(self.checker).or_default().enclosing =
            Some(self.module);
        self.close(self.checker);
        self.has_checker = true;
    }

    /// Whether the exercise's own text, outside its secret parts, has clauses for a predicate.
    fn gives(&mut self, predicate: &PredicateName) -> bool {
        let (functor, database) = (self.functor(predicate), &self.engine.machine().program.database);
        database.find(self.module, functor).is_some_and(|id| database[id].clauses.len() > 0)
    }

    /// An error if the exercise gives clauses for what it asks for. No program may have been loaded yet.
    pub fn check_secrecy(&mut self) -> Result<(), Diagnostic> {
        let sheet = Arc::clone(&self.sheet);
        let Some(leak) = sheet.define.iter().find(|wanted| self.gives(wanted)) else { return Ok(()) };
        let hint = "put all of the model answer between `% begin secret` and `% end secret`";
        Err(sheet.mistake(Span::default(), &format!("{leak} has clauses that are not secret"), hint))
    }

    /// Whether the program has a predicate of its own with this name and arity.
    pub fn program_defines(&mut self, predicate: &PredicateName) -> bool {
        let (functor, m) = (self.functor(predicate), self.machine());
        m.look_up_in_program(Atom::USER, functor)
            .is_some_and(|id| !m.program.database.is_library(m.program[id].module))
    }

    /// Loads the files of a folder, which may load each other, and each once.
    async fn load_folder(&mut self, files: &[Arc<Source>]) {
        let had_access = std::mem::replace(&mut self.machine().env.streams.may_use_files, true);
        for file in files {
            // One that has no room is still loaded below.
            let _ = self.host.put(path_of(file), file.bytes());
        }
        for file in in_order(files) {
            let (path, m) = (path_of(file), self.machine());
            let known = m.host().canonicalize(&path).ok();
            if known.is_none() || Loader::of(m).files.iter().all(|loaded| loaded.path != known) {
                self.load(Arc::new(Source::clone(file).saved_at(path)), Atom::USER).await;
            }
        }
        self.machine().env.streams.may_use_files = had_access;
    }

    /// Loads the program without the `skipped` directives, and lets the queries call what it was to define. Returns
    /// its own queries, if it is one file.
    ///
    /// Its copies of what the exercise gives, as in a handout, give way to the exercise's.
    pub async fn load_program(&mut self, files: &[Arc<Source>], skipped: &[(String, usize)]) -> Vec<Span> {
        self.make_way(self.module);
        let record = LoadRecord::of(self.machine());
        *record = LoadRecord::default();
        record.skipped = skipped.to_vec();
        self.machine().log_calls();
        let mut queries = Vec::new();
        match files {
            [file] => queries = self.load(Arc::clone(file), Atom::USER).await,
            _ => self.load_folder(files).await,
        }
        self.note_load_work();
        let m = self.engine.machine();
        for id in m.program.database.ids() {
            if m.program[id].module == self.module && m.program[id].has_clauses() {
                import(m, Atom::USER, id);
            }
        }
        for clause in std::mem::take(&mut LoadRecord::of(m).unread) {
            let error = self.errors.iter().find(|error| clause.has_error(error)).or(self.errors.first());
            self.unread.extend(error.map(|error| (clause, error.clone())));
        }
        for wanted in &Arc::clone(&self.sheet).define {
            if !self.adopt(wanted) {
                let unread =
                    self.unread.iter().find(|(clause, _)| clause.is_of(wanted)).map(|it| it.1.clone());
                let error = unread.unwrap_or_else(|| self.absence(wanted));
                self.report(error.clone());
                self.absent.push((wanted.clone(), error));
            }
        }
        queries
    }

    fn note_load_work(&mut self) {
        let (m, work) = (self.engine.machine(), &mut self.loading);
        work.reach.add_log(m);
        work.inferences = LoadRecord::of(m).take_work();
        work.directives = std::mem::take(&mut LoadRecord::of(m).directives);
        let expands = crate::machine::EXPANSION_HOOKS
            .into_iter()
            .flat_map(|hook| m.program.database.namesakes(hook))
            .any(|&id| m.program[id].clauses.len() > 0);
        let is_generated = |&id: &PredId| {
            let predicate = &m.program[id];
            let is_asserted = || predicate.clauses.iter().any(|(_, clause)| clause.origin.file == 0);
            expands || predicate.definition() == Definition::Dynamic && is_asserted()
        };
        work.generated = m.program.database.ids().filter(is_generated).collect();
    }

    /// Adds an error, unless it is there already.
    pub fn report(&mut self, error: Diagnostic) {
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    /// Lets the queries call the program's definition of a predicate. False if it has none.
    fn adopt(&mut self, predicate: &PredicateName) -> bool {
        let (functor, m) = (self.functor(predicate), self.engine.machine());
        let (own, database) = (m.look_up_in_program(Atom::USER, functor), &m.program.database);
        own.filter(|&id| !database.is_library(database[id].module))
            .inspect(|&id| import(m, self.module, id))
            .is_some()
    }

    /// The error for a predicate that the program should have defined.
    fn absence(&mut self, wanted: &PredicateName) -> Diagnostic {
        let is_library = self.engine.machine().catalogue().documented(&wanted.name, wanted.arity).is_some();
        let near = self
            .engine
            .predicates()
            .into_iter()
            .filter(|(name, _)| strsim::osa_distance(name, &wanted.name) <= 2);
        let near = Vec::from_iter(near.map(|(name, arity)| PredicateName { name: name.to_owned(), arity }));
        let remark =
            match near.into_iter().find(|near| !self.gives(near) && !self.sheet.define.contains(near)) {
                Some(near) => format!("; it has {near}"),
                None if is_library => "; the library's does not count".to_owned(),
                None => String::new(),
            };
        Diagnostic::plain(DiagnosticKind::Exercise, format!("the program does not define {wanted}{remark}"))
    }

    fn module_of(&self, query: Span) -> Atom {
        if self.has_checker && self.sheet.is_secret(query.start) { self.checker } else { self.module }
    }

    pub fn ask(&mut self, query: Span) -> Result<Query<'_>> {
        let (module, m) = (self.module_of(query), self.engine.machine());
        (m.program.operators, m.env.flags.read) = self.syntax.clone();
        Ok(self.engine.query_in(Arc::clone(&self.sheet.source), query.range())?.in_module(module))
    }

    pub fn empty_reach(&self) -> Reach {
        Reach::new([self.module, self.checker])
    }

    /// All that a query leads to in the text.
    pub fn reach(&mut self, query: Span) -> Reach {
        let (mut reach, module) = (self.empty_reach(), self.module_of(query));
        if let Ok(query) = self.ask(query)
            && let Some(&goal) = query.machine.roots.last()
            && let Ok(goal) = query.machine.store.flatten(goal, Attributes::Drop)
        {
            reach.add_query(query.machine, &goal, module);
        }
        reach
    }

    /// Prepares for a query of this part, or for none.
    ///
    /// Each part starts from the program as it was loaded. What secret queries have left is undone before a public one,
    /// whose answers a learner sees.
    pub fn enter(&mut self, scope: Option<(usize, bool)>) {
        let depth =
            |scope: Option<(usize, bool)>| scope.map_or(0, |(_, is_secret)| 1 + usize::from(is_secret));
        let before = std::mem::replace(&mut self.scope, scope);
        let is_same_part = before.map(|it| it.0) == scope.map(|it| it.0);
        let kept = if is_same_part { depth(before).min(depth(scope)) } else { 0 };
        (kept..depth(before)).for_each(|_| self.undo());
        (kept..depth(scope)).for_each(|_| self.machine().begin());
    }

    /// Returns to the newest savepoint.
    pub fn undo(&mut self) {
        self.machine().roll_back();
        self.machine().tidy_between_queries();
    }
}
