//! What a REPL, a notebook or a marker is made of, beside [`Engine`](crate::Engine)'s own methods.
//!
//! The `grevy` command is built from these and nothing more. A host that only asks queries needs none of them.

mod compare;
mod description;
pub(crate) mod exercise;
mod job;
pub(crate) mod recording;
mod report;
pub(crate) mod watch;

pub use exercise::{Exercise, ExerciseError};
pub use job::Job;
pub use report::*;
pub use watch::explaining::ExplanationOptions;
pub use watch::tree::options::TreeOptions;
pub use watch::watching::Tool;

// `PACKAGE`: the predicates that trace, profile, draw and explain a search.
include!(concat!(env!("OUT_DIR"), "/package_teach.rs"));
