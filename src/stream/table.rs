//! The open streams, their aliases, and the current input and output.
//!
//! The three standard streams are always open, and the current streams are always in the table. An id is
//! never used again, so the term of a closed stream cannot name another.

use std::collections::BTreeMap;
use std::io::{self, Read, SeekFrom, Write};

use super::state::{BUFFER_BYTES, Device};
use super::{Buffering, Content, EofAction, Input, Mode, Output, Position, Stream};
use crate::term::{Atom, AtomMarks, Cell, Fallible, Fault, Stop, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StreamId(i64);

impl StreamId {
    pub const USER_INPUT: Self = Self(0);
    pub const USER_OUTPUT: Self = Self(1);
    pub const USER_ERROR: Self = Self(2);

    /// `'$stream'(N)`.
    pub fn to_term(self, store: &mut Store) -> Cell {
        store.compound(Atom::STREAM, &[Cell::small(self.0)])
    }

    /// The id in a stream's term, whether or not the stream is still open.
    pub fn from_term(store: &Store, term: Cell) -> Option<Self> {
        store.matching(term, Atom::STREAM).and_then(|[number]| number.as_small()).map(Self)
    }

    /// The error for a device that failed at `action`. Nobody reading the output is no error, but the end.
    #[cold]
    pub(super) fn fault(self, store: &mut Store, action: &str, error: &io::Error) -> Fault {
        if error.kind() == io::ErrorKind::BrokenPipe && self <= Self::USER_ERROR {
            return Fault::stop(Stop::Halt(0));
        }
        Fault::error("io_error", &[action], Some(self.to_term(store))).with_message(error.to_string())
    }
}

/// Output that goes to memory until this is given to [`Streams::end_capture`].
#[must_use]
#[derive(Debug)]
pub(crate) struct Capture {
    stream: StreamId,
    previous: StreamId,
}

pub(crate) struct Streams {
    /// Whether the program may open files. False until the host grants it.
    pub may_use_files: bool,
    /// Shown when a terminal is asked for input at the start of a line.
    pub prompt: String,
    open: BTreeMap<StreamId, Stream>,
    aliases: Vec<(Atom, StreamId)>,
    current_input: StreamId,
    current_output: StreamId,
    next: StreamId,
}

const STANDARD: [(Atom, StreamId); 3] = [
    (Atom::USER_INPUT, StreamId::USER_INPUT),
    (Atom::USER_OUTPUT, StreamId::USER_OUTPUT),
    (Atom::USER_ERROR, StreamId::USER_ERROR),
];

impl Default for Streams {
    /// Input is empty and output is discarded.
    fn default() -> Self {
        let mut streams = Self {
            may_use_files: false,
            prompt: "|: ".to_owned(),
            open: BTreeMap::new(),
            aliases: STANDARD.into(),
            current_input: StreamId::USER_INPUT,
            current_output: StreamId::USER_OUTPUT,
            next: StreamId(3),
        };
        streams.set_user_input(Box::new(io::empty()));
        streams.set_user_output(Box::new(io::sink()), Buffering::Full);
        streams.set_user_error(Box::new(io::sink()));
        streams
    }
}

impl Streams {
    pub fn set_user_input(&mut self, reader: Box<dyn Read + Send>) {
        self.set_standard(StreamId::USER_INPUT, Mode::Read, Device::Reader(reader), Buffering::Full);
    }

    pub fn set_user_output(&mut self, writer: Box<dyn Write + Send>, buffering: Buffering) {
        self.set_standard(StreamId::USER_OUTPUT, Mode::Append, Device::Writer(writer), buffering);
    }

    pub fn set_user_error(&mut self, writer: Box<dyn Write + Send>) {
        self.set_standard(StreamId::USER_ERROR, Mode::Append, Device::Writer(writer), Buffering::None);
    }

    fn set_standard(&mut self, id: StreamId, mode: Mode, device: Device, buffering: Buffering) {
        let mut stream = Stream::new(mode, device);
        (stream.eof_action, stream.buffering) = (EofAction::Reset, buffering);
        self.open.insert(id, stream);
    }

    /// Enters a stream in the table and charges its memory.
    pub(super) fn add(&mut self, store: &mut Store, mut stream: Stream) -> StreamId {
        let device_buffer =
            if matches!(stream.device, Device::Memory) { stream.buffer.len() } else { 2 * BUFFER_BYTES };
        stream.charged = 2 * size_of::<Stream>() + device_buffer;
        store.charge(stream.charged);
        let id = self.next;
        self.next.0 += 1;
        self.open.insert(id, stream);
        id
    }

    /// The open streams, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = StreamId> {
        self.open.keys().copied()
    }

    pub fn get(&self, id: StreamId) -> Option<&Stream> {
        self.open.get(&id)
    }

    pub fn get_mut(&mut self, id: StreamId) -> Option<&mut Stream> {
        self.open.get_mut(&id)
    }

    pub fn aliased(&self, alias: Atom) -> Option<StreamId> {
        self.aliases.iter().find(|(name, _)| *name == alias).map(|&(_, id)| id)
    }

    pub fn aliases(&self, id: StreamId) -> impl Iterator<Item = Atom> {
        self.aliases.iter().filter(move |(_, named)| *named == id).map(|&(name, _)| name)
    }

    /// Makes an alias name an open stream, whatever it named before.
    pub fn set_alias(&mut self, store: &mut Store, alias: Atom, id: StreamId) {
        let Some(stream) = self.open.get_mut(&id) else { return };
        match self.aliases.iter_mut().find(|(name, _)| *name == alias) {
            Some(entry) => entry.1 = id,
            None => {
                self.aliases.push((alias, id));
                stream.charged += size_of::<(Atom, StreamId)>();
                store.charge(size_of::<(Atom, StreamId)>());
            }
        }
    }

    /// Aliases are roots of atom collection.
    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.aliases.iter().for_each(|&(alias, _)| marks.word(alias.into()));
    }

    /// The open stream that a stream's term or an alias names.
    pub fn resolve(&self, store: &Store, term: Cell) -> Fallible<StreamId> {
        let term = store.deref(term);
        let id = match (term.as_atom(), StreamId::from_term(store, term)) {
            (Some(alias), _) => self.aliased(alias).or_else(|| match store.text(alias) {
                "current_input" => Some(self.current_input),
                "current_output" => Some(self.current_output),
                _ => None,
            }),
            (_, Some(id)) => Some(id).filter(|id| self.open.contains_key(id)),
            _ if term.is_variable() => return Err(Fault::instantiation()),
            _ => return Err(Fault::domain("stream_or_alias", term)),
        };
        id.ok_or_else(|| Fault::existence("stream", term))
    }

    pub fn current_input(&self) -> StreamId {
        self.current_input
    }

    pub fn current_output(&self) -> StreamId {
        self.current_output
    }

    pub fn set_input(&mut self, store: &mut Store, target: Cell) -> Fallible<()> {
        self.current_input = self.checked(store, Some(target), true, None)?;
        Ok(())
    }

    pub fn set_output(&mut self, store: &mut Store, target: Cell) -> Fallible<()> {
        self.current_output = self.checked(store, Some(target), false, None)?;
        Ok(())
    }

    /// The stream that `target` names, or else the current one, if it has this direction and content.
    #[inline]
    fn checked(
        &self,
        store: &mut Store,
        target: Option<Cell>,
        is_input: bool,
        content: Option<Content>,
    ) -> Fallible<StreamId> {
        let id = match (target.map(|term| store.deref(term)), is_input) {
            (None, true) => self.current_input,
            (None, false) => self.current_output,
            (Some(term), true) if term == Atom::USER.into() => {
                self.resolve(store, Atom::USER_INPUT.into())?
            }
            (Some(term), false) if term == Atom::USER.into() => {
                self.resolve(store, Atom::USER_OUTPUT.into())?
            }
            (Some(term), _) => self.resolve(store, term)?,
        };
        let refused = match (self.open.get(&id).filter(|stream| stream.is_input() == is_input), content) {
            (None, _) => "stream",
            (Some(stream), Some(Content::Text)) if stream.content == Content::Binary => "binary_stream",
            (Some(stream), Some(Content::Binary)) if stream.content == Content::Text => "text_stream",
            _ => return Ok(id),
        };
        let culprit = target.unwrap_or_else(|| id.to_term(store));
        Err(Fault::permission(if is_input { "input" } else { "output" }, refused, culprit))
    }

    fn existing(&mut self, store: &mut Store, id: StreamId) -> Fallible<&mut Stream> {
        self.open.get_mut(&id).ok_or_else(|| Fault::existence("stream", id.to_term(store)))
    }

    /// Reads from `target`, or else the current input. With `content`, the other kind of stream is an error.
    pub fn input<'a>(
        &'a mut self,
        store: &'a mut Store,
        target: Option<Cell>,
        content: Option<Content>,
    ) -> Fallible<Input<'a>> {
        let id = self.checked(store, target, true, content)?;
        if id == StreamId::USER_INPUT {
            let is_waiting = self.get(id).is_some_and(|input| input.is_terminal && input.unread().is_empty());
            if let Some(output) = self.open.get_mut(&StreamId::USER_OUTPUT)
                && is_waiting
                && output.position.column == 0
            {
                output.buffer.extend_from_slice(self.prompt.as_bytes());
            }
            self.flush(store, StreamId::USER_OUTPUT)?;
        }
        Ok(Input { stream: self.existing(store, id)?, store, id, target })
    }

    /// Writes to `target`, or else the current output. With `content`, the other kind of stream is an error.
    #[inline]
    pub fn output<'a>(
        &'a mut self,
        store: &'a mut Store,
        target: Option<Cell>,
        content: Option<Content>,
    ) -> Fallible<Output<'a>> {
        let id = self.checked(store, target, false, content)?;
        if id == StreamId::USER_ERROR {
            self.flush(store, StreamId::USER_OUTPUT)?;
        }
        Ok(Output { stream: self.existing(store, id)?, store, id })
    }

    /// Writes text to `target`, or else the current output.
    #[inline]
    pub fn write(&mut self, store: &mut Store, target: Option<Cell>, text: &str) -> Fallible<()> {
        self.output(store, target, Some(Content::Text))?.text(text)
    }

    pub fn flush(&mut self, store: &mut Store, id: StreamId) -> Fallible<()> {
        self.existing(store, id)?.flush().map_err(|error| id.fault(store, "write", &error))
    }

    /// Flushes every stream, and reports the first error.
    pub fn flush_all(&mut self, store: &mut Store) -> Fallible<()> {
        let mut result = Ok(());
        for (id, stream) in &mut self.open {
            result = result.and(stream.flush().map_err(|error| id.fault(store, "write", &error)));
        }
        result
    }

    /// Closes a stream, even if flushing it fails. A standard stream is only flushed.
    pub fn close(&mut self, store: &mut Store, id: StreamId) -> Fallible<()> {
        let flushed = self.flush(store, id);
        self.remove(store, id);
        flushed
    }

    fn remove(&mut self, store: &mut Store, id: StreamId) -> Option<Stream> {
        let stream = (id > StreamId::USER_ERROR).then(|| self.open.remove(&id))??;
        store.release(stream.charged);
        self.aliases.retain_mut(|(alias, named)| {
            if let Some(&(_, standard)) = STANDARD.iter().find(|(name, _)| name == alias && *named == id) {
                *named = standard;
            }
            *named != id
        });
        if self.current_input == id {
            self.current_input = StreamId::USER_INPUT;
        }
        if self.current_output == id {
            self.current_output = StreamId::USER_OUTPUT;
        }
        Some(stream)
    }

    /// Does what `set_stream_position/2` does.
    pub fn set_position(&mut self, store: &mut Store, target: Cell, position: Position) -> Fallible<()> {
        self.seek(store, target, SeekFrom::Start(position.bytes))?;
        let id = self.resolve(store, target)?;
        let stream = self.existing(store, id)?;
        stream.position = Position { bytes: stream.position.bytes, ..position };
        Ok(())
    }

    /// Moves to an offset in bytes, and returns it.
    pub fn seek(&mut self, store: &mut Store, target: Cell, offset: SeekFrom) -> Fallible<u64> {
        let id = self.resolve(store, target)?;
        let stream = self.existing(store, id)?;
        if !stream.can_reposition {
            return Err(Fault::permission("reposition", "stream", target));
        }
        stream.seek(offset).map_err(|error| id.fault(store, "seek", &error))
    }

    /// Sends the current output to memory.
    pub fn begin_capture(&mut self, store: &mut Store) -> Capture {
        let stream = self.add(store, Stream::new(Mode::Write, Device::Memory));
        Capture { stream, previous: std::mem::replace(&mut self.current_output, stream) }
    }

    /// Restores the current output and returns the bytes that were written, none if the program closed it.
    pub fn end_capture(&mut self, store: &mut Store, capture: Capture) -> Vec<u8> {
        let bytes = self.remove(store, capture.stream).map(|mut stream| std::mem::take(&mut stream.buffer));
        self.current_output =
            Some(capture.previous).filter(|id| self.open.contains_key(id)).unwrap_or(StreamId::USER_OUTPUT);
        bytes.unwrap_or_default()
    }
}
