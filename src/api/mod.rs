//! The embedding API: an engine, its queries and answers, conversions, and native predicates.

mod answer;
mod convert;
mod copy_limit;

mod engine;
mod error;
mod goals;
mod loading;
mod native;
mod originals;
mod owned_query;
mod query;
#[cfg(feature = "serde")]
pub mod serde;

pub use answer::Answer;
pub(crate) use answer::Projection;
pub use convert::{FromTerm, PrologString, Uncopied};
pub use engine::{CancelHandle, Engine, Limits};
pub use error::{Error, Exception, Result};
pub use goals::Prepared;
pub(crate) use native::call_host;
pub use native::{Answers, Context, NativePredicate, Outputs};
pub use owned_query::{OwnedQuery, RefusedQuery};
pub(crate) use query::ParkedQuery;
pub use query::{Progress, Query};
