//! Declaring tabled predicates, and forgetting their tables.

use std::sync::Arc;

use super::arguments::{Argument, Head};
use super::declarations::{Indicator, declared_items, declared_with_options};
use crate::database::TableMode;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Shape};

fn read_mode(m: &mut Machine, mode: Cell, module: Atom) -> Fallible<TableMode> {
    let unknown = || Fault::domain("tabled_mode", mode);
    let join = match m.store.shape(mode) {
        Shape::Variable => return Ok(TableMode::Index),
        Shape::Atom(name) => {
            return match m.store.text(name) {
                "index" | "+" => Ok(TableMode::Index),
                "first" | "-" => Ok(TableMode::First),
                "last" => Ok(TableMode::Last),
                "min" => Ok(TableMode::Min),
                "max" => Ok(TableMode::Max),
                "sum" => Ok(TableMode::Sum),
                _ => Err(unknown()),
            };
        }
        Shape::Compound(name, &[join]) if m.store.text(name) == "lattice" => join,
        _ => return Err(unknown()),
    };
    let (module, join) = m.strip_module(join, module);
    let Indicator { module, functor } = match m.store.shape(join) {
        Shape::Atom(name) | Shape::Compound(name, [_, _, _]) => {
            Indicator { module, functor: Functor::new(name, 3) }
        }
        _ => Indicator::in_module(m, join, module)?,
    };
    if functor.arity() != 3 {
        return Err(Fault::domain("lattice_arity", join));
    }
    Ok(TableMode::Lattice { module: m.store.atoms.pin(module), name: m.store.atoms.pin(functor.name()) })
}

/// %! table(+Predicates) is det.
/// Makes each `Name/Arity` remember its answers, so that no goal is solved twice and left recursion ends. A head
/// such as `path(_, _, min)` keeps one value of an argument for each value of the others: the `min`, `max`, `first`,
/// `last` or `sum`, or with `lattice(Name/3)` what `Name(Old, New, Kept)` gives. `Predicates as incremental` is accepted,
/// as are `dynamic`, `subsumptive` and `shared`; see `dynamic/1`.
pub(crate) fn table(m: &mut Machine, predicates: Cell) -> Fallible<()> {
    for (module, item, options) in declared_with_options(m, predicates, "table_option")? {
        m.store.watch.spend(64)?;
        let (Indicator { module, functor }, modes) = match m.store.shape(item) {
            Shape::Compound(Atom::SLASH | Atom::INTEGER_DIVIDE, [_, _]) => {
                (Indicator::in_module(m, item, module)?, Arc::default())
            }
            Shape::Compound(_, modes) => {
                let functor = m.head_functor(item)?;
                m.store.watch.spend(modes.len())?;
                let modes: Vec<Cell> = modes.iter().map(|&mode| m.store.deref(mode)).collect();
                let modes =
                    modes.into_iter().map(|mode| read_mode(m, mode, module)).collect::<Fallible<_>>()?;
                (Indicator { module, functor }, modes)
            }
            _ => (Indicator { module, functor: Functor::new(Atom::read(m, item)?, 0) }, Arc::default()),
        };
        let id = m.definable(module, functor)?;
        m.declare(id, |declaration| {
            declaration.table = Some(modes);
            options.apply(declaration);
        });
    }
    Ok(())
}

/// %! untable(+Indicators) is det.
/// Undoes `table/1`.
pub(crate) fn untable(m: &mut Machine, indicators: Cell) -> Fallible<()> {
    for (module, item) in declared_items(m, indicators, m.module)? {
        m.store.watch.spend(64)?;
        let Indicator { module, functor } = Indicator::in_module(m, item, module)?;
        let id = m.definable(module, functor)?;
        m.declare(id, |declaration| declaration.table = None);
    }
    Ok(())
}

/// %! tnot(:Goal) is semidet.
/// True when the tabled Goal has no answer, as `\+` is. It is an error if an answer follows from the negation itself.
pub(crate) fn tnot(m: &mut Machine) -> crate::machine::Outcome {
    super::control::not(m)
}

/// %! abolish_all_tables is det.
/// %! abolish_private_tables is det.
/// Each drops every complete table, so that its goal is solved again when it is next called.
pub(crate) fn abolish_all_tables(m: &mut Machine) {
    m.abolish_tables(|_, _| true);
}

/// %! abolish_module_tables(+Module) is det.
/// Drops the complete tables of the predicates that Module defines.
pub(crate) fn abolish_module_tables(m: &mut Machine, module: Atom) {
    m.abolish_tables(|m, id| m.database[id].module == module);
}

/// %! abolish_table_subgoals(:Goal) is det.
/// Drops the complete tables whose goals unify with Goal. The tables that were computed from them stay.
pub(crate) fn abolish_table_subgoals(m: &mut Machine, goal: Head) -> Fallible<()> {
    let id = m.look_up_in_program(goal.module, goal.functor);
    id.map_or(Ok(()), |id| m.abolish_matching_tables(id, goal.term))
}
