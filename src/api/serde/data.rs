//! `Serialize` for terms and answers, in the form that a session's events give them.
//!
//! Serde recurses and knows nothing of sharing, so a term is measured before any of it is written.

use serde::ser::{Error, Serialize, SerializeStruct, Serializer};

use crate::api::Answer;
use crate::term::{Term, TermRef, View};

const MAX_DEPTH: usize = 256;
/// About the bytes that a part takes when it is written, besides its text.
const PART_BYTES: usize = 32;
/// The bytes by which sharing may make a term grow.
const SLACK: usize = 64 << 20;
/// JavaScript's numbers hold every integer up to this.
const LARGEST_EXACT: u64 = 1 << 53;

/// Refuses terms that are too deep, or that would grow too much.
fn check<'a>(terms: impl Iterator<Item = TermRef<'a>>) -> Result<(), &'static str> {
    let mut room = SLACK;
    for term in terms {
        room = room.saturating_add(term.stored_bytes().saturating_mul(4));
        let mut open = vec![(term, 0)];
        while let Some((part, depth)) = open.pop() {
            if depth > MAX_DEPTH {
                return Err("the term is cyclic, or more than 256 levels deep");
            }
            let bytes = match part.view() {
                View::Atom(text) | View::String(text) => text.len(),
                View::Variable(variable) => variable.to_string().len(),
                View::BigInteger(value) => dashu_int::ops::BitTest::bit_len(&value.0) / 3,
                View::Rational(value) => value.bits() / 3,
                View::Compound(name, arguments) => {
                    let count = arguments.len();
                    match part.as_pair() {
                        Some((head, tail)) => open.extend([(tail, depth), (head, depth + 1)]),
                        None => open.extend(arguments.map(|argument| (argument, depth + 1))),
                    }
                    name.len() + count * PART_BYTES
                }
                _ => 0,
            };
            room = room
                .checked_sub(bytes)
                .ok_or("the term is cyclic, or shares so much that it is too large to write out")?;
        }
    }
    Ok(())
}

/// Whether there is no term, or one that `Serialize` would refuse.
pub(crate) fn is_unwritable(term: &Option<Term>) -> bool {
    term.as_ref().is_none_or(|term| check([term.as_ref()].into_iter()).is_err())
}

/// Part of a term that has passed [`check`].
#[derive(Clone, Copy)]
struct Checked<'a>(TermRef<'a>);

impl Serialize for Checked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        macro_rules! fields {
            ($kind:literal, $($name:literal: $value:expr),+) => {{
                let mut fields = serializer.serialize_struct("Term", 1 + [$($name),+].len())?;
                fields.serialize_field("type", $kind)?;
                $(fields.serialize_field($name, &$value)?;)+
                fields.end()
            }};
        }
        let (mut items, mut rest) = (Vec::new(), self.0);
        while let Some((head, tail)) = rest.as_pair() {
            items.push(Checked(head));
            rest = tail;
        }
        let tail = (rest.as_atom() != Some("[]")).then_some(Checked(rest));
        if tail.is_none() || !items.is_empty() {
            return fields!("list", "items": items, "tail": tail);
        }
        match self.0.view() {
            View::Variable(variable) => fields!("variable", "name": variable.to_string()),
            View::Atom(name) => fields!("atom", "name": name),
            View::Integer(value) if value.unsigned_abs() <= LARGEST_EXACT => {
                fields!("integer", "value": value)
            }
            View::Integer(value) => fields!("big_integer", "digits": value.to_string()),
            View::BigInteger(value) => fields!("big_integer", "digits": value.to_string()),
            View::Rational(value) => {
                fields!("rational", "numerator": value.numerator().to_string(), "denominator": value.denominator().to_string())
            }
            View::Float(value) => fields!("float", "value": value),
            View::String(text) => fields!("string", "text": text),
            View::Handle(handle) => fields!("handle", "text": handle.to_string()),
            View::Compound(name, arguments) => {
                fields!("compound", "name": name, "arguments": arguments.map(Checked).collect::<Vec<_>>())
            }
        }
    }
}

/// As for [`Term`].
impl Serialize for TermRef<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check([*self].into_iter()).map_err(S::Error::custom)?;
        Checked(*self).serialize(serializer)
    }
}

/// A struct with a `type`: see [the module](crate::serde#terms-and-answers-as-data).
impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().serialize(serializer)
    }
}

/// A map from each variable's name to its value.
struct Bindings<'a>(&'a Answer);

impl Serialize for Bindings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.bindings().map(|(name, value)| (name, Checked(value.as_ref()))))
    }
}

/// A struct whose fields are named as the methods are. `bindings` is a map.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let goals = self.residual_goals().iter().map(Term::as_ref);
        check(self.bindings().map(|(_, value)| value.as_ref()).chain(goals.clone()))
            .map_err(S::Error::custom)?;
        let mut fields = serializer.serialize_struct("Answer", 4)?;
        fields.serialize_field("bindings", &Bindings(self))?;
        fields.serialize_field("residual_goals", &goals.map(Checked).collect::<Vec<_>>())?;
        fields.serialize_field("is_undefined", &self.is_undefined())?;
        fields.serialize_field("inferences", &self.inferences())?;
        fields.end()
    }
}
