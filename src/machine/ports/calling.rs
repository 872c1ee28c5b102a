//! Calling a watched goal: finding its definition, and interpreting the program's clauses one by one.

use super::waiting::HeldPort;
use super::{CalleeKind, GoalSite, Port, PortAction};
use crate::compile::Goal;
use crate::database::{Clause, ClauseId, Definition, PredId};
use crate::machine::interpreter::{Counting, Scope};
use crate::machine::registers::Address;
use crate::machine::stack::Barrier;
use crate::machine::{MAX_PREDICATE_ARITY, Machine, Outcome, fixed};
use crate::term::{Atom, Cell, Fallible, Fault, Functor};

/// A larger predicate is not searched for a call of `trace/0`.
const MAX_CLAUSES_SEARCHED: usize = 64;

impl Machine {
    /// The interpreter's call of a plain goal that has no mark.
    #[cold]
    pub(in crate::machine) fn call_watched(
        &mut self,
        goal: Cell,
        scope: Scope,
        is_free: bool,
    ) -> Fallible<Address> {
        if scope.counting == Counting::Free
            && !matches!(self.callee(goal, scope.module)?, CalleeKind::Program(_))
        {
            return self.call_after_poll(goal, scope.module);
        }
        self.call_at(self.current_site(), goal, scope.module, is_free)
    }

    /// A call from code that was running before the watch began, with its arguments in the registers.
    pub(in crate::machine) fn call_watched_from_code(&mut self, id: PredId) -> Fallible<Address> {
        let (module, (name, arity)) = (self.program[id].module, self.program[id].functor.parts());
        let goal = self.store.compound(name, &self.registers[..arity]);
        // The code has counted the call already.
        self.set_inferences(self.inferences().saturating_sub(1));
        self.call_at(GoalSite::default(), goal, module, false)
    }

    /// Counts and calls a dereferenced goal. `call/N` gets no box, and hands its site on.
    pub(super) fn call_at(
        &mut self,
        site: GoalSite,
        goal: Cell,
        module: Atom,
        is_free: bool,
    ) -> Fallible<Address> {
        let cells = self.store.cells();
        let (closure, extra) = match (Goal::of(cells, goal), cells.arguments(goal)) {
            (_, [closure, extra @ ..]) if cells.functor(goal).map(Functor::name) == Some(Atom::CALL) => {
                (*closure, extra.to_vec())
            }
            // What `Module:Goal` has become since it was marked.
            (Goal::Variable | Goal::NotCallable | Goal::True | Goal::Cut, _)
            | (Goal::And(..) | Goal::Or(..) | Goal::If { .. } | Goal::Qualified(..), _) => (goal, Vec::new()),
            _ => {
                let callee = self.callee(goal, module)?;
                let is_free = is_free || matches!(callee, CalleeKind::Negation | CalleeKind::Failure);
                return self.call_in_box(goal, module, callee, site, is_free);
            }
        };
        let (module, closure) = self.strip_module(closure, module);
        let goal = if extra.is_empty() { closure } else { self.extend_goal(closure, &extra)? };
        let (module, goal) = self.strip_module(goal, module);
        if goal.is_variable() {
            return Err(Fault::instantiation());
        }
        let body = self.convert_body(goal)?;
        let body = self.mark_body_at(site, 1, body)?;
        self.push_goal(body, Scope::new(module, self.barrier(), Counting::Counted))?;
        Ok(fixed::proceed())
    }

    fn callee(&mut self, goal: Cell, module: Atom) -> Fallible<CalleeKind> {
        let functor = match Goal::of(self.store.cells(), goal) {
            Goal::Not(_) => return Ok(CalleeKind::Negation),
            Goal::Fail => return Ok(CalleeKind::Failure),
            _ => self.store.cells().functor(goal).unwrap_or(Functor::PAIR),
        };
        if functor.arity() > MAX_PREDICATE_ARITY {
            return Err(Fault::representation("max_procedure_arity"));
        }
        let known = self.watching.library.get(&(module, functor)).copied();
        let id = match self.look_up_in_program(module, functor).or(known) {
            Some(id) => id,
            None => {
                let Some(id) = self.look_up(module, functor)? else { return Ok(CalleeKind::Undefined) };
                self.watching.library.insert((module, functor), id);
                id
            }
        };
        let predicate = &self.program[id];
        Ok(if !predicate.has_clauses() || self.program.database.is_library(predicate.module) {
            CalleeKind::Library(id)
        } else if predicate.declaration.table.is_some() {
            CalleeKind::Table(id)
        } else {
            CalleeKind::Program(id)
        })
    }

    /// Calls a goal that has been counted, by way of an exit, where the limits and the collector get their turn.
    pub(super) fn call_after_poll(&mut self, goal: Cell, module: Atom) -> Fallible<Address> {
        self.push_frame(&[goal, module.into()], fixed::watched_call()).map(|()| fixed::proceed())
    }

