//! Hash indexes over a predicate's clauses, made when calls ask for them and updated in place.
//!
//! An index hashes some arguments together. Each clause is on one of its chains: that of its hash, or the
//! open chain if it has a variable where the index looks. A call walks its own chain and the open one in
//! step. The first index looks at nothing, so its open chain is the list of all clauses.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use smallvec::SmallVec;

use super::clauses::{Clause, ClauseId, End, Slots};
use crate::term::{Cell, Cells, Store, Tag};

/// Fewer clauses than this are scanned.
const MIN_INDEXED: usize = 8;
const MAX_INDEXES: usize = 12;
/// How much of a compound argument is hashed.
const MAX_HASHED_TERMS: usize = 512;

/// A set of argument positions. Later arguments are never indexed.
type Positions = u32;

/// The arguments that an index hashes, and those of them whose subterms it hashes too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Shape {
    hashed: Positions,
    deep: Positions,
}

#[inline]
fn mix(hash: u64, word: Cell) -> u64 {
    (hash.rotate_left(23) ^ word.0).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Hashes a hash. Its low bits choose the place and stay as they are, so that neighbours remain so.
#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash, Cell(byte.into())));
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

#[inline]
fn mix_principal(hash: u64, cells: Cells<'_>, term: Cell) -> Option<u64> {
    match term.tag() {
        Tag::Reference | Tag::Attributed => None,
        Tag::Box => Some(cells.box_image(term).iter().copied().fold(hash, mix)),
        Tag::Structure => Some(mix(hash, cells.at(term.index()))),
        Tag::List => Some(mix(hash, Cell(0))),
        _ => Some(mix(hash, term)),
    }
}

fn mix_arguments(mut hash: u64, cells: Cells<'_>, term: Cell) -> Option<u64> {
    let (mut rest, mut outer) = (cells.arguments(term), SmallVec::<[&[Cell]; 8]>::new());
    for _ in 0..MAX_HASHED_TERMS {
        if rest.is_empty() {
            rest = outer.pop().unwrap_or_default();
        }
        let Some(&next) = rest.split_off_first() else { break };
        let next = cells.deref(next);
        hash = mix_principal(hash, cells, next)?;
        if next.is_compound() {
            outer.extend(Some(rest).filter(|rest| !rest.is_empty()));
            rest = cells.arguments(next);
        }
    }
    Some(hash)
}

impl Shape {
    /// The hash of these arguments, or the position of one that has a variable where it is hashed.
    #[inline]
    fn hash(self, cells: Cells<'_>, arguments: &[Cell]) -> Result<u64, u32> {
        let (mut hash, mut left, mut offset) = (0, self.hashed, 0);
        while left != 0 {
            let position = left.trailing_zeros();
            left &= left - 1;
            let mut term = cells.deref(arguments[position as usize]);
            if left == 0 {
                (term, offset) = term.neighbourhood();
            }
            hash = mix_principal(hash, cells, term).ok_or(position)?;
            if term.is_compound() && self.deep >> position & 1 == 1 {
                hash = mix_arguments(hash, cells, term).ok_or(position)?;
            }
        }
        Ok(hash.rotate_left(26).wrapping_add(offset))
    }

    fn hash_clause(self, clause: &Clause) -> Option<u64> {
        if self.hashed == 0 { None } else { self.hash(clause.term.cells(), clause.arguments()).ok() }
    }

    /// How many pairs of these clauses the shape does not tell apart.
    fn confusion(self, sample: &[&Clause]) -> usize {
        let mut hashes: Vec<u64> = sample.iter().filter_map(|clause| self.hash_clause(clause)).collect();
        hashes.sort_unstable();
        let alike: usize = hashes.chunk_by(|a, b| a == b).map(|run| run.len() * (run.len() - 1)).sum();
        alike + (sample.len() - hashes.len()) * sample.len()
    }

    /// The smallest part of this shape that tells the clauses apart about as well as any.
    fn narrow(self, slots: &Slots) -> Self {
        let total = slots.0.len();
        let wanted = 16 + 4 * total.isqrt();
        // A stride that is prime and large visits each slot once, and no pattern in the data follows it.
        let scattered = (0..total as u64).map(|n| &slots.0[(n * 2_147_483_647 % total as u64) as usize]);
        let sample: Vec<&Clause> = scattered.flatten().take(wanted).map(|slot| &slot.clause).collect();
        let mut best = (Self::default().confusion(&sample), Self::default());
        while best.0 > 0 {
            let (confusion, chosen) = best;
            let wider =
                (0..Positions::BITS).map(|position| 1 << position).filter(|bit| self.hashed & bit != 0);
            let options = wider.flat_map(|bit: Positions| {
                [0, bit & self.deep]
                    .map(|deep| Self { hashed: chosen.hashed | bit, deep: chosen.deep | deep })
            });
            match options.map(|shape| (shape.confusion(&sample), shape)).min_by_key(|option| option.0) {
                Some(option) if 4 * option.0 <= 3 * confusion => best = option,
                _ => break,
            }
        }
        best.1
    }
}

/// A clause or the end of a chain, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link(u32);

impl Link {
    const NONE: Self = Self(u32::MAX);

    #[inline]
    fn get(self) -> Option<ClauseId> {
        (self != Self::NONE).then_some(ClauseId(self.0))
    }
}

#[derive(Clone, Copy)]
struct Chain {
    first: Link,
    last: Link,
    /// Every clause before this is dead, so that a queue's used front is not scanned again.
    start: Link,
}

impl Chain {
    const EMPTY: Self = Self { first: Link::NONE, last: Link::NONE, start: Link::NONE };

    #[inline]
    fn first_alive(&mut self, links: &[[Link; 2]], slots: &Slots) -> Link {
        while let Some(dead) = self.start.get().filter(|&id| !slots[id].is_alive()) {
            self.start = links[dead.0 as usize][NEXT];
        }
        self.start
    }
}

const PREVIOUS: usize = 0;
const NEXT: usize = 1;

#[derive(Clone)]
struct Index {
    shape: Shape,
    links: Vec<[Link; 2]>,
    chains: HashMap<u64, Chain, BuildHasherDefault<Spread>>,
    /// The most that `chains` has had room for. Its own figure falls as chains are removed.
    room: usize,
    open: Chain,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            shape: Shape::default(),
            links: Vec::new(),
            chains: HashMap::default(),
            room: 0,
            open: Chain::EMPTY,
        }
    }
}

