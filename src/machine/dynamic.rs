//! Calling a predicate through the database, one clause at a time.
//!
//! This serves dynamic predicates and large tables. A fact is unified as it is stored; a rule is compiled by
//! itself when it is first chosen.

use super::interpreter::{Counting, Scope};
use super::registers::Address;
use super::stack::Barrier;
use super::{Action, Event, Machine, Outcome, Supervisor, fixed};
use crate::compile::Goal;
use crate::database::{ClauseId, Cursor, PredId};
use crate::term::{Cell, Fallible};

/// What to do with each clause that may match.
type Visit = fn(&mut Machine, PredId, ClauseId) -> Fallible<Outcome>;

/// The clauses that are left for a call.
struct Remaining {
    id: PredId,
    cursor: Cursor,
    /// Taken from the cursor already, to see whether a choicepoint was needed.
    first: Option<ClauseId>,
    task: Task,
}

enum Task {
    Run(Barrier),
    /// The pattern's head is in the first register. Each answer after the first costs an inference.
    Inspect {
        visit: Visit,
        saved: usize,
        has_answered: bool,
    },
}

impl Supervisor for Remaining {
    fn resume(&mut self, m: &mut Machine, _: Event<'_>) -> Fallible<Action> {
        let (heap, predicate) = (m.store.cells(), &m.database[self.id]);
        let arguments = match self.task {
            Task::Run(_) => &m.registers[..predicate.functor.arity()],
            Task::Inspect { .. } => heap.arguments(m.argument(0)),
        };
        let Some(clause) =
            self.first.take().or_else(|| predicate.clauses.next(&mut self.cursor, heap, arguments))
        else {
            return Ok(Action::Finish(Outcome::False));
        };
        let outcome = match &mut self.task {
            Task::Run(barrier) => m.choose_clause(self.id, clause, *barrier),
            Task::Inspect { visit, has_answered, .. } => {
                let outcome = visit(m, self.id, clause)?;
                if matches!(outcome, Outcome::True) {
                    m.count(std::mem::replace(has_answered, true).into());
                }
                outcome
            }
        };
        Ok(if self.cursor.is_done() { Action::Finish(outcome) } else { Action::Keep(outcome) })
    }

    fn saved_registers(&self) -> Option<usize> {
        if let Task::Inspect { saved, .. } = self.task { Some(saved) } else { None }
    }

    fn release(&mut self, m: &mut Machine) {
        m.database.let_go(&mut m.store, self.id);
    }
}

impl Machine {
    pub(super) fn call_clauses(&mut self, id: PredId) -> Fallible<Address> {
        let (heap, generation) = (self.store.cells(), self.database.generation());
        let arguments = &self.registers[..self.database[id].functor.arity()];
        let clauses = self.database.reader(id);
        let mut cursor = clauses.open(heap, arguments, generation);
        let Some(first) = clauses.next(&mut cursor, heap, arguments) else { return Ok(fixed::fail()) };
        self.running = Some(id);
        if cursor.is_done() {
            let outcome = self.choose_clause(id, first, self.barrier());
            return Ok(self.conclude(Ok(outcome)));
        }
        clauses.hold(&cursor);
        let task = Task::Run(self.barrier());
        self.supervise(Box::new(Remaining { id, cursor, first: Some(first), task }))
    }

    /// Gives `visit` each clause whose head may unify with the first argument, on backtracking.
    ///
    /// The first `saved` arguments are kept for it. A clause may have been erased since the call began.
    pub fn inspect_clauses(&mut self, id: PredId, saved: usize, visit: Visit) -> Fallible<Outcome> {
        let (heap, generation) = (self.store.cells(), self.database.generation());
        let arguments = heap.arguments(heap.deref(self.registers[0]));
        let clauses = self.database.reader(id);
        let mut cursor = clauses.open(heap, arguments, generation);
        let Some(first) = clauses.next(&mut cursor, heap, arguments) else { return Ok(Outcome::False) };
        if cursor.is_done() {
            return visit(self, id, first);
        }
        clauses.hold(&cursor);
        let task = Task::Inspect { visit, saved, has_answered: false };
        Ok(Outcome::Supervise(Box::new(Remaining { id, cursor, first: Some(first), task })))
    }

    /// The head and the body of a fresh copy of a clause.
    pub fn rename_clause(&mut self, id: PredId, clause: ClauseId) -> (Cell, Cell) {
        let term = self.store.restore(&self.database[id].clauses[clause].term);
        Goal::split_clause(self.store.cells(), term)
    }

    fn choose_clause(&mut self, id: PredId, clause: ClauseId, barrier: Barrier) -> Outcome {
        let predicate = &self.database[id];
        let stored = &predicate.clauses[clause];
        let (arity, is_fact) = (predicate.functor.arity(), stored.parts().1 == Cell::TRUE);
        if is_fact && stored.arguments().iter().all(|argument| argument.is_immediate()) {
            let mut pairs = self.registers.iter().zip(stored.arguments());
            return pairs.all(|(&given, &own)| self.store.unify(given, own)).into();
        }
        if !is_fact && let Some(code) = self.clause_code(id, clause) {
            self.registers[arity] = barrier.cell();
            return Outcome::Code(code);
        }
        let (head, body) = self.rename_clause(id, clause);
        let (first, _) = self.store.cells().argument_range(head);
        if !(0..arity)
            .all(|position| self.unify(self.registers[position], self.store.cells().at(first + position)))
        {
            return Outcome::False;
        }
        let predicate = &self.database[id];
        let counting = if predicate.declaration.uncounted { Counting::Free } else { Counting::AfterGuards };
        if is_fact {
            Outcome::True
        } else {
            Outcome::Body(body, Scope { module: predicate.module, barrier, counting })
        }
    }

    fn clause_code(&mut self, id: PredId, clause: ClauseId) -> Option<Address> {
        let clauses = &self.database[id].clauses;
        let code = match clauses.code(clause) {
            Some(code) => code?,
            None => {
                let code = self.compile_clauses(id, vec![clauses[clause].term.clone()], true);
                self.database.reader(id).set_code(clause, code);
                code?
            }
        };
        Some(self.code.start(code))
    }
}
