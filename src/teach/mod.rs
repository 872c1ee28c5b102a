//! Tools for learning: lessons and their transcripts.

pub(crate) mod exercise;
pub(crate) mod lesson;
pub(crate) mod port_check;
pub(crate) mod recording;
pub(crate) mod screen;
pub(crate) mod transcript;
