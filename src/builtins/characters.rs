//! The classes of characters, and their case.

use std::collections::BTreeSet;

use super::arguments::code_to_character;
use crate::machine::{Attempt, Machine, Outcome};
use crate::syntax::{Form, character_of, is_alphanumeric, is_symbol, text_of};
use crate::term::{Cell, Fallible, Fault, Store};

/// A character whose other case takes several, such as `ß`, stays as it is.
fn only(mut changed: impl ExactSizeIterator<Item = char>, original: char) -> char {
    if changed.len() == 1 { changed.next().unwrap_or(original) } else { original }
}

pub(crate) fn to_upper(character: char) -> char {
    if character.is_ascii() {
        character.to_ascii_uppercase()
    } else {
        only(character.to_uppercase(), character)
    }
}

pub(crate) fn to_lower(character: char) -> char {
    if character.is_ascii() {
        character.to_ascii_lowercase()
    } else {
        only(character.to_lowercase(), character)
    }
}

/// A set of characters that is quick to ask, however long the text it was made from.
#[derive(Default)]
pub(crate) struct CharacterSet {
    ascii: u128,
    others: BTreeSet<char>,
}

impl CharacterSet {
    pub fn of(store: &Store, text: Cell) -> Fallible<Self> {
        let mut set = Self::default();
        store.watch.each_piece(&text_of(store, text)?, |piece| {
            for character in piece.chars() {
                match character.is_ascii() {
                    true => set.ascii |= 1 << character as u32,
                    false => _ = set.others.insert(character),
                }
            }
            Ok(())
        })?;
        Ok(set)
    }

    #[inline]
    pub fn contains(&self, character: char) -> bool {
        if character.is_ascii() {
            self.ascii >> character as u32 & 1 == 1
        } else {
            self.others.contains(&character)
        }
    }
}

fn is_graphic(character: char) -> bool {
    !character.is_whitespace() && !character.is_control()
}

#[derive(Clone, Copy)]
enum Class {
    Plain(fn(char) -> bool),
    /// Its argument is a number.
    Weighted(fn(char) -> Option<u32>),
    /// Its argument is another character.
    Paired(fn(char) -> Option<char>),
    EndOfFile,
}

use Class::{Paired, Plain, Weighted};

/// Declares the classes as a table and as a search, which compares each name in line.
macro_rules! classes {
    ($(($name:literal, $class:expr),)*) => {
        const CLASSES: &[(&str, Class)] = &[$(($name, $class)),*];

        #[inline(always)]
        fn class_named(name: &str, arity: usize) -> Option<(&'static str, Class)> {
            $(if name == $name && arity == const { $class.arity() } {
                return Some(($name, $class));
            })*
            None
        }
    };
}

classes! {
    ("alnum", Plain(char::is_alphanumeric)),
    ("alpha", Plain(char::is_alphabetic)),
    ("csym", Plain(|c| c.is_alphanumeric() || c == '_')),
    ("csymf", Plain(|c| c.is_alphabetic() || c == '_')),
    ("prolog_var_start", Plain(|c| c.is_uppercase() || c == '_')),
    ("prolog_atom_start", Plain(|c| c.is_alphabetic() && !c.is_uppercase())),
    ("prolog_identifier_continue", Plain(is_alphanumeric)),
    ("prolog_symbol", Plain(is_symbol)),
    ("decimal", Plain(|c| c.is_ascii_digit())),
    ("decimal", Weighted(|c| c.to_digit(10))),
    ("ascii", Plain(|c| c.is_ascii())),
    ("white", Plain(|c| c == ' ' || c == '\t')),
    ("cntrl", Plain(char::is_control)),
    ("digit", Plain(|c| c.is_ascii_digit())),
    ("print", Plain(|c| !c.is_control())),
    ("graph", Plain(is_graphic)),
    ("lower", Plain(char::is_lowercase)),
    ("upper", Plain(char::is_uppercase)),
    ("punct", Plain(|c| is_graphic(c) && !c.is_alphanumeric())),
    ("space", Plain(char::is_whitespace)),
    ("end_of_file", Class::EndOfFile),
    ("end_of_line", Plain(|c| c == '\n' || c == '\r')),
    ("newline", Plain(|c| c == '\n')),
    ("period", Plain(|c| matches!(c, '.' | '!' | '?'))),
    ("quote", Plain(|c| matches!(c, '\'' | '"' | '`'))),
    ("lower", Paired(|c| c.is_lowercase().then(|| to_upper(c)))),
    ("upper", Paired(|c| c.is_uppercase().then(|| to_lower(c)))),
    ("to_lower", Paired(|c| Some(to_upper(c)))),
    ("to_upper", Paired(|c| Some(to_lower(c)))),
    ("paren", Paired(|c| "([{".find(c).and_then(|kind| ")]}".chars().nth(kind)))),
    ("digit", Weighted(|c| c.to_digit(10))),
    ("xdigit", Weighted(|c| c.to_digit(16))),
}

