//! Calling a tabled predicate: SLG resolution, with continuations as the suspended calls.
//!
//! The first call of a goal runs its clauses to exhaustion, under a frame that stores each answer and fails. A
//! call of a goal whose table is incomplete is captured as far as the nearest such frame, and fails too. When the
//! oldest of a group of goals that depend on each other has run out of clauses, it resumes every captured call
//! with every answer, once each, until nothing is new. Only then does its caller get an answer.
//!
//! An answer is a *template*: a structure of the goal's variables. With modes it is `Variables-Values`, where
//! Values has the arguments that have modes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::registers::Address;
use super::tables::{Answers, Floor, Status, Tables};
use super::{Action, Counting, Event, Machine, Outcome, Supervisor, fixed};
use crate::database::{PredId, TableMode};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Fault};

/// Hands out the answers of a complete table. The caller's template is in the first register.
struct Reader {
    answers: Option<Arc<Answers>>,
    next: usize,
    has_answered: bool,
}

impl Supervisor for Reader {
    fn resume(&mut self, m: &mut Machine, _: Event<'_>) -> Fallible<Action> {
        let Some(answers) = &self.answers else { return Ok(Action::Finish(Outcome::False)) };
        let unified = m.unify_answer(answers, self.next);
        if unified {
            m.count(std::mem::replace(&mut self.has_answered, true).into());
        }
        self.next += 1;
        Ok(if self.next < answers.len() {
            Action::Keep(unified.into())
        } else {
            Action::Finish(unified.into())
        })
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }

    fn release(&mut self, m: &mut Machine) {
        self.answers.take().into_iter().for_each(|answers| answers.let_go(&mut m.store));
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.answers.iter().for_each(|answers| answers.mark_atoms(marks));
    }
}

/// The first call of a goal. The registers hold the caller's template, the goal and the goal's own template.
struct Generator {
    id: PredId,
    floor: Floor,
    cursor: usize,
    /// Its table is complete, or has been left for an older one's generator to complete.
    is_done: bool,
}

