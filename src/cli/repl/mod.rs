//! The REPL: it answers queries until its input ends or the program halts. No error of a query ends it.

mod answers;
mod colours;
mod completion;
mod keyboard;

use std::io::{self, IsTerminal, Write};

use keyboard::Keyboard;

use crate::syntax::{Source, Span};
use crate::teach::screen::{Medium, Screen};
use crate::teach::transcript::{self, USUAL_ANSWERS};
use crate::{Engine, Query, Result};

/// What a newcomer needs to know at the prompt.
pub(super) const KEYS: &str =
    "After an answer, ; gives the next and Enter stops. Ctrl-D leaves. Try: help.\n";

pub(super) fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Makes Ctrl-C stop the engine's query, and not the process. This costs a thread.
pub(super) fn cancel_on_interrupt(engine: &Engine) {
    let handle = engine.cancel_handle();
    // It fails when it is set already, and there is one engine.
    let _ = ctrlc::set_handler(move || {
        // The terminal has echoed `^C`, and left the line open.
        let _ = writeln!(io::stderr());
        handle.cancel();
    });
}

/// Only a person at a terminal gets the greeting.
pub(super) fn run(engine: &mut Engine, greeting: &str) -> Result<()> {
    let screen = Screen::attach(engine, Medium::Toplevel);
    if !is_interactive() {
        while let Some(text) = read_piped(engine)? {
            reply(engine, &screen, text, |query| transcript::show_answers(query, &screen, USUAL_ANSWERS))?;
        }
        return Ok(());
    }
    if !greeting.is_empty() {
        screen.say(&format!("{greeting}\n"))?;
    }
    cancel_on_interrupt(engine);
    let mut keyboard = Keyboard::new(screen.clone())?;
    while let Some(text) = keyboard.read_query(engine)? {
        // A new reader, so that what one query left of a line is not read by the next.
        engine.set_input(keyboard.program_input(engine));
        reply(engine, &screen, text, |query| answers::show_on_demand(query, &screen))?;
    }
    Ok(())
}

fn reply(
    engine: &mut Engine,
    screen: &Screen,
    text: String,
    answer: impl FnOnce(&mut Query<'_>) -> Result<()>,
) -> Result<()> {
    let source = Source::new("<query>", text.trim_start_matches('\u{feff}').trim_start());
    transcript::reply(engine, screen, &source, Span::new(0, source.text.len()), answer)?;
    Ok(screen.say("\n")?)
}

fn read_piped(engine: &mut Engine) -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        write!(io::stderr(), "?- ")?;
    }
    engine.read_query_text()
}
