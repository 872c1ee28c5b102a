//! The toplevel, for any front end: a terminal, a web page or a notebook. docs/session.md is its manual.
//!
//! A [`Session`] does its jobs one at a time, in slices, and never blocks. It gives [`Event`]s in the order in which
//! they happened, and ends each job with exactly one [`Event::Done`]. It runs no Prolog while an event is undelivered,
//! so what it holds for the front end stays small.

mod editing;
mod event;
mod jobs;
mod lesson;
pub(crate) mod relay;
mod settings;
mod transcript;
mod value;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

pub use crate::library::entries::{EntryOrigin, ReferenceEntry};
pub use crate::teach::watch::console::Steering;
pub use crate::teach::watch::tracer::{PortKind, TracedPort};
pub use editing::{Completions, Highlight, HighlightKind, Scan, highlight, scan};
pub use event::{Channel, Event, JobOutcome, ShownAnswer, ShownBinding, Wanted};
pub use lesson::{Lesson, LessonBlock, LessonBlockKind};
pub use settings::Settings;
pub use value::TermData;

use crate::api::{Answer, Engine, Error, Result};
use crate::load::{Loader, Queries};
use crate::syntax::Source;
use crate::teach::Tool;
use crate::teach::watch::debugger::Debugger;
use crate::term::Term;
use jobs::{OpenJob, Request};
use relay::Relay;
use transcript::Transcript;

/// A toplevel that owns its engine and its open query.
///
/// A method such as [`load`](Self::load) or [`submit`](Self::submit) only queues a job. [`step`](Self::step) does the
/// work, a slice at a time.
///
/// ```
/// use grevy::session::Event;
/// use grevy::{Engine, Session, Source};
///
/// let mut session = Session::new(Engine::new());
/// session.load(Source::new("pets.pl", "pet(cat). pet(dog)."));
/// session.submit("pet(Pet)");
/// let mut answers = Vec::new();
/// while session.is_running() {
///     if let Some(Event::Answer(answer)) = session.step(10_000) {
///         answers.push(answer.text);
///         session.next();
///     }
/// }
/// assert_eq!(answers, ["Pet = cat", "Pet = dog"]);
/// ```
pub struct Session {
    engine: Engine,
    settings: Settings,
    requests: VecDeque<Request>,
    job: Option<OpenJob>,
    /// The lesson whose load has stopped at a query.
    lesson: Option<Arc<Source>>,
    /// The query of the latest [`JobOutcome::AtQuery`].
    next_query: Option<(Arc<Source>, Range<usize>)>,
    /// Events go from the machine to the relay, through the open job's transcript if it has one, and into `events`.
    relay: Relay,
    transcript: Option<Transcript>,
    events: VecDeque<Event>,
}

impl Session {
    /// A session with the default [`Settings`], which takes over the engine's standard streams.
    pub fn new(engine: Engine) -> Self {
        Self::with_settings(engine, Settings::default())
    }

    /// A session that takes over only the streams that the settings name.
    pub fn with_settings(engine: Engine, settings: Settings) -> Self {
        let mut session = Self {
            engine,
            settings: Settings { takes_input: false, takes_output: false, ..settings },
            requests: VecDeque::new(),
            job: None,
            lesson: None,
            next_query: None,
            relay: Relay::default(),
            transcript: None,
            events: VecDeque::new(),
        };
        session.configure(settings);
        session
    }

    /// Works for about `budget` inferences, or until there is an event. `None` means that the slice is spent, or that
    /// there is nothing to do, which [`is_running`](Self::is_running) tells apart.
    pub fn step(&mut self, budget: u64) -> Option<Event> {
        if self.events.is_empty() {
            self.work(budget);
        }
        self.events.pop_front()
    }

    /// Whether [`step`](Self::step) has anything to do. If not, the session is idle, or waits for input or at an answer.
    pub fn is_running(&self) -> bool {
        !self.events.is_empty() || self.has_work()
    }

    /// Queues a load, as `consult/1` does it: errors and warnings are events, and what can be loaded is.
    ///
    /// A program that must be whole, such as a set of access rules, goes to [`Engine::consult_str`] instead.
    pub fn load(&mut self, source: impl Into<Arc<Source>>) {
        self.requests.push_back(Request::Load(source.into(), Queries::Directives));
    }

    /// Queues a check: a load that reports what [`load`](Self::load) would, but runs none of the program's code.
    ///
    /// Its clauses are added and its declarations take effect, such as `op/3`, `dynamic/1` and `use_module/1`, whose
    /// files are checked in turn. Other directives, queries, initialization goals, expansions and hooks are not run.
    ///
    /// ```
    /// use grevy::session::Event;
    /// use grevy::{Engine, Session, Source};
    ///
    /// let mut session = Session::new(Engine::new());
    /// session.check(Source::new("mine.pl", ":- repeat, fail.\nlast_of(List, X) :- lats(List, X)."));
    /// session.check_calls();
    /// let mut found = Vec::new();
    /// while session.is_running() {
    ///     if let Some(Event::Diagnostic(problem)) = session.step(10_000) {
    ///         found.push((problem.line(), problem.message().to_owned()));
    ///     }
    /// }
    /// assert_eq!(found, [(2, "unknown procedure lats/2 (did you mean last/2?)".to_owned())]);
    /// ```
    pub fn check(&mut self, source: impl Into<Arc<Source>>) {
        self.requests.push_back(Request::Load(source.into(), Queries::NotRun));
    }

    /// Queues a search of the rules that have been loaded or checked, which warns of each call of an unknown predicate.
    pub fn check_calls(&mut self) {
        self.requests.push_back(Request::CheckCalls);
    }

