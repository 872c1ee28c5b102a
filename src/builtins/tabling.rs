//! Declaring tabled predicates, negating their goals, and dropping their tables.

use std::sync::Arc;

use super::arguments::{Argument, Head};
use super::declarations::{Indicator, declared_items, declared_with_options};
use crate::database::TableMode;
use crate::machine::{Action, GoalEvent, Machine, Outcome, Supervisor, Suspension};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Shape};

fn read_mode(m: &mut Machine, mode: Cell, module: Atom) -> Fallible<TableMode> {
    let unknown = || Fault::domain("tabled_mode", mode);
    let (kind, join) = match m.store.shape(mode) {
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
        Shape::Compound(name, &[join]) => (name, join),
        _ => return Err(unknown()),
    };
    match m.store.text(kind) {
        "lattice" => read_join(m, join, module, 3, "lattice_arity")
            .map(|(module, name)| TableMode::Lattice { module, name }),
        "po" => read_join(m, join, module, 2, "po_arity")
            .map(|(module, name)| TableMode::PartialOrder { module, name }),
        _ => Err(unknown()),
    }
}

/// The module and the name of a mode's predicate, from its name, its indicator or a head.
fn read_join(
    m: &mut Machine,
    join: Cell,
    module: Atom,
    arity: usize,
    domain: &str,
) -> Fallible<(Atom, Atom)> {
    let (module, join) = m.strip_module(join, module);
    let Indicator { module, functor } = match m.store.shape(join) {
        Shape::Atom(name) => Indicator { module, functor: Functor::new(name, arity) },
        Shape::Compound(name, arguments) if name != Atom::SLASH && arguments.len() == arity => {
            Indicator { module, functor: Functor::new(name, arity) }
        }
        _ => Indicator::in_module(m, join, module)?,
    };
    if functor.arity() != arity {
        return Err(Fault::domain(domain, join));
    }
    Ok((m.store.atoms.pin(module), m.store.atoms.pin(functor.name())))
}

