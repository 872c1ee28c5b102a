//! One line of a Sudoku file, split into cells. What the lines add up to is for `read` to say.

use super::Shape;
use crate::puzzles::source::{ReadError, is_bar, is_hole, is_rule};

/// The cells of the largest grid. A line is not read much further than this.
pub(super) const MOST_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A level stroke of a drawing.
    Rule,
    /// A title or a caption.
    Words,
    /// One row of a grid.
    Row,
    /// A whole grid.
    Puzzle,
}

/// A stretch of a line: one cell, or a run of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Empty for an empty field of a spreadsheet.
    pub(super) text: &'a str,
    pub(super) column: usize,
    /// Whether an upright stroke comes just before.
    pub(super) after_bar: bool,
}

impl<'a> Token<'a> {
    /// The value, with 0 for a hole, if the token spells one.
    pub(super) fn value(self) -> Option<usize> {
        let mut characters = self.text.chars();
        if characters.clone().all(is_hole) {
            return Some(0);
        }
        match (characters.next(), characters.next()) {
            (Some(only), None) => only.to_digit(36).map(|digit| digit as usize),
            _ if self.text.starts_with('+') => None,
            // Spreadsheets and data frames write whole numbers as `5.0`.
            _ => self.text.strip_suffix(".0").unwrap_or(self.text).parse().ok(),
        }
    }

    fn length(self) -> usize {
        self.text.chars().count()
    }

    fn characters(self) -> impl Iterator<Item = Token<'a>> {
        self.text.char_indices().enumerate().map(move |(index, (start, character))| Token {
            text: &self.text[start..start + character.len_utf8()],
            column: self.column + index,
            after_bar: self.after_bar && index == 0,
        })
    }

    fn is_word(self) -> bool {
        let text = self
            .text
            .trim_start_matches(|character: char| !character.is_alphanumeric() && !is_hole(character));
        text.chars().take(2).filter(|character| character.is_alphabetic()).count() == 2
            && !text.trim_end_matches('.').contains("..")
    }

    /// Whether this is too long for a row, and looks more like cells than like a word or a path.
    fn is_long_run(self) -> bool {
        let plain = self.text.chars().filter(|&character| character.is_ascii_digit() || is_hole(character));
        self.length() > Shape::MAX_SIDE && plain.count() * 3 > self.length()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
    pub(super) cells: Vec<Token<'a>>,
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, text: &'a str) -> Self {
        let text = text.split(['#', '%']).next().unwrap_or(text);
        let line = |kind, cells| Self { number, text, kind, cells };
        if is_rule(text) {
            return line(Kind::Rule, Vec::new());
        }
        if let Some(fields) = fields(text) {
            return line(if fields.len() > Shape::MAX_SIDE + 2 { Kind::Puzzle } else { Kind::Row }, fields);
        }
        let tokens = tokens(text);
        if tokens.is_empty() || text.starts_with("```") {
            return line(Kind::Blank, Vec::new());
        }
        if let Some(puzzle) = puzzle_among(&tokens) {
            return line(Kind::Puzzle, puzzle.characters().take(MOST_CELLS + 1).collect());
        }
        // One word among cells, such as a spreadsheet's `NaN`, makes a bad row and not a title.
        let numbers = tokens.iter().filter(|token| token.value().is_some()).count();
        let has_word = tokens.iter().any(|token| token.is_word()) && numbers * 4 < tokens.len() * 3;
        let cells: Vec<Token> = if are_single_cells(&tokens) {
            tokens
        } else {
            tokens.into_iter().flat_map(Token::characters).take(MOST_CELLS + 1).collect()
        };
        let side = if cells.len() > Shape::MAX_SIDE { cells.len().isqrt() } else { cells.len() };
        if has_word && !cells.iter().all(|cell| cell.value().is_some_and(|value| value <= side)) {
            line(Kind::Words, cells)
        } else {
            line(if cells.len() > Shape::MAX_SIDE { Kind::Puzzle } else { Kind::Row }, cells)
        }
    }

    pub(super) fn error(&self, column: usize, message: impl Into<String>) -> ReadError {
        ReadError::new(self.number, column, message)
    }

    /// The column of cell `index`, or the one after the end if the line is too short to have it.
    pub(super) fn column_of(&self, index: usize) -> usize {
        let end = self.cells.last().map_or(1, |last| last.column + last.length());
        self.cells.get(index).map_or(end, |cell| cell.column)
    }

    /// Whether this is a row of a spreadsheet with nothing in it.
    pub(super) fn is_empty_row(&self) -> bool {
        self.cells.iter().all(|cell| cell.text.is_empty())
    }
}

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// The fields of a spreadsheet's row, if some are empty and none is longer than a cell.
fn fields(text: &str) -> Option<Vec<Token<'_>>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter))?;
    if text.contains(['[', ']']) {
        return None;
    }
    let mut column = 1;
    let mut fields = Vec::new();
    for field in text.split(delimiter).take(MOST_CELLS + 2) {
        let text = field.trim_matches(is_separator);
        let indent = field.chars().take_while(|&character| is_separator(character)).count();
        fields.push(Token { text, column: column + indent, after_bar: false });
        column += field.chars().count() + 1;
    }
    let are_cells = fields.iter().all(|field| field.text.trim_end_matches(".0").chars().count() <= 2);
    (are_cells && fields.len() > 3 && fields.iter().any(|field| field.text.is_empty())).then_some(fields)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || is_bar(character)
        || matches!(character, ',' | ';' | '"' | '\'' | '[' | ']' | '\u{200b}')
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut column, mut after_bar) = (1, false);
    for piece in text.split_inclusive(is_separator) {
        let token = Token { text: piece.trim_end_matches(is_separator), column, after_bar };
        if !token.text.is_empty() {
            tokens.push(token);
            after_bar = false;
        }
        after_bar |= piece.ends_with(is_bar);
        column += piece.chars().count();
        if tokens.len() > MOST_CELLS {
            break;
        }
    }
    tokens
}

/// The puzzle on a line that may also hold a name, a rating or the solution.
fn puzzle_among<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    if let [puzzle, solution] = *tokens
        && matches!(puzzle.length(), 16 | 25)
        && puzzle.length() == solution.length()
        && !puzzle.is_word()
    {
        return Some(puzzle);
    }
    let long = *tokens.iter().find(|token| token.is_long_run())?;
    let total = tokens.iter().map(|token| token.length()).sum();
    let is_only_a_part = total <= MOST_CELLS && is_square(total) && long.length() * tokens.len() == total;
    (tokens.len() == 1 || !is_only_a_part).then_some(long)
}

/// Whether `12` means twelve, as in `7 12 .`, and not one and two, as in `12 34`.
fn are_single_cells(tokens: &[Token]) -> bool {
    let all_decimals = tokens.len() > 3 && tokens.iter().all(|token| token.text.ends_with(".0"));
    let has_word = tokens.iter().any(|token| token.is_word());
    let short = tokens.iter().all(|token| token.length() <= 2);
    let mostly_single = tokens.iter().filter(|token| token.length() == 1).count() * 2 > tokens.len();
    all_decimals || mostly_single || (short && tokens.len() >= 10 && !has_word)
}
