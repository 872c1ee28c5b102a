//! Conversions between Rust values and terms. Values become terms through `From`.

use std::any::Any;

use super::Result;
use super::copy_limit::{self, charge_copy, mistyped};
use dashu_int::ops::BitTest;

use crate::term::{AnyHandle, BigInteger, Handle, Rational, Term, TermRef, View, short_type_name};

/// A Rust value that can be read from a term.
///
/// | Rust | Prolog |
/// | --- | --- |
/// | the integer types, [`BigInteger`] | an integer that fits |
/// | [`Rational`] | a rational number, which may be an integer |
/// | `f64`, `f32` | a float; read from any number, which for `f32` must not be too large |
/// | `bool` | `true` or `false` |
/// | `String`, `&str` | an atom; read from a string too |
/// | `char` | an atom of one character |
/// | [`Handle<T>`] | that handle |
/// | [`PrologString`] | a string |
/// | `Vec<T>`, arrays, slices | a list |
/// | `(A, B)` | the pair `A-B`; read from `(A, B)` and `[A, B]` too |
/// | `(A, B, C)` and longer | `A-B-C`; read in the same three forms |
/// | `Option<T>` | `None` is an unbound variable. It would match anything, so an engine takes it only as an item of a list |
/// | [`Term`] | any term |
///
/// ```
/// use grevy::{Error, FromTerm, Term, TermRef, View};
///
/// struct Point(i64, i64);
///
/// impl FromTerm for Point {
///     fn from_term(term: TermRef<'_>) -> grevy::Result<Self> {
///         match term.view() {
///             View::Compound("point", arguments) if arguments.len() == 2 => {
///                 let [x, y] = arguments.to_array().unwrap();
///                 Ok(Point(i64::from_term(x)?, i64::from_term(y)?))
///             }
///             _ => Err(Error::type_error("point", term)),
///         }
///     }
/// }
///
/// let term: Term = "point(3, 4)".parse().unwrap();
/// assert_eq!(Point::from_term(term.as_ref())?.1, 4);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from a Prolog term",
    note = "implement `FromTerm` for it, or take it as `Serde<_>` or as `Handle<_>`",
    note = "a native predicate may also take `&str`, `&[T]`, `&mut Context` and `Caller`, \
            and finds what is lent to it with `Context::data`"
)]
pub trait FromTerm: Sized {
    /// Reads the value. As a native predicate's argument, the error becomes the standard's.
    fn from_term(term: TermRef<'_>) -> Result<Self>;
}

/// Text that is a string in Prolog, where a plain `String` is an atom.
///
/// ```
/// let term = grevy::Term::from(grevy::PrologString("hello".into()));
/// assert_eq!(term.to_string(), r#""hello""#);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrologString(pub String);

/// A parameter of a native predicate that takes any term and copies nothing.
///
/// The closure reads the argument in place, with [`Context::argument`](crate::Context::argument).
///
/// ```
/// use grevy::{Context, Engine, Uncopied};
///
/// let mut engine = Engine::new();
/// engine.register("size", |context: &mut Context, _: Uncopied| Some(context.argument(0)?.as_list()?.len()))?;
/// assert!(engine.query("size([a, b], 2)")?.succeeds()?);
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Uncopied;

impl FromTerm for Uncopied {
    fn from_term(_: TermRef<'_>) -> Result<Self> {
        Ok(Self)
    }
}

impl FromTerm for Term {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        copy_limit::copy(term)
    }
}

impl From<TermRef<'_>> for Term {
    fn from(term: TermRef<'_>) -> Self {
        term.to_term()
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        term.clone()
    }
}

impl FromTerm for BigInteger {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        match term.view() {
            View::Integer(value) => Ok(i128::from(value).into()),
            View::BigInteger(value) => charge_copy(term, value.0.bit_len() / 8).map(|()| value),
            _ => Err(mistyped("integer", term)),
        }
    }
}

impl From<BigInteger> for Term {
    fn from(value: BigInteger) -> Self {
        Self::big_integer(value)
    }
}

impl FromTerm for Rational {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        match term.view() {
            View::Rational(value) => charge_copy(term, value.bits() / 8).map(|()| value),
            View::Integer(_) | View::BigInteger(_) => BigInteger::from_term(term).map(Self::from),
            _ => Err(mistyped("rational", term)),
        }
    }
}

impl From<Rational> for Term {
    fn from(value: Rational) -> Self {
        Self::rational(value)
    }
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl FromTerm for $integer {
            #[inline]
            fn from_term(term: TermRef<'_>) -> Result<Self> {
                let value = match term.as_integer() {
                    Some(value) => Self::try_from(value).ok(),
                    None => Self::try_from(&BigInteger::from_term(term)?.0).ok(),
                };
                value.ok_or_else(|| mistyped(stringify!($integer), term))
            }
        }

        impl From<$integer> for Term {
            #[inline]
            fn from(value: $integer) -> Self {
                #[allow(clippy::useless_conversion, clippy::unnecessary_fallible_conversions)]
                i64::try_from(value).map_or_else(|_| Self::big_integer(BigInteger(value.into())), Self::integer)
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl FromTerm for f64 {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        match term.view() {
            View::Float(value) => Ok(value),
            View::Integer(value) => Ok(value as Self),
            View::BigInteger(value) => Ok(value.0.to_f64().value()),
            View::Rational(value) => Ok(value.to_f64()),
            _ => Err(mistyped("number", term)),
        }
    }
}

impl From<f64> for Term {
    fn from(value: f64) -> Self {
        Self::float(value)
    }
}

impl FromTerm for f32 {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        let wide = f64::from_term(term)?;
        Some(wide as Self)
            .filter(|narrow| narrow.is_finite() || !wide.is_finite())
            .ok_or_else(|| mistyped("f32", term))
    }
}

impl From<f32> for Term {
    fn from(value: f32) -> Self {
        Self::float(value.into())
    }
}

impl FromTerm for char {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        term.as_atom().and_then(|name| name.parse().ok()).ok_or_else(|| mistyped("character", term))
    }
}

