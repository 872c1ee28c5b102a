//! The embedding API: an engine, its queries and answers, conversions, and native predicates.

mod answer;
mod binding;
mod caller;
mod context;
mod convert;
mod copy_limit;
mod engine;
mod error;
mod goals;
mod lending;
mod loading;
mod loans;
mod mailbox;
mod native;
mod originals;
mod outputs;
mod owned_query;
mod parameters;
mod query;
mod sandbox;
#[cfg(feature = "serde")]
pub mod serde;
mod subgoal;
mod task;
mod term_macro;
mod waiting;

pub use answer::Answer;
pub(crate) use answer::Projection;
pub use caller::{AnswerSink, Caller, Goal};
pub use context::Context;
pub use convert::{FromTerm, PrologString, Uncopied};
pub use engine::{CancelHandle, Engine, Limits};
pub use error::{Error, Exception, Result};
pub use goals::Prepared;
pub use lending::Lending;
pub(crate) use native::call_host;
pub use native::{FallibleNativePredicate, NativePredicate};
pub use outputs::{Answers, Outputs};
pub use owned_query::{OwnedQuery, RefusedQuery};
pub(crate) use query::ParkedQuery;
pub use query::{Progress, Query};
pub use sandbox::{Sandbox, SandboxOptions};
