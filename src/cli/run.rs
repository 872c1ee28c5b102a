//! `grevy run`: answering, checking and recording the queries of files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::read_input;
use super::options::EngineOptions;
use super::status::{CommandResult, Status};
use crate::Error;
use crate::syntax::Source;
use crate::teach::transcript::{self, Event, Exchange, Piece, render};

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
    #[arg(long, value_name = "N|all", default_value = "10", value_parser = answer_count)]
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

fn run_file(arguments: &Arguments, path: &Path, source: &Arc<Source>) -> CommandResult {
    let mut engine = arguments.engine.engine();
    let mut exchanges = Vec::new();
    let mut out = io::stdout();
    let is_silent = arguments.check || arguments.update;
    let ended =
        transcript::run(&mut engine, source, path.canonicalize().ok(), arguments.answers, &mut |event| {
            match &event {
                _ if is_silent => {}
                Event::Loaded(output) => write!(out, "{}", render(output, false))?,
                Event::Asking(query) => writeln!(out, "{}", query.of(&source.text))?,
                Event::Answered(exchange) => writeln!(out, "{}", render(&exchange.reply, false))?,
            }
            if let Event::Answered(exchange) = event {
                exchanges.push(exchange);
            }
            Ok(())
        });
    let halted = match ended {
        Ok(()) => Status::Done,
        Err(Error::Halt(status)) => Status::Halted(status as u8),
        Err(Error::Io(error)) => return Err(error.into()),
        Err(error) => return Err(format!("{}: {error}", source.name).into()),
    };
    let status = if engine.load_errors() > 0 {
        Status::Error
    } else if arguments.check {
        check(source, &exchanges)?
    } else if arguments.update {
        update(path, source, &exchanges)?
    } else {
        let raised =
            |exchange: &Exchange| exchange.reply.iter().any(|piece| matches!(piece, Piece::Error(_)));
        // An error that the file has recorded is part of its lesson.
        let unexpected = |exchange: &Exchange| {
            raised(exchange)
                && !transcript::recording(&source.text, exchange.query).of(&source.text).contains("error: ")
        };
        if exchanges.iter().any(unexpected) { Status::Error } else { Status::Done }
    };
    Ok(if halted == Status::Halted(0) { status } else { status.max(halted) })
}

fn check(source: &Source, exchanges: &[Exchange]) -> io::Result<Status> {
    let updated = transcript::with_replies(&source.text, exchanges);
    let tidy = |text: &str| -> String {
        text.lines()
            .flat_map(|line| [if line.trim_start().starts_with("%@") { line.trim() } else { line }, "\n"])
            .collect()
    };
    let (recorded, actual) = (tidy(&source.text), tidy(&updated));
    if recorded == actual {
        return Ok(Status::Done);
    }
    let difference = similar::TextDiff::from_lines(&recorded, &actual);
    let names = [format!("{} (recorded)", source.name), format!("{} (now)", source.name)];
    write!(io::stdout(), "{}", difference.unified_diff().context_radius(2).header(&names[0], &names[1]))?;
    Ok(Status::No)
}

/// Replaces the file in one step, in the encoding that it had.
fn update(path: &Path, source: &Source, exchanges: &[Exchange]) -> io::Result<Status> {
    let updated = transcript::with_replies(&source.text, exchanges);
    let replace = || {
        let path = path.canonicalize()?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(&source.encode(&updated))?;
        file.as_file().set_permissions(path.metadata()?.permissions())?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(io::Error::from)
    };
    if path == Path::new("-") {
        io::stdout().write_all(&source.encode(&updated))?;
    } else if updated != source.text {
        replace().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", source.name))
        })?;
    }
    Ok(Status::Done)
}
