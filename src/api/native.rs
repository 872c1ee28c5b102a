//! Rust closures as predicates.

use super::context::{CallState, contained};
use super::outputs::{Delivered, Raising, Returned};
use super::parameters::{Invoke, Parameter, Shape};
use super::{Answers, Context, Engine, Error, Result};
use crate::machine::{MAX_PREDICATE_ARITY, Machine, Native, Outcome};
use crate::term::{Atom, Fallible, Fault, Functor, Term};

/// Keeps the traits below closed to other crates, so that they can change.
mod sealed {
    use super::{Context, Delivered, Result};

    pub trait Call<Signature> {
        /// How many arguments are inputs, and how many are outputs.
        const ARGUMENTS: (usize, usize);

        fn run(&self, context: &mut Context<'_>) -> Result<Delivered>;
    }

    pub trait CallFallible<Signature> {
        const ARGUMENTS: (usize, usize);

        fn run(&self, context: &mut Context<'_>) -> Result<Delivered>;
    }
}

use sealed::{Call, CallFallible};

/// A closure that can be a predicate. It has up to eight parameters, and returns [`Outputs`](crate::Outputs) or a future of them.
///
/// | parameter | takes |
/// | --- | --- |
/// | a [`FromTerm`](crate::FromTerm) value | the next argument |
/// | `&str`, `Option<&str>`, `Vec<&str>`, `&[T]`, `&Term` | the next argument, as its owned form does |
/// | `&mut` [`Context`], [`Caller`](crate::Caller) | no argument |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a native predicate",
    label = "not a closure or a function of up to eight parameters",
    note = "for more arguments, use `Engine::register_with_arity`"
)]
pub trait NativePredicate<Signature>: Call<Signature> + Send + Sync + 'static {}

impl<Signature, F: Call<Signature> + Send + Sync + 'static> NativePredicate<Signature> for F {}

impl<F, Parameters, When> Call<(Parameters, When)> for F
where
    F: Shape<Parameters> + Invoke<Parameters>,
    F::Output: Returned<When>,
{
    const ARGUMENTS: (usize, usize) = (F::INPUTS, F::Output::OUTPUTS);

    #[inline]
    fn run(&self, context: &mut Context<'_>) -> Result<Delivered> {
        self.call(context)?.conclude(context)
    }
}

/// As [`NativePredicate`], for a closure whose `Result` has an error of any type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a native predicate",
    label = "not a closure or a function of up to eight parameters",
    note = "for more arguments, use `Engine::register_with_arity`"
)]
pub trait FallibleNativePredicate<Signature>: CallFallible<Signature> + Send + Sync + 'static {}

impl<Signature, F: CallFallible<Signature> + Send + Sync + 'static> FallibleNativePredicate<Signature> for F {}

impl<F, Parameters, When> CallFallible<(Parameters, When)> for F
where
    F: Shape<Parameters> + Invoke<Parameters>,
    F::Output: Raising<When>,
{
    const ARGUMENTS: (usize, usize) = (F::INPUTS, F::Output::OUTPUTS);

    fn run(&self, context: &mut Context<'_>) -> Result<Delivered> {
        self.call(context)?.conclude(context)
    }
}

/// A closure as the machine calls it, and its arity.
fn native<Signature, F: NativePredicate<Signature>>(function: F) -> (Native, usize) {
    let run = move |m: &mut Machine| call_host(m, &function);
    (Native::host(run), F::ARGUMENTS.0 + F::ARGUMENTS.1)
}

fn fallible_native<Signature, F: FallibleNativePredicate<Signature>>(function: F) -> (Native, usize) {
    let (inputs, outputs) = F::ARGUMENTS;
    let run = move |m: &mut Machine| {
        contained(m, &mut CallState::new(inputs), |context| Ok(function.run(context)?.0))
    };
    (Native::host(run), inputs + outputs)
}

/// Calls a closure with the arguments in the registers.
pub(crate) fn call_host<Signature, F: Call<Signature>>(m: &mut Machine, function: &F) -> Fallible<Outcome> {
    contained(m, &mut CallState::new(F::ARGUMENTS.0), |context| Ok(function.run(context)?.0))
}

/// Unifies a value with each argument after the inputs, however many the predicate has.
fn deliver_each_output(values: Vec<Term>, context: &mut Context<'_>) -> Result<Delivered> {
    if context.call.inputs + values.len() != context.machine.arity() {
        return Err(Error::type_error("one_value_for_each_output", values));
    }
    context.unify_outputs(&values)
}

impl Engine {
    /// Makes a closure a predicate of the module `user`, in place of any that has its name and arity.
    ///
    /// The closure's parameters are the first arguments, and a wrong one raises the standard's error. What it
    /// returns is unified with the rest: see [`Outputs`](crate::Outputs). It costs one inference, and one more for each answer
    /// after the first. Copies of the engine share it, so state goes in an atomic or a `Mutex`. A panic becomes
    /// `system_error`.
    ///
    /// A closure that returns a future may call goals with a [`Caller`](crate::Caller), and may wait for anything else
    /// if its query is run with [`Query::next_async`](crate::Query::next_async) or [`Query::step`](crate::Query::step).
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

    /// As [`Engine::register`], for a closure whose `Result` has an error type of the host's own. See [`Error::host`].
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.register_fallible("parse", |text: &str| text.parse::<i64>())?;
    /// let error = engine.query("parse(ten, _)")?.succeeds().unwrap_err();
    /// assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn register_fallible<Signature>(
        &mut self,
        name: &str,
        predicate: impl FallibleNativePredicate<Signature>,
    ) -> Result<()> {
        let (native, arity) = fallible_native(predicate);
        self.define(name, arity, native)
    }

    /// As [`Engine::register`], for a predicate whose arity is known only at run time.
    ///
    /// The closure is given the first `inputs` arguments. Each of its answers has a value for each of the `outputs`
    /// arguments that follow them, or else it is a type error. With [`Answers::from_fn`] it has a [`Context`], and with
    /// [`Answers::from_async`] it can wait and call goals.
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
            contained(m, &mut CallState::new(inputs), |context| {
                let arguments =
                    (0..inputs).map(|position| Term::read(context, position)).collect::<Result<_>>()?;
                Ok(predicate(arguments)?.deliver_each(context, deliver_each_output).0)
            })
        };
        self.define(name, arity, Native::host(run))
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
        m.env.revision += 1;
        m.define_native(Atom::USER, functor, native);
        Ok(())
    }
}
