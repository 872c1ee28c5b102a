//! Taking what is left to do off the stack, to run it any number of times later.
//!
//! A continuation holds code addresses, so `CodeTable::pins` must be above zero for as long as it lives. The
//! choicepoints that it could cut to are gone when it resumes, so each gets an empty one to stand in for it.

use smallvec::SmallVec;

use super::registers::Address;
use super::stack::{Barrier, frame};
use super::{Machine, fixed};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Flat};

/// A slot is numbered with a byte.
const MAX_SLOTS: usize = 256;

enum Content {
    /// The next of the saved terms.
    Term,
    Barrier(Barrier),
}

struct SavedFrame {
    continuation: Address,
    /// At least as many as its code may write.
    slots: usize,
    live: SmallVec<[(usize, Content); 4]>,
}

pub(super) struct Continuation {
    /// The newest first.
    frames: Vec<SavedFrame>,
    /// Oldest first, each once.
    barriers: Vec<Barrier>,
    /// A structure of the subject and then the terms in the frames.
    terms: Flat,
}

impl Continuation {
    pub fn bytes(&self) -> usize {
        let slots: usize = self.frames.iter().map(|frame| frame.live.len()).sum();
        self.terms.bytes() + size_of_val(&self.frames[..]) + slots * size_of::<(usize, Content)>()
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.words(self.terms.words());
    }
}

impl Machine {
    /// Copies the frames as far as the first whose continuation `is_last`, and a `subject` that shares their
    /// variables. `None` if there is no such frame, or a builtin in between needs all its goal's answers now.
    pub(super) fn capture(
        &mut self,
        subject: Cell,
        is_last: fn(Address) -> bool,
    ) -> Fallible<Option<Continuation>> {
        let (mut frames, mut barriers, mut terms) = (Vec::new(), Vec::new(), vec![subject]);
        let (mut record, mut continuation) = (self.frame, self.continuation);
        loop {
            if record == self.stack.base
                || continuation == fixed::supervised_exit()
                    && !self.lets_goal_wait(self.stack.read(record, frame::SLOTS))
            {
                return Ok(None);
            }
            let previous = self.stack.link(record, frame::PREVIOUS);
            let slots = ((record.0 - previous.0) / size_of::<Cell>() - frame::SLOTS).min(MAX_SLOTS);
            let save = |slot: usize| match self.stack.read(record, frame::SLOTS + slot) {
                mark if mark.as_mark().is_some() => {
                    barriers.push(Barrier::of(mark));
                    (slot, Content::Barrier(Barrier::of(mark)))
                }
                term => {
                    terms.push(term);
                    (slot, Content::Term)
                }
            };
            let live = self
                .code
                .live_map(continuation.previous())
                .slots
                .unwrap_or_default()
                .iter()
                .map(save)
                .collect();
            frames.push(SavedFrame { continuation, slots, live });
            if is_last(continuation) {
                break;
            }
            self.store.watch.spend(16)?;
            (record, continuation) =
                (previous, Address::in_word(self.stack.read(record, frame::CONTINUATION)));
        }
        barriers.sort_unstable();
        barriers.dedup();
        let terms = self.store.structure(Atom::CALL, &terms);
        Ok(Some(Continuation { frames, barriers, terms: self.store.flatten(terms, Attributes::Keep)? }))
    }

    /// Makes a copy of a continuation what the machine proceeds to, and returns its subject.
    pub(super) fn reinstate(&mut self, saved: &Continuation) -> Fallible<Cell> {
        let mut stand_ins: SmallVec<[Cell; 4]> = SmallVec::new();
        for _ in &saved.barriers {
            self.push_choicepoint(fixed::disabled(), 0)?;
            stand_ins.push(self.barrier().cell());
        }
        let terms = self.store.restore(&saved.terms);
        let (first, mut count) = self.store.cells().argument_range(terms);
        let mut slots: SmallVec<[Cell; 32]> = SmallVec::new();
        for frame in saved.frames.iter().rev() {
            slots.clear();
            slots.resize(frame.slots, Cell::NIL);
            for (slot, content) in frame.live.iter().rev() {
                slots[*slot] = match content {
                    Content::Barrier(barrier) => {
                        stand_ins[saved.barriers.partition_point(|older| older < barrier)]
                    }
                    Content::Term => {
                        count -= 1;
                        self.store.cells().at(first + count)
                    }
                };
            }
            self.push_frame(&slots, frame.continuation)?;
        }
        Ok(self.store.cells().at(first))
    }
}
