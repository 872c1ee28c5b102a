//! The clauses of one predicate, under the logical update view.
//!
//! A call sees the clauses that were there in its generation. An erased clause stays linked for as long as
//! a running call or a savepoint can see it, and no longer.

use std::ops::Range;
use std::sync::Arc;

use super::index::{Indexes, Position};
use crate::compile::Goal;
use crate::term::{AtomMarks, Cell, Cells, Fallible, Fault, Flat, HeapIndex, Store, Tag};

/// The number of changes made to the database so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Generation(pub u64);

const NEVER: Generation = Generation(u64::MAX);

/// A clause of one predicate. The number is used again once the clause is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClauseId(pub u32);

/// Compiled code in the machine's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodeId(pub std::num::NonZeroU32);

/// How a rule is run when it is called by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleCode {
    /// It has been interpreted this many times, and has yet to be compiled.
    Called(u8),
    Compiled(CodeId),
    TooLarge,
}

impl RuleCode {
    fn take(&mut self) -> Option<CodeId> {
        if let Self::Compiled(code) = std::mem::replace(self, Self::Called(0)) { Some(code) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Front,
    Back,
}

/// Where a clause was read. The loader numbers the files from 1; an asserted clause has zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub file: u32,
    pub line: u32,
}

/// What the source said that the term does not.
#[derive(Debug, Default)]
pub(crate) struct RuleSource {
    /// The name of each variable, by its cell in the flat clause.
    pub names: Vec<(HeapIndex, Box<str>)>,
    /// The bytes of the file that hold each goal, by the cell that points at it in the flat clause.
    pub goals: Vec<(HeapIndex, Range<usize>)>,
}

#[derive(Clone)]
pub(crate) struct Clause {
    /// `Head :- Body`, or `Head` for a fact. The head has no module.
    pub term: Flat,
    pub origin: Origin,
    pub source: Option<Arc<RuleSource>>,
}

impl Clause {
    pub fn new(term: Flat) -> Self {
        Self { term, origin: Origin::default(), source: None }
    }

    /// The head and the body, as cells of the flat term.
    #[inline(always)]
    pub fn parts(&self) -> (Cell, Cell) {
        Goal::split_clause(self.term.cells(), self.term.root())
    }

    #[inline(always)]
    pub fn arguments(&self) -> &[Cell] {
        self.term.cells().arguments(self.parts().0)
    }

    /// False if some argument of the head is sure not to unify with the call's.
    #[inline(never)]
    fn may_match(&self, heap: Cells<'_>, arguments: &[Cell]) -> bool {
        let cells = self.term.cells();
        self.arguments().iter().zip(arguments).all(|(&own, &given)| {
            let given = heap.deref(given);
            given.is_variable()
                || own.is_variable()
                || own.tag() == given.tag()
                    && match own.tag() {
                        Tag::Structure => cells.at(own.index()) == heap.at(given.index()),
                        Tag::Box => cells.box_image(own) == heap.box_image(given),
                        Tag::List => true,
                        _ => own == given,
                    }
        })
    }

    fn bytes(&self) -> usize {
        let source =
            self.source.as_ref().map_or(0, |source| 48 * source.names.len() + 24 * source.goals.len());
        self.term.bytes() + source
    }
}

#[derive(Clone)]
pub(super) struct Slot {
    pub clause: Clause,
    /// The generation that added it, negated if it went to the front: so clauses stand in this order.
    pub order: i64,
    death: Generation,
    code: RuleCode,
}

impl Slot {
    fn birth(&self) -> Generation {
        Generation(self.order.unsigned_abs())
    }

    #[inline]
    fn is_visible(&self, generation: Generation) -> bool {
        self.birth() <= generation && generation < self.death
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.death == NEVER
    }
}

/// The slots of a predicate. A linked one is never empty.
#[derive(Clone, Default)]
pub(super) struct Slots(pub Vec<Option<Slot>>);

impl std::ops::Index<ClauseId> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, id: ClauseId) -> &Slot {
        self.0[id.0 as usize].as_ref().unwrap_or_else(|| unreachable!("a reclaimed clause is still linked"))
    }
}

/// A call's place among the clauses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    generation: Generation,
    position: Position,
    /// Whether any argument is bound. If none is, there is no need to look at the heads.
    is_selective: bool,
}

impl Cursor {
    pub const CELLS: usize = 3;

    /// The cursor as small integers, for a choicepoint to save.
    #[inline(always)]
    pub fn cells(&self) -> [Cell; Self::CELLS] {
        let [first, second] = self.position.numbers();
        [self.generation.0 << 1 | u64::from(self.is_selective), first, second]
            .map(|number| Cell::small(number as i64))
    }

