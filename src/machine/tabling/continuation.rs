//! Taking what is left to do off the stack, to run it any number of times later.
//!
//! A continuation holds code addresses, so no code is freed while a table is being filled. The choicepoints that it
//! refers to are gone when it resumes, so each gets a new one to stand in for it.

use smallvec::SmallVec;

use crate::database::PredId;
use crate::machine::registers::Address;
use crate::machine::stack::{Barrier, StackAddress, choice, frame};
use crate::machine::{Machine, Supervisor, Suspension, fixed};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Flat, HeapIndex};

/// A slot is numbered with a byte.
const MAX_SLOTS: usize = 256;

#[derive(Clone, Copy)]
enum Content {
    /// The saved term at this position.
    Term(usize),
    Barrier(Barrier),
}

struct SavedFrame {
    continuation: Address,
    /// At least as many as its code may write.
    slots: usize,
    live: SmallVec<[(usize, Content); 4]>,
}

enum StandIn {
    /// It is only there to be cut back to.
    Empty,
    /// That of the innermost condition. If it is cut, the else branch that has run should not have.
    Assumption,
    Supervisor {
        renew: fn() -> Box<dyn Supervisor>,
        module: Atom,
        predicate: Option<PredId>,
        /// The positions of its registers among the saved terms.
        registers: std::ops::Range<usize>,
    },
}

/// A continuation as it is being taken apart.
#[derive(Default)]
struct Parts {
    frames: Vec<SavedFrame>,
    stand_ins: Vec<(Barrier, StandIn)>,
    terms: Vec<Cell>,
}

pub(super) struct Continuation {
    /// The newest first.
    frames: Vec<SavedFrame>,
    /// The oldest first. A supervisor that is a condition has its assumption after it.
    stand_ins: Vec<(Barrier, StandIn)>,
    /// A structure of the subject and then the other terms.
    terms: Flat,
}

impl Continuation {
    pub fn has_assumption(&self) -> bool {
        self.stand_ins.iter().any(|(_, stand_in)| matches!(stand_in, StandIn::Assumption))
    }

    pub fn bytes(&self) -> usize {
        let slots: usize = self.frames.iter().map(|frame| size_of_val(&frame.live[..])).sum();
        self.terms.bytes() + size_of_val(&self.frames[..]) + size_of_val(&self.stand_ins[..]) + slots
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.words(self.terms.words());
    }
}

impl Machine {
    /// The choicepoint of the innermost condition that is running above a barrier and has an else branch.
    pub(super) fn open_condition(&self, above: Barrier) -> Option<Barrier> {
        let is_else =
            |record: &StackAddress| self.stack.address(*record, choice::ALTERNATIVE).operands().is_else();
        let mut records = self
            .stack
            .choicepoints(self.choicepoint)
            .take_while(|&record| record > self.stack.choicepoint(above));
        let supervised = (self.attachments.iter().rev())
            .take_while(|attachment| attachment.barrier > above)
            .find(|attachment| {
                matches!(
                    self.active_supervisor(attachment).map(Supervisor::suspension),
                    Some(Suspension::Condition(_))
                )
            });
        records
            .find(is_else)
            .map(|record| self.stack.barrier(record))
            .max(supervised.map(|found| found.barrier))
    }

    /// Copies the frames as far as the first that stores an answer, and a `subject` that shares their variables.
    ///
    /// `None` if there is no such frame, or a supervisor in between refuses.
    pub(super) fn capture(
        &mut self,
        subject: Cell,
        condition: Option<Barrier>,
    ) -> Fallible<Option<Continuation>> {
        let mut parts = Parts { terms: vec![subject], ..Parts::default() };

        let (mut record, mut continuation) = (self.frame, self.continuation);
        loop {
            if record == self.stack.base
                || continuation == fixed::supervised_exit() && !self.save_supervisor(record, &mut parts)
            {
                return Ok(None);
            }
            self.save_frame(record, continuation, &mut parts);
            if continuation == fixed::table_answer() || continuation == fixed::joined_answer() {
                break;
            }
            self.store.watch.spend(16)?;
            continuation = self.stack.address(record, frame::CONTINUATION);
            record = self.stack.link(record, frame::PREVIOUS);
        }
        let Parts { frames, mut stand_ins, terms } = parts;
        stand_ins.extend(condition.map(|barrier| (barrier, StandIn::Assumption)));
        stand_ins.sort_by_key(|(barrier, stand_in)| (*barrier, matches!(stand_in, StandIn::Empty)));
        stand_ins.dedup_by(|later, earlier| later.0 == earlier.0 && matches!(later.1, StandIn::Empty));

        let terms = self.store.structure(Atom::CALL, &terms);
        Ok(Some(Continuation { frames, stand_ins, terms: self.store.flatten(terms, Attributes::Keep)? }))
    }

