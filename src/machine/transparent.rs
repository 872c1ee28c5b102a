//! Running goals in the context of another module than the one whose predicates they call.
//!
//! The context is the module that builtins and meta-arguments get. Compiled code knows only one module, so the
//! clauses of a transparent predicate that is called from another are interpreted, with each goal given to `@/2`.

use smallvec::SmallVec;

use super::interpreter::Scope;
use super::registers::Address;
use super::{Barrier, Machine, Outcome};
use crate::compile::Goal;
use crate::database::{ClauseId, Definition, MetaArgument, PredId};
use crate::term::{Atom, Cell, Fallible, Functor};

const AT: Atom = Atom::ascii(b'@');

impl Machine {
    /// Whether a call from `module` gives a predicate's clauses another context than their own.
    #[inline]
    pub(super) fn takes_context(&self, id: PredId, module: Atom) -> bool {
        let predicate = &self.program[id];
        predicate.declaration.transparent
            && predicate.declaration.meta.is_none()
            && predicate.module != module
    }

    /// Calls a transparent predicate whose arguments are in the registers.
    pub(super) fn call_transparent(&mut self, context: Atom, id: PredId) -> Address {
        let (name, arity) = self.program[id].functor.parts();
        let saved =
            [self.store.compound(name, &self.registers[..arity]), self.barrier().cell(), context.into()];
        self.registers[..3].copy_from_slice(&saved);
        self.running = None;
        let outcome = self.inspect_clauses(id, 3, Self::choose_transparent);
        self.conclude(outcome)
    }

    fn choose_transparent(&mut self, id: PredId, clause: ClauseId) -> Fallible<Outcome> {
        let (head, body) = self.rename_clause(id, clause);
        let context = self.argument(2).as_atom().unwrap_or(Atom::USER);
        let body = self.with_context(body, self.body_module(id), context)?;
        if !self.unify(self.argument(0), head) {
            return Ok(Outcome::False);
        }
        Ok(Outcome::Body(
            body,
            Scope { depth: self.depth, ..self.clause_scope(id, Barrier::of(self.registers[1])) },
        ))
    }

    fn qualified(&mut self, module: Atom, goal: Cell) -> Cell {
        self.store.compound(Atom::COLON, &[module.into(), goal])
    }

    /// A copy of a body of `module` whose goals have this context, and cost what they did.
    fn with_context(&mut self, body: Cell, module: Atom, context: Atom) -> Fallible<Cell> {
        let root = self.store.heap.push(body);
        let mut open = vec![root];
        while let Some(place) = open.pop() {
            self.store.budget.spend(4)?;
            self.store.reserve((self.store.heap.top().0 - root.0) * size_of::<Cell>())?;
            let cells = self.store.cells();
            let goal = cells.deref(cells.at(place));
            let new = match (Goal::of(cells, goal), cells.functor(goal)) {
                (Goal::And(..) | Goal::Or(..) | Goal::If { .. } | Goal::Not(_), Some(functor)) => {
                    let parts = SmallVec::<[Cell; 2]>::from_slice(cells.arguments(goal));
                    let copy = self.store.compound(functor.name(), &parts);
                    open.extend((1..=parts.len()).map(|offset| copy.index() + offset));
                    copy
                }
                (Goal::Plain, Some(functor)) if !Goal::is_closure_call(functor) => {
                    let arguments = [self.qualified(module, goal), context.into()];
                    let call = self.store.compound(AT, &arguments);
                    self.qualified(self.system_module(), call)
                }
                (Goal::Plain | Goal::Variable, _) => self.qualified(context, goal),
                _ => goal,
            };
            self.store.heap.set(place, new);
        }
        Ok(self.store.cells().at(root))
    }

    /// What `@/2` does. The inference that has been counted for it stands for the goal's own.
    pub fn call_in_context(&mut self, goal: Cell, context: Atom) -> Fallible<Outcome> {
        let (module, goal) = self.strip_module(goal, self.module);
        let cells = self.store.cells();
        let plain = cells.functor(goal).filter(|_| matches!(Goal::of(cells, goal), Goal::Plain));
        self.module = module;
        let Some(functor) = plain.filter(|&functor| !Goal::is_closure_call(functor)) else {
            self.refund();
            return self.with_context(goal, module, context).map(Outcome::Call);
        };
        let Some(id) = self.look_up(module, functor)? else { return Ok(Outcome::CallFree(goal)) };
        let declaration = &self.program[id].declaration;
        if let Definition::Native(native) = declaration.definition
            && functor != Functor::new(AT, 2)
        {
            self.load_arguments(goal);
            return Ok(Outcome::Code(self.call_native(context, id, native)));
        }
        if declaration.transparent && declaration.meta.is_none() && declaration.table.is_none() {
            self.load_arguments(goal);
            return Ok(Outcome::Code(self.qualify_arguments(context, id)));
        }
        let Some(modes) = declaration.meta.clone() else { return Ok(Outcome::CallFree(goal)) };
        let mut arguments = self.store.cells().arguments(goal).to_vec();
        for (argument, mode) in arguments.iter_mut().zip(modes.iter()) {
            if !matches!(mode, MetaArgument::Plain(_))
                && self.store.matching::<2>(*argument, Atom::COLON).is_none()
            {
                *argument = self.qualified(context, *argument);
            }
        }
        Ok(Outcome::CallFree(self.store.compound(functor.name(), &arguments)))
    }
}
