//! Predicates written in Rust: how they are called, and what they may answer.
//!
//! A native predicate finds its arguments in the registers. It may build terms and bind variables, but
//! nothing is collected while it runs, so its cells hold until it returns and no longer.

use std::sync::Arc;

use super::interpreter::{Counting, Scope};
use super::registers::Address;
use super::{Action, GoalEvent, Machine, Supervisor, fixed};
use crate::database::{Definition, NativeId, PredId};
use crate::stream::StreamId;
use crate::term::{Atom, Cell, Fallible, Functor, Number};

type HostFunction = dyn Fn(&mut Machine) -> Fallible<Outcome> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Native {
    Builtin(fn(&mut Machine) -> Fallible<Outcome>),
    /// Each call counts a reference to the outer pointer, which is its engine's own, so that threads do not contend.
    Host(Arc<Arc<HostFunction>>),
}

impl Native {
    pub fn host(function: impl Fn(&mut Machine) -> Fallible<Outcome> + Send + Sync + 'static) -> Self {
        Self::Host(Arc::new(Arc::new(function)))
    }

    /// The same predicate, for a copy of the machine.
    pub(super) fn duplicate(&self) -> Self {
        match self {
            Self::Builtin(function) => Self::Builtin(*function),
            Self::Host(function) => Self::Host(Arc::new(Arc::clone(&**function))),
        }
    }
}

/// What a native predicate asks the machine to do next.
pub(crate) enum Outcome {
    True,
    False,
    /// Runs a goal in the predicate's place, as `call/1` does in the caller's module.
    Call(Cell),
    /// The same for a goal of the library's own making, whose calls cost nothing themselves.
    CallFree(Cell),
    /// Makes a choicepoint, and lets the supervisor take over.
    Supervise(Box<dyn Supervisor>),
    /// For the machine's own use: runs a clause's body.
    Body(Cell, Scope),
    /// For the machine's own use: runs compiled code.
    Code(Address),
}

impl From<bool> for Outcome {
    #[inline(always)]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::True } else { Self::False }
    }
}

/// The result of one try at a nondeterministic predicate's next answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// Whether the arguments unified with it. If not, the machine undoes the bindings.
    pub unified: bool,
    /// Whether another try could give an answer.
    pub more: bool,
}

impl Attempt {
    pub const EXHAUSTED: Self = Self { unified: false, more: false };
}

/// Charges an inference for each answer of a nondeterministic predicate after its first.
#[derive(Clone, Copy, Default)]
pub(crate) struct AnswerMeter {
    has_answered: bool,
}

impl AnswerMeter {
    /// The cost of one more answer.
    #[inline(always)]
    pub fn next(&mut self) -> u64 {
        std::mem::replace(&mut self.has_answered, true).into()
    }

    /// What a supervisor does after an attempt.
    #[inline(always)]
    pub fn conclude(&mut self, m: &mut Machine, Attempt { unified, more }: Attempt) -> Action {
        if unified {
            m.count(self.next());
        }
        if more { Action::Keep(unified.into()) } else { Action::Finish(unified.into()) }
    }
}

struct Enumeration<F> {
    attempt: F,
    meter: AnswerMeter,
    saved: Option<usize>,
}

impl<F: FnMut(&mut Machine) -> Fallible<Attempt> + Send + 'static> Supervisor for Enumeration<F> {
    fn resume(&mut self, m: &mut Machine, _: GoalEvent<'_>) -> Fallible<Action> {
        let attempt = (self.attempt)(m)?;
        Ok(self.meter.conclude(m, attempt))
    }

    fn saved_registers(&self) -> Option<usize> {
        self.saved
    }
}

impl Outcome {
    /// A nondeterministic predicate. `attempt` reads the arguments afresh each time, and may hold no cell,
    /// and no atom that is not pinned or part of an argument.
    pub fn search(attempt: impl FnMut(&mut Machine) -> Fallible<Attempt> + Send + 'static) -> Self {
        Self::Supervise(Box::new(Enumeration { attempt, meter: AnswerMeter::default(), saved: None }))
    }

