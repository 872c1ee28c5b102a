//! How much a proof or a failure holds, and where it goes: a screenful to the console, or all of it with terms to the host.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::console::report;
use super::explaining::ExplanationOptions;
use super::watching::WatchRequest;
use crate::database::{ClauseId, Generation, PredId};
use crate::machine::Machine;
use crate::teach::{Explanation, Report};
use crate::term::{Cell, Fallible, Term};

/// A goal with more parts or more bytes than these is given only as its shortened text.
const MOST_PARTS: usize = 4096;
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Detail {
    /// The most steps of a proof, and the most levels.
    pub steps: usize,
    pub depth: usize,
    /// How many levels are kept at the top of a long chain of failures.
    pub top_levels: usize,
    pub repeats_natives: bool,
    is_for_host: bool,
    /// The generations that added the query's assumed clauses.
    assumed: Range<Generation>,
    /// The bytes of the copies of goals that are still held.
    copied: Arc<AtomicUsize>,
}

/// A goal as the host gets it. It counts among its [`Detail`]'s copies until it is dropped.
pub(super) struct GoalCopy {
    pub term: Term,
    bytes: usize,
    copied: Arc<AtomicUsize>,
}

impl Drop for GoalCopy {
    fn drop(&mut self) {
        self.copied.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Detail {
    pub fn for_console() -> Self {
        let (assumed, copied) = Default::default();
        Self {
            steps: 200,
            depth: 30,
            top_levels: 4,
            repeats_natives: false,
            is_for_host: false,
            assumed,
            copied,
        }
    }

    /// For a query that is about to start.
    pub fn for_host(m: &Machine, ExplanationOptions { steps, repeats_natives }: ExplanationOptions) -> Self {
        let (assumed, copied) = (m.assumed_generations(), Arc::default());
        Self { steps, depth: steps, top_levels: 32, repeats_natives, is_for_host: true, assumed, copied }
    }

    pub fn is_assumed(&self, m: &Machine, id: PredId, clause: ClauseId) -> bool {
        m.program[id].clauses.birth(clause).is_some_and(|birth| self.assumed.contains(&birth))
    }

    /// A copy of a goal, if the host wants one. All that are held fit in a quarter of the memory that the query has left.
    pub fn copy(&self, m: &Machine, goal: Cell) -> Option<GoalCopy> {
        if !self.is_for_host || m.store.subterms(goal).nth(MOST_PARTS).is_some() {
            return None;
        }
        let left = (m.store.memory_left() / 4).checked_sub(self.copied.load(Ordering::Relaxed))?;
        let (most, mut room) = (left.min(MOST_BYTES), left.min(MOST_BYTES));
        let name = |index| {
            let is_it = |root: Cell| root.is_variable() && root.index() == index;
            let mut named = m.root_names.iter().zip(&m.roots);
            named.rfind(|(_, root)| is_it(m.store.deref(**root))).map(|(name, _)| name.as_str())
        };
        let term = m.store.view(goal).export(&name, &mut room).ok()?;
        self.copied.fetch_add(most - room, Ordering::Relaxed);
        Some(GoalCopy { term, bytes: most - room, copied: Arc::clone(&self.copied) })
    }

    pub fn deliver(&self, m: &mut Machine, explanation: Explanation) -> Fallible<()> {
        match explanation {
            explanation if self.is_for_host => WatchRequest::of(m).explanation = Some(explanation),
            Explanation::Proof(proof) => report(m, Report::Proof(proof))?,
            Explanation::Failure(failure) => report(m, Report::Failure(failure))?,
        }
        Ok(())
    }
}
