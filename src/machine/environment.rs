//! What a program finds around it and can change: streams, flags, random numbers, global variables and the like.
//!
//! It outlasts a query, and a savepoint restores it.

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::state::States;
use super::{Flags, Machine};
use crate::arith::EvalContext;
use crate::host::Host;
use crate::stream::Streams;
use crate::term::Store;

pub(crate) struct Environment {
    pub host: Arc<dyn Host>,
    pub streams: Streams,
    pub flags: Flags,
    pub(super) states: States,
    pub random: Pcg64,
    /// Whether the host or the program has chosen the seed.
    pub is_seeded: bool,
    /// When the engine was made, on the host's monotonic clock.
    pub start: Duration,
    /// Counts the changes that a clone would have, to the program too. No savepoint restores it.
    pub revision: u64,
}

impl Environment {
    pub(super) fn new(host: Arc<dyn Host>) -> Self {
        Self::with_generator(Pcg64::seed_from_u64(host.entropy()), host)
    }

    fn with_generator(random: Pcg64, host: Arc<dyn Host>) -> Self {
        Self {
            streams: Streams::default(),
            flags: Flags::default(),
            states: States::default(),
            random,
            is_seeded: false,
            revision: 0,
            start: host.monotonic_time(),
            host,
        }
    }

    pub fn arithmetic(&mut self) -> EvalContext<'_> {
        EvalContext {
            iso: self.flags.iso,
            prefers_rationals: self.flags.prefers_rationals,
            floats: self.flags.floats,
            random: &mut self.random,
            host: &*self.host,
        }
    }

    /// A copy that is charged to another store. It has none of the open streams.
    pub(super) fn duplicate(&self, store: &mut Store) -> Self {
        let mut copy = Self {
            flags: self.flags.duplicate(),
            states: self.states.duplicate(store),
            is_seeded: self.is_seeded,
            ..Self::with_generator(self.random.clone(), Arc::clone(&self.host))
        };
        copy.streams.inherit(store, &self.streams);
        copy
    }
}

impl Machine {
    pub fn host(&self) -> &dyn Host {
        &*self.env.host
    }

    /// Gives the machine other files and variables. The new host's monotonic clock must agree with the old one's.
    pub fn set_host(&mut self, host: Arc<dyn Host>) {
        self.store.budget.host = Some(Arc::clone(&host));
        self.env.host = host;
    }

    /// The time on the host's monotonic clock.
    pub fn now(&self) -> Duration {
        self.env.host.monotonic_time()
    }

    /// The time that has passed since an earlier [`Machine::now`].
    pub fn time_since(&self, earlier: Duration) -> Duration {
        self.now().saturating_sub(earlier)
    }
}
