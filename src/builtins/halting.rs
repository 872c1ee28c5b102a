//! Ending the program, after the goals that it has left for then.

use std::collections::VecDeque;

use super::arguments::Callable;
use crate::machine::{Machine, Outcome, State};
use crate::term::{Atom, AtomMarks, Attributes, Fallible, Fault, Flat, Stop};

#[derive(Default)]
struct LastGoals(VecDeque<Flat>);

impl State for LastGoals {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.0.iter().for_each(|goal| marks.words(goal.words()));
    }
}

/// %! at_halt(:Goal) is det.
/// Leaves Goal for `halt/0,1` to run once, after those that were left before it.
pub(crate) fn at_halt(m: &mut Machine, Callable(goal): Callable) -> Fallible<()> {
    let goal = m.store.compound(Atom::COLON, &[m.module.into(), goal]);
    let (LastGoals(goals), store) = m.state();
    let goal = store.flatten(goal, Attributes::Drop)?;
    store.claim(goal.bytes()).map(|()| goals.push_back(goal))
}

/// %! halt is det.
/// %! halt(+Status) is det.
/// Ends the program with this exit status, or 0. In an embedded engine it ends only the query.
/// @iso
pub(crate) fn halt(m: &mut Machine, status: Option<i64>) -> Fallible<Outcome> {
    let (LastGoals(goals), store) = m.state();
    let Some(next) = goals.pop_front() else {
        return Err(Fault::stop(Stop::Halt(status.unwrap_or(0) as i32)));
    };
    store.release(next.bytes());
    let next = store.restore(&next)?;
    let goals = [m.library_goal("$at_halt", &[next]), m.running_goal()];
    Ok(Outcome::CallFree(m.store.compound(Atom::COMMA, &goals)))
}
