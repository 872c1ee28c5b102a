//! Native code for the machine's own instructions that loops pass through, so that they need not leave it.

use std::mem::offset_of;

use super::Lowering;
use super::data::new_cell;
use crate::machine::code::{HASH_MULTIPLIER, Instruction};
use crate::machine::entries::{CACHE_BITS, Cached};
use crate::machine::fixed;
use crate::machine::jit::facts::{Facts, Tags};
use crate::machine::jit::layout::{self, ALARM, ENTRY_CACHE, word};
use crate::machine::jit::operation::{
    ARGUMENTS, Binary, CHOICEPOINT, COUNTDOWN, Condition, Label, MACHINE, Memory, Operation, Register, Shift,
    Source, T0, T1, T2, TOP,
};
use crate::machine::stack::choice;
use crate::term::{Atom, Cell, Functor, Tag};

/// A closure with more arguments of its own is left to the interpreter.
const MOST_OWN: usize = 8;

/// What adds one to a small integer's cell.
const ONE: i32 = (Cell::small(1).bits() - Cell::small(0).bits()) as i32;

/// The instruction that a call has come by, and a closure without its module.
const STUB: Memory = layout::spare(0);
const CLOSURE: Memory = layout::spare(1);

impl Lowering<'_> {
    pub(super) fn fail_routine(&mut self) {
        self.leaving_at(fixed::fail(), |this| {
            this.out.push(Operation::Spend(COUNTDOWN, 0.into(), this.interpreter));
            this.backtrack();
        });
    }

    /// The first answer of `between/3`, where it has more and its bounds are small integers.
    pub(super) fn between_routine(&mut self) {
        let ([low, high, variable, ..], interpreter) = (ARGUMENTS, self.out.label());
        self.interpreter = interpreter;
        self.out.store(STUB, T0);
        self.operands.registers[..3].copy_from_slice(&[0, 1, 2]);
        for bound in [0, 1] {
            let bound = self.fetch(bound, T0);
            self.expect(bound, Tags::INTEGER, interpreter, interpreter);
        }
        self.out.branch(Condition::AtLeast, low, high, interpreter);
        let answer = self.fetch(2, T0);
        self.expect_variable(answer, interpreter);
        self.push_choicepoint(3);
        self.out.offset(T1, low, ONE);
        for (number, saved) in [variable, T1, high].into_iter().enumerate() {
            self.out.store(word(CHOICEPOINT, choice::REGISTERS + number), saved);
        }
        self.out.store(word(CHOICEPOINT, choice::ALTERNATIVE), fixed::next_integer().0 as i64);
        self.out.store(layout::part(variable, Tag::Reference, 0), low);
        self.trail(variable);
        // The call has just looked at the countdown and the heap, so no poll is due.
        self.go_to_continuation();
        self.return_to_stub();
    }

    /// The next answer of `between/3`.
    pub(super) fn next_integer_routine(&mut self) {
        let ([variable, next, last, ..], [is_last, chosen]) = (ARGUMENTS, self.labels());
        self.leaving_at(fixed::next_integer(), |this| {
            this.restore(3);
            this.out.branch_on_bits(variable, 7, true, this.interpreter);
            this.out.facts.has_built = false;
            this.spend(1);
            this.out.branch(Condition::Equal, next, last, is_last);
            this.out.offset(T1, next, ONE);
            this.out.store(word(CHOICEPOINT, choice::REGISTERS + 1), T1);
            this.aside(is_last, |this| {
                this.pop();
                this.bind(variable, next);
                this.out.jump(chosen);
            });
            this.out.store(layout::part(variable, Tag::Reference, 0), next);
            this.trail(variable);
            this.out.place(chosen);
            this.go_to_continuation();
        });
    }

    /// `call/N` with this many extra arguments, on a goal whose predicate has been looked up before.
    pub(super) fn call_closure_routine(&mut self, extra: usize) {
        let ([.., module], [qualified, plain, atom, named, interpreter]) = (ARGUMENTS, self.labels());
        debug_assert!(extra < ARGUMENTS.len() - 1);
        self.interpreter = interpreter;
        self.out.store(STUB, T0);
        self.out.load(module, T0.at(offset_of!(Instruction, operands.constant) as i32));
        self.closure(ARGUMENTS[0].into(), atom);
        self.out.branch(Condition::Equal, T1, Functor::new(Atom::COLON, 2).cell().bits() as i64, qualified);
        self.out.jump(plain);
        self.out.place(qualified);
        self.out.load(T1, layout::part(T0, Tag::Structure, 1));
        let own_module = self.hold(T1);
        self.resolve(own_module);
        self.out.load(module, T1);
        self.closure(layout::part(T0, Tag::Structure, 2).into(), atom);
        self.out.place(plain);
        self.aside(atom, |this| {
            let closure = this.hold(T0);
            this.jump_if(closure, !Tags::of(Tag::Atom), interpreter);
            let as_functor = Functor::new(Atom::NIL, 0).cell().bits() - Cell::NIL.bits();
            this.out.offset(T1, T0, as_functor as i32);
            this.out.jump(named);
        });
        self.out.place(named);
        self.out.store(CLOSURE, T0);
        self.find_entry(module, extra);
        self.pass_closure_arguments(module, extra);
        self.return_to_stub();
    }

    /// Puts the caller's module on the first argument, and goes to the predicate's clauses. A lambda is left to the slow path.
    pub(super) fn qualify_first_routine(&mut self) {
        let [colon, lambda] =
            [Atom::COLON, Atom::SHIFT_RIGHT].map(|name| Functor::new(name, 2).cell().bits() as i64);
        let (goal, [qualified, plain, done, interpreter]) = (ARGUMENTS[0], self.labels());
        self.interpreter = interpreter;
        self.out.store(STUB, T0);
        self.closure(goal.into(), plain);
        self.out.branch(Condition::Equal, T1, colon, qualified);
        self.out.branch(Condition::Equal, T1, lambda, interpreter);
        self.out.place(plain);
        self.out.branch(Condition::Above, TOP, ALARM, interpreter);
        self.out.load(T1, STUB);
        self.out.store(new_cell(0), colon);
        self.out.store(new_cell(1), T1.at(offset_of!(Instruction, operands.constant) as i32));
        self.out.store(new_cell(2), T0);
        self.out.offset(goal, TOP, Tag::Structure as i32);
        self.raise_top(3);
        self.aside(qualified, |this| {
            this.closure(layout::part(T0, Tag::Structure, 2).into(), done);
            [colon, lambda]
                .into_iter()
                .for_each(|functor| this.out.branch(Condition::Equal, T1, functor, interpreter));
            this.out.jump(done);
        });
        self.out.place(done);
        self.out.load(T0, STUB);
        self.out.load(T0, T0.at(offset_of!(Instruction, operands.registers) as i32));
        self.dispatch();
        self.return_to_stub();
    }

    fn return_to_stub(&mut self) {
        self.out.place(self.interpreter);
        self.out.load(T0, STUB);
        self.out.push(Operation::Return);
    }

    /// Puts a dereferenced closure in `T0`, and goes on with its functor in `T1` if it is a structure.
    fn closure(&mut self, source: Source, otherwise: Label) {
        self.out.load(T0, source);
        let closure = self.hold(T0);
        self.expect(closure, Tags::STRUCTURE, self.interpreter, otherwise);
        self.out.load(T1, layout::part(T0, Tag::Structure, 0));
    }

    /// Replaces a module with the cached entry for the functor in `T1` with more arguments, and leaves its own arity in `T1`.
    fn find_entry(&mut self, module: Register, extra: usize) {
        let arity = |arity| {
            (Functor::new(Atom::NIL, arity).cell().bits() - Functor::new(Atom::NIL, 0).cell().bits()) as i32
        };
        let cached = |field: usize| MACHINE.indexed(T2, ENTRY_CACHE.offset + field as i32);
        self.out.offset(T1, T1, arity(extra));
        // As `Entries::cache_slot`.
        self.out.load(T2, module);
        self.out.shift(Shift::Right, T2, 20);
        self.out.apply(Binary::Xor, T2, T1);
        self.out.load(T0, T2);
        self.out.shift(Shift::Right, T0, 29);
        self.out.apply(Binary::Xor, T2, T0);
        self.out.apply(Binary::Multiply, T2, HASH_MULTIPLIER as i64);
        self.out.shift(Shift::Right, T2, 64 - CACHE_BITS);
        self.out.apply(Binary::Multiply, T2, size_of::<Cached>() as i64);
        self.out.branch(Condition::Unequal, T1, cached(offset_of!(Cached, functor)), self.interpreter);
        self.out.branch(Condition::Unequal, module, cached(offset_of!(Cached, module)), self.interpreter);
        self.out.load(module, cached(offset_of!(Cached, entry)));
        self.out.shift(Shift::Left, T1, 32);
        self.out.shift(Shift::Right, T1, 37);
        self.out.offset(T1, T1, -(extra as i32));
    }

    fn pass_closure_arguments(&mut self, entry: Register, extra: usize) {
        self.out.branch(Condition::Above, T1, MOST_OWN as i64, self.interpreter);
        self.out.facts.has_built = false;
        self.spend(1);
        self.out.load(T0, entry.at(0));
        let cases: [Label; MOST_OWN + 1] = self.labels();
        (0..MOST_OWN).for_each(|own| self.out.branch(Condition::Equal, T1, own as i64, cases[own]));
        for (own, label) in cases.into_iter().enumerate().rev() {
            self.out.place_with(label, Facts::NONE);
            // Each extra argument moves before the one whose register it takes.
            for step in 0..extra {
                let position = if own == 0 { step } else { extra - 1 - step };
                self.set_register(own + position, ARGUMENTS[1 + position]);
            }
            self.out.load(T1, CLOSURE);
            (0..own).for_each(|position| {
                self.set_register(position, layout::part(T1, Tag::Structure, 1 + position))
            });
            self.dispatch();
        }
    }
}
