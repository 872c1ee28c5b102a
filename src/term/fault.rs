//! What Rust code returns to raise a Prolog exception or to stop the query.
//!
//! A fault points into the heap, so it must reach the machine before anything backtracks or collects.

use super::{Cell, Store};

pub(crate) type Fallible<T> = Result<T, Fault>;

/// One word wide, so that a `Fallible<Cell>` travels in registers.
#[derive(Debug)]
pub(crate) struct Fault(pub Box<FaultKind>);

/// Why work must stop. All but one end the query, whatever it tries to catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    InferenceLimit,
    FuelLimit,
    OutputLimit,
    TimeLimit,
    /// That of `call_with_time_limit/2`. It ends the builtin that is running, and then becomes a ball.
    ScopedTimeLimit,
    Cancelled,
    Halt(i32),
}

#[derive(Debug)]
pub(crate) enum FaultKind {
    /// `error(Name(Words..., Culprit), context(Predicate, Message))`; the machine names the predicate.
    Error {
        name: &'static str,
        words: Vec<String>,
        culprit: Option<Cell>,
        message: Option<String>,
    },
    /// Any ball, thrown as it is.
    Throw(Cell),
    Stop(Stop),
    /// No error: see [`Budget::wait_for`](super::Budget::wait_for).
    Wait,
}

impl Fault {
    /// An error whose formal term is `name` applied to the atoms `words` and then the culprit.
    #[cold]
    pub fn error(name: &'static str, words: &[&str], culprit: Option<Cell>) -> Self {
        let words = words.iter().map(|&word| word.to_owned()).collect();
        Self(Box::new(FaultKind::Error { name, words, culprit, message: None }))
    }

    pub fn instantiation() -> Self {
        Self::error("instantiation_error", &[], None)
    }

    pub fn uninstantiation(culprit: Cell) -> Self {
        Self::error("uninstantiation_error", &[], Some(culprit))
    }

    pub fn type_error(expected: &str, culprit: Cell) -> Self {
        Self::error("type_error", &[expected], Some(culprit))
    }

    /// An instantiation error if the dereferenced `culprit` is unbound, and otherwise a type error.
    pub fn expected(expected: &str, culprit: Cell) -> Self {
        if culprit.is_variable() { Self::instantiation() } else { Self::type_error(expected, culprit) }
    }

    pub fn domain(domain: &str, culprit: Cell) -> Self {
        Self::error("domain_error", &[domain], Some(culprit))
    }

    pub fn existence(kind: &str, culprit: Cell) -> Self {
        Self::error("existence_error", &[kind], Some(culprit))
    }

    pub fn permission(action: &str, kind: &str, culprit: Cell) -> Self {
        Self::error("permission_error", &[action, kind], Some(culprit))
    }

    pub fn representation(limit: &str) -> Self {
        Self::error("representation_error", &[limit], None)
    }

    pub fn evaluation(cause: &str) -> Self {
        Self::error("evaluation_error", &[cause], None)
    }

    pub fn syntax(cause: &str) -> Self {
        Self::error("syntax_error", &[cause], None)
    }

    pub fn memory() -> Self {
        Self::error("resource_error", &["memory"], None)
    }

    #[cold]
    pub fn throw(ball: Cell) -> Self {
        Self(Box::new(FaultKind::Throw(ball)))
    }

    #[cold]
    pub fn stop(stop: Stop) -> Self {
        Self(Box::new(FaultKind::Stop(stop)))
    }

    /// Whether it comes of a limit, and says nothing about the arguments.
    pub fn is_limit(&self) -> bool {
        matches!(*self.0, FaultKind::Stop(_) | FaultKind::Error { name: "resource_error", .. })
    }

    pub fn is_wait(&self) -> bool {
        matches!(*self.0, FaultKind::Wait)
    }

    /// Adds a sentence for the reader to an error's context.
    pub fn with_message(mut self, text: impl Into<String>) -> Self {
        if let FaultKind::Error { message, .. } = &mut *self.0 {
            *message = Some(text.into());
        }
        self
    }

    /// Builds the ball. `predicate` is the indicator of the predicate at fault, if it is known.
    pub fn into_ball(self, store: &mut Store, predicate: Option<Cell>) -> Result<Cell, Stop> {
        match *self.0 {
            FaultKind::Throw(ball) => Ok(ball),
            FaultKind::Stop(stop) => Err(stop),
            // A wait that nothing can resume ends the query.
            FaultKind::Wait => Err(Stop::Cancelled),
            FaultKind::Error { name, words, culprit, message } => {
                let arguments: Vec<Cell> = words.iter().map(|word| store.atom(word)).chain(culprit).collect();
                let formal = store.named(name, &arguments);
                let context = if predicate.is_none() && message.is_none() {
                    store.variable()
                } else {
                    let predicate = predicate.unwrap_or_else(|| store.variable());
                    let message = match message {
                        Some(text) => store.atom(&text),
                        None => store.variable(),
                    };
                    store.compound(super::Atom::CONTEXT, &[predicate, message])
                };
                Ok(store.compound(super::Atom::ERROR, &[formal, context]))
            }
        }
    }
}
