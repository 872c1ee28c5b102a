//! The clauses of one predicate, under the logical update view.
//!
//! A call sees the clauses that were there in its generation. An erased clause stays linked for as long as
//! a running call or a savepoint can see it, and no longer.

use super::chains::{Link, Links};
use super::clause::Clause;
use super::index::{CommonIndexes, IndexId, Indexes};
use super::positions::Positions;
use crate::term::{AtomMarks, Cell, Cells, Fallible, Fault, SharedVec, Store, Tag};

/// The number of changes made to the database so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Generation(pub u64);

const NEVER: Generation = Generation(u64::MAX);

/// A predicate with more slots than this gives them and its indexes back when its last clause goes.
const MAX_EMPTY_SLOTS: usize = 1 << 10;
/// The empty slots that a rollback leaves to any predicate.
const MAX_SPARE_SLOTS: usize = 32;
/// A clone copies fewer slots than this, and shares more.
pub(super) const MIN_SHARED: usize = 8;

/// A clause of one predicate. The number is used again once the clause is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClauseId(pub u32);

/// Compiled code in the machine's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodeId(u32);

impl CodeId {
    pub const fn at(place: usize) -> Self {
        Self(place as u32)
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize
    }
}

/// How a clause is run when it is called by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClauseCode {
    /// A fact needs no code, unless its head is a list cell.
    Fact,
    /// It has been interpreted this many times, and has yet to be compiled.
    Called(u8),
    Compiled(CodeId),
    TooLarge,
}

impl ClauseCode {
    fn of(clause: &Clause) -> Self {
        let root = clause.term.root();
        if !root.is(Tag::List) && clause.parts().0 == root { Self::Fact } else { Self::Called(0) }
    }

    fn take(&mut self) -> Option<CodeId> {
        match std::mem::replace(self, if *self == Self::Fact { Self::Fact } else { Self::Called(0) }) {
            Self::Compiled(code) => Some(code),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Front,
    Back,
}

#[derive(Clone)]
pub(super) struct ClauseSlot {
    pub clause: Clause,
    /// The generation that added it, negated if it went to the front: so clauses stand in this order.
    pub order: i64,
    death: Generation,
    code: ClauseCode,
}

impl ClauseSlot {
    pub fn birth(&self) -> Generation {
        Generation(self.order.unsigned_abs())
    }

    /// The end that it was added to.
    pub fn end(&self) -> End {
        if self.order < 0 { End::Front } else { End::Back }
    }

    #[inline]
    fn is_visible(&self, generation: Generation) -> bool {
        self.birth() <= generation && generation < self.death
    }

    /// Whether the cursor sees it, and it may match.
    #[inline(always)]
    fn suits(&self, cursor: &Cursor, heap: Cells<'_>, arguments: &[Cell]) -> bool {
        self.is_visible(cursor.generation)
            && (cursor.bound.is_empty() || self.clause.may_match(heap, arguments, cursor.bound))
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.death == NEVER
    }
}

/// The slots of a predicate. A linked one is never empty, and none that is shared has code.
#[derive(Clone, Default)]
pub(super) struct Slots(pub SharedVec<Option<ClauseSlot>, CommonIndexes>);

impl Slots {
    /// Enough of the clauses to judge an index by.
    pub fn sample(&self) -> Vec<&Clause> {
        let (total, places) = (self.0.len(), self.0.len().next_power_of_two());
        // Each round is a permutation of the places. A fixed stride would make a key that repeats with some period look unique.
        let round = |place: usize| {
            let place = place.wrapping_mul(0x9e37_79b9).wrapping_add(0x7f4a_7c15) & (places - 1);
            place ^ place >> (places.ilog2() / 2 + 1)
        };
        let scattered = (0..places).filter_map(|step| self.0.get(round(round(round(step))))?.as_ref());
        scattered.take(16 + 4 * total.isqrt()).map(|slot| &slot.clause).collect()
    }
}

impl std::ops::Index<ClauseId> for Slots {
    type Output = ClauseSlot;

    #[inline]
    fn index(&self, id: ClauseId) -> &ClauseSlot {
        self.0[id.0 as usize].as_ref().unwrap_or_else(|| unreachable!("a reclaimed clause is still linked"))
    }
}

/// A call's place among the clauses.
///
/// It rests only on clauses that its generation sees, since those stay linked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    /// The next clause on the chain of the call's hash, and the next on the open chain.
    heads: [Link; 2],
    generation: Generation,
    index: IndexId,
    /// The arguments that were bound when the call began.
    bound: Positions,
}

impl Cursor {
    pub const WORDS: usize = 3;

