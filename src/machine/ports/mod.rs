//! Port events: what the tracer, the profiler, the search tree and the explanations see.
//!
//! While there is an observer, the program's goals go round their compiled code. Each is called in a
//! box ([`boxes`]) that reports its ports, and its clauses are interpreted ([`calling`]) with their goals marked
//! by their places in the source ([`marks`]). The library stays compiled, so only the goals that it calls back
//! are seen. The way in is a miss in the cache of `call/N` or the routing of an entry, so what is not watched
//! pays nothing, and compiled code runs again as soon as the last observer has left.

mod boxes;
mod calling;
mod marks;
mod replay;
mod resolvent;
mod waiting;

use std::any::Any;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::incident::ClauseGoal;
use super::stack::{Barrier, choice};
use super::{Machine, Thrown};
use crate::database::{ClauseId, ClauseOrigin, Generation, PredId};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, HeapIndex};

pub(super) use marks::MARK;

/// Where a goal is written. One that was built at run time has the site of the goal that calls it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GoalSite {
    /// That of its clause. A query's goals have zeros.
    pub origin: ClauseOrigin,
    /// The bytes of the file at which it starts and ends, if they are known.
    pub offset: Option<u32>,
    pub end: Option<u32>,
    /// It grows from one goal of a body to the next, in the order of the text.
    pub ordinal: u32,
}

/// What a goal calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CalleeKind {
    /// Clauses of the program.
    Program(PredId),
    /// A tabled predicate. Its clauses run, are suspended and resume in the table's own order, unless in a [`replay`].
    Table(PredId),
    /// A builtin, a library predicate or a host's function.
    Library(PredId),
    Undefined,
    /// `\+`.
    Negation,
    /// `fail` or `false`.
    Failure,
}

impl CalleeKind {
    pub fn predicate(self) -> Option<PredId> {
        match self {
            Self::Program(id) | Self::Table(id) | Self::Library(id) => Some(id),
            Self::Undefined | Self::Negation | Self::Failure => None,
        }
    }
}

/// One call of a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Invocation {
    /// No other call has it.
    pub number: u64,
    /// Its place among the calls that are running or can be retried, oldest first.
    pub slot: usize,
    /// The slot of the call that it is part of.
    pub parent: Option<usize>,
    /// 1 if it has no parent.
    pub depth: u32,
    pub callee: CalleeKind,
    pub site: GoalSite,
    /// Whether calling it has cost no inference.
    pub is_free: bool,
    /// The clause that it is running, or has succeeded by.
    pub clause: Option<ClauseOrigin>,
    pub has_exited: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Port<'a> {
    /// Its inference has been counted. With `is_tail`, it is the last goal of the call that had its slot, and
    /// its ports stand for both.
    Call {
        is_tail: bool,
    },
    /// The head of a clause has unified. The cells of its flat term start at `copy` on the heap.
    Clause {
        clause: ClauseId,
        copy: HeapIndex,
    },
    /// If `last`, the goal has left no choicepoint and is not heard of again.
    Exit {
        last: bool,
    },
    /// The goal still has the bindings of its exit.
    Redo,
    Fail,
    Exception(&'a Thrown),
}

/// What happens in a body between its calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodyEvent {
    /// The choicepoints newer than this one are about to go.
    Cut(Barrier),
    Disjunction,
    /// The two sides of a disjunction.
    Either,
    Or,
    /// These three come with the condition.
    If,
    Then,
    Else,
    /// The running clause was chosen before `trace/0` in it was called. This comes with a list of `Name = Variable`.
    Names,
    /// The running call's [`replay`] starts, gives an answer or ends. These come with the copy of its goal.
    ReplayStart,
    ReplayAnswer,
    ReplayEnd {
        is_whole: bool,
    },
}

/// What an observer wants done with the goal at a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PortAction {
    Go,
    /// Undo its bindings and call it again.
    Retry,
    Fail,
    /// Cut back to this choicepoint, and backtrack into it.
    Abandon(Barrier),
}

