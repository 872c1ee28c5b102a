//! Running a solver's job on a query's behalf.

use crate::puzzles::Control;
use crate::{Context, Result};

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
    supervised(context, job)?.map_err(|_| crate::Error::Cancelled)
}