    /// The cursor as words that are no terms, for a choicepoint to save. Only the first changes as it moves.
    #[inline(always)]
    pub fn words(&self) -> [Cell; Self::WORDS] {
        let pack = |low: u32, high: u32| Cell::from_bits(u64::from(high) << 32 | u64::from(low));
        [
            pack(self.heads[0].0, self.heads[1].0),
            Cell::from_bits(self.generation.0),
            pack(self.index.0, self.bound.0),
        ]
    }

    #[inline(always)]
    pub fn of([heads, generation, choice]: [Cell; Self::WORDS]) -> Self {
        let unpack = |word: Cell| (word.bits() as u32, (word.bits() >> 32) as u32);
        let ((keyed, open), (index, bound)) = (unpack(heads), unpack(choice));
        Self {
            heads: [Link(keyed), Link(open)],
            generation: Generation(generation.bits()),
            index: IndexId(index),
            bound: Positions(bound),
        }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.heads[0].0 & self.heads[1].0 == Link::NONE.0
    }
}

#[derive(Default)]
pub(crate) struct Clauses {
    slots: Slots,
    free: Vec<ClauseId>,
    indexes: Indexes,
    alive: usize,
    /// False if no clause has code, or has been counted towards getting it.
    has_code: bool,
    /// The memory that has been charged for the clauses, and for the slots and indexes that hold them.
    bytes: usize,
    overhead: usize,
    /// Erased clauses that something can still see.
    dead: Vec<ClauseId>,
    /// The calls that hold the clauses, oldest first.
    readers: Vec<ClauseReader>,
}

#[derive(Clone, Copy)]
struct ClauseReader {
    generation: Generation,
    /// How many clauses were dead when it began. It keeps none of those.
    dead: usize,
}

impl Clauses {
    pub fn len(&self) -> usize {
        self.alive
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + self.overhead
    }

    fn charge_overhead(&mut self, store: &mut Store) {
        let overhead =
            self.slots.0.len() * (size_of::<ClauseSlot>() + size_of::<ClauseId>()) + self.indexes.bytes();
        store.release(std::mem::replace(&mut self.overhead, overhead));
        store.charge(overhead);
    }

    /// Charges for the index that [`Clauses::open`] has made, if it has.
    #[inline]
    pub fn charge_new_index(&mut self, store: &mut Store) {
        if std::mem::take(&mut self.indexes.has_new) {
            self.charge_overhead(store);
        }
    }

    /// The clauses that a new call would see, in order.
    pub fn iter(&self) -> impl Iterator<Item = (ClauseId, &Clause)> {
        self.indexes.all().filter(|&id| self.slots[id].is_alive()).map(|id| (id, &self.slots[id].clause))
    }

    /// The generation that added the clause, which tells it from others that have had its number.
    pub fn birth(&self, id: ClauseId) -> Option<Generation> {
        self.slots.0.get(id.0 as usize)?.as_ref().filter(|slot| slot.is_alive()).map(ClauseSlot::birth)
    }

    #[inline(always)]
    pub fn with_code(&self, id: ClauseId) -> (&Clause, ClauseCode) {
        let slot = &self.slots[id];
        (&slot.clause, slot.code)
    }

    pub fn set_code(&mut self, id: ClauseId, code: ClauseCode) {
        if let Some(slot) = &mut self.slots.0[id.0 as usize] {
            (slot.code, self.has_code) = (code, true);
        }
    }

    pub(super) fn take_code(&mut self, orphans: &mut Vec<CodeId>) {
        if std::mem::take(&mut self.has_code) {
            orphans.extend(self.slots.0.unshared_items().flatten().filter_map(|slot| slot.code.take()));
        }
    }

    /// A copy that shares the slots and the indexes, and that no call is reading. Neither has code afterwards.
    pub(super) fn duplicate(&mut self, store: &mut Store, orphans: &mut Vec<CodeId>) -> Self {
        self.take_code(orphans);
        self.slots.0.share(MIN_SHARED);
        self.indexes.share();
        self.charge_overhead(store);
        let Self { slots, free, indexes, dead, .. } = self;
        let (slots, free, indexes, dead) = (slots.clone(), free.clone(), indexes.clone(), dead.clone());
        Self { slots, free, indexes, dead, readers: Vec::new(), ..*self }
    }

