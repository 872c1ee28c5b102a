//! Linear constraints over the rationals or the reals: an incremental simplex, in plain Rust.
//!
//! The tableau is a dictionary: each basic variable has a row over the others. A program's variables are free, and each
//! inequality has a slack variable, which is not negative. Between two calls, these hold:
//!
//! - A slack variable's row has only slack variables, and its constant is not negative. So zero for every variable
//!   without a row is a solution.
//! - There is no implicit equality: every slack variable that is still in use can be positive. So a variable is fixed
//!   exactly if its row is a constant (`refreshing` sees to that), and a strict inequality or a disequality fails exactly if its row becomes zero.
//!
//! A row is integers over one denominator. Over the reals, one that outgrows machine words turns into floats.
//!
//! No choice depends on the row of a free variable other than those asked about, so collecting such rows changes no answer.

mod branching;
mod collect;
mod optimum;
mod projection;
mod ratio;
mod refreshing;
mod row;
mod scalar;
mod solving;
mod tableau;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use optimum::Optimum;
pub(crate) use projection::{Effort, Projection};
pub(crate) use ratio::Ratio;
pub(crate) use row::{Arithmetic, Field, Row};
pub(crate) use scalar::Scalar;
pub(crate) use solving::{Failure, Relation, Simplex, Solved};
pub(crate) use tableau::{Height, Tableau, Var};
pub(crate) use words::{reduced, word_gcd};
