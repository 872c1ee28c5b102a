//! The instructions that the machine itself continues at or backtracks to.
//!
//! A continuation is preceded by an instruction that carries its frame's live map, as a `Call` does.

use super::code::Instruction;
use super::jit::{Routine, Tier};
use super::registers::{Address, Handler, SlowPath, handler};
use super::{Machine, RunStatus, steps};
use crate::compile::{LiveMap, Operands};
use crate::database::{NativeId, PredId};
use crate::term::{Atom, Cell};
use LiveWords::{Nothing, Saved, Slots};

/// The most slots or registers that one of these instructions keeps.
const MOST_KEPT: u8 = 5;

/// What is live where one of these instructions is resumed.
#[derive(Clone, Copy)]
enum LiveWords {
    Nothing,
    /// All the slots of a frame that has this many.
    Slots(u8),
    /// This many registers of a choicepoint.
    Saved(u8),
}

impl LiveWords {
    /// Its place in [`live_maps`].
    const fn live_map(self) -> i32 {
        match self {
            Self::Slots(count) => count as i32,
            Self::Saved(count) => (MOST_KEPT + 1 + count) as i32,
            Self::Nothing => Self::Saved(0).live_map(),
        }
    }
}

/// The live maps that every machine starts with.
pub(super) fn live_maps() -> Vec<LiveMap> {
    let sets = || (0..=MOST_KEPT).map(|count| (0..count).collect());
    let frames = sets().map(|slots| LiveMap { slots: Some(slots), ..LiveMap::default() });
    frames.chain(sets().map(|registers| LiveMap { registers, slots: None })).collect()
}

/// What an instruction does in the interpreter, and from native code.
#[derive(Clone, Copy)]
struct Action(Handler, Tier);

macro_rules! slow {
    ($path:expr) => {{
        const PATH: SlowPath = $path;
        Action(handler!(|_: &mut Registers<'_>| Flow::Slow(PATH)), Tier::slow(PATH))
    }};
}

macro_rules! step {
    ($step:expr) => {
        Action(handler!($step), Tier::NONE)
    };
    ($step:expr, $routine:ident) => {
        Action(handler!($step), Tier::NONE.with_routine(Routine::$routine))
    };
}

const fn instruction(action: Action, keeps: LiveWords) -> Instruction {
    Instruction::new(action, Operands::NONE.with_other(keeps.live_map()))
}

impl Instruction {
    const fn new(Action(handler, tier): Action, operands: Operands) -> Self {
        Self { handler, operands, tier }
    }

    const fn as_else(self) -> Self {
        Self { operands: self.operands.as_else(), ..self }
    }
}

/// Declares functions that give the addresses of static instructions.
macro_rules! fixed {
    ($($(#[$doc:meta])* $name:ident: $keeps:expr, $action:expr $(, $change:ident)?;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name() -> Address {
            static CODE: [Instruction; 2] = [instruction($action, $keeps)$(.$change())?; 2];
            Address::of(CODE.as_ptr()).next()
        }
    )*};
}

fixed! {
    fail: Nothing, step!(steps::fail, Fail);
    proceed: Nothing, step!(steps::proceed);
    /// Returns to the machine's loop.
    leave: Nothing, step!(|_: &mut Registers<'_>| Flow::Leave);

    /// The continuation of a query.
    answer: Slots(0), slow!(|m, _| m.leave_with(RunStatus::Answer));
    /// The alternative of a query's first choicepoint.
    exhausted: Nothing, slow!(|m, _| m.leave_with(RunStatus::Exhausted));
    /// The alternative of a choicepoint that a soft cut has disabled.
    disabled: Nothing, step!(steps::discard);

    /// The interpreter's continuations and its alternatives.
    next_goal: Slots(4), slow!(|m, _| m.attempt(Machine::solve_next_goal));
    then_branch: Slots(5), slow!(|m, _| m.attempt(|m| m.solve_then_branch(false)));
    soft_then_branch: Slots(5), slow!(|m, _| m.attempt(|m| m.solve_then_branch(true)));
    other_branch: Saved(4), slow!(|m, _| m.attempt(Machine::solve_other_branch));
    else_branch: Saved(4), slow!(|m, _| m.attempt(Machine::solve_other_branch)), as_else;

    /// The alternative of `between/3`.
    next_integer: Saved(3), step!(steps::next_integer, NextInteger);
    /// The alternative of `repeat/0`.
    repeat: Nothing, step!(steps::repeat);
    /// The alternative of a call that goes through the database.
    next_clause: Nothing, slow!(|m, _| m.retry_clauses());

    /// The continuation of woken goals that ran before a call.
    delayed_call: Slots(3), slow!(|m, _| m.make_delayed_call());

    /// The continuation of a supervised goal, and the alternatives that tell a supervisor of backtracking.
    supervised_exit: Slots(1), slow!(|m, _| m.report_exit());
    supervised_retry: Nothing, slow!(|m, _| m.report_backtracking());
    supervised_redo: Saved(1), slow!(|m, _| m.report_redo());

    /// The continuation that calls a watched goal, and the way into the clauses of a watched table.
    watched_call: Slots(2), slow!(|m, _| m.attempt(Machine::enter_definition));
    watched_table: Nothing, slow!(|m, _| m.running.map_or(fail(), |id| m.try_marked_clauses(id)));

    /// Where a query goes on after a builtin, or an observer at a port, has waited for input.
    call_native_again: Nothing, slow!(|m, _| m.call_native_again());
    resume_port: Nothing, slow!(|m, _| m.resume_port());

    /// The continuation of the goal of `reset/3`, and that of a frame which has been resumed before the others.
    reset_exit: Slots(2), slow!(|m, _| m.leave_reset());
    resumed_frames: Slots(2), slow!(|m, _| m.attempt(Machine::resume_next_frame));

    /// The continuation that calls a goal under a depth limit.
    limited_call: Slots(4), slow!(|m, _| m.attempt(Machine::enter_at_depth));
    /// The continuations of a tabled goal's clauses, and of the goal that joins an answer with the table's.
    table_answer: Slots(2), slow!(|m, _| m.attempt(Machine::store_answer));
    joined_answer: Slots(4), slow!(|m, _| m.attempt(Machine::store_joined_answer));
    /// The continuation of a call that a table has given an undefined answer.
    undefined_answer: Slots(1), slow!(|m, _| m.attempt(Machine::take_undefined_answer));
}

/// What takes the place of an else branch once its condition has waited for a table. It keeps the same live map.
pub(super) fn delayed_else(branch: Address, constant: u64) -> Instruction {
    let action = slow!(|m, at| m.attempt(|m| m.delay_else_branch(at)));
    Instruction::new(action, Operands { constant, ..branch.operands() }).as_else()
}

/// An instruction for an entry's stub, with the caller's module and a predicate as its operands.
fn stub(action: Action, module: Atom, id: PredId) -> Instruction {
    let operands = Operands { constant: Cell::atom(module).bits(), ..Operands::NONE };
    Instruction::new(action, operands.with_target(id.0 as i32))
}

/// The module of the stub at an address.
#[inline(always)]
pub(super) fn module(at: Address) -> Atom {
    at.operands().cell().as_atom().unwrap_or(Atom::USER)
}

#[inline(always)]
fn predicate(at: Address) -> PredId {
    PredId(at.operands().target() as u32)
}

pub(super) fn unresolved(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.make_first_call(predicate(at)))), Atom::USER, id)
}

