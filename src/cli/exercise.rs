//! `grevy exercise`: listing and showing the exercises, and marking learners' files.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use serde_json::json;
use textwrap::WordSplitter::NoHyphenation;

use super::course::{BuiltIn, exercises_of, sections};
use super::input::{heed, read_input, source_path};
use super::options::EngineOptions;
use super::screen::{BOLD, painted, takes_colour};
use super::status::{CommandResult, Status, unless_closed};
use grevy::Source;
use grevy::teach::{Exercise, ExerciseError, Mark, Verdict};

/// So many of a file's failed queries are shown, and of a query's faulty answers. JSON has them all.
const MOST_QUERIES: usize = 3;
const MOST_ANSWERS: usize = 4;
const TERMINAL_WIDTH: usize = 80;
const LONGEST_ANSWER: usize = 200;

const PASSED: Style = AnsiColor::Green.on_default().bold();
const FAILED: Style = AnsiColor::BrightRed.on_default().bold();

/// List the exercises, show one, or check answers to it
#[derive(clap::Args)]
#[command(
    after_help = "Each query may take 10,000,000 inferences and 10 seconds, unless the options say otherwise.\n\n\
    Examples:\n  grevy exercise grandparent\n  grevy exercise grandparent mine.pl\n  grevy exercise week1.pl class/*.pl --json"
)]
pub(super) struct Arguments {
    /// A built-in exercise, a lesson whose exercises to list, or an exercise file
    #[arg(value_name = "NAME|EXERCISE")]
    exercise: Option<PathBuf>,
    /// The learners' files, each checked in a fresh engine
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long, requires = "files")]
    json: bool,
    /// Print the exercise as a Prolog file, without its model answer
    #[arg(long, requires = "exercise", conflicts_with_all = ["files", "answer"])]
    handout: bool,
    /// Print the model answer
    #[arg(long, requires = "exercise", conflicts_with = "files")]
    answer: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    let Some(wanted) = &arguments.exercise else { return list(&BuiltIn::lessons()) };
    let name = wanted.display().to_string();
    let built_in = BuiltIn::exercise(&name);
    let source = match (built_in, BuiltIn::lesson(&name)) {
        (Some(exercise), _) => Source::from_text(format!("exercises/{name}.pl"), exercise.text),
        (None, Some(lesson)) if arguments.files.is_empty() && !arguments.handout && !arguments.answer => {
            return list(&[lesson]);
        }
        (None, Some(lesson)) => {
            let names = exercises_of(lesson.text).join(", ");
            return Err(format!("{name} is a lesson; name one of its exercises: {names}").into());
        }
        _ if wanted.exists() || wanted.extension().is_some() || wanted == Path::new("-") => {
            read_input(wanted)?
        }
        _ => {
            let names = BuiltIn::exercises().into_iter().map(|exercise| exercise.name);
            let nearest = names.map(|known| (strsim::osa_distance(&name, known), known)).min();
            let guess = nearest.filter(|near| near.0 <= 3).map(|near| format!(" (did you mean {}?)", near.1));
            let guess = guess.unwrap_or_default();
            return Err(format!("there is no exercise {name}{guess}; `grevy exercise` lists them").into());
        }
    };
    let faulty = |report: ExerciseError| -> CommandResult {
        writeln!(io::stderr(), "{report}")?;
        if built_in.is_none() && arguments.files.is_empty() && !arguments.handout {
            let own = wanted.file_stem().and_then(|stem| BuiltIn::exercise(stem.to_str()?));
            let exercise = own.map_or("NAME", |exercise| exercise.name);
            writeln!(
                io::stderr(),
                "If {name} is your answer, check it with: grevy exercise {exercise} {name}"
            )?;
        }
        Ok(Status::Error)
    };
    let exercise = match Exercise::new(source.clone(), arguments.engine.closed_engine()) {
        Ok(exercise) => exercise,
        Err(report) => return faulty(report),
    };
    heed(source.decoding_problem())?;
    if arguments.answer {
        write!(io::stdout(), "{}", exercise.model_answer().ok_or(format!("{name} has no model answer"))?)?;
        return Ok(Status::Done);
    } else if !arguments.files.is_empty() {
        return mark(&arguments, &exercise, &name, built_in);
    }
    match exercise.handout() {
        Ok(handout) if arguments.handout => io::stdout().write_all(&source.encode(&handout))?,
        Ok(handout) => show(&handout, &name, built_in.is_some())?,
        Err(report) => return faulty(report),
    }
    Ok(Status::Done)
}

