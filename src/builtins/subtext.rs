//! Finding and cutting out parts of text: `sub_atom/5` and `sub_string/5`.
//!
//! A search remembers its place in bytes as well as in characters, so a pass over any text is linear.

use std::ops::Range;

use super::arguments::{Argument, Natural, Out};
use super::text::{find_part, length_of, operand, unify_written};
use crate::machine::{Attempt, Machine, Outcome};
use crate::syntax::{Form, text_of};
use crate::term::{Cell, Fallible, Store};

#[derive(Clone, Copy, Default)]
struct TextOffset {
    characters: usize,
    bytes: usize,
}

/// The text that is being cut.
#[derive(Clone, Copy)]
struct Whole<'a> {
    text: &'a str,
    length: usize,
}

impl<'a> Whole<'a> {
    #[inline(always)]
    fn of(store: &Store, term: Cell, text: &'a str) -> Self {
        Self { text, length: length_of(store, term, text) }
    }

    /// The place one character on, of which there must be one.
    fn step(self, from: TextOffset) -> TextOffset {
        let width = self.text[from.bytes..].chars().next().map_or(0, char::len_utf8);
        TextOffset { characters: from.characters + 1, bytes: from.bytes + width }
    }

    /// The place that is this many bytes on.
    fn advance(self, from: TextOffset, bytes: usize) -> TextOffset {
        let end = from.bytes + bytes;
        let is_ascii = self.length == self.text.len();
        let characters = if is_ascii { bytes } else { self.text[from.bytes..end].chars().count() };
        TextOffset { characters: from.characters + characters, bytes: end }
    }

    fn find(self, from: TextOffset, part: &str) -> Option<Range<TextOffset>> {
        let start = self.advance(from, find_part(&self.text[from.bytes..], part)?);
        Some(start..self.advance(start, part.len()))
    }
}

/// Which ends of the part move from one answer to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    /// Both, to the next occurrence of a known part.
    Find,
    /// Both, by one character.
    Slide,
    Start,
    End,
    /// The end, and when that has reached the end of the text, the start.
    Every,
}

impl Motion {
    fn next(self, whole: Whole<'_>, span: Range<TextOffset>, part: &str) -> Option<Range<TextOffset>> {
        let (Range { start, end }, step) = (span, |place| whole.step(place));
        let can_grow = end.characters < whole.length;
        match self {
            Self::Find if can_grow => whole.find(step(start), part),
            Self::Slide if can_grow => Some(step(start)..step(end)),
            Self::End | Self::Every if can_grow => Some(start..step(end)),
            Self::Start if start.bytes < end.bytes => Some(step(start)..end),
            Self::Every if start.bytes < end.bytes => Some(step(start)..step(start)),
            _ => None,
        }
    }
}

/// `Before`, `Length` or `After`, if it is known.
#[inline(always)]
fn extent(m: &Machine, position: usize) -> Fallible<Option<usize>> {
    match m.argument(position) {
        term if term.is_variable() => Ok(None),
        term => match term.as_small().and_then(|value| value.try_into().ok()) {
            None => rare_extent(m, term),
            known => Ok(known),
        },
    }
}

#[cold]
fn rare_extent(m: &Machine, term: Cell) -> Fallible<Option<usize>> {
    Ok(Out::<Natural>::read(m, term)?.value.map(|Natural(value)| value))
}

