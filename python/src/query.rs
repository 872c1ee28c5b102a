//! The class `Query`.

use std::sync::{Arc, Mutex};

use grevy::teach::{Explanation, ExplanationOptions};
use grevy::{Answer, Limits, OwnedQuery, Term};
use pyo3::exceptions::{PyRuntimeWarning, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::engine::{Engine, Program};
use crate::errors::{self, Failure};
use crate::explanations::explanation;
use crate::export::Exporter;
use crate::goals::{ReadGoal, Values};
use crate::pool::{Access, Lease};
use crate::run::{Run, Scope};
use crate::{classes, lock};

/// What a query is to start with.
struct Plan {
    bindings: Vec<(usize, Term)>,
    assumed: Vec<Term>,
    access: Access,
    limits: Option<Limits>,
    explanation: Option<ExplanationOptions>,
}

enum Phase {
    Unstarted(Plan),
    /// With its key in that program's pool.
    Paused(Arc<Program>, usize),
    Running,
    Exhausted,
    /// It has ended before its last answer.
    Closed,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    inferences: u64,
    fuel: u64,
}

/// The answers of a goal. Each is looked for only when it is asked for.
#[pyclass(module = "grevy", frozen, weakref)]
pub struct Query {
    scope: Arc<Scope>,
    goal: Arc<ReadGoal>,
    state: Mutex<(Phase, Counts)>,
}

type Found = (Answer, Option<Explanation>);

/// What becomes of a query after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Pause,
    Exhausted,
    Close,
}

impl Plan {
    fn start(self, engine: grevy::Engine, goal: &ReadGoal) -> OwnedQuery {
        let mut query = engine.into_run(&goal.prepared);
        if let Some(limits) = self.limits {
            query = query.limits(limits);
        }
        if !self.bindings.is_empty() {
            query = query
                .bind_all(self.bindings.iter().map(|(at, value)| (goal.variables[*at].0.as_str(), value)));
        }
        if self.access != Access::Open {
            query = self.assumed.into_iter().fold(query.isolated(), OwnedQuery::assume);
        }
        self.explanation.into_iter().fold(query, OwnedQuery::explained)
    }
}

/// The next answer, and whether another may follow it.
fn next_answer(query: &mut OwnedQuery) -> grevy::Result<(Option<Found>, Then)> {
    let Some(answer) = query.next().transpose()? else { return Ok((None, Then::Exhausted)) };
    let proof = query.explanation();
    Ok((Some((answer, proof)), if query.has_more() { Then::Pause } else { Then::Exhausted }))
}

