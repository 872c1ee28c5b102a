//! Recording the search tree from port events, for `tree/1`.
//!
//! Each node is the goal that is called next, and each edge one way in which it succeeded. The tip is the edge from
//! which the next goal will hang. It is kept in a trailed counter, so backtracking takes it back to the node that has
//! another branch, whatever kind of choicepoint that has.

mod grow;
pub(crate) mod options;
mod sld;
mod tables;

use std::collections::VecDeque;
use std::ops::Range;

use grow::{DraftTree, MOST_CLAUSES, NodeId};
use options::TreePlan;
use rustc_hash::FxHashMap;

use super::ledger::{Archive, Counter, Ledger, PerCall};
use super::names::Names;
use super::recorder::{AfterAnswer, Recorder};
use super::terms::{Size, Sketch, name_links, named_clause, sketch_named};
use crate::compile::Goal;
use crate::database::{ClauseId, PredId};
use crate::machine::{
    Barrier, BodyEvent, CalleeKind, GoalSite, Invocation, Machine, Observer, Port, PortAction, Thrown,
};
use crate::teach::report::{
    Bindings, ClauseLabel, KeyEntry, Location, NodeKind, Report, SearchTree, TreeEdge, TreeInterruption,
    TreeNode, TreeStyle, clipped,
};
use crate::term::{Cell, Fallible, HeapIndex};

/// The search is stopped after this many ports, or at a call this deep, since it may have no end.
const MOST_PORTS: u64 = 4_000_000;
const DEEPEST_CALL: u32 = 50_000;
const MOST_IN_KEY: usize = 24;
/// The most bindings that are shown.
const MOST_ON_EDGE: usize = 8;
const MOST_IN_UNIFIER: usize = 20;
const MOST_IN_ANSWER: usize = 16;
const LONGEST_TEXT: usize = 160;
/// What a node or a tip is charged, with its texts.
const NODE_BYTES: usize = 512;
const SLD_NODE_BYTES: usize = 2048;

#[derive(Clone, Default)]
struct RecordedCall {
    node: Option<NodeId>,
    /// Its node, or else one that it lies below.
    anchor: NodeId,
    /// The indexes of the goal's variables in the ledger.
    variables: Range<usize>,
    /// The same while those are of the copy that a replay runs.
    outside_replay: Range<usize>,
    /// Whether its own calls are left out for now, and whether for good.
    is_opaque: bool,
    is_folded: bool,
    depth: u32,
}

/// The latest event, while it is not yet known what it leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastEvent {
    Nothing,
    Call,
    /// The search has moved to this tip.
    Edge(usize),
    /// The same, where a goal has exited into a library predicate.
    InnerExit(usize),
    /// The same, where a goal has exited into `\+`.
    NegatedExit(usize),
    Exception,
}

pub(super) struct TreeRecorder {
    plan: TreePlan,
    /// How much of each term is shown.
    size: Size,
    tree: DraftTree,
    key: Vec<(ClauseLabel, String)>,
    interruption: Option<TreeInterruption>,
    deliver: fn(&mut Machine, Report) -> Fallible<()>,
    /// The node that each tip leaves from, and its edge unless what follows is only counted.
    tips: Vec<(NodeId, Option<TreeEdge>)>,
    /// For each node, its tip that has no edge.
    counting_tips: FxHashMap<NodeId, usize>,
    tip: Counter,
    /// The moves of the tip along this branch, and their number at the last event. They differ after backtracking.
    moves: (Counter, usize),
    last_event: LastEvent,
    /// The node at the end of the branch.
    last_node: NodeId,
    calls: PerCall<RecordedCall>,
    names: Names,
    /// The variables of the query and then of the goals along the branch, with their names.
    variables: Ledger<String>,
    query_variables: usize,
    /// The tabled goals whose clauses have been drawn.
    tabled_goals: Archive,
    ports: u64,
    start: Option<Barrier>,
}

/// Enters a goal's variables in the ledger.
fn note_variables(m: &mut Machine, ledger: &mut Ledger<String>, goal: &Sketch) {
    goal.variables.iter().for_each(|variable| ledger.push(m, *variable, goal.names[variable].clone()));
}

