//! A Prolog for solving puzzles by describing them, and for seeing what a search costs.

#![warn(missing_docs)]

pub mod puzzles;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
