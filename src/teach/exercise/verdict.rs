//! Asking a program one query, and comparing its answers with the expected ones.
//!
//! Answers are compared as the toplevel writes them, in any order, and so are the constraints left on each. What a
//! program prints plays no part.

use std::collections::HashMap;
use std::sync::Arc;

use super::classroom::Classroom;
use crate::Error;
use crate::syntax::{Source, Span};

/// The most text that the answers to one query may take.
const MOST_BYTES: usize = 1 << 26;

/// How a program fared with one query. Answers are as the toplevel writes them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The query, without its `?-`.
    pub query: String,
    /// The answers that came and were not expected.
    pub wrong: Vec<String>,
    /// Those that were expected and did not come.
    pub missing: Vec<String>,
    /// Those that came too often.
    pub repeated: Vec<String>,
    /// What the search cost.
    pub inferences: u64,
    /// What it may cost.
    pub budget: Option<u64>,
    /// Why the search did not run to its end.
    pub error: Option<String>,
}

impl Verdict {
    /// Whether the answers are right, whatever they cost.
    pub fn has_right_answers(&self) -> bool {
        self.wrong.is_empty() && self.missing.is_empty() && self.repeated.is_empty() && self.error.is_none()
    }

    /// Whether the answers are right and within the budget.
    pub fn passes(&self) -> bool {
        self.has_right_answers() && self.budget.is_none_or(|budget| self.inferences <= budget)
    }
}

/// How a program fared with an exercise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Reports of what fails the program, whatever its answers.
    pub errors: Vec<String>,
    /// Reports of what is probably a mistake.
    pub warnings: Vec<String>,
    /// One for each query, unless the program could not be loaded.
    pub verdicts: Vec<Verdict>,
}

impl Mark {
    /// Whether there is no error and every query passes.
    pub fn passes(&self) -> bool {
        self.errors.is_empty() && self.verdicts.iter().all(Verdict::passes)
    }
}

/// What one query gave.
#[derive(Default)]
pub(super) struct Reply {
    pub answers: Vec<String>,
    pub inferences: u64,
    /// It was not asked for all its answers.
    pub is_cut_short: bool,
    pub error: Option<String>,
    pub has_timed_out: bool,
}

pub(super) fn report(room: &mut Classroom, error: &Error) -> String {
    match (room.engine.diagnose(error), error) {
        (Some(diagnostic), _) => diagnostic.to_string(),
        (None, Error::Syntax(diagnostic)) => diagnostic.to_string(),
        (None, Error::Halt(_)) => "error: the program called halt, and so gave no answer".to_owned(),
        (None, Error::InferenceLimit | Error::TimeLimit) => {
            format!("error: {error}; does the search ever end?")
        }
        (None, _) => format!("error: {error}"),
    }
}

pub(super) fn ask(room: &mut Classroom, source: &Arc<Source>, span: Span, most: usize) -> Reply {
    let mut reply = Reply::default();
    let ended = room.ask(source, span).and_then(|mut query| {
        let (mut bytes, mut search) = (0, Ok(true));
        while !reply.is_cut_short && matches!(search, Ok(true)) {
            search = query.advance();
            reply.inferences = query.inferences();
            if let Ok(true) = search {
                let answer = query.describe_answer(None)?;
                bytes += answer.len();
                reply.answers.push(answer);
                reply.is_cut_short = reply.answers.len() > most || bytes > MOST_BYTES;
            }
        }
        search
    });
    if let Err(error) = ended {
        reply.has_timed_out = matches!(error, Error::TimeLimit);
        reply.error = Some(report(room, &error));
    }
    reply
}

/// An answer's bindings and residual goals, whose order tells only in which order the program posted them.
fn parts(answer: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = answer.split(",\n").collect();
    parts.sort_unstable();
    parts
}

pub(super) fn judge(expected: &[String], reply: Reply, verdict: Verdict) -> Verdict {
    let mut verdict = Verdict { inferences: reply.inferences, error: reply.error, ..verdict };
    // For each answer, how often it is expected and how often it has come.
    let mut counts: HashMap<Vec<&str>, (usize, usize)> = HashMap::new();
    expected.iter().for_each(|answer| counts.entry(parts(answer)).or_default().0 += 1);
    for answer in &reply.answers {
        let (expected, found) = counts.entry(parts(answer)).or_default();
        *found += 1;
        if *found == *expected + 1 {
            if *expected == 0 { &mut verdict.wrong } else { &mut verdict.repeated }.push(answer.clone());
        }
    }
    if verdict.error.is_none() && !reply.is_cut_short {
        for answer in expected {
            let is_absent = counts.remove(&parts(answer)).is_some_and(|(_, found)| found == 0);
            verdict.missing.extend(is_absent.then(|| answer.clone()));
        }
    }
    verdict
}
