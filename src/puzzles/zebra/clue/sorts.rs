//! The sorts of argument that a clue can take. What a sort writes, it reads back as the same value.

use super::Clue;
use crate::puzzles::zebra::amount::Amount;
use crate::puzzles::zebra::categories::Categories;
use crate::puzzles::zebra::error::Result;
use crate::puzzles::zebra::layout::{self, Category};
use crate::puzzles::zebra::notation::read::{Call, amount, integer};
use crate::term::Term;

/// What an argument asks of a puzzle's categories.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Series,
    Position,
    Place,
}

impl Role {
    pub(super) const fn is_written(self) -> bool {
        !matches!(self, Self::Position)
    }
}

pub(crate) trait Sort {
    /// What a clue holds.
    type Value;
    const ROLE: Role = Role::Plain;

    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value>;
    fn write(value: &Self::Value, categories: &Categories) -> Option<Term>;
}

/// An argument as a declaration sees it: lent if it holds a list or a clue, and otherwise copied.
macro_rules! view {
    (Items, $value:ident) => {
        $value.as_slice()
    };
    (Parts, $value:ident) => {
        $value.as_slice()
    };
    (Part, $value:ident) => {
        $value.as_ref()
    };
    ($sort:ident, $value:ident) => {
        *$value
    };
}

pub(super) use view;

/// `Value` or `Category:Value`.
pub(crate) enum Item {}

impl Sort for Item {
    type Value = layout::Item;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.vocabulary().item(call.argument()?)
    }

    fn write(&item: &Self::Value, categories: &Categories) -> Option<Term> {
        Some(categories.item_term(item))
    }
}

/// A list of items.
pub(crate) enum Items {}

impl Sort for Items {
    type Value = Vec<layout::Item>;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.items()
    }

    fn write(items: &Self::Value, categories: &Categories) -> Option<Term> {
        Some(Term::list(items.iter().map(|&item| categories.item_term(item))))
    }
}

/// The name of a category to compare on.
pub(crate) enum Series {}

impl Sort for Series {
    type Value = Category;
    const ROLE: Role = Role::Series;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.vocabulary().series(call.argument()?)
    }

    fn write(&series: &Self::Value, categories: &Categories) -> Option<Term> {
        Some(categories.name_term(series))
    }
}

/// The category `position`, which is not written. A clue carries it so as to be understood without its puzzle.
pub(crate) enum Position {}

impl Sort for Position {
    type Value = Category;
    const ROLE: Role = Role::Position;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.position()
    }

    fn write(_: &Self::Value, _: &Categories) -> Option<Term> {
        None
    }
}

/// A value of `position`.
pub(crate) enum Place {}

impl Sort for Place {
    type Value = layout::Item;
    const ROLE: Role = Role::Place;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.vocabulary().value_of(call.position()?, call.argument()?)
    }

    fn write(&place: &Self::Value, categories: &Categories) -> Option<Term> {
        Some(categories.value(place).clone())
    }
}

/// An exact decimal.
pub(crate) enum Number {}

impl Sort for Number {
    type Value = Amount;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        amount(call.argument()?)
    }

    fn write(number: &Self::Value, _: &Categories) -> Option<Term> {
        Some(number.to_term())
    }
}

/// A count.
pub(crate) enum Integer {}

impl Sort for Integer {
    type Value = i64;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        integer(call.argument()?)
    }

    fn write(&count: &Self::Value, _: &Categories) -> Option<Term> {
        Some(Term::integer(count))
    }
}

/// A clue inside this one.
pub(crate) enum Part {}

impl Sort for Part {
    type Value = Box<Clue>;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.part().map(Box::new)
    }

    fn write(part: &Self::Value, categories: &Categories) -> Option<Term> {
        Some(part.to_term(categories))
    }
}

/// A list of clues.
pub(crate) enum Parts {}

impl Sort for Parts {
    type Value = Vec<Clue>;

    #[inline]
    fn read(call: &mut Call<'_, '_, '_>) -> Result<Self::Value> {
        call.parts()
    }

    fn write(parts: &Self::Value, categories: &Categories) -> Option<Term> {
        Some(Term::list(parts.iter().map(|part| part.to_term(categories))))
    }
}