/// An observer may build terms, but must bind nothing that the program can see.
pub(crate) trait Observer: Any + Send {
    /// An error is raised in the goal's place, but after a wait the port is told again.
    fn port(
        &mut self,
        m: &mut Machine,
        port: Port<'_>,
        call: &Invocation,
        goal: Cell,
    ) -> Fallible<PortAction>;

    /// `within` is the call that is running.
    fn control(
        &mut self,
        _m: &mut Machine,
        _control: BodyEvent,
        _site: GoalSite,
        _goal: Cell,
        _within: Option<&Invocation>,
    ) -> Fallible<()> {
        Ok(())
    }

    /// Whether the last goal of this call may take over its box, so that a loop takes no memory.
    fn allows_tail_call(&mut self, _m: &mut Machine, _call: &Invocation) -> bool {
        false
    }

    /// Whether its replays may call the host's predicates.
    fn repeats_natives(&self) -> bool {
        false
    }

    /// Whether to [`replay`] a tabled call, which is about to exit for the first time or to fail. It comes with its goal, and
    /// a copy of that as it was called.
    fn wants_replay(
        &mut self,
        _m: &mut Machine,
        _call: &Invocation,
        _goals: [Cell; 2],
        _has_answer: bool,
    ) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ObserverId(u64);

/// A call, and the choicepoint of its box.
#[derive(Clone, Copy)]
struct Boxed {
    call: Invocation,
    barrier: Barrier,
    /// What an observer has said at [`Port::Clause`], until backtracking has brought the goal back to how it was called.
    verdict: Option<PortAction>,
}

#[derive(Default)]
pub(super) struct Watching {
    /// An observer is absent only while it is running.
    observers: Vec<(ObserverId, Option<Box<dyn Observer>>)>,
    /// By slot. Boxes can outlast their observers.
    boxes: Vec<Boxed>,
    /// The slot of the call that is running.
    current: Option<usize>,
    /// What the library has been found to define for a module, since its catalogue is slow to search.
    library: FxHashMap<(Atom, Functor), PredId>,
    /// The observer that waits for input at the latest port, and what the others have said there.
    waiting: Option<(ObserverId, Fallible<PortAction>)>,
    held: Option<waiting::HeldPort>,
    replay: Option<replay::Replaying>,
    /// The last number given to a call or an observer.
    serial: u64,
}

impl Watching {
    fn is_listening(&self, id: ObserverId) -> bool {
        self.replay.is_none_or(|replay| replay.listener == id)
    }
}

impl Machine {
    /// Shows an observer every goal of the program that is called from now on.
    pub fn watch(&mut self, observer: Box<dyn Observer>) -> ObserverId {
        if self.watching.observers.is_empty() {
            self.forget_routes();
        }
        self.watching.serial += 1;
        let id = ObserverId(self.watching.serial);
        self.watching.observers.push((id, Some(observer)));
        id
    }

    /// Takes an observer back. One that is running may do this to itself, and is then dropped.
    pub fn unwatch<T: Observer>(&mut self, id: ObserverId) -> Option<Box<T>> {
        let position = self.watching.observers.iter().position(|(known, _)| *known == id)?;
        let (_, observer) = self.watching.observers.remove(position);
        if self.watching.observers.is_empty() {
            self.forget_routes();
        }
        (observer? as Box<dyn Any>).downcast().ok()
    }

    /// Whether the goals that are called in this module are watched.
    #[inline]
    pub(super) fn is_watched(&self, module: Atom) -> bool {
        !self.watching.observers.is_empty() && !self.program.database.is_library(module)
    }

    /// The generations that added the clauses which the open query assumes, if it has yet to start.
    pub fn assumed_generations(&self) -> Range<Generation> {
        let database = &self.program.database;
        let first = if self.is_query_isolated { database.kept_generation() } else { database.generation() };
        Generation(first.0 + 1)..Generation(database.generation().0 + 1)
    }

    /// The newest choicepoint, to compare with that of a [`BodyEvent::Cut`] or to [`PortAction::Abandon`] to.
    pub fn newest_choicepoint(&self) -> Barrier {
        self.barrier()
    }

