//! Calling a predicate through the database, one clause at a time.
//!
//! This serves dynamic predicates and large tables. A fact is unified as it is stored; a rule is compiled by
//! itself.

use super::attachments::{Attached, Attachment};
use super::interpreter::{Counting, Scope};
use super::native::AnswerMeter;
use super::registers::Address;
use super::stack::{Barrier, choice};
use super::{Action, GoalEvent, Machine, Outcome, Supervisor, fixed};
use crate::compile::Goal;
use crate::database::{ClauseCode, ClauseId, ClauseOrigin, Cursor, PredId};
use crate::term::{Cell, Fallible, Store};

/// Many an asserted rule is called only once or twice, which would not pay for compiling it.
const INTERPRETED_CALLS: u8 = 8;

/// What to do with each clause that may match.
type Visit = fn(&mut Machine, PredId, ClauseId) -> Fallible<Outcome>;

/// How a call goes on with the clause that it has chosen.
enum Chosen {
    Code(Address),
    /// The head has been unified, and this body is to be interpreted.
    Body(Cell),
}

/// The clauses that are left for `clause/2` or `retract/1`. The pattern's head is in the first register.
struct Inspection {
    id: PredId,
    cursor: Cursor,
    /// Taken from the cursor already, to see whether a choicepoint was needed.
    first: Option<ClauseId>,
    visit: Visit,
    saved: usize,
    meter: AnswerMeter,
}

impl Supervisor for Inspection {
    fn resume(&mut self, m: &mut Machine, _: GoalEvent<'_>) -> Fallible<Action> {
        let heap = m.store.cells();
        let next = || m.program[self.id].clauses.next(&mut self.cursor, heap, heap.arguments(m.argument(0)));
        let Some(clause) = self.first.take().or_else(next) else {
            return Ok(Action::Finish(Outcome::False));
        };
        let outcome = (self.visit)(m, self.id, clause)?;
        if matches!(outcome, Outcome::True) {
            m.count(self.meter.next());
        }
        Ok(if self.cursor.is_done() { Action::Finish(outcome) } else { Action::Keep(outcome) })
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(self.saved)
    }

    fn release(&mut self, m: &mut Machine) {
        m.program.database.release(&mut m.store, self.id);
    }
}

impl Machine {
    /// If more than one clause may match, a choicepoint saves the cursor after the arguments.
    #[inline(always)]
    pub(super) fn call_clauses(&mut self, id: PredId) -> Fallible<Address> {
        let (generation, arity) = (self.program.database.generation(), self.program[id].functor.arity());
        let (clauses, arguments) = (self.program.database.reader(id), &self.registers[..arity]);
        let mut cursor = clauses.open(&self.store, arguments, generation);
        let first = clauses.next(&mut cursor, self.store.cells(), arguments);
        clauses.charge_new_index(&mut self.store);
        let (Some(first), barrier) = (first, self.barrier()) else { return Ok(fixed::fail()) };
        if !cursor.is_done() {
            self.registers[arity..arity + Cursor::WORDS].copy_from_slice(&cursor.words());
            self.push_choicepoint(fixed::next_clause(), arity + Cursor::WORDS)?;
            self.program.database.reader(id).hold(&cursor);
            self.attach(Attached::Clauses(id), arity);
        }
        let chosen = self.choose_clause(id, first, barrier);
        Ok(self.run_chosen(id, chosen, barrier))
    }

    #[inline(always)]
    pub(super) fn retry_clauses(&mut self) -> Address {
        let Some(&Attachment { barrier, terms: arity, attached: Attached::Clauses(id) }) =
            self.attachments.last()
        else {
            unreachable!("the choicepoint of a call through the database holds its clauses")
        };
        let (record, saved) = (self.choicepoint, choice::REGISTERS + arity);
        self.restore_registers(record, arity);
        let cursor = Cursor::of(std::array::from_fn(|word| self.stack.read(record, saved + word)));
        let Self { program, store, registers, stack, .. } = self;
        let arguments = &registers[..arity];
        match program[id].clauses.next_of_run(cursor, store.cells(), arguments) {
            Some((fact, ClauseCode::Fact, moved)) => {
                stack.write(record, saved, moved.words()[0]);
                let unified =
                    store.unify_flat_arguments(fact.term.words(), |_, position| arguments[position]);
                if unified { fixed::proceed() } else { fixed::fail() }
            }
            Some((_, ClauseCode::Compiled(code), moved)) => {
                stack.write(record, saved, moved.words()[0]);
                self.registers[arity] = self.barrier_before(barrier).cell();
                self.program.code.start(code)
            }
            _ => self.retry_any_clause(id, arity, self.barrier_before(barrier)),
        }
    }

    /// The arguments are in the registers again, and the cursor has not moved.
    #[inline(never)]
    fn retry_any_clause(&mut self, id: PredId, arity: usize, barrier: Barrier) -> Address {
        let (record, saved) = (self.choicepoint, choice::REGISTERS + arity);
        let mut cursor = Cursor::of(std::array::from_fn(|word| self.stack.read(record, saved + word)));
        let clause = self.program[id].clauses.next(&mut cursor, self.store.cells(), &self.registers[..arity]);
        self.stack.write(record, saved, cursor.words()[0]);
        // The clause may be an erased one, which lasts only as long as the choicepoint.
        let chosen =
            clause.map_or(Chosen::Code(fixed::fail()), |clause| self.choose_clause(id, clause, barrier));
        if cursor.is_done() {
            self.detach();
            self.pop_choicepoint();
        }
        self.run_chosen(id, chosen, barrier)
    }

    #[inline(always)]
    fn run_chosen(&mut self, id: PredId, chosen: Chosen, barrier: Barrier) -> Address {
        match chosen {
            Chosen::Code(code) => code,
            Chosen::Body(body) => self.interpret_body(id, body, barrier),
        }
    }