/// Whether a goal is a conjunction, a disjunction or an if-then-else.
fn has_parts(m: &Machine, goal: Cell) -> bool {
    Goal::of(m.store.cells(), goal).parts().nth(1).is_some()
}

fn at_most(mut shown: Vec<String>, most: usize) -> Bindings {
    let omitted = if shown.len() > most { shown.drain(most - 1..).len() } else { 0 };
    Bindings { shown, omitted }
}

/// The clauses whose heads unify with a goal.
fn matching_clauses(m: &mut Machine, id: PredId, goal: Cell) -> VecDeque<(ClauseId, ClauseLabel)> {
    let numbers = FxHashMap::from_iter(m.program[id].clauses.iter().map(|own| own.0.0).zip(1..=MOST_CLAUSES));
    let (arguments, mut cursor) = (m.store.cells().arguments(goal).to_vec(), m.open_clauses(id, goal));
    let mut found = VecDeque::new();
    for _ in 0..MOST_CLAUSES {
        let clause = m.program.database[id].clauses.next(&mut cursor, m.store.cells(), &arguments);
        let Some(clause) = clause.filter(|_| m.store.budget.stop().is_none()) else { break };
        let (top, (head, _)) = (m.store.heap.top(), m.rename_clause(id, clause));
        if m.store.can_unify(goal, head) {
            let location = Location::of_clause(m, m.program[id].clauses[clause].origin);
            found.push_back((
                clause,
                ClauseLabel { number: numbers.get(&clause.0).copied(), location, is_assumed: false },
            ));
        }
        m.store.heap.truncate(top);
    }
    found
}

impl TreeRecorder {
    pub fn new(m: &mut Machine, plan: TreePlan, deliver: fn(&mut Machine, Report) -> Fallible<()>) -> Self {
        let (mut names, mut variables) = (Names::open(m), Ledger::open(m));
        let (_, goal) = m.strip_module(m.argument(0), m.module);
        let whole = names.sketch(m, goal, Size::USUAL);
        note_variables(m, &mut variables, &whole);
        // A single goal is written as its own node will be.
        let query = if has_parts(m, goal) { whole.as_goal(m) } else { names.goal(m, goal, Size::SMALL) };
        Self {
            tree: DraftTree::new(clipped(&query, LONGEST_TEXT), plan.nodes),
            size: if plan.style == TreeStyle::Sld { Size::USUAL } else { Size::SMALL },
            plan,
            tabled_goals: Archive::open(m),
            key: Vec::new(),
            interruption: None,
            deliver,
            tips: vec![(0, Some(TreeEdge::default()))],
            counting_tips: FxHashMap::default(),
            tip: Counter::open(m),
            moves: (Counter::open(m), 0),
            last_event: LastEvent::Nothing,
            last_node: 0,
            calls: PerCall::default(),
            names,
            query_variables: variables.len(m),
            variables,
            ports: 0,
            start: None,
        }
    }

    fn is_sld(&self) -> bool {
        self.plan.style == TreeStyle::Sld
    }

    /// The node that a tip leaves from, and its edge if a node that hangs from that would be shown.
    fn tip_at(&self, tip: usize) -> (NodeId, Option<TreeEdge>) {
        let (node, edge) = &self.tips[tip];
        (*node, edge.as_ref().filter(|_| self.tree.has_room(*node)).cloned())
    }

    /// Moves the tip to a new edge from a node, or with `None` to counting below it.
    fn move_tip(&mut self, m: &mut Machine, node: NodeId, edge: Option<TreeEdge>) -> usize {
        self.last_node = self.tree.shown_at(node);
        let mut push = |tip| {
            self.tips.push(tip);
            self.tips.len() - 1
        };
        let tip = match edge {
            Some(edge) => push((node, Some(edge))),
            None => *self.counting_tips.entry(self.last_node).or_insert_with(|| push((self.last_node, None))),
        };
        self.moves.1 += 1;
        self.moves.0.set(m, self.moves.1);
        self.tip.set(m, tip);
        let bytes = if self.is_sld() { SLD_NODE_BYTES } else { NODE_BYTES };
        self.tip.charge_up_to(m, (self.tips.len() + self.tree.nodes.len()) * bytes);
        tip
    }

