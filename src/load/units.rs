//! Test units: the clauses between `begin_tests/1` and `end_tests/1`.
//!
//! A unit is a module that sees the predicates of the one around it. Its name and its tests are facts of that
//! module, so loading a file again replaces them as it does any clause.

use super::loader::Loader;
use crate::builtins::arguments::OrNil;
use crate::builtins::text::atomic;
use crate::compile::Goal;
use crate::database::{ClauseId, PredId};
use crate::machine::Machine;
use crate::syntax::append_text;
use crate::term::{Atom, Cell, Fallible, Fault, Functor};

/// `'$unit'(Name, Options)`.
const UNIT: &str = "$unit";
/// `'$test'(Name, Options, Body)`.
const TEST: &str = "$test";
const FACTS: [(&str, usize); 2] = [(UNIT, 2), (TEST, 3)];

/// The module around a unit. A program that is being marked sees its exercise in the same way, but is no unit.
fn enclosing(m: &Machine, module: Atom) -> Option<Atom> {
    m.program.database.modules.get(&module)?.enclosing.filter(|_| module != Atom::USER)
}

/// The fact that stands for a clause of `test/1` or `test/2` in a unit. Any other term stays as it is.
pub(super) fn as_test(m: &mut Machine, term: Cell) -> Cell {
    let module = Loader::current(m).module;
    if enclosing(m, module).is_none() {
        return term;
    }
    let test = m.store.intern("test");
    let (head, body) = Goal::split_clause(m.store.cells(), m.store.deref(term));
    let parts =
        m.store.matching(head, test).or_else(|| m.store.matching(head, test).map(|[name]| [name, Cell::NIL]));
    parts.map_or(term, |[name, options]| m.store.named(TEST, &[name, options, body]))
}

/// Whether the term that has been read is part of a unit that is not loaded. `directive` is its goal, if it has one.
pub(super) fn is_left_out(m: &mut Machine, directive: Option<Cell>) -> bool {
    let name = directive.and_then(|goal| m.store.cells().functor(goal)).map(|it| m.store.text(it.name()));
    let is_end = name == Some("end_tests");
    let is_within = &mut Loader::current(m).is_in_omitted_unit;
    std::mem::replace(is_within, *is_within && !is_end)
}

/// %! omit_tests(+Bool) is det.
/// @private
pub(crate) fn omit_tests(m: &mut Machine, flag: Atom) {
    Loader::of(m).omits_tests = flag == Atom::TRUE;
}

fn unit_module(m: &mut Machine, name: Cell) -> Fallible<Atom> {
    let mut text = "plunit_".to_owned();
    append_text(&m.store, atomic(name, "atom")?, &mut text)?;
    if Loader::depth(m) == 0 {
        let why = "tests are declared by directives in a file";
        return Err(Fault::permission("declare", "test_unit", name).with_message(why));
    }
    let module = m.store.intern(&text);
    Ok(m.store.atoms.pin(module))
}

/// %! begin_tests(+Unit) is det.
/// %! begin_tests(+Unit, +Options) is det.
/// Starts a unit of tests, which are clauses of `test(Name)` and `test(Name, Options)`. The unit's Options are
/// `blocked(Reason)`, `condition(Goal)`, `setup(Goal)` and `cleanup(Goal)`. See `run_tests/0`.
pub(crate) fn begin_tests(m: &mut Machine, name: Cell, OrNil(options): OrNil) -> Fallible<()> {
    m.store.items(options)?;
    let module = unit_module(m, name)?;
    if Loader::of(m).omits_tests {
        Loader::current(m).is_in_omitted_unit = true;
        return Ok(());
    }
    let current = Loader::current(m).module;
    let outer = enclosing(m, current).unwrap_or(current);
    m.program.database.modules.entry(module).or_default().enclosing = Some(m.store.atoms.pin(outer));
    Loader::start_module(m, module);
    for (fact, arity) in FACTS {
        let functor = Functor::new(m.store.intern(fact), arity);
        let id = m.definable(module, functor)?;
        m.declare(id, |declaration| declaration.multifile = true);
    }
    let unit = m.store.named(UNIT, &[name, options]);
    super::clauses::add(m, unit, None)
}

/// %! end_tests(+Unit) is det.
/// Ends the unit of tests that `begin_tests/1` started.
pub(crate) fn end_tests(m: &mut Machine, name: Cell) -> Fallible<()> {
    let module = unit_module(m, name)?;
    let outer = enclosing(m, module).filter(|_| Loader::current(m).module == module);
    Loader::enter_module(m, outer.ok_or_else(|| Fault::existence("open_test_unit", name))?);
    Ok(())
}

/// Each clause of a predicate as `Place-Fact`, where Place is `File:Line`.
fn placed_facts(m: &mut Machine, id: PredId) -> Fallible<Vec<Cell>> {
    let clauses: Vec<ClauseId> = m.program.database[id].clauses.iter().map(|(clause, _)| clause).collect();
    let placed = |clause: ClauseId| {
        let origin = m.program.database[id].clauses[clause].origin;
        let file = Loader::file_of(m, origin).map(|file| file.name.clone()).unwrap_or_default();
        let place = [m.store.atom(&file), Cell::count(origin.line as usize)];
        let parts = [m.store.compound(Atom::COLON, &place), m.rename_clause(id, clause).0];
        Ok(m.store.compound(Atom::MINUS, &parts))
    };
    clauses.into_iter().map(placed).collect()
}

/// %! test_units(-Units) is det.
/// Units has `unit(Module, Place-'$unit'(...), Tests)` for each unit, and Tests each `Place-'$test'(...)`.
/// @private
pub(crate) fn test_units(m: &mut Machine, units: Cell) -> Fallible<bool> {
    let [unit, test] = FACTS.map(|(name, arity)| Functor::new(m.store.intern(name), arity));
    let mut found = Vec::new();
    for id in m.program.database.namesakes(unit).to_vec() {
        let module = m.program.database[id].module;
        let Some(&declared) = placed_facts(m, id)?.first() else { continue };
        let tests = m.program.database.find(module, test).map_or(Ok(Vec::new()), |id| placed_facts(m, id))?;
        let tests = m.store.list(&tests);
        found.push(m.store.named("unit", &[module.into(), declared, tests]));
    }
    m.unify_list(units, &found)
}
