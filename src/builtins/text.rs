//! Reading text from terms and making terms of it, for the builtins on atoms and strings.
//!
//! An argument that is already bound is compared as text, so `atom_concat(1, 2, 12)` holds, as in SWI-Prolog.

use std::borrow::Cow;

use super::arguments::{Argument, character_of, code_to_character, held_text, text_of};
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
    #[inline]
    pub fn build(self, store: &mut Store, text: &str) -> Fallible<Cell> {
        // The text is held twice until its buffer is dropped.
        store.reserve(2 * text.len())?;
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
#[inline(always)]
pub(crate) fn atomic_text<'a>(store: &'a Store, term: Cell, expected: &str) -> Fallible<Cow<'a, str>> {
    if term.is_compound() || term.is_variable() {
        return Err(Fault::expected(expected, term));
    }
    text_of(store, term)
}

/// The same, but under the flag `iso` a builtin for atoms takes nothing else.
#[inline(always)]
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
#[inline(always)]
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

/// Appends the text of a proper list that has only ASCII codes or only ASCII characters, and of the kind `form`
/// under the flag `iso`. Otherwise appends any part of it and returns `None`.
#[inline]
fn append_ascii_list(store: &Store, list: Cell, form: Form, iso: bool, out: &mut String) -> Option<()> {
    const MAX_LENGTH: usize = 1 << 16;
    let (cells, mut rest) = (store.cells(), list);
    let is_codes = if iso { form == Form::Codes } else { store.heads(list).next()?.is(Tag::Integer) };
    while rest.is(Tag::List) && out.len() < MAX_LENGTH {
        let item = cells.deref(cells.at(rest.index()));
        let code = if is_codes { item.as_small()? as u64 } else { item.as_atom()?.number().into() };
        out.push(char::from(u8::try_from(code).ok().filter(u8::is_ascii)?));
        rest = cells.deref(cells.at(rest.index() + 1));
    }
    (rest == Cell::NIL).then_some(())
}

/// Appends the text of a dereferenced atom, string or small integer.
#[inline]
pub(crate) fn append_simple(store: &Store, term: Cell, out: &mut String) -> Option<()> {
    match term.as_small() {
        Some(value) => crate::syntax::write_integer(out, value),
        None => out.push_str(held_text(store, term).filter(|text| text.len() < 1 << 12)?),
    }
    Some(())
}

/// Binds an unbound variable to the text that `fill` writes, in this form. `None` where `fill` gives up.
///
/// This is the quick way for the common cases of a builtin, and leaves errors and the rest to its general one.
#[inline(always)]
pub(crate) fn bind_text(
    m: &mut Machine,
    variable: Cell,
    form: Form,
    fill: impl FnOnce(&Store, &mut String) -> Option<()>,
) -> Option<bool> {
    variable.is_variable().then_some(())?;
    m.store.with_text_buffer(|store, text| {
        fill(store, text)?;
        let term = form.build(store, text).ok()?;
        store.bind(variable, term);
        Some(true)
    })
}

/// [`bind_text`] to the text of an atom, a string or a small integer.
pub(crate) fn bind_converted(m: &mut Machine, variable: Cell, form: Form, term: Cell) -> Option<bool> {
    bind_text(m, variable, form, |store, text| append_simple(store, term, text))
}

/// [`bind_text`] to the text of a list of the kind `kind`.
pub(crate) fn bind_spelled(
    m: &mut Machine,
    variable: Cell,
    form: Form,
    list: Cell,
    kind: Form,
) -> Option<bool> {
    let iso = m.flags.iso;
    bind_text(m, variable, form, |store, text| append_ascii_list(store, list, kind, iso, text))
}

/// The small integer that a list spells with nothing but digits.
#[inline]
pub(crate) fn spelled_natural(m: &mut Machine, list: Cell, kind: Form) -> Option<Cell> {
    let iso = m.flags.iso;
    m.store.with_text_buffer(|store, text| {
        append_ascii_list(store, list, kind, iso, text).filter(|()| (1..=18).contains(&text.len()))?;
        let digit = |value: i64, code: u8| code.is_ascii_digit().then(|| 10 * value + i64::from(code - b'0'));
        text.bytes().try_fold(0, digit).map(Cell::small)
    })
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
