//! Recording the proof of an answer, for `why/1`.
//!
//! Each call is entered in a ledger. Backtracking drops those that led nowhere, so at an answer it holds the proof.

use super::console::report;
use super::derivations::Derivations;
use super::detail::Detail;
use super::ledger::{Ledger, PerCall};
use super::names::Names;
use super::recorder::{AfterAnswer, Recorder};
use super::terms::Size;
use crate::database::ClauseOrigin;
use crate::machine::{BodyEvent, CalleeKind, GoalSite, Invocation, Machine, Observer, Port, PortAction};
use crate::teach::report::{Explanation, Justification, Location, Proof, ProofStep, Report, parents};
use crate::term::{Atom, Cell, Fallible, Functor};

/// A goal that is on the current branch of the search.
#[derive(Clone, Copy)]
pub(super) struct Subgoal {
    pub depth: usize,
    pub by: Justification,
    pub site: GoalSite,
    pub clause: ClauseOrigin,
    pub is_assumed: bool,
    /// For a tabled goal, the number of the answer that it has taken.
    pub answer: Option<usize>,
}

#[derive(Clone, Copy)]
struct ProvedCall {
    /// Its index among the subgoals.
    index: usize,
    /// While it is replayed, the index of the replay's first subgoal, and the call as the running clause proves it.
    replay: Option<(usize, Subgoal)>,
}

pub(super) struct ProofRecorder {
    subgoals: Ledger<Subgoal>,
    calls: PerCall<ProvedCall>,
    tables: Derivations,
    names: Names,
    has_answered: bool,
    detail: Detail,
}

impl ProofRecorder {
    pub fn new(m: &mut Machine, detail: Detail) -> Self {
        Self {
            subgoals: Ledger::open(m),
            calls: PerCall::default(),
            tables: Derivations::open(m),
            names: Names::open(m),
            has_answered: false,
            detail,
        }
    }

    fn push(
        &mut self,
        m: &mut Machine,
        parent: Option<usize>,
        goal: Cell,
        by: Justification,
        site: GoalSite,
    ) {
        let depth = parent.map_or(0, |parent| self.subgoals.notes[parent].depth + 1);
        self.subgoals.push(
            m,
            goal,
            Subgoal { depth, by, site, clause: ClauseOrigin::default(), is_assumed: false, answer: None },
        );
    }

    /// Keeps what the ledger has for an answer of a replay, unless that answer has its proof.
    fn derive(&mut self, m: &mut Machine, call: &Invocation, answer: Cell) -> Option<()> {
        let (first, own) = self.calls.get(call)?.replay?;
        let number = self.tables.number(m, call, answer).filter(|&number| !self.tables.is_settled(number))?;
        let goals = [&[answer], &self.subgoals.terms(m)[first..]].concat();
        let steps = [own].into_iter().chain(self.subgoals.notes[first..self.subgoals.len(m)].iter().copied());
        let steps = steps.map(|step| Subgoal { depth: step.depth - own.depth, ..step }).collect();
        self.tables.add(m, number, &goals, steps);
        Some(())
    }

    /// The levels that fit and the start of the next, with a count wherever steps are left out.
    fn proof(&mut self, m: &mut Machine) -> Proof {
        let found = self.subgoals.terms(m).iter().copied().zip(self.subgoals.notes.iter().copied()).collect();
        let (goals, subgoals): (Vec<Cell>, Vec<Subgoal>) = self.tables.expand(m, found).into_iter().unzip();
        let (mut sizes, mut room) = (vec![0; self.detail.depth.min(subgoals.len())], self.detail.steps);
        subgoals.iter().for_each(|own| sizes.get_mut(own.depth).into_iter().for_each(|size| *size += 1));
        let mut quotas = Vec::from_iter(sizes.into_iter().map(|size: usize| {
            let quota = size.min(room);
            room -= quota;
            quota
        }));
        // These are held until the proof is whole, so that together they keep within their room.
        let mut copies = Vec::new();
        let (mut steps, mut parent_at, mut index) = (Vec::new(), parents(), 0);
        while let Some(&Subgoal { depth, by, site, clause, is_assumed, .. }) = subgoals.get(index) {
            let parent = parent_at(depth);
            if let Some(quota @ 1..) = quotas.get_mut(depth) {
                let goal = match goals[index] {
                    condition if by == Justification::Else => {
                        m.store.compound(Atom::NOT_PROVABLE, &[condition])
                    }
                    goal => goal,
                };
                let (location, clause) = (Location::of_goal(m, site), Location::of_clause(m, clause));
                let mut copy = self.detail.copy(m, goal);
                let term = copy.as_mut().map(|copy| std::mem::replace(&mut copy.term, 0.into()));
                copies.extend(copy);
                steps.push(ProofStep {
                    term,
                    is_assumed,
                    parent,
                    goal: self.names.goal(m, goal, Size::USUAL),
                    by,
                    location,
                    clause,
                });
                (*quota, index) = (*quota - 1, index + 1);
            } else {
                let count = subgoals[index..].iter().take_while(|later| later.depth >= depth).count();
                let by = Justification::Omitted(count as u64);
                steps.push(ProofStep {
                    parent,
                    goal: String::new(),
                    term: None,
                    by,
                    location: None,
                    clause: None,
                    is_assumed: false,
                });
                index += count;
            }
        }
        Proof { steps }
    }
}

