//! Loading programs: reading clauses, running directives, and saying what is wrong with them.

mod clauses;
pub(crate) mod consult;
pub(crate) mod grammar;
mod messages;
mod session;

pub(crate) use clauses::{declare_in_library, rule_source};
pub(crate) use grammar::translate;
pub(crate) use messages::{describe, written};
pub(crate) use session::{Loader, Queries, read_clause};