/// %! table(+Predicates) is det.
/// Makes each `Name/Arity` remember its answers, so that no goal is solved twice and left recursion ends. A head
/// such as `path(_, _, min)` keeps one value of an argument for each value of the others: the `min`, `max`, `first`,
/// `last` or `sum`, with `lattice(Name/3)` what `Name(Old, New, Kept)` gives, or with `po(Name/2)` the new one unless
/// `Name(Old, New)` holds. The options in `Predicates as incremental` may also be `dynamic`, `subsumptive` and
/// `shared`; see `dynamic/1`.
pub(crate) fn table(m: &mut Machine, predicates: Cell) -> Fallible<()> {
    for (module, item, options) in declared_with_options(m, predicates, "table_option")? {
        let (Indicator { module, functor }, modes) = match m.store.shape(item) {
            Shape::Compound(Atom::SLASH | Atom::INTEGER_DIVIDE, [_, _]) => {
                (Indicator::in_module(m, item, module)?, Arc::default())
            }
            Shape::Compound(_, modes) => {
                let functor = m.head_functor(item)?;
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
        let Indicator { module, functor } = Indicator::in_module(m, item, module)?;
        let id = m.definable(module, functor)?;
        m.declare(id, |declaration| declaration.table = None);
    }
    Ok(())
}

/// Looks for a true answer of the first argument.
#[derive(Default)]
struct Negation {
    has_undefined_answer: bool,
}

/// Takes the place of a [`Negation`] whose goal has been resumed. What follows the negation is resumed by itself.
struct ResumedNegation;

impl Supervisor for Negation {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        Ok(match event {
            GoalEvent::Start => {
                m.set_undefined_goals(Cell::NIL);
                Action::Call(m.argument(0))
            }
            GoalEvent::Exited { .. } if m.undefined_goals() == Cell::NIL => Action::Finish(Outcome::False),
            GoalEvent::Exited { .. } => {
                self.has_undefined_answer = true;
                Action::Keep(Outcome::False)
            }
            _ if self.has_undefined_answer => {
                let (module, goal) = m.strip_module(m.argument(0), m.module);
                let goal = m.goal_in_module(module, goal);
                let negation = m.store.named("tnot", &[goal]);
                Action::Finish(m.pass_undefined(negation)?.into())
            }
            _ => Action::Finish(Outcome::True),
        })
    }

    fn suspension(&self) -> Suspension {
        Suspension::Negation(|| Box::new(ResumedNegation))
    }
}

impl Supervisor for ResumedNegation {
    fn resume(&mut self, _: &mut Machine, _: GoalEvent<'_>) -> Fallible<Action> {
        Ok(Action::Finish(Outcome::False))
    }

    fn suspension(&self) -> Suspension {
        Suspension::Renewed(|| Box::new(Self))
    }
}

/// %! tnot(:Goal) is semidet.
/// %! not_exists(:Goal) is semidet.
/// Negation under the well-founded semantics, for a Goal that may depend on the tabled goal that negates it. It is
/// false if Goal has a true answer, undefined if Goal has only undefined ones, and true if Goal has none.
pub(crate) fn tnot(_: &mut Machine) -> Outcome {
    Outcome::Supervise(Box::new(Negation::default()))
}

/// %! undefined is det.
/// Is neither true nor false under the well-founded semantics, like a tabled `p :- tnot(p)`.
pub(crate) fn undefined(m: &mut Machine) -> Fallible<bool> {
    let goal = m.store.atom("undefined");
    m.pass_undefined(goal)
}

/// The arguments are the goal, its condition, and the undefined goals that came before.
struct CallDelays;

impl Supervisor for CallDelays {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        Ok(match event {
            GoalEvent::Start => {
                m.set_undefined_goals(Cell::NIL);
                Action::Call(m.argument(0))
            }
            GoalEvent::Exited { last } => {
                let goals = m.store.items(m.undefined_goals())?.into_iter().rev();
                let condition = goals.reduce(|rest, goal| m.store.compound(Atom::COMMA, &[goal, rest]));
                m.set_undefined_goals(m.argument(2));
                let outcome = m.unify(m.argument(1), condition.unwrap_or(Cell::TRUE)).into();
                if last { Action::Finish(outcome) } else { Action::Keep(outcome) }
            }
            _ => Action::Finish(Outcome::False),
        })
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(3)
    }
}

/// %! call_delays(:Goal, -Condition) is nondet.
/// Calls Goal. Condition is `true` for a true answer, and for an undefined one the conjunction of the undefined goals
/// that it rests on. The call itself is true in both cases.
pub(crate) fn call_delays(m: &mut Machine) -> Outcome {
    m.set_argument(2, m.undefined_goals());
    Outcome::Supervise(Box::new(CallDelays))
}

/// %! abolish_all_tables is det.
/// %! abolish_private_tables is det.
/// Each drops every complete table, so that its goal is solved again when it is next called.
pub(crate) fn abolish_all_tables(m: &mut Machine) {
    m.env.revision += 1;
    m.abolish_tables(|_, _| true);
}

/// %! abolish_module_tables(+Module) is det.
/// Drops the complete tables of the predicates that Module defines.
pub(crate) fn abolish_module_tables(m: &mut Machine, module: Atom) {
    m.env.revision += 1;
    m.abolish_tables(|m, id| m.program[id].module == module);
}

/// %! abolish_table_subgoals(:Goal) is det.
/// Drops the complete tables whose goals unify with Goal. The tables that were computed from them stay.
pub(crate) fn abolish_table_subgoals(m: &mut Machine, goal: Head) -> Fallible<()> {
    let id = m.look_up_in_program(goal.module, goal.functor);
    m.env.revision += 1;
    id.map_or(Ok(()), |id| m.abolish_matching_tables(id, goal.term))
}
