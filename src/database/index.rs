//! Hash indexes over a predicate's clauses, made when calls ask for them and updated in place.
//!
//! An index hashes some arguments together. Each clause is on one of its chains: that of its hash, or the
//! open chain if it has a variable where the index looks. A call walks its own chain and the open one in
//! step. The first index looks at nothing, so its open chain is the list of all clauses.

use std::sync::{Mutex, PoisonError};

use super::chains::{Chain, Chains, Link, Links, table_bytes};
use super::clause::Clause;
use super::clauses::{ClauseId, ClauseSlot, End, Slots};
use super::positions::Positions;
use super::shape::IndexShape;
use crate::term::{Cell, Store};

/// Fewer clauses than this are scanned.
const MIN_INDEXED: usize = 8;
const MAX_INDEXES: usize = 12;
/// An index is judged again when the predicate has had as many new clauses as it had then, and at least this many.
const MIN_TURNOVER: usize = 1 << 10;

#[derive(Clone, Default)]
struct Index {
    shape: IndexShape,
    links: Links,
    chains: Chains,
    open: Chain,
}

impl Index {
    fn bytes(&self) -> usize {
        self.links.bytes() + self.chains.bytes()
    }

    #[inline(always)]
    fn update_chain(&mut self, clause: &Clause, change: impl FnOnce(&mut Links, &mut Chain)) {
        match self.shape.hash_clause(clause) {
            Some(hash) => self.chains.update(hash, |chain| change(&mut self.links, chain)),
            None => change(&mut self.links, &mut self.open),
        }
    }

    fn insert(&mut self, id: ClauseId, clause: &Clause, end: End) {
        self.update_chain(clause, |links, chain| links.insert(chain, id, end));
    }

    fn remove(&mut self, id: ClauseId, clause: &Clause) {
        self.update_chain(clause, |links, chain| links.remove(chain, id));
    }

    /// Adds clauses that are newer than all that it has, each at the end that it was added to.
    fn extend(&mut self, mut slots: Vec<(ClauseId, &ClauseSlot)>) {
        slots.sort_by_cached_key(|(_, slot)| slot.birth().0);
        slots.into_iter().for_each(|(id, slot)| self.insert(id, &slot.clause, slot.end()));
    }

    fn share(&mut self) {
        self.links.share();
        self.chains.share();
    }
}

/// The indexes that any engine has made over clauses that engines share. The others take them from here.
#[derive(Default)]
pub(super) struct CommonIndexes(Mutex<Vec<Index>>);

impl CommonIndexes {
    fn get(&self, shape: IndexShape, slots: &[Option<ClauseSlot>]) -> Index {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        made.iter().find(|index| index.shape == shape).cloned().unwrap_or_else(|| {
            let mut index = Index { shape, ..Index::default() };
            index.extend(
                (0..).zip(slots).filter_map(|(id, slot)| Some((ClauseId(id), slot.as_ref()?))).collect(),
            );
            index.share();
            if made.len() == MAX_INDEXES {
                made.remove(0);
            }
            made.push(index.clone());
            index
        })
    }
}

/// One index of a predicate: a place among the hashed ones, or the list of all clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct IndexId(pub u32);

impl IndexId {
    const LIST: Self = Self(u32::MAX);

    fn at(place: usize) -> Self {
        Self(place as u32)
    }
}

/// The index that serves calls with these arguments bound, as judged when there were `size` clauses.
#[derive(Clone, Copy)]
struct Choice {
    bound: IndexShape,
    index: IndexId,
    size: usize,
    /// The count of insertions at which it must be judged again.
    expiry: u64,
}

#[derive(Clone, Default)]
pub(super) struct Indexes {
    list: Index,
    /// None is removed while a cursor is open, since cursors name them.
    hashed: Vec<Index>,
    choices: Vec<Choice>,
    insertions: u64,
    /// Whether one has been made whose memory is yet to be charged.
    pub has_new: bool,
}

impl Indexes {
    pub fn bytes(&self) -> usize {
        self.hashed.iter().fold(self.list.bytes(), |bytes, index| bytes + index.bytes())
    }

    /// The memory that the next clause may need for tables that are full.
    pub fn next_growth(&self) -> usize {
        self.hashed.iter().map(|index| index.chains.next_growth()).sum()
    }

    #[inline(always)]
    pub fn links(&self, index: IndexId) -> &Links {
        &self.hashed.get(index.0 as usize).unwrap_or(&self.list).links
    }

    fn each(&mut self) -> impl Iterator<Item = &mut Index> {
        std::iter::once(&mut self.list).chain(&mut self.hashed)
    }

