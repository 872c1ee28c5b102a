//! Explaining a host's query: one run, under the recorders of both `why/1` and `why_not/1`.

use super::detail::Detail;
use super::failure::FailureRecorder;
use super::proof::ProofRecorder;
use super::recorder::RunningRecorder;
use super::watching::{Request, WatchRequest};
use crate::machine::{Action, GoalEvent, Machine, Outcome, Supervisor};
use crate::teach::{Explanation, Failure};
use crate::term::{Fallible, Term};
use crate::{Error, OwnedQuery, Query, Result};

/// How far [`Query::explained`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExplanationOptions {
    pub(super) steps: usize,
    pub(super) repeats_natives: bool,
}

impl Default for ExplanationOptions {
    fn default() -> Self {
        Self { steps: 10_000, repeats_natives: false }
    }
}

impl ExplanationOptions {
    /// The most steps of a proof, which is 10,000 by default. The deepest are left out first, and counted.
    #[must_use]
    pub fn steps(self, steps: usize) -> Self {
        Self { steps, ..self }
    }

    /// Whether native predicates may be called a second time, to see inside a table whose clauses call them.
    ///
    /// By default they are not, since one may have a side effect, and such an answer is only said to be from its table.
    #[must_use]
    pub fn repeat_natives(self, repeats_natives: bool) -> Self {
        Self { repeats_natives, ..self }
    }
}

struct Explainer {
    proof: RunningRecorder<ProofRecorder>,
    /// Until there is an answer.
    failure: Option<RunningRecorder<FailureRecorder>>,
}

/// Runs the first argument of the running predicate, which costs no inference.
pub(super) fn explain(m: &mut Machine, options: ExplanationOptions) -> Outcome {
    m.refund();
    let detail = Detail::for_host(m, options);
    let proof = RunningRecorder::new(m, |m| ProofRecorder::new(m, detail.clone()));
    let failure = Some(RunningRecorder::new(m, |m| FailureRecorder::new(m, detail)));
    Outcome::Supervise(Box::new(Explainer { proof, failure }))
}

impl Explainer {
    fn release_failure(&mut self, m: &mut Machine) {
        self.failure.take().into_iter().for_each(|mut failure| failure.release(m));
    }
}

impl Supervisor for Explainer {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        match (event, &mut self.failure) {
            (GoalEvent::Start, Some(failure)) => failure.redo(m),
            (GoalEvent::Backtracked, Some(failure)) => {
                return failure.resume(m, event).map(|_| Action::Finish(Outcome::False));
            }
            _ => self.release_failure(m),
        }
        self.proof.resume(m, event)
    }

    fn catches(&self) -> bool {
        true
    }

    fn redo(&mut self, m: &mut Machine) {
        self.proof.redo(m);
    }

    fn release(&mut self, m: &mut Machine) {
        self.release_failure(m);
        self.proof.release(m);
    }
}

impl Query<'_> {
    /// Records why the query has each answer, or has none, for [`Query::explanation`]. It comes with the feature `teach`.
    ///
    /// The query still runs once, with the same answers and the same count, but many times slower.
    ///
    /// ```
    /// use grevy::teach::{Explanation, ExplanationOptions};
    ///
    /// let mut engine = grevy::Engine::new();
    /// engine.consult_str("pet(Name) :- cat(Name). cat(tom). cat(kit).")?;
    /// let mut query = engine.query("pet(Name)")?.explained(ExplanationOptions::default());
    /// while let Some(answer) = query.next() {
    ///     let name: String = answer?.get("Name")?;
    ///     let Some(Explanation::Proof(proof)) = query.explanation() else { panic!() };
    ///     assert_eq!(proof.steps[1].goal, format!("cat({name})"));
    /// }
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn explained(self, options: ExplanationOptions) -> Self {
        self.under("explained", Request::Explanation(options))
    }

    /// Takes the proof of the latest answer of an [explained](Query::explained) query, or its failure if it has ended
    /// without any answer. It is `None` at any other time.
    pub fn explanation(&mut self) -> Option<Explanation> {
        WatchRequest::of(self.machine).explanation.take()
    }

    /// As [`Query::succeeds`], with the proof of the first true answer or the reasons that there is none. It comes with
    /// the feature `teach`.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.consult_str(":- dynamic role/2. may(User, edit) :- role(User, editor).")?;
    /// let role: grevy::Term = "role(ann, editor)".parse()?;
    /// assert!(engine.query("may(User, edit)")?.bind("User", "ann").assume(role).why()?.is_proof());
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn why(self) -> Result<Explanation> {
        self.explained_unless_it_is().find_explanation()
    }

    fn explained_unless_it_is(self) -> Self {
        match WatchRequest::of(self.machine).request {
            Some(Request::Explanation(_)) => self,
            _ => self.explained(ExplanationOptions::default()),
        }
    }

    fn find_explanation(&mut self) -> Result<Explanation> {
        let mut is_undefined = false;
        while self.advance()? {
            is_undefined = self.is_undefined();
            if !is_undefined {
                break;
            }
        }
        if is_undefined {
            return Err(Error::Undefined);
        }
        // Two values for one variable leave no goal to run.
        let no_goal = || Failure { goal: "fail".into(), term: Some(Term::atom("fail")), reasons: Vec::new() };
        Ok(self.explanation().unwrap_or_else(|| Explanation::Failure(no_goal())))
    }
}

impl OwnedQuery {
    /// See [`Query::explained`].
    pub fn explained(mut self, options: ExplanationOptions) -> Self {
        self.change(|query| query.explained(options));
        self
    }

    /// See [`Query::explanation`].
    pub fn explanation(&mut self) -> Option<Explanation> {
        self.with_query(|query| query.explanation())?
    }

    /// See [`Query::why`]. It ends the query, and keeps the engine for [`OwnedQuery::into_engine`].
    pub fn why(&mut self) -> Result<Explanation> {
        self.change(|query| query.explained_unless_it_is());
        let explanation = self.with_query(|query| query.find_explanation());
        self.close();
        explanation.unwrap_or(Err(Error::AlreadyStarted("why")))
    }
}
