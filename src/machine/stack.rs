//! The stack of frames and choicepoints.
//!
//! A record is known by the address of its end, and its words are numbered downwards from there. So the
//! next free address is simply the greater of the current frame's and the newest choicepoint's. Records
//! link to each other by address, and are fixed up when the stack moves; cut barriers are offsets.

use super::bitmap::Bitmap;
use super::registers::Address;
use super::{Machine, for_few};
use crate::term::{Cell, Fallible, HeapIndex, Tag, TrailMark};

const INITIAL_WORDS: usize = 1 << 10;
/// The most that the stack grows by at a time, since all its words count against the memory limit.
const MOST_ADDED_WORDS: usize = 1 << 20;

/// The words of a frame.
pub(super) mod frame {
    pub const PREVIOUS: usize = 0;
    pub const CONTINUATION: usize = 1;
    pub const SLOTS: usize = crate::compile::FRAME_HEADER;
}

/// The words of a choicepoint.
pub(super) mod choice {
    pub const ALTERNATIVE: usize = 0;
    pub const PREVIOUS: usize = 1;
    /// In bytes. It holds only where it is above the frozen part of the heap.
    pub const HEAP_TOP: usize = 2;
    pub const TRAIL_TOP: usize = 3;
    pub const FRAME: usize = 4;
    pub const CONTINUATION: usize = 5;
    pub const REGISTERS: usize = 6;
}

/// The end of a frame or a choicepoint. The stack's base stands for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StackAddress(pub usize);

impl StackAddress {
    #[inline(always)]
    pub fn of(word: Cell) -> Self {
        Self(word.bits() as usize)
    }

    #[inline(always)]
    pub fn word(self) -> Cell {
        Cell::from_bits(self.0 as u64)
    }

    #[inline(always)]
    pub fn after(self, words: usize) -> Self {
        Self(self.0 + words * size_of::<Cell>())
    }
}

impl Address {
    #[inline(always)]
    pub(super) fn in_word(word: Cell) -> Self {
        Self(word.bits() as usize)
    }

    #[inline(always)]
    pub(super) fn word(self) -> Cell {
        Cell::from_bits(self.0 as u64)
    }
}

/// A choicepoint that a cut can go back to. It is kept in registers and slots as a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Barrier(pub(super) usize);

impl Barrier {
    /// A bit that no mark has.
    const INHERITED: u64 = 0b01_000;

    #[inline(always)]
    pub(super) fn of(cell: Cell) -> Self {
        debug_assert!(cell.is(Tag::Header));
        Self((cell.bits() >> 5) as usize)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::mark(self.0)
    }

    /// Its word for a frame that `shift/1` has parted from its own choicepoints. A cut goes back to it as usual, but
    /// it is no condition's, and so must not be removed or disabled itself.
    pub(super) fn inherited(self) -> Cell {
        Cell::from_bits(self.cell().bits() | Self::INHERITED)
    }

    #[inline(always)]
    pub(super) fn is_inherited(word: Cell) -> bool {
        word.bits() & Self::INHERITED != 0
    }
}

pub(super) struct Stack {
    pub base: StackAddress,
    pub limit: StackAddress,
    pub words: Vec<Cell>,
}

impl Stack {
    pub fn new() -> Self {
        let mut stack = Self { base: StackAddress(0), limit: StackAddress(0), words: Vec::new() };
        stack.resize(INITIAL_WORDS, INITIAL_WORDS);
        stack
    }

    /// `room` is how far it can then grow without moving, if the system grants that.
    fn resize(&mut self, words: usize, room: usize) {
        let _ = self.words.try_reserve_exact(room.saturating_sub(self.words.len()));
        self.words.resize(words, Cell::from_bits(0));
        self.words.shrink_to(room);
        self.base = StackAddress(self.words.as_mut_ptr().expose_provenance());
        self.limit = self.base.after(words);
    }

    #[inline(always)]
    pub fn position(&self, record: StackAddress, word: usize) -> usize {
        (record.0 - self.base.0) / size_of::<Cell>() - word - 1
    }

    pub fn holds(&self, record: StackAddress, word: usize) -> bool {
        self.base.after(word) < record && record <= self.limit
    }

    #[inline(always)]
    pub fn link(&self, record: StackAddress, word: usize) -> StackAddress {
        StackAddress::of(self.read(record, word))
    }

    /// The word of a record that is a continuation or an alternative.
    #[inline(always)]
    pub fn address(&self, record: StackAddress, word: usize) -> Address {
        Address::in_word(self.read(record, word))
    }

    /// The frame that a frame returns to, and where.
    #[inline(always)]
    pub fn parent(&self, record: StackAddress) -> (StackAddress, Address) {
        (self.link(record, frame::PREVIOUS), self.address(record, frame::CONTINUATION))
    }

