//! Running the goals of a comparison. Each runs in a copy of the engine of its own, so none can affect another.

mod fingerprint;
mod trial;

use std::collections::VecDeque;
use std::sync::atomic::Ordering;

use trial::{Contender, Nesting, RunningTrial, copy_of};

use super::job::{Job, pause};
use super::watch::console::report;
use super::watch::ledger;
use super::watch::names::Names;
use super::watch::terms::Size;
use super::{Comparison, Report, Trial};
use crate::machine::{Attempt, Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault, Stop};
use crate::{Engine, Error, Limits, Result};

/// Each comparison within a comparison takes some of Rust's stack.
const DEEPEST_NESTING: usize = 3;

/// The goals of one round, which run one after another.
struct Round {
    waiting: VecDeque<Contender>,
    running: Option<RunningTrial>,
    trials: Vec<Trial>,
    first_answer_only: bool,
    /// The fingerprint of the first goal's answers, if it gave them all.
    expected: Option<u128>,
}

impl Round {
    fn new(mut contenders: Vec<Contender>, first_answer_only: bool) -> Self {
        if let Some((first, others)) = contenders.split_first_mut() {
            others.iter_mut().for_each(|other| other.order_variables_as(first));
        }
        Self {
            waiting: contenders.into(),
            running: None,
            trials: Vec::new(),
            first_answer_only,
            expected: None,
        }
    }

    /// Runs one slice, and says whether there is more to do. `m` is copied for each goal, and pays for it.
    fn step(&mut self, m: &mut Machine, limits: Limits) -> Result<bool, Stop> {
        let start = |next: Contender| next.start(m, limits, self.first_answer_only);
        let Some(mut running) = self.running.take().or_else(|| self.waiting.pop_front().map(start)) else {
            return Ok(false);
        };
        let ended = running.step(&m.store.budget);
        if let Ok(false) = ended {
            self.running = Some(running);
            return Ok(true);
        }
        let (trial, answers) = running.finish(ended.map(drop))?;
        m.count(trial.inferences);
        m.work.guesses += trial.guesses;
        m.work.propagations += trial.propagations;
        if self.trials.is_empty() {
            self.expected = answers;
        }
        self.trials.push(Trial {
            same_answers: self.expected.zip(answers).map(|(first, own)| first == own),
            ..trial
        });
        Ok(!self.waiting.is_empty())
    }
}

impl Comparison {
    /// Adds a round: each goal runs under the engine's limits, with a variable bound to a size if one is given.
    ///
    /// The engine stays as it was. A goal's limit or exception is part of the comparison, and no error.
    pub fn run(&mut self, engine: &mut Engine, size: Option<(&str, i64)>) -> Result<()> {
        self.start(engine, size)?.finish().map(|longer| *self = longer)
    }

    /// [`Comparison::run`] in slices. The job works on a copy of the engine, and gives the longer comparison.
    pub fn start(&self, engine: &mut Engine, size: Option<(&str, i64)>) -> Result<Job<Result<Self>>> {
        let (mut contenders, mut has_variable) = (Vec::new(), false);
        for text in &self.goals {
            let query = engine.query(text)?;
            let (m, goal) = (&mut *query.machine, query.names.len());
            let mut variables = Vec::from_iter(query.names.iter().cloned().zip(m.roots.clone()));
            if let Some((name, value)) = size
                && let Some(position) = query.names.iter().position(|own| own == name)
            {
                let value = m.store.integer(value);
                has_variable = m.unify(variables.remove(position).1, value);
            }
            let contender = Contender::new(m, text.clone(), (Atom::USER, m.roots[goal]), variables);
            contenders.push(contender.map_err(|fault| Error::from_fault(m, fault))?);
        }
        if let Some((name, _)) = size.filter(|_| !has_variable) {
            return Err(Error::NoVariable(name.to_owned()));
        }
        let (mut round, mut comparison) = (Round::new(contenders, self.first_answer_only), self.clone());
        comparison.variable = size.map(|(name, _)| name.to_owned()).or(comparison.variable);
        let (mut m, limits, n) = (copy_of(engine.machine()), engine.limits, size.map(|(_, value)| value));
        Ok(Job::new(async move {
            // A cancellation ends this round, and no later query.
            while round
                .step(&mut m, limits)
                .inspect_err(|_| m.store.budget.cancelled.store(false, Ordering::Relaxed))?
            {
                pause().await;
            }
            comparison.rounds.push(round.trials.into_iter().map(|trial| Trial { n, ..trial }).collect());
            Ok(comparison)
        }))
    }
}

/// One goal's share, among so many, of what the running query has left. A tenth stays for the query itself.
fn share_of_limits(m: &Machine, goals: usize) -> Limits {
    let (goals, budget) = (u32::try_from(goals.max(1)).unwrap_or(u32::MAX), &m.store.budget);
    // The copy is charged for the clauses, though it shares them.
    let mut share = Limits::default().memory(m.store.memory_left() + m.program.database.bytes());
    let count = m.limits.inferences.into_iter().chain(m.limits.scoped_inferences).min();
    share.inferences = count.map(|count| count.saturating_sub(m.inferences()) / 10 * 9 / u64::from(goals));
    let deadline = budget.deadline.into_iter().chain(budget.scoped_deadline).min();
    share.time = deadline.map(|deadline| budget.time_until(deadline) / 10 * 9 / goals);
    share
}

/// A goal of the running query, with those of its variables that the query names. In a clause, all of them count.
fn contender(m: &mut Machine, names: &mut Names, goal: Cell) -> Fallible<Contender> {
    let (module, goal) = m.strip_module(goal, m.module);
    let mut variables = Vec::new();
    m.store.budget.spend(256)?;
    for (position, variable) in m.store.variables(goal).into_iter().enumerate() {
        m.store.budget.spend(m.root_names.len())?;
        let named = m.root_names.iter().zip(&m.roots).find(|(_, root)| m.store.deref(**root) == variable);
        let name =
            named.map(|(name, _)| name.clone()).or(m.root_names.is_empty().then(|| format!("V{position}")));
        variables.extend(name.map(|name| (name, variable)));
    }
    let text = names.goal(m, goal, Size::USUAL);
    Contender::new(m, text, (module, goal), variables)
}

/// Compares goals for `compare_goals/1`. It fails into its own choicepoint after each slice, so the query can pause.
pub(super) fn compare_in_query(m: &mut Machine, goals: &[Cell]) -> Fallible<Outcome> {
    m.refund();
    if m.state::<Nesting>().0.0 >= DEEPEST_NESTING {
        return Err(Fault::error("resource_error", &["nested_comparisons"], None));
    }
    let (mut names, ledgers) = ledger::opened_by(m, Names::open);
    let contenders: Fallible<Vec<Contender>> =
        goals.iter().map(|&goal| contender(m, &mut names, goal)).collect();
    ledger::close(m, ledgers);
    let mut round = Round::new(contenders?, false);
    let steps = m.steps();
    Ok(Outcome::search(move |m| {
        m.set_steps(steps);
        if round.step(m, share_of_limits(m, round.waiting.len())).map_err(Fault::stop)? {
            // If the host is stepping the query, its next poll pauses it.
            m.limits.pause = m.limits.pause.map(|(count, _)| (count, 1));
            m.poll_soon();
            return Ok(Attempt { unified: false, more: true });
        }
        let trials = std::mem::take(&mut round.trials);
        let goals = Comparison::new(trials.iter().map(|trial| &trial.goal));
        report(m, Report::Comparison(Comparison { rounds: vec![trials], ..goals }))?;
        Ok(Attempt { unified: true, more: false })
    }))
}
