//! From JSON text to a term, with an explicit stack.
//!
//! The grammar is that of RFC 8259. As in SWI-Prolog, a comma may also follow the last item, and a string may hold control
//! characters as they are.

use std::cell::{Cell as Shared, RefCell};

use super::{CONSTANTS, JsonOptions};
use crate::stream::{InputStream, Position};
use crate::syntax::{Form, parse_number};
use crate::term::{Atom, Cell, Fallible, Fault, Number, Store};

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// The name of the file that a text is from, if it has one, and where the text starts.
type Origin<'a> = (Option<&'a str>, Position);

fn is_layout(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

/// Whether a character belongs to a number or a constant, or to what has been mistaken for one.
fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '+' | '-' | '.')
}

/// The text of the next value and its position, with nothing after it read. It is empty at the end of the stream.
pub(super) fn next_text(input: &mut InputStream<'_>) -> Fallible<(String, Position)> {
    let start = Shared::new(input.start.1);
    input.skip_while(|next| {
        let is_skipped = is_layout(next);
        if is_skipped {
            start.set(start.get().after(next.encode_utf8(&mut [0; 4])));
        }
        is_skipped || next == BYTE_ORDER_MARK
    })?;
    let text = match input.peek_character()? {
        None => String::new(),
        Some(first) if is_in_word(first) => {
            let word = RefCell::new(String::new());
            // The limit is past that of any numeral.
            let is_taken = |next| is_in_word(next) && word.borrow().len() < 2 * Number::MAX_BITS;
            input.skip_while(|next| is_taken(next).then(|| word.borrow_mut().push(next)).is_some())?;
            word.into_inner()
        }
        Some(_) => {
            let state = Shared::new((0_isize, false, false));
            let (mut text, last) = input.until(usize::MAX, |next| {
                let (mut depth, mut is_in_string, is_escaped) = state.get();
                match next {
                    '"' if !is_escaped => is_in_string = !is_in_string,
                    '[' | '{' if !is_in_string => depth += 1,
                    ']' | '}' if !is_in_string => depth -= 1,
                    _ => {}
                }
                state.set((depth, is_in_string, is_in_string && !is_escaped && next == '\\'));
                depth <= 0 && !is_in_string
            })?;
            text.extend(last);
            text
        }
    };
    Ok((text, start.get()))
}

/// The one value that a text holds.
pub(super) fn read(
    store: &mut Store,
    text: &str,
    origin: Origin<'_>,
    options: &JsonOptions,
) -> Fallible<Cell> {
    let mut reader = JsonReader { store, text, rest: text, origin, options };
    if let (None, Some(end)) = (reader.peek(), options.end_of_file) {
        return Ok(end);
    }
    let value = reader.value()?;
    if reader.peek().is_none() {
        Ok(value)
    } else {
        Err(reader.unexpected("illegal_json", "the end of the text"))
    }
}

struct JsonReader<'a> {
    store: &'a mut Store,
    text: &'a str,
    rest: &'a str,
    origin: Origin<'a>,
    options: &'a JsonOptions,
}

