//! Undoing all that a query or a load has done to the machine.
//!
//! Whatever a program can change must be restored here: a new field of the program or the environment needs a place
//! in [`Savepoint`], and a new [`State`](super::State) must say how it is saved. Savepoints nest, and each
//! begins and ends while no goal is running.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{Flags, Machine};
use crate::compile::Inlined;
use crate::syntax::Operators;
use crate::term::PinMark;

pub(super) struct Savepoint {
    operators: Operators,
    flags: Flags,
    redefined: Inlined,
    pins: PinMark,
    /// How many sites of continuations had been made.
    sites: usize,
    /// The generator, and whether it was seeded, from just before the first new seed. Numbers that were drawn until
    /// then stay drawn, or else every isolated query would get the same ones.
    random: Option<(Pcg64, bool)>,
}

impl Machine {
    pub fn begin(&mut self) {
        self.program.database.begin();
        self.begin_tables();
        self.env.streams.begin();
        self.env.states.begin();
        self.savepoints.push(Savepoint {
            operators: self.program.operators.clone(),
            flags: self.env.flags.clone(),
            redefined: self.program.redefined,
            pins: self.store.atoms.begin(),
            sites: self.program.code.sites.made,
            random: None,
        });
        self.store.is_undoable = true;
    }

    /// Keeps what has changed since the newest savepoint.
    pub fn commit(&mut self) {
        let Some(Savepoint { random, .. }) = self.end_savepoint() else { return };
        self.program.database.commit(&mut self.store);
        self.commit_tables();
        self.env.streams.commit(&mut self.store);
        self.env.states.commit();
        self.store.atoms.commit();
        if let Some(outer) = self.savepoints.last_mut() {
            outer.random = outer.random.take().or(random);
        }
    }

    /// Undoes what has changed since the newest savepoint.
    pub fn roll_back(&mut self) {
        let Some(Savepoint { operators, flags, redefined, pins, sites, random }) = self.end_savepoint()
        else {
            return;
        };
        let changed = self.program.database.roll_back(&mut self.store);
        changed.iter().for_each(|&id| self.note_change(id));
        self.roll_back_tables();
        self.program.code.sites.roll_back(&mut self.store, sites);
        if let Err(error) = self.env.streams.roll_back(&mut self.store) {
            self.write_error(&format!("error: {error}\n"));
        }
        self.roll_back_states();
        (self.program.operators, self.program.redefined) = (operators, redefined);
        self.restore_flags(flags);
        if let Some(random) = random {
            (self.env.random, self.env.is_seeded) = random;
        }
        self.store.atoms.roll_back(pins);
    }

    fn end_savepoint(&mut self) -> Option<Savepoint> {
        self.store.is_undoable = self.savepoints.len() > 1;
        self.savepoints.pop()
    }

    fn restore_flags(&mut self, flags: Flags) {
        let was_interpreting = self.env.flags.interprets();
        self.set_iso(flags.iso);
        self.set_occurs_check(flags.occurs_check);
        self.env.flags = flags;
        self.charge_settings();
        if self.env.flags.interprets() != was_interpreting {
            self.discard_code();
        }
    }

    /// Makes [`Machine::close_query`] undo all that the open query does from now on.
    pub fn isolate_query(&mut self) {
        if !std::mem::replace(&mut self.is_query_isolated, true) {
            self.begin();
        }
    }

    /// Starts the random numbers of a seed, or else unpredictable ones.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        let before = (
            std::mem::replace(
                &mut self.env.random,
                Pcg64::seed_from_u64(seed.unwrap_or_else(|| self.env.host.entropy())),
            ),
            std::mem::replace(&mut self.env.is_seeded, seed.is_some()),
        );
        if let Some(savepoint) = self.savepoints.last_mut() {
            savepoint.random.get_or_insert(before);
        }
    }
}