    /// [`Outcome::search`] that keeps so many registers.
    pub fn search_saving(
        saved: usize,
        attempt: impl FnMut(&mut Machine) -> Fallible<Attempt> + Send + 'static,
    ) -> Self {
        Self::Supervise(Box::new(Enumeration { attempt, meter: AnswerMeter::default(), saved: Some(saved) }))
    }

    /// [`Outcome::search`] over Rust values. It looks one ahead, so the last leaves no choicepoint.
    pub fn each<I>(
        items: I,
        mut unify: impl FnMut(&mut Machine, I::Item) -> Fallible<bool> + Send + 'static,
    ) -> Self
    where
        I: Iterator<Item: Send> + Send + 'static,
    {
        let mut items = items.peekable();
        Self::search(move |m| {
            let Some(item) = items.next() else { return Ok(Attempt::EXHAUSTED) };
            Ok(Attempt { unified: unify(m, item)?, more: items.peek().is_some() })
        })
    }
}

impl Machine {
    /// The dereferenced argument of the running native predicate at `position`, from 0.
    #[inline(always)]
    pub fn argument(&self, position: usize) -> Cell {
        self.store.deref(self.registers[position])
    }

    /// Replaces an argument, or adds one for a supervisor to save.
    #[inline(always)]
    pub fn set_argument(&mut self, position: usize, term: Cell) {
        self.registers[position] = term;
    }

    /// The name and the arity of the running native predicate.
    #[inline]
    pub fn running_functor(&self) -> Functor {
        self.running.map_or(Functor::new(Atom::TRUE, 0), |id| self.program[id].functor)
    }

    #[inline]
    pub fn arity(&self) -> usize {
        self.running_functor().arity()
    }

    /// The goal that called the running native predicate.
    pub fn running_goal(&mut self) -> Cell {
        let (name, arity) = self.running_functor().parts();
        self.store.compound(name, &self.registers[..arity])
    }

    /// Binds an unbound variable to each small integer from `first` to `last`, which is not less.
    #[inline(always)]
    pub fn count_up(&mut self, variable: Cell, first: i64, last: i64) -> Fallible<Outcome> {
        if first < last {
            self.registers[..3].copy_from_slice(&[variable, Cell::small(first + 1), Cell::small(last)]);
            self.push_choicepoint(fixed::next_integer(), 3)?;
        }
        self.store.bind(variable, Cell::small(first));
        Ok(Outcome::True)
    }

    /// Ends a [shortcut](crate::database::Declaration::shortcut): the clauses go on with the arguments as they now are.
    #[inline]
    pub fn leave_to_clauses(&mut self) -> Outcome {
        self.running.map_or(Outcome::False, |id| Outcome::Code(self.body(id)))
    }

    /// Makes the running native predicate succeed again at each backtrack.
    pub fn repeat(&mut self) -> Fallible<()> {
        self.push_choicepoint(fixed::repeat(), 0)
    }

    pub fn flush_output(&mut self) -> Fallible<()> {
        self.env.streams.flush(&mut self.store, StreamId::USER_OUTPUT)
    }

    /// Writes out what a query has buffered. The files of an isolated one are closed where no error could be reported.
    pub fn flush_query(&mut self) -> Fallible<()> {
        if self.is_query_isolated && self.env.streams.may_use_files {
            self.env.streams.flush_all(&mut self.store)
        } else {
            self.flush_output()
        }
    }

    /// Writes a message to `user_error`. One that cannot be written is lost.
    pub fn write_error(&mut self, text: &str) {
        let _ = self.env.streams.write(&mut self.store, Some(Atom::USER_ERROR.into()), text);
    }

