//! When to collect, and the memory limit.
//!
//! Each collection is put off until the work done since the last one can pay for it.

use std::time::Duration;

use super::Machine;
use crate::compile::HEAP_MARGIN;
use crate::term::{Cell, Fallible, Fault, Undo};

const WORD: usize = size_of::<Cell>();
/// The least growth between two collections, in bytes.
const MIN_HEAP_GROWTH: usize = 4 << 20;
const MIN_ATOM_GROWTH: usize = 4 << 20;
const MIN_RETIRED_CODE: usize = 1 << 20;
/// An attachment, and a supervisor of the usual size.
const ATTACHMENT_BYTES: usize = size_of::<super::Attachment>() + 64;

/// The sizes, in bytes, that a collection of atoms has left.
#[derive(Clone, Copy, Default)]
struct Baseline {
    /// The atoms and the predicates.
    symbols: usize,
    /// All that is outside the heap, or the least that it has been since.
    outside: usize,
}

/// The totals of the heap's collections so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Collected {
    pub collections: u64,
    pub bytes: u64,
    /// Processor time.
    pub time: Duration,
}

/// When the heap, the atoms and the predicates are next collected.
pub(super) struct Thresholds {
    /// In bytes.
    heap: usize,
    /// After the latest collection of atoms, and after the latest between queries, which alone collects predicates.
    latest: Baseline,
    settled: Baseline,
    atoms_are_due: bool,
    /// Whether the query has run out of memory, which its garbage may have brought about.
    pub has_run_out: bool,
    pub collected: Collected,
    /// What has been charged for the attachments and their supervisors.
    attachments: usize,
}

impl Default for Thresholds {
    fn default() -> Self {
        let (latest, settled) = Default::default();
        Self {
            heap: MIN_HEAP_GROWTH,
            latest,
            settled,
            atoms_are_due: false,
            has_run_out: false,
            collected: Collected::default(),
            attachments: 0,
        }
    }
}

impl Thresholds {
    /// For a copy of the machine, which has the same atoms and so the same garbage.
    pub fn duplicate(&self) -> Self {
        Self { latest: self.latest, settled: self.settled, ..Self::default() }
    }
}

impl Machine {
    fn heap_bytes(&self) -> usize {
        self.store.heap.top().0 * WORD
    }

    /// Restores the room that compiled code counts on.
    #[inline(always)]
    pub(super) fn secure_margins(&mut self) {
        let (heap, trail) = (&self.store.heap, &self.store.trail);
        if heap.capacity() < heap.top().0 + HEAP_MARGIN
            || trail.entries.capacity() < heap.capacity() + trail.details.len()
        {
            self.widen_margins();
        }
    }

    #[cold]
    fn widen_margins(&mut self) {
        let (heap, trail) = (&mut self.store.heap, &mut self.store.trail);
        heap.make_room(HEAP_MARGIN);
        let wanted = heap.capacity() + 2 * trail.details.len() + 64;
        trail.entries.reserve_exact(wanted.saturating_sub(trail.entries.len()));
    }

    /// Asks for a poll before the heap's margin is touched or a collection is due.
    pub(super) fn set_alarm(&mut self) {
        let room = self.store.heap.capacity().saturating_sub(HEAP_MARGIN) * WORD;
        self.store.alarm = if self.env.flags.always_collect { 0 } else { room.min(self.thresholds.heap) };
        self.store.budget.reach = room.min(self.thresholds.heap) + self.store.memory_outside_heap();
    }

    /// Makes the next poll collect the heap and the atoms.
    pub fn collect_soon(&mut self) {
        (self.thresholds.heap, self.thresholds.atoms_are_due, self.store.alarm) = (0, true, 0);
    }

    /// The same for the heap alone.
    pub fn collect_heap_soon(&mut self) {
        (self.thresholds.heap, self.store.alarm) = (0, 0);
    }

    pub fn collections(&self) -> u64 {
        self.collected().collections
    }

    pub fn collected(&self) -> Collected {
        self.thresholds.collected
    }

