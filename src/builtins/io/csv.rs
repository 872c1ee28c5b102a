//! Reading one record of comma-separated values, from a stream or from a list of codes.

use super::lazy::forced;
use crate::builtins::arguments::{Argument, Natural, Text};
use crate::builtins::characters::{to_lower, to_upper};
use crate::machine::Machine;
use crate::stream::InputStream;
use crate::syntax::{character_of, parse_number};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Store, Tag};

enum Source<'a> {
    Stream(InputStream<'a>),
    List(&'a mut Machine, Cell),
}

impl<'a> Source<'a> {
    /// From `stream(Stream)`, or a list.
    fn of(m: &'a mut Machine, term: Cell) -> Fallible<Self> {
        if !term.is(Tag::Structure) {
            return Ok(Self::List(m, term));
        }
        let stream = m.store.cells().arguments(term).first().copied().unwrap_or(term);
        m.env.streams.input(&mut m.store, Some(stream), None).map(Self::Stream)
    }

    #[inline]
    fn peek(&mut self) -> Fallible<Option<char>> {
        match self {
            Self::Stream(input) => input.peek_character(),
            Self::List(m, list) => {
                *list = forced(m, *list)?;
                let Some([item, _]) = m.store.matching(*list, Atom::DOT) else { return Ok(None) };
                let code = item.as_small().and_then(|code| char::from_u32(code.try_into().ok()?));
                let character = code.or_else(|| character_of(&m.store, item));
                character.map(Some).ok_or_else(|| Fault::expected("character_code", item))
            }
        }
    }

    /// Passes the character that has been peeked at.
    #[inline]
    fn advance(&mut self) -> Fallible<()> {
        match self {
            Self::Stream(input) => _ = input.character()?,
            Self::List(m, list) => *list = m.store.cells().argument(*list, 1),
        }
        self.store().budget.spend(1)
    }

    fn take(&mut self, wanted: char) -> Fallible<bool> {
        let is_next = self.peek()? == Some(wanted);
        if is_next { self.advance().map(|()| true) } else { Ok(false) }
    }

    /// Adds to `text` the characters before the first that `is_end` holds of.
    fn take_until(&mut self, text: &mut String, is_end: &dyn Fn(char) -> bool) -> Fallible<()> {
        while let Some(character) = self.peek()?.filter(|&next| !is_end(next)) {
            text.push(character);
            self.advance()?;
            if text.len() == text.capacity() {
                self.store().reserve(2 * text.len())?;
            }
        }
        Ok(())
    }

    /// Passes the end of a line, and says whether that or the end of the text was next.
    fn take_line_end(&mut self) -> Fallible<bool> {
        let has_return = self.take('\r')?;
        Ok(self.take('\n')? || has_return || self.peek()?.is_none())
    }

    fn starts_with(&mut self, start: &str) -> Fallible<bool> {
        match self {
            Self::Stream(input) => Ok(input.peek_text(start.chars().count())? == start),
            Self::List(m, list) => {
                let mut ahead = Source::List(m, *list);
                start.chars().try_fold(true, |so_far, character| Ok(so_far && ahead.take(character)?))
            }
        }
    }

    fn store(&self) -> &Store {
        match self {
            Self::Stream(input) => input.store(),
            Self::List(m, _) => &m.store,
        }
    }

    /// What is left, given the term that this was made from.
    fn rest(self, original: Cell) -> Cell {
        if let Self::List(_, list) = self { list } else { original }
    }
}

/// `style(Separator, Strips, IgnoresQuotes, Converts, Case, Functor)`
pub(crate) struct Style {
    separator: char,
    strips: bool,
    has_quotes: bool,
    converts: bool,
    case: Option<fn(char) -> char>,
    name: Atom,
}

impl Argument for Style {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let parts = m.store.cells().arguments(term).try_into().ok();
        let parts: [Cell; 6] = parts.ok_or_else(|| Fault::expected("csv_options", term))?;
        let [separator, strips, ignores_quotes, converts, case, name] = parts.map(|part| m.store.deref(part));
        let code = separator.as_small().and_then(|code| char::from_u32(code.try_into().ok()?));
        Ok(Self {
            separator: code.ok_or_else(|| Fault::expected("character_code", separator))?,
            strips: strips == Cell::TRUE,
            has_quotes: ignores_quotes != Cell::TRUE,
            converts: converts == Cell::TRUE,
            case: match m.store.text(Atom::read(m, case)?) {
                "up" => Some(to_upper),
                "down" => Some(to_lower),
                _ => None,
            },
            name: Atom::read(m, name)?,
        })
    }
}

/// The fields of one record, one after another in its text.
#[derive(Default)]
struct Record {
    text: String,
    fields: Vec<std::ops::Range<usize>>,
    /// The line that has been reached.
    line: usize,
    /// Whether it has only spaces and tabs.
    is_blank: bool,
}

