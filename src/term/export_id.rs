//! Identifies each copying of terms for the host, so that variables of different copies are never taken for the same.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::owned::TermNode;
use super::{HeapIndex, Term};

/// One occasion on which terms were copied off a heap: an answer, or a call of a native predicate.
///
/// No two have the same number, even in different engines, since a host may put their terms together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ExportId(u64);

impl ExportId {
    /// That of the variables that a host has made or parsed.
    pub const HOST: Self = Self(0);

    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The export that is under way: the copying of an answer, or of the arguments of a native predicate, for the host.
#[derive(Default)]
pub(crate) struct Export {
    /// `None` until a variable is copied. It is emptied before each answer and each call of a native predicate.
    pub id: Cell<Option<ExportId>>,
    /// The bytes that may still be copied, while the argument of a native predicate is being read.
    pub room: Cell<Option<usize>>,
}

impl Export {
    pub fn id(&self) -> ExportId {
        let id = self.id.get().unwrap_or_else(ExportId::new);
        self.id.set(Some(id));
        id
    }
}

impl Term {
    /// Gives some variables of a copy, which are found by their cells, the identities that they have in another.
    pub(crate) fn rename_variables(&mut self, other: &dyn Fn(HeapIndex) -> Option<(ExportId, HeapIndex)>) {
        for node in self.nodes.iter_mut().chain([&mut self.root]) {
            if let TermNode::Unnamed { cell, .. } = *node
                && let Some((export_id, HeapIndex(cell))) = other(HeapIndex(cell))
            {
                *node = TermNode::Unnamed { export_id, cell };
            }
        }
    }
}
