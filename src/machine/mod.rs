//! The abstract machine: it runs compiled code, and interprets whatever is not compiled.
//!
//! It never calls itself. A predicate written in Rust that needs a goal run says so in its [`Outcome`], and
//! a [`Supervisor`] hears how the goal fared. So Prolog's depth is never Rust's, and a query can stop, pause
//! or hand over an answer at any point.

mod access;
mod attachments;
mod bitmap;
mod called;
pub(crate) mod catalogue;
mod code;
mod cold;
mod collector;
mod constraints;

mod countdown;
mod definitions;
mod delimited;
mod depth;
mod determinism;
mod dynamic;
mod entries;
mod environment;
mod exceptions;
mod fixed;
mod flags;
mod goals;
mod incident;
mod interpreter;
#[cfg_attr(not(jit), path = "jit/absent.rs")]
mod jit;
mod memory;
mod metering;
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
mod sites;
mod stack;
mod state;
mod steps;
mod supervisor;

mod tabling;
mod transparent;
mod variants;
mod waiting;
mod waking;

use std::sync::Arc;

use attachments::Attachment;
use countdown::Countdown;
pub(crate) use countdown::INFERENCES_PER_SLICE;
pub(crate) use definitions::{EXPANSION_HOOKS, NewClause};
pub(crate) use depth::DepthLimit;
pub(crate) use determinism::{Breach, Determinism, DeterminismCheck};
use environment::Environment;
pub(crate) use exceptions::Thrown;
pub(crate) use flags::{FlagType, Flags, KeptFlag, ModuleFlags, OccursCheck, Unknown};
pub(crate) use incident::{ClauseGoal, Incident};
pub(crate) use interpreter::Counting;
use memory::Thresholds;
pub(crate) use native::{AnswerMeter, Attempt, Native, Outcome};
pub(crate) use outline::Lambda;
pub(crate) use poll::{CountLimits, SolverWork};
pub(crate) use ports::{BodyEvent, CalleeKind, GoalSite, Invocation, Observer, ObserverId, Port, PortAction};
use program::Program;
pub(crate) use query::RunStatus;
use registers::Address;
pub(crate) use resolve::Library;
pub(crate) use stack::Barrier;
use stack::{Stack, StackAddress};
pub(crate) use state::{SavedState, State, snapshot};
pub(crate) use supervisor::{Action, GoalEvent, Supervisor, Suspension};
pub(crate) use tabling::Dependency;
pub(crate) use variants::Distinct;
pub(crate) use waiting::Waiting;

use crate::database::PredId;
use crate::host::Host;
use crate::syntax::Operators;
use crate::term::{Atom, Cell, Store};

/// The most arguments that a predicate can have.
pub(crate) const MAX_PREDICATE_ARITY: usize = 1024;
/// Room for the arguments and for what a choicepoint saves after them.
const REGISTER_COUNT: usize = MAX_PREDICATE_ARITY + 16;

/// One Prolog engine: the state of the running query, the [`Program`] and the [`Environment`].
///
/// The fields that instructions use come first, where their offsets are short.
#[repr(C)]
pub(crate) struct Machine {
    countdown: Countdown,
    continuation: Address,
    frame: StackAddress,
    choicepoint: StackAddress,
    /// The newest choicepoint that has an attachment. A cut past it takes the slow path.
    attached: StackAddress,
    /// Backtracking leaves this many bytes of the heap, which hold values that outlast it.
    frozen: usize,
    jit: jit::Borrowed,
    stack: Stack,
    pub store: Store,
    registers: [Cell; REGISTER_COUNT],

    /// Where a handler that does not call the next one leaves its address.
    next_instruction: Option<Address>,
    resume_at: Address,
    status: Option<RunStatus>,
    attachments: Vec<Attachment>,
    unwinding: exceptions::Unwinding,
    thresholds: Thresholds,
    watching: ports::Watching,
    /// The module of the goal that the running native predicate was called by, and that predicate.
    pub module: Atom,
    running: Option<PredId>,
    /// Under a depth limit, the depth of the goals that the running native predicate calls. Otherwise zero.
    pub depth: u32,
    /// Terms that the host is holding. The collector keeps them and updates them in place.
    pub roots: Vec<Cell>,
    /// The names of the query's variables, which are the first of the roots.
    pub root_names: Arc<[String]>,
    pub limits: CountLimits,
    pub metering: metering::Metering,
    pub work: SolverWork,

    pub program: Program,
    pub env: Environment,
    /// What brings those two back.
    savepoints: Vec<savepoint::Savepoint>,
    /// Whether the newest savepoint is the open query's.
    is_query_isolated: bool,
}

impl Machine {
    pub fn new(library: Library, host: Arc<dyn Host>) -> Box<Self> {
        let mut store = Store::new();
        let program = Program::new(Operators::new(&mut store), library);
        Self::from_parts(store, program, Environment::new(host))
    }

    /// Another machine with the same program and environment, between queries.
    pub fn duplicate(&mut self) -> Box<Self> {
        self.collect_before_copying();
        let mut store = self.store.duplicate();
        let (program, env) =
            (self.program.duplicate(&mut self.store, &mut store), self.env.duplicate(&mut store));
        let mut copy = Self::from_parts(store, program, env);
        copy.thresholds = self.thresholds.duplicate();
        // The copy has none of the code, so no name in an asserted continuation may come to mean something else.
        copy.program.code.sites.made = self.program.code.sites.made;
        copy
    }

    fn from_parts(store: Store, program: Program, env: Environment) -> Box<Self> {
        let stack = Stack::new();
        let mut machine = Box::new(Self {
            countdown: Countdown::default(),
            continuation: fixed::answer(),
            frame: stack.base,
            choicepoint: stack.base,
            attached: stack.base,
            frozen: 0,
            jit: Default::default(),
            stack,
            store,
            registers: [Cell::NIL; REGISTER_COUNT],
            next_instruction: None,
            resume_at: fixed::exhausted(),
            status: None,
            attachments: Vec::new(),
            unwinding: Default::default(),
            thresholds: Thresholds::default(),
            watching: Default::default(),
            module: Atom::USER,
            running: None,
            depth: 0,
            roots: Vec::new(),
            root_names: Default::default(),
            limits: CountLimits::default(),
            metering: Default::default(),
            work: SolverWork::default(),
            program,
            env,
            savepoints: Vec::new(),
            is_query_isolated: false,
        });
        machine.set_host(Arc::clone(&machine.env.host));
        machine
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
