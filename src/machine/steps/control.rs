//! Steps that call, return, cut and backtrack.

use super::data::save;
use crate::compile::Op;
use crate::machine::registers::{Address, EntryAddress, Flow, Registers};
use crate::machine::stack::{Barrier, StackAddress, choice, frame};
use crate::machine::{Machine, fixed};
use crate::term::{Atom, Cell, Functor, Tag};

/// Grows the stack and runs the instruction again.
fn make_room(m: &mut Machine, at: Address) -> Address {
    m.grow_stack().map_or_else(|fault| m.raise(fault, None), |()| at)
}

#[inline(always)]
pub fn allocate<const PAIRS: usize>(r: &mut Registers<'_>) -> Flow {
    let record = StackAddress(r.machine.stack_top().0 + r.operands().constant as usize);
    if record > r.machine.stack.limit {
        return Flow::Slow(make_room);
    }
    let m = &mut *r.machine;
    m.stack.write(record, frame::PREVIOUS, m.frame.word());
    m.stack.write(record, frame::CONTINUATION, m.continuation.word());
    m.frame = record;
    save::<PAIRS>(r)
}

#[inline(always)]
pub fn deallocate(r: &mut Registers<'_>) -> Flow {
    r.machine.pop_frame::<0>();
    Flow::Next
}

/// Charges one step and `cost` inferences, and says whether it is time to poll.
#[inline(always)]
fn must_poll(r: &mut Registers<'_>, cost: u8) -> bool {
    r.machine.countdown.spend(cost) || r.top > r.machine.store.alarm
}

#[inline(always)]
pub fn execute(r: &mut Registers<'_>) -> Flow {
    if must_poll(r, r.operands().cost) {
        return Flow::Slow(|m, at| {
            m.poll_before_call(EntryAddress(at.operands().constant), at.operands().registers[0])
        });
    }
    Flow::Jump(EntryAddress(r.operands().constant).get().code.get())
}

#[inline(always)]
pub fn site(r: &mut Registers<'_>) -> Flow {
    r.machine.continuation = r.at.next();
    Flow::Next
}

#[inline(always)]
pub fn call(r: &mut Registers<'_>) -> Flow {
    site(r);
    execute(r)
}

#[inline(always)]
pub fn proceed(r: &mut Registers<'_>) -> Flow {
    if must_poll(r, r.operands().cost) {
        return Flow::Slow(|m, _| m.poll_before_exit());
    }
    Flow::Jump(r.machine.continuation)
}

/// `call/N` with this many extra arguments, on a goal whose predicate has been looked up before.
#[inline(always)]
pub fn call_closure<const EXTRA: usize>(r: &mut Registers<'_>) -> Flow {
    const MAX_OWN: usize = 64;
    let slowly = Flow::Slow(|m, at| m.call_closure(fixed::module(at), EXTRA));
    let (mut module, mut closure) = (r.operands().cell(), r.deref(r.machine.registers[0]));
    if closure.is(Tag::Structure)
        && r.field(closure, Tag::Structure, 0) == Functor::new(Atom::COLON, 2).cell()
    {
        module = r.deref(r.field(closure, Tag::Structure, 1));
        closure = r.deref(r.field(closure, Tag::Structure, 2));
    }
    let own = match closure.as_atom() {
        Some(name) => Functor::new(name, 0),
        None if closure.is(Tag::Structure) => Functor::of_header(r.field(closure, Tag::Structure, 0)),
        None => return slowly,
    };
    if own.arity() > MAX_OWN {
        return slowly;
    }
    let Some(entry) = r.machine.program.entries.cached(module, Functor::new(own.name(), own.arity() + EXTRA))
    else {
        return slowly;
    };
    if r.machine.countdown.would_run_out() || r.top > r.machine.store.alarm {
        return slowly;
    }
    r.machine.countdown.spend(1);
    let extra: [Cell; EXTRA] = std::array::from_fn(|position| r.machine.registers[1 + position]);
    // Word by word: one wide load of registers that were just written would stall.
    for (position, argument) in extra.into_iter().enumerate() {
        r.machine.registers[usize::from((own.arity() + position) as u8)] = argument;
    }
    // Counting down keeps the optimiser from calling `memcpy` for a word or two.
    let mut position = own.arity();
    while position > 0 {
        r.machine.registers[(position - 1) % 256] = r.field(closure, Tag::Structure, position);
        position -= 1;
    }
    Flow::Jump(entry.get().code.get())
}

#[inline(always)]
pub fn jump(r: &mut Registers<'_>) -> Flow {
    r.target()
}

#[inline(always)]
pub fn fail(_: &mut Registers<'_>) -> Flow {
    Flow::Fail
}