    fn save_frame(&self, record: StackAddress, continuation: Address, parts: &mut Parts) {
        let save = |slot: usize| {
            let word = self.stack.read(record, frame::SLOTS + slot);
            if word.as_mark().is_some() {
                parts.stand_ins.push((Barrier::of(word), StandIn::Empty));
                return (slot, Content::Barrier(Barrier::of(word)));
            }
            parts.terms.push(word);
            (slot, Content::Term(parts.terms.len() - 1))
        };
        let live =
            self.code.live_map(continuation.previous()).slots.unwrap_or_default().iter().map(save).collect();
        let words = (record.0 - self.stack.link(record, frame::PREVIOUS).0) / size_of::<Cell>();
        parts.frames.push(SavedFrame { continuation, slots: (words - frame::SLOTS).min(MAX_SLOTS), live });
    }

    /// Deals with the supervisor of the goal under this frame. Returns false if it refuses to let that goal wait.
    fn save_supervisor(&self, record: StackAddress, parts: &mut Parts) -> bool {
        let barrier = Barrier::of(self.stack.read(record, frame::SLOTS));
        let Some(attachment) = self.attachment_at(barrier).map(|place| &self.attachments[place]) else {
            return true;
        };
        match (attachment.post(), self.active_supervisor(attachment).map(Supervisor::suspension)) {
            (_, Some(Suspension::Unsupervised)) => true,
            (Some(post), Some(Suspension::Renewed(renew) | Suspension::Condition(renew))) => {
                let first = parts.terms.len();
                parts.terms.extend(
                    (0..attachment.terms - 1).map(|register| self.saved_register(attachment, register)),
                );
                let (module, predicate, registers) = (post.module, post.predicate, first..parts.terms.len());
                parts.stand_ins.push((barrier, StandIn::Supervisor { renew, module, predicate, registers }));
                true
            }
            _ => false,
        }
    }

    /// Makes a copy of a continuation what the machine proceeds to, and returns its subject.
    pub(super) fn reinstate(&mut self, saved: &Continuation) -> Fallible<Cell> {
        let terms = self.store.restore(&saved.terms)?.index() + 1;
        let mut barriers: SmallVec<[Cell; 4]> = SmallVec::new();
        let mut missing = saved.stand_ins.iter().peekable();
        for frame in saved.frames.iter().rev() {
            // A supervisor's choicepoint must come right before its frame, since it keeps the continuation after it.
            for &(_, content) in &frame.live {
                while let Content::Barrier(needed) = content
                    && let Some((_, stand_in)) = missing.next_if(|(barrier, _)| *barrier <= needed)
                {
                    barriers.push(self.push_stand_in(stand_in, terms)?.cell());
                }
            }
            self.push_blank_frame(frame.slots, frame.continuation)?;
            for &(slot, content) in &frame.live {
                let word = match content {
                    Content::Term(position) => self.store.cells().at(terms + position),
                    Content::Barrier(old) => {
                        barriers[saved.stand_ins.partition_point(|(older, _)| *older < old)]
                    }
                };
                self.stack.write(self.frame, frame::SLOTS + slot, word);
            }
        }
        missing.try_for_each(|(_, stand_in)| self.push_stand_in(stand_in, terms).map(drop))?;
        Ok(self.store.cells().at(terms))
    }

    fn push_stand_in(&mut self, stand_in: &StandIn, terms: HeapIndex) -> Fallible<Barrier> {
        match *stand_in {
            StandIn::Empty => self.push_choicepoint(fixed::disabled(), 0)?,
            StandIn::Assumption => self.push_choicepoint(fixed::assumption(), 0)?,
            StandIn::Supervisor { renew, module, predicate, ref registers } => {
                for (register, position) in registers.clone().enumerate() {
                    self.registers[register] = self.store.cells().at(terms + position);
                }
                (self.module, self.running) = (module, predicate);
                self.install(renew())?;
            }
        }
        Ok(self.barrier())
    }
}
