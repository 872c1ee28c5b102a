//! The way from the interpreter into native code, and back.
//!
//! Native code calls no Rust, so no panic has to pass it. It ends by returning here with the address of the next instruction.

#![allow(unsafe_code)]

use std::arch::{asm, naked_asm};
use std::ptr;

use super::operation::{ARGUMENTS, T0};
use super::{Routine, layout};
use crate::machine::code::Instruction;
use crate::machine::registers::{Address, Handler, Registers, after_slow_path};
use crate::machine::stack::StackAddress;
use crate::machine::{Machine, fixed, steps};
use crate::term::Cell;

/// Taken from the countdown where a poll is due, so that native code need look at nothing else.
const POLL_NOW: i64 = 1 << 20;
const TARGET: i32 = layout::target(T0).offset;

/// Where native code goes on at an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(in crate::machine) struct Target(*const ());

// SAFETY: it is only the address of code that nothing changes.
unsafe impl Send for Target {}
// SAFETY: as above.
unsafe impl Sync for Target {}

#[unsafe(naked)]
extern "C" fn leave() {
    naked_asm!("ret")
}

/// Jumps to the routine whose address is this far into the machine.
#[unsafe(naked)]
extern "C" fn relay<const OFFSET: i32>() {
    #[cfg(target_arch = "x86_64")]
    naked_asm!("jmp [rbx + {}]", const OFFSET);
    #[cfg(target_arch = "aarch64")]
    naked_asm!("ldr x17, [x3, {}]", "br x17", const OFFSET);
}

impl Target {
    /// For an instruction that has no native code.
    pub(super) const INTERPRETER: Self = Self(leave as *const ());

    /// For an instruction of the machine's own, which is made before the routines are.
    pub(super) const fn of(routine: Routine) -> Self {
        macro_rules! relays {
            ($($name:ident)*) => {
                match routine {
                    $(Routine::$name => Self(relay::<{ layout::routine(Routine::$name).offset }> as *const ()),)*
                    _ => Self::INTERPRETER,
                }
            };
        }
        relays!(Fail Between NextInteger Call1 Call2 Call3 Call4 QualifyFirst)
    }

    pub(super) fn at(address: usize) -> Self {
        Self(ptr::with_exposed_provenance(address))
    }
}

/// The part of the machine that native code has in registers.
struct InRegisters {
    at: usize,
    top: usize,
    countdown: i64,
    frame: usize,
    choicepoint: usize,
    trail: usize,
    arguments: [u64; ARGUMENTS.len()],
}

/// The handler of an instruction that has native code. It takes slow paths itself, for as long as they lead back there.
pub(super) fn run(mut at: Address, machine: &mut Machine, mut heap: *mut Cell, mut top: usize) {
    loop {
        (at, top) = run_once(at, machine, heap, top);
        let Some(path) = at.instruction().tier.path else {
            // Native code comes back with an instruction that has some only for the interpreter to run it.
            let Instruction { handler, tier, .. } = *at.instruction();
            let handler =
                if ptr::fn_addr_eq(handler, run as Handler) { steps::handler_of(tier.op) } else { handler };
            return handler(at, machine, heap, top);
        };
        Registers { at, heap, top, .. } = after_slow_path(at, machine, path, top);
        if at == fixed::proceed()
            && !machine.countdown.has_run_out()
            && top <= machine.store.alarm
            && machine.countdown.has_steps()
        {
            at = machine.continuation;
        }
        if at.instruction().tier.target == Target::INTERPRETER {
            return (at.instruction().handler)(at, machine, heap, top);
        }
    }
}

/// Returns the instruction that native code has ended at, and the heap's top.
#[inline(always)]
fn run_once(at: Address, machine: &mut Machine, heap: *mut Cell, top: usize) -> (Address, usize) {
    let withheld = if machine.countdown.has_steps() && top <= machine.store.alarm { 0 } else { POLL_NOW };
    let trail = &mut machine.store.trail.entries;
    machine.jit.trail_base = trail.as_mut_ptr().expose_provenance();
    let mut state = InRegisters {
        at: at.0,
        top,
        countdown: i64::from(machine.countdown.lend_inferences()) - withheld,
        frame: machine.frame.0,
        choicepoint: machine.choicepoint.0,
        trail: machine.jit.trail_base + size_of_val(&trail[..]),
        arguments: std::array::from_fn(|number| machine.registers[number].bits()),
    };
    // SAFETY: native code does what the handlers of its instructions would, under the same invariants. Its pages live as
    // long as those instructions lead to them, and nothing is freed while it runs.
    unsafe {
        jump_in(&mut state, machine, heap);
        machine.store.trail.entries.set_len((state.trail - machine.jit.trail_base) / size_of::<u32>());
    }
    machine.countdown.return_inferences((state.countdown + withheld) as i32);
    (machine.frame, machine.choicepoint) = (StackAddress(state.frame), StackAddress(state.choicepoint));
    machine.registers[..ARGUMENTS.len()].copy_from_slice(&state.arguments.map(Cell::from_bits));
    (Address(state.at), state.top)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn jump_in(state: &mut InRegisters, machine: *mut Machine, heap: *mut Cell) {
    let [x0, x1, x2, x3, x4] = &mut state.arguments;
    // SAFETY: the caller's promise. Native code keeps rbx and rbp, and uses no register that is not named here.
    unsafe {
        asm!(
            "push rbx", "push rbp", "mov rbx, rcx", "mov rbp, rdx", "call [rax + {target}]", "pop rbp", "pop rbx",
            target = const TARGET, inout("rax") state.at, inout("rcx") machine => _, inout("rdx") heap => _,
            inout("r8") state.top, inout("r9") state.countdown, inout("r10") state.frame, inout("r11") state.choicepoint,
            inout("rsi") *x0, inout("rdi") *x1, inout("r12") *x2, inout("r13") *x3, inout("r14") *x4, inout("r15") state.trail,
            out("xmm0") _, out("xmm1") _,
        );
    }
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
unsafe fn jump_in(state: &mut InRegisters, machine: *mut Machine, heap: *mut Cell) {
    let [x0, x1, x2, x3, x4] = &mut state.arguments;
    // SAFETY: the caller's promise. Native code uses no register that a call must keep.
    unsafe {
        asm!(
            "ldr x17, [x0, {target}]", "blr x17",
            target = const TARGET, inout("x0") state.at, in("x3") machine, in("x4") heap,
            inout("x5") state.top, inout("x6") state.countdown, inout("x7") state.frame, inout("x8") state.choicepoint,
            inout("x9") *x0, inout("x10") *x1, inout("x11") *x2, inout("x12") *x3, inout("x13") *x4, inout("x14") state.trail,
            clobber_abi("C"),
        );
    }
}
