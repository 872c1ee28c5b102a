//! From a term to a `Deserialize` value.

use std::cell::Cell;
use std::fmt::Display;

use heck::ToSnakeCase;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use crate::api::convert::tuple_parts;
use crate::api::copy_limit::{charge_copy, mistyped};
use crate::api::{Error, FromTerm};
use crate::term::{Arguments, Store, Term, TermRef, View};

/// Serde recurses, and a term may be cyclic.
const MAX_DEPTH: usize = 128;

/// An error, and whether it names its term yet. Serde's own do not.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Unreadable(pub Error, bool);

impl Unreadable {
    pub fn at(self, term: TermRef<'_>) -> Self {
        match self {
            Self(Error::Type { expected, .. }, false) => mistyped(&expected, term).into(),
            placed => placed,
        }
    }
}

impl From<Error> for Unreadable {
    fn from(error: Error) -> Self {
        Self(error, true)
    }
}

impl de::Error for Unreadable {
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::type_error(&message.to_string(), Term::list([])), false)
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(expected)
    }

    fn invalid_value(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(expected)
    }
}

type Read<T> = Result<T, Unreadable>;

#[derive(Clone, Copy)]
pub(super) struct TermDeserializer<'a> {
    term: TermRef<'a>,
    depth: usize,
    /// Whether this is inside a JSON object, where the atom `true` is text.
    is_in_object: bool,
    room: &'a Cell<usize>,
}

/// The bytes that a value may take. On a heap, the engine's own limit applies instead.
pub(super) fn room_for(term: TermRef<'_>) -> Cell<usize> {
    let own = || term.stored_bytes().saturating_mul(16).saturating_add(Store::DEFAULT_MEMORY_LIMIT);
    Cell::new(if term.store().is_some() { usize::MAX } else { own() })
}

/// The arguments, if a term has this name and `N` of them.
fn matching<'a, const N: usize>(term: TermRef<'a>, name: &str) -> Option<[TermRef<'a>; N]> {
    match term.view() {
        View::Compound(own, arguments) if own == name => arguments.to_array(),
        _ => None,
    }
}

impl<'a> TermDeserializer<'a> {
    pub fn new(term: TermRef<'a>, room: &'a Cell<usize>) -> Self {
        Self { term, depth: 0, is_in_object: false, room }
    }

    fn expected(self, kind: &str) -> Unreadable {
        mistyped(kind, self.term).into()
    }

    fn inner(
        self,
        parts: impl IntoIterator<Item = TermRef<'a>, IntoIter: ExactSizeIterator>,
    ) -> Read<Vec<Self>> {
        if self.depth == MAX_DEPTH {
            return Err(self.expected("shallow_term"));
        }
        let parts = parts.into_iter();
        // The size of what each part becomes is not known.
        charge_copy(self.term, parts.len().saturating_mul(2 * size_of::<Self>()))?;
        parts.map(|term| self.part(term)).collect()
    }

    fn part(self, term: TermRef<'a>) -> Read<Self> {
        let text = if let View::Atom(text) | View::String(text) = term.view() { text.len() } else { 0 };
        self.room.set(self.room.get().checked_sub(2 * size_of::<Self>() + text).ok_or(Error::MemoryLimit)?);
        Ok(Self { term, depth: self.depth + 1, ..self })
    }

    /// The name in `@(Name)`.
    fn json_constant(self) -> Option<&'a str> {
        matching::<1>(self.term, "@")?[0].as_atom()
    }

    /// The keys and the values, if this is `json([Key=Value, ...])`.
    fn json_members(self) -> Option<Vec<TermRef<'a>>> {
        let members = matching::<1>(self.term, "json")?[0].as_list()?;
        Some(members.map(|member| matching::<2>(member, "=")).collect::<Option<Vec<_>>>()?.into_flattened())
    }

    fn json_object<'de, V: Visitor<'de>>(self, members: Vec<TermRef<'a>>, visitor: V) -> Read<V::Value> {
        let parts = Self { is_in_object: true, ..self }.inner(members)?;
        MapDeserializer::new(parts.chunks(2).map(|pair| (pair[0], pair[1])))
            .deserialize_any(visitor)
            .map_err(|error: Unreadable| error.at(self.term))
    }

    fn name_and_arguments(self) -> Option<(&'a str, Option<Arguments<'a>>)> {
        match self.term.view() {
            View::Atom(name) => Some((name, None)),
            View::Compound(name, arguments) => Some((name, Some(arguments))),
            _ => None,
        }
    }

    /// The arguments, if the term has this name, in either case, and this many of them.
    fn fields(self, name: &str, count: usize) -> Read<Vec<Self>> {
        let snake = name.to_snake_case();
        match self.name_and_arguments() {
            Some((own, arguments))
                if (own == snake || own == name) && arguments.as_ref().map_or(0, Arguments::len) == count =>
            {
                arguments.map_or(Ok(Vec::new()), |arguments| self.inner(arguments))
            }
            _ => Err(self.expected(&format!("{snake}/{count}"))),
        }
    }

    fn sequence<'de, V: Visitor<'de>>(self, parts: Vec<Self>, visitor: V) -> Read<V::Value> {
        SeqDeserializer::new(parts.into_iter())
            .deserialize_any(visitor)
            .map_err(|error: Unreadable| error.at(self.term))
    }

    fn items(self) -> Read<Vec<Self>> {
        self.inner(self.term.as_list().ok_or_else(|| self.expected("list"))?)
    }
}

