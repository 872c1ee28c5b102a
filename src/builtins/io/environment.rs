//! Environment variables. What a program sets is its engine's own, and the process's stay as they are.

use rustc_hash::FxHashMap;

use crate::builtins::arguments::Text;
use crate::machine::{Machine, State};
use crate::term::{Cell, Fallible, Fault};

/// The variables that the program has set, or with `None` removed.
#[derive(Default)]
struct Changes(FxHashMap<String, Option<String>>);

impl State for Changes {}

/// %! getenv(+Name, -Value) is semidet.
/// Value is that of the environment variable Name. Fails if it is not set.
pub(crate) fn getenv(m: &mut Machine, Text(name): Text, value: Cell) -> Fallible<bool> {
    let found = match m.state::<Changes>().0.0.get(&name).cloned() {
        Some(own) => own,
        None if m.streams.may_use_files => {
            std::env::var_os(name).map(|found| found.to_string_lossy().into_owned())
        }
        None => {
            let refusal = Fault::permission("access", "environment_variable", m.argument(0));
            return Err(refusal.with_message("this engine has no access to the environment"));
        }
    };
    Ok(found.is_some_and(|found| m.unify_atom(value, &found)))
}

/// %! setenv(+Name, +Value) is det.
/// %! unsetenv(+Name) is det.
/// Changes what `getenv/2` finds in this engine.
pub(crate) fn setenv(m: &mut Machine, Text(name): Text, value: Option<Text>) -> Fallible<()> {
    let (value, entry) = (value.map(|Text(value)| value), name.len() + 4 * size_of::<String>());
    let bytes = |value: Option<&String>| entry + value.map_or(0, String::len);
    let (Changes(changes), store) = m.state();
    store.claim(bytes(value.as_ref()))?;
    store.release(changes.insert(name, value).map_or(0, |old| bytes(old.as_ref())));
    Ok(())
}
