//! Puzzle files as lines, and errors that point into them. Lines and columns count from 1.

/// A place in a puzzle's text that could not be read, and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

impl ReadError {
    pub(crate) fn new(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { line, column, message: message.into() }
    }
}

/// The first of the puzzles that a reader finds, without the number of its line.
pub(crate) fn first_puzzle<P>(
    mut puzzles: impl Iterator<Item = Result<(usize, P), ReadError>>,
) -> Result<P, ReadError> {
    Ok(puzzles.next().ok_or_else(|| ReadError::new(1, 1, "there is no puzzle"))??.1)
}

/// The numbered lines of a text, which may end in LF, CRLF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        // DOS ended files with Ctrl-Z.
        Self { rest: text.trim_end_matches('\x1a'), number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end =
            self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        let rest = rest.strip_prefix('\r').unwrap_or(rest);
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        self.number += 1;
        // Files joined end to end have a byte-order mark at each seam.
        Some((self.number, line.trim_start_matches('\u{feff}')))
    }
}

/// Whether a character stands for a cell that is still to be filled.
pub(crate) fn is_hole(character: char) -> bool {
    matches!(character, '.' | '0' | '_' | 'x' | 'X' | 'o' | '*' | '?' | '⋅' | '·' | '∙')
}

/// Whether a character is an upright stroke of a drawn grid.
pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// Whether a line is a level stroke of a drawn grid, with its corners and crossings.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_stroke = |character| matches!(character, '-' | '=' | '─' | '━' | '═');
    let is_joint = |character| matches!(character, '+' | '|' | '*' | ':' | '─'..='╿');
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || is_joint(c) || c.is_whitespace())
}

/// `count` with its noun, as in "1 row" and "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
