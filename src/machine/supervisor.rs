//! Supervisors: state machines in Rust that own a choicepoint, and are called when their goal exits, fails or raises.
//!
//! Nondeterministic predicates, `catch/3`, `findall/3`, `time/1` and the loader are all supervisors. A supervisor's
//! goal runs under a frame that holds the barrier of its choicepoint, which is how an exit finds it again.

use super::attachments::{Attached, Attachment};
use super::called::Expected;
use super::exceptions::Thrown;
use super::interpreter::Counting;
use super::registers::Address;
use super::stack::{Barrier, choice};
use super::tabling::ConditionId;
use super::{Machine, Outcome, RunStatus, fixed};
use crate::database::PredId;
use crate::term::{Atom, AtomMarks, Cell, Fallible};

#[derive(Clone, Copy)]
pub(crate) enum GoalEvent<'a> {
    /// The choicepoint has just been made.
    Start,
    /// Execution has backtracked to it: the goal, if there is one, has no more answers.
    Backtracked,
    /// The goal has succeeded, and has left no choicepoint if `last`.
    Exited { last: bool },
    /// The goal has raised an exception, and its bindings are undone. Only for those that catch.
    Raised(&'a Thrown),
}

pub(crate) enum Action {
    /// Removes the choicepoint and all newer ones, and goes on as a native predicate would.
    Finish(Outcome),
    /// Goes on with the choicepoints in place: `True` hands an answer to the caller, `False` backtracks.
    Keep(Outcome),
    /// Hands an answer to the caller, and asks for [`Supervisor::redo`] before the goal is retried.
    KeepWatching,
    /// Cuts the choicepoints of any earlier goal, and calls this one under supervision.
    Call(Cell),
    /// The same for a goal that will be asked for all its answers, and so is worth compiling at once.
    Exhaust(Cell),
    /// The same for a goal of the library's own making, whose calls cost nothing themselves.
    CallFree(Cell),
    /// Starts another supervisor as its goal, and leaves the choicepoints of earlier goals in place.
    Enter(Box<dyn Supervisor>),
    /// Cuts back to the choicepoint of a supervisor that it has entered, and backtracks to that.
    Retreat(Barrier),
    /// Asks for [`GoalEvent::Exited`] with no goal run, once woken goals and the limits have had their turn.
    Again,
    /// The same, in the next slice.
    Wait,
    /// Lets an exception go on.
    Pass,
    /// Removes the choicepoint and all newer ones, and unwinds with an exception that had been held up.
    Raise(Thrown),
}

/// What becomes of a supervisor when its goal has to wait for the answers of a table, and is resumed later.
#[derive(Clone, Copy)]
pub(crate) enum Suspension {
    /// It needs all its goal's answers now, so the wait is an error.
    Refused,
    /// The goal goes on without it.
    Unsupervised,
    /// Each resumption gets a new one, with the same registers, which gets every event but the start.
    Renewed(fn() -> Box<dyn Supervisor>),
    /// The same for one that takes the wait for failure and succeeds, as an else branch does. The new one must not.
    Condition(fn() -> Box<dyn Supervisor>),
    /// A condition that succeeds only once the tables have found all that they can without it.
    Negation(fn() -> Box<dyn Supervisor>),
    /// It stands for the choicepoint of a condition that has been resumed.
    Resumed(ConditionId),
}

/// A supervisor may hold no cell between events. Its predicate's arguments are in the registers at each.
pub(crate) trait Supervisor: Send + 'static {
    /// After an error the supervisor is removed, and gets no event for it.
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action>;

    /// How many registers to save, if not the predicate's arguments.
    fn saved_registers(&self) -> Option<usize> {
        None
    }

    /// Whether it gets [`GoalEvent::Raised`] for its goal's exceptions.
    fn catches(&self) -> bool {
        false
    }

    fn suspension(&self) -> Suspension {
        Suspension::Refused
    }

    /// Backtracking is about to retry the goal, after [`Action::KeepWatching`].
    fn redo(&mut self, _m: &mut Machine) {}

    /// Whether its saved registers 1 and 2 hold a catcher and a clean-up goal, to run if a cut removes it. It then gets the event of
    /// an exception that removes it, even if its goal has exited.
    fn has_clean_up(&self) -> bool {
        false
    }

    /// Its goal had exited when the exception was raised that is about to remove it.
    fn note_external_exception(&mut self) {}

    /// The supervisor is gone, for whatever reason. It must not touch the heap.
    fn release(&mut self, _m: &mut Machine) {}

    /// Marks the atoms that it holds and has not pinned, those in flat terms too.
    fn mark_atoms(&self, _marks: &mut AtomMarks) {}
}

