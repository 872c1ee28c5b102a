//! Running a lesson file: its queries are answered in order, and the answers compared with the recorded ones.
//!
//! The next answer is looked for before a terminator is chosen, so a transcript does not depend on which
//! choicepoints the engine happens to leave.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::builtins::measuring::{Cost, Reports};
use crate::load::Queries;
use crate::syntax::{Source, Span};
use crate::{Engine, Error, Result};

/// Longer lists are cut short in an answer.
pub(crate) const MAX_LIST_ITEMS: usize = 10_000;

/// One part of the reply to a query.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// What the program wrote.
    Output(Vec<u8>),
    /// A report of `time/1`.
    Cost(Cost),
    /// An answer with its terminator, `false.`, or a remark.
    Line(String),
    Error(String),
}

/// Where the engine's output and reports gather, in the order in which they come.
#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Vec<Piece>>>);

impl Recorder {
    fn with<T>(&self, action: impl FnOnce(&mut Vec<Piece>) -> T) -> T {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn take(&self) -> Vec<Piece> {
        self.with(std::mem::take)
    }
}

impl Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const MOST_BYTES: usize = 1 << 26;
        self.with(|pieces| match pieces.last_mut() {
            Some(Piece::Output(output)) if output.len() > MOST_BYTES => {
                Err(io::Error::other("more than 64 MiB of output"))
            }
            Some(Piece::Output(output)) => output.write(bytes),
            _ => {
                pieces.push(Piece::Output(bytes.to_vec()));
                Ok(bytes.len())
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The text of a reply, each line with its newline. A recorded one has no times, guesses or propagations.
pub(crate) fn render(pieces: &[Piece], for_recording: bool) -> String {
    let mut text = String::new();
    let end_line =
        |text: &mut String| text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
    for piece in pieces {
        if !matches!(piece, Piece::Output(_)) {
            end_line(&mut text);
        }
        text += &match piece {
            Piece::Output(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Piece::Cost(cost) if for_recording => cost.repeatable() + "\n",
            Piece::Cost(cost) => format!("{cost}\n"),
            Piece::Line(line) => format!("{line}\n"),
            Piece::Error(message) => format!("error: {message}\n"),
        };
    }
    end_line(&mut text);
    text
}

/// A query of the file and the reply to it.
pub(crate) struct Exchange {
    /// From the `?-` to the full stop.
    pub query: Span,
    pub reply: Vec<Piece>,
}

/// What comes next in a run.
pub(crate) enum Event {
    /// What the directives before the next query wrote.
    Loaded(Vec<Piece>),
    /// A query is about to run.
    Asking(Span),
    Answered(Exchange),
}

/// Loads a file into an engine, answering each query with up to `most_answers` answers.
///
/// Stops with an error if the program halts or is cancelled, or if `listener` gives one.
pub(crate) fn run(
    engine: &mut Engine,
    source: &Arc<Source>,
    path: Option<PathBuf>,
    most_answers: usize,
    listener: &mut dyn FnMut(Event) -> io::Result<()>,
) -> Result<()> {
    let recorder = Recorder::default();
    engine.set_output(recorder.clone());
    let reports = recorder.clone();
    engine.machine.state::<Reports>().0.0 =
        Some(Box::new(move |cost| reports.with(|pieces| pieces.push(Piece::Cost(cost)))));
    let mut next = engine.load(Arc::clone(source), path, Queries::Yielded);
    let result = loop {
        listener(Event::Loaded(recorder.take()))?;
        let Ok(Some(query)) = next else { break next.map(drop) };
        listener(Event::Asking(query))?;
        let mut reply = Vec::new();
        let answered = answer(engine, source, query, most_answers, &recorder, &mut reply);
        reply.extend(recorder.take());
        next = match answered {
            Err(stop @ (Error::Halt(_) | Error::Cancelled)) => Err(stop),
            answered => {
                reply.extend(answered.err().map(|error| Piece::Error(error.to_string())));
                Ok(None)
            }
        };
        listener(Event::Answered(Exchange { query, reply }))?;
        next = next.and_then(|_| engine.resume_load());
    };
    engine.machine.state::<Reports>().0.0 = None;
    result
}

fn answer(
    engine: &mut Engine,
    source: &Source,
    span: Span,
    most_answers: usize,
    recorder: &Recorder,
    reply: &mut Vec<Piece>,
) -> Result<()> {
    let mut query = engine.query_in(source, span)?;
    if !query.advance()? {
        reply.extend(recorder.take().into_iter().chain([Piece::Line("false.".to_owned())]));
        return Ok(());
    }
    for shown in 1.. {
        let text = query.describe_answer(MAX_LIST_ITEMS)?;
        reply.extend(recorder.take());
        let has_next = query.advance();
        reply.push(Piece::Line(if matches!(has_next, Ok(false)) { full_stop(text) } else { text + " ;" }));
        if !has_next? {
            // What the failure cost, and wrote, would show whether a choicepoint was left.
            recorder.with(|pieces| pieces.retain(|piece| matches!(piece, Piece::Output(_))));
            break;
        }
        if shown >= most_answers {
            recorder.take();
            reply.push(Piece::Line("% ... and more answers".to_owned()));
            break;
        }
    }
    Ok(())
}

/// Ends an answer so that it reads back.
pub(crate) fn full_stop(answer: String) -> String {
    let stop = if answer.ends_with(crate::syntax::is_symbol) { " ." } else { "." };
    answer + stop
}

/// The `%@` lines that follow a query, with their newlines. The span is empty if there are none.
pub(crate) fn recording(text: &str, query: Span) -> Span {
    let start = text[query.end..].find('\n').map_or(text.len(), |newline| query.end + newline + 1);
    let lines = text[start..].split_inclusive('\n').take_while(|line| line.trim_start().starts_with("%@"));
    Span::new(start, start + lines.map(str::len).sum::<usize>())
}

/// The file's text with each recorded answer replaced by the reply.
pub(crate) fn with_replies(text: &str, exchanges: &[Exchange]) -> String {
    let (mut updated, mut copied) = (String::new(), 0);
    for Exchange { query, reply } in exchanges {
        // Queries that share a line share the lines after it.
        let old = recording(text, *query);
        updated += text.get(copied..old.start).unwrap_or_default();
        updated.extend((!updated.ends_with('\n')).then_some('\n'));
        for line in render(reply, true).lines() {
            updated += format!("%@ {line}").trim_end();
            updated.push('\n');
        }
        copied = old.end;
    }
    updated + &text[copied..]
}
