//! Arithmetic: the evaluable functors, and the evaluator for expressions that were not compiled.
//!
//! No number outgrows [`Number::MAX_BITS`](crate::term::Number::MAX_BITS): a result's size is checked before
//! it is computed, because one operation cannot be interrupted.

mod binary;
mod evaluate;
mod functions;
mod limbs;
mod operands;
mod rational;
#[cfg(test)]
mod tests;
mod unary;
mod words;

pub(crate) use evaluate::{evaluate, function_arities};
pub(crate) use functions::function_names;
pub(crate) use functions::{Binary, Constant, Unary};
pub(crate) use limbs::integer_result;
pub(crate) use operands::{EvalContext, FloatFlags, check_size, to_float};
pub(crate) use rational::{rationalize, root};
pub(crate) use unary::random_below;
pub(crate) use words::{Dialect, Word, word_value};
