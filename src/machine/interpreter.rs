//! Running a term as a goal: `call/N`, control constructs, and clauses that are not compiled.
//!
//! What is left to do is kept in ordinary frames and choicepoints, so that cut, exceptions and the collector
//! treat it like compiled code.

use smallvec::SmallVec;

use super::called::{Expected, Runnable};
use super::registers::{Address, EntryAddress};
use super::stack::{Barrier, choice};
use super::{MAX_PREDICATE_ARITY, Machine, fixed, for_few, ports};
pub(crate) use crate::compile::Counting;
use crate::compile::Goal;
use crate::term::{Atom, Cell, Fallible, Fault, Functor};

/// What a goal needs to know of the body that it stands in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub(super) module: Atom,
    pub(super) barrier: Barrier,
    pub(super) counting: Counting,
    /// Under a depth limit, the depth of its goals. Otherwise zero.
    pub(super) depth: u32,
}

impl Scope {
    pub(super) fn new(module: Atom, barrier: Barrier, counting: Counting) -> Self {
        Self { module, barrier, counting, depth: 0 }
    }

    pub(super) fn with_goal(self, goal: Cell) -> [Cell; 4] {
        [
            goal,
            self.module.into(),
            self.barrier.cell(),
            Cell::small(i64::from(self.depth) << 2 | self.counting as i64),
        ]
    }

    pub(super) fn of([goal, module, barrier, both]: [Cell; 4]) -> (Cell, Self) {
        let both = both.as_small().unwrap_or_default();
        let counting = [Counting::Counted, Counting::AfterGuards, Counting::Free][both as usize & 3];
        let (module, barrier) = (module.as_atom().unwrap_or(Atom::USER), Barrier::of(barrier));
        (goal, Self { module, barrier, counting, depth: (both >> 2) as u32 })
    }
}

impl Machine {
    /// Runs a goal as `call/1` does.
    #[inline]
    pub(super) fn call(&mut self, goal: Cell, module: Atom, counting: Counting) -> Fallible<Address> {
        self.call_for(goal, module, counting, Expected::AnyAnswer)
    }

    pub(super) fn call_for(
        &mut self,
        goal: Cell,
        module: Atom,
        counting: Counting,
        expected: Expected,
    ) -> Fallible<Address> {
        let (module, goal) = self.strip_module(goal, module);
        if goal.is_variable() {
            return Err(Fault::instantiation());
        }
        if self.depth != 0 {
            return self.call_at_depth(goal, module, counting);
        }
        if let Some(entry) = self
            .store
            .cells()
            .functor(goal)
            .and_then(|functor| self.program.entries.cached(module.into(), functor))
        {
            self.load_arguments(goal);
            return Ok(self.enter(entry, (counting != Counting::Free).into()));
        }
        let body = match self.runnable(goal, module, counting, expected) {
            Runnable::Compiled(code) => return Ok(code),
            Runnable::Interpreted(goal) => self.convert_body(goal)?,
        };
        let scope = Scope::new(module, self.barrier(), counting);
        let body = if self.is_watched(module) { self.mark_called_body(body, scope)? } else { body };
        self.solve(body, scope)
    }

    /// Makes a converted body run before the current continuation.
    pub(super) fn push_goal(&mut self, goal: Cell, scope: Scope) -> Fallible<()> {
        self.push_frame(&scope.with_goal(goal), fixed::next_goal())
    }

    fn push_alternative(&mut self, goal: Cell, scope: Scope, alternative: Address) -> Fallible<()> {
        self.registers[..4].copy_from_slice(&scope.with_goal(goal));
        self.push_choicepoint(alternative, 4)
    }

    /// Runs a converted body as far as its first call.
    pub(super) fn solve(&mut self, mut goal: Cell, mut scope: Scope) -> Fallible<Address> {
        if !self.store.woken.is_empty() {
            self.push_goal(goal, scope)?;
            return Ok(fixed::proceed());
        }
        loop {
            let cells = self.store.cells();
            goal = cells.deref(goal);
            let form = Goal::of(cells, goal);
            scope.counting = scope.counting.at(form);
            goal = match form {
                Goal::True => return Ok(fixed::proceed()),
                Goal::Fail => return Ok(fixed::fail()),
                Goal::Cut => {
                    self.cut(scope.barrier);
                    return Ok(fixed::proceed());
                }
                Goal::And(first, second) => self.start_conjunction(first, second, scope)?,
                Goal::Or(first, second) => {
                    self.push_alternative(second, scope, fixed::other_branch())?;
                    first
                }
                Goal::If { condition, then, otherwise, soft } => {
                    let otherwise = otherwise.unwrap_or(Atom::FAIL.into());
                    scope = self.start_condition(then, otherwise, soft, scope)?;
                    condition
                }
                Goal::Not(inner) => {
                    scope = self.start_condition(Atom::FAIL.into(), Cell::TRUE, false, scope)?;
                    self.store.budget.spend(8)?;
                    self.convert_body(inner)?
                }
                Goal::Qualified(module, inner) => {
                    self.store.budget.spend(1)?;
                    scope.module = module;
                    inner
                }
                Goal::Variable | Goal::NotCallable => return Err(Fault::expected("callable", goal)),
                _ => {
                    let is_free = scope.counting != Counting::Counted;
                    return if scope.depth == 0 {
                        self.call_plain(goal, scope, is_free)
                    } else {
                        self.call_within_limit(goal, scope, is_free)
                    };
                }
            };
        }
    }

