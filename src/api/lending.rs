//! Lending to a query for one step, so that the host has its value back between steps.

use std::any::Any;
use std::fmt;
use std::future::poll_fn;
use std::task::{self, Poll};

use super::loans::Loan;
use super::{Answer, OwnedQuery, Progress, Query, Result};

/// Either kind of query.
trait Lender: Send {
    /// Does nothing if the query is closed.
    fn visit(&mut self, action: &mut dyn FnMut(&mut Query<'_>));
}

impl Lender for Query<'_> {
    fn visit(&mut self, action: &mut dyn FnMut(&mut Query<'_>)) {
        action(self);
    }
}

impl Lender for OwnedQuery {
    fn visit(&mut self, action: &mut dyn FnMut(&mut Query<'_>)) {
        self.with_query(action);
    }
}

/// A query together with what is lent to it for now. Dropping it ends the loans, and the query stays open.
///
/// ```
/// use grevy::{Context, Engine};
///
/// let mut engine = Engine::new();
/// engine.register("log", |context: &mut Context, n: u8| context.data::<Vec<u8>>().map(|log| log.push(n)))?;
/// let (mut query, mut log) = (engine.into_query("between(1, 2, N), log(N)")?, Vec::<u8>::new());
/// query.lending(&mut log).next().unwrap()?;
/// log.push(0);
/// query.lending(&mut log).next().unwrap()?;
/// assert_eq!(log, [1, 0, 2]);
/// # Ok::<(), grevy::Error>(())
/// ```
#[must_use = "the loan lasts only for what is called on this"]
pub struct Lending<'a> {
    query: &'a mut dyn Lender,
    loans: Vec<Loan<'a>>,
}

impl Query<'_> {
    /// As [`Query::lend`], only for the steps that are taken through the result. It may come at any time.
    pub fn lending<'a>(&'a mut self, value: &'a mut (impl Any + Send)) -> Lending<'a> {
        Lending { query: self, loans: vec![Loan::Unique(value)] }
    }

    /// As [`Query::lending`], for a value that may only be read.
    pub fn lending_shared<'a>(&'a mut self, value: &'a (impl Any + Sync)) -> Lending<'a> {
        Lending { query: self, loans: vec![Loan::Shared(value)] }
    }
}

impl OwnedQuery {
    /// See [`Query::lending`].
    pub fn lending<'a>(&'a mut self, value: &'a mut (impl Any + Send)) -> Lending<'a> {
        Lending { query: self, loans: vec![Loan::Unique(value)] }
    }

    /// See [`Query::lending_shared`].
    pub fn lending_shared<'a>(&'a mut self, value: &'a (impl Any + Sync)) -> Lending<'a> {
        Lending { query: self, loans: vec![Loan::Shared(value)] }
    }
}

impl<'a> Lending<'a> {
    /// Lends another value too.
    pub fn lend(mut self, value: &'a mut (impl Any + Send)) -> Self {
        self.loans.push(Loan::Unique(value));
        self
    }

    /// Lends another value too, which may only be read.
    pub fn lend_shared(mut self, value: &'a (impl Any + Sync)) -> Self {
        self.loans.push(Loan::Shared(value));
        self
    }

    /// Gives `closed` if the query is.
    fn with_query<T>(&mut self, closed: T, mut action: impl FnMut(&mut Query<'_>) -> T) -> T {
        let mut result = closed;
        // These are newer than the query's own, and so are found first.
        self.query.visit(&mut |query| {
            result = query.with_own_loans(|query| query.with_loans(&mut self.loans, &mut action))
        });
        result
    }

    /// See [`Query::step`].
    pub fn step(&mut self, budget: u64) -> Result<Progress> {
        self.with_query(Ok(Progress::Done), |query| query.step(budget))
    }

    /// See [`Query::poll_next`].
    pub fn poll_next(&mut self, task: &mut task::Context<'_>) -> Poll<Option<Result<Answer>>> {
        self.with_query(Poll::Ready(None), |query| query.poll_next(task))
    }

    /// See [`Query::next_async`].
    pub async fn next_async(&mut self) -> Option<Result<Answer>> {
        poll_fn(|task| self.poll_next(task)).await
    }

    /// Gives up the remaining answers, and runs the clean-up handlers now, while they can reach the loans.
    pub fn close(mut self) {
        self.with_query((), |query| {
            while query.cut() {
                // What a clean-up handler raises is lost, as when a query is dropped.
                let _ = query.advance();
            }
        });
    }
}

impl Iterator for Lending<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        self.with_query(None, |query| query.next())
    }
}

impl fmt::Debug for Lending<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Lending").field("loans", &self.loans.len()).finish_non_exhaustive()
    }
}
