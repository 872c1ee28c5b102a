//! Clause selection: indexing and shallow backtracking as one decision tree.
//!
//! The tree looks at arguments, at any depth, and at guards, and binds nothing. A choicepoint is made only
//! where the first remaining clause can neither be ruled out nor be known to commit, and another remains.
//! Each leaf is the clause compiled with what the tree found out on the way there.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::body::{Context, Lowering, Path, Wake};
use super::candidate::{Candidate, Check, Fact, Fields, Knowledge, Source};
use super::graph::{Alternative, BlockId, Exit, Graph, Operand, Step, Test, Value};
use super::instruction::REGISTERS;
use super::terms::{key, subterms};
use super::{Classes, Compiled, Goal, HEAP_MARGIN, Options, Relation, TooLarge};
use crate::term::{Cell, Flat, Functor};

/// Up to this many keys are tried one after another, and more are hashed.
const MAX_CHAINED_KEYS: usize = 3;
/// After this many arguments have turned out unbound, the rest are taken for outputs too.
const MAX_UNBOUND_PROBES: usize = 3;
/// The body of a larger clause, in cells, is compiled once and shared by its leaves.
const MAX_COPIED_CLAUSE: usize = 64;
/// The arguments of a wider term are not looked at by the tree.
const MAX_UNPACKED_ARITY: usize = 24;

/// A point in the tree.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    candidates: Vec<Candidate>,
    known: Knowledge,
    unbound_probes: usize,
}

/// Whether a choicepoint of this predicate is on top as a clause starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Standing {
    Alone,
    BeforeAlternatives,
}

/// The next question to ask.
enum Probe {
    Switch(Value),
    Type(Value, Classes),
    Decide(Relation, Value, Operand),
    Glance(Value, Value),
}

/// The shared rest of a large clause.
struct SharedBody {
    block: BlockId,
    barrier: Value,
    variables: Vec<(Cell, Operand)>,
}

struct Tree<'a> {
    graph: Graph,
    sources: &'a [Source<'a>],
    options: Options,
    fields: Fields,
    nodes: FxHashMap<Node, BlockId>,
    unbuilt: std::collections::VecDeque<(Node, BlockId)>,
    bodies: FxHashMap<(usize, usize, Wake), SharedBody>,
    /// How many more questions may be asked, which keeps the code linear in the size of the predicate.
    probes_left: usize,
    scopes: usize,
}

pub(super) fn predicate(clauses: &[&Flat], arity: usize, options: Options) -> Compiled<Graph> {
    // Shared subterms are written out in full, so it is the size as a tree that counts.
    let is_large = |clause: &&Flat| subterms(clause.cells(), clause.root()).nth(HEAP_MARGIN).is_some();
    if arity + 1 >= REGISTERS || clauses.iter().any(is_large) {
        return Err(TooLarge);
    }
    let sources: Vec<Source<'_>> = clauses.iter().map(|clause| Source::new(clause)).collect();
    let mut tree = Tree {
        graph: Graph::new(arity + usize::from(options.barrier_given)),
        sources: &sources,
        options,
        fields: Fields::default(),
        nodes: FxHashMap::default(),
        unbuilt: Default::default(),
        bodies: FxHashMap::default(),
        probes_left: 8 + 3 * clauses.len(),
        scopes: 0,
    };
    let candidates =
        sources.iter().enumerate().map(|(clause, source)| Candidate::new(clause, source)).collect();
    tree.graph.entry = tree.node(candidates, Knowledge::default(), 0);
    while let Some((node, block)) = tree.unbuilt.pop_front() {
        tree.build(&node, block)?;
    }
    Ok(tree.graph)
}

impl<'a> Tree<'a> {
    fn source(&self, candidate: &Candidate) -> &'a Source<'a> {
        &self.sources[candidate.clause]
    }

