//! The Rust engines behind one Python engine.
//!
//! A Rust engine has one open query, and Python wants many: in nested loops, in threads, and inside registered functions.
//! So work that finds every engine taken gets a copy of one. All idle engines are *current*: they hold the same
//! program. An engine that changes the program becomes the only current one, and an open query on any other goes on
//! with the program as it was. If such a query then makes a change of its own, that is refused, so none is ever lost
//! in silence.
//!
//! Work that may change the program takes turns. Nothing here touches Python, and nothing waits for a turn with the GIL.

#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use grevy::{Context, Engine, Limits, OwnedQuery};
use slab::Slab;

use crate::{lock, run, streams};

const MOST_IDLE: usize = 16;
/// How often a thread that waits for its turn looks for an interrupt.
const WAKE_UP: Duration = Duration::from_millis(20);
/// A Python function that has run for this long may be waiting for the very thread that waits for it, and so loses its turn.
const PATIENCE: Duration = Duration::from_millis(250);

/// Why work cannot start, or its changes cannot be kept.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    /// This thread is already running the engine, and not in a registered function.
    Reentered,
    Interrupted,
    /// The program has been changed by other work since this began.
    Conflict,
    /// The work was started by a registered function, and its caller could not see a change.
    InsideFunction,
    /// A panic has lost the only current engine.
    Crashed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Its changes are kept, and others may see them before it ends.
    Open,
    /// Its changes are kept or undone as a whole, at its end.
    Atomic,
    /// Its changes are undone, so it need not wait for a turn.
    Isolated,
    /// It runs in a clone that is thrown away, as each request of a sandbox does.
    Disposable,
}

impl Access {
    fn keeps_changes(self) -> bool {
        matches!(self, Self::Open | Self::Atomic)
    }
}

/// The context of a registered function that is running. The function's own thread leaves it alone until it is taken back.
struct LentContext(NonNull<Context<'static>>);

// SAFETY: it is used only to copy the engine and to read its revision, under the pool's lock, and an engine is `Send`.
unsafe impl Send for LentContext {}

#[expect(clippy::large_enum_variant, reason = "there are few, and a box would be made for every answer")]
enum Place {
    Running,
    Paused {
        query: OwnedQuery,
        is_abandoned: bool,
    },
    /// With the number of the call.
    InFunction(LentContext, u64),
}

/// An engine that is in use.
struct Tenancy {
    access: Access,
    /// The pool's epoch when this engine was last current, and its own revision then.
    epoch: u64,
    revision: u64,
    /// Whether it is the engine that made the latest change, which has the program's open files.
    is_first: bool,
    place: Place,
}

impl Tenancy {
    fn context(&mut self) -> Option<&mut Context<'static>> {
        // SAFETY: `Pool::lend` holds the exclusive borrow that this came from, until it has taken the pointer back under the lock.
        if let Place::InFunction(context, _) = &mut self.place {
            Some(unsafe { context.0.as_mut() })
        } else {
            None
        }
    }
}

#[derive(Default)]
struct State {
    /// Counts the changes of the program.
    epoch: u64,
    /// The one that is to be used next is last, with whether it [is first](Tenancy::is_first).
    idle: Vec<(Engine, bool)>,
    tenancies: Slab<Tenancy>,
    /// The tenancy that may change the program now.
    turn: Option<(usize, ThreadId)>,
    waiters: usize,
    /// Counts the calls of functions, and the copies.
    serial: u64,
    /// Engines that are no longer current. Dropping one can write, so it waits until the lock is free.
    stale: Vec<(Engine, bool)>,
}

pub struct Pool {
    state: Mutex<State>,
    freed: Condvar,
    limits: Limits,
    seed: Option<u64>,
    /// Whether it serves the queries that a registered function makes.
    is_inner: bool,
    /// Counts the changes that may have altered how text is read.
    syntax_epoch: AtomicU64,
}

/// The use of an engine by a thread. If it is dropped, the engine is taken to be lost.
pub struct Lease<'a> {
    pool: &'a Pool,
    key: usize,
}

fn this_thread() -> ThreadId {
    thread_local!(static ID: ThreadId = thread::current().id());
    ID.with(|id| *id)
}

