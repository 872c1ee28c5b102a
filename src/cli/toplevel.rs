//! `grevy` without a command: load files, run goals, then answer queries.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::input::read_input;
use super::options::EngineOptions;
use super::status::{CommandResult, Status};
use crate::load::Queries;
use crate::{Engine, Error};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// Prolog files to load
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run a goal after loading
    #[arg(short = 'g', value_name = "GOAL")]
    goals: Vec<String>,
    /// Run this goal in place of the REPL
    #[arg(short = 't', value_name = "GOAL")]
    toplevel: Option<String>,
    /// Leave out the greeting
    #[arg(short = 'q')]
    quiet: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    match session(&mut arguments.engine.engine(), &arguments) {
        Err(Error::Halt(status)) => Ok(Status::Halted(status as u8)),
        ended => Ok(ended?),
    }
}

fn session(engine: &mut Engine, arguments: &Arguments) -> crate::Result<Status> {
    for path in &arguments.files {
        let source = read_input(path).map_err(io::Error::other)?;
        engine.load(Arc::new(source), path.canonicalize().ok(), Queries::Directives)?;
    }
    for goal in arguments.goals.iter().chain(&arguments.toplevel) {
        if !engine.query(goal)?.succeeds()? {
            writeln!(io::stderr(), "warning: the goal failed: {goal}")?;
            return Ok(Status::No);
        }
    }
    Ok(Status::Done)
}
