//! Structs and enums as terms, with the feature `serde`.
//!
//! | Rust | Prolog |
//! | --- | --- |
//! | `struct UserRole { name, level }` | `user_role(Name, Level)`: the name in snake case, the fields in order |
//! | `Shape::Circle(r)`, `Shape::Empty` | `circle(R)`, `empty` |
//! | `Option` | `none` or `some(Value)`; a bare value and an unbound variable are read too |
//! | a map | a list of `Key-Value` |
//! | `()` | `[]` |
//! | `serde_json::Value` | the term that `json_read/2` gives: see [JSON](#json) |
//! | anything else | as for [`FromTerm`] |
//!
//! `None` is not a variable here, because in a fact a variable would match everything.
//!
//! ```
//! use grevy::serde::{Serde, to_term};
//!
//! #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
//! struct Pet { name: String, legs: u8 }
//!
//! let mut engine = grevy::Engine::new();
//! engine.assert(to_term(&Pet { name: "rex".into(), legs: 4 })?)?;
//! let answer = engine.query("Pet = pet(_, 4), Pet")?.next().unwrap()?;
//! let Serde(pet): Serde<Pet> = answer.get("Pet")?;
//! assert_eq!(pet.name, "rex");
//! # Ok::<(), grevy::Error>(())
//! ```
//!
//! # JSON
//!
//! An object is `json([Key=Value, ...])`, an array is a list, and the constants are `@(null)`, `@(true)` and `@(false)`. Text is
//! an atom, except that `"[]"`, `"true"` and `"false"` are Prolog strings. So every value comes back as it went in.
//! Structs, maps, `bool` and `Option` are read from these terms too.
//!
//! ```
//! use grevy::serde::{Serde, to_term};
//! use serde_json::{Value, json};
//!
//! let request = json!({"roles": [], "user": {"name": "ann", "team": null}});
//! let mut engine = grevy::Engine::new();
//! let query = engine.query("Request = json(Members), memberchk(user = User, Members)")?;
//! let answer = query.bind("Request", to_term(&request)?).next().unwrap()?;
//! assert_eq!(answer.get::<grevy::Term>("User")?.to_string(), "json([name=ann,team= @(null)])");
//! assert_eq!(answer.get::<Serde<Value>>("Request")?.0, request);
//! # Ok::<(), grevy::Error>(())
//! ```
//!
//! # Terms and answers as data
//!
//! [`Term`], [`Answer`](crate::Answer) and [`Diagnostic`](crate::Diagnostic) are `Serialize`. A term is a struct whose `type` says
//! what its other fields are:
//!
//! | `type` | fields |
//! | --- | --- |
//! | `variable`, `atom` | `name` |
//! | `integer`, `float` | `value`. JSON has `null` for a float that is not finite |
//! | `big_integer`, past 2^53 | `digits` |
//! | `rational` | `numerator` and `denominator`, as digits |
//! | `string` | `text` |
//! | `handle` | `text`: how Prolog writes it |
//! | `list` | `items`, and `tail`, which is `null` for `[]` |
//! | `compound` | `name`, `arguments` |
//!
//! A term that is cyclic, more than 256 levels deep, or shares so much that it would grow by more than about 64 MiB is the
//! serialiser's error, before any of it is written. The length of a list is no depth.
//!
//! ```
//! let term: grevy::Term = "f(1)".parse().unwrap();
//! let json = r#"{"type":"compound","name":"f","arguments":[{"type":"integer","value":1}]}"#;
//! assert_eq!(serde_json::to_string(&term).unwrap(), json);
//! ```

pub(crate) mod data;
mod read;
mod write;

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, FromTerm, Result};
use crate::term::{Handle, Term, TermRef, Unconvertible};

/// The term for a value. It fails only if the value's own `Serialize` does.
pub fn to_term(value: &(impl Serialize + ?Sized)) -> Result<Term> {
    write::TermSerializer::default()
        .write(value)
        .map_err(|Mismatch(message)| Error::type_error(&message, "value"))
}

/// Reads a value with its `Deserialize`, from an answer or as the argument of a native predicate. With its `Serialize`
/// it converts to a term, so it can be bound, asserted and returned.
///
/// Terms are read to a depth of 128, not counting the length of lists. One that shares so much that its value would
/// outgrow the memory limit is [`Error::MemoryLimit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serde<T>(pub T);

impl<T: DeserializeOwned> FromTerm for Serde<T> {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        let room = read::room_for(term);
        T::deserialize(read::TermDeserializer::new(term, &room)).map(Self).map_err(|error| error.at(term).0)
    }
}

/// If the value's `Serialize` fails, the term is one that every engine refuses with the error of [`to_term`].
impl<T: Serialize> From<Serde<T>> for Term {
    fn from(Serde(value): Serde<T>) -> Self {
        let term = write::TermSerializer::default().write(&value);
        term.unwrap_or_else(|Mismatch(why)| Handle::new(Unconvertible(why)).into())
    }
}

/// What a `Serialize` has complained of.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Mismatch(String);

impl serde::ser::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}