    #[inline(always)]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        self.store.unify(left, right)
    }

    /// Unifies `pattern` with each of the answers in turn.
    pub fn one_of(&mut self, pattern: Cell, answers: &[Cell]) -> Outcome {
        let mut answers: Vec<Cell> =
            answers.iter().copied().filter(|&answer| self.store.can_unify(pattern, answer)).collect();

        if answers.len() < 2 {
            return answers.pop().is_some_and(|only| self.unify(pattern, only)).into();
        }
        self.registers[0] = pattern;
        self.registers[1] = self.store.structure(Atom::MINUS, &answers);
        let (mut next, count) = (0, answers.len());
        let attempt = move |m: &mut Machine| {
            let answer = m.store.cells().argument(m.argument(1), next);
            next += 1;
            Ok(Attempt { unified: m.unify(m.argument(0), answer), more: next < count })
        };
        Outcome::Supervise(Box::new(Enumeration { attempt, meter: AnswerMeter::default(), saved: Some(2) }))
    }

    /// The value of an arithmetic expression.
    #[inline]
    pub fn evaluate(&mut self, expression: Cell) -> Fallible<Number> {
        if let Some(number) =
            crate::arith::word_value(self.store.cells(), expression, self.env.flags.dialect())
        {
            return Ok(number.into());
        }
        self.evaluate_in_full(expression)
    }

    #[inline(never)]
    pub(super) fn evaluate_in_full(&mut self, expression: Cell) -> Fallible<Number> {
        if let Some(number) = self.store.cells().number(self.store.deref(expression)) {
            return Ok(number);
        }
        let mut context = self.env.arithmetic();
        crate::arith::evaluate(&mut self.store, expression, &mut context)
    }

    #[inline(always)]
    pub(super) fn call_native(&mut self, module: Atom, id: PredId, native: NativeId) -> Address {
        (self.module, self.running) = (module, Some(id));
        let Native::Builtin(function) = self.program.natives[native.0 as usize] else {
            return self.call_host(native);
        };
        // Matching in place keeps the commonest outcomes from being copied.
        match function(self) {
            Ok(Outcome::True) => fixed::proceed(),
            Ok(Outcome::False) => fixed::fail(),
            Ok(Outcome::Code(code)) => code,
            Ok(Outcome::Supervise(supervisor)) => self.supervise_for_native(supervisor),
            Err(fault) => self.raise_in_native(fault),
            outcome => self.conclude(outcome),
        }
    }

    /// Nothing has run since the predicate returned, so its arguments are still in the registers.
    pub(super) fn call_native_again(&mut self) -> Address {
        let Some(id) = self.running else { return fixed::fail() };
        match (self.program[id].definition(), self.program[id].declaration.shortcut) {
            (Definition::Native(native), _) | (_, Some(native)) => self.call_native(self.module, id, native),
            _ => fixed::fail(),
        }
    }

    #[inline(never)]
    fn call_host(&mut self, native: NativeId) -> Address {
        let Native::Host(function) = self.program.natives[native.0 as usize].clone() else {
            return fixed::fail();
        };
        match function(self) {
            Err(fault) => self.raise_in_native(fault),
            outcome => self.conclude(outcome),
        }
    }

    #[inline(never)]
    fn supervise_for_native(&mut self, supervisor: Box<dyn Supervisor>) -> Address {
        self.supervise(supervisor).unwrap_or_else(|fault| self.conclude(Err(fault)))
    }

    /// Acts on what the running native predicate, or its supervisor, has answered.
    pub(super) fn conclude(&mut self, outcome: Fallible<Outcome>) -> Address {
        let running = self.running;
        let next = outcome.and_then(|outcome| match outcome {
            Outcome::True => Ok(fixed::proceed()),
            Outcome::False => Ok(fixed::fail()),
            Outcome::Call(goal) => self.call(goal, self.module, Counting::Counted),
            Outcome::CallFree(goal) => self.call(goal, self.module, Counting::Free),
            Outcome::Supervise(supervisor) => self.supervise(supervisor),
            Outcome::Body(body, scope) => self.solve(body, scope),
            Outcome::Code(code) => Ok(code),
        });
        next.unwrap_or_else(|fault| self.raise(fault, running.map(|id| self.program[id].functor)))
    }
}