    /// The block that chooses among these candidates.
    fn node(
        &mut self,
        mut candidates: Vec<Candidate>,
        mut known: Knowledge,
        unbound_probes: usize,
    ) -> BlockId {
        candidates.retain_mut(|candidate| {
            candidate.refine(self.source(candidate).cells, &known, &self.fields, self.options.coroutines)
        });
        if let Some(certain) = candidates.iter().position(|candidate| self.is_certain(candidate, &known)) {
            candidates.truncate(certain + 1);
        }
        let relevant: Vec<Value> = candidates.iter().flat_map(|c| c.relevant(self.source(c).cells)).collect();
        known.restrict(&relevant);
        let unbound_probes = if candidates.len() > 1 { unbound_probes } else { 0 };
        let node = Node { candidates, known, unbound_probes };
        *self.nodes.entry(node).or_insert_with_key(|node| {
            let block = self.graph.block(node.candidates.is_empty());
            self.unbuilt.push_back((node.clone(), block));
            block
        })
    }

    fn knowing(&mut self, node: &Node, facts: &[Fact]) -> BlockId {
        self.node(node.candidates.clone(), node.known.with(facts), node.unbound_probes)
    }

    /// Whether the clause reaches its cut whatever else is true, so that no later one is tried.
    fn is_certain(&self, candidate: &Candidate, known: &Knowledge) -> bool {
        let only_binds = match candidate.pending[..] {
            [] => true,
            [(value, _)] => known.is_unbound(value) && !self.options.coroutines,
            _ => false,
        };
        only_binds && candidate.guards.is_empty() && self.source(candidate).commits()
    }

    fn build(&mut self, node: &Node, block: BlockId) -> Compiled<()> {
        match &node.candidates[..] {
            [] => Ok(()),
            [only] => self.leaf(only, &node.known, block, Standing::Alone),
            [first, rest @ ..] => {
                let is_branch = self.commits_by_branching(first);
                match self.probe(node).filter(|_| self.probes_left > 0) {
                    Some(probe) if !is_branch || matches!(probe, Probe::Switch(_) | Probe::Decide(..)) => {
                        self.probes_left -= 1;
                        self.graph[block].exit = self.ask(node, probe);
                        Ok(())
                    }
                    _ => {
                        let rest = self.node(rest.to_vec(), node.known.clone(), node.unbound_probes);
                        self.first_then_rest(first, &node.known, block, rest, is_branch)
                    }
                }
            }
        }
    }

    /// The most promising question that has not been asked.
    fn probe(&self, node: &Node) -> Option<Probe> {
        let (first, rest) = node.candidates.split_first()?;
        let known = &node.known;
        let checks = |c: &Candidate| c.early_checks(self.source(c).cells, self.options.coroutines);
        let key_at = |c: &Candidate, value| c.key_at(self.source(c).cells, value);
        let mut subjects: Vec<Value> = (node.candidates.iter())
            .flat_map(|c| {
                c.pending.iter().map(move |&(value, pattern)| (value, key(self.source(c).cells, pattern)))
            })
            .filter(|(_, key)| key.is_some_and(|key| key.as_functor().is_none_or(is_narrow)))
            .map(|(value, _)| value)
            .collect();
        subjects.sort_unstable();
        subjects.dedup();
        subjects.retain(|&value| known.key(value).is_none() && !known.is_unbound(value));
        let switch =
            |wanted: &dyn Fn(Value) -> bool| subjects.iter().copied().find(|&v| wanted(v)).map(Probe::Switch);
        let hopeful = node.unbound_probes < MAX_UNBOUND_PROBES;
        let first_try = node.unbound_probes == 0;
        let commits = self.source(first).commits();
        let last_doubt = commits && first.guards.is_empty() && first.pending.len() == 1;
        let rest_keyed = |value| rest.iter().all(|c| key_at(c, value).is_some());
        let rest_differ = |value| rest.iter().any(|c| key_at(c, value) != key_at(first, value));
        // Clauses that agree on a functor may still differ in its arguments, as those of `member/2` do.
        let looks_inside = |c: &Candidate, value| {
            let cells = self.source(c).cells;
            let tested = match c.guards.first().map(|&guard| Goal::of(cells, guard)) {
                Some(Goal::Unify(left, _)) => Some(left),
                _ => None,
            };
            let patterns = c.pending.iter().filter(|entry| entry.0 == value);
            patterns
                .flat_map(|entry| cells.arguments(entry.1))
                .any(|&part| !part.is_variable() || Some(part) == tested)
        };
        let ask_guard = |c: &Candidate| checks(c).into_iter().find_map(|check| probe_guard(check, known));

        switch(&|value| value == Value(0) && key_at(first, value).is_some())
            .or_else(|| ask_guard(first).filter(|_| !(commits && first.pending.is_empty())))
            .or_else(|| switch(&|v| hopeful && key_at(first, v).is_some() && rest_keyed(v) && rest_differ(v)))
            .or_else(|| {
                switch(&|v| {
                    key_at(first, v).is_some() && (last_doubt || hopeful && (commits || rest_differ(v)))
                })
            })
            .or_else(|| {
                let repeated = |&(value, pattern): &(Value, Cell)| Some((first.value_of(pattern)?, value));
                let (a, b) = first.pending.iter().filter_map(repeated).find(|&(a, b)| {
                    known.same(a, b).is_none() && !known.is_unbound(a) && !known.is_unbound(b)
                })?;
                Some(Probe::Glance(a, b))
                    .filter(|_| if commits { hopeful } else { first_try && first.pending.len() == 1 })
            })
            .or_else(|| switch(&|value| first_try && !commits && rest_keyed(value) && rest_differ(value)))
            .or_else(|| if let ([last], false) = (rest, commits) { ask_guard(last) } else { None })
            .or_else(|| {
                switch(&|value| {
                    hopeful && !commits && rest_keyed(value) && rest.iter().all(|c| looks_inside(c, value))
                })
            })
    }

