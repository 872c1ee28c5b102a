//! CLP(Q) and CLP(R): `{}/1`, and what `prelude/builtins/clpq.pl` asks of the simplex. Field is `clpq` or `clpr`.

use super::arguments::ProperList;
use crate::constraints::Constraints;
use crate::linear::{Detail, LinearPosting, Postponed, field_name, field_named, number_term};
use crate::machine::{Machine, Outcome};
use crate::simplex::{Effort, Failure, Field, Optimum, Row, Solved};
use crate::term::{Atom, Cell, Fallible, Fault, Tag};

/// The numbers that a module has chosen, by the library that it has imported.
fn field_in(m: &mut Machine, module: Atom) -> Fallible<Field> {
    m.field_in(module).ok_or_else(|| {
        let library = m.store.atom("clpq");
        Fault::existence("import", library).with_message("load library(clpq) or library(clpr) first")
    })
}

fn named(m: &Machine, name: Atom) -> Field {
    field_named(m.store.text(name)).unwrap_or(Field::Rationals)
}

/// %! '{}'(+Constraints) is nondet.
/// Constraints hold, over the rationals after `use_module(library(clpq))` and over the reals after
/// `use_module(library(clpr))`. They are `=`, `=:=`, `=\=`, `<`, `=<`, `>` and `>=`, joined by `,` and `;`, between
/// expressions with `+ - * / ^ pow exp abs min max sin cos tan`. Variables that they fix are bound. One that is not
/// linear waits until it is.
pub(crate) fn braces(m: &mut Machine, constraints: Cell) -> Fallible<Outcome> {
    let field = field_in(m, m.module)?;
    post_in(m, field, constraints)
}

/// %! linear_post(+Field, +Constraints) is nondet.
/// @private
pub(crate) fn post(m: &mut Machine, field: Atom, constraints: Cell) -> Fallible<Outcome> {
    post_in(m, named(m, field), constraints)
}

fn post_in(m: &mut Machine, field: Field, constraints: Cell) -> Fallible<Outcome> {
    let (postponed, rest) = match m.open_simplex(field, |posting| posting.constraints(constraints))? {
        Some(Some(stop)) => stop,
        ending => return Ok(ending.is_some().into()),
    };
    let (field, rest) = (m.store.atom(field_name(field)), m.store.list(rest.as_slice()));
    Ok(Outcome::CallFree(match postponed {
        Postponed::Either(either, or) => m.library_goal("linear_either", &[field, either, or, rest]),
        Postponed::Nonlinear(given, shown) => m.library_goal("linear_later", &[field, given, shown, rest]),
    }))
}

/// %! linear_field(+Module, -Field) is det.
/// @private
pub(crate) fn field(m: &mut Machine, module: Atom, name: Cell) -> Fallible<bool> {
    let field = field_in(m, module)?;
    let field = m.store.atom(field_name(field));
    Ok(m.unify(name, field))
}

/// %! clp_type(@Variable, -Library) is semidet.
/// Library is `clpq` or `clpr`, whichever has constrained Variable.
pub(crate) fn clp_type(m: &mut Machine, variable: Cell, library: Cell) -> Fallible<bool> {
    let field = |posting: &mut LinearPosting<'_>| {
        Ok(variable.is(Tag::Attributed).then(|| posting.field_at(variable.index())).flatten())
    };
    Ok(m.open_simplex(Field::Rationals, field)?.flatten().is_some_and(|field| {
        let name = m.store.atom(field_name(field));
        m.unify(library, name)
    }))
}

/// %! ordering(+Order) is det.
/// Order is a list of variables, or `A < B` for `[A, B]`, or `A > B` for `[B, A]`. Answers and `dump/3` then solve their
/// equations for the first of them that they can. A later call takes precedence.
pub(crate) fn ordering(m: &mut Machine, order: Cell) -> Fallible<bool> {
    let terms = match (m.store.matching(order, Atom::LESS), m.store.matching(order, Atom::GREATER)) {
        (Some([first, second]), _) | (_, Some([second, first])) => vec![first, second],
        _ => m.store.items(order)?,
    };
    let field = field_in(m, m.module)?;
    Ok(m.open_simplex(field, |posting| terms.iter().rev().try_for_each(|&term| posting.renew(term)))?
        .is_some())
}

/// %! linear_waits(+Field, +Expression) is semidet.
/// Expression is not linear yet.
/// @private
pub(crate) fn waits(m: &mut Machine, field: Atom, expression: Cell) -> Fallible<bool> {
    Ok(matches!(m.open_simplex(named(m, field), |posting| posting.row_of(expression))?, Some(None)))
}

fn linear_row(posting: &mut LinearPosting<'_>, expression: Cell) -> Solved<Row> {
    posting
        .row_of(expression)?
        .ok_or_else(|| Fault::instantiation().with_message("an expression is not linear").into())
}

/// %! linear_maximize(+Field, +Expression) is semidet.
/// @private
pub(crate) fn maximize(m: &mut Machine, field: Atom, expression: Cell) -> Fallible<bool> {
    let maximize = |posting: &mut LinearPosting<'_>| {
        let objective = linear_row(posting, expression)?;
        posting.simplex().maximize(&objective)
    };
    Ok(m.open_simplex(named(m, field), maximize)?.is_some())
}

/// %! linear_bound(+Field, +Side, +Expression, +Shown, +Tolerance, -Result) is semidet.
/// Result is `Bound-Vertex`, where Side is `inf` or `sup`, and Vertex has the values of the list Shown. Unless Tolerance is
/// `none`, those are integers.
/// @private
pub(crate) fn bound(
    m: &mut Machine,
    field: Atom,
    side: Atom,
    expression: Cell,
    ProperList(shown): ProperList,
    tolerance: Cell,
    result: Cell,
) -> Fallible<bool> {
    let (field, is_lower, is_integral) =
        (named(m, field), m.store.text(side) == "inf", tolerance.as_atom().is_none());
    let search = |posting: &mut LinearPosting<'_>| {
        let objective = linear_row(posting, expression)?;
        let objective = if is_lower { objective.negated() } else { objective };
        let mut rows = Vec::with_capacity(shown.len());
        for &term in &shown {
            // A variable without constraints is left without.
            let is_plain = posting.store.deref(term).is(Tag::Reference);
            rows.push(if is_plain { Row::ZERO } else { linear_row(posting, term)? });
        }
        let found = if is_integral {
            let tolerance = linear_row(posting, tolerance)?.value();
            posting.simplex().integer_supremum(&objective, &rows, &tolerance)?
        } else {
            posting.simplex().supremum(&objective, &rows)?
        };
        found.ok_or(Failure::Conflict)
    };
    let Some(Optimum { value, vertex }) = m.open_simplex(field, search)? else { return Ok(false) };
    let (store, vertex_field) = (&mut m.store, if is_integral { Field::Rationals } else { field });
    let values = vertex
        .iter()
        .map(|value| number_term(store, vertex_field, value))
        .collect::<Fallible<Vec<Cell>>>()?;
    let parts =
        [number_term(store, field, &if is_lower { value.negated() } else { value })?, store.list(&values)];
    let found = store.structure(Atom::MINUS, &parts);
    Ok(m.unify(result, found))
}

/// %! linear_project(+Variables) is det.
/// Turns the constraints on Variables into goals, until backtracking, however long it takes to leave out all others.
/// @private
pub(crate) fn project(m: &mut Machine, variables: Cell) -> Fallible<()> {
    Constraints::detach_in(&mut m.store, &[variables], Detail::Goals(Effort::Complete))?;
    m.open_simplex(Field::Rationals, |_| Ok(())).map(drop)
}