impl Class {
    const fn arity(self) -> usize {
        matches!(self, Weighted(_) | Paired(_)) as usize
    }

    /// Whether the character is in the class. If so, its argument.
    fn argument(self, store: &mut Store, character: char, form: Form) -> Option<Option<Cell>> {
        match self {
            Plain(test) => test(character).then_some(None),
            Weighted(weight) => weight(character).map(|weight| Some(Cell::small(weight.into()))),
            Paired(partner) => partner(character).map(|partner| Some(form.item(store, partner))),
            Self::EndOfFile => None,
        }
    }

    fn contains(self, character: char) -> bool {
        match self {
            Plain(test) => test(character),
            Weighted(weight) => weight(character).is_some(),
            Paired(partner) => partner(character).is_some(),
            Self::EndOfFile => false,
        }
    }
}

/// A character, a code or a string of one character. `None` is the end of a file.
#[inline(always)]
fn read_character(store: &Store, term: Cell) -> Fallible<Option<char>> {
    match term.as_small() {
        Some(-1) => Ok(None),
        Some(code) => code_to_character(code).map(Some),
        None => character_of(store, term).map_or_else(|| read_other(store, term), |only| Ok(Some(only))),
    }
}

fn read_other(store: &Store, term: Cell) -> Fallible<Option<char>> {
    let text = text_of(store, term).ok().filter(|_| !term.is_compound()).unwrap_or_default();
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => Ok(Some(only)),
        _ if text == "end_of_file" => Ok(None),
        _ => Err(Fault::expected("character", term)),
    }
}

/// Whether a character is in the class that the second argument names.
fn is_in_class(m: &mut Machine, character: char, class: Class, form: Form) -> Fallible<bool> {
    let given = m.store.cells().arguments(m.argument(1)).first().map(|&argument| m.store.deref(argument));
    let name = m.store.cells().functor(m.argument(1)).map_or("", |class| m.store.text(class.name()));
    Ok(match (class, given) {
        (Paired(partner), Some(given)) if name.starts_with("to_") && !given.is_variable() => {
            inverse(&m.store, name, given)? == Some(character)
                || partner(character) == read_character(&m.store, given)?
        }
        (Paired(partner), Some(given)) if !given.is_variable() => {
            partner(character).is_some() && partner(character) == read_character(&m.store, given)?
        }
        _ => match (class.argument(&mut m.store, character, form), given) {
            (Some(Some(own)), Some(given)) => m.unify(given, own),
            (found, _) => found.is_some(),
        },
    })
}

fn every_class(m: &mut Machine, character: char, pattern: Cell, form: Form) -> Outcome {
    let term = |&(name, class): &(&str, Class)| {
        let argument = class.argument(&mut m.store, character, form)?;
        Some(m.store.named(name, argument.as_slice()))
    };
    let classes: Vec<Cell> = CLASSES.iter().filter_map(term).collect();
    m.one_of(pattern, &classes)
}

