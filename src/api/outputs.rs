//! What a native predicate returns, and how that becomes its answers.

use std::sync::Arc;

use super::context::{CallState, DropGuard, contained};
use super::mailbox::Mailbox;
use super::originals::ArgumentVariables;
use super::task::{self, Work};
use super::{AnswerSink, Caller, Context, Error, PrologString, Result};
use crate::machine::{Attempt, Outcome};
use crate::term::{AnyHandle, BigInteger, Handle, Rational, Term};

/// Keeps these closed to other crates, so that they can change.
mod sealed {
    use super::{Context, Outcome, Result};

    pub struct Delivered(pub(in crate::api) Outcome);

    pub trait Deliver {
        const COUNT: usize;

        fn deliver(self, context: &mut Context<'_>) -> Result<Delivered>;
    }

    /// The kinds of [`Returned`], which the compiler infers.
    pub struct Now;
    pub struct Later;

    /// Outputs, or a future of them.
    #[diagnostic::on_unimplemented(
        message = "a native predicate cannot return `{Self}`",
        note = "it may return `()`, `bool`, a number, text, a `Vec`, a `Term`, a `Handle`, `Serde(value)` or a tuple, \
            and `Option`, `grevy::Result`, `Answers` or a `Send + 'static` future of those",
        note = "for a value that converts to a term, return `Term::from(value)`, and for an iterator `Answers::new(items)`",
        note = "for an error type of your own, use `Engine::register_fallible`, or `.map_err(grevy::Error::host)`"
    )]
    pub trait Returned<When> {
        const OUTPUTS: usize;

        fn conclude(self, context: &mut Context<'_>) -> Result<Delivered>;
    }

    /// A `Result` with any error, or a future of one.
    #[diagnostic::on_unimplemented(
        message = "`register_fallible` cannot take a closure that returns `{Self}`",
        note = "it must return `Result<T, E>` or a `Send + 'static` future of that, where `Engine::register` would take `T`",
        note = "`E` must convert to `Box<dyn std::error::Error + Send + Sync>`"
    )]
    pub trait Raising<When> {
        const OUTPUTS: usize;

        fn conclude(self, context: &mut Context<'_>) -> Result<Delivered>;
    }
}

use sealed::{Deliver, Later, Now};
pub(super) use sealed::{Delivered, Raising, Returned};

/// Unifies a value with the output arguments.
pub(super) type Deliverer<T> = fn(T, &mut Context<'_>) -> Result<Delivered>;
/// The same, with its value.
pub(super) type Delivery = Box<dyn FnOnce(&mut Context<'_>) -> Result<Delivered> + Send>;

impl<T: Deliver> Returned<Now> for T {
    const OUTPUTS: usize = T::COUNT;

    #[inline]
    fn conclude(self, context: &mut Context<'_>) -> Result<Delivered> {
        self.deliver(context)
    }
}

impl<T: Deliver + Send + 'static, F: Future<Output = T> + Send + 'static> Returned<Later> for F {
    const OUTPUTS: usize = T::COUNT;

    fn conclude(self, context: &mut Context<'_>) -> Result<Delivered> {
        let work = Box::pin(async {
            let outputs = self.await;
            Box::new(move |context: &mut Context<'_>| outputs.deliver(context)) as Delivery
        });
        Ok(task::start(context, work))
    }
}

impl<T: Deliver, E: Into<Box<dyn std::error::Error + Send + Sync>>> Raising<Now> for Result<T, E> {
    const OUTPUTS: usize = T::COUNT;

    fn conclude(self, context: &mut Context<'_>) -> Result<Delivered> {
        self.map_err(Error::host).deliver(context)
    }
}

#[diagnostic::do_not_recommend]
impl<T, E, F> Raising<Later> for F
where
    T: Deliver + Send + 'static,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
    F: Future<Output = Result<T, E>> + Send + 'static,
{
    const OUTPUTS: usize = T::COUNT;

    fn conclude(self, context: &mut Context<'_>) -> Result<Delivered> {
        Returned::conclude(async { self.await.map_err(Error::host) }, context)
    }
}

/// What a native predicate may return. Its values are unified with the arguments after the closure's own.
///
/// | return type | output arguments | the call |
/// | --- | --- | --- |
/// | `()` | none | succeeds |
/// | `bool` | none | succeeds or fails |
/// | a number, text, `Vec`, an array, a [`Term`], a [`Handle`] or `Serde(value)` | one | succeeds if it unifies |
/// | a tuple of up to six values that convert to terms | one for each | succeeds if they unify |
/// | `Option<T>` | as `T` | fails on `None` |
/// | `Result<T>` | as `T` | raises the error |
/// | [`Answers<T>`] | as `T` | has an answer for each item |
///
/// It may also return a future of any of these: see [`Engine::register`](crate::Engine::register).
pub trait Outputs: Deliver {}

impl<T: Deliver> Outputs for T {}

impl Deliver for bool {
    const COUNT: usize = 0;

    fn deliver(self, _: &mut Context<'_>) -> Result<Delivered> {
        Ok(Delivered(self.into()))
    }
}

impl<T: Deliver> Deliver for Option<T> {
    const COUNT: usize = T::COUNT;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        self.map_or(Ok(Delivered(Outcome::False)), |outputs| outputs.deliver(context))
    }
}

impl<T: Deliver> Deliver for Result<T> {
    const COUNT: usize = T::COUNT;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        self?.deliver(context)
    }
}

macro_rules! single_outputs {
    ($($(@$generic:ident)? $output:ty),*) => {$(
        impl<$($generic: Into<Term>)?> Deliver for $output {
            const COUNT: usize = 1;

            fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
                context.unify_outputs(&[self.into()])
            }
        }
    )*};
}

