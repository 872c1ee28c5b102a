//! Clean-up goals, which run once when their goal is over, however that comes about.

use std::time::Duration;

use super::arguments::{Argument, Callable};
use crate::machine::{Action, GoalEvent, Machine, Outcome, Supervisor, Suspension, Thrown};
use crate::term::{Atom, AtomMarks, Cell, Fallible};

/// The registers hold the goal, the catcher and the clean-up. The machine runs the clean-up of a goal that is cut.
enum CleanUp {
    Armed {
        is_external: bool,
        /// Without a catcher nothing can see the ball, which is then not copied.
        has_catcher: bool,
    },
    /// The clean-up is running, after which the predicate succeeds or fails.
    Concluding(bool),
    /// The clean-up is running, after which the exception goes on.
    Raising(Thrown, PassedLimits),
}

/// The program's own limits that have been passed. They are lifted while a clean-up runs, or it would end at once.
struct PassedLimits {
    inferences: Option<u64>,
    deadline: Option<Duration>,
}

impl PassedLimits {
    fn lift(m: &mut Machine) -> Self {
        let count = m.inferences();
        Self {
            inferences: m.limits.scoped_inferences.take_if(|limit| count > *limit),
            deadline: m
                .store
                .budget
                .scoped_deadline
                .take_if(|deadline| m.env.host.monotonic_time() >= *deadline),
        }
    }
}

/// Runs the clean-up if the catcher unifies with how the goal has ended.
fn clean_up(m: &mut Machine, ending: Cell) -> Action {
    let matches = m.store.compound(Atom::EQUAL, &[m.argument(1), ending]);
    let goal = m.store.compound(Atom::CALL, &[m.argument(2)]);
    let both = m.store.compound(Atom::COMMA, &[matches, goal]);
    let once = m.store.compound(Atom::IF_THEN, &[both, Cell::TRUE]);
    Action::CallFree(m.store.compound(Atom::SEMICOLON, &[once, Cell::TRUE]))
}

impl Supervisor for CleanUp {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        Ok(match (&*self, event) {
            (Self::Armed { .. }, GoalEvent::Start) => Action::Call(m.argument(0)),
            (Self::Armed { .. }, GoalEvent::Exited { last: false }) => Action::Keep(Outcome::True),
            (&Self::Armed { is_external, has_catcher }, GoalEvent::Raised(exception)) => {
                *self = Self::Raising(exception.clone(), PassedLimits::lift(m));
                let ball = match exception {
                    _ if !has_catcher => Cell::NIL,
                    Thrown::Ball(ball) => m.store.restore(ball),
                    Thrown::InferenceLimit => m.store.atom("inference_limit_exceeded"),
                };
                let ending =
                    m.store.named(if is_external { "external_exception" } else { "exception" }, &[ball]);
                clean_up(m, ending)
            }
            (Self::Armed { .. }, event) => {
                let has_succeeded = matches!(event, GoalEvent::Exited { .. });
                *self = Self::Concluding(has_succeeded);
                let ending = m.store.atom(if has_succeeded { "exit" } else { "fail" });
                clean_up(m, ending)
            }
            (&Self::Concluding(has_succeeded), _) => Action::Finish(has_succeeded.into()),
            (Self::Raising(own, _), GoalEvent::Raised(other))
                if other.urgency(&m.store) > own.urgency(&m.store) =>
            {
                Action::Pass
            }
            (Self::Raising(own, _), _) => Action::Raise(own.clone()),
        })
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(3)
    }

    fn catches(&self) -> bool {
        matches!(self, Self::Raising(..))
    }

    fn has_clean_up(&self) -> bool {
        matches!(self, Self::Armed { .. })
    }

    fn note_external_exception(&mut self) {
        if let Self::Armed { is_external, .. } = self {
            *is_external = true;
        }
    }

    fn suspension(&self) -> Suspension {
        match self {
            Self::Armed { .. } | Self::Concluding(true) => Suspension::Unsupervised,
            // Going on without it would turn a failure or an exception into an exit.
            _ => Suspension::Refused,
        }
    }

    fn release(&mut self, m: &mut Machine) {
        if let Self::Raising(_, PassedLimits { inferences, deadline }) = *self {
            m.limits.scoped_inferences = inferences.or(m.limits.scoped_inferences);
            m.store.budget.scoped_deadline = deadline.or(m.store.budget.scoped_deadline);
        }
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        if let Self::Raising(Thrown::Ball(ball), _) = self {
            marks.words(ball.words());
        }
    }
}

/// %! call_cleanup(:Goal, :CleanUp) is nondet.
/// %! call_cleanup(:Goal, ?Catcher, :CleanUp) is nondet.
/// Calls Goal, and CleanUp once when Goal is over: after its last answer, or when it fails, raises or is cut.
/// Catcher is as for `setup_call_catcher_cleanup/4`.
pub(crate) fn call_cleanup(m: &mut Machine) -> Fallible<Outcome> {
    let Callable(goal) = Callable::read(m, m.argument(m.arity() - 1))?;
    let has_catcher = m.arity() == 3;
    if !has_catcher {
        let catcher = m.store.variable();
        m.set_argument(1, catcher);
        m.set_argument(2, goal);
    }
    Ok(Outcome::Supervise(Box::new(CleanUp::Armed { is_external: false, has_catcher })))
}
