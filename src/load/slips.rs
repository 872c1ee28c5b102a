//! Clauses that read well but do not say what their author meant.

use super::session::Loader;
use crate::compile::Goal;
use crate::database::Definition;
use crate::machine::Machine;
use crate::syntax::{Diagnostic, Lexer, NamedVariable, Parsed, Source, Span, TokenKind, is_alphanumeric};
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
    let message = match m.store.cells().functor(head).map(Functor::parts) {
        Some((Atom::EQUAL, 2)) => Some("no permission to define (=)/2: a rule is not an equation"),
        Some((Atom::COLON, 2)) if m.store.cells().argument(head, 0).is_compound() => {
            Some("a module's name must be an atom")
        }
        _ => None,
    };
    if let Some(message) = message {
        let hint = "write `:-`, with no space in it, between the head of a rule and its body";
        return Some(Diagnostic::error(&source, parsed.span, message).with_hint(hint));
    }
    let [(_, first), _, ..] = conjuncts(m, parsed, head, parsed.span)[..] else { return None };
    let message = "this comma joins two clauses: no permission to define (,)/2";
    let hint = "end each fact with a full stop, or write `:-` here for a rule, or `?-` in front for a query";
    Some(Diagnostic::error(&source, comma_after(&source, first), message).with_hint(hint))
}

/// Warns of a last goal that is laid out as the next clause would be, and that makes sense as one.
pub(super) fn warn_of_swallowed_fact(m: &mut Machine, parsed: &Parsed) {
    let Some([head, body]) = m.store.matching(parsed.term, Atom::NECK) else { return };
    let source = Loader::session(m).span_source.clone();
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
    let is_next_too = || {
        let mut lexer = Lexer::new(text, parsed.span.end, false);
        let mut tokens = std::iter::from_fn(|| lexer.token().ok().map(|token| token.kind));
        let ends_it = |kind: &TokenKind<'_>| {
            matches!(kind, TokenKind::Variable(_) | TokenKind::FullStop | TokenKind::EndOfText)
        };
        tokens.next() == Some(TokenKind::Name(name.into()))
            && tokens.find(|kind| ends_it(kind) || *kind == TokenKind::Name(":-".into()))
                == Some(TokenKind::FullStop)
    };
    let is_library = crate::catalogue::documented(name, functor.arity()).is_some();
    let is_undefined = || {
        let is_name = |rest: &str| !rest.starts_with(is_alphanumeric);
        let others = text.match_indices(name).map(|(at, _)| Span::new(at, at + name.len()));
        let mut others = others.filter(|other| !(parsed.span.start..parsed.span.end).contains(&other.start));
        let defines = |other: Span| {
            let rest = &text[other.end..];
            is_name(rest) && indentation(other) == Some(margin) || rest.starts_with('/')
        };
        !m.database.namesakes(functor).iter().any(|&id| m.database[id].definition() != Definition::Undefined)
            && !others.any(defines)
    };
    let is_among_its_own = || functor.arity() > 0 && (cells.functor(head) == Some(functor) || is_next_too());
    if stands_alone && (is_among_its_own() || !is_library && is_undefined()) {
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
    let start =
        (near.start.saturating_sub(REACH)..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(0);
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
    let is_word = |name: &str| {
        name.chars().count() > 1 && name.chars().skip(1).all(|it| it.is_lowercase() || it == '_')
    };
    let is_index = |last: char| last.is_numeric() || last.is_uppercase();
    let others = parsed.variables.iter().take(64).map(|other| &other.name).filter(|other| *other != name);
    let alike = others
        .filter(|other| name.len() > 3 && name.len() < 64 && strsim::osa_distance(name, other) == 1)
        .find(|other| !other.ends_with(is_index) && !name.ends_with(is_index));
    let is_plain_fact = m.store.matching::<2>(parsed.term, Atom::NECK).is_none()
        && parsed.variables.iter().all(|variable| variable.occurrences == 1);
    let meant_as_atom = lonely.iter().take(8).find(|it| {
        let is_compared = Span::new(0, it.span.start).of(&source.text).trim_end().ends_with('=');
        is_word(&it.name)
            && (is_plain_fact || is_compared || has_atom(&source.text, it.span, &as_atom(&it.name)))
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
