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

        for character in text_of(store, text)?.chars() {
            match character.is_ascii() {
                true => set.ascii |= 1 << character as u32,
                false => _ = set.others.insert(character),
            }
        }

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
    /// The digits of a radix. Its argument is the digit's weight.
    Weighted(u32),
    /// Its argument is another character. The first function gives that, and the second leads back from it.
    Paired(fn(char) -> Option<char>, fn(char) -> Option<char>),
    /// The same, but every character is in it, and a pair of them fits if either function leads from one to the other.
    Converted(fn(char) -> char, fn(char) -> char),
    EndOfFile,
}

use Class::{Converted, Paired, Plain, Weighted};

fn capital_of(small: char) -> Option<char> {
    small.is_lowercase().then(|| to_upper(small))
}

fn small_of(capital: char) -> Option<char> {
    capital.is_uppercase().then(|| to_lower(capital))
}

/// The character that stands in `to` where this one does in `from`.
fn counterpart(character: char, from: &str, to: &str) -> Option<char> {
    from.find(character).and_then(|position| to.chars().nth(position))
}

/// Declares the classes as a table and as a search, which compares each name in line.
macro_rules! classes {
    ($(($name:literal, $class:expr),)*) => {
        const CLASSES: &[(&str, Class)] = &[$(($name, $class)),*];

        #[inline(always)]
        fn class_named(name: &str, arity: usize) -> Option<Class> {
            $(if name == $name && arity == const { $class.arity() } {
                return Some($class);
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
    ("decimal", Weighted(10)),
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
    ("lower", Paired(capital_of, small_of)),
    ("upper", Paired(small_of, capital_of)),
    ("to_lower", Converted(to_upper, to_lower)),
    ("to_upper", Converted(to_lower, to_upper)),
    ("paren", Paired(|c| counterpart(c, "([{", ")]}"), |c| counterpart(c, ")]}", "([{"))),
    ("digit", Weighted(10)),
    ("xdigit", Weighted(16)),
}

impl Class {
    const fn arity(self) -> usize {
        !matches!(self, Plain(_) | Self::EndOfFile) as usize
    }

    fn contains(self, character: char) -> bool {
        match self {
            Plain(test) => test(character),
            Weighted(radix) => character.is_digit(radix),
            Paired(partner, _) => partner(character).is_some(),
            Converted(..) => true,
            Self::EndOfFile => false,
        }
    }

    /// The argument that goes with a character of the class.
    fn argument(self, store: &mut Store, character: char, form: Form) -> Option<Cell> {
        match self {
            Weighted(radix) => character.to_digit(radix).map(|weight| Cell::small(weight.into())),
            Paired(partner, _) => partner(character).map(|partner| form.item(store, partner)),
            Converted(convert, _) => Some(form.item(store, convert(character))),
            Plain(_) | Self::EndOfFile => None,
        }
    }

    /// The character that goes with a bound argument.
    fn member(self, store: &Store, argument: Cell) -> Fallible<Option<char>> {
        Ok(match self {
            Weighted(radix) => {
                argument.as_small().and_then(|weight| char::from_digit(weight.try_into().ok()?, radix))
            }
            Paired(_, back) => read_character(store, argument)?.and_then(back),
            Converted(_, back) => read_character(store, argument)?.map(back),
            Plain(_) | Self::EndOfFile => None,
        })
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

/// The dereferenced argument of the class that the running predicate's second argument names.
fn given_argument(m: &Machine) -> Option<Cell> {
    m.store.cells().arguments(m.argument(1)).first().map(|&argument| m.store.deref(argument))
}

/// Whether a character is in that class.
#[inline]
fn is_in_class(m: &mut Machine, character: char, class: Class, form: Form) -> Fallible<bool> {
    let Some(given) = given_argument(m) else { return Ok(class.contains(character)) };
    Ok(match class {
        Converted(convert, back) if !given.is_variable() => read_character(&m.store, given)?
            .is_some_and(|other| back(other) == character || convert(character) == other),
        Paired(partner, _) if !given.is_variable() => {
            class.contains(character) && partner(character) == read_character(&m.store, given)?
        }
        _ => class.argument(&mut m.store, character, form).is_some_and(|own| m.unify(given, own)),
    })
}

fn every_class(m: &mut Machine, subject: Cell, pattern: Cell, form: Form) -> Fallible<Outcome> {
    let Some(character) = read_character(&m.store, subject)? else {
        return Ok(m.unify_atom(pattern, "end_of_file").into());
    };
    let term = |&(name, class): &(&str, Class)| {
        let argument = class.argument(&mut m.store, character, form);
        m.store.named(name, argument.as_slice())
    };
    let classes: Vec<Cell> =
        CLASSES.iter().filter(|(_, class)| class.contains(character)).map(term).collect();
    Ok(m.one_of(pattern, &classes))
}

fn classify(m: &mut Machine, subject: Cell, pattern: Cell, form: Form) -> Fallible<Outcome> {
    let class = match m.store.cells().functor(pattern) {
        None if pattern.is_variable() => return every_class(m, subject, pattern, form),
        functor => functor.and_then(|functor| class_named(m.store.text(functor.name()), functor.arity())),
    };
    let class = class.ok_or_else(|| Fault::type_error("char_type", pattern))?;
    if !subject.is_variable() {
        return Ok(match read_character(&m.store, subject)? {
            Some(character) => is_in_class(m, character, class, form)?.into(),
            None => matches!(class, Class::EndOfFile).into(),
        });
    }
    let only = match (class, given_argument(m).filter(|argument| !argument.is_variable())) {
        (Class::EndOfFile, _) => Some(if form == Form::Codes { Cell::small(-1) } else { pattern }),
        (_, Some(argument)) => class.member(&m.store, argument)?.map(|found| form.item(&mut m.store, found)),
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
