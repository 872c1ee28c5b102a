//! The machine word that every term is made of.
//!
//! The low three bits are the tag. A pointer's other bits are a byte offset into the heap, so the heap
//! can move and an address is one addition away.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use super::Atom;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Tag {
    /// A reference to a cell. An unbound variable refers to itself.
    Reference = 0,
    /// The same for a variable with attributes, which stand in the cell after it.
    Attributed = 1,
    /// A pointer to a functor followed by its arguments.
    Structure = 2,
    /// A pointer to a head and a tail: the only form that `'.'/2` takes.
    List = 3,
    Atom = 4,
    /// A 61-bit integer. An integer that fits is never boxed.
    Integer = 5,
    /// A pointer to a header followed by the raw words of a float, a big integer, a rational number or a string.
    Box = 6,
    /// A functor, a box's header or a mark: never a term.
    Header = 7,
}

/// The position of a cell in the heap, or in a flat term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HeapIndex(pub usize);

impl std::ops::Add<usize> for HeapIndex {
    type Output = Self;

    #[inline(always)]
    fn add(self, cells: usize) -> Self {
        Self(self.0 + cells)
    }
}

/// A tagged word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Cell(pub(super) u64);

// SAFETY: a `Cell` is a transparent `u64`, so it has no padding and any bits are a value of the type.
unsafe impl Zeroable for Cell {}
// SAFETY: as above.
unsafe impl Pod for Cell {}

const HEADER_KIND: u64 = 0b11_111;
const FUNCTOR: u64 = 0b00_111;
const BOX_HEADER: u64 = 0b01_111;
const MARK: u64 = 0b10_111;

impl Cell {
    pub const NIL: Self = Self::atom(Atom::NIL);
    pub const TRUE: Self = Self::atom(Atom::TRUE);
    pub const FLOAT_HEADER: Self = Self::box_header(super::BoxKind::Float as u8, 1);
    pub const MIN_SMALL: i64 = -(1 << 60);
    pub const MAX_SMALL: i64 = (1 << 60) - 1;

