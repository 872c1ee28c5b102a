//! The search tree in Graphviz's DOT language.

use super::SearchTree;
use crate::teach::watch::layout::wrapped;
use crate::teach::watch::svg::{GREY, INK};

/// A quoted label with these lines. Graphviz gives a meaning to `\` and to `&`, even in quotes.
fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape = |line: String| {
        let line = line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        line.replace(char::is_control, " ")
    };
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

impl SearchTree {
    /// The tree in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        let mut text = format!(
            "digraph search {{\n  graph [ordering=out, ranksep=0.25, fontname=monospace, fontsize=11, label={}];\n  \
             node [shape=box, height=0.3, fontname=monospace, fontsize=11, fontcolor=\"{INK}\"];\n  \
             edge [fontname=monospace, fontsize=10, color=\"{GREY}\", arrowsize=0.6];\n",
            quoted(self.remarks())
        );
        let (names_file, columns) = (self.spans_files(), self.columns());
        for id in self.in_order() {
            let node = &self.nodes[id];
            let (fill, stroke) = node.kind.colours();
            let dashed = if stroke.is_dashed { ",dashed" } else { "" };
            let label = quoted(node.lines().into_iter().flat_map(|line| wrapped(line, columns)));
            let look = format!(
                "style=\"filled,rounded{dashed}\", fillcolor=\"{fill}\", color=\"{}\"",
                stroke.colour
            );
            text += &format!("  n{id} [label={label}, {look}];\n");
            if id > 0 {
                let parts =
                    [node.edge.caption(names_file)].into_iter().chain(node.edge.bindings.iter().cloned());
                let label =
                    quoted(parts.flat_map(|part| wrapped(&part, columns)).map(|line| format!(" {line} ")));
                let style = if stroke.is_dashed { ", style=dashed" } else { "" };
                text += &format!("  n{} -> n{id} [label={label}{style}];\n", node.parent);
            }
        }
        text + "}\n"
    }
}
