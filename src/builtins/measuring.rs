//! What a goal costs, and limits on it. Measuring itself costs nothing.

use std::fmt;
use std::time::{Duration, Instant};

use super::arguments::Natural;
use crate::arith::{process_cpu_time, thread_cpu_time, to_float};
use crate::machine::{Action, Event, Exception, Machine, Outcome, State, Supervisor, Work};
use crate::term::{Atom, Cell, Fallible, Fault, Number};

/// The meters at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    inferences: u64,
    work: Work,
    cpu: Duration,
    wall: Instant,
}

impl Reading {
    pub fn take(m: &Machine) -> Self {
        Self { inferences: m.inferences(), work: m.work, cpu: thread_cpu_time(), wall: Instant::now() }
    }

    pub fn cost_since(self, m: &Machine) -> Cost {
        let now = Self::take(m);
        Cost {
            inferences: now.inferences.saturating_sub(self.inferences),
            guesses: now.work.guesses - self.work.guesses,
            propagations: now.work.propagations - self.work.propagations,
            cpu: now.cpu.saturating_sub(self.cpu),
            wall: now.wall - self.wall,
        }
    }
}

/// `Display` gives the line that `time/1` prints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub inferences: u64,
    pub guesses: u64,
    pub propagations: u64,
    pub cpu: Duration,
    pub wall: Duration,
}

/// A number with commas between its thousands, and the noun that it counts.
pub(crate) fn counted(number: u64, one: &str, many: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {}", groups.join(","), if number == 1 { one } else { many })
}

impl Cost {
    /// The part of the line that is the same on every run.
    pub fn repeatable(&self) -> String {
        format!("% {}", counted(self.inferences, "inferences", "inferences"))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cpu, wall) = (self.cpu.as_secs_f64(), self.wall.as_secs_f64());
        let share = if wall > 0.0 { (100.0 * cpu / wall).min(100.0) } else { 100.0 };
        let speed =
            if cpu > 0.0 { format!("{:.0}", self.inferences as f64 / cpu) } else { "Infinite".to_owned() };
        write!(
            formatter,
            "{}, {cpu:.3} CPU in {wall:.3} seconds ({share:.0}% CPU, {speed} Lips)",
            self.repeatable()
        )?;
        if self.guesses + self.propagations > 0 {
            let guesses = counted(self.guesses, "guess", "guesses");
            write!(formatter, ", {guesses}, {}", counted(self.propagations, "propagation", "propagations"))?;
        }
        Ok(())
    }
}

/// What makes the reports of `time/1`, if they are not plain lines on standard error.
#[derive(Default)]
pub(crate) struct Reports(pub Option<fn(&mut Machine, Cost)>);

impl State for Reports {}

/// Gives back the inference that calling the running predicate cost.
fn refund(m: &mut Machine) {
    m.set_inferences(m.inferences().saturating_sub(1));
}

/// Measures each answer by itself, from the call or from the backtracking that asked for it.
struct Timer {
    start: Reading,
    prints: bool,
}

impl Timer {
    fn supervise(m: &mut Machine, prints: bool) -> Outcome {
        refund(m);
        Outcome::Supervise(Box::new(Self { start: Reading::take(m), prints }))
    }

    fn report(m: &mut Machine, cost: Cost) -> Fallible<()> {
        m.flush_output()?;
        match m.state::<Reports>().0.0 {
            Some(report) => report(m, cost),
            None => m.write_error(&format!("{cost}\n")),
        }
        Ok(())
    }

    fn unify_cost(m: &mut Machine, cost: Cost) -> bool {
        let [cpu, wall] = [cost.cpu, cost.wall].map(|time| m.store.heap.float(time.as_secs_f64()));
        let figures = m.store.named("time", &[Cell::count(cost.inferences as usize), cpu, wall]);
        m.unify(m.argument(1), figures)
    }
}

impl Supervisor for Timer {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        if let Event::Start = event {
            return Ok(Action::Call(m.argument(0)));
        }
        let cost = self.start.cost_since(m);
        if self.prints {
            Self::report(m, cost)?;
        }
        Ok(match event {
            Event::Exited { .. } if !self.prints && !Self::unify_cost(m, cost) => {
                Action::Keep(Outcome::False)
            }
            Event::Exited { last: true } => Action::Finish(Outcome::True),
            Event::Exited { last: false } => Action::KeepWatching,
            Event::Raised(_) => Action::Pass,
            Event::Start | Event::Backtracked => Action::Finish(Outcome::False),
        })
    }

    fn catches(&self) -> bool {
        self.prints
    }

    fn redo(&mut self, m: &mut Machine) {
        self.start = Reading::take(m);
    }
}

/// %! time(:Goal) is nondet.
/// Calls Goal and prints what each answer, the failure or the exception cost: inferences and time, and a native
/// solver's guesses and propagations.
pub(crate) fn time(m: &mut Machine) -> Outcome {
    Timer::supervise(m, true)
}

/// %! call_time(:Goal, -Time) is nondet.
/// Calls Goal. Time is `time(Inferences, Cpu, Wall)` for each answer, with the times in seconds.
pub(crate) fn call_time(m: &mut Machine) -> Outcome {
    Timer::supervise(m, false)
}

struct InferenceLimit {
    allowance: u64,
    /// While the goal runs: the count that it may reach, and the limit around this one.
    armed: Option<(u64, Option<u64>)>,
}

impl InferenceLimit {
    fn conclude(m: &mut Machine, result: Cell) -> Action {
        Action::Finish(m.unify(m.argument(2), result).into())
    }
}

