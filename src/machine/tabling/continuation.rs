//! Taking what is left to do off the stack, to run it any number of times later.
//!
//! A continuation holds code addresses, so no code is freed while a table is being filled. The choicepoints that it
//! refers to are gone when it resumes, so each gets a new one to stand in for it.

use smallvec::SmallVec;

use super::conditions::{ConditionId, Sentinel};
use super::residual::Delays;
use super::tables::Awaited;
use crate::compile::RegisterSet;
use crate::database::PredId;
use crate::machine::registers::Address;
use crate::machine::stack::{Barrier, StackAddress, frame};
use crate::machine::{Machine, Supervisor, Suspension, fixed};
use crate::term::{Atom, AtomMarks, Attributes, Cell, ColdSort, Fallible, Flat, HeapIndex, Tag};

#[derive(Clone, Copy)]
enum SavedWord {
    /// The saved term at this position.
    Term(usize),
    /// With whether it is [inherited](Barrier::inherited).
    Barrier(Barrier, bool),
}

/// The live slots or registers, by their numbers.
type Contents = SmallVec<[(usize, SavedWord); 4]>;

struct SavedFrame {
    continuation: Address,
    /// At least as many as its code may write.
    slots: usize,
    live: Contents,
}

enum Placeholder {
    /// It is only there to be cut back to.
    Empty,
    Condition(ConditionId),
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
struct Capture {
    frames: Vec<SavedFrame>,
    placeholders: Vec<(Barrier, Placeholder)>,
    terms: Vec<Cell>,
}

impl Capture {
    fn save(&mut self, word: Cell) -> SavedWord {
        if word.is(Tag::Header) {
            self.placeholders.push((Barrier::of(word), Placeholder::Empty));
            return SavedWord::Barrier(Barrier::of(word), Barrier::is_inherited(word));
        }
        self.terms.push(word);
        SavedWord::Term(self.terms.len() - 1)
    }
}

pub(super) struct Continuation {
    /// The newest first.
    frames: Vec<SavedFrame>,
    /// The oldest first. A supervisor that is a condition has the condition's after its own.
    placeholders: Vec<(Barrier, Placeholder)>,
    /// A structure of the subject and then the other terms.
    terms: Flat,
    /// The else branch that it starts with, if it does, and the registers for that.
    branch: Option<Box<(Address, Contents)>>,
    pub delays: Delays,
}

impl Continuation {
    /// The conditions that it starts within.
    pub fn conditions(&self) -> impl Iterator<Item = ConditionId> {
        self.placeholders
            .iter()
            .filter_map(|(_, it)| if let Placeholder::Condition(id) = it { Some(*id) } else { None })
    }

    pub fn bytes(&self) -> usize {
        let slots: usize = self.frames.iter().map(|frame| size_of_val(&frame.live[..])).sum();
        let branch = self.branch.as_deref().map_or(0, size_of_val);
        self.terms.bytes()
            + size_of_val(&self.frames[..])
            + size_of_val(&self.placeholders[..])
            + slots
            + branch
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.words(self.terms.words());
    }
}

impl Machine {
    /// Leaves what is left to do for the leader to resume, with a `subject` that shares its variables. It starts with
    /// `branch` if that is given, whose registers must be loaded.
    ///
    /// Returns false if no frame stores an answer, or a supervisor before that frame refuses.
    pub(super) fn suspend(
        &mut self,
        awaited: Awaited,
        subject: Cell,
        branch: Option<Address>,
    ) -> Fallible<bool> {
        let mut parts = Capture { terms: vec![subject], ..Capture::default() };
        let live = branch.map(|branch| *self.program.code.live_map(branch));
        if !self.save_frames(live.and_then(|live| live.slots), &mut parts) {
            return Ok(false);
        }
        let branch = branch.zip(live).map(|(branch, live)| {
            let save = |register: usize| (register, parts.save(self.registers[register]));
            Box::new((branch, live.registers.iter().map(save).collect()))
        });
        let Capture { frames, mut placeholders, terms } = parts;
        let terms = self.store.structure(Atom::CALL, &terms);
        let (terms, delays) = (self.store.flatten(terms, Attributes::Keep)?, self.delays());
        for (barrier, id) in self.open_conditions() {
            let id = id.unwrap_or_else(|| self.add_condition(barrier, delays));
            placeholders.push((barrier, Placeholder::Condition(id)));
        }
        placeholders
            .cold_sort_by_key(|(barrier, placeholder)| (*barrier, matches!(placeholder, Placeholder::Empty)));
        placeholders.dedup_by(|later, earlier| later.0 == earlier.0 && matches!(later.1, Placeholder::Empty));

        let continuation = Continuation { frames, placeholders, terms, branch, delays };
        self.program.tables.add_consumer(&mut self.store, awaited, continuation).map(|()| true)
    }

    /// Copies the frames as far as the first that stores an answer. In the midst of a clause that has a frame,
    /// `own_slots` are those that are live.
    fn save_frames(&self, own_slots: Option<RegisterSet>, parts: &mut Capture) -> bool {
        let (mut record, mut continuation) = (self.frame, self.continuation);
        if let Some(slots) = own_slots {
            self.save_frame(record, continuation, slots, parts);
            (record, continuation) = self.stack.parent(record);
        }
        loop {
            if record == self.stack.base
                || continuation == fixed::supervised_exit() && !self.save_supervisor(record, parts)
            {
                return false;
            }
            let slots = self.program.code.live_map(continuation.previous()).slots.unwrap_or_default();
            self.save_frame(record, continuation, slots, parts);
            if continuation == fixed::table_answer() || continuation == fixed::joined_answer() {
                return true;
            }
            (record, continuation) = self.stack.parent(record);
        }
    }

