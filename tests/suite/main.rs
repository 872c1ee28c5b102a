//! The integration tests, linked as one binary.

mod abc;
mod api;
mod constraints;
mod encodings;
mod exercises;
mod folder;
mod generated;
mod grid_commands;
mod host;
mod layers;
mod loading;
mod logic;
#[cfg(unix)]
mod manual;
mod memory;
mod mistakes;
mod modules;
mod puzzle_predicates;
mod sources;
mod sudoku;
mod surface;
mod table_dependencies;
mod terminal;
mod toplevel;
mod toplevel_api;
mod transcripts;
mod unit_tests;
mod watching;
mod zebra;
