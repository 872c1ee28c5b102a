//! `grevy zebra`: the commands of the zebra workshop.

mod arguments;
mod files;
mod output;

use std::io::{self, Write};
use std::path::Path;

pub(super) use arguments::Arguments;
use arguments::{Command, Design, Form, Input, Wishes};
use output::{Outcome, Output};

use super::batch::{Batch, BatchArguments, fresh_seed};
use super::printer::Printer;
use super::status::{CommandResult, Status};
use grevy::puzzles::zebra::{
    DESIGN_EXAMPLE, DesignOptions, Error, ErrorKind, ExplainOptions, GenerateOptions, Puzzle, RiddleOptions,
    THEME, parse_term,
};
use grevy::puzzles::{Control, Work};
use grevy::{Term, View};

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(super) fn run(arguments: Arguments) -> CommandResult {
    let plain = RiddleOptions::default();
    match arguments.command {
        Command::Solve { input, html: true, .. } => each_puzzle(&input, false, |_, puzzle, control| {
            let page = Form { html: true, ..Form::default() }.output(puzzle, &plain, control)?;
            Ok(Outcome::new(page, puzzle.solutions().next_with(control).map_err(Error::from)?.is_some()))
        }),
        Command::Solve { input, limit, json, .. } => each_puzzle(&input, true, |_, puzzle, control| {
            Ok(Outcome::of_report(json, |format| puzzle.solve_report(limit, format, control))?)
        }),
        Command::Check { input, clue: None, json } => each_puzzle(&input, true, |_, puzzle, control| {
            Ok(Outcome::of_report(json, |format| puzzle.audit_report(format, control))?)
        }),
        Command::Check { input, clue: Some(clue), json } => judge(&input, &clue, json),
        Command::Fill { input, minimise, seed, wishes, form } => {
            let seed = seed.unwrap_or_else(fresh_seed);
            each_puzzle(&input, false, |index, puzzle, control| {
                let mut options = wishes.options(seed, index);
                options.minimise = minimise;
                Ok(form.output(&puzzle.fill(&options, control)?, &plain, control)?.into())
            })
        }
        Command::Generate { size: (subjects, categories), from, wishes, batch, form } => {
            let Ok(template) = from.as_deref().map(template).transpose() else { return Ok(Status::Error) };
            make(&batch, &form, |seed, index, control| match &template {
                Some(template) => template.regenerate(&wishes.options(seed, index), control),
                None => Puzzle::generate(subjects, categories, &wishes.options(seed, index), control),
            })
        }
        Command::Design(arguments) => design(&arguments),
        Command::Riddle { input, seed, style, json, html } => {
            let (mut wording, form) = (plain, Form { json, html, riddle: true, formal: false });
            (wording.seed, wording.style) = (seed, style.into());
            each_puzzle(&input, false, |_, puzzle, control| {
                Ok(form.output(puzzle, &wording, control)?.into())
            })
        }
        Command::Explain { file, grid, hint } => {
            let mut options = ExplainOptions::default();
            (options.grids, options.hint) = (grid, hint);
            explain(&file, &options)
        }
        Command::Convert { input, form } => {
            each_puzzle(&input, false, |_, puzzle, control| Ok(form.output(puzzle, &plain, control)?.into()))
        }
    }
}

impl Wishes {
    fn options(&self, seed: u64, index: u64) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        (options.seed, options.index) = (seed, index);
        (options.kinds, options.grade) = (self.kinds.clone(), self.grade);
        options
    }
}

/// Reads a file's one puzzle, or reports why not.
fn template(path: &Path) -> Result<Puzzle, ()> {
    files::only_puzzle(path).map_err(|message| Batch::new(Some(1), None).warn(&message))
}

