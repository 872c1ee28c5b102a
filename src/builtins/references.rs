//! References to clauses.
//!
//! A reference is `'$clause'(Predicate, Clause, Birth)`. The generation of its birth tells a clause from any
//! later one that has its number.

use super::arguments::{Argument, Head};
use super::clauses::{add, inspectable, unify_clause};
use crate::database::{ClauseId, Definition, End, Generation, PredId};
use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Fallible, Fault};

pub(super) fn reference(m: &mut Machine, id: PredId, clause: ClauseId) -> Cell {
    let birth = m.program[id].clauses.birth(clause).unwrap_or_default();
    m.store.named("$clause", &[id.0.into(), clause.0.into(), birth.0 as i64].map(Cell::small))
}

/// The clause that a reference stands for, unless that has been erased.
pub(crate) struct Referred(pub Option<(PredId, ClauseId)>);

impl Argument for Referred {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let parts = m.store.atoms.find("$clause").and_then(|name| m.store.matching::<3>(term, name));
        let Some([Some(id), Some(clause), Some(birth)]) = parts.map(|parts| parts.map(Cell::as_small)) else {
            return Err(Fault::expected("db_reference", term));
        };
        let id =
            u32::try_from(id).ok().filter(|&id| (id as usize) < m.program.database.ids().len()).map(PredId);
        let found = id.zip(u32::try_from(clause).ok().map(ClauseId));
        Ok(Self(
            found.filter(|&(id, clause)| {
                m.program[id].clauses.birth(clause) == Some(Generation(birth as u64))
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
    if m.program[id].definition() != Definition::Dynamic
        || m.program.database.is_library(m.program[id].module)
    {
        return Err(m.refuse_change(m.program[id].module, m.program[id].functor));
    }
    m.check_thawed(id).map(|()| m.erase_clause(id, clause))
}

/// Unifies the first two arguments with a clause, and the third with its reference.
pub(super) fn unify_with_reference(m: &mut Machine, id: PredId, clause: ClauseId) -> Fallible<Outcome> {
    let reference = reference(m, id, clause);
    Ok((unify_clause(m, id, clause)? && m.unify(m.argument(2), reference)).into())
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
    unify_clause(m, id, clause).map(Outcome::from)
}
