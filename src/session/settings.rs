//! What a front end may choose about a session.

use std::io;

use super::{Channel, Session, Steering, relay};
use crate::stream::Buffering;
use crate::teach::watch::console::Console;

/// The defaults suit a person at a page or a terminal. Under `serde`, a field that is left out has its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Settings {
    /// Whether `user_input` is what [`Session::input`] gives. Otherwise it is the engine's own reader, which may block.
    pub takes_input: bool,
    /// Whether output, costs, traces and reports are events. Otherwise they are text on the engine's own writers.
    pub takes_output: bool,
    /// Whether `user_output` gives an event at each line. Otherwise it waits for 8 KiB, an answer, a read or a flush.
    pub is_line_buffered: bool,
    /// Whether `get_single_char/1` asks for a [key](Session::key). Otherwise it reads a line of `user_input`.
    pub has_keys: bool,
    /// Where the tracer's commands come from.
    pub steering: Steering,
    /// With a number, a query does not wait at its answers. It looks for up to so many, and gives them also as
    /// [`Event::Output`](super::Event::Output), with their terminators, as `grevy run` prints them.
    pub transcript: Option<usize>,
    /// Whether replies must be the same on every run, as a lesson's `%@` lines are. They then hold no times, guesses or
    /// propagations, and a transcript's output includes its costs, its trace, its reports and its error.
    pub is_recorded: bool,
    /// Whether the transcript of a lesson's query goes on past its number of answers, as far as its `%@` lines do.
    pub follows_recording: bool,
    /// A list in an answer's text is cut after so many items. Zero is no limit.
    pub list_items: usize,
    /// The text of a value or a residual goal is cut after so many bytes. Zero is no limit.
    pub term_bytes: usize,
    /// Whether an answer has its values as data too.
    pub with_values: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            takes_input: true,
            takes_output: true,
            is_line_buffered: true,
            has_keys: true,
            steering: Steering::Keys,
            transcript: None,
            is_recorded: false,
            follows_recording: false,
            list_items: 1000,
            term_bytes: 1 << 20,
            with_values: true,
        }
    }
}

impl Settings {
    /// The answers that a transcript has unless more are asked for.
    pub const USUAL_ANSWERS: usize = 10;

    /// The settings of `grevy run`: transcripts of ten answers with lists of 10,000 items, and a tracer that creeps on.
    pub fn for_transcripts() -> Self {
        Self {
            transcript: Some(Self::USUAL_ANSWERS),
            list_items: 10_000,
            term_bytes: 0,
            steering: Steering::None,
            ..Self::default()
        }
    }

    /// The settings of `grevy run --check`, under which a query's `user_output` is what its `%@` lines should hold.
    pub fn for_recordings() -> Self {
        Self { is_recorded: true, follows_recording: true, ..Self::for_transcripts() }
    }
}

impl Session {
    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings. A stream that the session takes over starts afresh, and one that it gives up is empty or
    /// discards until the engine is given another.
    pub fn configure(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.settings, settings);
        let (most, m) = (self.engine.limits.memory_bytes(), self.engine.machine());
        relay::connect(m, &self.relay, settings.takes_output);
        let console = Console::of(m);
        (console.steering, console.is_recorded) = (settings.steering, settings.is_recorded);
        m.env.streams.has_keys = settings.has_keys;
        match (before.takes_input, settings.takes_input) {
            (false, true) => m.env.streams.set_waiting_input(self.relay.new_reader()),
            (true, false) => m.env.streams.set_user_input(Box::new(io::empty())),
            _ => {}
        }
        let buffering = if settings.is_line_buffered { Buffering::Line } else { Buffering::Full };
        if settings.takes_output
            && !(before.takes_output && before.is_line_buffered == settings.is_line_buffered)
        {
            m.env.streams.set_user_output(self.relay.writer(Channel::UserOutput, most), buffering);
            m.env.streams.set_user_error(self.relay.writer(Channel::UserError, most));
        } else if before.takes_output && !settings.takes_output {
            self.engine.set_output(io::sink());
            self.engine.set_error_output(io::sink());
        }
    }
}
