//! What a test asks for, and what is known of its outcome: sets of kinds of term, and sets of orders.

use std::cmp::Ordering;

use crate::term::{Atom, BoxKind, Cell, Cells, Functor, Tag};

/// A set of kinds of term. A kind's bit is its tag, or for a box 8 plus the box's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Classes(pub u16);

impl Classes {
    pub const ALL: Self = Self::VARIABLE.with(Self::BOUND);
    pub const VARIABLE: Self = Self::of_tag(Tag::Reference).with(Self::of_tag(Tag::Attributed));
    pub const BOUND: Self = Self::ATOMIC.with(Self::COMPOUND);
    pub const COMPOUND: Self = Self::of_tag(Tag::Structure).with(Self::of_tag(Tag::List));
    pub const ATOM: Self = Self::of_tag(Tag::Atom);
    pub const FLOAT: Self = Self::of_box(BoxKind::Float);
    pub const INTEGER: Self = Self::of_tag(Tag::Integer)
        .with(Self::of_box(BoxKind::Positive))
        .with(Self::of_box(BoxKind::Negative));
    pub const RATIONAL: Self = Self::INTEGER.with(Self::of_box(BoxKind::Rational));
    pub const NUMBER: Self = Self::RATIONAL.with(Self::FLOAT);
    pub const ATOMIC: Self = Self::ATOM.with(Self::NUMBER).with(Self::of_box(BoxKind::String));
    pub const CALLABLE: Self = Self::ATOM.with(Self::COMPOUND);

    /// The kind of a dereferenced term.
    #[inline(always)]
    pub fn of(cells: Cells<'_>, term: Cell) -> Self {
        cells.box_kind(term).map_or(Self::of_tag(term.tag()), Self::of_box)
    }

    const fn of_box(kind: BoxKind) -> Self {
        Self(1 << (8 + kind as u8))
    }

    pub const fn of_tag(tag: Tag) -> Self {
        Self(1 << tag as u8)
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether a term of one of these kinds is among the `wanted`, if that does not depend on which.
    pub fn decides(self, wanted: Self) -> Option<bool> {
        decide(self.0, wanted.0)
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A set of outcomes of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation(pub u8);

impl Relation {
    pub const LESS: Self = Self(1);
    pub const EQUAL: Self = Self(2);
    pub const AT_MOST: Self = Self(3);
    pub const GREATER: Self = Self(4);
    pub const UNEQUAL: Self = Self(5);
    pub const AT_LEAST: Self = Self(6);
    pub const ANY: Self = Self(7);

    pub fn of(order: Ordering) -> Self {
        Self(1 << (order as i8 + 1))
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether one of these outcomes is among the `wanted`, if that does not depend on which.
    pub fn decides(self, wanted: Self) -> Option<bool> {
        decide(self.0.into(), wanted.0.into())
    }

    /// `None` is a comparison with NaN, of which only "unequal" is true.
    #[inline(always)]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::UNEQUAL, |order| self.0 >> (order as i8 + 1) & 1 == 1)
    }

    /// The arithmetic comparison that tests for the relation.
    pub fn functor(self) -> Functor {
        let name = match self {
            Self::LESS => Atom::LESS,
            Self::EQUAL => Atom::NUMBER_EQUAL,
            Self::AT_MOST => Atom::AT_MOST,
            Self::GREATER => Atom::GREATER,
            Self::UNEQUAL => Atom::NUMBER_UNEQUAL,
            _ => Atom::AT_LEAST,
        };
        Functor::new(name, 2)
    }

    /// The same relation with its operands swapped.
    pub fn mirrored(self) -> Self {
        Self(self.0 & 2 | self.0 >> 2 | (self.0 & 1) << 2)
    }
}

fn decide(possible: u16, wanted: u16) -> Option<bool> {
    match possible & wanted {
        0 => Some(false),
        common => (common == possible).then_some(true),
    }
}
