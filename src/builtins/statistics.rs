//! The engine's running totals.

use crate::machine::{Machine, SavedState, State, snapshot};
use crate::term::{Atom, Cell, Fallible, Fault};

#[derive(Clone, Copy)]
enum Clock {
    Processor,
    Wall,
    Calendar,
}

/// What each clock showed when it was last asked.
#[derive(Clone, Default)]
struct Laps([Option<u64>; 3]);

impl State for Laps {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        snapshot(self)
    }
}

/// `[Now, SinceLastAsked]`, where the first lap begins at `start`.
fn lap(m: &mut Machine, clock: Clock, start: u64, now: u64) -> Cell {
    let (Laps(laps), store) = m.state();
    let last = laps[clock as usize].replace(now).unwrap_or(start);
    store.list(&[now, now.saturating_sub(last)].map(count))
}

fn count(value: u64) -> Cell {
    Cell::small(value as i64)
}

/// %! statistics(+Key, -Value) is det.
/// Running totals: `inferences`, `guesses`, `propagations`, `collections`, `memory` as `[Used, Left]` in bytes, and
/// `cputime` and `process_cputime` in seconds.
/// `runtime` and `walltime` are `[Total, SinceLastAsked]` in milliseconds, and
/// `real_time` is the same for the seconds since 1970. `epoch` is when the engine started.
/// `globalused`, `localused`, `trailused` and `heapused` are the bytes of terms, of frames and choicepoints, of the trail,
/// and of all else. `global_stack`, `local_stack` and `program` are such a figure as `[Used, Left]`, where one limit is
/// left for all. `garbage_collection` is `[Collections, BytesFreed, Milliseconds, Left]`.
pub(crate) fn statistics(m: &mut Machine, key: Atom, value: Cell) -> Fallible<bool> {
    m.refund();
    let epoch = |m: &Machine| m.host().wall_time().saturating_sub(m.time_since(m.env.start));
    let (terms, collected) = (m.store.heap.top().0 * size_of::<Cell>(), m.collected());
    let with_room = |m: &mut Machine, used| m.store.list(&[used, m.store.memory_left()].map(Cell::count));
    let figure = match m.store.text(key) {
        "inferences" => count(m.inferences()),
        "guesses" => count(m.work.guesses),
        "propagations" => count(m.work.propagations),
        "collections" => count(m.collections()),
        "collected" => count(collected.bytes),
        "garbage_collection" => {
            let (time, left) = (collected.time.as_millis() as u64, m.store.memory_left() as u64);
            m.store.list(&[collected.collections, collected.bytes, time, left].map(count))
        }
        "memory" | "core" => with_room(m, m.store.memory_used()),
        "global_stack" => with_room(m, terms),
        "local_stack" => with_room(m, m.stack_bytes()),
        "program" => with_room(m, m.store.memory_outside_heap()),
        "stacks" => m.store.list(&[terms, m.stack_bytes()].map(Cell::count)),
        "stack_limit" => Cell::count(m.store.memory_limit),
        "stack" => Cell::count(m.store.memory_used()),
        "globalused" | "global" => Cell::count(terms),
        "localused" | "local" => Cell::count(m.stack_bytes()),
        "atom_space" => Cell::count(m.store.atoms.bytes()),
        "threads" => count(1),
        "trailused" | "trail" => Cell::count(m.store.trail.bytes()),
        "heapused" => Cell::count(m.store.memory_outside_heap()),
        "cputime" => m.store.heap.float(m.host().cpu_time().as_secs_f64()),
        "process_cputime" => m.store.heap.float(m.host().process_cpu_time().as_secs_f64()),
        "epoch" | "process_epoch" => m.store.heap.float(epoch(m).as_secs_f64()),
        "runtime" => lap(m, Clock::Processor, 0, m.host().cpu_time().as_millis() as u64),
        "walltime" => lap(m, Clock::Wall, 0, m.time_since(m.env.start).as_millis() as u64),
        "real_time" => lap(m, Clock::Calendar, epoch(m).as_secs(), m.host().wall_time().as_secs()),
        _ => return Err(Fault::domain("statistics_key", key.into())),
    };
    Ok(m.unify(value, figure))
}

/// %! garbage_collect is det.
/// %! garbage_collect_atoms is det.
/// Collects the heap and the atoms now.
pub(crate) fn garbage_collect(m: &mut Machine) {
    m.collect_soon();
}
