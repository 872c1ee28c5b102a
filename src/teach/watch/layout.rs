//! Laying text out: tables, bars, outlines and wrapped lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::builtins::measuring::counted;

const BAR_WIDTH: usize = 20;

/// With commas between the thousands.
pub(super) fn grouped(number: u64) -> String {
    counted(number, "", "").trim_end().to_owned()
}

/// The text on one line of at most `width` columns.
pub(super) fn clipped(text: &str, width: usize) -> String {
    let characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    if text.width() <= width {
        return characters.collect();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(1);
        used + 3 <= width
    };
    characters.take_while(fits).chain("...".chars()).collect()
}

/// The text on lines of at most `width` columns, each broken at the last of its spaces that are in the fewest brackets.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while rest.width() > width {
        let (mut used, mut depth, mut end) = (0, 0, rest.len());
        let mut best: Option<(i32, usize)> = None;
        for (offset, character) in rest.char_indices() {
            depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
            // A very short line is worse than a break in brackets.
            let badness = if used < width / 4 { i32::MAX } else { depth };
            if character == ' ' && best.is_none_or(|(least, _)| badness <= least) {
                best = Some((badness, offset));
            }
            used += character.width().unwrap_or(1);
            if used > width && offset > 0 {
                end = offset;
                break;
            }
        }
        let (line, after) = rest.split_at(best.map_or(end, |(_, offset)| offset));
        lines.push(line.trim_end().to_owned());
        rest = after.trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| rest.to_owned()));
    lines
}

/// A bar whose length is to a full one as `value` is to `most`. Only nothing has none.
pub(super) fn bar(value: u64, most: u64) -> String {
    let eighths =
        (u128::from(value) * 8 * BAR_WIDTH as u128).div_ceil(u128::from(most.max(value).max(1))) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Right,
}

/// A column's heading, and its cell in each row.
pub(super) struct Column<'a>(pub &'a str, pub Align, pub Vec<String>);

pub(super) fn table(columns: &[Column<'_>]) -> String {
    let mut lines = vec![String::new(); 1 + columns.iter().map(|column| column.2.len()).max().unwrap_or(0)];
    for Column(heading, align, cells) in columns {
        let width = cells.iter().map(|cell| cell.width()).fold(heading.width(), usize::max);
        let cells =
            [*heading].into_iter().chain(cells.iter().map(String::as_str)).chain(std::iter::repeat(""));
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if *align == Align::Left { [cell, &padding, "  "] } else { [&padding, cell, "  "] });
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// A line of an outline, which stands under the last line before it that is less deep.
#[derive(Clone)]
pub(super) struct Entry {
    pub depth: usize,
    pub text: String,
    /// What goes in a column to the right.
    pub note: String,
}

pub(super) fn outline(entries: &[Entry]) -> String {
    const FURTHEST_NOTE: usize = 64;
    // Backwards, so that each line knows at which depths there are more to come.
    let (mut goes_on, mut lines) = (Vec::<bool>::new(), Vec::new());
    for entry in entries.iter().rev() {
        goes_on.resize(entry.depth + 1, false);
        let guides = (1..=entry.depth).map(|depth| match (depth == entry.depth, goes_on[depth]) {
            (true, true) => "├─ ",
            (true, false) => "└─ ",
            (false, true) => "│  ",
            (false, false) => "   ",
        });
        lines.push((guides.chain([entry.text.as_str()]).collect::<String>(), &entry.note));
        goes_on[entry.depth] = true;
    }
    let widths = lines.iter().map(|(line, _)| line.width());
    let column = widths.filter(|&width| width <= FURTHEST_NOTE).max().unwrap_or(0);
    let finish = |(line, note): &(String, &String)| match note.as_str() {
        "" => format!("{line}\n"),
        note => format!("{line}{}  % {note}\n", " ".repeat(column.saturating_sub(line.width()))),
    };
    lines.iter().rev().map(finish).collect()
}
