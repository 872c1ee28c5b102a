//! Rust closures as predicates.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::copy_limit::read_argument;
use super::originals::{ArgumentVariables, Moved};
use super::{Engine, Error, FromTerm, PrologString, Result};
use crate::machine::{Attempt, Dependency, MAX_PREDICATE_ARITY, Machine, Native, Outcome, SavedState, State};
use crate::term::{Atom, BigInteger, Fallible, Fault, Functor, HeapIndex, Importer, Store, Term, TermRef};

/// The values that the host has handed to the open query.
#[derive(Default)]
pub(super) struct HostData(pub Vec<Box<dyn Any + Send>>);

impl State for HostData {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn end_query(&mut self, _: &mut Store) {
        self.0.clear();
    }
}

/// A native predicate's view of the engine. A closure gets it by taking `&mut Context` first.
///
/// ```
/// use grevy::{Context, Engine};
///
/// struct Session { user: String }
///
/// let mut engine = Engine::new();
/// engine.register("current_user", |context: &mut Context| context.data::<Session>().map(|s| s.user.clone()))?;
/// let query = engine.query("current_user(ann)")?.data(Session { user: "ann".into() });
/// assert!(query.succeeds()?);
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct Context<'a> {
    machine: &'a mut Machine,
    /// The position of the first output argument.
    inputs: usize,
    is_last_answer: bool,
    moved: Moved,
}

impl Context<'_> {
    /// The argument at `position`, from 0, without a copy. Output arguments can be read too.
    pub fn argument(&self, position: usize) -> Option<TermRef<'_>> {
        (position < self.machine.arity()).then(|| self.machine.store.view(self.machine.argument(position)))
    }

    /// The value of this type that was given to [`Query::data`](crate::Query::data).
    ///
    /// A table whose answers have depended on this call is dropped when the query ends.
    pub fn data<T: Any>(&mut self) -> Option<&mut T> {
        self.machine.note_use(Dependency::HostData);
        self.machine.state::<HostData>().0.0.iter_mut().rev().find_map(|value| (**value).downcast_mut())
    }

    /// An error if the query has been cancelled or has run out of time. Long work should ask every millisecond or so.
    pub fn check(&self) -> Result<()> {
        self.machine.store.budget.stop().map_or(Ok(()), |stop| Err(stop.into()))
    }

    /// As [`Context::check`], and an error too if a value of this many bytes would not fit under the memory limit.
    pub(crate) fn check_with_room(&self, bytes: usize) -> Result<()> {
        if bytes > self.machine.store.memory_limit { Err(Error::MemoryLimit) } else { self.check() }
    }

    /// Reports a solver's work, which `time/1` shows beside the inferences.
    pub fn add_work(&mut self, guesses: u64, propagations: u64) {
        let work = &mut self.machine.work;
        (work.guesses, work.propagations) =
            (work.guesses.saturating_add(guesses), work.propagations.saturating_add(propagations));
    }

    /// Within [`Answers::from_fn`], says that no answer follows the one being given, so it leaves no choicepoint.
    pub fn mark_last_answer(&mut self) {
        self.is_last_answer = true;
    }

    /// The next number from the engine's generator, which follows the engine's seed.
    pub fn random(&mut self) -> u64 {
        rand::Rng::next_u64(&mut self.machine.env.random)
    }

    /// Writes to the current output stream.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let m = &mut *self.machine;
        m.env.streams.write(&mut m.store, None, text).map_err(|fault| Error::from_fault(m, fault))
    }

    fn unify_outputs(&mut self, outputs: &[Term]) -> Result<Delivered> {
        let (m, moved) = (&mut *self.machine, &self.moved);
        let original =
            |store: &Store, export_id, cell: HeapIndex| match store.export.id.get() == Some(export_id) {
                true => Some(store.cells().at(cell)),
                false => moved.get(&(export_id, cell)).copied(),
            };
        let mut importer = Importer::returning_to(&original);
        for (position, output) in (self.inputs..).zip(outputs) {
            let output = importer.import(&mut m.store, output);
            if importer.has_met_none {
                return Err(Error::NoneAsValue);
            }

            if !m.unify(m.argument(position), output) {
                return Ok(Delivered(Outcome::False));
            }
        }
        Ok(Delivered(Outcome::True))
    }
}

/// Keeps the traits below closed to other crates, so that they can change.
mod sealed {
    use super::{Context, Result};

    pub struct Delivered(pub(super) crate::machine::Outcome);

    pub trait Deliver {
        const COUNT: usize;

        fn deliver(self, context: &mut Context<'_>) -> Result<Delivered>;
    }

    pub trait Call<Signature> {
        const INPUTS: usize;
        type Output: Deliver;

