//! Formatted text, and the padding that column stops put into it.

use crate::syntax::column_after;
use crate::term::{Fallible, Store};

pub(super) struct Columns {
    pub text: String,
    /// The column at `measured`, the offset up to which the text has been counted.
    column: usize,
    measured: usize,
    last_stop: usize,
    /// The offsets since the last stop at which padding may go, each with its character.
    fills: Vec<(usize, char)>,
}

impl Columns {
    pub fn new(column: usize) -> Self {
        Self { text: String::new(), column, measured: 0, last_stop: 0, fills: Vec::new() }
    }

    pub fn column(&mut self) -> usize {
        let fresh = &self.text[self.measured..];
        if fresh.contains('\n') {
            self.last_stop = 0;
        }
        self.column = fresh.chars().fold(self.column, column_after);
        self.measured = self.text.len();
        self.column
    }

    pub fn push(&mut self, store: &Store, text: &str) -> Fallible<()> {
        self.make_room(store, text.len())?;
        self.text.push_str(text);
        Ok(())
    }

    pub fn repeat(&mut self, store: &Store, character: char, count: usize) -> Fallible<()> {
        if count == 1 {
            self.text.push(character);
            return Ok(());
        }
        // In pieces, so that a huge count that fits in memory can still be stopped.
        const PIECE: usize = 1 << 16;
        store.reserve(count.saturating_mul(character.len_utf8()).saturating_add(self.text.len()))?;
        (0..count)
            .step_by(PIECE)
            .try_for_each(|done| self.push(store, &character.to_string().repeat(PIECE.min(count - done))))
    }

    fn make_room(&self, store: &Store, bytes: usize) -> Fallible<()> {
        store.watch.spend(bytes)?;
        store.reserve(bytes.saturating_add(self.text.len()))
    }

    pub fn fill(&mut self, character: char) {
        self.fills.push((self.text.len(), character));
    }

    /// Sets a stop `width` columns after the last one.
    pub fn stop_after(&mut self, store: &Store, width: usize) -> Fallible<()> {
        self.column();
        self.stop_at(store, self.last_stop.saturating_add(width))
    }

    /// Pads to a column, sharing the padding among the fills. Without any, it goes after the text.
    pub fn stop_at(&mut self, store: &Store, column: usize) -> Fallible<()> {
        let padding = column.saturating_sub(self.column());
        let mut fills = std::mem::take(&mut self.fills);
        if fills.is_empty() {
            fills.push((self.text.len(), ' '));
        }
        let start = fills[0].0;
        let cell = self.text.split_off(start);
        self.measured = start;
        let (share, extra) = (padding / fills.len(), padding % fills.len());
        for (position, &(offset, character)) in fills.iter().enumerate() {
            self.repeat(store, character, share + usize::from(position + extra >= fills.len()))?;
            let end = fills.get(position + 1).map_or(cell.len(), |next| next.0 - start);
            self.text.push_str(&cell[offset - start..end]);
        }
        self.column += padding;
        (self.measured, self.last_stop) = (self.text.len(), self.column);
        Ok(())
    }
}
