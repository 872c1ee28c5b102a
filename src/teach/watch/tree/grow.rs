//! Adding nodes to a tree within its budget, and folding it when it no longer fits.

use super::{Budget, Edge, Kind, Node, NodeId, SearchTree, Tally};
use crate::builtins::measuring::counted;

pub(super) struct Growing {
    pub tree: SearchTree,
    budget: Budget,
    shown: usize,
    /// The last level that is shown, and the most children of a node.
    last_level: usize,
    most_children: usize,
}

impl Growing {
    pub fn new(query: String, budget: Budget) -> Self {
        let tree = SearchTree::empty();
        let mut growing = Self { tree, budget, shown: 0, last_level: usize::MAX, most_children: usize::MAX };
        growing.attach(0, Edge::default(), Kind::Goal, query);
        growing
    }

    /// Whether a new child of this node would be shown.
    pub fn has_room(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        node.is_shown
            && node.level < self.last_level
            && node.children.len() < self.most_children
            && node.hidden.is_empty()
    }

    /// The node itself if it is shown, and otherwise the one in whose summary it is.
    pub fn shown_at(&self, mut id: NodeId) -> NodeId {
        while !self.tree.nodes[id].is_shown {
            id = self.tree.nodes[id].parent;
        }
        id
    }

    /// Adds a node whatever the budget.
    pub fn attach(&mut self, parent: NodeId, edge: Edge, kind: Kind, text: String) -> NodeId {
        let (id, nodes) = (self.tree.nodes.len(), &mut self.tree.nodes);
        let level = nodes.get_mut(parent).map_or(0, |parent| {
            parent.children.push(id);
            parent.level + 1
        });
        let (children, hidden) = Default::default();
        nodes.push(Node { parent, level, edge, kind, text, children, hidden, is_shown: true });
        self.shown += 1;
        id
    }

    /// Adds a node under one that has room. It may be folded away at once.
    pub fn add(&mut self, parent: NodeId, edge: Edge, kind: Kind, text: String) -> NodeId {
        self.tree.total.count(kind, String::new);
        let id = self.attach(parent, edge, kind, text);
        if self.shown > self.budget.nodes {
            self.fold();
        }
        id
    }

    /// Counts a node that is not shown, below this one.
    pub fn count(&mut self, above: NodeId, kind: Kind, text: impl FnOnce() -> String) {
        self.tree.total.count(kind, String::new);
        let owner = self.shown_at(above);
        self.tree.nodes[owner].hidden.count(kind, text);
    }

    /// Counts the failure of the newest goal, which is `goal` if it got a node and otherwise lies below `above`.
    pub fn fail(&mut self, goal: Option<NodeId>, above: NodeId) {
        match goal.filter(|&id| self.tree.nodes[id].is_shown) {
            Some(id) => {
                self.tree.total.failures += 1;
                self.tree.nodes[id].kind = Kind::Failed;
            }
            None => self.count(above, Kind::DeadEnd, String::new),
        }
    }

    /// Keeps as many whole levels as a summary may have.
    fn fold(&mut self) {
        self.budget.nodes = self.budget.summary_nodes;
        self.most_children = self.budget.summary_children;
        let (mut kept, mut level) = (1, vec![0]);
        self.last_level = self.last_level.min(self.budget.summary_levels);
        for depth in 0.. {
            let children =
                |&id: &NodeId| self.tree.nodes[id].children.iter().take(self.most_children).copied();
            let next: Vec<NodeId> = level.iter().flat_map(children).collect();
            if kept + next.len() > self.budget.nodes {
                self.last_level = depth;
            }
            let most = if depth == self.last_level { 0 } else { self.most_children };
            level.iter().for_each(|&id| self.hide_children(id, most));
            if most == 0 || next.is_empty() {
                break;
            }
            (kept, level) = (kept + next.len(), next);
        }
        self.shown = kept;
    }

    /// Moves all but the first `kept` children of a node into its summary.
    fn hide_children(&mut self, id: NodeId, kept: usize) {
        /// A node to count, or the summary that follows a node's children.
        enum Part {
            Node(NodeId),
            Summary(Tally),
        }
        let take_apart = |node: &mut Node, kept: usize| {
            let children = node.children.split_off(kept.min(node.children.len())).into_iter().rev();
            [Part::Summary(std::mem::take(&mut node.hidden))].into_iter().chain(children.map(Part::Node))
        };
        let (mut tally, mut open) =
            (Tally::default(), Vec::from_iter(take_apart(&mut self.tree.nodes[id], kept)));
        while let Some(part) = open.pop() {
            match part {
                Part::Summary(later) => tally.add(later),
                Part::Node(child) => {
                    let node = &mut self.tree.nodes[child];
                    (node.is_shown, node.edge) = (false, Edge::default());
                    let text = std::mem::take(&mut node.text);
                    tally.count(node.kind, || text);
                    open.extend(take_apart(node, 0));
                }
            }
        }
        self.tree.nodes[id].hidden = tally;
    }

    /// Takes the tree. A query of one goal shares its node with that goal.
    pub fn finish(&mut self) -> SearchTree {
        let mut tree = std::mem::replace(&mut self.tree, SearchTree::empty());
        if let [only] = tree.nodes[0].children[..]
            && tree.nodes[only].text == tree.nodes[0].text
        {
            tree.nodes.swap(0, only);
            tree.nodes[0].children.clone().into_iter().for_each(|child| tree.nodes[child].parent = 0);
        }
        tree.nodes[0].text.insert_str(0, "?- ");
        tree
    }

    /// Gives each summary a node of its own.
    pub fn show_summaries(&mut self) {
        for id in self.tree.in_order() {
            let Tally { goals, answers, failures, first_answer } = self.tree.nodes[id].hidden.clone();
            let counts = [
                (goals, "more goal", "more goals"),
                (answers, "answer", "answers"),
                (failures, "failure", "failures"),
            ];
            let parts =
                counts.iter().filter(|part| part.0 > 0).map(|&(count, one, many)| counted(count, one, many));
            let mut text = parts.collect::<Vec<_>>().join(", ");
            if let Some(first) = first_answer.filter(|first| !first.is_empty()) {
                text += &format!("; {}:\n{first}", if answers == 1 { "the answer" } else { "the first" });
            }
            if !text.is_empty() {
                self.attach(id, Edge::default(), Kind::Summary, format!("... {text}"));
            }
        }
    }
}
