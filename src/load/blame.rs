//! Finding the goal of the program that raised an error.
//!
//! Arithmetic in a compiled clause knows its own place, and so does every call that has not returned. But a last
//! call leaves no frame and an interpreted goal has no code, so from the nearest known call the program is searched
//! for the goals that it can lead to and that fit what was raised.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::rules::{Part, Rule};
use crate::compile::Goal;
use crate::database::PredId;
use crate::machine::{Incident, Machine};
use crate::term::{Cell, Cells, Functor};

/// The most arguments that a closure is taken to lack.
const MOST_EXTRA: usize = 4;
/// With more suspects than this, the call that led to them is blamed.
const MOST_SUSPECTS: usize = 3;

pub(super) struct Blame {
    pub goal: Part,
    /// The part of the goal that the incident's sketch is an instance of, if the goal itself raised the error.
    pub culprit: Option<Part>,
    /// Other goals that could have raised the same.
    pub others: Vec<Part>,
    /// The calls that were waiting, nearest first.
    pub callers: Vec<Part>,
}

/// The variables of a pattern with their values in an instance of it, or `None` if it is no instance.
pub(super) fn values(pattern: &Part, cells: Cells<'_>, instance: Cell) -> Option<Vec<(Part, Cell)>> {
    let (mut found, mut open) = (Vec::new(), vec![(pattern.clone(), instance)]);
    while let Some((part, value)) = open.pop() {
        let value = cells.deref(value);
        if value == Incident::UNSEEN.into() || value.is_variable() && !part.term.is_variable() {
            continue;
        } else if part.term.is_variable() {
            found.push((part, value));
        } else if part.cells().functor(part.term) == cells.functor(value) {
            open.extend(part.arguments().rev().zip(cells.arguments(value).iter().copied().rev()));
        } else {
            return None;
        }
    }
    Some(found)
}

