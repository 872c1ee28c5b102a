//! A Prolog for solving puzzles by describing them, and for seeing what a search costs.
//!
//! Start with [`Engine`]. With no features the crate is the engine and its library, constraints included.
//!
//! | default feature | adds |
//! | --- | --- |
//! | `puzzles` | the module `puzzles`, whose solvers need no engine, and their predicates, such as `zebra_solve/3` |
//! | `teach` | the toplevel `Session`, the module `teach` with its reports and marking, and predicates such as `trace/0` and `why/1` |
//! | `serde` | the module `serde`, which converts structs and enums to and from terms |
//! | `cli` | the `grevy` command |

#![warn(missing_docs)]
#![deny(unsafe_code)]
// The engine has hooks that only a package calls. The build with every package is the one that finds dead code.
#![cfg_attr(not(all(feature = "puzzles", feature = "teach")), allow(dead_code, unused_imports))]
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]

mod api;
mod arith;
mod boolean;
mod builtins;
mod compile;
mod constraints;
mod database;
#[cfg(feature = "puzzles")]
mod extensions;
mod fd;
mod format;
pub mod host;
mod library;
mod linear;
mod load;
mod machine;
#[cfg(feature = "puzzles")]
pub mod puzzles;
mod render;
#[cfg(feature = "teach")]
pub mod session;
mod simplex;
mod stream;
mod syntax;
#[cfg(feature = "teach")]
pub mod teach;
mod term;

#[cfg(feature = "serde")]
pub use api::serde;
pub use api::{
    Answer, AnswerSink, Answers, Caller, CancelHandle, Context, Engine, Error, Exception,
    FallibleNativePredicate, FromTerm, Goal, Lending, Limits, NativePredicate, Outputs, OwnedQuery, Prepared,
    Progress, PrologString, Query, RefusedQuery, Result, Sandbox, SandboxOptions, Uncopied,
};
#[cfg(not(target_os = "unknown"))]
pub use host::SystemHost;
pub use host::{Host, MemoryHost};
#[cfg(feature = "teach")]
pub use session::Session;
pub use syntax::{Diagnostic, DiagnosticKind, Severity, Source};
pub use term::{
    AnyHandle, Arguments, BigInteger, Handle, Items, PartId, Rational, Term, TermBuilder, TermRef, Variable,
    View,
};

/// The packages that every engine starts with.
static PACKAGES: &[&machine::catalogue::Package] = &[
    &library::PACKAGE,
    #[cfg(feature = "puzzles")]
    &extensions::PACKAGE,
    #[cfg(feature = "teach")]
    &teach::PACKAGE,
];

/// Runs the Rust examples of the README and the manual as tests.
#[cfg(all(doctest, feature = "cli", feature = "serde"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/abbici.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/json.md")]
#[doc = include_str!("../docs/logic.md")]
#[doc = include_str!("../docs/natives.md")]
#[doc = include_str!("../docs/sandbox.md")]
#[doc = include_str!("../docs/session.md")]
#[doc = include_str!("../docs/sudoku.md")]
#[doc = include_str!("../docs/marking.md")]
#[doc = include_str!("../docs/watching.md")]
#[doc = include_str!("../docs/zebra.md")]
struct Manual;
