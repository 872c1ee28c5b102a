//! A puzzle as a drawing, which the reader takes back, and as HTML.

use std::fmt;

use super::puzzle::capital;
use super::{Cell, Puzzle, Side};
use crate::puzzles::{Page, Theme};

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outside = |letter: Option<u8>| letter.map_or(' ', capital);
        let across = |side| {
            self.border(side).iter().map(|&letter| format!(" {}", outside(letter))).collect::<String>()
        };
        let stroke = "─".repeat(2 * self.size + 1);
        let mut lines = Vec::new();
        if self.letters_shown() != self.letters {
            lines.push(format!("# letters: {}", self.letters));
        }
        lines.extend([format!("   {}", across(Side::Top)), format!("  ┌{stroke}┐")]);
        for (row, cells) in self.cells.chunks(self.size).enumerate() {
            let cells: String = cells.iter().map(|&cell| format!(" {}", symbol(cell))).collect();
            let [left, right] = [Side::Left, Side::Right].map(|side| outside(self.border(side)[row]));
            lines.push(format!("{left} │{cells} │ {right}"));
        }
        lines.extend([format!("  └{stroke}┘"), format!("   {}", across(Side::Bottom))]);
        let lines: Vec<&str> =
            lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

fn symbol(cell: Cell) -> char {
    match cell {
        Cell::Open => '⋅',
        Cell::Blank => '-',
        Cell::Letter(letter) => capital(letter),
    }
}

impl Puzzle {
    /// The number of letters that a reader would take the puzzle to have: up to the last that appears.
    pub(super) fn letters_shown(&self) -> usize {
        let inside = (0..self.cells.len()).map(|cell| self.letter_at(cell));
        let shown = inside.chain(self.border.into_iter().flatten()).flatten();
        shown.max().map_or(0, |letter| usize::from(letter) + 1)
    }

    /// The cells on one line, without the border.
    pub fn to_line(&self) -> String {
        self.cells.iter().map(|&cell| symbol(cell)).collect()
    }

    /// The puzzle as a page of a [`Booklet`](crate::puzzles::Booklet), with its solution if it has one.
    pub fn page(&self, solution: Option<&Puzzle>) -> Page {
        let title = match self.letters {
            1 => "letter A".into(),
            letters => format!("letters A to {}", capital(letters as u8 - 1)),
        };
        Page::new(title, self.to_html(self), solution.map(|solution| solution.to_html(self)))
    }

    /// The grid and its border as an HTML table, with the cells that `puzzle` gives in bold.
    fn to_html(&self, puzzle: &Puzzle) -> String {
        let outside =
            |side, place: usize| format!("<th>{}</th>", self.border(side)[place].map_or(' ', capital));
        let across = |side| {
            let letters: String = (0..self.size).map(|place| outside(side, place)).collect();
            format!("<tr><th></th>{letters}<th></th></tr>\n")
        };
        let inside =
            |cell: usize| match (self.cells[cell], puzzle.cells.get(cell).copied().unwrap_or_default()) {
                (Cell::Open, _) | (Cell::Blank, Cell::Open) => "<td></td>".to_owned(),
                (content, Cell::Open) => format!("<td>{}</td>", symbol(content)),
                (content, _) => format!("<td><b>{}</b></td>", symbol(content)),
            };
        let row = |row| {
            let cells: String = self.line_from(Side::Left, row).map(inside).collect();
            format!("<tr>{}{cells}{}</tr>\n", outside(Side::Left, row), outside(Side::Right, row))
        };
        let rows: String = (0..self.size).map(row).collect();
        format!("<table class=\"abc\">\n{}{rows}{}</table>", across(Side::Top), across(Side::Bottom))
    }
}

/// The theme of a booklet of Abbicì.
pub const THEME: Theme = Theme {
    title: "Abbicì",
    rules: "Write each letter once in every row and column, and leave the other cells blank. \
        A letter on the border is the first one met from that side.",
    style: STYLE,
};

const STYLE: &str = "\
body { orphans: 1; widows: 1; }
.puzzle { display: inline-block; vertical-align: top; margin-right: 8mm; }
.abc { --cell: 9mm; font-family: Arial, sans-serif; }
.answer .abc { --cell: 5.4mm; }
.abc td, .abc th { box-sizing: border-box; width: var(--cell); height: var(--cell); padding: 0; text-align: center;
  font-size: calc(var(--cell) * 0.55); line-height: 1; }
.abc td { border: 1px solid #000; }
";
