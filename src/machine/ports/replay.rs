//! Replaying a tabled call: its clauses run once more, for one observer, against tables that are complete.
//!
//! A table is filled by suspending and resuming calls, perhaps in an earlier query, so its filling makes no tree of
//! boxes. A replay does: each tabled goal in it only reads answers. It comes just before the call's first exit or its
//! failure, on a copy of the goal as it was called. It leaves no trace: it costs nothing, writes nothing, and is
//! abandoned at a goal that may have any other side effect.

use rand_pcg::Pcg64;

use super::{BodyEvent, ObserverId};
use crate::database::PredId;
use crate::machine::interpreter::{Counting, Scope};
use crate::machine::registers::Address;
use crate::machine::stack::Barrier;
use crate::machine::{
    Action, CountLimits, GoalEvent, Machine, Outcome, SolverWork, Supervisor, Thrown, fixed,
};
use crate::term::{Atom, Cell, Fallible};

/// The topics of the catalogue whose predicates change nothing but terms, and some such predicates of other topics.
const PURE_TOPICS: &str = "aggregate apply arithmetic assoc atoms attributes cleanup clpb clpfd clpq comparison \
    control ctypes dcg_basics dcg_high_order determinism dif errors fdsets freeze grammar hashing hashtable heaps integers \
    joining labeling lambdas lists matching occurs option ordsets pairs prolog_code rbtrees reflection residuals \
    sequences solutions sorting strings subtext terms text types ugraphs variants when yall continuations reif \
    whole_clauses";
const PURE_PREDICATES: &str = "assertion atom_to_term b_getval call_delays char_type clause code_type nb_getval \
    not_exists otherwise recorded term_string term_to_atom tnot undefined";
/// The predicates that only write, and so are passed over.
const WRITERS: &str = "format nl portray_clause print print_message put_char tab write write_canonical write_term \
    writeln writeq";

/// The innermost replay that is running.
#[derive(Clone, Copy)]
pub(super) struct Replaying {
    /// No other observer hears of it.
    pub listener: ObserverId,
    barrier: Barrier,
    is_abandoned: bool,
}

/// What the outermost replay puts back.
struct Saved {
    inferences: u64,
    limits: CountLimits,
    work: SolverWork,
    random: Pcg64,
}

impl Saved {
    fn take(m: &mut Machine) -> Self {
        let (inferences, limits) = (m.inferences(), m.limits);
        // A limit must not end a query that would have kept within it, so it bounds the replay alone.
        let tightest = limits.inferences.into_iter().chain(limits.scoped_inferences).min();
        m.limits.scoped_inferences = tightest.map(|limit| limit.saturating_add(inferences));
        m.limits.inferences = None;
        m.poll_soon();
        m.begin_tables();
        Self { inferences, limits, work: m.work, random: m.env.random.clone() }
    }

    fn restore(self, m: &mut Machine) {
        m.roll_back_tables();
        (m.limits.inferences, m.limits.scoped_inferences) =
            (self.limits.inferences, self.limits.scoped_inferences);
        (m.work, m.env.random) = (self.work, self.random);
        m.set_inferences(self.inferences);
    }
}

/// The copy of the goal is in the first register.
struct Replay {
    slot: usize,
    predicate: PredId,
    listener: ObserverId,
    /// Whether the call is about to exit, and not to fail.
    has_answer: bool,
    /// Once it has started, the replay that it is within.
    outer: Option<Option<Replaying>>,
    saved: Option<Saved>,
}

impl Replay {
    fn tell(&self, m: &mut Machine, event: BodyEvent) -> Fallible<()> {
        m.watching.current = Some(self.slot);
        m.tell_control(event, m.current_site(), m.argument(0))
    }

    fn start(&mut self, m: &mut Machine) -> Fallible<Action> {
        let barrier = m.barrier();
        let outer =
            m.watching.replay.replace(Replaying { listener: self.listener, barrier, is_abandoned: false });
        (self.outer, self.saved) = (Some(outer), outer.is_none().then(|| Saved::take(m)));
        self.tell(m, BodyEvent::ReplayStart)?;
        m.push_frame(&[barrier.cell()], fixed::supervised_exit())?;
        m.load_arguments(m.argument(0));
        m.running = Some(self.predicate);
        Ok(Action::Keep(Outcome::Code(fixed::watched_table())))
    }

