//! Square grids as lists of rows, in which a cell, a row or the whole may be unbound.

use crate::{Error, FromTerm, Result, Term, TermRef, View};

/// Exactly `length` items, or as many times `None` for a variable. `what` names the list in an error.
pub(super) fn line<'a>(term: TermRef<'a>, length: usize, what: &str) -> Result<Vec<Option<TermRef<'a>>>> {
    let bound = |term: TermRef<'a>| (!matches!(term.view(), View::Variable(_))).then_some(term);
    if bound(term).is_none() {
        return Ok(vec![None; length]);
    }
    match term.as_list() {
        Some(items) if items.len() == length => Ok(items.map(bound).collect()),
        Some(items) => {
            let message = format!("{what} has length {}, not {length}", items.len());
            Err(Error::domain_error("grid", term.to_term(), &message))
        }
        // The conversion tells a partial list from what is no list.
        None => Vec::<crate::Uncopied>::from_term(term).map(|_| Vec::new()),
    }
}

/// The cells in reading order. `read` gives a bound cell's value, or else it is not one of `values`.
pub(super) fn cells<T>(
    rows: TermRef<'_>,
    side: usize,
    values: &str,
    read: impl Fn(TermRef<'_>) -> Option<T>,
) -> Result<Vec<Option<T>>> {
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(line(rows, side, "the list of rows")?) {
        let row =
            row.map_or_else(|| Ok(vec![None; side]), |row| line(row, side, &format!("row {number}")))?;
        for (column, cell) in (1..).zip(row) {
            let refusal = |cell: TermRef<'_>| {
                Error::domain_error(
                    "cell",
                    cell.to_term(),
                    &format!("row {number}, column {column}: {values}"),
                )
            };
            cells.push(cell.map(|cell| read(cell).ok_or_else(|| refusal(cell))).transpose()?);
        }
    }
    Ok(cells)
}

/// The list of rows. A cell that is `None` becomes a fresh variable.
pub(super) fn rows(side: usize, mut cell: impl FnMut(usize) -> Option<Term>) -> Term {
    Term::list((0..side).map(|row| Term::list((0..side).map(|column| cell(row * side + column).into()))))
}
