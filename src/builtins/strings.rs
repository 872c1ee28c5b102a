//! Strings: converting them to and from other text, and splitting them.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::arguments::{Argument, Text};
use super::atoms::{change_case, spell_number};
use super::characters::{to_lower, to_upper};
use super::text::{Form, bind_converted, bind_spelled, length_of, list_text, string_text, unify_text};
use crate::machine::Machine;
use crate::syntax::parse_number;
use crate::term::{Cell, Fallible, Fault, Store};

/// %! string_length(+Text, -Length) is det.
/// Length is the number of characters in Text.
pub(crate) fn string_length(m: &mut Machine, text: Cell, length: Cell) -> Fallible<bool> {
    let own = length_of(&m.store, text, &string_text(&m.store, text)?);
    Ok(m.unify(length, Cell::count(own)))
}

fn string_and_list(m: &mut Machine, string: Cell, list: Cell, form: Form) -> Fallible<bool> {
    let quickly = match string {
        Cell::NIL => None,
        _ if string.is_variable() => bind_spelled(m, string, Form::String, list, form),
        _ => bind_converted(m, list, form, string),
    };
    if let Some(unified) = quickly {
        return Ok(unified);
    }
    if string.is_variable() {
        let text = list_text(m, list, form)?;
        return unify_text(m, string, &text, Form::String);
    }
    let text = string_text(&m.store, string)?.into_owned();
    unify_text(m, list, &text, form)
}

/// %! string_chars(?String, ?Characters) is det.
/// Characters is the list of the characters of String.
pub(crate) fn string_chars(m: &mut Machine, string: Cell, list: Cell) -> Fallible<bool> {
    string_and_list(m, string, list, Form::Chars)
}

/// %! string_codes(?String, ?Codes) is det.
/// Codes is the list of the character codes of String.
pub(crate) fn string_codes(m: &mut Machine, string: Cell, list: Cell) -> Fallible<bool> {
    string_and_list(m, string, list, Form::Codes)
}

/// %! atom_string(?Atom, ?String) is det.
/// The two have the same text.
pub(crate) fn atom_string(m: &mut Machine, atom: Cell, string: Cell) -> Fallible<bool> {
    let quickly = match string {
        Cell::NIL => None,
        _ if atom.is_variable() => bind_converted(m, atom, Form::Atom, string),
        _ => bind_converted(m, string, Form::String, atom),
    };
    if let Some(unified) = quickly {
        return Ok(unified);
    }
    if atom.is_variable() {
        let text = string_text(&m.store, string)?.into_owned();
        return unify_text(m, atom, &text, Form::Atom);
    }
    let Text(text) = Text::read(m, atom).map_err(|_| Fault::type_error("atom", atom))?;
    unify_text(m, string, &text, Form::String)
}

/// %! string_to_atom(?String, ?Atom) is det.
/// The two have the same text.
pub(crate) fn string_to_atom(m: &mut Machine, string: Cell, atom: Cell) -> Fallible<bool> {
    if string.is_variable() {
        return atom_string(m, atom, string);
    }
    let text = string_text(&m.store, string)?.into_owned();
    unify_text(m, atom, &text, Form::Atom)
}

/// Text that is not a number.
#[inline(always)]
fn words(store: &Store, term: Cell) -> Fallible<Cow<'_, str>> {
    if store.cells().number(term).is_some() {
        return Err(Fault::type_error("text", term));
    }
    string_text(store, term)
}

/// %! text_to_string(+Text, -String) is det.
/// String has the text of an atom, a string, or a list of characters or of codes.
pub(crate) fn text_to_string(m: &mut Machine, text: Cell, string: Cell) -> Fallible<bool> {
    let text = words(&m.store, text)?.into_owned();
    unify_text(m, string, &text, Form::String)
}

/// %! number_string(?Number, ?String) is semidet.
/// String spells Number. It fails if String spells no number.
pub(crate) fn number_string(m: &mut Machine, number: Cell, string: Cell) -> Fallible<bool> {
    if string.is_variable() {
        return spell_number(m, number, string, Form::String);
    }
    let read = parse_number(&string_text(&m.store, string)?, m.flags.iso);
    Ok(read.is_some_and(|value| m.unify_number(number, &value)))
}

