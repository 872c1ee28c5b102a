//! Environment variables. What a program sets is its engine's own, and the process's stay as they are.

use std::collections::BTreeMap;

use crate::builtins::arguments::{Argument, Text};
use crate::machine::{Machine, State};
use crate::stream::MAX_NAME;
use crate::syntax::copy_text;
use crate::term::{Cell, Fallible, Fault};

/// The variables that the program has set, or with `None` removed.
#[derive(Default)]
struct Changes(BTreeMap<String, Option<String>>);

impl State for Changes {}

/// A variable's name, which is no longer than a file's.
pub(crate) struct Name(String);

impl Argument for Name {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let name = Some(copy_text(&m.store, term)?).filter(|name| name.len() <= MAX_NAME);
        name.map(Self).ok_or_else(|| Fault::representation("max_name_length"))
    }
}

/// %! getenv(+Name, -Value) is semidet.
/// Value is that of the environment variable Name. Fails if it is not set.
pub(crate) fn getenv(m: &mut Machine, Name(name): Name, value: Cell) -> Fallible<bool> {
    let (Changes(changes), store) = m.state();
    if let Some(own) = changes.get(&name) {
        let atom = own.as_ref().map(|own| store.try_intern(own)).transpose()?;
        return Ok(atom.is_some_and(|atom| m.unify(value, atom.into())));
    } else if !m.streams.may_use_files {
        let refusal = Fault::permission("access", "environment_variable", m.argument(0));
        return Err(refusal.with_message("this engine has no access to the environment"));
    }
    Ok(std::env::var_os(name).is_some_and(|found| m.unify_atom(value, &found.to_string_lossy())))
}

/// %! setenv(+Name, +Value) is det.
/// %! unsetenv(+Name) is det.
/// Changes what `getenv/2` finds in this engine.
pub(crate) fn setenv(m: &mut Machine, Name(name): Name, value: Option<Text>) -> Fallible<()> {
    let (value, entry) = (value.map(|Text(value)| value), name.len() + 4 * size_of::<String>());
    let bytes = |value: Option<&String>| entry + value.map_or(0, String::len);
    let (Changes(changes), store) = m.state();
    store.claim(bytes(value.as_ref()))?;
    store.release(changes.insert(name, value).map_or(0, |old| bytes(old.as_ref())));
    Ok(())
}
