//! The walk of `nth0/3` and `nth1/3` to a known position, done in Rust and charged as their clauses charge it.

use super::Machine;
use super::registers::Address;
use crate::database::PredId;
use crate::term::{Cell, Tag};

/// The inferences of `item_at/4` for each item that it passes: an addition and a call.
const INFERENCES_PER_ITEM: u64 = 2;
/// A longer walk goes through the clauses now and then, and so reaches the poll.
const MAX_ITEMS: i64 = 1 << 12;

impl Machine {
    /// Whether the predicate is `item_at(Index, Here, List, Element)` of the library's lists.
    pub(super) fn has_shortcut(&self, id: PredId) -> bool {
        let predicate = &self.database[id];
        let (name, arity) = predicate.functor.parts();
        (self.store.text(predicate.module), self.store.text(name), arity) == ("$lists", "item_at", 4)
            && !self.flags.interpret
    }

    /// Moves along the list cells that are there, and leaves the rest to the clauses.
    pub(super) fn skip_items(&mut self, id: PredId) -> Address {
        if let (Some(index), Some(here)) = (self.argument(0).as_small(), self.argument(1).as_small()) {
            let (cells, mut list, mut passed) = (self.store.cells(), self.argument(2), 0);
            let wanted = (index - here).min(MAX_ITEMS);
            while passed < wanted && list.is(Tag::List) {
                let (more, rest) = cells.pass_adjacent(list, (wanted - passed) as usize);
                (list, passed) = (rest, passed + more as i64);
            }
            (self.registers[1], self.registers[2]) = (Cell::small(here + passed), list);
            self.count(INFERENCES_PER_ITEM * passed as u64);
        }
        self.body(id)
    }
}
