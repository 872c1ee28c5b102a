//! `grevy zebra`: the commands of the zebra workshop.

mod arguments;
mod files;
mod output;

use std::io;
use std::path::Path;

use serde_json::json;

pub(super) use arguments::Arguments;
use arguments::{Command, Design, Form, Input, Wishes};
use output::{Page, Printed, Printer};

use super::batch::{Batch, BatchArguments};
use super::input::read_input;
use super::status::{CommandResult, Status};
use crate::Term;
use crate::puzzles::random::fresh_seed;
use crate::puzzles::zebra::{
    DESIGN_EXAMPLE, DesignOptions, Error, ErrorKind, GenerateOptions, Puzzle, RiddleOptions, parse_clue,
};
use crate::puzzles::{Control, Work};

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(super) fn run(arguments: Arguments) -> CommandResult {
    let plain = RiddleOptions::default();
    match arguments.command {
        Command::Solve { input, limit, json, html } => {
            each_puzzle(&input, !json && !html, |_, puzzle, control| match (json, html) {
                (false, false) => Ok(puzzle.solve_report(limit, control)?.into()),
                _ => solved(puzzle, limit, html, control),
            })
        }
        Command::Check { input, clue, json } => {
            let clue =
                clue.map(|clue| parse_clue(&clue).map_err(|error| format!("--clue: {error}"))).transpose()?;
            each_puzzle(&input, !json, |_, puzzle, control| check(&puzzle, clue.as_ref(), json, control))
        }
        Command::Fill { input, minimise, seed, wishes, form } => {
            let options =
                GenerateOptions { seed: seed.unwrap_or_else(fresh_seed), minimise, ..wishes.options() };
            each_puzzle(&input, false, |index, puzzle, control| {
                let filled = puzzle.fill(&GenerateOptions { index, ..options.clone() }, control)?;
                Ok(form.page(&filled, &plain, control)?.into())
            })
        }
        Command::Generate { size: (subjects, categories), from, wishes, batch, form } => {
            let Ok(template) = from.as_deref().map(template).transpose() else { return Ok(Status::Error) };
            make(&batch, &form, |seed, index, control| {
                let options = GenerateOptions { seed, index, ..wishes.options() };
                match &template {
                    Some(template) => template.regenerate(&options, control),
                    None => Puzzle::generate(subjects, categories, &options, control),
                }
            })
        }
        Command::Design(arguments) => design(&arguments),
        Command::Riddle { input, seed, style, json, html } => {
            let (wording, form) = (
                RiddleOptions { seed, style: style.into() },
                Form { json, html, riddle: true, formal: false },
            );
            each_puzzle(&input, false, |_, puzzle, control| Ok(form.page(&puzzle, &wording, control)?.into()))
        }
        Command::Explain { file, grid, hint } => explain(&file, grid, hint),
        Command::Convert { input, form } => {
            each_puzzle(&input, false, |_, puzzle, control| Ok(form.page(&puzzle, &plain, control)?.into()))
        }
    }
}

impl Wishes {
    fn options(&self) -> GenerateOptions {
        GenerateOptions { kinds: self.kinds.clone(), grade: self.grade, ..GenerateOptions::default() }
    }
}

/// Reads a file's one puzzle, or reports why not.
fn template(path: &Path) -> Result<Puzzle, ()> {
    files::only_puzzle(path).map_err(|message| Batch::new(Some(1), None).warn(&message))
}

fn status_of(error: &Error) -> Status {
    if error.kind() == ErrorKind::NoSolution { Status::No } else { Status::Error }
}

