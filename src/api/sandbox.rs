//! The sandbox: an engine for a program that nobody has read.
//!
//! Each request runs in a clone that is thrown away, so it starts from the same state as any other, compiled code included.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{CancelHandle, Engine, Error, Limits, Prepared, Query, Result};
use crate::database::Definition;
use crate::machine::Machine;
use crate::syntax::Diagnostic;
use crate::term::{Functor, Term};

const FUEL: u64 = 50_000_000;
const TIME: Duration = Duration::from_secs(5);
/// Besides what the host's program takes.
const MEMORY: usize = 128 << 20;
const OUTPUT: usize = 1 << 20;

/// What [`Engine::sandbox_with`] does differently from [`Engine::sandbox`].
///
/// A predicate is given as `name/arity`, as `name//arity` for a grammar rule, or as `name` for all its arities.
#[derive(Clone, Debug, Default)]
pub struct SandboxOptions {
    limits: Limits,
    allowed: Option<Vec<String>>,
    writable: Vec<String>,
}

impl SandboxOptions {
    /// Sets the limits that `limits` names. The others stay the sandbox's.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.or(self.limits), ..self }
    }

    /// Lets the program call only these of the library's and the host's predicates, besides control, unification,
    /// comparison, type tests and arithmetic. The host's own rules still call what they like.
    #[must_use]
    pub fn allow(mut self, predicates: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.allowed.get_or_insert_default().extend(predicates.into_iter().map(Into::into));
        self
    }

    /// Leaves these predicates open to change, by the program and by the host's rules.
    #[must_use]
    pub fn writable(mut self, predicates: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.writable.extend(predicates.into_iter().map(Into::into));
        self
    }
}

/// The predicates of the library and the program that some indicators name. Their atoms are pinned.
fn named_by(m: &mut Machine, indicators: &[String]) -> Result<FxHashSet<Functor>> {
    let mut all = FxHashSet::default();
    for indicator in indicators {
        let parts = |separator, hidden: usize| {
            let (name, arity) = indicator.rsplit_once(separator).filter(|(name, _)| !name.is_empty())?;
            Some((name, Some(arity.trim().parse::<usize>().ok()?.saturating_add(hidden))))
        };
        let (text, wanted) = parts("//", 2).or_else(|| parts("/", 0)).unwrap_or((indicator, None));
        let (name, database) = (m.store.intern(text.trim()), &m.program.database);
        let own = database.ids().map(|id| &database[id]).filter(|predicate| {
            predicate.functor.name() == name && predicate.definition() != Definition::Undefined
        });
        let library = m.catalogue().named(text.trim()).into_iter().filter(|(_, article)| !article.private);
        let arities = own.map(|predicate| predicate.functor.arity()).chain(library.map(|(arity, _)| arity));
        let found = Vec::from_iter(arities.filter(|&arity| wanted.is_none_or(|wanted| wanted == arity)));
        if found.is_empty() {
            let why = "neither the library nor the host has this predicate";
            return Err(Error::domain_error("predicate_indicator", indicator.as_str(), why));
        }
        let name = m.store.atoms.pin(name);
        all.extend(found.into_iter().map(|arity| Functor::new(name, arity)));
    }
    Ok(all)
}

/// What a request has written.
#[derive(Clone, Default)]
struct Captured(Arc<Mutex<Vec<u8>>>);

impl Captured {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An engine for a program that nobody has read. [`Engine::sandbox`] makes one.
///
/// Every limit is set, there are no files, and the host's predicates are frozen. A load lasts, and a query leaves nothing behind.
///
/// ```
/// use grevy::{Engine, Error};
///
/// let mut host = Engine::new();
/// host.consult_str("may(ann, read).")?;
///
/// let mut sandbox = host.sandbox();
/// sandbox.consult_str("greet :- may(Who, _), write(hello(Who)).")?;
/// assert!(sandbox.query("greet")?.succeeds()?);
/// assert_eq!(sandbox.output(), "hello(ann)");
///
/// assert!(sandbox.query("abolish(may/2)")?.succeeds().is_err());
/// assert!(matches!(sandbox.query("sleep(1000)")?.succeeds(), Err(Error::FuelLimit)));
/// # Ok::<(), Error>(())
/// ```
pub struct Sandbox {
    /// What has been loaded. No query runs here.
    program: Engine,
    /// Where the latest query ran.
    latest: Option<Engine>,
    input: Arc<[u8]>,
    output: Captured,
}

impl Engine {
    /// A sandbox that has this engine's program and native predicates. Nothing that happens there changes this engine.
    ///
    /// A query or a load may spend 50 million units of [fuel](Limits::fuel), 5 seconds and 128 MiB of memory, and write 1 MiB.
    /// Where this engine has a lower limit, that holds.
    pub fn sandbox(&self) -> Sandbox {
        self.sandbox_with(&SandboxOptions::default())
            .unwrap_or_else(|_| unreachable!("no predicate is named"))
    }

