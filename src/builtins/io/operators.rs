//! Declaring operators and asking about them.

use crate::builtins::ordering::sort_by;
use crate::machine::{Machine, Outcome};
use crate::syntax::{Operator, Specifier};
use crate::term::{Atom, Cell, Fallible, Fault};

/// %! op(+Priority, +Specifier, +Names) is det.
/// Makes a name, or each of a list of names, an operator. Priority runs from 1, the tightest, to 1200, and 0
/// removes the operator. Specifier is one of `xfx`, `xfy`, `yfx`, `fy`, `fx`, `xf` and `yf`.
/// @iso
pub(crate) fn op(m: &mut Machine, priority: Cell, specifier: Cell, names: Cell) -> Fallible<()> {
    let (_, names) = m.strip_module(names, m.module);
    m.operators.declare(&mut m.store, [priority, specifier, names], m.flags.iso)
}

/// %! current_op(?Priority, ?Specifier, ?Name) is nondet.
/// True when Name is an operator with this Priority and Specifier.
/// @iso
pub(crate) fn current_op(m: &mut Machine, priority: Cell, specifier: Cell, name: Cell) -> Fallible<Outcome> {
    let (_, name) = m.strip_module(name, m.module);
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
    let (store, all) = (&m.store, m.operators.iter().take_while(|_| !m.store.watch.abandons(4)));
    let mut found: Vec<_> = all.filter(|&(known, _)| name.is_variable() || name == known.into()).collect();
    let key = |&(name, operator): &(Atom, Operator)| (store.text(name), operator.specifier.fixity() as u8);
    sort_by(store, &mut found, |a, b| key(a).cmp(&key(b)))?;
    let row = |(name, operator): (Atom, Operator)| {
        m.store.watch.spend(16)?;
        Ok([Cell::small(operator.priority.into()), m.store.atom(operator.specifier.name()), name.into()])
    };
    let rows = found.into_iter().map(row).collect::<Fallible<_>>()?;
    Ok(m.one_row_of([priority, specifier, name], rows))
}