impl Supervisor for InferenceLimit {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        let is_passed = self
            .armed
            .is_some_and(|(own, outer)| m.inferences() > own && outer.is_none_or(|outer| own < outer));
        self.release(m);
        Ok(match event {
            Event::Start => {
                self.redo(m);
                Action::Call(m.argument(0))
            }
            Event::Exited { last: true } => Self::conclude(m, Atom::CUT.into()),
            Event::Exited { last: false } if m.unify(m.argument(2), Cell::TRUE) => Action::KeepWatching,
            Event::Exited { last: false } => {
                self.redo(m);
                Action::Keep(Outcome::False)
            }
            Event::Backtracked => Action::Finish(Outcome::False),
            Event::Raised(Exception::InferenceLimit) if is_passed => {
                let exceeded = m.store.atom("inference_limit_exceeded");
                Self::conclude(m, exceeded)
            }
            Event::Raised(_) => Action::Pass,
        })
    }

    fn catches(&self) -> bool {
        true
    }

    fn redo(&mut self, m: &mut Machine) {
        let (own, outer) = (m.inferences().saturating_add(self.allowance), m.limits.scoped_inferences);
        self.armed = Some((own, outer));
        m.limits.scoped_inferences = Some(outer.map_or(own, |outer| outer.min(own)));
        m.poll_soon();
    }

    fn release(&mut self, m: &mut Machine) {
        if let Some((_, outer)) = self.armed.take() {
            m.limits.scoped_inferences = outer;
            m.poll_soon();
        }
    }
}

/// %! call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
/// Calls Goal, allowing Limit inferences for each answer. Result is `!` for the last answer, `true` for any other,
/// and `inference_limit_exceeded` if it takes more.
pub(crate) fn call_with_inference_limit(_: &mut Machine, _: Cell, Natural(limit): Natural) -> Outcome {
    Outcome::Supervise(Box::new(InferenceLimit { allowance: limit as u64, armed: None }))
}

/// Holds the deadline around this one.
struct TimeLimit(Option<Instant>);

impl Supervisor for TimeLimit {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        Ok(match event {
            Event::Start => Action::Call(m.argument(1)),
            event => Action::Finish(matches!(event, Event::Exited { .. }).into()),
        })
    }

    fn release(&mut self, m: &mut Machine) {
        m.limits.scoped_deadline = self.0;
    }
}

/// %! call_with_time_limit(+Seconds, :Goal) is semidet.
/// The first answer of Goal. Raises `time_limit_exceeded` if that takes longer than Seconds.
pub(crate) fn call_with_time_limit(m: &mut Machine, seconds: Number) -> Fallible<Outcome> {
    let allowance = Duration::try_from_secs_f64(to_float(&seconds)?.max(0.0)).ok();
    let outer = m.limits.scoped_deadline;
    m.limits.scoped_deadline =
        allowance.and_then(|time| Instant::now().checked_add(time)).into_iter().chain(outer).min();
    m.poll_soon();
    Ok(Outcome::Supervise(Box::new(TimeLimit(outer))))
}

/// What `statistics/2` reports differences from.
struct Laps {
    start: Instant,
    runtime: u128,
    walltime: u128,
}

impl Default for Laps {
    fn default() -> Self {
        Self { start: Instant::now(), runtime: 0, walltime: 0 }
    }
}

impl State for Laps {}

/// %! statistics(+Key, -Value) is det.
/// Running totals: `inferences`, `guesses`, `propagations`, `collections`, `memory` in bytes, `cputime` and
/// `process_cputime` in seconds, and `runtime`, `walltime` and `real_time` as `[Total, SinceLastAsked]`.
pub(crate) fn statistics(m: &mut Machine, key: Atom, value: Cell) -> Fallible<bool> {
    refund(m);
    let count = |count: u64| Cell::count(count as usize);
    let lap = |m: &mut Machine, read: fn(&mut Laps) -> (u128, &mut u128), unit: u128| {
        let (laps, store) = m.state::<Laps>();
        let (now, last) = read(laps);
        let figures = [now, now - std::mem::replace(last, now)]
            .map(|milliseconds| Cell::count((milliseconds / unit) as usize));
        store.list(&figures)
    };
    let figure = match m.store.text(key) {
        "inferences" => count(m.inferences()),
        "guesses" => count(m.work.guesses),
        "propagations" => count(m.work.propagations),
        "collections" => count(m.collections()),
        "memory" | "stack" => Cell::count(m.store.memory_used()),
        "globalused" => Cell::count(m.store.heap.top().0 * size_of::<Cell>()),
        "cputime" => m.store.heap.float(thread_cpu_time().as_secs_f64()),
        "process_cputime" => m.store.heap.float(process_cpu_time().as_secs_f64()),
        "runtime" => lap(m, |laps| (thread_cpu_time().as_millis().max(laps.runtime), &mut laps.runtime), 1),
        "walltime" => lap(m, |laps| (laps.start.elapsed().as_millis(), &mut laps.walltime), 1),
        "real_time" => lap(m, |laps| (laps.start.elapsed().as_millis(), &mut laps.walltime), 1000),
        _ => return Err(Fault::domain("key", key.into())),
    };
    Ok(m.unify(value, figure))
}

/// %! garbage_collect is det.
/// %! garbage_collect_atoms is det.
/// Collects the heap and the atoms now.
pub(crate) fn garbage_collect(m: &mut Machine) {
    m.collect_soon();
}
