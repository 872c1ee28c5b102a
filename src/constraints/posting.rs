//! Posting: finding the solver variables of terms, propagating, and binding the variables that become fixed.

use super::integers::{huge_integer, value_of_variable};
use super::{integer, integer_term};
use crate::fd::{Conflict, Fixpoint, Height, Search, Solver, SolverError, Var};
use crate::term::{Atom, Cell, Fallible, Fault, HeapIndex, Store, Tag};

/// The small steps that the solver takes between two looks at the limits: a fraction of a millisecond.
const SLICE: isize = 1 << 15;
/// What one unit of that allowance is to the budget.
const STEPS_PER_EFFORT: usize = 2;

/// Why a constraint was not posted.
pub(crate) enum PostError {
    Solver(SolverError),
    Fault(Fault),
}

pub(crate) type Posted<T = ()> = Result<T, PostError>;

pub(super) fn require(holds: bool) -> Posted {
    holds.then_some(()).ok_or(Conflict.into())
}

impl From<SolverError> for PostError {
    fn from(error: SolverError) -> Self {
        Self::Solver(error)
    }
}

impl From<Fault> for PostError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// The solver variable that an attribute names, if the attribute is that of the variable at `place`.
#[inline]
pub(super) fn named_variable(solver: &Solver, attribute: Cell, place: HeapIndex) -> Option<Var> {
    let var = Var(attribute.as_small()?.try_into().ok()?);
    solver.terms.get(var.index()).copied().flatten().filter(|term| term.index() == place).map(|_| var)
}

pub(crate) struct Posting<'a> {
    pub solver: &'a mut Solver,
    pub store: &'a mut Store,
    /// Lists of goals that copied variables have brought, and that are still to be posted.
    pub(super) revived: Vec<Cell>,
    steps: usize,
    bytes_at_start: usize,
}

impl<'a> Posting<'a> {
    pub(super) fn new(solver: &'a mut Solver, store: &'a mut Store) -> Self {
        solver.allowance = SLICE;
        solver.grant(store.memory_left());
        Self { bytes_at_start: solver.bytes(), solver, store, revived: Vec::new(), steps: 0 }
    }

    /// Turns the result of posting into that of a builtin. `None` is a conflict.
    pub fn finish<T>(&self, result: Posted<T>) -> Fallible<Option<T>> {
        self.store.budget.charge(STEPS_PER_EFFORT * SLICE.abs_diff(self.solver.allowance));
        self.store.budget.absorb(&self.solver.domains.budget);
        result.map(Some).or_else(|error| match error {
            PostError::Fault(fault) => Err(fault),
            PostError::Solver(Conflict) => Ok(None),
            PostError::Solver(SolverError::HugeInteger) => Err(huge_integer()),
            PostError::Solver(SolverError::Memory | SolverError::Stopped) => {
                self.store.budget.check().and(Err(Fault::memory()))
            }
        })
    }

