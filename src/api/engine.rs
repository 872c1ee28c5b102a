//! The engine and its settings.

use std::cell::RefCell;
use std::fmt;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Result;
use crate::builtins::halting::write_out;
use crate::host::{DefaultHost, Host};
use crate::library;
use crate::machine::Machine;
use crate::stream::Buffering;
use crate::syntax::{ReadOptions, Source, Span};
use crate::term::{CancelFlag, Store, Term};

/// A Prolog program and the machine that runs it.
///
/// A new engine cannot reach files or the environment, reads nothing and discards its output. It is `Send`
/// and has no global state. A clone has the program, the native predicates and the settings, but not the streams. It shares the
/// clauses and the atoms until either engine changes them, so it is cheap: that is the way to serve many threads.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// engine.consult_str("parent(tom, bob). parent(tom, liz).")?;
///
/// for answer in engine.query("parent(Who, Child)")?.bind("Who", "tom") {
///     let child: String = answer?.get("Child")?;
///     println!("{child}");
/// }
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct Engine {
    /// In a cell because `clone` has only a shared reference, and moves the program to where clones can share it.
    pub(crate) machine: RefCell<Box<Machine>>,
    pub(crate) limits: Limits,
    /// Where the latest query was read from, if it was.
    pub(crate) query_text: Option<(Arc<Source>, Span)>,
}

/// What one query, or one load, may use. Only the memory error can be caught, and the limit holds even then.
///
/// The default names no limit. An engine then has 1 GiB of memory, and a query has its engine's limits.
///
/// ```
/// use grevy::{Engine, Error, Limits};
///
/// let mut engine = Engine::new();
/// engine.set_limits(Limits::default().inferences(1000));
/// assert!(matches!(engine.query("repeat, fail")?.next(), Some(Err(Error::InferenceLimit))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    pub(crate) inferences: Option<u64>,
    pub(super) fuel: Option<u64>,
    pub(super) output: Option<usize>,
    memory: Option<usize>,
    memory_ceiling: Option<usize>,
    pub(crate) time: Option<Duration>,
}

fn possible_memory(bytes: usize) -> usize {
    // The process takes a few times the limit, and a 32-bit one has only 4 GiB of addresses.
    bytes.clamp(Store::MIN_MEMORY_LIMIT, usize::try_from(16u64 << 30).unwrap_or(512 << 20))
}

impl Limits {
    /// The most inferences, over all the query's answers.
    #[must_use]
    pub fn inferences(self, inferences: u64) -> Self {
        Self { inferences: Some(inferences), ..self }
    }

    /// The most work of any kind, over all the query's answers. An inference costs one unit, and so does about as much
    /// labelling, propagation, work in a builtin, copying of answers or sleep. It does not depend on the clock.
    #[must_use]
    pub fn fuel(self, fuel: u64) -> Self {
        Self { fuel: Some(fuel), ..self }
    }

    /// The most bytes that the query may write to `user_output` and `user_error` together.
    #[must_use]
    pub fn output(self, bytes: usize) -> Self {
        Self { output: Some(bytes), ..self }
    }

    /// The most bytes for all that the engine holds: terms, stacks, clauses, atoms and tables.
    ///
    /// It is taken as at least 1 MiB and at most 16 GiB, or 512 MiB on a 32-bit target.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(possible_memory(bytes)), ..self }
    }

    /// The most that a program may raise the memory limit to, with the flag `stack_limit`. Unless this is given, it can
    /// only lower it.
    #[must_use]
    pub fn memory_ceiling(self, bytes: usize) -> Self {
        Self { memory_ceiling: Some(possible_memory(bytes)), ..self }
    }

    pub(super) fn limit_memory(self, m: &mut Machine) {
        m.set_memory_limit(self.memory_bytes(), self.memory_bytes().max(self.memory_ceiling.unwrap_or(0)));
    }

    /// The longest that the query may run, over all its answers. Time between answers does not count.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    pub(crate) fn memory_bytes(self) -> usize {
        self.memory.unwrap_or(possible_memory(Store::DEFAULT_MEMORY_LIMIT))
    }

    /// These limits, and the others' where these name none.
    pub(super) fn or(self, others: Self) -> Self {
        Self {
            inferences: self.inferences.or(others.inferences),
            fuel: self.fuel.or(others.fuel),
            output: self.output.or(others.output),
            memory: self.memory.or(others.memory),
            memory_ceiling: self.memory_ceiling.or(others.memory_ceiling.filter(|_| self.memory.is_none())),
            time: self.time.or(others.time),
        }
    }

    /// The lower of each limit, with no room for a program to raise one.
    pub(super) fn within(self, others: Self) -> Self {
        fn lower<T: Ord>(own: Option<T>, other: Option<T>) -> Option<T> {
            own.into_iter().chain(other).min()
        }
        Self {
            inferences: lower(self.inferences, others.inferences),
            fuel: lower(self.fuel, others.fuel),
            output: lower(self.output, others.output),
            memory: lower(self.memory, others.memory),
            memory_ceiling: None,
            time: lower(self.time, others.time),
        }
    }
}

/// Stops an engine's query from another thread.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// let handle = engine.cancel_handle();
/// let mut query = engine.query("repeat, fail")?;
/// std::thread::spawn(move || handle.cancel());
/// assert!(matches!(query.next(), Some(Err(grevy::Error::Cancelled))));
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CancelHandle(Arc<CancelFlag>);

