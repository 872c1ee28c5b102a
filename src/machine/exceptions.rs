//! Raising an exception, and unwinding to the supervisor that handles it.

use super::incident::Note;
use super::interpreter::Counting;
use super::registers::Address;
use super::{Action, Event, Machine, Status, fixed};
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, FaultKind, Flat, Functor, Stop};

#[derive(Clone, Debug)]
pub(crate) enum Exception {
    Ball(Flat),
    /// The limit of a `call_with_inference_limit/3` has been passed. `catch/3` does not see this.
    InferenceLimit,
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
        self.fuel.charge(at.operands().cost.into());
        let goal = self.sketch(culprit, &operands[..culprit.arity()]);
        self.raise_noting(fault, Note { at: Some(at), culprit: Some(culprit), goal })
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
            _ => None,
        };
        self.raise_noting(fault, Note { at: None, culprit: Some(culprit), goal })
    }

    /// `culprit` is the builtin that the error's context is to name.
    #[cold]
    pub(super) fn raise(&mut self, fault: Fault, culprit: Option<Functor>) -> Address {
        self.raise_noting(fault, Note { culprit, ..Note::default() })
    }

    fn raise_noting(&mut self, fault: Fault, note: Note) -> Address {
        // Any other error may come of the abandoned walk.
        let is_starved = self.store.watch.take_starvation() && !matches!(*fault.0, FaultKind::Stop(_));
        let fault = if is_starved { Fault::memory() } else { fault };
        let is_limit =
            matches!(*fault.0, FaultKind::Stop(_) | FaultKind::Error { name: "resource_error", .. });
        let ball = self.ball(fault, note.at.map(|at| at.operands().arithmetic_goal()).or(note.culprit));
        self.note_incident(ball.as_ref().ok(), note, is_limit);
        // A note may be incomplete.
        self.store.watch.take_starvation();
        match ball {
            Ok(ball) => self.unwind(&Exception::Ball(ball)),
            Err(stop) => self.stop(stop),
        }
    }

    fn ball(&mut self, fault: Fault, culprit: Option<Functor>) -> Result<Flat, Stop> {
        let context = culprit.filter(|_| matches!(*fault.0, FaultKind::Error { .. })).map(|functor| {
            let indicator = self.store.indicator(functor);
            self.store.compound(Atom::COLON, &[Atom::SYSTEM.into(), indicator])
        });
        let ball = fault.into_ball(&mut self.store, context)?;
        // A ball too large to copy becomes the memory error, which is small.
        self.store.flatten(ball, Attributes::Keep).or_else(|fault| self.ball(fault, None))
    }

    /// Ends the query. Supervisors are released, but no more Prolog runs.
    fn stop(&mut self, stop: Stop) -> Address {
        while !self.attachments.is_empty() {
            self.detach();
        }
        self.back_to_query();
        self.leave_with(Status::Stopped(stop))
    }

    #[cold]
    pub(super) fn unwind(&mut self, exception: &Exception) -> Address {
        // Copies of the goals, since the heap that they stand on is about to go.
        let mut clean_ups: Vec<Flat> = Vec::new();
        while let Some(attachment) = self.attachments.last() {
            let catches = self.active_supervisor(attachment).is_some_and(|supervisor| supervisor.catches());
            if catches || attachment.clean_up_register().is_some() {
                self.set_choicepoint(self.stack.choicepoint(attachment.barrier));
                self.undo();
            }
            if catches {
                let newest = self.attachments.len() - 1;
                match self.tell_supervisor(newest, Event::Raised(exception)) {
                    Ok(Action::Pass) => self.undo(),
                    action => {
                        let queued = self.queue_clean_ups(&clean_ups);
                        return self.obey(newest, queued.and(action), false);
                    }
                }
            } else if let Some(goal) = self.clean_up_goal() {
                clean_ups.extend(self.store.flatten(goal, Attributes::Keep).ok());
            }
            self.detach();
        }
        self.back_to_query();
        match exception {
            Exception::InferenceLimit => self.leave_with(Status::Stopped(Stop::InferenceLimit)),
            Exception::Ball(ball) if clean_ups.is_empty() => self.leave_with(Status::Raised(ball.clone())),
            Exception::Ball(ball) => self.attempt(|m| {
                m.queue_clean_ups(&clean_ups)?;
                let ball = m.store.restore(ball)?;
                let again = m.store.compound(Atom::THROW, &[ball]);
                m.call(again, Atom::SYSTEM, Counting::Free)
            }),
        }
    }

    fn queue_clean_ups(&mut self, goals: &[Flat]) -> Fallible<()> {
        goals.iter().try_for_each(|goal| self.store.restore(goal).map(|goal| self.queue_clean_up(goal, true)))
    }

    /// Backtracks to the query's own choicepoint. No supervisor may be left.
    pub(super) fn back_to_query(&mut self) {
        self.roots.clear();
        self.set_choicepoint(self.query_choicepoint());
        self.undo();
        (self.frame, self.continuation) = (self.stack.base, fixed::answer());
    }
}