    /// The bytes that frames and choicepoints take.
    pub fn stack_bytes(&self) -> usize {
        self.stack_words_used() * WORD
    }

    /// Collects what is due, and enforces the memory limit. The first `live` registers hold terms.
    pub(super) fn look_after_memory(&mut self, live: usize) -> Fallible<()> {
        self.charge_attachments();
        let limit = self.store.memory_limit;
        let is_full = self.store.memory_used() > limit;
        let stack_bytes = self.stack_bytes();
        // When the stack takes most of the memory, a collection would be slow and free little.
        if is_full && stack_bytes > limit / 4 * 3 {
            return Err(self.out_of_memory());
        }
        self.retire_orphaned_code();
        if is_full || self.program.code.retired_bytes() > MIN_RETIRED_CODE + stack_bytes {
            self.free_retired_code();
        }
        let latest = &mut self.thresholds.latest;
        latest.outside = latest.outside.min(self.store.memory_outside_heap());
        let atoms_due = is_full
            || self.thresholds.atoms_are_due
            || self.store.handles_are_due()
            || self.env.flags.always_collect
            || self.growth_until_due(self.thresholds.latest) == 0;
        if atoms_due || self.heap_bytes() >= self.thresholds.heap {
            self.collect(live, atoms_due);
            // With less to spare than this, the query would do little but collect.
            if self.store.memory_used() > limit - limit / 16 {
                return Err(self.out_of_memory());
            }
        }
        self.prepare_for_growth();
        Ok(())
    }

    /// The handler's first call polls again, and so finds the memory that unwinding has freed.
    fn out_of_memory(&mut self) -> Fault {
        self.store.alarm = 0;
        Fault::memory()
    }

    fn collect(&mut self, live: usize, atoms_too: bool) {
        let (start, bytes_before) = (self.host().cpu_time(), self.heap_bytes());
        self.collect_heap(live);
        self.trim_stack();
        self.store.trim_scratch();
        if atoms_too {
            self.collect_atoms(live);
        }
        let growth = (2 * self.heap_bytes() + self.stack_words_used() * WORD).min(self.store.memory_left());
        self.thresholds.heap =
            self.heap_bytes() + growth.max(MIN_HEAP_GROWTH.min(self.store.memory_limit / 16));
        let (end, freed) = (self.host().cpu_time(), bytes_before.saturating_sub(self.heap_bytes()));
        let collected = &mut self.thresholds.collected;
        collected.collections += 1;
        collected.bytes += freed as u64;
        collected.time += end.saturating_sub(start);
    }

    /// Makes room on the heap, and sets the alarms that bring the next poll.
    fn prepare_for_growth(&mut self) {
        let heap = &mut self.store.heap;
        let most = HEAP_MARGIN + self.thresholds.heap / WORD / 8;
        heap.make_room((heap.top().0 / 8).max(2 * HEAP_MARGIN).min(most));
        let until_atoms = self.growth_until_due(self.thresholds.latest);
        self.store.outside_alarm =
            self.store.memory_outside_heap() + until_atoms.min(self.store.memory_left());
        self.set_alarm();
    }

    fn baseline(&self) -> Baseline {
        Baseline {
            symbols: self.store.atoms.bytes() + self.program.database.predicate_bytes(),
            outside: self.store.memory_outside_heap(),
        }
    }

    /// The bytes by which memory outside the heap may grow before atoms are collected: once they have grown enough to
    /// pay for that, or once half the room for lasting data is gone, so that garbage is never why a claim is refused.
    fn growth_until_due(&self, since: Baseline) -> usize {
        let (now, least) = (self.baseline(), self.store.memory_limit / 64);
        let until_paid = (since.symbols + MIN_ATOM_GROWTH.max(since.outside / 2)).saturating_sub(now.symbols);
        let half_the_room = (self.store.most_claimed().saturating_sub(since.outside) / 2).max(least);
        let until_cramped = (since.outside + half_the_room).saturating_sub(now.outside);
        until_paid.min(until_cramped.max(least.saturating_sub(now.symbols)))
    }

