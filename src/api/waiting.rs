//! Running a query whose native predicates may wait for futures.
//!
//! A pending future ends the slice, and is polled again in the next. Only a caller that will come back may be left like
//! that, so for any other the wait is an error.

use std::future::poll_fn;
use std::task::{self, Poll, Waker};

use super::{Answer, Error, Query, Result};
use crate::machine::{INFERENCES_PER_SLICE, Waiting};

/// How long a query runs before it lets the runtime's other tasks have a turn.
const INFERENCES_PER_POLL: u64 = 2 * INFERENCES_PER_SLICE;

/// How a slice has ended.
pub(super) enum Slice {
    /// With an answer, or with the search.
    Ended(bool),
    Paused,
    Waiting,
}

impl Query<'_> {
    /// Counts the time since a wait began against the time limit.
    pub(super) fn end_wait(&mut self) {
        if let Some(since) = self.machine.existing_state::<Waiting>().and_then(|waiting| waiting.since) {
            let waiting = Waiting::of(self.machine);
            (waiting.since, waiting.timers) = (None, Vec::new());
            self.machine.store.budget.cancelled.set_waker(None);
            self.spend_time(self.machine.now().saturating_sub(since));
        }
    }

    /// Runs for about `budget` inferences, or until a future is pending, which is given the task's waker if there is one.
    pub(super) fn run_slice(&mut self, budget: u64, waker: Option<&Waker>) -> Result<Slice> {
        let waiting = Waiting::of(self.machine);
        (waiting.waker, waiting.is_async) = (Some(waker.unwrap_or(Waker::noop()).clone()), waker.is_some());
        let found = self.advance_for(budget);
        let waiting = Waiting::of(self.machine);
        (waiting.waker, waiting.is_async) = (None, false);
        let unfinished = if waiting.since.is_some() { Slice::Waiting } else { Slice::Paused };
        Ok(found?.map_or(unfinished, Slice::Ended))
    }

    /// Whether there is a next answer.
    fn poll_advance(&mut self, task: &mut task::Context<'_>) -> Poll<Result<bool>> {
        let goes_on = match self.run_slice(INFERENCES_PER_POLL, Some(task.waker()))? {
            Slice::Ended(found) => return Poll::Ready(Ok(found)),
            Slice::Paused => true,
            Slice::Waiting => self.poll_limits(task).is_ready(),
        };
        if goes_on {
            task.waker().wake_by_ref();
        }
        Poll::Pending
    }

    /// Ready once a query that waits has been cancelled, has run out of time or has slept enough.
    fn poll_limits(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        let (budget, host) = (&self.machine.store.budget, self.machine.host());
        budget.cancelled.set_waker(Some(task.waker().clone()));
        if budget.stop().is_some() {
            return Poll::Ready(());
        }
        let deadline = budget.deadline.into_iter().chain(budget.scoped_deadline).min();
        let timer = deadline.and_then(|deadline| host.timer(budget.time_until(deadline)));
        let timers = &mut Waiting::of(self.machine).timers;
        timers.extend(timer);
        if timers.iter_mut().any(|timer| timer.as_mut().poll(task).is_ready()) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }

    /// [`Query::next_async`] in the form that a `Stream` needs.
    pub fn poll_next(&mut self, task: &mut task::Context<'_>) -> Poll<Option<Result<Answer>>> {
        let found = task::ready!(self.poll_advance(task));
        Poll::Ready(found.and_then(|found| found.then(|| self.answer()).transpose()).transpose())
    }

    /// The next answer, on any async runtime. Native predicates may wait for futures, and a long search lets other tasks
    /// run every 16,000 inferences or so.
    ///
    /// Dropping the future loses nothing: the next call goes on from where it was.
    pub async fn next_async(&mut self) -> Option<Result<Answer>> {
        poll_fn(|task| self.poll_next(task)).await
    }

    /// [`Query::succeeds`], run as [`Query::next_async`] is. It ends with [`Query::close_async`].
    pub async fn succeeds_async(mut self) -> Result<bool> {
        let mut has_undefined = false;
        let outcome = poll_fn(|task| self.poll_true_answer(&mut has_undefined, task)).await;
        self.close_async().await;
        outcome
    }

    pub(super) fn poll_true_answer(
        &mut self,
        has_undefined: &mut bool,
        task: &mut task::Context<'_>,
    ) -> Poll<Result<bool>> {
        Poll::Ready(match task::ready!(self.poll_advance(task))? {
            true if self.is_undefined() => {
                *has_undefined = true;
                task.waker().wake_by_ref();
                return Poll::Pending;
            }
            false if *has_undefined => Err(Error::Undefined),
            found => Ok(found),
        })
    }

    /// Ends the query as dropping it does, except that its clean-up handlers may wait for futures.
    pub async fn close_async(mut self) {
        while self.cut() {
            // What a clean-up handler raises is lost, as when a query is dropped.
            let _ = poll_fn(|task| self.poll_advance(task)).await;
        }
    }
}
