//! The heap, and the layout of terms in any run of cells.
//!
//! Every access here is checked. The instruction handlers alone rely on the invariant: every pointer in a reachable cell
//! lies below the top, and points at what its tag says.

#![allow(unsafe_code)]

use std::cmp::Ordering;

use dashu_int::{IBig, Sign, UBig};

use super::char_index::index_characters;
use super::{Cell, Functor, HeapIndex, Number, Rational, Tag};

/// What a box holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxKind {
    /// One word: the bits.
    Float,
    /// The magnitude, least significant word first.
    Positive,
    Negative,
    /// The length in bytes, the length in characters, UTF-8 padded with zeros, then its [character index](super::char_index).
    String,
    /// Twice the numerator's words, plus one if it is negative; then its magnitude and the denominator, in lowest terms.
    Rational,
}

/// Read access to well-formed terms: the heap's or a flat term's.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a>(&'a [Cell]);

impl<'a> Cells<'a> {
    #[inline(always)]
    pub(super) fn new(cells: &'a [Cell]) -> Self {
        Self(cells)
    }

    #[inline(always)]
    pub fn at(self, index: HeapIndex) -> Cell {
        self.0[index.0]
    }

    /// Follows references to an unbound variable or a value.
    #[inline(always)]
    pub fn deref(self, mut cell: Cell) -> Cell {
        while cell.is_variable() {
            let next = self.at(cell.index());
            if next == cell {
                break;
            }
            cell = next;
        }
        cell
    }

    /// The functor of a dereferenced compound term or atom.
    #[inline(always)]
    pub fn functor(self, term: Cell) -> Option<Functor> {
        match term.tag() {
            Tag::Structure => Some(Functor::of_header(self.at(term.index()))),
            Tag::List => Some(Functor::PAIR),
            _ => term.as_atom().map(|name| Functor::new(name, 0)),
        }
    }

    /// Where the arguments of a dereferenced term start, and their number: none unless it is compound.
    #[inline(always)]
    pub fn argument_range(self, term: Cell) -> (HeapIndex, usize) {
        match term.tag() {
            Tag::Structure => (term.index() + 1, Functor::of_header(self.at(term.index())).arity()),
            Tag::List => (term.index(), 2),
            _ => (HeapIndex(0), 0),
        }
    }