        fn call(&self, context: &mut Context<'_>) -> Result<Self::Output>;
    }
}

use sealed::{Call, Deliver, Delivered};

/// What a native predicate may return. Its values are unified with the arguments after the closure's own.
///
/// | return type | output arguments | the call |
/// | --- | --- | --- |
/// | `()` | none | succeeds |
/// | `bool` | none | succeeds or fails |
/// | a number, text, `Vec` or [`Term`] | one | succeeds if it unifies |
/// | a tuple of up to six values that convert to terms | one for each | succeeds if they unify |
/// | `Option<T>` | as `T` | fails on `None` |
/// | `Result<T>` | as `T` | raises the error |
/// | [`Answers<T>`] | as `T` | has an answer for each item |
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
single_outputs!(BigInteger, crate::Rational, String, &'static str, PrologString, Term, @T Vec<T>);

/// A value for each argument after the inputs, however many the predicate has.
struct EachOutput(Vec<Term>);

impl Deliver for EachOutput {
    // Nothing takes an arity from this.
    const COUNT: usize = 0;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        if context.inputs + self.0.len() != context.machine.arity() {
            return Err(Error::type_error("one_value_for_each_output", self.0));
        }
        context.unify_outputs(&self.0)
    }
}

type NextAnswer<T> = dyn FnMut(&mut Context<'_>) -> Result<Option<(T, bool)>> + Send;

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
pub struct Answers<T>(Box<NextAnswer<T>>);

impl<T> Answers<T> {
    /// An answer for each item. If the iterator knows that it has ended, the last leaves no choicepoint.
    pub fn new(items: impl IntoIterator<Item = T, IntoIter: Send + 'static>) -> Self {
        let mut items = items.into_iter();
        Self(Box::new(move |_| Ok(items.next().map(|item| (item, items.size_hint().1 != Some(0))))))
    }

    /// An answer for each value that `next` gives, until it gives `None` or an error.
    pub fn from_fn(mut next: impl FnMut(&mut Context<'_>) -> Result<Option<T>> + Send + 'static) -> Self {
        Self(Box::new(move |context| Ok(next(context)?.map(|item| (item, !context.is_last_answer)))))
    }
}

impl<T: Deliver + 'static> Deliver for Answers<T> {
    const COUNT: usize = T::COUNT;

    fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
        let (mut next, inputs) = (DropGuard(Some(self.0)), context.inputs);
        let mut originals = ArgumentVariables::default();
        originals.note_copies(context.machine);
        Ok(Delivered(Outcome::search(move |m| {
            contained(m, inputs, |context| {
                context.moved = originals.resume(context.machine);
                let Some((item, more)) = next.0.as_mut().map_or(Ok(None), |next| next(context))? else {
                    return Ok(Attempt::EXHAUSTED);
                };
                originals.note_copies(context.machine);
                match item.deliver(context)?.0 {
                    Outcome::True => Ok(Attempt { unified: true, more }),
                    Outcome::False => Ok(Attempt { unified: false, more }),
                    _ => Err(Error::type_error("answer", "Answers within Answers")),
                }
            })
        })))
    }
}

/// Drops a host's value without letting a panic into the machine.
struct DropGuard<T>(Option<T>);

impl<T> Drop for DropGuard<T> {
    fn drop(&mut self) {
        let _ = catch_unwind(AssertUnwindSafe(|| self.0 = None));
    }
}

/// Runs the host's code. A panic becomes a Prolog error: a `Context` cannot leave the machine half changed.
fn contained<T>(
    m: &mut Machine,
    inputs: usize,
    host: impl FnOnce(&mut Context<'_>) -> Result<T>,
) -> Fallible<T> {
    m.store.export.id.set(None);
    let mut context = Context { machine: m, inputs, is_last_answer: false, moved: Moved::default() };
    match catch_unwind(AssertUnwindSafe(|| host(&mut context))) {
        Ok(result) => result.map_err(|error| error.into_fault(m)),
        Err(panic) => {
            m.store.export.room.set(None);
            let text =
                panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
            let message = format!("the native predicate panicked: {}", text.unwrap_or("no message"));
            Err(Fault::error("system_error", &[], None).with_message(message))
        }
    }
}

/// A closure that can be a predicate: it takes an optional `&mut` [`Context`] and up to six [`FromTerm`] values,
/// and returns [`Outputs`].
pub trait NativePredicate<Signature>: Call<Signature> + Send + Sync + 'static {}

impl<Signature, F: Call<Signature> + Send + Sync + 'static> NativePredicate<Signature> for F {}

macro_rules! with_arguments {
    ($count:literal: $($position:tt $argument:ident)*) => {
        impl<$($argument: Into<Term>),*> Deliver for ($($argument,)*) {
            const COUNT: usize = $count;

            fn deliver(self, context: &mut Context<'_>) -> Result<Delivered> {
                context.unify_outputs(&[$(self.$position.into()),*])
            }
        }

        impl<Function, Output: Deliver, $($argument: FromTerm),*> Call<($($argument,)*)> for Function
        where
            Function: Fn($($argument),*) -> Output,
        {
            const INPUTS: usize = $count;
            type Output = Output;

            fn call(&self, _context: &mut Context<'_>) -> Result<Output> {
                Ok(self($(read::<$argument>(_context, $position)?),*))
            }
        }

        impl<Function, Output: Deliver, $($argument: FromTerm),*> Call<fn(($($argument,)*))> for Function
        where
            Function: Fn(&mut Context<'_>, $($argument),*) -> Output,
        {
            const INPUTS: usize = $count;
            type Output = Output;

            fn call(&self, context: &mut Context<'_>) -> Result<Output> {
                let _arguments = ($(read::<$argument>(context, $position)?,)*);
                Ok(self(context, $(_arguments.$position),*))
            }
        }
    };
}

fn read<T: FromTerm>(context: &Context<'_>, position: usize) -> Result<T> {
    read_argument(&context.machine.store, context.machine.argument(position))
}

with_arguments!(0:);
with_arguments!(1: 0 A);
with_arguments!(2: 0 A 1 B);
with_arguments!(3: 0 A 1 B 2 C);
with_arguments!(4: 0 A 1 B 2 C 3 D);
with_arguments!(5: 0 A 1 B 2 C 3 D 4 E);
with_arguments!(6: 0 A 1 B 2 C 3 D 4 E 5 F);

/// A closure as the machine calls it, and its arity.
pub(crate) fn native<Signature, F: NativePredicate<Signature>>(function: F) -> (Native, usize) {
    let run = move |m: &mut Machine| call_host(m, &function);
    (Native::Host(Arc::new(run)), F::INPUTS + F::Output::COUNT)
}

/// Calls a closure with the arguments in the registers.
pub(crate) fn call_host<Signature, F: NativePredicate<Signature>>(
    m: &mut Machine,
    function: &F,
) -> Fallible<Outcome> {
    contained(m, F::INPUTS, |context| Ok(function.call(context)?.deliver(context)?.0))
}

impl Engine {
    /// Makes a closure a predicate of the module `user`, in place of any that has its name and arity.
    ///
    /// The closure's parameters are the first arguments, and a wrong one raises the standard's error. What it
    /// returns is unified with the rest: see [`Outputs`]. It costs one inference, and one more for each answer
    /// after the first. Copies of the engine share it, so state goes in an atomic or a `Mutex`. A panic becomes
    /// `system_error`.
    ///
    /// It is an error to register one of the standard's builtins.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.register("shout", |text: String| text.to_uppercase())?;
    /// engine.register("even", |n: i64| n % 2 == 0)?;
    /// assert!(engine.query("shout(hi, 'HI'), even(4)")?.succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn register<Signature>(
        &mut self,
        name: &str,
        predicate: impl NativePredicate<Signature>,
    ) -> Result<()> {
        let (native, arity) = native(predicate);
        self.define(name, arity, native)
    }

    /// As [`Engine::register`], for a predicate whose arity is known only at run time.
    ///
    /// The closure is given the first `inputs` arguments. Each of its answers has a value for each of the `outputs`
    /// arguments that follow them, or else it is a type error.
    ///
    /// ```
    /// use grevy::{Answers, Engine};
    ///
    /// let mut engine = Engine::new();
    /// engine.register_with_arity("swap", 2, 2, |mut terms| {
    ///     terms.reverse();
    ///     Ok(Answers::new([terms]))
    /// })?;
    /// assert!(engine.query("swap(a, X, Y, a), X == Y")?.succeeds()?);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn register_with_arity(
        &mut self,
        name: &str,
        inputs: usize,
        outputs: usize,
        predicate: impl Fn(Vec<Term>) -> Result<Answers<Vec<Term>>> + Send + Sync + 'static,
    ) -> Result<()> {
        let arity = inputs.saturating_add(outputs);
        if arity > MAX_PREDICATE_ARITY {
            return Err(Error::from_fault(self.machine(), Fault::representation("max_procedure_arity")));
        }
        let run = move |m: &mut Machine| {
            contained(m, inputs, |context| {
                let arguments = (0..inputs).map(|position| read(context, position)).collect::<Result<_>>()?;
                let Answers(mut next) = predicate(arguments)?;
                let answers = Answers(Box::new(move |context| {
                    Ok(next(context)?.map(|(values, more)| (EachOutput(values), more)))
                }));
                Ok(answers.deliver(context)?.0)
            })
        };
        self.define(name, arity, Native::Host(Arc::new(run)))
    }

    fn define(&mut self, name: &str, arity: usize, native: Native) -> Result<()> {
        let m = self.machine();
        // A query that was leaked could otherwise undo this.
        m.close_query();
        let functor = Functor::new(m.store.intern(name), arity);
        if m.is_protected(functor) {
            let fault = m.refuse_change(Atom::USER, functor);
            return Err(Error::from_fault(m, fault));
        }
        m.define_native(Atom::USER, functor, native);
        Ok(())
    }
}
