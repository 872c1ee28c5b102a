//! The engine's errors as the exceptions of the package.

use grevy::{Diagnostic, Error, Severity};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::export::Exporter;
use crate::functions::formal_part;
use crate::pool::Refusal;
use crate::run::Scope;
use crate::{classes, lock};

/// Why some work has no result. It is made without the GIL.
pub enum Failure {
    /// With its place, where the engine could tell it.
    Engine(Box<(Error, Option<Diagnostic>)>),
    Refused(Refusal),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Failure {
    pub fn at(place: Diagnostic, error: Error) -> Self {
        Self::Engine(Box::new((error, Some(place).filter(|place| place.line() > 0))))
    }

    pub fn raise(self, py: Python<'_>, scope: &Scope) -> PyErr {
        match self {
            Self::Engine(parts) => {
                of_engine(py, scope, &parts.0, parts.1.as_ref()).unwrap_or_else(|error| error)
            }
            Self::Refused(Refusal::Interrupted) => {
                exception(py, "CancelledError", (Error::Cancelled.to_string(),))
            }
            Self::Refused(Refusal::Reentered) => state(
                py,
                "the engine is running on this thread: only a registered function can use it meanwhile",
            ),
            Self::Refused(Refusal::Conflict) => state(
                py,
                "the engine was changed while this query was open, so the query's own latest change was not kept: \
                 take its answers first with all(), or make it isolated",
            ),
            Self::Refused(Refusal::InsideFunction) => state(
                py,
                "a registered function cannot change the engine that calls it: \
                 let Prolog make the change, or make this query isolated",
            ),
            Self::Refused(Refusal::Crashed) => state(py, "the engine was lost in an earlier panic"),
        }
    }
}

fn exception<'py>(py: Python<'py>, class: &str, arguments: impl PyCallArgs<'py>) -> PyErr {
    classes::named(py, class)
        .and_then(|class| class.call1(arguments))
        .map_or_else(|error| error, PyErr::from_value)
}

pub fn state(py: Python<'_>, message: &str) -> PyErr {
    exception(py, "StateError", (message,))
}

pub fn too_many_items(py: Python<'_>, most: usize) -> PyErr {
    exception(
        py,
        "LimitError",
        (format!("the lists of one answer would have more than {most} items"), "memory"),
    )
}

fn of_engine(py: Python<'_>, scope: &Scope, error: &Error, place: Option<&Diagnostic>) -> PyResult<PyErr> {
    let first_error = match error {
        Error::Load(found) => found.iter().find(|it| it.severity() == Severity::Error),
        _ => None,
    };
    let message =
        place.filter(|_| first_error.is_none()).map_or_else(|| error.to_string(), Diagnostic::to_string);
    let message = message.trim_end().trim_start_matches("error: ");
    let limit = |name: &str| exception(py, "LimitError", (message, name));
    let raised = match error {
        Error::Syntax(_) => exception(py, "PrologSyntaxError", (message,)),
        Error::Load(found) => exception(py, "LoadError", (message, diagnostics(py, found)?)),
        Error::Exception(thrown) => {
            let ball = Exporter::new(py, &scope.engine.get().handles).value(thrown.ball().as_ref())?;
            exception(py, "PrologError", (ball, message))
        }
        Error::InferenceLimit => limit("inferences"),
        Error::MemoryLimit => limit("memory"),
        Error::TimeLimit => limit("time"),
        Error::FuelLimit => limit("fuel"),
        Error::OutputLimit => limit("output"),
        Error::Cancelled => exception(py, "CancelledError", (message,)),
        Error::Halt(status) => exception(py, "HaltError", (message, *status)),
        Error::Undefined => exception(py, "UndefinedError", (message,)),
        Error::Io(_) => exception(py, "FileError", (message,)),
        Error::NoVariable(_) | Error::Type { .. } => return Ok(PyTypeError::new_err(error.to_string())),
        _ => PyErr::from_value(classes::error(py)?.call1((message,))?),
    };
    if let Some(place) = first_error.or(place) {
        raised.value(py).setattr("diagnostic", diagnostic(py, place)?)?;
    }
    let latest = lock(&scope.objects).cause.take();
    let cause = latest.filter(|(formal, _)| match error {
        Error::Exception(thrown) => formal_part(thrown.ball()) == *formal,
        // A directive's ball is only in its diagnostic.
        _ => first_error.is_some(),
    });
    if let Some((_, cause)) = cause {
        raised.set_cause(py, Some(PyErr::from_value(cause.into_bound(py))));
    }
    Ok(raised)
}

/// The name that a variant has in the engine's JSON.
pub fn kind_of(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_value(value).unwrap_or_default();
    json.get("kind").unwrap_or(&json).as_str().unwrap_or("other").to_owned()
}

fn diagnostic<'py>(py: Python<'py>, it: &Diagnostic) -> PyResult<Bound<'py, PyAny>> {
    let (severity, kind, notes) =
        (kind_of(&it.severity()), kind_of(&it.kind()), PyTuple::new(py, it.notes())?);
    let (file, line, column, end_line, end_column) =
        (it.file(), it.line(), it.column(), it.end_line(), it.end_column());
    let text = it.to_string();
    classes::diagnostic(py)?.call1((
        severity,
        kind,
        it.message(),
        notes,
        it.hint(),
        file,
        line,
        column,
        end_line,
        end_column,
        text,
    ))
}

pub fn diagnostics<'py>(py: Python<'py>, found: &[Diagnostic]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    found.iter().map(|it| diagnostic(py, it)).collect()
}
