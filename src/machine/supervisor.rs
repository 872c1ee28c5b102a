//! Rust state that lives in a choicepoint, and hears of everything that happens to it.
//!
//! Nondeterministic predicates, `catch/3`, `findall/3`, `time/1` and the loader are all supervisors. Cut,
//! failure and exceptions remove them by one path, so each is released exactly once.

use super::called::Expected;
use super::exceptions::Exception;
use super::interpreter::Counting;
use super::registers::Address;
use super::stack::{Barrier, choice};
use super::{Machine, Outcome, fixed};
use crate::database::PredId;
use crate::term::{Atom, AtomMarks, Cell, Fallible};

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// The choicepoint has just been made.
    Start,
    /// Execution has backtracked to it: the goal, if there is one, has no more answers.
    Backtracked,
    /// The goal has succeeded, and has left no choicepoint if `last`.
    Exited { last: bool },
    /// The goal has raised an exception, and its bindings are undone. Only for those that catch.
    Raised(&'a Exception),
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
    /// Lets an exception go on.
    Pass,
}

/// A supervisor may hold no cell between events. Its predicate's arguments are in the registers at each.
pub(crate) trait Supervisor: Send + 'static {
    /// After an error the supervisor is removed, and does not hear of it.
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action>;

    /// How many registers to save, if not the predicate's arguments.
    fn saved_registers(&self) -> Option<usize> {
        None
    }

    /// Whether it is to hear of its goal's exceptions.
    fn catches(&self) -> bool {
        false
    }

    /// Whether it only looks on, so that a table may suspend its goal.
    fn is_transparent(&self) -> bool {
        false
    }

    /// Backtracking is about to retry the goal, after [`Action::KeepWatching`].
    fn redo(&mut self, _m: &mut Machine) {}

    /// The saved register that holds a goal to run if a cut or an exception removes the supervisor.
    fn clean_up_register(&self) -> Option<usize> {
        None
    }

    /// The supervisor is gone, for whatever reason. It must not touch the heap.
    fn release(&mut self, _m: &mut Machine) {}

    /// Marks the atoms that it holds and has not pinned, those in flat terms too.
    fn mark_atoms(&self, _marks: &mut AtomMarks) {}
}

/// A supervisor and its choicepoint.
///
/// The choicepoint saves one more register than `saved`: a variable that is bound, and so trailed, while the
/// goal has exited. An exception then belongs to what came after it.
pub(super) struct Guard {
    pub barrier: Barrier,
    pub saved: usize,
    module: Atom,
    predicate: Option<PredId>,
    /// Whether the choicepoint is that of a call of `predicate` through the database, which needs no supervisor.
    holds_clauses: bool,
    /// Otherwise absent only while it is running.
    pub supervisor: Option<Box<dyn Supervisor>>,
}

impl Guard {
    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.word(self.module.into());
        self.supervisor.iter().for_each(|supervisor| supervisor.mark_atoms(marks));
    }
}

impl Machine {
    pub(super) fn supervise(&mut self, mut supervisor: Box<dyn Supervisor>) -> Fallible<Address> {
        let saved = supervisor.saved_registers().unwrap_or_else(|| self.arity());
        self.registers[saved] = self.store.variable();
        if let Err(fault) = self.push_choicepoint(fixed::supervised_retry(), saved + 1) {
            supervisor.release(self);
            return Err(fault);
        }
        let (barrier, supervisor) = (self.barrier(), Some(supervisor));
        self.guards.push(Guard {
            barrier,
            saved,
            module: self.module,
            predicate: self.running,
            holds_clauses: false,
            supervisor,
        });
        self.guarded = self.choicepoint;
        Ok(self.report(self.guards.len() - 1, Event::Start))
    }

    /// Lets go of a predicate's clauses when the newest choicepoint, which saves `saved` registers, is removed.
    #[inline]
    pub(super) fn guard_clauses(&mut self, id: PredId, saved: usize) {
        let (barrier, module, predicate) = (self.barrier(), self.module, Some(id));
        let saved = saved - 1;
        self.guards.push(Guard { barrier, saved, module, predicate, holds_clauses: true, supervisor: None });
        self.guarded = self.choicepoint;
    }

