//! What a thread is running: the way from inside an engine back to Python's functions, streams and signals.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use grevy::Term;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use slab::Slab;

use crate::engine::{Engine, Program};
use crate::lock;

/// Looking for a signal takes the GIL, so a query does it only this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The Python objects of one query or load.
pub struct Scope {
    pub engine: Py<Engine>,
    pub objects: Mutex<ScopeObjects>,
}

#[derive(Default)]
pub struct ScopeObjects {
    /// Where its output goes, if not to its engine's.
    pub output: Option<Py<PyAny>>,
    /// The iterators of the functions that may have more answers.
    pub iterators: Slab<Py<PyAny>>,
    /// The latest exception of a function, with the formal part of the ball that stands for it.
    pub cause: Option<(Term, Py<PyAny>)>,
    /// What serves the queries that its functions make, with the revision that this was copied at.
    pub inner: Option<(u64, Arc<Program>)>,
}

impl Scope {
    pub fn new(engine: &Bound<'_, Engine>, output: Option<Py<PyAny>>) -> Arc<Self> {
        let objects = Mutex::new(ScopeObjects { output, ..ScopeObjects::default() });
        Arc::new(Self { engine: engine.clone().unbind(), objects })
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let objects = lock(&self.objects);
        let (iterators, cause) =
            (objects.iterators.iter().map(|(_, it)| it), objects.cause.iter().map(|it| &it.1));
        iterators.chain(cause).chain(&objects.output).try_for_each(|object| visit.call(object))?;
        visit.call(&self.engine)
    }

    pub fn clear(&self) {
        // Dropping an object can run Python code, so the lock is freed first.
        let objects = std::mem::take(&mut *lock(&self.objects));
        drop(objects);
    }
}

/// One stretch of work on a thread.
pub struct Run {
    /// `None` for a session, which needs only its interrupts.
    pub work: Option<(Arc<Scope>, Arc<Program>)>,
    /// The key of its lease, once it has one.
    pub key: Cell<Option<usize>>,
    cancellations: u64,
    next_signal_check: Cell<Option<Instant>>,
    /// An exception that ends the work, and is then raised as it is.
    pending: RefCell<Option<PyErr>>,
}

thread_local! {
    /// The innermost is last.
    static RUNS: RefCell<Vec<Rc<Run>>> = const { RefCell::new(Vec::new()) };
}

impl Run {
    /// Does some work, and gives its result with any exception that must be raised in its place.
    pub fn enter<T>(
        work: Option<(&Arc<Scope>, &Arc<Program>)>,
        action: impl FnOnce(&Self) -> T,
    ) -> (T, Option<PyErr>) {
        struct Exit;

        impl Drop for Exit {
            fn drop(&mut self) {
                RUNS.with_borrow_mut(Vec::pop);
            }
        }

        let work = work.map(|(scope, program)| (Arc::clone(scope), Arc::clone(program)));
        let (key, next_signal_check, pending) = Default::default();
        let mut run = Self { work, key, cancellations: 0, next_signal_check, pending };
        run.cancellations = run.cancellations_so_far();
        let run = Rc::new(run);
        RUNS.with_borrow_mut(|runs| runs.push(Rc::clone(&run)));
        let _exit = Exit;
        (action(&run), run.pending.take())
    }

    fn cancellations_so_far(&self) -> u64 {
        self.work.as_ref().map_or(0, |(scope, _)| scope.engine.get().cancellations.load(Ordering::Relaxed))
    }

    pub fn current() -> Option<Rc<Self>> {
        RUNS.try_with(|runs| runs.borrow().last().cloned()).ok()?
    }

    /// The innermost run of this engine on this thread, with the number of runs that the thread is in.
    pub fn of(engine: &Engine) -> Option<(Rc<Self>, usize)> {
        let is_its = |run: &&Rc<Self>| {
            run.work.as_ref().is_some_and(|(own, _)| std::ptr::eq(own.engine.get(), engine))
        };
        RUNS.with_borrow(|runs| Some((Rc::clone(runs.iter().rfind(is_its)?), runs.len())))
    }

    /// Ends the work with an exception that Prolog cannot catch. The first one counts.
    pub fn abort(&self, error: PyErr) {
        let earlier = self.pending.take();
        self.pending.replace(earlier.or(Some(error)));
    }
}

/// Whether this thread's work must end: it has been cancelled, a signal handler has raised, or Python is exiting.
pub fn is_interrupted() -> bool {
    let Some(run) = Run::current() else { return false };
    if run.pending.borrow().is_some() || run.cancellations != run.cancellations_so_far() {
        return true;
    }
    let now = Instant::now();
    match run.next_signal_check.get() {
        Some(due) if now < due => false,
        due => {
            run.next_signal_check.set(Some(now + SIGNAL_INTERVAL));
            let check = |py: Python<'_>| py.check_signals().map_err(|error| run.abort(error)).is_err();
            due.is_some() && Python::try_attach(check).unwrap_or(true)
        }
    }
}
