//! Laying text out: clipped and wrapped lines, bars and outlines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::render::table::pad;

const BAR_WIDTH: usize = 20;

/// The parts that are not empty, with a separator between them.
pub(super) fn joined(parts: &[&str], separator: &str) -> String {
    Vec::from_iter(parts.iter().copied().filter(|part| !part.is_empty())).join(separator)
}

/// The text on one line of at most `width` columns.
pub(crate) fn clipped(text: &str, width: usize) -> String {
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

/// The text on lines of at most `width` columns, each broken at the last of its least bracketed spaces.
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

/// A bar whose length is to a full one as `value` is to `most`. Any value but zero gets a visible one.
pub(super) fn bar(value: u64, most: u64) -> String {
    let eighths =
        (u128::from(value) * 8 * BAR_WIDTH as u128).div_ceil(u128::from(most.max(value).max(1))) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Gives the parent of each node of a tree, from the nodes' depths in preorder.
pub(crate) fn parents() -> impl FnMut(usize) -> Option<usize> {
    let (mut ancestors, mut nodes) = (Vec::new(), 0..);
    move |depth| {
        ancestors.truncate(depth);
        let parent = ancestors.last().copied();
        ancestors.extend(nodes.next());
        parent
    }
}

/// Draws a tree from each node's parent, text and note, in preorder. The notes go in a column to the right.
pub(super) fn outline(nodes: &[(Option<usize>, String, String)]) -> String {
    const FURTHEST_NOTE: usize = 64;
    // Deeper nodes are indented no further, so that a long chain takes linear room.
    const DEEPEST: usize = 100;
    let mut last_children = vec![0; nodes.len()];
    for (id, (parent, ..)) in nodes.iter().enumerate() {
        parent.and_then(|parent| last_children.get_mut(parent)).into_iter().for_each(|last| *last = id);
    }
    // The lines to the left of each node's children.
    let (mut guides, mut lines) = (Vec::<String>::new(), Vec::new());
    for (id, (parent, text, _)) in nodes.iter().enumerate() {
        let above = parent.and_then(|parent| guides.get(parent));
        let (branch, guide) = match above {
            None => ("", ""),
            Some(_) if parent.is_some_and(|parent| last_children[parent] > id) => ("├─ ", "│  "),
            Some(_) => ("└─ ", "   "),
        };
        let above = above.cloned().unwrap_or_default();
        lines.push(format!("{above}{branch}{text}"));
        guides.push(if above.chars().count() < 3 * DEEPEST { above + guide } else { above });
    }
    let column = lines.iter().map(|line| line.width()).filter(|&width| width <= FURTHEST_NOTE).max();
    let finish = |(line, (.., note)): (&String, &(_, _, String))| match note.as_str() {
        "" => format!("{line}\n"),
        note => format!("{}  % {note}\n", pad(line, column.unwrap_or(0))),
    };
    lines.iter().zip(nodes).map(finish).collect()
}
