//! What the future of a native predicate can ask of its engine.

use std::fmt;
use std::future::poll_fn;
use std::sync::Arc;

use super::context::CallState;
use super::mailbox::{GoalSource, Mailbox, Opening, Reply, Request, Ticket, Wanted};
use super::outputs::Deliverer;
use super::{Answer, Context, Error, Result};
use crate::term::Term;

/// Lets an async native predicate call goals. A closure gets it by taking it as a parameter.
///
/// A goal runs inside the query, under its limits, in the module that the predicate was called from. Waiting for one
/// needs no async runtime, so [`Iterator::next`] can run such a predicate.
///
/// ```
/// use grevy::{Caller, Engine, Term};
///
/// let mut engine = Engine::new();
/// engine.register("total", |caller: Caller, closure: Term| async move {
///     let (mut goal, mut total) = (caller.query("call(Closure, N)").bind("Closure", closure), 0);
///     while let Some(answer) = goal.next().await {
///         total += answer?.get::<i64>("N")?;
///     }
///     Ok(total)
/// })?;
/// assert!(engine.query("total(between(1, 4), 10)")?.succeeds()?);
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone)]
pub struct Caller(pub(super) Arc<Mailbox>);

impl Caller {
    /// A goal from its text, which is read each time.
    pub fn query(&self, goal: &str) -> Goal {
        self.goal(GoalSource::Text(goal.to_owned()))
    }

    /// A goal that is a term. The variables that it has from the predicate's arguments are those very variables, and those
    /// that the host has named are in its answers.
    pub fn query_term(&self, goal: impl Into<Term>) -> Goal {
        self.goal(GoalSource::Term(goal.into()))
    }

    fn goal(&self, source: GoalSource) -> Goal {
        let opening = Opening { source, values: Vec::new(), wanted: Wanted::Answers };
        Goal { exchange: Exchange::new(&self.0), opening: Some(opening), is_late: false, is_over: false }
    }

    /// Calls `action` with the predicate's [`Context`], for its host data, its loans or its output.
    ///
    /// It is [`Error::CallEnded`] unless it is called by the predicate's own future, and not from within another `action`.
    pub fn with_context<T>(&self, action: impl FnOnce(&mut Context<'_>) -> T) -> Result<T> {
        let result = self.0.machine.with(|machine| {
            let mut call = CallState::default();
            let result = action(&mut Context { machine, call: &mut call });
            self.0.notes().is_last_answer |= call.is_last_answer;
            result
        });
        result.ok_or(Error::CallEnded)
    }
}

/// A ticket, which is given up when this is dropped.
struct Exchange {
    mailbox: Arc<Mailbox>,
    ticket: Ticket,
    /// Whether a request has been made whose reply has not been taken.
    has_asked: bool,
    /// Whether the supervisor may still have something under this ticket.
    is_open: bool,
}

impl Exchange {
    fn new(mailbox: &Arc<Mailbox>) -> Self {
        Self { mailbox: Arc::clone(mailbox), ticket: mailbox.new_ticket(), has_asked: false, is_open: false }
    }

    /// If an earlier call was dropped before its reply, this takes that reply and makes no request.
    async fn ask(&mut self, request: Request) -> Reply {
        if !std::mem::replace(&mut self.has_asked, true) {
            self.is_open = true;
            self.mailbox.ask(self.ticket, request);
        }
        let reply = poll_fn(|task| self.mailbox.poll_reply(self.ticket, task.waker())).await;
        (self.has_asked, self.is_open) = (false, matches!(reply, Ok(Some(_))));
        reply
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if self.is_open {
            self.mailbox.abandon(self.ticket);
        }
    }
}

/// A goal that a native predicate calls. Like a [`Query`](crate::Query), it looks for each answer only when asked.
///
/// The bindings of an answer hold until the next is asked for. Dropping the goal undoes them, and runs its clean-up
/// handlers. Goals nest as loops do: to go on with one, or to drop it, ends those that were started after it.
///
/// Its exceptions come back as errors, which `?` passes on. An answer's constraints stay on the engine's variables, and
/// are not among its residual goals.
#[must_use = "a goal runs only when it is asked for an answer"]
pub struct Goal {
    exchange: Exchange,
    /// Present until it starts.
    opening: Option<Opening>,
    is_late: bool,
    is_over: bool,
}

impl Goal {
    /// As [`Query::bind`](crate::Query::bind). A variable that is in two of the values is one variable.
    pub fn bind(mut self, variable: &str, value: impl Into<Term>) -> Self {
        match &mut self.opening {
            Some(opening) => opening.values.push((variable.to_owned(), value.into())),
            None => self.is_late = true,
        }
        self
    }

    /// The next answer. There is none after an error.
    pub async fn next(&mut self) -> Option<Result<Answer>> {
        let reply = match self {
            Self { is_over: true, .. } => return None,
            Self { is_late: true, .. } => Err(Error::AlreadyStarted("bind")),
            Self { exchange, opening, .. } => {
                exchange.ask(opening.take().map_or(Request::Redo, Request::Open)).await
            }
        };
        self.is_over = !matches!(reply, Ok(Some(_)));
        reply.transpose()
    }

    /// The first answer, as `once/1` finds it: its bindings stay, for the predicate's caller too.
    pub async fn once(self) -> Result<Option<Answer>> {
        self.first("once", Wanted::FirstAnswer).await
    }

    /// As [`Goal::once`], but it copies no values. An [undefined](Answer::is_undefined) answer counts, and leaves the
    /// predicate's own answer undefined.
    pub async fn succeeds(self) -> Result<bool> {
        Ok(self.first("succeeds", Wanted::Truth).await?.is_some())
    }

    async fn first(mut self, method: &'static str, wanted: Wanted) -> Reply {
        let opening = self.opening.take().ok_or(Error::AlreadyStarted(method))?;
        let reply = self.exchange.ask(Request::Open(Opening { wanted, ..opening })).await;
        self.exchange.is_open = false;
        reply
    }
}

/// Takes the answers of [`Answers::from_async`](crate::Answers::from_async).
pub struct AnswerSink<T> {
    pub(super) mailbox: Arc<Mailbox>,
    pub(super) deliver: Deliverer<T>,
}

impl<T: Send + 'static> AnswerSink<T> {
    /// Makes the predicate succeed with these outputs, and is ready once it is asked for another answer. If it never is,
    /// the future is dropped.
    pub async fn give(&mut self, outputs: T) {
        let deliver = self.deliver;
        let request = Request::Give(Box::new(move |context| deliver(outputs, context)));
        // The only error is that the call has ended, and then nobody wants the answer.
        let _ = Exchange::new(&self.mailbox).ask(request).await;
    }
}

impl fmt::Debug for Caller {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Caller").finish_non_exhaustive()
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Goal").finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for AnswerSink<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("AnswerSink").finish_non_exhaustive()
    }
}
