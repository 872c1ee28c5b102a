//! Instructions that call, return, cut and backtrack.
//!
//! Native code never polls. Where a poll is due, it leaves the instruction to the interpreter, which then does.

use super::Lowering;
use crate::machine::countdown::Countdown;
use crate::machine::fixed;
use crate::machine::jit::facts::{Known, OwnChoicepoint};
use crate::machine::jit::layout::{
    self, ALARM, ATTACHED, BOUNDARY, CONTINUATION, FROZEN, STACK_BASE, STACK_LIMIT, STEPS, TRAIL_BASE, WORD,
    word,
};
use crate::machine::jit::operation::{
    ARGUMENTS, Binary, CHOICEPOINT, COUNTDOWN, Condition, FRAME, HEAP, Label, Operation, Register, Shift,
    Source, T0, T1, T2, TOP, TRAIL,
};
use crate::machine::stack::{choice, frame};
use crate::term::{Cell, Trail};

/// A way to fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Failure {
    cost: u8,
    /// The choicepoint to go back to, if it is known and nothing has been bound since.
    shallow: Option<OwnChoicepoint>,
}

impl Lowering<'_> {
    /// Puts the end of a new record in `T0`.
    fn new_record(&mut self, bytes: i32) {
        self.out.load(T0, CHOICEPOINT);
        self.out.apply(Binary::Max, T0, FRAME);
        self.out.offset(T0, T0, bytes);
        self.out.branch(Condition::Above, T0, STACK_LIMIT, self.interpreter);
    }

    pub(super) fn allocate(&mut self, pairs: usize) {
        self.new_record(self.operands.constant as i32);
        self.out.store(word(T0, frame::PREVIOUS), FRAME);
        self.out.store(word(T0, frame::CONTINUATION), CONTINUATION);
        self.out.load(FRAME, T0);
        self.save(pairs);
    }

    pub(super) fn deallocate(&mut self) {
        self.out.store(CONTINUATION, word(FRAME, frame::CONTINUATION));
        self.out.load(FRAME, word(FRAME, frame::PREVIOUS));
    }

    pub(super) fn charge(&mut self) {
        self.out.apply(Binary::Subtract, COUNTDOWN, self.operands.constant as i64);
    }

    /// Charges inferences, unless a poll is due.
    pub(super) fn spend(&mut self, cost: u8) {
        if std::mem::take(&mut self.out.facts.has_built) {
            self.out.branch(Condition::Above, TOP, ALARM, self.interpreter);
        }
        let empty = if cost == 0 { self.interpreter } else { self.out.label() };
        self.out.push(Operation::Spend(COUNTDOWN, i64::from(cost).into(), empty));
        if cost != 0 {
            self.aside(empty, |this| {
                this.out.offset(COUNTDOWN, COUNTDOWN, cost.into());
                this.out.jump(this.interpreter);
            });
        }
    }

    /// Goes on at the instruction whose address is in `T0`.
    pub(super) fn dispatch(&mut self) {
        self.out.push(Operation::JumpThrough(layout::target(T0)));
    }

    pub(super) fn site(&mut self) {
        self.out.store(CONTINUATION, self.code.address(self.position + 1).0 as i64);
    }

    pub(super) fn call(&mut self) {
        self.site();
        self.enter_predicate(Some(self.next()));
    }

    pub(super) fn execute(&mut self) {
        self.enter_predicate(None);
    }

    fn enter_predicate(&mut self, continuation: Option<Label>) {
        // A loop has a call in it, so only calls that cost nothing need spend a step.
        if self.number(0) == 0 {
            self.out.push(Operation::SpendHalf(STEPS, Countdown::STEP, self.interpreter));
        }
        self.spend(self.operands.cost);
        continuation.into_iter().for_each(|continuation| self.out.arrive(continuation));
        self.out.load(T0, self.operands.constant as i64);
        self.out.load(T0, T0.at(0));
        self.dispatch();
    }

    pub(super) fn proceed(&mut self) {
        self.spend(self.operands.cost);
        self.go_to_continuation();
    }

    pub(super) fn go_to_continuation(&mut self) {
        self.out.load(T0, CONTINUATION);
        self.dispatch();
    }

    /// The label that fails from here, with the cost of the present instruction.
    pub(super) fn failure(&mut self) -> Label {
        let shallow = self.out.facts.choicepoint.filter(|own| !own.has_bound);
        self.label_of(Failure { cost: self.operands.cost, shallow })
    }

    fn label_of(&mut self, failure: Failure) -> Label {
        // The latest few are the likely ones, and a repeat does no harm.
        let known = self.failures.iter().rev().take(16).find(|known| known.0 == failure).map(|known| known.1);
        known.unwrap_or_else(|| {
            let label = self.out.label();
            self.failures.push((failure, label));
            label
        })
    }

    pub(super) fn fail(&mut self) {
        let failure = self.failure();
        self.out.jump(failure);
    }

    pub(super) fn place_failures(&mut self) {
        let (backtrack, mut failures) = (self.out.label(), std::mem::take(&mut self.failures));
        failures.retain(|failure| self.out.facts_at(failure.1).is_some());
        // One that has no choicepoint of its own then falls into the general way.
        let general = failures.iter().rposition(|failure| failure.0.shallow.is_none());
        general.into_iter().for_each(|place| failures[place..].rotate_left(1));
        self.leaving_at(fixed::fail(), |this| {
            for (Failure { cost, shallow }, label) in failures {
                this.out.place(label);
                this.out.push(Operation::Spend(COUNTDOWN, i64::from(cost).into(), this.interpreter));
                if shallow.is_some_and(|own| own.has_built) {
                    this.load_heap_mark(TOP);
                }
                this.out.jump(shallow.map_or(backtrack, |own| Label(own.alternative as usize)));
            }
            this.out.place(backtrack);
            this.backtrack();
        });
    }

    pub(super) fn backtrack(&mut self) {
        // No register is live at a failure.
        let ([alternative, detailed, ..], done) = (ARGUMENTS, self.out.label());
        self.out.load(T1, word(CHOICEPOINT, choice::TRAIL_TOP));
        self.out.load(alternative, word(CHOICEPOINT, choice::ALTERNATIVE));
        self.out.shift(Shift::Left, T1, 2);
        self.out.apply(Binary::Add, T1, TRAIL_BASE);
        self.out.load(detailed, i64::from(Trail::DETAILED));
        self.unbind(T1, Some(detailed), done);
        self.out.place(done);
        self.load_heap_mark(TOP);
        self.out.load(T0, alternative);
        self.dispatch();
    }

    /// Undoes the bindings above an address in the trail, with `T0` and `T2`. An entry that is `detailed` is left to the interpreter.
    pub(super) fn unbind(&mut self, height: Register, detailed: Option<Register>, done: Label) {
        const ENTRY: i32 = size_of::<u32>() as i32;
        let [again, last] = self.labels();
        let take = |this: &mut Self| {
            detailed
                .into_iter()
                .for_each(|detailed| this.out.branch(Condition::Equal, T0, detailed, this.interpreter));
            this.out.load(T2, T0);
            this.out.shift(Shift::Left, T2, 3);
            this.out.offset(TRAIL, TRAIL, -ENTRY);
            this.out.branch(Condition::Above, TRAIL, height, again);
        };
        self.out.branch(Condition::NotAbove, TRAIL, height, done);
        self.out.push(Operation::LoadHalf(T0, TRAIL.at(-ENTRY)));
        take(self);
        self.aside(again, |this| {
            // The next entry is read first, since a processor may hold a load back until it knows where earlier stores go.
            this.out.push(Operation::LoadHalf(T0, TRAIL.at(-ENTRY)));
            this.out.store(HEAP.indexed(T2, 0), T2);
            take(this);
            this.out.jump(last);
        });
        self.out.place(last);
        self.out.store(HEAP.indexed(T2, 0), T2);
        self.out.jump(done);
    }

    /// The top that the heap goes back to at the newest choicepoint.
    fn load_heap_mark(&mut self, to: Register) {
        self.out.load(to, word(CHOICEPOINT, choice::HEAP_TOP));
        self.out.apply(Binary::Max, to, FROZEN);
    }

    /// Makes the newest choicepoint go on at the instruction's target.
    fn set_alternative(&mut self) {
        let alternative = self.target();
        self.out.store(word(CHOICEPOINT, choice::ALTERNATIVE), self.code.address(alternative.0).0 as i64);
        self.out.facts.choicepoint =
            Some(OwnChoicepoint { alternative: alternative.0 as u32, has_bound: false, has_built: false });
        self.out.arrive(alternative);
    }

    pub(super) fn try_first(&mut self) {
        self.push_choicepoint(self.number(0));
        for number in 0..self.number(0) {
            self.out.store(word(CHOICEPOINT, choice::REGISTERS + usize::from(number)), Self::source(number));
        }
        self.set_alternative();
    }

    /// Its saved registers and its alternative are left for the caller to write.
    pub(super) fn push_choicepoint(&mut self, saved: u8) {
        self.new_record(WORD * (choice::REGISTERS as i32 + i32::from(saved)));
        self.out.load(T1, TRAIL);
        self.out.apply(Binary::Subtract, T1, TRAIL_BASE);
        self.out.shift(Shift::Right, T1, 2);
        self.out.store(word(T0, choice::CONTINUATION), CONTINUATION);
        self.out.store(word(T0, choice::PREVIOUS), CHOICEPOINT);
        self.out.store(word(T0, choice::HEAP_TOP), TOP);
        self.out.store(word(T0, choice::TRAIL_TOP), T1);
        self.out.store(word(T0, choice::FRAME), FRAME);
        self.out.load(CHOICEPOINT, T0);
        self.out.store(BOUNDARY, TOP);
    }

    pub(super) fn restore(&mut self, saved: u8) {
        self.out.load(FRAME, word(CHOICEPOINT, choice::FRAME));
        for number in 0..usize::from(saved) {
            self.set_register(number, word(CHOICEPOINT, choice::REGISTERS + number));
        }
        self.out.store(CONTINUATION, word(CHOICEPOINT, choice::CONTINUATION));
    }

    pub(super) fn retry(&mut self) {
        self.restore(self.number(0));
        self.set_alternative();
    }

    pub(super) fn trust(&mut self) {
        self.restore(self.number(0));
        self.pop();
    }

    pub(super) fn pop(&mut self) {
        self.set_choicepoint(word(CHOICEPOINT, choice::PREVIOUS).into());
    }

    fn set_choicepoint(&mut self, record: Source) {
        self.out.load(CHOICEPOINT, record);
        self.load_heap_mark(T1);
        self.out.store(BOUNDARY, T1);
        self.out.facts.choicepoint = None;
    }

    pub(super) fn level(&mut self, is_outer: bool) {
        let to = self.destination(0, T0);
        self.out.load(
            to,
            if is_outer { word(CHOICEPOINT, choice::PREVIOUS).into() } else { Source::from(CHOICEPOINT) },
        );
        self.out.apply(Binary::Subtract, to, STACK_BASE);
        self.out.shift(Shift::Left, to, 5);
        self.set_offset(0, to, Cell::mark(0).bits() as i32, Known::NOTHING);
    }

    pub(super) fn cut(&mut self) {
        self.out.load(T0, Self::source(self.number(0)));
        self.out.shift(Shift::Right, T0, 5);
        self.out.apply(Binary::Add, T0, STACK_BASE);
        self.out.branch(Condition::Below, T0, ATTACHED, self.interpreter);
        self.set_choicepoint(T0.into());
    }
}