    /// Every linked clause, in order.
    pub fn all(&self) -> impl Iterator<Item = ClauseId> {
        std::iter::successors(self.list.open.first.get(), |id| self.list.links.after(*id).get())
    }

    pub fn at_end(&self, end: End) -> Option<ClauseId> {
        if end == End::Front { self.list.open.first.get() } else { self.list.open.last.get() }
    }

    pub fn insert(&mut self, id: ClauseId, clause: &Clause, end: End) {
        self.insertions += 1;
        self.each().for_each(|index| index.insert(id, clause, end));
    }

    pub fn remove(&mut self, id: ClauseId, clause: &Clause) {
        self.each().for_each(|index| index.remove(id, clause));
    }

    /// Drops the hashed indexes, and the links of the slots from `slots` on. No cursor may be open.
    pub fn trim(&mut self, slots: usize) {
        (self.hashed, self.choices) = Default::default();
        self.list.links.truncate(slots);
    }

    /// Makes clones cheap.
    pub fn share(&mut self) {
        self.each().for_each(Index::share);
    }

    pub fn revive(&mut self, clause: &Clause) {
        self.each().for_each(|index| index.update_chain(clause, |_, chain| chain.rewind()));
    }

    /// The index with the shortest chains that hold every clause that could match, and where those chains start.
    #[inline(always)]
    pub fn start(
        &mut self,
        slots: &Slots,
        alive: usize,
        store: &Store,
        arguments: &[Cell],
        bound: Positions,
    ) -> (IndexId, [Link; 2]) {
        let mut known = IndexShape::whole(bound);
        while alive >= MIN_INDEXED && !bound.is_empty() {
            let id = self.choose(known, slots, alive, store);
            let Some(Index { shape, links, chains, open, .. }) = self.hashed.get_mut(id.0 as usize) else {
                break;
            };
            match shape.hash(store.cells(), arguments) {
                Ok(hash) => {
                    return (id, [chains.first_alive(hash, links, slots), open.first_alive(links, slots)]);
                }
                Err(partial) => known.limit_to(partial, store.cells(), arguments[partial]),
            }
        }
        (IndexId::LIST, [Link::NONE, self.list.open.first_alive(&self.list.links, slots)])
    }

    #[inline(always)]
    fn choose(&mut self, bound: IndexShape, slots: &Slots, alive: usize, store: &Store) -> IndexId {
        match self.choices.iter().find(|choice| choice.bound == bound) {
            Some(choice) if alive < 4 * choice.size && self.insertions < choice.expiry => choice.index,
            _ => self.assess(bound, slots, alive, store),
        }
    }

    #[cold]
    fn assess(&mut self, bound: IndexShape, slots: &Slots, size: usize, store: &Store) -> IndexId {
        let earlier = self.choices.iter().find(|choice| choice.bound == bound);
        let current = earlier.and_then(|choice| self.hashed.get(choice.index.0 as usize));
        let shape = bound.narrow(&slots.sample(), current.map(|index| index.shape));
        let index = match self.hashed.iter().position(|index| index.shape == shape) {
            Some(place) => IndexId::at(place),
            None if shape.hashed.is_empty() => IndexId::LIST,
            // Without the memory for a new index, calls are slower but no less right.
            None if self.hashed.len() == MAX_INDEXES || !store.can_claim(3 * table_bytes(slots.0.len())) => {
                self.hashed
                    .iter()
                    .rposition(|index| index.shape.is_within(bound))
                    .map_or(IndexId::LIST, IndexId::at)
            }
            None => self.build(shape, slots),
        };
        self.choices.retain(|choice| choice.bound != bound);
        // Sampling may have to pass every slot.
        let expiry = self.insertions + size.max(slots.0.len() / 8).max(MIN_TURNOVER) as u64;
        self.choices.push(Choice { bound, index, size, expiry });
        index
    }

    fn build(&mut self, shape: IndexShape, slots: &Slots) -> IndexId {
        let mut index = Index { shape, ..Index::default() };
        if let Some((base, changed)) = slots.0.base() {
            index = base.derived.get(shape, &base.items);
            let mut added = Vec::new();
            for position in changed {
                let (old, new) =
                    (base.items.get(position).and_then(Option::as_ref), slots.0[position].as_ref());
                if old.map(ClauseSlot::birth) != new.map(ClauseSlot::birth) {
                    let id = ClauseId(position as u32);
                    old.into_iter().for_each(|old| index.remove(id, &old.clause));
                    added.extend(new.map(|new| (id, new)));
                }
            }
            index.extend(added);
        } else {
            self.all().for_each(|id| index.insert(id, &slots[id].clause, End::Back));
        }
        self.has_new = true;
        self.hashed.push(index);
        IndexId::at(self.hashed.len() - 1)
    }
}
