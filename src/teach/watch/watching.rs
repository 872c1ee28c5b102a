//! The predicates that show a search.

use super::console::report;
use super::detail::Detail;
use super::explaining::{ExplanationOptions, explain};
use super::failure::FailureRecorder;
use super::profile::Profiler;
use super::proof::ProofRecorder;
use super::recorder::record;
use super::tree::TreeRecorder;
use super::tree::options::{TreeOptions, TreePlan};
use crate::builtins::arguments::{Argument, Callable, ProperList};
use crate::machine::{Machine, Outcome, SavedState, State};
use crate::teach::compare::compare_in_query;
use crate::teach::{Explanation, Report, SearchTree};
use crate::term::{Atom, Cell, Fallible, Fault, Store};
use crate::{Engine, Error, Query, Result};

/// %! profile(:Goal) is semidet.
/// The first answer of Goal. Prints each predicate's calls, redos, failures and inferences, which add up to the count
/// of `time/1`, and the source lines where most candidates die. `profile((Goal, fail))` covers all its answers.
pub(crate) fn profile(m: &mut Machine, _: Callable) -> Outcome {
    record(m, Profiler::new)
}

/// %! tree(:Goal) is det.
/// %! tree(:Goal, +Options) is det.
/// Looks for all the answers of Goal and prints its search tree: the goals, the clause and bindings on each edge, the
/// successes and failures, and the branches that a cut removed. A large or an endless tree is summarised. The option
/// `style(sld)` draws the textbook's SLD tree, with the whole resolvent at each node and the unifier on each edge.
/// `fold(Predicates)` makes each call of those one step, and `nodes(N)` sets the size.
pub(crate) fn tree(m: &mut Machine, _: Callable, options: Option<Cell>) -> Fallible<Outcome> {
    let plan = TreePlan::of_list(m, options.unwrap_or(Cell::NIL))?;
    Ok(record(m, |m| TreeRecorder::new(m, plan, report)))
}

/// %! why(:Goal) is nondet.
/// Calls Goal, and prints the proof of each answer: the goals that made it true, each with its clause.
pub(crate) fn why(m: &mut Machine, _: Callable) -> Outcome {
    record(m, |m| ProofRecorder::new(m, Detail::for_console()))
}

/// %! why_not(:Goal) is semidet.
/// True when Goal has no answer. Prints where each of its clauses failed: the argument that did not match, or the
/// furthest goal that was reached, with its bindings, and in turn why that failed.
pub(crate) fn why_not(m: &mut Machine, _: Callable) -> Outcome {
    record(m, |m| FailureRecorder::new(m, Detail::for_console()))
}

/// %! compare_goals(:Goals) is det.
/// Looks for all the answers of each goal in the list, and prints their costs side by side and whether they give the
/// same answers. Each runs in a copy of the engine, so it binds nothing, changes nothing and prints nothing.
pub(crate) fn compare_goals(m: &mut Machine, goals: Cell) -> Fallible<Outcome> {
    let list;
    (m.module, list) = m.strip_module(goals, m.module);
    let ProperList(goals) = ProperList::read(m, list)?;
    if goals.is_empty() {
        return Err(Fault::domain("non_empty_list", list));
    }
    goals.iter().try_for_each(|&goal| Callable::read(m, goal).map(drop))?;
    compare_in_query(m, &goals)
}

/// A way to watch a query, for [`Query::watched`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Tool {
    /// As `profile/1`.
    Profile,
    /// As `tree/2`.
    Tree(TreeOptions),
    /// As `why/1`.
    Why,
    /// As `why_not/1`.
    WhyNot,
}

pub(super) enum Request {
    Tool(Tool),
    Explanation(ExplanationOptions),
}

/// What the host has asked of `'$watch'/1`, until the query starts, and what is kept for it.
#[derive(Default)]
pub(super) struct WatchRequest {
    pub request: Option<Request>,
    pub explanation: Option<Explanation>,
    /// Whether the report is to be left in `kept`, and not go to the console.
    keeps_report: bool,
    kept: Option<Report>,
}

impl State for WatchRequest {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn end_query(&mut self, _: &mut Store) {
        (self.request, self.explanation, self.keeps_report) = (None, None, false);
    }
}

impl WatchRequest {
    pub fn of(m: &mut Machine) -> &mut Self {
        m.state::<Self>().0
    }
}

/// %! '$watch'(+Goal) is nondet.
/// Runs a goal of `user` under the tool that the host has asked for.
/// @private
pub(crate) fn watch(m: &mut Machine, goal: Callable) -> Fallible<Outcome> {
    m.module = Atom::USER;
    let WatchRequest { request, keeps_report, .. } = std::mem::take(m.state().0);
    let keep = |m: &mut Machine, report| {
        m.state::<WatchRequest>().0.kept = Some(report);
        Ok(())
    };
    Ok(match request {
        Some(Request::Tool(Tool::Profile)) => profile(m, goal),
        Some(Request::Tool(Tool::Tree(options))) => {
            let plan = TreePlan::of_options(m, options)?;
            record(m, |m| TreeRecorder::new(m, plan, if keeps_report { keep } else { report }))
        }
        Some(Request::Tool(Tool::Why)) => why(m, goal),
        Some(Request::Tool(Tool::WhyNot)) => why_not(m, goal),
        Some(Request::Explanation(options)) => explain(m, options),
        None => Outcome::False,
    })
}

impl Query<'_> {
    /// Runs the query under a tool, as that tool's predicate would even if the program has its own of that name.
    pub fn watched(self, tool: Tool) -> Self {
        self.under("watched", Request::Tool(tool))
    }

    /// A query has one tool: the last that was asked for.
    pub(super) fn under(self, method: &'static str, request: Request) -> Self {
        let own = WatchRequest::of(self.machine);
        own.kept = None;
        match own.request.replace(request) {
            Some(_) => self,
            None => self.within_builtin(method, "$watch"),
        }
    }
}

impl SearchTree {
    /// Runs a goal, and keeps about so many nodes or the usual number. The rest are summarised.
    ///
    /// With the tree comes the error that cut it short, if one did.
    pub fn grow(engine: &mut Engine, goal: &str, nodes: Option<usize>) -> Result<(Self, Option<Error>)> {
        Self::grow_with(engine, goal, TreeOptions { nodes, ..TreeOptions::default() })
    }

    /// The same in any style, and with predicates folded.
    pub fn grow_with(engine: &mut Engine, goal: &str, options: TreeOptions) -> Result<(Self, Option<Error>)> {
        let query = engine.query(goal)?.watched(Tool::Tree(options));
        query.machine.state::<WatchRequest>().0.keeps_report = true;
        let error = query.succeeds().err().filter(|error| !matches!(error, Error::Undefined));
        match engine.machine().state::<WatchRequest>().0.kept.take() {
            Some(Report::Tree(tree)) => Ok((tree, error)),
            _ => Err(error.unwrap_or(Error::MemoryLimit)),
        }
    }
}
