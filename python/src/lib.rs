//! Grevy for Python: the module `grevy._grevy`, which the package in `../grevy` completes. docs/python.md is its manual.
//!
//! No Python object is kept inside a Rust engine. Functions, generators and handles lie in tables of the Python objects
//! that own them, where the cycle collector sees them, and the engine has only their keys.

#![deny(unsafe_code)]

mod classes;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod engine;
mod errors;
mod explanations;
mod export;
mod functions;
mod goals;
mod handles;
mod import;
mod pool;
mod query;
mod run;
mod session;
mod streams;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No lock of this crate is held while Python code or Prolog runs, so a panic leaves nothing half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyo3::pymodule]
mod _grevy {
    use std::ffi::OsString;
    use std::hash::{DefaultHasher, Hash, Hasher};
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::engine::Engine;
    use crate::handles::Handles;
    use crate::import::Importer;
    #[pymodule_export]
    use crate::query::Query;
    #[pymodule_export]
    use crate::session::Session;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `grevy` command, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = crate::cli::main(words);
            // The command has reported any loss that matters to its status.
            let _ = std::io::stdout().flush();
            status
        })
    }

    /// A value as `writeq/1` writes it.
    #[pyfunction]
    fn write_term(value: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(Importer::new(&Handles::default()).term(value)?.to_string())
    }

    /// Whether two values are identical as terms.
    #[pyfunction]
    fn are_identical(left: &Bound<'_, PyAny>, right: &Bound<'_, PyAny>) -> PyResult<bool> {
        let handles = Handles::default();
        let importer = Importer::new(&handles);
        Ok(importer.term(left)? == importer.term(right)?)
    }

    /// The same for identical terms.
    #[pyfunction]
    fn hash_term(value: &Bound<'_, PyAny>) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        Importer::for_hashing().term(value)?.hash(&mut hasher);
        Ok(hasher.finish())
    }
}
