//! The one error type of the API, and its passage to and from Prolog exceptions.

use std::fmt;

use crate::machine::Machine;
use crate::syntax::{Diagnostic, DiagnosticKind, Severity};
use crate::term::{Atom, Cell, Fault, FaultKind, Flat, Handle, Importer, Stop, Term, View};

/// The result of anything in this crate that can go wrong.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a load or a query did not work, or what a native predicate raises.
///
/// ```
/// use grevy::{Engine, Error};
///
/// let mut engine = Engine::new();
/// match engine.query("X is 1 / 0")?.next() {
///     Some(Err(Error::Exception(exception))) => assert!(exception.to_string().contains("division by zero")),
///     other => panic!("{other:?}"),
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text of a query is not a term.
    Syntax(Diagnostic),
    /// A program has errors, so none of it was loaded. These are its errors and warnings, in order.
    Load(Vec<Diagnostic>),
    /// A ball was thrown and not caught.
    Exception(Exception),
    /// The query made more inferences than its limit.
    InferenceLimit,
    /// The query spent more [fuel](crate::Limits::fuel) than its limit.
    FuelLimit,
    /// The query wrote more than its limit. What fitted has been written.
    OutputLimit,
    /// The query needed more memory than its limit, and did not catch the error.
    MemoryLimit,
    /// The query ran for longer than its limit.
    TimeLimit,
    /// The query was stopped through a [`CancelHandle`](crate::CancelHandle), or by its [host](crate::Host::take_interrupt).
    Cancelled,
    /// The program called `halt/1` with this status.
    Halt(i32),
    /// A term is not of the type that it was to be converted to.
    #[non_exhaustive]
    Type {
        /// The type's name in Prolog, such as `integer`.
        expected: String,
        /// The term, or the part of it that is at fault.
        found: Box<Term>,
    },
    /// The query has no variable with this name.
    NoVariable(String),
    /// A `None` was given as a value. As an unbound variable it would have matched anything.
    NoneAsValue,
    /// This method of [`Query`](crate::Query) was called after the query had started, when it could have no effect.
    AlreadyStarted(&'static str),
    /// A program's file or reader could not be read.
    Io(std::io::Error),
    /// The query that [`Query::succeeds`](crate::Query::succeeds) was asked about is neither true nor false.
    Undefined,
    /// A [`Caller`](crate::Caller) or a [`Goal`](crate::Goal) was used when what it belongs to had ended or was not running.
    CallEnded,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(diagnostic) => diagnostic.fmt(formatter),
            Self::Load(diagnostics) => {
                let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
                formatter.write_str(&errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
            }
            Self::Exception(exception) => exception.fmt(formatter),
            Self::InferenceLimit => formatter.write_str("the inference limit was exceeded"),
            Self::FuelLimit => formatter.write_str("out of fuel: the limit on work was exceeded"),
            Self::OutputLimit => formatter.write_str("the limit on output was exceeded"),
            Self::MemoryLimit => formatter.write_str("out of memory: the memory limit was exceeded"),
            Self::TimeLimit => formatter.write_str("the time limit was exceeded"),
            Self::Cancelled => formatter.write_str("the query was cancelled"),
            Self::Halt(status) => write!(formatter, "the program halted with status {status}"),
            Self::Type { expected, found } => write!(formatter, "expected {expected}, found `{found}`"),
            Self::NoVariable(name) => write!(formatter, "the query has no variable `{name}`"),
            Self::NoneAsValue => formatter.write_str(
                "`None` would match anything: \
                 give a value that stands for nothing, or `Term::variable(\"_\")` for any",
            ),
            Self::AlreadyStarted(method) => {
                write!(formatter, "`{method}` was called on a query that had already started")
            }
            Self::Io(error) => error.fmt(formatter),
            Self::Undefined => formatter.write_str(
                "the query is undefined: it rests on a tabled goal that depends on its own negation",
            ),
            Self::CallEnded => formatter.write_str(
                "a `Caller` serves only the future of its own native predicate, \
                 and a `Goal` ends when one that was started before it goes on or is dropped",
            ),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io(error) => Some(error),
            Self::Exception(exception) => Some(exception.host_error()?),
            _ => None,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

struct HostError(Box<dyn std::error::Error + Send + Sync>);

/// A thrown ball. `Display` says what it means in plain words.
#[derive(Clone, Debug)]
pub struct Exception(Box<(Term, Option<String>)>);

impl Exception {
    /// The term that was thrown.
    pub fn ball(&self) -> &Term {
        &self.0.0
    }

    fn host_error(&self) -> Option<&(dyn std::error::Error + Send + Sync + 'static)> {
        let View::Compound("error", parts) = self.ball().view() else { return None };
        let View::Compound("host_error", parts) = parts.get(0)?.view() else { return None };
        let View::Handle(handle) = parts.get(1)?.view() else { return None };
        handle.downcast_ref().map(|HostError(error)| &**error)
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            (_, Some(message)) => formatter.write_str(message),
            (ball, None) => write!(formatter, "unhandled exception: {ball}"),
        }
    }
}

impl Error {
    /// Throws any ball, when a native predicate returns it.
    pub fn throw(ball: impl Into<Term>) -> Self {
        Self::Exception(Exception(Box::new((ball.into(), None))))
    }

    /// An error of the host's own, for a native predicate to return. An [`Error`] stays as it is.
    ///
    /// Prolog sees `error(host_error(Message, Handle), _)`. If nothing catches that, or it is thrown again, the host gets
    /// the very value back, with [`Error::downcast_ref`] or as the error's `source`.
    pub fn host(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        error.into().downcast::<Self>().map_or_else(Self::of_host, |own| *own)
    }

    fn of_host(error: Box<dyn std::error::Error + Send + Sync>) -> Self {
        let (message, bytes) = (error.to_string(), size_of_val(&*error));
        let handle = Handle::with_size(HostError(error), bytes + message.len());
        let formal = Term::compound("host_error", [Term::atom(&message), handle.into()]);
        let context = Term::compound("context", [Term::variable("_"), Term::variable("_")]);
        Self::Exception(Exception(Box::new((Term::compound("error", [formal, context]), Some(message)))))
    }

    /// The value that was given to [`Error::host`], if this came of one with this type.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        std::error::Error::source(self)?.downcast_ref()
    }

    /// `type_error(Expected, Found)`, or `instantiation_error` if `found` is unbound.
    pub fn type_error(expected: &str, found: impl Into<Term>) -> Self {
        Self::Type { expected: expected.to_owned(), found: Box::new(found.into()) }
    }

    /// `domain_error(Domain, Found)`: the type is right and the value is not. `message` tells the user more.
    pub fn domain_error(domain: &str, found: impl Into<Term>, message: &str) -> Self {
        let formal = Term::compound("domain_error", [Term::atom(domain), found.into()]);
        let context = Term::compound("context", [Term::variable("_"), Term::atom(message)]);
        Self::throw(Term::compound("error", [formal, context]))
    }

    /// An error if a term that has been imported holds something that is no value.
    #[inline]
    pub(super) fn of_import(importer: &Importer<'_>) -> Result<()> {
        match importer.unconvertible {
            Some(why) => Err(Self::type_error(why, "value")),
            None if importer.has_met_none => Err(Self::NoneAsValue),
            None => Ok(()),
        }
    }

    pub(super) fn nested_answers() -> Self {
        Self::type_error("answer", "Answers within Answers")
    }

    /// What the running native predicate raises when its future is pending and nothing would poll it again.
    pub(super) fn cannot_wait(m: &mut Machine) -> Self {
        let indicator = m.store.indicator(m.running_functor());
        let advice =
            "it has to wait, which it can do only in a query that is run with `next_async` or `step`";
        Self::from_fault(m, Fault::permission("await", "procedure", indicator).with_message(advice))
    }

    pub(crate) fn diagnostic_kind(&self) -> DiagnosticKind {
        match self {
            Self::Syntax(diagnostic) => diagnostic.kind(),
            Self::Exception(exception) => DiagnosticKind::of_ball(exception.ball().as_ref()),
            Self::InferenceLimit => DiagnosticKind::InferenceLimit,
            Self::FuelLimit => DiagnosticKind::FuelLimit,
            Self::OutputLimit => DiagnosticKind::OutputLimit,
            Self::MemoryLimit => DiagnosticKind::MemoryLimit,
            Self::TimeLimit => DiagnosticKind::TimeLimit,
            Self::Cancelled => DiagnosticKind::Cancelled,
            Self::Type { .. } => DiagnosticKind::TypeError,
            Self::Io(_) => DiagnosticKind::IoError,
            _ => DiagnosticKind::Other,
        }
    }

    /// The error for a ball that nothing caught.
    pub(crate) fn uncaught(m: &mut Machine, ball: &Flat) -> Self {
        let ball = m.store.restore(ball);
        if DiagnosticKind::of_ball(m.store.view(ball)) == DiagnosticKind::MemoryLimit {
            return Self::MemoryLimit;
        }
        m.store.export.id.set(None);
        match m.store.view(ball).export(&|_| None, &mut { m.store.memory_limit }) {
            Ok(term) => Self::Exception(Exception(Box::new((term, Some(crate::load::describe(m, ball)))))),
            Err(fault) => Self::of_limit(fault),
        }
    }

    /// The error for a fault that can only be a stop or the want of memory.
    pub(super) fn of_limit(fault: Fault) -> Self {
        if let FaultKind::Stop(stop) = *fault.0 { stop.into() } else { Self::MemoryLimit }
    }

    pub(crate) fn from_fault(m: &mut Machine, fault: Fault) -> Self {
        let flat = |m: &mut Machine, ball: Cell| m.store.flatten(ball, crate::term::Attributes::Drop);
        match fault.into_ball(&mut m.store, None) {
            Ok(ball) => flat(m, ball).map_or_else(Self::of_limit, |ball| Self::uncaught(m, &ball)),
            Err(stop) => stop.into(),
        }
    }

    /// What a native predicate raises by returning this.
    pub(super) fn into_fault(self, m: &mut Machine) -> Fault {
        let (running, store) = (m.running_functor(), &mut m.store);
        let mut import = |term: &Term| Importer::default().import(store, term);
        match self {
            Self::Exception(exception) => {
                let ball = import(exception.ball());
                let context = store.matching(ball, Atom::ERROR).map(|[_, context]| context);
                if let Some([predicate, _]) =
                    context.and_then(|context| store.matching(context, Atom::CONTEXT))
                {
                    let indicator = store.indicator(running);
                    store.try_unify(predicate, indicator);
                }
                Fault::throw(ball)
            }
            Self::Type { expected, found } => {
                let found = import(&found);
                Fault::expected(&expected, store.deref(found))
            }
            Self::InferenceLimit => Fault::stop(Stop::InferenceLimit),
            Self::FuelLimit => Fault::stop(Stop::FuelLimit),
            Self::OutputLimit => Fault::stop(Stop::OutputLimit),
            Self::TimeLimit => Fault::stop(Stop::TimeLimit),
            Self::Cancelled => Fault::stop(Stop::Cancelled),
            Self::Halt(status) => Fault::stop(Stop::Halt(status)),
            Self::MemoryLimit => Fault::memory(),
            other => Fault::error("system_error", &[], None).with_message(other.to_string()),
        }
    }
}

/// For `?` on the parsing of a [`Term`].
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Syntax(diagnostic)
    }
}

/// A syntax error's own diagnostic. That of any other error has no place.
impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        match error {
            Error::Syntax(diagnostic) => diagnostic.clone(),
            _ => Self::plain(error.diagnostic_kind(), error.to_string()),
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::InferenceLimit => Self::InferenceLimit,
            Stop::FuelLimit => Self::FuelLimit,
            Stop::OutputLimit => Self::OutputLimit,
            Stop::TimeLimit => Self::TimeLimit,
            Stop::ScopedTimeLimit => Self::throw("time_limit_exceeded"),
            Stop::Cancelled => Self::Cancelled,
            Stop::Halt(status) => Self::Halt(status),
        }
    }
}