impl Supervisor for Generator {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        if let Event::Start = event {
            m.push_frame(&[Cell::count(self.floor.table), m.argument(2)], fixed::table_answer())?;
            m.load_arguments(m.argument(1));
            return Ok(Action::Keep(Outcome::Code(m.tabled_body(self.id))));
        }
        let (tables, store) = m.state::<Tables>();
        if !tables.is_leader(self.floor) {
            m.wait_for_answers(self.id, self.floor.table)?;
            self.is_done = true;
            return Ok(Action::Finish(Outcome::False));
        }
        if let Some(turn) = tables.next_resumption(store, self.floor, &mut self.cursor) {
            let template = m.reinstate(&turn.continuation)?;
            let unified = m.unify(template, turn.answer);
            m.count((!turn.is_first).into());
            return Ok(Action::Keep(unified.into()));
        }
        let answers = tables.complete(store, self.floor);
        self.is_done = true;
        Ok(Action::Finish(m.read_table(answers)))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(3)
    }

    fn release(&mut self, m: &mut Machine) {
        m.code.pins -= 1;
        if !self.is_done {
            let (tables, store) = m.state::<Tables>();
            tables.abandon(store, self.floor);
        }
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
        let functor = self.database[id].functor;
        let modes = self.database[id].declaration.table.clone().unwrap_or_default();
        let mut arguments: SmallVec<[Cell; 8]> = self.registers[..functor.arity()].into();
        let moded = || {
            modes
                .iter()
                .enumerate()
                .filter(|(_, mode)| **mode != TableMode::Index)
                .map(|(position, _)| position)
        };
        let given: SmallVec<[Cell; 2]> =
            moded().map(|position| std::mem::replace(&mut arguments[position], Cell::NIL)).collect();
        let key = self.store.compound(functor.name(), &arguments);
        let variables = self.store.variables(key);
        let variables = self.store.compound(Atom::CALL, &variables);
        self.registers[0] = self.template(variables, &given);

        let variant = (id, self.store.flatten(key, Attributes::Drop)?);
        let (tables, store) = self.state::<Tables>();
        let floor = match tables.by_variant.get(&variant).cloned() {
            Some(Status::Complete(answers)) => return Ok(self.read_table(answers)),
            Some(Status::Incomplete(table)) => {
                return self.wait_for_answers(id, table).map(|()| Outcome::False);
            }
            None => {
                // The table serves every variant, so the constraints on this call must not reach its clauses.
                let goal = store.restore(&variant.1);
                let floor = tables.open(store, variant, Arc::clone(&modes))?;
                self.registers[1] = goal;
                floor
            }
        };
        let variables = self.store.variables(self.registers[1]);
        let variables = self.store.compound(Atom::CALL, &variables);
        let (first, _) = self.store.cells().argument_range(self.registers[1]);
        let values: SmallVec<[Cell; 2]> = moded().map(|position| Cell::reference(first + position)).collect();
        values.iter().for_each(|&value| self.store.heap.set(value.index(), value));
        self.registers[2] = self.template(variables, &values);
        self.code.pins += 1;
        Ok(Outcome::Supervise(Box::new(Generator { id, floor, cursor: floor.queue, is_done: false })))
    }

    fn template(&mut self, variables: Cell, values: &[Cell]) -> Cell {
        if values.is_empty() {
            return variables;
        }
        let values = self.store.structure(Atom::CALL, values);
        self.store.structure(Atom::MINUS, &[variables, values])
    }

    fn unify_answer(&mut self, answers: &Answers, number: usize) -> bool {
        let answer = self.store.restore_words(answers.get(number));
        self.unify(self.registers[0], answer)
    }

    fn read_table(&mut self, answers: Arc<Answers>) -> Outcome {
        match answers.len() {
            0 => Outcome::False,
            1 => self.unify_answer(&answers, 0).into(),
            _ => {
                Outcome::Supervise(Box::new(Reader { answers: Some(answers), next: 0, has_answered: false }))
            }
        }
    }

    /// Makes the continuation a consumer of a table. Its template is in the first register.
    fn wait_for_answers(&mut self, id: PredId, table: usize) -> Fallible<()> {
        let stores_answer =
            |continuation| continuation == fixed::table_answer() || continuation == fixed::joined_answer();
        let Some(continuation) = self.capture(self.registers[0], stores_answer)? else {
            let indicator = self.predicate_indicator(self.database[id].module, self.database[id].functor);
            let why = "a tabled goal cannot depend on all of its own answers, as it does through findall/3 or negation";
            return Err(Fault::permission("collect", "incomplete_table", indicator).with_message(why));
        };
        let (tables, store) = self.state::<Tables>();
        tables.suspend(store, table, continuation)
    }

    /// A clause has given an answer. If `is_joined`, its values have been combined with the table's already.
    pub(super) fn store_answer(&mut self, is_joined: bool) -> Fallible<Address> {
        let [table, answer] = self.pop_frame();
        let table = table.as_small().unwrap_or_default() as usize;
        let moded = self.store.matching(answer, Atom::MINUS);
        let (tables, store) = self.state::<Tables>();
        let Some([variables, values]) = moded else {
            store.with_flat_words(answer, Attributes::Keep, |store, words| {
                tables.add(store, table, words)
            })??;
            return Ok(fixed::fail());
        };
        let key = store.flatten(variables, Attributes::Drop)?;
        let incomplete = &tables.incomplete[table];
        if let Some(&best) = incomplete.best.get(&key) {
            let old = store.restore_words(incomplete.answers.get(best));
            let [old_variables, old_values] = [0, 1].map(|part| store.cells().argument(old, part));
            store.unify(old_variables, variables);
            if !is_joined {
                let modes = Arc::clone(&incomplete.modes);
                return self.join_values(table, &modes, variables, [old_values, values]);
            }
            if store.variant(old, answer) {
                return Ok(fixed::fail());
            }
        }
        store.with_flat_words(answer, Attributes::Keep, |store, words| {
            tables.replace(store, table, key, words)
        })??;
        Ok(fixed::fail())
    }

    /// Combines the old and the new value of each argument that has a mode, and stores the result.
    fn join_values(
        &mut self,
        table: usize,
        modes: &[TableMode],
        variables: Cell,
        values: [Cell; 2],
    ) -> Fallible<Address> {
        let (mut joined, mut goal) = (SmallVec::<[Cell; 2]>::new(), Cell::TRUE);
        for &mode in modes.iter().filter(|&&mode| mode != TableMode::Index) {
            let [old, new] = values.map(|values| self.store.cells().argument(values, joined.len()));
            joined.push(match mode {
                TableMode::Min if self.store.compare(new, old).is_lt() => new,
                TableMode::Max if self.store.compare(new, old).is_gt() => new,
                TableMode::Index | TableMode::Min | TableMode::Max | TableMode::First => old,
                TableMode::Last => new,
                TableMode::Sum => {
                    let sum = self.store.compound(Atom::PLUS, &[old, new]);
                    let sum = self.evaluate(sum)?;
                    self.store.number(&sum)
                }
                TableMode::Lattice { module, name } => {
                    let result = self.store.variable();
                    let join = self.store.compound(name, &[old, new, result]);
                    let join = self.store.compound(Atom::COLON, &[module.into(), join]);
                    goal = self.store.compound(Atom::COMMA, &[goal, join]);
                    result
                }
            });
        }
        let answer = self.template(variables, &joined);
        self.push_frame(&[Cell::count(table), answer], fixed::joined_answer())?;
        if goal == Cell::TRUE {
            return self.store_answer(true);
        }
        let once = self.store.compound(Atom::IF_THEN, &[goal, Cell::TRUE]);
        self.call(once, Atom::SYSTEM, Counting::Counted)
    }

    /// Forgets every complete table.
    pub fn abolish_tables(&mut self) {
        if self.existing_state::<Tables>().is_some() {
            let (tables, store) = self.state::<Tables>();
            tables.abolish(store);
        }
    }
}