fn list(lessons: &[&BuiltIn]) -> CommandResult {
    let width = BuiltIn::exercises().iter().map(|exercise| exercise.name.len()).max().unwrap_or(0);
    let (mut out, colour) = (io::stdout().lock(), takes_colour(&io::stdout()));
    for lesson in lessons {
        writeln!(out, "{}", painted(colour, BOLD, &format!("After the lesson {}:", lesson.name)))?;
        for exercise in exercises_of(lesson.text).into_iter().filter_map(BuiltIn::exercise) {
            writeln!(out, "  {:width$}  {}", exercise.name, exercise.title().unwrap_or_default())?;
        }
    }
    if let Some(first) = lessons.first().and_then(|lesson| exercises_of(lesson.text).first().copied()) {
        writeln!(out, "\nStart with: grevy exercise {first}")?;
    }
    Ok(Status::Done)
}

fn show(handout: &str, name: &str, is_built_in: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{}", sections(handout, takes_colour(&io::stdout()), true).concat())?;
    let file = if is_built_in { format!("{name}.pl") } else { "mine.pl".to_owned() };
    // Starting again would write over the learner's work.
    if !Path::new(&file).exists() {
        writeln!(
            out,
            "\nFor a file to write your answer in, run:\n    grevy exercise {name} --handout > {file}"
        )?;
    }
    writeln!(
        out,
        "\nTry your answer with `grevy {file}`, and check it with:\n    grevy exercise {name} {file}"
    )
}

fn mark(arguments: &Arguments, exercise: &Exercise, name: &str, built_in: Option<&BuiltIn>) -> CommandResult {
    let (mut out, colour) = (io::stdout().lock(), takes_colour(&io::stdout()));
    let (mut status, mut passed) = (Status::Done, 0);
    for path in &arguments.files {
        let mark =
            read_input(&source_path(path)).map(|program| exercise.mark(program)).unwrap_or_else(|message| {
                status = Status::Error;
                let mut unread = Mark::default();
                unread.errors.push(format!("error: {message}"));
                unread
            });
        passed += usize::from(mark.passes());
        status = status.max(if mark.passes() { Status::Done } else { Status::No });
        let file = path.display().to_string();
        if arguments.json {
            unless_closed(writeln!(out, "{}", as_json(name, &file, &mark)))?;
        } else {
            unless_closed(write!(out, "{}", as_text(&file, &mark, colour)))?;
        }
    }
    match (arguments.files.len(), built_in) {
        _ if arguments.json => {}
        (1, Some(exercise)) if passed == 1 => {
            writeln!(out, "Compare with ours: grevy exercise {name} --answer")?;
            match exercise.next_command() {
                Some(next) => writeln!(out, "Next: {next}")?,
                None => writeln!(out, "That was the last step of the course.")?,
            }
        }
        (1, _) => {}
        (files, _) => unless_closed(writeln!(out, "\n{passed} of {files} files passed"))?,
    }
    Ok(status)
}

fn as_json(exercise: &str, file: &str, mark: &Mark) -> serde_json::Value {
    let query = |verdict: &Verdict| {
        let Verdict { query, wrong, missing, repeated, inferences, budget, error, .. } = verdict;
        json!({
            "query": query, "passed": verdict.passes(), "wrong": wrong, "missing": missing, "repeated": repeated,
            "inferences": inferences, "budget": budget, "error": error,
        })
    };
    json!({
        "exercise": exercise, "file": file, "passed": mark.passes(), "errors": mark.errors, "warnings": mark.warnings,
        "queries": mark.verdicts.iter().map(query).collect::<Vec<_>>(),
    })
}