    /// Whether an exception belongs to the replay, and not to the query.
    fn owns(&self, m: &Machine, thrown: &Thrown) -> bool {
        match thrown {
            Thrown::Ball(ball) => {
                ball.cells().functor(ball.root()).is_some_and(|it| it.name() == Atom::ERROR)
            }
            _ => self.saved.is_some() && m.limits.scoped_inferences.is_none(),
        }
    }
}

impl Supervisor for Replay {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        let is_whole = match event {
            GoalEvent::Start => return self.start(m),
            GoalEvent::Exited { .. } => {
                return self.tell(m, BodyEvent::ReplayAnswer).map(|()| Action::Keep(Outcome::False));
            }
            GoalEvent::Backtracked => m.watching.replay.is_some_and(|own| !own.is_abandoned),
            GoalEvent::Raised(thrown) if self.owns(m, thrown) => false,
            GoalEvent::Raised(_) => return Ok(Action::Pass),
        };
        self.tell(m, BodyEvent::ReplayEnd { is_whole }).map(|()| Action::Finish(self.has_answer.into()))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }

    fn catches(&self) -> bool {
        true
    }

    fn release(&mut self, m: &mut Machine) {
        self.outer.take().into_iter().for_each(|outer| m.watching.replay = outer);
        self.saved.take().into_iter().for_each(|saved| saved.restore(m));
    }
}

impl Machine {
    /// The replay of the call in this slot, if an observer wants one. Its goal and the copy are in the registers.
    pub(super) fn replay(&mut self, slot: usize, has_answer: bool) -> Option<Outcome> {
        let (call, goal, copy) = (self.watching.boxes[slot].call, self.argument(0), self.argument(1));
        let predicate = call.callee.predicate()?;
        let listener = (0..self.watching.observers.len()).rev().find_map(|position| {
            let id =
                Some(self.watching.observers[position].0).filter(|&id| self.watching.is_listening(id))?;
            let mut observer = self.watching.observers[position].1.take()?;
            let is_wanted = observer.wants_replay(self, &call, [goal, copy], has_answer);
            self.watching.observers[position].1 = Some(observer);
            is_wanted.then_some(id)
        })?;
        self.registers[0] = copy;
        let replay = Replay { slot, predicate, listener, has_answer, outer: None, saved: None };
        Some(Outcome::Supervise(Box::new(replay)))
    }

    /// What a replay does in place of calling a library predicate or a host's function, if it may not call it.
    pub(super) fn avoid_side_effect(&mut self, id: PredId, goal: Cell) -> Option<Fallible<Address>> {
        let Replaying { barrier, listener, .. } = self.watching.replay?;
        let (name, arity) =
            (self.store.text(self.program[id].functor.name()), self.program[id].functor.arity());
        let is_among = |words: &str, word: &str| words.split(' ').any(|known| known == word);
        let article = self.catalogue().articles(name, arity).next();
        if !self.program.database.is_library(self.program[id].module) {
            let observer = self.watching.observers.iter().find(|(id, _)| *id == listener);
            if observer.and_then(|(_, own)| own.as_ref()).is_some_and(|own| own.repeats_natives()) {
                return None;
            }
        } else if let Some(article) = article {
            let makes_text =
                (name, arity) == ("format", 3) && self.store.cells().argument(goal, 0).is_compound();
            if makes_text || is_among(PURE_TOPICS, article.topic) || is_among(PURE_PREDICATES, name) {
                return None;
            } else if is_among(WRITERS, name) {
                return Some(Ok(fixed::proceed()));
            }
        }
        self.watching.replay.as_mut()?.is_abandoned = true;
        let body = self.cut_and_fail();
        Some(self.solve(body, Scope::new(Atom::SYSTEM, barrier, Counting::Free)))
    }
}
