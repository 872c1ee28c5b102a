//! The classes that are written in Python, each imported when it is first needed.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

macro_rules! classes {
    ($($function:ident: $module:literal $name:literal,)*) => {$(
        pub fn $function(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
            static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
            CLASS.import(py, $module, $name)
        }
    )*};
}

classes! {
    answer: "grevy" "Answer",
    compound: "grevy" "Compound",
    diagnostic: "grevy" "Diagnostic",
    error: "grevy" "Error",
    fraction: "fractions" "Fraction",
    handle: "grevy" "Handle",
    limits: "grevy" "Limits",
    prolog_error: "grevy" "PrologError",
    string: "grevy" "String",
    variable: "grevy" "Variable",
}

/// Any other class of the package, where speed does not matter.
pub fn named<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("grevy")?.getattr(name)
}
