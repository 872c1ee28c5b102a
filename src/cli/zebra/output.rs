//! What is printed for a puzzle or a report on one.
//!
//! It depends on the puzzle and its index alone, so the parts of a split batch join up.

use std::io;

use super::arguments::Form;
use crate::cli::printer::Printer;
use crate::cli::status::Status;
use grevy::puzzles::zebra::{Error, Puzzle, Report, ReportFormat, RiddleOptions};
use grevy::puzzles::{Control, Page};

pub(super) enum Output {
    /// Text that a blank line parts from the puzzle before.
    Text(String),
    /// A line of JSON, with its newline.
    Json(String),
    /// A page of the booklet, and the line that says what made it.
    Page(Page, String),
}

impl Output {
    /// Prints item `index` of a batch, at once, for whoever reads the other end of a pipe.
    pub(super) fn print(&self, printer: &mut Printer, index: u64) -> io::Result<()> {
        match self {
            Self::Text(text) if index > 0 => printer.write(&format!("\n{text}"))?,
            Self::Text(text) | Self::Json(text) => printer.write(text)?,
            Self::Page(page, credit) => printer.add_page(index, page, &format!("Made with {credit}."))?,
        }
        printer.flush()
    }
}

pub(super) struct Outcome {
    pub(super) output: Output,
    pub(super) status: Status,
}

impl Outcome {
    pub(super) fn new(output: Output, is_yes: bool) -> Self {
        Self { output, status: if is_yes { Status::Done } else { Status::No } }
    }

    /// `report` is given the format that `--json` asks for.
    pub(super) fn of_report<E>(
        json: bool,
        report: impl FnOnce(ReportFormat) -> Result<Report, E>,
    ) -> Result<Self, E> {
        let Report { text, is_yes, .. } = report(if json { ReportFormat::Json } else { ReportFormat::Text })?;
        Ok(Self::new(if json { Output::Json(text) } else { Output::Text(text) }, is_yes))
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self::new(output, true)
    }
}

impl Form {
    pub(super) fn output(
        &self,
        puzzle: &Puzzle,
        wording: &RiddleOptions,
        control: &mut Control<'_>,
    ) -> Result<Output, Error> {
        let credit = || match (puzzle.origin(), wording.seed) {
            (Some(origin), None) => format!("Grevy {}, seed {}", origin.version, origin.seed),
            (_, seed) => format!("Grevy {}, seed {}", env!("CARGO_PKG_VERSION"), seed.unwrap_or(0)),
        };
        Ok(match *self {
            Self { json: true, .. } => Output::Json(puzzle.to_json(wording, control)? + "\n"),
            Self { html: true, .. } => Output::Page(puzzle.page(wording, control)?, credit()),
            Self { riddle: true, .. } => {
                Output::Text(format!("{}\n({})\n", puzzle.riddle(wording), credit()))
            }
            Self { formal: true, .. } => {
                let heading = puzzle.origin().map(|_| format!("% {}", credit()));
                Output::Text(heading.into_iter().chain(puzzle.statements()).map(|line| line + "\n").collect())
            }
            _ => Output::Text(puzzle.to_string()),
        })
    }
}