    fn save_frame(
        &self,
        record: StackAddress,
        continuation: Address,
        slots: RegisterSet,
        parts: &mut Capture,
    ) {
        let live = slots
            .iter()
            .map(|slot| (slot, parts.save(self.stack.read(record, frame::SLOTS + slot))))
            .collect();
        parts.frames.push(SavedFrame { continuation, slots: self.stack.most_slots(record), live });
    }

    /// Deals with the supervisor of the goal under this frame. Returns false if it refuses to let that goal wait.
    fn save_supervisor(&self, record: StackAddress, parts: &mut Capture) -> bool {
        let barrier = Barrier::of(self.stack.read(record, frame::SLOTS));
        let Some(attachment) = self.attachment_at(barrier).map(|place| &self.attachments[place]) else {
            return true;
        };
        match (attachment.supervised(), self.active_supervisor(attachment).map(Supervisor::suspension)) {
            (_, Some(Suspension::Unsupervised)) => true,
            (
                Some(call),
                Some(Suspension::Renewed(renew) | Suspension::Condition(renew) | Suspension::Negation(renew)),
            ) => {
                let first = parts.terms.len();
                parts.terms.extend(
                    (0..attachment.terms - 1).map(|register| self.saved_register(attachment, register)),
                );
                let (module, predicate, registers) = (call.module, call.predicate, first..parts.terms.len());
                parts
                    .placeholders
                    .push((barrier, Placeholder::Supervisor { renew, module, predicate, registers }));
                true
            }
            _ => false,
        }
    }

    /// Puts a copy of a continuation on the stack, with these delays. Returns its subject, and where to go on.
    #[inline]
    pub(super) fn reinstate(&mut self, saved: &Continuation, delays: Delays) -> Fallible<(Cell, Address)> {
        self.set_delays(delays);
        let terms = self.store.restore(&saved.terms).index() + 1;
        let subject = self.store.cells().at(terms);
        if !saved.placeholders.is_empty() || saved.branch.is_some() {
            return Ok((subject, self.reinstate_with_choicepoints(saved, terms, delays)?));
        }
        for frame in saved.frames.iter().rev() {
            self.push_blank_frame(frame.slots, frame.continuation)?;
            for &(slot, content) in &frame.live {
                if let SavedWord::Term(position) = content {
                    self.stack.write(
                        self.frame,
                        frame::SLOTS + slot,
                        self.store.cells().at(terms + position),
                    );
                }
            }
        }
        Ok((subject, fixed::proceed()))
    }

    /// The general case, for a continuation whose saved terms have been restored at `terms`.
    #[inline(never)]
    fn reinstate_with_choicepoints(
        &mut self,
        saved: &Continuation,
        terms: HeapIndex,
        delays: Delays,
    ) -> Fallible<Address> {
        let mut barriers: SmallVec<[Cell; 4]> = SmallVec::new();
        let mut missing = saved.placeholders.iter().peekable();
        let word = |m: &Self, barriers: &[Cell], content| match content {
            SavedWord::Term(position) => m.store.cells().at(terms + position),
            SavedWord::Barrier(old, is_inherited) => {
                let new = barriers[saved.placeholders.partition_point(|(older, _)| *older <= old) - 1];
                if is_inherited { Barrier::of(new).inherited() } else { new }
            }
        };
        for frame in saved.frames.iter().rev() {
            // A supervisor's choicepoint must come right before its frame, since it keeps the continuation after it.
            for &(_, content) in &frame.live {
                while let SavedWord::Barrier(needed, _) = content
                    && let Some((_, placeholder)) = missing.next_if(|(barrier, _)| *barrier <= needed)
                {
                    barriers.push(self.push_placeholder(placeholder, terms, delays)?.cell());
                }
            }
            self.push_blank_frame(frame.slots, frame.continuation)?;
            for &(slot, content) in &frame.live {
                let word = match content {
                    // The frame of a supervised goal names its supervisor. A cut within the goal also spares its condition.
                    SavedWord::Barrier(old, _) if frame.continuation == fixed::supervised_exit() => {
                        barriers[saved.placeholders.partition_point(|(older, _)| *older < old)]
                    }
                    _ => word(self, &barriers, content),
                };
                self.stack.write(self.frame, frame::SLOTS + slot, word);
            }
        }
        for (_, placeholder) in missing {
            barriers.push(self.push_placeholder(placeholder, terms, delays)?.cell());
        }
        if !barriers.is_empty() {
            self.push_sentinel(Sentinel::Resumption)?;
        }
        for &(register, content) in saved.branch.iter().flat_map(|branch| &branch.1) {
            self.registers[register] = word(self, &barriers, content);
        }
        self.enter_branch(saved.branch.as_ref().map(|branch| branch.0))
    }

    fn push_placeholder(
        &mut self,
        placeholder: &Placeholder,
        terms: HeapIndex,
        delays: Delays,
    ) -> Fallible<Barrier> {
        match *placeholder {
            Placeholder::Empty => self.push_choicepoint(fixed::disabled(), 0)?,
            Placeholder::Condition(id) => self.push_sentinel(Sentinel::Condition(id, delays))?,
            Placeholder::Supervisor { renew, module, predicate, ref registers } => {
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