    /// The arguments of a dereferenced term, themselves not dereferenced.
    #[inline(always)]
    pub fn arguments(self, term: Cell) -> &'a [Cell] {
        let (first, arity) = self.argument_range(term);
        &self.0[first.0..first.0 + arity]
    }

    /// The dereferenced argument at `position`, from 0, of a dereferenced compound term.
    #[inline(always)]
    pub fn argument(self, term: Cell, position: usize) -> Cell {
        self.deref(self.arguments(term)[position])
    }

    /// Passes a dereferenced list cell, and as many more as follow it directly on the heap, up to `most` in all.
    /// Returns their number and the dereferenced rest. No load here waits for another, as it must to follow a tail.
    #[inline(always)]
    pub fn pass_adjacent(self, list: Cell, most: usize) -> (usize, Cell) {
        let (start, mut passed) = (list.index(), 1);
        while passed < most
            && self.at(start + (2 * passed - 1)) == Cell::pointer(Tag::List, start + 2 * passed)
        {
            passed += 1;
        }
        (passed, self.deref(self.at(start + (2 * passed - 1))))
    }

    /// The order of two dereferenced integers, unless both are small.
    #[inline]
    pub fn compare_big(self, left: Cell, right: Cell) -> Option<Ordering> {
        let beyond = |sign| if sign == Sign::Positive { Ordering::Greater } else { Ordering::Less };
        match (self.magnitude(left), self.magnitude(right)) {
            (Some((sign, a)), Some((other, b))) if sign == other => {
                let order = a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()));
                Some(if sign == Sign::Positive { order } else { order.reverse() })
            }
            (Some((sign, _)), other) if other.is_some() || right.is(Tag::Integer) => Some(beyond(sign)),
            (None, Some((sign, _))) if left.is(Tag::Integer) => Some(beyond(sign).reverse()),
            _ => None,
        }
    }

    /// A box's header and raw words. Two boxes hold the same value exactly when these are equal.
    #[inline]
    pub fn box_image(self, boxed: Cell) -> &'a [Cell] {
        let start = boxed.index().0;
        &self.0[start..=start + self.0[start].box_words().unwrap_or(0)]
    }

    #[inline(always)]
    pub fn box_kind(self, term: Cell) -> Option<BoxKind> {
        term.is(Tag::Box).then(|| match self.at(term.index()).box_detail() {
            0 => BoxKind::Float,
            1 => BoxKind::Positive,
            2 => BoxKind::Negative,
            3 => BoxKind::String,
            _ => BoxKind::Rational,
        })
    }

    #[inline(always)]
    pub fn float(self, term: Cell) -> Option<f64> {
        (self.box_kind(term) == Some(BoxKind::Float)).then(|| f64::from_bits(self.at(term.index() + 1).0))
    }

    /// The value of a dereferenced term, if it is a number.
    #[inline]
    pub fn number(self, term: Cell) -> Option<Number> {
        if let Some(value) = term.as_small() {
            return Some(Number::Integer(value));
        }
        match self.box_kind(term)? {
            BoxKind::Float => self.float(term).map(Number::Float),
            BoxKind::Positive => Some(self.big_integer(term, Sign::Positive)),
            BoxKind::Negative => Some(self.big_integer(term, Sign::Negative)),
            BoxKind::Rational => Some(self.rational(term)),
            BoxKind::String => None,
        }
    }

    #[inline(never)]
    fn rational(self, term: Cell) -> Number {
        let image = self.box_image(term);
        let (numerator, denominator) = image[2..].split_at(image[1].0 as usize / 2);
        let magnitude = |words| UBig::from_words(bytemuck::cast_slice(words));
        let numerator = IBig::from_parts(Sign::from(image[1].0 & 1 == 1), magnitude(numerator));
        Number::Rational(Rational::of_coprime(numerator, magnitude(denominator)))
    }

    fn big_integer(self, term: Cell, sign: Sign) -> Number {
        let magnitude = UBig::from_words(bytemuck::cast_slice(&self.box_image(term)[1..]));
        IBig::from_parts(sign, magnitude).into()
    }

    /// The sign and the magnitude of a dereferenced integer that is not small.
    #[inline(always)]
    pub fn magnitude(self, term: Cell) -> Option<(Sign, &'a [u64])> {
        let sign = match self.box_kind(term)? {
            BoxKind::Positive => Sign::Positive,
            BoxKind::Negative => Sign::Negative,
            _ => return None,
        };
        Some((sign, bytemuck::cast_slice(&self.box_image(term)[1..])))
    }

    /// The character index of a dereferenced string.
    pub(super) fn char_index(self, string: Cell) -> &'a [u64] {
        let image = self.box_image(string);
        bytemuck::cast_slice(&image[3 + (image[1].0 as usize).div_ceil(8)..])
    }

    /// The text of a dereferenced string, and its length in characters.
    #[inline]
    pub fn string(self, term: Cell) -> Option<(&'a str, usize)> {
        let (BoxKind::String, [_, bytes, characters, words @ ..]) =
            (self.box_kind(term)?, self.box_image(term))
        else {
            return None;
        };
        let bytes = &bytemuck::cast_slice(words)[..bytes.0 as usize];
        // SAFETY: only `Heap::string` makes string boxes, from a `str`, and boxes are copied whole.
        Some((unsafe { std::str::from_utf8_unchecked(bytes) }, characters.0 as usize))
    }
}

/// The stack of cells that terms are built on.
#[derive(Clone, Default)]
pub(crate) struct Heap {
    cells: Vec<Cell>,
}

