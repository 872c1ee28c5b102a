//! `grevy test`: load files and run their unit tests.

use std::io;
use std::path::PathBuf;

use super::input::read_input;
use super::options::EngineOptions;
use super::signals::guarded;
use super::status::{CommandResult, Status};
use grevy::{Engine, Error};

/// Run the plunit tests of Prolog files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grevy test queens.pl queens.plt")]
pub(super) struct Arguments {
    /// The program and its tests, which are loaded together
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    match session(&mut arguments.engine.engine()?, &arguments.files) {
        Err(Error::Halt(status)) => {
            Err(format!("the program halted with status {status} before its tests were done").into())
        }
        Ok(None) => {
            Err("there are no tests; they go between `:- begin_tests(Name).` and `:- end_tests(Name).`"
                .into())
        }
        Ok(Some(status)) => Ok(status),
        Err(error) => Err(error.into()),
    }
}

/// `None` if there was nothing to run.
fn session(engine: &mut Engine, files: &[PathBuf]) -> grevy::Result<Option<Status>> {
    for path in files {
        let source = read_input(path).map_err(io::Error::other)?;
        guarded(engine, |engine| engine.load_leniently(source))?;
    }
    let errors = engine.load_errors();
    // The library's own module, since the program may define `run_tests` too.
    let goal = "system:run_tests(all, [stream(user_output), found(Count)])";
    let answer = guarded(engine, |engine| engine.query(goal)?.next().transpose())?;
    Ok(match answer {
        _ if errors > 0 => Some(Status::Error),
        Some(answer) => (answer.get::<i64>("Count")? > 0).then_some(Status::Done),
        None => Some(Status::No),
    })
}
