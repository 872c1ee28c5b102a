//! `grevy::Engine` for grevy.js, which is its only caller and gives it a JavaScript face.
//!
//! A method replies with packed terms: an atom that says what has happened, and then what goes with it.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use grevy::{Diagnostic, Engine, Error, Limits, MemoryHost, Progress, Query, Result, Term, TermRef, View};
use self_cell::{MutBorrow, self_cell};
use wasm_bindgen::prelude::*;

use crate::engine_callbacks::{Output, answers};
use crate::engine_files::RawFiles;
use crate::engine_packing::{pack, unpack};

self_cell!(
    struct OpenQuery {
        owner: MutBorrow<Engine>,
        #[not_covariant]
        dependent: Query,
    }
);

/// An engine, which is in exactly one of `idle` and `open`.
#[wasm_bindgen]
pub struct RawEngine {
    idle: Option<Engine>,
    open: Option<OpenQuery>,
    /// What the latest query has cost.
    #[wasm_bindgen(readonly)]
    pub inferences: f64,
}

#[wasm_bindgen]
impl RawEngine {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &RawFiles, is_iso: bool, seed: Option<f64>) -> Self {
        let mut engine = Engine::with_host(Arc::<MemoryHost>::clone(files.host()));
        if is_iso {
            engine.set_iso(true);
        }
        if let Some(seed) = seed {
            engine.set_seed(seed as u64);
        }
        Self::of(engine)
    }

    pub fn copy(&mut self) -> Self {
        Self::of(self.engine().clone())
    }

    #[wasm_bindgen(js_name = setLimits)]
    pub fn set_limits(&mut self, limits: &[f64]) {
        self.engine().set_limits(limits_of(limits));
    }

    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(&mut self, bytes: Vec<u8>) {
        self.engine().set_input(Cursor::new(bytes));
    }

    /// Loads the file `name` if there are no bytes, and otherwise the bytes.
    pub fn consult(&mut self, name: Option<String>, bytes: Option<Vec<u8>>) -> Vec<u8> {
        let engine = self.engine();
        let loaded = match (name, bytes) {
            (Some(name), Some(bytes)) => engine.consult_reader(&name, &bytes[..]),
            (Some(name), None) => engine.consult_file(name),
            (None, bytes) => engine.consult_str(&String::from_utf8_lossy(&bytes.unwrap_or_default())),
        };
        self.reply(loaded.map(|warnings| json(&warnings)))
    }

    /// Asserts or retracts. The request is a clause, and then each of its variables' names and values.
    pub fn update(&mut self, is_retraction: bool, request: &[u8]) -> Vec<u8> {
        let engine = self.engine();
        let count = request_of(request).and_then(|(clause, values)| {
            let mut clause = clause_of(clause)?;
            if !values.is_empty() {
                // No variable in a text can have this name.
                let goal = Term::compound("=", [Term::variable(""), clause]);
                let answer = engine.query_term(&goal).bind_all(pairs(&values)).next();
                clause = answer.ok_or(Error::Cancelled)??.get("")?;
            }
            if is_retraction { engine.retract(clause) } else { engine.assert(clause).map(|()| 1) }
        });
        self.reply(count.map(Term::from))
    }

    pub fn register(&mut self, name: &str, inputs: usize, outputs: usize, predicate: u32) -> Vec<u8> {
        let call = move |inputs: Vec<Term>| Ok(answers(predicate, &inputs));
        let registered = self.engine().register_with_arity(name, inputs, outputs, call);
        self.reply(registered.map(|()| Term::from(true)))
    }

    /// Opens a query. The request is a goal, and then each of its variables' names and values.
    pub fn open(&mut self, request: &[u8], assumed: &[u8], is_isolated: bool, limits: &[f64]) -> Vec<u8> {
        self.engine();
        self.inferences = 0.0;
        let engine = MutBorrow::new(self.idle.take().unwrap_throw());
        let opened = OpenQuery::try_new_or_recover(engine, |engine| {
            let (engine, (goal, values)) = (engine.borrow_mut(), request_of(request)?);
            let mut query = match goal.as_ref().as_atom() {
                Some(text) => engine.query(text)?,
                None => engine.query_term(&goal),
            };
            query = query.limits(limits_of(limits)).bind_all(pairs(&values));
            for clause in unpack(assumed, &[]).ok_or(Error::MemoryLimit)? {
                query = query.assume(clause_of(clause)?);
            }
            Ok(if is_isolated { query.isolated() } else { query })
        });
        let opened = opened.map(|open| self.open = Some(open)).map_err(|(engine, error)| {
            self.idle = Some(engine.into_inner());
            error
        });
        self.reply(opened.map(|()| Term::from(true)))
    }

    /// Replies `paused`, `done`, an error, or `true` or `undefined` with the number of residual goals, those goals, and
    /// each variable's name and value. After `done` or an error the query is closed.
    pub fn step(&mut self, budget: f64) -> Vec<u8> {
        let progress = self.open.as_mut().map_or(Ok(Progress::Done), |open| {
            open.with_dependent_mut(|_, query| {
                let progress = query.step(budget as u64);
                self.inferences = query.inferences() as f64;
                progress
            })
        });
        match progress {
            Ok(Progress::Paused) => tagged("paused", &[]),
            Ok(Progress::Answer(answer)) => {
                let shown = || answer.bindings().filter(|(name, _)| !name.starts_with('_'));
                let names = Vec::from_iter(shown().map(|(name, _)| Term::atom(name)));
                let count = Term::from(answer.residual_goals().len());
                let mut terms = vec![count.as_ref()];
                terms.extend(answer.residual_goals().iter().map(Term::as_ref));
                for (name, (_, value)) in names.iter().zip(shown()) {
                    terms.extend([name.as_ref(), value.as_ref()]);
                }
                tagged(if answer.is_undefined() { "undefined" } else { "true" }, &terms)
            }
            Ok(_) => {
                self.close();
                tagged("done", &[])
            }
            Err(error) => self.reply(Err(error)),
        }
    }

    /// Ends the open query, if there is one.
    pub fn close(&mut self) {
        if let Some(open) = self.open.take() {
            self.idle = Some(open.into_owner().into_inner());
        }
    }
}

