//! How a command ends, and the exit status that tells it.

use std::error::Error;
use std::io::{self, Write};

use super::terminal::{error_text, takes_colour};
use super::{output, signals};
use grevy::Diagnostic;

/// The end of a command that has already said all it has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Exit status 0.
    Done,
    /// Exit status 1: a goal or check failed, or a puzzle has no solution.
    No,
    /// Exit status 2: an error, already reported.
    Error,
    /// The status given to `halt/1`.
    Halted(u8),
}

/// An `Err` is printed on standard error and gives exit status 2, except that a closed pipe is quiet.
pub(super) type CommandResult<T = Status> = Result<T, Box<dyn Error + Send + Sync>>;

/// What ends a command that runs Prolog before its work is done.
pub(super) enum Interruption {
    Halt(i32),
    Io(io::Error),
    /// One that has not been reported.
    Error(Diagnostic),
}

impl From<io::Error> for Interruption {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<grevy::Error> for Interruption {
    fn from(error: grevy::Error) -> Self {
        match error {
            grevy::Error::Halt(status) => Self::Halt(status),
            grevy::Error::Io(error) => Self::Io(error),
            error => Self::Error((&error).into()),
        }
    }
}

/// How a command that ran Prolog ends: `halt/1` is no error, and an uncaught one is reported here.
pub(super) fn session_status(ended: Result<Status, Interruption>) -> CommandResult {
    match ended {
        Ok(status) => Ok(status),
        Err(_) if signals::is_ending() => Ok(Status::Error),
        Err(Interruption::Halt(status)) => Ok(Status::Halted(status as u8)),
        Err(Interruption::Io(error)) => Err(error.into()),
        Err(Interruption::Error(error)) => {
            io::stderr().write_all(error_text(&error, takes_colour(&io::stderr())).as_bytes())?;
            Ok(Status::Error)
        }
    }
}

/// What standard error is told. A diagnostic has its own `error:`.
pub(super) fn error_line(error: &(dyn Error + 'static)) -> String {
    format!("{}{error}", if error.is::<Diagnostic>() { "" } else { "error: " })
}

pub(super) fn exit_code(result: CommandResult) -> u8 {
    signals::pass_on();
    let code = match result {
        Ok(Status::Done) => 0,
        Ok(Status::No) => 1,
        Ok(Status::Error) => 2,
        Ok(Status::Halted(code)) => code,
        Err(error) if is_closed_pipe(error.as_ref()) => 0,
        Err(error) => {
            // With standard error gone as well, the status is all that is left to give.
            let _ = writeln!(io::stderr(), "{}", error_line(error.as_ref()));
            2
        }
    };
    if code == 0 && !output::is_complete() { 2 } else { code }
}

/// The outcome of writing a report whose verdict must stand, even if its reader has closed the pipe.
pub(super) fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