single_outputs!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f64);
single_outputs!(f32, char, AnyHandle);
single_outputs!(BigInteger, Rational, String, &'static str, PrologString, Term, @T Vec<T>);

impl<T> Deliver for Handle<T> {
    const COUNT: usize = 1;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        context.unify_outputs(&[self.into()])
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> Deliver for super::serde::Serde<T> {
    const COUNT: usize = 1;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        context.unify_outputs(&[self.into()])
    }
}

macro_rules! tuple_outputs {
    ($count:literal: $($position:tt $output:ident)*) => {
        impl<$($output: Into<Term>),*> Deliver for ($($output,)*) {
            const COUNT: usize = $count;

            fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
                context.unify_outputs(&[$(self.$position.into()),*])
            }
        }
    };
}

tuple_outputs!(0:);
tuple_outputs!(1: 0 A);
tuple_outputs!(2: 0 A 1 B);
tuple_outputs!(3: 0 A 1 B 2 C);
tuple_outputs!(4: 0 A 1 B 2 C 3 D);
tuple_outputs!(5: 0 A 1 B 2 C 3 D 4 E);
tuple_outputs!(6: 0 A 1 B 2 C 3 D 4 E 5 F);

impl<T: Into<Term>, const N: usize> Deliver for [T; N] {
    const COUNT: usize = 1;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        context.unify_outputs(&[self.into()])
    }
}

type NextAnswer<T> = dyn FnMut(&mut Context<'_>) -> Result<Option<(T, bool)>> + Send;
type StartAnswers<T> = dyn FnOnce(Arc<Mailbox>, Deliverer<T>) -> Work + Send;

/// The answers of a nondeterministic native predicate. Each is computed when backtracking asks for it.
///
/// ```
/// use grevy::{Answers, Engine};
///
/// let mut engine = Engine::new();
/// engine.register("divisor", |n: u64| Answers::new((1..=n).filter(move |d| n % d == 0)))?;
/// assert_eq!(engine.query("divisor(12, D)")?.count(), 6);
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct Answers<T>(AnswerSource<T>);

enum AnswerSource<T> {
    Function(Box<NextAnswer<T>>),
    Future(Box<StartAnswers<T>>),
}

impl<T> Answers<T> {
    /// An answer for each item. If the iterator knows that it has ended, the last leaves no choicepoint.
    pub fn new(items: impl IntoIterator<Item = T, IntoIter: Send + 'static>) -> Self {
        let mut items = items.into_iter();
        Self(AnswerSource::Function(Box::new(move |_| {
            Ok(items.next().map(|item| (item, items.size_hint().1 != Some(0))))
        })))
    }

    /// An answer for each value that `next` gives, until it gives `None` or an error.
    pub fn from_fn(mut next: impl FnMut(&mut Context<'_>) -> Result<Option<T>> + Send + 'static) -> Self {
        Self(AnswerSource::Function(Box::new(move |context| {
            Ok(next(context)?.map(|item| (item, !context.call.is_last_answer)))
        })))
    }

    /// An answer for each value that a future gives to its sink, until it ends. In between it may wait, and call goals.
    ///
    /// ```
    /// use grevy::{Answers, Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.register("numbered", |goal: Term| {
    ///     Answers::from_async(|caller, mut sink| async move {
    ///         let (mut goal, mut count) = (caller.query_term(goal), 0);
    ///         while goal.next().await.transpose()?.is_some() {
    ///             count += 1;
    ///             sink.give(count).await;
    ///         }
    ///         Ok(())
    ///     })
    /// })?;
    /// assert!(engine.query("findall(N-X, numbered(member(X, [a, b]), N), [1-a, 2-b])")?.succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn from_async<F>(start: impl FnOnce(Caller, AnswerSink<T>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        Self(AnswerSource::Future(Box::new(move |mailbox, deliver| {
            let answers = start(Caller(Arc::clone(&mailbox)), AnswerSink { mailbox, deliver });
            Box::pin(async {
                let end = answers.await;
                Box::new(move |_: &mut Context<'_>| end.map(|()| Delivered(Outcome::False))) as Delivery
            })
        })))
    }
}

impl<T: Deliver + 'static> Deliver for Answers<T> {
    const COUNT: usize = T::COUNT;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        Ok(self.deliver_each(context, T::deliver))
    }
}

impl<T: 'static> Answers<T> {
    pub(super) fn deliver_each(self, context: &mut Context<'_>, deliver: Deliverer<T>) -> Delivered {
        let mut next = match self.0 {
            AnswerSource::Function(next) => DropGuard(Some(next)),
            AnswerSource::Future(start) => {
                let work = start(context.caller().0, deliver);
                return task::start(context, work);
            }
        };
        let mut call =
            CallState { copies: context.call.copies.take(), ..CallState::new(context.call.inputs) };
        let saved = context.machine.arity() + usize::from(call.copies.is_some());
        let mut originals = ArgumentVariables::default();
        originals.note_copies(context.machine);
        Delivered(Outcome::search_saving(saved, move |m| {
            contained(m, &mut call, |context| {
                context.call.moved = originals.resume(context.machine);
                let Some((item, more)) = next.0.as_mut().map_or(Ok(None), |next| next(context))? else {
                    return Ok(Attempt::EXHAUSTED);
                };
                originals.note_copies(context.machine);
                match deliver(item, context)?.0 {
                    Outcome::True => Ok(Attempt { unified: true, more }),
                    Outcome::False => Ok(Attempt { unified: false, more }),
                    _ => Err(Error::nested_answers()),
                }
            })
        }))
    }
}