impl State {
    fn is_source(&self, tenancy: &Tenancy) -> bool {
        tenancy.access == Access::Open && tenancy.epoch == self.epoch
    }

    /// Makes a tenancy's engine the current one, if its revision shows a change.
    fn keep_changes(&mut self, key: usize, revision: u64) -> Result<bool, Refusal> {
        let tenancy = &mut self.tenancies[key];
        if !tenancy.access.keeps_changes() || tenancy.revision == revision {
            return Ok(false);
        } else if tenancy.epoch != self.epoch {
            return Err(Refusal::Conflict);
        }
        self.epoch += 1;
        (tenancy.epoch, tenancy.revision, tenancy.is_first) = (self.epoch, revision, true);
        self.stale.append(&mut self.idle);
        Ok(true)
    }
}

impl Pool {
    pub fn new(mut engine: Engine, seed: Option<u64>) -> Self {
        streams::connect(&mut engine);
        let (limits, state) = (engine.limits(), State { idle: vec![(engine, true)], ..State::default() });
        let (freed, syntax_epoch) = Default::default();
        Self { state: Mutex::new(state), freed, limits, seed, is_inner: false, syntax_epoch }
    }

    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    pub fn is_inner(&self) -> bool {
        self.is_inner
    }

    pub fn syntax_epoch(&self) -> u64 {
        self.syntax_epoch.load(Ordering::Relaxed)
    }

