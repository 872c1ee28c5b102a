//! Recording where each clause of a goal failed, for `why_not/1`.
//!
//! The goal is run once. For each clause that is entered, the furthest goal that fails without any answer is kept,
//! with the reasons that have been gathered for it in the same way.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::console::report;
use super::detail::{Detail, GoalCopy};
use super::ledger::{Archive, Counter, Ledger, PerCall};
use super::misses::nearest_clauses;
use super::names::{Names, clause_variables};
use super::recorder::{AfterAnswer, Recorder};
use super::terms::{Size, Sketch, named_clause, sketch_named};
use crate::compile::Goal;
use crate::constraints::{Constraints, domain_term};
use crate::database::{ClauseId, ClauseOrigin, PredId};
use crate::fd::Set;
use crate::machine::{BodyEvent, CalleeKind, GoalSite, Invocation, Machine, Observer, Port, PortAction};
use crate::teach::report::{
    ClauseLabel, Explanation, Failure, FailureCause, FailureReason, Location, Report, parents,
};
use crate::term::{Atom, Cell, Fallible, HeapIndex};

/// Of a long chain of causes, this many levels are shown at the bottom.
const BOTTOM_LEVELS: usize = 2;
/// Calls below this depth are not looked into.
const DEEPEST: usize = 2000;
/// What is charged for each level of calls that is looked into.
const LEVEL_BYTES: usize = 4096;
const MOST_BRANCHES: usize = 24;
const MOST_BINDINGS: usize = 6;
/// Once a goal has this many reasons, its further clauses go without the reasons under them.
const MOST_REASONS: usize = 60;
/// The same for a clause and its further branches.
const MOST_CLAUSE_REASONS: usize = 1000;
/// Of a predicate with more clauses than this, only those that were entered are listed, and so many nearest misses.
const SMALL_RELATION: usize = 8;
const NEAREST_MISSES: usize = 4;
/// After the first failure of each goal in the text, the searches for nearest misses may look at so many clauses in all,
/// and at so many more for each call. So a long run of failures in a large relation takes linear time.
const SPARE_CLAUSES: usize = 1 << 20;
const CLAUSES_PER_CALL: usize = 16;
/// No more tables than this are looked into.
const MOST_TABLES: usize = 4000;
/// The library predicates that fail because the last goal that they called did.
const PASS_ON_FAILURE: [&str; 8] = ["maplist", "foldl", "forall", "once", "catch", "phrase", ">>", "time"];

/// What went wrong, with a copy of the goal or the head that it names if the host wants one.
#[derive(Clone)]
struct Cause(FailureCause, Option<Arc<GoalCopy>>);

impl From<FailureCause> for Cause {
    fn from(cause: FailureCause) -> Self {
        Self(cause, None)
    }
}

/// A reason with its depth from 0 and its clause.
type Reason = (usize, Option<ClauseLabel>, Cause);

/// In preorder.
type Reasons = Vec<Reason>;

/// A clause of the report, with its number if that is known.
type Listed = (Option<usize>, (ClauseId, ClauseOrigin));

/// One reason, with others under it.
fn reason(clause: Option<&ClauseLabel>, cause: impl Into<Cause>, under: &[Reason]) -> Reasons {
    let under = under.iter().cloned().map(|(depth, clause, cause)| (depth + 1, clause, cause));
    [(0, clause.cloned(), cause.into())].into_iter().chain(under).collect()
}

/// Why a goal failed.
#[derive(Clone)]
struct Diagnosis {
    reasons: Reasons,
    /// The length of its longest chain of causes, and the reasons at the bottom of that.
    height: usize,
    bottom: Reasons,
}

/// The furthest goal that failed along one branch of a clause.
struct DeadEnd {
    /// Which branch of a disjunction led to it, or 0.
    branch: usize,
    /// The goal's position in its clause.
    ordinal: u32,
    /// Always [`FailureCause::FailsAt`].
    cause: Cause,
    diagnosis: Diagnosis,
}

/// One clause that was entered, or the body of the query or of a library predicate.
#[derive(Default)]
struct ClauseAttempt {
    clause: Option<(ClauseId, ClauseOrigin)>,
    /// The indexes of its variables in the ledger.
    variables: Range<usize>,
    /// The branch that is running.
    branch: usize,
    has_cut: bool,
    dead_ends: Vec<DeadEnd>,
}

