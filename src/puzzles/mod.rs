//! Native puzzle solvers, generators and printers. They know nothing of the Prolog engine.

#[allow(dead_code, reason = "the puzzle families that use this are not all here yet")]
pub(crate) mod booklet;
#[allow(dead_code, reason = "the puzzle families that use this are not all here yet")]
pub(crate) mod random;
#[allow(dead_code, reason = "the puzzle families that use this are not all here yet")]
pub(crate) mod table;

#[allow(dead_code, reason = "the puzzle families that use this are not all here yet")]
mod control;

pub mod abc;
mod backtracking;
pub mod logic;
mod sat;
pub(crate) mod source;
pub mod sudoku;

pub use control::{Control, Stopped, Work};
pub use source::ReadError;