    /// As [`Engine::sandbox`], with options. It is an error if they name a predicate that does not exist.
    pub fn sandbox_with(&self, options: &SandboxOptions) -> Result<Sandbox> {
        let mut program = self.clone();
        program.set_system_access(false);
        let m = program.machine();
        let writable = named_by(m, &options.writable)?;
        m.freeze(&writable);
        if let Some(allowed) = &options.allowed {
            let allowed = named_by(m, allowed)?;
            m.allow_only(allowed);
        }
        m.env.flags.memory_limit = None;
        let memory = MEMORY.saturating_add(m.store.memory_outside_heap());
        let defaults = Limits::default().fuel(FUEL).time(TIME).memory(memory).output(OUTPUT);
        program.set_limits(options.limits.or(defaults.within(self.limits)));
        Ok(Sandbox { program, latest: None, input: Arc::default(), output: Captured::default() })
    }
}

impl Sandbox {
    /// A clone of the program for one request, for what a sandbox has no method for, such as [`Engine::into_query`]. It has
    /// the sandbox's limits, frozen predicates and input, discards its output, and has a cancel handle of its own.
    pub fn engine(&self) -> Engine {
        let mut engine = self.program.clone();
        engine.set_input(io::Cursor::new(Arc::clone(&self.input)));
        engine
    }

    fn start_request(&mut self) -> &mut Engine {
        self.latest = None;
        self.output = Captured::default();
        let mut engine = self.engine();
        engine.set_output(self.output.clone());
        engine.set_error_output(self.output.clone());
        engine.machine().store.budget.cancelled = Arc::clone(&self.program.machine().store.budget.cancelled);
        self.latest.insert(engine)
    }

    /// As [`Engine::consult_str`]. The program and what its directives have done last for all later requests.
    pub fn consult_str(&mut self, program: &str) -> Result<Vec<Diagnostic>> {
        self.load(|engine| engine.consult_str(program))
    }

    /// As [`Engine::consult_reader`], which takes bytes, and a name for the messages.
    pub fn consult_reader(&mut self, name: &str, reader: impl io::Read) -> Result<Vec<Diagnostic>> {
        self.load(|engine| engine.consult_reader(name, reader))
    }

    fn load(&mut self, load: impl FnOnce(&mut Engine) -> Result<Vec<Diagnostic>>) -> Result<Vec<Diagnostic>> {
        let warnings = load(self.start_request())?;
        self.latest.take().into_iter().for_each(|loaded| self.program = loaded);
        Ok(warnings)
    }

    /// As [`Engine::query`]. [`Query::assume`] may add to a dynamic predicate of the host's.
    pub fn query(&mut self, goal: &str) -> Result<Query<'_>> {
        self.start_request().query(goal)
    }

    /// As [`Engine::run`].
    pub fn run(&mut self, prepared: &Prepared) -> Query<'_> {
        self.start_request().run(prepared)
    }

    /// As [`Engine::query_term`].
    pub fn query_term(&mut self, goal: &Term) -> Query<'_> {
        self.start_request().query_term(goal)
    }

    /// As [`Engine::explain`], for the error of the latest query.
    #[cfg(feature = "teach")]
    pub fn explain(&mut self, error: &Error) -> Diagnostic {
        self.latest.as_mut().map_or_else(|| error.into(), |engine| engine.explain(error))
    }

    /// Sets the text that each request finds on `user_input`.
    pub fn set_input(&mut self, text: &str) {
        self.input = text.as_bytes().into();
    }

    /// What the latest query or load has written to `user_output` and `user_error`.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output.bytes()).into_owned()
    }

    /// A handle that can stop whatever this sandbox is running.
    pub fn cancel_handle(&self) -> CancelHandle {
        self.program.cancel_handle()
    }
}

/// A clone has what has been loaded so far, and is on its own from then on.
impl Clone for Sandbox {
    fn clone(&self) -> Self {
        let (program, input) = (self.program.clone(), Arc::clone(&self.input));
        Self { program, latest: None, input, output: Captured::default() }
    }
}

impl std::fmt::Debug for Sandbox {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Sandbox").field("limits", &self.program.limits).finish_non_exhaustive()
    }
}
