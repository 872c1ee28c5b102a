//! The abstract machine: it runs compiled code, and interprets whatever is not compiled.
//!
//! It never calls itself. A predicate written in Rust that needs a goal run says so in its [`Outcome`], and
//! a [`Supervisor`] hears how the goal fared. So Prolog's depth is never Rust's, and a query can stop, pause
//! or hand over an answer at any point.

mod attachments;
mod bitmap;
mod called;
mod code;
mod collector;
mod constraints;

mod depth;
mod determinism;
mod dynamic;
mod entries;
mod exceptions;
mod fixed;
mod flags;
mod fuel;
mod goals;
mod incident;
mod interpreter;
mod memory;
mod native;
mod occurs;
mod outline;
mod poll;
mod ports;
mod program;
mod query;
mod registers;
mod resolve;

mod savepoint;
mod stack;
mod state;
mod steps;
mod supervisor;

mod tabling;
mod transparent;
mod variants;
mod waking;

use rand_pcg::Pcg64;

use attachments::Attachment;
use code::CodeTable;
pub(crate) use depth::DepthLimit;
pub(crate) use determinism::{Breach, Determinism, DeterminismCheck};
use entries::Entries;
pub(crate) use exceptions::Exception;
pub(crate) use flags::{FlagType, Flags, KeptFlag, ModuleFlags, OccursCheck, Unknown};
use fuel::Fuel;
pub(crate) use incident::{Incident, Spot};
pub(crate) use interpreter::Counting;
use memory::Thresholds;
pub(crate) use native::{Attempt, Native, Outcome};
pub(crate) use outline::Lambda;
pub(crate) use poll::{Limits, Work};
pub(crate) use ports::{Callee, Control, Invocation, Observer, ObserverId, Port, Site, Verdict};
pub(crate) use program::NewClause;
pub(crate) use query::Status;
use registers::Address;
pub(crate) use resolve::Library;
pub(crate) use stack::Barrier;
use stack::{Stack, StackAddress};
pub(crate) use state::{Saved, State, snapshot};
pub(crate) use supervisor::{Action, Event, Supervisor, Suspension};
pub(crate) use tabling::Source;
pub(crate) use variants::Distinct;

use crate::compile::Inlined;
use crate::database::{Database, PredId};
use crate::stream::Streams;
use crate::syntax::Operators;
use crate::term::{Atom, Cell, Store};

/// The most arguments that a predicate can have.
pub(crate) const MAX_PREDICATE_ARITY: usize = 1024;
/// Room for the arguments and for what a choicepoint saves after them.
const REGISTER_COUNT: usize = MAX_PREDICATE_ARITY + 16;

/// One Prolog engine. The fields that instructions use come first, where their offsets are short.
#[repr(C)]
pub(crate) struct Machine {
    fuel: Fuel,
    continuation: Address,
    frame: StackAddress,
    choicepoint: StackAddress,
    /// The newest choicepoint that has an attachment. A cut past it takes the slow path.
    attached: StackAddress,
    /// Backtracking leaves this many bytes of the heap, which hold values that outlast it.
    frozen: usize,
    stack: Stack,
    pub store: Store,
    registers: [Cell; REGISTER_COUNT],

    /// Where a handler that does not call the next one leaves its address.
    next_instruction: Option<Address>,
    resume_at: Address,
    status: Option<Status>,
    attachments: Vec<Attachment>,
    entries: Entries,
    code: CodeTable,
    outlines: called::Outlines,
    tables: tabling::Tables,
    /// The library predicates that are compiled in line, and that a program has taken over.
    redefined: Inlined,
    natives: Vec<Native>,
    library: Library,
    states: state::States,
    savepoints: Vec<savepoint::Savepoint>,
    /// Whether the newest savepoint is the open query's.
    is_query_isolated: bool,
    thresholds: Thresholds,
    /// Whether an attributed variable has ever been made.
    coroutines: bool,
    /// Whether a variable has ever had an attribute besides the constraint solver's.
    pub has_attribute_hooks: bool,
    /// Whether `call_residue_vars/2` has ever been called.
    pub notes_residue: bool,
    watching: ports::Watching,

