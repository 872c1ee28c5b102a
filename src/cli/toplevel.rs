//! `grevy` without a command: load files, run goals, then answer queries.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::aside::set_flag;
use super::input::{read_input, source_path};
use super::options::EngineOptions;
use super::repl;
use super::status::{CommandResult, Status, located, session_status};
use grevy::Source;
use grevy::{Engine, Term};

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// Prolog files to load, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The list in the flag `argv`; it also starts at a word after a file that does not end in .pl or .plt
    #[arg(value_name = "ARG", last = true)]
    words: Vec<OsString>,
    /// Run a goal after loading
    #[arg(short = 'g', value_name = "GOAL")]
    goals: Vec<String>,
    /// Run this goal in place of the REPL
    #[arg(short = 't', value_name = "GOAL", overrides_with = "toplevel")]
    toplevel: Option<String>,
    /// Leave out the greeting
    #[arg(short = 'q', long, overrides_with = "quiet")]
    quiet: bool,
    /// Load a file before the others; `none` loads nothing
    #[arg(short = 'f', value_name = "FILE")]
    first_files: Vec<PathBuf>,
    /// Load a file
    #[arg(short = 's', value_name = "FILE")]
    scripts: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Puts `--` before the word at which the program's own arguments start, so that clap reads no option after it.
pub(super) fn mark_program_arguments(words: &mut Vec<OsString>) {
    let command = Arguments::augment_args(clap::Command::new(""));
    let with_values: Vec<_> =
        command.get_arguments().filter(|option| option.get_action().takes_values()).collect();
    let (mut has_file, mut position) = (false, 1);
    while let Some(word) = words.get(position).map(|word| word.to_string_lossy()) {
        if word == "--" {
            return;
        } else if let Some(name) = word.strip_prefix("--") {
            position += usize::from(with_values.iter().any(|option| option.get_long() == Some(name)));
        } else if let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
            let takes_value = |letter| with_values.iter().any(|option| option.get_short() == Some(letter));
            let rest = letters.trim_start_matches(|letter| !takes_value(letter));
            has_file |= rest.starts_with(['f', 's']);
            position += usize::from(rest.len() == 1);
        } else if has_file && !word.ends_with(".pl") && !word.ends_with(".plt") {
            return words.insert(position, "--".into());
        } else {
            has_file = true;
        }
        position += 1;
    }
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    let mut engine = arguments.engine.engine()?;
    let argv = Term::list(arguments.words.iter().map(|word| Term::atom(word.to_string_lossy())));
    set_flag(&mut engine, "argv", argv)?;
    let ended = session(&mut engine, &arguments).and_then(|status| halt(&mut engine, status));
    session_status(ended.map_err(|error| located(&mut engine, error)))
}

fn session(engine: &mut Engine, arguments: &Arguments) -> grevy::Result<Status> {
    let first = arguments.first_files.iter().filter(|name| *name != Path::new("none"));
    for path in first.chain(&arguments.scripts).chain(&arguments.files).map(|name| source_path(name)) {
        let source =
            read_input(&path).map_err(|message| io::Error::other(message + &super::command_like(&path)))?;
        engine.load_leniently(source)?;
    }
    for goal in &arguments.goals {
        if prove(engine, "-g", goal)? == Status::No {
            return Ok(Status::No);
        }
    }
    engine.run_main()?;
    if let Some(goal) = &arguments.toplevel {
        return prove(engine, "-t", goal);
    }
    let greeting =
        format!("Grevy {}. New to Prolog? Run `grevy lesson`.\n{}", env!("CARGO_PKG_VERSION"), repl::KEYS);
    repl::run(engine, arguments.engine.iso, if arguments.quiet { "" } else { &greeting })
        .map(|()| Status::Done)
}

/// Ends as `halt/1` does, so that the goals of `at_halt/1` run.
fn halt(engine: &mut Engine, status: Status) -> grevy::Result<Status> {
    let goal = Term::compound("halt", [i32::from(status == Status::No).into()]);
    engine.query_term(&goal).aside().succeeds().map(|_| status)
}

fn prove(engine: &mut Engine, option: &str, goal: &str) -> grevy::Result<Status> {
    if engine.query_in(Source::new(option, goal), 0..goal.len())?.succeeds()? {
        return Ok(Status::Done);
    }
    writeln!(io::stderr(), "warning: the goal failed: {goal}")?;
    Ok(Status::No)
}
