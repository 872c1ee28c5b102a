//! Environment variables. What a program sets is its engine's own, and the host's stay as they are.

use crate::builtins::arguments::{Argument, Text};
use crate::machine::Machine;
use crate::stream::MAX_NAME;
use crate::syntax::copy_text;
use crate::term::{Cell, Fallible, Fault};

/// A variable's name, which is no longer than a file's.
pub(crate) struct VariableName(String);

impl Argument for VariableName {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let name = Some(copy_text(&m.store, term)?).filter(|name| name.len() <= MAX_NAME);
        name.map(Self).ok_or_else(|| Fault::representation("max_name_length"))
    }
}

/// %! getenv(+Name, -Value) is semidet.
/// Value is that of the environment variable Name. Fails if it is not set.
pub(crate) fn getenv(m: &mut Machine, VariableName(name): VariableName, value: Cell) -> Fallible<bool> {
    if let Some(own) = m.env.streams.environment.variable(&name) {
        let atom = own.map(|own| m.store.intern(own));
        return Ok(atom.is_some_and(|atom| m.unify(value, atom.into())));
    } else if !m.env.streams.may_use_files {
        let refusal = Fault::permission("access", "environment_variable", m.argument(0));
        return Err(refusal.with_message("this engine has no access to the environment"));
    }
    Ok(m.host().variable(&name).is_some_and(|found| m.unify_atom(value, &found)))
}

/// %! setenv(+Name, +Value) is det.
/// %! unsetenv(+Name) is det.
/// Changes what `getenv/2` finds in this engine.
pub(crate) fn setenv(m: &mut Machine, VariableName(name): VariableName, value: Option<Text>) -> Fallible<()> {
    m.env.revision += 1;
    m.env.streams.set_variable(&mut m.store, name, value.map(|Text(value)| value))
}
