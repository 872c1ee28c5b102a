//! What `grevy sudoku` and `grevy abc` share: solving a file of puzzles, and printing a generated batch.
//!
//! Whatever is printed besides a grid is a `#` comment, so all output can be read back.

use std::error::Error;
use std::fmt::Display;
use std::io;

use super::batch::{Batch, BatchArguments};
use super::printer::Printer;
use super::status::{CommandResult, Status};
use grevy::puzzles::{Control, Page, ReadError, Stopped, Theme};

/// A puzzle whose solutions are of its own type. `Display` draws it.
pub(super) trait GridPuzzle: Display + Send + Sized {
    type Search;
    const THEME: Theme;

    fn search(&self) -> Self::Search;
    fn next_solution(search: &mut Self::Search, control: &mut Control<'_>) -> Result<Option<Self>, Stopped>;
    /// The givens that contradict each other, in words.
    fn describe_clashes(&self) -> Vec<String>;
    fn page(&self, solution: Option<&Self>) -> Page;
    fn line(&self) -> String;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Drawing,
    Line,
    Booklet,
}

impl Format {
    pub(super) fn new(line: bool, html: bool) -> Self {
        match (line, html) {
            (_, true) => Format::Booklet,
            (true, _) => Format::Line,
            _ => Format::Drawing,
        }
    }
}

/// A puzzle with the number of the line where it begins.
pub(super) type Item<P> = Result<(usize, P), ReadError>;

/// The message for a place in a file, in the form that editors jump to.
pub(super) fn located(file: &str, error: &ReadError) -> String {
    format!("{file}:{}:{}: {}", error.line, error.column, error.message)
}

/// What is printed for one puzzle.
enum Output {
    Text(String),
    Page(Page),
}

impl Output {
    fn print(&self, printer: &mut Printer, index: u64, note: &str) -> io::Result<()> {
        match self {
            Self::Text(text) => printer.write(text),
            Self::Page(page) => printer.add_page(index, page, note),
        }
    }
}

/// What is printed for one item of a file, and what goes to standard error.
struct Report {
    output: Output,
    status: Status,
    warnings: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct SolveOptions {
    /// Print one line for each puzzle: its solution, `none`, `multiple` or `error`
    #[arg(long)]
    line: bool,
    /// List every solution
    #[arg(long)]
    all: bool,
    /// Print a booklet of the puzzles, with the answers at the back
    #[arg(long, conflicts_with_all = ["line", "all"])]
    html: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl SolveOptions {
    pub(super) fn on(self, file: &str) -> Solving<'_> {
        Solving { file, format: Format::new(self.line, self.html), all: self.all, threads: self.threads }
    }
}

/// A file of puzzles to solve.
pub(super) struct Solving<'a> {
    file: &'a str,
    format: Format,
    all: bool,
    threads: Option<u16>,
}

impl Solving<'_> {
    pub(super) fn run<P: GridPuzzle>(&self, mut items: impl Iterator<Item = Item<P>>) -> CommandResult {
        let first = items.next().ok_or_else(|| format!("{}: there is no puzzle in it", self.file))?;
        let mut items = items.peekable();
        let is_batch = items.peek().is_some();
        if let (Err(error), false) = (&first, is_batch || self.format == Format::Line) {
            return Err(located(self.file, error).into());
        }
        let items = (0..).zip(std::iter::once(first).chain(items));
        let batch = Batch::new((!is_batch).then_some(1), self.threads);
        let mut printer = Printer::new(P::THEME);
        let mut worst = Status::Done;
        let head = |printer: &mut Printer, index: u64| match (self.format, index) {
            (Format::Drawing, 0) if is_batch => printer.write("# puzzle 1\n"),
            (Format::Drawing, 1..) => printer.write(&format!("\n# puzzle {}\n", index + 1)),
            (Format::Line, 1..) if self.all => printer.write("\n"),
            _ => Ok(()),
        };
        let mut deliver = |printer: &mut Printer, index, report: Report| {
            worst = worst.max(report.status);
            report.warnings.iter().for_each(|warning| batch.warn(warning));
            report.output.print(printer, index, "")
        };
        if self.all {
            for (index, item) in items {
                head(&mut printer, index)?;
                let report = self.list_all(item, &mut printer)?;
                deliver(&mut printer, index, report)?;
            }
        } else {
            let solve = |(index, item)| {
                (index, self.solve(item, &mut Control::stopping_when(|_| batch.is_abandoned())))
            };
            batch.run(items, solve, |(index, report)| {
                let Ok(report) = report else { return Ok(()) };
                head(&mut printer, index)?;
                deliver(&mut printer, index, report)
            })?;
        }
        printer.finish()?;
        Ok(worst)
    }