/// A supervisor, and the call of a predicate that made it.
///
/// Its choicepoint saves one more register than it asks for: a variable that is bound, and so trailed, while the
/// goal has exited. An exception then belongs to what came after it.
pub(super) struct Supervised {
    pub module: Atom,
    pub predicate: Option<PredId>,
    /// See [`Machine::depth`].
    pub depth: u32,
    /// Its goal had exited when an exception was raised. This holds although the unwinding undoes that exit.
    pub is_passed: bool,
    /// Absent only while it is running.
    pub supervisor: Option<Box<dyn Supervisor>>,
}

impl Machine {
    pub(super) fn supervise(&mut self, supervisor: Box<dyn Supervisor>) -> Fallible<Address> {
        self.install(supervisor)?;
        Ok(self.report(self.attachments.len() - 1, GoalEvent::Start))
    }

    /// Gives a supervisor its choicepoint.
    #[inline(always)]
    pub(super) fn install(&mut self, mut supervisor: Box<dyn Supervisor>) -> Fallible<()> {
        let saved = supervisor.saved_registers().unwrap_or_else(|| self.arity());
        self.registers[saved] = self.store.variable();
        if let Err(fault) = self.push_choicepoint(fixed::supervised_retry(), saved + 1) {
            supervisor.release(self);
            return Err(fault);
        }
        let call = Supervised {
            module: self.module,
            predicate: self.running,
            depth: self.depth,
            is_passed: false,
            supervisor: Some(supervisor),
        };
        self.attach(Attached::Supervisor(call), saved + 1);
        Ok(())
    }

    pub(super) fn report_backtracking(&mut self) -> Address {
        self.report(self.attachments.len() - 1, GoalEvent::Backtracked)
    }

    pub(super) fn report_exit(&mut self) -> Address {
        let [barrier] = self.pop_frame().map(Barrier::of);
        match self.attachment_at(barrier) {
            Some(place) => self.report(place, GoalEvent::Exited { last: barrier == self.barrier() }),
            // The goal has been resumed without its supervisor.
            None => fixed::proceed(),
        }
    }

    pub(super) fn report_redo(&mut self) -> Address {
        let barrier = Barrier::of(self.stack.read(self.choicepoint, choice::REGISTERS));
        self.pop_choicepoint();
        if let Some(place) = self.attachment_at(barrier)
            && let Some(mut supervisor) = self.supervised_mut(place).supervisor.take()
        {
            supervisor.redo(self);
            self.supervised_mut(place).supervisor = Some(supervisor);
        }
        self.fail_after_clean_ups(0)
    }

    /// Fails, but first runs the clean-ups that a cut has queued since there were `waiting` woken goals.
    #[inline]
    pub(super) fn fail_after_clean_ups(&mut self, waiting: usize) -> Address {
        if self.store.woken.len() == waiting {
            return fixed::fail();
        }
        self.conclude(Ok(Outcome::CallFree(Atom::FAIL.into())))
    }

    #[inline(always)]
    pub(super) fn supervised_mut(&mut self, place: usize) -> &mut Supervised {
        match &mut self.attachments[place].attached {
            Attached::Supervisor(call) => call,
            Attached::Clauses(_) => unreachable!("only a supervisor is told of events"),
        }
    }

    #[inline(always)]
    fn report(&mut self, place: usize, event: GoalEvent<'_>) -> Address {
        let action = self.tell_supervisor(place, event);
        self.obey(place, action, matches!(event, GoalEvent::Exited { .. }))
    }

    /// Restores a supervisor's arguments to the registers, and calls it with an event.
    #[inline(always)]
    pub(super) fn tell_supervisor(&mut self, place: usize, event: GoalEvent<'_>) -> Fallible<Action> {
        let Attachment { barrier, terms, .. } = self.attachments[place];
        let Supervised { module, predicate, depth, ref mut supervisor, .. } = *self.supervised_mut(place);
        let Some(mut supervisor) = supervisor.take() else { return Ok(Action::Pass) };
        (self.module, self.running, self.depth) = (module, predicate, depth);
        if !matches!(event, GoalEvent::Start) {
            self.restore_registers(self.stack.choicepoint(barrier), terms - 1);
        }
        let action = supervisor.resume(self, event);
        self.supervised_mut(place).supervisor.get_or_insert(supervisor);
        action
    }