    /// The call that `call` is part of, with its goal as it now stands.
    pub fn caller(&self, call: &Invocation) -> Option<(Invocation, Cell)> {
        let Boxed { call: parent, barrier, .. } = self.watching.boxes[call.parent?];
        Some((parent, self.store.deref(self.stack.read(self.stack.choicepoint(barrier), choice::REGISTERS))))
    }

    /// The sites of the nearest calls that are running, each with the predicate that has it in a clause.
    pub(super) fn running_sites(&self, most: usize) -> Vec<(PredId, GoalSite)> {
        let call = |slot: Option<usize>| slot.map(|slot| &self.watching.boxes[slot].call);
        let running = std::iter::successors(call(self.watching.current), |own| call(own.parent));
        running.take(most).filter_map(|own| Some((call(own.parent)?.callee.predicate()?, own.site))).collect()
    }

    /// The goal at one of [`Machine::running_sites`], for the report of an error.
    pub(super) fn spot_at(&self, (id, site): (PredId, GoalSite)) -> Option<ClauseGoal> {
        self.program[id].clauses.iter().filter(|(_, own)| own.origin == site.origin).find_map(
            |(_, clause)| {
                let goals = &clause.source.as_ref()?.goals;
                let (place, _) = goals.iter().find(|(_, span)| Some(span.start as u32) == site.offset)?;
                let goal = clause.term.cells().at(*place);
                Some(ClauseGoal { clause: clause.term.clone(), goal, term: goal })
            },
        )
    }

    fn forget_routes(&mut self) {
        self.program.entries.forget_cached();
        self.watching.library.clear();
        for id in self
            .program
            .database
            .ids()
            .filter(|&id| !self.program.database.is_library(self.program[id].module))
        {
            self.program.entries.existing(id).into_iter().for_each(|entry| entry.forget_route());
        }
    }

    /// Gives an event to every observer, and returns the first error or else the first verdict that is not to go on.
    ///
    /// If one has to wait, the error is that. The caller must then give the same event again, which only that one hears.
    fn tell(
        &mut self,
        mut event: impl FnMut(&mut dyn Observer, &mut Self) -> Fallible<PortAction>,
    ) -> Fallible<PortAction> {
        let (only, outcome) = self.watching.waiting.take().unzip();
        let (mut outcome, mut waiting) = (outcome.unwrap_or(Ok(PortAction::Go)), None);
        let mut position = 0;
        while let Some((id, observer)) = self.watching.observers.get_mut(position) {
            let (id, Some(mut observer)) = (*id, observer.take()) else { break };
            let verdict = if only.is_none_or(|only| only == id) && self.watching.is_listening(id) {
                event(&mut *observer, self)
            } else {
                Ok(PortAction::Go)
            };
            if verdict.as_ref().is_err_and(Fault::is_wait) {
                waiting = Some((id, verdict));
            } else if matches!((&outcome, &verdict), (Ok(PortAction::Go), _) | (Ok(_), Err(_))) {
                outcome = verdict;
            }
            if let Some((_, place)) = self.watching.observers.get_mut(position).filter(|entry| entry.0 == id)
            {
                *place = Some(observer);
                position += 1;
            }
        }
        let Some((id, wait)) = waiting else { return outcome };
        self.watching.waiting = Some((id, outcome));
        wait
    }

    fn tell_port(&mut self, port: Port<'_>, slot: usize, goal: Cell) -> Fallible<PortAction> {
        let call = self.watching.boxes[slot].call;
        self.tell(|observer, m| observer.port(m, port, &call, goal))
    }

    fn tell_control(&mut self, control: BodyEvent, site: GoalSite, goal: Cell) -> Fallible<()> {
        let within = self.watching.current.map(|slot| self.watching.boxes[slot].call);
        self.tell(|observer, m| {
            observer.control(m, control, site, goal, within.as_ref()).map(|()| PortAction::Go)
        })
        .map(drop)
    }

    /// The site of the call that is running.
    fn current_site(&self) -> GoalSite {
        self.watching.current.map(|slot| self.watching.boxes[slot].call.site).unwrap_or_default()
    }
}