impl Query {
    pub fn new<'py>(
        engine: &Bound<'py, Engine>,
        goal: &Bound<'py, PyAny>,
        mut values: Values<'py>,
        assume: Option<&Bound<'py, PyAny>>,
        isolated: bool,
        limits: Option<Limits>,
        output: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let program = engine.get().program()?;
        let (goal, mut assumed) = (ReadGoal::of(engine, &program, goal)?, Vec::new());
        if let Some(clauses) = assume {
            if clauses.is_instance_of::<PyString>() || clauses.is_instance(classes::compound(engine.py())?)? {
                return Err(PyTypeError::new_err(
                    "assume must be a list of clauses, even if there is only one",
                ));
            }
            for clause in clauses.try_iter()? {
                assumed.push(values.clause(engine, &program, &clause?)?);
            }
        }
        let bindings = values.bindings(engine.get(), &goal)?;
        values.check_used()?;
        let access = match engine.get().is_sandbox {
            true => Access::Disposable,
            false if isolated || assume.is_some() => Access::Isolated,
            false => Access::Open,
        };
        let plan = Plan { bindings, assumed, access, limits, explanation: None };
        let state = Mutex::new((Phase::Unstarted(plan), Counts::default()));
        Ok(Self { scope: Scope::new(engine, output), goal, state })
    }

    /// Runs the query without the GIL, until `action` is done. It gives `None` if the query had no more answers.
    fn step<T: Send>(
        &self,
        py: Python<'_>,
        action: impl FnOnce(&mut OwnedQuery) -> grevy::Result<(T, Then)> + Send,
    ) -> PyResult<Option<T>> {
        let engine = self.scope.engine.bind(py);
        let phase = self.begin_step(py)?;
        let program = match &phase {
            Phase::Paused(program, _) => Ok(Arc::clone(program)),
            Phase::Unstarted(_) => engine.get().program(),
            _ => return Ok(None),
        };
        let (mut phase, mut counts) = (phase, None);
        let outcome = program.and_then(|program| {
            let work = |run: &Run| -> Result<T, Failure> {
                let (lease, mut query) = self.take_up(&program, &mut phase)?;
                run.key.set(Some(lease.key()));
                let result = action(&mut query);
                counts = Some(Counts { inferences: query.inferences(), fuel: query.fuel() });
                match result {
                    Ok((found, Then::Pause)) => {
                        phase = Phase::Paused(Arc::clone(&program), lease.pause(query)?);
                        Ok(found)
                    }
                    result => {
                        let mut engine = query.into_engine();
                        let result = result.map_err(|error| {
                            Failure::at(engine.explain_run(&self.goal.prepared, &error), error)
                        });
                        lease.finish(engine, false)?;
                        let (found, then) = result?;
                        phase = if then == Then::Exhausted { Phase::Exhausted } else { Phase::Closed };
                        Ok(found)
                    }
                }
            };
            let (result, pending) = py.detach(|| Run::enter(Some((&self.scope, &program)), work));
            let result =
                pending.map_or_else(|| result.map_err(|failure| failure.raise(py, &self.scope)), Err);
            // An answer that an exception has taken the place of is lost, so the rest must not pass for all of them.
            if let (Err(_), Some(_), Phase::Paused(_, key)) = (&result, counts, &phase) {
                program.pool.abandon(*key);
                phase = Phase::Closed;
            }
            Self::close_abandoned(engine, &program);
            result
        });
        let is_over = matches!(phase, Phase::Exhausted | Phase::Closed);
        let mut state = lock(&self.state);
        *state = (phase, counts.unwrap_or(state.1));
        drop(state);
        if is_over {
            self.scope.clear();
        }
        outcome.map(Some)
    }

    /// Takes the phase, unless the query is over.
    fn begin_step(&self, py: Python<'_>) -> PyResult<Phase> {
        let mut state = lock(&self.state);
        match state.0 {
            Phase::Unstarted(_) | Phase::Paused(..) => Ok(std::mem::replace(&mut state.0, Phase::Running)),
            Phase::Exhausted | Phase::Closed => Ok(Phase::Exhausted),
            Phase::Running => {
                drop(state);
                Err(errors::state(py, "the query is already running"))
            }
        }
    }

    /// Starts or resumes the query. If it has to be refused, its phase stays as it was.
    fn take_up<'a>(
        &self,
        program: &'a Program,
        phase: &mut Phase,
    ) -> Result<(Lease<'a>, OwnedQuery), Failure> {
        if let Phase::Paused(_, key) = phase {
            let resumed = program.pool.resume(*key)?;
            *phase = Phase::Closed;
            return Ok(resumed);
        }
        let access = if let Phase::Unstarted(plan) = phase { plan.access } else { Access::Open };
        let (lease, engine) = program.pool.lease(access)?;
        match std::mem::replace(phase, Phase::Closed) {
            Phase::Unstarted(plan) => Ok((lease, plan.start(engine, &self.goal))),
            _ => unreachable!("a query that is over takes no step"),
        }
    }

    /// Ends the queries that were dropped while they were open. Nobody is left to raise their errors to.
    pub fn close_abandoned(engine: &Bound<'_, Engine>, program: &Arc<Program>) {
        while let Some((lease, query)) = program.pool.take_abandoned() {
            Self::close_dropped(engine.py(), &Scope::new(engine, None), program, lease, query);
        }
    }

    fn close_dropped(
        py: Python<'_>,
        scope: &Arc<Scope>,
        program: &Arc<Program>,
        lease: Lease<'_>,
        query: OwnedQuery,
    ) {
        let close = |run: &Run| {
            run.key.set(Some(lease.key()));
            lease.finish(query.into_engine(), false)
        };
        let (finished, pending) = py.detach(|| Run::enter(Some((scope, program)), close));
        if let Some(error) = pending.or(finished.err().map(|refusal| Failure::from(refusal).raise(py, scope)))
        {
            error.write_unraisable(py, None);
        }
    }

    fn answer<'py>(&self, py: Python<'py>, (answer, proof): &Found) -> PyResult<Bound<'py, PyAny>> {
        let handles = &self.scope.engine.get().handles;
        let (object, mut exporter) = (classes::answer(py)?.call0()?, Exporter::new(py, handles));
        let dictionary = object.cast::<PyDict>()?;
        for ((_, key), (_, value)) in self.goal.variables.iter().zip(answer.bindings()) {
            if let Some(key) = key {
                dictionary.set_item(key, exporter.value(value.as_ref())?)?;
            }
        }
        if !answer.residual_goals().is_empty() {
            let goals = answer.residual_goals().iter().map(|goal| exporter.value(goal.as_ref()));
            object.setattr("residual_goals", PyTuple::new(py, goals.collect::<PyResult<Vec<_>>>()?)?)?;
        }
        if answer.is_undefined() {
            object.setattr("is_undefined", true)?;
        }
        if let Some(proof) = proof {
            object.setattr("proof", explanation(py, handles, proof)?)?;
        }
        Ok(object)
    }

    /// Converts what a step has found, and then lets go of the handles that nothing holds any more.
    fn deliver<T, R>(&self, found: PyResult<T>, convert: impl FnOnce(T) -> PyResult<R>) -> PyResult<R> {
        let result = found.and_then(convert);
        self.scope.engine.get().handles.release_unused();
        result
    }

    /// Refuses a method that would pass over answers which have been taken or given up, and so tell an untruth.
    fn require(&self, py: Python<'_>, method: &str, must_be_unstarted: bool) -> PyResult<()> {
        let problem = match lock(&self.state).0 {
            Phase::Closed => "has been closed",
            Phase::Paused(..) | Phase::Exhausted if must_be_unstarted => "has already started",
            _ => return Ok(()),
        };
        Err(errors::state(py, &format!("{method}() was called on a query that {problem}")))
    }
}

