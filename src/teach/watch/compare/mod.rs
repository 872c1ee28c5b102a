//! Comparing what goals cost. Each runs in a copy of the engine of its own, so none can affect another.

mod fingerprint;
mod plot;
mod report;
mod trial;

use trial::{Allowance, Answers, Contender, Extent};

use super::console::{Console, report};
use super::names::Names;
use super::terms::Size;
use crate::builtins::measuring::Cost;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Fallible, Fault, Stop};
use crate::{Engine, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    Inferences,
    Time,
    Memory,
}

enum Ending {
    Finished,
    Stopped(Limit),
    Raised(Error),
}

/// What one goal did.
struct Trial {
    goal: String,
    answers: u64,
    cost: Cost,
    ending: Ending,
    /// Whether any of its answers has residual goals.
    has_constraints: bool,
    /// Whether it gave the first goal's answers, if both ran to their end.
    same_answers: Option<bool>,
}

/// The trial of each goal, for one value of the variable that grows.
struct Round {
    size: Option<i64>,
    trials: Vec<Trial>,
}

/// The costs of goals side by side, as `grevy compare` shows them.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// let mut comparison = grevy::teach::Comparison::new(["numlist(1, N, L)", "findall(X, between(1, N, X), L)"]);
/// for size in [10, 100] {
///     comparison.run(&mut engine, Some(("N", size)))?;
/// }
/// assert!(comparison.text().contains("log scale"));
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct Comparison {
    goals: Vec<String>,
    /// The name of the variable that grows.
    variable: Option<String>,
    extent: Extent,
    rounds: Vec<Round>,
}

impl std::fmt::Debug for Comparison {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Comparison").field("goals", &self.goals).finish_non_exhaustive()
    }
}

/// Makes a round of the trials as they come.
#[derive(Default)]
struct Judge {
    trials: Vec<Trial>,
    /// The first goal's names of variables, and its answers if it gave them all.
    first: Option<(Vec<String>, Option<Answers>)>,
}

impl Judge {
    fn is_cancelled(&self) -> bool {
        matches!(self.trials.last(), Some(Trial { ending: Ending::Raised(Error::Cancelled), .. }))
    }

    fn try_goal(&mut self, m: &mut Machine, mut contender: Contender, allowance: Allowance, extent: Extent) {
        self.first.iter().for_each(|(names, _)| contender.order_variables_as(names));
        let (mut trial, answers) = contender.run(m, allowance, extent);
        trial.same_answers = match &self.first {
            Some((_, first)) => first.as_ref().zip(answers).map(|(first, own)| *first == own),
            None => self.first.insert((contender.names(), answers)).1.as_ref().map(|_| true),
        };
        self.trials.push(trial);
    }
}

impl Comparison {
    /// A comparison of these goals that has not been run.
    pub fn new(goals: impl IntoIterator<Item: Into<String>>) -> Self {
        let goals = goals.into_iter().map(Into::into).collect();
        Self { goals, variable: None, extent: Extent::AllAnswers, rounds: Vec::new() }
    }

    /// Whether each goal stops at its first answer.
    #[must_use]
    pub fn first_answer_only(self, is_first: bool) -> Self {
        Self { extent: if is_first { Extent::FirstAnswer } else { Extent::AllAnswers }, ..self }
    }

    /// Adds a round: each goal runs under the engine's limits, with a variable bound to a size if one is given.
    ///
    /// The engine stays as it was. A goal's limit or exception is part of the comparison, and no error.
    pub fn run(&mut self, engine: &mut Engine, size: Option<(&str, i64)>) -> Result<()> {
        let (goals, extent) = (&self.goals, self.extent);
        let mut judge = Judge::default();
        let mut has_variable = false;
        // No goal runs unless all can be read.
        for goal in goals {
            let names = engine.query(goal)?.unstarted().0.root_names.clone();
            has_variable |= size.is_none_or(|(name, _)| names.iter().any(|own| own == name));
        }
        if let Some((name, _)) = size.filter(|_| !has_variable) {
            return Err(Error::NoVariable(name.to_owned()));
        }
        for text in goals {
            let mut query = engine.query(text)?;
            let (m, goal, limits) = query.unstarted();
            let mut variables: Vec<(String, Cell)> =
                m.root_names.iter().cloned().zip(m.roots.clone()).collect();
            for (_, variable) in
                variables.extract_if(.., |(own, _)| size.is_some_and(|(name, _)| own == name))
            {
                let value = m.store.integer(size.map_or(0, |(_, value)| value));
                m.unify(variable, value);
            }
            let contender = Contender::new(m, text.clone(), goal, Atom::USER, variables);
            let contender = contender.map_err(|fault| Error::from_fault(m, fault))?;
            let allowance =
                Allowance { inferences: limits.inferences, time: limits.time, memory: limits.memory_bytes() };
            judge.try_goal(m, contender, allowance, extent);
            if judge.is_cancelled() {
                return Err(Error::Cancelled);
            }
        }
        self.variable = size.map(|(name, _)| name.to_owned()).or(self.variable.take());
        self.rounds.push(Round { size: size.map(|(_, value)| value), trials: judge.trials });
        Ok(())
    }
}

/// Compares goals from within a query, which pays for them.
pub(super) fn compare_in_query(m: &mut Machine, goals: &[Cell]) -> Fallible<()> {
    trial::check_nesting(m)?;
    let mut judge = Judge::default();
    let mut names = Names::open(m);
    let contenders: Fallible<Vec<Contender>> = goals
        .iter()
        .map(|&goal| {
            let (module, goal) = m.strip_module(goal, m.module);
            let variables = m.store.variables(goal);
            m.store.budget.spend(256 + m.roots.len())?;
            let named = m.root_names.iter().cloned().zip(m.roots.iter().map(|&root| m.store.deref(root)));
            let named: Vec<(String, Cell)> = named.collect();
            // In a clause no variable has a name, so all of them count.
            let own = |(position, variable): (usize, &Cell)| match named.iter().find(|own| own.1 == *variable)
            {
                None if named.is_empty() => Some((format!("V{position}"), *variable)),
                found => found.cloned(),
            };
            let variables = variables
                .iter()
                .take_while(|_| !m.store.abandons(16 + named.len(), 0))
                .enumerate()
                .filter_map(own)
                .collect();
            let text = names.goal(m, goal, Size::USUAL);
            Contender::new(m, text, goal, module, variables)
        })
        .collect();
    names.close(m);
    for (done, contender) in contenders?.into_iter().enumerate() {
        let allowance = Allowance::share_of(m, goals.len() - done);
        judge.try_goal(m, contender, allowance, Extent::AllAnswers);
        let spent = judge.trials.last().map(|trial| trial.cost);
        spent.into_iter().for_each(|cost| {
            m.count(cost.inferences);
            m.work.guesses += cost.guesses;
            m.work.propagations += cost.propagations;
        });
        m.store.budget.check()?;
        if judge.is_cancelled() {
            return Err(Fault::stop(Stop::Cancelled));
        }
    }
    let rounds = vec![Round { size: None, trials: judge.trials }];
    let comparison = Comparison { goals: Vec::new(), variable: None, extent: Extent::AllAnswers, rounds };
    let text = comparison.report(!Console::of(m).is_recorded) + &comparison.errors();
    report(m, &text)
}
