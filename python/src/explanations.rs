//! Proofs and failures as the data classes of the package.

use grevy::Term;
use grevy::teach::{Explanation, Failure, Location, Proof};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::classes::named;
use crate::errors::kind_of;
use crate::export::Exporter;
use crate::handles::Handles;

type Object<'py> = Bound<'py, PyAny>;

struct Converter<'a, 'py> {
    py: Python<'py>,
    exporter: Exporter<'a, 'py>,
    location: Object<'py>,
}

pub fn explanation<'py>(
    py: Python<'py>,
    handles: &Handles,
    explanation: &Explanation,
) -> PyResult<Object<'py>> {
    let mut converter =
        Converter { py, exporter: Exporter::new(py, handles), location: named(py, "Location")? };
    match explanation {
        Explanation::Proof(proof) => converter.proof(proof),
        Explanation::Failure(failure) => converter.failure(failure),
    }
}

impl<'a, 'py> Converter<'a, 'py> {
    fn term(&mut self, term: &'a Option<Term>) -> PyResult<Option<Object<'py>>> {
        term.as_ref().map(|term| self.exporter.value(term.as_ref())).transpose()
    }

    fn location(&self, at: Option<&Location>) -> PyResult<Option<Object<'py>>> {
        at.map(|at| self.location.call1((&at.file, at.line))).transpose()
    }

    fn proof(&mut self, proof: &'a Proof) -> PyResult<Object<'py>> {
        let (class, mut steps) = (named(self.py, "ProofStep")?, Vec::new());
        for step in &proof.steps {
            let (goal, clause) = (self.term(&step.term)?, self.location(step.clause.as_ref())?);
            steps.push(class.call1((
                step.parent,
                kind_of(&step.by),
                goal,
                &step.goal,
                clause,
                step.is_assumed,
            ))?);
        }
        named(self.py, "Proof")?.call1((PyTuple::new(self.py, steps)?, proof.text()))
    }

    fn failure(&mut self, failure: &'a Failure) -> PyResult<Object<'py>> {
        let (class, mut reasons) = (named(self.py, "FailureReason")?, Vec::new());
        let mut dead_ends = failure.dead_ends().peekable();
        for reason in &failure.reasons {
            let (label, goal) = (reason.clause.as_ref(), self.term(&reason.term)?);
            let clause = self.location(label.and_then(|label| label.location.as_ref()))?;
            let is_assumed = label.is_some_and(|label| label.is_assumed);
            let is_dead_end = dead_ends.next_if(|&end| std::ptr::eq(end, reason)).is_some();
            let (kind, text) = (kind_of(&reason.cause), reason.text());
            reasons.push(class.call1((reason.parent, kind, goal, text, clause, is_assumed, is_dead_end))?);
        }
        named(self.py, "Failure")?.call1((
            self.term(&failure.term)?,
            PyTuple::new(self.py, reasons)?,
            failure.text(),
        ))
    }
}