    /// Hangs a node from a tip, or else counts it.
    fn add_node(&mut self, tip: usize, node: TreeNode) -> Option<NodeId> {
        self.last_event = LastEvent::Nothing;
        let (above, edge) = self.tip_at(tip);
        if edge.is_none() {
            self.tree.count(above, &node);
        }
        Some(self.tree.add(above, edge?, node))
    }

    /// Ends an edge from which the search has turned back without calling anything.
    fn close_branch(&mut self) {
        let (tip, kind, text) = match self.last_event {
            LastEvent::Edge(tip) => (tip, NodeKind::DeadEnd, ""),
            LastEvent::NegatedExit(tip) => (tip, NodeKind::DeadEnd, "it is true, so its negation is not"),
            LastEvent::InnerExit(tip) => (tip, NodeKind::InnerAnswer, ""),
            _ => return,
        };
        self.add_node(tip, TreeNode::new(kind, text.to_owned()));
    }

    fn notice_backtracking(&mut self, m: &Machine) {
        if self.last_event == LastEvent::Exception {
            self.abandon_up_to(self.tips[self.tip.get(m)].0 + 1);
        }
        let moves = self.moves.0.get(m);
        if std::mem::replace(&mut self.moves.1, moves) != moves {
            self.close_branch();
        }
    }

    /// Hangs a goal from the tip, and moves the tip to an edge from it that has this word. Only a goal that is shown
    /// has its text made. `within` is the slot of the call that it is part of.
    fn add_goal(
        &mut self,
        m: &mut Machine,
        (mut node, site, within): (TreeNode, GoalSite, Option<usize>),
        word: Option<&str>,
        text: impl FnOnce(&mut Self, &mut Machine) -> String,
    ) -> Option<NodeId> {
        let tip = self.tip.get(m);
        if self.tip_at(tip).1.is_some() {
            (node.text, node.location) = (clipped(&text(self, m), LONGEST_TEXT), Location::of_goal(m, site));
            if self.is_sld() {
                node.rest = self.pending(m, within);
                // A control construct has not begun, and so is itself the first of those.
                if node.kind == NodeKind::Choice && !node.rest.is_empty() {
                    node.text = node.rest.remove(0);
                }
            }
        }
        let id = self.add_node(tip, node);
        id.inspect(|&id| self.tree.nodes[id].untried.choicepoint = Some(m.newest_choicepoint()));
        let edge = id.map(|_| TreeEdge::saying(word));
        self.move_tip(m, id.unwrap_or(self.tips[tip].0), edge);
        id
    }

    fn bindings(&mut self, m: &mut Machine, variables: Range<usize>, size: Size) -> Vec<String> {
        let mut bindings = Vec::new();
        for index in variables {
            let (variable, name) = (self.variables.terms(m)[index], &self.variables.notes[index]);
            bindings
                .extend(self.names.binding(m, name, variable, size).map(|text| clipped(&text, LONGEST_TEXT)));
        }
        bindings
    }

    /// The edge with what has become of these variables, after the bindings that it has.
    fn with_bindings(&mut self, m: &mut Machine, edge: TreeEdge, variables: Range<usize>) -> TreeEdge {
        let shown = [edge.bindings.shown, self.bindings(m, variables, self.size)].concat();
        TreeEdge {
            bindings: at_most(shown, if self.is_sld() { MOST_IN_UNIFIER } else { MOST_ON_EDGE }),
            ..edge
        }
    }

