//! Declaring operators and asking about them.
//!
//! Unless a name has a module in front, both concern the module that is being loaded, or else `user`.

use crate::builtins::ordering::sort_by;
use crate::machine::{Machine, Outcome};
use crate::syntax::{Operator, Specifier};
use crate::term::{Atom, Cell, Fallible, Fault};

/// Does what `op/3` does in a module. Returns the module that the names are qualified with, and the definitions.
pub(crate) fn declare(
    m: &mut Machine,
    module: Atom,
    [priority, specifier, names]: [Cell; 3],
) -> Fallible<(Atom, Vec<(Atom, Operator)>)> {
    let (module, plain) = m.strip_module(names, module);
    if m.program.database.is_library(module) {
        let why = "the library's operators are protected";
        return Err(Fault::permission("redefine", "operator", names).with_message(why));
    }
    let declared =
        m.operators_in(module).declared_by(&m.store, [priority, specifier, plain], m.env.flags.iso)?;
    m.env.revision += 1;
    m.define_operators(module, &declared).map(|()| (module, declared))
}

/// %! op(+Priority, +Specifier, +Names) is det.
/// Makes a name, or each of a list of names, an operator. Priority runs from 1, the tightest, to 1200, and 0
/// removes the operator. Specifier is one of `xfx`, `xfy`, `yfx`, `fy`, `fx`, `xf` and `yf`. The operator belongs to
/// the module that is being loaded, or to Module if Names is `Module:Names`. Every module sees those of `user`.
/// @iso
pub(crate) fn op(m: &mut Machine, priority: Cell, specifier: Cell, names: Cell) -> Fallible<()> {
    declare(m, m.env.flags.source_module(), [priority, specifier, names]).map(drop)
}

/// %! current_op(?Priority, ?Specifier, ?Name) is nondet.
/// True when Name is an operator with this Priority and Specifier. `Module:Name` asks about that module's.
/// @iso
pub(crate) fn current_op(m: &mut Machine, priority: Cell, specifier: Cell, name: Cell) -> Fallible<Outcome> {
    let (module, name) = m.strip_module(name, m.env.flags.source_module());
    if !(priority.is_variable() || matches!(priority.as_small(), Some(0..=1200))) {
        return Err(Fault::domain("operator_priority", priority));
    }
    if !specifier.is_variable()
        && specifier.as_atom().and_then(|kind| Specifier::of(m.store.text(kind))).is_none()
    {
        return Err(Fault::domain("operator_specifier", specifier));
    }
    if !name.is_variable() && name.as_atom().is_none() {
        return Err(Fault::type_error("atom", name));
    }
    let operators = m.operators_in(module);
    let mut names: Vec<Atom> = name.as_atom().map_or_else(|| operators.names().collect(), |name| vec![name]);
    sort_by(&m.store, &mut names, |&a, &b| m.store.text(a).cmp(m.store.text(b)))?;
    names.dedup();
    let mut rows = Vec::new();
    for name in names {
        rows.extend(operators.definitions(name).map(|operator| {
            [Cell::small(operator.priority.into()), m.store.atom(operator.specifier.name()), name.into()]
        }));
    }
    Ok(m.one_row_of([priority, specifier, name], rows))
}
