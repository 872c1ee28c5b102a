//! Clauses that read well but do not say what their author meant.

use super::session::Loader;
use crate::compile::Goal;
use crate::machine::Machine;
use crate::syntax::{Diagnostic, Lexer, NamedVariable, Parsed, Source, Span, TokenKind};
use crate::term::{Atom, Cell, Functor};

/// The goals of a conjunction that is written without brackets, each with its place.
fn conjuncts(m: &Machine, parsed: &Parsed, mut term: Cell, mut span: Span) -> Vec<(Cell, Span)> {
    let mut goals = Vec::new();
    while let Some([first, rest]) = m.store.matching(term, Atom::COMMA) {
        let slot = m.store.cells().argument_range(term).0;
        let (Some(left), Some(right)) = (parsed.argument_span(slot), parsed.argument_span(slot + 1)) else {
            break;
        };
        goals.push((first, left));
        (term, span) = (rest, right);
    }
    goals.push((term, span));
    goals
}

/// The comma that follows a goal.
fn comma_after(source: &Source, goal: Span) -> Span {
    let mut lexer = Lexer::new(&source.text, goal.end, false);
    let mut tokens = std::iter::from_fn(|| lexer.token().ok()).take(8);
    tokens.find(|token| token.is(b',')).map_or(goal, |token| token.span)
}

fn as_atom(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// The error for a head that no clause can have, where its cause is known.
pub(super) fn bad_head(m: &mut Machine, parsed: &Parsed) -> Option<Diagnostic> {
    let head = Goal::split_clause(m.store.cells(), m.store.deref(parsed.term)).0;
    let source = Loader::session(m).span_source.clone();
    if let Some(NamedVariable { name, span, .. }) = parsed.variables.first().filter(|it| it.cell == head) {
        let message = format!("`{name}` starts with a capital, so it is a variable and cannot be defined");
        return Some(
            Diagnostic::error(&source, *span, message).with_hint(format!("write `{}`", as_atom(name))),
        );
    }
    let [(_, first), _, ..] = conjuncts(m, parsed, head, parsed.span)[..] else { return None };
    let message = "this comma joins two clauses: no permission to define (,)/2";
    let hint = "end each fact with a full stop, or write `:-` here if a rule was meant";
    Some(Diagnostic::error(&source, comma_after(&source, first), message).with_hint(hint))
}

/// Warns of a last goal that is laid out as the next clause would be, and that makes sense as one.
pub(super) fn warn_of_swallowed_fact(m: &mut Machine, parsed: &Parsed) {
    let Some([head, body]) = m.store.matching(parsed.term, Atom::NECK) else { return };
    let session = Loader::session(m);
    let (source, previous) = (session.span_source.clone(), session.previous);
    let text = &source.text;
    let indentation = |span| crate::syntax::indentation(text, span);
    let Some(margin) = indentation(parsed.span) else { return };
    let goals = conjuncts(m, parsed, body, parsed.span);
    let own = goals.iter().take_while(|(_, span)| indentation(*span) != Some(margin)).count();
    let (Some(&(_, last_own)), Some(&(fact, place))) = (goals[..own].last(), goals.get(own)) else { return };
    let cells = m.store.cells();
    let Some(functor) = cells.functor(fact).filter(|_| matches!(Goal::of(cells, fact), Goal::Plain)) else {
        return;
    };

    let is_apart = |variable: Cell| {
        parsed.variables.iter().all(|named| named.cell != variable || named.span.start >= place.start)
    };
    let stands_alone = goals[own..].iter().all(|(_, span)| indentation(*span) == Some(margin))
        && goals[own..].iter().all(|(goal, _)| m.store.variables(*goal).into_iter().all(is_apart));
    let name = m.store.text(functor.name());
    let next = Lexer::new(text, parsed.span.end, false).token().ok().map(|token| token.kind);
    let neighbours: [Option<Functor>; 2] = [cells.functor(head), previous.map(|id| m.database[id].functor)];
    let is_next_too = matches!(next, Some(TokenKind::Name(next)) if next == name);
    let follows_blank_line = text[last_own.end..place.start]
        .split_inclusive('\n')
        .any(|line| line.trim_start_matches([' ', '\t', '\r']) == "\n");
    let is_library = crate::library::documented(name, functor.arity()).is_some();
    let belongs = neighbours.contains(&Some(functor)) || is_next_too || follows_blank_line && !is_library;
    if stands_alone && belongs && functor.arity() > 0 {
        let message =
            format!("this comma makes line {} a goal of the rule, and not a fact", source.line(place.start));
        let hint = "end the rule with a full stop here, or indent that line if it is meant as a goal";
        Loader::report(
            m,
            Diagnostic::warning(&source, comma_after(&source, last_own), message).with_hint(hint),
        );
    }
}

/// Whether the text has this word as an atom with no arguments. Only so much of a large file is looked at.
fn has_atom(text: &str, near: Span, word: &str) -> bool {
    const REACH: usize = 1 << 14;
    let start = (near.start.saturating_sub(REACH)..).find(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let mut lines = text[start..].lines().scan(0, |read, line| {
        *read += line.len() + 1;
        (*read < 2 * REACH).then(|| line.split('%').next().unwrap_or(line))
    });
    lines.any(|code| {
        code.match_indices(word).any(|(at, _)| {
            let (before, after) = (code[..at].trim_end(), code[at + word.len()..].trim_start());
            before.ends_with(['(', ',', '[', '=']) && after.starts_with([')', ',', ']', '|', '.'])
        })
    })
}

pub(super) fn warn_of_singletons(m: &mut Machine, parsed: &Parsed) {
    let lonely: Vec<&NamedVariable> =
        parsed.variables.iter().filter(|v| v.occurrences == 1 && !v.name.starts_with('_')).collect();
    let Some(&NamedVariable { name, span, .. }) = lonely.first() else { return };
    let names: Vec<&str> = lonely.iter().map(|variable| variable.name.as_str()).collect();
    let message =
        format!("singleton variable{}: {}", if names.len() > 1 { "s" } else { "" }, names.join(", "));

    let source = Loader::session(m).span_source.clone();
    let is_word = |name: &str| name.chars().count() > 1 && name.chars().skip(1).any(char::is_lowercase);
    let others = parsed.variables.iter().take(64).map(|other| &other.name).filter(|other| *other != name);
    let alike = others
        .filter(|other| name.len() > 3 && name.len() < 64 && strsim::osa_distance(name, other) == 1)
        .find(|other| !other.ends_with(char::is_numeric) && !name.ends_with(char::is_numeric));
    let is_plain_fact = m.store.matching::<2>(parsed.term, Atom::NECK).is_none()
        && parsed.variables.iter().all(|variable| variable.occurrences == 1);
    let meant_as_atom = lonely.iter().take(8).find(|it| {
        is_word(&it.name) && (is_plain_fact || has_atom(&source.text, it.span, &as_atom(&it.name)))
    });
    let (span, hint) = match (alike, meant_as_atom) {
        (Some(other), _) => (*span, format!("is it the same as `{other}`? If not, write `_{name}`")),
        (None, Some(NamedVariable { name, span, .. })) => (
            *span,
            format!(
                "`{name}` starts with a capital, so it is a variable and matches anything;\n\
                 write `{}` or `'{name}'` for a name, or `_{name}` if a variable is meant",
                as_atom(name)
            ),
        ),
        (None, None) => {
            (*span, format!("a variable that occurs once is often misspelt; write `_{name}` if it is meant"))
        }
    };
    Loader::report(m, Diagnostic::warning(&source, span, message).with_hint(hint));
}
