//! Text as terms hold it: an atom, a string, a number, or a list of characters or of codes.
//!
//! Every term given here is dereferenced.

use std::borrow::Cow;

use super::{named, write_integer, write_number};
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Store, Tag};

named! {
    /// The four ways to hold text.
    Form { Codes "codes", Chars "chars", Atom "atom", String "string" }
}

impl Form {
    pub fn is_list(self) -> bool {
        matches!(self, Self::Codes | Self::Chars)
    }

    #[inline]
    pub fn build(self, store: &mut Store, text: &str) -> Fallible<Cell> {
        self.build_with_tail(store, text, Cell::NIL)
    }

    /// `tail` ends a list, and means nothing to the other forms.
    #[inline(always)]
    pub fn build_with_tail(self, store: &mut Store, text: &str, tail: Cell) -> Fallible<Cell> {
        // The text is held twice until its buffer is dropped, and a list cell is four times the longest character.
        store.reserve(text.len().saturating_mul(if self.is_list() { 4 } else { 2 }))?;
        let bytes = text.as_bytes();
        match self {
            Self::Atom => Ok(store.atom(text)),
            Self::String => Ok(store.string(text)),
            _ if !text.is_ascii() => self.build_list(store, text, tail),
            Self::Codes => store.list_of(bytes.len(), |at| Cell::count(bytes[at].into()), tail),
            Self::Chars => store.list_of(bytes.len(), |at| Atom::ascii(bytes[at]).into(), tail),
        }
    }

    fn build_list(self, store: &mut Store, text: &str, tail: Cell) -> Fallible<Cell> {
        store.reserve(text.chars().count().saturating_mul(3 * size_of::<Cell>()))?;
        let items: Vec<Cell> = text.chars().map(|character| self.item(store, character)).collect();
        store.list_of(items.len(), |position| items[position], tail)
    }

    /// A character as a list of this form has it.
    #[inline]
    pub fn item(self, store: &mut Store, character: char) -> Cell {
        if self == Self::Codes { Cell::count(character as usize) } else { store.character(character) }
    }
}

/// The character of a one-character atom.
#[inline]
pub(crate) fn character_of(store: &Store, term: Cell) -> Option<char> {
    match term.as_atom()? {
        ascii if ascii.number() < 128 => Some(char::from(ascii.number() as u8)),
        atom => store.text(atom).chars().next().filter(|_| store.atoms.length(atom) == 1),
    }
}

/// The character that an integer is the code of.
#[inline]
pub(crate) fn coded_by(term: Cell) -> Option<char> {
    char::from_u32(term.as_small()?.try_into().ok()?)
}

#[inline]
pub(crate) fn character_or_code(store: &Store, term: Cell) -> Option<char> {
    coded_by(term).or_else(|| character_of(store, term))
}

/// The text of an atom or a string.
#[inline(always)]
pub(crate) fn held_text(store: &Store, term: Cell) -> Option<&str> {
    match term.as_atom() {
        Some(atom) => Some(store.text(atom)),
        None => store.cells().string(term).map(|(text, _)| text),
    }
}

/// Any text, without a copy where the term holds it as it is. `[]` is the atom's two characters.
#[inline(always)]
pub(crate) fn text_of(store: &Store, term: Cell) -> Fallible<Cow<'_, str>> {
    match held_text(store, term) {
        Some(text) => Ok(text.into()),
        None => copy_text(store, term).map(Cow::Owned),
    }
}

/// A copy of what [`text_of`] gives, for use while the store changes.
pub(crate) fn copy_text(store: &Store, term: Cell) -> Fallible<String> {
    let mut text = String::new();
    append_text(store, term, &mut text).map(|()| text)
}

/// Appends what [`text_of`] gives.
#[inline(always)]
pub(crate) fn append_text(store: &Store, term: Cell, out: &mut String) -> Fallible<()> {
    if let Some(value) = term.as_small() {
        write_integer(out, value);
        return Ok(());
    }
    match held_text(store, term) {
        Some(text) => store.append(out, text),
        None => append_spelling(store, term, out),
    }
}

fn append_spelling(store: &Store, term: Cell, out: &mut String) -> Fallible<()> {
    if let Some(number) = store.cells().number(term) {
        store.budget.spend(8 * size_of_val(store.cells().box_image(term)))?;
        write_number(out, &number);
        return Ok(());
    }
    let Some(stray) = append_list(store, term, |item| character_or_code(store, item), out)? else {
        return Ok(());
    };
    Err(match store.scan_list(term).1 {
        ListEnd::Other(_) | ListEnd::Cycle => Fault::type_error("text", term),
        ListEnd::Variable(_) => Fault::instantiation(),
        ListEnd::Nil if stray.is(Tag::Integer) => Fault::representation("character_code"),
        ListEnd::Nil => Fault::expected("character", stray),
    })
}

/// Appends the characters that `character` makes of a list's items.
///
/// Returns what it stopped at, unless that is the end of a proper list: an item, or else the rest of the list.
#[inline(always)]
pub(crate) fn append_list(
    store: &Store,
    list: Cell,
    character: impl Fn(Cell) -> Option<char>,
    out: &mut String,
) -> Fallible<Option<Cell>> {
    const ITEMS_PER_CHECK: usize = 1 << 14;
    let (cells, mut rest, mut count) = (store.cells(), list, 0);
    while rest.is(Tag::List) {
        let item = cells.deref(cells.at(rest.index()));
        let Some(next) = character(item) else { return Ok(Some(item)) };
        out.push(next);
        (rest, count) = (cells.deref(cells.at(rest.index() + 1)), count + 1);
        if count % ITEMS_PER_CHECK == 0 {
            if count == ITEMS_PER_CHECK && store.scan_list(rest).1 == ListEnd::Cycle {
                break;
            }
            store.reserve(out.len())?;
        }
    }
    Ok(Some(rest).filter(|&end| end != Cell::NIL))
}
