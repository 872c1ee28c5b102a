//! The state of the loads that are under way, and of the files that have been loaded.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::conditions::BranchState;
use super::reports::PendingMessage;
use super::unseen::Unseen;
use crate::database::{ClauseOrigin, PredId};
use crate::machine::{KeptFlag, Machine, SavedState, State};
use crate::syntax::{Diagnostic, Parsed, Reader, Source, SourceIdentity, Span, SyntaxError};
use crate::term::{Atom, AtomMarks, Flat};

/// The flags that are put back at the end of a file.
const FILE_FLAGS: [&str; 2] = ["optimise", "generate_debug_info"];

/// What a `?- Goal.` in a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queries {
    Directives,
    /// The load stops at it, for its caller to answer it and resume.
    Yielded,
    /// The load is a check, which runs no query and no directive but the declarations. So are the loads that it starts.
    NotRun,
}

/// A file or text that has been loaded. Its clauses' origins refer to it by its position in the loader's list, from 1.
#[derive(Clone)]
pub(crate) struct LoadedFile {
    pub name: String,
    pub path: Option<PathBuf>,
    /// Kept if it has rules, whose goals point into it, or if it was checked, for its comments.
    pub source: Option<Arc<Source>>,
    /// The file whose load it is part of: itself, unless it was included.
    pub(super) owner: u32,
    /// How many times it has been loaded.
    pub(super) loads: usize,
    /// When it had last been changed, as it was read.
    pub(super) modified: Option<Duration>,
    /// The module that it was loaded into, and the one that it declares. Both are pinned.
    pub(super) loaded_into: Atom,
    pub(super) module: Option<Atom>,
    /// What it might have defined, if it has only been checked.
    pub(super) unseen: Unseen,
    /// The directives that a check has met, each with its module.
    pub(super) unrun: Vec<(Arc<Source>, Span, Atom)>,
    /// The first errors and warnings of its load, for `check/0`.
    pub(super) problems: Arc<Vec<Diagnostic>>,
}

/// When a file last changed, if the program may know.
pub(super) fn modified(m: &Machine, path: &Path) -> Option<Duration> {
    m.env.streams.may_use_files.then(|| m.host().metadata(path).ok())?.map(|info| info.modified)
}

/// How far one text has been read.
pub(super) struct ReadPosition {
    pub source: Arc<Source>,
    pub file: u32,
    pub offset: usize,
    /// An offset, and the number of characters before it.
    counted: (usize, usize),
}

impl ReadPosition {
    pub fn new(source: Arc<Source>, file: u32) -> Self {
        Self { source, file, offset: 0, counted: (0, 0) }
    }

    /// The offset is not less than the last one that was asked about.
    pub fn characters_before(&mut self, offset: usize) -> usize {
        let more = self.source.text.get(self.counted.0..offset).map_or(0, |text| text.chars().count());
        self.counted = (offset, self.counted.1 + more);
        self.counted.1
    }
}

/// Which warnings `style_check/1` has turned off.
#[derive(Clone, Copy, Default)]
pub(super) struct StyleChecks {
    pub allows_singletons: bool,
    pub allows_discontiguous: bool,
}

/// One load that is under way.
pub(super) struct ActiveLoad {
    pub place: ReadPosition,
    /// The texts whose `include/1` led to this one, outermost first.
    pub including: Vec<ReadPosition>,
    pub module: Atom,
    pub queries: Queries,
    /// Where the clause or directive that is being loaded was written.
    pub clause: (Arc<Source>, Span),
    /// Terms that expansion has made of it, still to be loaded.
    pub expanded: VecDeque<Flat>,
    /// The goals of `initialization/1`, each with its directive.
    pub after_load: VecDeque<(Flat, (Arc<Source>, Span))>,
    /// The warnings and errors that have yet to be given to `message_hook/3`.
    pub pending: VecDeque<PendingMessage>,
    /// The predicates that it has given clauses to, and the latest of them.
    pub defined: FxHashSet<PredId>,
    pub previous: Option<PredId>,
    /// The `if/1` directives that are open, each with its place in the text.
    pub conditions: Vec<(BranchState, Span)>,
    pub style: StyleChecks,
    /// Whether it is within a unit of tests that is not to be loaded.
    pub is_in_omitted_unit: bool,
    /// Whether the module that it declares is to be imported whole.
    pub imports_all: bool,
    /// Where it declares its module, until the exports have been checked.
    pub declaration: Option<Span>,
    /// The values that the [`FILE_FLAGS`] had before it.
    outer_flags: [Option<KeptFlag>; 2],
    pub has_ended: bool,
    /// Whether it is waiting for `'$load'/0`: it has not begun, or has stopped at a query.
    pub is_waiting: bool,
    /// The bytes of text that have been charged for it.
    pub charged: usize,
}

impl ActiveLoad {
    /// The file that is being loaded, and not one that it includes.
    pub fn file(&self) -> u32 {
        self.including.first().unwrap_or(&self.place).file
    }