impl Heap {
    #[inline(always)]
    pub fn cells(&self) -> Cells<'_> {
        Cells(&self.cells)
    }

    #[inline(always)]
    pub fn words(&self) -> &[Cell] {
        &self.cells
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    #[inline(always)]
    pub fn top(&self) -> HeapIndex {
        HeapIndex(self.cells.len())
    }

    /// Overwrites a cell without trailing.
    #[inline(always)]
    pub fn set(&mut self, index: HeapIndex, cell: Cell) {
        self.cells[index.0] = cell;
    }

    /// Appends a cell and returns its index.
    #[inline(always)]
    pub fn push(&mut self, cell: Cell) -> HeapIndex {
        self.extend(&[cell])
    }

    /// Appends cells and returns the index of the first.
    #[inline(always)]
    pub fn extend(&mut self, cells: &[Cell]) -> HeapIndex {
        let start = self.top();
        self.make_room(cells.len());
        // SAFETY: there is room. Saying so spares a second test, and a reload of the length.
        unsafe { std::hint::assert_unchecked(self.cells.capacity() - self.cells.len() >= cells.len()) };
        self.cells.extend_from_slice(cells);
        start
    }

    /// Appends as many cells as there are.
    #[inline(always)]
    pub fn extend_with(&mut self, cells: impl ExactSizeIterator<Item = Cell>) {
        self.make_room(cells.len());
        self.cells.extend(cells);
    }

    /// Drops every cell from `top` on. Nothing reachable may point at them.
    #[inline(always)]
    pub fn truncate(&mut self, top: HeapIndex) {
        self.cells.truncate(top.0);
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.cells.capacity()
    }

    #[inline(always)]
    pub fn make_room(&mut self, cells: usize) {
        if self.cells.capacity() - self.cells.len() < cells {
            self.grow(cells);
        }
    }

    /// Grows by a quarter, not by double, so that a full heap reserves little more than the memory limit.
    ///
    /// It is always well past what was asked for, or asking for the same room at every poll would copy the heap each time.
    #[cold]
    fn grow(&mut self, cells: usize) {
        let eighth = self.cells.len() / 8;
        self.cells.reserve_exact(cells.max(eighth).max(256) + eighth);
    }

    /// Gives memory beyond `cells` back to the system.
    pub fn shrink_to(&mut self, cells: usize) {
        self.cells.shrink_to(cells);
    }

    /// The address of the first cell, for the machine's registers. It holds until the heap grows or shrinks.
    #[inline(always)]
    pub fn base(&mut self) -> *mut Cell {
        self.cells.as_mut_ptr()
    }

    /// Takes over the cells that the machine has written through [`Heap::base`].
    ///
    /// # Safety
    /// `top` is within the capacity, and every cell below it has been written.
    #[inline(always)]
    pub unsafe fn set_top(&mut self, top: HeapIndex) {
        debug_assert!(top.0 <= self.cells.capacity());
        // SAFETY: the caller's promise.
        unsafe { self.cells.set_len(top.0) }
    }

    /// Starts a box with its raw words zeroed, and returns it and them.
    #[inline]
    fn new_box(&mut self, kind: BoxKind, words: usize) -> (Cell, &mut [Cell]) {
        self.make_room(words + 1);
        let start = self.push(Cell::box_header(kind as u8, words));
        self.cells.resize(start.0 + 1 + words, Cell(0));
        (Cell::pointer(Tag::Box, start), &mut self.cells[start.0 + 1..])
    }

    #[inline]
    pub fn float(&mut self, value: f64) -> Cell {
        let start = self.extend(&[Cell::FLOAT_HEADER, Cell(value.to_bits())]);
        Cell::pointer(Tag::Box, start)
    }

    pub fn big_integer(&mut self, value: &IBig) -> Cell {
        if let Some(cell) = i64::try_from(value).ok().and_then(Cell::try_small) {
            return cell;
        }
        let (sign, magnitude) = value.as_sign_words();
        let bytes: &[u8] = bytemuck::cast_slice(magnitude);
        let kind = if sign == Sign::Negative { BoxKind::Negative } else { BoxKind::Positive };
        let (cell, words) = self.new_box(kind, bytes.len().div_ceil(8));
        bytemuck::cast_slice_mut(words)[..bytes.len()].copy_from_slice(bytes);
        cell
    }

    /// The denominator is not 1.
    pub fn rational(&mut self, value: &Rational) -> Cell {
        let (sign, numerator) = value.0.numerator().as_sign_words();
        let parts: [&[u8]; 2] = [numerator, value.0.denominator().as_words()].map(bytemuck::cast_slice);
        let [above, below] = parts.map(|bytes| bytes.len().div_ceil(8));
        let (cell, words) = self.new_box(BoxKind::Rational, 1 + above + below);
        words[0] = Cell(2 * above as u64 + u64::from(sign == Sign::Negative));
        for (start, bytes) in [1, 1 + above].into_iter().zip(parts) {
            bytemuck::cast_slice_mut(&mut words[start..])[..bytes.len()].copy_from_slice(bytes);
        }
        cell
    }

    /// An integer whose magnitude `fill` writes into `words` zeroed words, given the heap as it was.
    #[inline(always)]
    pub fn integer_with(&mut self, words: usize, fill: impl FnOnce(Cells<'_>, &mut [u64]) -> Sign) -> Cell {
        let start = self.new_box(BoxKind::Positive, words).0.index();
        let (before, own) = self.cells.split_at_mut(start.0);
        let magnitude: &mut [u64] = bytemuck::cast_slice_mut(&mut own[1..]);
        let is_negative = fill(Cells(before), magnitude) == Sign::Negative;
        let used = magnitude.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let low = i128::from(magnitude[0]);
        let value = i64::try_from(if is_negative { -low } else { low }).ok().filter(|_| used < 2);
        if let Some(small) = value.and_then(Cell::try_small) {
            self.truncate(start);
            return small;
        }
        let kind = if is_negative { BoxKind::Negative } else { BoxKind::Positive };
        own[0] = Cell::box_header(kind as u8, used);
        self.truncate(start + (1 + used));
        Cell::pointer(Tag::Box, start)
    }

    #[inline]
    pub fn string(&mut self, text: &str) -> Cell {
        let (characters, marks) = index_characters(text);
        let words = 2 + text.len().div_ceil(8) + marks.len();
        self.make_room(1 + words);
        let header = Cell::box_header(BoxKind::String as u8, words);
        let start = self.extend(&[header, Cell(text.len() as u64), Cell(characters as u64)]);
        let end = self.cells.len();
        self.cells.resize(end + text.len().div_ceil(8), Cell(0));
        bytemuck::cast_slice_mut(&mut self.cells[end..])[..text.len()].copy_from_slice(text.as_bytes());
        self.cells.extend_from_slice(bytemuck::cast_slice(&marks));
        Cell::pointer(Tag::Box, start)
    }
}
