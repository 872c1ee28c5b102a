//! The tables of tabled predicates, and the bookkeeping of those that are still being filled.
//!
//! Incomplete tables form a stack, in the order of their first calls, and are completed from some table upwards.
//! Consumers and the queue of them are stacks too, so all that belongs to those tables lies above one [`Floor`].

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::State;
use super::continuation::Continuation;
use crate::database::{PredId, TableMode};
use crate::term::{AtomMarks, Cell, Fallible, Flat, Store};

/// What an answer, a consumer and a table each cost besides their terms.
const ANSWER_BYTES: usize = 48;
const CONSUMER_BYTES: usize = 160;
const TABLE_BYTES: usize = 400;

/// Flat terms, end to end.
#[derive(Default)]
pub(super) struct Answers {
    words: Vec<Cell>,
    /// Empty for an answer that a better one has replaced.
    spans: Vec<Range<usize>>,
}

impl Answers {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn get(&self, number: usize) -> &[Cell] {
        &self.words[self.spans[number].clone()]
    }

    fn push(&mut self, words: &[Cell]) {
        self.spans.push(self.words.len()..self.words.len() + words.len());
        self.words.extend_from_slice(words);
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + ANSWER_BYTES * self.len()
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.words(&self.words);
    }

    /// A complete table's answers stay charged until the last call that is reading them has ended.
    pub fn let_go(self: Arc<Self>, store: &mut Store) {
        store.release(Arc::into_inner(self).map_or(0, |answers| answers.bytes()));
    }
}

/// A predicate, and a goal for it up to the names of its variables.
pub(super) type Variant = (PredId, Flat);

#[derive(Clone)]
pub(super) enum Status {
    /// The table's place on the stack.
    Incomplete(usize),
    Complete(Arc<Answers>),
}

/// An answer's number with its hash, so that neither a miss nor the table's growth has to fetch the answer.
#[derive(Clone, Copy)]
struct Known {
    number: u32,
    hash: u32,
}

impl Known {
    fn new(number: usize, words: &[Cell]) -> Self {
        let (last, others) = words.split_last().unwrap_or((&Cell::NIL, &[]));
        let (last, offset) = last.neighbourhood();
        Self {
            number: number as u32,
            hash: FxBuildHasher.hash_one((others, last)).wrapping_add(offset) as u32,
        }
    }

    /// The table takes the place from the low bits and a tag from the highest.
    fn spread(&self) -> u64 {
        u64::from(self.hash.wrapping_mul(0x9e37_79b9)) << 32 | u64::from(self.hash)
    }
}

pub(super) struct Incomplete {
    variant: Variant,
    pub modes: Arc<[TableMode]>,
    pub answers: Answers,
    /// Without modes: each answer, by its words.
    known: HashTable<Known>,
    /// With modes: the number of the best answer for each value of the other arguments.
    pub best: FxHashMap<Flat, usize>,
    key_bytes: usize,
    consumers: Vec<usize>,
}

/// A call that waits for the answers of an incomplete table.
struct Consumer {
    table: usize,
    continuation: Arc<Continuation>,
    next_answer: usize,
    has_answered: bool,
    is_queued: bool,
}

/// The heights of the three stacks before a table was opened.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub table: usize,
    consumers: usize,
    pub queue: usize,
}

/// A consumer's turn with one answer.
pub(super) struct Resumption {
    pub continuation: Arc<Continuation>,
    pub answer: Cell,
    pub is_first: bool,
}

#[derive(Default)]
pub(super) struct Tables {
    pub by_variant: FxHashMap<Variant, Status>,
    pub incomplete: Vec<Incomplete>,
    /// The tables that depend on no older one, nor does any table above them.
    leaders: Vec<usize>,
    consumers: Vec<Consumer>,
    /// Consumers that may have answers to take.
    queue: Vec<usize>,
}

impl State for Tables {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for ((_, goal), status) in &self.by_variant {
            marks.words(goal.words());
            match status {
                Status::Complete(answers) => answers.mark_atoms(marks),
                Status::Incomplete(table) => self.incomplete[*table].answers.mark_atoms(marks),
            }
        }
        self.consumers.iter().for_each(|consumer| consumer.continuation.mark_atoms(marks));
    }
}

impl Tables {
    pub fn open(&mut self, store: &mut Store, variant: Variant, modes: Arc<[TableMode]>) -> Fallible<Floor> {
        store.claim(TABLE_BYTES + variant.1.bytes())?;
        let floor =
            Floor { table: self.incomplete.len(), consumers: self.consumers.len(), queue: self.queue.len() };
        self.by_variant.insert(variant.clone(), Status::Incomplete(floor.table));
        let (answers, known, best, consumers) = Default::default();
        self.incomplete.push(Incomplete { variant, modes, answers, known, best, key_bytes: 0, consumers });
        self.leaders.push(floor.table);
        Ok(floor)
    }

    pub fn is_leader(&self, floor: Floor) -> bool {
        self.leaders.last() == Some(&floor.table)
    }

