//! The ISO errors that [`Error`] has no constructor for.

use crate::{Error, Term};

/// `error(Formal, context(_, Message))`
pub(super) fn iso_error(formal: Term, message: String) -> Error {
    let context = Term::compound("context", [Term::variable("_"), message.into()]);
    Error::throw(Term::compound("error", [formal, context]))
}
