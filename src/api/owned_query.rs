//! A query that owns its engine.
//!
//! It is a [`Query`] that is parked between calls, so the two cannot differ in what they do.

use std::any::Any;
use std::fmt;
use std::future::poll_fn;
use std::sync::{Mutex, PoisonError};
use std::task::{self, Poll};

use super::{Answer, CancelHandle, Engine, Error, Limits, ParkedQuery, Prepared, Progress, Query, Result};
use crate::term::Term;

/// A [`Query`] that owns its engine. It is `Send` and borrows nothing, so it can wait in a struct or a task.
///
/// Dropping it ends the query and drops the engine, and [`OwnedQuery::into_engine`] gives the engine back.
///
/// ```
/// let mut query = grevy::Engine::new().into_query("between(1, N, X)")?.bind("N", 3);
/// assert_eq!(query.next().unwrap()?.get::<i32>("X")?, 1);
///
/// let mut query = std::thread::spawn(move || query).join().unwrap();
/// assert_eq!(query.next().unwrap()?.get::<i32>("X")?, 2);
/// assert!(query.into_engine().query("true")?.succeeds()?);
/// # Ok::<(), grevy::Error>(())
/// ```
#[must_use = "a query runs only when it is asked for an answer"]
pub struct OwnedQuery {
    /// Absent only once it has been given back.
    engine: Option<Engine>,
    /// Absent once the query is closed.
    parked: Option<ParkedQuery>,
    mistake: Option<Error>,
    inferences: u64,
    fuel: u64,
}

/// The error of [`Engine::into_query`], which still has the engine. `?` turns it into an [`Error`].
pub struct RefusedQuery {
    error: Error,
    /// The lock makes this `Sync`, as errors are expected to be.
    engine: Box<Mutex<Engine>>,
}

impl Engine {
    /// As [`Engine::query`], for a query that owns the engine.
    pub fn into_query(mut self, goal: &str) -> Result<OwnedQuery, RefusedQuery> {
        match self.query(goal).map(park) {
            Ok(parked) => Ok(OwnedQuery::new(parked, self)),
            Err(error) => Err(RefusedQuery { error, engine: Box::new(Mutex::new(self)) }),
        }
    }

    /// As [`Engine::run`], for a query that owns the engine.
    pub fn into_run(mut self, prepared: &Prepared) -> OwnedQuery {
        OwnedQuery::new(park(self.run(prepared)), self)
    }

    /// As [`Engine::query_term`], for a query that owns the engine.
    pub fn into_query_term(mut self, goal: &Term) -> OwnedQuery {
        OwnedQuery::new(park(self.query_term(goal)), self)
    }
}

fn park(mut query: Query<'_>) -> (Option<Error>, ParkedQuery) {
    (query.mistake.take(), query.park())
}

impl OwnedQuery {
    fn new((mistake, parked): (Option<Error>, ParkedQuery), engine: Engine) -> Self {
        Self { engine: Some(engine), parked: Some(parked), mistake, inferences: 0, fuel: 0 }
    }

