//! The command line: arguments, the REPL and rendering.

mod abc;
mod batch;
mod grids;
mod input;
mod logic;
mod options;
mod run;
mod status;
mod sudoku;
mod toplevel;
mod zebra;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use status::{CommandResult, Status};

/// A Prolog for solving puzzles by describing them, and for seeing what a search costs.
#[derive(Parser)]
#[command(name = "grevy", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    toplevel: toplevel::Arguments,
}

#[derive(Subcommand)]
enum Command {
    Zebra(zebra::Arguments),
    Run(run::Arguments),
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
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Sudoku(arguments)) => sudoku::run(arguments),
        Some(Command::Abc(arguments)) => abc::run(arguments),
        Some(Command::Logic(arguments)) => logic::run(arguments),
        Some(Command::Zebra(arguments)) => zebra::run(arguments),
        None => toplevel::run(arguments.toplevel),
    }
}