impl ClauseAttempt {
    fn dead_end(&mut self) -> Option<&mut DeadEnd> {
        self.dead_ends.iter_mut().find(|end| end.branch == self.branch)
    }

    fn reasons(&self, clause: Option<&ClauseLabel>, is_in_full: bool) -> Reasons {
        let omitted = [(0, None, FailureCause::Omitted.into())];
        // What failed before the first disjunction did not get as far as any of its branches.
        let ends = self.dead_ends.iter().filter(|end| end.branch > 0 || self.dead_ends.len() == 1);
        let mut reasons = Vec::new();
        for DeadEnd { cause, diagnosis: Diagnosis { reasons: under, .. }, .. } in ends {
            let has_room = is_in_full && reasons.len() < MOST_CLAUSE_REASONS;
            reasons.extend(reason(
                clause,
                cause.clone(),
                if has_room || under.is_empty() { under } else { &omitted },
            ));
        }
        if reasons.is_empty() { reason(clause, FailureCause::Constraint, &[]) } else { reasons }
    }
}

/// How far a tabled call is looked into. Each has the number of its goal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum TableInquiry {
    #[default]
    Opaque,
    Replayed(usize),
    /// An earlier call of the same goal was replayed, or still is.
    Repeated(usize),
}

/// A call that is being looked into.
#[derive(Default)]
struct Inquiry {
    level: usize,
    site: GoalSite,
    attempts: Vec<ClauseAttempt>,
    /// Whether it has entered more clauses than are kept.
    has_dropped: bool,
    /// For `\+`, the instance of its goal that is true.
    witness: Option<Cause>,
    /// For a library predicate, only the last goal that it called matters.
    is_library: bool,
    table: TableInquiry,
}

impl Inquiry {
    /// How many of the clauses that it enters are kept: more for the goal itself than for one that it calls.
    fn most_clauses(&self) -> usize {
        if self.level > 1 { 8 } else { 100 }
    }

    fn dead_ends(&self) -> impl Iterator<Item = &DeadEnd> {
        self.attempts.iter().flat_map(|attempt| &attempt.dead_ends)
    }
}

pub(super) struct FailureRecorder {
    query: Inquiry,
    /// `None` for a call that is not looked into.
    inquiries: PerCall<Option<Inquiry>>,
    names: Names,
    /// The variables of the clauses that are running, with their names in the source.
    variables: Ledger<Box<str>>,
    /// What the inquiries are charged to.
    memory: Counter,
    spare_clauses: usize,
    /// The goals that have had such a search, each as its clause and its ordinal.
    searched_sites: FxHashSet<(ClauseOrigin, u32)>,
    tabled_goals: Archive,
    /// The diagnosis of each tabled goal that has been replayed, by its number. It is `None` until that is over.
    tables: FxHashMap<usize, Option<Diagnosis>>,
    detail: Detail,
}

impl FailureRecorder {
    pub fn new(m: &mut Machine, detail: Detail) -> Self {
        let query = Inquiry { attempts: vec![ClauseAttempt::default()], ..Inquiry::default() };
        let (names, variables, memory) = (Names::open(m), Ledger::open(m), Counter::open(m));
        let (inquiries, tables, tabled_goals) = (PerCall::default(), FxHashMap::default(), Archive::open(m));
        Self {
            query,
            inquiries,
            names,
            variables,
            memory,
            spare_clauses: SPARE_CLAUSES,
            searched_sites: FxHashSet::default(),
            tabled_goals,
            tables,
            detail,
        }
    }

    fn parent(&mut self, call: &Invocation) -> Option<&mut Inquiry> {
        self.inquiries.of_parent(call).map_or(Some(&mut self.query), Option::as_mut)
    }

