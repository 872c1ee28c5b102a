//! The integration tests, linked as one binary.

mod abc;
mod api;
mod constraints;
mod exercises;
mod folder;
mod generated;
mod grid_commands;
mod host;
mod loading;
mod logic;
mod mistakes;
mod puzzle_predicates;
mod sudoku;
mod terminal;
mod toplevel;
mod transcripts;
mod unit_tests;
mod watching;
mod zebra;
