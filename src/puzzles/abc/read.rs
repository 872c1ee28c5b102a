//! Reading drawn puzzles: rows between bars, with letters around them.
//!
//! Every drawing gives exactly one item, a puzzle or an error, so a bad one never shifts those after it.

use std::str::FromStr;

use super::puzzle::capital;
use super::{Cell, Puzzle, Side};
use crate::puzzles::source::{Lines, ReadError, counted, first_puzzle, is_bar, is_hole, is_rule};

/// Reads the first drawing in the text.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        first_puzzle(read(text, None))
    }
}

/// Every drawing in `text`, with the number of the line that holds its first row. A bad one gives an error in its
/// place, and reading goes on.
///
/// Without `letters`, their number comes from a `# letters: 4` comment above the drawing, or else from the last
/// letter of the alphabet that it shows.
pub fn read(text: &str, letters: Option<usize>) -> impl Iterator<Item = Result<(usize, Puzzle), ReadError>> {
    let mut lines = Lines::new(text).map(Line::new).filter(|line| line.kind != Kind::Blank).peekable();
    std::iter::from_fn(move || {
        let mut drawing = Drawing { letters, top: None, rows: Vec::new(), bottom: None };
        let mut is_framed = false;
        while let Some(line) = lines.next_if(|line| line.kind != Kind::Row) {
            match line.kind {
                Kind::Letters(count) => drawing.letters = letters.or(Some(count)),
                Kind::Border => drawing.top = Some(line),
                Kind::Rule => is_framed = true,
                _ => (drawing.top, is_framed) = (None, false),
            }
        }
        while let Some(row) = lines.next_if(|line| line.kind == Kind::Row || is_framed && line.kind.is_text())
        {
            drawing.rows.push(row);
        }
        let (first, last) = (drawing.rows.first()?.number, drawing.rows.last()?.number);
        let end = lines.next_if(|line| line.kind == Kind::Rule).map_or(last, |rule| rule.number);
        // After a gap, letters that stand just above another drawing are its top, and not this one's bottom.
        let mut ahead = lines.clone();
        let is_adjacent = ahead.next().is_some_and(|line| line.number == end + 1);
        if is_adjacent || !ahead.next().is_some_and(|line| matches!(line.kind, Kind::Rule | Kind::Row)) {
            drawing.bottom = lines.next_if(|line| line.kind == Kind::Border);
        }
        Some(drawing.puzzle().map(|puzzle| (first, puzzle)))
    })
}

/// Far more than any line of a drawing has. A longer line is an error whatever the rest of it holds.
const MOST_MARKS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    /// The comment that gives the number of letters.
    Letters(usize),
    Rule,
    Row,
    /// The letters above or below the grid.
    Border,
    Words,
}

