//! Running one goal in a copy of a machine, a slice at a time, and measuring only the search.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::fingerprint::fingerprint;
use crate::api::ParkedQuery;
use crate::builtins::globals::copy_globals;
use crate::machine::{Machine, SavedState, State};
use crate::teach::job::SLICE;
use crate::teach::{Trial, TrialEnd};
use crate::term::{Atom, Attributes, Budget, Cell, ColdSort, Fallible, Flat, STEPS_PER_FUEL, Stop};
use crate::{Engine, Error, Limits, Query, Result};

/// What one different answer takes in the set.
const ANSWER_BYTES: usize = 40;
/// A slice takes up to so many answers, if they come within a millisecond.
const ANSWERS_PER_SLICE: usize = 64;

/// How many comparisons a machine is within.
#[derive(Default)]
pub(super) struct Nesting(pub usize);

impl State for Nesting {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn duplicate(&self) -> Option<Box<dyn State>> {
        Some(Box::new(Self(self.0)))
    }
}

/// A copy that has the global variables' present values, and that is cancelled with the original.
pub(super) fn copy_of(original: &mut Machine) -> Box<Machine> {
    let mut copy = original.duplicate();
    copy_globals(original, &mut copy);
    copy.store.budget.cancelled = Arc::clone(&original.store.budget.cancelled);
    copy
}

/// A goal that is ready to run in a copy of the machine that it came from.
pub(super) struct Contender {
    text: String,
    /// The list of the goal and then its variables.
    term: Flat,
    module: Atom,
    /// The name of each variable that counts in an answer, and its position in that list.
    variables: Vec<(String, usize)>,
}

impl Contender {
    pub fn new(
        m: &mut Machine,
        text: String,
        (module, goal): (Atom, Cell),
        variables: Vec<(String, Cell)>,
    ) -> Fallible<Self> {
        let (names, cells): (Vec<String>, Vec<Cell>) =
            variables.into_iter().filter(|(name, _)| !name.starts_with('_')).unzip();
        let list = m.store.list_with_tail([goal].into_iter().chain(cells), Cell::NIL);
        let term = m.store.flatten(list, Attributes::Keep)?;
        Ok(Self { text, term, module, variables: names.into_iter().zip(1..).collect() })
    }

    /// Pairs its variables with another goal's by name, if that has all their names. Otherwise they go by position.
    pub fn order_variables_as(&mut self, other: &Self) {
        let position = |own: &String| other.variables.iter().position(|(name, _)| name == own);
        if self.variables.iter().all(|(own, _)| position(own).is_some()) {
            self.variables.cold_sort_by_key(|(own, _)| position(own));
        }
    }

    pub fn start(self, original: &mut Machine, limits: Limits, first_answer_only: bool) -> RunningTrial {
        let mut engine = Engine::of(copy_of(original), limits);
        engine.machine().state::<Nesting>().0.0 += 1;
        let mut query = engine.system_query("true").in_module(self.module);
        let list = query.machine.store.restore(&self.term);
        let parts = Vec::from_iter(query.machine.store.heads(list));
        query.machine.roots =
            self.variables.iter().map(|(_, position)| parts[*position]).chain([parts[0]]).collect();
        query.names = self.variables.into_iter().map(|(name, _)| name).collect();
        let progress = TrialProgress {
            trial: Trial { goal: self.text, ..Trial::default() },
            first_answer_only,
            time_left: limits.time,
            ..Default::default()
        };
        RunningTrial { query: query.park(), engine, progress }
    }
}

#[derive(Default)]
struct TrialProgress {
    trial: Trial,
    first_answer_only: bool,
    searching: Duration,
    /// What is left of the time limit, which covers the comparing of answers too.
    time_left: Option<Duration>,
    /// The fingerprints of its answers.
    answers: FxHashSet<u128>,
}

impl TrialProgress {
    /// Runs one slice, and says whether the goal has ended.
    fn advance(&mut self, query: &mut Query<'_>) -> Result<bool> {
        let began = query.machine.now();
        let mut now = began;
        for _ in 0..ANSWERS_PER_SLICE {
            let found = query.advance_for(SLICE);
            self.searching += query.machine.time_since(now);
            self.trial.answers += u64::from(matches!(found, Ok(Some(true))));
            match found? {
                Some(true) if !self.first_answer_only => self.note_answer(query)?,
                Some(_) => return Ok(true),
                None => break,
            }
            now = query.machine.now();
            if now.saturating_sub(began) > Duration::from_millis(1) {
                break;
            }
        }
        if let Some(left) = &mut self.time_left {
            *left = left.checked_sub(query.machine.time_since(began)).ok_or(Error::TimeLimit)?;
        }
        Ok(false)
    }

    fn note_answer(&mut self, query: &mut Query<'_>) -> Result<()> {
        // Finding the residual goals is no part of the goal's cost.
        let (is_undefined, work) = (query.is_undefined(), query.machine.work);
        let ((values, goals), m) = (query.bindings()?, &mut *query.machine);
        m.work = work;
        self.trial.has_constraints |= !goals.is_empty();
        let noted = fingerprint(&mut m.store, &m.program.operators, &values, &goals, is_undefined)
            .and_then(|answer| m.store.claim(if self.answers.insert(answer) { ANSWER_BYTES } else { 0 }));
        noted.map_err(|fault| Error::from_fault(m, fault))
    }
}

/// Dropping it runs nothing more of the goal, not even its clean-up handlers.
pub(super) struct RunningTrial {
    engine: Engine,
    query: ParkedQuery,
    progress: TrialProgress,
}

impl RunningTrial {
    /// See [`TrialProgress::advance`]. The fuel that it spends is charged to `payer`.
    pub fn step(&mut self, payer: &Budget) -> Result<bool> {
        let mut query = self.query.clone().resume(&mut self.engine);
        let (before, ended) = (query.fuel(), self.progress.advance(&mut query));
        payer.charge((query.fuel().saturating_sub(before) * STEPS_PER_FUEL) as usize);
        self.query = query.park();
        ended
    }

    /// The trial, and the sum of its answers' fingerprints if it has given them all.
    pub fn finish(mut self, ended: Result<()>) -> Result<(Trial, Option<u128>), Stop> {
        let (m, TrialProgress { mut trial, first_answer_only, searching, answers, .. }) =
            (self.engine.machine(), self.progress);
        (trial.inferences, trial.guesses, trial.propagations) =
            (m.inferences(), m.work.guesses, m.work.propagations);
        trial.seconds = Some(searching.saturating_sub(m.program.preparation).as_micros() as f64 / 1e6);
        m.close_query();
        // The goal's files are its own, and end with the copy.
        trial.end = match ended.and(self.engine.flush()) {
            Ok(()) => TrialEnd::Finished,
            Err(Error::Cancelled) => return Err(Stop::Cancelled),
            Err(Error::InferenceLimit) => TrialEnd::InferenceLimit,
            Err(Error::TimeLimit) => TrialEnd::TimeLimit,
            Err(Error::MemoryLimit) => TrialEnd::MemoryLimit,
            Err(error) => TrialEnd::Error(error.to_string()),
        };
        let has_all = trial.end == TrialEnd::Finished && !first_answer_only;
        Ok((trial, has_all.then(|| answers.into_iter().fold(0, u128::wrapping_add))))
    }
}
