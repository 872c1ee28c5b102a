//! Exercises: lessons whose queries check a program that someone else is to write.
//!
//! `sheet` reads an exercise's file, `classroom` runs a program beside it, `verdict` judges one query's answers,
//! and `marking` puts those together.

mod classroom;
mod marking;
mod sheet;
mod verdict;

pub use marking::{Exercise, ExerciseError};
pub use verdict::{Mark, Verdict};