impl From<char> for Term {
    fn from(character: char) -> Self {
        Self::atom(character)
    }
}

impl FromTerm for AnyHandle {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        if let View::Handle(handle) = term.view() {
            Ok(handle.clone())
        } else {
            Err(mistyped("handle", term))
        }
    }
}

impl From<AnyHandle> for Term {
    fn from(handle: AnyHandle) -> Self {
        Self::handle(handle)
    }
}

impl<T: Any> FromTerm for Handle<T> {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        let handle = if let View::Handle(handle) = term.view() { handle.downcast() } else { None };
        handle.ok_or_else(|| mistyped(&format!("{} handle", short_type_name::<T>()), term))
    }
}

impl<T> From<Handle<T>> for Term {
    fn from(handle: Handle<T>) -> Self {
        Self::handle(handle.into())
    }
}

impl<T> From<&Handle<T>> for Term {
    fn from(handle: &Handle<T>) -> Self {
        handle.clone().into()
    }
}

impl FromTerm for bool {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        term.as_atom().and_then(|name| name.parse().ok()).ok_or_else(|| mistyped("bool", term))
    }
}

impl From<bool> for Term {
    fn from(value: bool) -> Self {
        Self::atom(value.to_string())
    }
}

impl FromTerm for String {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        match term.view() {
            View::Atom(text) | View::String(text) => charge_copy(term, text.len()).map(|()| text.to_owned()),
            _ => Err(mistyped("text", term)),
        }
    }
}

impl From<String> for Term {
    fn from(name: String) -> Self {
        Self::atom(name)
    }
}

impl From<&String> for Term {
    fn from(name: &String) -> Self {
        Self::atom(name)
    }
}

impl From<&str> for Term {
    fn from(name: &str) -> Self {
        Self::atom(name)
    }
}

impl FromTerm for PrologString {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        String::from_term(term).map(Self)
    }
}

impl From<PrologString> for Term {
    fn from(text: PrologString) -> Self {
        Self::string(text.0)
    }
}

impl<T: FromTerm> FromTerm for Option<T> {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        if let View::Variable(_) = term.view() { Ok(None) } else { T::from_term(term).map(Some) }
    }
}

impl<T: Into<Term>> From<Option<T>> for Term {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::absent, Into::into)
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        // A partial list is an instantiation error, so its tail is what is at fault.
        let not_a_list = || {
            let tails = std::iter::successors(Some(term), |rest| Some(rest.as_pair()?.1));
            let end = tails
                .take(term.tree_bound() + 1)
                .last()
                .filter(|end| matches!(end.view(), View::Variable(_)));
            mistyped("list", end.unwrap_or(term))
        };
        let items = term.as_list().ok_or_else(not_a_list)?;
        charge_copy(term, items.len().saturating_mul(size_of::<T>().max(1)))?;
        items.map(T::from_term).collect()
    }
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(items: Vec<T>) -> Self {
        Self::list(items.into_iter().map(Into::into))
    }
}

impl<T: Into<Term>, const N: usize> From<[T; N]> for Term {
    fn from(items: [T; N]) -> Self {
        Self::list(items.map(Into::into))
    }
}

impl<T: Clone + Into<Term>> From<&[T]> for Term {
    fn from(items: &[T]) -> Self {
        Self::list(items.iter().cloned().map(Into::into))
    }
}

/// The `count` parts of `A-B-C`, `(A, B, C)` or `[A, B, C]`.
pub(super) fn tuple_parts(term: TermRef<'_>, count: usize) -> Result<Vec<TermRef<'_>>> {
    // `inner` is the side on which the operator nests.
    let chain = |operator: &str, inner: usize| {
        let (mut parts, mut rest) = (Vec::new(), term);
        while parts.len() + 1 < count {
            let View::Compound(name, sides) = rest.view() else { return None };
            let sides: [TermRef<'_>; 2] = sides.to_array().filter(|_| name == operator)?;
            parts.push(sides[1 - inner]);
            rest = sides[inner];
        }
        parts.push(rest);
        if inner == 0 {
            parts.reverse();
        }
        Some(parts)
    };
    let listed = term.as_list().filter(|items| items.len() == count).map(Iterator::collect);
    listed.or_else(|| chain("-", 0)).or_else(|| chain(",", 1)).ok_or_else(|| mistyped("tuple", term))
}

macro_rules! tuple {
    ($count:literal: $($position:tt $part:ident)*) => {
        impl<$($part: FromTerm),*> FromTerm for ($($part,)*) {
            fn from_term(term: TermRef<'_>) -> Result<Self> {
                let parts = tuple_parts(term, $count)?;
                Ok(($($part::from_term(parts[$position])?,)*))
            }
        }

        impl<$($part: Into<Term>),*> From<($($part,)*)> for Term {
            fn from(tuple: ($($part,)*)) -> Self {
                let [first, rest @ ..]: [Self; $count] = [$(tuple.$position.into()),*];
                rest.into_iter().fold(first, |left, right| Self::compound("-", [left, right]))
            }
        }
    };
}

tuple!(2: 0 A 1 B);
tuple!(3: 0 A 1 B 2 C);
tuple!(4: 0 A 1 B 2 C 3 D);
tuple!(5: 0 A 1 B 2 C 3 D 4 E);
tuple!(6: 0 A 1 B 2 C 3 D 4 E 5 F);
