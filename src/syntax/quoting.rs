//! Quoted text and its escape sequences, in both directions.

use std::borrow::Cow;
use std::fmt::Write;

use nom::Parser;
use nom::bytes::complete::{take_while_m_n, take_while1};
use nom::character::complete::char;
use nom::combinator::opt;

use super::characters::{is_alphanumeric, is_layout, is_symbol, is_visible, starts_name};

const NAMED_ESCAPES: [(char, char); 7] =
    [('a', '\x07'), ('b', '\x08'), ('t', '\t'), ('n', '\n'), ('v', '\x0b'), ('f', '\x0c'), ('r', '\r')];

pub(super) enum Escape {
    Character(char),
    /// A line continuation.
    Nothing,
    Invalid,
}

/// Reads what follows a backslash, and returns the text after it.
pub(super) fn escape(text: &str, iso: bool) -> (&str, Escape) {
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return (text, Escape::Invalid) };
    let rest = characters.as_str();
    let of_code = |digits, radix| {
        u32::from_str_radix(digits, radix)
            .ok()
            .and_then(char::from_u32)
            .map_or(Escape::Invalid, Escape::Character)
    };
    match first {
        '\\' | '\'' | '"' | '`' => (rest, Escape::Character(first)),
        '\r' if rest.starts_with('\n') => escape(rest, iso),
        '\n' if iso => (rest, Escape::Nothing),
        '\n' => (rest.trim_start_matches([' ', '\t']), Escape::Nothing),
        '0'..='7' | 'x' => {
            let (digits, radix) = if first == 'x' { (rest, 16) } else { (text, 8) };
            match (take_while1::<_, _, ()>(|digit: char| digit.is_digit(radix)), opt(char('\\')))
                .parse(digits)
            {
                Ok((rest, (_, None))) if iso => (rest, Escape::Invalid),
                Ok((rest, (digits, _))) => (rest, of_code(digits, radix)),
                Err(_) => (rest, Escape::Invalid),
            }
        }
        'u' | 'U' if !iso => {
            let length = if first == 'u' { 4 } else { 8 };
            take_while_m_n::<_, _, ()>(length, length, |digit: char| digit.is_ascii_hexdigit())
                .parse(rest)
                .map_or((rest, Escape::Invalid), |(rest, digits)| (rest, of_code(digits, 16)))
        }
        'e' if !iso => (rest, Escape::Character('\x1b')),
        's' if !iso => (rest, Escape::Character(' ')),
        'c' | 'z' if !iso => (rest.trim_start_matches(is_layout), Escape::Nothing),
        _ => {
            let named = NAMED_ESCAPES.iter().find(|(name, _)| *name == first);
            (rest, named.map_or(Escape::Invalid, |&(_, character)| Escape::Character(character)))
        }
    }
}

/// Why quoted text could not be read.
pub(super) enum Misquoted<'a> {
    Unclosed,
    /// A wrong escape sequence or character, as a slice of the text.
    Invalid(&'static str, &'a str),
}

/// Reads what follows an opening quote. Returns the text after the closing quote, or all of it if there is none.
#[inline]
pub(super) fn quoted(text: &str, quote: u8, iso: bool) -> (&str, Result<Cow<'_, str>, Misquoted<'_>>) {
    let mut content = String::new();
    let mut invalid = None;
    let mut rest = text;
    loop {
        let is_special = |byte: u8| byte == quote || byte == b'\\' || (iso && byte.is_ascii_control());
        let Some(length) = rest.bytes().position(is_special) else { return (text, Err(Misquoted::Unclosed)) };
        let (plain, special) = rest.split_at(length);
        let character;
        (rest, character) = match *special.as_bytes() {
            [b'\\', ..] => escape(&special[1..], iso),
            [first, second, ..] if first == quote && second == quote => {
                (&special[2..], Escape::Character(quote.into()))
            }
            [first, ..] if first == quote => {
                let whole = if rest.len() == text.len() { plain.into() } else { (content + plain).into() };
                return (&special[1..], invalid.map_or(Ok(whole), Err));
            }
            [b'\n', ..] => return (text, Err(Misquoted::Unclosed)),
            _ => (&special[1..], Escape::Invalid),
        };
        content.push_str(plain);
        match character {
            Escape::Character(character) => content.push(character),
            Escape::Nothing => {}
            Escape::Invalid => {
                let cause =
                    if special.starts_with('\\') { "undefined_char_escape" } else { "illegal_character" };
                invalid.get_or_insert(Misquoted::Invalid(cause, &special[..special.len() - rest.len()]));
            }
        }
    }
}

/// Whether an atom reads back as itself only between quotes.
pub(crate) fn needs_quotes(name: &str) -> bool {
    match name.chars().next() {
        Some(first) if starts_name(first) => !name.chars().all(is_alphanumeric),
        Some(first) if is_symbol(first) => {
            name == "." || name.starts_with("/*") || !name.chars().all(is_symbol)
        }
        _ => !matches!(name, "[]" | "{}" | "!" | ";"),
    }
}

/// Writes an atom as `writeq/1` does.
pub(crate) fn write_atom(out: &mut String, name: &str) {
    if needs_quotes(name) { write_quoted(out, name, '\'', false) } else { out.push_str(name) }
}

/// `Name/Arity`, with the name as `writeq/1` writes it.
pub(crate) fn written_indicator(name: &str, arity: usize) -> String {
    let mut text = String::new();
    write_atom(&mut text, name);
    format!("{text}/{arity}")
}

fn write_quoted(out: &mut String, text: &str, quote: char, iso: bool) {
    out.push(quote);
    write_escaped(out, text, quote, iso);
    out.push(quote);
}

/// Writes a part of what stands between two quotes.
pub(super) fn write_escaped(out: &mut String, text: &str, quote: char, iso: bool) {
    for character in text.chars() {
        if character == quote || character == '\\' {
            out.extend([if iso { character } else { '\\' }, character]);
        } else if character == ' ' || character.is_ascii_graphic() || is_visible(character) {
            out.push(character);
        } else if let Some(&(name, _)) = NAMED_ESCAPES.iter().find(|(_, named)| *named == character) {
            out.extend(['\\', name]);
        } else {
            let code = u32::from(character);
            // Writing to a string cannot fail.
            let _ = if iso { write!(out, "\\{code:o}\\") } else { write!(out, "\\x{code:X}\\") };
        }
    }
}
