//! A grid as a drawing, as one line and as HTML. The reader takes back the first two.

use std::fmt::{self, Write};

use super::Grid;
use crate::puzzles::{Page, Theme};

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape;
        let width = if shape.side() > 9 { 2 } else { 1 };
        let strokes = vec!["─".repeat(shape.columns() * (width + 1) + 1); shape.rows()];
        writeln!(formatter, "┌{}┐", strokes.join("┬"))?;
        for (index, row) in self.cells.chunks(shape.side()).enumerate() {
            if index > 0 && index % shape.rows() == 0 {
                writeln!(formatter, "├{}┤", strokes.join("┼"))?;
            }
            for part in row.chunks(shape.columns()) {
                formatter.write_str("│ ")?;
                for &value in part {
                    match value {
                        0 => write!(formatter, "{:>width$} ", '⋅')?,
                        _ => write!(formatter, "{value:>width$} ")?,
                    }
                }
            }
            formatter.write_str("│\n")?;
        }
        write!(formatter, "└{}┘", strokes.join("┴"))
    }
}

impl Grid {
    /// The cells on one line: `.` for a hole, and `A` to `P` for 10 to 25.
    pub fn to_line(&self) -> String {
        const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";
        let bytes = self.cells.iter().map(|&value| SYMBOLS[usize::from(value)]).collect();
        String::from_utf8(bytes).expect("the symbols are ASCII")
    }

    /// The puzzle as a page of a [`Booklet`](crate::puzzles::Booklet), with its solution if it has one.
    pub fn page(&self, solution: Option<&Grid>) -> Page {
        Page::new(String::new(), self.to_html(self), solution.map(|solution| solution.to_html(self)))
    }

    /// The grid as an HTML table, with the cells that `puzzle` gives in bold.
    fn to_html(&self, puzzle: &Grid) -> String {
        let shape = self.shape;
        let mut html = format!("<table class=\"sudoku\" style=\"--side: {}\">\n", shape.side());
        for (row, values) in self.cells.chunks(shape.side()).enumerate() {
            html += if row % shape.rows() == 0 { "<tr class=\"edge\">" } else { "<tr>" };
            for (column, &value) in values.iter().enumerate() {
                html += if column % shape.columns() == 0 { "<td class=\"edge\">" } else { "<td>" };
                let _ = match (value, puzzle.cells.get(row * shape.side() + column)) {
                    (0, _) => write!(html, "</td>"),
                    (_, None | Some(0)) => write!(html, "{value}</td>"),
                    _ => write!(html, "<b>{value}</b></td>"),
                };
            }
            html += "</tr>\n";
        }
        html + "</table>"
    }
}

/// The theme of a booklet of Sudoku.
pub const THEME: Theme = Theme {
    title: "Sudoku",
    rules: "Fill each grid so that every row, column and box holds each number once.",
    style: STYLE,
};

/// Cells shrink so that the largest grid fits the width of a page.
const STYLE: &str = "\
body { orphans: 1; widows: 1; }
.puzzle { display: inline-block; vertical-align: top; margin-right: 6mm; }
.sudoku { --cell: min(9mm, 170mm / var(--side)); border: 2px solid #000; font-family: Arial, sans-serif; }
.answer .sudoku { --cell: 5.4mm; }
.sudoku td { box-sizing: border-box; width: var(--cell); height: var(--cell); padding: 0; border: 1px solid #999;
  text-align: center; font-size: calc(var(--cell) * 0.55); line-height: 1; }
.sudoku td.edge { border-left: 2px solid #000; }
.sudoku tr.edge td { border-top: 2px solid #000; }
";
