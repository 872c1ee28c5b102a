//! Calling a tabled predicate: SLG resolution, with continuations as the suspended calls.
//!
//! The first call of a goal runs its clauses to exhaustion, under a frame that stores each answer and fails. A
//! call of a goal whose table is incomplete is captured as far as the nearest such frame, and fails too. When the
//! oldest of a group of goals that depend on each other has run out of clauses, it resumes every captured call
//! with every answer, once each, until nothing is new. Only then does its caller get an answer.
//!
//! So a condition meets an incomplete table only if that table depends on the condition. It then takes the answers
//! that there are, and beyond those *assumes* that there are none: its else branch runs. If the condition succeeds
//! when it is resumed, the tables may hold what follows from a falsehood, and they are dropped with an error.
//!
//! An answer is an instance of a *template*: a structure of the goal's variables, and then of the arguments that
//! have modes.

mod changes;
mod continuation;
mod dependencies;
mod modes;
mod registry;
mod tables;

use std::sync::Arc;

use smallvec::SmallVec;

pub(super) use changes::Change;
pub(crate) use dependencies::Source;
use modes::moded_positions;
use registry::{Status, Variant};
pub(super) use tables::Tables;
use tables::{Filling, Floor, Progress, TableId};

use super::registers::Address;
use super::variants::Answers;
use super::{Action, Attempt, Event, Machine, Outcome, Supervisor, fixed};
use crate::database::PredId;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Fault, Store, Tag};

/// Hands out the answers of a complete table. The caller's template is in the first register.
struct Reader {
    /// Absent once it is released.
    answers: Option<Arc<Answers>>,
    progress: Progress,
}

impl Supervisor for Reader {
    fn resume(&mut self, m: &mut Machine, _: Event<'_>) -> Fallible<Action> {
        let (Some(answers), Progress { next_answer, meter }) = (&self.answers, &mut self.progress) else {
            return Ok(Action::Pass);
        };
        let unified = unify_answer(&mut m.store, m.registers[0], answers.get(*next_answer));
        *next_answer += 1;
        Ok(meter.conclude(m, Attempt { unified, more: *next_answer < answers.len() }))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }

    fn release(&mut self, m: &mut Machine) {
        self.answers.take().into_iter().for_each(|answers| registry::let_go(answers, &mut m.store));
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.answers.iter().for_each(|answers| answers.mark_atoms(marks));
    }
}

/// A call of a goal whose table is incomplete. Its template is in the first register.
struct Waiter {
    table: TableId,
    progress: Progress,
}

impl Waiter {
    fn outcome(table: TableId) -> Outcome {
        Outcome::Supervise(Box::new(Self { table, progress: Progress::default() }))
    }
}

impl Supervisor for Waiter {
    fn resume(&mut self, m: &mut Machine, _: Event<'_>) -> Fallible<Action> {
        m.tables.depend_on(self.table);
        let condition = m.tables.fillings.last().and_then(|filling| m.open_condition(filling.barrier));
        // An answer with modes may yet be replaced, so nothing can commit to it.
        if condition.is_some()
            && m.tables.modes(self.table).is_none()
            && let Some(answer) = m.tables.answers(self.table).next(&mut self.progress.next_answer)
        {
            let unified = unify_answer(&mut m.store, m.registers[0], answer);
            return Ok(self.progress.meter.conclude(m, Attempt { unified, more: true }));
        }
        let Some(continuation) = m.capture(m.registers[0], condition)? else {
            return Err(m.refuse_incomplete_table(m.tables.predicate(self.table)));
        };
        m.tables.add_consumer(&mut m.store, self.table, continuation, self.progress)?;
        Ok(Action::Finish(Outcome::False))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }
}

/// The first call of a goal. The registers hold the caller's template, the goal and the goal's own template.
struct Generator {
    id: PredId,
    floor: Floor,
    /// Its place in the queue of consumers.
    cursor: usize,
    /// Its table is complete, or has been left for an older one's generator to complete.
    is_done: bool,
}

impl Supervisor for Generator {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        if let Event::Start = event {
            m.entries.report_next_calls();
            m.note_call(self.id);
            m.push_frame(&[Cell::count(self.floor.table.0), m.argument(2)], fixed::table_answer())?;
            m.load_arguments(m.argument(1));
            return Ok(Action::Keep(Outcome::Code(m.tabled_body(self.id))));
        }
        if let Some(refuted) = m.assume(None) {
            return Err(m.refuse_incomplete_table(refuted));
        }
        if !m.tables.is_leader(self.floor.table) {
            self.is_done = true;
            return Ok(Action::Finish(Waiter::outcome(self.floor.table)));
        }
        if let Some(turn) = m.tables.next_resumption(self.floor, &mut self.cursor) {
            m.assume(turn.continuation.has_assumption().then(|| m.tables.predicate(turn.table)));
            let template = m.reinstate(&turn.continuation)?;
            let unified = unify_answer(&mut m.store, template, m.tables.answers(turn.table).get(turn.answer));
            m.count(turn.inferences);
            return Ok(Action::Keep(unified.into()));
        }
        let answers = m.tables.complete(&mut m.store, self.floor);
        self.is_done = true;
        Ok(Action::Finish(read_table(&mut m.store, m.registers[0], &answers)))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(3)
    }

    fn release(&mut self, m: &mut Machine) {
        m.tables.fillings.pop();
        if !self.is_done {
            m.tables.abandon(&mut m.store, self.floor);
        }
        m.tables.registry.end_evaluation(&mut m.store);
    }
}

