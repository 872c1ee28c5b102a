//! What tells the variables of one copy out of an engine from those of any other.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Store;

/// One occasion on which terms were copied off a heap: an answer, or a call of a native predicate.
///
/// No two have the same number, even in different engines, since a host may put their terms together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Origin(u64);

impl Origin {
    /// That of the variables that a host has made or parsed.
    pub const HOST: Self = Self(0);

    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Store {
    /// The origin of the variables that are copied out, until [`Store::origin`] is emptied.
    pub(super) fn current_origin(&self) -> Origin {
        let origin = self.origin.get().unwrap_or_else(Origin::new);
        self.origin.set(Some(origin));
        origin
    }
}