impl Record {
    /// Returns false at a quote that is out of place, with `line` at the start of that field.
    fn read(&mut self, source: &mut Source<'_>, style: &Style) -> Fallible<bool> {
        let is_space = |next| matches!(next, ' ' | '\t') && next != style.separator;
        loop {
            let (start, line) = (self.text.len(), self.line);
            if style.strips {
                source.take_until(&mut String::new(), &|next| !is_space(next))?;
            }
            let is_quoted = style.has_quotes && source.take('"')?;
            let is_closed = if is_quoted {
                let is_closed = self.read_quoted(source)?;
                source.take_until(&mut String::new(), &|next| !(style.strips && is_space(next)))?;
                is_closed
            } else {
                source.take_until(&mut self.text, &|next| {
                    next == style.separator || matches!(next, '\n' | '\r')
                })?;
                if style.strips {
                    self.text.truncate(start + self.text[start..].trim_end_matches(is_space).len());
                }
                true
            };
            self.fields.push(start..self.text.len());
            source.store().reserve(self.text.len() + 2 * size_of_val(&self.fields[..]))?;
            if !source.take(style.separator)? {
                self.is_blank = !is_quoted && self.fields.len() == 1 && self.text.chars().all(is_space);
                let is_whole = is_closed && source.take_line_end()?;
                self.line = if is_whole { self.line + 1 } else { line };
                return Ok(is_whole);
            }
        }
    }

    /// Reads on from an opening quote, and says whether there was a closing one.
    fn read_quoted(&mut self, source: &mut Source<'_>) -> Fallible<bool> {
        let start = self.text.len();
        loop {
            source.take_until(&mut self.text, &|next| next == '"')?;
            if !source.take('"')? {
                return Ok(false);
            } else if !source.take('"')? {
                let field = &self.text[start..];
                self.line += field.matches(['\n', '\r']).count() - field.matches("\r\n").count();
                return Ok(true);
            }
            self.text.push('"');
            source.store().reserve(self.text.len())?;
        }
    }

    fn row(&self, m: &mut Machine, style: &Style) -> Fallible<Cell> {
        if self.fields.len() > Functor::MAX_ARITY {
            return Err(Fault::representation("max_arity"));
        }
        let mut values = Vec::with_capacity(self.fields.len());
        for field in &self.fields {
            let text = &self.text[field.clone()];
            m.store.budget.spend(8)?;
            // In a table, `2r4` is a label and not a half.
            let number = style.converts.then(|| parse_number(text, m.env.flags.iso)).flatten();
            values.push(match (number.filter(|_| !text.contains('r')), style.case) {
                (Some(number), _) => m.store.number(&number),
                (None, Some(change)) => m.store.atom(&text.chars().map(change).collect::<String>()),
                (None, None) => m.store.atom(text),
            });
        }
        Ok(m.store.compound(style.name, &values))
    }
}

/// %! csv_record(+Source, +Style, +Line, -Record, -Rest) is det.
/// Reads from `stream(Stream)` or a list of codes, at this Line. Record is `end_of_file`, `misquoted(Line)`,
/// `row(Row, NextLine)`, or `blank(Row, NextLine)` for a line of spaces and tabs.
/// @private
pub(crate) fn csv_record(
    m: &mut Machine,
    from: Cell,
    style: Style,
    Natural(line): Natural,
    result: Cell,
    rest: Cell,
) -> Fallible<bool> {
    let (mut source, mut record) = (Source::of(m, from)?, Record { line, ..Record::default() });
    let in_line = |fault: Fault| match fault.is_limit() {
        true => fault.with_message(format!("in the row that starts on line {line}; is a quote left open?")),
        false => fault,
    };
    let is_whole = source.peek()?.map(|_| record.read(&mut source, &style).map_err(in_line)).transpose()?;
    let (left, line) = (source.rest(from), Cell::count(record.line));
    let found = match is_whole {
        None => Atom::END_OF_FILE.into(),
        Some(false) => m.store.named("misquoted", &[line]),
        Some(true) => {
            let row = record.row(m, &style)?;
            m.store.named(if record.is_blank { "blank" } else { "row" }, &[row, line])
        }
    };
    Ok(m.unify(result, found) && m.unify(rest, left))
}

/// %! csv_header(+Source, +Start, -Count, -Rest) is det.
/// Passes the Count lines that are empty or begin with the text Start.
/// @private
pub(crate) fn csv_header(
    m: &mut Machine,
    from: Cell,
    Text(start): Text,
    count: Cell,
    rest: Cell,
) -> Fallible<bool> {
    let (mut source, mut lines) = (Source::of(m, from)?, 0);
    while let Some(next) = source.peek()?
        && (matches!(next, '\n' | '\r') || source.starts_with(&start)?)
    {
        source.take_until(&mut String::new(), &|next| matches!(next, '\n' | '\r'))?;
        source.take_line_end()?;
        lines += 1;
    }
    let left = source.rest(from);
    Ok(m.unify(count, Cell::count(lines)) && m.unify(rest, left))
}