impl<'a> JsonReader<'a> {
    /// Passes layout, and gives what follows.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches(is_layout);
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn word(&self) -> &'a str {
        &self.rest[..self.rest.find(|next| !is_in_word(next)).unwrap_or(self.rest.len())]
    }

    fn value(&mut self) -> Fallible<Cell> {
        // The items and keys so far, and for each open array or object its closing bracket and where its own start.
        let (mut parts, mut open) = (Vec::new(), Vec::<(char, usize)>::new());
        loop {
            self.store.budget.spend(8)?;
            self.store.reserve(self.text.len() + 3 * size_of_val(&parts[..]) + size_of_val(&open[..]))?;
            let value = match open.last() {
                Some(&(end, start)) if self.take(end) => {
                    open.pop();
                    let value = self.container(end, &mut parts[start..]);
                    parts.truncate(start);
                    value
                }
                inner => {
                    if let Some(('}', _)) = inner {
                        parts.push(self.key()?);
                    }
                    let end = if self.take('[') { Some(']') } else { self.take('{').then_some('}') };
                    match end {
                        Some(end) => {
                            open.push((end, parts.len()));
                            continue;
                        }
                        None => self.scalar()?,
                    }
                }
            };
            let Some(&(end, _)) = open.last() else { return Ok(value) };
            parts.push(value);
            if !self.take(',') && self.peek() != Some(end) {
                let cause = if end == ']' { "illegal_array" } else { "illegal_object" };
                return Err(self.unexpected(cause, &format!("`,` or `{end}`")));
            }
        }
    }

    fn container(&mut self, end: char, parts: &mut [Cell]) -> Cell {
        if end == ']' {
            return self.store.list(parts);
        }
        let count = parts.len() / 2;
        for member in 0..count {
            parts[member] = self.store.structure(Atom::EQUAL, &parts[2 * member..][..2]);
        }
        let members = self.store.list(&parts[..count]);
        self.store.named("json", &[members])
    }

    fn key(&mut self) -> Fallible<Cell> {
        if self.peek() != Some('"') {
            return Err(self.unexpected("illegal_json", "a key in double quotes"));
        }
        let key = self.string()?;
        if self.take(':') { Ok(self.store.atom(&key)) } else { Err(self.unexpected("illegal_object", "`:`")) }
    }

    fn scalar(&mut self) -> Fallible<Cell> {
        if self.peek() == Some('"') {
            let text = self.string()?;
            // The atom would be the empty list.
            let is_nil = text == "[]" && self.options.string == Form::Atom;
            return if is_nil { Form::String } else { self.options.string }.build(self.store, &text);
        }
        let word = self.word();
        self.store.budget.spend(word.len())?;
        let value = match CONSTANTS.iter().position(|&constant| constant == word) {
            Some(position) => self.options.constants[position],
            None if is_numeral(word) => match parse_number(word, false) {
                Some(number) => self.store.number(&number),
                None => return Err(self.error("illegal_number", "this number is too large")),
            },
            None if word.starts_with(|first| matches!(first, '-' | '0'..='9')) => {
                return Err(self.unexpected("illegal_number", "a number such as 0, -12 or 1.5e3"));
            }
            None => return Err(self.unexpected("illegal_json", "a value")),
        };
        self.rest = &self.rest[word.len()..];
        Ok(value)
    }

    /// The opening quote is next.
    fn string(&mut self) -> Fallible<String> {
        let (mut text, mut rest) = (String::new(), &self.rest[1..]);
        while let Some(length) = rest.bytes().position(|byte| byte == b'"' || byte == b'\\') {
            self.store.budget.spend(1 + length / 8)?;
            text.push_str(&rest[..length]);
            rest = &rest[length..];
            if let Some(after) = rest.strip_prefix('"') {
                self.rest = after;
                return Ok(text);
            }
            match escape(rest) {
                Ok((character, length)) => {
                    text.push(character);
                    rest = &rest[length..];
                }
                Err(problem) => {
                    self.rest = rest;
                    return Err(self.error("illegal_string_escape", problem));
                }
            }
        }
        Err(self.error("eof_in_string", "this string is never closed"))
    }

    #[cold]
    fn unexpected(&mut self, cause: &str, expected: &str) -> Fault {
        let length = self.word().chars().take(20).count().max(1);
        match self.rest.chars().take(length).collect::<String>().as_str() {
            "" => self.error("unexpected_end_of_file", &format!("expected {expected}")),
            "/" | "#" => self.error(cause, &format!("expected {expected}; JSON has no comments")),
            found if found.starts_with(|first: char| first.is_ascii_graphic() || first.is_alphanumeric()) => {
                self.error(cause, &format!("expected {expected}, found `{found}`"))
            }
            // It may be invisible, or look like what was expected.
            found => self.error(cause, &format!("expected {expected}, found `{}`", found.escape_unicode())),
        }
    }

    /// An error about what comes next.
    #[cold]
    fn error(&mut self, cause: &str, problem: &str) -> Fault {
        let place = self.origin.1.after(&self.text[..self.text.len() - self.rest.len()]);
        let (line, column) = (place.line, place.column + 1);
        let message = match self.origin.0 {
            Some(file) => format!("{file}:{line}:{column}: {problem}"),
            None => format!("line {line}, column {column}: {problem}"),
        };
        let fault = if cause == "illegal_number" {
            Fault::syntax(cause)
        } else {
            let cause = self.store.atom(cause);
            Fault::error("syntax_error", &[], Some(self.store.named("json", &[cause])))
        };
        fault.with_message(message)
    }
}

fn is_numeral(word: &str) -> bool {
    fn past_digits(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|next: char| next.is_ascii_digit()))
            .filter(|rest| rest.len() < text.len())
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let rest = unsigned.strip_prefix('0').or_else(|| past_digits(unsigned));
    let rest = rest.and_then(|rest| rest.strip_prefix('.').map_or(Some(rest), past_digits));
    let rest = rest.and_then(|rest| match rest.strip_prefix(['e', 'E']) {
        Some(exponent) => past_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)),
        None => Some(rest),
    });
    rest == Some("")
}

/// The character that a text's first escape stands for, and the escape's length.
fn escape(text: &str) -> Result<(char, usize), &'static str> {
    let letter =
        text.as_bytes().get(1).and_then(|letter| b"\"\\/bfnrt".iter().position(|known| known == letter));
    if let Some(position) = letter {
        return Ok((b"\"\\/\x08\x0c\n\r\t"[position].into(), 2));
    }
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u").filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let first = unit(0).ok_or("JSON has no such escape; write a backslash as `\\\\`")?;
    match char::decode_utf16([first, unit(6).unwrap_or(0)]).next() {
        Some(Ok(character)) => Ok((character, 6 * character.len_utf16())),
        _ => Err("this is half of a surrogate pair"),
    }
}
