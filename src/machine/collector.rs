//! Sliding compaction of the heap.
//!
//! Cells keep their order, because variable age and the choicepoints' heap marks depend on it. Cells are
//! marked one by one in a side bitmap, and a cell's new index is the number of marks before it. Only what a
//! live map names is a root: after backtracking, any other slot may point above the heap's top.

use rustc_hash::FxHashSet;

use super::bitmap::Bitmap;
use super::registers::Address;
use super::stack::{StackAddress, choice, frame};
use super::{Machine, fixed};
use crate::compile::RegisterSet;
use crate::constraints;
use crate::linear::Marks;
use crate::term::{Atom, Cell, Cells, HeapIndex, Tag, Trail, Undo};

struct Marker {
    marks: Bitmap,
    pending: Vec<Cell>,
}

impl Marker {
    fn mark(&mut self, cells: Cells<'_>, root: Cell) {
        let mut next = Some(root).filter(|root| root.is_pointer());
        while let Some(pointer) = next.take().or_else(|| self.pending.pop()) {
            let start = pointer.index().0;
            let contents = match pointer.tag() {
                Tag::Reference => start..start + 1,
                Tag::Attributed | Tag::List => start..start + 2,
                _ if !self.marks.insert(start) => continue,
                Tag::Structure => start + 1..start + 1 + cells.argument_range(pointer).1,
                _ => {
                    (start..start + cells.box_image(pointer).len())
                        .for_each(|raw| _ = self.marks.insert(raw));
                    continue;
                }
            };
            // The last argument waits longest, so a list or a right-nested term needs little stack.
            for index in contents.rev() {
                let cell = cells.at(HeapIndex(index));
                if self.marks.insert(index) && cell.is_pointer() && cell != Cell::reference(HeapIndex(index))
                {
                    self.pending.extend(next.replace(cell));
                }
            }
        }
    }
}

impl Marks for Marker {
    fn has(&self, pointer: Cell) -> bool {
        self.marks.contains(pointer.index().0)
    }

    fn has_attributes(&self, variable: Cell) -> bool {
        self.marks.contains(variable.index().0 + 1)
    }

    fn add(&mut self, cells: Cells<'_>, term: Cell) {
        self.mark(cells, term);
    }
}

/// Whether an attributed variable is the tail of a lazy list and no more, so that its attributes lead to no other term.
fn is_lazy_tail(cells: Cells<'_>, variable: HeapIndex) -> bool {
    let parts = |term: Cell| if term.is(Tag::Structure) { cells.arguments(term) } else { &[] };
    matches!(*parts(cells.at(variable + 1)), [module, attribute, Cell::NIL]
        if module == Atom::LAZY_LIST.into()
            && attribute.is(Tag::Structure)
            && parts(attribute).iter().all(|part| part.is_immediate()))
}

/// Where marked cells go.
struct Relocation {
    marks: Bitmap,
    /// For each word of the bitmap, the marks in the words before it.
    before: Vec<u32>,
    /// Cells below this are all marked, and stay where they are.
    settled: usize,
}

impl Relocation {
    fn new(marks: Bitmap) -> Self {
        let count = |total: &mut u32, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        let settled = 64 * marks.words().iter().take_while(|&&word| word == u64::MAX).count();
        Self { before: marks.words().iter().scan(0, count).collect(), marks, settled }
    }

    #[inline(always)]
    fn index(&self, old: HeapIndex) -> HeapIndex {
        if old.0 < self.settled {
            return old;
        }
        let earlier = self.marks.words()[old.0 / 64] & ((1 << (old.0 % 64)) - 1);
        HeapIndex((self.before[old.0 / 64] + earlier.count_ones()) as usize)
    }

    #[inline(always)]
    fn update(&self, cell: &mut Cell) {
        if cell.is_pointer() {
            *cell = Cell::pointer(cell.tag(), self.index(cell.index()));
        }
    }

