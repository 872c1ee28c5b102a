//! The parameters of a closure that is a native predicate, and calling it.
//!
//! [`Shape`] asks only that the value is a closure, and the other traits check its parts one by one. That is what lets the
//! compiler name the part that is at fault.

use super::copy_limit::read_argument;
use super::{Caller, Context, FromTerm, Result};
use crate::term::Term;

/// Keeps these traits closed to other crates, so that they can change.
mod sealed {
    use super::{Context, Result};

    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be a parameter of a native predicate",
        note = "a parameter is `&mut Context`, `Caller`, `&str`, a slice or a type that implements `FromTerm`"
    )]
    pub trait Parameter {
        /// How many of the predicate's arguments it takes.
        const WIDTH: usize = 1;
        const IS_CONTEXT: bool = false;
        /// What is copied out of the argument, and what the closure is given of that.
        type Held;
        type Given<'a>;

        fn read(context: &mut Context<'_>, position: usize) -> Result<Self::Held>;

        fn give<'a>(
            held: &'a mut Option<Self::Held>,
            context: &mut Option<&'a mut Context<'a>>,
        ) -> Self::Given<'a>;
    }

    pub trait Shape<Parameters> {
        type Output;
    }

    pub trait Invoke<Parameters>: Shape<Parameters> {
        const INPUTS: usize;

        fn call(&self, context: &mut Context<'_>) -> Result<Self::Output>;
    }
}

pub(super) use sealed::{Invoke, Parameter, Shape};

#[inline]
fn once<T>(value: Option<T>) -> T {
    value.unwrap_or_else(|| unreachable!("each parameter is given once"))
}

impl<T: FromTerm> Parameter for T {
    type Held = T;
    type Given<'a> = T;

    #[inline]
    fn read(context: &mut Context<'_>, position: usize) -> Result<T> {
        read_argument(&context.machine.store, context.machine.argument(position), &mut context.call.copied)
    }

    #[inline]
    fn give<'a>(held: &'a mut Option<T>, _: &mut Option<&'a mut Context<'a>>) -> T {
        once(held.take())
    }
}

/// Parameters that borrow from a copy of the argument.
macro_rules! borrowed {
    ($($(@$generic:ident)? $parameter:ty => $given:ty, $held:ty, $borrow:expr;)*) => {$(
        impl<$($generic: FromTerm + 'static)?> Parameter for $parameter {
            type Held = $held;
            type Given<'a> = $given;

            fn read(context: &mut Context<'_>, position: usize) -> Result<$held> {
                <$held as Parameter>::read(context, position)
            }

            fn give<'a>(held: &'a mut Option<$held>, _: &mut Option<&'a mut Context<'a>>) -> $given {
                $borrow(once(held.as_ref()))
            }
        }
    )*};
}

borrowed! {
    &str => &'a str, String, String::as_str;
    Option<&str> => Option<&'a str>, Option<String>, Option::as_deref;
    Vec<&str> => Vec<&'a str>, Vec<String>, |texts: &'a Vec<String>| texts.iter().map(String::as_str).collect();
    &Term => &'a Term, Term, std::convert::identity;
    @T &[T] => &'a [T], Vec<T>, Vec::as_slice;
}

impl Parameter for &mut Context<'_> {
    const WIDTH: usize = 0;
    const IS_CONTEXT: bool = true;
    type Held = ();
    type Given<'a> = &'a mut Context<'a>;

    #[inline]
    fn read(_: &mut Context<'_>, _: usize) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn give<'a>(_: &'a mut Option<()>, context: &mut Option<&'a mut Context<'a>>) -> &'a mut Context<'a> {
        once(context.take())
    }
}

impl Parameter for Caller {
    const WIDTH: usize = 0;
    type Held = Self;
    type Given<'a> = Self;

    fn read(context: &mut Context<'_>, _: usize) -> Result<Self> {
        Ok(context.caller())
    }

    fn give<'a>(held: &'a mut Option<Self>, _: &mut Option<&'a mut Context<'a>>) -> Self {
        once(held.take())
    }
}

macro_rules! with_parameters {
    ($($position:tt $parameter:ident)*) => {
        impl<Function: Fn($($parameter),*) -> Output, Output, $($parameter),*> Shape<($($parameter,)*)> for Function {
            type Output = Output;
        }

        impl<Function, Output, $($parameter: Parameter),*> Invoke<($($parameter,)*)> for Function
        where
            Function: Fn($($parameter),*) -> Output + for<'a> Fn($($parameter::Given<'a>),*) -> Output,
        {
            const INPUTS: usize = {
                assert!((0 $(+ $parameter::IS_CONTEXT as usize)*) < 2, "a native predicate takes `&mut Context` only once");
                0 $(+ $parameter::WIDTH)*
            };

            #[inline]
            #[allow(non_snake_case, clippy::too_many_arguments)]
            fn call(&self, context: &mut Context<'_>) -> Result<Output> {
                // Tells the compiler which of the two bounds is meant.
                fn apply<Output, $($parameter),*>(
                    function: impl Fn($($parameter),*) -> Output,
                    $($parameter: $parameter),*
                ) -> Output {
                    function($($parameter),*)
                }

                let mut _next = 0;
                let mut _held = ($({
                    _next += $parameter::WIDTH;
                    Some($parameter::read(context, _next - $parameter::WIDTH)?)
                },)*);
                let mut context = Context { machine: context.machine, call: context.call };
                let mut _context = Some(&mut context);
                Ok(apply(self, $($parameter::give(&mut _held.$position, &mut _context)),*))
            }
        }
    };
}

with_parameters!();
with_parameters!(0 A);
with_parameters!(0 A 1 B);
with_parameters!(0 A 1 B 2 C);
with_parameters!(0 A 1 B 2 C 3 D);
with_parameters!(0 A 1 B 2 C 3 D 4 E);
with_parameters!(0 A 1 B 2 C 3 D 4 E 5 F);
with_parameters!(0 A 1 B 2 C 3 D 4 E 5 F 6 G);
with_parameters!(0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H);
