//! `grevy run`: answering, checking and recording the queries of files.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::read_input;
use super::options::EngineOptions;
use super::screen::{Medium, Screen};
use super::status::{CommandResult, Status};
use super::transcript::{self, Ending, USUAL_ANSWERS};
use grevy::Source;
use grevy::teach::recording::{self, is_recorded};
use grevy::{Engine, Error};

/// Load each file in a fresh engine and answer its `?-` queries
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grevy run lessons/zebra.pl")]
pub(super) struct Arguments {
    /// Prolog files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Compare the answers with those recorded in `%@` comments, and show where they differ
    #[arg(long, conflicts_with = "update")]
    check: bool,
    /// Record the answers in `%@` comments
    #[arg(long)]
    update: bool,
    /// The most answers to show for each query
    #[arg(long, value_name = "N|all", default_value_t = USUAL_ANSWERS, value_parser = answer_count)]
    answers: usize,
    #[command(flatten)]
    engine: EngineOptions,
}

fn answer_count(text: &str) -> Result<usize, &'static str> {
    let count = if text == "all" { Some(usize::MAX) } else { text.parse().ok() };
    count.filter(|&count| count > 0).ok_or("expected a positive number, or `all`")
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    let mut worst = Status::Done;
    for path in &arguments.files {
        let status = match read_input(path) {
            Ok(source) => run_file(&arguments, path, &Arc::new(source))?,
            Err(message) => {
                writeln!(io::stderr(), "error: {message}")?;
                Status::Error
            }
        };
        if let Status::Halted(1..) = status {
            return Ok(status);
        }
        worst = worst.max(if status == Status::Halted(0) { Status::Done } else { status });
    }
    Ok(worst)
}

/// The place of a query in its file, and the reply to it.
type Exchange = (Range<usize>, String);

/// What has come of a file's queries so far.
#[derive(Default)]
struct Replies {
    exchanges: Vec<Exchange>,
    /// An error that the file has recorded is part of its lesson, and does not count.
    has_error: bool,
}

fn answer_queries(
    arguments: &Arguments,
    engine: &mut Engine,
    source: &Arc<Source>,
    replies: &mut Replies,
) -> grevy::Result<()> {
    let is_recording = arguments.check || arguments.update;
    let screen = Screen::attach(engine, if is_recording { Medium::Recording } else { Medium::Transcript })?;
    engine.load_lesson(Arc::clone(source), |engine, place| {
        transcript::echo(&screen, source.text(), &place)?;
        screen.take_recording();
        let ending = transcript::reply(engine, &screen, source, place.clone(), |query| {
            transcript::show_answers(query, &screen, arguments.answers)
        });
        let expects_error = recording::recorded(source.text(), &place).contains("error: ");
        replies.exchanges.push((place, screen.take_recording()));
        replies.has_error |= ending? == Ending::Raised && !expects_error;
        Ok(screen.say("\n")?)
    })
}

fn run_file(arguments: &Arguments, path: &Path, source: &Arc<Source>) -> CommandResult {
    let (mut engine, mut replies) = (arguments.engine.engine()?, Replies::default());
    let halted = match answer_queries(arguments, &mut engine, source, &mut replies) {
        Ok(()) | Err(Error::Halt(0)) => Status::Done,
        Err(Error::Halt(status)) => Status::Halted(status as u8),
        Err(Error::Io(error)) => return Err(error.into()),
        Err(error) => {
            writeln!(io::stderr(), "error: {}: {error}", source.name())?;
            return Ok(Status::Error);
        }
    };
    let status = if engine.load_errors() > 0 {
        if arguments.update {
            writeln!(io::stderr(), "error: {} was not updated, because it has errors", source.name())?;
        }
        Status::Error
    } else if arguments.check {
        check(source, &replies.exchanges)?
    } else if arguments.update {
        update(path, source, &replies.exchanges)?
    } else if replies.has_error {
        Status::Error
    } else {
        Status::Done
    };
    Ok(status.max(halted))
}

/// The text without the differences that do not matter: line endings, and the space around recorded answers.
fn tidy(text: &str) -> String {
    text.lines().flat_map(|line| [if is_recorded(line) { line.trim() } else { line }, "\n"]).collect()
}

fn check(source: &Source, exchanges: &[Exchange]) -> io::Result<Status> {
    let updated = recording::with_replies(source.text(), exchanges);
    let (recorded, actual) = (tidy(source.text()), tidy(&updated));
    if recorded == actual {
        return Ok(Status::Done);
    }
    let difference = similar::TextDiff::from_lines(&recorded, &actual);
    let names = [format!("{} (recorded)", source.name()), format!("{} (now)", source.name())];
    write!(io::stdout(), "{}", difference.unified_diff().context_radius(2).header(&names[0], &names[1]))?;
    Ok(Status::No)
}

/// Replaces the file in one step, in the encoding that it had. A file that passes its check is not touched.
fn update(path: &Path, source: &Source, exchanges: &[Exchange]) -> io::Result<Status> {
    let updated = recording::with_replies(source.text(), exchanges);
    let replace = || {
        let path = path.canonicalize()?;
        // Renaming would replace a read-only file, or a device, without a word.
        if !path.is_file() || path.metadata()?.permissions().readonly() {
            return Err(io::Error::other("it is read-only, or not a plain file"));
        }
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(&source.encode(&updated))?;
        file.as_file().set_permissions(path.metadata()?.permissions())?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(io::Error::from)
    };
    if path == Path::new("-") {
        io::stdout().write_all(&source.encode(&updated))?;
    } else if tidy(&updated) != tidy(source.text()) {
        replace().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", source.name()))
        })?;
    }
    Ok(Status::Done)
}
