//! The system host's timers. One thread serves them all, whatever the async runtime, and ends when it is idle.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// The thread looks at the timers at least this often, so it need not be told of one that is further off.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

struct Timers {
    /// By when they are due, and then by their numbers.
    wakers: BTreeMap<(Instant, u64), Waker>,
    last_number: u64,
    /// When the thread next looks, if it is running.
    next_look: Option<Instant>,
}

static TIMERS: Mutex<Timers> =
    Mutex::new(Timers { wakers: BTreeMap::new(), last_number: 0, next_look: None });
static SOONER: Condvar = Condvar::new();

fn timers() -> MutexGuard<'static, Timers> {
    TIMERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve() {
    let (mut all, mut was_idle) = (timers(), false);
    loop {
        let now = Instant::now();
        if let Some(due) = all.wakers.first_entry().filter(|first| first.key().0 <= now) {
            let waker = due.remove();
            drop(all);
            // One runtime's panic must not stop the timers of the others.
            let _ = std::panic::catch_unwind(|| waker.wake());
            all = timers();
            continue;
        }
        let first = all.wakers.first_key_value().map(|((due, _), _)| *due - now);
        if std::mem::replace(&mut was_idle, first.is_none()) && first.is_none() {
            all.next_look = None;
            return;
        }
        let wait = first.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        all.next_look = Some(now + wait);
        all = SOONER.wait_timeout(all, wait).unwrap_or_else(PoisonError::into_inner).0;
    }
}

pub(super) struct ThreadTimer((Instant, u64));

impl ThreadTimer {
    /// `None` if the clock cannot reach that far.
    pub fn new(time: Duration) -> Option<Self> {
        let (due, mut all) = (Instant::now().checked_add(time)?, timers());
        all.last_number += 1;
        Some(Self((due, all.last_number)))
    }
}

impl Future for ThreadTimer {
    type Output = ();

    fn poll(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<()> {
        let (now, (due, _)) = (Instant::now(), self.0);
        if due <= now {
            return Poll::Ready(());
        }
        let (waker, mut all) = (task.waker().clone(), timers());
        let _earlier = all.wakers.insert(self.0, waker);
        match all.next_look {
            Some(look) if look <= due => {}
            Some(_) => SOONER.notify_one(),
            // If no thread can be had, the next timer tries again.
            None => {
                all.next_look =
                    std::thread::Builder::new().name("grevy-timers".into()).spawn(serve).ok().map(|_| now)
            }
        }
        drop(all);
        Poll::Pending
    }
}

impl Drop for ThreadTimer {
    fn drop(&mut self) {
        let waker = timers().wakers.remove(&self.0);
        drop(waker);
    }
}
