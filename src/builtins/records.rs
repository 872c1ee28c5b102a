//! References to clauses, and the recorded database, whose records are the clauses of one hidden predicate.
//!
//! A reference is `'$clause'(Predicate, Clause, Birth)`. The generation of its birth tells a clause from any
//! later one that has its number.

use rustc_hash::FxHashMap;

use super::arguments::{Argument, Head};
use super::clauses::{add, inspectable, unify_clause};
use crate::database::{Clause, ClauseId, Definition, End, Generation, PredId};
use crate::machine::{Machine, Outcome, State};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Fault, Flat, Functor, Store};

fn reference(m: &mut Machine, id: PredId, clause: ClauseId) -> Cell {
    let birth = m.database[id].clauses.birth(clause).unwrap_or_default();
    m.store.named("$clause", &[id.0.into(), clause.0.into(), birth.0 as i64].map(Cell::small))
}

/// The clause that a reference stands for, unless that has been erased.
pub(crate) struct Referred(Option<(PredId, ClauseId)>);

impl Argument for Referred {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let parts = m.store.atoms.find("$clause").and_then(|name| m.store.matching::<3>(term, name));
        let Some([Some(id), Some(clause), Some(birth)]) = parts.map(|parts| parts.map(Cell::as_small)) else {
            return Err(Fault::expected("db_reference", term));
        };
        let id = u32::try_from(id).ok().filter(|&id| (id as usize) < m.database.ids().len()).map(PredId);
        let found = id.zip(u32::try_from(clause).ok().map(ClauseId));
        Ok(Self(
            found.filter(|&(id, clause)| {
                m.database[id].clauses.birth(clause) == Some(Generation(birth as u64))
            }),
        ))
    }
}

fn add_with_reference(m: &mut Machine, clause: Cell, end: End, result: Cell) -> Fallible<bool> {
    if !result.is_variable() {
        return Err(Fault::uninstantiation(result));
    }
    let (id, clause) = add(m, clause, end)?;
    let reference = reference(m, id, clause);
    Ok(m.unify(result, reference))
}

/// %! asserta(+Clause, -Reference) is det.
/// As `asserta/1`. Reference stands for the new clause in `erase/1` and `clause/3`.
pub(crate) fn asserta(m: &mut Machine, clause: Cell, reference: Cell) -> Fallible<bool> {
    add_with_reference(m, clause, End::Front, reference)
}

/// %! assertz(+Clause, -Reference) is det.
/// %! assert(+Clause, -Reference) is det.
/// As `assertz/1`. Reference stands for the new clause in `erase/1` and `clause/3`.
pub(crate) fn assertz(m: &mut Machine, clause: Cell, reference: Cell) -> Fallible<bool> {
    add_with_reference(m, clause, End::Back, reference)
}

/// %! erase(+Reference) is semidet.
/// Removes the clause or the record that Reference stands for. It fails if that is gone already.
pub(crate) fn erase(m: &mut Machine, Referred(found): Referred) -> Fallible<bool> {
    let Some((id, clause)) = found else { return Ok(false) };
    if m.database[id].definition() != Definition::Dynamic || m.database.is_library(m.database[id].module) {
        return Err(m.refuse_change(m.database[id].module, m.database[id].functor));
    }
    Ok(m.erase_clause(id, clause))
}

/// Unifies the first two arguments with a clause, and the third with its reference.
fn unify_with_reference(m: &mut Machine, id: PredId, clause: ClauseId) -> Fallible<Outcome> {
    let reference = reference(m, id, clause);
    Ok((unify_clause(m, id, clause) && m.unify(m.argument(2), reference)).into())
}

/// %! clause(?Head, ?Body, ?Reference) is nondet.
/// As `clause/2`, where Reference stands for the clause. Either it or Head must be known.
pub(crate) fn clause(m: &mut Machine, head: Cell, body: Cell, reference: Cell) -> Fallible<Outcome> {
    if reference.is_variable() {
        let head = Head::read(m, head)?;
        let Some(id) = inspectable(m, head, body)? else { return Ok(Outcome::False) };
        m.set_argument(0, head.term);
        return m.inspect_clauses(id, 3, unify_with_reference);
    }
    let Referred(Some((id, clause))) = Referred::read(m, reference)? else { return Ok(Outcome::False) };
    m.set_argument(0, m.strip_module(head, m.module).1);
    Ok(unify_clause(m, id, clause).into())
}

