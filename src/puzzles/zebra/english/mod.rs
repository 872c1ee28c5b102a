//! Puzzles in English.
//!
//! Each sentence has one reading, and it is exactly its clue: no more is said, and no less.

pub(crate) mod grammar;
pub(crate) mod phrasing;
pub(crate) mod riddle;
pub(crate) mod sentence;
pub(crate) mod stock;
mod units;
mod voice;
