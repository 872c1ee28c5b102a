//! What a native predicate sees of its engine, and running the host's code so that it cannot harm the machine.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::mailbox::Mailbox;
use super::originals::{Copies, Moved};
use super::outputs::Delivered;
use super::{Caller, Error, Result, loans};
use crate::machine::{Dependency, Machine, Outcome, SavedState, State};
use crate::term::{Fallible, Fault, HeapIndex, Importer, STEPS_PER_FUEL, Store, Term, TermRef};

/// The values that the host has handed to the open query.
#[derive(Default)]
pub(super) struct HostData(pub Vec<Box<dyn Any + Send>>);

impl State for HostData {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn end_query(&mut self, _: &mut Store) {
        self.0.clear();
    }
}

/// A native predicate's view of the engine. A closure gets it by taking `&mut Context` first.
///
/// ```
/// use grevy::{Context, Engine};
///
/// struct Session { user: String }
///
/// let mut engine = Engine::new();
/// engine.register("current_user", |context: &mut Context| context.data::<Session>().map(|s| s.user.clone()))?;
/// let query = engine.query("current_user(ann)")?.data(Session { user: "ann".into() });
/// assert!(query.succeeds()?);
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct Context<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) call: &'a mut CallState,
}

/// What one entry into the host's code has to remember.
#[derive(Default)]
pub(super) struct CallState {
    /// The position of the first output argument.
    pub inputs: usize,
    pub is_last_answer: bool,
    /// The bytes that the parameters have taken.
    pub copied: usize,
    pub moved: Moved,
    /// Present once the predicate has been a future.
    pub copies: Option<Box<Copies>>,
    /// Present once the closure has taken a [`Caller`].
    pub mailbox: Option<Arc<Mailbox>>,
}

impl CallState {
    #[inline]
    pub fn new(inputs: usize) -> Self {
        Self { inputs, ..Self::default() }
    }
}

impl Context<'_> {
    /// The argument at `position`, from 0, without a copy. Output arguments can be read too.
    pub fn argument(&self, position: usize) -> Option<TermRef<'_>> {
        (position < self.machine.arity()).then(|| self.machine.store.view(self.machine.argument(position)))
    }

    /// The value of this type that was given to [`Query::data`](crate::Query::data) or lent with
    /// [`Query::lend`](crate::Query::lend). A loan comes first, and otherwise the latest.
    ///
    /// A table whose answers have depended on this call is dropped when the query ends.
    pub fn data<T: Any>(&mut self) -> Option<&mut T> {
        self.machine.note_use(Dependency::HostData);
        if loans::borrowed_mut::<T>(self.machine).is_some() {
            return loans::borrowed_mut(self.machine);
        }
        self.machine.state::<HostData>().0.0.iter_mut().rev().find_map(|value| (**value).downcast_mut())
    }

    /// As [`Context::data`], for reading. It also finds what was lent with [`Query::lend_shared`](crate::Query::lend_shared).
    pub fn shared_data<T: Any>(&mut self) -> Option<&T> {
        self.machine.note_use(Dependency::HostData);
        let given = || {
            self.machine
                .existing_state::<HostData>()?
                .0
                .iter()
                .rev()
                .find_map(|value| (**value).downcast_ref())
        };
        loans::borrowed(self.machine).or_else(given)
    }

    /// An error if the query has been cancelled or has run out of time or fuel. Long work should ask every millisecond or so.
    pub fn check(&self) -> Result<()> {
        self.machine.store.budget.stop().map_or(Ok(()), |stop| Err(stop.into()))
    }

    /// Spends some of the query's [fuel](crate::Limits::fuel), a unit for about as much work as an inference, and then checks.
    pub fn spend(&self, fuel: u64) -> Result<()> {
        self.machine
            .store
            .budget
            .charge(fuel.saturating_mul(STEPS_PER_FUEL).try_into().unwrap_or(usize::MAX));
        self.check()
    }

    /// As [`Context::check`], and an error too if a value of this many bytes would not fit under the memory limit.
    pub(crate) fn check_with_room(&self, bytes: usize) -> Result<()> {
        if bytes > self.machine.store.memory_limit { Err(Error::MemoryLimit) } else { self.check() }
    }

    /// Reports a solver's work, which `time/1` shows beside the inferences.
    pub fn add_work(&mut self, guesses: u64, propagations: u64) {
        let work = &mut self.machine.work;
        (work.guesses, work.propagations) =
            (work.guesses.saturating_add(guesses), work.propagations.saturating_add(propagations));
    }

    /// Within [`Answers::from_fn`](crate::Answers::from_fn) or `from_async`, says that no answer follows the one that is
    /// about to be given, so it leaves no choicepoint.
    pub fn mark_last_answer(&mut self) {
        self.call.is_last_answer = true;
    }

    /// The next number from the engine's generator, which follows the engine's seed.
    pub fn random(&mut self) -> u64 {
        rand::Rng::next_u64(&mut self.machine.env.random)
    }

    /// Writes to the current output stream.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let m = &mut *self.machine;
        m.env.streams.write(&mut m.store, None, text).map_err(|fault| Error::from_fault(m, fault))
    }

    pub(super) fn caller(&mut self) -> Caller {
        Caller(Arc::clone(self.call.mailbox.get_or_insert_default()))
    }

    pub(super) fn unify_outputs(&mut self, outputs: &[Term]) -> Result<Delivered> {
        let (m, CallState { inputs, moved, copies, .. }) = (&mut *self.machine, &*self.call);
        let held = copies.as_ref().map(|copies| (copies, m.argument(m.arity())));
        let original =
            |store: &Store, export_id, cell: HeapIndex| match store.export.id.get() == Some(export_id) {
                true => Some(store.cells().at(cell)),
                false => held
                    .and_then(|(copies, held)| copies.original(store, held, export_id, cell))
                    .or_else(|| moved.get(&(export_id, cell)).copied()),
            };
        let mut importer = Importer::returning_to(&original);
        for (position, output) in (*inputs..).zip(outputs) {
            let output = importer.import(&mut m.store, output);
            Error::of_import(&importer)?;
            if !m.unify(m.argument(position), output) {
                return Ok(Delivered(Outcome::False));
            }
        }
        Ok(Delivered(Outcome::True))
    }
}

/// Drops a host's value without letting a panic into the machine.
pub(super) struct DropGuard<T>(pub Option<T>);

impl<T> Drop for DropGuard<T> {
    fn drop(&mut self) {
        let _ = catch_unwind(AssertUnwindSafe(|| self.0 = None));
    }
}

/// Runs the host's code. A panic becomes a Prolog error: a `Context` cannot leave the machine half changed.
pub(super) fn contained<T>(
    m: &mut Machine,
    call: &mut CallState,
    host: impl FnOnce(&mut Context<'_>) -> Result<T>,
) -> Fallible<T> {
    m.store.export.id.set(None);
    let mut context = Context { machine: m, call };
    let result = catch_unwind(AssertUnwindSafe(|| host(&mut context)));
    // No future has taken it over, so nothing would serve it.
    if let Some(mailbox) = call.mailbox.take() {
        mailbox.close();
    }
    match result {
        Ok(result) => result.map_err(|error| error.into_fault(m)),
        Err(panic) => {
            m.store.export.room.set(None);
            let text =
                panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
            let message = format!("the native predicate panicked: {}", text.unwrap_or("no message"));
            Err(Fault::error("system_error", &[], None).with_message(message))
        }
    }
}
