//! Attributed variables: the ground that `freeze/2`, `dif/2` and constraints stand on.

use super::globals::{b_setval, global};
use crate::constraints::Constraints;
use crate::linear::Detail;
use crate::machine::Machine;
use crate::term::{Atom, AttributedSearch, Cell, Fallible, Fault, Store, Tag};

/// %! attvar(@Term) is semidet.
/// True when Term is a variable with attributes.
pub(crate) fn attvar(_: &mut Machine, term: Cell) -> bool {
    term.is(Tag::Attributed)
}

/// %! put_attr(+Variable, +Module, +Value) is det.
/// Gives Variable an attribute, until backtracking. When it is bound, `Module:attr_unify_hook(Value, Other)` runs.
pub(crate) fn put_attr(m: &mut Machine, variable: Cell, module: Atom, value: Cell) -> Fallible<()> {
    if !variable.is_variable() {
        return Err(Fault::uninstantiation(variable));
    }
    m.allow_coroutines();
    m.program.has_attribute_hooks = true;
    m.store.set_attribute(variable, module, Some(value));
    if m.program.notes_residue {
        note_residue(m, variable)?;
    }
    Ok(())
}

/// The global variable in which `call_residue_vars/2` has a list of the variables that were given attributes.
const RESIDUE: &str = "$residue";

#[cold]
fn note_residue(m: &mut Machine, variable: Cell) -> Fallible<()> {
    let name = m.store.intern(RESIDUE);
    if let Some(noted) = global(m, name).filter(|&noted| noted == Cell::NIL || noted.is(Tag::List)) {
        let noted = m.store.cons(variable, noted);
        b_setval(m, name, noted)?;
    }
    Ok(())
}

/// %! exchange_residue(-Old, +New) is det.
/// Replaces that list until backtracking. With `none` in its place, nothing is noted.
/// @private
pub(crate) fn exchange_residue(m: &mut Machine, old: Cell, new: Cell) -> Fallible<bool> {
    m.program.notes_residue = true;
    let name = m.store.intern(RESIDUE);
    let noted = global(m, name).unwrap_or_else(|| m.store.atom("none"));
    b_setval(m, name, new)?;
    Ok(m.unify(old, noted))
}

/// %! get_attr(@Variable, +Module, -Value) is semidet.
/// Value is the attribute that Variable has for Module.
pub(crate) fn get_attr(m: &mut Machine, variable: Cell, module: Atom, value: Cell) -> bool {
    m.store.attribute(variable, module).is_some_and(|attribute| m.unify(value, attribute))
}

/// %! del_attr(@Variable, +Module) is det.
/// Removes the attribute that Variable has for Module, if any, until backtracking.
pub(crate) fn del_attr(m: &mut Machine, variable: Cell, module: Atom) {
    m.store.set_attribute(variable, module, None);
}

/// %! get_attrs(@Variable, -Attributes) is semidet.
/// Attributes is the chain `att(Module, Value, More)` of an attributed variable, which ends in `[]`.
pub(crate) fn get_attrs(m: &mut Machine, variable: Cell, attributes: Cell) -> bool {
    variable.is(Tag::Attributed) && m.unify(attributes, m.store.attributes(variable))
}

/// %! del_attrs(@Variable) is det.
/// Removes all the attributes of Variable, until backtracking.
pub(crate) fn del_attrs(m: &mut Machine, variable: Cell) {
    m.store.set_attributes(variable, Cell::NIL);
}

/// The attributed variables of a term, and those of their attributes in turn.
fn attributed_variables(store: &Store, term: Cell) -> Fallible<Vec<Cell>> {
    let (mut search, mut found, mut entered) = (AttributedSearch::new(), Vec::new(), 0);
    search.add_new(store, term, &mut found);
    while let Some(&variable) = found.get(entered) {
        entered += 1;
        store.budget.spend(1)?;
        search.add_new(store, store.attributes(variable), &mut found);
    }
    Ok(found)
}

/// %! term_attvars(@Term, -Variables) is det.
/// Variables are the attributed variables of Term, and those of their attributes in turn.
pub(crate) fn term_attvars(m: &mut Machine, term: Cell, variables: Cell) -> Fallible<bool> {
    // Detaching shows the variables that constraints lead to. It makes some of its own, too.
    let top = m.store.heap.top();
    let detached = |store: &mut Store| {
        Constraints::detach_in(store, &[term], Detail::Variables)
            .and_then(|()| attributed_variables(store, term))
    };
    let mut found = m.store.tentatively(detached)?;
    found.retain(|variable| variable.index() < top);
    m.unify_list(variables, &found)
}