    /// Gives a copy what it lacks. With a seed it gets numbers of its own, which are still the same on every run.
    fn equip(&self, state: &mut State, mut copy: Engine) -> Engine {
        state.serial += 1;
        streams::connect(&mut copy);
        if let Some(seed) = self.seed {
            copy.set_seed(seed ^ state.serial.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        }
        copy
    }

    fn keep_changes(&self, state: &mut State, key: usize, revision: u64) -> Result<(), Refusal> {
        if state.keep_changes(key, revision)? {
            self.syntax_epoch.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Lets others see what a query has changed before it called a function, unless it is too late for that.
    fn publish(&self, state: &mut State, key: usize) {
        let tenancy = &mut state.tenancies[key];
        if tenancy.access == Access::Open
            && let Some(revision) = tenancy.context().map(|it| it.revision())
        {
            // The query itself is told of a conflict, when its step ends.
            let _ = self.keep_changes(state, key, revision);
        }
    }

    /// A current engine: an idle one, or else a copy of one that is not running.
    fn take_engine(&self, state: &mut State) -> Option<(Engine, bool)> {
        if let Some(idle) = state.idle.pop() {
            return Some(idle);
        }
        let is_still = |own: &Tenancy| state.is_source(own) && !matches!(own.place, Place::Running);
        let (key, _) = state.tenancies.iter().find(|(_, own)| is_still(own))?;
        self.publish(state, key);
        let copy = match &mut state.tenancies[key] {
            Tenancy { place: Place::Paused { query, .. }, .. } => query.copy_engine(),
            tenancy => tenancy.context()?.copy_engine(self.limits),
        };
        Some((self.equip(state, copy), false))
    }

    fn wait<'a>(&'a self, mut state: MutexGuard<'a, State>) -> Result<MutexGuard<'a, State>, Refusal> {
        state.waiters += 1;
        drop(self.freed.wait_timeout(state, WAKE_UP).unwrap_or_else(PoisonError::into_inner));
        let is_interrupted = run::is_interrupted();
        let mut state = lock(&self.state);
        state.waiters -= 1;
        if is_interrupted { Err(Refusal::Interrupted) } else { Ok(state) }
    }

    /// Waits until nobody has the turn.
    fn await_turn<'a>(&'a self, mut state: MutexGuard<'a, State>) -> Result<MutexGuard<'a, State>, Refusal> {
        let mut watched: Option<(u64, Instant)> = None;
        while let Some((key, thread)) = state.turn {
            let is_own = thread == this_thread();
            match state.tenancies[key].place {
                Place::InFunction(_, call) => {
                    let (_, since) =
                        *watched.insert(watched.filter(|it| it.0 == call).unwrap_or((call, Instant::now())));
                    if is_own || since.elapsed() >= PATIENCE {
                        self.publish(&mut state, key);
                        state.turn = None;
                        break;
                    }
                }
                _ if is_own => return Err(Refusal::Reentered),
                _ => {}
            }
            state = self.wait(state)?;
        }
        Ok(state)
    }

    /// Ends a tenancy's turn, if it has it, and frees the lock.
    fn leave(&self, mut state: MutexGuard<'_, State>, key: usize) {
        state.turn.take_if(|(holder, _)| *holder == key);
        if state.waiters > 0 {
            self.freed.notify_all();
        }
        let stale = std::mem::take(&mut state.stale);
        drop(state);
        drop(stale);
    }

    pub fn lease(&self, access: Access) -> Result<(Lease<'_>, Engine), Refusal> {
        let mut state = lock(&self.state);
        let (mut engine, mut is_first) = loop {
            if access.keeps_changes() {
                state = self.await_turn(state)?;
            }
            if let Some(found) = self.take_engine(&mut state) {
                break found;
            } else if !state.tenancies.iter().any(|(_, own)| state.is_source(own)) {
                return Err(Refusal::Crashed);
            } else if state.turn.is_some_and(|(_, thread)| thread == this_thread()) {
                return Err(Refusal::Reentered);
            }
            state = self.wait(state)?;
        };
        if access == Access::Disposable {
            let mut clone = engine.clone();
            streams::connect(&mut clone);
            state.idle.push((std::mem::replace(&mut engine, clone), std::mem::take(&mut is_first)));
        }
        // There must always be an engine to copy, and this one will have changes that others may not see.
        let is_hidden = access != Access::Open || self.is_inner;
        if is_hidden && state.idle.is_empty() {
            let spare = self.equip(&mut state, engine.clone());
            state.idle.push((spare, false));
        }
        let (epoch, revision) = (state.epoch, engine.revision());
        let key =
            state.tenancies.insert(Tenancy { access, epoch, revision, is_first, place: Place::Running });
        if access.keeps_changes() {
            state.turn = Some((key, this_thread()));
        }
        Ok((Lease { pool: self, key }, engine))
    }

    fn needs_turn(state: &State, key: usize) -> bool {
        let tenancy = &state.tenancies[key];
        tenancy.access.keeps_changes() && tenancy.epoch == state.epoch
    }

    /// Takes up a query that [`Lease::pause`] has left.
    pub fn resume(&self, key: usize) -> Result<(Lease<'_>, OwnedQuery), Refusal> {
        let mut state = lock(&self.state);
        if Self::needs_turn(&state, key) {
            state = self.await_turn(state)?;
        }
        Ok(self.take_up(&mut state, key))
    }

    fn take_up(&self, state: &mut State, key: usize) -> (Lease<'_>, OwnedQuery) {
        if Self::needs_turn(state, key) {
            state.turn = Some((key, this_thread()));
        }
        match std::mem::replace(&mut state.tenancies[key].place, Place::Running) {
            Place::Paused { query, .. } => (Lease { pool: self, key }, query),
            _ => unreachable!("only the holder of its key resumes a query"),
        }
    }

    /// Gives up a paused query without waiting. [`Pool::take_abandoned`] then has it, as soon as it can run.
    pub fn abandon(&self, key: usize) {
        if let Place::Paused { is_abandoned, .. } = &mut lock(&self.state).tenancies[key].place {
            *is_abandoned = true;
        }
    }

    /// Takes up a paused query if it can run at once, and otherwise abandons it.
    pub fn resume_or_abandon(&self, key: usize) -> Option<(Lease<'_>, OwnedQuery)> {
        let mut state = lock(&self.state);
        if state.turn.is_none() || !Self::needs_turn(&state, key) {
            return Some(self.take_up(&mut state, key));
        }
        drop(state);
        self.abandon(key);
        None
    }

    pub fn take_abandoned(&self) -> Option<(Lease<'_>, OwnedQuery)> {
        let mut state = lock(&self.state);
        let is_ready = |&(key, own): &(usize, &Tenancy)| {
            matches!(own.place, Place::Paused { is_abandoned: true, .. })
                && (state.turn.is_none() || !Self::needs_turn(&state, key))
        };
        let (key, _) = state.tenancies.iter().find(is_ready)?;
        Some(self.take_up(&mut state, key))
    }

    /// If a tenancy is in a function, its revision and a pool for that function's queries. `known` serves while it is fresh.
    pub fn inner(&self, key: usize, known: Option<u64>) -> Option<(u64, Option<Self>)> {
        let mut state = lock(&self.state);
        let context = state.tenancies.get_mut(key)?.context()?;
        let revision = context.revision();
        let copy = (known != Some(revision)).then(|| context.copy_engine(self.limits));
        let copy = copy.map(|copy| self.equip(&mut state, copy));
        let seed = self.seed.map(|seed| seed.wrapping_add(state.serial));
        drop(state);
        Some((revision, copy.map(|copy| Self { is_inner: true, ..Self::new(copy, seed) })))
    }

    /// Lets others copy the engine of a tenancy while `function` runs. The caller holds that tenancy's lease.
    pub fn lend<T>(&self, key: usize, context: &mut Context<'_>, function: impl FnOnce() -> T) -> T {
        struct Loan<'a>(&'a Pool, usize);

        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                let Self(pool, key) = *self;
                let mut state = lock(&pool.state);
                if Pool::needs_turn(&state, key) && state.turn.is_none_or(|(holder, _)| holder != key) {
                    // An interrupt stays pending, and ends the query at its next check.
                    state = pool.await_turn(state).unwrap_or_else(|_| lock(&pool.state));
                    if state.turn.is_none() {
                        state.turn = Some((key, this_thread()));
                    }
                }
                state.tenancies[key].place = Place::Running;
            }
        }

        let mut state = lock(&self.state);
        state.serial += 1;
        state.tenancies[key].place =
            Place::InFunction(LentContext(NonNull::from(context).cast()), state.serial);
        drop(state);
        let _loan = Loan(self, key);
        function()
    }
}