/// What the goal that is looked for must be.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    /// A call of this, in the program's own text.
    Own(Functor, Option<(Cells<'a>, Cell)>),
    /// The same, with fewer arguments than it was called with.
    Closure(Functor),
    /// A call of the library that leads to one of this.
    Through(Functor),
}

/// The predicates that a part of a rule may call: as a goal, or if it is an argument as a closure too.
fn callees(m: &Machine, part: &Part, is_argument: bool) -> Vec<PredId> {
    let Some(functor) = part.cells().functor(part.term) else { return Vec::new() };
    let is_library = |id: &PredId| m.database.is_library(m.database[*id].module);
    let in_library = part.rule.predicate.as_ref().is_some_and(is_library);
    let mut found = Vec::new();
    for extra in 0..=if is_argument { MOST_EXTRA } else { 0 } {
        let namesakes = m.database.namesakes(Functor::new(functor.name(), functor.arity() + extra));
        let defined = namesakes.iter().copied().filter(|&id| m.database[id].has_clauses());
        let (library, own): (Vec<_>, Vec<_>) = defined.partition(is_library);
        found.extend(if in_library || own.is_empty() { library } else { own });
    }
    found
}

/// The goals of the program that fit, among those that the starting ones can lead to, nearest first.
fn search(m: &Machine, starts: &[Part], wanted: Wanted<'_>, only_last: bool) -> Vec<Part> {
    let mut found: Vec<Part> = Vec::new();
    // With a goal of the library goes the number of the program's goal that entered it.
    let mut entrances: Vec<Part> = Vec::new();
    let mut open: VecDeque<(Part, Option<usize>)> = starts.iter().map(|goal| (goal.clone(), None)).collect();
    let mut visited: FxHashSet<(PredId, Option<usize>)> = FxHashSet::default();
    while let Some((goal, entrance)) = open.pop_front() {
        for part in goal.parts() {
            let Some(functor) = part.cells().functor(part.term) else { continue };
            let is_argument = part.path.len() > goal.path.len();
            let is_in_line = only_last
                && !is_argument
                && goal.rule.predicate.is_some()
                && matches!(Goal::of(part.cells(), part.term), Goal::Is(..) | Goal::Compare(..));
            let suspect = match (wanted, entrance) {
                (Wanted::Own(culprit, sketch), None) if functor == culprit && !is_in_line => {
                    sketch.is_none_or(|(cells, goal)| values(&part, cells, goal).is_some()).then_some(&part)
                }
                (Wanted::Closure(culprit), None) if is_argument && functor.name() == culprit.name() => {
                    (functor.arity() < culprit.arity()).then_some(&part)
                }
                (Wanted::Through(inner), _) if functor == inner => {
                    Some(entrance.map_or(&part, |at| &entrances[at]))
                }
                _ => None,
            };
            found.extend(
                suspect
                    .filter(|new| new.rule.text.is_some() && !found.iter().any(|old| old.is(new)))
                    .cloned(),
            );
            for id in callees(m, &part, is_argument) {
                let is_library = m.database.is_library(m.database[id].module);
                if is_library && !matches!(wanted, Wanted::Through(_)) {
                    continue;
                }
                let entrance = entrance.or_else(|| {
                    is_library.then(|| {
                        entrances.push(part.clone());
                        entrances.len() - 1
                    })
                });
                if visited.insert((id, entrance)) {
                    open.extend(
                        bodies(m, id)
                            .flat_map(|body| body.goals(only_last && !is_library))
                            .map(|goal| (goal, entrance)),
                    );
                }
            }
        }
    }
    found
}

pub(super) fn bodies(m: &Machine, id: PredId) -> impl Iterator<Item = Part> {
    let rules = m.database[id].clauses.iter().filter(|(_, clause)| clause.parts().1 != Cell::TRUE);
    rules.filter_map(move |(_, clause)| Rule::of_clause(m, id, clause).body())
}

fn every_goal(m: &Machine) -> Vec<Part> {
    let own = m.database.ids().filter(|&id| !m.database.is_library(m.database[id].module));
    own.flat_map(|id| bodies(m, id)).flat_map(|body| body.goals(false)).collect()
}

/// `unknown` is the predicate that was not found, if that is the error.
pub(super) fn blame(
    m: &Machine,
    incident: &Incident,
    unknown: Option<Functor>,
    query: Option<&Arc<Rule>>,
) -> Option<Blame> {
    let calls: Vec<Part> =
        incident.calls.iter().filter_map(|(spot, _)| Some(Part::of_spot(m, spot)?.0)).collect();
    let mut callers: Vec<Part> = calls.iter().filter(|call| call.rule.text.is_some()).cloned().collect();
    let in_line = incident.spot.as_ref().and_then(|spot| Part::of_spot(m, spot));
    if let Some((goal, culprit)) = in_line.clone().filter(|(goal, _)| goal.rule.text.is_some()) {
        // The machine may still hold the way back into this very clause, from a call that has returned.
        callers.retain(|call| !std::ptr::eq(call.rule.term.words(), goal.rule.term.words()));
        return Some(Blame { goal, culprit: Some(culprit), others: Vec::new(), callers });
    }

    let outlined = incident.spot.as_ref().filter(|_| in_line.is_none()).and_then(Part::of_outline);
    let culprit = match &outlined {
        Some((goal, _)) => goal.cells().functor(goal.term),
        None => unknown.or(incident.culprit).filter(|_| in_line.is_none()),
    };
    let nearest = callers.first().cloned();
    if let Some(goal) =
        nearest.clone().filter(|call| culprit.is_some() && call.cells().functor(call.term) == culprit)
    {
        return Some(Blame {
            culprit: Some(goal.clone()),
            goal,
            others: Vec::new(),
            callers: callers.split_off(1),
        });
    }
    let starts = match (&nearest, query.and_then(Rule::body)) {
        (Some(call), _) => vec![call.clone()],
        (None, Some(query)) => vec![query],
        (None, None) => every_goal(m),
    };
    let innermost =
        in_line.map(|(goal, _)| goal).or(calls.first().cloned()).filter(|goal| goal.rule.text.is_none());
    let innermost = innermost.and_then(|goal| goal.rule.predicate).map(|id| m.database[id].functor);
    let sketch = match &outlined {
        Some((goal, _)) => Some((goal.cells(), goal.term)),
        None => incident.goal.as_ref().filter(|_| unknown.is_none()).map(|goal| (goal.cells(), goal.root())),
    };
    let ways = [
        culprit.map(|culprit| Wanted::Own(culprit, sketch)),
        culprit.map(Wanted::Closure),
        innermost.or(culprit.filter(|_| unknown.is_none())).map(Wanted::Through),
    ];
    // Any call but a last one would have left a frame, unless its clause is interpreted.
    let passes = if incident.is_interpreted { &[false][..] } else { &[true, false] };
    let tries = passes.iter().flat_map(|&only_last| ways.iter().flatten().map(move |&way| (way, only_last)));
    let found =
        tries.map(|(way, only_last)| (way, search(m, &starts, way, only_last))).find(|it| !it.1.is_empty());
    match found {
        Some((way, mut suspects)) if unknown.is_some() || suspects.len() <= MOST_SUSPECTS => {
            let goal = suspects.remove(0);
            suspects.truncate(MOST_SUSPECTS);
            callers
                .retain(|call| !(Arc::ptr_eq(&call.rule, &goal.rule) && goal.path.starts_with(&call.path)));
            // What was being computed lies as deep in the goal as it does in the outline.
            let path = outlined.as_ref().map_or(&[][..], |(outer, inner)| &inner.path[outer.path.len()..]);
            let culprit = path.iter().try_fold(goal.clone(), |part, &at| part.arguments().nth(at as usize));
            let culprit = culprit.filter(|part| matches!(way, Wanted::Own(..)) && !part.term.is_variable());
            Some(Blame { goal, culprit, others: suspects, callers })
        }
        _ => Some(Blame { goal: nearest?, culprit: None, others: Vec::new(), callers: callers.split_off(1) }),
    }
}