impl<'de> IntoDeserializer<'de, Unreadable> for TermDeserializer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! plain {
    ($($method:ident $visit:ident $value:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(<$value>::from_term(self.term)?).map_err(|error: Unreadable| error.at(self.term))
        }
    )*};
}

impl<'de> Deserializer<'de> for TermDeserializer<'_> {
    type Error = Unreadable;

    plain!(deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32);
    plain!(deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128, deserialize_u128 visit_u128 u128);
    plain!(deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32);
    plain!(deserialize_u64 visit_u64 u64, deserialize_f32 visit_f64 f64, deserialize_f64 visit_f64 f64);
    plain!(deserialize_char visit_string String, deserialize_str visit_string String);
    plain!(deserialize_string visit_string String, deserialize_identifier visit_string String);
    plain!(deserialize_bytes visit_byte_buf Vec<u8>, deserialize_byte_buf visit_byte_buf Vec<u8>);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if let Some(members) = self.json_members() {
            return self.json_object(members, visitor);
        }
        match self.term.view() {
            _ if self.json_constant() == Some("null") => visitor.visit_unit(),
            _ if matches!(self.json_constant(), Some("true" | "false")) => self.deserialize_bool(visitor),
            View::Integer(_) => self.deserialize_i64(visitor),
            View::BigInteger(value) if u64::try_from(&value.0).is_ok() => self.deserialize_u64(visitor),
            View::BigInteger(_) => self.deserialize_i128(visitor),
            View::Float(_) | View::Rational(_) => self.deserialize_f64(visitor),
            View::Atom("true" | "false") if !self.is_in_object => self.deserialize_bool(visitor),
            View::Atom("[]") | View::Compound(".", _) => self.deserialize_seq(visitor),
            View::Compound(_, arguments) => self.sequence(self.inner(arguments)?, visitor),
            _ => self.deserialize_string(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let value = match self.json_constant().map(str::parse) {
            Some(Ok(value)) => value,
            _ => bool::from_term(self.term)?,
        };
        visitor.visit_bool(value).map_err(|error: Unreadable| error.at(self.term))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.term.view() {
            View::Variable(_) => visitor.visit_none(),
            View::Atom("none") if !self.is_in_object => visitor.visit_none(),
            _ if self.json_constant() == Some("null") => visitor.visit_none(),
            View::Compound("some", _) => visitor.visit_some(self.fields("some", 1)?[0]),
            _ => visitor.visit_some(self.inner([self.term])?[0]),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.term.as_atom() == Some("[]") || self.json_constant() == Some("null") {
            visitor.visit_unit()
        } else {
            Err(self.expected("empty_list"))
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Read<V::Value> {
        self.fields(name, 0).and_then(|_| visitor.visit_unit())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self.fields(name, 1)?[0])
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.sequence(self.items()?, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Read<V::Value> {
        self.sequence(self.inner(tuple_parts(self.term, count)?)?, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        count: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.sequence(self.fields(name, count)?, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        match self.json_members().filter(|_| !name.eq_ignore_ascii_case("json")) {
            Some(members) => self.json_object(members, visitor),
            None => self.deserialize_tuple_struct(name, fields.len(), visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if let Some(members) = self.json_members() {
            return self.json_object(members, visitor);
        }
        let entry = |item: Self| item.inner(tuple_parts(item.term, 2)?).map(|pair| (pair[0], pair[1]));
        let entries = self.items()?.into_iter().map(entry).collect::<Read<Vec<_>>>()?;
        MapDeserializer::new(entries.into_iter()).deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let own = self.name_and_arguments().map(|(own, _)| own);
        let variant = variants
            .iter()
            .find(|&&variant| own.is_some_and(|own| own == variant || own == variant.to_snake_case()));
        visitor.visit_enum(Variant(self, variant.ok_or_else(|| self.expected(&name.to_snake_case()))?))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }
}

/// A term and the name of the variant that it is.
struct Variant<'a>(TermDeserializer<'a>, &'static str);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Unreadable;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        seed.deserialize(self.1.into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Unreadable;

    fn unit_variant(self) -> Read<()> {
        self.0.fields(self.1, 0).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.0.fields(self.1, 1)?[0])
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Read<V::Value> {
        self.0.deserialize_tuple_struct(self.1, count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Read<V::Value> {
        self.tuple_variant(fields.len(), visitor)
    }
}
