//! The entry points of predicates, and a cache of those that goals have called lately.
//!
//! Code holds the addresses of entries, so an entry never moves and is never freed.

use std::cell::Cell as Mutable;

use super::code::{Instruction, switch_slot};
use super::fixed;
use super::registers::{Address, EntryAddress};
use crate::database::{CodeId, PredId};
use crate::term::{Cell, Functor};

const CACHE_BITS: u8 = 8;

/// Room for one instruction.
pub(super) struct Stub(Mutable<Instruction>);

impl Stub {
    /// Returns the instruction's address.
    pub fn set(&self, instruction: Instruction) -> Address {
        self.0.set(instruction);
        Address::of(self.0.as_ptr())
    }
}

/// What a call goes through, so that a predicate can be compiled, replaced or redirected at any time.
#[repr(C)]
pub(super) struct Entry {
    /// Where calls go.
    pub code: Mutable<Address>,
    pub id: PredId,
    /// The code of the predicate's own clauses, once they have been compiled together.
    pub compiled: Mutable<Option<CodeId>>,
    /// Where its own clauses start, once that has been worked out.
    pub body: Mutable<Option<Address>>,
    /// For `code` and `body` to point at, where that is not compiled code.
    pub code_stub: Stub,
    pub body_stub: Stub,
}

impl Entry {
    fn new(id: PredId) -> Box<Self> {
        let stub = || Stub(Mutable::new(fixed::unresolved(id)));
        let (code, compiled, body) = (Mutable::new(fixed::fail()), Mutable::new(None), Mutable::new(None));
        let entry = Box::new(Self { code, id, compiled, body, code_stub: stub(), body_stub: stub() });
        entry.forget_route();
        entry
    }

    /// Makes the next call work out again where calls go.
    pub fn forget_route(&self) {
        self.code.set(self.code_stub.set(fixed::unresolved(self.id)));
    }
}

#[derive(Clone, Copy)]
struct Cached {
    module: Cell,
    functor: Cell,
    entry: EntryAddress,
}

impl Cached {
    /// No functor matches it.
    const NONE: Self = Self { module: Cell(0), functor: Cell(0), entry: EntryAddress(0) };
}

pub(super) struct Entries {
    cache: [Cached; 1 << CACHE_BITS],
    #[expect(clippy::vec_box, reason = "code holds the entries' addresses")]
    by_predicate: Vec<Box<Entry>>,
}

impl Entries {
    pub fn new() -> Self {
        Self { cache: [Cached::NONE; 1 << CACHE_BITS], by_predicate: Vec::new() }
    }

    #[inline]
    pub fn of(&mut self, id: PredId) -> EntryAddress {
        while self.by_predicate.len() <= id.0 as usize {
            self.by_predicate.push(Entry::new(PredId(self.by_predicate.len() as u32)));
        }
        EntryAddress::of(&self.by_predicate[id.0 as usize])
    }

    /// `None` only if the predicate has never been called or linked to.
    pub fn existing(&self, id: PredId) -> Option<&Entry> {
        self.by_predicate.get(id.0 as usize).map(|entry| &**entry)
    }

    #[inline(always)]
    fn cache_slot(module: Cell, functor: Functor) -> usize {
        switch_slot(Cell(functor.cell().0 ^ module.0 >> 20), 64 - CACHE_BITS)
    }

    #[inline(always)]
    pub fn cached(&self, module: Cell, functor: Functor) -> Option<EntryAddress> {
        let cached = &self.cache[Self::cache_slot(module, functor)];
        (cached.functor == functor.cell() && cached.module == module).then_some(cached.entry)
    }

    pub fn remember(&mut self, module: Cell, functor: Functor, entry: EntryAddress) {
        self.cache[Self::cache_slot(module, functor)] = Cached { module, functor: functor.cell(), entry };
    }

    pub fn forget_cached(&mut self) {
        self.cache.fill(Cached::NONE);
    }
}
