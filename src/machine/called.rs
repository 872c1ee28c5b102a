//! Compiled code for the control constructs and the lambdas that are called as terms.
//!
//! The code belongs to an outline, so it serves wherever such a goal comes from: `findall/3`, a program's own
//! meta-predicate or a query. An outline is compiled once it is hot, or at once if its goal is a loop.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::outline::{self, Lambda, Outline};
use super::registers::Address;
use super::{Counting, Machine, Outcome};
use crate::compile::{Inlined, Options, compile};
use crate::database::{CodeId, PredId};
use crate::term::{Atom, Cell, Functor};

/// The calls after which an outline is compiled.
const HOT: u32 = 24;
/// Compiling at once is rationed, to one outline for so many inferences after a first allowance.
const INFERENCES_PER_COMPILATION: u64 = 4000;
const FIRST_ALLOWANCE: u64 = 256;
/// All outlines are forgotten when they have more tokens than this, or than suits the memory limit.
const MAX_TOKENS: usize = 1 << 16;

/// What the caller will ask of a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expected {
    AnyAnswer,
    AllAnswers,
}

#[derive(Clone, Copy)]
enum Stage {
    Called(u32),
    Compiled(CodeId, Address),
    TooLarge,
}

struct Known {
    tokens: Box<[Cell]>,
    arity: usize,
    stage: Stage,
}

impl Known {
    fn bytes(&self) -> usize {
        size_of_val(&*self.tokens) + 2 * size_of::<Self>()
    }
}

#[derive(Default)]
pub(super) struct Outlines {
    latest: Outline,
    known: Vec<Known>,
    by_tokens: HashTable<usize>,
    tokens: usize,
    /// How many have been forgotten. With its place, this gives each a number that is never used again.
    forgotten: usize,
    /// The inference count up to which compiling at once has been paid for.
    paid_until: u64,
}

impl Machine {
    fn may_compile_calls(&self) -> bool {
        !self.flags.interpret && !self.is_watched(Atom::USER) && self.store.woken.is_empty()
    }

    /// The code of a dereferenced control construct, with its arguments put in the registers.
    #[inline]
    pub(super) fn construct_code(
        &mut self,
        goal: Cell,
        module: Atom,
        counting: Counting,
        expected: Expected,
    ) -> Option<Address> {
        (outline::is_construct(&self.store, goal) && self.may_compile_calls()).then_some(())?;
        self.outlines.latest.of_goal(&self.store, goal, module, counting != Counting::Free)?;
        let place = self.place_of_outline();
        let code = self.outline_code(place, expected)?;
        self.load_fillings(0);
        Some(code)
    }

    /// The code of a lambda whose arguments follow its two parts in the registers.
    pub fn lambda_code(&mut self, lambda: Lambda) -> Option<Outcome> {
        self.may_compile_calls().then_some(())?;
        self.outlines.latest.of_lambda(&self.store, lambda)?;
        let place = self.place_of_outline();
        let code = self.lambda_outline_code(place)?;
        self.registers.copy_within(2..2 + lambda.arguments, 0);
        self.load_fillings(lambda.arguments);
        Some(Outcome::Code(code))
    }

    fn lambda_outline_code(&mut self, place: usize) -> Option<Address> {
        self.outline_code(
            place,
            if self.outlines.latest.is_heavy { Expected::AllAnswers } else { Expected::AnyAnswer },
        )
    }

    #[inline]
    fn load_fillings(&mut self, first: usize) {
        let fillings = &self.outlines.latest.fillings;
        self.registers[first..first + fillings.len()].copy_from_slice(fillings);
    }

    /// A closure that does what a qualified lambda does, without outlining it again at each call.
    ///
    /// It is `'$lambda'(Parts)`, and Parts has the lambda, its outline's number, the number of its own variables,
    /// those in order of age, and the fillings.
    #[inline]
    pub(super) fn prepare_lambda(&mut self, callee: PredId, closure: Cell, arguments: usize) -> Option<Cell> {
        const MAX_ARGUMENTS: usize = 7;
        let (module, plain) = self.strip_module(closure, Atom::USER);
        let [head, goal] = self.store.matching(plain, Atom::SHIFT_RIGHT)?;
        // The library only calls a closure, so it need not get the very term.
        let is_library_call =
            self.database.is_library(self.database[callee].module) && !self.redefined.meets(Inlined::LAMBDAS);
        (is_library_call && (1..=MAX_ARGUMENTS).contains(&arguments) && self.may_compile_calls())
            .then_some(())?;
        let (module, head) = self.strip_module(head, module);
        self.outlines.latest.of_lambda(&self.store, Lambda { module, head, goal, arguments })?;
        let place = self.place_of_outline();
        self.lambda_outline_code(place);
        let number = place + self.outlines.forgotten;
        let Outline { own, fillings, .. } = &mut self.outlines.latest;
        own.sort_unstable_by_key(|variable| variable.0);
        let first = [closure, Cell::count(number), Cell::count(own.len())];
        let parts: SmallVec<[Cell; 24]> = first.iter().chain(&*own).chain(&*fillings).copied().collect();
        let parts = self.store.structure(Atom::LAMBDA, &parts);
        let prepared = self.store.structure(Atom::LAMBDA, &[parts]);
        Some(self.store.structure(Atom::COLON, &[Atom::SYSTEM.into(), prepared]))
    }

