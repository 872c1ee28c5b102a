//! Takes apart facts and options, which are both a name with a few arguments.

use crate::puzzles::zebra::error::{Error, Result, describe, suggestion};
use crate::term::{TermRef, View};

/// The name and arguments of an atom or a compound term. More than a few arguments are never valid.
pub(crate) fn parts<'a>(term: TermRef<'a>, wanted: &str) -> Result<(&'a str, Vec<TermRef<'a>>)> {
    match term.view() {
        View::Atom(name) => Ok((name, Vec::new())),
        View::Compound(name, arguments) => Ok((name, arguments.take(8).collect())),
        _ => Err(Error::expected(wanted, term)),
    }
}

/// The error for a term that is none of the `usages`, each written as `name(Arguments)`.
pub(crate) fn unknown(what: &str, term: TermRef<'_>, usages: &[&str]) -> Error {
    let name = parts(term, what).map_or("", |(name, _)| name);
    let stem = |usage: &&str| usage.split('(').next().unwrap_or_default().to_owned();
    let advice = match usages.iter().find(|usage| stem(usage) == name) {
        Some(usage) => format!(": write {usage}"),
        None => suggestion(name, usages.iter().map(stem)),
    };
    Error::invalid(format!("unknown {what} {}{advice}", describe(term))).about(term)
}

pub(crate) fn text<'a>(term: TermRef<'a>) -> Result<&'a str> {
    match term.view() {
        View::Atom(text) | View::String(text) => Ok(text),
        _ => Err(Error::expected("an atom or a string", term)),
    }
}

pub(crate) fn boolean(term: TermRef<'_>) -> Result<bool> {
    term.as_atom().and_then(|name| name.parse().ok()).ok_or_else(|| Error::expected("true or false", term))
}
