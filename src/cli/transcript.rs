//! Replying to a query when nobody is there to ask for each answer.
//!
//! The next answer is looked for before a terminator is chosen, so a transcript does not depend on which
//! choicepoints the engine happens to leave.

use std::ops::Range;
use std::sync::Arc;

use super::aside::set_stream;
use super::screen::{BOLD, DIM, Piece, Screen};
use super::signals::{self, guarded};
use grevy::teach::recording::{caption, full_stop};
use grevy::{Engine, Error, Query, Result, Source};

/// Longer lists are cut short in an answer.
const MAX_LIST_ITEMS: usize = 10_000;
/// The answers that a query gets unless more are asked for.
pub(super) const USUAL_ANSWERS: usize = 10;
/// The line that stands for the answers that are not shown.
pub(super) const MORE_ANSWERS: &str = "% ... and more answers";

/// How a query ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Answered,
    /// With an error, which has been shown.
    Raised,
}

/// Starts the query that is this part of a text, lets `answer` show its answers, and shows any error.
///
/// The errors that it returns end the session: `halt/1`, a signal, and a screen that cannot be written.
pub(super) fn reply(
    engine: &mut Engine,
    screen: &Screen,
    source: &Arc<Source>,
    place: Range<usize>,
    answer: impl FnOnce(&mut Query<'_>) -> Result<()>,
) -> Result<Ending> {
    screen.end_line()?;
    // The stream has not seen the newlines that ended the last reply.
    set_stream(engine, "user_output", "line_position", 0)?;
    match guarded(engine, |engine| answer(&mut engine.query_in(Arc::clone(source), place)?)) {
        Ok(()) => Ok(screen.end_line().map(|()| Ending::Answered)?),
        Err(end @ (Error::Halt(_) | Error::Io(_))) => Err(end),
        Err(end) if signals::is_ending() => Err(end),
        Err(error) => {
            screen.report_at(&error, engine.diagnose(&error))?;
            Ok(Ending::Raised)
        }
    }
}

/// Shows the usual number of answers, and says if there are more.
pub(super) fn show_answers(query: &mut Query<'_>, screen: &Screen) -> Result<()> {
    show_answers_until(query, screen, |shown| shown >= USUAL_ANSWERS)
}

/// Shows answers until their number is enough, and says if there are more.
pub(super) fn show_answers_until(
    query: &mut Query<'_>,
    screen: &Screen,
    is_enough: impl Fn(usize) -> bool,
) -> Result<()> {
    if !query.advance()? {
        return Ok(screen.say("false.\n")?);
    }
    for shown in 1.. {
        let text = query.describe_answer(Some(MAX_LIST_ITEMS))?;
        screen.say(&text)?;
        let (has_next, mut pieces) = screen.holding(|| query.advance());
        screen.append(if matches!(has_next, Ok(false)) { full_stop(&text) } else { " ;\n" })?;
        match has_next {
            Ok(true) if is_enough(shown) => return Ok(screen.say(&format!("{MORE_ANSWERS}\n"))?),
            // What the failure cost would show whether a choicepoint was left.
            Ok(false) => pieces.retain(|piece| !matches!(piece, Piece::Cost(_))),
            _ => {}
        }
        pieces.into_iter().try_for_each(|piece| screen.show(piece))?;
        if !has_next? {
            break;
        }
    }
    Ok(())
}

/// Shows a query as its file has it, under its caption.
pub(super) fn echo(screen: &Screen, text: &str, query: &Range<usize>) -> std::io::Result<()> {
    screen.say(&format!(
        "{}{}\n",
        screen.painted(DIM, caption(text, query)),
        screen.painted(BOLD, &text[query.clone()])
    ))
}
