//! The proofs of tabled answers, put together from the replays of their tables.
//!
//! A replay gives derivations whose leaves are other tabled answers, and those may go round in circles. An answer keeps
//! the first derivation whose leaves all have proofs, so every proof is finite.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::Archive;
use super::proof::Subgoal;
use crate::machine::{Invocation, Machine};
use crate::term::Cell;

/// No more is kept than this, nor than would leave the query short of memory. Further answers go without proofs.
const MOST_BYTES: usize = 64 << 20;

/// One way in which a clause gives an answer.
struct Derivation {
    answer: usize,
    /// The list of the answer and then of the goals under it, in the archive.
    goals: usize,
    /// One for each of those. Their depths are from the answer's.
    steps: Vec<Subgoal>,
    /// How many of its leaves have no proof yet.
    missing: usize,
}

#[derive(Default)]
struct TabledAnswer {
    is_settled: bool,
    has_derivation: bool,
    proof: Option<usize>,
    /// The derivations that it is a leaf of, until it is settled.
    waiting: Vec<usize>,
}

pub(super) struct Derivations {
    archive: Archive,
    /// The goals that have been replayed, and the answers, by their numbers in the archive.
    replayed: FxHashSet<usize>,
    answers: FxHashMap<usize, TabledAnswer>,
    derivations: Vec<Derivation>,
    /// The leaves that have been waited for since the last proof.
    leaves: Vec<usize>,
}

impl Derivations {
    pub fn open(m: &mut Machine) -> Self {
        let (replayed, answers, derivations, leaves) = Default::default();
        Self { archive: Archive::open(m), replayed, answers, derivations, leaves }
    }

    /// The number of a tabled call's goal or answer, while there is room.
    pub fn number(&self, m: &mut Machine, call: &Invocation, goal: Cell) -> Option<usize> {
        let has_room = self.archive.bytes(m) < MOST_BYTES.min(m.store.memory_left() / 4);
        has_room.then(|| self.archive.variant(m, call, goal))?.map(|(number, _)| number)
    }

    /// Whether this is the first call of a goal to be replayed.
    pub fn begin_table(&mut self, m: &mut Machine, call: &Invocation, goal: Cell) -> bool {
        self.number(m, call, goal).is_some_and(|number| self.replayed.insert(number))
    }

    pub fn is_settled(&self, answer: usize) -> bool {
        self.answers.get(&answer).is_some_and(|it| it.is_settled)
    }

    /// Keeps a derivation. The first goal and the first step are the answer's own.
    pub fn add(&mut self, m: &mut Machine, answer: usize, goals: &[Cell], steps: Vec<Subgoal>) {
        let goals = m.store.list(goals);
        let Some((goals, _)) = self.archive.keep(m, goals, size_of_val(&steps[..]) + 256) else { return };
        let (number, mut missing) = (self.derivations.len(), 0);
        for leaf in steps[1..].iter().filter_map(|step| step.answer) {
            let awaited = self.answers.entry(leaf).or_default();
            if !awaited.is_settled {
                awaited.waiting.push(number);
                self.leaves.push(leaf);
                missing += 1;
            }
        }
        self.answers.entry(answer).or_default().has_derivation = true;
        self.derivations.push(Derivation { answer, goals, steps, missing });
        if missing == 0 {
            self.settle(answer, Some(number));
        }
    }

    /// Settles an answer, and then, breadth first so that proofs are short, those that waited only for it.
    fn settle(&mut self, answer: usize, proof: Option<usize>) {
        let (mut ready, mut next) = (vec![(answer, proof)], 0);
        while let Some(&(answer, proof)) = ready.get(next) {
            next += 1;
            let Some(own) = self.answers.get_mut(&answer).filter(|it| !it.is_settled) else { continue };
            (own.is_settled, own.proof) = (true, proof);
            for number in std::mem::take(&mut own.waiting) {
                let derivation = &mut self.derivations[number];
                derivation.missing -= 1;
                ready.extend((derivation.missing == 0).then_some((derivation.answer, Some(number))));
            }
        }
    }

    /// The steps of a proof in preorder, with its own steps under each tabled answer where that first comes.
    pub fn expand(&mut self, m: &mut Machine, mut open: Vec<(Cell, Subgoal)>) -> Vec<(Cell, Subgoal)> {
        // An answer whose table could not be replayed is taken as given.
        for leaf in std::mem::take(&mut self.leaves) {
            if self.answers.get(&leaf).is_some_and(|it| !it.has_derivation) {
                self.settle(leaf, None);
            }
        }
        let (mut steps, mut shown) = (Vec::new(), FxHashSet::default());
        open.reverse();
        while let Some((goal, mut step)) = open.pop() {
            let proof =
                step.answer.filter(|&it| shown.insert(it)).and_then(|it| self.answers.get(&it)?.proof);
            if let Some(derivation) = proof.map(|number| &self.derivations[number])
                && let Some(goals) = self.archive.restore(m, derivation.goals)
                && let Ok(goals) = m.store.items(goals)
                // The goal is an instance of the answer, so this binds only the fresh copy.
                && m.store.unify(goals[0], goal)
            {
                let Subgoal { by, clause, is_assumed, .. } = derivation.steps[0];
                step = Subgoal { by, clause, is_assumed, ..step };
                let deeper = |own: &Subgoal| Subgoal { depth: own.depth + step.depth, ..*own };
                open.extend(goals.into_iter().zip(derivation.steps.iter().map(deeper)).skip(1).rev());
            }
            steps.push((goal, step));
        }
        steps
    }
}
