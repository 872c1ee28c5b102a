//! Delimited continuations: `reset/3` leaves a frame, and `shift/1` turns the frames above that into a term.
//!
//! The term is a list with an item for each frame, the newest first. An item's name is that of a [site](super::sites),
//! and its arguments are the frame's live terms, so a program can copy it, assert it and call it any number of times.
//! An item may also be a list. One for a `catch/3`, an inner `reset/3` or the like has the frames within it first.
//!
//! Frames go back on the stack one at a time, over a frame that holds the rest of the list. The next shift shares that
//! rest, so a generator takes constant time for each step however deep it is.
//!
//! The choicepoints stay where they are. A cut in a resumed frame removes those made since the continuation was called.

use smallvec::SmallVec;

use super::interpreter::{Counting, Scope};
use super::registers::Address;
use super::sites::{Pattern, Role, SiteKind};
use super::stack::{Barrier, StackAddress, frame};
use super::{Machine, Outcome, Supervisor, Suspension, fixed};
use crate::database::PredId;
use crate::term::{Atom, Cell, Fallible, Fault, Tag};

/// A continuation as it is being taken off the stack.
#[derive(Default)]
struct Capture {
    items: Vec<Cell>,
    /// The choicepoints of the supervisors that have been passed, each with whether it has nothing left to do.
    passed: SmallVec<[(Barrier, bool); 4]>,
    pattern: Pattern,
}

impl Machine {
    /// Makes the running native predicate's goal the delimited one.
    pub fn reset(&mut self, goal: Cell, ball: Cell, continuation: Cell) -> Fallible<Outcome> {
        self.push_frame(&[ball, continuation], fixed::reset_exit())?;
        Ok(Outcome::Call(goal))
    }

    /// The delimited goal has succeeded.
    pub(super) fn leave_reset(&mut self) -> Address {
        let [_, continuation] = self.pop_frame();
        if self.unify(continuation, Cell::small(0)) { fixed::proceed() } else { fixed::fail() }
    }

    /// Goes on after the nearest reset whose ball unifies with this one. Returns that reset's last argument, and the
    /// list of the frames in between.
    pub fn shift(&mut self, ball: Cell) -> Fallible<Option<[Cell; 2]>> {
        let (mut record, mut continuation) = (self.frame, self.continuation);
        let mut capture = Capture::default();
        while continuation != fixed::reset_exit() || !self.store.can_unify(self.slot(record, 0), ball) {
            if record == self.stack.base {
                return Err(Fault::existence("reset", ball));
            }
            self.store.budget.spend(16)?;
            self.capture_frame(record, continuation, ball, &mut capture)?;
            (record, continuation) = self.stack.parent(record);
        }
        for &(barrier, is_spent) in &capture.passed {
            match self.attachment_at(barrier) {
                Some(_) if is_spent && barrier == self.barrier() => self.cut_through(barrier),
                place => place.into_iter().for_each(|place| self.mark_exited(place)),
            }
        }
        self.frame = record;
        let [expected, result] = self.pop_frame();
        let frames = self.list_of_frames(&mut capture.items);
        Ok(self.unify(expected, ball).then_some([result, frames]))
    }

    fn slot(&self, record: StackAddress, slot: usize) -> Cell {
        self.stack.read(record, frame::SLOTS + slot)
    }

    /// Takes the items. The last is shared if it is a list.
    fn list_of_frames(&mut self, items: &mut Vec<Cell>) -> Cell {
        let tail = items.pop_if(|last| last.is(Tag::List)).unwrap_or(Cell::NIL);
        self.store.list_with_tail(items.drain(..), tail)
    }

