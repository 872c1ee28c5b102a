//! Reading bytes, characters, lines and terms from a stream.
//!
//! No more is asked of the device than the answer needs, so a terminal or a pipe is never waited on in vain. Bytes
//! that do not decode are an error, after which the stream stands past them.
//!
//! If a reader that can wait has nothing yet, all that one [`InputStream`] has read is put back, and its builtin is called
//! again when there is more. So a builtin does its reading through one `InputStream`, before it changes anything else.

use std::io::ErrorKind;

use super::{EndOfStream, EofAction, Newline, OutputStream, Position, Stream, StreamId};
use crate::syntax::{
    ClauseScanner, Decoded, Encoding, Operators, Parsed, ReadOptions, Reader, Undecoded, first_in_code,
};
use crate::term::{Cell, Fallible, Fault, Pause, Store};

/// An input stream in use. `None` from any of its methods is the end of the stream.
pub(crate) struct InputStream<'a> {
    pub(super) stream: &'a mut Stream,
    pub(super) store: &'a mut Store,
    pub(super) id: StreamId,
    /// The stream's `consumed` and its position when this began.
    pub start: (usize, Position),
    /// How the program named the stream.
    pub(super) target: Option<Cell>,
    /// The column of `user_output`, if the terminal shows what is typed there.
    pub(super) echo_column: Option<&'a mut usize>,
    /// Takes warnings.
    pub(super) user_error: &'a mut Stream,
}