    /// The line on which the clause that is being loaded starts.
    pub fn line(&self) -> usize {
        self.clause.0.line(self.clause.1.start)
    }
}

/// Follows every load of a machine, and may steer it.
pub(crate) trait LoadObserver: Sync {
    /// Whether to load the clause or directive that has just been read.
    fn admits(&self, m: &mut Machine, source: &Arc<Source>, term: Span) -> bool;

    /// Some text is not a term. Returns the offset to go on from, which is past its start and at most its end.
    fn recover(&self, m: &mut Machine, source: &Source, text: Span, error: Span) -> usize;

    /// A load has ended, paused or been stopped at this term. The inferences that it made are taken off the count.
    fn note_end(&self, m: &mut Machine, term: (Arc<Source>, Span), inferences: u64);
}

#[derive(Default)]
pub(crate) struct Loader {
    pub files: Vec<LoadedFile>,
    /// The innermost is last.
    pub(super) loads: Vec<ActiveLoad>,
    /// Takes the diagnostics while a host is loading. Otherwise they go to standard error.
    pub collected: Option<Vec<Diagnostic>>,
    /// The predicates that have got rules meanwhile, each with the file that gave them.
    pub new_rules: FxHashSet<(PredId, u32)>,
    /// Takes the diagnostics that would be text on the standard `user_error`, during a session's slice.
    pub listener: Option<fn(&mut Machine, Diagnostic)>,
    pub observer: Option<&'static dyn LoadObserver>,
    /// How many errors have been reported.
    pub errors: usize,
    /// The query that a load has stopped at, from its `?-` to its full stop.
    pub query: Option<Span>,
    /// Whether clauses are expanded even though the program has no hook.
    pub(super) always_expands: bool,
    /// Whether units of tests are passed over.
    pub(super) omits_tests: bool,
    /// The goal of `initialization(Goal, main)`.
    pub(super) main: Option<Flat>,
}

impl SavedState for Loader {
    fn restore(self: Box<Self>, m: &mut Machine) {
        let loader = Self::of(m);
        (loader.files, loader.always_expands, loader.main) = (self.files, self.always_expands, self.main);
        loader.omits_tests = self.omits_tests;
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        State::mark_atoms(self, marks);
    }
}

impl State for Loader {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        Some(Box::new(Self { main: self.main.clone(), ..self.finished_loads() }))
    }

    fn duplicate(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.finished_loads()))
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for load in &self.loads {
            marks.word(load.module.into());
            let terms = load.expanded.iter().chain(load.after_load.iter().map(|(goal, ..)| goal));
            let messages = load.pending.iter().map(|pending| &pending.message);
            terms.chain(messages).for_each(|term| marks.words(term.words()));
        }
        self.main.iter().for_each(|goal| marks.words(goal.words()));
    }
}

impl Loader {
    pub fn of(m: &mut Machine) -> &mut Self {
        m.state::<Self>().0
    }

    /// A loader with only what the loads that have ended have left in this one.
    fn finished_loads(&self) -> Self {
        Self {
            files: self.files.clone(),
            always_expands: self.always_expands,
            omits_tests: self.omits_tests,
            ..Self::default()
        }
    }

    /// Starts a load, which `'$load'/0` carries out. A file that was loaded before loses its old clauses.
    pub fn open(m: &mut Machine, source: Arc<Source>, module: Atom, queries: Queries) {
        m.begin_load();
        m.program.names_searched.set(0);
        let queries = if super::check::is_checking(m) { Queries::NotRun } else { queries };
        let path = match &source.identity {
            Some(SourceIdentity::File(path)) => {
                Some(m.host().canonicalize(path).unwrap_or_else(|_| path.clone()))
            }
            Some(SourceIdentity::Name(name)) => Some(name.clone()),
            None => None,
        };
        let checked = path.as_deref().filter(|_| queries == Queries::NotRun);
        let module = checked.and_then(|path| super::check::prelude_scope(m, path)).unwrap_or(module);
        let is_this = |number, file: &LoadedFile| path.is_some() && file.path == path && file.owner == number;
        let known = Self::of(m).find_file(is_this);
        known.into_iter().for_each(|file| super::clauses::unload(m, file));
        let file = Self::record(m, known, None, &source, path, module);
        let outer_flags = FILE_FLAGS.map(|name| m.env.flags.kept(name).cloned());
        m.env.flags.loading = Some(module);
        let loader = Self::of(m);
        let style = loader.loads.last().map(|outer| outer.style).unwrap_or_default();
        loader.loads.push(ActiveLoad {
            clause: (Arc::clone(&source), Span::default()),
            place: ReadPosition::new(source, file),
            including: Vec::new(),
            module,
            queries,
            expanded: VecDeque::new(),
            after_load: VecDeque::new(),
            pending: VecDeque::new(),
            defined: FxHashSet::default(),
            previous: None,
            conditions: Vec::new(),
            style,
            imports_all: true,
            declaration: None,
            outer_flags,
            is_in_omitted_unit: false,
            has_ended: false,
            is_waiting: true,
            charged: 0,
        });
    }

