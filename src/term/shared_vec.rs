//! A vector that is copied on write, one item at a time: how engines share clauses, indexes and atoms.
//!
//! Once shared, the items lie in an immutable *base*, and each copy keeps its own changes over that. A copy that has changed
//! more than a small part takes all the items for itself. No position changes when that happens, so it may happen at any time.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// A base of up to this many items is copied at the first change, and then costs nothing more to read.
const SMALL: usize = 256;
/// The changes to a larger one are kept apart while they are at most one item in this many.
const CHANGED_SHARE: usize = 64;

/// The items that copies have in common, and whatever any of them has derived from just those items.
pub(crate) struct Base<T, Derived> {
    pub items: Vec<T>,
    pub derived: Derived,
}

struct Overlay<T, Derived> {
    base: Arc<Base<T, Derived>>,
    changed: FxHashMap<usize, T>,
    added: Vec<T>,
}

impl<T, Derived> Overlay<T, Derived> {
    fn most_changed(&self) -> usize {
        match self.base.items.len() {
            ..=SMALL => 0,
            items => 16 + items / CHANGED_SHARE,
        }
    }
}

pub(crate) struct SharedVec<T, Derived = ()> {
    /// All the items, or none while they are shared. So the bounds check is the only test that an unshared vector pays.
    own: Vec<T>,
    overlay: Option<Box<Overlay<T, Derived>>>,
}

impl<T, Derived> Default for SharedVec<T, Derived> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T, Derived> From<Vec<T>> for SharedVec<T, Derived> {
    fn from(own: Vec<T>) -> Self {
        Self { own, overlay: None }
    }
}

/// It copies only the changes, once [`SharedVec::share`] has been called.
impl<T: Clone, Derived> Clone for SharedVec<T, Derived> {
    fn clone(&self) -> Self {
        let overlay = self.overlay.as_deref().map(|Overlay { base, changed, added }| {
            Box::new(Overlay { base: Arc::clone(base), changed: changed.clone(), added: added.clone() })
        });
        Self { own: self.own.clone(), overlay }
    }
}

impl<T: Clone, Derived: Default> SharedVec<T, Derived> {
    #[inline]
    pub fn len(&self) -> usize {
        self.overlay.as_ref().map_or(self.own.len(), |overlay| overlay.base.items.len() + overlay.added.len())
    }

    pub fn get(&self, position: usize) -> Option<&T> {
        (position < self.len()).then(|| &self[position])
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        (0..self.len()).map(|position| &self[position])
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.overlay.is_none() { self.own.push(item) } else { self.push_shared(item) }
    }

    /// [`IndexMut`] for a change that is often undone: an item that is as in the base again is no longer kept apart.
    #[inline(always)]
    pub fn update(&mut self, position: usize, change: impl FnOnce(&mut T))
    where
        T: PartialEq,
    {
        if let Some(item) = self.own.get_mut(position) {
            return change(item);
        }
        change(self.shared_item_mut(position));
        if let Some(overlay) = &mut self.overlay
            && overlay.changed.get(&position) == overlay.base.items.get(position)
        {
            overlay.changed.remove(&position);
        }
    }

    /// Drops the items from `len` on, and gives their memory back.
    pub fn truncate(&mut self, len: usize) {
        let (items, len) = match &mut self.overlay {
            Some(overlay) if len >= overlay.base.items.len() => {
                (&mut overlay.added, len - overlay.base.items.len())
            }
            _ => (self.unshare(), len),
        };
        items.truncate(len);
        items.shrink_to_fit();
    }

    /// Makes clones cheap, unless there are fewer than `least` items. Says whether that took a new base.
    pub fn share(&mut self, least: usize) -> bool {
        let is_cheap = match &self.overlay {
            Some(overlay) => overlay.added.len() <= overlay.most_changed(),
            None => self.own.len() < least,
        };
        if !is_cheap {
            let base = Arc::new(Base { items: std::mem::take(self.unshare()), derived: Derived::default() });
            self.overlay = Some(Box::new(Overlay { base, changed: FxHashMap::default(), added: Vec::new() }));
        }
        !is_cheap
    }

