//! Comparing a program's answers with the expected ones.
//!
//! Answers are compared as the toplevel writes them, in any order. What a program prints plays no part.

use std::collections::HashMap;
use std::sync::Arc;

use super::classroom::{Classroom, Loaded};
use super::{Exercise, Indicator};
use crate::syntax::{Diagnostic, Severity, Source, Span};
use crate::teach::recording::{self, Exchange};
use crate::teach::transcript::{caption, full_stop};
use crate::{Engine, Error};

/// The inferences that a query may make unless its budget or the command says more.
pub(crate) const USUAL_INFERENCES: u64 = 10_000_000;
const MOST_EXPECTED: usize = 10_000;
/// A program is asked for this many answers more than are expected.
const MOST_EXTRA: usize = 20;
/// The most text that the answers to one query may take.
const MOST_BYTES: usize = 1 << 26;

/// Makes a fresh engine without access to the system. It is told how many inferences a query should be allowed.
pub(crate) type Engines<'a> = &'a dyn Fn(u64) -> Engine;

struct Check {
    query: Span,
    budget: Option<u64>,
    expected: Vec<String>,
}

/// An exercise with the answers that it expects.
pub(crate) struct Scheme<'a> {
    exercise: &'a Exercise,
    engines: Engines<'a>,
    checks: Vec<Check>,
}

/// How a program fared with one query.
#[derive(Default)]
pub(crate) struct Verdict {
    /// Without its `?-`.
    pub query: String,
    pub wrong: Vec<String>,
    pub missing: Vec<String>,
    pub repeated: Vec<String>,
    pub inferences: u64,
    pub budget: Option<u64>,
    /// Why the search did not run to its end.
    pub error: Option<String>,
}

impl Verdict {
    pub fn is_over_budget(&self) -> bool {
        self.error.is_none() && self.budget.is_some_and(|budget| self.inferences > budget)
    }

    pub fn has_right_answers(&self) -> bool {
        self.wrong.is_empty() && self.missing.is_empty() && self.repeated.is_empty() && self.error.is_none()
    }

    pub fn passes(&self) -> bool {
        self.has_right_answers() && !self.is_over_budget()
    }
}

/// How a program fared with an exercise.
#[derive(Default)]
pub(crate) struct Mark {
    /// Each fails the program, whatever its answers.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    pub verdicts: Vec<Verdict>,
}

impl Mark {
    pub fn passes(&self) -> bool {
        self.errors.is_empty() && self.verdicts.iter().all(Verdict::passes)
    }
}

/// What one query gave.
#[derive(Default)]
struct Reply {
    answers: Vec<String>,
    inferences: u64,
    /// It was not asked for all its answers.
    is_cut_short: bool,
    error: Option<String>,
    has_timed_out: bool,
}

fn report(room: &mut Classroom, error: &Error, query: Option<(&Source, Span)>) -> String {
    match (room.engine.diagnose(error, query), error) {
        (Some(diagnostic), _) => diagnostic.to_string(),
        (None, Error::Syntax(diagnostic)) => diagnostic.to_string(),
        (None, Error::Halt(_)) => "error: the program called halt, and so gave no answer".to_owned(),
        (None, Error::InferenceLimit | Error::TimeLimit) => {
            format!("error: {error}; does the search ever end?")
        }
        (None, _) => format!("error: {error}"),
    }
}

fn ask(room: &mut Classroom, source: &Source, span: Span, most: usize) -> Reply {
    let mut reply = Reply::default();
    let ended = room.ask(source, span).and_then(|mut query| {
        let (mut bytes, mut search) = (0, Ok(true));
        while !reply.is_cut_short && matches!(search, Ok(true)) {
            search = query.advance();
            reply.inferences = query.inferences();
            if let Ok(true) = search {
                let answer = query.describe_answer(0)?;
                bytes += answer.len();
                reply.answers.push(answer);
                reply.is_cut_short = reply.answers.len() > most || bytes > MOST_BYTES;
            }
        }
        search
    });
    if let Err(error) = ended {
        reply.has_timed_out = matches!(error, Error::TimeLimit);
        reply.error = Some(report(room, &error, Some((source, span))));
    }
    reply
}