impl Lease<'_> {
    pub fn key(&self) -> usize {
        self.key
    }

    fn settle(&self, state: &mut State, revision: u64) -> Result<(), Refusal> {
        let tenancy = &state.tenancies[self.key];
        if self.pool.is_inner && tenancy.access.keeps_changes() && tenancy.revision != revision {
            return Err(Refusal::InsideFunction);
        }
        self.pool.keep_changes(state, self.key, revision)
    }

    /// Leaves a query open, under the key that this gives. If its changes cannot be kept, it is dropped with them.
    pub fn pause(self, query: OwnedQuery) -> Result<usize, Refusal> {
        let (pool, key) = (self.pool, self.key);
        let mut state = lock(&pool.state);
        if let Err(refusal) = self.settle(&mut state, query.revision()) {
            drop(state);
            drop(query);
            return Err(refusal);
        }
        std::mem::forget(self);
        state.tenancies[key].place = Place::Paused { query, is_abandoned: false };
        pool.leave(state, key);
        Ok(key)
    }

    /// Gives the engine back. With `reads_the_same`, its changes have not altered how text is read.
    pub fn finish(self, engine: Engine, reads_the_same: bool) -> Result<(), Refusal> {
        let (pool, key) = (self.pool, self.key);
        let mut state = lock(&pool.state);
        let settled = match reads_the_same {
            true => state.keep_changes(key, engine.revision()).map(drop),
            false => self.settle(&mut state, engine.revision()),
        };
        std::mem::forget(self);
        let Tenancy { access, epoch, is_first, .. } = state.tenancies.remove(key);
        let is_current = settled.is_ok() && epoch == state.epoch && access != Access::Disposable;
        if !is_current || !is_first && state.idle.len() >= MOST_IDLE {
            state.stale.push((engine, is_first));
        } else {
            let place = state.idle.len() - usize::from(state.idle.last().is_some_and(|last| last.1));
            state.idle.insert(place, (engine, is_first));
        }
        pool.leave(state, key);
        settled
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        state.tenancies.remove(self.key);
        self.pool.leave(state, self.key);
    }
}
