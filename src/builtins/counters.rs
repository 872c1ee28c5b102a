//! The values of `flag/3`, which backtracking does not undo.

use rustc_hash::FxHashMap;

use super::records::Key;
use crate::machine::{Machine, Outcome, State};
use crate::term::{AtomMarks, Attributes, Cell, Fallible, Fault, Flat, Store};

#[derive(Clone, Default)]
struct Counters(FxHashMap<Key, Flat>);

/// With the spare places of the table, and those of the one that it grows into.
fn entry_bytes(value: &Flat) -> usize {
    value.bytes() + 4 * size_of::<(Key, Flat)>()
}

impl State for Counters {
    fn duplicate(&self, store: &mut Store) -> Option<Box<dyn State>> {
        store.charge(self.0.values().map(entry_bytes).sum());
        Some(Box::new(self.clone()))
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (key, value) in &self.0 {
            marks.word(key.0);
            marks.words(value.words());
        }
    }
}

/// %! get_flag(+Key, -Value) is det.
/// Value is what `set_flag/2` last gave Key, or 0.
pub(crate) fn get_flag(m: &mut Machine, key: Key, value: Cell) -> Fallible<bool> {
    let (Counters(values), store) = m.state();
    let own = values.get(&key).map_or(Ok(Cell::count(0)), |flat| store.restore(flat))?;
    Ok(m.unify(value, own))
}

/// %! set_flag(+Key, +Value) is det.
/// Gives Key an atom or a number as its Value. Backtracking does not undo it.
pub(crate) fn set_flag(m: &mut Machine, key: Key, value: Cell) -> Fallible<()> {
    if value.as_atom().is_none() && m.store.cells().number(value).is_none() {
        return Err(Fault::expected("flag_value", value));
    }
    let (Counters(values), store) = m.state();
    let flat = store.flatten(value, Attributes::Drop)?;
    store.claim(entry_bytes(&flat))?;
    store.release(values.insert(key, flat).map_or(0, |old| entry_bytes(&old)));
    Ok(())
}

/// %! current_flag(?Key) is nondet.
/// Key has been given a value by `set_flag/2` or `flag/3`.
pub(crate) fn current_flag(m: &mut Machine, key: Cell) -> Outcome {
    let (Counters(values), store) = m.state();
    let mut keys: Vec<Cell> = values.keys().map(|key| key.term(store)).collect();
    keys.sort_by(|&a, &b| m.store.compare(a, b));
    m.one_of(key, &keys)
}