    fn ask(&mut self, node: &Node, probe: Probe) -> Exit {
        let (test, yes, no, other) = match probe {
            Probe::Switch(subject) => return self.switch(node, subject),
            Probe::Type(value, classes) => {
                let outside = Classes::ALL.without(classes);
                (Test::Type(value, classes), Fact::Is(value, classes), Fact::Is(value, outside), None)
            }
            Probe::Decide(relation, left, right) => {
                let possible = node.known.ordered(left, right).flatten().unwrap_or(Relation::ANY);
                let fact = |outcomes: u8| Fact::Ordered(left, right, Some(Relation(possible.0 & outcomes)));
                let unordered = Fact::Ordered(left, right, None);
                (Test::Decide(relation, left, right), fact(relation.0), fact(!relation.0), Some(unordered))
            }
            Probe::Glance(a, b) => {
                let fact = |verdict| Fact::Same(a, b, verdict);
                (Test::Glance(a, b), fact(Some(true)), fact(Some(false)), Some(fact(None)))
            }
        };
        let (yes, no) = (self.knowing(node, &[yes]), self.knowing(node, &[no]));
        let other = other.map(|fact| {
            self.node(node.candidates.clone(), node.known.with(&[fact]), node.unbound_probes + 1)
        });
        Exit::Branch { test, yes, no, other }
    }

