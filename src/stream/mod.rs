//! Streams: one engine's table of them, over the host's readers and writers, files and memory.
//!
//! Nothing here is global and nothing holds a heap cell. Every buffer that can grow is charged to the store.

mod encoding;
mod input;
mod open;
mod output;
mod state;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use encoding::TextEncoding;
pub(crate) use input::Input;
pub(crate) use open::{MAX_NAME, OpenOptions, check_path_length};
pub(crate) use output::Output;
pub(crate) use state::{Buffering, Content, EndOfStream, EofAction, Mode, Position, Stream};
pub(crate) use table::{Capture, StreamId, Streams};
