//! What a host is told of its query: a proof, or the reasons that there is none.

use std::fmt;

use super::{Failure, Proof};

/// Why a query has its answer, or has none. `Display` gives the text of `why/1` or `why_not/1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", content = "data", rename_all = "snake_case"))]
pub enum Explanation {
    /// The query has an answer, for these reasons.
    Proof(Proof),
    /// It has none, for these.
    Failure(Failure),
}

impl Explanation {
    /// Whether it is a proof.
    pub fn is_proof(&self) -> bool {
        matches!(self, Self::Proof(_))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Proof(proof) => proof.text(),
            Self::Failure(failure) => failure.text(),
        })
    }
}