    /// Leaves `second` for later, and returns the goal to run now.
    fn start_conjunction(&mut self, first: Cell, second: Cell, scope: Scope) -> Fallible<Cell> {
        if scope.counting != Counting::AfterGuards {
            return self.push_goal(second, scope).map(|()| first);
        }
        match Goal::of(self.store.cells(), first) {
            // The run of guards does not depend on the brackets.
            Goal::And(a, b) => {
                let rest = self.store.compound(Atom::COMMA, &[b, second]);
                Ok(self.store.compound(Atom::COMMA, &[a, rest]))
            }
            goal => {
                self.push_goal(second, Scope { counting: scope.counting.at(goal), ..scope }).map(|()| first)
            }
        }
    }

    /// Prepares both branches, and returns the condition's scope.
    fn start_condition(&mut self, then: Cell, otherwise: Cell, soft: bool, scope: Scope) -> Fallible<Scope> {
        let has_else = !matches!(Goal::of(self.store.cells(), otherwise), Goal::Fail);
        self.push_alternative(
            otherwise,
            scope,
            if has_else { fixed::else_branch() } else { fixed::other_branch() },
        )?;
        let own = self.barrier();
        let [a, b, c, d] = scope.with_goal(then);
        let continuation = if soft { fixed::soft_then_branch() } else { fixed::then_branch() };
        self.push_frame(&[a, b, c, d, own.cell()], continuation)?;
        Ok(Scope { barrier: own, ..scope })
    }

    pub(super) fn solve_next_goal(&mut self) -> Fallible<Address> {
        let (goal, scope) = Scope::of(self.pop_frame());
        self.solve(goal, scope)
    }

    pub(super) fn solve_then_branch(&mut self, soft: bool) -> Fallible<Address> {
        let [a, b, c, d, own] = self.pop_frame();
        if soft {
            self.soft_cut(own);
        } else if Barrier::is_inherited(own) {
            self.cut(Barrier::of(own));
        } else {
            self.cut_through(Barrier::of(own));
        }
        let (goal, scope) = Scope::of([a, b, c, d]);
        self.solve(goal, scope)
    }

    pub(super) fn solve_other_branch(&mut self) -> Fallible<Address> {
        self.restore_registers(self.choicepoint, 4);
        self.pop_choicepoint();
        let (goal, scope) = Scope::of(std::array::from_fn(|register| self.registers[register]));
        self.solve(goal, scope)
    }

    pub(super) fn soft_cut(&mut self, word: Cell) {
        let own = Barrier::of(word);
        if Barrier::is_inherited(word) || self.program.tables.is_evaluating() && self.note_soft_cut(own) {
            return;
        }
        if own == self.barrier() {
            self.pop_choicepoint();
        } else {
            self.stack.write(self.stack.choicepoint(own), choice::ALTERNATIVE, fixed::disabled().word());
        }
    }

    /// Puts the arguments of a dereferenced term in the registers.
    #[inline]
    pub(super) fn load_arguments(&mut self, goal: Cell) {
        let (first, arity) = self.store.cells().argument_range(goal);
        for_few(arity, |position| {
            self.registers[position] = self.store.cells().at(first + position);
        });
    }

    /// The entry of the predicate that a goal in `module` with this functor calls.
    pub(super) fn entry_for(&mut self, module: Atom, functor: Functor) -> EntryAddress {
        let id = self.program.database.intern(&mut self.store, module, functor);
        self.program.entries.of(id)
    }

    /// Calls a dereferenced goal that is not a control construct.
    #[inline]
    fn call_plain(&mut self, goal: Cell, scope: Scope, is_free: bool) -> Fallible<Address> {
        let (module, functor) = (scope.module, self.store.cells().functor(goal).unwrap_or(Functor::PAIR));
        let entry = match self.program.entries.cached(module.into(), functor) {
            Some(entry) => entry,
            None if functor == ports::MARK => return self.call_mark(goal, scope),
            None if self.is_watched(module) => return self.call_watched(goal, scope, is_free),
            None if functor.arity() > MAX_PREDICATE_ARITY => {
                return Err(Fault::representation("max_procedure_arity"));
            }
            // A predicate lasts until the query ends, so none is made for a name that only a mistake has called.
            None if self.program.database.find(module, functor).is_none()
                && self.look_up(module, functor)?.is_none() =>
            {
                self.count(u64::from(!is_free));
                return self.call_unknown(module, functor);
            }
            None => {
                let entry = self.entry_for(module, functor);
                // Whatever is in the cache costs one inference, has no ports and needs no looking into.
                if !Goal::is_closure_call(functor) && functor != Functor::new(Atom::COLON, 2) {
                    self.program.entries.remember(module.into(), functor, entry);
                }
                entry
            }
        };
        self.load_arguments(goal);
        Ok(self.enter(entry, u8::from(!is_free && !Goal::is_closure_call(functor))))
    }

    /// `call/N`, with the closure and `extra` more arguments in the registers.
    pub(super) fn call_closure(&mut self, module: Atom, extra: usize) -> Address {
        self.attempt(|m| {
            let (module, closure) = m.strip_module(m.registers[0], module);
            if extra == 0 {
                return m.call(closure, module, Counting::Counted);
            }
            let extra: SmallVec<[Cell; 8]> = m.registers[1..=extra].into();
            let goal = m.extend_goal(closure, &extra)?;
            m.call(goal, module, Counting::Counted)
        })
    }
}
