//! Passes over texts and lists of any length, with a look at the watch between one piece and the next.
//!
//! What fits in one piece is done without a look, so a loop of many short passes must spend for itself.

use super::{Cell, Fallible, Store, Tag, Watch};

/// The bytes or the items in a piece.
pub(crate) const PIECE: usize = 1 << 14;

/// The first boundary between characters from `offset` on.
fn boundary(text: &str, offset: usize) -> usize {
    (offset..text.len()).find(|&offset| text.is_char_boundary(offset)).unwrap_or(text.len())
}

/// The first piece of a text, and the rest.
#[inline]
pub(crate) fn first_piece(text: &str) -> (&str, &str) {
    if text.len() <= PIECE { (text, "") } else { text.split_at(boundary(text, PIECE)) }
}

impl Watch {
    /// Gives `visit` each piece of a text.
    #[inline(always)]
    pub fn each_piece(&self, mut text: &str, mut visit: impl FnMut(&str) -> Fallible<()>) -> Fallible<()> {
        loop {
            let piece;
            (piece, text) = first_piece(text);
            visit(piece)?;
            if text.is_empty() {
                return Ok(());
            }
            self.spend(PIECE)?;
        }
    }

    /// The offset of the first occurrence of `part`.
    #[inline]
    pub fn find(&self, text: &str, part: &str) -> Fallible<Option<usize>> {
        let (stride, mut start) = (PIECE.max(part.len()), 0);
        loop {
            let end = boundary(text, start + stride + part.len());
            let found = match *part.as_bytes() {
                // The search for a text takes longer to set up than most searches for a separator take.
                [byte] => text[start..end].find(char::from(byte)),
                _ => text[start..end].find(part),
            };
            if found.is_some() || end == text.len() {
                return Ok(found.map(|offset| start + offset));
            }
            self.spend(PIECE)?;
            start = boundary(text, start + stride);
        }
    }

    /// The first of the items that is wanted.
    #[inline(always)]
    pub fn first<T>(
        &self,
        items: impl Iterator<Item = T>,
        is_wanted: impl Fn(&T) -> bool,
    ) -> Fallible<Option<T>> {
        for (count, item) in (1..).zip(items) {
            if is_wanted(&item) {
                return Ok(Some(item));
            } else if count % PIECE == 0 {
                self.spend(PIECE)?;
            }
        }
        Ok(None)
    }
}

impl Store {
    /// Appends a text to a buffer that counts against the memory limit.
    #[inline]
    pub fn append(&self, buffer: &mut String, text: &str) -> Fallible<()> {
        self.reserve(buffer.len() + text.len())?;
        self.watch.each_piece(text, |piece| {
            buffer.push_str(piece);
            Ok(())
        })
    }

    /// Collects `count` items, of which there must be as many, or gives the first error among them.
    #[inline]
    pub fn gather<T>(&self, count: usize, items: impl Iterator<Item = Fallible<T>>) -> Fallible<Vec<T>> {
        self.reserve(count.saturating_mul(size_of::<T>()))?;
        let mut gathered = Vec::with_capacity(count);
        for item in items.take(count) {
            gathered.push(item?);
            if gathered.len() % PIECE == 0 {
                self.watch.spend(PIECE)?;
            }
        }
        Ok(gathered)
    }

    /// Pushes `count` cells, each of which `cell` makes from its number.
    #[inline(always)]
    pub fn fill(&mut self, count: usize, cell: impl Fn(usize) -> Cell) -> Fallible<()> {
        self.reserve(count.saturating_mul(size_of::<Cell>()))?;
        self.heap.make_room(count);
        self.heap.extend_with((0..count.min(PIECE)).map(&cell));
        for piece in 1..count.div_ceil(PIECE) {
            self.watch.spend(PIECE)?;
            self.heap.extend_with((piece * PIECE..count.min((piece + 1) * PIECE)).map(&cell));
        }
        Ok(())
    }

    /// The list of `length` items and then `tail`. `item` makes each from its position.
    #[inline(always)]
    pub fn list_of(&mut self, length: usize, item: impl Fn(usize) -> Cell, tail: Cell) -> Fallible<Cell> {
        let start = self.heap.top();
        self.fill(length.saturating_mul(2), |cell| match cell % 2 {
            0 => item(cell / 2),
            _ => Cell::pointer(Tag::List, start + (cell + 1)),
        })?;
        Ok(self.end_list(start, tail))
    }
}

#[test]
fn a_part_is_found_wherever_it_lies_among_the_pieces() {
    let watch = Watch::default();
    for before in (PIECE / 2 - 4..PIECE / 2 + 4).chain([0, PIECE, 3 * PIECE]) {
        for part in ["x", "xéy", &"xy".repeat(PIECE)] {
            let text = format!("{}{part}{}", "é".repeat(before), "é".repeat(PIECE));
            assert_eq!(watch.find(&text, part).unwrap(), Some(2 * before));
            assert_eq!(watch.find(&text, &format!("{part}z")).unwrap(), None);
        }
    }
}
