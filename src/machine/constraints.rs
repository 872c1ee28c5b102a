//! Running the constraint solver: in slices, so that limits and pauses reach it like any goal. The simplex
//! runs to its end, and spends the budget.

use super::registers::Address;
use super::{Action, GoalEvent, Machine, Outcome, Supervisor};
use crate::constraints::{Constraints, Posted, Posting};
use crate::fd::Fixpoint;
use crate::linear::LinearPosting;
use crate::simplex::{Field, Solved};
use crate::term::{Atom, Cell, Fallible, Fault, HeapIndex};

/// Resumes a propagation that has used up its slice. It fails back into its own choicepoint between slices, so that the
/// machine checks its limits there, without running a goal or the collector.
struct Propagation;

impl Supervisor for Propagation {
    fn resume(&mut self, m: &mut Machine, _: GoalEvent<'_>) -> Fallible<Action> {
        Ok(match m.resume_solver(|posting| posting.settle())? {
            Some(Fixpoint::Unfinished) => m.after_slice()?,
            progress => Action::Finish(progress.is_some().into()),
        })
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(0)
    }
}

impl Machine {
    /// Posts constraints, and propagates.
    pub fn constrain(&mut self, post: impl FnOnce(&mut Posting<'_>) -> Posted) -> Fallible<Outcome> {
        Ok(match self.open_solver(|posting| post(posting).and_then(|()| posting.settle()))? {
            Some(Fixpoint::Unfinished) => Outcome::Supervise(Box::new(Propagation)),
            progress => progress.is_some().into(),
        })
    }

    /// Rewinds the solver to match the current bindings, and runs `action` on it. `None` is a conflict.
    #[inline]
    pub fn open_solver<T>(
        &mut self,
        action: impl FnOnce(&mut Posting<'_>) -> Posted<T>,
    ) -> Fallible<Option<T>> {
        self.visit_solver(true, action)
    }

    /// The same without rewinding, for a supervisor that continues its own work.
    #[inline]
    pub fn resume_solver<T>(
        &mut self,
        action: impl FnOnce(&mut Posting<'_>) -> Posted<T>,
    ) -> Fallible<Option<T>> {
        self.visit_solver(false, action)
    }

    fn visit_solver<T>(
        &mut self,
        rewinds: bool,
        action: impl FnOnce(&mut Posting<'_>) -> Posted<T>,
    ) -> Fallible<Option<T>> {
        let work = &mut self.work;
        let (result, has_variables, is_due) = Constraints::with(&mut self.store, |constraints, store| {
            let mut posting = if rewinds { constraints.open(store)? } else { constraints.resume(store) };
            let result = action(&mut posting);
            let result = posting.finish(result);
            work.guesses += std::mem::take(&mut posting.solver.guesses);
            work.propagations += std::mem::take(&mut posting.solver.propagations);
            Fallible::Ok((result, posting.solver.height() > 0, constraints.wants_collection(store)))
        })?;
        if has_variables {
            self.allow_coroutines();
        }
        if is_due {
            self.collect_soon();
        }
        result
    }

    /// Rewinds the simplex to match the current bindings, and runs `action` on it. `None` is a conflict.
    #[inline]
    pub fn open_simplex<T>(
        &mut self,
        field: Field,
        action: impl FnOnce(&mut LinearPosting<'_>) -> Solved<T>,
    ) -> Fallible<Option<T>> {
        let (mut action, mut result) = (Some(action), None);
        let mut once = |posting: &mut LinearPosting<'_>| {
            result = action.take().map(|action| action(posting)).transpose()?;
            Ok(())
        };
        Ok(self.visit_simplex(field, &mut once)?.and(result))
    }

    fn visit_simplex(
        &mut self,
        field: Field,
        action: &mut dyn FnMut(&mut LinearPosting<'_>) -> Solved,
    ) -> Fallible<Option<()>> {
        let (words, work) = (self.stack_words_used() + self.store.heap.top().0, &mut self.work);
        let (result, has_variables, is_due) = Constraints::with(&mut self.store, |constraints, store| {
            let result = constraints.linear.post(store, field, action);
            let tableau = &mut constraints.linear.tableau;
            work.guesses += std::mem::take(&mut tableau.branches);
            work.propagations += std::mem::take(&mut tableau.pivots);
            let has_variables = !tableau.is_empty();
            let is_due =
                constraints.linear.is_collection_due(words * size_of::<Cell>() + constraints.solver_bytes());
            (
                result,
                has_variables,
                is_due || constraints.wants_collection(store) || constraints.is_nearing_limit(store),
            )
        });
        if has_variables {
            self.allow_coroutines();
            self.program.has_attribute_hooks = true;
        }
        if is_due {
            self.collect_heap_soon();
        }
        result
    }

    /// What a supervisor does when the solver has spent its allowance.
    pub fn after_slice(&mut self) -> Fallible<Action> {
        if self.store.memory_used() > self.store.memory_limit {
            return Err(Fault::memory());
        }
        self.poll_soon();
        Ok(Action::Keep(Outcome::False))
    }

    /// Tells the solvers of the constrained variables that have been bound. Returns `None` if propagation succeeded at
    /// once, and otherwise where to go on.
    pub(super) fn wake_solver(&mut self) -> Fallible<Option<Address>> {
        let mut told = 0;
        while told < self.store.woken.len() {
            let mut news = told..self.store.woken.len();
            told = news.end;
            let concerns = |m: &Self, solver: Atom| {
                let is_constrained = |&place: &HeapIndex| {
                    m.store.attribute_links(m.store.cells().at(place + 1)).any(|link| link.0 == solver.into())
                };
                m.store.woken[news.clone()].iter().any(is_constrained)
            };
            if concerns(self, Atom::SIMPLEX) {
                let mut tell = |posting: &mut LinearPosting<'_>| {
                    news.clone().try_for_each(|next| posting.note_binding(posting.store.woken[next]))
                };
                if self.visit_simplex(Field::Rationals, &mut tell)?.is_none() {
                    self.running = None;
                    return Ok(Some(self.conclude(Ok(Outcome::False))));
                }
            }
            if !concerns(self, Atom::SOLVER) {
                continue;
            }
            match self.constrain(|posting| {
                news.try_for_each(|next| posting.note_binding(posting.store.woken[next]))
            })? {
                Outcome::True => {}
                outcome => {
                    self.running = None;
                    return Ok(Some(self.conclude(Ok(outcome))));
                }
            }
        }
        Ok(None)
    }
}