    /// The continuation that [`Machine::call_after_poll`] makes.
    pub(in crate::machine) fn enter_definition(&mut self) -> Fallible<Address> {
        let [goal, module] = self.pop_frame();
        let module = module.as_atom().unwrap_or(Atom::USER);
        let callee = self.callee(goal, module)?;
        if let CalleeKind::Library(id) = callee
            && let Some(instead) = self.avoid_side_effect(id, goal)
        {
            return instead;
        }
        self.load_arguments(goal);
        match callee {
            CalleeKind::Failure => Ok(fixed::fail()),
            CalleeKind::Negation => {
                let inner = self.convert_body(self.argument(0))?;
                let inner = self.mark_body_at(self.current_site(), 1, inner)?;
                let test = self.store.compound(Atom::IF_THEN, &[inner, Atom::FAIL.into()]);
                let body = self.store.compound(Atom::SEMICOLON, &[test, Cell::TRUE]);
                self.solve(body, Scope::new(module, self.barrier(), Counting::Counted))
            }
            CalleeKind::Undefined => {
                self.call_unknown(module, self.store.cells().functor(goal).unwrap_or(Functor::PAIR))
            }
            CalleeKind::Table(id) => Ok(self.call_tabled(id)),
            CalleeKind::Library(id) => Ok(match self.program[id].definition() {
                Definition::Native(native) => self.call_native(module, id, native),
                _ if self.program[id].declaration.table.is_some() => self.call_tabled(id),
                _ => self.qualify_arguments(module, id),
            }),
            CalleeKind::Program(id) => {
                self.check_determinism(id).map(|()| self.call_marked_clauses(module, id))
            }
        }
    }

    /// Runs a predicate's clauses with marks, for a caller in `module`. The arguments are in the registers.
    pub(in crate::machine) fn call_marked_clauses(&mut self, module: Atom, id: PredId) -> Address {
        if self.takes_context(id, module) {
            return self.call_transparent(module, id);
        }
        self.qualify_registers(module, id);
        self.try_marked_clauses(id)
    }

    /// Where the clauses of a tabled predicate start, if it is the running one.
    pub(in crate::machine) fn tabled_body(&mut self, id: PredId) -> Address {
        if self.is_watched(self.program[id].module) { fixed::watched_table() } else { self.body(id) }
    }

    pub(in crate::machine) fn try_marked_clauses(&mut self, id: PredId) -> Address {
        self.call_by_visiting(id, Self::choose_marked_clause)
    }

    fn choose_marked_clause(&mut self, id: PredId, clause: ClauseId) -> Fallible<Outcome> {
        let (goal, barrier, copy) = (self.argument(0), Barrier::of(self.registers[1]), self.store.heap.top());
        let (head, body) = self.rename_clause(id, clause);
        if !self.unify(goal, head) {
            return Ok(Outcome::False);
        }
        let stored = self.program[id].clauses[clause].clone();
        let is_own = |&slot: &usize| self.watching.boxes[slot].call.callee.predicate() == Some(id);
        let slot = self.watching.current.filter(is_own);
        let mut verdict = PortAction::Go;
        if let Some(slot) = slot {
            self.watching.boxes[slot].call.clause = Some(stored.origin);
            let told = self.tell_port(Port::Clause { clause, copy }, slot, goal);
            verdict = told.or_else(|fault| if fault.is_wait() { Ok(verdict) } else { Err(fault) })?;
        }
        let body = self.mark_clause_body(&stored, copy, body)?;
        let scope = Scope::new(self.body_module(id), barrier, Counting::Counted);
        Ok(match slot {
            Some(slot) if self.is_port_waiting() => {
                self.hold_port(slot, HeldPort::Clause { clause, copy, goal, body, scope })
            }
            Some(slot) => self.after_clause_port(slot, verdict, Outcome::Body(body, scope)),
            None => Outcome::Body(body, scope),
        })
    }

    /// Whether a clause has `trace` among its goals. It is then never compiled, so that the rest can be traced.
    pub(in crate::machine) fn starts_tracer(&self, id: PredId) -> bool {
        let predicate = &self.program[id];
        let has_trace = |clause: &Clause| {
            clause.term.words().contains(&Atom::TRACE.into())
                && !clause.term.has_sharing()
                && Goal::conjuncts(clause.term.cells(), clause.parts().1).contains(&Atom::TRACE.into())
        };
        predicate.definition() == Definition::Static
            && predicate.clauses.len() <= MAX_CLAUSES_SEARCHED
            && !self.program.database.is_library(predicate.module)
            && predicate.clauses.iter().any(|(_, clause)| has_trace(clause))
            && self.look_up_in_program(predicate.module, Functor::new(Atom::TRACE, 0)).is_none()
    }
}