    /// Queues a load that stops at each `?-` query with [`JobOutcome::AtQuery`], until [`resume`](Self::resume). Any
    /// query can be run meanwhile, and another load abandons it.
    pub fn load_lesson(&mut self, source: impl Into<Arc<Source>>) {
        self.requests.push_back(Request::Load(source.into(), Queries::Yielded));
    }

    /// Queues the rest of a lesson's load, up to its next query. With no lesson under way the job fails.
    pub fn resume(&mut self) {
        self.requests.push_back(Request::Resume);
    }

    /// Queues the reading of a query from `user_input`, after which the program reads on from there. The job ends with
    /// [`JobOutcome::AtQuery`], or fails at the end of the input.
    pub fn read_query(&mut self) {
        self.requests.push_back(Request::ReadQuery);
    }

    /// Queues the query of the latest [`JobOutcome::AtQuery`], whose errors name their place in its lesson.
    pub fn run_query(&mut self) {
        self.requests.push_back(Request::RunQuery);
    }

    /// Queues a query, whose `?-` and full stop are optional. After each answer it waits for [`next`](Self::next) or
    /// [`stop`](Self::stop), unless that is its last and is shown whole. A job that is queued behind it ends that wait.
    pub fn submit(&mut self, query: &str) {
        self.requests.push_back(Request::Query(Source::new("<query>", query).into(), None));
    }

    /// As [`submit`](Self::submit), under a tool that gives an [`Event::Report`], whatever the program defines.
    pub fn submit_watched(&mut self, query: &str, tool: Tool) {
        self.requests.push_back(Request::Query(Source::new("<query>", query).into(), Some(tool)));
    }

    /// Queues a goal that is run to its first answer, which is not shown, as with `grevy -g`.
    pub fn prove(&mut self, goal: impl Into<Arc<Source>>) {
        self.requests.push_back(Request::Prove(goal.into()));
    }

    /// Queues the goal of `initialization(Goal, main)`, if a load has given one. That ends in [`JobOutcome::Halted`].
    pub fn run_main(&mut self) {
        self.requests.push_back(Request::Main);
    }

    /// Queues the library's `halt/1`, or without a status `halt/0`, which run the goals of `at_halt/1`.
    pub fn halt(&mut self, status: Option<i32>) {
        self.requests.push_back(Request::Halt(status));
    }

    /// Adds to `user_input`. It may come at any time and be cut anywhere, even within a character.
    pub fn input(&mut self, text: impl AsRef<[u8]>) {
        if !text.as_ref().is_empty() {
            self.relay.feed(text.as_ref());
            self.unblock();
        }
    }

    /// Lets the program find the end of `user_input` after what has been given, as Ctrl-D does. More may follow it.
    pub fn end_input(&mut self) {
        self.relay.feed(&[]);
        self.unblock();
    }

    /// Gives a key to `get_single_char/1` or to the tracer, whichever asks next.
    pub fn key(&mut self, key: char) {
        self.engine.machine().env.streams.keys.push_back(key);
        self.unblock();
    }

    /// Drops the input and the keys that have not been read, such as the newline after a term that `read/1` has taken.
    pub fn clear_input(&mut self) {
        let (streams, reader) = (&mut self.engine.machine().env.streams, self.relay.new_reader());
        streams.keys.clear();
        if self.settings.takes_input {
            streams.set_waiting_input(reader);
        }
    }

    /// Whether the next query will be traced, which a prompt may show.
    pub fn is_tracing(&self) -> bool {
        self.engine.machine.borrow().existing_state::<Debugger>().is_some_and(|debugger| debugger.is_tracing)
    }

    /// How many errors all loads so far have reported, those of `consult/1` too.
    pub fn load_errors(&self) -> usize {
        self.engine.machine.borrow().existing_state::<Loader>().map_or(0, |loader| loader.errors)
    }

    /// The first answer to a quick goal of the front end's own, such as one that sets a flag. It runs at once, and is an
    /// error while a job is open.
    ///
    /// It calls the library's predicates whatever the program defines, is not traced, has no limit of time or
    /// inferences, and adds nothing to the count for a builtin.
    pub fn aside(&mut self, goal: &Term) -> Result<Option<Answer>> {
        let engine = self.engine_mut().ok_or(Error::AlreadyStarted("aside"))?;
        engine.query_term(goal).aside().next().transpose()
    }

    /// Sets a Prolog flag, as an [`aside`](Self::aside).
    pub fn set_flag(&mut self, name: &str, value: impl Into<Term>) -> Result<()> {
        self.aside(&Term::compound("set_prolog_flag", [name.into(), value.into()])).map(drop)
    }

    /// The engine, for its [`cancel_handle`](Engine::cancel_handle) or to clone it.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The engine, unless a job is open. A query that is run on it directly finds the end of the input where a job would
    /// wait, and what it prints comes as events of the next step.
    pub fn engine_mut(&mut self) -> Option<&mut Engine> {
        self.job.is_none().then_some(&mut self.engine)
    }

    /// Gives the engine back. An open job is dropped without its clean-up handlers, and the streams that the session
    /// had taken over are empty and discard.
    pub fn into_engine(mut self) -> Engine {
        self.drop_job();
        Loader::abandon(self.engine.machine(), 0);
        self.configure(Settings {
            takes_input: false,
            takes_output: false,
            has_keys: false,
            ..self.settings
        });
        relay::disconnect(self.engine.machine());
        self.engine
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Session").field("settings", &self.settings).finish_non_exhaustive()
    }
}
