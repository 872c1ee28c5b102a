//! Starting, running and ending a query. A machine has one at a time, and an empty heap between them.

use super::interpreter::Counting;
use super::registers::{Address, run_chain};
use super::stack::{StackAddress, choice};
use super::{Machine, fixed};
use crate::term::{Atom, Cell, Flat, HeapIndex, Stop};

/// Why [`Machine::run`] has returned.
#[derive(Clone, Debug)]
pub(crate) enum RunStatus {
    /// The bindings are on the heap. Running again looks for the next answer.
    Answer,
    Exhausted,
    /// Running again goes on where it left off.
    Paused,
    Raised(Flat),
    Stopped(Stop),
}

impl Machine {
    pub(super) fn query_choicepoint(&self) -> StackAddress {
        self.stack.base.after(choice::REGISTERS)
    }

    pub(super) fn has_open_query(&self) -> bool {
        self.choicepoint != self.stack.base
    }

    /// Starts a query. Its goal is to be built next, and given to [`Machine::set_goal`].
    pub fn open_query(&mut self) {
        debug_assert!(!self.has_open_query(), "a query is open already");
        self.store.heap.truncate(HeapIndex(0));
        self.frozen = 0;
        self.resume_at = fixed::exhausted();
        self.continuation = fixed::answer();
        let pushed = self.push_choicepoint(fixed::exhausted(), 0);
        debug_assert!(pushed.is_ok(), "an empty stack has room for a choicepoint");
        self.poll_soon();
        self.start_metering();
    }

    /// Whatever the host wants to read from an answer must be among [`Machine::roots`] by now.
    pub fn set_goal(&mut self, goal: Cell, module: Atom, counting: Counting) {
        let next = self.attempt(|m| m.call(goal, module, counting));
        // Whatever leaves has said where to resume.
        if next != fixed::leave() {
            self.resume_at = next;
        }
    }

    /// Like [`Machine::set_goal`], for a goal that is to run on top of an answer, until the next is asked for.
    pub fn extend_answer(&mut self, goal: Cell) {
        (self.frame, self.continuation) = (self.stack.base, fixed::answer());
        self.set_goal(goal, self.system_module(), Counting::Free);
    }

    pub fn run(&mut self) -> RunStatus {
        loop {
            if let Some(status) = self.status.take() {
                return status;
            }
            run_chain(self);
        }
    }

    pub(super) fn leave_with(&mut self, status: RunStatus) -> Address {
        match status {
            RunStatus::Paused => {}
            RunStatus::Answer => self.resume_at = fixed::fail(),
            _ => self.resume_at = fixed::exhausted(),
        }
        self.status = Some(status);
        fixed::leave()
    }

    /// Whether the query could have another answer.
    pub fn has_alternatives(&self) -> bool {
        self.choicepoint > self.query_choicepoint()
    }

    /// Removes the query's choicepoints, and says whether that has left clean-up goals for [`Machine::run`].
    pub fn cut_query(&mut self) -> bool {
        if self.attachments.is_empty() {
            return false;
        }
        self.store.woken.clear();
        (self.frame, self.continuation, self.resume_at) =
            (self.stack.base, fixed::answer(), fixed::proceed());
        self.cut(self.stack.barrier(self.query_choicepoint()));
        !self.store.woken.is_empty()
    }

    /// Ends the query, after running the clean-up goals that it still has.
    pub fn close_query(&mut self) {
        if !self.has_open_query() {
            return;
        }
        (self.status, self.limits.pause) = (None, None);
        while self.cut_query() {
            self.run();
        }

        self.back_to_query();
        self.store.woken.clear();
        self.env.states.iter_mut().for_each(|state| state.end_query(&mut self.store));
        self.store.with_constraints(|constraints, store| constraints.end_query(store));
        self.store.heap.truncate(HeapIndex(0));
        (self.store.trail.boundary, self.frozen) = (0, 0);
        self.choicepoint = self.stack.base;
        (self.limits.scoped_inferences, self.store.budget.scoped_deadline) = (None, None);
        self.forget_host_data();
        // An answer has been given already, or nobody wants one.
        let _ = self.flush_output();
        let is_isolated = std::mem::take(&mut self.is_query_isolated);
        if is_isolated {
            self.roll_back();
        }
        self.store.end_query_handles(is_isolated);
        self.tidy_between_queries();
    }
}
