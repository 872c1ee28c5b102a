//! Garbage collection of variables and propagators, for programs that go on and never backtrack.
//!
//! The heights that can still be returned to cut the trail into segments. What was made and finished with in one
//! segment is never seen again, and neither is what no Prolog variable leads to.

use rustc_hash::FxHashSet;

use super::domains::Holes;
use super::trail::Change;
use super::{Constraint, Height, PropagatorId, Solver, Var};

/// What is known to be in use so far.
pub(crate) struct Census {
    /// The segment of each entry of the trail.
    segments: Vec<u32>,
    /// The segment in which each variable was made.
    births: Vec<u32>,
    /// The variables that have their value for good.
    settled: Vec<bool>,
    /// The propagators that are retired for good.
    spent: Vec<bool>,
    variables: Vec<bool>,
    propagators: Vec<bool>,
}

impl Census {
    /// Whether a variable could be in use, and is not known to be.
    pub fn is_in_doubt(&self, var: Var) -> bool {
        !self.variables[var.index()] && !self.settled[var.index()]
    }
}

/// What a change restores whole. Only the first such change in a segment is needed to return to its start.
#[derive(PartialEq, Eq, Hash)]
enum Aspect {
    Bounds(Var),
    Holes(Var),
    Degree(Var),
    Rows(PropagatorId),
}

impl Solver {
    /// `heights` are those that the caller may rewind to, in ascending order. Nothing is left to propagate.
    pub fn begin_census(&mut self, heights: &[Height]) -> Census {
        let (variables, propagators) = (self.terms.len(), self.constraints.len());
        let mut census = Census {
            segments: Vec::with_capacity(self.height()),
            births: vec![0; variables],
            settled: (0..variables).map(|index| self.domains.is_fixed(Var(index as u32))).collect(),
            spent: vec![false; propagators],
            variables: vec![false; variables],
            propagators: vec![false; propagators],
        };
        let (mut posted, mut segment, mut heights) = (vec![0; propagators], 0, heights.iter().peekable());
        let mut decisions = self.decisions.iter().map(|decision| self.searches.need(decision));
        for (height, &change) in self.domains.trail.iter().enumerate() {
            while heights.next_if(|&&boundary| boundary <= height).is_some() {
                segment += 1;
            }
            match change {
                Change::Decision => segment += u32::from(decisions.next() == Some(true)),
                Change::NewVariable(var) => census.births[var.index()] = segment,
                Change::Bounds { var, .. } => {
                    census.settled[var.index()] &= census.births[var.index()] == segment
                }
                Change::NewPropagator(id) => posted[id.index()] = segment,
                Change::Retired(id) => census.spent[id.index()] = posted[id.index()] == segment,
                Change::Word { .. }
                | Change::Hole { .. }
                | Change::Holes(_)
                | Change::Rows { .. }
                | Change::Degree { .. } => {}
            }
            census.segments.push(segment);
        }
        for (index, constraint) in self.constraints.iter().enumerate() {
            if let Constraint::Apart(apart) = constraint {
                census.spent[index] |=
                    [apart.x, apart.y].iter().any(|var| census.settled.get(var.index()) == Some(&true));
            }
        }
        self.terms
            .iter_mut()
            .zip(&census.settled)
            .filter(|(_, settled)| **settled)
            .for_each(|(term, _)| *term = None);
        census
    }

    /// The variables that searches will come back to.
    pub fn decided(&self) -> Vec<Var> {
        self.decisions
            .iter()
            .filter(|decision| self.searches.need(decision))
            .map(|decision| decision.var)
            .collect()
    }

    /// Notes that a variable is in use, with all that constraints join it to. `found` is shown each of those.
    pub fn keep(&self, census: &mut Census, var: Var, mut found: impl FnMut(Var)) {
        let mut open = vec![var];
        while let Some(var) = open.pop() {
            if std::mem::replace(&mut census.variables[var.index()], true) || census.settled[var.index()] {
                continue;
            }
            found(var);
            for id in self.watchers[var.index()].propagators().filter(|id| !census.spent[id.index()]) {
                if !std::mem::replace(&mut census.propagators[id.index()], true) {
                    self.constraint(id).watches(&mut |other, _| open.push(other));
                }
            }
        }
    }

    /// Frees what is not in use, and shortens the trail. Each of `heights` becomes its new value.
    pub fn sweep(&mut self, census: &Census, heights: &mut [Height]) {
        let is_kept = |id: PropagatorId| census.propagators[id.index()];
        for watchers in &mut self.watchers {
            watchers.woken.retain(|watch| is_kept(watch.0));
            watchers.eliminations.retain(|watch| is_kept(watch.0));
        }
        let mut decisions = std::mem::take(&mut self.decisions).into_iter();
        let mut old_holes = std::mem::take(&mut self.domains.old_holes).into_iter();
        let mut recorded = FxHashSet::default();
        let mut heights = heights.iter_mut().peekable();
        for (height, change) in std::mem::take(&mut self.domains.trail).into_iter().enumerate() {
            while let Some(boundary) = heights.next_if(|boundary| **boundary <= height) {
                *boundary = self.height();
            }
            let segment = census.segments[height];
            let is_older = |var: Var| census.variables[var.index()] && census.births[var.index()] < segment;
            let mut is_first = |aspect: Aspect| recorded.insert((segment, aspect));
            let is_needed = match change {
                Change::Decision => {
                    let needed = decisions.next().filter(|decision| self.searches.need(decision));
                    needed.map(|decision| self.decisions.push(decision)).is_some()
                }
                Change::Bounds { var, .. } => is_older(var) && is_first(Aspect::Bounds(var)),
                Change::Degree { var, .. } => is_older(var) && is_first(Aspect::Degree(var)),
                Change::Word { var, .. } | Change::Hole { var, .. } => {
                    is_older(var) && !recorded.contains(&(segment, Aspect::Holes(var)))
                }
                Change::Holes(var) => {
                    let holes = old_holes.next().unwrap_or(Holes::None);
                    let is_needed = is_older(var) && is_first(Aspect::Holes(var));
                    if is_needed {
                        self.domains.old_holes.push(holes);
                    } else {
                        self.domains.hole_bytes -= holes.bytes();
                    }
                    is_needed
                }
                Change::NewVariable(var) if !census.variables[var.index()] => {
                    self.free_variable(var);
                    false
                }
                Change::NewPropagator(id) if !is_kept(id) => {
                    self.free_propagator(id);
                    false
                }
                Change::NewVariable(_) | Change::NewPropagator(_) => true,
                Change::Retired(id) => is_kept(id),
                Change::Rows { propagator, .. } => is_kept(propagator) && is_first(Aspect::Rows(propagator)),
            };
            self.domains.trail.extend(is_needed.then_some(change));
        }
        heights.for_each(|boundary| *boundary = self.height());
    }
}
