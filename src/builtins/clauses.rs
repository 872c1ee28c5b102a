//! Adding, removing and looking at clauses.

use super::arguments::{Argument, Head};
use super::matching::{self, RuleParts, Translated};
use crate::compile::Goal;
use crate::database::{Clause, ClauseId, Definition, End, Matching, PredId};
use crate::machine::{Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault};

/// Adds a clause to a dynamic predicate.
pub(crate) fn add(m: &mut Machine, clause: Cell, end: End) -> Fallible<(PredId, ClauseId)> {
    let (clause, source) = match matching::translate(m, clause, m.module)? {
        Some(Translated { clause, written }) => {
            (clause, matching::source_of(Matching::Rule(Box::new(Clause::new(written.flat)))))
        }
        None => (clause, None),
    };
    let new = m.prepare_clause(clause, m.module)?;
    let id = m.dynamic_predicate(new.module, new.functor)?;
    Ok((id, matching::add_clause(m, id, Clause { source, ..Clause::new(new.flat) }, end)?))
}

/// %! asserta(+Clause) is det.
/// Adds Clause before the other clauses of its predicate, which must be dynamic or new.
/// @iso
pub(crate) fn asserta(m: &mut Machine, clause: Cell) -> Fallible<()> {
    add(m, clause, End::Front).map(drop)
}

/// %! assertz(+Clause) is det.
/// Adds Clause after the other clauses of its predicate, which must be dynamic or new.
/// @iso
pub(crate) fn assertz(m: &mut Machine, clause: Cell) -> Fallible<()> {
    add(m, clause, End::Back).map(drop)
}

/// %! assert(+Clause) is det.
/// The same as `assertz/1`.
pub(crate) fn assert(m: &mut Machine, clause: Cell) -> Fallible<()> {
    assertz(m, clause)
}

/// Unifies a copy of a clause with the head and the body in the first two arguments.
pub(crate) fn unify_clause(m: &mut Machine, id: PredId, clause: ClauseId) -> Fallible<bool> {
    let (head, body) = (m.argument(0), m.argument(1));
    if m.program[id].clauses[clause].matching().is_none() {
        return Ok(m.unify_clause(id, clause, head, body));
    }
    Ok(matching::inspected(m, id, clause).is_some_and(|own| m.unify(head, own.0) && m.unify(body, own.1)))
}

/// The predicate whose clauses `clause/2` may show, if there is one.
pub(crate) fn inspectable(m: &mut Machine, head: Head, body: Cell) -> Fallible<Option<PredId>> {
    if !body.is_variable() && m.store.cells().functor(body).is_none() {
        return Err(Fault::type_error("callable", body));
    }
    let Some(id) = m.look_up(head.module, head.functor)? else { return Ok(None) };
    let predicate = &m.program[id];
    match predicate.definition() {
        Definition::Dynamic => Ok(Some(id)),
        Definition::Static if !m.env.flags.iso && !predicate.declaration.uncounted => Ok(Some(id)),
        _ => {
            let indicator = m.predicate_indicator(predicate.module, head.functor);
            Err(Fault::permission("access", "private_procedure", indicator))
        }
    }
}

/// %! clause(+Head, ?Body) is nondet.
/// True when `Head :- Body` unifies with a clause. The body of a fact is `true`, and that of
/// `Head, Guard => Body` is `Guard, !, Body`.
/// @iso
pub(crate) fn clause(m: &mut Machine, head: Head, body: Cell) -> Fallible<Outcome> {
    let Some(id) = inspectable(m, head, body)? else { return Ok(Outcome::False) };
    m.set_argument(0, head.term);
    m.inspect_clauses(id, 2, |m, id, clause| unify_clause(m, id, clause).map(Outcome::from))
}

