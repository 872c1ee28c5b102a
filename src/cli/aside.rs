//! What the commands ask of an engine for themselves: its flags and streams. The program pays for none of it.

use grevy::{Engine, Result, Term};

fn ask(engine: &mut Engine, name: &str, arguments: impl IntoIterator<Item = Term>) -> Result<bool> {
    engine.query_term(&Term::compound(name, arguments)).aside().succeeds()
}

pub(super) fn set_flag(engine: &mut Engine, name: &str, value: impl Into<Term>) -> Result<()> {
    ask(engine, "set_prolog_flag", [name.into(), value.into()]).map(drop)
}

/// Adds a fact of `file_search_path/2`, after those that there are.
pub(super) fn add_search_path(engine: &mut Engine, alias: &str, folder: &Term) -> Result<()> {
    let fact = Term::compound("file_search_path", [alias.into(), folder.clone()]);
    ask(engine, "assertz", [Term::compound(":", ["user".into(), fact])]).map(drop)
}

pub(super) fn set_stream(
    engine: &mut Engine,
    alias: &str,
    property: &str,
    value: impl Into<Term>,
) -> Result<()> {
    ask(engine, "set_stream", [alias.into(), Term::compound(property, [value.into()])]).map(drop)
}

/// The column that `user_output` has come to.
pub(super) fn output_column(engine: &mut Engine) -> Result<usize> {
    let goal = Term::compound("line_position", ["user_output".into(), Term::variable("Column")]);
    engine.query_term(&goal).aside().next().map_or(Ok(0), |answer| answer?.get("Column"))
}

/// Whether the next query will be traced.
pub(super) fn is_tracing(engine: &mut Engine) -> bool {
    engine.query_term(&Term::atom("tracing")).aside().succeeds().unwrap_or(false)
}