/// The memory of a table with room for this many chains: it keeps an eighth spare, and a byte for each place.
fn table_bytes(chains: usize) -> usize {
    (chains + chains / 7) * (size_of::<(u64, Chain)>() + 1)
}

impl Index {
    fn bytes(&self) -> usize {
        size_of_val(&self.links[..]) + table_bytes(self.room)
    }

    fn chain(&mut self, hash: Option<u64>) -> (&mut Chain, &mut Vec<[Link; 2]>) {
        let chain = hash.map_or(&mut self.open, |hash| self.chains.entry(hash).or_insert(Chain::EMPTY));
        (chain, &mut self.links)
    }

    fn insert(&mut self, id: ClauseId, clause: &Clause, end: End) {
        let (chain, links) = self.chain(self.shape.hash_clause(clause));
        let (own, new) = (id.0 as usize, Link(id.0));
        links.resize(links.len().max(own + 1), [Link::NONE; 2]);
        links[own] = if end == End::Back { [chain.last, Link::NONE] } else { [Link::NONE, chain.first] };
        let [previous, next] = links[own];
        *previous.get().map_or(&mut chain.first, |id| &mut links[id.0 as usize][NEXT]) = new;
        *next.get().map_or(&mut chain.last, |id| &mut links[id.0 as usize][PREVIOUS]) = new;
        if end == End::Front || chain.start == Link::NONE {
            chain.start = new;
        }
        self.room = self.room.max(self.chains.capacity());
    }

    fn remove(&mut self, id: ClauseId, clause: &Clause) {
        let hash = self.shape.hash_clause(clause);
        let (chain, links) = self.chain(hash);
        let [previous, next] = links[id.0 as usize];
        *previous.get().map_or(&mut chain.first, |id| &mut links[id.0 as usize][NEXT]) = next;
        *next.get().map_or(&mut chain.last, |id| &mut links[id.0 as usize][PREVIOUS]) = previous;
        if chain.start == Link(id.0) {
            chain.start = next;
        }
        if let (Link::NONE, Some(hash)) = (chain.first, hash) {
            self.chains.remove(&hash);
        }
    }
}

/// The next clause on each of the two chains that a call walks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    index: usize,
    heads: [Link; 2],
}

impl Position {
    #[inline(always)]
    pub fn numbers(&self) -> [u64; 2] {
        [(self.index as u64) << 32 | u64::from(self.heads[0].0), self.heads[1].0.into()]
    }

    #[inline(always)]
    pub fn of([first, second]: [u64; 2]) -> Self {
        Self { index: (first >> 32) as usize, heads: [Link(first as u32), Link(second as u32)] }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.heads[0].0 & self.heads[1].0 == Link::NONE.0
    }
}

/// The index that serves calls with these arguments bound, as judged when there were `size` clauses.
#[derive(Clone, Copy)]
struct Choice {
    bound: Shape,
    index: usize,
    size: usize,
}

#[derive(Clone, Default)]
pub(super) struct Indexes {
    list: Index,
    /// An index's number is its place here plus one. None is ever removed, since cursors name them.
    hashed: Vec<Index>,
    choices: Vec<Choice>,
    /// Whether one has been made whose memory is yet to be charged.
    pub has_new: bool,
}

impl Indexes {
    pub fn bytes(&self) -> usize {
        self.hashed.iter().fold(self.list.bytes(), |bytes, index| bytes + index.bytes())
    }

    /// The memory that the next clause may need for tables that are full.
    pub fn next_growth(&self) -> usize {
        let full = self.hashed.iter().filter(|index| index.chains.len() == index.chains.capacity());
        full.map(|index| table_bytes(2 * index.room)).sum()
    }

