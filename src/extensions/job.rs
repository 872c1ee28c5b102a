//! Running a solver's job on a query's behalf, and other long work that must end when the query does.

use std::fmt;

use crate::puzzles::Control;
use crate::{Context, Error, Result, TermRef};

/// The items or the pieces of text between two checks. Each takes a microsecond or two at most.
const BETWEEN_CHECKS: usize = 1 << 9;

/// An argument that the predicate has, in place: one that is wrong may be too large to copy at one go.
pub(super) fn argument<'a>(context: &'a Context<'_>, position: usize) -> TermRef<'a> {
    context.argument(position).unwrap_or_else(|| unreachable!("the predicate has this argument"))
}

/// What `consume` makes of some items, unless the query must stop meanwhile.
pub(super) fn pass_over<Item, T>(
    context: &Context<'_>,
    items: impl IntoIterator<Item = Item>,
    consume: impl FnOnce(&mut dyn Iterator<Item = Item>) -> T,
) -> Result<T> {
    let mut outcome = Ok(());
    let result = consume(&mut (1..).zip(items).map_while(|(count, item)| {
        if count % BETWEEN_CHECKS == 0 && outcome.is_ok() {
            outcome = context.check();
        }
        outcome.is_ok().then_some(item)
    }));
    outcome.map(|()| result)
}

/// A text that takes nothing more once the query must stop.
pub(super) struct Text<'a, 'b> {
    context: &'a Context<'b>,
    written: String,
    pieces: usize,
}

impl<'a, 'b> Text<'a, 'b> {
    /// What `write` writes.
    pub fn of(context: &'a Context<'b>, write: impl FnOnce(&mut Self) -> fmt::Result) -> Result<String> {
        let mut text = Self { context, written: String::new(), pieces: 0 };
        write(&mut text).or_else(|_| context.check().and(Err(Error::Cancelled)))?;
        Ok(text.written)
    }
}

impl fmt::Write for Text<'_, '_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        // A long piece has taken as long to make as many short ones.
        self.pieces += 1 + piece.len() / 16;
        if self.pieces >= BETWEEN_CHECKS {
            self.pieces = 0;
            self.context.check().map_err(|_| fmt::Error)?;
        }
        self.written.write_str(piece)
    }
}

/// Runs `job` under a control that stops when the query must, and reports its work.
///
/// The outer error is the query's end, so the job's own result is never the news that it was stopped.
pub(super) fn supervised<T>(context: &mut Context<'_>, job: impl FnOnce(&mut Control<'_>) -> T) -> Result<T> {
    let mut control = Control::stopping_when(|_| context.check().is_err());
    let (result, work) = (job(&mut control), control.work());
    drop(control);
    context.add_work(work.guesses, work.propagations);
    context.check().map(|()| result)
}

/// As [`supervised`], for a job that can fail only by being stopped.
pub(super) fn solved<T, E>(
    context: &mut Context<'_>,
    job: impl FnOnce(&mut Control<'_>) -> Result<T, E>,
) -> Result<T> {
    supervised(context, job)?.map_err(|_| Error::Cancelled)
}
