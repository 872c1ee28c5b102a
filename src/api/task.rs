//! The supervisor that polls the future of a native predicate, and serves its requests.
//!
//! Each goal that the future calls, and each answer that it gives, has a supervisor of its own above this one. Those succeed
//! whenever they have news, so this one hears of everything as an exit. Its registers are the predicate's arguments, and
//! then a term that holds their variables.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Waker};

use super::context::{CallState, DropGuard, contained};
use super::mailbox::{Mailbox, Request, Ticket};
use super::originals::Copies;
use super::outputs::{Delivered, Delivery};
use super::subgoal::{OpenGoals, Subgoal};
use super::{Context, Error};
use crate::machine::{Action, AnswerMeter, Attempt, GoalEvent, Machine, Outcome, Supervisor, Waiting};
use crate::term::{Fallible, Fault, Stop};

/// A native predicate's future, which ends with what the predicate is to answer.
pub(super) type Work = Pin<Box<dyn Future<Output = Delivery> + Send>>;

/// The mailbox, the supervisors and the allocator's share.
const OVERHEAD: usize = 1 << 10;

enum Stage {
    Running(DropGuard<Work>),
    /// The future is gone, and the goals that it left open are being closed.
    Ending(DropGuard<Delivery>),
    Stopping(Stop),
}

struct Task {
    stage: Stage,
    mailbox: Arc<Mailbox>,
    goals: OpenGoals,
    /// An answer that is to be delivered once it has its choicepoint.
    giving: DropGuard<Delivery>,
    meter: AnswerMeter,
    inputs: usize,
    arity: usize,
    /// The bytes of the future and of its copies of arguments, and all that has been charged.
    bytes: usize,
    charged: usize,
}

/// Makes a future the rest of the running predicate.
pub(super) fn start(context: &mut Context<'_>, work: Work) -> Delivered {
    let (mailbox, m) = (context.call.mailbox.take().unwrap_or_default(), &mut *context.machine);
    mailbox.notes().copies =
        context.call.copies.take().map_or_else(|| Copies::hold_variables(m), |copies| *copies);
    mailbox.notes().copies.note(m);
    Delivered(Outcome::Supervise(Box::new(Task {
        bytes: OVERHEAD + size_of_val(&*work) + context.call.copied,
        charged: 0,
        stage: Stage::Running(DropGuard(Some(work))),
        mailbox,
        goals: OpenGoals::default(),
        giving: DropGuard(None),
        meter: AnswerMeter::default(),
        inputs: context.call.inputs,
        arity: m.arity(),
    })))
}

impl Supervisor for Task {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        if let GoalEvent::Backtracked = event {
            return Ok(Action::Finish(Outcome::False));
        }
        let bytes = self.bytes + self.mailbox.notes().copies.bytes();
        m.store.release(std::mem::replace(&mut self.charged, bytes));
        m.store.charge(bytes);
        match self.giving.0.take() {
            Some(delivery) => Ok(self.give(m, delivery)),
            None => self.advance(m),
        }
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(self.arity + 1)
    }

    fn release(&mut self, m: &mut Machine) {
        m.store.release(std::mem::take(&mut self.charged));
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        let _ = catch_unwind(AssertUnwindSafe(|| self.mailbox.close()));
    }
}

impl Task {
    fn advance(&mut self, m: &mut Machine) -> Fallible<Action> {
        if let Stage::Running(_) = self.stage {
            // What the future has asked for comes first, in order: it may have dropped a goal whose bindings must go.
            if let Some(action) = self.serve(m, None) {
                return Ok(action);
            }
            if let Some(action) = self.poll(m) {
                return Ok(action);
            }
        }
        // No clean-up handler runs after a limit that cannot be caught.
        let is_over = matches!(self.stage, Stage::Stopping(stop) if stop != Stop::ScopedTimeLimit);
        if let Some(oldest) = self.goals.oldest().filter(|_| !is_over) {
            return Ok(Action::Retreat(oldest));
        }
        match &mut self.stage {
            Stage::Ending(DropGuard(delivery)) => match delivery.take() {
                Some(delivery) => self.deliver(m, delivery).map(Action::Finish),
                None => Ok(Action::Finish(Outcome::False)),
            },
            Stage::Stopping(stop) => Err(Fault::stop(*stop)),
            Stage::Running(_) => unreachable!("a future that is running has been polled"),
        }
    }