/// %! string_code(+Index, +Text, -Code) is semidet.
/// Code is that of the character of Text at Index, counting from 1. It fails if there is none.
pub(crate) fn string_code(m: &mut Machine, index: i64, text: Cell, code: Cell) -> Fallible<bool> {
    let index = usize::try_from(index).map_err(|_| Fault::domain("not_less_than_zero", m.argument(0)))?;
    let own = string_text(&m.store, text)?;
    let found = match index.checked_sub(1) {
        None => None,
        Some(offset) if length_of(&m.store, text, &own) == own.len() => {
            own.as_bytes().get(offset).map(|&byte| byte.into())
        }
        Some(offset) => own[m.store.byte_offset(text, &own, offset)..].chars().next(),
    };
    Ok(found.is_some_and(|character| m.unify(code, Cell::count(character as usize))))
}

/// %! string_upper(+Text, -Upper) is det.
/// Upper is the string of Text in capitals.
pub(crate) fn string_upper(m: &mut Machine, text: Cell, upper: Cell) -> Fallible<bool> {
    change_case(m, text, upper, to_upper, Form::String)
}

/// %! string_lower(+Text, -Lower) is det.
/// Lower is the string of Text in small letters.
pub(crate) fn string_lower(m: &mut Machine, text: Cell, lower: Cell) -> Fallible<bool> {
    change_case(m, text, lower, to_lower, Form::String)
}

/// A set of characters that is quick to ask, however long the text it was made from.
struct CharacterSet {
    ascii: u128,
    others: Vec<char>,
}

impl CharacterSet {
    fn of(text: &str) -> Self {
        let ascii = text.bytes().filter(u8::is_ascii).fold(0, |set, code| set | 1 << code);
        let mut others: Vec<char> = text.chars().filter(|character| !character.is_ascii()).collect();
        others.sort_unstable();
        Self { ascii, others }
    }

    #[inline]
    fn contains(&self, character: char) -> bool {
        if character.is_ascii() {
            self.ascii >> character as u32 & 1 == 1
        } else {
            self.others.binary_search(&character).is_ok()
        }
    }
}

/// %! split_string(+Text, +Separators, +Padding, -Fields) is det.
/// Splits Text at each of the characters in Separators, and trims those in Padding from each field. Separators
/// that are also padding count as one when they stand together.
pub(crate) fn split_string(
    m: &mut Machine,
    text: Cell,
    separators: Cell,
    padding: Cell,
    fields: Cell,
) -> Fallible<bool> {
    let text = words(&m.store, text)?.into_owned();
    let separators = CharacterSet::of(&words(&m.store, separators)?);
    let padding = CharacterSet::of(&words(&m.store, padding)?);
    let is_padding = |character| padding.contains(character);
    let (mut rest, mut found) = (text.trim_matches(is_padding), SmallVec::<[Cell; 16]>::new());
    loop {
        let end = rest.char_indices().find(|&(_, character)| separators.contains(character));
        let field = end.map_or(rest, |(offset, _)| &rest[..offset]);
        found.push(Form::String.build(&mut m.store, field.trim_matches(is_padding))?);
        m.store.reserve(found.len() * 3 * size_of::<Cell>())?;
        m.store.watch.spend(8)?;
        let Some((offset, separator)) = end else { break };
        rest = &rest[offset + separator.len_utf8()..];
        if is_padding(separator) {
            rest = rest.trim_start_matches(is_padding);
        }
    }
    let list = m.store.list(&found);
    Ok(m.unify(fields, list))
}

/// %! single_spaced(+Text, -String) is det.
/// @private
pub(crate) fn single_spaced(m: &mut Machine, text: Cell, string: Cell) -> Fallible<bool> {
    let text = string_text(&m.store, text)?;
    let mut spaced = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        spaced.extend([if spaced.is_empty() { "" } else { " " }, word]);
    }
    unify_text(m, string, &spaced, Form::String)
}