impl RawEngine {
    fn of(mut engine: Engine) -> Self {
        engine.set_output(Output { is_error: false, cancel: engine.cancel_handle() });
        engine.set_error_output(Output { is_error: true, cancel: engine.cancel_handle() });
        Self { idle: Some(engine), open: None, inferences: 0.0 }
    }

    fn engine(&mut self) -> &mut Engine {
        self.close();
        let engine = self.idle.as_mut().unwrap_throw();
        engine.cancel_handle().withdraw();
        engine
    }

    /// `ok` and the value, or `error` with its kind, its message, its diagnostics, and its ball or its status.
    fn reply(&mut self, result: Result<Term>) -> Vec<u8> {
        let error = match result {
            Ok(value) => return tagged("ok", &[value.as_ref()]),
            Err(error) => error,
        };
        let diagnostics = match &error {
            Error::Load(diagnostics) => json(diagnostics),
            _ => json(&[self.engine().explain(&error)]),
        };
        let status = Term::from(if let Error::Halt(status) = error { status } else { 0 });
        let (kind, detail) = match &error {
            Error::Exception(exception) => ("exception", exception.ball()),
            Error::Syntax(_) => ("syntax", &status),
            Error::Load(_) => ("load", &status),
            Error::InferenceLimit => ("inferences", &status),
            Error::TimeLimit => ("time", &status),
            Error::MemoryLimit => ("memory", &status),
            Error::Halt(_) => ("halt", &status),
            Error::NoVariable(_) => ("usage", &status),
            Error::Io(_) => ("file", &status),
            _ => ("other", &status),
        };
        let (kind, message) = (Term::atom(kind), Term::atom(error.to_string()));
        tagged("error", &[kind.as_ref(), message.as_ref(), diagnostics.as_ref(), detail.as_ref()])
    }
}

/// A term as `writeq/1` writes it. Nothing if it is cyclic, or has more than about `most` bytes.
#[wasm_bindgen(js_name = writeTerm)]
pub fn write_term(packed: &[u8], most: usize) -> Option<String> {
    let term = unpack(packed, &[])?.pop()?;
    let (mut open, mut room) = (vec![term.as_ref()], most);
    while let Some(part) = open.pop() {
        room = room.checked_sub(match part.view() {
            View::Atom(text) | View::String(text) => text.len(),
            View::BigInteger(value) => value.to_string().len(),
            View::Rational(value) => value.to_string().len(),
            View::Compound(name, arguments) => {
                let bytes = name.len() + arguments.len();
                open.extend(arguments);
                bytes
            }
            _ => 1,
        })?;
    }
    Some(term.to_string())
}

fn tagged(tag: &str, terms: &[TermRef<'_>]) -> Vec<u8> {
    pack(&[&[Term::atom(tag).as_ref()], terms].concat()).0
}

fn json(diagnostics: &[Diagnostic]) -> Term {
    Term::string(crate::to_json(&diagnostics))
}

/// Inferences, milliseconds and bytes, each of which is NaN if it is not named.
fn limits_of(values: &[f64]) -> Limits {
    let named = |index: usize| values.get(index).copied().filter(|value| !value.is_nan());
    let mut limits = Limits::default();
    limits = named(0).map_or(limits, |inferences| limits.inferences(inferences as u64));
    limits = named(1).map_or(limits, |time| limits.time(Duration::from_micros((time * 1e3) as u64)));
    named(2).map_or(limits, |bytes| limits.memory(bytes as usize))
}

fn request_of(bytes: &[u8]) -> Result<(Term, Vec<Term>)> {
    let mut terms = unpack(bytes, &[]).filter(|terms| !terms.is_empty()).ok_or(Error::MemoryLimit)?;
    Ok((terms.remove(0), terms))
}

/// An atom is the text of a clause.
fn clause_of(term: Term) -> Result<Term> {
    match term.as_ref().as_atom() {
        Some(text) => text.parse().map_err(Error::Syntax),
        None => Ok(term),
    }
}

fn pairs(values: &[Term]) -> impl Iterator<Item = (&str, &Term)> {
    values.chunks_exact(2).map(|pair| (pair[0].as_ref().as_atom().unwrap_or_default(), &pair[1]))
}
