//! The class `Session`, which the Jupyter kernel is built on. It is no part of the package's public interface.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use grevy::session::{Channel, Event, JobOutcome, Scan, Settings, scan};
use grevy::teach::{Comparison, Report};
use grevy::{Diagnostic, Severity, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::engine::new_engine;
use crate::errors::kind_of;
use crate::run::Run;

const SLICE: u64 = 20_000;
/// A step returns after this long even with no event, so that the output which has gathered can be shown.
const LONGEST_STEP: Duration = Duration::from_millis(50);

/// An event as its kind, its text, and what else that kind has: a picture, an error's kind or some seconds.
type Message = (&'static str, String, String);

/// A toplevel whose queries give transcripts.
#[pyclass(module = "grevy._grevy")]
pub struct Session {
    /// The lock only makes it `Sync`.
    session: Mutex<grevy::Session>,
    /// Those that have yet to be given, the next one last.
    messages: Vec<Message>,
}

fn problem(diagnostic: &Diagnostic) -> Message {
    let kind = if diagnostic.severity() == Severity::Error { "error" } else { "stderr" };
    (kind, diagnostic.to_string(), kind_of(&diagnostic.kind()))
}

fn messages(event: Event) -> Vec<Message> {
    let text = |kind, text| vec![(kind, text, String::new())];
    match event {
        Event::Output { channel: Channel::UserOutput, text: output, .. } => text("stdout", output),
        Event::Output { text: output, .. } | Event::Trace { text: output, .. } => text("stderr", output),
        Event::Cost { text: cost, .. } => text("stdout", cost + "\n"),
        Event::Port(port) => text("stderr", format!("{}\n", port.text.trim_end())),
        Event::Diagnostic(diagnostic) => vec![problem(&diagnostic)],
        Event::Report(report) => match &report {
            Report::Tree(tree) => vec![("picture", report.to_string(), tree.svg())],
            Report::Comparison(comparison) => compared(comparison),
            _ => text("stdout", report.to_string()),
        },
        Event::NeedsInput { .. } => text("input", String::new()),
        Event::Sleeping { seconds, .. } => vec![("sleep", String::new(), seconds.to_string())],
        Event::Done { outcome, error, .. } => {
            let end = match outcome {
                JobOutcome::AtQuery { text, .. } => ("query", text, String::new()),
                JobOutcome::Halted { status } => ("halt", String::new(), status.to_string()),
                _ => ("done", String::new(), String::new()),
            };
            error.iter().map(problem).chain([end]).collect()
        }
        // A transcript has its answers as output too.
        _ => Vec::new(),
    }
}

fn compared(comparison: &Comparison) -> Vec<Message> {
    let table = ("stdout", comparison.text(), String::new());
    let errors = ("stderr", comparison.errors(), String::new());
    vec![table, errors, ("picture", "A plot of the table above.".to_owned(), comparison.svg())]
}

impl Session {
    fn get(&mut self) -> &mut grevy::Session {
        self.session.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        let mut settings = Settings::for_transcripts();
        (settings.has_keys, settings.with_values) = (false, false);
        Self {
            session: Mutex::new(grevy::Session::with_settings(new_engine(), settings)),
            messages: Vec::new(),
        }
    }

    /// Queues the load of a text as far as its first query. It replaces what was loaded with the same path.
    fn load(&mut self, name: &str, text: &str, path: PathBuf, answers: Option<usize>) {
        let mut settings = self.get().settings();
        settings.transcript = answers.or(Some(Settings::USUAL_ANSWERS));
        self.get().configure(settings);
        self.get().clear_input();
        self.get().load_lesson(Source::new(name, text).saved_at(path));
    }

    /// Queues the query that the load has come to.
    fn run_query(&mut self) {
        self.get().run_query();
    }

    /// Queues the rest of the load.
    fn resume(&mut self) {
        self.get().resume();
    }

    fn stop(&mut self) {
        self.get().stop();
    }

    /// Adds to `user_input`, or with None ends it.
    fn input(&mut self, text: Option<&str>) {
        match text {
            Some(text) => self.get().input(text),
            None => self.get().end_input(),
        }
    }

    /// The next message, which is `busy` if there is none yet, or None if there is nothing to do.
    fn step(&mut self, py: Python<'_>) -> PyResult<Option<Message>> {
        let work = |_: &Run| {
            let start = Instant::now();
            while self.messages.is_empty() && self.get().is_running() {
                self.messages = self.get().step(SLICE).map(messages).unwrap_or_default();
                self.messages.reverse();
                if self.messages.is_empty() && start.elapsed() > LONGEST_STEP {
                    self.messages.push(("busy", String::new(), String::new()));
                }
            }
        };
        let ((), interrupt) = py.detach(|| Run::enter(None, work));
        interrupt.map_or_else(|| Ok(self.messages.pop()), Err)
    }

    /// Compares goals for each value of a variable, and gives the messages that show it.
    fn compare(
        &mut self,
        py: Python<'_>,
        goals: Vec<String>,
        variable: &str,
        values: Vec<i64>,
    ) -> PyResult<Vec<Message>> {
        let engine = self.get().engine_mut().ok_or_else(|| PyValueError::new_err("a job is open"))?;
        let work = |_: &Run| {
            let mut comparison = Comparison::new(goals);
            match values.iter().try_for_each(|&value| comparison.run(engine, Some((variable, value)))) {
                Ok(()) => compared(&comparison),
                Err(error) => vec![problem(&Diagnostic::from(&error))],
            }
        };
        let (messages, interrupt) = py.detach(|| Run::enter(None, work));
        interrupt.map_or(Ok(messages), Err)
    }

    /// The length in characters of the word that ends a text, and the predicates that start with it.
    fn complete(&mut self, text: &str) -> (usize, Vec<(String, usize)>) {
        let found = self.get().complete(text);
        (text[found.start..].chars().count(), found.predicates)
    }

    /// The headers and the description of each predicate or function that has this name.
    fn help(&mut self, name: &str) -> Vec<(Vec<String>, Vec<String>)> {
        self.get().help(name, None).into_iter().map(|entry| (entry.headers, entry.description)).collect()
    }

    /// The clauses and queries of a text, and whether an unfinished one follows them.
    #[staticmethod]
    fn split(mut text: &str) -> (Vec<&str>, bool) {
        let mut clauses = Vec::new();
        loop {
            match scan(text, false) {
                Scan::Ends(end) => {
                    clauses.push(&text[..end]);
                    text = &text[end..];
                }
                rest => return (clauses, rest == Scan::Unfinished),
            }
        }
    }
}
