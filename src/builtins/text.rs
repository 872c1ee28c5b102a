//! Reading text from terms and making terms of it, for the builtins on atoms and strings.
//!
//! An argument that is already bound is compared as text, so `atom_concat(1, 2, 12)` holds, as in SWI-Prolog.

use std::borrow::Cow;

use super::arguments::{Argument, character_of, code_to_character, text_of};
use crate::machine::Machine;
use crate::term::{Cell, Fallible, Fault, Shape, Store, Tag};

/// The four ways to hold text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Atom,
    String,
    Chars,
    Codes,
}

impl Form {
    pub fn build(self, store: &mut Store, text: &str) -> Fallible<Cell> {
        store.reserve(text.len())?;
        store.watch.spend(text.len() / 8)?;
        match self {
            Self::Atom => Ok(store.atom(text)),
            Self::String => Ok(store.string(text)),
            Self::Chars => store.chars(text),
            Self::Codes => store.codes(text),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Atom => "atom",
            Self::String => "string",
            Self::Chars | Self::Codes => "list",
        }
    }
}

/// The text of a dereferenced atom, number or string. Anything else is not of the type `expected`.
#[inline]
pub(crate) fn atomic_text<'a>(store: &'a Store, term: Cell, expected: &str) -> Fallible<Cow<'a, str>> {
    if term.is_compound() || term.is_variable() {
        return Err(Fault::expected(expected, term));
    }
    text_of(store, term)
}

/// The same, but under the flag `iso` a builtin for atoms takes nothing else.
#[inline]
pub(crate) fn operand_text<'a>(
    m: &'a Machine,
    term: Cell,
    form: Form,
    expected: &str,
) -> Fallible<Cow<'a, str>> {
    if m.flags.iso && form == Form::Atom && !term.is(Tag::Atom) {
        return Err(Fault::expected("atom", term));
    }
    atomic_text(&m.store, term, expected)
}

/// Any text, where `[]` is the empty list of characters.
pub(crate) fn string_text(store: &Store, term: Cell) -> Fallible<Cow<'_, str>> {
    if term == Cell::NIL { Ok("".into()) } else { text_of(store, term) }
}

/// The number of characters in `text`, which is that of the dereferenced `term`.
#[inline]
pub(crate) fn length_of(store: &Store, term: Cell, text: &str) -> usize {
    match term.as_atom() {
        Some(atom) if !text.is_empty() => store.atoms.length(atom),
        _ => store.cells().string(term).map_or_else(|| text.chars().count(), |(_, length)| length),
    }
}

/// The text of a complete list of characters or of codes. Outside the standard either kind will do, or a string.
pub(crate) fn list_text(m: &Machine, list: Cell, form: Form) -> Fallible<String> {
    if let (Shape::String(text), false) = (m.store.shape(list), m.flags.iso) {
        return Ok(text.to_owned());
    }
    let items = m.store.items(list)?;
    if items.iter().any(|item| item.is_variable()) {
        return Err(Fault::instantiation());
    }
    let form = match items.first() {
        Some(first) if !m.flags.iso && first.is(Tag::Integer) => Form::Codes,
        Some(first) if !m.flags.iso && first.is(Tag::Atom) => Form::Chars,
        _ => form,
    };
    items.into_iter().map(|item| list_item(m, item, form)).collect()
}

/// One item of a list of characters or of codes.
pub(crate) fn list_item(m: &Machine, item: Cell, form: Form) -> Fallible<char> {
    match (form, item.as_small()) {
        (Form::Codes, Some(code)) if m.flags.iso => code_to_character(code),
        (Form::Codes, None) if m.flags.iso => {
            i64::read(m, item).map_or_else(|_| Err(Fault::type_error("integer", item)), code_to_character)
        }
        (Form::Codes, code) => code
            .and_then(|code| code_to_character(code).ok())
            .ok_or_else(|| Fault::type_error("character_code", item)),
        _ => character_of(&m.store, item).ok_or_else(|| Fault::type_error("character", item)),
    }
}

/// Unifies `term` with text in this form, or compares the two if it is text already.
pub(crate) fn unify_text(m: &mut Machine, term: Cell, text: &str, form: Form) -> Fallible<bool> {
    let term = m.store.deref(term);
    let is_list = matches!(form, Form::Chars | Form::Codes);
    if !term.is_variable() && !is_list {
        let given = if form == Form::String { string_text(&m.store, term) } else { text_of(&m.store, term) };
        return Ok(given.is_ok_and(|given| given == text));
    }
    if !term.is_variable() {
        if let Some(given) = list_text(m, term, form).ok().filter(|_| !m.flags.iso) {
            return Ok(given == text);
        }
        m.store.check_partial_list(term)?;
        if m.flags.iso {
            let mut known = m.store.heads(term).filter(|item| !item.is_variable());
            known.try_for_each(|item| list_item(m, item, form).map(drop))?;
        }
    }
    let built = form.build(&mut m.store, text)?;
    Ok(m.unify(term, built))
}
