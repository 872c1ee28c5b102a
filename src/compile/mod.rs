//! The compiler: from the clauses of one predicate to register code.
//!
//! `select` builds a decision tree that chooses among the clauses without a choicepoint where it can.
//! `body`, `condition`, `inline` and `terms` lower each chosen clause. Together they make one graph (`graph`) over
//! virtual registers, which `liveness` prunes and `allocate` turns into instructions.
//!
//! No choice made here may change an answer or an inference count.

mod allocate;
mod assemble;
mod body;
mod candidate;
mod condition;
mod constraint;
mod goal;
mod graph;
mod inline;
mod instruction;
mod liveness;
mod registers;
mod select;
mod terms;

pub(crate) use goal::{Classes, Goal, Relation};
pub(crate) use inline::Inlined;
pub(crate) use instruction::{
    Arithmetic, Callee, Emitted, HEAP_MARGIN, Link, LiveMap, Op, Operands, PairMode, RegisterSet, Site,
    TOP_REGISTER, ZERO_REGISTER,
};

use crate::term::{Atom, Flat};

/// What the compiler needs to know besides the clauses.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    /// The module that the bodies' goals are looked up in.
    pub module: Atom,
    /// False for a builtin written in Prolog, whose own calls cost no inference.
    pub counted: bool,
    /// Whether attributed variables can reach the predicate. Without them a head wakes nothing.
    pub coroutines: bool,
    /// Whether the caller passes the cut barrier in the register after the arguments.
    pub barrier_given: bool,
}

/// A clause needs more registers, heap or nesting than compiled code has, and must be interpreted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge;

type Compiled<T> = Result<T, TooLarge>;

/// Compiles clauses, each a flat `Head :- Body` or `Head`, that all have the given arity.
pub(crate) fn compile(clauses: &[&Flat], arity: usize, options: Options) -> Compiled<Vec<Emitted>> {
    let mut graph = select::predicate(clauses, arity, options)?;
    let order = graph.order();
    let liveness = liveness::analyse(&mut graph, &order);
    let pieces = allocate::allocate(&graph, &order, &liveness)?;
    Ok(assemble::assemble(pieces))
}