    /// The code of a prepared lambda whose `arguments` follow its parts in the registers.
    #[inline]
    pub fn prepared_code(&mut self, parts: Cell, arguments: usize) -> Option<Outcome> {
        let cells = self.store.cells();
        let [_, number, count, rest @ ..] = cells.arguments(parts) else { return None };
        let (own, fillings) = rest.split_at_checked(count.as_small()? as usize)?;
        // The outline holds only while the lambda's own variables are still unbound, plain and distinct.
        let mut youngest = None;
        for &variable in own {
            let is_plain = variable.is(crate::term::Tag::Reference) && cells.at(variable.index()) == variable;
            (is_plain && youngest.replace(variable.0) < Some(variable.0)).then_some(())?;
        }
        let place = (number.as_small()? as usize).checked_sub(self.outlines.forgotten)?;
        let known =
            self.outlines.known.get(place).filter(|known| known.arity == arguments + fillings.len())?;
        let Stage::Compiled(_, code) = known.stage else {
            return self.outline_code(place, Expected::AnyAnswer).and(None);
        };
        // Narrow indexes keep the optimiser from calling `memcpy` for a word or two.
        for position in 0..arguments {
            self.registers[usize::from(position as u8)] = self.registers[1 + position];
        }
        for (position, &filling) in (arguments..).zip(fillings) {
            self.registers[usize::from(position as u8)] = filling;
        }
        Some(Outcome::Code(code))
    }

    /// Where the latest outline is among the known ones, which it joins if need be.
    #[inline]
    fn place_of_outline(&mut self) -> usize {
        let Outlines { latest, known, by_tokens, .. } = &self.outlines;
        let hash = FxBuildHasher.hash_one(bytemuck::cast_slice::<Cell, u8>(&latest.tokens));
        match by_tokens.find(hash, |&place| *known[place].tokens == *latest.tokens) {
            Some(&place) => place,
            None => self.learn_outline(hash),
        }
    }

    #[cold]
    fn learn_outline(&mut self, hash: u64) -> usize {
        if self.outlines.tokens > MAX_TOKENS.min(self.store.memory_limit >> 13) {
            self.forget_outlines();
        }
        let Outlines { latest, known, by_tokens, tokens, .. } = &mut self.outlines;
        let (_, _, arity) = outline::signature(&latest.tokens);
        let new = Known { tokens: latest.tokens[..].into(), arity, stage: Stage::Called(0) };
        *tokens += new.tokens.len();
        self.store.charge(new.bytes());
        known.push(new);
        let rehash =
            |&place: &usize| FxBuildHasher.hash_one(bytemuck::cast_slice::<Cell, u8>(&known[place].tokens));
        *by_tokens.insert_unique(hash, known.len() - 1, rehash).get()
    }

    pub(super) fn forget_outlines(&mut self) {
        let outlines = &mut self.outlines;
        (outlines.forgotten, outlines.tokens) = (outlines.forgotten + outlines.known.len(), 0);
        outlines.by_tokens.clear();
        for known in outlines.known.drain(..) {
            self.store.release(known.bytes());
            if let Stage::Compiled(code, _) = known.stage {
                self.code.retire(code);
            }
        }
    }

    #[inline]
    fn outline_code(&mut self, place: usize, expected: Expected) -> Option<Address> {
        match self.outlines.known[place].stage {
            Stage::Compiled(_, code) => Some(code),
            Stage::Called(calls) => self.warm_outline(place, calls, expected),
            Stage::TooLarge => None,
        }
    }

    #[cold]
    fn warm_outline(&mut self, place: usize, calls: u32, expected: Expected) -> Option<Address> {
        let paid = self.inferences() + FIRST_ALLOWANCE * INFERENCES_PER_COMPILATION;
        let Outlines { known, paid_until, .. } = &mut self.outlines;
        let Known { tokens, stage, .. } = &mut known[place];
        let backtracks = [Atom::FAIL.into(), Atom::FALSE.into(), Functor::new(Atom::NOT_PROVABLE, 1).cell()];
        let is_loop =
            expected == Expected::AllAnswers || tokens.iter().any(|token| backtracks.contains(token));
        if is_loop && *paid_until < paid {
            *paid_until = (*paid_until).max(self.fuel.inferences()) + INFERENCES_PER_COMPILATION;
        } else if calls < HOT && !self.flags.eager {
            *stage = Stage::Called(calls + 1);
            return None;
        }
        let (module, counted, arity) = outline::signature(tokens);
        let clause = outline::clause(&mut self.store, tokens).ok()?;
        *stage = Stage::TooLarge;
        let options = Options { module, counted, coroutines: self.coroutines, barrier_given: false };
        let emitted = compile(&[&clause], arity, options).ok()?;
        let id = self.link(&emitted, vec![clause]);
        self.outlines.known[place].stage = Stage::Compiled(id, self.code.start(id));
        Some(self.code.start(id))
    }
}
