//! Clauses as whole terms, whichever neck they have.

use super::arguments::{Argument, Head};
use super::clauses::inspectable;
use super::matching::{inspected, written_rule};
use super::references::{Referred, reference};
use crate::database::{ClauseId, PredId};
use crate::machine::{Machine, Outcome};
use crate::term::{Atom, Cell, Fallible};

/// Unifies the second argument with a clause, if the first would unify with its head.
fn unify_rule(m: &mut Machine, id: PredId, clause: ClauseId) -> bool {
    let Some((head, body)) = inspected(m, id, clause) else { return false };
    let rule = written_rule(m, id, clause).unwrap_or_else(|| {
        if body == Cell::TRUE { head } else { m.store.compound(Atom::NECK, &[head, body]) }
    });
    m.store.can_unify(m.argument(0), head) && m.unify(m.argument(1), rule)
}

/// %! rule(+Head, ?Rule) is nondet.
/// %! rule(?Head, ?Rule, ?Reference) is nondet.
/// Rule is a clause whose head would unify with Head, which is left as it is: a fact, `Head :- Body` or a `=>` rule.
/// Reference is as for `clause/3`.
pub(crate) fn rule(m: &mut Machine, head: Cell, _rule: Cell, given: Option<Cell>) -> Fallible<Outcome> {
    if let Some(given) = given.filter(|given| !given.is_variable()) {
        let Referred(Some((id, clause))) = Referred::read(m, given)? else { return Ok(Outcome::False) };
        m.set_argument(0, m.strip_module(head, m.module).1);
        return Ok(unify_rule(m, id, clause).into());
    }
    let head = Head::read(m, head)?;
    let Some(id) = inspectable(m, head, Cell::TRUE)? else { return Ok(Outcome::False) };
    let given = given.unwrap_or_else(|| m.store.variable());
    m.set_argument(0, head.term);
    m.set_argument(2, given);
    m.inspect_clauses(id, 3, |m, id, clause| {
        let reference = reference(m, id, clause);
        Ok((unify_rule(m, id, clause) && m.unify(m.argument(2), reference)).into())
    })
}