impl Kind {
    fn is_text(self) -> bool {
        matches!(self, Kind::Border | Kind::Words)
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    kind: Kind,
}

/// A character of a line that is neither a space nor a comma.
#[derive(Clone, Copy)]
struct Mark {
    character: char,
    line: usize,
    column: usize,
    /// The column on a screen, where a tab is wider.
    offset: usize,
}

impl<'a> Line<'a> {
    fn new((number, text): (usize, &'a str)) -> Self {
        let (text, comment) = text.split_once('#').unwrap_or((text, ""));
        let is_word = |word: &str| word.chars().count() > 1 && !word.chars().all(is_symbol);
        let kind = if text.trim().is_empty() {
            let count = comment.trim().strip_prefix("letters:").and_then(|count| count.trim().parse().ok());
            count.map_or(Kind::Blank, Kind::Letters)
        } else if text.contains(is_bar) {
            Kind::Row
        } else if is_rule(text) && !text.contains("- ") {
            Kind::Rule
        } else if text.split(is_separator).any(is_word) {
            Kind::Words
        } else {
            Kind::Border
        };
        Self { number, text, kind }
    }

    fn marks(self) -> Vec<Mark> {
        let mut offset = 0_usize;
        let marks = self.text.chars().zip(1..).map(|(character, column)| {
            offset = if character == '\t' { (offset + 1).next_multiple_of(8) } else { offset + 1 };
            Mark { character, line: self.number, column, offset }
        });
        marks.filter(|mark| !is_separator(mark.character)).take(MOST_MARKS).collect()
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn is_symbol(character: char) -> bool {
    is_hole(character) || matches!(character, '-' | 'a'..='g' | 'A'..='G')
}

impl Mark {
    fn error(self, message: impl Into<String>) -> ReadError {
        ReadError::new(self.line, self.column, message)
    }

    fn cell(self, letters: usize) -> Result<Cell, ReadError> {
        match self.character {
            '-' => Ok(Cell::Blank),
            hole if is_hole(hole) => Ok(Cell::Open),
            letter if letter.is_ascii_alphabetic() => match letter.to_ascii_uppercase() as u8 - b'A' {
                index if usize::from(index) < letters => Ok(Cell::Letter(index)),
                _ => Err(self.error(format!(
                    "{letter} is out of range: the letters are A to {}",
                    capital(letters as u8 - 1)
                ))),
            },
            other => Err(self.error(format!(
                "unknown character '{}': a cell is a letter, - for a blank, or one of . 0 _ if it is open",
                other.escape_debug()
            ))),
        }
    }

    fn border_letter(self, letters: usize) -> Result<Option<u8>, ReadError> {
        self.cell(letters).map(Cell::letter)
    }
}

struct Drawing<'a> {
    letters: Option<usize>,
    top: Option<Line<'a>>,
    rows: Vec<Line<'a>>,
    bottom: Option<Line<'a>>,
}

struct Row {
    left: Option<Mark>,
    cells: Vec<Mark>,
    closing_bar: Mark,
    right: Option<Mark>,
}

impl Row {
    fn new(line: Line) -> Result<Self, ReadError> {
        let marks = line.marks();
        let parts: Vec<&[Mark]> = marks.split(|mark| is_bar(mark.character)).collect();
        let [left, cells, right] = parts[..] else {
            let column = marks.last().map_or(1, |mark| mark.column);
            return Err(ReadError::new(
                line.number,
                column,
                "a row has its cells between two bars, as in A | . . . | B",
            ));
        };
        if let Some(extra) = left.get(1).or(right.get(1)) {
            return Err(extra.error("a row has at most one border letter on each side"));
        }
        let closing_bar = marks[left.len() + 1 + cells.len()];
        Ok(Self {
            left: left.first().copied(),
            cells: cells.to_vec(),
            closing_bar,
            right: right.first().copied(),
        })
    }
}

impl Drawing<'_> {
    fn puzzle(&self) -> Result<Puzzle, ReadError> {
        if let Some(row) = self.rows.get(Puzzle::MAX_SIZE) {
            return Err(ReadError::new(
                row.number,
                1,
                format!("a grid has at most {} rows", Puzzle::MAX_SIZE),
            ));
        }
        let rows = self.rows.iter().map(|&line| Row::new(line)).collect::<Result<Vec<_>, _>>()?;
        let size = rows.len();
        let at_start = |message: String| ReadError::new(self.rows[0].number, 1, message);
        if let Some(row) = rows.iter().find(|row| row.cells.len() != size) {
            let (cells, height) = (counted(row.cells.len(), "cell"), counted(size, "row"));
            let mark = row.cells.get(size).unwrap_or(&row.closing_bar);
            return Err(
                mark.error(format!("this row has {cells}, but the grid has {height} and must be square"))
            );
        }
        let letters = self.letters.unwrap_or(size.min(Puzzle::MAX_LETTERS));
        let mut puzzle = Puzzle::new(letters, size).map_err(|error| at_start(error.to_string()))?;
        self.read_border(self.top, Side::Top, &rows[0], &mut puzzle)?;
        for (index, row) in rows.iter().enumerate() {
            for (side, mark) in [(Side::Left, row.left), (Side::Right, row.right)] {
                puzzle.border[side as usize][index] =
                    mark.map_or(Ok(None), |mark| mark.border_letter(letters))?;
            }
            for (column, mark) in row.cells.iter().enumerate() {
                puzzle.cells[index * size + column] = mark.cell(letters)?;
            }
        }
        self.read_border(self.bottom, Side::Bottom, &rows[size - 1], &mut puzzle)?;
        puzzle.letters = self.letters.unwrap_or(puzzle.letters_shown());
        if puzzle.letters == 0 {
            return Err(at_start(
                "no letter is shown: give their number in a comment, as in `# letters: 3`".into(),
            ));
        }
        Ok(puzzle)
    }

    /// A mark for every column is read in order. Fewer must each stand over a cell of the nearest row.
    fn read_border(
        &self,
        line: Option<Line>,
        side: Side,
        row: &Row,
        puzzle: &mut Puzzle,
    ) -> Result<(), ReadError> {
        let marks = line.map_or_else(Vec::new, Line::marks);
        for (index, mark) in marks.iter().enumerate() {
            let letter = mark.border_letter(puzzle.letters)?;
            let aligned = row.cells.iter().position(|cell| cell.offset == mark.offset);
            let Some(place) = (if marks.len() == puzzle.size { Some(index) } else { aligned }) else {
                return Err(mark.error(format!(
                    "{} is not in line with a column: move it, or write . for each missing border letter",
                    mark.character
                )));
            };
            puzzle.border[side as usize][place] = letter;
        }
        Ok(())
    }
}
