//! The REPL: it answers queries until its input ends or the program halts. No error of a query ends it.

mod answers;
mod colours;
mod completion;
mod keyboard;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use keyboard::Keyboard;

use crate::cli::screen::{DIM, Medium, Screen, has_terminal};
use crate::cli::signals::cancel_on_interrupt;
use crate::cli::transcript;
use grevy::Source;
use grevy::{Engine, Error, Query, Result, View};

/// What a newcomer needs to know at the prompt.
pub(super) const KEYS: &str =
    "After an answer, ; gives the next and Enter stops. Ctrl-D leaves. Try: help.\n";

/// For someone who types a fact at the prompt.
const NO_PROGRAM: &str = "\
% No program is loaded, and this prompt only takes questions. Put facts and
% rules in family.pl and load it with [family]. or type them after [user].";

pub(super) fn is_interactive() -> bool {
    has_terminal(&io::stdin()) && has_terminal(&io::stdout())
}

/// Only a person at a terminal gets the greeting.
pub(super) fn run(engine: &mut Engine, iso: bool, greeting: &str) -> Result<()> {
    let screen = Screen::attach(engine, Medium::Toplevel)?;
    if io::stdin().is_terminal() {
        cancel_on_interrupt(engine);
    }
    if !is_interactive() {
        while let Some(text) = read_piped(engine, &screen)? {
            reply(engine, &screen, text, |query| transcript::show_answers(query, &screen))?;
        }
        return Ok(());
    }
    if !greeting.is_empty() {
        screen.say(&format!("{greeting}\n"))?;
    }
    let mut keyboard = Keyboard::new(screen.clone())?;
    while let Some(text) = keyboard.read_query(engine, iso)? {
        // Ctrl-C between two queries is meant for neither.
        engine.cancel_handle().withdraw();
        // A new reader, so that what one query left of a line is not read by the next.
        engine.set_input(keyboard.program_input(engine));
        let mut met_unknown = false;
        reply(engine, &screen, text, |query| {
            answers::show_on_demand(query, &screen)
                .inspect_err(|error| met_unknown = is_unknown_procedure(error))
        })?;
        if met_unknown && engine.predicates().next().is_none() {
            screen.say(&format!("{}\n\n", screen.painted(DIM, NO_PROGRAM)))?;
        }
    }
    Ok(())
}

fn is_unknown_procedure(error: &Error) -> bool {
    matches!(error, Error::Exception(_)) && error.to_string().starts_with("unknown procedure")
}

fn reply(
    engine: &mut Engine,
    screen: &Screen,
    text: String,
    answer: impl FnOnce(&mut Query<'_>) -> Result<()>,
) -> Result<()> {
    let source = Arc::new(Source::new("<query>", text.trim_start_matches('\u{feff}').trim_start()));
    transcript::reply(engine, screen, &source, 0..source.text().len(), answer)?;
    Ok(screen.say("\n")?)
}

/// The next query that can be decoded. One that cannot has been used up, and is reported.
fn read_piped(engine: &mut Engine, screen: &Screen) -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        write!(io::stderr(), "?- ")?;
    }
    loop {
        match engine.read_query() {
            // Ctrl-C at the prompt has no query to stop, so it is given an empty one.
            Err(Error::Cancelled) => drop(engine.query("true")?.aside().succeeds()),
            Err(error) if is_syntax_error(&error) => screen.report(&error)?,
            read => return read,
        }
    }
}

fn is_syntax_error(error: &Error) -> bool {
    let Error::Exception(exception) = error else { return false };
    let View::Compound("error", parts) = exception.ball().view() else { return false };
    parts.get(0).is_some_and(|formal| matches!(formal.view(), View::Compound("syntax_error", _)))
}
