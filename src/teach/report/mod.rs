//! What the tools find, as plain data, and its views as text, SVG and DOT.
//!
//! Nothing here knows of the engine, and a view reads only its data. A tree is a flat list in which each node names
//! its parent, which comes before it, so no code recurses on depth. Data that was read back may be anything, so a view
//! trusts no index.

mod comparison;
mod explanation;
mod failure;
mod layout;
mod mark;
mod profile;
mod proof;
mod tree;

use std::fmt;
use std::ops::Range;
use std::path::Path;

pub use comparison::{Comparison, Trial, TrialEnd};
pub use explanation::Explanation;
pub use failure::{Failure, FailureCause, FailureReason};
pub(super) use layout::{clipped, parents};
pub use mark::{Mark, PartMark, QueryMark};
pub use profile::{ClauseProfile, PredicateProfile, Profile, Rejection};
pub use proof::{Justification, Proof, ProofStep};
pub use tree::{
    Bindings, KeyEntry, NodeKind, SearchTree, TreeEdge, TreeInterruption, TreeNode, TreeStyle, TreeTally,
};

/// What a tool has found. `Display` gives the text that its predicate prints.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", content = "data", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Report {
    /// From `tree/1`.
    Tree(SearchTree),
    /// From `why/1`, for each answer.
    Proof(Proof),
    /// From `why/1`: this goal has no answer.
    NoProof(String),
    /// From `why_not/1`.
    Failure(Failure),
    /// From `why_not/1`: this instance of its goal is true.
    NoFailure(String),
    /// From `profile/1`.
    Profile(Profile),
    /// From `compare_goals/1`.
    Comparison(Comparison),
}

impl Report {
    /// The report without what can differ between runs or releases: times, guesses and propagations.
    #[must_use]
    pub fn repeatable(mut self) -> Self {
        match &mut self {
            Self::Profile(profile) => (profile.guesses, profile.propagations) = (0, 0),
            Self::Comparison(comparison) => {
                for trial in comparison.rounds.iter_mut().flatten() {
                    (trial.guesses, trial.propagations, trial.seconds) = (0, 0, None);
                }
            }
            _ => {}
        }
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Tree(tree) => tree.text(),
            Self::Proof(proof) => proof.text(),
            Self::NoProof(goal) => format!("{goal} has no proof. why_not/1 says where it fails.\n"),
            Self::Failure(failure) => failure.text(),
            Self::NoFailure(goal) => format!("{goal} is true. why/1 shows its proof.\n"),
            Self::Profile(profile) => profile.text(),
            Self::Comparison(comparison) => comparison.text() + &comparison.errors(),
        })
    }
}

/// Where a goal or a clause is written. `Display` gives `file:line`, without the file's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Location {
    /// The name that the file was loaded by.
    pub file: String,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Its bytes in the file's [text](crate::Source::text), if they are known. They are not for a clause.
    pub range: Option<Range<usize>>,
}

impl Location {
    pub(super) fn file_name(&self) -> &str {
        Path::new(&self.file).file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    /// `file:3`, or `line 3` where the file goes without saying.
    fn text(&self, names_file: bool) -> String {
        if names_file { format!("{}:{}", self.file_name(), self.line) } else { format!("line {}", self.line) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(true))
    }
}

/// Which clause of a predicate is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ClauseLabel {
    /// Its position in its predicate, from 1, unless that would take long to count.
    pub number: Option<usize>,
    /// `None` if it was asserted.
    pub location: Option<Location>,
    /// Whether it is from [`Query::assume`](crate::Query::assume). Only an [`Explanation`] says so.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub is_assumed: bool,
}

impl ClauseLabel {
    fn text(&self, names_file: bool) -> String {
        let location = self.location.as_ref().map(|location| location.text(names_file));
        match (self.number, location.or_else(|| self.is_assumed.then(|| "assumed".to_owned()))) {
            (Some(number), Some(location)) => format!("clause {number}, {location}"),
            (Some(number), None) => format!("clause {number}"),
            (None, location) => location.unwrap_or_else(|| "a clause".to_owned()),
        }
    }
}