/// %! instance(+Reference, -Term) is semidet.
/// Term is a copy of the record, or of the clause `Head :- Body`, that Reference stands for.
pub(crate) fn instance(m: &mut Machine, Referred(found): Referred, term: Cell) -> bool {
    let Some((id, clause)) = found else { return false };
    let (head, body) = m.rename_clause(id, clause);
    let own = if id == records(m) {
        m.store.cells().argument(head, 1)
    } else {
        m.store.compound(Atom::NECK, &[head, body])
    };
    m.unify(term, own)
}

/// The predicate `'$records':'$records'(Key, Term)`.
fn records(m: &mut Machine) -> PredId {
    let name = m.store.intern("$records");
    let id = m.database.intern(&mut m.store, name, Functor::new(name, 2));
    if m.database[id].definition() != Definition::Dynamic {
        m.declare(id, |declaration| declaration.definition = Definition::Dynamic);
    }
    id
}

/// An atom, a small integer, or the functor of a compound term.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(Cell);

impl Argument for Key {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        match m.store.cells().functor(term) {
            _ if term.is_immediate() => Ok(Self(term)),
            Some(functor) => Ok(Self(functor.cell())),
            None => Err(Fault::expected("key", term)),
        }
    }
}

impl Key {
    fn term(self, store: &mut Store) -> Cell {
        self.0.as_functor().map_or(self.0, |functor| store.skeleton(functor))
    }
}

fn record(m: &mut Machine, key: Key, term: Cell, end: End) -> Fallible<bool> {
    let (id, key) = (records(m), key.term(&mut m.store));
    let head = m.store.compound(m.database[id].functor.name(), &[key, term]);
    let new = m.prepare_clause(head, m.database[id].module)?;
    let clause = m.add_clause(id, Clause::new(new.flat), end)?;
    let reference = reference(m, id, clause);
    Ok(m.arity() == 2 || m.unify(m.argument(2), reference))
}

/// %! recorda(+Key, @Term) is det.
/// %! recorda(+Key, @Term, -Reference) is det.
/// Stores a copy of Term before the others under Key, of which only the name and the arity count.
pub(crate) fn recorda(m: &mut Machine, key: Key, term: Cell) -> Fallible<bool> {
    record(m, key, term, End::Front)
}

/// %! recordz(+Key, @Term) is det.
/// %! recordz(+Key, @Term, -Reference) is det.
/// Stores a copy of Term after the others under Key, of which only the name and the arity count.
pub(crate) fn recordz(m: &mut Machine, key: Key, term: Cell) -> Fallible<bool> {
    record(m, key, term, End::Back)
}

/// %! recorded(?Key, ?Term) is nondet.
/// %! recorded(?Key, ?Term, ?Reference) is nondet.
/// Term is stored under Key.
pub(crate) fn recorded(m: &mut Machine, key: Cell, term: Cell) -> Fallible<Outcome> {
    let id = records(m);
    let reference = if m.arity() == 3 { m.argument(2) } else { m.store.variable() };
    let head = m.store.compound(m.database[id].functor.name(), &[key, term]);
    for (position, argument) in [head, Cell::TRUE, reference].into_iter().enumerate() {
        m.set_argument(position, argument);
    }
    if reference.is_variable() {
        m.inspect_clauses(id, 3, unify_with_reference)
    } else {
        clause(m, head, Cell::TRUE, reference)
    }
}

/// The values of `flag/3`.
#[derive(Clone, Default)]
struct Counters(FxHashMap<Key, Flat>);

impl State for Counters {
    fn duplicate(&self, store: &mut Store) -> Option<Box<dyn State>> {
        store.charge(self.0.values().map(Flat::bytes).sum());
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
pub(crate) fn get_flag(m: &mut Machine, key: Key, value: Cell) -> bool {
    let (Counters(values), store) = m.state();
    let own = values.get(&key).map_or(Cell::count(0), |flat| store.restore(flat));
    m.unify(value, own)
}

/// %! set_flag(+Key, +Value) is det.
/// Gives Key an atom or a number as its Value. Backtracking does not undo it.
pub(crate) fn set_flag(m: &mut Machine, key: Key, value: Cell) -> Fallible<()> {
    if value.as_atom().is_none() && m.store.cells().number(value).is_none() {
        return Err(Fault::expected("flag_value", value));
    }
    let (Counters(values), store) = m.state();
    let flat = store.flatten(value, Attributes::Drop)?;
    store.claim(flat.bytes())?;
    store.release(values.insert(key, flat).map_or(0, |old| old.bytes()));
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
