//! Native puzzle solvers, generators and printers. They know nothing of the Prolog engine.

pub mod abc;
mod backtracking;
mod book;
mod booklet;
mod control;
pub mod logic;
pub mod pencil;
mod random;
mod sat;
mod solutions;
mod source;
pub mod sudoku;
mod term_writer;
pub mod zebra;

pub use book::{Book, BookEntry};
pub use booklet::{Booklet, Page, Theme};
pub(crate) use control::POLL_INTERVAL;
pub use control::{Control, Stopped, Work};
pub use solutions::{Generated, Solutions};
pub use source::ReadError;
pub use zebra::Grade;
