//! Solving zebra puzzles from Prolog.
//!
//! For a small puzzle, passing terms costs as much as solving, so `zebra_solve/3` reads its arguments in place.

use smallvec::SmallVec;

use super::errors::iso_error;
use crate::puzzles::zebra::{self, ErrorKind, Progress, Puzzle, Solution, Solutions};
use crate::{Answers, Context, Error, FromTerm, Result, Term, TermRef, Uncopied, View};

/// The search hands control back to the engine this often, so that every kind of limit can stop it.
const STEPS_BETWEEN_PAUSES: u64 = 2000;

/// The Prolog error for what the workshop refuses. `input` is blamed when no smaller term is.
pub(super) fn refusal(error: zebra::Error, input: TermRef<'_>) -> Error {
    let domain = match error.kind() {
        ErrorKind::Unbound => return iso_error(Term::atom("instantiation_error"), error.to_string()),
        ErrorKind::Unreachable => "attainable_request",
        _ => "zebra_puzzle",
    };
    let message = error.to_string();
    Error::domain_error(domain, error.into_culprit().unwrap_or_else(|| input.to_term()), &message)
}

/// A puzzle as the list of its facts.
pub(crate) struct Facts(pub(super) Puzzle);

impl FromTerm for Facts {
    fn from_term(facts: TermRef<'_>) -> Result<Self> {
        Puzzle::from_term(facts).map(Self).map_err(|error| refusal(error, facts))
    }
}

/// An answer for each solution. A pause in the search is an answer that fails.
fn each_solution(
    mut solutions: Solutions,
    rows: impl Fn(&Context<'_>, &Solution) -> Term + Send + 'static,
) -> Answers<Option<Term>> {
    Answers::from_fn(move |context| {
        let before = solutions.work();
        let progress = solutions.advance(STEPS_BETWEEN_PAUSES);
        let after = solutions.work();
        context.add_work(after.guesses - before.guesses, after.propagations - before.propagations);
        match progress {
            Progress::Exhausted => Ok(None),
            Progress::Paused => context.check().map(|()| Some(None)),
            Progress::Found(solution) => {
                if solutions.is_exhausted() {
                    context.mark_last_answer();
                }
                Ok(Some(Some(rows(context, &solution))))
            }
        }
    })
}

/// The rows of a solution, with the values of the categories in the first argument.
fn rows_from_categories(context: &Context<'_>, solution: &Solution) -> Term {
    let mut values: SmallVec<[TermRef<'_>; 36]> = SmallVec::new();
    let Some(categories) = context.argument(0).and_then(TermRef::as_list) else { return Term::list([]) };
    for category in categories {
        if let View::Compound(_, sides) = category.view()
            && let Some(listed) = sides.get(1).and_then(TermRef::as_list)
        {
            listed.for_each(|value| values.push(value));
        }
    }
    let (size, values) = (solution.row_count(), values.as_slice());
    let row =
        |row| solution.row(row).enumerate().map(move |(category, index)| values[category * size + index]);
    (0..size).map(row).collect()
}

/// %! zebra_solve(+Categories, +Clues, ?Rows) is nondet.
/// Rows is a solution of a zebra puzzle: a row for each subject, with a value of each category. Categories is a
/// list of `Name-Values`, and Clues a list of clues such as `same(bo, fish)`, `at(cat, 1)` or `next_to(ann, cy)`.
pub(crate) fn zebra_solve(
    context: &mut Context<'_>,
    _: Uncopied,
    _: Uncopied,
) -> Result<Option<Answers<Option<Term>>>> {
    let Some((categories, clues)) = context.argument(0).zip(context.argument(1)) else { return Ok(None) };
    let solutions = Solutions::from_terms(categories, clues).map_err(|error| refusal(error, clues))?;
    Ok(Some(each_solution(solutions, rows_from_categories)))
}

/// %! zebra_solve(+Puzzle, ?Rows) is nondet.
/// As zebra_solve/3, for a list of the facts of a puzzle file: `category(Name, Values)`, `clue(Clue)` and so on.
pub(crate) fn zebra_solve_facts(Facts(puzzle): Facts) -> Answers<Option<Term>> {
    each_solution(puzzle.solutions(), move |_, solution| puzzle.rows(solution).into())
}