impl InputStream<'_> {
    /// Does what the stream's `eof_action` asks, if its end has been read.
    #[inline]
    fn begin(&mut self) -> Fallible<()> {
        match (self.stream.end, self.stream.properties().eof_action) {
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
            self.store.budget.check()?;
            match self.stream.fill() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock && self.stream.can_wait => {
                    if !self.store.budget.can_pause {
                        return Ok(false);
                    }
                    (self.stream.consumed, self.stream.position) = self.start;
                    return Err(self.store.budget.wait_for(Pause::Input));
                }
                Err(error) => return Err(self.stream.fault(self.store, self.id, "read", &error)),
                Ok(has_more) => {
                    if let Some(column) = &mut self.echo_column
                        && self.stream.unread().ends_with(b"\n")
                    {
                        **column = 0;
                    }
                    return Ok(has_more);
                }
            }
        }
    }

    /// Passes a byte-order mark, if one comes next, and takes its encoding.
    pub fn take_mark(&mut self) -> Fallible<bool> {
        while matches!(self.stream.unread(), [] | [0xef | 0xfe | 0xff] | [0xef, 0xbb]) && self.fill()? {}
        Ok(self.stream.take_mark())
    }

    /// What the unread bytes hold from `offset` on.
    fn decode_at(&mut self, offset: usize) -> Fallible<Option<Decoded>> {
        if offset == 0 && self.stream.position.bytes == 0 && self.stream.properties().checks_for_mark {
            self.take_mark()?;
        }
        let encoding = self.stream.properties().encoding;
        loop {
            if let found @ Some(_) = encoding.first(&self.stream.unread()[offset..], false) {
                return Ok(found);
            } else if !self.fill()? {
                return Ok(encoding.first(&self.stream.unread()[offset..], true));
            }
        }
    }

    fn is_dropped(&self, found: Decoded) -> bool {
        found.character == Some('\r') && self.stream.properties().newline != Newline::Posix
    }

    /// What comes next, which stays unread.
    #[inline]
    fn upcoming(&mut self) -> Fallible<Option<Decoded>> {
        match self.stream.unread().first() {
            Some(&byte @ (b' '..0x80 | b'\n')) if !self.stream.properties().encoding.is_utf16() => {
                Ok(Some(Decoded { character: Some(byte.into()), length: 1 }))
            }
            _ => self.decode_upcoming(),
        }
    }

    fn decode_upcoming(&mut self) -> Fallible<Option<Decoded>> {
        loop {
            match self.decode_at(0)? {
                Some(found) if self.is_dropped(found) => self.pass_bytes(found.length),
                found => return Ok(found),
            }
        }
    }

    /// The next character and its length in bytes.
    #[inline]
    fn look(&mut self) -> Fallible<Option<(char, usize)>> {
        match self.upcoming()? {
            None => Ok(None),
            Some(Decoded { character: Some(character), length }) => Ok(Some((character, length))),
            Some(Decoded { character: None, length }) => {
                let fault = self.undecoded_fault(0, self.stream.position.line);
                self.pass_bytes(length);
                Err(fault)
            }
        }
    }

    /// The unread bytes at `offset`, which do not decode.
    fn undecoded(&self, offset: usize) -> Undecoded {
        Undecoded {
            offset,
            first_byte: self.stream.unread()[offset],
            encoding: self.stream.properties().encoding,
        }
    }

    #[cold]
    fn undecoded_fault(&self, offset: usize, line: u64) -> Fault {
        Fault::representation("character").with_message(self.complaint(self.undecoded(offset), line))
    }

    /// Where bytes do not decode, and the cure.
    fn complaint(&self, undecoded: Undecoded, line: u64) -> String {
        let (name, how) = match &self.stream.properties().file_name {
            Some(file) => (file.as_str(), "open it with"),
            None => ("user_input", "give set_stream/2"),
        };
        let other = if undecoded.encoding == Encoding::Utf8 { "iso_latin_1" } else { "utf8" };
        let complaint = undecoded.complaint();
        format!(
            "{name}:{line}: {complaint}; save it as UTF-8, or {how} its encoding, such as `encoding({other})`"
        )
    }

    #[inline]
    fn pass_bytes(&mut self, length: usize) {
        self.stream.consumed += length;
        self.stream.position.bytes += length as u64;
    }

    #[inline]
    fn consume(&mut self, found: Option<(char, usize)>) {
        let Some((character, length)) = found else {
            self.stream.end = EndOfStream::Past;
            return;
        };
        self.pass_bytes(length);
        self.stream.position.pass(character);
    }

    pub fn peek_character(&mut self) -> Fallible<Option<char>> {
        self.begin()?;
        let line = self.stream.position.line;
        self.upcoming()?.map(|found| found.character.ok_or_else(|| self.undecoded_fault(0, line))).transpose()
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
            self.store.budget.spend(1)?;
        }
        Ok(())
    }

    /// The next `count` characters or as many as are left, which stay unread.
    pub fn peek_text(&mut self, count: usize) -> Fallible<String> {
        self.begin()?;
        let (mut text, mut offset, mut left) = (String::new(), 0, count);
        while left > 0 {
            let Some(found) = self.decode_at(offset)? else { break };
            let line = || self.stream.position.line + text.matches('\n').count() as u64;
            let character = found.character.ok_or_else(|| self.undecoded_fault(offset, line()))?;
            if !self.is_dropped(found) {
                text.push(character);
                left -= 1;
            }
            offset += found.length;
            self.store.budget.spend(1)?;
            self.store.reserve(offset + text.len())?;
        }
        Ok(text)
    }

    pub fn peek_byte(&mut self) -> Fallible<Option<u8>> {
        self.begin()?;
        if self.stream.unread().is_empty() {
            self.fill()?;
        }
        Ok(self.stream.unread().first().copied())
    }

    pub fn byte(&mut self) -> Fallible<Option<u8>> {
        let byte = self.peek_byte()?;
        self.consume(byte.map(|byte| (byte.into(), 1)));
        Ok(byte)
    }

    /// Whether nothing is left. This may wait for input.
    pub fn is_at_end(&mut self) -> Fallible<bool> {
        Ok(self.upcoming()?.is_none())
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
            self.store.budget.spend(1)?;
            self.store.reserve(text.len())?;
        }
        Ok((text, None))
    }

    /// About `most` bytes of text, or less if more would have to be waited for or does not decode, and whether that is
    /// known to be all. It is empty only at the end.
    pub fn at_hand(&mut self, most: usize) -> Fallible<(String, bool)> {
        self.begin()?;
        let mut text = String::with_capacity(most);
        while text.len() < most {
            let is_narrow = !self.stream.properties().encoding.is_utf16() && self.stream.position.bytes > 0;
            let unread = &self.stream.buffer[self.stream.consumed..];
            let plain =
                unread.iter().take(most - text.len()).take_while(|&&byte| byte.is_ascii() && byte != b'\r');
            let plain =
                str::from_utf8(&unread[..if is_narrow { plain.count() } else { 0 }]).unwrap_or_default();
            if !plain.is_empty() {
                text.push_str(plain);
                self.stream.position = self.stream.position.after(plain);
                self.stream.consumed += plain.len();
                continue;
            }
            let next = self.stream.properties().encoding.first(unread, false);
            let is_ready = next.is_some_and(|next| !self.is_dropped(next)) || self.stream.can_reposition;
            if !text.is_empty()
                && (!is_ready || self.upcoming()?.is_some_and(|next| next.character.is_none()))
            {
                break;
            }
            let Some(found) = self.look()? else { return Ok((text, true)) };
            self.consume(Some(found));
            text.push(found.0);
        }
        self.store.budget.charge(text.len() / 8);
        Ok((text, false))
    }

    pub fn id(&self) -> StreamId {
        self.id
    }

    pub fn store(&self) -> &Store {
        self.store
    }

    /// All that is left.
    pub fn rest(&mut self) -> Fallible<String> {
        self.begin()?;
        // Decoding before the end has come would be done again after every wait.
        while self.stream.can_wait && self.fill()? {}
        self.until(usize::MAX, |_| false).map(|(text, _)| text)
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
        let mut scanner = ClauseScanner::following(options);
        let (mut text, mut undecoded, first_line) = (String::new(), Vec::new(), self.stream.position.line);
        let mut is_whole = false;
        while let Some(Decoded { character: decoded, length }) = self.upcoming()? {
            // A letter keeps the bytes from joining a full stop in one symbol.
            let character = decoded.unwrap_or('x');
            let converted = options.conversions.get(&character).filter(|_| !scanner.is_in_quotes());
            is_whole = scanner.push(converted.copied().unwrap_or(character));
            if is_whole {
                break;
            } else if decoded.is_none() {
                undecoded.push(Undecoded { offset: text.len(), ..self.undecoded(0) });
            }
            self.consume(Some((character, length)));
            text.push(character);
            self.store.budget.spend(1)?;
            self.store.reserve(text.len() + size_of_val(&undecoded[..]))?;
        }
        self.report_undecoded(&text, &undecoded, first_line)?;
        if !is_whole && scanner.is_blank() {
            self.consume(None);
            return Ok(None);
        }
        Ok(Some(text))
    }

    /// Bytes of a clause that do not decode are a syntax error, or a warning if they are all in comments.
    fn report_undecoded(&mut self, text: &str, undecoded: &[Undecoded], first_line: u64) -> Fallible<()> {
        let Some(&first) = undecoded.first() else { return Ok(()) };
        let in_code = first_in_code(text, 0, undecoded);
        let place = in_code.unwrap_or(first);
        let message = self.complaint(place, first_line + text[..place.offset].matches('\n').count() as u64);
        if in_code.is_some() {
            return Err(Fault::syntax("illegal_multibyte_sequence").with_message(message));
        }
        OutputStream { stream: self.user_error, store: self.store, id: StreamId::USER_ERROR }
            .text(&format!("warning: in a comment, {message}\n"))
    }

    /// Reads a term onto the heap. After a syntax error the stream stands past the faulty clause.
    pub fn term(&mut self, operators: &Operators, options: &ReadOptions) -> Fallible<Option<Parsed>> {
        let first_line = self.stream.position.line;
        let Some(text) = self.clause_text(options)? else { return Ok(None) };
        Reader::new(&text, 0).read(self.store, operators, options).map_err(|mut error| {
            if let Some(file) = self.stream.properties().file_name.as_ref().filter(|_| !error.is_limit()) {
                let before = &text.as_bytes()[..error.span.start.min(text.len())];
                let line = first_line + before.iter().filter(|&&byte| byte == b'\n').count() as u64;
                error.message = format!("{file}:{line}: {}", error.message);
            }
            error.fault()
        })
    }
}
