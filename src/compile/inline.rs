//! Lowering of the builtins that need no call.
//!
//! A program may define its own `forall/2`, `ignore/1` or `not/1` at any time. So their code in line stands behind a
//! test that none has, with a plain call beside it.

use super::body::{Context, Lowering, Onward, Path, Wake};
use super::constraint::relation_of;
use super::graph::{Alternative, Call, Exit, Operand, Step, Test};
use super::{Callee, Goal, TooLarge};
use crate::term::{Atom, Cell, Functor};

/// A set of the library predicates that a program may define and that are yet run without being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inlined(pub u8);

impl Inlined {
    pub const NONE: Self = Self(0);
    const NOT: Self = Self(1);
    const FORALL: Self = Self(1 << 1);
    const IGNORE: Self = Self(1 << 2);
    pub const LAMBDAS: Self = Self(1 << 3);
    pub(super) const CONSTRAINTS: Self = Self(1 << 4);

    pub fn of(functor: Functor) -> Self {
        match functor.parts() {
            (Atom::NOT, 1) => Self::NOT,
            (Atom::FORALL, 2) => Self::FORALL,
            (Atom::IGNORE, 1) => Self::IGNORE,
            (Atom::SHIFT_RIGHT, _) => Self::LAMBDAS,
            _ if relation_of(functor).is_some() => Self::CONSTRAINTS,
            _ => Self::NONE,
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Lowering<'_> {
    /// Lowers a goal that is neither a control construct nor a test.
    pub fn plain(&mut self, mut path: Path, term: Cell, context: Context) -> Onward {
        let functor = self.cells.functor(term).ok_or(TooLarge)?;
        let arguments = self.cells.arguments(term);
        if let (Some(relation), &[left, right]) = (relation_of(functor), arguments) {
            return self.constraint(path, functor, [left, right], relation, context);
        }
        let (test, results) = match (functor.name(), arguments) {
            (Atom::COLON, [_, _]) => return self.call(path, Functor::new(Atom::CALL, 1), &[term], context),
            (Atom::ONCE, &[goal]) if self.is_settled(goal) => {
                self.drain(&mut path);
                self.count(&path, context);
                return self.if_then_else(path, [goal, Cell::TRUE, Atom::FAIL.into()], false, context);
            }
            (Atom::FORALL, [_, _]) | (Atom::IGNORE | Atom::NOT, [_])
                if context.counted && arguments.iter().all(|&goal| self.is_settled(goal)) =>
            {
                return self.unless_redefined(path, functor, arguments, context);
            }
            (Atom::COMPARE, &[order, left, right])
                if self.is_naming(&path, order, left) && self.is_naming(&path, order, right) =>
            {
                self.drain(&mut path);
                self.count(&path, context);
                let (left, right) = (self.value(&mut path, left)?, self.value(&mut path, right)?);
                let symbol = self.define(&path, |to| Step::Ordering(to, left, right));
                path.set(order, Operand::Value(symbol));
                return Ok(self.finish(path, context));
            }
            (Atom::ARG, &[position, term, _]) if !path.is_new(position) => {
                let (position, term) = (self.value(&mut path, position)?, self.value(&mut path, term)?);
                (Test::Argument { position, term, to: self.graph.value() }, &arguments[2..])
            }
            (Atom::FUNCTOR, &[term, _, _]) if term.is_variable() && !path.is_new(term) => {
                let term = self.value(&mut path, term)?;
                (Test::Functor { term, name: self.graph.value(), arity: self.graph.value() }, &arguments[1..])
            }
            _ => return self.call(path, functor, arguments, context),
        };
        self.drain(&mut path);
        self.count(&path, context);
        let (mut fast, mut slow) = (self.fork(&path, false), self.fork(&path, true));
        let values = test.definitions();
        self.end(&path, Exit::Branch { test, yes: fast.block, no: slow.block, other: None });
        for (value, &result) in values.into_iter().zip(results) {
            self.unify_with(&mut fast, value, result)?;
        }
        let operands = self.operands(&mut slow, arguments)?;
        self.detour(&slow, functor, operands);
        let path = self.join(fast, slow)?;
        Ok(self.finish(path, context))
    }

    /// Whether a goal does the same in line as when it is called: no part of it can turn out to be a cut.
    fn is_settled(&self, goal: Cell) -> bool {
        let mut open = vec![goal];
        let mut parts = std::iter::from_fn(|| {
            open.pop().map(|term| Goal::of(self.cells, term)).inspect(|part| open.extend(part.parts()))
        });
        goal.is_variable() || parts.all(|part| !matches!(part, Goal::Variable | Goal::NotCallable))
    }

    fn unless_redefined(
        &mut self,
        mut path: Path,
        functor: Functor,
        goals: &[Cell],
        context: Context,
    ) -> Onward {
        self.drain(&mut path);
        self.count(&path, context);
        let (usual, mut redefined) = (self.fork(&path, false), self.fork(&path, true));
        let test = Test::Intact(Inlined::of(functor));
        self.end(&path, Exit::Branch { test, yes: usual.block, no: redefined.block, other: None });

        let (callee, arguments) =
            (Callee { module: context.module, functor }, self.operands(&mut redefined, goals)?);
        self.push(&redefined, Step::Detour(Call { callee, arguments, cost: 0, site: self.graph.site }));
        redefined.wake = Wake::Nothing;

        let (inside, fail) = (context.not_last(), Atom::FAIL.into());
        let usual = match (functor.name(), goals) {
            (Atom::NOT, &[goal]) => self.if_then_else(usual, [goal, fail, Cell::TRUE], false, inside)?,
            (Atom::IGNORE, &[goal]) => {
                self.if_then_else(usual, [goal, Cell::TRUE, Cell::TRUE], false, inside)?
            }
            _ => self.forall(usual, goals[0], goals[1], inside)?,
        };
        Ok(self.join_onward(usual, Some(redefined))?.and_then(|path| self.finish(path, context)))
    }

    /// `\+ (Condition, \+ Action)`
    fn forall(&mut self, path: Path, condition: Cell, action: Cell, mut context: Context) -> Onward {
        let (first, done) = self.choice(path, Alternative::Else);
        let outer = self.define(&first, Step::Outer);
        context.barrier = self.define(&first, Step::Level);
        if let Some(answered) = self.goal(first, condition, context)?
            && let Some(mut refuted) =
                self.if_then_else(answered, [action, Atom::FAIL.into(), Cell::TRUE], false, context)?
        {
            self.cut(&mut refuted, Step::Cut(outer));
            self.goal(refuted, Atom::FAIL.into(), context)?;
        }
        Ok(Some(done))
    }
}