/// The answers that are recorded under a query, or `None` if they are not all there.
fn recorded_answers(text: &str, query: Span) -> Option<Vec<String>> {
    let lines = recording::recorded(text, query).of(text).lines();
    let lines = lines
        .map(|line| line.trim().trim_start_matches("%@").trim_start())
        .filter(|line| !line.starts_with('%'));
    let reply = lines.collect::<Vec<_>>().join("\n");
    match reply.strip_suffix('.')?.trim_end() {
        "false" => Some(Vec::new()),
        answers => Some(answers.split(" ;\n").map(str::to_owned).collect()),
    }
}

fn judge(check: &Check, reply: Reply, verdict: Verdict) -> Verdict {
    let mut verdict = Verdict { inferences: reply.inferences, error: reply.error, ..verdict };
    // For each answer, how often it is expected and how often it has come.
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    check.expected.iter().for_each(|answer| counts.entry(answer).or_default().0 += 1);
    for answer in &reply.answers {
        let (expected, found) = counts.entry(answer).or_default();
        *found += 1;
        if *found == *expected + 1 {
            if *expected == 0 { &mut verdict.wrong } else { &mut verdict.repeated }.push(answer.clone());
        }
    }
    if verdict.error.is_none() && !reply.is_cut_short {
        let is_absent =
            |answer: &&String| counts.remove(answer.as_str()).is_some_and(|(_, found)| found == 0);
        verdict.missing = check.expected.iter().filter(is_absent).cloned().collect();
    }
    verdict
}

impl<'a> Scheme<'a> {
    /// Takes the expected answers from the model answer, or if there is none from those that are recorded.
    ///
    /// The error is the report of what is wrong with the exercise itself.
    pub fn new(exercise: &'a Exercise, engines: Engines<'a>) -> Result<Self, String> {
        let mut scheme = Self { exercise, engines, checks: Vec::new() };
        let (source, mut mark) = (&*exercise.source, Mark::default());
        let mistake = |span, message: &str, hint: &str| {
            Diagnostic::error(source, span, message).with_hint(hint).to_string()
        };
        let (mut room, mut queries) = scheme.classroom(&mut mark);
        if exercise.has_answer() {
            if let Some(leak) = exercise.define.iter().find(|wanted| room.gives(wanted)) {
                let hint = "put all of the model answer between `% begin secret` and `% end secret`";
                return Err(mistake(
                    Span::default(),
                    &format!("{leak} has clauses that are not secret"),
                    hint,
                ));
            }
            queries.extend(scheme.admit(&mut room, exercise.part(true), &mut mark));
            queries.sort_by_key(|query| query.start);
        }
        if !mark.errors.is_empty() {
            return Err(mark.errors.join("\n"));
        }
        let mut budgets = exercise.budgets.clone();
        for query in queries {
            let above = query.start - caption(&source.text, query).len()..query.start;
            let budget =
                budgets.extract_if(.., |(line, _)| above.contains(&line.start)).last().map(|budget| budget.1);
            let expected = if exercise.has_answer() {
                let reply = ask(&mut room, source, query, MOST_EXPECTED);
                if let Some(error) = reply.error {
                    return Err(format!(
                        "{}\n{error}",
                        mistake(query, "the model answer cannot answer this", "see below")
                    ));
                } else if reply.is_cut_short {
                    return Err(mistake(
                        query,
                        "this has too many answers",
                        "ask for some, with limit/2 or once/1",
                    ));
                } else if budget.is_some_and(|budget| reply.inferences > budget) {
                    let message = format!("the model answer takes {} inferences for this", reply.inferences);
                    return Err(mistake(query, &message, "raise the budget"));
                }
                reply.answers
            } else {
                let hint = "add a model answer, or record every answer under it in `%@` comments";
                recorded_answers(&source.text, query)
                    .ok_or_else(|| mistake(query, "the answers to this are not known", hint))?
            };
            scheme.checks.push(Check { query, budget, expected });
        }
        if let Some(&(line, _)) = budgets.first() {
            return Err(mistake(
                line,
                "this budget belongs to no query",
                "put it on the line right above a `?-` query",
            ));
        } else if scheme.checks.is_empty() {
            return Err(mistake(
                Span::default(),
                "this exercise checks nothing",
                "add `?-` queries that try the answer",
            ));
        }
        if exercise.has_answer() {
            scheme.check_borrowing(&mut room, &mut mark);
        }
        if mark.errors.is_empty() { Ok(scheme) } else { Err(mark.errors.join("\n")) }
    }