    fn resume(&mut self) -> Option<Query<'_>> {
        let mut query = self.parked.take()?.resume(self.engine.as_mut()?);
        query.mistake = self.mistake.take();
        Some(query)
    }

    /// Gives `None` if the query is closed, as it is after a panic in `action`.
    pub(crate) fn with_query<T>(&mut self, action: impl FnOnce(&mut Query<'_>) -> T) -> Option<T> {
        let mut query = self.resume()?;
        let (result, inferences, fuel) = (action(&mut query), query.inferences(), query.fuel());
        let (mistake, parked) = park(query);
        (self.mistake, self.parked, self.inferences, self.fuel) = (mistake, Some(parked), inferences, fuel);
        Some(result)
    }

    pub(super) fn engine(&self) -> &Engine {
        self.engine.as_ref().unwrap_or_else(|| unreachable!("the query has its engine"))
    }

    /// Ends the query, and keeps the engine.
    pub(crate) fn close(&mut self) {
        drop(self.resume());
    }

    fn set(mut self, method: impl FnOnce(Query<'_>) -> Query<'_>) -> Self {
        self.change(method);
        self
    }

    pub(crate) fn change(&mut self, method: impl FnOnce(Query<'_>) -> Query<'_>) {
        if let Some((mistake, parked)) = self.resume().map(method).map(park) {
            (self.mistake, self.parked) = (mistake, Some(parked));
        }
    }

    /// See [`Query::bind`].
    pub fn bind(self, variable: &str, value: impl Into<Term>) -> Self {
        self.set(|query| query.bind(variable, value))
    }

    /// See [`Query::bind_all`].
    pub fn bind_all<'a>(self, values: impl IntoIterator<Item = (&'a str, &'a Term)>) -> Self {
        self.set(|query| query.bind_all(values))
    }

    /// See [`Query::limits`].
    pub fn limits(self, limits: Limits) -> Self {
        self.set(|query| query.limits(limits))
    }

    /// See [`Query::isolated`].
    pub fn isolated(self) -> Self {
        self.set(|query| query.isolated())
    }

    /// See [`Query::assume`].
    pub fn assume(self, clause: impl Into<Term>) -> Self {
        self.set(|query| query.assume(clause))
    }

    /// See [`Query::data`].
    pub fn data(self, value: impl Any + Send) -> Self {
        self.set(|query| query.data(value))
    }

    /// See [`Query::step`].
    pub fn step(&mut self, budget: u64) -> Result<Progress> {
        self.with_query(|query| query.step(budget)).unwrap_or(Ok(Progress::Done))
    }

    /// See [`Query::succeeds`]. It ends the query, and keeps the engine for [`OwnedQuery::into_engine`].
    pub fn succeeds(&mut self) -> Result<bool> {
        let outcome = self.with_query(|query| query.find_true_answer());
        self.close();
        outcome.unwrap_or(Ok(false))
    }

    /// See [`Query::poll_next`].
    pub fn poll_next(&mut self, task: &mut task::Context<'_>) -> Poll<Option<Result<Answer>>> {
        self.with_query(|query| query.poll_next(task)).unwrap_or(Poll::Ready(None))
    }

    /// See [`Query::next_async`].
    pub async fn next_async(&mut self) -> Option<Result<Answer>> {
        poll_fn(|task| self.poll_next(task)).await
    }

    /// See [`Query::succeeds_async`]. It ends the query, and keeps the engine for [`OwnedQuery::into_engine`].
    pub async fn succeeds_async(&mut self) -> Result<bool> {
        let mut has_undefined = false;
        let outcome = poll_fn(|task| {
            self.with_query(|query| query.poll_true_answer(&mut has_undefined, task))
                .unwrap_or(Poll::Ready(Ok(false)))
        });
        let outcome = outcome.await;
        self.close_async().await;
        outcome
    }

    async fn close_async(&mut self) {
        if let Some(query) = self.resume() {
            query.close_async().await;
        }
    }

    /// The inferences that the query has made so far.
    pub fn inferences(&self) -> u64 {
        self.inferences
    }

    /// See [`Query::fuel`].
    pub fn fuel(&self) -> u64 {
        self.fuel
    }

    /// See [`Engine::cancel_handle`].
    pub fn cancel_handle(&self) -> CancelHandle {
        self.engine().cancel_handle()
    }

    /// Ends the query, as dropping a [`Query`] does, and gives the engine back.
    pub fn into_engine(mut self) -> Engine {
        self.close();
        self.engine.take().unwrap_or_else(|| unreachable!("the query has its engine"))
    }

    /// As [`OwnedQuery::into_engine`], except that clean-up handlers may wait for futures.
    pub async fn into_engine_async(mut self) -> Engine {
        self.close_async().await;
        self.into_engine()
    }
}

impl Iterator for OwnedQuery {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        self.with_query(|query| query.next()).flatten()
    }
}

impl Drop for OwnedQuery {
    fn drop(&mut self) {
        self.close();
    }
}

impl fmt::Debug for OwnedQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("OwnedQuery").field("inferences", &self.inferences).finish_non_exhaustive()
    }
}

impl RefusedQuery {
    /// What is wrong with the query, and the engine.
    pub fn into_parts(self) -> (Error, Engine) {
        (self.error, self.engine.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl From<RefusedQuery> for Error {
    fn from(refused: RefusedQuery) -> Self {
        refused.error
    }
}

impl fmt::Debug for RefusedQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(formatter)
    }
}

impl fmt::Display for RefusedQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(formatter)
    }
}

impl std::error::Error for RefusedQuery {}
