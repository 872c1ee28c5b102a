//! The rules by which the builtins on atoms and strings take text and give it.
//!
//! An argument that is already bound is compared as text, so `atom_concat(1, 2, 12)` holds, as in SWI-Prolog.

use crate::machine::Machine;
use crate::syntax::{Form, append_list, append_text, character_of, coded_by, text_of};
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Store, Tag};

/// A dereferenced atom, number or string. Anything else is not of the type `expected`.
#[inline(always)]
pub(crate) fn atomic(term: Cell, expected: &str) -> Fallible<Cell> {
    if term.is_compound() || term.is_variable() { Err(Fault::expected(expected, term)) } else { Ok(term) }
}

/// The same, but under the flag `iso` a builtin for atoms takes nothing else.
#[inline(always)]
pub(crate) fn operand(m: &Machine, term: Cell, form: Form, expected: &str) -> Fallible<Cell> {
    if m.env.flags.iso && form == Form::Atom && !term.is(Tag::Atom) {
        return Err(Fault::expected("atom", term));
    }
    atomic(term, expected)
}

/// To a builtin for strings, `[]` is the empty list of characters and no atom.
#[inline(always)]
pub(crate) fn nil_as_empty(term: Cell) -> Cell {
    if term == Cell::NIL { Atom::EMPTY.into() } else { term }
}

/// The number of characters in `text`, which is that of the dereferenced `term`.
#[inline]
pub(crate) fn length_of(store: &Store, term: Cell, text: &str) -> usize {
    match term.as_atom() {
        Some(atom) => store.atoms.length(atom),
        None => store.cells().string(term).map_or_else(|| text.chars().count(), |(_, length)| length),
    }
}

/// The offset of the first occurrence of `part`.
#[inline]
pub(crate) fn find_part(text: &str, part: &str) -> Option<usize> {
    match *part.as_bytes() {
        // The search for a text takes longer to set up than most searches for a separator take.
        [byte] => text.find(char::from(byte)),
        _ => text.find(part),
    }
}

/// A list of characters or of codes, as a builtin's argument. Outside the standard either will do, or a string.
#[derive(Clone, Copy)]
pub(crate) struct CharacterList {
    list: Cell,
    form: Form,
    iso: bool,
}

impl CharacterList {
    #[inline]
    pub fn new(store: &Store, list: Cell, wanted: Form, iso: bool) -> Self {
        let form = match store.heads(list).next().filter(|_| !iso).map(Cell::tag) {
            Some(Tag::Integer) => Form::Codes,
            Some(Tag::Atom) => Form::Chars,
            _ => wanted,
        };
        Self { list, form, iso }
    }

    /// Appends its text. It must be complete.
    #[inline]
    pub fn append(self, store: &Store, out: &mut String) -> Fallible<()> {
        let stray = match self.form {
            Form::Codes => append_list(store, self.list, coded_by, out)?,
            _ => append_list(store, self.list, |item| character_of(store, item), out)?,
        };
        stray.map_or(Ok(()), |stray| self.append_other(store, stray, out))
    }

    fn append_other(self, store: &Store, stray: Cell, out: &mut String) -> Fallible<()> {
        if let Some((text, _)) = store.cells().string(self.list).filter(|_| !self.iso) {
            return store.append(out, text);
        }
        Err(match store.scan_list(self.list).1 {
            ListEnd::Other(_) | ListEnd::Cycle => Fault::type_error("list", self.list),
            ListEnd::Nil if !store.heads(self.list).any(|item| item.is_variable()) => {
                item_error(store, stray, self.form, self.iso)
            }
            _ => Fault::instantiation(),
        })
    }

    /// Refuses a list that could never become text.
    fn check_so_far(self, store: &Store) -> Fallible<()> {
        store.check_partial_list(self.list)?;
        let is_wrong = |&item: &Cell| match self.form {
            _ if item.is_variable() => false,
            Form::Codes => coded_by(item).is_none(),
            _ => character_of(store, item).is_none(),
        };
        let wrong = if self.iso { store.heads(self.list).find(is_wrong) } else { None };
        wrong.map_or(Ok(()), |item| Err(item_error(store, item, self.form, true)))
    }
}

/// The error for a bound term that is no item of a list of this form.
pub(crate) fn item_error(store: &Store, item: Cell, form: Form, iso: bool) -> Fault {
    let is_integer = store.cells().number(item).is_some_and(|number| number.is_integer());
    match form {
        Form::Codes if iso && is_integer => Fault::representation("character_code"),
        Form::Codes => Fault::type_error(if iso { "integer" } else { "character_code" }, item),
        _ => Fault::type_error("character", item),
    }
}

/// Unifies `term` with text in this form, or compares the two if it is text already.
pub(crate) fn unify_text(m: &mut Machine, term: Cell, text: &str, form: Form) -> Fallible<bool> {
    unify_in(&mut m.store, term, text, form, m.env.flags.iso)
}

/// [`unify_text`] with what `write` appends to a buffer.
#[inline(always)]
pub(crate) fn unify_written(
    m: &mut Machine,
    term: Cell,
    form: Form,
    write: impl FnOnce(&Store, &mut String) -> Fallible<()>,
) -> Fallible<bool> {
    let iso = m.env.flags.iso;
    m.store.with_text_buffer(|store, text| {
        write(store, text)?;
        unify_in(store, term, text, form, iso)
    })
}

/// [`unify_text`] with the text of `source`.
pub(crate) fn unify_converted(m: &mut Machine, term: Cell, form: Form, source: Cell) -> Fallible<bool> {
    unify_written(m, term, form, |store, text| append_text(store, source, text))
}

#[inline(always)]
fn unify_in(store: &mut Store, term: Cell, text: &str, form: Form, iso: bool) -> Fallible<bool> {
    let term = store.deref(term);
    if !term.is_variable()
        && let Some(is_same) = compare_given(store, term, text, form, iso)?
    {
        return Ok(is_same);
    }
    let built = form.build(store, text)?;
    Ok(store.unify(term, built))
}

/// `None` for a list that is left to unification.
fn compare_given(store: &Store, given: Cell, text: &str, form: Form, iso: bool) -> Fallible<Option<bool>> {
    if !form.is_list() {
        let given = if form == Form::String { nil_as_empty(given) } else { given };
        return Ok(Some(unless_wrong(text_of(store, given))?.is_some_and(|given| given == text)));
    }
    let (spelling, mut own) = (CharacterList::new(store, given, form, iso), String::new());
    if !iso && unless_wrong(spelling.append(store, &mut own))?.is_some() {
        return Ok(Some(own == text));
    }
    spelling.check_so_far(store).map(|()| None)
}

/// Forgets an error in an argument, but not that the query is to stop.
fn unless_wrong<T>(result: Fallible<T>) -> Fallible<Option<T>> {
    match result {
        Err(fault) if fault.is_limit() => Err(fault),
        result => Ok(result.ok()),
    }
}