impl CancelHandle {
    /// Ends the query or the load that is open, or if there is none, the next one. Later ones are not affected.
    pub fn cancel(&self) {
        self.0.raise();
    }

    /// Takes back a cancellation that has not ended anything yet, such as one that came after its query was over.
    pub fn withdraw(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl Engine {
    /// An engine with the library and no program. It has the system's clock, and no
    /// [access](Engine::set_system_access) to its files or environment.
    ///
    /// On `wasm32-unknown-unknown`, which has no system, it has a [`MemoryHost::new`](crate::MemoryHost::new) instead.
    pub fn new() -> Self {
        let mut engine = Self::with_host(Arc::new(DefaultHost::new()));
        engine.set_system_access(false);
        engine
    }

    /// An engine whose program may use all that this host offers: its files and its variables too.
    pub fn with_host(host: Arc<dyn Host>) -> Self {
        let mut machine = Machine::new(library::of(crate::PACKAGES), host);
        machine.env.streams.may_use_files = true;
        Self::of(machine, Limits::default())
    }

    pub(crate) fn of(machine: Box<Machine>, limits: Limits) -> Self {
        Self { machine: RefCell::new(machine), limits, query_text: None }
    }

    #[inline]
    pub(crate) fn machine(&mut self) -> &mut Machine {
        self.machine.get_mut()
    }

    /// Replaces all the limits of every later query and load. [`Query::limits`](crate::Query::limits) sets one query's.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// A handle that can stop whatever this engine is running.
    pub fn cancel_handle(&self) -> CancelHandle {
        CancelHandle(Arc::clone(&self.machine.borrow().store.budget.cancelled))
    }

    /// Makes the random numbers the same on every run, and in every clone. Without a seed each clone draws its own.
    pub fn set_seed(&mut self, seed: u64) {
        self.machine().set_seed(Some(seed));
    }

    /// Chooses the standard's behaviour throughout, where by default it is SWI-Prolog's.
    pub fn set_iso(&mut self, iso: bool) {
        self.machine().set_iso(iso);
        self.machine().env.flags.read = if iso { ReadOptions::iso() } else { ReadOptions::default() };
    }

    /// Lets the engine compile hot predicates to native code, as it does by default, or stops it. Answers and counts are the
    /// same either way. Without the feature `jit`, or on a target other than x86-64 and AArch64, it only ever interprets.
    pub fn set_jit(&mut self, allowed: bool) {
        if std::mem::replace(&mut self.machine().env.flags.avoids_native_code, !allowed) == allowed {
            self.machine().discard_code();
        }
    }

    /// Lets the program use the files and the environment variables of the engine's [`Host`], or stops it.
    pub fn set_system_access(&mut self, allowed: bool) {
        self.machine().env.streams.may_use_files = allowed;
    }

    /// Sets where `user_input` reads from.
    pub fn set_input(&mut self, input: impl Read + Send + 'static) {
        self.machine().env.streams.set_user_input(Box::new(input));
    }

    /// Sets where `user_output` goes. It is flushed at each answer, at the end, and before input is read.
    pub fn set_output(&mut self, output: impl Write + Send + 'static) {
        self.machine().env.streams.set_user_output(Box::new(output), Buffering::Full);
    }

    /// Sets where `user_error` goes: warnings, messages and the reports of `time/1`.
    pub fn set_error_output(&mut self, output: impl Write + Send + 'static) {
        self.machine().env.streams.set_user_error(Box::new(output));
    }

    /// Writes out what the program's open streams still hold. The error names the first that cannot be written.
    ///
    /// Dropping the engine does the same, but cannot report a loss.
    pub fn flush(&mut self) -> Result<()> {
        write_out(self.machine()).map_err(|loss| std::io::Error::other(loss).into())
    }

    /// Adds a fact or a rule after the others of its predicate, as `assertz/1` does.
    ///
    /// ```
    /// use grevy::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.assert(Term::compound("age", ["ann".into(), 31.into()]))?;
    /// assert!(engine.query("age(ann, 31)")?.succeeds()?);
    /// assert_eq!(engine.retract(Term::compound("age", ["ann".into(), Term::variable("_")]))?, 1);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn assert(&mut self, clause: impl Into<Term>) -> Result<()> {
        self.update("assertz", clause.into()).map(drop)
    }

    /// Removes every clause that unifies with this one, and says how many there were.
    pub fn retract(&mut self, clause: impl Into<Term>) -> Result<usize> {
        self.update("retract", clause.into())
    }

    /// Counts the answers of a builtin that changes a predicate, and drops the tables that depend on that.
    fn update(&mut self, builtin: &str, clause: Term) -> Result<usize> {
        self.machine().begin_update();
        self.machine().program.access.is_host_update = true;
        let count = self.query_term(&Term::compound(builtin, [clause])).count_answers();
        self.machine().program.access.is_host_update = false;
        self.machine().end_update();
        count
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        let mut machine = self.machine.borrow_mut().duplicate();
        if !machine.env.is_seeded {
            machine.set_seed(None);
        }
        Self::of(machine, self.limits)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Nobody is left to hear of a stream that cannot be written.
        let m = self.machine();
        let _ = m.env.streams.flush_all(&mut m.store);
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").field("limits", &self.limits).finish_non_exhaustive()
    }
}
