//! Delimited continuations.

use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Fallible};

/// %! reset(:Goal, ?Ball, -Continuation) is nondet.
/// Calls Goal. If it calls `shift/1` with a term that unifies with Ball, it is left at once, and Continuation is a goal
/// that does the rest of it. If it succeeds instead, Continuation is `0`. Backtracking goes back into Goal either way.
pub(crate) fn reset(m: &mut Machine, goal: Cell, ball: Cell, continuation: Cell) -> Fallible<Outcome> {
    m.reset(goal, ball, continuation)
}

/// %! shift(?Ball) is det.
/// %! shift_for_copy(?Ball) is det.
/// Leaves the goal of the nearest `reset/3` whose ball unifies with Ball. The continuation may be copied, asserted and
/// called any number of times. A `catch/3` that it was made in is part of it, and a cut in it removes the choices
/// made since it was called. It cannot reach out of a tabled goal, or out of `findall/3` and its kin.
pub(crate) fn shift(m: &mut Machine, ball: Cell) -> Fallible<bool> {
    let Some([result, frames]) = m.shift(ball)? else { return Ok(false) };
    let continuation = m.store.named("call_continuation", &[frames]);
    Ok(m.unify(result, continuation))
}

/// %! call_continuation(+Frames) is nondet.
/// The goal that `reset/3` gives as a continuation. Only `shift/1` can make the items of Frames.
pub(crate) fn call_continuation(m: &mut Machine, frames: Cell) -> Fallible<Outcome> {
    m.call_continuation(frames)
}
