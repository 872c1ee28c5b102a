//! The names of the evaluable functors.
//!
//! The common ones are known atoms, so that finding them compares no text.

use crate::term::{Atom, Store};

/// Declares an enum of functors. Each has its name, any other names, and its known atom if it has one.
macro_rules! functions {
    ($(#[$doc:meta])* $kind:ident: $($variant:ident $name:literal $(| $alias:literal)* $(= $atom:expr)?,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $kind { $($variant),* }

        impl $kind {
            /// Every function, with its name.
            pub const ALL: &[(Self, &str)] = &[$((Self::$variant, $name)),*];

            pub fn of(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $alias)* => Some(Self::$variant),)*
                    _ => None,
                }
            }

            #[inline(always)]
            pub fn of_known_atom(_name: Atom) -> Option<Self> {
                $($(if _name == $atom {
                    return Some(Self::$variant);
                })?)*
                None
            }

            #[inline]
            pub fn of_atom(store: &Store, name: Atom) -> Option<Self> {
                Self::of_known_atom(name).or_else(|| Self::of(store.text(name)))
            }
        }
    };
}

functions! {
    /// An evaluable atom. Some have a new value each time, so a compiler must not fold them.
    Constant:
    Pi "pi", E "e", Infinity "inf" | "infinite", NotANumber "nan", Epsilon "epsilon",
    MaxInteger "max_integer", MinInteger "min_integer",
    MaxTaggedInteger "max_tagged_integer", MinTaggedInteger "min_tagged_integer",
    RandomFloat "random_float" | "random", CpuTime "cputime", RealTime "realtime",
}

functions! {
    /// An evaluable functor of one argument. `Random` has a new value each time.
    Unary:
    Negate "-" = Atom::MINUS, Abs "abs" = Atom::ABS, Plus "+" = Atom::PLUS, Sign "sign" = Atom::SIGN,
    BitNot "\\" = Atom::ascii(b'\\'), Float "float" = Atom::FLOAT, Integer "integer" = Atom::INTEGER,
    Truncate "truncate" | "trunc" = Atom::TRUNCATE, Floor "floor" = Atom::FLOOR,
    Ceiling "ceiling" | "ceil" = Atom::CEILING, Round "round" = Atom::ROUND,
    IntegerPart "float_integer_part", FractionalPart "float_fractional_part",
    Sqrt "sqrt" = Atom::SQRT, Exp "exp" = Atom::EXP, Log "log" = Atom::LOG, Log2 "log2", Log10 "log10",
    Sin "sin" = Atom::SIN, Cos "cos" = Atom::COS, Tan "tan", Cot "cot",
    Asin "asin", Acos "acos", Atan "atan", Acot "acot",
    Sinh "sinh", Cosh "cosh", Tanh "tanh", Asinh "asinh", Acosh "acosh", Atanh "atanh", Acoth "acoth",
    LogGamma "lgamma", Erf "erf", Erfc "erfc",
    Rational "rational", Rationalize "rationalize", Numerator "numerator", Denominator "denominator",
    Msb "msb", Lsb "lsb", Popcount "popcount", Succ "succ", Random "random", Eval "eval",
}

functions! {
    /// An evaluable functor of two arguments.
    Binary:
    Add "+" | "plus" = Atom::PLUS, Subtract "-" = Atom::MINUS, Multiply "*" = Atom::STAR,
    Divide "/" = Atom::SLASH, IntegerDivide "//" = Atom::INTEGER_DIVIDE,
    Mod "mod" = Atom::MOD, Rem "rem" = Atom::REM, Div "div" = Atom::DIV,
    Min "min" = Atom::MIN, Max "max" = Atom::MAX,
    BitAnd "/\\" = Atom::BIT_AND, BitOr "\\/" = Atom::BIT_OR, Xor "xor" = Atom::XOR,
    ShiftLeft "<<" = Atom::SHIFT_LEFT, ShiftRight ">>" = Atom::SHIFT_RIGHT,
    Power "**" | "pow" = Atom::POWER, IntegerPower "^" = Atom::CARET,
    RationalDivide "rdiv", CompareExactly "cmpr",
    Gcd "gcd" = Atom::GCD, Lcm "lcm", GetBit "getbit",
    Atan2 "atan2" | "atan", Log "log", CopySign "copysign", NextToward "nexttoward",
}

/// The one evaluable functor of three arguments.
pub(super) const MODULAR_POWER: &str = "powm";

/// The name of each evaluable functor, without its other names. One that has two arities comes twice.
pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
    let (constants, unary) = (Constant::ALL.iter().map(|it| it.1), Unary::ALL.iter().map(|it| it.1));
    Binary::ALL.iter().map(|it| it.1).chain(unary).chain(constants).chain([MODULAR_POWER])
}