    /// A cursor at the first clause that may match. To outlast a change it needs [`Clauses::hold`].
    #[inline(always)]
    pub fn open(&mut self, store: &Store, arguments: &[Cell], generation: Generation) -> Cursor {
        let (heap, bound) = (store.cells(), Positions::bound(store.cells(), arguments));
        let (index, heads) = self.indexes.start(&self.slots, self.alive, store, arguments, bound);
        let mut cursor = Cursor { heads, generation, index, bound };
        let links = self.indexes.links(index);
        cursor.heads = match heads {
            // Looking at a head saves a choicepoint at best, and the only clause needs none.
            [only, Link::NONE] | [Link::NONE, only] if only.get().is_none_or(|id| links.is_last(id)) => heads,
            [keyed, open] => [
                self.seek(links, keyed, &cursor, heap, arguments),
                self.seek(links, open, &cursor, heap, arguments),
            ],
        };
        cursor
    }

    /// The clause at the cursor, which moves on to the next that may match.
    #[inline(always)]
    pub fn next(&self, cursor: &mut Cursor, heap: Cells<'_>, arguments: &[Cell]) -> Option<ClauseId> {
        let [keyed, open] = cursor.heads;
        let (id, is_keyed) = match (keyed.get(), open.get()) {
            (None, open) => (open?, false),
            (Some(keyed), Some(open)) if self.slots[open].order < self.slots[keyed].order => (open, false),
            (Some(keyed), _) => (keyed, true),
        };
        let links = self.indexes.links(cursor.index);
        let after = self.seek(links, links.after(id), cursor, heap, arguments);
        cursor.heads = if is_keyed { [after, open] } else { [keyed, after] };
        Some(id)
    }

    /// [`Clauses::next`] in the middle of a scan: only one chain is left, and the clause that follows on it may match too.
    /// Returns the cursor at that one.
    #[inline(always)]
    pub fn next_of_run(
        &self,
        cursor: Cursor,
        heap: Cells<'_>,
        arguments: &[Cell],
    ) -> Option<(&Clause, ClauseCode, Cursor)> {
        // A single chain is walked the same way from either head.
        let ([Link::NONE, Link(id)] | [Link(id), Link::NONE]) = cursor.heads else { return None };
        let after = self.indexes.links(cursor.index).after(ClauseId(id));
        if !self.slots[after.get()?].suits(&cursor, heap, arguments) {
            return None;
        }
        let slot = &self.slots[ClauseId(id)];
        Some((&slot.clause, slot.code, Cursor { heads: [Link::NONE, after], ..cursor }))
    }

    /// The first clause of a chain, from `link` on, that the cursor sees and that may match.
    #[inline(always)]
    fn seek(
        &self,
        links: &Links,
        mut link: Link,
        cursor: &Cursor,
        heap: Cells<'_>,
        arguments: &[Cell],
    ) -> Link {
        while let Some(id) = link.get() {
            if self.slots[id].suits(cursor, heap, arguments) {
                break;
            }
            link = links.after(id);
        }
        link
    }

    /// Keeps every clause that the cursor can see, until it is released.
    #[inline]
    pub fn hold(&mut self, cursor: &Cursor) {
        self.readers.push(ClauseReader { generation: cursor.generation, dead: self.dead.len() });
    }

    #[inline]
    pub(super) fn release(&mut self, store: &mut Store, kept: Generation, orphans: &mut Vec<CodeId>) {
        if let Some(reader) = self.readers.pop().filter(|reader| reader.dead < self.dead.len()) {
            self.reclaim(store, reader.dead, kept, orphans);
        }
    }

    fn is_needed(&self, id: ClauseId, kept: Generation) -> bool {
        self.slots[id].birth() <= self.readers.last().map_or(kept, |reader| reader.generation.max(kept))
    }

    /// Frees the dead clauses from position `from` on that nothing can see.
    pub(super) fn reclaim(
        &mut self,
        store: &mut Store,
        from: usize,
        kept: Generation,
        orphans: &mut Vec<CodeId>,
    ) {
        for id in self.dead.split_off(from) {
            self.bury(store, id, kept, orphans);
        }
    }

    /// Frees a dead clause, unless something can still see it.
    fn bury(&mut self, store: &mut Store, id: ClauseId, kept: Generation, orphans: &mut Vec<CodeId>) {
        if self.is_needed(id, kept) { self.dead.push(id) } else { self.remove(store, id, orphans) }
    }