/// Text that a program had a hand in is indented and has no control character, so it cannot pass for a verdict.
fn indented(text: &str, spaces: usize) -> String {
    let mut lines = String::new();
    for line in text.lines().map(|line| line.replace(char::is_control, " ")) {
        // Advice is wrapped under its label, to fit a terminal.
        let label = ["= help: ", "= note: "].iter().find(|label| line.trim_start().starts_with(**label));
        let margin = line.len() - line.trim_start().len() + label.map_or(0, |label| label.len());
        let is_advice = io::stdout().is_terminal() && (label.is_some() || margin > 8);
        let width = if is_advice { TERMINAL_WIDTH } else { usize::MAX };
        let (first, later) = (format!("{:spaces$}{}", "", &line[..margin]), " ".repeat(spaces + margin));
        let options = textwrap::Options::new(width).initial_indent(&first).subsequent_indent(&later);
        lines += &textwrap::fill(&line[margin..], options.break_words(false).word_splitter(NoHyphenation));
        lines += "\n";
    }
    lines
}

fn as_text(file: &str, mark: &Mark, colour: bool) -> String {
    let failed: Vec<&Verdict> = mark.verdicts.iter().filter(|verdict| !verdict.passes()).collect();
    let (all, right) = (mark.verdicts.len(), mark.verdicts.len() - failed.len());
    let outcome =
        if mark.passes() { painted(colour, PASSED, "passed") } else { painted(colour, FAILED, "failed") };
    let score = if mark.errors.is_empty() { format!(" ({right} of {all} queries)") } else { String::new() };
    let mut text = format!("{}: {outcome}{score}\n", file.replace(char::is_control, " "));
    for report in mark.errors.iter().take(MOST_QUERIES).chain(mark.warnings.iter().take(MOST_QUERIES)) {
        text += &indented(report, 2);
    }
    let is_told = |verdict: &&Verdict| verdict.budget.is_some() && mark.passes();
    let mut last_error = None;
    for verdict in failed.iter().copied().take(MOST_QUERIES).chain(mark.verdicts.iter().filter(is_told)) {
        text += &indented(&format!("?- {}", verdict.query), 2);
        text += &indented(&faults(verdict), 5);
        if let Some(error) = &verdict.error {
            text +=
                &indented(if last_error.replace(error) == Some(error) { "the same error" } else { error }, 5);
        }
    }
    if failed.len() > MOST_QUERIES {
        text += &format!("  ... and {} more\n", failed.len() - MOST_QUERIES);
    }
    text
}

fn faults(verdict: &Verdict) -> String {
    let mut text = String::new();
    let kinds = [
        ("wrong answer", &verdict.wrong, "it succeeds, but should fail"),
        ("missing answer", &verdict.missing, "it fails, but should succeed"),
        ("repeated answer", &verdict.repeated, "it succeeds more than once"),
    ];
    for (kind, answers, of_true) in kinds {
        for answer in answers.iter().take(MOST_ANSWERS) {
            let mut answer = answer.replace('\n', " ");
            if let Some((cut, _)) = answer.char_indices().nth(LONGEST_ANSWER) {
                answer.replace_range(cut.., "...");
            }
            let is_plain = answer == "true" && verdict.wrong.len() + verdict.missing.len() <= 1;
            text +=
                &if is_plain { format!("{kind}: true ({of_true})\n") } else { format!("{kind}: {answer}\n") };
        }
        if answers.len() > MOST_ANSWERS {
            text += &format!("... and more {kind}s\n");
        }
    }
    if let Some(budget) = verdict.budget.filter(|_| verdict.has_right_answers()) {
        let [spent, budget] = [verdict.inferences, budget].map(indicatif::HumanCount);
        let side = if verdict.passes() { "within" } else { "right, but over" };
        text += &format!("{side} budget: {spent} inferences, where {budget} are allowed\n");
    }
    text
}