    /// Looks into a call, unless its clause has already failed at this goal or a later one.
    fn inquiry(&mut self, m: &mut Machine, call: &Invocation) -> Option<Inquiry> {
        let parent = self.parent(call).filter(|parent| parent.level < DEEPEST)?;
        let (level, attempt) = (parent.level + 1, parent.attempts.last_mut()?);
        if parent.is_library {
            attempt.dead_ends.clear();
        } else if attempt.dead_end().is_some_and(|end| end.ordinal >= call.site.ordinal) {
            return None;
        }
        self.memory.charge_up_to(m, (level + self.tables.len()) * LEVEL_BYTES);
        let is_library = matches!(call.callee, CalleeKind::Library(id)
            if PASS_ON_FAILURE.contains(&m.store.text(m.program[id].functor.name())));
        let attempts = is_library.then(ClauseAttempt::default).into_iter().collect();
        Some(Inquiry { level, site: call.site, attempts, is_library, ..Inquiry::default() })
    }

    /// Why the head of a clause does not unify with the goal, if it does not.
    fn mismatch(&mut self, m: &mut Machine, id: PredId, clause: ClauseId, goal: Cell) -> Option<Cause> {
        let (term, names) = named_clause(m, id, clause)?;
        let (own, _) = Goal::split_clause(m.store.cells(), term);
        let head = sketch_named(m, own, &names).as_goal(m);
        let copy = self.detail.copy(m, own).map(Arc::new);
        // The earlier arguments stay unified while the one at fault is written.
        let (mark, boundary) =
            (m.store.trail.mark(), std::mem::replace(&mut m.store.trail.boundary, usize::MAX));
        let found = (0..m.program[id].functor.arity()).find_map(|position| {
            let [given, own] = [goal, own].map(|term| m.store.cells().argument(term, position));
            if m.store.can_unify(given, own) && m.store.unify(given, own) {
                return None;
            }
            let given = self.names.sketch(m, given, Size::SMALL).as_value(m);
            let mut own = self.names.sketch(m, own, Size::SMALL);
            own.names.extend(names.clone());
            Some(FailureCause::Mismatch {
                head: head.clone(),
                argument: position + 1,
                given,
                expected: own.as_value(m),
            })
        });
        m.store.undo_to(mark);
        m.store.trail.boundary = boundary;
        found.map(|cause| Cause(cause, copy))
    }

    /// The clauses to list, each with its number if that is known, and whether no other is nearer to the goal.
    fn listed_clauses(
        &mut self,
        m: &Machine,
        id: PredId,
        inquiry: &Inquiry,
        goal: Cell,
    ) -> (Vec<Listed>, bool) {
        let clauses = &m.program[id].clauses;
        let entered = Vec::from_iter(inquiry.attempts.iter().filter_map(|attempt| attempt.clause));
        let is_first = self.searched_sites.insert((inquiry.site.origin, inquiry.site.ordinal));
        let is_affordable = is_first || clauses.len() <= self.spare_clauses;
        let searched = if is_affordable { clauses.len() } else { SMALL_RELATION };
        self.spare_clauses = self.spare_clauses.saturating_sub(searched);
        m.store.budget.charge(searched);
        let is_entered = |id| entered.iter().any(|own| own.0 == id);
        let (is_small, mut listed) = (clauses.len() <= SMALL_RELATION, Vec::new());
        for ((id, clause), number) in clauses.iter().zip(1..=searched) {
            if is_small || listed.len() < entered.len() && is_entered(id) {
                listed.push((Some(number), (id, clause.origin)));
            }
        }
        let others =
            Vec::from_iter(entered.iter().filter(|own| listed.iter().all(|(_, (id, _))| *id != own.0)));
        listed.extend(others.into_iter().map(|&clause| (None, clause)));
        // Beyond the clauses that are kept, one that seems a miss may have been entered.
        let has_misses = !is_small && !inquiry.has_dropped;
        if has_misses {
            let misses = nearest_clauses(m, (id, goal), (NEAREST_MISSES, searched), |id| !is_entered(id));
            listed.extend(misses.into_iter().map(|(number, id)| (Some(number), (id, clauses[id].origin))));
        }
        (listed, has_misses && is_affordable)
    }