    #[inline(always)]
    pub(super) fn obey(&mut self, place: usize, action: Fallible<Action>, has_exited: bool) -> Address {
        match action {
            Ok(Action::Keep(outcome)) => match outcome {
                Outcome::False => fixed::fail(),
                Outcome::True if !has_exited => fixed::proceed(),
                outcome => self.keep(place, outcome, has_exited),
            },
            Ok(Action::KeepWatching) => self.keep_watching(place),
            Ok(Action::Call(goal)) => {
                self.call_supervised(place, goal, Counting::Counted, Expected::AnyAnswer)
            }
            Ok(Action::Exhaust(goal)) => {
                self.call_supervised(place, goal, Counting::Counted, Expected::AllAnswers)
            }
            Ok(Action::CallFree(goal)) => {
                self.call_supervised(place, goal, Counting::Free, Expected::AnyAnswer)
            }
            Ok(Action::Enter(supervisor)) => self.exit_to(place, |m| m.supervise(supervisor)),
            Ok(Action::Retreat(barrier)) => self.retreat(barrier),
            Ok(Action::Again) => self.exit_to(place, |_| Ok(fixed::proceed())),
            Ok(Action::Wait) => self.exit_to(place, |m| {
                m.resume_at = fixed::proceed();
                Ok(m.leave_with(RunStatus::Paused))
            }),
            Ok(Action::Finish(outcome)) => self.finish(place, Ok(outcome)),
            Ok(Action::Pass) => self.finish(place, Ok(Outcome::False)),
            Ok(Action::Raise(exception)) => self.raise_again(place, exception),
            Err(fault) => self.finish(place, Err(fault)),
        }
    }

    #[inline(never)]
    fn keep(&mut self, place: usize, outcome: Outcome, has_exited: bool) -> Address {
        if has_exited {
            self.mark_exited(place);
        }
        self.conclude(Ok(outcome))
    }

    #[inline(never)]
    fn keep_watching(&mut self, place: usize) -> Address {
        self.mark_exited(place);
        self.registers[0] = self.attachments[place].barrier.cell();
        let pushed = self.push_choicepoint(fixed::supervised_redo(), 1);
        self.conclude(pushed.map(|()| Outcome::True))
    }

    #[inline(never)]
    fn call_supervised(
        &mut self,
        place: usize,
        goal: Cell,
        counting: Counting,
        expected: Expected,
    ) -> Address {
        let (barrier, module) = (self.attachments[place].barrier, self.module);
        self.cut(barrier);
        self.attempt(|m| {
            m.push_frame(&[barrier.cell()], fixed::supervised_exit())?;
            m.call_for(goal, module, counting, expected)
        })
    }

    /// Runs `goal` so that its exit is reported to a supervisor.
    #[inline(never)]
    fn exit_to(&mut self, place: usize, goal: impl FnOnce(&mut Self) -> Fallible<Address>) -> Address {
        let barrier = self.attachments[place].barrier;
        self.attempt(|m| m.push_frame(&[barrier.cell()], fixed::supervised_exit()).and_then(|()| goal(m)))
    }

    #[cold]
    fn retreat(&mut self, barrier: Barrier) -> Address {
        let waiting = self.store.woken.len();
        self.cut(barrier);
        self.fail_after_clean_ups(waiting)
    }

    /// At [`GoalEvent::Start`], the supervisor's own choicepoint.
    pub fn newest_barrier(&self) -> Barrier {
        self.barrier()
    }

    /// Removes a supervisor, which has done its own cleaning up, and all that is newer.
    #[inline(never)]
    fn finish(&mut self, place: usize, outcome: Fallible<Outcome>) -> Address {
        let waiting = self.store.woken.len();
        self.cut(self.attachments[place].barrier);
        self.detach();
        self.pop_choicepoint();
        match outcome {
            Ok(Outcome::True) => fixed::proceed(),
            Ok(Outcome::False) => self.fail_after_clean_ups(waiting),
            outcome => self.conclude(outcome),
        }
    }

    #[cold]
    fn raise_again(&mut self, place: usize, exception: Thrown) -> Address {
        self.cut(self.attachments[place].barrier);
        self.detach();
        self.pop_choicepoint();
        self.unwind(exception)
    }

    fn exit_flag(&self, attachment: &Attachment) -> Cell {
        self.store.deref(self.saved_register(attachment, attachment.terms - 1))
    }

    pub(super) fn mark_exited(&mut self, place: usize) {
        let flag = self.exit_flag(&self.attachments[place]);
        self.store.unify(flag, Cell::NIL);
    }

    /// The supervisor of an attachment, if it has one whose goal is still running.
    pub(super) fn active_supervisor<'a>(&self, attachment: &'a Attachment) -> Option<&'a dyn Supervisor> {
        let call = attachment.supervised().filter(|call| !call.is_passed)?;
        call.supervisor.as_deref().filter(|_| self.exit_flag(attachment).is_variable())
    }
}
