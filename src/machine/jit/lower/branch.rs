//! Instructions that look at a term and branch.

use super::Lowering;
use super::cells::Held;
use crate::compile::Classes;
use crate::machine::jit::Routine;
use crate::machine::jit::facts::{Known, Tags};
use crate::machine::jit::layout::{self, ALARM, REDEFINED, WORD};
use crate::machine::jit::operation::{
    Binary, Condition, HEAP, Label, Operation, Register, Shift, T0, T1, T2,
};
use crate::term::{Cell, Functor, Tag};

/// More keys than these are searched by halves.
const TRIED_IN_TURN: usize = 4;

impl Lowering<'_> {
    fn subject(&mut self, tags: Tags) -> Held {
        let subject = self.fetch(0, T0);
        self.expect(subject, tags, self.other(), self.target())
    }

    pub(super) fn case_pair(&mut self) {
        let pair = self.subject(Tags::LIST).register;
        self.load_parts(pair, (0..2).map(|part| (1 + part, layout::part(pair, Tag::List, part).offset)));
    }

    pub(super) fn case_structure(&mut self, loaded: usize) {
        let structure = self.subject(Tags::STRUCTURE).register;
        let part = |number| layout::part(structure, Tag::Structure, number);
        self.out.load(T2, self.operands.constant as i64);
        self.out.branch(Condition::Unequal, T2, part(0), self.target());
        self.load_parts(structure, (1..=loaded).map(|number| (number, part(number).offset)));
    }

    pub(super) fn case_constant(&mut self) {
        let subject = self.bound(0, self.other());
        self.expect_constant(subject, self.target());
    }

    /// Goes on if a dereferenced cell is the instruction's constant.
    pub(super) fn expect_constant(&mut self, cell: Held, otherwise: Label) {
        let tags = Tags::of(self.operands.cell().tag());
        if !self.known(cell).tags.meets(tags) {
            return self.out.jump(otherwise);
        }
        self.out.branch(Condition::Unequal, cell.register, self.operands.constant as i64, otherwise);
        self.known(cell).tags = tags;
    }

    pub(super) fn switch(&mut self) {
        let subject = self.bound(0, self.other());
        let mut cases: Vec<(u64, usize)> = self.code.cases(self.position).collect();
        cases.sort_unstable();
        if let Some(pair) = cases.iter().position(|case| case.0 == Functor::PAIR.cell().bits()) {
            self.jump_if(subject, Tags::LIST, Label(cases.remove(pair).1));
        }
        let (functors, constants): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| Cell::from_bits(case.0).is(Tag::Header));
        if !functors.is_empty() {
            let rest = if constants.is_empty() { self.target() } else { self.out.label() };
            self.jump_if(subject, !Tags::STRUCTURE, rest);
            self.out.load(T1, layout::part(subject.register, Tag::Structure, 0));
            self.search(T1, &functors);
            if !constants.is_empty() {
                self.out.place(rest);
            }
        }
        self.search(subject.register, &constants);
    }

    /// Jumps to the case of the key in a register, or to the default. The cases are in order.
    fn search(&mut self, key: Register, cases: &[(u64, usize)]) {
        if cases.len() <= TRIED_IN_TURN {
            cases.iter().for_each(|&(own, to)| self.out.branch(Condition::Equal, key, own as i64, Label(to)));
            return self.out.jump(self.target());
        }
        let (middle, above) = (cases.len() / 2, self.out.label());
        self.out.branch(Condition::Above, key, cases[middle].0 as i64, above);
        self.out.branch(Condition::Equal, key, cases[middle].0 as i64, Label(cases[middle].1));
        self.search(key, &cases[..middle]);
        self.out.place(above);
        self.search(key, &cases[middle + 1..]);
    }

    pub(super) fn in_classes(&mut self) {
        let [tags, kinds] = (self.operands.constant as u16).to_le_bytes();
        let term = self.resolved(0, T0);
        if kinds == 0 || kinds == Classes::ALL.0.to_le_bytes()[1] {
            let boxes = if kinds == 0 { Tags::NONE } else { Tags::BOX };
            return self.jump_if(term, !(Tags(tags) | boxes), self.target());
        }
        let [rest, boxed] = self.labels();
        self.jump_if(term, !Tags(tags), rest);
        self.aside(rest, |this| {
            this.jump_if(term, Tags::BOX, boxed);
            this.out.jump(this.target());
            this.out.place(boxed);
            this.out.load(T1, layout::part(term.register, Tag::Box, 0));
            this.out.shift(Shift::Right, T1, 5);
            this.out.apply(Binary::And, T1, 7);
            this.out.load(T2, i64::from(kinds));
            this.out.push(Operation::Shift(Shift::Right, T2, None));
            this.out.branch_on_bits(T2, 1, true, this.next());
            this.out.jump(this.target());
        });
    }

    pub(super) fn unbound(&mut self) {
        let term = self.fetch(0, T0);
        self.jump_if(term, !Tags::VARIABLE, self.target());
        self.follow(term, self.next(), self.target());
    }

    pub(super) fn identical(&mut self, expected: bool) {
        let [same, different] =
            if expected { [self.next(), self.target()] } else { [self.target(), self.next()] };
        let ((left, right), deep) = (self.both_resolved(0), self.out.label());
        self.out.branch(Condition::Equal, left.register, right.register, same);
        if self.known(right).tags.meets(Tags::DEEP) {
            self.jump_if(left, Tags::DEEP, deep);
        }
        self.aside(deep, |this| {
            this.jump_if(right, !Tags::DEEP, different);
            this.call_routine(Routine::Identical, left, right, different);
            this.out.jump(same);
        });
        self.out.jump(different);
    }

    pub(super) fn identical_constant(&mut self, expected: bool) {
        let term = self.resolved(0, T0);
        if expected {
            self.expect_constant(term, self.target());
        } else {
            self.out.branch(Condition::Equal, term.register, self.operands.constant as i64, self.target());
        }
    }

    /// Puts eight times the arity of a structure, plus one, in a register.
    pub(super) fn load_arity(&mut self, to: Register, structure: Register) {
        self.out.push(Operation::LoadHalf(to, layout::part(structure, Tag::Structure, 0)));
        self.out.shift(Shift::Right, to, 2);
    }

    pub(super) fn argument(&mut self) {
        let (position, target) = (self.fetch(0, T1), self.target());
        self.expect(position, Tags::INTEGER, target, target);
        let term = self.fetch(1, T0);
        self.expect(term, Tags::STRUCTURE, target, target);
        self.load_arity(T2, term.register);
        // The first position becomes 1, the second 9, and so on.
        self.out.offset(T1, position.register, 1 - Cell::small(1).bits() as i32);
        self.out.branch(Condition::NotBelow, T1, T2, target);
        self.out.apply(Binary::Add, T1, term.register);
        self.set(2, HEAP.indexed(T1, WORD - 1 - Tag::Structure as i32), Known::NOTHING);
    }

    pub(super) fn functor(&mut self) {
        let (term, [simple, pair, done]) = (self.bound(0, self.target()), self.labels());
        self.jump_if(term, !Tags::STRUCTURE, simple);
        self.load_arity(T1, term.register);
        self.out.offset(T1, T1, Tag::Integer as i32 - 1);
        self.out.load(T0, layout::part(term.register, Tag::Structure, 0));
        self.out.shift(Shift::Right, T0, 32);
        self.out.shift(Shift::Left, T0, 32);
        self.set_offset(1, T0, Tag::Atom as i32, Known::of(Tags::of(Tag::Atom)));
        self.set(2, T1, Known::of(Tags::INTEGER));
        self.aside(simple, |this| {
            this.jump_if(term, Tags::LIST, pair);
            let known = *this.known(term);
            this.set(1, term.register, known);
            this.set_constant(2, Cell::count(0));
            this.out.jump(done);
            this.out.place(pair);
            this.set_constant(1, Functor::PAIR.name().into());
            this.set_constant(2, Cell::count(2));
            this.out.jump(done);
        });
        self.out.place(done);
    }

    /// A woken goal sets the alarm to zero.
    pub(super) fn no_pending_wakeups(&mut self) {
        self.out.load(T0, ALARM);
        self.out.branch(Condition::Equal, T0, 0, self.interpreter);
    }

    pub(super) fn not_redefined(&mut self) {
        self.out.push(Operation::LoadByte(T0, REDEFINED));
        self.out.branch_on_bits(T0, self.operands.constant as u8, true, self.target());
    }
}