    fn clause_reasons(&mut self, m: &mut Machine, id: PredId, inquiry: &Inquiry, goal: Cell) -> Reasons {
        let (listed, none_nearer) = self.listed_clauses(m, id, inquiry, goal);
        let (count, mut reasons) =
            (m.program[id].clauses.len().saturating_sub(listed.len()) as u64, Vec::new());
        let has_cut = inquiry.attempts.iter().any(|attempt| attempt.has_cut);
        for (number, clause) in listed {
            let is_assumed = self.detail.is_assumed(m, id, clause.0);
            let label = ClauseLabel { number, location: Location::of_clause(m, clause.1), is_assumed };
            if let Some(attempt) = inquiry.attempts.iter().find(|attempt| attempt.clause == Some(clause)) {
                reasons.extend(attempt.reasons(Some(&label), reasons.len() < MOST_REASONS));
            } else {
                let untried = if has_cut { FailureCause::Cut } else { FailureCause::AddedLater };
                reasons.push((
                    0,
                    Some(label),
                    self.mismatch(m, id, clause.0, goal).unwrap_or(untried.into()),
                ));
            }
        }
        if count > 0 {
            reasons.push((
                0,
                None,
                FailureCause::MoreClauses {
                    count,
                    none_match: !inquiry.has_dropped && !has_cut,
                    none_nearer,
                }
                .into(),
            ));
        }
        if reasons.is_empty() { reason(None, FailureCause::NoClauses, &[]) } else { reasons }
    }

    fn diagnose(&mut self, m: &mut Machine, call: &Invocation, inquiry: &Inquiry, goal: Cell) -> Diagnosis {
        if let TableInquiry::Repeated(number) = inquiry.table
            && let Some(Some(known)) = self.tables.get(&number)
        {
            return known.clone();
        }
        let tallest = inquiry.dead_ends().map(|end| &end.diagnosis).max_by_key(|below| below.height);
        let height = tallest.map_or(0, |below| below.height) + 1;
        let (only, bottom) = (|cause| reason(None, cause, &[]), tallest.map(|below| &below.bottom));
        let reasons = match (call.callee, bottom) {
            (_, Some(bottom)) if inquiry.level > self.detail.top_levels && height > BOTTOM_LEVELS + 1 => {
                reason(None, FailureCause::MoreCalls { count: (height - BOTTOM_LEVELS) as u64 }, bottom)
            }
            _ if inquiry.level == DEEPEST => only(FailureCause::TooDeep),
            (CalleeKind::Program(id), _) => self.clause_reasons(m, id, inquiry, goal),
            (CalleeKind::Library(_), _) => inquiry
                .dead_ends()
                .flat_map(|end| reason(None, end.cause.clone(), &end.diagnosis.reasons))
                .collect(),
            (CalleeKind::Table(id), _) => match inquiry.table {
                TableInquiry::Opaque => only(FailureCause::Tabled),
                TableInquiry::Replayed(_) => self.clause_reasons(m, id, inquiry, goal),
                TableInquiry::Repeated(_) => only(FailureCause::Circular),
            },
            (CalleeKind::Undefined, _) => only(FailureCause::Undefined),
            _ => inquiry.witness.clone().map(|cause| reason(None, cause, &[])).unwrap_or_default(),
        };
        let bottom = bottom.filter(|_| height > BOTTOM_LEVELS).unwrap_or(&reasons).clone();
        let diagnosis = Diagnosis { reasons, height, bottom };
        if let TableInquiry::Replayed(number) = inquiry.table {
            self.tables.insert(number, Some(diagnosis.clone()));
        }
        diagnosis
    }

    /// Drops a replay that was abandoned, or that has found an answer which a mode or a constraint rules out.
    fn drop_replay(&mut self, call: &Invocation) {
        if let Some(Some(inquiry)) = self.inquiries.get(call)
            && let TableInquiry::Replayed(number) = std::mem::take(&mut inquiry.table)
        {
            inquiry.attempts.clear();
            let reasons = reason(None, FailureCause::Tabled, &[]);
            self.tables.insert(number, Some(Diagnosis { bottom: reasons.clone(), reasons, height: 1 }));
        }
    }

