//! Where native code finds the parts of the machine, of an instruction and of a record on the stack.

use std::mem::offset_of;

use super::Routine;
use super::operation::{HEAP, MACHINE, Memory, Register};
use crate::machine::code::Instruction;
use crate::machine::{Machine, REGISTER_COUNT};
use crate::term::{Cell, Tag};

pub(super) const WORD: i32 = size_of::<Cell>() as i32;

const fn field(offset: usize) -> Memory {
    MACHINE.at(offset as i32)
}

/// The countdown, which holds only steps while native code runs.
pub(super) const STEPS: Memory = field(offset_of!(Machine, countdown));
pub(super) const CONTINUATION: Memory = field(offset_of!(Machine, continuation));
pub(super) const ATTACHED: Memory = field(offset_of!(Machine, attached));
pub(super) const FROZEN: Memory = field(offset_of!(Machine, frozen));
pub(super) const STACK_BASE: Memory = field(offset_of!(Machine, stack.base));
pub(super) const STACK_LIMIT: Memory = field(offset_of!(Machine, stack.limit));
pub(super) const TRAIL_BASE: Memory = field(offset_of!(Machine, jit.trail_base));
pub(super) const BOUNDARY: Memory = field(offset_of!(Machine, store.trail.boundary));
pub(super) const ALARM: Memory = field(offset_of!(Machine, store.alarm));
pub(super) const REDEFINED: Memory = field(offset_of!(Machine, program.redefined));

pub(super) const ENTRY_CACHE: Memory = field(offset_of!(Machine, program.entries.cache));

/// The address of a shared routine.
pub(super) const fn routine(routine: Routine) -> Memory {
    field(offset_of!(Machine, jit.routines) + routine as usize * size_of::<usize>())
}

/// Compiled code uses 256 registers, so routines keep their own words in the rest.
pub(super) const fn spare(number: usize) -> Memory {
    assert!(256 + number < REGISTER_COUNT);
    register(256 + number)
}

/// One of the abstract machine's registers.
pub(super) const fn register(number: usize) -> Memory {
    field(offset_of!(Machine, registers) + number * size_of::<Cell>())
}

/// Where native code goes on, for the instruction at an address.
pub(super) const fn target(instruction: Register) -> Memory {
    instruction.at(offset_of!(Instruction, tier.target) as i32)
}

/// Word `number` of a frame or a choicepoint.
pub(super) const fn word(record: Register, number: usize) -> Memory {
    record.at(-WORD * (number as i32 + 1))
}

/// Word `number` of what a pointer with this tag points at.
pub(super) const fn part(pointer: Register, tag: Tag, number: usize) -> Memory {
    HEAP.indexed(pointer, WORD * number as i32 - tag as i32)
}