    /// A fresh engine with what the exercise gives, and the queries that are not secret.
    fn classroom(&self, mark: &mut Mark) -> (Classroom, Vec<Span>) {
        let budgets = self.exercise.budgets.iter().map(|budget| budget.1);
        let mut room = Classroom::new((self.engines)(budgets.fold(USUAL_INFERENCES, u64::max)));
        let (mut loaded, ended) = room.load_given(self.exercise);
        loaded.diagnostics.retain(|diagnostic| diagnostic.severity() == Severity::Error);
        let queries = note_load(&mut room, (loaded, ended), mark);
        (room, queries)
    }

    /// Loads a program, and returns the places of its own queries.
    fn admit(&self, room: &mut Classroom, program: Arc<Source>, mark: &mut Mark) -> Vec<Span> {
        let loaded = room.load_program(self.exercise, program);
        let queries = note_load(room, loaded, mark);
        let absent: Vec<&Indicator> =
            self.exercise.define.iter().filter(|wanted| !room.adopt(wanted)).collect();
        // A clause that could not be read has been reported already.
        for wanted in if mark.errors.is_empty() { absent } else { Vec::new() } {
            let own = room
                .engine
                .own_predicates()
                .filter(|(name, _)| strsim::osa_distance(name, &wanted.name) <= 2);
            let nearest =
                own.map(|(name, arity)| Indicator { name: name.to_owned(), arity }).collect::<Vec<_>>();
            let nearest =
                nearest.into_iter().find(|near| !room.gives(near) && !self.exercise.define.contains(near));
            let remark = match nearest {
                Some(near) if near != *wanted => format!("; it has {near}"),
                _ if crate::catalogue::documented(&wanted.name, wanted.arity).is_some() => {
                    "; the library's does not count".to_owned()
                }
                _ => String::new(),
            };
            mark.errors.push(format!("error: the program does not define {wanted}{remark}"));
        }
        queries
    }

    fn check_borrowing(&self, room: &mut Classroom, mark: &mut Mark) {
        let text = &self.exercise.source.text;
        for banned in self.exercise.define.iter().chain(&self.exercise.without) {
            let is_asked = self.checks.iter().any(|check| check.query.of(text).contains(&banned.name));
            if room.has_borrowed(banned, is_asked) {
                mark.errors
                    .push(format!("error: this exercise is to be done without the library's {banned}"));
            }
        }
    }

    pub fn mark(&self, program: Source) -> Mark {
        let (source, mut mark) = (&*self.exercise.source, Mark::default());
        let (mut room, _) = self.classroom(&mut mark);
        self.admit(&mut room, Arc::new(program), &mut mark);
        if !mark.errors.is_empty() {
            return mark;
        }
        let mut has_timed_out = false;
        for check in &self.checks {
            let query = check.query.of(&source.text).trim_start_matches("?-").trim_start().to_owned();
            let reply = match has_timed_out {
                true => Reply {
                    error: Some("error: not run, as an earlier query ran out of time".into()),
                    ..Reply::default()
                },
                false => ask(&mut room, source, check.query, check.expected.len() + MOST_EXTRA),
            };
            has_timed_out |= reply.has_timed_out;
            mark.verdicts.push(judge(
                check,
                reply,
                Verdict { query, budget: check.budget, ..Verdict::default() },
            ));
        }
        self.check_borrowing(&mut room, &mut mark);
        mark
    }

    /// The exercise without its secret parts, with every expected answer recorded. It is an exercise too.
    pub fn handout(&self) -> Result<String, String> {
        let mut room = self.classroom(&mut Mark::default()).0;
        if let Some(leak) = self.exercise.define.iter().find(|wanted| room.gives(wanted)) {
            let hint = "put the model answer between `% begin secret` and `% end secret`";
            return Err(format!("error: the handout would show the clauses of {leak}; {hint}"));
        }
        let exchange = |check: &Check| {
            let reply = match check.expected.last() {
                Some(last) => check.expected.join(" ;\n") + full_stop(last),
                None => "false.\n".to_owned(),
            };
            Exchange { query: check.query, reply }
        };
        self.exercise
            .handout(&self.checks.iter().map(exchange).collect::<Vec<_>>())
            .map_err(|error| error.to_string())
    }
}

fn note_load(
    room: &mut Classroom,
    (loaded, ended): (Loaded, crate::Result<()>),
    mark: &mut Mark,
) -> Vec<Span> {
    for diagnostic in loaded.diagnostics {
        let list =
            if diagnostic.severity() == Severity::Error { &mut mark.errors } else { &mut mark.warnings };
        list.push(diagnostic.to_string());
    }
    mark.errors.extend(ended.err().map(|error| report(room, &error, None)));
    loaded.queries
}
