//! Goals and clauses as Python gives them: a text or a `Compound`, and values for its variables.

use std::sync::Arc;

use grevy::{Prepared, Term};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rustc_hash::FxHashMap;

use crate::engine::{Effect, Engine, Program};
use crate::export::Exporter;
use crate::import::Importer;
use crate::{classes, lock};

/// The texts that an engine remembers, so that asking again reads nothing.
const MOST_GOALS: usize = 512;
const LONGEST_GOAL: usize = 4096;

#[derive(Default)]
pub struct KnownGoals {
    /// The syntax epoch that they were read in.
    read_in: u64,
    goals: FxHashMap<Box<str>, Arc<ReadGoal>>,
}

pub struct ReadGoal {
    pub prepared: Prepared,
    /// For each variable, its name, and its key in an answer unless it is hidden.
    pub variables: Vec<(String, Option<Py<PyString>>)>,
}

impl ReadGoal {
    fn new(py: Python<'_>, prepared: Prepared) -> Arc<Self> {
        let key = |name: &str| (!name.starts_with('_')).then(|| PyString::new(py, name).unbind());
        let variables = prepared.variables().map(|(name, _)| (name.to_owned(), key(name))).collect();
        Arc::new(Self { prepared, variables })
    }

    pub fn of(
        engine: &Bound<'_, Engine>,
        program: &Arc<Program>,
        goal: &Bound<'_, PyAny>,
    ) -> PyResult<Arc<Self>> {
        let py = goal.py();
        let Ok(text) = goal.cast::<PyString>() else {
            let term = compound(engine, goal)?;
            return Ok(Self::new(
                py,
                Engine::work(engine, program, Effect::None, |it| it.prepare_term(&term))?,
            ));
        };
        let (text, epoch) = (text.to_str()?, program.pool.syntax_epoch());
        if let KnownGoals { read_in, goals } = &*lock(&program.goals)
            && let Some(known) = goals.get(text).filter(|_| *read_in == epoch)
        {
            return Ok(Arc::clone(known));
        }
        let goal = Self::new(py, Engine::work(engine, program, Effect::None, |it| it.prepare(text))?);
        let KnownGoals { read_in, goals } = &mut *lock(&program.goals);
        if std::mem::replace(read_in, epoch) != epoch || goals.len() == MOST_GOALS {
            goals.clear();
        }
        goals.extend((text.len() <= LONGEST_GOAL).then(|| (text.into(), Arc::clone(&goal))));
        Ok(goal)
    }
}

fn compound(engine: &Bound<'_, Engine>, value: &Bound<'_, PyAny>) -> PyResult<Term> {
    if !value.is_instance(classes::compound(value.py())?)? {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a goal or a clause must be a str or a Compound, not `{kind}`"
        )));
    }
    Importer::new(&engine.get().handles).term(value)
}

/// The keywords that give variables their values, each with whether some variable has taken it.
pub struct Values<'py>(Vec<(Bound<'py, PyString>, Bound<'py, PyAny>, bool)>);

impl<'py> Values<'py> {
    pub fn new(keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        let entry = |(name, value): (Bound<'py, PyAny>, _)| Ok((name.cast_into::<PyString>()?, value, false));
        keywords.into_iter().flatten().map(entry).collect::<PyResult<_>>().map(Self)
    }

    fn take(&mut self, variable: &str) -> Option<&Bound<'py, PyAny>> {
        let (_, value, is_used) = self.0.iter_mut().find(|(name, ..)| name == variable)?;
        *is_used = true;
        Some(value)
    }

    /// The value of each of a goal's variables that has one, with that variable's position.
    pub fn bindings(&mut self, engine: &Engine, goal: &ReadGoal) -> PyResult<Vec<(usize, Term)>> {
        let (importer, mut bindings) = (Importer::new(&engine.handles), Vec::with_capacity(self.0.len()));
        for (position, (name, _)) in goal.variables.iter().enumerate() {
            if let Some(value) = self.take(name) {
                bindings
                    .push((position, importer.term(value).map_err(|error| naming(value.py(), name, error))?));
            }
        }
        Ok(bindings)
    }

    /// A clause with the values in place of its variables.
    pub fn clause(
        &mut self,
        engine: &Bound<'py, Engine>,
        program: &Arc<Program>,
        clause: &Bound<'py, PyAny>,
    ) -> PyResult<Term> {
        if self.0.is_empty() && !clause.is_instance_of::<PyString>() {
            return compound(engine, clause);
        }
        let (py, handles, read) =
            (clause.py(), &engine.get().handles, ReadGoal::of(engine, program, clause)?);
        let (mut exporter, mut used) = (Exporter::new(py, handles), Vec::new());
        for (name, variable) in read.prepared.variables() {
            if let Some(value) = self.take(name) {
                exporter.substitute(variable, value.clone());
                used.push((name, value.clone()));
            }
        }
        let importer = Importer::new(handles);
        importer.term(&exporter.value(read.prepared.goal())?).map_err(|error| {
            let blamed =
                used.iter().find_map(|(name, value)| Some(naming(py, name, importer.term(value).err()?)));
            blamed.unwrap_or(error)
        })
    }

    /// A value that no variable has taken is a misspelling, which would leave that variable to match anything.
    pub fn check_used(&self) -> PyResult<()> {
        match self.0.iter().find(|(.., is_used)| !is_used) {
            Some((name, ..)) => Err(PyTypeError::new_err(format!("there is no variable or option `{name}`"))),
            None => Ok(()),
        }
    }
}

fn naming(py: Python<'_>, variable: &str, error: PyErr) -> PyErr {
    match error.is_instance_of::<PyTypeError>(py) {
        true => PyTypeError::new_err(format!("the value of {variable}: {}", error.value(py))),
        false => error,
    }
}
