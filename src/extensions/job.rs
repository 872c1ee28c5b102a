//! Running a solver for a query.
//!
//! The query's budget is all that stops it: the solver's [`Control`] does nothing but call [`Context::spend`].

use crate::puzzles::{Control, POLL_INTERVAL, Solutions};
use crate::{Answers, Context, Error, Result, Term, TermRef};

/// A solver's step takes about as long as this many inferences.
const FUEL_PER_STEP: u64 = 8;

/// An argument that the predicate has, without a copy.
pub(super) fn argument<'a>(context: &'a Context<'_>, position: usize) -> TermRef<'a> {
    context.argument(position).unwrap_or_else(|| unreachable!("the predicate has this argument"))
}

/// `error(Formal, context(_, Message))`, for the ISO errors that [`Error`] has no constructor for.
pub(super) fn iso_error(formal: Term, message: String) -> Error {
    let context = Term::compound("context", [Term::variable("_"), message.into()]);
    Error::throw(Term::compound("error", [formal, context]))
}

/// Runs `job` until it ends or the query must stop, and reports its work to `time/1`.
///
/// A stop is the outer error, so a job's own `Stopped` never reaches the caller.
pub(super) fn within_budget<T>(
    context: &mut Context<'_>,
    job: impl FnOnce(&mut Control<'_>) -> T,
) -> Result<T> {
    let (mut stop, mut polls) = (Ok(()), 0u64);
    let mut control = Control::stopping_when(|_| {
        // The first poll comes with the first step.
        let steps = if polls == 0 { 0 } else { POLL_INTERVAL };
        polls += 1;
        context.spend(steps * FUEL_PER_STEP).map_err(|error| stop = Err(error)).is_err()
    });
    let (result, work, steps) = (job(&mut control), control.work(), control.steps());
    drop(control);
    context.add_work(work.guesses, work.propagations);
    let unpaid = steps.saturating_sub(polls.saturating_sub(1) * POLL_INTERVAL);
    stop.and_then(|()| context.spend(unpaid.saturating_mul(FUEL_PER_STEP))).map(|()| result)
}

/// As [`within_budget`], for a job that can fail only by being stopped.
pub(super) fn solved<T, E>(
    context: &mut Context<'_>,
    job: impl FnOnce(&mut Control<'_>) -> Result<T, E>,
) -> Result<T> {
    within_budget(context, job)?.map_err(|_| Error::Cancelled)
}

/// An answer for each solution, as `term` writes it.
pub(super) fn each_solution<T: 'static>(
    mut solutions: Solutions<T>,
    term: impl Fn(&Context<'_>, T) -> Term + Send + 'static,
) -> Answers<Term> {
    Answers::from_fn(move |context| {
        let solution = solved(context, |control| solutions.next_with(control))?;
        if solutions.is_exhausted() {
            context.mark_last_answer();
        }
        Ok(solution.map(|solution| term(context, solution)))
    })
}
