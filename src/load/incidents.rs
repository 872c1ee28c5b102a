//! The report of an error that nothing caught: its place in the program, its cause and the likely fix.

use std::sync::Arc;

use super::blame::{Blame, blame, values};
use super::messages::written;
use super::recursion::runaway;
use super::rules::{Part, Rule};
use crate::builtins::declarations::Indicator;
use crate::compile::Goal;
use crate::machine::{Incident, Machine};
use crate::syntax::{Diagnostic, Source, Span};
use crate::term::{Atom, Cell, Flat, Functor, Shape};

const MOST_CALLERS: usize = 3;

enum Kind {
    /// A limit was met, or memory ran out.
    Limit,
    Unknown(Functor),
    Unbound,
    Other,
}

fn kind(m: &mut Machine, ball: Option<&Flat>) -> Kind {
    let Some(ball) = ball.map(|ball| m.store.restore(ball)) else { return Kind::Limit };
    let Some([formal, _]) = m.store.matching(ball, Atom::ERROR) else { return Kind::Other };
    let is = |term: Cell, word| m.store.view(term).as_atom() == Some(word);
    match m.store.shape(formal) {
        _ if is(formal, "instantiation_error") => Kind::Unbound,
        Shape::Compound(name, &[what]) if is(name.into(), "resource_error") && is(what, "memory") => {
            Kind::Limit
        }
        Shape::Compound(name, &[what, indicator])
            if is(name.into(), "existence_error") && is(what, "procedure") =>
        {
            Indicator::in_module(m, indicator, Atom::USER).map_or(Kind::Other, |it| Kind::Unknown(it.functor))
        }
        _ => Kind::Other,
    }
}

/// Gives `message` a place and advice. `query` is the text of the query or the directive that was running.
///
/// `None` if there is nothing to add to the message and that text.
pub(crate) fn diagnose(
    m: &mut Machine,
    incident: &Incident,
    message: &str,
    query: Option<(&Arc<Source>, Span)>,
) -> Option<Diagnostic> {
    // The report is small, and must be made even when no memory is left.
    let (top, limit) = (m.store.heap.top(), std::mem::replace(&mut m.store.memory_limit, usize::MAX));
    let diagnostic = compose(m, incident, message, query);
    m.store.memory_limit = limit;
    m.store.heap.truncate(top);
    diagnostic
}

fn compose(
    m: &mut Machine,
    incident: &Incident,
    message: &str,
    query: Option<(&Arc<Source>, Span)>,
) -> Option<Diagnostic> {
    let at = |m: &mut Machine, part: &Part| {
        part.span(m).map(|(source, span)| Diagnostic::error(&source, span, message))
    };
    let kind = kind(m, incident.ball.as_ref());
    if let Kind::Limit = kind {
        if let Some(runaway) = runaway(m, incident) {
            let diagnostic = at(m, &runaway.call)?.with_note(runaway.cause);
            return Some(diagnostic.with_hint(runaway.cure));
        }
        incident.ball.as_ref()?;
    }
    let query = query.and_then(|(source, span)| Rule::of_query(m, source, span));
    let unknown = if let Kind::Unknown(functor) = kind { Some(functor) } else { None };
    let Blame { goal, culprit, others, callers } = blame(m, incident, unknown, query.as_ref())?;

    let variables = culprit.as_ref().map(|culprit| variables(m, incident, culprit)).unwrap_or_default();
    let is_arithmetic = matches!(Goal::of(goal.cells(), goal.term), Goal::Is(..) | Goal::Compare(..));
    let is_needed = |variable: &&Variable| match variable.part.path.get(goal.path.len()) {
        Some(0) if matches!(Goal::of(goal.cells(), goal.term), Goal::Is(..)) => false,
        Some(&position) => {
            is_arithmetic || variable.value.is_variable() && is_input(m, &goal, position as usize)
        }
        None => false,
    };
    let unbound = variables
        .iter()
        .filter(is_needed)
        .find(|it| matches!(kind, Kind::Unbound) && !m.store.is_ground(it.value));
    let mut diagnostic = match unbound {
        Some(Variable { part, name, value }) => {
            let cause = match value.is_variable() {
                true => format!("`{name}` has no value yet"),
                false => format!("`{name}` is `{}`, and part of that has no value yet", written(m, *value)),
            };
            let hint = unbound_hint(m, &goal, part, name, is_arithmetic);
            at(m, part)?.with_note(cause).with_hint(hint)
        }
        None if goal.rule.predicate.is_none() && others.is_empty() => return None,
        None => {
            let bound = variables.iter().filter(|it| !it.value.is_variable());
            let bound: Vec<String> =
                bound.map(|it| format!("{} = {}", it.name, written(m, it.value))).collect();
            let note = (!bound.is_empty()).then(|| format!("here {}", bound.join(", ")));
            let hint = unknown.and_then(|_| unknown_hint(m, &goal));
            let diagnostic = note.into_iter().fold(at(m, &goal)?, Diagnostic::with_note);
            hint.into_iter().fold(diagnostic, Diagnostic::with_hint)
        }
    };
    let places: Vec<String> = others.iter().filter_map(|other| other.place(m)).collect();
    if !places.is_empty() {
        let lead =
            if unknown.is_some() { "it is also called at" } else { "or the error is that of the goal at" };
        diagnostic = diagnostic.with_note(format!("{lead} {}", places.join(", ")));
    }
    for caller in callers.iter().take(MOST_CALLERS) {
        let call = caller.source_text(m).map(|text| format!("`{text}`")).unwrap_or("the call".to_owned());
        diagnostic = diagnostic.with_note(format!("reached from {call} at {}", caller.place(m)?));
    }
    Some(diagnostic)
}