    fn enter(&mut self, m: &mut Machine, call: &Invocation, goal: Cell, depth: u32) {
        // What a library predicate has bound before it calls the program is on the edge between them.
        if let (from, Some(edge)) = self.tip_at(self.tip.get(m))
            && edge.words == ["inside"]
            && edge.clause.is_none()
            && let Some(parent) =
                self.calls.of_parent(call).filter(|parent| parent.node == Some(from)).cloned()
        {
            let edge = self.with_bindings(m, TreeEdge::saying(Some("inside")), parent.variables);
            self.move_tip(m, from, Some(edge));
        }
        let (first, functor, mut node) =
            (self.variables.len(m), m.store.cells().functor(goal), TreeNode::default());
        let is_folded = functor.is_some_and(|functor| self.plan.folded.contains(&functor));
        if matches!(call.callee, CalleeKind::Program(_) | CalleeKind::Table(_))
            && self.tip_at(self.tip.get(m)).1.is_some()
        {
            node.predicate = functor.map(|it| format!("{}/{}", m.store.text(it.name()), it.arity()));
            node.predicate.take_if(|name| name.len() > LONGEST_TEXT);
        }
        let node = self.add_goal(m, (node, call.site, call.parent), Some("inside"), |own, m| {
            let sketch = own.names.sketch(m, goal, own.size);
            note_variables(m, &mut own.variables, &sketch);
            sketch.as_goal(m)
        });
        if let (Some(node), CalleeKind::Program(id), false) = (node, call.callee, is_folded) {
            self.tree.nodes[node].untried.clauses = matching_clauses(m, id, goal);
        }
        let (anchor, variables) = (node.unwrap_or(self.last_node), first..self.variables.len(m));
        let is_opaque = is_folded || matches!(call.callee, CalleeKind::Table(_));
        let own = RecordedCall { node, anchor, variables, outside_replay: 0..0, is_opaque, is_folded, depth };
        self.calls.enter(call, Some(own));
        self.last_event = LastEvent::Call;
    }

    fn choose(&mut self, m: &mut Machine, call: &Invocation, clause: ClauseId, copy: HeapIndex) {
        let own = self.calls.get(call).filter(|own| !own.is_opaque).cloned();
        let (Some(own), Some(id)) = (own, call.callee.predicate()) else { return };
        let untried = own.node.map(|node| &mut self.tree.nodes[node].untried.clauses);
        let known =
            untried.and_then(|all| all.drain(..=all.iter().position(|own| own.0 == clause)?).next_back());
        let edge = own.node.filter(|&node| self.tree.has_room(node)).map(|node| {
            let mut edge = TreeEdge::saying(matches!(call.callee, CalleeKind::Table(_)).then_some("inside"));
            if self.is_sld() {
                edge.bindings.shown = self.rename_apart(m, (id, clause), copy, self.tree.nodes[node].level);
            } else {
                self.names.enter_clause(m, call, clause, copy);
            }
            let location = call.clause.and_then(|origin| Location::of_clause(m, origin));
            let label =
                known.map_or(ClauseLabel { number: None, location, is_assumed: false }, |(_, label)| label);
            if label.location.is_some()
                && self.key.len() <= MOST_IN_KEY
                && let Some((term, mut names)) = named_clause(m, id, clause)
            {
                name_links(&m.store, term, &mut names);
                let entry = (label.clone(), sketch_named(m, term, &names).as_goal(m) + ".");
                self.key.extend((!self.key.contains(&entry)).then_some(entry));
            }
            self.with_bindings(m, TreeEdge { clause: Some(label), ..edge }, own.variables)
        });
        self.last_event = LastEvent::Edge(self.move_tip(m, own.anchor, edge));
    }

    fn exit(&mut self, m: &mut Machine, call: &Invocation, is_last: bool) {
        let (Some(own), mut tip) = (self.calls.get(call).cloned(), self.tip.get(m)) else { return };
        if own.is_opaque || !matches!(call.callee, CalleeKind::Program(_)) {
            let (from, mut edge) = self.tip_at(tip);
            if own.node == Some(from) {
                self.tree.nodes[from].untried.other = (!is_last).then_some("any other answers");
                let word = match call.callee {
                    CalleeKind::Table(_) => Some("from its table"),
                    CalleeKind::Negation => Some("no proof, so true"),
                    CalleeKind::Program(_) => Some("folded"),
                    _ => None,
                };
                edge = edge.map(|_| self.with_bindings(m, TreeEdge::saying(word), own.variables));
            }
            tip = self.move_tip(m, from, edge);
        }
        let caller = m.caller(call).filter(|_| self.calls.of_parent(call).is_some());
        self.last_event = match caller.map(|(parent, _)| parent.callee) {
            Some(CalleeKind::Negation) => LastEvent::NegatedExit(tip),
            Some(CalleeKind::Library(_)) => LastEvent::InnerExit(tip),
            _ => LastEvent::Edge(tip),
        };
    }

