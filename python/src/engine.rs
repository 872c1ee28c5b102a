//! The class `Engine`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grevy::{Diagnostic, Limits, SandboxOptions, SystemHost};
use pyo3::exceptions::{PyRecursionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::{self, Failure};
use crate::functions::{self, Signature};
use crate::goals::{KnownGoals, Values};
use crate::handles::Handles;
use crate::pool::{Access, Pool, Refusal};
use crate::query::Query;
use crate::run::{self, Run, Scope};
use crate::streams::Standard;
use crate::{classes, lock};

/// Functions and their queries nest no deeper, since each level takes Rust's stack and a copy of the engine.
const DEEPEST: usize = 64;

/// A pool, and the texts that have been read with its operators and flags.
pub struct Program {
    pub pool: Pool,
    pub goals: Mutex<KnownGoals>,
}

impl Program {
    fn new(pool: Pool) -> Arc<Self> {
        Arc::new(Self { pool, goals: Mutex::default() })
    }
}

/// A Prolog program and the machine that runs it. Engines share nothing, and release the GIL while they work.
#[pyclass(module = "grevy", frozen, weakref)]
pub struct Engine {
    program: Arc<Program>,
    /// By [`Standard`].
    files: Mutex<[Option<Py<PyAny>>; 3]>,
    pub handles: Handles,
    pub cancellations: AtomicU64,
    pub is_sandbox: bool,
}

/// What some work on a whole engine does to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    /// It changes predicates, and runs no Prolog.
    Update,
    Load,
}

pub fn new_engine() -> grevy::Engine {
    grevy::Engine::with_host(Arc::new(SystemHost::new().with_interrupts(run::is_interrupted)))
}

pub fn limits_of(limits: &Bound<'_, PyAny>) -> PyResult<Limits> {
    if !limits.is_instance(classes::limits(limits.py())?)? {
        return Err(PyTypeError::new_err(format!(
            "limits must be a Limits, not `{}`",
            limits.get_type().name()?
        )));
    }
    let count = |name| limits.getattr(name)?.extract::<Option<u64>>();
    let bytes = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
    let mut own = Limits::default();
    own = count("inferences")?.map_or(own, |count| own.inferences(count));
    own = count("fuel")?.map_or(own, |count| own.fuel(count));
    own = count("memory")?.map_or(own, |count| own.memory(bytes(count)));
    own = count("output")?.map_or(own, |count| own.output(bytes(count)));
    let seconds = limits.getattr("time")?.extract::<Option<f64>>()?;
    Ok(seconds.map_or(own, |seconds| own.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))))
}

impl Engine {
    /// What serves this thread: inside a registered function, a copy of the engine as its caller has it.
    pub fn program(&self) -> PyResult<Arc<Program>> {
        let Some((run, depth)) = Run::of(self) else { return Ok(Arc::clone(&self.program)) };
        let (Some((scope, outer)), Some(key)) = (&run.work, run.key.get()) else {
            return Ok(Arc::clone(&self.program));
        };
        if depth >= DEEPEST {
            return Err(PyRecursionError::new_err(format!(
                "queries and functions are nested over {DEEPEST} deep"
            )));
        }
        let known = lock(&scope.objects).inner.clone();
        Ok(match (outer.pool.inner(key, known.as_ref().map(|it| it.0)), known) {
            (Some((revision, Some(pool))), _) => {
                let program = Program::new(pool);
                lock(&scope.objects).inner = Some((revision, Arc::clone(&program)));
                program
            }
            (Some(_), Some((_, program))) => program,
            _ => Arc::clone(outer),
        })
    }

    pub fn file(&self, py: Python<'_>, stream: Standard) -> Option<Py<PyAny>> {
        lock(&self.files)[stream as usize].as_ref().map(|file| file.clone_ref(py))
    }

    /// Does some work on a current Rust engine, without the GIL.
    pub fn work<T: Send>(
        this: &Bound<'_, Self>,
        program: &Arc<Program>,
        effect: Effect,
        action: impl FnOnce(&mut grevy::Engine) -> grevy::Result<T> + Send,
    ) -> PyResult<T> {
        let (py, scope) = (this.py(), Scope::new(this, None));
        // Only a function can let another thread in while a load is under way, and each function has a handle.
        let is_atomic = effect == Effect::Load && this.get().handles.is_used();
        let work = |run: &Run| -> Result<T, Failure> {
            if effect != Effect::None && program.pool.is_inner() {
                return Err(Refusal::InsideFunction.into());
            }
            let (lease, mut engine) =
                program.pool.lease(if is_atomic { Access::Atomic } else { Access::Open })?;
            run.key.set(Some(lease.key()));
            let result = action(&mut engine).map_err(|error| Failure::at(engine.explain(&error), error));
            lease.finish(engine, effect != Effect::Load)?;
            result
        };
        let (result, pending) = py.detach(|| Run::enter(Some((&scope, program)), work));
        let result = pending.map_or_else(|| result.map_err(|failure| failure.raise(py, &scope)), Err);
        Query::close_abandoned(this, program);
        this.get().handles.release_unused();
        result
    }