fn unify_answer(store: &mut Store, template: Cell, answer: &[Cell]) -> bool {
    let first = store.deref(template).index() + 1;
    store.unify_flat_arguments(answer, |store, position| store.cells().at(first + position))
}

/// Gives the answers of a complete table to the template, which is also in the first register.
fn read_table(store: &mut Store, template: Cell, answers: &Arc<Answers>) -> Outcome {
    match answers.len() {
        0 => Outcome::False,
        1 => unify_answer(store, template, answers.get(0)).into(),
        _ => Outcome::Supervise(Box::new(Reader {
            answers: Some(Arc::clone(answers)),
            progress: Progress::default(),
        })),
    }
}

impl Machine {
    /// Calls a tabled predicate, whose arguments are in the registers.
    pub(super) fn call_tabled(&mut self, id: PredId) -> Address {
        (self.module, self.running) = (self.database[id].module, Some(id));
        let outcome = self.consult_table(id);
        self.conclude(outcome)
    }

    fn consult_table(&mut self, id: PredId) -> Fallible<Outcome> {
        let (barrier, Self { store, registers, tables, database, .. }) = (self.barrier(), self);
        let ((name, arity), modes) = (database[id].functor.parts(), &database[id].declaration.table);
        let moded = || moded_positions(modes.as_deref().unwrap_or_default());
        let values: SmallVec<[Cell; 2]> =
            moded().map(|position| std::mem::replace(&mut registers[position], Cell::NIL)).collect();
        let key = store.compound(name, &registers[..arity]);
        store.with_flat_words(key, Attributes::Drop, |store, words| {
            let parts: SmallVec<[Cell; 8]> =
                store.flattened_variables().iter().chain(&values).copied().collect();
            registers[0] = store.structure(Atom::CALL, &parts);
            let variant = Variant::new(id, words);
            match tables.registry.consult(variant) {
                Some(Status::Complete(answers, _)) => return Ok(read_table(store, registers[0], answers)),
                Some(&Status::Incomplete(table)) => return Ok(Waiter::outcome(table)),
                None => {}
            }
            (registers[1], registers[2]) = own_goal(store, words, moded())?;
            let floor = tables.open(store, variant, modes.clone().filter(|_| !values.is_empty()))?;
            tables.fillings.push(Filling { barrier, assumed: None });
            Ok(Outcome::Supervise(Box::new(Generator { id, floor, cursor: floor.queue, is_done: false })))
        })
    }

    /// A clause has given an answer.
    pub(super) fn store_answer(&mut self) -> Fallible<Address> {
        let [table, answer] = self.pop_frame();
        let (table, answer) = (TableId(table.index().0), self.store.deref(answer));
        if self.tables.modes(table).is_some() {
            return self.offer_answer(table, answer);
        }
        // A goal without variables has only this answer, so it does not matter which branch has led to it.
        if self.store.cells().arguments(answer).is_empty() {
            self.assume(None);
        }
        self.store
            .with_flat_words(answer, Attributes::Keep, |store, words| self.tables.add(store, table, words))?;
        Ok(fixed::fail())
    }

    /// Sets what the running resumption has yet to bear out, and returns what was there before.
    fn assume(&mut self, predicate: Option<PredId>) -> Option<PredId> {
        std::mem::replace(&mut self.tables.fillings.last_mut()?.assumed, predicate)
    }

    /// A resumed condition has failed.
    pub(super) fn uphold_assumption(&mut self) -> Address {
        self.assume(None);
        fixed::disabled()
    }

    fn refuse_incomplete_table(&mut self, id: PredId) -> Fault {
        let indicator = self.predicate_indicator(self.database[id].module, self.database[id].functor);
        let why =
            "a tabled goal cannot depend on all of its own answers, as it does through findall/3 or negation";
        Fault::permission("collect", "incomplete_table", indicator).with_message(why)
    }
}

/// A fresh copy of a table's goal, with variables for its `moded` arguments, and that copy's template.
///
/// The table serves every variant, so the constraints on the first call must not reach its clauses.
fn own_goal(store: &mut Store, words: &[Cell], moded: impl Iterator<Item = usize>) -> Fallible<(Cell, Cell)> {
    let (start, goal) = (store.heap.top(), store.restore_words(words)?);
    let mut parts: SmallVec<[Cell; 8]> = SmallVec::new();
    let mut words = words.iter().enumerate();
    while let Some((place, word)) = words.next() {
        if word.is(Tag::Reference) && word.index().0 == place {
            parts.push(Cell::reference(start + place));
        } else if let Some(raw) = word.box_words() {
            words.nth(raw - 1);
        }
    }
    let (first, _) = store.cells().argument_range(goal);
    for place in moded.map(|position| first + position) {
        store.heap.set(place, Cell::reference(place));
        parts.push(Cell::reference(place));
    }
    Ok((goal, store.structure(Atom::CALL, &parts)))
}