    /// The predicate of the newest guarded choicepoint.
    #[inline]
    pub(super) fn guarded_predicate(&self) -> Option<PredId> {
        self.guards.last()?.predicate
    }

    pub(super) fn report_backtracking(&mut self) -> Address {
        self.report(self.guards.len() - 1, Event::Backtracked)
    }

    fn guard_at(&self, barrier: Cell) -> Option<usize> {
        match self.guards.last() {
            Some(newest) if newest.barrier.cell() == barrier => Some(self.guards.len() - 1),
            _ => self.guards.binary_search_by_key(&Barrier::of(barrier), |guard| guard.barrier).ok(),
        }
    }

    /// Whether the goal under the supervisor at this barrier may give further answers after it has gone.
    pub(super) fn lets_goal_wait(&self, barrier: Cell) -> bool {
        self.guard_at(barrier).is_none_or(|guard| {
            let name =
                self.guards[guard].predicate.map(|id| self.store.text(self.database[id].functor.name()));
            matches!(name, Some("catch" | "once" | "ignore" | "call_cleanup"))
                || self.guards[guard].supervisor.as_ref().is_some_and(|own| own.is_transparent())
        })
    }

    pub(super) fn report_exit(&mut self) -> Address {
        let [barrier] = self.pop_frame();
        let last = barrier == self.barrier().cell();
        self.guard_at(barrier).map_or(fixed::proceed(), |guard| self.report(guard, Event::Exited { last }))
    }

    pub(super) fn report_redo(&mut self) -> Address {
        let barrier = self.stack.read(self.choicepoint, choice::REGISTERS);
        self.pop_choicepoint();
        if let Some(guard) = self.guard_at(barrier)
            && let Some(mut supervisor) = self.guards[guard].supervisor.take()
        {
            supervisor.redo(self);
            self.guards[guard].supervisor = Some(supervisor);
        }
        // Clean-ups that a cut by the supervisor has queued run even so.
        if !self.store.woken.is_empty() {
            return self.conclude(Ok(Outcome::CallFree(Atom::FAIL.into())));
        }
        fixed::fail()
    }

    #[inline(always)]
    fn report(&mut self, guard: usize, event: Event<'_>) -> Address {
        let has_exited = matches!(event, Event::Exited { .. });
        let Some(mut supervisor) = self.rouse(guard) else {
            return self.obey(guard, Ok(Action::Pass), false);
        };
        let action = supervisor.resume(self, event);
        self.guards[guard].supervisor = Some(supervisor);
        // Matching in place keeps the commonest actions from being copied.
        match action {
            Ok(Action::Keep(Outcome::False)) => fixed::fail(),
            Ok(Action::Keep(Outcome::True)) if !has_exited => fixed::proceed(),
            Ok(Action::Call(goal)) => {
                self.call_supervised(self.guards[guard].barrier, goal, Counting::Counted, Expected::AnyAnswer)
            }
            Ok(Action::Finish(Outcome::True)) => {
                self.finish(self.guards[guard].barrier);
                fixed::proceed()
            }
            action => self.obey(guard, action, has_exited),
        }
    }

    /// Takes a supervisor out of its guard, with its arguments back in the registers.
    #[inline(always)]
    fn rouse(&mut self, guard: usize) -> Option<Box<dyn Supervisor>> {
        let Guard { barrier, saved, module, predicate, ref mut supervisor, .. } = self.guards[guard];
        let supervisor = supervisor.take()?;
        (self.module, self.running) = (module, predicate);
        self.restore_registers(self.stack.choicepoint(barrier), saved);
        Some(supervisor)
    }

    /// Tells a supervisor of an event.
    pub(super) fn consult(&mut self, guard: usize, event: Event<'_>) -> Fallible<Action> {
        let Some(mut supervisor) = self.rouse(guard) else { return Ok(Action::Pass) };
        let action = supervisor.resume(self, event);
        self.guards[guard].supervisor = Some(supervisor);
        action
    }

