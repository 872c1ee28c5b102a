//! The types of a builtin's parameters. Each checks its argument and raises the error that the standard names.

use std::borrow::Cow;

use crate::machine::Machine;
use crate::term::{Atom, Cell, Fallible, Fault, Functor, ListEnd, Number, Shape, Store};

pub(crate) trait Argument: Sized {
    /// `term` is dereferenced.
    fn read(m: &Machine, term: Cell) -> Fallible<Self>;
}

/// Any term, dereferenced.
impl Argument for Cell {
    #[inline(always)]
    fn read(_: &Machine, term: Cell) -> Fallible<Self> {
        Ok(term)
    }
}

impl Argument for Atom {
    #[inline]
    fn read(_: &Machine, term: Cell) -> Fallible<Self> {
        term.as_atom().ok_or_else(|| Fault::expected("atom", term))
    }
}

impl Argument for i64 {
    #[inline(always)]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        if let Some(value) = term.as_small() {
            return Ok(value);
        }
        match m.store.cells().number(term) {
            Some(Number::Integer(value)) => Ok(value),
            Some(Number::Big(_)) => Err(Fault::representation("int64_t")),
            _ => Err(Fault::expected("integer", term)),
        }
    }
}

impl Argument for Number {
    #[inline]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        m.store.cells().number(term).ok_or_else(|| Fault::expected("number", term))
    }
}

/// An integer of any size.
pub(crate) struct Integer(pub Number);

impl Argument for Integer {
    #[inline(always)]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        if let Some(value) = term.as_small() {
            return Ok(Self(Number::Integer(value)));
        }
        let number = m.store.cells().number(term).filter(|number| !matches!(number, Number::Float(_)));
        number.map(Self).ok_or_else(|| Fault::expected("integer", term))
    }
}

/// A length, a count or an offset. One too large for memory reads as the largest there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Natural(pub usize);

impl Argument for Natural {
    #[inline(always)]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        term.as_small()
            .and_then(|value| value.try_into().ok())
            .map_or_else(|| Self::read_rare(m, term), |value| Ok(Self(value)))
    }
}

impl Natural {
    #[cold]
    fn read_rare(m: &Machine, term: Cell) -> Fallible<Self> {
        match Integer::read(m, term)?.0 {
            Number::Integer(value @ 0..) => Ok(Self(usize::try_from(value).unwrap_or(usize::MAX))),
            Number::Big(value) if value > 0.into() => Ok(Self(usize::MAX)),
            _ => Err(Fault::domain("not_less_than_zero", term)),
        }
    }
}

/// The dereferenced items of a proper list.
pub(crate) struct Items(pub Vec<Cell>);

impl Argument for Items {
    #[inline]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        m.store.items(term).map(Self)
    }
}

/// A term that is a list or could become one.
pub(crate) struct PartialList;

impl Argument for PartialList {
    #[inline]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        m.store.check_partial_list(term).map(|()| Self)
    }
}

/// A goal, as it was given. Only its outermost term is checked.
pub(crate) struct Callable(pub Cell);

impl Argument for Callable {
    #[inline]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let (_, goal) = m.strip_module(term, m.module);
        m.store.cells().functor(goal).map(|_| Self(term)).ok_or_else(|| Fault::expected("callable", goal))
    }
}

/// The head of a clause, with the module that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub module: Atom,
    pub functor: Functor,
    pub term: Cell,
}

impl Argument for Head {
    #[inline]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let (module, term) = m.strip_module(term, m.module);
        Ok(Self { module, functor: m.head_functor(term)?, term })
    }
}

/// Any text: an atom, a number, a string, or a list of characters or of codes. `[]` is the atom's two characters.
pub(crate) struct Text(pub String);

impl Argument for Text {
    #[inline]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        text_of(&m.store, term).map(|text| Self(text.into_owned()))
    }
}

/// What [`Text`] reads from a dereferenced term, without a copy where the term holds the text as it is.
#[inline(always)]
pub(crate) fn text_of(store: &Store, term: Cell) -> Fallible<Cow<'_, str>> {
    held_text(store, term).map_or_else(|| spelled_text(store, term), |text| Ok(text.into()))
}

/// The text of a dereferenced atom or string.
#[inline(always)]
pub(crate) fn held_text(store: &Store, term: Cell) -> Option<&str> {
    match term.as_atom() {
        Some(atom) => Some(store.text(atom)),
        None => store.cells().string(term).map(|(text, _)| text),
    }
}

fn spelled_text(store: &Store, term: Cell) -> Fallible<Cow<'_, str>> {
    match store.shape(term) {
        Shape::Atom(atom) => Ok(store.text(atom).into()),
        Shape::String(text) => Ok(text.into()),
        Shape::Number(number) => {
            let mut text = String::new();
            crate::syntax::write_number(&mut text, &number);
            Ok(text.into())
        }
        Shape::Compound(Atom::DOT, [_, _])
            if !matches!(store.scan_list(term).1, ListEnd::Other(_) | ListEnd::Cycle) =>
        {
            let characters = store.items(term)?.into_iter().map(|item| character_or_code(store, item));
            characters.collect::<Fallible<String>>().map(Cow::from)
        }
        _ => Err(Fault::expected("text", term)),
    }
}

fn character_or_code(store: &Store, item: Cell) -> Fallible<char> {
    match item.as_small() {
        Some(code) => code_to_character(code),
        None => character_of(store, item).ok_or_else(|| Fault::expected("character", item)),
    }
}

pub(crate) fn code_to_character(code: i64) -> Fallible<char> {
    u32::try_from(code).ok().and_then(char::from_u32).ok_or_else(|| Fault::representation("character_code"))
}

/// The character of a dereferenced one-character atom.
#[inline]
pub(crate) fn character_of(store: &Store, term: Cell) -> Option<char> {
    let atom = term.as_atom().filter(|&atom| store.atoms.length(atom) == 1)?;
    store.text(atom).chars().next()
}

/// A one-character atom.
impl Argument for char {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        character_of(&m.store, term).ok_or_else(|| Fault::expected("character", term))
    }
}

/// An argument that may be unbound, and is checked if it is not.
pub(crate) struct Out<T> {
    pub cell: Cell,
    pub value: Option<T>,
}

impl<T: Argument> Argument for Out<T> {
    #[inline(always)]
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        Ok(Self { cell: term, value: if term.is_variable() { None } else { Some(T::read(m, term)?) } })
    }
}
