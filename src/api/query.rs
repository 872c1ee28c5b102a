//! Queries: preparing, binding, limiting, running and ending them.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::native::HostData;
use super::{Answer, Engine, Error, Limits, Result};
use crate::builtins::attributes::attributed_variables;
use crate::constraints::without_module;
use crate::database::End;
use crate::machine::{Counting, Machine, Status};
use crate::syntax::{Reader, Source, Span, SyntaxError};
use crate::term::{Atom, Cell, Importer, Term};

/// A query that has been read, to be run many times and by any engine.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// let square = engine.prepare("Square is N * N")?;
/// for n in 1..4 {
///     let answer = engine.run(&square).bind("N", n).next().unwrap()?;
///     assert_eq!(answer.get::<i32>("Square")?, n * n);
/// }
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prepared {
    /// The list of the goal and then its named variables.
    term: Term,
    names: Arc<[String]>,
}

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
    pub(super) machine: &'engine mut Machine,
    pub(super) names: Arc<[String]>,
    limits: Limits,
    phase: Phase,
    is_isolated: bool,
    /// What went wrong in a builder method, to be given in place of the first answer.
    mistake: Option<Error>,
    first_inference: u64,
}

impl Engine {
    /// Starts a query. The full stop is optional.
    ///
    /// Give it values with [`Query::bind`], and never by pasting them into the text.
    pub fn query(&mut self, goal: &str) -> Result<Query<'_>> {
        self.query_in(Source::new("<query>", goal), 0..goal.len())
    }

    /// Starts the query that is this part of a text, with or without its `?-`. Its errors name their place there.
    pub fn query_in(&mut self, source: impl Into<Arc<Source>>, place: Range<usize>) -> Result<Query<'_>> {
        let source = &source.into();
        let span = Span::new(source.boundary(place.start.min(place.end)), source.boundary(place.end));
        self.query_text = Some((Arc::clone(source), span));
        let mut query = Query::open(&mut self.machine, self.limits, Arc::new([]));
        let m = &mut *query.machine;
        let mut reader = Reader::new(&source.text[..span.end], span.start).with_optional_full_stop();
        let mut read =
            |m: &mut Machine| crate::load::read_clause(m, &mut reader).map_err(|e| e.diagnostic(source));
        let problem = |message: &str, span| {
            Error::Syntax(
                SyntaxError { cause: "query", message: message.into(), hint: None, span }.diagnostic(source),
            )
        };
        let parsed = read(m).map_err(Error::Syntax)?.ok_or_else(|| problem("the query is empty", span))?;
        if let Some(second) = read(m).map_err(Error::Syntax)? {
            return Err(problem("there is more after the query's full stop", second.span));
        }
        let goal = m.store.matching(parsed.term, Atom::QUERY).map_or(parsed.term, |[goal]| goal);
        m.roots.extend(parsed.variables.iter().map(|variable| variable.cell).chain([goal]));
        query.names = parsed.variables.into_iter().map(|variable| variable.name).collect();
        Ok(query)
    }

    /// Reads a query with this engine's operators and flags, for [`Engine::run`].
    pub fn prepare(&mut self, goal: &str) -> Result<Prepared> {
        let query = self.query(goal)?;
        let (store, roots) = (&mut query.machine.store, &mut query.machine.roots);
        roots.rotate_right(1);
        let list = store.list(roots);
        Ok(Prepared { term: store.view(list).to_term(), names: Arc::clone(&query.names) })
    }

    /// Starts a prepared query.
    pub fn run(&mut self, prepared: &Prepared) -> Query<'_> {
        let query = self.open(Arc::clone(&prepared.names));
        let (store, roots) = (&mut query.machine.store, &mut query.machine.roots);
        let list = Importer::default().import(store, &prepared.term);
        roots.extend(store.heads(list));
        roots.rotate_left(1);
        query
    }

    /// Starts a query whose goal is a term. Its variables go by the names that they have in the term.
    pub fn query_term(&mut self, goal: &Term) -> Query<'_> {
        let mut query = self.open(Arc::new([]));
        let (m, mut importer) = (&mut *query.machine, Importer::default());
        let goal = importer.import(&mut m.store, goal);
        let mut variables = importer.into_variables();
        let order = m.store.variables(goal);
        variables
            .sort_by_cached_key(|(_, variable)| order.iter().take(256).position(|other| other == variable));
        m.roots.extend(variables.iter().map(|(_, variable)| *variable).chain([goal]));
        query.names = variables.into_iter().map(|(name, _)| name.to_owned()).collect();
        query
    }

    /// Starts a call of one of the library's private predicates that has no arguments.
    pub(crate) fn system_query(&mut self, name: &str) -> Query<'_> {
        let mut query = self.open(Arc::new([]));
        query.phase = Phase::Unstarted { module: Atom::SYSTEM, counting: Counting::Free };
        let goal = query.machine.store.atom(name);
        query.machine.roots.push(goal);
        query
    }

    fn open(&mut self, names: Arc<[String]>) -> Query<'_> {
        self.query_text = None;
        Query::open(&mut self.machine, self.limits, names)
    }
}