    #[inline]
    fn get(&self, number: usize) -> &Index {
        number.checked_sub(1).map_or(&self.list, |place| &self.hashed[place])
    }

    fn each(&mut self) -> impl Iterator<Item = &mut Index> {
        std::iter::once(&mut self.list).chain(&mut self.hashed)
    }

    /// Every linked clause, in order.
    pub fn all(&self) -> impl Iterator<Item = ClauseId> {
        std::iter::successors(self.list.open.first.get(), |id| self.list.links[id.0 as usize][NEXT].get())
    }

    pub fn at_end(&self, end: End) -> Option<ClauseId> {
        if end == End::Front { self.list.open.first.get() } else { self.list.open.last.get() }
    }

    pub fn insert(&mut self, id: ClauseId, clause: &Clause, end: End) {
        self.each().for_each(|index| index.insert(id, clause, end));
    }

    pub fn remove(&mut self, id: ClauseId, clause: &Clause) {
        self.each().for_each(|index| index.remove(id, clause));
    }

    pub fn revive(&mut self, clause: &Clause) {
        for index in self.each() {
            let (chain, _) = index.chain(index.shape.hash_clause(clause));
            chain.start = chain.first;
        }
    }

    /// The start of the shortest chains that hold every clause that could match.
    #[inline]
    pub fn start(&mut self, slots: &Slots, alive: usize, store: &Store, arguments: &[Cell]) -> Position {
        let heap = store.cells();
        if alive >= MIN_INDEXED {
            let bit = |(position, &argument): (u32, &Cell)| {
                u32::from(!heap.deref(argument).is_variable()) << position
            };
            let hashed = (0..Positions::BITS).zip(arguments).map(bit).sum();
            let mut bound = Shape { hashed, deep: hashed };
            while let number @ 1.. = self.choose(bound, slots, alive, store) {
                let Index { shape, links, chains, open, .. } = &mut self.hashed[number - 1];
                match shape.hash(heap, arguments) {
                    Ok(hash) => {
                        let keyed =
                            chains.get_mut(&hash).map_or(Link::NONE, |chain| chain.first_alive(links, slots));
                        return Position { index: number, heads: [keyed, open.first_alive(links, slots)] };
                    }
                    Err(partial) => bound.deep &= !(1 << partial),
                }
            }
        }
        Position { index: 0, heads: [Link::NONE, self.list.open.first_alive(&self.list.links, slots)] }
    }

    #[inline]
    fn choose(&mut self, bound: Shape, slots: &Slots, alive: usize, store: &Store) -> usize {
        match self.choices.iter().find(|choice| choice.bound == bound && alive < 4 * choice.size) {
            Some(choice) => choice.index,
            None => self.assess(bound, slots, alive, store),
        }
    }

    #[cold]
    fn assess(&mut self, bound: Shape, slots: &Slots, size: usize, store: &Store) -> usize {
        let shape = bound.narrow(slots);
        let fits =
            |index: &Index| index.shape.hashed & !bound.hashed == 0 && index.shape.deep & !bound.deep == 0;
        let index = match self.hashed.iter().position(|index| index.shape == shape) {
            Some(place) => place + 1,
            None if shape.hashed == 0 => 0,
            // Without the memory for a new index, calls are slower but no less right.
            None if self.hashed.len() == MAX_INDEXES || !store.can_claim(3 * table_bytes(slots.0.len())) => {
                self.hashed.iter().rposition(fits).map_or(0, |place| place + 1)
            }
            None => {
                let mut index = Index { shape, ..Index::default() };
                for id in self.all() {
                    if store.watch.abandons(16) {
                        return 0;
                    }
                    index.insert(id, &slots[id].clause, End::Back);
                }
                self.has_new = true;
                self.hashed.push(index);
                self.hashed.len()
            }
        };
        self.choices.retain(|choice| choice.bound != bound);
        self.choices.push(Choice { bound, index, size });
        index
    }

    /// Moves along each chain to the first clause that is wanted.
    #[inline(always)]
    pub fn skip_until(&self, position: &mut Position, wanted: impl Fn(ClauseId) -> bool) {
        let links = &self.get(position.index).links;
        let [mut keyed, mut open] = position.heads;
        while keyed != Link::NONE && !wanted(ClauseId(keyed.0)) {
            keyed = links[keyed.0 as usize][NEXT];
        }
        while open != Link::NONE && !wanted(ClauseId(open.0)) {
            open = links[open.0 as usize][NEXT];
        }
        position.heads = [keyed, open];
    }

    /// Takes the earlier of the two chains' next clauses.
    #[inline(always)]
    pub fn take(&self, position: &mut Position, slots: &Slots) -> Option<ClauseId> {
        let (links, [keyed, open]) = (&self.get(position.index).links, position.heads);
        let is_open = match (keyed.get(), open.get()) {
            (Some(keyed), Some(open)) => slots[open].order < slots[keyed].order,
            (keyed, _) => keyed.is_none(),
        };
        let id = if is_open { open } else { keyed }.get()?;
        let next = links[id.0 as usize][NEXT];
        position.heads = if is_open { [keyed, next] } else { [next, open] };
        Some(id)
    }
}