    fn solve<P: GridPuzzle>(&self, item: Item<P>, control: &mut Control<'_>) -> Result<Report, Stopped> {
        let (line, puzzle) = match item {
            Ok(item) => item,
            Err(error) => return Ok(self.unreadable(&error)),
        };
        let mut search = puzzle.search();
        let Some(solution) = P::next_solution(&mut search, control)? else {
            return Ok(self.unsolvable(line, &puzzle));
        };
        let output = match (self.format, P::next_solution(&mut search, control)?.is_some()) {
            (Format::Line, false) => Output::Text(solution.line() + "\n"),
            (Format::Line, true) => Output::Text("multiple\n".into()),
            (Format::Drawing, false) => Output::Text(format!("{solution}\n")),
            (Format::Drawing, true) => {
                Output::Text(format!("{solution}\n# one of multiple solutions: --all lists them\n"))
            }
            (Format::Booklet, false) => Output::Page(puzzle.page(Some(&solution))),
            (Format::Booklet, true) => {
                Output::Page(puzzle.page(Some(&solution)).with_remark("One of several solutions."))
            }
        };
        Ok(Report { output, status: Status::Done, warnings: Vec::new() })
    }

    /// Prints solutions as they come, since there may be no end of them. The report is what remains to be said.
    fn list_all<P: GridPuzzle>(
        &self,
        item: Item<P>,
        printer: &mut Printer,
    ) -> Result<Report, Box<dyn Error + Send + Sync>> {
        let (line, puzzle) = match item {
            Ok(item) => item,
            Err(error) => return Ok(self.unreadable(&error)),
        };
        let (mut search, mut count) = (puzzle.search(), 0_u64);
        while let Some(solution) = P::next_solution(&mut search, &mut Control::default())? {
            count += 1;
            printer.write(&if self.format == Format::Line {
                solution.line() + "\n"
            } else {
                format!("{solution}\n\n")
            })?;
        }
        let summary = match (count, self.format) {
            (0, _) => return Ok(self.unsolvable(line, &puzzle)),
            (_, Format::Line) => String::new(),
            (1, _) => "# 1 solution\n".into(),
            _ => format!("# {count} solutions\n"),
        };
        Ok(Report { output: Output::Text(summary), status: Status::Done, warnings: Vec::new() })
    }

    fn unreadable(&self, error: &ReadError) -> Report {
        let output = match self.format {
            Format::Line => Output::Text("error\n".into()),
            Format::Drawing => Output::Text(format!("# error at line {}\n", error.line)),
            Format::Booklet => {
                Output::Page(Page::placeholder(&format!("This puzzle could not be read: {error}.")))
            }
        };
        Report {
            output,
            status: Status::Error,
            warnings: vec![format!("error: {}", located(self.file, error))],
        }
    }

    fn unsolvable<P: GridPuzzle>(&self, line: usize, puzzle: &P) -> Report {
        let clashes = puzzle.describe_clashes().into_iter();
        let output = match self.format {
            Format::Line => Output::Text("none\n".into()),
            Format::Drawing => Output::Text("# no solution\n".into()),
            Format::Booklet => Output::Page(puzzle.page(None)),
        };
        let warnings =
            clashes.map(|clash| format!("{}:{line}: the givens clash: {clash}", self.file)).collect();
        Report { output, status: Status::No, warnings }
    }
}

/// Prints a batch. `make` gives the puzzle and the solution for a seed and an index.
pub(super) fn generate<P: GridPuzzle, E: Error + Send + Sync + 'static>(
    arguments: &BatchArguments,
    format: Format,
    with_solution: bool,
    make: impl Fn(u64, u64, &mut Control<'_>) -> Result<(P, P), E> + Sync,
) -> CommandResult {
    let (seed, indexes, batch) = (arguments.seed_or_fresh(), arguments.indexes()?, arguments.batch());
    let origin = format!("grevy {}, seed {seed}", env!("CARGO_PKG_VERSION"));
    let (mut printer, note) = (Printer::new(P::THEME), format!("Made by {origin}."));
    if format == Format::Line {
        batch.warn(&format!("# {origin}"));
    }
    let output = |index: u64| {
        let (puzzle, solution) = make(seed, index, &mut Control::stopping_when(|_| batch.is_abandoned()))?;
        Ok(match (format, with_solution) {
            (Format::Booklet, _) => Output::Page(puzzle.page(Some(&solution))),
            (Format::Line, false) => Output::Text(puzzle.line() + "\n"),
            (Format::Line, true) => Output::Text(format!("{} {}\n", puzzle.line(), solution.line())),
            (Format::Drawing, _) => {
                let solution =
                    if with_solution { format!("\n# solution\n{solution}\n") } else { String::new() };
                let gap = if index > 0 { "\n" } else { "" };
                Output::Text(format!("{gap}# {origin}, puzzle {}\n{puzzle}\n{solution}", index + 1))
            }
        })
    };
    let deliver = |(index, output): (u64, Result<Output, E>)| -> Result<(), Box<dyn Error + Send + Sync>> {
        let output = output.map_err(|error| match arguments.count {
            1 => error.to_string(),
            _ => format!("puzzle {}: {error}", index + 1),
        })?;
        Ok(output.print(&mut printer, index, &note)?)
    };
    let outcome = batch.run(indexes, |index| (index, output(index)), deliver);
    printer.finish()?;
    outcome.map(|()| Status::Done)
}
