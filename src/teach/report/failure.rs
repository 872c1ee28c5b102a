//! The reasons why a goal has no answer.

use super::layout::outline;
use super::{ClauseLabel, Location};
#[cfg(feature = "serde")]
use crate::api::serde::data::is_unwritable;
use crate::render::counted;
use crate::term::Term;

/// Where each clause of a goal failed, as `why_not/1` shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Failure {
    /// The goal that fails.
    pub goal: String,
    /// The goal as a term, in an [`Explanation`](super::Explanation) and unless it is very large.
    #[cfg_attr(feature = "serde", serde(skip_deserializing, skip_serializing_if = "is_unwritable"))]
    pub term: Option<Term>,
    /// In preorder. The roots are the goal's own reasons.
    pub reasons: Vec<FailureReason>,
}

/// One line of a [`Failure`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FailureReason {
    /// The index of the reason that this one explains.
    pub parent: Option<usize>,
    /// The clause that it is about, if it is about one.
    pub clause: Option<ClauseLabel>,
    /// What went wrong.
    pub cause: FailureCause,
    /// The `goal` or the `head` that the cause names, as [`Failure::term`] is.
    #[cfg_attr(feature = "serde", serde(skip_deserializing, skip_serializing_if = "is_unwritable"))]
    pub term: Option<Term>,
}

/// What a [`FailureReason`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum FailureCause {
    /// The furthest `goal` that was reached failed, in so many `tries`. It is in the clause that starts on
    /// `clause_line`, and `bindings` are the values and domains of the variables there at the first try.
    FailsAt {
        goal: String,
        location: Option<Location>,
        clause_line: usize,
        bindings: Vec<String>,
        tries: u64,
    },
    /// The clause's `head` does not unify: its `argument`, from 1, is `expected`, and the goal's is `given`.
    Mismatch { head: String, argument: usize, given: String, expected: String },
    /// The head unifies, and a constraint that this wakes fails.
    Constraint,
    /// A cut in an earlier clause kept this one from being tried.
    Cut,
    /// The clause was added after the call had begun.
    AddedLater,
    /// The predicate has no clauses.
    NoClauses,
    /// The predicate is not defined.
    Undefined,
    /// The predicate's table has no such answer, and its clauses do not show why or were not run again.
    Tabled,
    /// The goal is tabled, and is part of its own search.
    Circular,
    /// The goal above is a negation, and this `goal` in it is true.
    Negated { goal: String },
    /// So many clauses are not listed. With `none_match`, no head of theirs unifies. With `none_nearer`, those that are listed are the nearest misses.
    MoreClauses { count: u64, none_match: bool, none_nearer: bool },
    /// So many calls in the middle of a long chain are left out.
    MoreCalls { count: u64 },
    /// There are further reasons, which are left out for want of room.
    Omitted,
    /// Calls at this depth are not looked into.
    TooDeep,
}

impl FailureReason {
    /// The reason as a sentence.
    pub fn text(&self) -> String {
        let cause = match &self.cause {
            FailureCause::FailsAt { goal, location, clause_line, bindings, tries } => {
                let mut text = format!("fails at {goal}");
                if let Some(Location { line, .. }) = location.as_ref().filter(|at| at.line != *clause_line) {
                    text += &format!(" on line {line}");
                }
                text.extend((!bindings.is_empty()).then(|| format!(", with {}", bindings.join(", "))));
                text.extend(
                    (*tries > 1)
                        .then(|| format!(" (and on {})", counted(tries - 1, "other try", "other tries"))),
                );
                text
            }
            FailureCause::Mismatch { head, argument, given, expected } => {
                format!("{head} does not match: argument {argument} is {given}, not {expected}")
            }
            FailureCause::Constraint => "the head matches, but a constraint on a variable then fails".into(),
            FailureCause::Cut => "not tried, because of a cut in an earlier clause".into(),
            FailureCause::AddedLater => "added since the call".into(),
            FailureCause::NoClauses => "it has no clauses".into(),
            FailureCause::Undefined => "it is not defined".into(),
            FailureCause::Tabled => "it is tabled, and its table has no such answer".into(),
            FailureCause::Circular => {
                "it is tabled and depends on itself here, so this adds no answer".into()
            }
            FailureCause::Negated { goal } => format!("{goal} is true"),
            FailureCause::MoreClauses { count, none_match, none_nearer } => {
                let clauses = counted(*count, "more clause", "more clauses");
                let nearness = if *none_nearer { "; those above come nearest" } else { "" };
                format!("... and {}{clauses}{nearness}", if *none_match { "no match in " } else { "" })
            }
            FailureCause::MoreCalls { count } => {
                format!("... {} further down", counted(*count, "call", "calls"))
            }
            FailureCause::Omitted => "...".into(),
            FailureCause::TooDeep => "... and deeper than is followed".into(),
        };
        self.clause.iter().map(|clause| clause.text(true) + ": ").chain([cause]).collect()
    }
}

impl Failure {
    /// The goals that failed with no failed goal under them: what was missing. It is empty if that is the goal itself.
    pub fn dead_ends(&self) -> impl Iterator<Item = &FailureReason> {
        let is_goal = |reason: &FailureReason| matches!(reason.cause, FailureCause::FailsAt { .. });
        let mut has_goal_under = vec![false; self.reasons.len()];
        for (index, reason) in self.reasons.iter().enumerate().rev() {
            if let Some(parent) = reason.parent.filter(|&parent| parent < index) {
                has_goal_under[parent] |= is_goal(reason) || has_goal_under[index];
            }
        }
        let reasons = self.reasons.iter().zip(has_goal_under);
        reasons.filter_map(move |(reason, has_goal_under)| {
            (is_goal(reason) && !has_goal_under).then_some(reason)
        })
    }

    /// The goal, and its reasons as indented lines.
    pub fn text(&self) -> String {
        let mut lines = vec![(None, format!("{} fails", self.goal), String::new())];
        for reason in &self.reasons {
            lines.push((reason.parent.map_or(Some(0), |id| id.checked_add(1)), reason.text(), String::new()));
        }
        outline(&lines)
    }
}