    fn load<'py>(
        this: &Bound<'py, Self>,
        load: impl FnOnce(&mut grevy::Engine) -> grevy::Result<Vec<Diagnostic>> + Send,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        errors::diagnostics(this.py(), &Self::work(this, &this.get().program()?, Effect::Load, load)?)
    }

    fn update<T: Send>(
        this: &Bound<'_, Self>,
        clause: &Bound<'_, PyAny>,
        values: Option<&Bound<'_, PyDict>>,
        update: impl FnOnce(&mut grevy::Engine, grevy::Term) -> grevy::Result<T> + Send,
    ) -> PyResult<T> {
        let (program, mut values) = (this.get().program()?, Values::new(values)?);
        let clause = values.clause(this, &program, clause)?;
        values.check_used()?;
        Self::work(this, &program, Effect::Update, |engine| update(engine, clause))
    }

    /// Another Python engine, around a Rust engine that is made from this one's.
    fn derive(
        this: &Bound<'_, Self>,
        is_sandbox: bool,
        make: impl FnOnce(&mut grevy::Engine) -> grevy::Result<grevy::Engine> + Send,
    ) -> PyResult<Self> {
        let (py, own, program) = (this.py(), this.get(), this.get().program()?);
        let engine = Self::work(this, &program, Effect::None, make)?;
        let files = lock(&own.files).each_ref().map(|file| file.as_ref().map(|file| file.clone_ref(py)));
        Ok(Self {
            program: Program::new(Pool::new(engine, own.program.pool.seed())),
            files: Mutex::new(files),
            handles: own.handles.copy(py),
            cancellations: AtomicU64::new(0),
            is_sandbox,
        })
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (
        *, limits = None, seed = None, iso = false, jit = true, system_access = false,
        input = None, output = None, error_output = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        limits: Option<&Bound<'_, PyAny>>,
        seed: Option<u64>,
        iso: bool,
        jit: bool,
        system_access: bool,
        input: Option<Bound<'_, PyAny>>,
        output: Option<Bound<'_, PyAny>>,
        error_output: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let files = [
            checked_file("input", input, "readline")?,
            checked_file("output", output, "write")?,
            checked_file("error_output", error_output, "write")?,
        ];
        let mut engine = new_engine();
        engine.set_limits(limits.map(limits_of).transpose()?.unwrap_or_default());
        seed.into_iter().for_each(|seed| engine.set_seed(seed));
        engine.set_iso(iso);
        engine.set_jit(jit);
        engine.set_system_access(system_access);
        Ok(Self {
            program: Program::new(Pool::new(engine, seed)),
            files: Mutex::new(files),
            handles: Handles::default(),
            cancellations: AtomicU64::new(0),
            is_sandbox: false,
        })
    }

    /// Loads the text of a program, all or nothing, and returns its warnings.
    ///
    /// Loading under the same name again replaces all that the earlier text gave.
    #[pyo3(signature = (program, /, *, name = None))]
    fn consult<'py>(
        this: &Bound<'py, Self>,
        program: &str,
        name: Option<&str>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        Self::load(this, |engine| match name {
            Some(name) => engine.consult_reader(name, program.as_bytes()),
            None => engine.consult_str(program),
        })
    }

    /// As `consult`, from a file. Loading it again replaces all that it gave.
    #[pyo3(signature = (path, /))]
    fn consult_file<'py>(this: &Bound<'py, Self>, path: PathBuf) -> PyResult<Vec<Bound<'py, PyAny>>> {
        Self::load(this, |engine| engine.consult_file(path))
    }

    /// A lazy iterator over the answers of a goal. Keywords that start with a capital give its variables their values.
    #[pyo3(signature = (goal, /, *, assume = None, isolated = false, limits = None, output = None, **values))]
    fn query(
        this: &Bound<'_, Self>,
        goal: &Bound<'_, PyAny>,
        assume: Option<&Bound<'_, PyAny>>,
        isolated: bool,
        limits: Option<&Bound<'_, PyAny>>,
        output: Option<Bound<'_, PyAny>>,
        values: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Query> {
        let (limits, output) = (limits.map(limits_of).transpose()?, checked_file("output", output, "write")?);
        Query::new(this, goal, Values::new(values)?, assume, isolated, limits, output)
    }

    /// Adds a fact or a rule after the others of its predicate.
    #[pyo3(signature = (clause, /, **values))]
    fn assertz(
        this: &Bound<'_, Self>,
        clause: &Bound<'_, PyAny>,
        values: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        Self::update(this, clause, values, |engine, clause| engine.assert(clause))
    }

    /// Removes every clause that unifies with this one, and says how many there were.
    #[pyo3(signature = (clause, /, **values))]
    fn retract(
        this: &Bound<'_, Self>,
        clause: &Bound<'_, PyAny>,
        values: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<usize> {
        Self::update(this, clause, values, |engine, clause| engine.retract(clause))
    }

    /// Makes a function or a generator a predicate. It gets the first `inputs` arguments, by default as many as it
    /// requires, and its result is unified with the `outputs` that follow.
    #[pyo3(signature = (name, function, /, *, inputs = None, outputs = 1))]
    fn register(
        this: &Bound<'_, Self>,
        name: &str,
        function: Bound<'_, PyAny>,
        inputs: Option<usize>,
        outputs: usize,
    ) -> PyResult<()> {
        let count = this.py().import("grevy._functions")?.getattr("count_inputs")?;
        let (inputs, own): (usize, _) = (count.call1((&function, inputs))?.extract()?, this.get());
        let indicator: Arc<str> = format!("{name}/{}", inputs.saturating_add(outputs)).into();
        let signature = Signature { function: own.handles.handle(function).into(), indicator, outputs };
        let predicate = move |arguments| Ok(functions::answers(signature.clone(), arguments));
        Self::work(this, &own.program()?, Effect::Update, |engine| {
            engine.register_with_arity(name, inputs, outputs, predicate)
        })
    }

    /// An independent engine with the same program, functions and settings. It is cheap, however large the program is.
    fn copy(this: &Bound<'_, Self>) -> PyResult<Self> {
        Self::derive(this, this.get().is_sandbox, |engine| Ok(engine.clone()))
    }

    fn __copy__(this: &Bound<'_, Self>) -> PyResult<Self> {
        Self::copy(this)
    }

    /// A copy for a program that nobody has read: it has every limit and no files, this engine's predicates are frozen
    /// in it, and its queries leave nothing behind.
    ///
    /// `allow` names the only predicates of the library and the host that may be called, and `writable` those that
    /// stay open to change.
    #[pyo3(signature = (*, limits = None, allow = None, writable = None))]
    fn sandbox(
        this: &Bound<'_, Self>,
        limits: Option<&Bound<'_, PyAny>>,
        allow: Option<&Bound<'_, PyAny>>,
        writable: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut options =
            SandboxOptions::default().limits(limits.map(limits_of).transpose()?.unwrap_or_default());
        if let Some(names) = allow {
            options = options.allow(indicators("allow", names)?);
        }
        if let Some(names) = writable {
            options = options.writable(indicators("writable", names)?);
        }
        let sandbox = Self::derive(this, true, |engine| Ok(engine.sandbox_with(&options)?.engine()))?;
        // A read of the host's input could wait past any limit.
        lock(&sandbox.files)[Standard::Input as usize] = None;
        Ok(sandbox)
    }

    /// Stops the queries and the loads that other threads are running on this engine, with `CancelledError`.
    fn cancel(&self) {
        self.cancellations.fetch_add(1, Ordering::Relaxed);
    }

    /// Writes out what the program's open files still hold.
    fn flush(this: &Bound<'_, Self>) -> PyResult<()> {
        Self::work(this, &this.get().program()?, Effect::None, grevy::Engine::flush)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        lock(&self.files).iter().flatten().try_for_each(|object| visit.call(object))?;
        self.handles.traverse(&visit)
    }

    fn __clear__(&self) {
        // Dropping an object can run Python code, so the lock is freed first.
        let files = std::mem::take(&mut *lock(&self.files));
        drop(files);
        self.handles.clear();
    }
}

fn checked_file(option: &str, file: Option<Bound<'_, PyAny>>, method: &str) -> PyResult<Option<Py<PyAny>>> {
    match file {
        Some(file) if !file.hasattr(method)? => {
            Err(PyTypeError::new_err(format!("{option} must be a text file, with a method `{method}`")))
        }
        file => Ok(file.map(Bound::unbind)),
    }
}

fn indicators(option: &str, names: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if names.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(format!("{option} must be a list of texts, such as ['member/2']")));
    }
    names.try_iter()?.map(|name| name?.extract()).collect()
}
