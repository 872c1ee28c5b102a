//! From a `Serialize` value to a term.

use heck::ToSnakeCase;
use serde::ser::{self, Serialize};

use super::Mismatch;
use crate::term::Term;

type Written = Result<Term, Mismatch>;

#[derive(Clone, Copy, Default)]
pub(super) struct TermSerializer {
    /// Whether this is inside a JSON value.
    is_json: bool,
}

impl TermSerializer {
    pub fn write<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(Self { is_json: self.is_json || is_json_type(std::any::type_name::<T>()) })
    }
}

/// Whether a type is one of serde_json's, or a pointer to one.
///
/// Serde's data model tells neither `null` from `()` nor an object from a map, so only the type's name can.
fn is_json_type(mut name: &str) -> bool {
    const POINTERS: [&str; 7] = [
        "&",
        "mut ",
        "alloc::boxed::Box<",
        "alloc::rc::Rc<",
        "alloc::sync::Arc<",
        "alloc::borrow::Cow<",
        "'_, ",
    ];
    while let Some(inner) = POINTERS.iter().find_map(|pointer| name.strip_prefix(pointer)) {
        name = inner;
    }
    name.starts_with("serde_json::")
}

fn json_constant(name: Term) -> Term {
    Term::compound("@", [name])
}

enum CollectionKind {
    List,
    Tuple,
    Map,
    Compound(&'static str),
}

/// The parts of a term so far.
pub(super) struct Collection(CollectionKind, Vec<Term>, TermSerializer);

impl Collection {
    fn push(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        let is_key = matches!(self.0, CollectionKind::Map) && self.1.len().is_multiple_of(2);
        self.1.push(if is_key { TermSerializer::default() } else { self.2 }.write(value)?);
        Ok(())
    }

    fn finish(self) -> Term {
        let is_object = self.2.is_json && matches!(self.0, CollectionKind::Map);
        let pair = |left, right| Term::compound(if is_object { "=" } else { "-" }, [left, right]);
        let mut parts = self.1.into_iter();
        match self.0 {
            CollectionKind::List => Term::list(parts),
            CollectionKind::Tuple if parts.len() < 2 => Term::list(parts),
            CollectionKind::Tuple => parts.reduce(pair).unwrap_or_else(|| Term::list([])),
            CollectionKind::Map => {
                let pairs = Term::list(std::iter::from_fn(|| Some(pair(parts.next()?, parts.next()?))));
                if is_object { Term::compound("json", [pairs]) } else { pairs }
            }
            CollectionKind::Compound(name) => Term::compound(&name.to_snake_case(), parts),
        }
    }
}

macro_rules! plain {
    ($($method:ident $value:ty),*) => {$(
        fn $method(self, value: $value) -> Written {
            Ok(value.into())
        }
    )*};
}

macro_rules! open {
    ($($method:ident($($name:tt: $parameter:ty),*) $kind:expr;)*) => {$(
        fn $method(self, $($name: $parameter),*) -> Result<Collection, Mismatch> {
            Ok(Collection($kind, Vec::new(), self))
        }
    )*};
}

impl ser::Serializer for TermSerializer {
    type Ok = Term;
    type Error = Mismatch;
    type SerializeSeq = Collection;
    type SerializeTuple = Collection;
    type SerializeTupleStruct = Collection;
    type SerializeTupleVariant = Collection;
    type SerializeMap = Collection;
    type SerializeStruct = Collection;
    type SerializeStructVariant = Collection;

    plain!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128);
    plain!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128);
    plain!(serialize_f64 f64, serialize_bytes &[u8]);

    open! {
        serialize_seq(_: Option<usize>) CollectionKind::List;
        serialize_tuple(_: usize) CollectionKind::Tuple;
        serialize_map(_: Option<usize>) CollectionKind::Map;
        serialize_struct(name: &'static str, _: usize) CollectionKind::Compound(name);
        serialize_tuple_struct(name: &'static str, _: usize) CollectionKind::Compound(name);
        serialize_tuple_variant(_: &'static str, _: u32, name: &'static str, _: usize) CollectionKind::Compound(name);
        serialize_struct_variant(_: &'static str, _: u32, name: &'static str, _: usize) CollectionKind::Compound(name);
    }

    fn serialize_bool(self, value: bool) -> Written {
        Ok(if self.is_json { json_constant(value.into()) } else { value.into() })
    }

    fn serialize_str(self, text: &str) -> Written {
        // As atoms, these would not be read back as text.
        let is_ambiguous = self.is_json && matches!(text, "[]" | "true" | "false");
        Ok(if is_ambiguous { Term::string(text) } else { Term::atom(text) })
    }

    fn serialize_f32(self, value: f32) -> Written {
        self.serialize_f64(value.into())
    }

    fn serialize_char(self, value: char) -> Written {
        Ok(Term::atom(value))
    }

    fn serialize_none(self) -> Written {
        self.serialize_unit_struct("none")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.serialize_newtype_struct("some", value)
    }

    fn serialize_unit(self) -> Written {
        Ok(if self.is_json { json_constant("null".into()) } else { Term::list([]) })
    }

    fn serialize_unit_struct(self, name: &'static str) -> Written {
        Ok(Term::atom(name.to_snake_case()))
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Written {
        self.serialize_unit_struct(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Written {
        Ok(Collection(CollectionKind::Compound(name), vec![self.write(value)?], self).finish())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Written {
        self.serialize_newtype_struct(name, value)
    }
}

macro_rules! collect {
    ($($collector:ident: $($method:ident($($key:ty)?))+;)*) => {$(
        impl ser::$collector for Collection {
            type Ok = Term;
            type Error = Mismatch;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Mismatch> {
                self.push(value)
            })+

            fn end(self) -> Written {
                Ok(self.finish())
            }
        }
    )*};
}

collect! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(&'static str);
    SerializeStructVariant: serialize_field(&'static str);
}