impl Observer for ProofRecorder {
    fn port(
        &mut self,
        m: &mut Machine,
        port: Port<'_>,
        call: &Invocation,
        goal: Cell,
    ) -> Fallible<PortAction> {
        match (port, call.callee) {
            (Port::Call { .. }, callee) => {
                let by = match callee {
                    CalleeKind::Table(_) => Justification::Table,
                    CalleeKind::Negation => Justification::Negation,
                    _ => Justification::Builtin,
                };
                // The proof shows the answer's bindings, under which `var(X)` may be false. So it shows `var(_)`.
                let goal = match m.store.matching::<1>(goal, Atom::VAR) {
                    Some(_) => m.store.skeleton(Functor::new(Atom::VAR, 1)),
                    None => goal,
                };
                let parent = self.calls.of_parent(call).map(|parent| parent.index);
                self.calls.enter(call, Some(ProvedCall { index: self.subgoals.len(m), replay: None }));
                self.push(m, parent, goal, by, call.site);
            }
            (Port::Clause { clause, .. }, CalleeKind::Program(id) | CalleeKind::Table(id)) => {
                let subgoal = match self.calls.get(call) {
                    Some(ProvedCall { replay: Some((_, subgoal)), .. }) => subgoal,
                    Some(own) if call.callee == CalleeKind::Program(id) => {
                        &mut self.subgoals.notes[own.index]
                    }
                    _ => return Ok(PortAction::Go),
                };
                subgoal.is_assumed = self.detail.is_assumed(m, id, clause);
                let clause = &m.program[id].clauses[clause];
                subgoal.by = if clause.is_fact() { Justification::Fact } else { Justification::Rule };
                subgoal.clause = clause.origin;
            }
            (Port::Exit { .. }, CalleeKind::Table(_)) if !m.is_filling_tables() => {
                if let Some(own) = self.calls.get(call) {
                    self.subgoals.notes[own.index].answer = self.tables.number(m, call, goal);
                }
            }
            _ => {}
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
        match (event, within.and_then(|call| Some((call, self.calls.get(call)?)))) {
            (BodyEvent::Else, parent) => {
                let parent = parent.map(|(_, own)| own.index);
                self.push(m, parent, goal, Justification::Else, site);
            }
            (BodyEvent::ReplayStart, Some((_, own))) => {
                own.replay = Some((self.subgoals.len(m), self.subgoals.notes[own.index]));
            }
            (BodyEvent::ReplayAnswer, Some((call, _))) => _ = self.derive(m, call, goal),
            _ => {}
        }
        Ok(())
    }

    fn repeats_natives(&self) -> bool {
        self.detail.repeats_natives
    }

    fn wants_replay(
        &mut self,
        m: &mut Machine,
        call: &Invocation,
        [_, copy]: [Cell; 2],
        has_answer: bool,
    ) -> bool {
        has_answer && self.calls.get(call).is_some() && self.tables.begin_table(m, call, copy)
    }
}

impl Recorder for ProofRecorder {
    fn answered(&mut self, m: &mut Machine) -> Fallible<AfterAnswer> {
        self.has_answered = true;
        let proof = self.proof(m);
        self.detail.deliver(m, Explanation::Proof(proof)).map(|()| AfterAnswer::Yield)
    }

    fn exhausted(&mut self, m: &mut Machine) -> Fallible<bool> {
        if !self.has_answered {
            let goal = self.names.goal(m, m.argument(0), Size::USUAL);
            report(m, Report::NoProof(goal))?;
        }
        Ok(false)
    }
}
