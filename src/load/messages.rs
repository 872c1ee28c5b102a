//! Exceptions in plain words.

use super::loader::Loader;
use super::naming::written;
use super::{libraries, suggestions};
use crate::builtins::arguments::Text;
use crate::builtins::declarations::Indicator;
use crate::builtins::halting::{halt_after_message, write_message};
use crate::machine::Machine;
use crate::syntax::{DiagnosticKind, Severity, head, text_of};
use crate::term::{Atom, Attributes, Cell, Fallible, Shape};

/// The program's own words for a message, cut short if they would fill many screens.
fn shortened(text: &str) -> String {
    let kept = head(text, 1 << 16);
    if kept.len() < text.len() { format!("{kept}...") } else { text.to_owned() }
}

/// An atom such as `not_less_than_zero` as words.
fn words(m: &Machine, term: Cell) -> String {
    match m.store.deref(term).as_atom() {
        Some(atom) => shortened(m.store.text(atom)).replace('_', " "),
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
        "[]" => "one character".to_owned(),
        _ => format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }),
    }
}

pub(super) fn describe_absence(m: &Machine, kind: &str, culprit: Cell) -> String {
    let name = written(m, culprit);
    match kind {
        "procedure" => match suggestions::for_unknown(m, culprit) {
            Some(advice) => format!("unknown procedure {name} ({advice})"),
            None => format!("unknown procedure {name}"),
        },
        "matching rule" => format!("no rule matches {name}"),
        "source sink" if libraries::name_in(m, culprit).is_some() => format!("cannot load {name}"),
        "source sink" => format!("there is no file {name}"),
        _ => format!("there is no {kind} {name}"),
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
        ("existence_error", &[kind, ball]) if words(m, kind) == "reset" => {
            format!("no call of reset/3 takes the ball `{}`", written(m, ball))
        }
        ("existence_error", &[kind, culprit, ..]) => describe_absence(m, &words(m, kind), culprit),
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
        ("host_error", &[message, _]) => shortened(&text_of(&m.store, m.store.deref(message)).ok()?),
        ("system_error", []) => "system error".to_owned(),
        ("syntax_error", &[cause]) => match m.store.shape(cause) {
            Shape::Compound(name, &[_]) if m.store.text(name) == "json" => "syntax error in JSON".to_owned(),
            _ => format!("syntax error: {}", words(m, cause)),
        },
        ("assertion_error", &[reason, goal]) => {
            let goal = written(m, m.strip_module(goal, Atom::USER).1);
            match m.store.deref(reason).as_atom() {
                Some(_) => format!("the assertion `{goal}` failed"),
                None => format!("the assertion `{goal}` raised {}", written(m, reason)),
            }
        }
        ("determinism_error", &[goal, _, found, _]) if m.store.view(found).as_atom() == Some("nondet") => {
            format!("`{}` had to be deterministic, and left a choicepoint", written(m, goal))
        }
        ("determinism_error", &[goal, ..]) => format!("`{}` had to succeed, and failed", written(m, goal)),
        ("occurs_check", &[variable, term]) => {
            format!("`{}` cannot be `{}`, which contains it", written(m, variable), written(m, term))
        }
        ("io_error", &[action, stream]) => format!("cannot {} {}", words(m, action), written(m, stream)),
        ("format_argument_type", &[letter, found]) => {
            format!("format error: ~{} cannot write `{}`", words(m, letter), written(m, found))
        }
        ("format", &[cause]) => {
            format!("format error: {}", shortened(&text_of(&m.store, m.store.deref(cause)).ok()?))
        }
        _ => return None,
    })
}

/// Whether an indicator names one of the library's helpers, which would mean nothing to the reader.
fn is_private(m: &Machine, indicator: Cell) -> bool {
    Indicator::in_module(m, indicator, Atom::USER).is_ok_and(|Indicator { module, functor }| {
        let mut namesakes = m.catalogue().articles(m.store.text(functor.name()), functor.arity()).peekable();
        module == Atom::SYSTEM && namesakes.peek().is_some() && namesakes.all(|article| article.private)
    })
}

/// One sentence about an exception that nothing caught.
pub(crate) fn describe(m: &Machine, ball: Cell) -> String {
    if m.store.view(ball).as_atom() == Some("$aborted") {
        return "the program called abort".to_owned();
    }
    let described = m
        .store
        .matching(ball, Atom::ERROR)
        .and_then(|[formal, context]| Some((describe_formal(m, formal)?, context)));
    let Some((mut text, context)) = described else {
        return format!("unhandled exception: {}", written(m, ball));
    };
    if let Some([predicate, message]) = m.store.matching(context, Atom::CONTEXT) {
        if !predicate.is_variable() && !is_private(m, predicate) {
            let (module, indicator) = m.strip_module(predicate, Atom::SYSTEM);
            text =
                format!("{}: {text}", written(m, if module == Atom::SYSTEM { indicator } else { predicate }));
        }
        if let Ok(message) = text_of(&m.store, message) {
            text = format!("{text} ({})", shortened(&message));
        }
    }
    text
}

/// %! exception_text(@Ball, -Text) is det.
/// @private
pub(crate) fn exception_text(m: &mut Machine, ball: Cell, text: Cell) -> bool {
    let described = m.store.string(&describe(m, ball));
    m.unify(text, described)
}

/// Shows a message at the goal that raised it, if it is that of the latest error and the goal can be found.
fn show_with_place(m: &mut Machine, ball: Cell, message: &str) -> bool {
    let ball = m.store.flatten(ball, Attributes::Keep).ok();
    let incident = m.take_incident().filter(|incident| ball.is_some() && incident.ball == ball);

    let error = incident.and_then(|incident| super::diagnose(m, &incident, message, None));
    error.inspect(|error| Loader::show(m, error)).is_some()
}

/// %! show_message(+Kind, @Message, +Text) is det.
/// An error or a warning that a directive gives is shown with the directive's place.
/// @private
pub(crate) fn show_message(m: &mut Machine, kind: Cell, message: Cell, Text(text): Text) -> Fallible<()> {
    let (severity, prefix) = match kind.as_atom().map(|kind| m.store.text(kind)) {
        Some("error") => (Some(Severity::Error), "error: "),
        Some("warning") => (Some(Severity::Warning), "warning: "),
        Some("help" | "banner" | "query") => (None, ""),
        _ => (None, "% "),
    };
    let text = text.trim_end();

    match severity {
        Some(severity) if Loader::is_in_directive(m) => {
            let diagnostic = Loader::remark(m, severity, DiagnosticKind::ProgramMessage, shortened(text));
            Loader::announce(m, diagnostic);
        }
        Some(Severity::Error) if show_with_place(m, message, text) => {}
        _ => {
            let mut line = prefix.to_owned();
            m.store.append(&mut line, text)?;
            line.push('\n');
            match severity {
                Some(severity) => write_message(m, severity, &line),
                None => m.write_error(&line),
            }
        }
    }
    halt_after_message(m)
}