/// The first answer, and how to get from there to the others.
#[inline(always)]
fn first_span(m: &Machine, form: Form) -> Fallible<Option<(Range<TextOffset>, Option<Motion>)>> {
    let text = text_of(&m.store, operand(m, m.argument(0), form, form.name())?)?;
    let whole = Whole::of(&m.store, m.argument(0), &text);
    let given = Some(m.argument(4)).filter(|part| !part.is_variable());
    let part = given.map(|part| text_of(&m.store, operand(m, part, form, form.name())?)).transpose()?;
    let (before, mut length, after) = (extent(m, 1)?, extent(m, 2)?, extent(m, 3)?);
    if let (Some(term), Some(part)) = (given, &part) {
        length = Some(length_of(&m.store, term, part));
    }
    let Some(spare) =
        [before, length, after].into_iter().flatten().try_fold(whole.length, usize::checked_sub)
    else {
        return Ok(None);
    };
    let (start, length, motion) = match (before, length, after, &part) {
        (None, _, None, Some(part)) => {
            let found = whole.find(TextOffset::default(), part);
            m.store.budget.charge(found.as_ref().map_or(text.len(), |span| span.end.bytes) / 16);
            return Ok(found.map(|span| (span, Some(Motion::Find))));
        }
        (Some(before), Some(length), ..) => (before, length, None),
        (Some(before), None, Some(_), _) => (before, spare, None),
        (None, Some(length), Some(_), _) => (spare, length, None),
        (Some(before), None, None, _) => (before, 0, Some(Motion::End)),
        (None, Some(length), None, _) => (0, length, Some(Motion::Slide)),
        (None, None, Some(_), _) => (0, spare, Some(Motion::Start)),
        (None, None, None, _) => (0, 0, Some(Motion::Every)),
    };
    let place = |characters| match whole.length == text.len() {
        true => TextOffset { characters, bytes: characters },
        false => TextOffset { characters, bytes: m.store.byte_offset(m.argument(0), &text, characters) },
    };
    Ok(Some((place(start)..place(start + length), motion)))
}

/// Unifies the arguments with one span of the text, and returns the span that comes after it.
#[inline(always)]
fn answer(
    m: &mut Machine,
    span: Range<TextOffset>,
    motion: Option<Motion>,
    form: Form,
) -> Fallible<(bool, Option<Range<TextOffset>>)> {
    let text = text_of(&m.store, m.argument(0))?;
    let whole = Whole::of(&m.store, m.argument(0), &text);
    let part = &text[span.start.bytes..span.end.bytes];
    let next = motion.and_then(|motion| motion.next(whole, span.clone(), part));
    let (start, end) = (span.start.characters, span.end.characters);
    let extents = [start, end - start, whole.length - end];
    let matches = if m.argument(4).is_variable() {
        match *part.as_bytes() {
            [code] if form == Form::Atom => {
                let character = m.store.character(code.into());
                m.unify(m.argument(4), character)
            }
            _ => {
                let (whole, result) = (m.argument(0), m.argument(4));
                unify_written(m, result, form, |store, part| {
                    store.append(part, &text_of(store, whole)?[span.start.bytes..span.end.bytes])
                })?
            }
        }
    } else {
        text_of(&m.store, m.argument(4))? == part
    };
    let unified = matches
        && (1..).zip(extents).all(|(position, extent)| m.unify(m.argument(position), Cell::count(extent)));
    Ok((unified, next))
}

fn sub_text(m: &mut Machine, form: Form) -> Fallible<Outcome> {
    let Some((first, motion)) = first_span(m, form)? else { return Ok(Outcome::False) };
    if motion.is_none() {
        return Ok(answer(m, first, None, form)?.0.into());
    }
    let mut next = Some(first);
    Ok(Outcome::search(move |m| {
        let Some(span) = next.take() else { return Ok(Attempt::EXHAUSTED) };
        let unified;
        (unified, next) = answer(m, span, motion, form)?;
        Ok(Attempt { unified, more: next.is_some() })
    }))
}

/// %! sub_atom(+Atom, ?Before, ?Length, ?After, ?Part) is nondet.
/// Part is an atom of Length characters inside Atom, with Before characters to its left and After to its right.
/// @iso
pub(crate) fn sub_atom(m: &mut Machine) -> Fallible<Outcome> {
    sub_text(m, Form::Atom)
}

/// %! sub_string(+String, ?Before, ?Length, ?After, ?Part) is nondet.
/// As `sub_atom/5`, but Part is a string.
pub(crate) fn sub_string(m: &mut Machine) -> Fallible<Outcome> {
    sub_text(m, Form::String)
}
