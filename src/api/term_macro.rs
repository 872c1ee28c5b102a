//! The macro that builds terms.

use crate::term::Term;

/// Builds a [`Term`](crate::Term) from Prolog's notation, with Rust values in braces. No text is parsed at run time.
///
/// | write | for |
/// | --- | --- |
/// | `ann`, `"Ann Lee"` | an atom |
/// | `X`, `_Rest`, `_` | a variable |
/// | `3`, `-2.5` | a number |
/// | `{expression}` | any value that converts to a term |
/// | `age(ann, 31)`, `"\\+"(Goal)` | a compound term |
/// | `[]`, `[a, b]`, `[Head \| Tail]` | a list |
/// | `Key - 1`, `X is (Y + 1)`, `X =< Y`, `X #= Y` | one infix operator; more need parentheses |
/// | `a, b` and `head :- a, b` | a conjunction and a rule |
///
/// ```
/// use grevy::{Engine, term};
///
/// let (mut engine, name, least) = (Engine::new(), "Ann Lee", 18);
/// engine.assert(term!(age({name}, 31)))?;
/// engine.assert(term!(adult(Who) :- age(Who, Age), Age >= {least}))?;
/// let answer = engine.query_term(&term!(adult(Who))).next().unwrap()?;
/// assert_eq!(answer.get::<String>("Who")?, name);
/// # Ok::<(), grevy::Error>(())
/// ```
#[macro_export]
macro_rules! term {
    // An operand.
    (@one !) => { $crate::Term::atom("!") };
    (@one _) => { $crate::Term::variable("_") };
    (@one $name:ident) => { $crate::Term::__of_identifier(::core::stringify!($name)) };
    (@one { $($value:tt)+ }) => { ::core::convert::Into::<$crate::Term>::into({ $($value)+ }) };
    (@one ( $($inner:tt)+ )) => { $crate::term!(@clause $($inner)+) };
    (@one [ $($items:tt)* ]) => { $crate::term!(@split list [] [] $($items)*) };
    (@one $value:literal) => { $crate::Term::from($value) };
    (@one $name:tt ( $($arguments:tt)+ )) => {
        $crate::Term::compound($crate::term!(@name $name), $crate::term!(@split arguments [] [] $($arguments)+))
    };
    (@one $($other:tt)*) => {
        ::core::compile_error!(::core::concat!(
            "`", ::core::stringify!($($other)*), "` is not one term: put a Rust value in braces, ",
            "and an operator within another in parentheses",
        ))
    };

    (@name $name:ident) => { ::core::stringify!($name).trim_start_matches("r#") };
    (@name { $($value:tt)+ }) => { ::core::convert::AsRef::<str>::as_ref(&{ $($value)+ }) };
    (@name $name:literal) => { $name };

    // An operand, or two with an operator between them.
    (@term - $number:tt $($rest:tt)*) => { $crate::term!(@infix [$crate::term!(@negative $number)] $($rest)*) };
    (@term $name:tt ( $($arguments:tt)+ ) $($rest:tt)*) => {
        $crate::term!(@infix [$crate::term!(@one $name ( $($arguments)+ ))] $($rest)*)
    };
    (@term $one:tt $($rest:tt)*) => { $crate::term!(@infix [$crate::term!(@one $one)] $($rest)*) };

    (@negative $number:literal) => { $crate::Term::from(-$number) };
    (@negative $other:tt) => { $crate::Term::compound("-", [$crate::term!(@one $other)]) };

    (@infix [$left:expr]) => { $left };
    (@infix [$left:expr] = < $($right:tt)+) => { $crate::term!(@apply "=<", $left, $($right)+) };
    (@infix [$left:expr] = : = $($right:tt)+) => { $crate::term!(@apply "=:=", $left, $($right)+) };
    (@infix [$left:expr] = .. $($right:tt)+) => { $crate::term!(@apply "=..", $left, $($right)+) };
    (@infix [$left:expr] # = < $($right:tt)+) => { $crate::term!(@apply "#=<", $left, $($right)+) };
    (@infix [$left:expr] # $operator:tt $($right:tt)+) => {
        $crate::term!(@apply ::core::concat!("#", ::core::stringify!($operator)), $left, $($right)+)
    };
    (@infix [$left:expr] - $($right:tt)+) => { $crate::term!(@apply "-", $left, $($right)+) };
    (@infix [$left:expr] $operator:literal $($right:tt)+) => { $crate::term!(@apply $operator, $left, $($right)+) };
    (@infix [$left:expr] $operator:tt $($right:tt)+) => {
        $crate::term!(@apply ::core::stringify!($operator), $left, $($right)+)
    };
    (@infix [$left:expr] $other:tt) => {
        ::core::compile_error!(::core::concat!("`", ::core::stringify!($other), "` needs a comma or an operator before it"))
    };

    (@apply $operator:expr, $left:expr, - $number:tt) => {
        $crate::Term::compound($operator, [$left, $crate::term!(@negative $number)])
    };
    (@apply $operator:expr, $left:expr, $($right:tt)+) => {
        $crate::Term::compound($operator, [$left, $crate::term!(@one $($right)+)])
    };

    // Splits at commas. The brackets hold the finished items, and the tokens of the next.
    (@split $kind:ident [] [] $($item:tt),* $(,)?) => { $crate::term!(@join $kind $([$item])*) };
    (@split $kind:ident [$($done:tt)*] []) => { $crate::term!(@join $kind $($done)*) };
    (@split $kind:ident [$($done:tt)*] [$($item:tt)+]) => { $crate::term!(@join $kind $($done)* [$($item)+]) };
    (@split $kind:ident [$($done:tt)*] [$($item:tt)+] , $($rest:tt)*) => {
        $crate::term!(@split $kind [$($done)* [$($item)+]] [] $($rest)*)
    };
    (@split list [$([$($done:tt)+])*] [$($item:tt)+] | $($tail:tt)+) => {
        $crate::Term::__nested(".", [$($crate::term!(@term $($done)+),)* $crate::term!(@term $($item)+)], $crate::term!(@term $($tail)+))
    };
    (@split $kind:ident [$($done:tt)*] [$($item:tt)*] $next:tt , $($rest:tt)*) => {
        $crate::term!(@split $kind [$($done)* [$($item)* $next]] [] $($rest)*)
    };
    (@split $kind:ident [$($done:tt)*] [$($item:tt)*] $next:tt $($rest:tt)*) => {
        $crate::term!(@split $kind [$($done)*] [$($item)* $next] $($rest)*)
    };

    (@join arguments $([$($item:tt)+])*) => { [$($crate::term!(@term $($item)+)),*] };
    (@join list $([$($item:tt)+])*) => { $crate::Term::list([$($crate::term!(@term $($item)+)),*]) };
    (@join goals $([$($item:tt)+])+) => { $crate::Term::__conjunction([$($crate::term!(@term $($item)+)),+]) };

    (@clause $name:tt ( $($arguments:tt)+ ) :- $($body:tt)+) => {
        $crate::Term::compound(":-", [$crate::term!(@one $name ( $($arguments)+ )), $crate::term!(@clause $($body)+)])
    };
    (@clause $head:tt :- $($body:tt)+) => {
        $crate::Term::compound(":-", [$crate::term!(@one $head), $crate::term!(@clause $($body)+)])
    };
    (@clause $($goals:tt)+) => { $crate::term!(@split goals [] [] $($goals)+) };

    ($($tokens:tt)+) => { $crate::term!(@clause $($tokens)+) };
}

impl Term {
    #[doc(hidden)]
    pub fn __of_identifier(name: &str) -> Self {
        let name = name.trim_start_matches("r#");
        let is_variable = name.starts_with(|first: char| first == '_' || first.is_uppercase());
        if is_variable { Self::variable(name) } else { Self::atom(name) }
    }

    #[doc(hidden)]
    pub fn __nested(name: &str, items: impl Into<Vec<Self>>, end: Self) -> Self {
        items.into().into_iter().rev().fold(end, |rest, item| Self::compound(name, [item, rest]))
    }

    #[doc(hidden)]
    pub fn __conjunction(goals: impl Into<Vec<Self>>) -> Self {
        let mut goals = goals.into();
        let last = goals.pop().unwrap_or_else(|| Self::atom("true"));
        Self::__nested(",", goals, last)
    }
}
