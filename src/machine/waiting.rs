//! What a query is waiting for between two slices: a native predicate's future, or the end of a sleep.

use std::task::Waker;
use std::time::Duration;

use super::{Machine, SavedState, State};
use crate::host::Timer;
use crate::term::Store;

#[derive(Default)]
pub(crate) struct Waiting {
    /// Present during a slice that may end in a wait.
    pub waker: Option<Waker>,
    /// Whether that wakes a task. Otherwise the host comes back in its own time.
    pub is_async: bool,
    /// When the latest slice ended, if it ended in a wait.
    pub since: Option<Duration>,
    /// Any of these wakes the task.
    pub timers: Vec<Timer>,
}

impl State for Waiting {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn end_query(&mut self, store: &mut Store) {
        if std::mem::take(self).since.is_some() {
            store.budget.cancelled.set_waker(None);
        }
    }
}

impl Waiting {
    pub fn of(m: &mut Machine) -> &mut Self {
        m.state::<Self>().0
    }
}

impl Machine {
    /// If the query is run by a task and the host has timers, makes the task sleep for this long once the slice has ended.
    pub fn put_task_to_sleep(&mut self, time: Duration) -> bool {
        let is_async = self.existing_state::<Waiting>().is_some_and(|waiting| waiting.is_async);
        let Some(timer) = is_async.then(|| self.host().timer(time)).flatten() else { return false };
        let (now, waiting) = (self.now(), Waiting::of(self));
        (waiting.since, waiting.timers) = (Some(now), vec![timer]);
        true
    }
}