/// The one character that a class with a bound argument gives, for the classes that can be run backwards.
fn inverse(store: &Store, name: &str, argument: Cell) -> Fallible<Option<char>> {
    let digit =
        |radix| argument.as_small().and_then(|weight| char::from_digit(weight.try_into().ok()?, radix));
    Ok(match name {
        "digit" | "decimal" => digit(10),
        "xdigit" => digit(16),
        _ => read_character(store, argument)?.and_then(|other| match name {
            "upper" => other.is_lowercase().then(|| to_upper(other)),
            "lower" => other.is_uppercase().then(|| to_lower(other)),
            "to_lower" => Some(to_lower(other)),
            "to_upper" => Some(to_upper(other)),
            _ => ")]}".find(other).and_then(|kind| "([{".chars().nth(kind)),
        }),
    })
}

fn classify(m: &mut Machine, subject: Cell, pattern: Cell, form: Form) -> Fallible<Outcome> {
    if pattern.is_variable() {
        return Ok(match read_character(&m.store, subject)? {
            Some(character) => every_class(m, character, pattern, form),
            None => {
                let end = m.store.atom("end_of_file");
                m.unify(pattern, end).into()
            }
        });
    }
    let named = m
        .store
        .cells()
        .functor(pattern)
        .and_then(|functor| class_named(m.store.text(functor.name()), functor.arity()));
    let (name, class) = named.ok_or_else(|| Fault::type_error("char_type", pattern))?;
    if !subject.is_variable() {
        return Ok(match read_character(&m.store, subject)? {
            Some(character) => match class {
                Plain(test) => test(character).into(),
                _ => is_in_class(m, character, class, form)?.into(),
            },
            None => matches!(class, Class::EndOfFile).into(),
        });
    }
    let argument = m.store.cells().arguments(pattern).first().map(|&argument| m.store.deref(argument));
    let only = match (class, argument.filter(|argument| !argument.is_variable())) {
        (Class::EndOfFile, _) if form == Form::Codes => Some(Cell::small(-1)),
        (Class::EndOfFile, _) => Some(pattern),
        (_, Some(argument)) => inverse(&m.store, name, argument)?.map(|found| form.item(&mut m.store, found)),
        (_, None) => return Ok(every_character(class, form)),
    };
    Ok(only.is_some_and(|only| m.unify(subject, only)).into())
}

fn every_character(class: Class, form: Form) -> Outcome {
    let mut characters = ('\0'..=char::MAX).filter(move |&character| class.contains(character));
    Outcome::search(move |m| {
        let Some(character) = characters.next() else { return Ok(Attempt::EXHAUSTED) };
        let term = form.item(&mut m.store, character);
        Ok(Attempt {
            unified: m.unify(m.argument(0), term) && is_in_class(m, character, class, form)?,
            more: true,
        })
    })
}

/// %! char_type(?Character, ?Type) is nondet.
/// Character is of this Type: alnum, alpha, csym, csymf, ascii, white, space, cntrl, digit, print, graph, lower,
/// upper, punct, period, quote, newline, end_of_line or end_of_file; `digit(Weight)` or `xdigit(Weight)`;
/// `upper(Lower)` or `lower(Upper)`; `to_lower(Upper)` or `to_upper(Lower)`; or `paren(Close)`.
pub(crate) fn char_type(m: &mut Machine, character: Cell, class: Cell) -> Fallible<Outcome> {
    classify(m, character, class, Form::Chars)
}

/// %! code_type(?Code, ?Type) is nondet.
/// As `char_type/2`, but gives codes.
pub(crate) fn code_type(m: &mut Machine, code: Cell, class: Cell) -> Fallible<Outcome> {
    classify(m, code, class, Form::Codes)
}
