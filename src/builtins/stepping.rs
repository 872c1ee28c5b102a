//! One step of resolution at a time, for the interpreter in the prelude. Each charges what the engine would.

use super::arguments::{Head, Items};
use crate::compile::Goal;
use crate::database::MetaArgument;
use crate::machine::{Machine, Outcome};
use crate::term::{Atom, Cell, Fallible};

/// The guards that a body opens with, as a conjunction, and the rest of it.
fn split_guards(m: &mut Machine, mut body: Cell) -> [Cell; 2] {
    let mut guards = Cell::TRUE;
    loop {
        let (first, rest) = match Goal::of(m.store.cells(), body) {
            Goal::And(first, rest) => (first, rest),
            _ => (body, Cell::TRUE),
        };
        if !Goal::of(m.store.cells(), first).is_guard() {
            return [guards, body];
        }
        (guards, body) = (m.store.compound(Atom::COMMA, &[guards, first]), rest);
    }
}

/// %! matching_clauses(:Goal, -Call, -Clauses) is semidet.
/// Counts a call of Goal, unless that is a builtin's or a table's. Call is `Module:Goal` as its clauses see it, and
/// Clauses has `clause(Head, Guards, Body)` for each that may match.
/// @private
pub(crate) fn matching_clauses(m: &mut Machine, goal: Head, call: Cell, clauses: Cell) -> Fallible<bool> {
    let Some(id) = m.look_up(goal.module, goal.functor)? else { return Ok(false) };
    let (home, declaration) = (m.database[id].module, m.database[id].declaration.clone());
    if !m.database[id].has_clauses() || declaration.uncounted || declaration.table.is_some() {
        return Ok(false);
    }
    m.count(1);
    let mut arguments = m.store.cells().arguments(goal.term).to_vec();
    for (argument, mode) in arguments.iter_mut().zip(declaration.meta.as_deref().unwrap_or_default()) {
        if !matches!(mode, MetaArgument::Plain(_)) && m.store.matching::<2>(*argument, Atom::COLON).is_none()
        {
            *argument = m.store.compound(Atom::COLON, &[goal.module.into(), *argument]);
        }
    }
    let own = m.store.compound(goal.functor.name(), &arguments);
    let (mut cursor, mut found) = (m.open_clauses(id, own), Vec::new());
    while let Some(clause) = m.database[id].clauses.next(&mut cursor, m.store.cells(), &arguments) {
        let (head, body) = m.rename_clause(id, clause)?;
        let [guards, body] = split_guards(m, body);
        found.push(m.store.named("clause", &[head, guards, body]));
        m.store.watch.spend(16)?;
    }

    let (own, found) = (m.store.compound(Atom::COLON, &[home.into(), own]), m.store.list(&found));
    Ok(m.unify(call, own) && m.unify(clauses, found))
}

/// %! call_uncharged(+Guards) is semidet.
/// As `call_free/1`, for a caller that has not been charged for this call either.
/// @private
pub(crate) fn call_uncharged(_: &mut Machine, guards: Cell) -> Outcome {
    Outcome::CallFree(guards)
}

/// %! extended_goal(+Closure, +Arguments, -Goal) is det.
/// Goal is what `call/N` makes of Closure and Arguments.
/// @private
pub(crate) fn extended_goal(
    m: &mut Machine,
    closure: Cell,
    Items(arguments): Items,
    goal: Cell,
) -> Fallible<bool> {
    let extended = m.extend_goal(closure, &arguments)?;
    Ok(m.unify(goal, extended))
}
