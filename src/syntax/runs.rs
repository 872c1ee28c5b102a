//! Runs of characters of any length, for code that cannot fail. If the query is being stopped, each pass ends at
//! once with some result: see [`Watch::abandons`].

use crate::term::{PIECE, Watch, first_piece};

/// As much of the start of a text as fits in `bytes`.
#[inline]
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes { text } else { (0..=bytes).rev().find_map(|end| text.get(..end)).unwrap_or("") }
}

/// As much of the end of a text as fits in `bytes`.
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    (text.len().saturating_sub(bytes)..text.len()).find_map(|start| text.get(start..)).unwrap_or("")
}

/// The characters of a class that a text starts with, and the rest. Both are empty if the pass is abandoned.
#[inline]
pub(super) fn run<'a>(watch: &Watch, text: &'a str, class: impl Fn(char) -> bool) -> (&'a str, &'a str) {
    let front = &text.as_bytes()[..text.len().min(PIECE)];
    match front.iter().position(|&byte| !(byte.is_ascii() && class(byte.into()))) {
        Some(end) if front[end].is_ascii() => text.split_at(end),
        _ => any_run(watch, text, class),
    }
}

#[inline(never)]
fn any_run<'a>(watch: &Watch, text: &'a str, class: impl Fn(char) -> bool) -> (&'a str, &'a str) {
    let mut next_look = PIECE;
    for (offset, character) in text.char_indices() {
        if !class(character) {
            return text.split_at(offset);
        } else if offset >= next_look {
            if watch.abandons(PIECE) {
                return (&text[..0], &text[text.len()..]);
            }
            next_look += PIECE;
        }
    }
    text.split_at(text.len())
}

/// The offset of the first occurrence of `part`.
pub(crate) fn seek(watch: &Watch, text: &str, part: &str) -> Option<usize> {
    watch.find(text, part).unwrap_or_else(|_| if watch.abandons(0) { None } else { text.find(part) })
}

/// Appends a text.
#[inline]
pub(super) fn push(watch: &Watch, out: &mut String, mut text: &str) {
    loop {
        let piece;
        (piece, text) = first_piece(text);
        out.push_str(piece);
        if text.is_empty() || watch.abandons(PIECE) {
            return;
        }
    }
}
