//! The handles that an engine has, and when it lets go of their objects.
//!
//! An object may hold more than memory, such as a connection. So new handles bring on a collection by their number too, and an
//! isolated query, which can leave nothing behind, gives back those that it brought in when it ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{AnyHandle, Atom, Cell, Store};

/// The least number of new handles that brings on a collection, and the bytes in use that one more is allowed for.
const MIN_NEW_HANDLES: usize = 256;
const BYTES_PER_NEW_HANDLE: usize = 4 << 10;
/// What a handle costs besides its atom and its object.
const OVERHEAD: usize = 160;

#[derive(Clone, Default)]
struct Maps {
    handles: FxHashMap<Atom, AnyHandle>,
    atoms: FxHashMap<u64, Atom>,
}

#[derive(Default)]
pub(super) struct HandleTable {
    /// Shared with clones until it changes.
    maps: Option<Arc<Maps>>,
    /// Those that the open query has brought in.
    recent: Vec<Atom>,
    /// How many there were after the latest collection.
    survivors: usize,
    pub bytes: usize,
}

fn cost(handle: &AnyHandle) -> usize {
    // No limit is above this, and many such costs can be added up.
    OVERHEAD + handle.bytes().min(usize::try_from(32u64 << 30).unwrap_or(1 << 29))
}

impl HandleTable {
    pub fn duplicate(&self) -> Self {
        Self { maps: self.maps.clone(), recent: Vec::new(), survivors: self.len(), bytes: self.bytes }
    }

    fn len(&self) -> usize {
        self.maps.as_ref().map_or(0, |maps| maps.handles.len())
    }
}

impl Store {
    /// The handle that an atom is, if it is one.
    #[inline]
    pub(super) fn handle_of(&self, atom: Atom) -> Option<&AnyHandle> {
        if self.atoms.is_handle(atom) { self.handles.maps.as_ref()?.handles.get(&atom) } else { None }
    }

    pub(super) fn handle(&mut self, handle: &AnyHandle) -> Cell {
        if let Some(&atom) = self.handles.maps.as_ref().and_then(|maps| maps.atoms.get(&handle.number())) {
            return atom.into();
        }
        let (atom, maps) =
            (self.atoms.new_handle(handle.text()), Arc::make_mut(self.handles.maps.get_or_insert_default()));
        maps.handles.insert(atom, handle.clone());
        maps.atoms.insert(handle.number(), atom);
        self.handles.recent.push(atom);
        self.handles.bytes += cost(handle);
        self.charge(cost(handle));
        if self.handles_are_due() {
            self.alarm = 0;
        }
        atom.into()
    }

    /// Whether enough handles are new to pay for a collection of atoms.
    #[inline]
    pub fn handles_are_due(&self) -> bool {
        let new = self.handles.len().saturating_sub(self.handles.survivors);
        new >= MIN_NEW_HANDLES
            && new >= self.handles.survivors / 2
            && new >= self.memory_used() / BYTES_PER_NEW_HANDLE
    }

    /// Lets go of the objects whose atoms have just been collected.
    pub fn sweep_handles(&mut self) {
        let Some(maps) = &self.handles.maps else { return };
        let dead: Vec<Atom> =
            maps.handles.keys().copied().filter(|&atom| !self.atoms.is_handle(atom)).collect();
        self.release_handles(&dead);
        self.handles.recent.retain(|&atom| self.atoms.is_handle(atom));
        self.handles.survivors = self.handles.len();
    }

    /// If all that the query did has been undone, the handles that it brought in go at once. Their atoms wait to be collected.
    #[inline]
    pub fn end_query_handles(&mut self, is_undone: bool) {
        if !self.handles.recent.is_empty() {
            let recent = std::mem::take(&mut self.handles.recent);
            self.release_handles(if is_undone { &recent } else { &[] });
        }
    }

    fn release_handles(&mut self, atoms: &[Atom]) {
        for atom in atoms {
            let maps = Arc::make_mut(self.handles.maps.get_or_insert_default());
            let Some(handle) = maps.handles.remove(atom) else { continue };
            maps.atoms.remove(&handle.number());
            self.handles.bytes -= cost(&handle);
            self.release(cost(&handle));
            // A panic in the host's `Drop` must not leave the machine half changed.
            let _ = catch_unwind(AssertUnwindSafe(|| drop(handle)));
        }
        self.handles.survivors = self.handles.survivors.min(self.handles.len());
    }
}
