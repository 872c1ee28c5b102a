//! Tools for learning: lessons and their transcripts.

pub(crate) mod transcript;
