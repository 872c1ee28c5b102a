//! The bookkeeping of the tables that are still being filled.
//!
//! Incomplete tables form a stack, in the order of their first calls, and are completed from some table upwards.
//! Consumers and the queue of them are stacks too, so all that belongs to those tables lies above one [`Floor`].

use std::sync::Arc;

use smallvec::SmallVec;

use super::continuation::Continuation;
use super::dependencies::Time;
use super::registry::{Registry, Variant};
use crate::database::{PredId, TableMode};
use crate::machine::native::AnswerMeter;
use crate::machine::stack::Barrier;
use crate::machine::variants::{Answers, Distinct};
use crate::term::{AtomMarks, Cell, Fallible, Store};

/// What a consumer costs besides its terms.
const CONSUMER_BYTES: usize = 160;

/// The place of an incomplete table on their stack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TableId(pub usize);

/// What a table with modes keeps besides its keys.
struct Moded {
    modes: Arc<[TableMode]>,
    answers: Answers,
    /// For each key, the number of its best answer.
    best: SmallVec<[usize; 2]>,
}

struct Incomplete {
    id: PredId,
    /// In the registry.
    key: usize,
    /// Its answers, or with modes its keys: the values of the arguments that have no mode.
    distinct: Distinct,
    moded: Option<Moded>,
    /// What has been charged for those.
    bytes: usize,
    consumers: Vec<usize>,
}

impl Incomplete {
    fn answers(&self) -> &Answers {
        self.moded.as_ref().map_or(&self.distinct.terms, |moded| &moded.answers)
    }

    fn claim(&mut self, store: &mut Store, words: &[Cell]) -> Fallible<()> {
        let bytes = Distinct::bytes_of(words);
        store.claim(bytes).map(|()| self.bytes += bytes)
    }

    fn into_answers(self) -> Answers {
        let mut answers = match self.moded {
            Some(Moded { mut answers, .. }) => {
                answers.close_up();
                answers
            }
            None => self.distinct.terms,
        };
        answers.shrink_to_fit();
        answers
    }
}

/// How far a call has got with the answers of a table.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub next_answer: usize,
    pub meter: AnswerMeter,
}

/// A call that waits for the answers of an incomplete table.
struct Consumer {
    table: TableId,
    continuation: Arc<Continuation>,
    progress: Progress,
    is_queued: bool,
}

/// The heights of the three stacks before a table was opened.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub table: TableId,
    consumers: usize,
    pub queue: usize,
}

/// A consumer's turn with one answer.
pub(super) struct Resumption {
    pub continuation: Arc<Continuation>,
    pub table: TableId,
    pub answer: usize,
    pub inferences: u64,
}

/// The first call of a goal, for as long as it is running clauses or resuming consumers.
pub(super) struct Filling {
    /// All that it runs makes its choicepoints above this.
    pub barrier: Barrier,
    /// The predicate that a resumed condition has waited for, until that condition has failed as was assumed.
    pub assumed: Option<PredId>,
}

#[derive(Default)]
pub(in crate::machine) struct Tables {
    pub(super) registry: Registry,
    /// The starts of the loads and the host's changes that are under way.
    pub(super) updates: Vec<Time>,
    incomplete: Vec<Incomplete>,
    /// The tables that depend on no older one, nor does any table above them.
    leaders: Vec<TableId>,
    consumers: Vec<Consumer>,
    /// Consumers that may have answers to take.
    queue: Vec<usize>,
    /// The innermost last.
    pub(super) fillings: Vec<Filling>,
}

impl Tables {
    pub fn is_filling(&self) -> bool {
        !self.fillings.is_empty()
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.registry.mark_atoms(marks);
        self.incomplete.iter().for_each(|table| table.answers().mark_atoms(marks));
        self.consumers.iter().for_each(|consumer| consumer.continuation.mark_atoms(marks));
    }

    pub(super) fn open(
        &mut self,
        store: &mut Store,
        variant: Variant<'_>,
        modes: Option<Arc<[TableMode]>>,
    ) -> Fallible<Floor> {
        let table = TableId(self.incomplete.len());
        let (id, key) = (variant.id, self.registry.add(store, variant, table)?);
        self.registry.graph.get_mut().start_evaluation();
        let moded = modes.map(|modes| Moded { modes, answers: Answers::default(), best: SmallVec::new() });
        let (distinct, consumers) = Default::default();
        self.incomplete.push(Incomplete { id, key, distinct, moded, bytes: 0, consumers });
        self.leaders.push(table);
        Ok(Floor { table, consumers: self.consumers.len(), queue: self.queue.len() })
    }

    pub(super) fn predicate(&self, table: TableId) -> PredId {
        self.incomplete[table.0].id
    }

    #[inline]
    pub(super) fn modes(&self, table: TableId) -> Option<&[TableMode]> {
        self.incomplete[table.0].moded.as_ref().map(|moded| &*moded.modes)
    }

    #[inline]
    pub(super) fn answers(&self, table: TableId) -> &Answers {
        self.incomplete[table.0].answers()
    }

    pub(super) fn is_leader(&self, table: TableId) -> bool {
        self.leaders.last() == Some(&table)
    }

