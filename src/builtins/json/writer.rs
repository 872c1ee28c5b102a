//! From a term to JSON text, in SWI-Prolog's layout.
//!
//! The text is whole before any of it is written, so that an error leaves no half of a value in a file.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{CONSTANTS, JsonOptions};
use crate::arith::to_float;
use crate::builtins::io::writing::spelled;
use crate::machine::Machine;
use crate::syntax::{WriteOptions, held_text, write_number};
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Number, Shape, Store, Tag, table_bytes};

/// What a term is in JSON.
enum JsonValue<'a> {
    Constant(&'static str),
    Number(Number),
    Text(&'a str),
    /// A term whose written form is a string, with quotes in it if this is true.
    Spelled(Cell, bool),
    /// A list of items, or if this is true of members. It may turn out to be no proper list.
    Container(Cell, bool),
}

fn value_of<'a>(store: &'a Store, term: Cell, options: &JsonOptions) -> Fallible<JsonValue<'a>> {
    if let Some(position) = options.constants.iter().position(|&constant| store.identical(constant, term)) {
        return Ok(JsonValue::Constant(CONSTANTS[position]));
    }
    Ok(match store.shape(term) {
        _ if term == Cell::NIL || term.is(Tag::List) => JsonValue::Container(term, false),
        Shape::Variable => return Err(Fault::instantiation()),
        Shape::Atom(name) => JsonValue::Text(store.text(name)),
        Shape::String(text) => JsonValue::Text(text),
        Shape::Number(Number::Float(value)) if !value.is_finite() => {
            return Err(Fault::type_error("json_term", term).with_message("JSON has only finite numbers"));
        }
        Shape::Number(number @ Number::Rational(_)) => JsonValue::Number(Number::Float(to_float(&number)?)),
        Shape::Number(number) => JsonValue::Number(number),
        Shape::Compound(name, &[members]) if store.text(name) == "json" => {
            JsonValue::Container(store.deref(members), true)
        }
        Shape::Compound(name, &[inner]) if store.text(name) == "#" => JsonValue::Spelled(inner, false),
        Shape::Compound(..) if options.serializes_unknown => JsonValue::Spelled(term, true),
        Shape::Compound(..) => return Err(Fault::type_error("json_term", term)),
    })
}

/// Takes the first item from the list of an array or an object: its key, if it has one, and its value.
fn next_item<'a>(
    store: &'a Store,
    list: &mut Cell,
    is_object: bool,
) -> Fallible<Option<(Option<&'a str>, Cell)>> {
    let Some([item, rest]) = store.matching(*list, Atom::DOT) else { return Ok(None) };
    *list = rest;
    store.budget.spend(8)?;
    let (key, value) = match store.shape(item) {
        _ if !is_object => return Ok(Some((None, item))),
        Shape::Compound(Atom::EQUAL | Atom::MINUS, &[key, value]) => (store.deref(key), value),
        Shape::Compound(key, &[value]) => (key.into(), value),
        _ => return Err(Fault::expected("pair", item)),
    };
    Ok(Some((Some(held_text(store, key).ok_or_else(|| Fault::expected("text", key))?), store.deref(value))))
}

fn check_list(store: &Store, list: Cell, is_object: bool) -> Fallible<()> {
    match store.scan_list(list).1 {
        ListEnd::Nil => Ok(()),
        ListEnd::Variable(_) => Err(Fault::instantiation()),
        _ => Err(Fault::type_error(if is_object { "list" } else { "json_term" }, list)),
    }
}

/// Gives the error for a term that is no JSON value. What the term shares is looked at once.
pub(super) fn check(store: &Store, term: Cell, options: &JsonOptions) -> Fallible<()> {
    // The arrays and objects that have been met, each with whether it has ended.
    let mut met = FxHashMap::default();
    let (mut next, mut open) = (term, Vec::new());
    loop {
        if let JsonValue::Container(list, is_object) = value_of(store, next, options)? {
            match met.get(&next) {
                Some(false) => return Err(Fault::type_error("json_term", next).with_message("cyclic term")),
                Some(true) => {}
                None => {
                    check_list(store, list, is_object)?;
                    met.insert(next, false);
                    open.push((next, list, is_object));
                    store.reserve(size_of_val(&open[..]) + table_bytes(&met))?;
                }
            }
        }
        next = loop {
            let Some((whole, list, is_object)) = open.last_mut() else { return Ok(()) };
            if let Some((_, item)) = next_item(store, list, *is_object)? {
                break item;
            }
            met.insert(*whole, true);
            open.pop();
        };
    }
}

