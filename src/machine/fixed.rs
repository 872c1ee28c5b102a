//! The instructions that the machine itself continues at or backtracks to.
//!
//! A continuation is preceded by an instruction that carries its frame's live map, as a `Call` does.

use super::code::Instruction;
use super::registers::{Address, Handler, handler};
use super::{Machine, Status, steps};
use crate::compile::{LiveMap, Operands};
use crate::database::{NativeId, PredId};
use crate::term::Atom;

/// The live map of a frame with this many slots, all live, is the map with this number.
const MAX_SLOTS: u8 = 5;
const NOTHING_LIVE: i32 = MAX_SLOTS as i32 + 1;
/// The interpreter's choicepoints save a goal and its scope.
const GOAL_SAVED: i32 = NOTHING_LIVE + 1;

pub(super) fn live_maps() -> Vec<LiveMap> {
    let frames =
        (0..=MAX_SLOTS).map(|slots| LiveMap { slots: Some((0..slots).collect()), ..LiveMap::default() });
    frames.chain([LiveMap::default(), LiveMap { registers: (0..4).collect(), slots: None }]).collect()
}

macro_rules! slow {
    ($path:expr) => {
        handler!(|_: &mut Registers<'_>| Flow::Slow($path))
    };
}

const fn instruction(handler: Handler, live_map: i32) -> Instruction {
    Instruction { handler, operands: Operands::NONE.with_other(live_map) }
}

/// Declares functions that give the addresses of static instructions.
macro_rules! fixed {
    ($($(#[$doc:meta])* $name:ident: $live_map:expr, $handler:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name() -> Address {
            static CODE: [Instruction; 2] = [instruction($handler, $live_map); 2];
            Address::of(CODE.as_ptr()).next()
        }
    )*};
}

fixed! {
    fail: NOTHING_LIVE, handler!(steps::fail);
    proceed: NOTHING_LIVE, handler!(steps::proceed);
    /// Returns to the machine's loop.
    leave: NOTHING_LIVE, handler!(|_: &mut Registers<'_>| Flow::Leave);

    /// The continuation of a query.
    answer: 0, slow!(|m, _| m.leave_with(Status::Answer));
    /// The alternative of a query's first choicepoint.
    exhausted: NOTHING_LIVE, slow!(|m, _| m.leave_with(Status::Exhausted));
    /// The alternative of a choicepoint that a soft cut has disabled.
    disabled: NOTHING_LIVE, slow!(|m, _| {
        m.pop_choicepoint();
        fail()
    });

    /// The interpreter's continuations and its alternative.
    next_goal: 4, slow!(|m, _| m.attempt(Machine::solve_next_goal));
    then_branch: 5, slow!(|m, _| m.attempt(|m| m.solve_then_branch(false)));
    soft_then_branch: 5, slow!(|m, _| m.attempt(|m| m.solve_then_branch(true)));
    other_branch: GOAL_SAVED, slow!(|m, _| m.attempt(Machine::solve_other_branch));

    /// The alternative of `between/3`.
    next_integer: GOAL_SAVED, handler!(steps::next_integer);
    /// The alternative of `repeat/0`.
    repeat: NOTHING_LIVE, handler!(steps::repeat);
    /// The alternative of a call that goes through the database.
    next_clause: NOTHING_LIVE, slow!(|m, _| m.attempt(Machine::retry_clauses));

    /// The continuation of woken goals that ran before a call.
    delayed_call: 3, slow!(|m, _| m.make_delayed_call());

    /// The continuation of a supervised goal, and the alternatives that tell a supervisor of backtracking.
    supervised_exit: 1, slow!(|m, _| m.report_exit());
    supervised_retry: NOTHING_LIVE, slow!(|m, _| m.report_backtracking());
    supervised_redo: GOAL_SAVED, slow!(|m, _| m.report_redo());

    /// The continuation that calls a watched goal, and the way into the clauses of a watched table.
    watched_call: 2, slow!(|m, _| m.attempt(Machine::enter_definition));
    watched_table: NOTHING_LIVE, slow!(|m, _| m.running.map_or(fail(), |id| m.try_marked_clauses(id)));

    /// The continuations of a tabled goal's clauses, and of the goal that joins an answer with the table's.
    table_answer: 2, slow!(|m, _| m.attempt(|m| m.store_answer(false)));
    joined_answer: 2, slow!(|m, _| m.attempt(|m| m.store_answer(true)));
}

/// An instruction for an entry's stub, with the caller's module and a predicate as its operands.
fn stub(handler: Handler, module: Atom, id: PredId) -> Instruction {
    let operands = Operands { constant: crate::term::Cell::atom(module).0, ..Operands::NONE };
    Instruction { handler, operands: operands.with_target(id.0 as i32) }
}

impl Atom {
    #[inline(always)]
    pub(super) fn in_operands(at: Address) -> Self {
        at.operands().cell().as_atom().unwrap_or(Self::USER)
    }
}

#[inline(always)]
fn predicate(at: Address) -> PredId {
    PredId(at.operands().target() as u32)
}

pub(super) fn unresolved(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.route(predicate(at)))), Atom::USER, id)
}

pub(super) fn call_native(module: Atom, id: PredId, native: NativeId) -> Instruction {
    let handler = slow!(|m, at| m.call_native(
        Atom::in_operands(at),
        predicate(at),
        NativeId(at.operands().other() as u32)
    ));
    let Instruction { handler, operands } = stub(handler, module, id);
    Instruction { handler, operands: operands.with_other(native.0 as i32) }
}

/// The way into the library's predicate that walks to a position in a list.
pub(super) fn skip_items(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.skip_items(predicate(at))), Atom::USER, id)
}

pub(super) fn qualify(module: Atom, id: PredId) -> Instruction {
    stub(slow!(|m, at| m.qualify_arguments(Atom::in_operands(at), predicate(at))), module, id)
}

pub(super) fn call_clauses(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.call_clauses(predicate(at)))), Atom::USER, id)
}

pub(super) fn call_tabled(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.call_tabled(predicate(at))), Atom::USER, id)
}

pub(super) fn call_watched(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.call_watched_from_code(predicate(at)))), Atom::USER, id)
}

pub(super) fn call_marked(module: Atom, id: PredId) -> Instruction {
    stub(slow!(|m, at| m.call_marked_clauses(Atom::in_operands(at), predicate(at))), module, id)
}

/// `call/N` with `extra` arguments after the closure.
pub(super) fn call_closure(module: Atom, id: PredId, extra: usize) -> Instruction {
    let handler = match extra {
        0 => handler!(steps::call_closure::<0>),
        1 => handler!(steps::call_closure::<1>),
        2 => handler!(steps::call_closure::<2>),
        3 => handler!(steps::call_closure::<3>),
        4 => handler!(steps::call_closure::<4>),
        _ => {
            slow!(|m, at| m.call_closure(Atom::in_operands(at), m.database[predicate(at)].functor.arity() - 1))
        }
    };
    stub(handler, module, id)
}