    /// Accounts for one step of a walk over `term` that holds `bytes` of its own.
    #[inline]
    pub(super) fn step(&mut self, term: Cell, bytes: usize) -> Fallible<()> {
        const STEPS_PER_CHECK: usize = 1 << 10;
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_PER_CHECK) {
            return Ok(());
        }
        if self.steps.is_power_of_two() && self.store.is_cyclic(term) {
            return Err(Fault::type_error("acyclic_term", term));
        }
        self.check_limits(bytes)
    }

    /// Raises the error of a limit on time or memory that this posting has passed.
    pub fn check_limits(&self, own_bytes: usize) -> Fallible<()> {
        self.store.budget.check()?;
        self.store.reserve(self.solver.bytes().saturating_sub(self.bytes_at_start) + own_bytes)
    }

    /// The solver variable of a dereferenced, unbound variable, if it has one yet.
    #[inline]
    pub fn known_variable(&self, term: Cell) -> Option<Var> {
        named_variable(self.solver, self.store.attribute(term, Atom::SOLVER)?, term.index())
    }

    /// The solver variable of an unbound variable.
    pub fn variable(&mut self, term: Cell) -> Var {
        // Giving a variable its first attribute moves it, so an earlier dereferencing may not hold.
        let term = self.store.deref(term);
        if let Some(attribute) = self.store.attribute(term, Atom::SOLVER) {
            if let Some(var) = named_variable(self.solver, attribute, term.index()) {
                return var;
            }
            self.revive(attribute);
        }
        let var = self.solver.variable();
        self.store.set_attribute(term, Atom::SOLVER, Some(Cell::count(var.index())));
        self.solver.terms[var.index()] = Some(self.store.deref(term));
        var
    }

    /// The solver variable for a variable or an integer.
    pub fn operand(&mut self, term: Cell) -> Posted<Var> {
        let term = self.store.deref(term);
        if term.is_variable() {
            Ok(self.variable(term))
        } else {
            Ok(self.solver.constant(&integer(self.store, term)?)?)
        }
    }

    /// The solver variables for a list of variables and integers.
    pub fn operands(&mut self, list: Cell) -> Posted<Vec<Var>> {
        let items = self.store.items(list)?;
        let operand = |item| {
            self.step(list, 0)?;
            self.operand(item)
        };
        items.into_iter().map(operand).collect()
    }

    pub fn unify(&mut self, left: Cell, right: Cell) -> Posted {
        require(self.store.unify(left, right))
    }

    /// Tells the solver that the attributed variable at `place` has been bound. Telling it twice does no harm.
    pub fn note_binding(&mut self, place: HeapIndex) -> Posted {
        let cells = self.store.cells();
        let link = self.store.attribute_links(cells.at(place + 1)).find(|link| link.0 == Atom::SOLVER.into());
        let Some((_, attribute)) = link else { return Ok(()) };
        let value = cells.deref(cells.at(place));
        let Some(var) = named_variable(self.solver, attribute, place) else {
            self.revive(attribute);
            return Ok(());
        };
        if value.is_variable() {
            let kept = self.variable(value);
            self.solver.merge(var, kept)?;
        } else {
            self.solver.domains.assign(var, &value_of_variable(self.store, value)?)?;
        }
        Ok(())
    }

    /// Propagates. If that comes to an end, the engine's variables are bound to what has been found.
    pub fn settle(&mut self) -> Posted<Fixpoint> {
        self.post_revived()?;
        let mut seen = 0;
        loop {
            // A variable that only the solver knows gives way to the one that it equals.
            while let Some(&[a, b]) = self.solver.equal.get(seen) {
                seen += 1;
                match [a, b].map(|var| self.solver.terms[var.index()]) {
                    [None, _] => self.solver.merge(a, b)?,
                    [_, None] => self.solver.merge(b, a)?,
                    _ => {}
                }
            }
            if self.solver.propagate()? == Fixpoint::Unfinished {
                return Ok(Fixpoint::Unfinished);
            }
            if self.solver.equal.len() == seen {
                break;
            }
        }
        self.publish()?;
        while let Some(pair) = self.solver.equal.pop() {
            if let [Some(a), Some(b)] = pair.map(|var| self.solver.terms[var.index()]) {
                self.unify(a, b)?;
            }
        }
        Ok(Fixpoint::Stable)
    }

    /// Binds the variables that have got their values, and makes the solver's state the engine's.
    pub fn publish(&mut self) -> Posted {
        self.publish_moved(&[], self.store.trail.solver_height)
    }

    /// The same at a node of a search, which knows a shorter way to those variables.
    pub fn publish_node(&mut self, search: &mut Search) -> Posted {
        let (earlier, height) = search.moved_since(self.solver, self.store.trail.solver_height);
        self.publish_moved(earlier, height)
    }

    fn publish_moved(&mut self, earlier: &[Var], height: Height) -> Posted {
        for var in earlier.iter().copied().chain(self.solver.moved_since(height)) {
            let Some(term) = self.solver.terms[var.index()].map(|term| self.store.deref(term)) else {
                continue;
            };
            if term.is(Tag::Integer) && term.as_small() == self.solver.domains.fixed(var) {
                continue;
            }
            let Some(value) = self.solver.domains.value(var) else { continue };
            let value = integer_term(self.store, &value);
            if term.is(Tag::Attributed)
                && !has_other_attributes(self.store, term)
                && self.known_variable(term) == Some(var)
            {
                self.store.bind_quietly(term, value);
            } else if !self.store.unify(term, value) {
                value_of_variable(self.store, term)?;
                return Err(Conflict.into());
            }
        }
        self.store.trail.raise_solver(self.solver.height());
        Ok(())
    }

    /// Whether a variable that has got its value since the trail had this height has goals waiting for it.
    pub fn would_wake(solver: &Solver, store: &Store, height: Height) -> bool {
        let mut fixed = solver.moved_since(height).filter(|&var| solver.domains.is_fixed(var));
        fixed.any(|var| {
            solver.terms[var.index()].is_some_and(|term| has_other_attributes(store, store.deref(term)))
        })
    }

    /// Whether any variable has goals waiting for it.
    pub fn could_wake(solver: &Solver, store: &Store) -> bool {
        solver.terms.iter().flatten().any(|&term| has_other_attributes(store, store.deref(term)))
    }
}

#[inline]
fn has_other_attributes(store: &Store, term: Cell) -> bool {
    store.attribute_links(store.attributes(term)).any(|link| link.0 != Atom::SOLVER.into())
}