/// Whether a term takes at most so many columns on one line, not counting escapes and the spaces inside brackets.
fn fits(m: &Machine, term: Cell, mut room: usize, options: &JsonOptions) -> Fallible<bool> {
    let (mut next, mut open, mut scratch) = (Some(term), Vec::new(), String::new());
    let width = |text: &str, room: usize| text.chars().take(room).count() + 2;
    loop {
        let columns = match next.take().map(|term| value_of(&m.store, term, options)).transpose()? {
            Some(JsonValue::Container(list, is_object)) => {
                open.push((list, is_object));
                m.store.reserve(size_of_val(&open[..]))?;
                if list == Cell::NIL { 2 } else { 0 }
            }
            Some(JsonValue::Text(text)) => width(text, room),
            Some(other) => {
                scratch.clear();
                write_scalar(m, other, &mut scratch)?;
                scratch.chars().count()
            }
            None => {
                let Some((list, is_object)) = open.last_mut() else { return Ok(true) };
                let Some((key, item)) = next_item(&m.store, list, *is_object)? else {
                    open.pop();
                    continue;
                };
                next = Some(item);
                // Each item pays for a comma and a space, or for the two brackets.
                2 + key.map_or(0, |key| width(key, room) + 2)
            }
        };
        let Some(left) = room.checked_sub(columns) else { return Ok(false) };
        room = left;
    }
}

/// An array or an object that is being written.
struct OpenContainer {
    rest: Cell,
    is_object: bool,
    is_on_one_line: bool,
    is_empty: bool,
}

/// The text of a term, for a stream that is at this column.
pub(super) fn write(m: &Machine, term: Cell, column: usize, options: &JsonOptions) -> Fallible<String> {
    let store = &m.store;
    check(store, term, options)?;
    let (mut out, mut open) = (String::new(), Vec::<OpenContainer>::new());
    let indent = |depth: usize| options.indent.saturating_add(depth.saturating_mul(options.step));
    let new_line = |out: &mut String, depth: usize| {
        let (tabs, spaces) = (indent(depth) / options.tab, indent(depth) % options.tab);
        store.budget.spend(tabs + spaces)?;
        store.reserve(out.len().saturating_add(tabs + spaces))?;
        out.extend(["\n", &"\t".repeat(tabs), &" ".repeat(spaces)]);
        Fallible::Ok(())
    };
    let (mut next, mut needs_space) = (term, column > options.indent);
    loop {
        match value_of(store, next, options)? {
            JsonValue::Container(rest, is_object) => {
                let is_on_one_line = options.width == 0
                    || open.last().is_some_and(|outer| outer.is_on_one_line)
                    || fits(m, next, options.width.saturating_sub(indent(open.len())), options)?;
                out.extend([if needs_space { " " } else { "" }, if is_object { "{" } else { "[" }]);
                open.push(OpenContainer { rest, is_object, is_on_one_line, is_empty: true });
            }
            scalar => write_scalar(m, scalar, &mut out)?,
        }
        store.reserve(out.len() + size_of_val(&open[..]))?;
        next = loop {
            let depth = open.len();
            let Some(inner) = open.last_mut() else { return Ok(out) };
            let Some((key, item)) = next_item(store, &mut inner.rest, inner.is_object)? else {
                if !inner.is_on_one_line {
                    new_line(&mut out, depth - 1)?;
                } else if !inner.is_object && !inner.is_empty {
                    out.push(' ');
                }
                out.push(if inner.is_object { '}' } else { ']' });
                open.pop();
                continue;
            };
            if !std::mem::take(&mut inner.is_empty) {
                out.push_str(if inner.is_on_one_line { ", " } else { "," });
            }
            if !inner.is_on_one_line {
                new_line(&mut out, depth)?;
            }
            if let Some(key) = key {
                write_string(store, key, &mut out)?;
                out.push(':');
            }
            needs_space = inner.is_on_one_line || inner.is_object;
            break item;
        };
    }
}

fn write_scalar(m: &Machine, value: JsonValue<'_>, out: &mut String) -> Fallible<()> {
    match value {
        JsonValue::Constant(word) => out.push_str(word),
        JsonValue::Number(number) => {
            m.store.budget.spend(number.bits()).map(|()| write_number(out, &number))?
        }
        JsonValue::Text(text) => write_string(&m.store, text, out)?,
        JsonValue::Spelled(term, quoted) => {
            write_string(
                &m.store,
                &spelled(m, term, &WriteOptions { quoted, ..WriteOptions::write() })?,
                out,
            )?;
        }
        JsonValue::Container(..) => {}
    }
    Ok(())
}

fn write_string(store: &Store, text: &str, out: &mut String) -> Fallible<()> {
    store.budget.spend(text.len())?;
    store.reserve(out.len() + text.len() + 5 * text.bytes().filter(|&byte| byte < b' ').count())?;
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            // `</script>` would end the element that the text is in.
            '/' if out.ends_with('<') => out.push_str("\\/"),
            '\x08' | '\t' | '\n' | '\x0c' | '\r' => {
                out.extend(['\\', b"btn fr"[character as usize - 8].into()])
            }
            '\0'..' ' => _ = write!(out, "\\u{:04x}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out.push('"');
    Ok(())
}
