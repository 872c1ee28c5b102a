//! Standard output for a batch of puzzles, as text or as a booklet.
//!
//! A booklet begins with its first page, so that an early error leaves no stub of one.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use grevy::puzzles::{Booklet, Page, Theme};

pub(super) struct Printer {
    text: BufWriter<Stdout>,
    theme: Theme,
    booklet: Option<Booklet<BufWriter<Stdout>>>,
    is_terminal: bool,
}

impl Printer {
    pub(super) fn new(theme: Theme) -> Self {
        let text = BufWriter::with_capacity(1 << 16, io::stdout());
        Self { text, theme, booklet: None, is_terminal: io::stdout().is_terminal() }
    }

    pub(super) fn write(&mut self, text: &str) -> io::Result<()> {
        self.text.write_all(text.as_bytes())?;
        if self.is_terminal { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.text.flush()
    }

    /// Adds item `index` of a batch to the booklet. The `note` of the first item goes under the title.
    pub(super) fn add_page(&mut self, index: u64, page: &Page, note: &str) -> io::Result<()> {
        let booklet = match &mut self.booklet {
            Some(booklet) => booklet,
            none => none.insert(Booklet::begin(BufWriter::new(io::stdout()), self.theme, note)?),
        };
        booklet.add(index + 1, page)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.booklet.map_or(Ok(()), Booklet::finish)
    }
}