    /// For the machine and the compiler, which keep other words than terms in cells. Bits that are taken for a pointer
    /// must keep the heap's invariant.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn tag(self) -> Tag {
        match self.0 & 7 {
            0 => Tag::Reference,
            1 => Tag::Attributed,
            2 => Tag::Structure,
            3 => Tag::List,
            4 => Tag::Atom,
            5 => Tag::Integer,
            6 => Tag::Box,
            _ => Tag::Header,
        }
    }

    #[inline(always)]
    pub const fn is(self, tag: Tag) -> bool {
        self.0 & 7 == tag as u64
    }

    /// True of both kinds of reference; after dereferencing, of an unbound variable.
    #[inline(always)]
    pub const fn is_variable(self) -> bool {
        self.0 & 6 == 0
    }

    #[inline(always)]
    pub const fn is_compound(self) -> bool {
        self.0 & 6 == 2
    }

    /// True of an atom or a small integer, which are equal only if their cells are.
    #[inline(always)]
    pub const fn is_immediate(self) -> bool {
        self.0 & 6 == 4
    }

    /// True if the cell holds a heap offset.
    #[inline(always)]
    pub const fn is_pointer(self) -> bool {
        (0b0100_1111 >> (self.0 & 7)) & 1 == 1
    }

    #[inline(always)]
    pub const fn pointer(tag: Tag, index: HeapIndex) -> Self {
        Self((index.0 as u64) << 3 | tag as u64)
    }

    #[inline(always)]
    pub const fn reference(index: HeapIndex) -> Self {
        Self::pointer(Tag::Reference, index)
    }

    /// Where a pointer points.
    #[inline(always)]
    pub const fn index(self) -> HeapIndex {
        HeapIndex((self.0 >> 3) as usize)
    }

    #[inline(always)]
    pub const fn atom(atom: Atom) -> Self {
        Self((atom.number() as u64) << 32 | Tag::Atom as u64)
    }

    #[inline(always)]
    pub const fn as_atom(self) -> Option<Atom> {
        if self.is(Tag::Atom) { Some(Atom::from_number((self.0 >> 32) as u32)) } else { None }
    }

    /// The cell of an integer that is known to fit in 61 bits.
    #[inline(always)]
    pub const fn small(value: i64) -> Self {
        debug_assert!(Self::MIN_SMALL <= value && value <= Self::MAX_SMALL);
        Self((value << 3) as u64 | Tag::Integer as u64)
    }

    #[inline(always)]
    pub const fn try_small(value: i64) -> Option<Self> {
        if (value << 3) >> 3 == value { Some(Self::small(value)) } else { None }
    }

    /// The cell of a length or a position in memory, which always fits.
    #[inline(always)]
    pub const fn count(value: usize) -> Self {
        Self::small(value as i64)
    }

    #[inline(always)]
    pub const fn as_small(self) -> Option<i64> {
        if self.is(Tag::Integer) { Some(self.0 as i64 >> 3) } else { None }
    }

    /// Splits a small integer into the first of its run of eight and its place there. Any other cell stands alone.
    ///
    /// A table that adds the place to the hash of the rest keeps consecutive keys within one line of the cache.
    #[inline(always)]
    pub const fn neighbourhood(self) -> (Self, u64) {
        if self.is(Tag::Integer) { (Self(self.0 & !0b111_000), self.0 >> 3 & 7) } else { (self, 0) }
    }

    /// The header of a box with `words` raw words after it; `detail` is for the box's kind.
    pub(super) const fn box_header(detail: u8, words: usize) -> Self {
        Self((words as u64) << 8 | (detail as u64) << 5 | BOX_HEADER)
    }

    pub(super) const fn box_detail(self) -> u8 {
        (self.0 >> 5) as u8 & 7
    }

    /// The number of raw words that follow, if this is a box's header.
    #[inline(always)]
    pub const fn box_words(self) -> Option<usize> {
        if self.0 & HEADER_KIND == BOX_HEADER { Some((self.0 >> 8) as usize) } else { None }
    }

    /// A number that no term can be mistaken for: a forwarding address, a cut barrier, a variable's slot.
    #[inline(always)]
    pub const fn mark(value: usize) -> Self {
        Self((value as u64) << 5 | MARK)
    }

    #[inline(always)]
    pub const fn as_mark(self) -> Option<usize> {
        if self.0 & HEADER_KIND == MARK { Some((self.0 >> 5) as usize) } else { None }
    }

    #[inline(always)]
    pub const fn as_functor(self) -> Option<Functor> {
        if self.0 & HEADER_KIND == FUNCTOR { Some(Functor(self)) } else { None }
    }
}

impl From<Atom> for Cell {
    #[inline(always)]
    fn from(atom: Atom) -> Self {
        Self::atom(atom)
    }
}

/// A name and an arity, packed as the cell that heads a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Functor(Cell);

impl Functor {
    pub const MAX_ARITY: usize = (1 << 27) - 1;
    pub const PAIR: Self = Self::new(Atom::DOT, 2);

    #[inline(always)]
    pub const fn new(name: Atom, arity: usize) -> Self {
        debug_assert!(arity <= Self::MAX_ARITY);
        Self(Cell((name.number() as u64) << 32 | (arity as u64) << 5 | FUNCTOR))
    }

    /// The functor in a cell that is known to hold one.
    #[inline(always)]
    pub const fn of_header(header: Cell) -> Self {
        debug_assert!(header.as_functor().is_some());
        Self(header)
    }

    #[inline(always)]
    pub const fn name(self) -> Atom {
        Atom::from_number((self.0.0 >> 32) as u32)
    }

    #[inline(always)]
    pub const fn arity(self) -> usize {
        (self.0.0 as u32 >> 5) as usize
    }

    /// The name and the arity, for matching on.
    #[inline(always)]
    pub const fn parts(self) -> (Atom, usize) {
        (self.name(), self.arity())
    }

    #[inline(always)]
    pub const fn cell(self) -> Cell {
        self.0
    }
}
