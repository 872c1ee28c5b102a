//! Box-drawn text tables.
//!
//! Columns are measured in terminal cells, so accents and wide scripts stay aligned.

use unicode_width::UnicodeWidthStr;

/// `text` with its control characters escaped, since they would break a line or drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `text` followed by enough spaces to fill `width` terminal cells.
pub(crate) fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A table whose every line ends in a newline. Each row has one cell for each heading.
pub(crate) fn draw(headings: &[String], rows: &[Vec<String>]) -> String {
    let mut widths: Vec<usize> = headings.iter().map(|heading| printable(heading).width()).collect();
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = printable(cell).width().max(*width);
        }
    }
    let rule = |left: &str, middle: &str, right: &str| {
        let runs: Vec<String> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}\n", runs.join(middle))
    };
    let line = |cells: &[String]| {
        let cells: Vec<String> =
            cells.iter().zip(&widths).map(|(cell, &width)| pad(&printable(cell), width)).collect();
        format!("│ {} │\n", cells.join(" │ "))
    };
    let body: String = rows.iter().map(|row| line(row)).collect();
    [rule("┌", "┬", "┐"), line(headings), rule("├", "┼", "┤"), body, rule("└", "┴", "┘")].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_have_one_width_whatever_the_script() {
        let rows = ["Bjo\u{308}rn", "東京", "a\nb"].map(|name| vec![name.to_owned(), "1".to_owned()]);
        let table = draw(&["name".into(), "n".into()], &rows);
        assert_eq!(table.lines().count(), 7);
        assert!(table.lines().all(|line| line.width() == 13), "{table}");
    }
}
