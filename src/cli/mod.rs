//! The command line: arguments, the REPL and rendering.

#[allow(dead_code, reason = "the commands that use this are not all here yet")]
mod batch;
#[expect(dead_code, reason = "no command returns these yet")]
mod status;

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
enum Command {}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    status::exit_code(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> CommandResult {
    match arguments.command {
        None => Ok(Status::Done),
    }
}