    /// Ends the innermost load.
    pub(super) fn close(m: &mut Machine) {
        let Some(load) = Self::of(m).loads.pop() else { return };
        m.end_update();
        m.store.release(load.charged);
        load.pending.into_iter().for_each(|pending| pending.announce(m));
        m.env.flags.loading = Self::of(m).loads.last().map(|outer| outer.module);
        FILE_FLAGS.into_iter().zip(load.outer_flags).for_each(|(name, flag)| m.env.flags.keep(name, flag));
        m.charge_settings();
    }

    /// Ends the loads that are waiting to be resumed, down to a depth.
    pub fn abandon(m: &mut Machine, depth: usize) {
        (depth..Self::depth(m)).for_each(|_| Self::close(m));
    }

    /// Loads the rest of the text into a module, and reads it with that module's operators and flags.
    pub(super) fn enter_module(m: &mut Machine, module: Atom) {
        Self::current(m).module = module;
        m.env.flags.loading = Some(module);
    }

    /// The same for a module that the text declares, which starts with the default flags.
    pub(super) fn start_module(m: &mut Machine, module: Atom) {
        Self::enter_module(m, module);
        if module != Atom::USER {
            m.env.flags.set_module(module, m.env.flags.of_new_module());
            m.charge_settings();
        }
    }

    /// Enters a file in the list, in the place of the `known` one if there is one, and returns its number.
    pub(super) fn record(
        m: &mut Machine,
        known: Option<u32>,
        owner: Option<u32>,
        source: &Source,
        path: Option<PathBuf>,
        module: Atom,
    ) -> u32 {
        let modified = path.as_deref().and_then(|path| modified(m, path));
        let loaded_into = m.store.atoms.pin(module);
        let loader = Self::of(m);
        let number = known.unwrap_or(loader.files.len() as u32 + 1);
        let (name, owner) = (source.name.clone(), owner.unwrap_or(number));
        let loads = known.map_or(0, |_| loader.file(number).loads) + 1;
        let (source, module, unseen, unrun, problems) = Default::default();
        let record = LoadedFile {
            name,
            path,
            source,
            owner,
            loads,
            modified,
            loaded_into,
            module,
            unseen,
            unrun,
            problems,
        };
        match known {
            Some(_) => *loader.file(number) = record,
            None => loader.files.push(record),
        }
        number
    }

    pub(super) fn file(&mut self, number: u32) -> &mut LoadedFile {
        &mut self.files[number as usize - 1]
    }

    pub(super) fn find_file(&self, is_wanted: impl Fn(u32, &LoadedFile) -> bool) -> Option<u32> {
        (1..).zip(&self.files).find(|(number, file)| is_wanted(*number, file)).map(|(number, _)| number)
    }

    pub(super) fn loaded_files(m: &Machine) -> &[LoadedFile] {
        m.existing_state::<Self>().map_or(&[], |loader| &loader.files)
    }

    /// The file that a clause came from.
    pub fn file_of(m: &Machine, origin: ClauseOrigin) -> Option<&LoadedFile> {
        Self::loaded_files(m).get((origin.file as usize).checked_sub(1)?)
    }

    /// Whether the running goal is a directive's, and not that of a query at which a load has stopped.
    pub(super) fn is_in_directive(m: &Machine) -> bool {
        m.existing_state::<Self>().and_then(|loader| loader.loads.last()).is_some_and(|it| !it.is_waiting)
    }

    /// How many loads are under way.
    pub fn depth(m: &Machine) -> usize {
        m.existing_state::<Self>().map_or(0, |loader| loader.loads.len())
    }

    pub(super) fn current(m: &mut Machine) -> &mut ActiveLoad {
        Self::of(m).loads.last_mut().unwrap_or_else(|| unreachable!("the loader runs only within a load"))
    }
}

/// Reads the next clause or query with the source module's operators and flags.
///
/// If it reads only with CLP(FD)'s operators, that module gets them.
pub(crate) fn read_clause(m: &mut Machine, reader: &mut Reader<'_>) -> Result<Option<Parsed>, SyntaxError> {
    let (mut again, (mut operators, options)) = (*reader, m.source_syntax());
    let error = match reader.read(&mut m.store, &operators, &options) {
        Err(error) if !m.env.flags.iso && !error.is_limit() => error,
        read => return read,
    };
    operators.add_clpfd(&mut m.store);
    let read = again.read(&mut m.store, &operators, &options);
    match &read {
        Ok(_) => m.add_clpfd_operators(m.env.flags.source_module()),
        // The reading that got further knows better what is wrong.
        Err(later) if later.span.start > error.span.start => {}
        Err(_) => return Err(error),
    }
    *reader = again;
    read
}
