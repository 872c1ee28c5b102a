//! Strings: converting them to and from other text, and splitting them.

use smallvec::SmallVec;

use super::arguments::Argument;
use super::atoms::{change_case, spell_out};
use super::characters::{CharacterSet, to_lower, to_upper};
use super::text::{length_of, nil_as_empty, unify_converted, unify_written};
use crate::machine::Machine;
use crate::syntax::{Form, append_text, parse_number, text_of};
use crate::term::{Cell, Fallible, Fault, Number, Store, saturating_size};

/// Any text, where `[]` is the empty list of characters. It is checked only when it is read.
pub(crate) struct AnyText(pub Cell);

impl Argument for AnyText {
    #[inline(always)]
    fn read(_: &Machine, term: Cell) -> Fallible<Self> {
        Ok(Self(nil_as_empty(term)))
    }
}

/// The same, but not a number.
pub(crate) struct NonNumericText(Cell);

impl Argument for NonNumericText {
    #[inline(always)]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        match m.store.cells().number(term) {
            Some(_) => Err(Fault::type_error("text", term)),
            None => Ok(Self(nil_as_empty(term))),
        }
    }
}

/// %! string_length(+Text, -Length) is det.
/// Length is the number of characters in Text.
pub(crate) fn string_length(m: &mut Machine, AnyText(text): AnyText, length: Cell) -> Fallible<bool> {
    let own = length_of(&m.store, text, &text_of(&m.store, text)?);
    Ok(m.unify(length, Cell::count(own)))
}

fn string_and_list(m: &mut Machine, string: Cell, list: Cell, form: Form) -> Fallible<bool> {
    if string.is_variable() {
        return spell_out(m, string, Form::String, list, form);
    }
    unify_converted(m, list, form, nil_as_empty(string))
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
    if atom.is_variable() {
        return unify_converted(m, atom, Form::Atom, nil_as_empty(string));
    }
    unify_converted(m, string, Form::String, atom)
        .map_err(|fault| if fault.is_limit() { fault } else { Fault::type_error("atom", atom) })
}

/// %! string_to_atom(?String, ?Atom) is det.
/// The two have the same text.
pub(crate) fn string_to_atom(m: &mut Machine, string: Cell, atom: Cell) -> Fallible<bool> {
    if string.is_variable() {
        return atom_string(m, atom, string);
    }
    unify_converted(m, atom, Form::Atom, nil_as_empty(string))
}

/// %! text_to_string(+Text, -String) is det.
/// String has the text of an atom, a string, or a list of characters or of codes.
pub(crate) fn text_to_string(
    m: &mut Machine,
    NonNumericText(text): NonNumericText,
    string: Cell,
) -> Fallible<bool> {
    unify_converted(m, string, Form::String, text)
}

/// %! number_string(?Number, ?String) is semidet.
/// String spells Number. It fails if String spells no number.
pub(crate) fn number_string(m: &mut Machine, number: Cell, AnyText(string): AnyText) -> Fallible<bool> {
    if string.is_variable() {
        return Number::read(m, number).and_then(|_| unify_converted(m, string, Form::String, number));
    }
    let read = parse_number(&text_of(&m.store, string)?, m.env.flags.iso);
    Ok(read.is_some_and(|value| m.unify_number(number, &value)))
}

/// %! string_code(+Index, +Text, -Code) is semidet.
/// Code is that of the character of Text at Index, counting from 1. It fails if there is none.
pub(crate) fn string_code(m: &mut Machine, index: i64, AnyText(text): AnyText, code: Cell) -> Fallible<bool> {
    let index = (index >= 0).then(|| saturating_size(index));
    let index = index.ok_or_else(|| Fault::domain("not_less_than_zero", m.argument(0)))?;
    let own = text_of(&m.store, text)?;
    let found = match index.checked_sub(1) {
        None => None,
        Some(offset) if length_of(&m.store, text, &own) == own.len() => {
            own.as_bytes().get(offset).map(|&byte| byte.into())
        }
        Some(offset) => own[m.store.byte_offset(text, &own, offset)..].chars().next(),
    };
    Ok(found.is_some_and(|character| m.unify(code, Cell::count(character as usize))))
}

/// %! get_string_code(+Index, +Text, -Code) is det.
/// As `string_code/3`, but an Index outside Text is a domain error.
pub(crate) fn get_string_code(
    m: &mut Machine,
    index: i64,
    AnyText(text): AnyText,
    code: Cell,
) -> Fallible<bool> {
    let length = length_of(&m.store, text, &text_of(&m.store, text)?);
    if index < 1 || saturating_size(index) > length {
        let range = m.store.named("range", &[1, length].map(Cell::count));
        let formal = m.store.named("domain_error", &[range, m.argument(0)]);
        let context = m.store.variable();
        return Err(Fault::throw(m.store.named("error", &[formal, context])));
    }
    string_code(m, index, AnyText(text), code)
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

/// A text without the padding at either end.
#[inline(always)]
pub(crate) fn trim<'a>(text: &'a str, padding: &CharacterSet) -> &'a str {
    text.trim_matches(|character| padding.contains(character))
}

/// %! split_string(+Text, +Separators, +Padding, -Fields) is det.
/// Splits Text at each of the characters in Separators, and trims those in Padding from each field. Separators
/// that are also padding count as one when they stand together.
pub(crate) fn split_string(
    m: &mut Machine,
    NonNumericText(text): NonNumericText,
    NonNumericText(separators): NonNumericText,
    NonNumericText(padding): NonNumericText,
    fields: Cell,
) -> Fallible<bool> {
    let list = m.store.with_text_buffer(|store, whole| {
        append_text(store, text, whole)?;
        let (separators, padding) = (CharacterSet::of(store, separators)?, CharacterSet::of(store, padding)?);
        split(store, whole, &separators, &padding)
    })?;
    Ok(m.unify(fields, list))
}

fn split(store: &mut Store, text: &str, separators: &CharacterSet, padding: &CharacterSet) -> Fallible<Cell> {
    let (mut rest, mut found) = (trim(text, padding), SmallVec::<[Cell; 16]>::new());
    loop {
        let end = rest.char_indices().find(|&(_, character)| separators.contains(character));
        let field = end.map_or(rest, |(offset, _)| &rest[..offset]);
        found.push(Form::String.build(store, trim(field, padding))?);
        store.reserve(size_of_val(&found[..]))?;
        let Some((offset, separator)) = end else { break };
        rest = &rest[offset + separator.len_utf8()..];
        if padding.contains(separator) {
            rest = rest.trim_start_matches(|character| padding.contains(character));
        }
    }
    store.list_of(found.len(), |position| found[position], Cell::NIL)
}

/// %! single_spaced(+Text, -String) is det.
/// @private
pub(crate) fn single_spaced(m: &mut Machine, AnyText(text): AnyText, string: Cell) -> Fallible<bool> {
    unify_written(m, string, Form::String, |store, spaced| {
        let (text, mut is_after_space) = (text_of(store, text)?, false);
        store.reserve(text.len())?;

        for character in text.chars() {
            if !character.is_whitespace() {
                spaced.extend((is_after_space && !spaced.is_empty()).then_some(' '));
                spaced.push(character);
            }
            is_after_space = character.is_whitespace();
        }
        Ok(())
    })
}

/// %! stop_list(+Text, -List) is det.
/// List is Text if that is a list, of characters or of codes, and otherwise has its codes.
/// @private
pub(crate) fn stop_list(m: &mut Machine, text: Cell, list: Cell) -> Fallible<bool> {
    if text.is_compound() { Ok(m.unify(list, text)) } else { string_codes(m, text, list) }
}
