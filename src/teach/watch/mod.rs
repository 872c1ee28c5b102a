//! Tools that show a search: the tracer, the profiler, the search tree, explanations and comparisons.
//!
//! All but the comparison are observers of the machine's port events. None binds anything that the program can
//! see, and none costs an inference.

pub(crate) mod compare;
pub(crate) mod console;
pub(crate) mod debugger;
mod failure;
mod layout;
mod ledger;
mod names;
mod places;
mod profile;
mod proof;
mod svg;
mod terms;
mod tool;
mod tracer;
pub(crate) mod tree;
pub(crate) mod watching;