#[inline(always)]
pub fn charge(r: &mut Registers<'_>) -> Flow {
    r.machine.countdown.charge(r.operands().constant as i32);
    Flow::Next
}

/// Goes back to the newest choicepoint, after charging the cost of the instruction that failed.
#[inline(never)]
pub fn backtrack(at: Address, machine: &mut Machine, heap: *mut Cell, top: usize) {
    let mut r = Registers { at, machine, heap, top };
    let record = r.machine.choicepoint;
    let cost = r.operands().cost;
    if r.machine.countdown.spend(cost)
        || !r.unbind_to(r.machine.stack.read(record, choice::TRAIL_TOP).bits() as usize)
    {
        return r.follow(Flow::Slow(|m, _| m.backtrack_slowly()));
    }
    r.top = r.machine.heap_mark_in_bytes(record);
    let alternative = r.machine.stack.address(record, choice::ALTERNATIVE);
    r.follow(Flow::Jump(alternative));
}

#[inline(always)]
fn saved_count<const SAVED: usize>(r: &Registers<'_>) -> usize {
    if SAVED == Op::MANY_SAVED as usize { usize::from(r.operands().registers[0]) } else { SAVED }
}

#[inline(always)]
pub fn push_choicepoint<const SAVED: usize>(r: &mut Registers<'_>) -> Flow {
    let saved = saved_count::<SAVED>(r);
    let record = r.machine.stack_top().after(choice::REGISTERS + saved);
    if record > r.machine.stack.limit {
        return Flow::Slow(make_room);
    }
    r.machine.fill_choicepoint(record, r.at.jump(r.operands().target()), saved, r.top);
    Flow::Next
}

#[inline(always)]
fn restore<const SAVED: usize>(r: &mut Registers<'_>) {
    r.machine.restore_registers(r.machine.choicepoint, saved_count::<SAVED>(r));
}

#[inline(always)]
pub fn retry<const SAVED: usize>(r: &mut Registers<'_>) -> Flow {
    restore::<SAVED>(r);
    r.machine.stack.write(
        r.machine.choicepoint,
        choice::ALTERNATIVE,
        r.at.jump(r.operands().target()).word(),
    );
    Flow::Next
}

#[inline(always)]
pub fn trust<const SAVED: usize>(r: &mut Registers<'_>) -> Flow {
    restore::<SAVED>(r);
    pop(r)
}

/// The next answer of `between/3`. The choicepoint holds the variable, that answer and the last.
#[inline(always)]
pub fn next_integer(r: &mut Registers<'_>) -> Flow {
    let record = r.machine.choicepoint;
    let [variable, next, last] =
        [0, 1, 2].map(|saved| r.machine.stack.read(record, choice::REGISTERS + saved));
    restore::<0>(r);
    if next == last {
        pop(r);
    } else {
        r.machine.stack.write(record, choice::REGISTERS + 1, Cell::from_bits(next.bits().wrapping_add(8)));
    }
    r.machine.countdown.charge(1);
    if !variable.is(Tag::Reference) {
        r.machine.registers[..2].copy_from_slice(&[variable, next]);
        return Flow::Slow(|m, _| {
            m.store.bind(m.registers[0], m.registers[1]);
            fixed::proceed()
        });
    }
    r.bind(variable, next);
    proceed(r)
}

/// The next answer of `repeat/0`.
#[inline(always)]
pub fn repeat(r: &mut Registers<'_>) -> Flow {
    restore::<0>(r);
    r.machine.countdown.charge(1);
    proceed(r)
}

#[inline(always)]
pub fn pop(r: &mut Registers<'_>) -> Flow {
    r.machine.pop_choicepoint();
    Flow::Next
}

#[inline(always)]
pub fn discard(r: &mut Registers<'_>) -> Flow {
    pop(r);
    Flow::Fail
}

#[inline(always)]
pub fn level(r: &mut Registers<'_>) -> Flow {
    r.set(0, r.machine.barrier().cell());
    Flow::Next
}

#[inline(always)]
pub fn outer(r: &mut Registers<'_>) -> Flow {
    r.set(0, r.machine.barrier_before(r.machine.barrier()).cell());
    Flow::Next
}

#[inline(always)]
pub fn cut(r: &mut Registers<'_>) -> Flow {
    let record = r.machine.stack.choicepoint(Barrier::of(r.get(0)));
    if record < r.machine.attached {
        return Flow::Slow(|m, at| {
            m.cut(Barrier::of(m.operand(at, 0)));
            at.next()
        });
    }
    r.machine.set_choicepoint(record);
    Flow::Next
}

pub fn soft_cut(_: &mut Registers<'_>) -> Flow {
    Flow::Slow(|m, at| {
        m.soft_cut(m.operand(at, 0));
        at.next()
    })
}
