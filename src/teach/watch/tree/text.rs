//! The search tree as text. Only a choice indents, so a long branch stays at the left.

use super::{Kind, Node, SearchTree};

impl Node {
    /// What the node says in a picture, a line at a time.
    pub(super) fn lines(&self) -> Vec<&str> {
        let mark = match self.kind {
            Kind::Goal | Kind::Choice | Kind::Summary => "",
            Kind::Failed | Kind::DeadEnd => "✗ fails",
            Kind::Answer => "✓ success",
            Kind::Found => "✓ true",
            Kind::Raised => "exception",
            Kind::Pruned => "✂ cut",
            Kind::Unreached => "not reached",
        };
        let mut lines: Vec<&str> = [mark].into_iter().chain(self.text.lines()).collect();
        lines.rotate_left(usize::from(self.kind == Kind::Failed));
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// The same on one line.
    fn label(&self) -> String {
        match (self.kind, &self.lines()[..]) {
            (Kind::Failed, lines) => lines.join("  "),
            (Kind::Summary, [counts, answer @ ..]) if !answer.is_empty() => {
                format!("{counts} {}", answer.join(", "))
            }
            (_, [mark, rest @ ..]) if !rest.is_empty() => format!("{mark}: {}", rest.join(", ")),
            (_, lines) => lines.concat(),
        }
    }

    fn edge_text(&self) -> String {
        let parts = [self.edge.caption(true), self.edge.bindings.join(", ")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

impl SearchTree {
    /// The tree as indented lines.
    pub fn text(&self) -> String {
        let mut text = String::new();
        // With each node go the guides to the left of its parent, and of itself if it is one of several.
        let mut open = vec![(0, String::new(), None)];
        while let Some((id, mut guides, fork)) = open.pop() {
            let node: &Node = &self.nodes[id];
            let (edge, label) = (node.edge_text(), node.label());
            let is_leaf = matches!(node.kind, Kind::Pruned | Kind::Unreached);
            match fork {
                None if edge.is_empty() => text += &format!("{guides}{label}\n"),
                None => text += &format!("{guides}│ {edge}\n{guides}{label}\n"),
                Some((branch, guide)) if edge.is_empty() || is_leaf => {
                    let gap = if edge.is_empty() { "" } else { "  " };
                    text += &format!("{guides}{branch}{edge}{gap}{label}\n");
                    guides += guide;
                }
                Some((branch, guide)) => {
                    text += &format!("{guides}{branch}{edge}\n{guides}{guide}{label}\n");
                    guides += guide;
                }
            }
            for (from_last, &child) in node.children.iter().rev().enumerate() {
                let fork = if from_last == 0 { ("└─ ", "   ") } else { ("├─ ", "│  ") };
                open.push((child, guides.clone(), (node.children.len() > 1).then_some(fork)));
            }
        }
        text + "\n" + &self.remarks().iter().flat_map(|remark| ["% ", remark, "\n"]).collect::<String>()
    }
}