    /// Notes that what is running has read this table. None above it can now be completed without it.
    pub(super) fn depend_on(&mut self, table: TableId) {
        self.leaders.truncate(self.leaders.partition_point(|&leader| leader <= table));
    }

    /// Adds an answer to a table without modes, unless it has it.
    #[inline]
    pub(super) fn add(&mut self, store: &mut Store, table: TableId, answer: &[Cell]) -> Fallible<()> {
        let incomplete = &mut self.incomplete[table.0];
        if let (_, true) = incomplete.distinct.insert(answer) {
            incomplete.claim(store, answer)?;
            self.notify(table);
        }
        Ok(())
    }

    /// The number of a key in a table with modes. A new one must be given its first answer next.
    pub(super) fn key(&mut self, store: &mut Store, table: TableId, key: &[Cell]) -> Fallible<usize> {
        let incomplete = &mut self.incomplete[table.0];
        let (number, is_new) = incomplete.distinct.insert(key);
        if is_new {
            incomplete.claim(store, key)?;
        }
        Ok(number)
    }

    /// The best answer for a key, if it has any.
    pub(super) fn best(&self, table: TableId, key: usize) -> Option<&[Cell]> {
        let Moded { answers, best, .. } = self.incomplete[table.0].moded.as_ref()?;
        best.get(key).map(|&number| answers.get(number))
    }

    /// Makes an answer the best for its key, unless it is that already.
    pub(super) fn improve(
        &mut self,
        store: &mut Store,
        table: TableId,
        key: usize,
        answer: &[Cell],
    ) -> Fallible<()> {
        if self.best(table, key) == Some(answer) {
            return Ok(());
        }
        let incomplete = &mut self.incomplete[table.0];
        incomplete.claim(store, answer)?;
        if let Some(Moded { answers, best, .. }) = &mut incomplete.moded {
            let new = answers.push(answer);
            match best.get_mut(key) {
                Some(old) => answers.strike_out(std::mem::replace(old, new)),
                None => best.push(new),
            }
        }
        self.notify(table);
        Ok(())
    }

    fn notify(&mut self, table: TableId) {
        for &number in &self.incomplete[table.0].consumers {
            if !std::mem::replace(&mut self.consumers[number].is_queued, true) {
                self.queue.push(number);
            }
        }
    }

    pub(super) fn add_consumer(
        &mut self,
        store: &mut Store,
        table: TableId,
        continuation: Continuation,
        progress: Progress,
    ) -> Fallible<()> {
        store.claim(CONSUMER_BYTES + continuation.bytes())?;
        self.incomplete[table.0].consumers.push(self.consumers.len());
        self.queue.push(self.consumers.len());
        self.consumers.push(Consumer {
            table,
            continuation: Arc::new(continuation),
            progress,
            is_queued: true,
        });
        Ok(())
    }

    /// The next answer that a queued consumer has yet to take. `cursor` is the leader's place in the queue.
    pub(super) fn next_resumption(&mut self, floor: Floor, cursor: &mut usize) -> Option<Resumption> {
        if *cursor - floor.queue > self.queue.len() - *cursor {
            self.queue.drain(floor.queue..*cursor);
            *cursor = floor.queue;
        }
        loop {
            let Consumer { table, continuation, progress, is_queued } =
                &mut self.consumers[*self.queue.get(*cursor)?];
            if self.incomplete[table.0].answers().next(&mut progress.next_answer).is_some() {
                return Some(Resumption {
                    continuation: Arc::clone(continuation),
                    table: *table,
                    answer: progress.next_answer - 1,
                    inferences: progress.meter.next(),
                });
            }
            *is_queued = false;
            *cursor += 1;
        }
    }

    /// Drops the consumers above a floor, and all else that refers to the tables there.
    fn clear_above(&mut self, store: &mut Store, floor: Floor) {
        while self.leaders.pop_if(|leader| *leader >= floor.table).is_some() {}
        self.queue.truncate(floor.queue);
        for consumer in self.consumers.drain(floor.consumers..) {
            store.release(CONSUMER_BYTES + consumer.continuation.bytes());
            self.incomplete[consumer.table.0].consumers.pop();
        }
    }

    /// Completes the tables above a floor, and returns the answers of the first.
    pub(super) fn complete(&mut self, store: &mut Store, floor: Floor) -> Arc<Answers> {
        self.clear_above(store, floor);
        let keys = self.incomplete[floor.table.0..].iter().map(|table| table.key as u32).collect();
        let (component, mut first) = (self.registry.graph.get_mut().add_component(keys), None);
        for incomplete in self.incomplete.drain(floor.table.0..) {
            store.release(incomplete.bytes);
            let (key, answers) = (incomplete.key, Arc::new(incomplete.into_answers()));
            first.get_or_insert_with(|| Arc::clone(&answers));
            self.registry.complete(store, key, answers, component);
        }
        first.unwrap_or_default()
    }

    /// Forgets the tables above a floor, which an exception has left unfinished.
    pub(super) fn abandon(&mut self, store: &mut Store, floor: Floor) {
        self.clear_above(store, floor);
        store.release(self.incomplete[floor.table.0..].iter().map(|table| table.bytes).sum());
        self.registry.drop_tables(store, self.incomplete.drain(floor.table.0..).map(|table| table.key));
    }
}