struct Variable {
    part: Part,
    name: String,
    /// On the heap.
    value: Cell,
}

/// The named variables of the culprit, with the values that they had.
fn variables(m: &mut Machine, incident: &Incident, culprit: &Part) -> Vec<Variable> {
    let functor = culprit.cells().functor(culprit.term);
    let sketch = incident.goal.as_ref().filter(|_| incident.spot.is_some() || functor == incident.culprit);
    let Some(sketch) = sketch.map(|sketch| m.store.restore(sketch)) else { return Vec::new() };
    let heap = m.store.cells();
    let mut operands: Vec<Cell> = heap.arguments(sketch).iter().map(|&operand| heap.deref(operand)).collect();
    // The compiler may have put a constant last.
    if let ([left, right], Some(first)) = (&mut operands[..], culprit.arguments().next())
        && incident.spot.is_some()
        && first.term.is_immediate()
        && first.term == *right
    {
        std::mem::swap(left, right);
    }
    let pairs =
        culprit.arguments().zip(operands).filter_map(|(argument, value)| values(&argument, heap, value));
    let pairs: Vec<(Part, Cell)> = pairs.flatten().collect();
    let mut variables: Vec<Variable> = Vec::new();
    for (part, value) in pairs {
        let (name, value) = (part.variable_name(m), m.store.deref(value));
        // The result of `is/2` does not hide the same variable in its expression.
        variables.retain(|known| known.part.term != part.term);
        variables.extend(name.map(|name| Variable { part, name, value }));
    }
    variables
}

/// Whether the goal is the library's, and every header marks this argument with one of the modes.
fn has_mode(m: &Machine, goal: &Part, position: usize, modes: &[char]) -> bool {
    let functor =
        goal.cells().functor(goal.term).filter(|&it| m.look_up_in_program(Atom::USER, it).is_none());
    functor.is_some_and(|it| crate::catalogue::has_mode(m.store.text(it.name()), it.arity(), position, modes))
}

fn is_input(m: &Machine, goal: &Part, position: usize) -> bool {
    has_mode(m, goal, position, &['+', ':'])
}

fn may_give(m: &Machine, goal: &Part, position: usize) -> bool {
    !has_mode(m, goal, position, &['+', '@'])
}

fn unbound_hint(m: &mut Machine, goal: &Part, variable: &Part, name: &str, is_arithmetic: bool) -> String {
    let mentions = |part: &Part| part.parts().any(|inner| inner.term == variable.term);
    let goals = goal.rule.body().map(|body| body.goals(false)).unwrap_or_default();
    let is_earlier = |other: &&Part| other.path < goal.path && !goal.path.starts_with(&other.path);
    let may_bind = |other: &Part| match Goal::of(other.cells(), other.term) {
        Goal::Is(result, _) => result == variable.term,
        Goal::Unify(..) => mentions(other),
        Goal::Plain => {
            other.arguments().enumerate().any(|(at, argument)| mentions(&argument) && may_give(m, other, at))
        }
        _ => false,
    };
    let later = goals.iter().find(|other| other.path > goal.path && may_bind(other));
    let is_new = !goals.iter().filter(is_earlier).any(mentions);
    let is_argument = goal
        .rule
        .head()
        .is_some_and(|head| mentions(&Part { rule: goal.rule.clone(), term: head, path: vec![0] }));
    let fix = match later.filter(|_| is_new).and_then(|later| later.source_text(m)) {
        Some(later) if is_argument => {
            format!("`{name}` comes from the caller; if `{later}` is to give it its value, put that first")
        }
        Some(later) => {
            format!("goals run from left to right: if `{later}` gives `{name}` its value, put that first")
        }
        None if is_argument && is_new => {
            format!("`{name}` comes from the caller, which must give it a value")
        }
        None => format!("give `{name}` a value before this goal, and check how it is spelt"),
    };
    match is_arithmetic {
        true => {
            format!("{fix};\narithmetic only computes from known numbers, and cannot solve for an unknown")
        }
        false => fix,
    }
}

fn unknown_hint(m: &mut Machine, goal: &Part) -> Option<String> {
    let (source, span) = goal.span(m)?;
    let is_swallowed = source.position(span.start).1 == 1
        && Span::new(0, span.start).of(&source.text).trim_end().ends_with(',');
    Some(match is_swallowed {
        true => "if this was meant as a fact, end the line before it with a full stop, not a comma",
        false => "check its name and its number of arguments, or declare it `dynamic` if it may have no clauses",
    }.to_owned())
}
