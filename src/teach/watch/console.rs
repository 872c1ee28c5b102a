//! Where the tools' text goes, and where the tracer's commands come from.

use std::io;

use crate::Engine;
use crate::machine::{Machine, State};
use crate::term::{Atom, Fallible, Fault};

/// How a person steers the tracer.
#[derive(Clone, Copy, Default)]
pub(crate) enum Steering {
    /// By lines of `user_input`. A line that is no command is left unread, and the tracer creeps on.
    #[default]
    Lines,
    /// By single keys, which this waits for.
    Keys(fn() -> io::Result<char>),
    /// Not at all: it creeps on.
    None,
}

type Receiver = Box<dyn FnMut(&str) -> io::Result<()> + Send>;

#[derive(Default)]
pub(crate) struct Console {
    /// Takes the tracer's text, which otherwise goes to `user_error`.
    pub trace: Option<Receiver>,
    pub steering: Steering,
    /// Whether the output is recorded, and so must hold no times, guesses or propagations.
    pub is_recorded: bool,
}

impl State for Console {}

impl Console {
    pub fn of(m: &mut Machine) -> &mut Self {
        m.state::<Self>().0
    }
}

impl Engine {
    /// Makes the tracer take its commands from single keys, which `read` waits for.
    pub(crate) fn steer_tracer_by(&mut self, read: fn() -> io::Result<char>) {
        Console::of(&mut self.machine).steering = Steering::Keys(read);
    }
}

/// Writes a tool's report to the current output, from the start of a line.
pub(super) fn report(m: &mut Machine, text: &str) -> Fallible<()> {
    let mut output = m.streams.output(&mut m.store, None, None)?;
    let gap = if output.column() > 0 { "\n" } else { "" };
    output.text(&format!("{gap}{text}"))
}

/// Writes some of the tracer's text, after all that the program has written.
pub(super) fn say(m: &mut Machine, text: &str) -> Fallible<()> {
    m.flush_output()?;
    match &mut Console::of(m).trace {
        Some(receiver) => receiver(text).map_err(broken),
        None => m.streams.write(&mut m.store, Some(Atom::USER_ERROR.into()), text),
    }
}

pub(super) fn broken(error: io::Error) -> Fault {
    Fault::error("system_error", &[], None).with_message(format!("the tracer cannot go on: {error}"))
}
