//! Python's functions and generators as predicates.

use std::sync::{Arc, Weak};

use grevy::{Answers, AnyHandle, Context, Error, Term, View};
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyIterator, PyList, PyTuple};

use crate::export::Exporter;
use crate::import::{Importer, Originals};
use crate::run::{Run, Scope};
use crate::{classes, lock};

/// What the engine knows of a function.
#[derive(Clone)]
pub struct Signature {
    pub function: AnyHandle,
    /// As `name/2`.
    pub indicator: Arc<str>,
    pub outputs: usize,
}

/// One call of a function, from its start until its last answer.
struct Call {
    signature: Signature,
    /// Until the function has been called.
    arguments: Option<Vec<Term>>,
    originals: Originals,
    /// The scope that has its iterator, and the key there.
    iterator: Option<(Weak<Scope>, usize)>,
}

pub fn answers(signature: Signature, arguments: Vec<Term>) -> Answers<Vec<Term>> {
    let mut call =
        Call { signature, arguments: Some(arguments), originals: Originals::default(), iterator: None };
    Answers::from_fn(move |context| call.next(context))
}

impl Call {
    fn next(&mut self, context: &mut Context<'_>) -> grevy::Result<Option<Vec<Term>>> {
        let run = Run::current().ok_or(Error::Cancelled)?;
        let (Some((scope, program)), Some(key)) = (&run.work, run.key.get()) else {
            return Err(Error::Cancelled);
        };
        // What Prolog has written comes before what the function prints.
        context.flush_output()?;
        loop {
            let step =
                |py: Python<'_>| self.step(py, scope).map_err(|error| self.ball(py, &run, scope, error));
            let found = program.pool.lend(key, context, || Python::try_attach(step));
            match found.unwrap_or(Err(Error::Cancelled))? {
                None if self.iterator.is_some() => context.check()?,
                None => return Ok(None),
                outputs => {
                    if self.iterator.is_none() {
                        context.mark_last_answer();
                    }
                    return Ok(outputs);
                }
            }
        }
    }

    /// Calls the function, or its iterator, once.
    fn step(&mut self, py: Python<'_>, scope: &Arc<Scope>) -> PyResult<Option<Vec<Term>>> {
        let engine = scope.engine.get();
        if let Some(arguments) = self.arguments.take() {
            let mut exporter = Exporter::new(py, &engine.handles);
            let values =
                arguments.iter().map(|term| exporter.value(term.as_ref())).collect::<PyResult<Vec<_>>>()?;
            self.originals = exporter.into_originals();
            let result =
                engine.handles.object(py, &self.signature.function)?.call1(PyTuple::new(py, values)?)?;
            if !result.is_instance_of::<PyIterator>() {
                return self.outputs(scope, &result);
            }
            self.iterator =
                Some((Arc::downgrade(scope), lock(&scope.objects).iterators.insert(result.unbind())));
        }
        let own = self.iterator.as_ref().filter(|(owner, _)| owner.as_ptr() == Arc::as_ptr(scope));
        let iterator = own.and_then(|(_, key)| Some(lock(&scope.objects).iterators.get(*key)?.clone_ref(py)));
        match iterator
            .map(|it| it.into_bound(py).cast_into::<PyIterator>())
            .transpose()?
            .and_then(|mut it| it.next())
        {
            Some(item) => self.outputs(scope, &item?),
            None => self.close(py).map(|()| None),
        }
    }

    /// The terms of what the function has returned or yielded, or `None` if that is no answer.
    fn outputs(&self, scope: &Scope, result: &Bound<'_, PyAny>) -> PyResult<Option<Vec<Term>>> {
        let Signature { indicator, outputs, .. } = &self.signature;
        let importer = Importer::new(&scope.engine.get().handles).returning_to(&self.originals);
        let wrong = |wanted: &str| {
            let found = result.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "the function of {indicator} must give {wanted}, and gave `{found}`"
            )))
        };
        match *outputs {
            _ if result.is_none() => Ok((*outputs == 0).then(Vec::new)),
            0 => match result.cast::<PyBool>() {
                Ok(truth) => Ok(truth.is_true().then(Vec::new)),
                Err(_) => wrong("True, False or None"),
            },
            1 => Ok(Some(vec![importer.term(result)?])),
            count
                if (result.is_instance_of::<PyTuple>() || result.is_instance_of::<PyList>())
                    && result.len()? == count =>
            {
                result.try_iter()?.map(|value| importer.term(&value?)).collect::<PyResult<_>>().map(Some)
            }
            count => wrong(&format!("a tuple of {count} values")),
        }
    }

    /// What Prolog gets for an exception. One such as `KeyboardInterrupt` cannot be caught there.
    fn ball(&self, py: Python<'_>, run: &Run, scope: &Scope, error: PyErr) -> Error {
        if !error.is_instance_of::<PyException>(py) {
            run.abort(error);
            return Error::Cancelled;
        }
        let exception = error.into_value(py).into_bound(py).into_any();
        let ball = self.own_ball(scope, &exception).ok().flatten().unwrap_or_else(|| {
            let text =
                |text: PyResult<Bound<'_, _>>| Term::atom(text.map(|it| it.to_string()).unwrap_or_default());
            let formal =
                Term::compound("python_error", [text(exception.get_type().name()), text(exception.str())]);
            let context = Term::compound("context", [Term::variable("_"), Term::variable("_")]);
            Term::compound("error", [formal, context])
        });
        let earlier = lock(&scope.objects).cause.replace((formal_part(&ball), exception.unbind()));
        drop(earlier);
        Error::throw(ball)
    }

    /// The ball of a `PrologError`.
    fn own_ball(&self, scope: &Scope, exception: &Bound<'_, PyAny>) -> PyResult<Option<Term>> {
        let importer = Importer::new(&scope.engine.get().handles).returning_to(&self.originals);
        let has_ball = exception.is_instance(classes::prolog_error(exception.py())?)?;
        has_ball.then(|| importer.term(&exception.getattr("ball")?)).transpose()
    }

    /// Lets go of the iterator, and runs a generator's `finally`.
    fn close(&mut self, py: Python<'_>) -> PyResult<()> {
        let taken = self
            .iterator
            .take()
            .and_then(|(scope, key)| lock(&scope.upgrade()?.objects).iterators.try_remove(key));
        match taken.map(|iterator| iterator.into_bound(py)) {
            // Any other iterator, such as an open file, is not this call's to close.
            Some(generator) if generator.hasattr("gi_frame")? => generator.call_method0("close").map(drop),
            _ => Ok(()),
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if self.iterator.is_some() {
            Python::try_attach(|py| self.close(py).unwrap_or_else(|error| error.write_unraisable(py, None)));
        }
    }
}

/// A ball without the context of an error, which the engine fills in.
pub fn formal_part(ball: &Term) -> Term {
    match ball.view() {
        View::Compound("error", parts) => {
            parts.to_array().map_or_else(|| ball.clone(), |[formal, _]| formal.to_term())
        }
        _ => ball.clone(),
    }
}