#[pymethods]
impl Query {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // `list` runs no Python code between answers, which is where a signal would be noticed.
        py.check_signals()?;
        let found = self.step(py, next_answer);
        self.deliver(found, |found| found.flatten().map(|found| self.answer(py, &found)).transpose())
    }

    /// The next answer, or None. It closes the query.
    fn first<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.require(py, "first", false)?;
        let found = self.step(py, |query| Ok((next_answer(query)?.0, Then::Close)));
        self.deliver(found, |found| found.flatten().map(|found| self.answer(py, &found)).transpose())
    }

    /// All the answers that are left. No other thread's work comes between them.
    fn all<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.require(py, "all", false)?;
        let found = self.step(py, |query| {
            let mut answers = Vec::new();
            loop {
                let (found, then) = next_answer(query)?;
                answers.extend(found);
                if then == Then::Exhausted {
                    return Ok((answers, then));
                }
            }
        });
        self.deliver(found, |found| {
            found.into_iter().flatten().map(|found| self.answer(py, &found)).collect()
        })
    }

    /// Whether the query has a true answer. It closes the query.
    fn succeeds(&self, py: Python<'_>) -> PyResult<bool> {
        self.require(py, "succeeds", true)?;
        let found = self.step(py, |query| Ok((query.succeeds()?, Then::Close)));
        self.deliver(found, |found| Ok(found == Some(true)))
    }

    /// Gives each answer its `proof`, and returns the query. It then runs many times slower.
    ///
    /// With `repeat_functions`, registered functions may be called a second time, to see inside a table that calls them.
    #[pyo3(signature = (*, steps = 10_000, repeat_functions = false))]
    fn explained(this: Bound<'_, Self>, steps: usize, repeat_functions: bool) -> PyResult<Bound<'_, Self>> {
        this.get().require(this.py(), "explained", true)?;
        if let Phase::Unstarted(plan) = &mut lock(&this.get().state).0 {
            plan.explanation =
                Some(ExplanationOptions::default().steps(steps).repeat_natives(repeat_functions));
        }
        Ok(this)
    }

    /// The proof of the first true answer, or else the reasons that there is none. It closes the query.
    fn why<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.require(py, "why", true)?;
        let (found, handles) =
            (self.step(py, |query| Ok((query.why()?, Then::Close))), &self.scope.engine.get().handles);
        self.deliver(found, |found| found.map(|found| explanation(py, handles, &found)).transpose())
    }

    /// Gives up the remaining answers, and runs the query's clean-up handlers.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        if let (phase @ Phase::Unstarted(_), _) = &mut *lock(&self.state) {
            *phase = Phase::Closed;
        }
        self.deliver(self.step(py, |_| Ok(((), Then::Close))), |_| Ok(()))
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.close(_exception.py())
    }

    /// Every query would be true, even one that has no answer.
    fn __bool__(&self) -> PyResult<bool> {
        Err(PyTypeError::new_err("a query is neither true nor false until it has run: call its succeeds()"))
    }

    /// The inferences that the query has made so far.
    #[getter]
    fn inferences(&self) -> u64 {
        lock(&self.state).1.inferences
    }

    /// The fuel that the query has spent so far.
    #[getter]
    fn fuel(&self) -> u64 {
        lock(&self.state).1.fuel
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.scope.traverse(&visit)
    }

    fn __clear__(&self) {
        self.scope.clear();
    }
}

impl Drop for Query {
    /// It does not wait for a turn, since the collector can run on any thread and at any time.
    fn drop(&mut self) {
        let phase = std::mem::replace(&mut lock(&self.state).0, Phase::Closed);
        if matches!(phase, Phase::Exhausted | Phase::Closed | Phase::Running) {
            return;
        }
        Python::try_attach(|py| {
            // An exception may be on its way up, and Python code must not run under it.
            let unwinding = PyErr::take(py);
            if let Phase::Paused(program, key) = &phase {
                match program.pool.resume_or_abandon(*key) {
                    Some((lease, query)) => Self::close_dropped(py, &self.scope, program, lease, query),
                    None => self.scope.clear(),
                }
            } else if unwinding.is_none() {
                let advice =
                    c"a query was never run: iterate over it, or call its succeeds(), first() or all()";
                let warned = PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), advice, 1);
                warned.unwrap_or_else(|error| error.write_unraisable(py, None));
            }
            unwinding.into_iter().for_each(|error| error.restore(py));
        });
    }
}
