//! The integration tests, linked as one binary.

mod abc;
mod grid_commands;
mod loading;
mod logic;
mod sudoku;
mod transcripts;
mod zebra;
