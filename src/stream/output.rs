//! Writing text and bytes to a stream.

use super::state::{BUFFER_BYTES, Device};
use super::{Buffering, Newline, Stream, StreamId, Unrepresentable};
use crate::syntax::head;
use crate::term::{Fallible, Fault, Pause, Stop, Store};

/// An output stream in use.
pub(crate) struct OutputStream<'a> {
    pub(super) stream: &'a mut Stream,
    pub(super) store: &'a mut Store,
    pub(super) id: StreamId,
}

impl OutputStream<'_> {
    /// The column, from 0, at which the next character will stand.
    pub fn column(&self) -> usize {
        self.stream.position.column
    }

    /// A long text goes in pieces, so that the buffer stays small.
    pub fn text(&mut self, mut text: &str) -> Fallible<()> {
        if matches!(self.stream.device, Device::Memory) {
            self.store.reserve(text.len())?;
        }
        while !text.is_empty() {
            let piece;
            (piece, text) = text.split_at(head(text, BUFFER_BYTES).len());
            match self.stream.properties().newline {
                Newline::Dos => self.dos_piece(piece)?,
                Newline::Posix | Newline::Detect => self.piece(piece)?,
            }
        }
        Ok(())
    }

    /// Puts a return before each newline that has none.
    fn dos_piece(&mut self, text: &str) -> Fallible<()> {
        let mut changed = String::new();
        for character in text.chars() {
            changed.extend((character == '\n' && !self.stream.follows_return).then_some('\r'));
            changed.push(character);
            self.stream.follows_return = character == '\r';
        }
        self.piece(&changed)
    }

    fn piece(&mut self, text: &str) -> Fallible<()> {
        let (before, line) = (self.stream.buffer.len(), self.stream.position.line);
        if let Err(lacking) = self.stream.properties().encoding.encode(text, &mut self.stream.buffer) {
            self.escape(text, lacking)?;
        }
        text.chars().for_each(|character| self.stream.position.pass(character));
        self.settle(self.stream.buffer.len() - before, self.stream.position.line > line)
    }

    /// Does what the stream's `representation_errors` asks for a text with a character that its encoding lacks.
    #[cold]
    fn escape(&mut self, text: &str, lacking: char) -> Fallible<()> {
        let encoding = self.stream.properties().encoding;
        let escape: fn(u32) -> String = match self.stream.properties().unrepresentable {
            Unrepresentable::Prolog => |code| format!("\\x{code:X}\\"),
            Unrepresentable::Xml => |code| format!("&#{code};"),
            Unrepresentable::Unicode => {
                |code| if code <= 0xffff { format!("\\u{code:04X}") } else { format!("\\U{code:08X}") }
            }
            Unrepresentable::Error => {
                let message = format!("the stream's encoding, {}, has no `{lacking}`", encoding.name());
                return Err(Fault::representation("encoding").with_message(message));
            }
        };
        encoding.encode_escaping(text, &mut self.stream.buffer, escape);
        Ok(())
    }

    /// Writes a character `count` times, in pieces, so that a huge count can be stopped.
    pub fn repeat(&mut self, character: char, count: usize) -> Fallible<()> {
        for done in (0..count).step_by(BUFFER_BYTES) {
            self.text(&character.to_string().repeat(BUFFER_BYTES.min(count - done)))?;
        }
        Ok(())
    }

    pub fn byte(&mut self, byte: u8) -> Fallible<()> {
        self.stream.buffer.push(byte);
        self.stream.position.pass(byte.into());
        self.settle(1, byte == b'\n')
    }

    pub fn flush(&mut self) -> Fallible<()> {
        if self.id <= StreamId::USER_ERROR && !self.stream.is_input() && !self.stream.buffer.is_empty() {
            self.store.budget.ask_for_pause(Pause::Yield);
        }
        self.stream.flush().map_err(|error| self.stream.fault(self.store, self.id, "write", &error))
    }

    /// Accounts for bytes that were added to the buffer, and flushes it if that is due.
    fn settle(&mut self, added: usize, has_newline: bool) -> Fallible<()> {
        if self.id <= StreamId::USER_ERROR
            && let excess @ 1.. = self.store.budget.spend_output(added)
        {
            return self.stop_at_limit(excess);
        }
        self.stream.position.bytes += added as u64;
        let is_due = match self.stream.properties().buffering {
            Buffering::Full => false,
            Buffering::Line => has_newline,
            Buffering::None => true,
        };
        if matches!(self.stream.device, Device::Memory) {
            self.stream.charged += added;
            self.store.charge(added);
        } else if is_due || self.stream.buffer.len() >= BUFFER_BYTES {
            self.flush()?;
        }
        self.store.budget.spend(added)
    }

    /// Takes back the last bytes, which are past the query's limit on output, and any part of a character before them.
    #[cold]
    fn stop_at_limit(&mut self, excess: usize) -> Fallible<()> {
        let buffer = &mut self.stream.buffer;
        let end = buffer.len() - excess;
        let start = (end.saturating_sub(3)..=end).rfind(|&at| !(0x80..0xc0).contains(&buffer[at]));
        buffer.truncate(start.unwrap_or(end));
        self.flush().and(Err(Fault::stop(Stop::OutputLimit)))
    }
}
