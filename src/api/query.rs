//! A query: binding, limiting, running and ending it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::context::HostData;
use super::loans::Loan;
use super::waiting::Slice;
use super::{Answer, Engine, Error, Limits, Result};
use crate::database::End;
use crate::machine::{Counting, INFERENCES_PER_SLICE, Machine, RunStatus};
use crate::term::{Atom, Cell, Importer, Term};

/// What [`Query::step`] has come to.
#[derive(Debug)]
#[non_exhaustive]
pub enum Progress {
    /// The next answer.
    Answer(Answer),
    /// The budget is spent. The query goes on from here at the next step.
    Paused,
    /// There are no more answers.
    Done,
    /// A native predicate's future is pending, and the next step polls it again. The time until then counts against the
    /// time limit.
    Waiting,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unstarted { module: Atom, counting: Counting },
    Paused,
    AtAnswer,
    Over,
}

/// A running query: an iterator that looks for each answer only when asked. It ends after an error.
///
/// Dropping it undoes its bindings and runs the clean-up handlers that it still has.
#[must_use = "a query runs only when it is asked for an answer"]
pub struct Query<'engine> {
    /// The machine's roots are the named variables, and until the start the goal after them.
    pub(crate) machine: &'engine mut Machine,
    pub(crate) names: Arc<[String]>,
    limits: Limits,
    phase: Phase,
    loans: Vec<Loan<'engine>>,
    /// What went wrong in a builder method, to be given in place of the first answer.
    pub(super) mistake: Option<Error>,
    /// Whether the engine had been cancelled before this query was opened. Unless it starts, that is left for the next.
    was_cancelled: bool,
    first_inference: u64,
}

/// An open query that has let go of its engine, so that a struct can own both. Nothing else may run there meanwhile.
#[derive(Clone)]
pub(crate) struct ParkedQuery {
    names: Arc<[String]>,
    limits: Limits,
    phase: Phase,
    was_cancelled: bool,
    first_inference: u64,
}

impl ParkedQuery {
    #[cfg(feature = "teach")]
    pub fn inferences(&self, engine: &Engine) -> u64 {
        engine.machine.borrow().inferences().saturating_sub(self.first_inference)
    }

    pub fn resume(self, engine: &mut Engine) -> Query<'_> {
        let Self { names, limits, phase, was_cancelled, first_inference } = self;
        Query {
            machine: engine.machine(),
            names,
            limits,
            phase,
            loans: Vec::new(),
            mistake: None,
            was_cancelled,
            first_inference,
        }
    }
}

impl<'engine> Query<'engine> {
    pub(super) fn open(machine: &'engine mut Machine, limits: Limits, names: Arc<[String]>) -> Self {
        // Only a query that was leaked is still open.
        machine.close_query();
        let was_cancelled = machine.store.budget.cancelled.load(Ordering::Relaxed);
        limits.limit_memory(machine);
        machine.open_query();
        let phase = Phase::Unstarted { module: Atom::USER, counting: Counting::Counted };
        let first_inference = machine.inferences();
        Self {
            machine,
            names,
            limits,
            phase,
            loans: Vec::new(),
            mistake: None,
            was_cancelled,
            first_inference,
        }
    }

    /// Lends a value to this query's native predicates, which find it by its type with
    /// [`Context::data`](crate::Context::data). [`Query::lending`] lends one for a single step.
    ///
    /// ```
    /// use grevy::{Context, Engine};
    ///
    /// let (mut engine, mut score) = (Engine::new(), 0_u32);
    /// engine.register("gain", |context: &mut Context, points: u32| context.data::<u32>().map(|score| *score += points))?;
    /// assert!(engine.query("gain(2), gain(3)")?.lend(&mut score).succeeds()?);
    /// assert_eq!(score, 5);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    ///
    /// The value is borrowed until the query is dropped, since its clean-up handlers may use it:
    ///
    /// ```compile_fail,E0506
    /// let (mut engine, mut score) = (grevy::Engine::new(), 0_u32);
    /// let query = engine.query("true").unwrap().lend(&mut score);
    /// score = 1;
    /// ```
    pub fn lend(mut self, value: &'engine mut (impl Any + Send)) -> Self {
        self.loans.push(Loan::Unique(value));
        self.before_start("lend", |_| Ok(()))
    }

