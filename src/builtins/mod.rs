//! The predicates written in Rust, one file a topic.
//!
//! A builtin is a `pub(crate) fn` whose doc comment starts with PlDoc headers. The build script finds it
//! there, so it is listed nowhere else:
//!
//! ```text
//! /// %! atom_length(+Text, ?Length) is det.
//! /// True when Length is the number of characters in Text.
//! /// @iso
//! pub(crate) fn atom_length(m: &mut Machine, Text(text): Text, length: Out<Natural>) -> bool {
//!     m.unify(length.cell, Cell::count(text.chars().count()))
//! }
//! ```
//!
//! The types of its parameters ([`arguments`]) check the arguments, in order, and raise the standard's errors.
//! It returns `()`, `bool` or [`Outcome`], or one of these in a `Fallible`. With several headers, one
//! function serves several arities, and takes an `Option` for each argument that may be left out. `@iso` keeps
//! programs from redefining it, and `@private` hides it from all but the prelude.

pub(crate) mod aggregate;
mod answers;
pub(crate) mod arguments;
pub(crate) mod arithmetic;
pub(crate) mod atoms;
pub(crate) mod attributes;
pub(crate) mod characters;
pub(crate) mod clauses;
pub(crate) mod cleanup;
pub(crate) mod clock;
pub(crate) mod clpb;
pub(crate) mod clpfd;
pub(crate) mod clpq;
pub(crate) mod comparison;
pub(crate) mod continuations;
pub(crate) mod control;
pub(crate) mod conversions;
pub(crate) mod counters;
pub(crate) mod dates;
pub(crate) mod declarations;
pub(crate) mod determinism;
mod flag_table;
pub(crate) mod flags;
pub(crate) mod globals;
pub(crate) mod halting;
pub(crate) mod hashing;
pub(crate) mod io;
pub(crate) mod joining;
pub(crate) mod json;
pub(crate) mod labeling;
pub(crate) mod lambdas;
pub(crate) mod limits;
pub(crate) mod listing;
pub(crate) mod lists;
pub(crate) mod matching;
pub(crate) mod measuring;
pub(crate) mod options;
pub(crate) mod ordering;
pub(crate) mod random;
pub(crate) mod records;
pub(crate) mod references;
pub(crate) mod reflection;
pub(crate) mod sequences;
pub(crate) mod solutions;
pub(crate) mod sorting;
pub(crate) mod statistics;

pub(crate) mod strings;
pub(crate) mod subtext;
pub(crate) mod tabling;
pub(crate) mod terms;
pub(crate) mod text;
pub(crate) mod types;
pub(crate) mod whole_clauses;

use arguments::Argument;

use crate::machine::{Machine, Outcome};
use crate::term::Fallible;

/// What a builtin may return.
pub(crate) trait Returned {
    fn into_outcome(self) -> Fallible<Outcome>;
}

impl Returned for () {
    #[inline(always)]
    fn into_outcome(self) -> Fallible<Outcome> {
        Ok(Outcome::True)
    }
}

impl Returned for bool {
    #[inline(always)]
    fn into_outcome(self) -> Fallible<Outcome> {
        Ok(self.into())
    }
}

impl Returned for Outcome {
    #[inline(always)]
    fn into_outcome(self) -> Fallible<Outcome> {
        Ok(self)
    }
}

impl<T: Returned> Returned for Fallible<T> {
    #[inline(always)]
    fn into_outcome(self) -> Fallible<Outcome> {
        self?.into_outcome()
    }
}

/// A function that can be called with the arguments in the registers.
pub(crate) trait Builtin<Parameters> {
    fn call(self, m: &mut Machine) -> Fallible<Outcome>;
}

macro_rules! builtin_with {
    ($($position:tt $parameter:ident)*) => {
        impl<Function, Result, $($parameter: Argument),*> Builtin<($($parameter,)*)> for Function
        where
            Function: FnOnce(&mut Machine, $($parameter),*) -> Result,
            Result: Returned,
        {
            #[inline(always)]
            fn call(self, m: &mut Machine) -> Fallible<Outcome> {
                let _arguments = ($($parameter::at(m, $position)?,)*);
                self(m, $(_arguments.$position),*).into_outcome()
            }
        }
    };
}

builtin_with!();
builtin_with!(0 A);
builtin_with!(0 A 1 B);
builtin_with!(0 A 1 B 2 C);
builtin_with!(0 A 1 B 2 C 3 D);
builtin_with!(0 A 1 B 2 C 3 D 4 E);
builtin_with!(0 A 1 B 2 C 3 D 4 E 5 F);

#[inline(always)]
pub(crate) fn invoke<Parameters>(builtin: impl Builtin<Parameters>, m: &mut Machine) -> Fallible<Outcome> {
    builtin.call(m)
}
