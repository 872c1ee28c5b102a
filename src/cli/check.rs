//! `grevy check`: what is wrong with some files, found without running them.
//!
//! Each file is checked in an engine of its own, so that no program hides the mistakes of another. A file that another
//! loads is checked through that one. Files with no predicate in common may be parts of one program, so each of them may
//! use the others' predicates and operators.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::{read_input, source_path};
use super::options::EngineOptions;
use super::status::{CommandResult, Interruption, Status, session_status, unless_closed};
use super::terminal::{error_text, takes_colour};
use grevy::session::{Event, Settings};
use grevy::{Diagnostic, Session, Source, Term};

/// Find mistakes in Prolog files without running them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grevy check family.pl")]
pub(super) struct Arguments {
    /// The programs, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

/// What a check of one file has found, with the files that it loads.
struct Checked {
    source: Arc<Source>,
    path: Option<PathBuf>,
    problems: Vec<Diagnostic>,
    predicates: BTreeSet<(String, usize)>,
    loaded: Vec<PathBuf>,
    /// A list of `op/3` goals.
    operators: Term,
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    session_status(check_files(&arguments))
}

fn check_files(arguments: &Arguments) -> Result<Status, Interruption> {
    let (mut files, mut status) = (Vec::new(), Status::Done);
    for path in arguments.files.iter().map(|name| source_path(name)) {
        match read_input(&path) {
            Ok(source) => files.push(check(&arguments.engine, source.into(), &path, &[])?),
            Err(error) => {
                status = Status::Error;
                writeln!(io::stderr(), "error: {error}")?;
            }
        }
    }
    let mut shown = BTreeSet::new();
    for (position, file) in files.iter().enumerate().filter(|(_, file)| !file.problems.is_empty()) {
        // Of files that load each other, the first is checked.
        let loads =
            |one: &Checked, other: &Checked| other.path.as_ref().is_some_and(|it| one.loaded.contains(it));
        if files
            .iter()
            .enumerate()
            .any(|(at, other)| loads(other, file) && (at < position || !loads(file, other)))
        {
            continue;
        }
        let is_part =
            |other: &&Checked| !std::ptr::eq(*other, file) && other.predicates.is_disjoint(&file.predicates);
        let problems = match &Vec::from_iter(files.iter().filter(is_part))[..] {
            [] => file.problems.clone(),
            parts => check(&arguments.engine, Arc::clone(&file.source), Path::new("-"), parts)?.problems,
        };
        for text in problems.iter().map(|problem| error_text(problem, takes_colour(&io::stderr()))) {
            status = status.max(Status::No);
            if shown.insert(text.clone()) {
                unless_closed(io::stderr().write_all(text.as_bytes()))?;
            }
        }
    }
    Ok(status)
}

fn check(
    options: &EngineOptions,
    source: Arc<Source>,
    path: &Path,
    parts: &[&Checked],
) -> Result<Checked, Interruption> {
    let mut session = options.session(Settings::default())?;
    parts.iter().try_for_each(|part| declare(&mut session, part))?;
    session.check(Arc::clone(&source));
    session.check_calls();
    let mut problems = Vec::new();
    while session.is_running() {
        match session.step(u64::MAX) {
            Some(Event::Diagnostic(problem)) => problems.push(problem),
            Some(Event::Done { error: Some(error), .. }) => return Err(Interruption::Error(error)),
            _ => {}
        }
    }
    let predicates = session.predicates().collect();
    let [file, priority, kind, name] = ["File", "Priority", "Kind", "Name"].map(Term::variable);
    let loaded: Vec<String> = all(&mut session, file.clone(), Term::compound("source_file", [file]))?;
    let operator = |functor| Term::compound(functor, [priority.clone(), kind.clone(), name.clone()]);
    let operators =
        all(&mut session, operator("op"), Term::compound(":", ["user".into(), operator("current_op")]))?;
    let (path, loaded) = (path.canonicalize().ok(), loaded.into_iter().map(PathBuf::from).collect());
    Ok(Checked { source, path, problems, predicates, loaded, operators })
}

fn all<T: grevy::FromTerm>(session: &mut Session, template: Term, goal: Term) -> grevy::Result<T> {
    let found = session.aside(&Term::compound("findall", [template, goal, Term::variable("All")]))?;
    found.map_or_else(|| unreachable!("findall/3 always has an answer"), |answer| answer.get("All"))
}

/// Makes the predicates and the operators of another part of the program known.
fn declare(session: &mut Session, part: &Checked) -> grevy::Result<()> {
    const GOAL: &str = "forall((member(op(P, T, N), Operators), \\+ current_op(P, T, N)), catch(op(P, T, N), _, true)), \
        forall(member(Name/Arity, Predicates), \
        catch((functor(Head, Name, Arity), (predicate_property(Head, defined) -> true ; dynamic(Name/Arity))), _, true))";
    let indicator = |(name, arity): &(String, usize)| {
        Term::compound("/", [Term::atom(name), Term::integer(*arity as i64)])
    };
    let Some(engine) = session.engine_mut() else { return Ok(()) };
    let query = engine.query(GOAL)?.bind("Operators", part.operators.clone());
    query.bind("Predicates", Term::list(part.predicates.iter().map(indicator))).succeeds().map(drop)
}