/// Works on every puzzle of a file. In a batch, `is_headed` text says which line each report is about.
fn each_puzzle(
    input: &Input,
    is_headed: bool,
    work: impl Fn(u64, Puzzle, &mut Control<'_>) -> Result<Printed, Error> + Sync,
) -> CommandResult {
    let source = read_input(&input.file)?;
    let mut puzzles = files::puzzles(&source).peekable();
    let first = puzzles.next();
    let is_batch = puzzles.peek().is_some();
    let batch = if is_batch { Batch::new(None, input.threads) } else { Batch::new(Some(1), Some(1)) };
    let job = |(index, pending): (u64, files::Pending<'_>)| {
        let (line, mut puzzle) = pending.read(&source.name).map_err(|message| (Status::Error, message))?;
        if is_batch {
            // In a file of facts, the id is what parts one puzzle from the next.
            puzzle.id.get_or_insert_with(|| Term::big_integer(i128::from(index).into()));
        }
        let mut printed = work(index, puzzle, &mut Control::stopping_when(|_| batch.is_abandoned()))
            .map_err(|error| {
                let place = if is_batch { format!("{}:{line}", source.name) } else { source.name.clone() };
                (status_of(&error), format!("error: {place}: {error}"))
            })?;
        if let (Page::Text(text), true) = (&mut printed.page, is_batch && is_headed) {
            text.insert_str(0, &format!("{}:{line}:\n", source.name));
        }
        Ok((index, printed))
    };
    let (mut printer, mut worst) = (Printer::new(), Status::Done);
    batch.run(
        (0..).zip(first.into_iter().chain(puzzles)),
        job,
        |result: Result<(u64, Printed), (Status, String)>| {
            match result {
                Ok((index, printed)) => {
                    worst = worst.max(printed.status);
                    printer.print(index, &printed.page)?;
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
                .and_then(|puzzle| form.page(&puzzle, &RiddleOptions::default(), &mut control)),
        )
    };
    let (mut printer, mut status) = (Printer::new(), Status::Done);
    let outcome = batch.run(indexes, job, |(index, page)| -> Result<(), Failure> {
        let page = page.map_err(|error| {
            status = status_of(&error);
            match error.kind() {
                ErrorKind::Unreachable if arguments.count > 1 => {
                    format!("{error} (seed {seed}, item {index})")
                }
                ErrorKind::Unreachable => format!("{error} (seed {seed})"),
                _ => error.to_string(),
            }
        })?;
        Ok(printer.print(index, &page)?)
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
        let mut printer = Printer::new();
        printer.write(DESIGN_EXAMPLE)?;
        printer.finish()?;
        return Ok(Status::Done);
    }
    let Ok(mut puzzle) = arguments.file.as_deref().map_or_else(|| Ok(Puzzle::design_example()), template)
    else {
        return Ok(Status::Error);
    };
    if let Some(program) = &arguments.program {
        puzzle.set_program(program).map_err(|error| format!("--program: {error}"))?;
    }
    let (level, budget, attempts) = (arguments.level.into(), arguments.budget, arguments.attempts);
    make(&arguments.batch, &arguments.form, |seed, index, control| {
        puzzle.design(&DesignOptions { seed, index, level, budget, attempts }, control)
    })
}

fn solved(mut puzzle: Puzzle, limit: u64, html: bool, control: &mut Control<'_>) -> Result<Printed, Error> {
    let (census, wording) = (puzzle.census(limit, control)?, RiddleOptions::default());
    if census.is_unique() {
        puzzle.solution.clone_from(&census.first);
    }
    let mut results = vec![("solutions", json!(census.count)), ("capped", json!(census.is_capped))];
    let page = if html {
        Form { html, ..Form::default() }.page(&puzzle, &wording, control)?
    } else {
        if census.count == 0 {
            results.push(("conflict", json!(numbers(&puzzle.audit(control)?.conflict))));
        }
        Page::Json(puzzle.to_json_with(&wording, &results, control)?)
    };
    Ok(Printed::new(page, census.count > 0))
}

/// Clues as people number them.
fn numbers(clues: &[usize]) -> Vec<usize> {
    clues.iter().map(|clue| clue + 1).collect()
}

fn check(
    puzzle: &Puzzle,
    clue: Option<&Term>,
    json: bool,
    control: &mut Control<'_>,
) -> Result<Printed, Error> {
    let in_clue = |error: Error| error.within("--clue");
    let (line, is_yes) = match (clue, json) {
        (None, false) => return Ok(puzzle.audit_report(control)?.into()),
        (Some(clue), false) => {
            return Ok(puzzle.verdict_report(clue.as_ref(), control).map_err(in_clue)?.into());
        }
        (None, true) => {
            let audit = puzzle.audit(control)?;
            let (redundant, conflict) = (numbers(&audit.redundant), numbers(&audit.conflict));
            (
                json!({"id": puzzle.json_id(), "unique": audit.is_unique, "redundant": redundant, "conflict": conflict}),
                audit.is_unique,
            )
        }
        (Some(clue), true) => {
            let verdict = puzzle.judge(clue.as_ref(), control).map_err(in_clue)?;
            let line = json!({"id": puzzle.json_id(), "verdict": verdict.name(), "clues": numbers(verdict.responsible())});
            (line, verdict == crate::puzzles::zebra::Verdict::Ok)
        }
    };
    Ok(Printed::new(Page::Json(line.to_string()), is_yes))
}

/// One puzzle at a time, since a worked solution is printed as it is found.
fn explain(file: &Path, with_grids: bool, hint: bool) -> CommandResult {
    let source = read_input(file)?;
    let mut puzzles = files::puzzles(&source).peekable();
    let (mut printer, mut worst, mut is_batch) = (Printer::new(), Status::Done, false);
    while let Some(pending) = puzzles.next() {
        let gap = if is_batch { "\n" } else { "" };
        is_batch |= puzzles.peek().is_some();
        let (line, puzzle) = match pending.read(&source.name) {
            Ok(read) => read,
            Err(message) => {
                Batch::new(Some(1), None).warn(&message);
                worst = Status::Error;
                continue;
            }
        };
        if is_batch {
            printer.write(&format!("{gap}{}:{line}:\n", source.name))?;
        }
        let print = |text: &str| -> Result<(), Failure> { Ok(printer.write(text)?) };
        if !puzzle.tell_explanation(hint, with_grids, &mut Control::default(), print)? {
            worst = worst.max(Status::No);
        }
    }
    printer.finish()?;
    Ok(worst)
}
