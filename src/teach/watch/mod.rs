//! Watching a search: the tracer, and the recorders of profiles, search trees, proofs and failures.
//!
//! Each is an observer of the machine's port events. None binds anything that the program can see, and none costs an
//! inference.

pub(crate) mod console;
pub(crate) mod debugger;
mod derivations;
mod detail;
pub(super) mod explaining;
mod failure;
pub(super) mod ledger;
mod misses;
pub(super) mod names;
mod profile;
mod proof;
mod recorder;
pub(super) mod terms;
pub(crate) mod tracer;
pub(super) mod tree;
pub(crate) mod watching;