    pub(super) fn add(
        &mut self,
        store: &mut Store,
        clause: Clause,
        end: End,
        now: Generation,
    ) -> Fallible<ClauseId> {
        if !store.can_claim(clause.bytes() + self.indexes.next_growth()) {
            return Err(Fault::memory());
        }

        store.charge(clause.bytes());
        self.bytes += clause.bytes();
        let order = if end == End::Back { now.0 as i64 } else { -(now.0 as i64) };
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.0.push(None);
            ClauseId(self.slots.0.len() as u32 - 1)
        });
        self.indexes.insert(id, &clause, end);
        self.slots.0[id.0 as usize] =
            Some(ClauseSlot { code: ClauseCode::of(&clause), clause, order, death: NEVER });
        self.alive += 1;
        self.charge_overhead(store);
        Ok(id)
    }

    pub(super) fn erase(
        &mut self,
        store: &mut Store,
        id: ClauseId,
        now: Generation,
        kept: Generation,
        orphans: &mut Vec<CodeId>,
    ) -> bool {
        let Some(slot) = self.slots.0[id.0 as usize].as_mut().filter(|slot| slot.is_alive()) else {
            return false;
        };
        slot.death = now;
        self.alive -= 1;
        self.bury(store, id, kept, orphans);
        true
    }

    fn remove(&mut self, store: &mut Store, id: ClauseId, orphans: &mut Vec<CodeId>) {
        let Some(mut slot) = self.slots.0[id.0 as usize].take() else { return };
        self.indexes.remove(id, &slot.clause);
        self.free.push(id);
        self.bytes -= slot.clause.bytes();
        store.release(slot.clause.bytes());
        orphans.extend(slot.code.take());
        if self.free.len() > MAX_EMPTY_SLOTS
            && self.free.len() == self.slots.0.len()
            && self.readers.is_empty()
        {
            store.release(std::mem::take(self).overhead);
        }
    }

    /// Makes the clauses what they were in a generation that has been kept.
    pub(super) fn return_to(&mut self, store: &mut Store, generation: Generation, orphans: &mut Vec<CodeId>) {
        for end in [End::Front, End::Back] {
            while let Some(id) = self.indexes.at_end(end).filter(|&id| self.slots[id].birth() > generation) {
                self.alive -= usize::from(self.slots[id].is_alive());
                self.remove(store, id, orphans);
            }
        }
        for id in std::mem::take(&mut self.dead) {
            match &mut self.slots.0[id.0 as usize] {
                Some(slot) if slot.death > generation => {
                    slot.death = NEVER;
                    self.alive += 1;
                    self.indexes.revive(&slot.clause);
                }
                Some(_) => self.dead.push(id),
                None => {}
            }
        }
        self.trim(store);
    }

    /// Gives back the empty slots at the end, if they are many. The indexes are made again when they are needed.
    fn trim(&mut self, store: &mut Store) {
        let slots = &mut self.slots.0;
        let kept = slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if slots.len() > kept + kept / 8 + MAX_SPARE_SLOTS && self.readers.is_empty() {
            slots.truncate(kept);
            self.free.retain(|id| (id.0 as usize) < kept);
            self.free.shrink_to_fit();
            self.indexes.trim(kept);
            self.charge_overhead(store);
        }
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.slots.0.iter().flatten().for_each(|slot| marks.words(slot.clause.term.words()));
    }
}

impl std::ops::Index<ClauseId> for Clauses {
    type Output = Clause;

    #[inline]
    fn index(&self, id: ClauseId) -> &Clause {
        &self.slots[id].clause
    }
}

#[test]
fn a_sample_shows_keys_that_repeat_at_any_distance() {
    let mut store = Store::new();
    let mut slot = |number| {
        let clause = Clause::new(store.flatten(Cell::count(number), crate::term::Attributes::Drop).unwrap());
        Some(ClauseSlot { clause, order: 1, death: NEVER, code: ClauseCode::Fact })
    };
    for total in [20_000, 32_768, 50_000] {
        let slots = Slots(Vec::from_iter((0..total).map(&mut slot)).into());
        let sample = Vec::from_iter(slots.sample().iter().filter_map(|clause| clause.term.root().as_small()));
        let repeats = |key: &dyn Fn(i64) -> i64| {
            sample.len() - std::collections::BTreeSet::from_iter(sample.iter().map(|&it| key(it))).len()
        };
        assert_eq!(repeats(&|number| number), 0);
        for period in [1000, 1024, 2000] {
            assert!(repeats(&|number| number % period) > 20, "{total} clauses, period {period}");
            assert!(
                repeats(&|number| number / (total as i64 / period)) > 20,
                "{total} clauses, {period} runs"
            );
        }
    }
}