    /// Gives no action if the future is gone.
    fn poll(&mut self, m: &mut Machine) -> Option<Action> {
        if let Some(stop) = m.store.budget.stop() {
            self.stage = Stage::Stopping(stop);
            return None;
        }
        let Stage::Running(DropGuard(Some(work))) = &mut self.stage else { return None };
        let waker = Waiting::of(m).waker.clone();
        let mut task = task::Context::from_waker(waker.as_ref().unwrap_or(Waker::noop()));
        m.store.export.id.set(None);
        let polled =
            self.mailbox.machine.lend(m, || catch_unwind(AssertUnwindSafe(|| work.as_mut().poll(&mut task))));
        self.mailbox.notes().copies.note(m);
        let can_wait = waker.is_some();
        let delivery: Delivery = match polled {
            Ok(Poll::Ready(delivery)) => delivery,
            Ok(Poll::Pending) => match self.serve(m, waker) {
                Some(action) => return Some(action),
                None if can_wait => {
                    Waiting::of(m).since = Some(m.now());
                    return Some(Action::Wait);
                }
                None => Box::new(|context| Err(Error::cannot_wait(context.machine))),
            },
            Err(panic) => Box::new(|_| resume_unwind(panic)),
        };
        self.end_with(delivery);
        None
    }

    fn end_with(&mut self, delivery: Delivery) {
        self.stage = Stage::Ending(DropGuard(Some(delivery)));
    }

    /// Starts on the next request. If there is none, the next one wakes `query`.
    fn serve(&mut self, m: &mut Machine, query: Option<Waker>) -> Option<Action> {
        let (ticket, request) = self.mailbox.take_request(query)?;
        let refuse = |error| {
            self.mailbox.reply(ticket, Err(error));
            Action::Again
        };
        Some(match request {
            Request::Close => self.goals.barrier(ticket).map_or(Action::Again, Action::Retreat),
            _ if !self.mailbox.is_wanted(ticket) => Action::Again,
            Request::Open(opening) => match Subgoal::open(m, &self.mailbox, &self.goals, ticket, opening) {
                Ok(subgoal) => Action::Enter(Box::new(subgoal)),
                Err(error) => refuse(error),
            },
            Request::Redo if self.goals.barrier(ticket).is_none() => refuse(Error::CallEnded),
            Request::Redo => match self.goals.next_after(ticket) {
                Some(newer) => {
                    self.mailbox.ask_first(ticket, Request::Redo);
                    Action::Retreat(newer)
                }
                None => Action::Keep(Outcome::False),
            },
            Request::Give(delivery) => {
                self.giving.0 = Some(delivery);
                Action::Enter(Box::new(GivenAnswer { mailbox: Arc::clone(&self.mailbox), ticket }))
            }
        })
    }

    fn give(&mut self, m: &mut Machine, delivery: Delivery) -> Action {
        let unified = match self.deliver(m, delivery) {
            Ok(Outcome::True) => Ok(true),
            Ok(Outcome::False) => Ok(false),
            Ok(_) => Err(Error::nested_answers()),
            Err(fault) => Err(Error::from_fault(m, fault)),
        };
        match unified {
            Ok(unified) => {
                self.meter.conclude(m, Attempt { unified, more: !self.mailbox.notes().is_last_answer })
            }
            Err(error) => {
                self.end_with(Box::new(|_| Err(error)));
                Action::Keep(Outcome::False)
            }
        }
    }

    fn deliver(&self, m: &mut Machine, delivery: Delivery) -> Fallible<Outcome> {
        let copies = std::mem::take(&mut self.mailbox.notes().copies);
        let mut call = CallState { copies: Some(Box::new(copies)), ..CallState::new(self.inputs) };
        let outcome = contained(m, &mut call, |context| Ok(delivery(context)?.0));
        self.mailbox.notes().copies = call.copies.map(|copies| *copies).unwrap_or_default();
        outcome
    }
}

/// The choicepoint of an answer, so that backtracking comes back to the future before it reaches any open goal.
struct GivenAnswer {
    mailbox: Arc<Mailbox>,
    ticket: Ticket,
}

impl Supervisor for GivenAnswer {
    fn resume(&mut self, _: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        if let GoalEvent::Start = event {
            return Ok(Action::Keep(Outcome::True));
        }
        self.mailbox.reply(self.ticket, Ok(None));
        Ok(Action::Finish(Outcome::True))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(0)
    }
}