    #[inline(never)]
    pub(super) fn obey(&mut self, guard: usize, action: Fallible<Action>, has_exited: bool) -> Address {
        let barrier = self.guards[guard].barrier;
        let outcome = match action {
            Ok(Action::Keep(Outcome::False)) => return fixed::fail(),
            Ok(Action::Keep(Outcome::True)) if !has_exited => return fixed::proceed(),
            Ok(Action::Keep(outcome)) => {
                if has_exited {
                    self.mark_exited(guard);
                }
                Ok(outcome)
            }
            Ok(Action::KeepWatching) => {
                self.mark_exited(guard);
                self.registers[..4].fill(barrier.cell());
                self.push_choicepoint(fixed::supervised_redo(), 4).map(|()| Outcome::True)
            }
            Ok(Action::Call(goal)) => {
                return self.call_supervised(barrier, goal, Counting::Counted, Expected::AnyAnswer);
            }
            Ok(Action::Exhaust(goal)) => {
                return self.call_supervised(barrier, goal, Counting::Counted, Expected::AllAnswers);
            }
            Ok(Action::CallFree(goal)) => {
                return self.call_supervised(barrier, goal, Counting::Free, Expected::AnyAnswer);
            }
            Ok(Action::Finish(outcome)) => {
                let waiting = self.store.woken.len();
                self.finish(barrier);
                // Clean-ups that the cut has queued run even so.
                let must_wake = matches!(outcome, Outcome::False) && self.store.woken.len() > waiting;
                Ok(if must_wake { Outcome::CallFree(Atom::FAIL.into()) } else { outcome })
            }
            Ok(Action::Pass) => {
                self.finish(barrier);
                Ok(Outcome::False)
            }
            Err(fault) => {
                self.finish(barrier);
                Err(fault)
            }
        };
        self.conclude(outcome)
    }

    fn call_supervised(
        &mut self,
        barrier: Barrier,
        goal: Cell,
        counting: Counting,
        expected: Expected,
    ) -> Address {
        let module = self.module;
        self.cut(barrier);
        self.attempt(|m| {
            m.push_frame(&[barrier.cell()], fixed::supervised_exit())?;
            m.call_for(goal, module, counting, expected)
        })
    }

    fn exit_flag(&self, guard: &Guard) -> Cell {
        self.store
            .deref(self.stack.read(self.stack.choicepoint(guard.barrier), choice::REGISTERS + guard.saved))
    }

    fn mark_exited(&mut self, guard: usize) {
        let flag = self.exit_flag(&self.guards[guard]);
        self.store.unify(flag, Cell::NIL);
    }

    /// Whether the supervisor's goal is still running.
    pub(super) fn is_active(&self, guard: &Guard) -> bool {
        self.exit_flag(guard).is_variable()
    }

    /// Removes the supervisor at a barrier, which has done its own cleaning up, and all that is newer.
    #[inline]
    fn finish(&mut self, barrier: Barrier) {
        self.cut(barrier);
        self.release_guard();
        self.pop_choicepoint();
    }

    /// Removes every choicepoint newer than the barrier's.
    #[inline]
    pub(super) fn cut(&mut self, barrier: Barrier) {
        let record = self.stack.choicepoint(barrier);
        while record < self.guarded {
            if let Some(goal) = self.clean_up_goal() {
                self.queue_clean_up(goal);
            }
            self.release_guard();
        }
        self.set_choicepoint(record);
    }

    /// Removes the barrier's choicepoint too.
    pub(super) fn cut_through(&mut self, barrier: Barrier) {
        self.cut(self.stack.barrier(self.stack.link(self.stack.choicepoint(barrier), choice::PREVIOUS)));
    }

    /// The newest supervisor's clean-up goal, with its module.
    pub(super) fn clean_up_goal(&mut self) -> Option<Cell> {
        let guard = self.guards.last()?;
        let register = guard.supervisor.as_ref()?.clean_up_register()?;
        let goal = self.stack.read(self.stack.choicepoint(guard.barrier), choice::REGISTERS + register);
        Some(self.store.compound(Atom::COLON, &[guard.module.into(), goal]))
    }

    /// Removes the newest supervisor, and leaves its choicepoint to the caller.
    #[inline]
    pub(super) fn release_guard(&mut self) {
        match self.guards.pop() {
            Some(Guard { supervisor: Some(mut supervisor), .. }) => supervisor.release(self),
            Some(Guard { holds_clauses: true, predicate: Some(id), .. }) => {
                self.database.let_go(&mut self.store, id);
            }
            _ => {}
        }
        self.guarded =
            self.guards.last().map_or(self.stack.base, |guard| self.stack.choicepoint(guard.barrier));
    }
}
