//! One answer to a query, and its copying out of the machine.

use std::sync::Arc;

use super::{Error, FromTerm, Query, Result};
use crate::constraints::without_module;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Tag, Term};

/// The values that a query's variables have in one answer. It owns them, so it outlives the query.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// let answer = engine.query("msort([b, a], Sorted), length(Sorted, N)")?.next().unwrap()?;
/// assert_eq!(answer.get::<Vec<String>>("Sorted")?, ["a", "b"]);
/// assert_eq!(answer.get::<usize>("N")?, 2);
/// assert_eq!(answer.inferences(), 2);
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    names: Arc<[String]>,
    values: Vec<Term>,
    residual_goals: Vec<Term>,
    is_undefined: bool,
    inferences: u64,
}

impl Answer {
    /// An answer of a goal that a native predicate has called.
    pub(super) fn of_goal(
        names: Arc<[String]>,
        values: Vec<Term>,
        is_undefined: bool,
        inferences: u64,
    ) -> Self {
        Self { names, values, residual_goals: Vec::new(), is_undefined, inferences }
    }

    /// The value of a variable, as a Rust value.
    pub fn get<T: FromTerm>(&self, variable: &str) -> Result<T> {
        let (_, value) = self
            .bindings()
            .find(|(name, _)| *name == variable)
            .ok_or_else(|| Error::NoVariable(variable.to_owned()))?;
        T::from_term(value.as_ref())
    }

    /// Each named variable with its value, in order of first occurrence in the query.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.names.iter().map(String::as_str).zip(&self.values)
    }

    /// The constraints that still hold on the answer's variables, such as `dif(X, a)`.
    pub fn residual_goals(&self) -> &[Term] {
        &self.residual_goals
    }

    /// Whether the answer is neither true nor false under the well-founded semantics. Only tables that depend on
    /// their own negation, and `undefined/0`, give such answers.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.consult_str(":- table liar/0. liar :- tnot(liar).")?;
    /// assert!(engine.query("liar")?.next().unwrap()?.is_undefined());
    /// assert!(matches!(engine.query("liar")?.succeeds(), Err(grevy::Error::Undefined)));
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn is_undefined(&self) -> bool {
        self.is_undefined
    }

    /// The inferences that the query had made when it found this answer.
    pub fn inferences(&self) -> u64 {
        self.inferences
    }
}

/// The count and its limit from before `copy_term/3` began to find an answer's residual goals, which costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    inferences: u64,
    limit: Option<u64>,
}

impl Query<'_> {
    /// Whether the answer at hand is undefined: see [`Answer::is_undefined`].
    pub(crate) fn is_undefined(&self) -> bool {
        self.is_at_answer() && self.machine.undefined_goals() != Cell::NIL
    }

    fn has_constraints(&self) -> bool {
        let Machine { store, roots, .. } = &*self.machine;
        roots.iter().any(|&value| {
            !store.deref(value).is_immediate() && store.subterms(value).any(|part| part.is(Tag::Attributed))
        })
    }

    /// The values of the named variables in the answer at hand, and its residual goals.
    pub(crate) fn bindings(&mut self) -> Result<(Vec<Cell>, Vec<Cell>)> {
        let Some(projection) = self.begin_projection() else {
            return Ok((self.machine.roots.clone(), Vec::new()));
        };
        let found = self.advance();
        self.end_projection(projection, found)
    }

    /// If the answer at hand has constraints, makes the search for their goals what the query runs next.
    pub(crate) fn begin_projection(&mut self) -> Option<Projection> {
        if !self.has_constraints() {
            return None;
        }
        let m = &mut *self.machine;

        let (values, copies, goals) = (m.store.list(&m.roots), m.store.variable(), m.store.variable());
        let copy = m.store.named("copy_term", &[values, copies, goals]);
        let once = m.store.compound(Atom::ONCE, &[copy]);
        let projection = Projection { inferences: m.inferences(), limit: m.limits.inferences.take() };
        m.roots.extend([copies, goals]);
        m.extend_answer(once);
        Some(projection)
    }

    /// What [`Query::bindings`] gives, once that search has ended with `found`.
    pub(crate) fn end_projection(
        &mut self,
        projection: Projection,
        found: Result<bool>,
    ) -> Result<(Vec<Cell>, Vec<Cell>)> {
        let m = &mut *self.machine;
        m.set_inferences(projection.inferences);
        m.limits.inferences = projection.limit;

        if !found? {
            return Err(Error::type_error("residual_goals", Term::atom("copy_term/3")));
        }
        let lists = m.roots.split_off(self.names.len());
        Ok((
            m.store.heads(lists[0]).collect(),
            m.store.heads(lists[1]).map(|goal| without_module(&m.store, goal)).collect(),
        ))
    }

    pub(super) fn copy_answer(&mut self) -> Result<Answer> {
        if !self.has_constraints() {
            return self.export(&self.machine.roots, &[]);
        }
        let (values, goals) = self.bindings()?;
        self.export(&values, &goals)
    }

    /// The whole answer may take as much memory as the limit.
    #[inline(always)]
    fn export(&self, values: &[Cell], goals: &[Cell]) -> Result<Answer> {
        let store = &self.machine.store;
        let name = |index| {
            let position = values
                .iter()
                .rposition(|&value| store.deref(value).index() == index && store.deref(value).is_variable());
            position.map(|position| self.names[position].as_str())
        };
        store.export.id.set(None);
        let mut room = store.memory_limit;
        let mut export = |terms: &[Cell]| -> Result<Vec<Term>> {
            let mut copies = Vec::with_capacity(terms.len());
            for &term in terms {
                copies.push(store.view(term).export(&name, &mut room).map_err(Error::of_limit)?);
            }
            Ok(copies)
        };
        let (values, residual_goals) = (export(values)?, export(goals)?);
        // So the fuel also bounds the memory of a host that keeps every answer.
        let terms = (values.len() + residual_goals.len()) * size_of::<Term>();
        store.budget.charge(2 * (size_of::<Answer>() + terms + (store.memory_limit - room)));
        Ok(Answer {
            names: Arc::clone(&self.names),
            values,
            residual_goals,
            is_undefined: self.is_undefined(),
            inferences: self.inferences(),
        })
    }
}
