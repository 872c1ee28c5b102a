//! The recorded database, whose records are the clauses of one hidden predicate.

use super::arguments::Argument;
use super::references::{Referred, clause, reference, unify_with_reference};
use crate::database::{Clause, Definition, End, PredId};
use crate::machine::{Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Store};

/// The name of that predicate and of its module.
pub(super) const RECORDS: &str = "$records";

/// The predicate `'$records':'$records'(Key, Term)`.
fn records(m: &mut Machine) -> PredId {
    let name = m.store.intern(RECORDS);
    let id = m.program.database.intern(&mut m.store, name, Functor::new(name, 2));
    if m.program[id].definition() != Definition::Dynamic {
        // Having no records is the same before and after.
        let revision = m.env.revision;
        m.declare(id, |declaration| declaration.definition = Definition::Dynamic);
        m.env.revision = revision;
    }
    id
}

/// An atom, a small integer, or the functor of a compound term.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RecordKey(pub Cell);

impl Argument for RecordKey {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        match m.store.cells().functor(term) {
            _ if term.is_immediate() => Ok(Self(term)),
            Some(functor) => Ok(Self(functor.cell())),
            None => Err(Fault::expected("key", term)),
        }
    }
}

impl RecordKey {
    pub fn term(self, store: &mut Store) -> Cell {
        self.0.as_functor().map_or(self.0, |functor| store.skeleton(functor))
    }
}

fn record(m: &mut Machine, key: RecordKey, term: Cell, end: End, result: Option<Cell>) -> Fallible<bool> {
    let (id, key) = (records(m), key.term(&mut m.store));
    let head = m.store.compound(m.program[id].functor.name(), &[key, term]);
    let new = m.prepare_clause(head, m.program[id].module)?;
    let clause = m.add_clause(id, Clause::new(new.flat), end)?;
    let reference = reference(m, id, clause);
    Ok(result.is_none_or(|result| m.unify(result, reference)))
}

/// %! recorda(+Key, @Term) is det.
/// %! recorda(+Key, @Term, -Reference) is det.
/// Stores a copy of Term before the others under Key, of which only the name and the arity count.
pub(crate) fn recorda(
    m: &mut Machine,
    key: RecordKey,
    term: Cell,
    reference: Option<Cell>,
) -> Fallible<bool> {
    record(m, key, term, End::Front, reference)
}

/// %! recordz(+Key, @Term) is det.
/// %! recordz(+Key, @Term, -Reference) is det.
/// Stores a copy of Term after the others under Key, of which only the name and the arity count.
pub(crate) fn recordz(
    m: &mut Machine,
    key: RecordKey,
    term: Cell,
    reference: Option<Cell>,
) -> Fallible<bool> {
    record(m, key, term, End::Back, reference)
}

/// %! recorded(?Key, ?Term) is nondet.
/// %! recorded(?Key, ?Term, ?Reference) is nondet.
/// Term is stored under Key.
pub(crate) fn recorded(m: &mut Machine, key: Cell, term: Cell, reference: Option<Cell>) -> Fallible<Outcome> {
    let id = records(m);
    let reference = reference.unwrap_or_else(|| m.store.variable());
    let head = m.store.compound(m.program[id].functor.name(), &[key, term]);
    for (position, argument) in [head, Cell::TRUE, reference].into_iter().enumerate() {
        m.set_argument(position, argument);
    }
    if reference.is_variable() {
        m.inspect_clauses(id, 3, unify_with_reference)
    } else {
        clause(m, head, Cell::TRUE, reference)
    }
}

/// %! instance(+Reference, -Term) is semidet.
/// Term is a copy of the record, or of the clause `Head :- Body`, that Reference stands for.
pub(crate) fn instance(m: &mut Machine, Referred(found): Referred, term: Cell) -> Fallible<bool> {
    let Some((id, clause)) = found else { return Ok(false) };
    let Some((head, body)) = super::matching::inspected(m, id, clause) else { return Ok(false) };
    let own = if id == records(m) {
        m.store.cells().argument(head, 1)
    } else {
        m.store.compound(Atom::NECK, &[head, body])
    };
    Ok(m.unify(term, own))
}
