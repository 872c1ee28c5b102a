//! What a diagnostic is about, for programs that must tell one from another without reading its message.

use crate::term::{TermRef, View};

/// The kind of a [`Diagnostic`](super::Diagnostic).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The text of a clause or a query is not a term.
    Syntax,
    /// Some bytes of a file do not decode, or its encoding lacks a character.
    Encoding,
    /// No clause can have this head.
    InvalidHead,
    /// A comma stands where a full stop was probably meant.
    MisplacedComma,
    /// A variable occurs only once in its clause.
    Singleton,
    /// The clauses of a predicate are not together.
    Discontiguous,
    /// A file replaces a predicate of another.
    Redefinition,
    /// An import is refused or overridden.
    Import,
    /// A module exports what it does not define.
    UndefinedExport,
    /// An `:- if`, `:- elif`, `:- else` or `:- endif` lacks its partner.
    UnbalancedConditional,
    /// A directive has failed.
    FailedDirective,
    /// A directive has called `print_message/2`.
    ProgramMessage,
    /// A goal has called a predicate that does not exist.
    UnknownProcedure,
    /// A goal has raised `instantiation_error`.
    InstantiationError,
    /// A goal has raised `type_error`.
    TypeError,
    /// A goal has raised `domain_error`.
    DomainError,
    /// A goal has raised `existence_error` for something other than a predicate.
    ExistenceError,
    /// A goal has raised `permission_error`.
    PermissionError,
    /// A goal has raised `evaluation_error`.
    EvaluationError,
    /// A goal such as `read/1` has raised `syntax_error` for its data.
    ReadError,
    /// A file or a stream could not be read or written.
    IoError,
    /// Any other ball that nothing caught.
    Exception,
    /// A query has made more inferences than its limit.
    InferenceLimit,
    /// A query has spent more fuel than its limit.
    FuelLimit,
    /// A query has written more than its limit.
    OutputLimit,
    /// A query has run for longer than its limit.
    TimeLimit,
    /// A query has needed more memory than its limit.
    MemoryLimit,
    /// A query was stopped.
    Cancelled,
    /// What a program had written could not be flushed at the end of a query or a load.
    LostOutput,
    /// An exercise is faulty, or a program breaks its rules.
    Exercise,
    /// None of these.
    Other,
}

impl DiagnosticKind {
    pub(crate) fn of_ball(ball: TermRef<'_>) -> Self {
        let View::Compound("error", parts) = ball.view() else { return Self::Exception };
        let Some([formal, _]) = parts.to_array() else { return Self::Exception };
        let (name, subject) = match formal.view() {
            View::Atom(name) => (name, None),
            View::Compound(name, arguments) => (name, arguments.get(0).and_then(|first| first.as_atom())),
            _ => return Self::Exception,
        };
        match (name, subject) {
            ("instantiation_error", _) => Self::InstantiationError,
            ("type_error", _) => Self::TypeError,
            ("domain_error", _) => Self::DomainError,
            ("existence_error", Some("procedure")) => Self::UnknownProcedure,
            ("existence_error", _) => Self::ExistenceError,
            ("permission_error", _) => Self::PermissionError,
            ("evaluation_error", _) => Self::EvaluationError,
            ("syntax_error", _) => Self::ReadError,
            ("io_error", _) => Self::IoError,
            ("resource_error", Some("memory")) => Self::MemoryLimit,
            _ => Self::Exception,
        }
    }
}
