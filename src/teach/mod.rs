//! Tools for learning: lessons and their transcripts, and ways to watch a search.

#[cfg(feature = "cli")]
pub(crate) mod exercise;
#[cfg(feature = "cli")]
pub(crate) mod lesson;
#[cfg(feature = "cli")]
pub(crate) mod recording;
#[cfg(feature = "cli")]
pub(crate) mod screen;
#[cfg(feature = "cli")]
pub(crate) mod transcript;
pub(crate) mod watch;