    #[inline(never)]
    pub(super) fn interpret_body(&mut self, id: PredId, body: Cell, barrier: Barrier) -> Address {
        self.running = Some(id);
        self.conclude(Ok(Outcome::Body(body, self.clause_scope(id, barrier))))
    }

    pub(super) fn clause_scope(&self, id: PredId, barrier: Barrier) -> Scope {
        let counting =
            if self.program[id].declaration.uncounted { Counting::Free } else { Counting::AfterGuards };
        Scope::new(self.body_module(id), barrier, counting)
    }

    /// Calls a predicate whose arguments are in the registers, and leaves it to `visit` to run each clause.
    ///
    /// That finds the goal in the first register, and what a cut goes back to in the second.
    pub(super) fn call_by_visiting(&mut self, id: PredId, visit: Visit) -> Address {
        let (name, arity) = self.program[id].functor.parts();
        self.registers[0] = self.store.compound(name, &self.registers[..arity]);
        self.registers[1] = self.barrier().cell();
        self.running = None;
        let outcome = self.inspect_clauses(id, 2, visit);
        self.conclude(outcome)
    }

    /// A cursor at the first clause whose head may unify with a dereferenced term.
    pub fn open_clauses(&mut self, id: PredId, head: Cell) -> Cursor {
        if self.program.tables.is_evaluating() {
            let predicate = &self.program[id];
            self.note_look_up(predicate.module, predicate.functor);
        }
        let generation = self.program.database.generation();
        let clauses = self.program.database.reader(id);
        let cursor = clauses.open(&self.store, self.store.cells().arguments(head), generation);
        clauses.charge_new_index(&mut self.store);
        cursor
    }

    /// Gives `visit` each clause whose head may unify with the first argument, on backtracking.
    ///
    /// The first `saved` arguments are kept for it. A clause may have been erased since the call began.
    pub fn inspect_clauses(&mut self, id: PredId, saved: usize, visit: Visit) -> Fallible<Outcome> {
        let mut cursor = self.open_clauses(id, self.argument(0));
        let heap = self.store.cells();
        let (arguments, clauses) = (heap.arguments(self.argument(0)), self.program.database.reader(id));
        let Some(first) = clauses.next(&mut cursor, heap, arguments) else { return Ok(Outcome::False) };
        if cursor.is_done() {
            return visit(self, id, first);
        }
        clauses.hold(&cursor);
        let inspection =
            Inspection { id, cursor, first: Some(first), visit, saved, meter: AnswerMeter::default() };
        Ok(Outcome::Supervise(Box::new(inspection)))
    }

    /// The head and the body of a fresh copy of a clause.
    #[inline]
    pub fn rename_clause(&mut self, id: PredId, clause: ClauseId) -> (Cell, Cell) {
        let term = self.store.restore(&self.program[id].clauses[clause].term);
        Goal::split_clause(self.store.cells(), term)
    }

    /// Unifies a dereferenced head and a body with a fresh copy of the clause.
    pub fn unify_clause(&mut self, id: PredId, clause: ClauseId, head: Cell, body: Cell) -> bool {
        if let (fact, ClauseCode::Fact) = self.program[id].clauses.with_code(clause)
            && self.store.cells().functor(head) == Some(self.program[id].functor)
        {
            let given = |store: &Store, position| store.cells().at(head.index() + 1 + position);
            return self.store.unify_flat_arguments(fact.term.words(), given) && self.unify(body, Cell::TRUE);
        }
        let (own_head, own_body) = self.rename_clause(id, clause);
        self.unify(head, own_head) && self.unify(body, own_body)
    }

    #[inline(always)]
    fn choose_clause(&mut self, id: PredId, clause: ClauseId, barrier: Barrier) -> Chosen {
        match self.program[id].clauses.with_code(clause) {
            (fact, ClauseCode::Fact) => {
                let unified = self
                    .store
                    .unify_flat_arguments(fact.term.words(), |_, position| self.registers[position]);
                Chosen::Code(if unified { fixed::proceed() } else { fixed::fail() })
            }
            (_, code) => self.choose_rule(id, clause, code, barrier),
        }
    }

    #[inline(never)]
    fn choose_rule(&mut self, id: PredId, clause: ClauseId, code: ClauseCode, barrier: Barrier) -> Chosen {
        let code = if let ClauseCode::Called(calls) = code {
            self.count_clause_call(id, clause, calls)
        } else {
            code
        };
        if let ClauseCode::Compiled(code) = code {
            self.registers[self.program[id].functor.arity()] = barrier.cell();
            return Chosen::Code(self.program.code.start(code));
        }
        let (head, body) = self.rename_clause(id, clause);
        let (first, arity) = self.store.cells().argument_range(head);
        let unified = (0..arity)
            .all(|position| self.unify(self.registers[position], self.store.cells().at(first + position)));
        if unified { Chosen::Body(body) } else { Chosen::Code(fixed::fail()) }
    }

    /// Notes a call of a clause that has no code, and compiles it if that is due.
    #[cold]
    fn count_clause_call(&mut self, id: PredId, clause: ClauseId, calls: u8) -> ClauseCode {
        let stored = &self.program[id].clauses[clause];
        let code =
            if calls < INTERPRETED_CALLS && stored.origin == ClauseOrigin::default() && !self.env.flags.eager
            {
                ClauseCode::Called(calls + 1)
            } else {
                self.compile_clauses(id, vec![stored.term.clone()], true)
                    .map_or(ClauseCode::TooLarge, ClauseCode::Compiled)
            };
        self.program.database.reader(id).set_code(clause, code);
        code
    }
}