    fn capture_frame(
        &mut self,
        record: StackAddress,
        continuation: Address,
        ball: Cell,
        capture: &mut Capture,
    ) -> Fallible<()> {
        if continuation == fixed::resumed_frames() {
            capture.items.push(self.store.deref(self.slot(record, 0)));
            return Ok(());
        }
        if continuation == fixed::supervised_exit() {
            return self.capture_supervisor(Barrier::of(self.slot(record, 0)), ball, capture);
        }
        if continuation == fixed::reset_exit() {
            let terms = [self.slot(record, 0), self.slot(record, 1)];
            return self.enclose(SiteKind::Reset, &terms, capture);
        }
        if continuation == fixed::table_answer() || continuation == fixed::joined_answer() {
            return Err(refusal(ball, "a tabled goal"));
        }
        let live = self.program.code.live_map(continuation.previous()).slots.unwrap_or_default();
        let mut words: SmallVec<[Cell; 8]> = live.iter().map(|slot| self.slot(record, slot)).collect();
        let (continuation, slots) = match self.put_off_call(continuation, &words) {
            Some(goal) => {
                words = SmallVec::from_slice(&goal);
                (fixed::next_goal(), goal.len())
            }
            None => (continuation, self.stack.most_slots(record)),
        };
        let scope = interpreted(continuation, &words);
        let is_private = |(goal, scope): (Cell, Scope)| {
            scope.counting == Counting::Free || self.has_special_rights(scope.module) || self.has_marks(goal)
        };
        let first = if scope.is_some_and(is_private) { Role::Goal } else { Role::Opaque };

        let kind = SiteKind::Frame { continuation, slots };
        capture.pattern.start(kind);
        for (slot, word) in words.into_iter().enumerate() {
            let role = match (scope, slot) {
                (None, _) => Role::Argument,
                (Some(_), 0) => first,
                (Some(_), _) => Role::Constant,
            };
            capture.pattern.add(self, word, role)?;
        }
        capture.items.push(self.item_for(kind, &capture.pattern)?);
        Ok(())
    }

    /// The interpreter's frame for one that holds a call which woken goals have come before.
    fn put_off_call(&mut self, continuation: Address, words: &[Cell]) -> Option<[Cell; 4]> {
        let (goal, module, counting) = match *words {
            [arguments, id, cost] if continuation == fixed::delayed_call() => {
                let predicate = &self.program[PredId(id.as_small()? as u32)];
                let (module, name) = (predicate.module, predicate.functor.name());
                let arguments = self.store.cells().arguments(arguments).to_vec();
                let counting = if cost == Cell::small(0) { Counting::Free } else { Counting::Counted };
                (self.store.compound(name, &arguments), module, counting)
            }
            [goal, module, ..] if [fixed::watched_call(), fixed::limited_call()].contains(&continuation) => {
                (goal, module.as_atom()?, Counting::Free)
            }
            _ => return None,
        };
        Some(Scope::new(module, self.barrier(), counting).with_goal(goal))
    }

    fn capture_supervisor(&mut self, barrier: Barrier, ball: Cell, capture: &mut Capture) -> Fallible<()> {
        let Some(attachment) = self.attachment_at(barrier).map(|place| &self.attachments[place]) else {
            return Ok(());
        };
        let (Some(call), Some(supervisor)) = (attachment.supervised(), self.active_supervisor(attachment))
        else {
            return Ok(());
        };
        let (module, predicate, suspension) = (call.module, call.predicate, supervisor.suspension());
        let has_work_left = supervisor.has_clean_up() || matches!(suspension, Suspension::Condition(_));
        capture.passed.push((barrier, !has_work_left));
        match suspension {
            Suspension::Unsupervised => Ok(()),
            Suspension::Renewed(renew) | Suspension::Condition(renew) => {
                // The first is the goal, which has been called.
                let registers: SmallVec<[Cell; 2]> = (1..attachment.terms - 1)
                    .map(|register| self.saved_register(attachment, register))
                    .collect();
                self.enclose(SiteKind::Supervised { renew, module, predicate }, &registers, capture)
            }
            _ => {
                let functor = predicate.map(|id| self.program[id].functor);
                let name = functor.map(|own| format!("{}/{}", self.store.text(own.name()), own.arity()));
                Err(refusal(ball, name.as_deref().unwrap_or("this call")))
            }
        }
    }