impl<'engine> Query<'engine> {
    fn open(machine: &'engine mut Machine, limits: Limits, names: Arc<[String]>) -> Self {
        // Only a query that was leaked is still open.
        machine.close_query();
        machine.store.watch.cancelled.store(false, Ordering::Relaxed);
        machine.store.memory_limit = limits.memory;
        machine.open_query();
        let phase = Phase::Unstarted { module: Atom::USER, counting: Counting::Counted };
        let first_inference = machine.inferences();
        Self { machine, names, limits, phase, is_isolated: false, mistake: None, first_inference }
    }
}

impl Query<'_> {
    fn before_start(mut self, prepare: impl FnOnce(&mut Self) -> Result<()>) -> Self {
        if matches!(self.phase, Phase::Unstarted { .. }) && self.mistake.is_none() {
            self.mistake = prepare(&mut self).err();
        }
        self
    }

    /// Gives a variable its value. Like the other settings, it has no effect once the query has started.
    pub fn bind(self, variable: &str, value: impl Into<Term>) -> Self {
        self.before_start(|query| {
            let position = query.names.iter().position(|name| name == variable);
            let position = position.ok_or_else(|| Error::NoVariable(variable.to_owned()))?;
            let m = &mut *query.machine;
            let value = value.into();
            let value = Importer::default().import(&mut m.store, &value);
            if m.store.try_unify(m.roots[position], value) != Some(true) {
                m.roots[query.names.len()] = Atom::FAIL.into();
            }
            Ok(())
        })
    }

    /// Runs the goal in another module than `user`.
    pub(crate) fn in_module(mut self, module: Atom) -> Self {
        self.phase = Phase::Unstarted { module, counting: Counting::Counted };
        self
    }

    /// Makes this the host's own question. It calls the library's predicates whatever the program defines, it is
    /// not traced, it has no limit of time or inferences, and a builtin that it calls adds nothing to the count.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.consult_str("tracing :- throw(mine).")?;
    /// assert!(!engine.query("tracing")?.aside().succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn aside(self) -> Self {
        self.before_start(|query| {
            query.phase = Phase::Unstarted { module: Atom::SYSTEM, counting: Counting::Free };
            query.limits = Limits::default().memory(query.limits.memory);
            Ok(())
        })
    }

    /// Sets this query's limits in place of the engine's.
    pub fn limits(self, limits: Limits) -> Self {
        self.before_start(|query| {
            query.limits = limits;
            query.machine.store.memory_limit = limits.memory;
            Ok(())
        })
    }

    /// Undoes every change that the query makes to the database when it ends, however it ends.
    pub fn isolated(self) -> Self {
        self.before_start(|query| {
            if !std::mem::replace(&mut query.is_isolated, true) {
                query.machine.database.begin();
            }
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
        self.isolated().before_start(|query| {
            let m = &mut *query.machine;
            let clause = clause.into();
            let clause = Importer::default().import(&mut m.store, &clause);
            m.module = Atom::USER;
            m.abolish_tables();
            crate::builtins::clauses::add(m, clause, End::Back)
                .map(drop)
                .map_err(|fault| Error::from_fault(m, fault))
        })
    }

    /// Hands a value to this query's native predicates, which find it by its type with
    /// [`Context::data`](crate::Context::data).
    pub fn data(self, value: impl Any + Send) -> Self {
        self.machine.state::<HostData>().0.0.push(Box::new(value));
        self
    }

    /// The machine, the goal and the limits of a query that has not started, for running the goal elsewhere.
    pub(crate) fn unstarted(&mut self) -> (&mut Machine, Cell, Limits) {
        self.machine.root_names = Arc::clone(&self.names);
        let goal = self.machine.roots.last().copied().unwrap_or(Cell::TRUE);
        (self.machine, goal, self.limits)
    }

    /// Makes the goal the first argument of one of the library's private predicates.
    pub(crate) fn within_builtin(self, name: &str, second: Cell) -> Self {
        self.before_start(|query| {
            let m = &mut *query.machine;
            let goal = m.store.compound(Atom::COLON, &[Atom::USER.into(), m.roots[query.names.len()]]);
            m.roots[query.names.len()] = m.store.named(name, &[goal, second]);
            query.phase = Phase::Unstarted { module: Atom::SYSTEM, counting: Counting::Counted };
            Ok(())
        })
    }

    /// Whether the query has an answer.
    pub fn succeeds(mut self) -> Result<bool> {
        self.advance()
    }

    /// The inferences that the query has made so far.
    pub fn inferences(&self) -> u64 {
        self.machine.inferences().saturating_sub(self.first_inference)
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
        self.machine.limits.pause =
            Some((self.machine.inferences().saturating_add(budget), 2 + budget / 128));
        self.machine.poll_soon();
        let status = self.run();
        self.machine.limits.pause = None;
        Ok(match status? {
            Some(true) => Progress::Answer(self.answer()?),
            Some(false) => Progress::Done,
            None => Progress::Paused,
        })
    }

    /// Whether there is a next answer. Unlike [`Iterator::next`] it copies nothing out of the engine.
    pub fn advance(&mut self) -> Result<bool> {
        self.run().map(|found| found == Some(true))
    }

    /// Whether there may be a further answer. When that is known early can change between releases.
    pub fn has_alternatives(&self) -> bool {
        match self.phase {
            Phase::AtAnswer => self.machine.has_alternatives(),
            phase => phase != Phase::Over,
        }
    }

    pub(super) fn is_at_answer(&self) -> bool {
        self.phase == Phase::AtAnswer
    }

    /// Whether there is an answer, or `None` on a pause.
    fn run(&mut self) -> Result<Option<bool>> {
        let m = &mut *self.machine;
        let phase = std::mem::replace(&mut self.phase, Phase::Over);
        self.mistake.take().map_or(Ok(()), Err)?;
        m.store.watch.deadline = self.limits.time.and_then(|time| Instant::now().checked_add(time));
        match phase {
            Phase::Over => return Ok(Some(false)),
            Phase::Paused | Phase::AtAnswer => {}
            Phase::Unstarted { module, counting } => {
                m.limits.inferences =
                    self.limits.inferences.map(|limit| self.first_inference.saturating_add(limit));
                let goal = m.roots.pop().unwrap_or(Cell::TRUE);
                m.root_names = Arc::clone(&self.names);
                m.set_goal(goal, module, counting);
            }
        }
        let status = m.run();
        if let Some(deadline) = m.store.watch.deadline {
            self.limits.time = Some(deadline.saturating_duration_since(Instant::now()));
        }
        let flushed = m.flush_output().map_err(|fault| Error::from_fault(m, fault));
        let found = match status {
            Status::Answer => Some(true),
            Status::Paused => None,
            Status::Exhausted => return flushed.map(|()| Some(false)),
            Status::Raised(ball) => return Err(Error::uncaught(m, &ball)),
            Status::Stopped(stop) => return Err(stop.into()),
        };
        flushed?;
        self.phase = if found.is_some() { Phase::AtAnswer } else { Phase::Paused };
        Ok(found)
    }

    fn has_constraints(&self) -> bool {
        let Machine { store, roots, .. } = &*self.machine;
        roots.iter().any(|&value| {
            !store.deref(value).is_immediate() && !attributed_variables(store, value).is_empty()
        })
    }

    /// The values of the named variables in the answer at hand, and its residual goals.
    pub(super) fn bindings(&mut self) -> Result<(Vec<Cell>, Vec<Cell>)> {
        if !self.has_constraints() {
            return Ok((self.machine.roots.clone(), Vec::new()));
        }
        let m = &mut *self.machine;
        let (values, copies, goals) = (m.store.list(&m.roots), m.store.variable(), m.store.variable());
        let copy = m.store.named("copy_term", &[values, copies, goals]);
        let once = m.store.compound(Atom::ONCE, &[copy]);
        let (inferences, limit) = (m.inferences(), m.limits.inferences.take());
        m.roots.extend([copies, goals]);
        m.extend_answer(once);
        let found = self.advance();
        let m = &mut *self.machine;
        m.set_inferences(inferences);
        m.limits.inferences = limit;
        if !found? {
            return Err(Error::type_error("residual_goals", Term::atom("copy_term/3")));
        }
        let lists = m.roots.split_off(self.names.len());
        Ok((
            m.store.heads(lists[0]).collect(),
            m.store.heads(lists[1]).map(|goal| without_module(&m.store, goal)).collect(),
        ))
    }

    fn answer(&mut self) -> Result<Answer> {
        self.copy_answer().inspect_err(|_| self.phase = Phase::Over)
    }

    fn copy_answer(&mut self) -> Result<Answer> {
        if !self.has_constraints() {
            return self.export(&self.machine.roots, &[]);
        }
        let (values, goals) = self.bindings()?;
        self.export(&values, &goals)
    }

    /// The whole answer may take as much memory as the limit.
    #[inline(always)]
    fn export(&self, values: &[Cell], goals: &[Cell]) -> Result<Answer> {
        let store = &self.machine.store;
        let name = |index| {
            let position = values
                .iter()
                .rposition(|&value| store.deref(value).index() == index && store.deref(value).is_variable());
            position.map(|position| self.names[position].as_str())
        };
        let mut room = store.memory_limit;
        let mut export = |terms: &[Cell]| -> Result<Vec<Term>> {
            let mut copies = Vec::with_capacity(terms.len());
            for &term in terms {
                copies.push(store.view(term).export(&name, &mut room).ok_or(Error::MemoryLimit)?);
            }
            Ok(copies)
        };
        Ok(Answer {
            names: Arc::clone(&self.names),
            values: export(values)?,
            residual_goals: export(goals)?,
            inferences: self.inferences(),
        })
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
        let m = &mut *self.machine;
        m.store.watch.deadline = self.limits.time.and_then(|time| Instant::now().checked_add(time));
        m.close_query();
        // An answer has been given already, or nobody wants one.
        let _ = m.flush_output();
        (m.limits.inferences, m.store.watch.deadline) = (None, None);
        if self.is_isolated {
            m.roll_back();
        }
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Query").field("variables", &self.names).finish_non_exhaustive()
    }
}