    /// The module of the goal that the running native predicate was called by, and that predicate.
    pub module: Atom,
    running: Option<PredId>,
    /// Under a depth limit, the depth of the goals that the running native predicate calls. Otherwise zero.
    pub depth: u32,
    /// Terms that the host is holding. The collector keeps them and updates them in place.
    pub roots: Vec<Cell>,
    /// The names of the query's variables, which are the first of the roots.
    pub root_names: std::sync::Arc<[String]>,
    pub database: Database,
    pub operators: Operators,
    pub streams: Streams,
    pub flags: Flags,
    pub limits: Limits,
    pub work: Work,
    /// The time spent reading the prelude and compiling predicates, which a comparison leaves out.
    pub preparation: std::time::Duration,
    pub start: std::time::Instant,
    pub random: Pcg64,
    /// Whether the host or the program has chosen the seed.
    pub is_seeded: bool,
}

impl Machine {
    pub fn new(library: Library) -> Box<Self> {
        let mut store = Store::new();
        let operators = Operators::new(&mut store);
        Self::with_program(store, operators, library, savepoint::generator(None))
    }

    fn with_program(store: Store, operators: Operators, library: Library, random: Pcg64) -> Box<Self> {
        let stack = Stack::new();
        Box::new(Self {
            fuel: Fuel::default(),
            continuation: fixed::answer(),
            frame: stack.base,
            choicepoint: stack.base,
            attached: stack.base,
            frozen: 0,
            stack,
            store,
            registers: [Cell::NIL; REGISTER_COUNT],
            next_instruction: None,
            resume_at: fixed::exhausted(),
            status: None,
            attachments: Vec::new(),
            entries: Entries::new(),
            code: CodeTable::new(),
            outlines: Default::default(),
            tables: Default::default(),
            redefined: Inlined::NONE,
            natives: Vec::new(),
            library,
            states: Default::default(),
            savepoints: Vec::new(),
            is_query_isolated: false,
            thresholds: Thresholds::default(),
            coroutines: false,
            has_attribute_hooks: false,
            notes_residue: false,
            watching: Default::default(),
            module: Atom::USER,
            running: None,
            depth: 0,
            roots: Vec::new(),
            root_names: Default::default(),
            database: Database::default(),
            operators,
            streams: Streams::default(),
            flags: Flags::default(),
            limits: Limits::default(),
            work: Work::default(),
            preparation: Default::default(),
            start: std::time::Instant::now(),
            random,
            is_seeded: false,
        })
    }

    /// Another machine with the same program, between queries. It shares the clauses and compiles them anew.
    pub fn duplicate(&self) -> Box<Self> {
        let mut store = Store::with_atoms(self.store.atoms.duplicate());
        store.memory_limit = self.store.memory_limit;
        store.charge(self.database.bytes());
        let mut copy = Self::with_program(store, self.operators.clone(), self.library, self.random.clone());
        copy.database = self.database.clone();
        copy.database.forget_savepoints(&mut copy.store);
        copy.database.orphan_code();
        copy.database.orphaned_code.clear();
        copy.natives.clone_from(&self.natives);
        copy.outlines = self.outlines.duplicate();
        copy.states = self.states.duplicate(&mut copy.store);
        copy.streams.inherit(&mut copy.store, &self.streams);
        copy.flags = self.flags.clone();
        copy.set_iso(self.flags.iso);
        copy.store.cycles = self.store.cycles;
        (copy.coroutines, copy.redefined) = (self.coroutines, self.redefined);
        (copy.has_attribute_hooks, copy.is_seeded) = (self.has_attribute_hooks, self.is_seeded);
        copy
    }
}

/// Calls `action` with each number below `count`, which is most often small.
///
/// The optimiser would turn a plain loop into code that takes longer to start than a few turns take.
#[inline(always)]
fn for_few(count: usize, mut action: impl FnMut(usize)) {
    const FEW: usize = 5;
    for number in 0..FEW {
        if number == count {
            return;
        }
        action(number);
    }
    for number in FEW..count {
        action(number);
    }
}