    /// Puts the items so far inside a new one.
    fn enclose(&mut self, kind: SiteKind, terms: &[Cell], capture: &mut Capture) -> Fallible<()> {
        let within = self.list_of_frames(&mut capture.items);
        capture.pattern.start(kind);
        capture.pattern.add(self, within, Role::Opaque)?;
        terms.iter().try_for_each(|&term| capture.pattern.add(self, term, Role::Argument))?;
        capture.items.push(self.item_for(kind, &capture.pattern)?);
        Ok(())
    }

    /// Runs a list of frames in the running native predicate's place.
    pub fn call_continuation(&mut self, frames: Cell) -> Fallible<Outcome> {
        self.resume(frames, self.barrier()).map(Outcome::Code)
    }

    /// A resumed frame has run to its end.
    pub(super) fn resume_next_frame(&mut self) -> Fallible<Address> {
        let [frames, barrier] = self.pop_frame();
        self.resume(frames, Barrier::of(barrier))
    }

    /// Puts the first frame of a list on the stack, with all that encloses it.
    fn resume(&mut self, mut frames: Cell, mut barrier: Barrier) -> Fallible<Address> {
        loop {
            self.store.budget.spend(16)?;
            frames = self.store.deref(frames);
            if frames == Cell::NIL {
                return Ok(fixed::proceed());
            }
            let [item, rest] =
                self.store.matching(frames, Atom::DOT).ok_or_else(|| Fault::expected("list", frames))?;
            if rest != Cell::NIL {
                self.push_frame(&[rest, barrier.cell()], fixed::resumed_frames())?;
            }
            if item.is(Tag::List) {
                frames = item;
                continue;
            }
            let site = self.site_of(item).ok_or_else(|| Fault::expected("continuation", item))?;
            let words = site.fill(&mut self.store, item, barrier.inherited());
            match site.kind {
                SiteKind::Frame { continuation, slots } => {
                    // The interpreter rearranges guards without a poll, so they must not be a cyclic term.
                    if let Some((goal, Scope { counting: Counting::AfterGuards, .. })) =
                        interpreted(continuation, &words)
                    {
                        self.convert_body(self.store.deref(goal))?;
                    }
                    self.push_blank_frame(slots, continuation)?;
                    let live = self.program.code.live_map(continuation.previous()).slots.unwrap_or_default();
                    for (slot, word) in live.iter().zip(words) {
                        self.stack.write(self.frame, frame::SLOTS + slot, word);
                    }
                    return Ok(fixed::proceed());
                }
                SiteKind::Reset => self.push_frame(&words[1..], fixed::reset_exit())?,
                SiteKind::Supervised { renew, module, predicate } => {
                    (self.module, self.running) = (module, predicate);
                    barrier = self.renew_supervisor(renew(), &words[1..])?;
                }
            }
            frames = words[0];
        }
    }

    /// Returns the barrier of the supervisor's goal.
    fn renew_supervisor(&mut self, supervisor: Box<dyn Supervisor>, registers: &[Cell]) -> Fallible<Barrier> {
        self.registers[0] = Cell::TRUE;
        self.registers[1..=registers.len()].copy_from_slice(registers);
        self.install(supervisor)?;
        self.push_frame(&[self.barrier().cell()], fixed::supervised_exit())?;
        Ok(self.barrier())
    }
}

/// The goal and the scope in a frame, if it is one of the interpreter's.
fn interpreted(continuation: Address, words: &[Cell]) -> Option<(Cell, Scope)> {
    let own = [fixed::next_goal(), fixed::then_branch(), fixed::soft_then_branch()];
    words.first_chunk().filter(|_| own.contains(&continuation)).copied().map(Scope::of)
}

fn refusal(ball: Cell, obstacle: &str) -> Fault {
    Fault::existence("reset", ball).with_message(format!("a continuation cannot reach out of {obstacle}"))
}
