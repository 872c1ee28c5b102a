//! The flag that cancels a query from another thread.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering, fence};
use std::sync::{Mutex, PoisonError};
use std::task::Waker;

/// A flag that also wakes the task of a query that is waiting for a future.
#[derive(Debug, Default)]
pub(crate) struct CancelFlag {
    is_raised: AtomicBool,
    has_waker: AtomicBool,
    waker: Mutex<Option<Waker>>,
}

impl CancelFlag {
    /// Unless the query is waiting, this takes no lock, so a signal handler may call it.
    pub fn raise(&self) {
        self.is_raised.store(true, Ordering::SeqCst);
        if self.has_waker.load(Ordering::SeqCst) {
            self.set_waker(None).into_iter().for_each(Waker::wake);
        }
    }

    /// Gives the earlier one. Whoever sets one must look at the flag afterwards.
    pub fn set_waker(&self, waker: Option<Waker>) -> Option<Waker> {
        let mut slot = self.waker.lock().unwrap_or_else(PoisonError::into_inner);
        self.has_waker.store(waker.is_some(), Ordering::SeqCst);
        fence(Ordering::SeqCst);
        std::mem::replace(&mut slot, waker)
    }
}

impl Deref for CancelFlag {
    type Target = AtomicBool;

    #[inline]
    fn deref(&self) -> &AtomicBool {
        &self.is_raised
    }
}