    /// A goal that has failed, with the values of its clause's variables and the domains of its own.
    fn fails_at(&mut self, m: &mut Machine, site: GoalSite, goal: Cell, variables: Range<usize>) -> Cause {
        let (sketch, mut bindings) = (self.names.sketch(m, goal, Size::USUAL), Vec::new());
        for index in variables {
            let (variable, name) = (self.variables.terms(m)[index], &*self.variables.notes[index]);
            // A name that the goal shows for another variable would be ambiguous.
            let is_clear = !name.starts_with('_') && sketch.names.values().all(|other| other != name);
            if is_clear && bindings.len() < MOST_BINDINGS && !m.store.deref(variable).is_variable() {
                bindings.extend(self.names.binding(m, name, variable, Size::SMALL));
            }
        }
        for variable in &sketch.variables {
            if let Some(domain) = domain_of(m, *variable).filter(|_| bindings.len() < MOST_BINDINGS) {
                let domain = self.names.sketch(m, domain, Size::USUAL).as_value(m);
                bindings.push(format!("{} in {domain}", sketch.names[variable]));
            }
        }
        let (location, clause_line) = (Location::of_goal(m, site), site.origin.line as usize);
        let cause =
            FailureCause::FailsAt { goal: sketch.as_goal(m), location, clause_line, bindings, tries: 1 };
        Cause(cause, self.detail.copy(m, goal).map(Arc::new))
    }

    fn failed(&mut self, m: &mut Machine, call: &Invocation, goal: Cell) -> Option<()> {
        let inquiry = self.inquiries.get(call).and_then(Option::take);
        let attempt = self.parent(call)?.attempts.last_mut()?;
        let (branch, ordinal, variables) = (attempt.branch, call.site.ordinal, attempt.variables.clone());
        if let Some(inquiry) = inquiry {
            let diagnosis = self.diagnose(m, call, &inquiry, goal);
            let cause = self.fails_at(m, call.site, goal, variables);
            let dead_ends = &mut self.parent(call)?.attempts.last_mut()?.dead_ends;
            dead_ends.retain(|end| end.branch != branch);
            dead_ends.truncate(MOST_BRANCHES - 1);
            dead_ends.push(DeadEnd { branch, ordinal, cause, diagnosis });
        } else if let FailureCause::FailsAt { tries, .. } =
            &mut attempt.dead_end().filter(|end| end.ordinal == ordinal)?.cause.0
        {
            *tries += 1;
        }
        Some(())
    }

    /// A call that has had an answer is no dead end. If it stands in `\+`, it is why that fails.
    fn exited(&mut self, m: &mut Machine, call: &Invocation) {
        self.inquiries.get(call).and_then(Option::take);
        if let Some((parent, negation)) =
            m.caller(call).filter(|(parent, _)| parent.callee == CalleeKind::Negation)
            && let Some(Some(inquiry)) = self.inquiries.get(&parent)
        {
            let goal = m.store.cells().argument(negation, 0);
            let cause = FailureCause::Negated { goal: self.names.goal(m, goal, Size::USUAL) };
            inquiry.witness = Some(Cause(cause, self.detail.copy(m, goal).map(Arc::new)));
        }
    }

    fn entered(&mut self, m: &mut Machine, call: &Invocation, clause: ClauseId, copy: HeapIndex) {
        let Some(Some(inquiry)) = self.inquiries.get(call) else { return };
        if matches!(call.callee, CalleeKind::Table(_)) && inquiry.table == TableInquiry::Opaque {
            return;
        }
        if inquiry.attempts.len() > inquiry.most_clauses() {
            inquiry.has_dropped = inquiry.attempts.pop().is_some();
        }
        let (first, variables) = (self.variables.len(m), clause_variables(m, call, clause, copy).into_iter());
        for (variable, name) in Vec::from_iter(variables.map(|(variable, name)| (variable, name.into()))) {
            self.variables.push(m, variable, name);
        }
        self.names.enter_clause(m, call, clause, copy);
        let (clause, variables) =
            (Some((clause, call.clause.unwrap_or_default())), first..self.variables.len(m));
        inquiry.attempts.push(ClauseAttempt { clause, variables, ..ClauseAttempt::default() });
    }
}

/// The values that constraints have left to a variable, if they have narrowed them.
fn domain_of(m: &mut Machine, variable: Cell) -> Option<Cell> {
    m.store.attribute(variable, Atom::SOLVER)?;
    let values =
        Constraints::with(&mut m.store, |own, store| own.open(store).ok()?.values_of(variable).ok())?;
    (values != Set::all()).then(|| domain_term(&mut m.store, &values))
}

