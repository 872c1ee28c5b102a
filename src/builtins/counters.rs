//! The values of `flag/3`, which backtracking does not undo.

use rustc_hash::FxHashMap;

use super::ordering::sort_by_keys;
use super::records::RecordKey;
use crate::machine::{Dependency, Machine, Outcome, SavedState, State, snapshot};
use crate::term::{AtomMarks, Attributes, Cell, Fallible, Fault, Flat};

#[derive(Clone, Default)]
struct Counters {
    places: FxHashMap<RecordKey, usize>,
    values: Vec<Flat>,
}

fn entry_bytes(value: &Flat) -> usize {
    value.bytes() + size_of::<Flat>() + 2 * size_of::<(RecordKey, usize)>()
}

impl State for Counters {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        snapshot(self)
    }

    fn bytes(&self) -> usize {
        self.values.iter().map(entry_bytes).sum()
    }

    fn duplicate(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.places.keys().for_each(|key| marks.word(key.0));
        self.values.iter().for_each(|value| marks.words(value.words()));
    }
}

/// %! get_flag(+Key, -Value) is det.
/// Value is what `set_flag/2` last gave Key, or 0.
pub(crate) fn get_flag(m: &mut Machine, key: RecordKey, value: Cell) -> bool {
    m.note_use(Dependency::Environment);
    let (Counters { places, values }, store) = m.state();
    let own = places.get(&key).map_or(Cell::count(0), |&place| store.restore(&values[place]));
    m.unify(value, own)
}

/// %! set_flag(+Key, +Value) is det.
/// Gives Key an atom or a number as its Value. Backtracking does not undo it.
pub(crate) fn set_flag(m: &mut Machine, key: RecordKey, value: Cell) -> Fallible<()> {
    if value.as_atom().is_none() && m.store.cells().number(value).is_none() {
        return Err(Fault::expected("flag_value", value));
    }
    m.env.revision += 1;
    let (Counters { places, values }, store) = m.state();
    let flat = store.flatten(value, Attributes::Drop)?;
    store.claim(entry_bytes(&flat))?;
    let place = *places.entry(key).or_insert(values.len());
    match values.get_mut(place) {
        Some(value) => store.release(entry_bytes(&std::mem::replace(value, flat))),
        None => values.push(flat),
    }
    Ok(())
}

/// %! current_flag(?Key) is nondet.
/// Key has been given a value by `set_flag/2` or `flag/3`.
pub(crate) fn current_flag(m: &mut Machine, key: Cell) -> Fallible<Outcome> {
    let (Counters { places, .. }, store) = m.state();
    let own = |key: &RecordKey| [key.term(store); 2];
    let mut keys: Vec<[Cell; 2]> = places.keys().map(own).collect();
    sort_by_keys(store, &mut keys, false)?;
    let keys = store.gather(keys.len(), keys.iter().map(|key| Ok(key[0])))?;
    Ok(m.one_of(key, &keys))
}
