//! A Prolog for solving puzzles by describing them, and for seeing what a search costs.

#![warn(missing_docs)]

#[allow(dead_code, unused_imports, reason = "the engine that uses the rest has yet to be added")]
mod term;

#[allow(dead_code, unused_imports, reason = "the engine that uses the rest has yet to be added")]
mod syntax;

#[allow(dead_code, unused_imports, reason = "the engine that uses the rest has yet to be added")]
mod arith;

#[allow(dead_code, unused_imports, reason = "the engine that uses the rest has yet to be added")]
mod format;

#[allow(dead_code, unused_imports, reason = "the engine that uses the rest has yet to be added")]
mod stream;

pub mod puzzles;

pub use syntax::{Diagnostic, Severity};
pub use term::{Arguments, BigInteger, Items, Term, TermRef, Variable, View};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
