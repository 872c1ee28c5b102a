//! The Python objects that a Rust engine refers to: those in terms, and registered functions.
//!
//! The engine has only an object's address. The object itself lies in its Python engine's table, for as long as any term or
//! Rust engine has that handle.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use grevy::{AnyHandle, Handle};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use rustc_hash::FxHashMap;

use crate::{errors, lock};

/// How many entries each piece of work, and each new handle, pays to have searched for unused ones.
const SEARCH_CREDIT: usize = 16;

/// Prolog writes its handle with this name, as in `<Object>(7)`.
pub struct Object(usize);

#[derive(Default)]
struct Table {
    /// By address. The tables of an engine's copies share the `Arc`, so that they count as one user of the handle.
    entries: FxHashMap<usize, (Py<PyAny>, Arc<Handle<Object>>)>,
    credit: usize,
}

#[derive(Default)]
pub struct Handles {
    table: Mutex<Table>,
    is_used: AtomicBool,
}

impl Handles {
    /// The same handle for the same object.
    pub fn handle(&self, object: Bound<'_, PyAny>) -> Handle<Object> {
        self.is_used.store(true, Ordering::Relaxed);
        let (address, mut table) = (object.as_ptr().addr(), lock(&self.table));
        table.credit += 2;
        let entry = || (object.clone().unbind(), Arc::new(Handle::new(Object(address))));
        Handle::clone(&table.entries.entry(address).or_insert_with(entry).1)
    }

    pub fn object<'py>(&self, py: Python<'py>, handle: &AnyHandle) -> PyResult<Bound<'py, PyAny>> {
        let find =
            |&Object(address): &Object| Some(lock(&self.table).entries.get(&address)?.0.bind(py).clone());
        handle.downcast_ref().and_then(find).ok_or_else(|| errors::state(py, "the engine is being collected"))
    }

    /// Whether it has ever had an object.
    pub fn is_used(&self) -> bool {
        self.is_used.load(Ordering::Relaxed)
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        let table = lock(&self.table);
        let entries =
            table.entries.iter().map(|(&at, (it, handle))| (at, (it.clone_ref(py), Arc::clone(handle))));
        let is_used = AtomicBool::new(!table.entries.is_empty());
        Self { table: Mutex::new(Table { entries: entries.collect(), credit: 0 }), is_used }
    }

    /// Lets go of the objects that no term has any more. It takes constant time on average.
    pub fn release_unused(&self) {
        if !self.is_used() {
            return;
        }
        let mut table = lock(&self.table);
        table.credit += SEARCH_CREDIT;
        if table.credit >= table.entries.len() {
            table.credit = 0;
            let unused = Vec::from_iter(table.entries.extract_if(|_, (_, handle)| handle.is_unique()));
            // Dropping an object can run Python code, so the lock is freed first.
            drop(table);
            drop(unused);
        }
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        lock(&self.table).entries.values().try_for_each(|(object, _)| visit.call(object))
    }

    pub fn clear(&self) {
        let table = std::mem::take(&mut *lock(&self.table));
        drop(table);
    }
}