impl Observer for FailureRecorder {
    fn port(
        &mut self,
        m: &mut Machine,
        port: Port<'_>,
        call: &Invocation,
        goal: Cell,
    ) -> Fallible<PortAction> {
        match port {
            Port::Call { .. } => {
                self.spare_clauses = self.spare_clauses.saturating_add(CLAUSES_PER_CALL);
                let inquiry = self.inquiry(m, call);
                self.inquiries.enter(call, Some(inquiry));
            }
            Port::Clause { clause, copy } => self.entered(m, call, clause, copy),
            Port::Exit { .. } => self.exited(m, call),
            Port::Fail if !call.has_exited => _ = self.failed(m, call, goal),
            _ => {}
        }
        Ok(PortAction::Go)
    }

    fn allows_tail_call(&mut self, _: &mut Machine, call: &Invocation) -> bool {
        self.parent(call).is_none()
    }

    fn repeats_natives(&self) -> bool {
        self.detail.repeats_natives
    }

    fn wants_replay(
        &mut self,
        m: &mut Machine,
        call: &Invocation,
        goals: [Cell; 2],
        has_answer: bool,
    ) -> bool {
        let is_wanted = !has_answer && self.tables.len() < MOST_TABLES;
        let Some(Some(inquiry)) = self.inquiries.get(call).filter(|_| is_wanted) else { return false };
        let Some((number, is_new)) = self.tabled_goals.variant(m, call, goals[1]) else { return false };
        inquiry.table = if is_new { TableInquiry::Replayed(number) } else { TableInquiry::Repeated(number) };
        if is_new {
            self.tables.insert(number, None);
            let [own, copied] = goals.map(|goal| Sketch::of(&mut m.store, goal, Size::USUAL).variables);
            for (own, copied) in own.into_iter().zip(copied) {
                let name = self.names.of(m, own);
                self.names.lend(m, copied, &name);
            }
        }
        is_new
    }

    fn control(
        &mut self,
        _: &mut Machine,
        event: BodyEvent,
        site: GoalSite,
        _: Cell,
        within: Option<&Invocation>,
    ) -> Fallible<()> {
        if let (BodyEvent::ReplayAnswer | BodyEvent::ReplayEnd { is_whole: false }, Some(call)) =
            (event, within)
        {
            self.drop_replay(call);
        }
        let inquiry =
            within.and_then(|call| self.inquiries.get(call)).map_or(Some(&mut self.query), Option::as_mut);
        let Some(attempt) = inquiry.and_then(|inquiry| inquiry.attempts.last_mut()) else { return Ok(()) };
        match event {
            BodyEvent::Cut(_) => attempt.has_cut = true,
            BodyEvent::Either => attempt.branch = 2 * site.ordinal as usize,
            BodyEvent::Or => attempt.branch = 2 * site.ordinal as usize + 1,
            _ => {}
        }
        Ok(())
    }
}

impl Recorder for FailureRecorder {
    fn answered(&mut self, m: &mut Machine) -> Fallible<AfterAnswer> {
        let goal = self.names.goal(m, m.argument(0), Size::USUAL);
        report(m, Report::NoFailure(goal)).map(|()| AfterAnswer::Finish(false))
    }

    fn exhausted(&mut self, m: &mut Machine) -> Fallible<bool> {
        let goal = m.strip_module(m.argument(0), m.module).1;
        let term = self.detail.copy(m, goal).map(|copy| copy.term.clone());
        let goal = self.names.goal(m, goal, Size::USUAL);
        let reasons = match &self.query.attempts[0].dead_ends[..] {
            [] => Vec::new(),
            [DeadEnd { cause: Cause(FailureCause::FailsAt { goal: only, .. }, _), diagnosis, .. }]
                if *only == goal =>
            {
                diagnosis.reasons.clone()
            }
            _ => self.query.attempts[0].reasons(None, true),
        };
        let mut parent_at = parents();
        let link = |(depth, clause, Cause(cause, copy))| FailureReason {
            parent: parent_at(depth),
            clause,
            cause,
            term: copy.map(|copy| copy.term.clone()),
        };
        let failure = Failure { goal, term, reasons: reasons.into_iter().map(link).collect() };
        self.detail.deliver(m, Explanation::Failure(failure)).map(|()| true)
    }
}