    /// At least as many slots as the code of a frame may write.
    pub fn most_slots(&self, record: StackAddress) -> usize {
        /// A slot is numbered with a byte.
        const MAX_SLOTS: usize = 256;
        let words = (record.0 - self.link(record, frame::PREVIOUS).0) / size_of::<Cell>();
        (words - frame::SLOTS).min(MAX_SLOTS)
    }

    #[inline(always)]
    pub fn barrier(&self, choicepoint: StackAddress) -> Barrier {
        Barrier(choicepoint.0 - self.base.0)
    }

    #[inline(always)]
    pub fn choicepoint(&self, barrier: Barrier) -> StackAddress {
        StackAddress(self.base.0 + barrier.0)
    }

    /// The choicepoints from `newest` down.
    pub fn choicepoints(&self, newest: StackAddress) -> impl Iterator<Item = StackAddress> {
        let present = |record: &StackAddress| *record != self.base;
        std::iter::successors(Some(newest).filter(present), move |&record| {
            Some(self.link(record, choice::PREVIOUS)).filter(present)
        })
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn stack_top(&self) -> StackAddress {
        self.frame.max(self.choicepoint)
    }

    pub(super) fn stack_words_used(&self) -> usize {
        (self.stack_top().0 - self.stack.base.0) / size_of::<Cell>()
    }

    /// The barrier that cuts every choicepoint made from now on.
    #[inline(always)]
    pub(super) fn barrier(&self) -> Barrier {
        self.stack.barrier(self.choicepoint)
    }

    /// The barrier that cuts the choicepoint at `barrier` too.
    #[inline(always)]
    pub(super) fn barrier_before(&self, barrier: Barrier) -> Barrier {
        self.stack.barrier(self.stack.link(self.stack.choicepoint(barrier), choice::PREVIOUS))
    }

    /// The end of a new record of this many words.
    #[inline(always)]
    fn new_record(&mut self, words: usize) -> Fallible<StackAddress> {
        if self.stack_top().after(words) > self.stack.limit {
            self.grow_stack()?;
        }
        Ok(self.stack_top().after(words))
    }

    /// Makes room for any one record.
    #[cold]
    pub(super) fn grow_stack(&mut self) -> Fallible<()> {
        let (words, left) = (self.stack.words.len(), self.store.memory_left() / size_of::<Cell>());
        let least = (words / 16).max(2 * super::REGISTER_COUNT);
        let more = words.min(left / 2).max(least);
        self.store.reserve(more * size_of::<Cell>())?;
        let wanted = words + more.min(MOST_ADDED_WORDS);
        let room = Some(self.stack.words.capacity()).filter(|&room| room >= wanted).unwrap_or(words + more);
        self.move_stack(wanted, room);
        Ok(())
    }

    /// Gives back what a deep recursion has left unused.
    pub(super) fn trim_stack(&mut self) {
        let wanted = (2 * self.stack_words_used()).max(32 * INITIAL_WORDS);
        if self.stack.words.len() > 2 * wanted {
            self.move_stack(wanted, wanted);
        }
    }

    fn move_stack(&mut self, words: usize, room: usize) {
        let old_base = self.stack.base;
        self.store.release((self.stack.words.len() - INITIAL_WORDS) * size_of::<Cell>());
        self.store.charge((words - INITIAL_WORDS) * size_of::<Cell>());
        self.stack.resize(words, room);
        if self.stack.base != old_base {
            self.relink_stack(old_base);
        }
    }

    /// Corrects each link between records once, though a frame can be reached by many ways.
    fn relink_stack(&mut self, old_base: StackAddress) {
        let new_base = self.stack.base;
        let moved = |address: StackAddress| StackAddress(address.0 - old_base.0 + new_base.0);
        (self.frame, self.choicepoint, self.attached) =
            (moved(self.frame), moved(self.choicepoint), moved(self.attached));
        let mut done = Bitmap::new(self.stack_words_used());
        let stack = &mut self.stack;
        let mut follow = |stack: &mut Stack, record: StackAddress, word: usize| {
            let is_first = record != new_base && done.insert(stack.position(record, word));
            is_first.then(|| {
                let link = moved(stack.link(record, word));
                stack.write(record, word, link.word());
                link
            })
        };
        let (mut frame, mut choicepoint) = (Some(self.frame), self.choicepoint);
        while let Some(mut record) = frame {
            while let Some(previous) = follow(stack, record, frame::PREVIOUS) {
                record = previous;
            }
            frame = follow(stack, choicepoint, choice::FRAME);
            choicepoint = follow(stack, choicepoint, choice::PREVIOUS).unwrap_or(new_base);
        }
    }

    /// Pushes a frame that `continuation` will take off again.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, slots: &[Cell], continuation: Address) -> Fallible<()> {
        self.push_blank_frame(slots.len(), continuation)?;
        for (slot, &word) in slots.iter().enumerate() {
            self.stack.write(self.frame, frame::SLOTS + slot, word);
        }
        Ok(())
    }

