//! Attachments: Rust state that a choicepoint owns, which must be released when the choicepoint is removed.
//!
//! Cut, failure and exceptions remove an attachment by one path, so each is released exactly once. The attachments
//! form a stack in the order of their choicepoints, and a cut that passes none of them only sets a register.

use smallvec::SmallVec;

use super::Machine;
use super::stack::{Barrier, StackAddress, choice};
use super::supervisor::Supervised;
use crate::database::PredId;
use crate::term::{Atom, AtomMarks, Cell};

pub(super) enum Attached {
    Supervisor(Supervised),
    /// A call through the database, which holds the clauses of this predicate.
    Clauses(PredId),
}

pub(super) struct Attachment {
    pub barrier: Barrier,
    /// How many of the registers that the choicepoint saves hold terms.
    pub terms: usize,
    pub attached: Attached,
}

impl Attachment {
    #[inline(always)]
    pub fn supervised(&self) -> Option<&Supervised> {
        if let Attached::Supervisor(call) = &self.attached { Some(call) } else { None }
    }

    #[inline(always)]
    pub fn has_clean_up(&self) -> bool {
        self.supervised()
            .and_then(|call| call.supervisor.as_ref())
            .is_some_and(|supervisor| supervisor.has_clean_up())
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        if let Some(call) = self.supervised() {
            marks.word(call.module.into());
            call.supervisor.iter().for_each(|supervisor| supervisor.mark_atoms(marks));
        }
    }
}

impl Machine {
    /// Attaches something to the newest choicepoint.
    #[inline(always)]
    pub(super) fn attach(&mut self, attached: Attached, terms: usize) {
        self.attachments.push(Attachment { barrier: self.barrier(), terms, attached });
        self.attached = self.choicepoint;
    }

    /// The place among the attachments of that of a choicepoint.
    #[inline(always)]
    pub(super) fn attachment_at(&self, barrier: Barrier) -> Option<usize> {
        match self.attachments.last() {
            Some(newest) if newest.barrier == barrier => Some(self.attachments.len() - 1),
            _ => self.attachments.binary_search_by_key(&barrier, |attachment| attachment.barrier).ok(),
        }
    }

    /// A register that an attachment's choicepoint has saved.
    pub(super) fn saved_register(&self, attachment: &Attachment, register: usize) -> Cell {
        self.stack.read(self.stack.choicepoint(attachment.barrier), choice::REGISTERS + register)
    }

    /// Removes the newest attachment, and leaves its choicepoint to the caller.
    #[inline]
    pub(super) fn detach(&mut self) {
        match self.attachments.pop().map(|newest| newest.attached) {
            Some(Attached::Supervisor(Supervised { supervisor: Some(mut supervisor), .. })) => {
                supervisor.release(self)
            }
            Some(Attached::Clauses(id)) => self.program.database.release(&mut self.store, id),
            _ => {}
        }
        self.attached =
            self.attachments.last().map_or(self.stack.base, |newest| self.stack.choicepoint(newest.barrier));
    }

    /// Removes every choicepoint newer than the barrier's.
    #[inline(always)]
    pub(super) fn cut(&mut self, barrier: Barrier) {
        let record = self.stack.choicepoint(barrier);
        while record < self.attached {
            self.cut_attachment(record);
        }
        self.set_choicepoint(record);
    }

    #[inline(never)]
    fn cut_attachment(&mut self, record: StackAddress) {
        if self.attachments.last().is_some_and(Attachment::has_clean_up) {
            self.cut_clean_ups(record)
        } else {
            self.detach()
        }
    }

    /// Removes all the attachments above a choicepoint. Their clean-ups are queued as one goal, so that an exception in one
    /// cannot skip the others.
    fn cut_clean_ups(&mut self, record: StackAddress) {
        let mut clean_ups = SmallVec::<[_; 2]>::new();
        while record < self.attached {
            if let Some(newest) = self.attachments.last().filter(|newest| newest.has_clean_up()) {
                let module = newest.supervised().map_or(Atom::USER, |call| call.module);
                let [catcher, goal] = [1, 2].map(|register| self.saved_register(newest, register));
                clean_ups.push([catcher, self.store.compound(Atom::COLON, &[module.into(), goal])]);
            }
            self.detach();
        }
        if let [[catcher, goal]] = clean_ups[..] {
            return self.queue_clean_up(catcher, goal);
        }
        let pairs = Vec::from_iter(clean_ups.iter().map(|pair| self.store.compound(Atom::MINUS, pair)));
        let pairs = self.store.list(&pairs);
        self.queue_clean_up(Cell::NIL, pairs);
    }

    /// Removes the barrier's choicepoint too.
    pub(super) fn cut_through(&mut self, barrier: Barrier) {
        self.cut(self.barrier_before(barrier));
    }
}
