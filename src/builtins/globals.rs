//! Global variables.
//!
//! During a query a value lies on the heap, under a holder that backtracking cannot drop, so that reading it
//! copies nothing and `nb_setarg/3` can change it in place. Between queries it is kept as a flat term.

use rustc_hash::FxHashMap;

use super::ordering::sort_by_keys;
use crate::machine::{Dependency, Machine, Outcome, SavedState, State, snapshot};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Fault, Flat, Store};

#[derive(Clone, Copy)]
struct GlobalCell {
    /// A list cell whose head is the value, and whose tail is `[]` unless there is no value.
    pair: Cell,
    /// Whether `b_setval/2` has changed it, so that backtracking may put an older value back.
    is_trailed: bool,
}

#[derive(Clone, Default)]
struct Globals {
    holders: FxHashMap<Atom, GlobalCell>,
    stored: FxHashMap<Atom, Flat>,
}

impl State for Globals {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        snapshot(self)
    }

    fn bytes(&self) -> usize {
        self.stored.values().map(Flat::bytes).sum()
    }

    fn duplicate(&self) -> Option<Box<dyn State>> {
        Some(Box::new(Self { stored: self.stored.clone(), ..Self::default() }))
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.holders.keys().chain(self.stored.keys()).for_each(|&name| marks.word(name.into()));
        self.stored.values().for_each(|value| marks.words(value.words()));
    }

    fn visit_roots(&mut self, _: &Store, visit: &mut dyn FnMut(&mut Cell)) {
        self.holders.values_mut().for_each(|holder| visit(&mut holder.pair));
    }

    fn end_query(&mut self, store: &mut Store) {
        for (name, holder) in self.holders.drain() {
            let kept = stored_value(store, holder.pair);
            self.stored
                .extend(kept.filter(|flat| store.claim(flat.bytes()).is_ok()).map(|flat| (name, flat)));
        }
    }
}

/// Gives a copy of a machine the values that the original has on its heap.
pub(crate) fn copy_globals(original: &mut Machine, copy: &mut Machine) {
    let (globals, store) = original.state::<Globals>();
    for (&name, &holder) in &globals.holders {
        let flat = stored_value(store, holder.pair);
        let (own, store) = copy.state::<Globals>();
        own.stored.extend(flat.inspect(|flat| store.charge(flat.bytes())).map(|flat| (name, flat)));
    }
}

/// Must come before a term is changed for good, since that term may be part of a global variable's value.
pub(super) fn note_lasting_assignment(m: &mut Machine) {
    let has_values = m.existing_state::<Globals>().is_some_and(|globals| !globals.holders.is_empty());
    m.env.revision += u64::from(has_values);
}

fn stored_value(store: &mut Store, holder: Cell) -> Option<Flat> {
    store.flatten(value_in(store, holder)?, Attributes::Keep).ok()
}

fn value_in(store: &Store, holder: Cell) -> Option<Cell> {
    store.matching(holder, Atom::DOT).and_then(|[value, tail]| (tail == Cell::NIL).then_some(value))
}

impl Machine {
    /// A copy of a term that backtracking will not drop.
    pub fn lasting_copy(&mut self, term: Cell) -> Fallible<Cell> {
        let term = self.store.deref(term);
        if term.is_immediate() {
            return Ok(term);
        }
        let copy = self
            .store
            .with_flat_words(term, Attributes::Keep, |store, words| Ok(store.restore_words(words)))?;
        self.freeze_heap();
        Ok(copy)
    }

    /// The term itself, which backtracking will no longer drop. The solver's variables cannot outlive their
    /// constraints, so while there are any, it is a copy.
    pub fn lasting_link(&mut self, term: Cell) -> Fallible<Cell> {
        if self.store.constraints.is_some() {
            return self.lasting_copy(term);
        }
        self.freeze_heap();
        Ok(self.store.deref(term))
    }
}

