//! Prints puzzles and reports, as text or as a booklet.
//!
//! What is printed for a puzzle depends on it and its index alone, so the parts of a split batch join up.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use super::arguments::Form;
use crate::cli::status::Status;
use crate::puzzles::Control;
use crate::puzzles::booklet::{Booklet, Entry};
use crate::puzzles::zebra::{BOOKLET_STYLE, Error, Puzzle, Report, RiddleOptions, VERSION};

/// What is printed for one puzzle.
pub(super) enum Page {
    /// Text that a blank line parts from the puzzle before.
    Text(String),
    Json(String),
    /// An entry of the booklet, and the line that says what made it.
    Entry(Entry, String),
}

pub(super) struct Printed {
    pub(super) page: Page,
    pub(super) status: Status,
}

impl Printed {
    pub(super) fn new(page: Page, is_yes: bool) -> Self {
        Self { page, status: if is_yes { Status::Done } else { Status::No } }
    }
}

impl From<Page> for Printed {
    fn from(page: Page) -> Self {
        Self::new(page, true)
    }
}

impl From<Report> for Printed {
    fn from(report: Report) -> Self {
        Self::new(Page::Text(report.text), report.is_yes)
    }
}

impl Form {
    pub(super) fn page(
        &self,
        puzzle: &Puzzle,
        wording: &RiddleOptions,
        control: &mut Control<'_>,
    ) -> Result<Page, Error> {
        let credit = || match (&puzzle.origin, wording.seed) {
            (Some(origin), None) => format!("Grevy {}, seed {}", origin.version, origin.seed),
            (_, seed) => format!("Grevy {VERSION}, seed {}", seed.unwrap_or(0)),
        };
        Ok(match *self {
            Self { json: true, .. } => Page::Json(puzzle.to_json_with(wording, &[], control)?),
            Self { html: true, .. } => Page::Entry(puzzle.booklet_entry(wording, control)?, credit()),
            Self { riddle: true, .. } => Page::Text(format!("{}\n({})\n", puzzle.riddle(wording), credit())),
            Self { formal: true, .. } => {
                let heading = puzzle.origin.as_ref().map(|_| format!("% {}", credit()));
                Page::Text(heading.into_iter().chain(puzzle.statements()).map(|line| line + "\n").collect())
            }
            _ => Page::Text(puzzle.to_string()),
        })
    }
}

/// Standard output. A booklet begins with its first entry, so that an early error leaves no stub of one.
pub(super) struct Printer {
    text: BufWriter<Stdout>,
    booklet: Option<Booklet<BufWriter<Stdout>>>,
    is_terminal: bool,
}

impl Printer {
    pub(super) fn new() -> Self {
        Self { text: BufWriter::new(io::stdout()), booklet: None, is_terminal: io::stdout().is_terminal() }
    }

    pub(super) fn write(&mut self, text: &str) -> io::Result<()> {
        self.text.write_all(text.as_bytes())?;
        if self.is_terminal { self.text.flush() } else { Ok(()) }
    }

    /// Prints item `index` of a batch, at once, for whoever reads the other end of a pipe.
    pub(super) fn print(&mut self, index: u64, page: &Page) -> io::Result<()> {
        match (page, &mut self.booklet) {
            (Page::Text(text), _) => write!(self.text, "{}{text}", if index > 0 { "\n" } else { "" })?,
            (Page::Json(line), _) => writeln!(self.text, "{line}")?,
            (Page::Entry(entry, _), Some(booklet)) => booklet.add(index + 1, entry)?,
            (Page::Entry(entry, credit), booklet) => {
                let note = format!("Made with {credit}.");
                let begun =
                    Booklet::begin(BufWriter::new(io::stdout()), "Zebra puzzles", &note, BOOKLET_STYLE)?;
                booklet.insert(begun).add(index + 1, entry)?;
            }
        }
        self.text.flush()
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.booklet.map_or(Ok(()), Booklet::finish)?;
        self.text.flush()
    }
}
