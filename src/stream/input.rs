//! Reading bytes, characters, lines and terms from a stream.
//!
//! No more is asked of the device than the answer needs, so a terminal or a pipe is never waited on in vain.

use std::io::ErrorKind;

use super::{EndOfStream, EofAction, Stream, StreamId};
use crate::syntax::{ClauseScanner, Operators, Parsed, ReadOptions, Reader};
use crate::term::{Cell, Fallible, Fault, Store};

/// An input stream in use. `None` from any of its methods is the end of the stream.
pub(crate) struct Input<'a> {
    pub(super) stream: &'a mut Stream,
    pub(super) store: &'a mut Store,
    pub(super) id: StreamId,
    /// How the program named the stream.
    pub(super) target: Option<Cell>,
}

impl Input<'_> {
    /// Does what the stream's `eof_action` asks, if its end has been read.
    #[inline]
    fn begin(&mut self) -> Fallible<()> {
        match (self.stream.end, self.stream.eof_action) {
            (EndOfStream::Past, EofAction::Error) => {
                let culprit = self.target.unwrap_or_else(|| self.id.to_term(self.store));
                return Err(Fault::permission("input", "past_end_of_stream", culprit));
            }
            (EndOfStream::Past, EofAction::Reset) => self.stream.end = EndOfStream::Not,
            _ => {}
        }
        Ok(())
    }

    #[cold]
    fn fill(&mut self) -> Fallible<bool> {
        loop {
            self.store.watch.check()?;
            match self.stream.fill() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.map_err(|error| self.id.fault(self.store, "read", &error)),
            }
        }
    }

    /// The next character and its length in bytes.
    #[inline]
    fn look(&mut self) -> Fallible<Option<(char, usize)>> {
        loop {
            let found = self.stream.encoding.decode(self.stream.unread());
            if found.is_some() {
                return Ok(found);
            }
            if !self.fill()? {
                return Ok(self.stream.unread().first().map(|&stray| (stray.into(), 1)));
            }
        }
    }

    #[inline]
    fn consume(&mut self, found: Option<(char, usize)>) {
        let Some((character, length)) = found else {
            self.stream.end = EndOfStream::Past;
            return;
        };
        self.stream.consumed += length;
        self.stream.position.bytes += length as u64;
        self.stream.position.pass(character);
    }

    pub fn peek_character(&mut self) -> Fallible<Option<char>> {
        self.begin()?;
        Ok(self.look()?.map(|(character, _)| character))
    }

    #[inline]
    pub fn character(&mut self) -> Fallible<Option<char>> {
        self.begin()?;
        let found = self.look()?;
        self.consume(found);
        Ok(found.map(|(character, _)| character))
    }

    /// Reads past the characters that `is_skipped` holds of.
    pub fn skip_while(&mut self, is_skipped: impl Fn(char) -> bool) -> Fallible<()> {
        self.begin()?;
        while let found @ Some(_) = self.look()?.filter(|&(character, _)| is_skipped(character)) {
            self.consume(found);
            self.store.watch.spend(1)?;
        }
        Ok(())
    }

    /// The next `count` characters or as many as are left, which stay unread.
    pub fn peek_text(&mut self, count: usize) -> Fallible<String> {
        self.begin()?;
        let (mut text, mut offset, mut left) = (String::new(), 0, count);
        while left > 0 {
            match self.stream.encoding.decode(&self.stream.unread()[offset..]) {
                Some((character, length)) => {
                    text.push(character);
                    (offset, left) = (offset + length, left - 1);
                }
                None if self.fill()? => {}
                None => break,
            }
            self.store.watch.spend(1)?;
            self.store.reserve(offset + text.len())?;
        }
        Ok(text)
    }

    pub fn peek_byte(&mut self) -> Fallible<Option<u8>> {
        self.begin()?;
        Ok(if self.is_at_end()? { None } else { self.stream.unread().first().copied() })
    }

    pub fn byte(&mut self) -> Fallible<Option<u8>> {
        let byte = self.peek_byte()?;
        self.consume(byte.map(|byte| (byte.into(), 1)));
        Ok(byte)
    }

    /// Whether nothing is left. This may wait for input.
    pub fn is_at_end(&mut self) -> Fallible<bool> {
        Ok(self.stream.unread().is_empty() && !self.fill()?)
    }

    /// Reads up to `limit` characters, or through the first separator. Returns the text and that separator.
    pub fn until(
        &mut self,
        limit: usize,
        is_separator: impl Fn(char) -> bool,
    ) -> Fallible<(String, Option<char>)> {
        self.begin()?;
        let mut text = String::new();
        for _ in 0..limit {
            let found = self.look()?;
            // The end is passed only by a read that finds nothing else.
            if found.is_some() || text.is_empty() {
                self.consume(found);
            }
            match found {
                None => break,
                Some((character, _)) if is_separator(character) => return Ok((text, Some(character))),
                Some((character, _)) => text.push(character),
            }
            self.store.watch.spend(1)?;
            self.store.reserve(text.len())?;
        }
        Ok((text, None))
    }

    /// A line without its ending.
    pub fn line(&mut self) -> Fallible<Option<String>> {
        let (mut line, newline) = self.until(usize::MAX, |character| character == '\n')?;
        if newline.is_some() && line.ends_with('\r') {
            line.pop();
        }
        Ok((newline.is_some() || !line.is_empty()).then_some(line))
    }

    /// The next line, which stays unread, unless it is longer than `most` bytes.
    pub fn peek_short_line(&mut self, most: usize) -> Fallible<Option<String>> {
        let length = |bytes: &[u8]| bytes.iter().take(most + 1).take_while(|&&byte| byte != b'\n').count();
        while length(self.stream.unread()) == self.stream.unread().len() && self.fill()? {}
        let (unread, length) = (self.stream.unread(), length(self.stream.unread()));
        Ok((!unread.is_empty() && length <= most).then(|| String::from_utf8_lossy(&unread[..length]).into()))
    }

    /// The text up to and including the next full stop, or up to the end if there is none.
    pub fn clause_text(&mut self, options: &ReadOptions) -> Fallible<Option<String>> {
        self.begin()?;
        let mut scanner = ClauseScanner::new(options.iso);
        let mut text = String::new();
        while let Some((character, length)) = self.look()? {
            let converted = options.conversions.get(&character).filter(|_| !scanner.is_in_quotes());
            if scanner.push(converted.copied().unwrap_or(character)) {
                return Ok(Some(text));
            }
            self.consume(Some((character, length)));
            text.push(character);
            self.store.watch.spend(1)?;
            self.store.reserve(text.len())?;
        }
        if scanner.is_blank() {
            self.consume(None);
            return Ok(None);
        }
        Ok(Some(text))
    }

    /// Reads a term onto the heap. After a syntax error the stream stands past the faulty clause.
    pub fn term(&mut self, operators: &Operators, options: &ReadOptions) -> Fallible<Option<Parsed>> {
        let first_line = self.stream.position.line;
        let Some(text) = self.clause_text(options)? else { return Ok(None) };
        Reader::new(&text, 0).read(self.store, operators, options).map_err(|mut error| {
            if let Some(file) = self.stream.file_name.as_ref().filter(|_| !error.is_limit()) {
                let mut line = first_line;
                let count = |piece: &[u8]| line += piece.iter().filter(|&&byte| byte == b'\n').count() as u64;
                if let Err(stop) =
                    self.store.watch.each_run(&text.as_bytes()[..error.span.start.min(text.len())], count)
                {
                    return stop;
                }
                error.message = format!("{file}:{line}: {}", error.message);
            }
            error.fault()
        })
    }
}
