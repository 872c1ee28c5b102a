//! The search tree as text. Only a choice indents, so a long branch stays at the left.

use super::{Kind, Node, Tree};

impl Node {
    /// What the node says, in every format.
    pub(super) fn label(&self) -> String {
        let with = |mark: &str, between: &str| match self.text.as_str() {
            "" => mark.to_owned(),
            text => format!("{mark}{between}{text}"),
        };
        match self.kind {
            Kind::Goal | Kind::Summary => self.text.clone(),
            Kind::Failed => format!("{}  ✗\u{a0}fails", self.text),
            Kind::DeadEnd if self.text.is_empty() => "✗ fails".to_owned(),
            Kind::DeadEnd => with("✗", " "),
            Kind::Answer => with("✓ success", ": "),
            Kind::Found => with("✓", " "),
            Kind::Raised => with("exception", ": "),
            Kind::Pruned => with("✂ cut", ": "),
            Kind::Unreached => with("not reached", ": "),
        }
    }

    fn edge_text(&self) -> String {
        let parts = [self.edge.caption(true), self.edge.bindings.join(", ")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

impl Tree {
    pub fn text(&self) -> String {
        let mut text = String::new();
        // With each node go the guides to the left of its parent, and of itself if it is one of several.
        let mut open = vec![(0, String::new(), None)];
        while let Some((id, mut guides, fork)) = open.pop() {
            let node: &Node = &self.nodes[id];
            let (edge, label) = (node.edge_text(), node.label().replace('\u{a0}', " "));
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
