//! Exercises: lessons whose queries check a program that someone else is to write.
//!
//! `sheet` reads an exercise's file, `classroom` runs a program against it, and `marking` judges the answers.

mod classroom;
mod marking;
mod sheet;

pub use marking::{Exercise, ExerciseError, Mark, Verdict};