    /// Notes that the branches left along the way from the last node up to this one will never be tried.
    fn abandon_up_to(&mut self, top: NodeId) {
        let mut id = self.last_node;
        while id >= top.max(1) {
            let node = &mut self.tree.nodes[id];
            (node.untried.is_abandoned, id) = (!node.untried.is_cut, node.parent);
        }
    }

    fn raise(&mut self, m: &mut Machine, call: &Invocation, thrown: &Thrown) {
        let Some(&mut RecordedCall { node, .. }) = self.calls.get(call) else { return };
        if let Some(node) = node {
            if self.last_event != LastEvent::Exception && self.tree.has_room(node) {
                let text = clipped(&self.names.exception(m, thrown), LONGEST_TEXT);
                self.tree.add(node, TreeEdge::default(), TreeNode::new(NodeKind::Raised, text));
            }
            self.abandon_up_to(node);
        }
        self.last_event = LastEvent::Exception;
    }

    fn cut(&mut self, m: &mut Machine, barrier: Barrier, site: GoalSite, within: Option<usize>) {
        let mut id = self.tree.shown_at(self.tips[self.tip.get(m)].0);
        while self.tree.nodes[id].untried.choicepoint >= Some(barrier) {
            self.tree.nodes[id].untried.is_cut = true;
            id = self.tree.nodes[id].parent;
        }
        self.add_goal(m, (TreeNode::default(), site, within), None, |_, _| "!".to_owned());
        self.last_event = LastEvent::Edge(self.tip.get(m));
    }

    /// Follows one branch of a disjunction or an if-then-else.
    fn branch(&mut self, m: &mut Machine, word: &str) {
        let tip = self.tip.get(m);
        let (node, mut edge) = self.tip_at(tip);
        if self.tips[tip].1.is_some() && word != "then" {
            self.tree.nodes[node].untried.other = (word == "either").then_some("or");
        }
        if let Some(TreeEdge { words, .. }) = &mut edge {
            words.retain(|known| known != "if");
            words.extend((*words != ["or"]).then(|| word.to_owned()));
        }
        self.last_event = LastEvent::Edge(self.move_tip(m, node, edge));
    }

    fn report(&mut self, m: &mut Machine) -> Fallible<()> {
        let key = self.key.iter().filter(|_| self.key.len() <= MOST_IN_KEY).cloned();
        let key =
            key.filter_map(|(label, text)| Some(KeyEntry { location: label.location?, text })).collect();
        let tree = SearchTree { key, interruption: self.interruption, ..self.tree.finish(self.plan.style) };
        (self.deliver)(m, Report::Tree(tree))
    }
}

impl Observer for TreeRecorder {
    fn port(
        &mut self,
        m: &mut Machine,
        port: Port<'_>,
        call: &Invocation,
        goal: Cell,
    ) -> Fallible<PortAction> {
        let (is_opaque, depth) =
            self.calls.of_parent(call).map_or((false, 1), |own| (own.is_opaque, own.depth + 1));
        self.ports += 1;
        if let Some(start) = self.start.filter(|_| self.ports > MOST_PORTS || depth > DEEPEST_CALL) {
            let cause =
                if depth > DEEPEST_CALL { TreeInterruption::TooDeep } else { TreeInterruption::TooLong };
            self.interruption.get_or_insert(cause);
            return Ok(PortAction::Abandon(start));
        }
        if is_opaque {
            if let Port::Call { .. } = port {
                self.calls.enter(
                    call,
                    Some(RecordedCall { is_opaque, is_folded: true, depth, ..Default::default() }),
                );
            }
            return Ok(PortAction::Go);
        }
        self.notice_backtracking(m);
        match port {
            Port::Call { .. } => self.enter(m, call, goal, depth),
            Port::Clause { clause, copy } => self.choose(m, call, clause, copy),
            Port::Exit { last } => self.exit(m, call, last),
            Port::Redo => {
                self.close_branch();
                if let Some(id) = self.calls.get(call).and_then(|own| own.node) {
                    self.tree.nodes[id].untried.other = None;
                }
            }
            Port::Fail => {
                if let (LastEvent::Call, Some(own)) = (self.last_event, self.calls.get(call)) {
                    self.tree.fail(own.node, own.anchor);
                }
                self.last_event = LastEvent::Nothing;
            }
            Port::Exception(thrown) => self.raise(m, call, thrown),
        }
        Ok(PortAction::Go)
    }

