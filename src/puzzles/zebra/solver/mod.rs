//! The propagation solver.
//!
//! A clue is lowered (`lowering`) to a formula (`formula`), whose consequences are drawn in one place (`inference`)
//! for both the search's domains and the cross-grid of a person solving.

mod domains;
pub(crate) mod formula;
pub(crate) mod hall;
pub(crate) mod inference;
pub(crate) mod lowering;
pub(crate) mod search;
pub(crate) mod solutions;