    /// As [`Query::lend`], for a value that may only be read, with [`Context::shared_data`](crate::Context::shared_data).
    pub fn lend_shared(mut self, value: &'engine (impl Any + Sync)) -> Self {
        self.loans.push(Loan::Shared(value));
        self.before_start("lend_shared", |_| Ok(()))
    }
}

impl Query<'_> {
    /// Lets native predicates reach the query's own loans while `action` runs.
    #[inline]
    pub(super) fn with_own_loans<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let mut loans = std::mem::take(&mut self.loans);
        let result = self.with_loans(&mut loans, action);
        self.loans = loans;
        result
    }

    fn before_start(mut self, method: &'static str, prepare: impl FnOnce(&mut Self) -> Result<()>) -> Self {
        if self.mistake.is_none() {
            self.mistake = match self.phase {
                Phase::Unstarted { .. } => prepare(&mut self).err(),
                _ => Some(Error::AlreadyStarted(method)),
            };
        }
        self
    }

    /// No builder method may have failed.
    pub(crate) fn park(self) -> ParkedQuery {
        let mut query = std::mem::ManuallyDrop::new(self);
        let Query { limits, phase, was_cancelled, first_inference, .. } = *query;
        (query.mistake, query.loans) = (None, Vec::new());
        ParkedQuery { names: std::mem::take(&mut query.names), limits, phase, was_cancelled, first_inference }
    }

    /// Gives up the remaining answers. If that leaves clean-up handlers, it says so, and advancing runs them.
    pub(crate) fn cut(&mut self) -> bool {
        let has_handlers = self.machine.cut_query();
        self.phase = if has_handlers { Phase::Paused } else { Phase::Over };
        has_handlers
    }

    /// Counts time between two slices against the time limit.
    pub(crate) fn spend_time(&mut self, time: std::time::Duration) {
        self.limits.time = self.limits.time.map(|left| left.saturating_sub(time));
    }

    /// Sets the deadline to the time that the query has left, for work on it from now on.
    pub(crate) fn restart_clock(&mut self) {
        let budget = &mut self.machine.store.budget;
        budget.deadline = self.limits.time.and_then(|time| budget.deadline_after(time));
    }

    /// Lifts every limit but that on memory.
    pub(crate) fn unlimited(mut self) -> Self {
        self.limits = Limits::default().memory(self.limits.memory_bytes());
        self
    }

    fn import(&mut self, term: &Term) -> Result<Cell> {
        let mut importer = Importer::default();
        let term = importer.import(&mut self.machine.store, term);
        Error::of_import(&importer).map(|()| term)
    }

    /// Gives a variable its value.
    ///
    /// Like the other settings, it must come before the query starts. After that, and for a value that is `None`, the
    /// query gives an error in place of its next answer.
    pub fn bind(self, variable: &str, value: impl Into<Term>) -> Self {
        self.before_start("bind", |query| query.bind_with(variable, &value.into(), &mut Importer::default()))
    }

    /// As [`Query::bind`] for each pair, except that a variable in two of the values is one variable.
    ///
    /// ```
    /// let (mut engine, shared) = (grevy::Engine::new(), grevy::Term::variable("V"));
    /// assert!(engine.query("A == B")?.bind_all([("A", &shared), ("B", &shared)]).succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn bind_all<'a>(self, values: impl IntoIterator<Item = (&'a str, &'a Term)>) -> Self {
        self.before_start("bind_all", |query| {
            let mut importer = Importer::default();
            values
                .into_iter()
                .try_for_each(|(variable, value)| query.bind_with(variable, value, &mut importer))
        })
    }

    #[inline]
    fn bind_with<'a>(&mut self, variable: &str, value: &'a Term, importer: &mut Importer<'a>) -> Result<()> {
        let position = self.names.iter().position(|name| name == variable);
        let position = position.ok_or_else(|| Error::NoVariable(variable.to_owned()))?;
        let m = &mut *self.machine;
        let value = importer.import(&mut m.store, value);
        Error::of_import(importer)?;
        if m.store.try_unify(m.roots[position], value) != Some(true) {
            m.roots[self.names.len()] = Atom::FAIL.into();
        }
        Ok(())
    }

    /// Runs the goal as the library's own, at no cost.
    pub(super) fn in_system(mut self) -> Self {
        self.phase = Phase::Unstarted { module: Atom::LIBRARY, counting: Counting::Free };
        self
    }

    /// Runs the goal in another module than `user`.
    pub(crate) fn in_module(mut self, module: Atom) -> Self {
        self.phase = Phase::Unstarted { module, counting: Counting::Counted };
        self
    }

    /// Makes this the host's own question. It calls the library's predicates whatever the program defines, it is
    /// not traced, it has no limit of time or inferences, and a builtin that it calls adds nothing to the count.
    pub(crate) fn aside(self) -> Self {
        self.before_start("aside", |query| {
            query.phase =
                Phase::Unstarted { module: query.machine.system_module(), counting: Counting::Free };
            Ok(())
        })
        .unlimited()
    }

    /// Sets the limits that `limits` names, for this query. The others stay as the engine has them.
    pub fn limits(self, limits: Limits) -> Self {
        self.before_start("limits", |query| {
            query.limits = limits.or(query.limits);
            query.limits.limit_memory(query.machine);
            Ok(())
        })
    }

    /// Undoes all that the query does to the engine when it ends, however it ends: to clauses, declarations, tables,
    /// global variables, flags, operators, streams, tracing and the seed. What it has read or written stays so.
    pub fn isolated(self) -> Self {
        self.before_start("isolated", |query| {
            query.machine.isolate_query();
            Ok(())
        })
    }

    /// Adds a clause for this query alone, which makes it [`Query::isolated`].
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.consult_str(":- dynamic role/1. allowed :- role(admin).")?;
    /// assert!(engine.query("allowed")?.assume(grevy::Term::compound("role", ["admin".into()])).succeeds()?);
    /// assert!(!engine.query("allowed")?.succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn assume(self, clause: impl Into<Term>) -> Self {
        self.before_start("assume", |query| {
            let clause = query.import(&clause.into())?;
            let m = &mut *query.machine;
            m.isolate_query();
            m.module = Atom::USER;
            m.begin_update();
            m.program.access.is_host_update = true;
            let added = crate::builtins::clauses::add(m, clause, End::Back);
            m.program.access.is_host_update = false;
            m.end_update();
            added.map(drop).map_err(|fault| Error::from_fault(m, fault))
        })
    }

    /// Hands a value to this query's native predicates, which find it by its type with
    /// [`Context::data`](crate::Context::data).
    pub fn data(self, value: impl Any + Send) -> Self {
        self.before_start("data", |query| {
            query.machine.state::<HostData>().0.0.push(Box::new(value));
            Ok(())
        })
    }

    /// Makes the goal the argument of one of the library's private predicates, on behalf of the public `method`.
    pub(crate) fn within_builtin(self, method: &'static str, name: &str) -> Self {
        self.before_start(method, |query| {
            let m = &mut *query.machine;
            m.roots[query.names.len()] = m.store.named(name, &[m.roots[query.names.len()]]);
            query.phase = Phase::Unstarted { module: Atom::LIBRARY, counting: Counting::Counted };
            Ok(())
        })
    }

    /// Whether the query has a true answer. If all its answers are [undefined](Answer::is_undefined), that is
    /// [`Error::Undefined`].
    pub fn succeeds(mut self) -> Result<bool> {
        self.find_true_answer()
    }

    pub(super) fn find_true_answer(&mut self) -> Result<bool> {
        let mut outcome = Ok(false);
        while self.advance()? {
            if !self.is_undefined() {
                return Ok(true);
            }
            outcome = Err(Error::Undefined);
        }
        outcome
    }

    pub(super) fn count_answers(mut self) -> Result<usize> {
        let mut count = 0;
        while self.advance()? {
            count += 1;
        }
        Ok(count)
    }

    /// The inferences that the query has made so far.
    pub fn inferences(&self) -> u64 {
        self.machine.inferences().saturating_sub(self.first_inference)
    }

    /// The [fuel](Limits::fuel) that the query has spent so far, whether or not it has a limit.
    pub fn fuel(&self) -> u64 {
        self.machine.fuel_spent().min(self.limits.fuel.unwrap_or(u64::MAX))
    }

    /// Runs for about `budget` inferences. Work that costs no inference spends the budget too, more slowly.
    ///
    /// ```
    /// use grevy::Progress;
    ///
    /// let mut engine = grevy::Engine::new();
    /// let mut query = engine.query("between(1, 10000, X), X > 9999")?;
    /// let mut pauses = 0;
    /// while let Progress::Paused = query.step(1000)? {
    ///     pauses += 1;
    /// }
    /// assert!(pauses > 10);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn step(&mut self, budget: u64) -> Result<Progress> {
        Ok(match self.run_slice(budget, None)? {
            Slice::Ended(true) => Progress::Answer(self.answer()?),
            Slice::Ended(false) => Progress::Done,
            Slice::Paused => Progress::Paused,
            Slice::Waiting => Progress::Waiting,
        })
    }

    /// One slice of the search. Says whether there is a next answer, or gives `None` on a pause.
    pub(crate) fn advance_for(&mut self, budget: u64) -> Result<Option<bool>> {
        self.machine.limits.pause =
            Some((self.machine.inferences().saturating_add(budget), 2 + budget / 128));
        // The countdown lasts for less than a long slice, which need not start with a poll unless it is to stop.
        if budget < INFERENCES_PER_SLICE || self.machine.store.budget.stop().is_some() {
            self.machine.poll_soon();
        }
        let found = self.run();
        self.machine.limits.pause = None;
        found
    }

    /// Whether there is a next answer. Unlike [`Iterator::next`] it copies nothing out of the engine.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        self.run().map(|found| found == Some(true))
    }

    pub(super) fn answer(&mut self) -> Result<Answer> {
        let answer = self.copy_answer().and_then(|answer| match self.machine.check_fuel() {
            Ok(()) => Ok(answer),
            Err(fault) => Err(Error::of_limit(fault)),
        });
        answer.inspect_err(|_| self.phase = Phase::Over)
    }

    pub(super) fn is_at_answer(&self) -> bool {
        self.phase == Phase::AtAnswer
    }

    /// Whether there is an answer, or `None` on a pause.
    fn run(&mut self) -> Result<Option<bool>> {
        self.with_own_loans(Self::run_machine)
    }

    fn run_machine(&mut self) -> Result<Option<bool>> {
        if self.phase == Phase::Paused {
            self.end_wait();
        }
        self.restart_clock();
        let m = &mut *self.machine;
        let phase = std::mem::replace(&mut self.phase, Phase::Over);
        self.mistake.take().map_or(Ok(()), Err)?;
        match phase {
            Phase::Over => return Ok(Some(false)),
            Phase::Paused | Phase::AtAnswer => {}
            Phase::Unstarted { module, counting } => {
                m.limits.inferences =
                    self.limits.inferences.map(|limit| self.first_inference.saturating_add(limit));
                m.metering.limit = self.limits.fuel;
                m.store.budget.output_left =
                    self.limits.output.map(|bytes| bytes.try_into().unwrap_or(i64::MAX));
                let goal = m.roots.pop().unwrap_or(Cell::TRUE);
                if m.store.budget.cancelled.load(Ordering::Relaxed) {
                    return Err(Error::Cancelled);
                }
                m.root_names = Arc::clone(&self.names);
                m.set_goal(goal, module, counting);
            }
        }
        let status = m.run();
        if let Some(deadline) = m.store.budget.deadline {
            self.limits.time = Some(m.store.budget.time_until(deadline));
        }
        // A session's output must not depend on where its slices end.
        let holds_output = m.store.budget.can_pause && matches!(status, RunStatus::Paused);
        let flushed =
            if holds_output { Ok(()) } else { m.flush_query().map_err(|fault| Error::from_fault(m, fault)) };
        // The outcome must not depend on where the latest poll fell.
        if !matches!(status, RunStatus::Stopped(_)) {
            m.check_fuel().map_err(Error::of_limit)?;
            if m.store.budget.output_left.is_some_and(|left| left < 0) {
                return Err(Error::OutputLimit);
            }
        }
        let found = match status {
            RunStatus::Answer => Some(true),
            RunStatus::Paused => None,
            RunStatus::Exhausted => return flushed.map(|()| Some(false)),
            RunStatus::Raised(ball) => {
                return Err(Error::uncaught(self.machine, &ball));
            }
            RunStatus::Stopped(stop) => return Err(stop.into()),
        };
        flushed?;
        self.phase = if found.is_some() { Phase::AtAnswer } else { Phase::Paused };
        Ok(found)
    }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        self.advance().and_then(|found| found.then(|| self.answer()).transpose()).transpose()
    }
}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        self.restart_clock();
        self.with_own_loans(|query| query.machine.close_query());
        let m = &mut *self.machine;
        (m.limits.inferences, m.metering.limit, m.store.budget.deadline) = (None, None, None);
        m.store.budget.start_query();
        if !(self.was_cancelled && matches!(self.phase, Phase::Unstarted { .. })) {
            m.store.budget.cancelled.store(false, Ordering::Relaxed);
        }
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Query").field("variables", &self.names).finish_non_exhaustive()
    }
}
