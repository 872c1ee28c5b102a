//! Raising an exception, and unwinding to the supervisor that handles it.

use super::attachments::Attachment;
use super::incident::Raiser;

use super::registers::Address;
use super::{Action, GoalEvent, Machine, RunStatus, fixed};
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, FaultKind, Flat, Functor, Stop, Store};

#[derive(Clone, Debug)]
pub(crate) enum Thrown {
    Ball(Flat),
    /// The limit of a `call_with_inference_limit/3` has been passed. `catch/3` does not see this.
    InferenceLimit,
}

impl Thrown {
    /// Whether it is that of `abort/0`, which a `catch/3` raises again after its recovery goal.
    pub fn is_abort(&self) -> bool {
        matches!(self, Self::Ball(ball) if ball.root() == Atom::ABORTED.into())
    }

    /// Of an exception and one that a clean-up raises meanwhile, the second goes on only if it is more urgent.
    pub fn urgency(&self, store: &Store) -> u8 {
        let Self::Ball(ball) = self else { return 4 };
        let name =
            |term| ball.cells().functor(term).map(|functor| (store.text(functor.name()), functor.arity()));
        match name(ball.root()) {
            _ if self.is_abort() => 5,
            Some(("time_limit_exceeded", 0)) => 3,
            Some(("error", 2)) => {
                1 + u8::from(name(ball.cells().argument(ball.root(), 0)) == Some(("resource_error", 1)))
            }
            _ => 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Unwinding {
    is_under_way: bool,
    /// What a handler has raised meanwhile.
    next: Option<Thrown>,
}

impl Machine {
    /// Runs part of a slow path, and raises its fault if it has one.
    #[inline(always)]
    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Fallible<Address>) -> Address {
        action(self).unwrap_or_else(|fault| self.raise(fault, None))
    }

    /// Raises the fault of an instruction that stands for the builtin `culprit`, which has at most two arguments.
    #[cold]
    pub(super) fn raise_at(
        &mut self,
        at: Address,
        fault: Fault,
        culprit: Functor,
        operands: [Cell; 2],
    ) -> Address {
        self.countdown.charge(at.operands().cost.into());
        let goal = self.sketch(culprit, &operands[..culprit.arity()]);
        self.raise_noting(fault, Raiser { at: Some(at), culprit: Some(culprit), goal })
    }

    /// Raises the fault that the running native predicate has just returned, with its arguments still in place.
    #[cold]
    pub(super) fn raise_in_native(&mut self, fault: Fault) -> Address {
        let culprit = self.running_functor();
        let goal = match *fault.0 {
            FaultKind::Error { .. } => {
                let arguments = self.registers[..culprit.arity()].to_vec();
                self.sketch(culprit, &arguments)
            }
            FaultKind::Wait => return fixed::call_native_again(),
            _ => None,
        };
        self.raise_noting(fault, Raiser { at: None, culprit: Some(culprit), goal })
    }

    /// `culprit` is the builtin that the error's context is to name.
    #[cold]
    pub(super) fn raise(&mut self, fault: Fault, culprit: Option<Functor>) -> Address {
        self.raise_noting(fault, Raiser { culprit, ..Raiser::default() })
    }

    fn raise_noting(&mut self, fault: Fault, note: Raiser) -> Address {
        let is_limit = fault.is_limit();
        self.thresholds.has_run_out |= is_limit && !matches!(*fault.0, FaultKind::Stop(_));
        let ball = self.ball(fault, note.at.map(|at| at.operands().arithmetic_goal()).or(note.culprit));
        self.note_incident(ball.as_ref().ok(), note, is_limit);
        match ball {
            Ok(ball) => self.unwind(Thrown::Ball(ball)),
            Err(stop) => self.stop(stop),
        }
    }

    fn ball(&mut self, fault: Fault, culprit: Option<Functor>) -> Result<Flat, Stop> {
        let context = culprit.filter(|_| matches!(*fault.0, FaultKind::Error { .. })).map(|functor| {
            let name = self.store.unhidden(functor.name());
            let indicator = self.store.indicator(Functor::new(name, functor.arity()));
            self.store.compound(Atom::COLON, &[Atom::SYSTEM.into(), indicator])
        });
        let ball = match fault.into_ball(&mut self.store, context) {
            Err(Stop::ScopedTimeLimit) => {
                self.store.budget.scoped_deadline = None;
                self.store.atom("time_limit_exceeded")
            }
            ball => ball?,
        };
        // A ball too large to copy becomes the memory error, which is small.
        self.store.flatten(ball, Attributes::Keep).or_else(|fault| self.ball(fault, None))
    }

    /// Ends the query. Supervisors are released, but no more Prolog runs.
    fn stop(&mut self, stop: Stop) -> Address {
        while !self.attachments.is_empty() {
            self.detach();
        }
        self.back_to_query();
        self.note_uncaught(None);
        self.leave_with(RunStatus::Stopped(stop))
    }

    /// Passes an exception to its handler. A handler may raise another before its first call, and so may each that takes the
    /// next, so those are left to the loop here, where the limits are checked.
    #[cold]
    pub(super) fn unwind(&mut self, exception: Thrown) -> Address {
        if std::mem::replace(&mut self.unwinding.is_under_way, true) {
            self.unwinding.next = Some(exception);
            return fixed::fail();
        }
        let mut next = self.unwind_to_handler(exception);
        while let Some(exception) = self.unwinding.next.take() {
            // A memory error has cost a collection.
            self.store.budget.charge(if self.thresholds.has_run_out { self.store.heap.top().0 } else { 0 });
            let is_out_of_fuel = self.check_fuel().is_err();
            next = match is_out_of_fuel.then_some(Stop::FuelLimit).or_else(|| self.store.budget.stop()) {
                None | Some(Stop::ScopedTimeLimit) => self.unwind_to_handler(exception),
                Some(stop) => self.stop(stop),
            };
        }
        self.unwinding.is_under_way = false;
        next
    }

    /// Removes choicepoints, newest first, until a supervisor takes the exception. One that has a clean-up takes it, runs
    /// that in its own place, and raises it again.
    fn unwind_to_handler(&mut self, mut exception: Thrown) -> Address {
        while let Some(newest) = self.attachments.len().checked_sub(1) {
            let attachment = &self.attachments[newest];
            if self.is_handler(attachment) || attachment.has_clean_up() {
                let record = self.stack.choicepoint(attachment.barrier);
                self.pass_exited_goals();
                self.set_choicepoint(record);
                self.undo();
                match self.tell_supervisor(newest, GoalEvent::Raised(&exception)) {
                    Ok(Action::Pass) => self.undo(),
                    Ok(Action::Raise(other)) => exception = other,
                    action => {
                        self.supervised_mut(newest).is_passed = false;
                        return self.obey(newest, action, false);
                    }
                }
            }
            self.detach();
        }
        self.back_to_query();
        let status = match exception {
            Thrown::InferenceLimit => RunStatus::Stopped(Stop::InferenceLimit),
            Thrown::Ball(ball) => {
                self.note_uncaught(Some(&ball));
                RunStatus::Raised(ball)
            }
        };
        self.leave_with(status)
    }

    /// Whether an attachment is that of a running goal whose supervisor handles its exceptions.
    fn is_handler(&self, attachment: &Attachment) -> bool {
        self.active_supervisor(attachment)
            .is_some_and(|supervisor| supervisor.catches() || supervisor.has_clean_up())
    }

    /// Marks the supervisors above the nearest handler. Undoing the bindings for one of their clean-ups would otherwise make
    /// a `catch/3` round it, which has exited too, look as if it were running.
    fn pass_exited_goals(&mut self) {
        for place in (0..self.attachments.len()).rev() {
            let attachment = &self.attachments[place];
            match attachment.supervised() {
                Some(call) if call.is_passed || self.is_handler(attachment) => return,
                Some(_) => {
                    let call = self.supervised_mut(place);
                    call.is_passed = true;
                    call.supervisor.iter_mut().for_each(|supervisor| supervisor.note_external_exception());
                }
                None => {}
            }
        }
    }

    /// Backtracks to the query's own choicepoint. No supervisor may be left.
    pub(super) fn back_to_query(&mut self) {
        self.roots.clear();
        self.depth = 0;
        self.set_choicepoint(self.query_choicepoint());
        self.undo();
        (self.frame, self.continuation) = (self.stack.base, fixed::answer());
    }
}