    #[inline(always)]
    pub fn of(cells: [Cell; Self::CELLS]) -> Self {
        let [generation, first, second] = cells.map(|cell| cell.as_small().unwrap_or_default() as u64);
        Self {
            generation: Generation(generation >> 1),
            is_selective: generation & 1 == 1,
            position: Position::of([first, second]),
        }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.position.is_done()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    slots: Slots,
    free: Vec<ClauseId>,
    indexes: Indexes,
    alive: usize,
    /// The memory that has been charged for the clauses, and for the slots and indexes that hold them.
    bytes: usize,
    overhead: usize,
    /// Erased clauses that something can still see.
    dead: Vec<ClauseId>,
    /// The generation of each running call, oldest first, and the length of `dead` when it began.
    readers: Vec<(Generation, usize)>,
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
            self.slots.0.len() * (size_of::<Slot>() + size_of::<ClauseId>()) + self.indexes.bytes();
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
        self.slots.0.get(id.0 as usize)?.as_ref().filter(|slot| slot.is_alive()).map(Slot::birth)
    }

    #[inline]
    pub fn code(&self, id: ClauseId) -> RuleCode {
        self.slots[id].code
    }

    pub fn set_code(&mut self, id: ClauseId, code: RuleCode) {
        if let Some(slot) = &mut self.slots.0[id.0 as usize] {
            slot.code = code;
        }
    }

    pub(super) fn take_code(&mut self, orphans: &mut Vec<CodeId>) {
        orphans.extend(self.slots.0.iter_mut().flatten().filter_map(|slot| slot.code.take()));
    }

    /// A cursor at the first clause that may match. To outlast a change it needs [`Clauses::hold`].
    #[inline]
    pub fn open(&mut self, store: &Store, arguments: &[Cell], generation: Generation) -> Cursor {
        let (heap, position) = (store.cells(), self.indexes.start(&self.slots, self.alive, store, arguments));
        let is_selective = arguments.iter().any(|&argument| !heap.deref(argument).is_variable());
        let mut cursor = Cursor { generation, position, is_selective };
        self.settle(&mut cursor, heap, arguments);
        cursor
    }

    /// The clause at the cursor, which moves on to the next that may match.
    #[inline(always)]
    pub fn next(&self, cursor: &mut Cursor, heap: Cells<'_>, arguments: &[Cell]) -> Option<ClauseId> {
        let id = self.indexes.take(&mut cursor.position, &self.slots)?;
        self.settle(cursor, heap, arguments);
        Some(id)
    }

    /// Leaves the cursor only on clauses that its generation sees, since those stay linked.
    #[inline(always)]
    fn settle(&self, cursor: &mut Cursor, heap: Cells<'_>, arguments: &[Cell]) {
        self.indexes.skip_until(&mut cursor.position, |id| {
            let slot = &self.slots[id];
            slot.is_visible(cursor.generation)
                && (!cursor.is_selective || slot.clause.may_match(heap, arguments))
        });
    }

    /// Keeps every clause that the cursor can see, until the database is told to let go.
    #[inline]
    pub fn hold(&mut self, cursor: &Cursor) {
        self.readers.push((cursor.generation, self.dead.len()));
    }

    #[inline]
    pub(super) fn let_go(&mut self, store: &mut Store, kept: Generation, orphans: &mut Vec<CodeId>) {
        if let Some((_, from)) = self.readers.pop().filter(|&(_, from)| from < self.dead.len()) {
            self.reclaim(store, from, kept, orphans);
        }
    }

    fn is_needed(&self, id: ClauseId, kept: Generation) -> bool {
        self.slots[id].birth() <= self.readers.last().map_or(kept, |reader| reader.0.max(kept))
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
            if self.is_needed(id, kept) { self.dead.push(id) } else { self.remove(store, id, orphans) }
        }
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
        self.slots.0[id.0 as usize] = Some(Slot { clause, order, death: NEVER, code: RuleCode::Called(0) });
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
        if self.is_needed(id, kept) {
            self.dead.push(id)
        } else {
            self.remove(store, id, orphans)
        }
        true
    }

    fn remove(&mut self, store: &mut Store, id: ClauseId, orphans: &mut Vec<CodeId>) {
        const FEW: usize = 1 << 10;
        let Some(mut slot) = self.slots.0[id.0 as usize].take() else { return };
        self.indexes.remove(id, &slot.clause);
        self.free.push(id);
        self.bytes -= slot.clause.bytes();
        store.release(slot.clause.bytes());
        orphans.extend(slot.code.take());
        if self.free.len() > FEW && self.free.len() == self.slots.0.len() && self.readers.is_empty() {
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