    /// Returns whether the trail still needs the change.
    fn update_change(&self, change: TrailEntry<'_>) -> bool {
        match change {
            TrailEntry::Binding(index) => {
                let old = HeapIndex(*index as usize);
                *index = self.index(old).0 as u32;
                return self.marks.contains(old.0);
            }
            TrailEntry::Detailed(Undo::Value { index, old }) => {
                *index = self.index(*index);
                self.update(old);
            }
            TrailEntry::Detailed(Undo::Attributed(index)) => {
                return self.marks.contains(std::mem::replace(index, self.index(*index)).0);
            }
            TrailEntry::Detailed(Undo::Solver(_) | Undo::Simplex(_)) => {}
        }
        true
    }

    /// Returns the new top.
    fn slide(&self, heap: &mut [Cell]) -> HeapIndex {
        let (mut to, mut raw_words) = (0, 0);
        self.marks.for_each(|from| {
            let mut cell = heap[from];
            if raw_words > 0 {
                raw_words -= 1;
            } else {
                raw_words = cell.box_words().unwrap_or(0);
                self.update(&mut cell);
            }
            heap[to] = cell;
            to += 1;
        });
        HeapIndex(to)
    }
}

/// One entry of the trail.
enum TrailEntry<'a> {
    Binding(&'a mut u32),
    Detailed(&'a mut Undo),
}

impl Machine {
    /// The first `live` registers hold terms, the continuation is current, and no woken goal is waiting.
    pub(super) fn collect_heap(&mut self, live: usize) {
        debug_assert!(self.store.woken.is_empty());
        let mut choicepoints: Vec<StackAddress> = self.stack.choicepoints(self.choicepoint).collect();
        let slots = self.live_stack_words(&choicepoints);
        choicepoints.reverse();
        for &record in &choicepoints {
            self.stack.write(record, choice::HEAP_TOP, Cell::reference(self.heap_mark(record)));
        }
        self.frozen = 0;
        self.drop_needless_changes(&choicepoints);

        let relocation = Relocation::new(self.mark_heap(live, &slots));
        constraints::relocate(&mut self.store, |root| relocation.update(root));
        self.visit_roots(live, &slots, &mut |_, root| relocation.update(root));
        self.retain_changes(&choicepoints, |_, _, change| relocation.update_change(change));
        for &record in &choicepoints {
            let mark = relocation.index(self.heap_mark(record));
            self.stack.write(record, choice::HEAP_TOP, Cell::reference(mark));
        }
        self.set_choicepoint(self.choicepoint);
        let top = relocation.slide(self.store.heap.words_mut());
        self.store.heap.truncate(top);
    }

    fn mark_heap(&mut self, live: usize, slots: &Bitmap) -> Bitmap {
        let mut marker = Marker { marks: Bitmap::new(self.store.heap.top().0), pending: Vec::new() };
        self.visit_roots(live, slots, &mut |cells, root| marker.mark(cells, *root));
        let (cells, mut lazy_tails) = (self.store.cells(), Vec::new());
        for undo in &self.store.trail.details {
            match *undo {
                Undo::Value { index, old } => {
                    marker.mark(cells, Cell::reference(index));
                    marker.mark(cells, old);
                }
                Undo::Attributed(index) if is_lazy_tail(cells, index) => lazy_tails.push(index),
                Undo::Attributed(index) => marker.mark(cells, Cell::pointer(Tag::Attributed, index)),
                Undo::Solver(_) | Undo::Simplex(_) => {}
            }
        }
        constraints::mark(&mut self.store, &mut marker);
        // The trail alone does not keep one of these, since it leads to all the input that has been read since.
        for index in lazy_tails {
            if marker.marks.contains(index.0) {
                marker.mark(self.store.cells(), Cell::pointer(Tag::Attributed, index));
            }
        }
        marker.marks
    }

    fn visit_roots(&mut self, live: usize, slots: &Bitmap, visit: &mut dyn FnMut(Cells<'_>, &mut Cell)) {
        let cells = self.store.cells();
        self.registers[..live].iter_mut().chain(&mut self.roots).for_each(|root| visit(cells, root));
        slots.for_each(|position| visit(cells, &mut self.stack.words[position]));
        for state in self.env.states.iter_mut() {
            state.visit_roots(&self.store, &mut |root| visit(cells, root));
        }
    }

    /// The positions on the stack that hold live terms.
    fn live_stack_words(&self, choicepoints: &[StackAddress]) -> Bitmap {
        let stack = &self.stack;
        let (mut live, mut visited) =
            (Bitmap::new(self.stack_words_used()), Bitmap::new(self.stack_words_used()));
        let slots_at = |continuation: Address| self.program.code.live_map(continuation.previous()).slots;
        // A frame can be reached from several choicepoints, each with another map, but its parent has one.
        let mut walk = |live: &mut Bitmap, mut record: StackAddress, mut slots: Option<RegisterSet>| {
            while record != stack.base {
                for slot in slots.unwrap_or_default().iter() {
                    live.insert(stack.position(record, frame::SLOTS + slot));
                }
                if !visited.insert(stack.position(record, 0)) {
                    break;
                }
                slots = slots_at(stack.address(record, frame::CONTINUATION));
                record = stack.link(record, frame::PREVIOUS);
            }
        };
        walk(&mut live, self.frame, slots_at(self.continuation));
        for &record in choicepoints {
            let alternative = stack.address(record, choice::ALTERNATIVE);
            if alternative == fixed::disabled() {
                continue;
            }
            let map = self.program.code.live_map(alternative);
            map.registers
                .iter()
                .for_each(|saved| _ = live.insert(stack.position(record, choice::REGISTERS + saved)));
            let slots = map.slots.or_else(|| slots_at(stack.address(record, choice::CONTINUATION)));
            walk(&mut live, stack.link(record, choice::FRAME), slots);
        }
        for attachment in &self.attachments {
            let record = stack.choicepoint(attachment.barrier);
            for saved in 0..attachment.terms {
                live.insert(stack.position(record, choice::REGISTERS + saved));
            }
        }
        live
    }

    /// Drops what cuts have made needless: changes to cells that are newer than the choicepoint they would
    /// be undone for, and all but the first change to one cell since that choicepoint.
    fn drop_needless_changes(&mut self, choicepoints: &[StackAddress]) {
        const SOLVER: HeapIndex = HeapIndex(usize::MAX);
        const SIMPLEX: HeapIndex = HeapIndex(usize::MAX - 1);
        let mut changed = FxHashSet::default();
        self.retain_changes(choicepoints, |segment, heap_mark, change| match change {
            TrailEntry::Binding(index) => (*index as usize) < heap_mark.0,
            TrailEntry::Detailed(Undo::Attributed(index)) => *index < heap_mark,
            TrailEntry::Detailed(Undo::Value { index, .. }) => {
                *index < heap_mark && changed.insert((segment, *index))
            }
            TrailEntry::Detailed(Undo::Solver(_)) => changed.insert((segment, SOLVER)),
            TrailEntry::Detailed(Undo::Simplex(_)) => changed.insert((segment, SIMPLEX)),
        });
    }

    /// Filters the trail. `keep` is given the number and the heap mark of the choicepoint below each entry.
    fn retain_changes(
        &mut self,
        choicepoints: &[StackAddress],
        mut keep: impl FnMut(usize, HeapIndex, TrailEntry<'_>) -> bool,
    ) {
        let Trail { entries, details, .. } = &mut self.store.trail;
        let (mut read, mut written, mut details_read, mut details_written) = (0, 0, 0, 0);
        for (segment, &record) in choicepoints.iter().enumerate() {
            let height = |record: &StackAddress| self.stack.read(*record, choice::TRAIL_TOP).bits() as usize;
            let end = choicepoints.get(segment + 1).map_or(entries.len(), height);
            let heap_mark = self.stack.read(record, choice::HEAP_TOP).index();
            self.stack.write(record, choice::TRAIL_TOP, Cell::from_bits(written as u64));
            while read < end {
                let mut entry = entries[read];
                read += 1;
                let kept = if entry == Trail::DETAILED {
                    let mut undo = details[details_read];
                    let kept = keep(segment, heap_mark, TrailEntry::Detailed(&mut undo));
                    details[details_written] = undo;
                    details_read += 1;
                    details_written += usize::from(kept);
                    kept
                } else {
                    keep(segment, heap_mark, TrailEntry::Binding(&mut entry))
                };
                entries[written] = entry;
                written += usize::from(kept);
            }
        }
        entries.truncate(written);
        details.truncate(details_written);
    }
}
