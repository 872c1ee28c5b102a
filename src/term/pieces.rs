//! Passes over texts, lists and hash tables of any size, with a look at the watch between one piece and the next.
//!
//! What fits in one piece is done without a look, so a loop of many short passes must spend for itself.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

use super::{Cell, Fallible, Store, Tag, Watch};

/// The bytes or the items in a piece.
pub(crate) const PIECE: usize = 1 << 14;

/// The steps that an entry of a large hash table counts for, since reaching it misses the cache.
pub(super) const ENTRY_STEPS: usize = 16;

/// The first boundary between characters from `offset` on.
fn boundary(text: &str, offset: usize) -> usize {
    (offset..text.len()).find(|&offset| text.is_char_boundary(offset)).unwrap_or(text.len())
}

/// The first piece of a text, and the rest.
#[inline]
pub(crate) fn first_piece(text: &str) -> (&str, &str) {
    if text.len() <= PIECE { (text, "") } else { text.split_at(boundary(text, PIECE)) }
}

impl Watch {
    /// Gives `visit` each piece of a text.
    #[inline(always)]
    pub fn each_piece(&self, mut text: &str, mut visit: impl FnMut(&str) -> Fallible<()>) -> Fallible<()> {
        loop {
            let piece;
            (piece, text) = first_piece(text);
            visit(piece)?;
            if text.is_empty() {
                return Ok(());
            }
            self.spend(PIECE)?;
        }
    }

    /// Gives `visit` each piece of a run of items.
    #[inline(always)]
    pub fn each_run<T>(&self, mut items: &[T], mut visit: impl FnMut(&[T])) -> Fallible<()> {
        loop {
            let piece;
            (piece, items) = items.split_at(items.len().min(PIECE));
            visit(piece);
            if items.is_empty() {
                return Ok(());
            }
            self.spend(PIECE)?;
        }
    }

    #[inline]
    pub fn extend<T: Copy>(&self, out: &mut Vec<T>, items: &[T]) -> Fallible<()> {
        out.reserve(items.len());
        self.each_run(items, |piece| out.extend_from_slice(piece))
    }

    /// The order of two runs of bytes. It is anything but `Equal` if the comparison is [abandoned](Watch::abandons).
    #[inline]
    pub fn order(&self, left: &[u8], right: &[u8]) -> Ordering {
        if left.len() <= PIECE { left.cmp(right) } else { self.order_of_long(left, right) }
    }

    #[cold]
    fn order_of_long(&self, left: &[u8], right: &[u8]) -> Ordering {
        let mut orders = (left.chunks(PIECE).zip(right.chunks(PIECE)))
            .map(|(left, right)| if self.abandons(PIECE / 8) { Ordering::Less } else { left.cmp(right) });
        orders.find(|order| order.is_ne()).unwrap_or(left.len().cmp(&right.len()))
    }

    /// Whether two runs of words are the same. False if the comparison is [abandoned](Watch::abandons).
    #[inline]
    pub fn same(&self, left: &[Cell], right: &[Cell]) -> bool {
        match left.len() {
            length if length <= PIECE / 8 || length != right.len() => left == right,
            _ => self.order_of_long(bytemuck::cast_slice(left), bytemuck::cast_slice(right)).is_eq(),
        }
    }

    /// Makes sure that one more entry goes into a map without a long rehash. A stop leaves the map as it was.
    #[inline]
    pub fn make_room<Key: Clone + Eq + Hash, Value: Clone, Hasher: BuildHasher + Default>(
        &self,
        map: &mut HashMap<Key, Value, Hasher>,
    ) -> Fallible<()> {
        if map.len() >= PIECE && map.len() == map.capacity() {
            let mut larger = HashMap::with_capacity_and_hasher(map.len() / 2 * 3, Hasher::default());
            self.rehash(map.iter(), |(key, value)| _ = larger.insert(key.clone(), value.clone()))?;
            *map = larger;
        }
        Ok(())
    }

    /// [`Watch::make_room`] and a step, for a walk that cannot fail: see [`Watch::abandons`].
    #[inline]
    pub fn abandons_growth<Key: Clone + Eq + Hash, Value: Clone, Hasher: BuildHasher + Default>(
        &self,
        map: &mut HashMap<Key, Value, Hasher>,
    ) -> bool {
        self.abandons(if self.make_room(map).is_ok() { ENTRY_STEPS } else { PIECE })
    }

    /// [`Watch::make_room`] for a table whose entries give their hashes to `hash`.
    #[inline]
    pub fn make_room_in<T: Copy>(&self, table: &mut HashTable<T>, hash: impl Fn(&T) -> u64) -> Fallible<()> {
        if table.len() == table.capacity() {
            let mut larger = HashTable::with_capacity(table.len() / 2 * 3 + 3);
            self.rehash(table.iter(), |entry| _ = larger.insert_unique(hash(entry), *entry, &hash))?;
            *table = larger;
        }
        Ok(())
    }

    #[cold]
    fn rehash<T>(&self, mut entries: impl Iterator<Item = T>, mut insert: impl FnMut(T)) -> Fallible<()> {
        entries.try_for_each(|entry| {
            insert(entry);
            self.spend(ENTRY_STEPS)
        })
    }