    /// The base, and every position that may not hold what the base does.
    pub fn base(&self) -> Option<(&Base<T, Derived>, impl Iterator<Item = usize>)> {
        let Overlay { base, changed, .. } = self.overlay.as_deref()?;
        Some((&**base, changed.keys().copied().chain(base.items.len()..self.len())))
    }

    /// The items that are not the base's.
    pub fn unshared_items(&mut self) -> impl Iterator<Item = &mut T> {
        let overlay = self.overlay.as_deref_mut().into_iter();
        let changes = overlay.flat_map(|overlay| overlay.changed.values_mut().chain(&mut overlay.added));
        self.own.iter_mut().chain(changes)
    }

    #[inline(never)]
    fn unshare(&mut self) -> &mut Vec<T> {
        if let Some(overlay) = self.overlay.take() {
            let Overlay { base, changed, added } = *overlay;
            self.own = Arc::try_unwrap(base).map_or_else(|base| base.items.clone(), |base| base.items);
            changed.into_iter().for_each(|(position, item)| self.own[position] = item);
            self.own.extend(added);
        }
        &mut self.own
    }

    #[inline(never)]
    fn push_shared(&mut self, item: T) {
        match &mut self.overlay {
            Some(overlay) if overlay.added.len() + SMALL < overlay.base.items.len() => {
                overlay.added.push(item)
            }
            _ => self.unshare().push(item),
        }
    }

    #[cold]
    #[inline(never)]
    fn shared_item(&self, position: usize) -> &T {
        let Some(Overlay { base, changed, added }) = self.overlay.as_deref() else {
            return &self.own[position];
        };
        match base.items.get(position) {
            Some(item) => changed.get(&position).unwrap_or(item),
            None => &added[position - base.items.len()],
        }
    }

    #[cold]
    #[inline(never)]
    fn shared_item_mut(&mut self, position: usize) -> &mut T {
        if self.overlay.as_ref().is_some_and(|overlay| overlay.changed.len() >= overlay.most_changed()) {
            self.unshare();
        }
        let Some(Overlay { base, changed, added }) = self.overlay.as_deref_mut() else {
            return &mut self.own[position];
        };
        match base.items.get(position) {
            Some(item) => changed.entry(position).or_insert_with(|| item.clone()),
            None => &mut added[position - base.items.len()],
        }
    }
}

impl<T: Clone, Derived: Default> Index<usize> for SharedVec<T, Derived> {
    type Output = T;

    #[inline(always)]
    fn index(&self, position: usize) -> &T {
        self.own.get(position).unwrap_or_else(|| self.shared_item(position))
    }
}

impl<T: Clone, Derived: Default> IndexMut<usize> for SharedVec<T, Derived> {
    #[inline(always)]
    fn index_mut(&mut self, position: usize) -> &mut T {
        if position < self.own.len() { &mut self.own[position] } else { self.shared_item_mut(position) }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn copies_behave_as_separate_vectors() {
        for seed in 0..40 {
            let mut random = Pcg64::seed_from_u64(seed);
            let first: Vec<u8> = (0..random.random_range(0..3 * SMALL)).map(|_| random.random()).collect();
            let mut copies = vec![(SharedVec::<u8>::from(first.clone()), first)];
            for _ in 0..600 {
                let chosen = random.random_range(0..copies.len());
                let (shared, plain) = &mut copies[chosen];
                let (position, item) = (random.random_range(0..=plain.len()), random.random_range(0..3));
                match random.random_range(0..100) {
                    0..3 => {
                        shared.share(8);
                        let copy = (shared.clone(), plain.clone());
                        copies.push(copy);
                    }
                    3 => {
                        let len = plain.len().saturating_sub(item.into());
                        shared.truncate(len);
                        plain.truncate(len);
                    }
                    4 if chosen > 0 => drop(copies.swap_remove(chosen)),
                    5..40 if position < plain.len() => (shared[position], plain[position]) = (item, item),
                    40..70 if position < plain.len() => {
                        shared.update(position, |old| *old = item);
                        plain[position] = item;
                    }
                    _ => {
                        shared.push(item);
                        plain.push(item);
                    }
                }
            }
            for (shared, plain) in &copies {
                assert!(shared.iter().eq(plain), "seed {seed}");
            }
        }
    }
}