pub(super) fn report_call(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.make_reported_call(predicate(at))), Atom::USER, id)
}

pub(super) fn call_native(module: Atom, id: PredId, native: NativeId) -> Instruction {
    let action =
        slow!(|m, at| m.call_native(self::module(at), predicate(at), NativeId(at.operands().other() as u32)));
    Instruction::new(action, stub(action, module, id).operands.with_other(native.0 as i32))
}

/// The same for `between/3`.
pub(super) fn call_between(module: Atom, id: PredId, native: NativeId) -> Instruction {
    let stub = call_native(module, id, native);
    Instruction { tier: stub.tier.with_routine(Routine::Between), ..stub }
}

pub(super) fn qualify(module: Atom, id: PredId) -> Instruction {
    stub(slow!(|m, at| m.qualify_arguments(self::module(at), predicate(at))), module, id)
}

/// The same where the first argument is the only goal. The clauses start at `body`.
pub(super) fn qualify_first(module: Atom, id: PredId, body: Address) -> Instruction {
    let mut stub = qualify(module, id);
    stub.operands.registers[..size_of::<u64>()].copy_from_slice(&body.word().bits().to_ne_bytes());
    Instruction { tier: stub.tier.with_routine(Routine::QualifyFirst), ..stub }
}

pub(super) fn call_clauses(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.call_clauses(predicate(at)))), Atom::USER, id)
}

pub(super) fn call_det(module: Atom, id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.call_det(self::module(at), predicate(at)))), module, id)
}

pub(super) fn call_tabled(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.call_tabled(predicate(at))), Atom::USER, id)
}

pub(super) fn call_watched(id: PredId) -> Instruction {
    stub(slow!(|m, at| m.attempt(|m| m.call_watched_from_code(predicate(at)))), Atom::USER, id)
}

pub(super) fn call_marked(module: Atom, id: PredId) -> Instruction {
    stub(slow!(|m, at| m.call_marked_clauses(self::module(at), predicate(at))), module, id)
}

/// `call/N` with `extra` arguments after the closure.
pub(super) fn call_closure(module: Atom, id: PredId, extra: usize) -> Instruction {
    let action = match extra {
        0 => step!(steps::call_closure::<0>, Call1),
        1 => step!(steps::call_closure::<1>, Call2),
        2 => step!(steps::call_closure::<2>, Call3),
        3 => step!(steps::call_closure::<3>, Call4),
        4 => step!(steps::call_closure::<4>),
        _ => {
            slow!(|m, at| m.call_closure(self::module(at), m.program[predicate(at)].functor.arity() - 1))
        }
    };
    stub(action, module, id)
}