    /// The offset of the first occurrence of `part`.
    #[inline]
    pub fn find(&self, text: &str, part: &str) -> Fallible<Option<usize>> {
        let (stride, mut start) = (PIECE.max(part.len()), 0);
        loop {
            let end = boundary(text, start + stride + part.len());
            let found = match *part.as_bytes() {
                // The search for a text takes longer to set up than most searches for a separator take.
                [byte] => text[start..end].find(char::from(byte)),
                _ => text[start..end].find(part),
            };
            if found.is_some() || end == text.len() {
                return Ok(found.map(|offset| start + offset));
            }
            self.spend(PIECE)?;
            start = boundary(text, start + stride);
        }
    }

    /// The first of the items that is wanted.
    #[inline(always)]
    pub fn first<T>(
        &self,
        items: impl Iterator<Item = T>,
        is_wanted: impl Fn(&T) -> bool,
    ) -> Fallible<Option<T>> {
        for (count, item) in (1..).zip(items) {
            if is_wanted(&item) {
                return Ok(Some(item));
            } else if count % PIECE == 0 {
                self.spend(PIECE)?;
            }
        }
        Ok(None)
    }
}

impl Store {
    /// Appends a text to a buffer that counts against the memory limit.
    #[inline]
    pub fn append(&self, buffer: &mut String, text: &str) -> Fallible<()> {
        self.reserve(buffer.len() + text.len())?;
        self.watch.each_piece(text, |piece| {
            buffer.push_str(piece);
            Ok(())
        })
    }

    /// Collects `count` items, of which there must be as many, or gives the first error among them.
    #[inline]
    pub fn gather<T>(&self, count: usize, items: impl Iterator<Item = Fallible<T>>) -> Fallible<Vec<T>> {
        self.reserve(count.saturating_mul(size_of::<T>()))?;
        let mut gathered = Vec::with_capacity(count);
        for item in items.take(count) {
            gathered.push(item?);
            if gathered.len() % PIECE == 0 {
                self.watch.spend(PIECE)?;
            }
        }
        Ok(gathered)
    }

    /// Pushes `count` cells, each of which `cell` makes from its number.
    #[inline(always)]
    pub fn fill(&mut self, count: usize, cell: impl Fn(usize) -> Cell) -> Fallible<()> {
        self.reserve(count.saturating_mul(size_of::<Cell>()))?;
        self.heap.make_room(count);
        self.heap.extend_with((0..count.min(PIECE)).map(&cell));
        for piece in 1..count.div_ceil(PIECE) {
            self.watch.spend(PIECE)?;
            self.heap.extend_with((piece * PIECE..count.min((piece + 1) * PIECE)).map(&cell));
        }
        Ok(())
    }

    /// The list of `length` items and then `tail`. `item` makes each from its position.
    #[inline(always)]
    pub fn list_of(&mut self, length: usize, item: impl Fn(usize) -> Cell, tail: Cell) -> Fallible<Cell> {
        let start = self.heap.top();
        self.fill(length.saturating_mul(2), |cell| match cell % 2 {
            0 => item(cell / 2),
            _ => Cell::pointer(Tag::List, start + (cell + 1)),
        })?;
        Ok(self.end_list(start, tail))
    }
}

#[test]
fn a_part_is_found_wherever_it_lies_among_the_pieces() {
    let watch = Watch::default();
    for before in (PIECE / 2 - 4..PIECE / 2 + 4).chain([0, PIECE, 3 * PIECE]) {
        for part in ["x", "xéy", &"xy".repeat(PIECE)] {
            let text = format!("{}{part}{}", "é".repeat(before), "é".repeat(PIECE));
            assert_eq!(watch.find(&text, part).unwrap(), Some(2 * before));
            assert_eq!(watch.find(&text, &format!("{part}z")).unwrap(), None);
        }
    }
}

#[test]
fn long_runs_have_the_order_of_short_ones() {
    let (watch, run) = (Watch::default(), |length, last| [vec![1; length], vec![last]].concat());
    let runs =
        [0, PIECE - 1, PIECE, 2 * PIECE - 1, 2 * PIECE].map(|length| [0, 1, 2].map(|last| run(length, last)));
    for left in runs.as_flattened() {
        runs.as_flattened().iter().for_each(|right| assert_eq!(watch.order(left, right), left.cmp(right)));
    }
}

#[test]
fn a_map_whose_growth_is_stopped_keeps_its_entries() {
    let (watch, mut map) = (Watch::default(), rustc_hash::FxHashMap::default());
    watch.cancelled.store(true, std::sync::atomic::Ordering::Relaxed);
    let length =
        (0..4 * PIECE).take_while(|&key| watch.make_room(&mut map).is_ok() && map.insert(key, key).is_none());
    let length = length.count();
    assert_eq!((map.len(), map.capacity()), (length, length));
    watch.cancelled.store(false, std::sync::atomic::Ordering::Relaxed);
    watch.make_room(&mut map).unwrap();
    assert!(map.capacity() > length && (0..length).all(|key| map[&key] == key));
}
