//! The proof of an answer.

use super::Location;
use super::layout::outline;
#[cfg(feature = "serde")]
use crate::api::serde::data::is_unwritable;
use crate::render::counted;
use crate::term::Term;

/// The goals that made an answer true, as `why/1` shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Proof {
    /// In preorder. Each goal of the query is a root.
    pub steps: Vec<ProofStep>,
}

/// One goal of a [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ProofStep {
    /// The index of the step that called it.
    pub parent: Option<usize>,
    /// With the answer's bindings.
    pub goal: String,
    /// The goal as a term, in an [`Explanation`](super::Explanation) and unless it is very large.
    #[cfg_attr(feature = "serde", serde(skip_deserializing, skip_serializing_if = "is_unwritable"))]
    pub term: Option<Term>,
    /// Why it is true.
    pub by: Justification,
    /// Where the goal is written, if that is in a file.
    pub location: Option<Location>,
    /// Where its fact or rule is written, unless that was asserted.
    pub clause: Option<Location>,
    /// Whether its fact or rule is from [`Query::assume`](crate::Query::assume). Only an
    /// [`Explanation`](super::Explanation) says so.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub is_assumed: bool,
}

/// Why a [`ProofStep`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", content = "count", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Justification {
    /// By a fact.
    Fact,
    /// By a rule, whose goals are the steps under it.
    Rule,
    /// By a builtin or a library predicate.
    Builtin,
    /// By an answer in its table, whose proof is at an earlier step or is not known.
    Table,
    /// It is `\+ Goal`, and that goal has no proof.
    Negation,
    /// It is the negated condition of an if-then-else that took its else branch.
    Else,
    /// It has no goal, and stands for this many steps that are left out.
    Omitted(u64),
}

impl Proof {
    /// The steps that hold by a fact: the evidence that the answer rests on.
    pub fn facts(&self) -> impl Iterator<Item = &ProofStep> {
        self.steps.iter().filter(|step| step.by == Justification::Fact)
    }

    /// The proof as indented lines.
    pub fn text(&self) -> String {
        let line = |step: &ProofStep| {
            let origin = if step.is_assumed { "assumed" } else { "asserted" };
            let clause =
                |kind| step.clause.as_ref().map_or(format!("{origin} {kind}"), |at| format!("{kind}, {at}"));
            let note = match step.by {
                Justification::Fact => clause("fact"),
                Justification::Rule => clause("rule"),
                Justification::Builtin => "built in".to_owned(),
                Justification::Table => "from its table".to_owned(),
                Justification::Negation => "it has no proof".to_owned(),
                Justification::Else => "so the else branch".to_owned(),
                Justification::Omitted(count) => {
                    let text = format!("... {}", counted(count, "more step", "more steps"));
                    return (step.parent, text, String::new());
                }
            };
            (step.parent, step.goal.clone(), note)
        };
        match &self.steps[..] {
            [] => "true  % built in\n".to_owned(),
            steps => outline(&Vec::from_iter(steps.iter().map(line))),
        }
    }
}
