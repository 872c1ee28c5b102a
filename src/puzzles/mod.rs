//! Native puzzle solvers, generators and printers. They know nothing of the Prolog engine.

#[cfg(feature = "cli")]
pub(crate) mod booklet;
mod control;
pub(crate) mod random;
pub(crate) mod table;
pub mod zebra;

pub mod abc;
mod backtracking;
pub mod logic;
mod sat;
pub(crate) mod source;
pub mod sudoku;

pub use control::{Control, Stopped, Work};
pub use source::ReadError;