    fn switch(&mut self, node: &Node, subject: Value) -> Exit {
        let narrow = |key: &Cell| key.as_functor().is_none_or(is_narrow);
        let wanted: Vec<Option<Cell>> =
            node.candidates.iter().map(|c| c.key_at(self.source(c).cells, subject).filter(narrow)).collect();
        let accepting = |key: Option<Cell>| -> Vec<Candidate> {
            let fits = |(_, wanted): &(&Candidate, &Option<Cell>)| wanted.is_none() || **wanted == key;
            node.candidates.iter().zip(&wanted).filter(fits).map(|(candidate, _)| candidate.clone()).collect()
        };
        let mut keys: Vec<Cell> = Vec::new();
        for &key in wanted.iter().flatten() {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        // Recursion goes through the compound cases, so they come first.
        keys.sort_by_key(|key| key.is_immediate());
        let mut cases = Vec::new();
        for key in keys {
            let arity = key.as_functor().map_or(0, Functor::arity);
            let fields = self.fields.entry((subject, key));
            let fields = fields.or_insert_with(|| (0..arity).map(|_| self.graph.value()).collect()).clone();
            let known = node.known.with(&[Fact::Key(subject, Some(key))]);
            cases.push((key, fields, self.node(accepting(Some(key)), known, node.unbound_probes)));
        }
        let unbound = node.known.with(&[Fact::Is(subject, Classes::VARIABLE)]);
        let variable = self.node(node.candidates.clone(), unbound, node.unbound_probes + 1);
        let unmatched = node.known.with(&[Fact::Is(subject, Classes::BOUND), Fact::Key(subject, None)]);
        let default = self.node(accepting(None), unmatched, node.unbound_probes);

        if cases.len() > MAX_CHAINED_KEYS {
            let mut unpack = |(key, fields, then): (Cell, Vec<Value>, BlockId)| {
                let block = self.graph.ending_in(Exit::Goto(then));
                let step = key.as_functor().map(|functor| Step::Unpack { from: subject, functor, fields });
                self.graph[block].steps.extend(step);
                (key, block)
            };
            return Exit::Switch {
                subject,
                cases: cases.into_iter().map(&mut unpack).collect(),
                variable,
                default,
            };
        }
        let mut exit = Exit::Goto(default);
        for (position, (key, fields, yes)) in cases.into_iter().enumerate().rev() {
            let no = if let Exit::Goto(block) = exit { block } else { self.graph.ending_in(exit) };
            let other = (position == 0).then_some(variable);
            exit = Exit::Branch { test: Test::Case { subject, key, fields }, yes, no, other };
        }
        exit
    }

    fn start(&self, candidate: &Candidate, block: BlockId) -> Path {
        let variables =
            candidate.variables.iter().map(|&(name, value)| (name, Operand::Value(value))).collect();
        Path {
            block,
            variables,
            wake: if self.options.coroutines { Wake::Nothing } else { Wake::Impossible },
        }
    }

    /// Starts the blocks of one more copy of a clause, after `block`.
    fn enter(&mut self, candidate: &Candidate, block: BlockId) -> (Lowering<'_>, Path) {
        self.scopes += 1;
        self.graph.scope = self.scopes;
        self.graph.site.clause = candidate.clause;
        self.graph[block].scope = self.scopes;
        let (path, cells) = (self.start(candidate, block), self.source(candidate).cells);
        (Lowering { graph: &mut self.graph, cells, heap: 0 }, path)
    }

    /// Whether all that the clause does before its first cut is a condition made of branches.
    fn commits_by_branching(&mut self, candidate: &Candidate) -> bool {
        let source = self.source(candidate);
        let Some(cut) = source.first_cut() else { return false };
        let goals = [&candidate.guards, &source.goals[source.guards..cut]].concat();
        match candidate.pending[..] {
            [] => {
                let path = self.start(candidate, self.graph.entry);
                Lowering { graph: &mut self.graph, cells: source.cells, heap: 0 }.is_branch(&path, &goals)
            }
            [_] => goals.is_empty(),
            _ => false,
        }
    }

    fn first_then_rest(
        &mut self,
        first: &Candidate,
        known: &Knowledge,
        mut block: BlockId,
        rest: BlockId,
        is_branch: bool,
    ) -> Compiled<()> {
        let (source, options) = (self.source(first), self.options);
        if let (true, Some(cut)) = (is_branch, source.first_cut()) {
            let (mut lowering, mut path) = self.enter(first, block);
            let context = Context::of_clause(options, lowering.define(&path, Step::Level));
            for &(value, pattern) in &first.pending {
                lowering.try_unify(&mut path, value, pattern, rest)?;
            }
            lowering.branch(&mut path, &first.guards, rest, context.free())?;
            lowering.branch(&mut path, &source.goals[source.guards..cut], rest, context)?;
            let heap = lowering.heap;
            return self.body(first, path, cut + 1, context, heap);
        }
        let mut first = first.clone();
        if first.pending.is_empty() {
            // Tests that come before any binding are made before the choicepoint is.
            let binds = |guard: &Cell| matches!(Goal::of(source.cells, *guard), Goal::Unify(..));
            let tests: Vec<Cell> = first.guards.iter().copied().take_while(|guard| !binds(guard)).collect();
            let (mut lowering, mut path) = self.enter(&first, block);
            lowering.branch(&mut path, &tests, rest, Context::of_clause(options, Value(0)).free())?;
            first.guards.drain(..tests.len());
            first.variables =
                path.variables.iter().filter_map(|&(name, at)| Some((name, at.value()?))).collect();
            block = path.block;
        }
        let (clause, alternative) = (self.graph.block(false), self.graph.ending_in(Exit::Goto(rest)));
        self.graph[block].exit = Exit::Try { first: clause, alternative, kind: Alternative::More };
        self.leaf(&first, known, clause, Standing::BeforeAlternatives)
    }

    fn leaf(
        &mut self,
        candidate: &Candidate,
        known: &Knowledge,
        block: BlockId,
        standing: Standing,
    ) -> Compiled<()> {
        let (source, options) = (self.source(candidate), self.options);
        let given = options.barrier_given.then(|| Value(self.graph.parameters - 1));
        let (mut lowering, mut path) = self.enter(candidate, block);
        let level = if standing == Standing::Alone { Step::Level } else { Step::Outer };
        let context = Context::of_clause(options, given.unwrap_or_else(|| lowering.define(&path, level)));
        for (position, &(value, pattern)) in candidate.pending.iter().enumerate() {
            if position == 0 && known.is_unbound(value) {
                lowering.bind(&mut path, value, pattern)?;
            } else {
                lowering.unify_with(&mut path, value, pattern)?;
            }
        }
        let Some(path) = lowering.goals(path, &candidate.guards, context.not_last().free())? else {
            return Ok(());
        };
        // Without woken goals, nothing can have pushed a choicepoint since the clause began.
        let is_shallow = source.commits() && given.is_none() && !options.coroutines;
        if is_shallow && standing == Standing::BeforeAlternatives {
            lowering.push(&path, Step::Pop);
        }
        let heap = lowering.heap;
        self.body(candidate, path, source.guards + usize::from(is_shallow), context, heap)
    }

    /// Lowers a clause's goals from position `from` on.
    fn body(
        &mut self,
        candidate: &Candidate,
        mut path: Path,
        from: usize,
        context: Context,
        heap: usize,
    ) -> Compiled<()> {
        let source = self.source(candidate);
        let goals = &source.goals[from..];
        let mut lowering = Lowering { graph: &mut self.graph, cells: source.cells, heap };
        if source.size <= MAX_COPIED_CLAUSE {
            return lowering.goals(path, goals, context).map(drop);
        }
        let shared = self.bodies.entry((candidate.clause, from, path.wake));
        let shared = match shared {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let earlier = source.goals[..from].iter().chain([&source.head]);
                let mut start =
                    Path { block: lowering.graph.block(false), variables: Vec::new(), wake: path.wake };
                for term in earlier.flat_map(|&term| subterms(source.cells, term)) {
                    if start.is_new(term) {
                        start.set(term, Operand::Value(lowering.graph.value()));
                    }
                }
                let mut inside = context;
                inside.barrier = lowering.graph.value();
                let shared = SharedBody {
                    block: start.block,
                    barrier: inside.barrier,
                    variables: start.variables.clone(),
                };
                lowering.goals(start, goals, inside)?;
                place.insert(shared)
            }
        };
        for &(variable, to) in &shared.variables {
            let from = lowering.operand(&mut path, variable)?;
            lowering.graph[path.block].steps.extend(to.value().map(|to| Step::Copy(to, from)));
        }
        lowering.push(&path, Step::Copy(shared.barrier, Operand::Value(context.barrier)));
        lowering.end(&path, Exit::Goto(shared.block));
        Ok(())
    }
}

fn is_narrow(functor: Functor) -> bool {
    functor.arity() <= MAX_UNPACKED_ARITY
}

/// The question that would settle a guard, unless it has been asked.
fn probe_guard(check: Check, known: &Knowledge) -> Option<Probe> {
    match check {
        Check::Type(value, wanted) => {
            let possible = known.classes(value);
            let splits = |classes: &Classes| possible.meets(*classes) && possible.without(*classes).0 != 0;
            [wanted, Classes::VARIABLE].into_iter().find(splits).map(|classes| Probe::Type(value, classes))
        }
        Check::Compare(relation, left, right) => {
            let possible = known.ordered(left, right).unwrap_or(Some(Relation::ANY))?;
            let splits = possible.0 & relation.0 != 0 && possible.0 & !relation.0 != 0;
            splits.then_some(Probe::Decide(relation, left, right))
        }
        Check::Identical(_, left, right) => {
            known.same(left, right).is_none().then_some(Probe::Glance(left, right))
        }
        Check::Constant(..) => None,
    }
}
