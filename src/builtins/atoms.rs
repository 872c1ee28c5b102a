//! Atoms and numbers as text: their length, their characters and their case.

use super::arguments::{Argument, Integer, Natural, Out, text_of};
use super::text::{
    Form, atomic_text, bind_converted, bind_spelled, length_of, list_item, list_text, operand_text,
    spelled_natural, unify_text,
};
use crate::machine::Machine;
use crate::syntax::{parse_number, read_number};
use crate::term::{Atom, Cell, Fallible, Fault, Number, Shape};

/// %! atom_length(+Text, ?Length) is det.
/// True when Length is the number of characters in Text.
/// @iso
pub(crate) fn atom_length(m: &mut Machine, text: Cell, length: Cell) -> Fallible<bool> {
    if m.flags.iso {
        Atom::read(m, text)?;
        Out::<Natural>::read(m, length)?;
    }
    let own = length_of(&m.store, text, &text_of(&m.store, text)?);
    Out::<Integer>::read(m, length)?;
    Ok(m.unify(length, Cell::count(own)))
}

fn atom_and_list(m: &mut Machine, atom: Cell, list: Cell, form: Form) -> Fallible<bool> {
    let quickly = match atom.is_variable() {
        true => bind_spelled(m, atom, Form::Atom, list, form),
        false if !m.flags.iso || atom.as_atom().is_some() => bind_converted(m, list, form, atom),
        false => None,
    };
    if let Some(unified) = quickly {
        return Ok(unified);
    }
    if atom.is_variable() {
        let text = list_text(m, list, form)?;
        return unify_text(m, atom, &text, Form::Atom);
    }
    let text = operand_text(m, atom, Form::Atom, "atom")?.into_owned();
    unify_text(m, list, &text, form)
}

/// %! atom_chars(?Atom, ?Characters) is det.
/// Characters is the list of the characters of Atom, each an atom itself.
/// @iso
pub(crate) fn atom_chars(m: &mut Machine, atom: Cell, list: Cell) -> Fallible<bool> {
    atom_and_list(m, atom, list, Form::Chars)
}

/// %! atom_codes(?Atom, ?Codes) is det.
/// Codes is the list of the character codes of Atom.
/// @iso
pub(crate) fn atom_codes(m: &mut Machine, atom: Cell, list: Cell) -> Fallible<bool> {
    atom_and_list(m, atom, list, Form::Codes)
}

/// %! char_code(?Character, ?Code) is det.
/// Code is the Unicode number of Character.
/// @iso
pub(crate) fn char_code(m: &mut Machine, character: Out<char>, code: Out<Integer>) -> Fallible<bool> {
    let coded = code.value.map(|_| list_item(m, code.cell, Form::Codes)).transpose()?;
    match (character.value, coded) {
        (Some(known), _) => Ok(m.unify(code.cell, Cell::count(known as usize))),
        (_, Some(known)) => {
            let atom = m.store.character(known);
            Ok(m.unify(character.cell, atom))
        }
        _ => Err(Fault::instantiation()),
    }
}

fn number_and_list(m: &mut Machine, number: Cell, list: Cell, form: Form) -> Fallible<bool> {
    if let Some(unified) = number.as_small().and_then(|_| bind_converted(m, list, form, number)) {
        return Ok(unified);
    }
    if number.is_variable()
        && let Some(natural) = spelled_natural(m, list, form)
    {
        return Ok(m.unify(number, natural));
    }
    let number = Out::<Number>::read(m, number)?;
    if number.value.is_some() && !m.store.is_ground(list) {
        let text = text_of(&m.store, number.cell)?.into_owned();
        return unify_text(m, list, &text, form);
    }
    let read = read_number(&list_text(m, list, form)?, m.flags.iso);
    Ok(m.unify_number(number.cell, &read.ok_or_else(|| Fault::syntax("illegal_number"))?))
}

/// %! number_chars(?Number, ?Characters) is det.
/// Characters spell Number, perhaps after white space. If they spell no number, that is a syntax error.
/// @iso
pub(crate) fn number_chars(m: &mut Machine, number: Cell, list: Cell) -> Fallible<bool> {
    number_and_list(m, number, list, Form::Chars)
}

/// %! number_codes(?Number, ?Codes) is det.
/// Codes spell Number, perhaps after white space. If they spell no number, that is a syntax error.
/// @iso
pub(crate) fn number_codes(m: &mut Machine, number: Cell, list: Cell) -> Fallible<bool> {
    number_and_list(m, number, list, Form::Codes)
}

/// Writes a number into an unbound `text`.
pub(crate) fn spell_number(m: &mut Machine, number: Cell, text: Cell, form: Form) -> Fallible<bool> {
    if let Some(unified) = number.as_small().and_then(|_| bind_converted(m, text, form, number)) {
        return Ok(unified);
    }
    Number::read(m, number)?;
    let spelled = text_of(&m.store, number)?.into_owned();
    unify_text(m, text, &spelled, form)
}

/// %! atom_number(?Atom, ?Number) is semidet.
/// Atom spells Number. It fails if Atom spells no number.
pub(crate) fn atom_number(m: &mut Machine, atom: Cell, number: Cell) -> Fallible<bool> {
    let read = match m.store.shape(atom) {
        Shape::Variable => return spell_number(m, number, atom, Form::Atom),
        Shape::Atom(name) => parse_number(m.store.text(name), m.flags.iso),
        Shape::String(text) => parse_number(text, m.flags.iso),
        _ => return Err(Fault::type_error("atom", atom)),
    };
    Ok(read.is_some_and(|value| m.unify_number(number, &value)))
}

/// %! name(?Atomic, ?Codes) is det.
/// Codes are the character codes of Atomic. Made from Codes, Atomic is a number if they spell one.
pub(crate) fn name(m: &mut Machine, atomic: Cell, codes: Cell) -> Fallible<bool> {
    if !atomic.is_variable() {
        let text = atomic_text(&m.store, atomic, "atomic")?.into_owned();
        return unify_text(m, codes, &text, Form::Codes);
    }
    let text = list_text(m, codes, Form::Codes)?;
    match parse_number(&text, m.flags.iso) {
        Some(number) => Ok(m.unify_number(atomic, &number)),
        None => unify_text(m, atomic, &text, Form::Atom),
    }
}

/// %! upcase_atom(+Text, -Upper) is det.
/// Upper is the atom of Text in capitals.
pub(crate) fn upcase_atom(m: &mut Machine, text: Cell, upper: Cell) -> Fallible<bool> {
    change_case(m, text, upper, super::characters::to_upper, Form::Atom)
}

/// %! downcase_atom(+Text, -Lower) is det.
/// Lower is the atom of Text in small letters.
pub(crate) fn downcase_atom(m: &mut Machine, text: Cell, lower: Cell) -> Fallible<bool> {
    change_case(m, text, lower, super::characters::to_lower, Form::Atom)
}

pub(crate) fn change_case(
    m: &mut Machine,
    text: Cell,
    result: Cell,
    change: fn(char) -> char,
    form: Form,
) -> Fallible<bool> {
    let own = atomic_text(&m.store, text, "atomic")?;
    let mut changed = String::with_capacity(own.len());
    for character in own.chars() {
        m.store.watch.spend(1)?;
        changed.push(change(character));
    }
    unify_text(m, result, &changed, form)
}