/// The dynamic predicate that a head refers to, if there is one. Any other kind is an error.
fn removable(m: &mut Machine, head: Head) -> Fallible<Option<PredId>> {
    let is_dynamic = |m: &Machine, id: PredId| m.program[id].definition() == Definition::Dynamic;
    if let Some(id) = m.program.database.find(head.module, head.functor).filter(|&id| is_dynamic(m, id)) {
        return m.check_thawed(id).map(|()| Some(id));
    }
    let own = if m.program.database.is_library(head.module) {
        m.look_up(head.module, head.functor)?
    } else {
        m.look_up_in_program(head.module, head.functor)
    };
    match own {
        Some(id) if is_dynamic(m, id) => m.check_thawed(id).map(|()| Some(id)),
        None if !m.is_protected(head.functor) => Ok(None),
        _ if m.env.flags.iso || own.is_none() => Err(m.refuse_change(head.module, head.functor)),
        _ => Err(Fault::permission(
            "access",
            "private_procedure",
            m.predicate_indicator(head.module, head.functor),
        )),
    }
}

/// %! retract(+Clause) is nondet.
/// Removes the first clause that unifies with Clause, and on backtracking the next. A `=>` rule is removed by a
/// `=>` term.
/// @iso
pub(crate) fn retract(m: &mut Machine, clause: Cell) -> Fallible<Outcome> {
    let (module, clause) = m.strip_module(clause, m.module);
    m.module = module;
    if let Some(rule) = RuleParts::of(&m.store, clause).filter(|_| !m.env.flags.iso) {
        return retract_rule(m, rule);
    }
    let (head, body) = Goal::split_clause(m.store.cells(), clause);
    let head = Head::read(m, head)?;
    let Some(id) = removable(m, head)? else { return Ok(Outcome::False) };
    m.set_argument(0, head.term);
    m.set_argument(1, body);
    m.inspect_clauses(id, 2, |m, id, clause| {
        // A clause that has gone since the call began is still an answer, as it is for any other call.
        let unified = m.program[id].clauses[clause].matching().is_none() && unify_clause(m, id, clause)?;
        if unified {
            m.erase_clause(id, clause);
        }
        Ok(unified.into())
    })
}

fn retract_rule(m: &mut Machine, mut rule: RuleParts) -> Fallible<Outcome> {
    let head = Head::read(m, rule.head)?;
    let Some(id) = removable(m, head)? else { return Ok(Outcome::False) };
    rule.head = head.term;
    let rule = rule.term(&mut m.store);
    m.set_argument(0, head.term);
    m.set_argument(1, rule);
    m.inspect_clauses(id, 2, |m, id, clause| {
        let unified = matching::written_rule(m, id, clause).is_some_and(|own| m.unify(m.argument(1), own));
        if unified {
            m.erase_clause(id, clause);
        }
        Ok(unified.into())
    })
}

/// %! retractall(+Head) is det.
/// Removes every clause whose head unifies with Head. A predicate that is new becomes dynamic.
/// @iso
pub(crate) fn retractall(m: &mut Machine, head: Head) -> Fallible<Outcome> {
    let inherited = m.look_up_in_program(head.module, head.functor);
    let id = match inherited.filter(|&id| m.program[id].definition() == Definition::Dynamic) {
        Some(id) => m.check_thawed(id).map(|()| id)?,
        None => m.dynamic_predicate(head.module, head.functor)?,
    };
    let mut cursor = m.open_clauses(id, head.term);
    let top = m.store.heap.top();
    while let Some(clause) =
        m.program[id].clauses.next(&mut cursor, m.store.cells(), m.store.cells().arguments(head.term))
    {
        let Some((own, _)) = matching::inspected(m, id, clause) else { continue };
        match m.store.tentatively(|store| store.try_unify(head.term, own)) {
            Some(true) => _ = m.erase_clause(id, clause),
            Some(false) => {}
            None => return Ok(retract_one_by_one(m, head)),
        }
        m.store.heap.truncate(top);
        m.store.budget.spend(16)?;
    }
    Ok(Outcome::True)
}

/// For a head whose attributed variables have a say.
fn retract_one_by_one(m: &mut Machine, head: Head) -> Outcome {
    let [body, reference] = [m.store.variable(), m.store.variable()];
    let qualified = m.store.compound(Atom::COLON, &[head.module.into(), head.term]);
    let goals =
        [m.library_goal("clause", &[qualified, body, reference]), m.library_goal("erase", &[reference])];
    let each =
        goals.into_iter().rfold(Atom::FAIL.into(), |rest, goal| m.store.compound(Atom::COMMA, &[goal, rest]));
    Outcome::CallFree(m.store.compound(Atom::NOT_PROVABLE, &[each]))
}