    /// Adds an answer to a table without modes, unless it has it.
    pub fn add(&mut self, store: &mut Store, table: usize, words: &[Cell]) -> Fallible<()> {
        let Incomplete { answers, known, .. } = &mut self.incomplete[table];
        let new = Known::new(answers.len(), words);
        let is_same = |old: &Known| old.hash == new.hash && answers.get(old.number as usize) == words;
        let Entry::Vacant(place) = known.entry(new.spread(), is_same, Known::spread) else { return Ok(()) };
        store.claim(size_of_val(words) + ANSWER_BYTES)?;
        answers.push(words);
        place.insert(new);
        self.notify(table);
        Ok(())
    }

    /// Makes an answer the best for its key.
    pub fn replace(&mut self, store: &mut Store, table: usize, key: Flat, words: &[Cell]) -> Fallible<()> {
        let Incomplete { answers, best, key_bytes, .. } = &mut self.incomplete[table];
        store.claim(size_of_val(words) + ANSWER_BYTES)?;
        let bytes = key.bytes() + ANSWER_BYTES;
        match best.insert(key, answers.len()) {
            Some(old) => answers.spans[old] = 0..0,
            None => {
                store.charge(bytes);
                *key_bytes += bytes;
            }
        }
        answers.push(words);
        self.notify(table);
        Ok(())
    }

    fn notify(&mut self, table: usize) {
        for &number in &self.incomplete[table].consumers {
            if !std::mem::replace(&mut self.consumers[number].is_queued, true) {
                self.queue.push(number);
            }
        }
    }

    /// Adds a consumer. No table above this one can now be completed without it.
    pub fn suspend(&mut self, store: &mut Store, table: usize, continuation: Continuation) -> Fallible<()> {
        store.claim(CONSUMER_BYTES + continuation.bytes())?;
        self.leaders.truncate(self.leaders.partition_point(|&leader| leader <= table));
        self.incomplete[table].consumers.push(self.consumers.len());
        self.queue.push(self.consumers.len());
        let continuation = Arc::new(continuation);
        self.consumers.push(Consumer {
            table,
            continuation,
            next_answer: 0,
            has_answered: false,
            is_queued: true,
        });
        Ok(())
    }

    /// The next answer that a queued consumer has yet to take. `cursor` is the leader's place in the queue.
    pub fn next_resumption(
        &mut self,
        store: &mut Store,
        floor: Floor,
        cursor: &mut usize,
    ) -> Option<Resumption> {
        if *cursor - floor.queue > self.queue.len() - *cursor {
            self.queue.drain(floor.queue..*cursor);
            *cursor = floor.queue;
        }
        loop {
            let consumer = &mut self.consumers[*self.queue.get(*cursor)?];
            let answers = &self.incomplete[consumer.table].answers;
            if let Some(number) =
                (consumer.next_answer..answers.len()).find(|&number| !answers.get(number).is_empty())
            {
                consumer.next_answer = number + 1;
                return Some(Resumption {
                    continuation: Arc::clone(&consumer.continuation),
                    answer: store.restore_words(answers.get(number)),
                    is_first: !std::mem::replace(&mut consumer.has_answered, true),
                });
            }
            (consumer.next_answer, consumer.is_queued) = (answers.len(), false);
            *cursor += 1;
        }
    }

    /// Takes the tables above a floor off the stack, with their consumers.
    fn close(&mut self, store: &mut Store, floor: Floor) -> Vec<Incomplete> {
        self.leaders.truncate(self.leaders.partition_point(|&leader| leader < floor.table));
        self.queue.truncate(floor.queue);
        for consumer in self.consumers.drain(floor.consumers..) {
            store.release(CONSUMER_BYTES + consumer.continuation.bytes());
            self.incomplete[consumer.table].consumers.pop();
        }
        let closed = self.incomplete.split_off(floor.table);
        store.release(closed.iter().map(|table| table.key_bytes + table.answers.bytes()).sum());
        closed
    }

    /// Completes the tables above a floor, and returns the answers of the first.
    pub fn complete(&mut self, store: &mut Store, floor: Floor) -> Arc<Answers> {
        let mut first = None;
        for Incomplete { variant, mut answers, best, .. } in self.close(store, floor) {
            if !best.is_empty() && best.len() < answers.len() {
                let all = std::mem::take(&mut answers);
                (0..all.len())
                    .map(|number| all.get(number))
                    .filter(|words| !words.is_empty())
                    .for_each(|words| answers.push(words));
            }
            answers.words.shrink_to_fit();
            answers.spans.shrink_to_fit();
            store.charge(answers.bytes());
            let answers = Arc::new(answers);
            first.get_or_insert_with(|| Arc::clone(&answers));
            self.by_variant.insert(variant, Status::Complete(answers));
        }
        first.unwrap_or_default()
    }

    /// Forgets the tables above a floor, which an exception has left unfinished.
    pub fn abandon(&mut self, store: &mut Store, floor: Floor) {
        for table in self.close(store, floor) {
            store.release(TABLE_BYTES + table.variant.1.bytes());
            self.by_variant.remove(&table.variant);
        }
    }

    /// Forgets every complete table.
    pub fn abolish(&mut self, store: &mut Store) {
        for ((_, goal), status) in
            self.by_variant.extract_if(|_, status| matches!(status, Status::Complete(_)))
        {
            store.release(TABLE_BYTES + goal.bytes());
            if let Status::Complete(answers) = status {
                answers.let_go(store);
            }
        }
    }
}