/// The holder of a global variable, which is made if need be.
fn holder(m: &mut Machine, name: Atom, will_trail: bool) -> Cell {
    let (globals, store) = m.state::<Globals>();
    if let Some(holder) = globals.holders.get_mut(&name) {
        holder.is_trailed |= will_trail;
        return holder.pair;
    }
    let pair = match globals.stored.get(&name) {
        Some(flat) => {
            let value = store.restore(flat);
            store.cons(value, Cell::NIL)
        }
        None => store.cons(Cell::NIL, Cell::TRUE),
    };
    store.release(globals.stored.remove(&name).map_or(0, |flat| flat.bytes()));
    globals.holders.insert(name, GlobalCell { pair, is_trailed: will_trail });
    m.freeze_heap();
    pair
}

/// %! nb_setval(+Name, +Value) is det.
/// Gives the global variable Name a copy of Value. Backtracking does not undo it.
pub(crate) fn nb_setval(m: &mut Machine, name: Atom, value: Cell) -> Fallible<()> {
    m.lasting_copy(value).map(|value| set_for_good(m, name, [value, Cell::NIL]))
}

/// %! nb_linkval(+Name, +Value) is det.
/// As `nb_setval/2`, but with Value itself, so that backtracking may undo the bindings within it.
pub(crate) fn nb_linkval(m: &mut Machine, name: Atom, value: Cell) -> Fallible<()> {
    m.lasting_link(value).map(|value| set_for_good(m, name, [value, Cell::NIL]))
}

/// A holder that backtracking could still change is left to it, and a new one takes its place.
#[inline]
fn set_for_good(m: &mut Machine, name: Atom, [value, tail]: [Cell; 2]) {
    m.env.revision += 1;
    let (globals, store) = m.state::<Globals>();
    if let Some(GlobalCell { pair, is_trailed: false }) = globals.holders.get(&name) {
        store.heap.set(pair.index(), value);
        store.heap.set(pair.index() + 1, tail);
    } else {
        store.release(globals.stored.remove(&name).map_or(0, |flat| flat.bytes()));
        globals.holders.insert(name, GlobalCell { pair: store.cons(value, tail), is_trailed: false });
        m.freeze_heap();
    }
}

/// %! b_setval(+Name, +Value) is det.
/// Gives the global variable Name a Value, until backtracking.
pub(crate) fn b_setval(m: &mut Machine, name: Atom, value: Cell) -> Fallible<()> {
    let place = holder(m, name, true).index();
    m.store.assign(place, value);
    if m.store.cells().at(place + 1) != Cell::NIL {
        m.store.assign(place + 1, Cell::NIL);
    }
    Ok(())
}

/// The value of a global variable, if it has one.
pub(super) fn global(m: &mut Machine, name: Atom) -> Option<Cell> {
    m.note_use(Dependency::Environment);
    let holder = holder(m, name, false);
    value_in(&m.store, holder)
}

/// %! nb_getval(+Name, -Value) is det.
/// %! b_getval(+Name, -Value) is det.
/// Value is that of the global variable Name. It is an error if it has none.
pub(crate) fn getval(m: &mut Machine, name: Atom, value: Cell) -> Fallible<bool> {
    let current = global(m, name).ok_or_else(|| Fault::existence("variable", name.into()))?;
    Ok(m.unify(value, current))
}

/// %! nb_current(?Name, ?Value) is nondet.
/// True when the global variable Name has this Value.
pub(crate) fn nb_current(m: &mut Machine, name: Cell, value: Cell) -> Fallible<Outcome> {
    let (globals, _) = m.state::<Globals>();
    let known = globals.holders.keys().chain(globals.stored.keys()).map(|&known| [known.into(); 2]);
    let mut names: Vec<[Cell; 2]> = known.filter(|known| name.is_variable() || name == known[0]).collect();
    sort_by_keys(&m.store, &mut names, false)?;
    let mut rows = Vec::new();
    for known in names.iter().filter_map(|known| known[0].as_atom()) {
        rows.extend(global(m, known).map(|value| [known.into(), value]));
    }
    Ok(m.one_row_of([name, value], rows))
}

/// %! nb_delete(+Name) is det.
/// Leaves the global variable Name without a value.
pub(crate) fn nb_delete(m: &mut Machine, name: Atom) {
    set_for_good(m, name, [Cell::NIL, Cell::TRUE]);
}
