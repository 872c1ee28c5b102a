//! What the binding of another language needs beyond the rest of the API, above all to keep many queries open on one program.

use std::io::Write;

use dashu_int::IBig;

use super::{Context, Engine, Error, Limits, OwnedQuery, Result};
use crate::builtins::globals::copy_globals;
use crate::machine::Machine;
use crate::stream::Buffering;
use crate::term::BigInteger;

/// A clone of a machine that is in the middle of a query.
fn copy_of(original: &mut Machine, limits: Limits) -> Engine {
    let mut copy = original.duplicate();
    copy_globals(original, &mut copy);
    if !copy.env.is_seeded {
        copy.set_seed(None);
    }
    Engine::of(copy, limits)
}

impl Engine {
    /// A number that grows with each change that a clone would have: to clauses, declarations, operators, flags, global
    /// variables, the seed or the environment, and the abolishing of tables. While it stands still, an earlier clone is
    /// as good as a new one.
    ///
    /// It counts changes that have been undone too. Streams, and the engine's own settings, are no part of it.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// let before = engine.revision();
    /// assert!(engine.query("X = 1, last([X], _)")?.succeeds()? && engine.revision() == before);
    /// assert!(engine.query("nb_setval(k, 1)")?.succeeds()? && engine.revision() > before);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn revision(&self) -> u64 {
        self.machine.borrow().env.revision
    }

    /// The limits of its queries and loads.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// As [`Engine::set_output`], and flushed at the end of each line too.
    pub fn set_output_by_lines(&mut self, output: impl Write + Send + 'static) {
        self.machine().env.streams.set_user_output(Box::new(output), Buffering::Line);
    }
}

impl OwnedQuery {
    /// Whether another answer may follow the latest. If not, the query can be ended at once.
    pub fn has_more(&self) -> bool {
        self.engine().machine.borrow().has_alternatives()
    }

    /// See [`Engine::revision`].
    pub fn revision(&self) -> u64 {
        self.engine().revision()
    }

    /// A clone of the engine as the query has it now, with its assumed clauses and all that it has changed.
    ///
    /// ```
    /// let mut query = grevy::Engine::new().into_query("member(X, [a, b]), assertz(seen(X))")?;
    /// query.next();
    /// assert!(query.has_more() && query.copy_engine().query("seen(a), \\+ seen(b)")?.succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn copy_engine(&self) -> Engine {
        copy_of(&mut self.engine().machine.borrow_mut(), self.engine().limits)
    }
}

impl Context<'_> {
    /// See [`Engine::revision`].
    pub fn revision(&self) -> u64 {
        self.machine.env.revision
    }

    /// As [`OwnedQuery::copy_engine`], for a clone with these limits.
    pub fn copy_engine(&mut self, limits: Limits) -> Engine {
        copy_of(self.machine, limits)
    }

    /// Writes out what `user_output` holds, so that it comes before what the host is about to write there.
    pub fn flush_output(&mut self) -> Result<()> {
        self.machine.flush_output().map_err(|fault| Error::from_fault(self.machine, fault))
    }
}

impl BigInteger {
    /// From two's complement, with the least significant byte first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(IBig::from_le_bytes(bytes))
    }

    /// In two's complement, with the least significant byte first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }
}
