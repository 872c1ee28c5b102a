//! The types of a builtin's parameters. Each checks its argument and raises the error that the standard names.

use crate::machine::Machine;
use crate::syntax::{character_of, copy_text};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Number, saturating_size};

pub(crate) trait Argument: Sized {
    /// `term` is dereferenced.
    fn read(m: &Machine, term: Cell) -> Fallible<Self>;

    /// Reads the running predicate's argument at `position`, from 0.
    #[inline(always)]
    fn at(m: &Machine, position: usize) -> Fallible<Self> {
        Self::read(m, m.argument(position))
    }
}

/// An argument that the predicate's shorter arities leave out.
impl<T: Argument> Argument for Option<T> {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        T::read(m, term).map(Some)
    }

    #[inline(always)]
    fn at(m: &Machine, position: usize) -> Fallible<Self> {
        if position < m.arity() { Self::read(m, m.argument(position)) } else { Ok(None) }
    }
}

/// A list of options, or the tail of a list, which is `[]` if it is left out.
pub(crate) struct OrNil(pub Cell);

impl Argument for OrNil {
    fn read(_: &Machine, term: Cell) -> Fallible<Self> {
        Ok(Self(term))
    }

    #[inline(always)]
    fn at(m: &Machine, position: usize) -> Fallible<Self> {
        Option::at(m, position).map(|given| Self(given.unwrap_or(Cell::NIL)))
    }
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
        let number = m.store.cells().number(term).filter(Number::is_integer);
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
            Number::Integer(value @ 0..) => Ok(Self(saturating_size(value))),
            Number::Big(value) if value > 0.into() => Ok(Self(usize::MAX)),
            _ => Err(Fault::domain("not_less_than_zero", term)),
        }
    }
}

/// Whether a bound on a count says that there is none.
pub(crate) fn is_endless(m: &Machine, bound: Cell) -> bool {
    bound.as_atom().is_some_and(|name| matches!(m.store.text(name), "inf" | "infinite"))
}

/// The dereferenced items of a proper list.
pub(crate) struct ProperList(pub Vec<Cell>);

impl Argument for ProperList {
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
        copy_text(&m.store, term).map(Self)
    }
}

pub(crate) fn code_to_character(code: i64) -> Fallible<char> {
    u32::try_from(code).ok().and_then(char::from_u32).ok_or_else(|| Fault::representation("character_code"))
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
