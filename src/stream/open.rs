//! Opening files and texts, with the options and the errors of `open/4`.

use std::fs::File;
use std::io;

use super::state::Device;
use super::{Buffering, Content, EofAction, Mode, Stream, StreamId, Streams, TextEncoding};
use crate::syntax::{Setting, copy_text};
use crate::term::{Atom, Cell, Fallible, Fault, Shape, Store};

/// The bytes in the longest name of a file, of a flag or of an environment variable.
pub(crate) const MAX_NAME: usize = 1 << 16;

pub(crate) fn check_path_length(bytes: usize) -> Fallible<()> {
    if bytes > MAX_NAME { Err(Fault::representation("max_path_length")) } else { Ok(()) }
}

#[derive(Clone, Debug)]
pub(crate) struct OpenOptions {
    pub content: Content,
    pub encoding: Option<TextEncoding>,
    pub eof_action: EofAction,
    pub buffering: Buffering,
    pub aliases: Vec<Atom>,
    /// By default, a regular file can be repositioned unless it is appended to.
    pub reposition: Option<bool>,
    /// By default, a mark is looked for when text is read in no given encoding, and none is written.
    pub byte_order_mark: Option<bool>,
}

impl OpenOptions {
    pub fn new(iso: bool) -> Self {
        Self {
            content: Content::Text,
            encoding: None,
            eof_action: if iso { EofAction::Error } else { EofAction::Code },
            buffering: Buffering::Full,
            aliases: Vec::new(),
            reposition: None,
            byte_order_mark: None,
        }
    }

    /// Reads the list of `open/4`. An unknown option is an error only under `iso`.
    pub fn from_list(store: &Store, list: Cell, iso: bool) -> Fallible<Self> {
        const DOMAIN: &str = "stream_option";
        let mut options = Self::new(iso);
        Setting::each(store, list, iso, |option| {
            match option.name {
                "type" => options.content = option.word(DOMAIN, Content::of)?,
                "encoding" => options.encoding = Some(option.word(DOMAIN, TextEncoding::of)?),
                "eof_action" => options.eof_action = option.word(DOMAIN, EofAction::of)?,
                "buffer" => options.buffering = option.word(DOMAIN, Buffering::of)?,
                "alias" => options.aliases.push(option.accept(DOMAIN, option.value.as_atom())?),
                "reposition" => options.reposition = Some(option.truth(DOMAIN)?),
                "bom" => options.byte_order_mark = Some(option.truth(DOMAIN)?),
                _ => option.ignore(DOMAIN, iso)?,
            }
            Ok(())
        })?;
        Ok(options)
    }
}

impl Streams {
    /// Refuses unless the host has granted access to files. `culprit` is the term that names the file.
    pub fn check_file_access(&self, culprit: Cell) -> Fallible<()> {
        let refusal = || {
            Fault::permission("open", "source_sink", culprit)
                .with_message("this engine has no access to files")
        };
        self.may_use_files.then_some(()).ok_or_else(refusal)
    }

    /// Opens the file that an atom, a string, or a list of codes or characters names.
    pub fn open_file(
        &mut self,
        store: &mut Store,
        name: Cell,
        mode: Mode,
        options: &OpenOptions,
    ) -> Fallible<StreamId> {
        let path = match store.shape(name) {
            Shape::Variable => return Err(Fault::instantiation()),
            Shape::Number(_) => return Err(Fault::domain("source_sink", name)),
            _ => copy_text(store, name)
                .map_err(|fault| if fault.is_limit() { fault } else { Fault::domain("source_sink", name) })?,
        };
        check_path_length(path.len())?;
        self.check_file_access(name)?;
        if let Some(&alias) =
            store.watch.first(options.aliases.iter(), |&&alias| self.aliased(alias).is_some())?
        {
            return Err(Fault::permission("open", "source_sink", store.named("alias", &[alias.into()])));
        }
        let mut stream = open_stream(&path, mode, options).map_err(|error| {
            let fault = match error.kind() {
                io::ErrorKind::NotFound => Fault::existence("source_sink", name),
                _ => Fault::permission("open", "source_sink", name),
            };
            fault.with_message(error.to_string().split(" (os error").next().unwrap_or_default())
        })?;
        if options.reposition == Some(true) && !stream.can_reposition {
            return Err(Fault::permission("open", "source_sink", store.named("reposition", &[Cell::TRUE])));
        }
        stream.can_reposition &= options.reposition != Some(false);
        stream.file_name =
            Some(std::path::absolute(&path).map_or(path, |whole| whole.to_string_lossy().into_owned()));
        let id = self.add(store, stream);
        for &alias in &options.aliases {
            self.set_alias(store, alias, id);
            if store.watch.abandons(16) {
                break;
            }
        }
        Ok(id)
    }

    /// Opens a text for reading, as `open_string/2` does.
    pub fn open_text(&mut self, store: &mut Store, text: String) -> Fallible<StreamId> {
        store.reserve(text.len())?;
        let mut stream = Stream::new(Mode::Read, Device::Memory);
        (stream.buffer, stream.can_reposition) = (text.into_bytes(), true);
        Ok(self.add(store, stream))
    }

    pub fn open_null(&mut self, store: &mut Store) -> StreamId {
        self.add(store, Stream::new(Mode::Write, Device::Writer(Box::new(io::sink()))))
    }
}

fn open_stream(path: &str, mode: Mode, options: &OpenOptions) -> io::Result<Stream> {
    let is_input = mode == Mode::Read;
    let file = File::options()
        .read(is_input)
        .write(!is_input)
        .create(!is_input)
        .append(mode == Mode::Append)
        .truncate(mode == Mode::Write)
        .open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let mut stream = Stream::new(mode, Device::File(file));
    let is_text = options.content == Content::Text;
    stream.content = options.content;
    stream.encoding =
        options.encoding.unwrap_or(if is_text { TextEncoding::Utf8 } else { TextEncoding::Octet });
    stream.eof_action = options.eof_action;
    stream.buffering = options.buffering;
    stream.can_reposition = metadata.is_file() && mode != Mode::Append;
    if is_input
        && options.byte_order_mark.unwrap_or(is_text && metadata.is_file() && options.encoding.is_none())
    {
        stream.fill()?;
        (stream.encoding, stream.consumed) =
            TextEncoding::of_mark(stream.unread()).unwrap_or((stream.encoding, 0));
        stream.position.bytes = stream.consumed as u64;
    } else if options.byte_order_mark == Some(true) && stream.encoding.encode("\u{feff}", &mut stream.buffer)
    {
        stream.position.bytes = stream.buffer.len() as u64;
    }
    Ok(stream)
}