    fn control(
        &mut self,
        m: &mut Machine,
        event: BodyEvent,
        site: GoalSite,
        goal: Cell,
        within: Option<&Invocation>,
    ) -> Fallible<()> {
        let is_opaque = within.and_then(|call| self.calls.get(call)).is_some_and(|own| own.is_opaque);
        if is_opaque && event != BodyEvent::ReplayStart {
            return Ok(());
        }
        self.notice_backtracking(m);
        let slot = within.map(|call| call.slot);
        let choice = (TreeNode::new(NodeKind::Choice, String::new()), site, slot);
        match event {
            BodyEvent::Cut(barrier) => self.cut(m, barrier, site, slot),
            // The branches of `A ; B ; C` share a node.
            BodyEvent::Disjunction
                if self.tips[self.tip.get(m)].1.as_ref().is_some_and(|edge| edge.words == ["or"]) => {}
            BodyEvent::Disjunction => {
                _ = self.add_goal(m, choice, None, |own, m| own.names.goal(m, goal, Size::SMALL))
            }
            BodyEvent::If => {
                self.add_goal(m, choice, Some("if"), |own, m| match own.names.goal(m, goal, Size::SMALL) {
                    condition if has_parts(m, goal) => format!("({condition}) -> ..."),
                    condition => format!("{condition} -> ..."),
                });
            }
            BodyEvent::Either => self.branch(m, "either"),
            BodyEvent::Or => self.branch(m, "or"),
            BodyEvent::Then => self.branch(m, "then"),
            BodyEvent::Else => self.branch(m, "else"),
            BodyEvent::ReplayStart => within.into_iter().for_each(|call| self.start_replay(m, call, goal)),
            BodyEvent::ReplayAnswer => self.add_table_answer(m, goal),
            BodyEvent::ReplayEnd { is_whole } => {
                within.into_iter().for_each(|call| self.end_replay(call, is_whole))
            }
            BodyEvent::Names => {}
        }
        Ok(())
    }

    fn wants_replay(&mut self, m: &mut Machine, call: &Invocation, [_, copy]: [Cell; 2], _: bool) -> bool {
        self.calls.get(call).is_some_and(|own| !own.is_folded)
            && self.tabled_goals.variant(m, call, copy).is_some_and(|(_, is_new)| is_new)
    }
}

impl Recorder for TreeRecorder {
    fn begin(&mut self, m: &mut Machine) {
        self.start = Some(m.newest_choicepoint());
    }

    fn answered(&mut self, m: &mut Machine) -> Fallible<AfterAnswer> {
        self.notice_backtracking(m);
        let empty_clause = if self.is_sld() { "□" } else { "" };
        let (tip, mut node) = (self.tip.get(m), TreeNode::new(NodeKind::Answer, empty_clause.to_owned()));
        // Of the answers in a summary, only the first is written.
        if self.tree.nodes[self.tree.shown_at(self.tips[tip].0)].hidden.answers == 0 {
            let mut bindings = self.bindings(m, 0..self.query_variables, Size::USUAL);
            // As at the toplevel, unless the goal is in a clause and no variable of it has a name.
            bindings.retain(|binding| m.root_names.is_empty() || !binding.starts_with('_'));
            node.answer = at_most(bindings, MOST_IN_ANSWER);
        }
        self.add_node(tip, node);
        Ok(AfterAnswer::Search)
    }

    fn exhausted(&mut self, m: &mut Machine) -> Fallible<bool> {
        match self.interruption {
            Some(_) => self.abandon_up_to(0),
            None => self.close_branch(),
        }
        self.report(m).map(|()| true)
    }

    fn interrupted(&mut self, m: &mut Machine) -> Fallible<()> {
        if self.ports == 0 {
            return Ok(());
        }
        let is_exception = self.last_event == LastEvent::Exception;
        self.interruption =
            Some(if is_exception { TreeInterruption::Exception } else { TreeInterruption::Stopped });
        self.abandon_up_to(0);
        self.report(m)
    }
}
