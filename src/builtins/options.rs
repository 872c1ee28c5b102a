//! Lists of options, for the predicates of the prelude.

use crate::machine::Machine;
use crate::syntax::Setting;
use crate::term::{Atom, Cell, Fallible};

/// %! given_option(+Name, +Options, -Value) is semidet.
/// %! given_option(+Name, +Options, -Value, +Default) is semidet.
/// Value is that of the first option with this Name, written `Name(Value)`, `Name = Value`, or `Name` for `true`.
/// @private
pub(crate) fn given_option(
    m: &mut Machine,
    name: Atom,
    options: Cell,
    value: Cell,
    default: Option<Cell>,
) -> Fallible<bool> {
    let mut found = None;
    Setting::each(&m.store, options, false, |option| {
        found = found.or((option.name == m.store.text(name)).then_some(option.value));
        Ok(())
    })?;
    Ok(found.or(default).is_some_and(|found| m.unify(value, found)))
}