    /// The same, and leaves the slots for the caller to write.
    #[inline(always)]
    pub(super) fn push_blank_frame(&mut self, slots: usize, continuation: Address) -> Fallible<()> {
        let record = self.new_record(frame::SLOTS + slots)?;
        self.stack.write(record, frame::PREVIOUS, self.frame.word());
        self.stack.write(record, frame::CONTINUATION, self.continuation.word());
        (self.frame, self.continuation) = (record, continuation);
        Ok(())
    }

    /// Takes the current frame off and returns its slots.
    #[inline(always)]
    pub(super) fn pop_frame<const SLOTS: usize>(&mut self) -> [Cell; SLOTS] {
        let record = self.frame;
        self.frame = self.stack.link(record, frame::PREVIOUS);
        self.continuation = self.stack.address(record, frame::CONTINUATION);
        std::array::from_fn(|slot| self.stack.read(record, frame::SLOTS + slot))
    }

    /// Pushes a choicepoint that saves the first `saved` registers.
    #[inline(always)]
    pub(super) fn push_choicepoint(&mut self, alternative: Address, saved: usize) -> Fallible<()> {
        let record = self.new_record(choice::REGISTERS + saved)?;
        self.fill_choicepoint(record, alternative, saved, self.store.heap.top().0 * size_of::<Cell>());
        Ok(())
    }

    /// Makes a new record the newest choicepoint. `heap_top` is in bytes.
    #[inline(always)]
    pub(super) fn fill_choicepoint(
        &mut self,
        record: StackAddress,
        alternative: Address,
        saved: usize,
        heap_top: usize,
    ) {
        self.stack.write(record, choice::ALTERNATIVE, alternative.word());
        self.stack.write(record, choice::PREVIOUS, self.choicepoint.word());
        self.stack.write(record, choice::HEAP_TOP, Cell::from_bits(heap_top as u64));
        self.stack.write(record, choice::TRAIL_TOP, Cell::from_bits(self.store.trail.mark().0 as u64));
        self.stack.write(record, choice::FRAME, self.frame.word());
        self.stack.write(record, choice::CONTINUATION, self.continuation.word());
        for_few(saved, |register| {
            self.stack.write(record, choice::REGISTERS + register, self.registers[register]);
        });
        self.choicepoint = record;
        self.store.trail.boundary = heap_top;
    }

    /// Takes the frame, the continuation and `saved` registers back from a choicepoint.
    #[inline(always)]
    pub(super) fn restore_registers(&mut self, record: StackAddress, saved: usize) {
        self.frame = self.stack.link(record, choice::FRAME);
        self.continuation = self.stack.address(record, choice::CONTINUATION);
        for_few(saved, |register| {
            self.registers[register] = self.stack.read(record, choice::REGISTERS + register);
        });
    }

    /// Undoes the bindings made and drops the terms built since the newest choicepoint.
    pub(super) fn undo(&mut self) {
        self.store.undo_to(TrailMark(self.stack.read(self.choicepoint, choice::TRAIL_TOP).bits() as usize));
        self.store.heap.truncate(self.heap_mark(self.choicepoint));
    }

    /// The top that the heap goes back to at a choicepoint.
    #[inline(always)]
    pub(super) fn heap_mark(&self, choicepoint: StackAddress) -> HeapIndex {
        HeapIndex(self.heap_mark_in_bytes(choicepoint) / size_of::<Cell>())
    }

    #[inline(always)]
    pub(super) fn heap_mark_in_bytes(&self, choicepoint: StackAddress) -> usize {
        (self.stack.read(choicepoint, choice::HEAP_TOP).bits() as usize).max(self.frozen)
    }

    /// Makes a choicepoint the newest. None that has an attachment may be above it.
    #[inline(always)]
    pub(super) fn set_choicepoint(&mut self, record: StackAddress) {
        self.choicepoint = record;
        self.store.trail.boundary = self.heap_mark_in_bytes(record);
    }

    #[inline(always)]
    pub(super) fn pop_choicepoint(&mut self) {
        self.set_choicepoint(self.stack.link(self.choicepoint, choice::PREVIOUS));
    }

    /// Keeps everything now on the heap from being dropped by backtracking, for a value that outlasts it.
    pub fn freeze_heap(&mut self) {
        self.frozen = self.store.heap.top().0 * size_of::<Cell>();
        self.store.trail.boundary = self.frozen;
    }
}
