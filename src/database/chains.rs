//! The chains of an index: doubly linked lists of clauses, each found by its hash.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::clauses::{ClauseId, End, MIN_SHARED, Slots};
use super::shape::mix;
use crate::term::{Cell, SharedVec};

/// Hashes a hash. Its low bits choose the place and stay as they are, so that neighbours remain so.
#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash, Cell::from_bits(byte.into())));
    }

    #[inline]
    fn write_u64(&mut self, hash: u64) {
        self.0 = hash ^ hash << 57;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// A clause or the end of a chain, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link(pub u32);

impl Link {
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn get(self) -> Option<ClauseId> {
        (self != Self::NONE).then_some(ClauseId(self.0))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Neighbours {
    previous: Link,
    next: Link,
}

/// The neighbours of each clause on its chain.
#[derive(Clone, Default)]
pub(super) struct Links(SharedVec<Neighbours>);

impl Links {
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Neighbours>()
    }

    #[inline(always)]
    pub fn after(&self, id: ClauseId) -> Link {
        self.0[id.0 as usize].next
    }

    #[inline(always)]
    pub fn is_last(&self, id: ClauseId) -> bool {
        self.after(id) == Link::NONE
    }

    /// Makes two places on a chain adjacent. Either may be its end.
    #[inline(always)]
    fn join(&mut self, chain: &mut Chain, previous: Link, next: Link) {
        match previous.get() {
            Some(id) => self.0.update(id.0 as usize, |own| own.next = next),
            None => chain.first = next,
        }
        match next.get() {
            Some(id) => self.0.update(id.0 as usize, |own| own.previous = previous),
            None => chain.last = previous,
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, chain: &mut Chain, id: ClauseId, end: End) {
        while self.0.len() <= id.0 as usize {
            self.0.push(Neighbours { previous: Link::NONE, next: Link::NONE });
        }
        let (previous, next) =
            if end == End::Back { (chain.last, Link::NONE) } else { (Link::NONE, chain.first) };
        self.join(chain, previous, Link(id.0));
        self.join(chain, Link(id.0), next);
        if end == End::Front || chain.start == Link::NONE {
            chain.start = Link(id.0);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, chain: &mut Chain, id: ClauseId) {
        let Neighbours { previous, next } = self.0[id.0 as usize];
        self.join(chain, previous, next);
        if chain.start == Link(id.0) {
            chain.start = next;
        }
    }

    pub fn truncate(&mut self, slots: usize) {
        self.0.truncate(slots);
    }

    pub fn share(&mut self) {
        self.0.share(MIN_SHARED);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Chain {
    pub first: Link,
    pub last: Link,
    /// Every clause before this is dead, so that a queue's used front is not scanned again.
    start: Link,
}

impl Default for Chain {
    fn default() -> Self {
        Self { first: Link::NONE, last: Link::NONE, start: Link::NONE }
    }
}

impl Chain {
    #[inline(always)]
    pub fn first_alive(&mut self, links: &Links, slots: &Slots) -> Link {
        while let Some(dead) = self.start.get().filter(|&id| !slots[id].is_alive()) {
            self.start = links.after(dead);
        }
        self.start
    }

    /// Must follow a clause's coming back to life.
    pub fn rewind(&mut self) {
        self.start = self.first;
    }
}

type Table = HashMap<u64, Chain, BuildHasherDefault<Spread>>;

/// The memory of a table with room for this many chains: it keeps an eighth spare, and a byte for each place.
pub(super) fn table_bytes(chains: usize) -> usize {
    (chains + chains / 7) * (size_of::<(u64, Chain)>() + 1)
}

/// The chain of each hash. One that is not there is empty.
#[derive(Clone, Default)]
pub(super) struct Chains {
    /// Those that differ from the shared ones.
    own: Table,
    /// The most that `own` has had room for. Its own figure falls as chains are removed.
    room: usize,
    shared: Option<Arc<Table>>,
}

fn shared_chain(shared: &Option<Arc<Table>>, hash: u64) -> Chain {
    shared.as_ref().and_then(|shared| shared.get(&hash).copied()).unwrap_or_default()
}

impl Chains {
    #[inline]
    pub fn bytes(&self) -> usize {
        table_bytes(self.room + self.shared.as_ref().map_or(0, |shared| shared.capacity()))
    }

    /// The memory that the next chain needs, if the table is full.
    #[inline]
    pub fn next_growth(&self) -> usize {
        if self.own.len() == self.own.capacity() { table_bytes(2 * self.room) } else { 0 }
    }

    #[inline(always)]
    pub fn first_alive(&mut self, hash: u64, links: &Links, slots: &Slots) -> Link {
        match self.own.get_mut(&hash) {
            Some(chain) => chain.first_alive(links, slots),
            None if self.shared.is_none() => Link::NONE,
            None => self.first_alive_of_shared(hash, links, slots),
        }
    }

    #[inline(never)]
    fn first_alive_of_shared(&mut self, hash: u64, links: &Links, slots: &Slots) -> Link {
        let shared = shared_chain(&self.shared, hash);
        let mut chain = shared;
        if chain.first_alive(links, slots) != shared.start {
            self.own.insert(hash, chain);
        }
        chain.start
    }

    #[inline(always)]
    pub fn update(&mut self, hash: u64, change: impl FnOnce(&mut Chain)) {
        let shared = shared_chain(&self.shared, hash);
        let chain = self.own.entry(hash).or_insert(shared);
        change(chain);
        if *chain == shared {
            self.own.remove(&hash);
        }
        self.room = self.room.max(self.own.capacity());
    }

    /// Makes clones cheap.
    pub fn share(&mut self) {
        if self.own.capacity() <= self.shared.as_ref().map_or(MIN_SHARED, |shared| 32 + shared.len() / 32) {
            return;
        }
        let mut all = std::mem::take(&mut self.own);
        if let Some(shared) = self.shared.take() {
            let changes = std::mem::replace(&mut all, Arc::unwrap_or_clone(shared));
            for (hash, chain) in changes {
                if chain.first == Link::NONE {
                    all.remove(&hash)
                } else {
                    all.insert(hash, chain)
                };
            }
        }
        (self.shared, self.room) = (Some(Arc::new(all)), 0);
    }
}
