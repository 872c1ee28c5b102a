//! `grevy` without a command: load files, run goals, then answer queries. The options are `swipl`'s.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, Args};

use super::aside::{add_search_path, set_flag};
use super::input::{read_input, source_path};
use super::options::{EngineOptions, bytes};
use super::signals::{self, guarded};
use super::status::{CommandResult, Status, located, session_status};
use super::{repl, screen};
use grevy::Source;
use grevy::{Engine, Term};

#[derive(Args)]
#[group(skip)]
#[command(args_override_self = true, args = IDLE_SWITCHES.map(|name| Arg::new(name).long(name).action(ArgAction::SetTrue).hide(true)))]
pub(super) struct Arguments {
    /// Prolog files to load, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The list in the flag `argv`; it also starts after a #! script, and after another file at the first word that
    /// is neither an option of Grevy's nor a .pl or .plt name
    #[arg(value_name = "ARG", last = true)]
    words: Vec<OsString>,
    /// Run a goal after loading
    #[arg(short = 'g', value_name = "GOAL")]
    goals: Vec<String>,
    /// Run this goal in place of the REPL
    #[arg(short = 't', value_name = "GOAL")]
    toplevel: Option<String>,
    /// Leave out the greeting
    #[arg(short = 'q', long)]
    quiet: bool,
    /// Load a file before the others; `none` loads nothing
    #[arg(short = 'f', value_name = "FILE")]
    first_files: Vec<PathBuf>,
    /// Load a file
    #[arg(short = 's', value_name = "FILE")]
    scripts: Vec<PathBuf>,
    /// Load a script, but do not run the goal of its initialization(Goal, main)
    #[arg(short = 'l', value_name = "FILE")]
    idle_scripts: Vec<PathBuf>,
    /// Look for ALIAS(Name) in these folders, as file_search_path/2 would say
    #[arg(short = 'p', value_name = "ALIAS=DIR[:DIR...]", value_parser = search_path)]
    search_paths: Vec<SearchPath>,
    /// Set the flag `optimise`; Grevy optimises with or without it
    #[arg(short = 'O')]
    optimise: bool,
    /// After an error message: go on, end with status 1 at once, or give status 1 at halt/0
    #[arg(long, value_name = "STYLE", value_parser = MESSAGE_STYLES)]
    on_error: Option<String>,
    /// The same, after a warning
    #[arg(long, value_name = "STYLE", value_parser = MESSAGE_STYLES)]
    on_warning: Option<String>,
    /// Another name for --max-memory
    #[arg(long, value_name = "SIZE", value_parser = bytes, overrides_with = "max_memory")]
    stack_limit: Option<usize>,
    /// Read whole lines and use no colour, as if there were no terminal
    #[arg(long)]
    no_tty: bool,
    /// Let Ctrl-C and SIGTERM end the process at once
    #[arg(long)]
    no_signals: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

const MESSAGE_STYLES: [&str; 3] = ["print", "halt", "status"];
/// `swipl`'s switches for things that Grevy does not have, which therefore change no result.
const IDLE_SWITCHES: [&str; 4] = ["no-packs", "no-threads", "no-pce", "no-debug"];

#[derive(Clone)]
struct SearchPath {
    alias: String,
    folders: Vec<Term>,
}

/// A folder is a name, or a term such as `library(dcg)` that is itself looked for.
fn search_path(text: &str) -> Result<SearchPath, &'static str> {
    let (alias, folders) = (text.split_once('=').filter(|(alias, _)| !alias.is_empty()))
        .ok_or("expected an alias and its folders, such as library=lib")?;
    let folder = |path: PathBuf| {
        let name = path.to_string_lossy();
        let term = name.parse::<Term>().ok().filter(|_| name.ends_with(')') && !path.exists());
        term.unwrap_or_else(|| Term::atom(name))
    };
    Ok(SearchPath { alias: alias.to_owned(), folders: std::env::split_paths(folders).map(folder).collect() })
}

pub(super) fn run(mut arguments: Arguments) -> CommandResult {
    if arguments.no_tty {
        screen::disable_terminal();
    }
    if arguments.no_signals {
        signals::disable();
    }
    arguments.engine.max_memory = arguments.stack_limit.or(arguments.engine.max_memory);
    let mut engine = arguments.engine.engine()?;
    configure(&mut engine, &arguments)?;
    let ended = match session(&mut engine, &arguments) {
        Ok(status) => halt(&mut engine, status),
        // This may come of a message and not of `halt/1`, so that the last goals have yet to run.
        Err(grevy::Error::Halt(1)) => halt(&mut engine, Status::No),
        Err(_) if signals::is_ending() => halt(&mut engine, Status::No),
        Err(error) => Err(error),
    };
    session_status(ended.map_err(|error| located(&mut engine, error)))
}

fn configure(engine: &mut Engine, arguments: &Arguments) -> grevy::Result<()> {
    let argv = Term::list(arguments.words.iter().map(|word| Term::atom(word.to_string_lossy())));
    set_flag(engine, "argv", argv)?;
    for (flag, value) in [
        ("optimise", arguments.optimise.then_some("true")),
        ("on_error", arguments.on_error.as_deref()),
        ("on_warning", arguments.on_warning.as_deref()),
    ] {
        value.map_or(Ok(()), |value| set_flag(engine, flag, value))?;
    }
    for SearchPath { alias, folders } in &arguments.search_paths {
        folders.iter().try_for_each(|folder| add_search_path(engine, alias, folder))?;
    }
    Ok(())
}

fn session(engine: &mut Engine, arguments: &Arguments) -> grevy::Result<Status> {
    let first = arguments.first_files.iter().filter(|name| *name != Path::new("none"));
    let names = first.chain(&arguments.idle_scripts).chain(&arguments.scripts).chain(&arguments.files);
    for path in names.map(|name| source_path(name)) {
        let source =
            read_input(&path).map_err(|message| io::Error::other(message + &super::command_like(&path)))?;
        guarded(engine, |engine| engine.load_leniently(source))?;
    }
    for goal in &arguments.goals {
        if prove(engine, "-g", goal)? == Status::No {
            return Ok(Status::No);
        }
    }
    if arguments.idle_scripts.is_empty() {
        guarded(engine, Engine::run_main)?;
    }
    if let Some(goal) = &arguments.toplevel {
        return prove(engine, "-t", goal);
    }
    let greeting =
        format!("Grevy {}. New to Prolog? Run `grevy lesson`.\n{}", env!("CARGO_PKG_VERSION"), repl::KEYS);
    repl::run(engine, arguments.engine.iso, if arguments.quiet { "" } else { &greeting })
        .map(|()| Status::Done)
}

/// Ends as `halt/0,1` does, so that the goals of `at_halt/1` run and the flags `on_error` and `on_warning` count.
fn halt(engine: &mut Engine, status: Status) -> grevy::Result<Status> {
    let goal = if status == Status::No { Term::compound("halt", [1.into()]) } else { Term::atom("halt") };
    guarded(engine, |engine| engine.query_term(&goal).aside().succeeds()).map(|_| status)
}

fn prove(engine: &mut Engine, option: &str, goal: &str) -> grevy::Result<Status> {
    if guarded(engine, |engine| engine.query_in(Source::new(option, goal), 0..goal.len())?.advance())? {
        return Ok(Status::Done);
    }
    writeln!(io::stderr(), "warning: the goal failed: {goal}")?;
    Ok(Status::No)
}
