//! Answers on demand: the next is looked for only when a key asks for it.

use std::io;

use console::{Key, Term};

use crate::cli::screen::{DIM, Screen};
use grevy::teach::recording::full_stop;
use grevy::{Query, Result};

/// Longer lists are cut short until the whole answer is asked for.
const MAX_LIST_ITEMS: usize = 1000;
const HELP: &str = "% ; or space: next answer, a: all answers, w: whole lists, Enter or .: stop";

enum Request {
    Next,
    All,
    Whole,
    Stop,
    Help,
}

fn read_request() -> io::Result<Request> {
    Ok(match Term::stdout().read_key_raw()? {
        Key::Char(';' | ' ' | 'n') | Key::Tab => Request::Next,
        Key::Char('a') => Request::All,
        Key::Char('w') => Request::Whole,
        Key::Char('.' | 'q' | '\u{4}') | Key::Enter | Key::Escape | Key::CtrlC => Request::Stop,
        _ => Request::Help,
    })
}

pub(super) fn show_on_demand(query: &mut Query<'_>, screen: &Screen) -> Result<()> {
    let mut wants_all = false;
    while query.advance()? {
        let is_last = !query.has_alternatives();
        let mut text = query.describe_answer(Some(MAX_LIST_ITEMS))?;
        let mut is_cut = text.contains("|...]") && text != query.describe_answer(Some(MAX_LIST_ITEMS + 1))?;
        screen.say(&text)?;
        loop {
            if is_last && (wants_all || !is_cut) {
                return Ok(screen.append(full_stop(&text))?);
            }
            let hint = if is_cut && !wants_all { " [w: whole lists] " } else { "" };
            screen.append(&if hint.is_empty() { " ".to_owned() } else { screen.painted(DIM, hint) })?;
            match if wants_all { Request::Next } else { read_request()? } {
                Request::Stop => return Ok(screen.append(".\n")?),
                Request::Next | Request::All if is_last => return Ok(screen.append(".\n")?),
                Request::Next => break,
                Request::All => {
                    wants_all = true;
                    break;
                }
                Request::Whole => (text, is_cut) = (query.describe_answer(None)?, false),
                Request::Help => screen.say(&screen.painted(DIM, HELP))?,
            }
            screen.say(&text)?;
        }
        screen.append(";\n")?;
    }
    Ok(screen.say("false.\n")?)
}