    /// Attachments come and go too often to be charged one by one.
    fn charge_attachments(&mut self) {
        let bytes = self.attachments.len() * ATTACHMENT_BYTES;
        self.store.release(std::mem::replace(&mut self.thresholds.attachments, bytes));
        self.store.charge(bytes);
        if self.attachments.capacity() > 4 * self.attachments.len() + (1 << 12) {
            self.attachments.shrink_to(2 * self.attachments.len());
        }
    }

    /// The heap must have just been collected, so that all that is on it is in use.
    fn collect_atoms(&mut self, live: usize) {
        let mut marks = self.store.atoms.marks();
        marks.words(self.store.heap.words());
        marks.words(&self.stack.words[..self.stack_words_used()]);
        marks.words(&self.registers[..live]);
        marks.words(&self.roots);
        for undo in &self.store.trail.details {
            if let Undo::Value { old, .. } = undo {
                marks.word(*old);
            }
        }
        self.program.database.mark_atoms(&mut marks);
        self.program.operators.mark_atoms(&mut marks);
        self.env.flags.mark_atoms(&mut marks);
        self.env.streams.mark_atoms(&mut marks);
        self.program.code.mark_atoms(&mut marks);
        self.program.tables.mark_atoms(&mut marks);
        self.program.outlines.mark_atoms(&mut marks);
        for state in self.env.states.iter_mut() {
            state.mark_atoms(&mut marks);
            state.visit_roots(&self.store, &mut |root| marks.word(*root));
        }
        self.env.states.mark_saved_atoms(&mut marks);

        self.attachments.iter().for_each(|attachment| attachment.mark_atoms(&mut marks));
        self.store.atoms.sweep(&marks);
        self.store.sweep_handles();
        (self.thresholds.latest, self.thresholds.atoms_are_due) = (self.baseline(), false);
    }

    /// Forgets the predicates that have only been mentioned, or whose definitions have been undone.
    fn collect_predicates(&mut self) {
        let mut used = vec![false; self.program.database.ids().len()];
        self.program.code.callees().for_each(|id| used[id.0 as usize] = true);
        for id in self.program.database.collect(&mut self.store, used) {
            self.program.entries.existing(id).into_iter().for_each(|entry| entry.forget_route());
        }
        self.program.entries.forget_cached();
    }

    /// Gives back what the query took. The heap and the stack are empty.
    pub fn tidy_between_queries(&mut self) {
        let is_exhausted = std::mem::take(&mut self.thresholds.has_run_out);
        if self.thresholds.attachments > 0 {
            self.charge_attachments();
        }
        self.retire_orphaned_code();
        self.free_retired_code();
        self.trim_stack();
        self.store.trim_scratch();
        self.thresholds.heap = MIN_HEAP_GROWTH.min(self.store.memory_limit / 4);
        if self.store.heap.capacity() * WORD > 4 * MIN_HEAP_GROWTH {
            self.store.heap.shrink_to(MIN_HEAP_GROWTH / WORD);
            self.store.trail = Default::default();
        }
        let settled = &mut self.thresholds.settled;
        settled.outside = settled.outside.min(self.store.memory_outside_heap());
        let is_asked = self.thresholds.atoms_are_due || self.store.handles_are_due();
        if is_exhausted || is_asked || self.growth_until_due(self.thresholds.settled) == 0 {
            self.collect_symbols();
        }
        self.set_alarm();
    }

    /// Makes a collection that is nearly due, which every copy of the machine would otherwise have to make.
    pub(super) fn collect_before_copying(&mut self) {
        let is_due_soon = self.growth_until_due(self.thresholds.settled)
            < self.store.memory_limit.min(MIN_ATOM_GROWTH) / 128;
        if is_due_soon && !self.has_open_query() {
            self.collect_symbols();
        }
    }

    /// No query may be open.
    fn collect_symbols(&mut self) {
        self.collect_predicates();
        self.collect_atoms(0);
        self.thresholds.settled = self.thresholds.latest;
    }
}
