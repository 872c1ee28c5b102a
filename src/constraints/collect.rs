//! The solvers' share of a collection of the heap.
//!
//! A variable that the program can reach keeps all that constraints join it to, and those variables' other
//! attributes may lead to more. The rest of the solver is freed.

use super::Constraints;
use crate::fd::{Height, Var};
use crate::linear::Marks;
use crate::term::{Cell, Store, Undo};

/// After this many rounds everything is kept, so that a long chain of groups does not take a round for each.
const MAX_ROUNDS: usize = 8;

/// Every height that the solver may have to rewind to, in ascending order.
fn heights(store: &mut Store) -> impl Iterator<Item = &mut Height> {
    let recorded = store.trail.details.iter_mut().filter_map(|undo| match undo {
        Undo::Solver(height) => Some(height),
        _ => None,
    });
    recorded.chain([&mut store.trail.solver_height])
}

/// To be called once everything else is marked.
pub(crate) fn mark(store: &mut Store, marks: &mut impl Marks) {
    if store.constraints.is_none() {
        return;
    }
    Constraints::with(store, |Constraints { solver, linear, collected, .. }, store| {
        solver.rewind(store.trail.solver_height);
        let mut boundaries: Vec<Height> = heights(store).map(|height| *height).collect();
        let mut in_use = solver.begin_marking(&boundaries);
        let (mut roots, groups) = (solver.decided(), linear.begin_marking(store));
        for round in 0.. {
            for var in roots.drain(..) {
                solver.keep(&mut in_use, var, |found| {
                    solver.terms[found.index()].into_iter().for_each(|term| marks.add(store.cells(), term));
                });
            }
            let has_grown = linear.mark(store, &groups, round >= MAX_ROUNDS, marks);
            let is_reached = |var: &Var| {
                solver.terms[var.index()].is_some_and(|term| round >= MAX_ROUNDS || marks.has(term))
            };
            roots.extend(
                (0..solver.terms.len() as u32)
                    .map(Var)
                    .filter(|&var| in_use.is_in_doubt(var))
                    .filter(is_reached),
            );
            if roots.is_empty() && !has_grown {
                break;
            }
        }
        solver.sweep(&in_use, &mut boundaries);
        heights(store).zip(boundaries).for_each(|(height, new)| *height = new);
        linear.sweep(store, &groups, marks);
        *collected = solver.bytes() + linear.tableau.bytes();
    });
}

/// Shows the collector each pointer that the solver holds.
pub(crate) fn relocate(store: &mut Store, mut update: impl FnMut(&mut Cell)) {
    if store.constraints.is_some() {
        Constraints::with(store, |constraints, _| {
            constraints.solver.terms.iter_mut().flatten().for_each(&mut update);
            constraints.linear.relocate(&mut update);
        });
    }
}
