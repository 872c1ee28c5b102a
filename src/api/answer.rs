//! One answer to a query.

use std::sync::Arc;

use super::{Error, FromTerm, Result};
use crate::term::Term;

/// The values that a query's variables have in one answer. It owns them, so it outlives the query.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// let answer = engine.query("msort([b, a], Sorted), length(Sorted, N)")?.next().unwrap()?;
/// assert_eq!(answer.get::<Vec<String>>("Sorted")?, ["a", "b"]);
/// assert_eq!(answer.get::<usize>("N")?, 2);
/// assert_eq!(answer.inferences(), 2);
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) names: Arc<[String]>,
    pub(super) values: Vec<Term>,
    pub(super) residual_goals: Vec<Term>,
    pub(super) inferences: u64,
}

impl Answer {
    /// The value of a variable, as a Rust value.
    pub fn get<T: FromTerm>(&self, variable: &str) -> Result<T> {
        let (_, value) = self
            .bindings()
            .find(|(name, _)| *name == variable)
            .ok_or_else(|| Error::NoVariable(variable.to_owned()))?;
        T::from_term(value.as_ref())
    }

    /// Each named variable with its value, in order of first occurrence in the query.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.names.iter().map(String::as_str).zip(&self.values)
    }

    /// The constraints that still hold on the answer's variables, such as `dif(X, a)`.
    pub fn residual_goals(&self) -> &[Term] {
        &self.residual_goals
    }

    /// The inferences that the query had made when it found this answer.
    pub fn inferences(&self) -> u64 {
        self.inferences
    }
}
