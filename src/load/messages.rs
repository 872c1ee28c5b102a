//! Exceptions in plain words.

use crate::machine::Machine;
use crate::syntax::{WriteOptions, write_term};
use crate::term::{Atom, Cell, Shape};

/// A term as `writeq/1` writes it, cut short if it is large.
pub(crate) fn written(m: &Machine, term: Cell) -> String {
    let options = WriteOptions { max_depth: 12, anonymous: true, ..WriteOptions::writeq() };
    let mut text = String::new();
    if write_term(&mut text, &m.store, &m.operators, term, &options).is_err() {
        text = "...".to_owned();
    }
    const LONGEST: usize = 400;
    if let Some((cut, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(cut.., "...");
    }
    text
}

/// An atom such as `not_less_than_zero` as words.
fn words(m: &Machine, term: Cell) -> String {
    match m.store.deref(term).as_atom() {
        Some(atom) => m.store.text(atom).replace('_', " "),
        None => written(m, term),
    }
}

/// What an expected type or domain is called after "expected".
fn expectation(m: &Machine, term: Cell) -> String {
    let name = words(m, term);
    match name.as_str() {
        "not less than zero" => "a number that is not negative".to_owned(),
        "callable" => "a goal".to_owned(),
        "evaluable" => "a number or an arithmetic function".to_owned(),
        "atomic" => "an atom, a number or a string".to_owned(),
        "compound" => "a compound term".to_owned(),
        "text" => name,
        _ => format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }),
    }
}

fn describe_formal(m: &Machine, formal: Cell) -> Option<String> {
    let (name, arguments) = match m.store.shape(formal) {
        Shape::Atom(name) => (name, &[][..]),
        Shape::Compound(name, arguments) => (name, arguments),
        _ => return None,
    };
    Some(match (m.store.text(name), arguments) {
        ("instantiation_error", []) => "arguments are not sufficiently instantiated".to_owned(),
        ("uninstantiation_error", &[found]) => {
            format!("expected an unbound variable, found `{}`", written(m, found))
        }
        (kind @ ("type_error" | "domain_error"), &[expected, found]) => {
            format!(
                "{}: expected {}, found `{}`",
                kind.replace('_', " "),
                expectation(m, expected),
                written(m, found)
            )
        }
        ("existence_error", &[kind, culprit, ..]) => match words(m, kind).as_str() {
            "procedure" => format!("unknown procedure {}", written(m, culprit)),
            "source sink" => format!("there is no file {}", written(m, culprit)),
            kind => format!("there is no {kind} {}", written(m, culprit)),
        },
        ("permission_error", &[action, kind, culprit]) => {
            format!("no permission to {} {} {}", words(m, action), words(m, kind), written(m, culprit))
        }
        ("representation_error", &[limit]) => format!("cannot represent this: {}", words(m, limit)),
        ("evaluation_error", &[cause]) => match words(m, cause).as_str() {
            "zero divisor" => "arithmetic error: division by zero".to_owned(),
            cause => format!("arithmetic error: {cause}"),
        },
        ("resource_error", &[resource]) => match words(m, resource).as_str() {
            "memory" => format!("out of memory: the limit is {} MiB", m.store.memory_limit >> 20),
            resource => format!("not enough resources: {resource}"),
        },
        ("syntax_error", &[cause]) => format!("syntax error: {}", words(m, cause)),
        ("io_error", &[action, stream]) => format!("cannot {} {}", words(m, action), written(m, stream)),
        ("format", &[cause]) => format!(
            "format error: {}",
            crate::builtins::arguments::text_of(&m.store, m.store.deref(cause)).ok()?
        ),
        _ => return None,
    })
}

/// One sentence about an exception that nothing caught.
pub(crate) fn describe(m: &Machine, ball: Cell) -> String {
    let described = m
        .store
        .matching(ball, Atom::ERROR)
        .and_then(|[formal, context]| Some((describe_formal(m, formal)?, context)));
    let Some((mut text, context)) = described else {
        return format!("unhandled exception: {}", written(m, ball));
    };
    if let Some([predicate, message]) = m.store.matching(context, Atom::CONTEXT) {
        if !predicate.is_variable() {
            let (module, indicator) = m.strip_module(predicate, Atom::SYSTEM);
            text =
                format!("{}: {text}", written(m, if module == Atom::SYSTEM { indicator } else { predicate }));
        }
        if let Ok(message) = crate::builtins::arguments::text_of(&m.store, message) {
            text = format!("{text} ({message})");
        }
    }
    text
}