/// An error has the status `No` if it only says that the puzzle has no solution.
fn status_of(error: &(dyn std::error::Error + 'static)) -> Status {
    match error.downcast_ref().map(Error::kind) {
        Some(ErrorKind::NoSolution) => Status::No,
        _ => Status::Error,
    }
}

/// Works on every puzzle of a file. In a batch, `is_headed` text says which line each report is about.
fn each_puzzle(
    input: &Input,
    is_headed: bool,
    work: impl Fn(u64, &Puzzle, &mut Control<'_>) -> Result<Outcome, Failure> + Sync,
) -> CommandResult {
    let source = files::read(&input.file)?;
    let mut puzzles = files::puzzles(&source).peekable();
    let first = puzzles.next();
    let is_batch = puzzles.peek().is_some();
    let batch = if is_batch { Batch::new(None, input.threads) } else { Batch::new(Some(1), Some(1)) };
    let job = |(index, pending): (u64, files::Pending<'_>)| {
        let (line, mut puzzle) = pending.read(source.name()).map_err(|message| (Status::Error, message))?;
        if is_batch && puzzle.id().is_none() {
            puzzle.set_id(index);
        }
        let mut outcome = work(index, &puzzle, &mut Control::stopping_when(|_| batch.is_abandoned()))
            .map_err(|error| {
                let place =
                    if is_batch { format!("{}:{line}", source.name()) } else { source.name().to_owned() };
                (status_of(error.as_ref()), format!("error: {place}: {error}"))
            })?;
        if let (Output::Text(text), true) = (&mut outcome.output, is_batch && is_headed) {
            text.insert_str(0, &format!("{}:{line}:\n", source.name()));
        }
        Ok((index, outcome))
    };
    let (mut printer, mut worst) = (Printer::new(THEME), Status::Done);
    batch.run(
        (0..).zip(first.into_iter().chain(puzzles)),
        job,
        |result: Result<(u64, Outcome), (Status, String)>| {
            match result {
                Ok((index, outcome)) => {
                    worst = worst.max(outcome.status);
                    outcome.output.print(&mut printer, index)?;
                }
                Err((status, message)) => {
                    worst = worst.max(status);
                    batch.warn(&message);
                }
            }
            io::Result::Ok(())
        },
    )?;
    printer.finish()?;
    Ok(worst)
}

/// Prints a batch of new puzzles. The first that cannot be made ends it.
fn make(
    arguments: &BatchArguments,
    form: &Form,
    make_one: impl Fn(u64, u64, &mut Control<'_>) -> Result<Puzzle, Error> + Sync,
) -> CommandResult {
    let (seed, indexes, batch) = (arguments.seed_or_fresh(), arguments.indexes()?, arguments.batch());
    let job = |index| {
        let mut control = Control::stopping_when(|work| {
            batch.report(|| progress(work));
            batch.is_abandoned()
        });
        (
            index,
            make_one(seed, index, &mut control)
                .and_then(|puzzle| form.output(&puzzle, &RiddleOptions::default(), &mut control)),
        )
    };
    let (mut printer, mut status) = (Printer::new(THEME), Status::Done);
    let outcome = batch.run(indexes, job, |(index, output)| -> Result<(), Failure> {
        let output = output.map_err(|error| {
            status = status_of(&error);
            match error.kind() {
                ErrorKind::Unreachable if arguments.count > 1 => {
                    format!("{error} (seed {seed}, item {index})")
                }
                ErrorKind::Unreachable => format!("{error} (seed {seed})"),
                _ => error.to_string(),
            }
        })?;
        Ok(output.print(&mut printer, index)?)
    });
    printer.finish()?;
    match outcome {
        Err(error) if status == Status::No => batch.warn(&format!("error: {error}")),
        outcome => outcome?,
    }
    Ok(status)
}

fn progress(work: Work) -> String {
    match work.evaluations {
        0 => format!("attempt {}", work.attempts),
        evaluations => format!("attempt {}, {evaluations} evaluations", work.attempts),
    }
}

fn design(arguments: &Design) -> CommandResult {
    if arguments.show_example {
        io::stdout().write_all(DESIGN_EXAMPLE.as_bytes())?;
        return Ok(Status::Done);
    }
    let mut puzzle = match arguments.file.as_deref().map(template) {
        None => DESIGN_EXAMPLE.parse()?,
        Some(Ok(puzzle)) => puzzle,
        Some(Err(())) => return Ok(Status::Error),
    };
    if let Some(program) = &arguments.program {
        let replaced = parse_term(program).and_then(|program| puzzle.set_design(program.as_ref()));
        replaced.map_err(|error| format!("--program: {error}"))?;
    }
    make(&arguments.batch, &arguments.form, |seed, index, control| {
        let mut options = DesignOptions::default();
        (options.seed, options.index, options.level) = (seed, index, arguments.level.into());
        (options.budget, options.attempts) = (arguments.budget, arguments.attempts);
        puzzle.design(&options, control)
    })
}

/// `clue` is a term or a formal statement, perhaps still wrapped in `clue(...)`.
fn judge(input: &Input, clue: &str, json: bool) -> CommandResult {
    let in_option = |error: Error| format!("--clue: {error}");
    let term: Term = parse_term(clue).map_err(in_option)?;
    let wrapped = if let View::Compound("clue", parts) = term.view() { parts.to_array() } else { None };
    let [clue] = wrapped.unwrap_or([term.as_ref()]).map(Term::from);
    each_puzzle(input, true, |_, puzzle, control| {
        let report = |format| puzzle.verdict_report(clue.as_ref(), format, control);
        Ok(Outcome::of_report(json, report).map_err(in_option)?)
    })
}

/// One puzzle at a time, since a worked solution is printed as it is found.
fn explain(file: &Path, options: &ExplainOptions) -> CommandResult {
    let source = files::read(file)?;
    let mut puzzles = files::puzzles(&source).peekable();
    let (mut printer, mut worst, mut is_batch) = (Printer::new(THEME), Status::Done, false);
    while let Some(pending) = puzzles.next() {
        let gap = if is_batch { "\n" } else { "" };
        is_batch |= puzzles.peek().is_some();
        let (line, puzzle) = match pending.read(source.name()) {
            Ok(read) => read,
            Err(message) => {
                Batch::new(Some(1), None).warn(&message);
                worst = Status::Error;
                continue;
            }
        };
        if is_batch {
            printer.write(&format!("{gap}{}:{line}:\n", source.name()))?;
        }
        let print = |text: &str| -> Result<(), Failure> { Ok(printer.write(text)?) };
        if !puzzle.tell_steps(options, &mut Control::default(), print)? {
            worst = worst.max(Status::No);
        }
    }
    printer.finish()?;
    Ok(worst)
}
