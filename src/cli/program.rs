//! Loading the program that `grevy compare` or `grevy tree` is about.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::input::read_input;
use super::signals::guarded;
use grevy::{Engine, Error, Result};

/// How the `?-` lines start that older programs use as directives.
const DECLARATIONS: [&str; 9] = [
    "[",
    "consult(",
    "ensure_loaded(",
    "use_module(",
    "op(",
    "dynamic",
    "discontiguous",
    "table ",
    "set_prolog_flag(",
];

/// Loads a file without answering its queries, and says whether it had no errors.
///
/// What the program writes goes to standard error, since standard output is the command's.
pub(super) fn load_program(engine: &mut Engine, path: &Path) -> Result<bool> {
    let source = Arc::new(read_input(path).map_err(io::Error::other)?);
    engine.set_output(io::stderr());
    let declare = |engine: &mut Engine, place: Range<usize>| {
        let query = source.text()[place.clone()].trim_start_matches("?-").trim_start();
        if DECLARATIONS.iter().any(|start| query.starts_with(start)) {
            engine.query_in(Arc::clone(&source), place)?.advance()?;
        }
        Ok(())
    };
    match guarded(engine, |engine| engine.load_lesson(Arc::clone(&source), declare)) {
        Err(Error::Halt(_)) => Err(io::Error::other(format!("{} halts as it loads", source.name())).into()),
        loaded => loaded.map(|()| engine.load_errors() == 0),
    }
}
