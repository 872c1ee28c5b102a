//! The command line: arguments, the REPL and rendering.

mod abc;
mod batch;
mod grids;
mod input;
mod logic;
#[expect(dead_code, reason = "no command returns these yet")]
mod status;
mod sudoku;
mod zebra;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use status::{CommandResult, Status};

/// A Prolog for solving puzzles by describing them, and for seeing what a search costs.
#[derive(Parser)]
#[command(name = "grevy", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Zebra(zebra::Arguments),
    Sudoku(sudoku::Arguments),
    Abc(abc::Arguments),
    Logic(logic::Arguments),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    status::exit_code(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> CommandResult {
    match arguments.command {
        Some(Command::Sudoku(arguments)) => sudoku::run(arguments),
        Some(Command::Abc(arguments)) => abc::run(arguments),
        Some(Command::Logic(arguments)) => logic::run(arguments),
        Some(Command::Zebra(arguments)) => zebra::run(arguments),
        None => Ok(Status::Done),
    }
}
