//! The one answer loop: starting a job, running it a slice at a time, and ending it.
//!
//! Every job is a query. While it is parked between slices nothing else may use the machine, so the cells that a stage
//! holds stay valid until that query runs again.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::relay::ReadQuery;
use super::transcript::Transcript;
use super::value::Copier;
use super::{Event, JobOutcome, Session, ShownAnswer, ShownBinding, Wanted};
use crate::api::{Error, ParkedQuery, Projection, Query, Result};
use crate::load::{Loader, Queries};
use crate::syntax::{Diagnostic, DiagnosticKind, Source};
use crate::teach::{Tool, recording};
use crate::term::{Atom, Cell, Pause, Term};

/// A job that has not started.
pub(super) enum Request {
    Load(Arc<Source>, Queries),
    Resume,
    CheckCalls,
    ReadQuery,
    RunQuery,
    Query(Arc<Source>, Option<Tool>),
    Prove(Arc<Source>),
    Main,
    Halt(Option<i32>),
    /// One that was stopped as it waited its turn.
    Dropped,
}

/// What a job does with an answer of its query.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    ShowAnswers,
    Prove,
    Load,
    ReadQuery,
}

/// The values of the query's variables, and the residual goals.
type AnswerCells = (Vec<Cell>, Vec<Cell>);

enum Stage {
    Searching,
    /// It has an answer with constraints, and `copy_term/3` is finding their goals.
    Projecting(Projection),
    AtAnswer(AnswerCells),
    /// Its clean-up handlers are running.
    Closing {
        outcome: JobOutcome,
        error: Option<Error>,
        inferences: u64,
    },
}

pub(super) struct OpenJob {
    query: ParkedQuery,
    purpose: Purpose,
    stage: Stage,
    /// Whether the latest answer has left a choicepoint.
    has_more: bool,
    /// It has asked for input, and none has come since.
    is_blocked: bool,
    is_stopping: bool,
    /// When `sleep/1` last ended a slice. Unlike a wait for input, that counts against the time limit.
    asleep_since: Option<Duration>,
}

impl Session {
    /// Looks for the next answer, if the query waits at one.
    pub fn next(&mut self) {
        match &mut self.job {
            Some(job @ OpenJob { stage: Stage::AtAnswer(_), has_more: true, .. }) => {
                job.stage = Stage::Searching;
            }
            Some(OpenJob { stage: Stage::AtAnswer(_), .. }) => self.close(Ok(JobOutcome::Succeeded)),
            _ => {}
        }
    }

    /// Gives the answer that the query waits at again, with nothing left out.
    pub fn show_whole(&mut self) {
        self.show_answer([0, 0]);
    }

    /// Ends the open job and those that are queued, each with its [`Event::Done`]. The program stays.
    ///
    /// A query that waits at an answer runs its clean-up handlers, which stopping it again ends. One that is running or
    /// waits for input ends as after [`CancelHandle::cancel`](crate::CancelHandle::cancel), which is how another thread stops it.
    pub fn stop(&mut self) {
        self.requests.iter_mut().for_each(|request| *request = Request::Dropped);
        match &mut self.job {
            Some(OpenJob { stage: Stage::AtAnswer(_), .. }) => self.close(Ok(JobOutcome::Stopped)),
            Some(job) => {
                job.is_stopping = true;
                self.engine.cancel_handle().cancel();
            }
            None => {}
        }
    }

    /// What the open job has cost so far, for a counter that climbs while it runs. It is zero between jobs.
    pub fn inferences(&self) -> u64 {
        self.job.as_ref().map_or(0, |job| job.query.inferences(&self.engine))
    }

    pub(super) fn unblock(&mut self) {
        self.job.iter_mut().for_each(|job| job.is_blocked = false);
    }

    pub(super) fn has_work(&self) -> bool {
        let is_cancelled = self.engine.machine.borrow().store.budget.cancelled.load(Ordering::Relaxed);
        match &self.job {
            None => !self.requests.is_empty() || !self.relay.is_empty(),
            Some(OpenJob { stage: Stage::AtAnswer(_), .. }) => !self.requests.is_empty() || is_cancelled,
            Some(job) => !job.is_blocked || is_cancelled,
        }
    }

    pub(super) fn drop_job(&mut self) {
        if let Some(job) = self.job.take() {
            self.engine.cancel_handle().cancel();
            drop(job.query.resume(&mut self.engine));
        }
    }

    pub(super) fn work(&mut self, budget: u64) {
        if !self.has_work() {
            return;
        }
        match &self.job {
            None => self.start(),
            Some(OpenJob { stage: Stage::AtAnswer(_), .. }) => self.close(Ok(JobOutcome::Stopped)),
            Some(_) => self.run_slice(budget),
        }
        self.collect(None);
    }

    /// Passes on the events that the machine has given, and then one of the session's own.
    fn collect(&mut self, event: Option<Event>) {
        let mut pass_on = |event| match &mut self.transcript {
            Some(transcript) => transcript.push(event),
            None => self.events.push_back(event),
        };
        self.relay.drain(&mut pass_on);
        event.into_iter().for_each(pass_on);
        while let Some(event) = self.transcript.as_mut().and_then(|transcript| transcript.ready.pop_front()) {
            self.events.push_back(event);
        }
    }

    /// Lends the open job its query.
    fn with_query<T>(&mut self, action: impl FnOnce(&mut OpenJob, &mut Query<'_>) -> T) -> Option<T> {
        let job = self.job.as_mut()?;
        let mut query = job.query.clone().resume(&mut self.engine);
        let result = action(job, &mut query);
        job.query = query.park();
        Some(result)
    }

    fn start(&mut self) {
        self.collect(None);
        let Some(request) = self.requests.pop_front() else { return };
        match self.open(request) {
            Ok((query, purpose)) => {
                let (stage, asleep_since) = (Stage::Searching, None);
                let [has_more, is_blocked, is_stopping] = [false; 3];
                self.job =
                    Some(OpenJob { query, purpose, stage, has_more, is_blocked, is_stopping, asleep_since });
            }
            Err(ending) => {
                let (outcome, error) = outcome_of(ending);
                self.finish(outcome, error, 0);
            }
        }
    }

    /// The query that does a job, or how the job ends without one.
    fn open(&mut self, request: Request) -> Result<(ParkedQuery, Purpose), Result<JobOutcome>> {
        let (query, purpose) = match request {
            Request::Load(source, queries) => {
                let m = self.engine.machine();
                Loader::abandon(m, 0);
                Loader::open(m, Arc::clone(&source), Atom::USER, queries);
                self.lesson = Some(source);
                (self.engine.system_query("$load"), Purpose::Load)
            }
            Request::Resume => (self.engine.system_query("$load"), Purpose::Load),
            Request::CheckCalls => (self.engine.system_query("$check_calls"), Purpose::Prove),
            Request::ReadQuery => (self.engine.system_query("$read_query").unlimited(), Purpose::ReadQuery),
            Request::RunQuery => {
                let (source, range) = self.next_query.clone().ok_or(Ok(JobOutcome::Failed))?;
                (self.open_shown(source, range).map_err(Err)?, Purpose::ShowAnswers)
            }
            Request::Query(source, tool) => {
                let whole = 0..source.text().len();
                let query = self.open_shown(source, whole).map_err(Err)?;
                (tool.into_iter().fold(query, Query::watched), Purpose::ShowAnswers)
            }
            Request::Prove(source) => {
                let whole = 0..source.text().len();
                (self.engine.query_in(source, whole).map_err(Err)?, Purpose::Prove)
            }
            Request::Main => (self.engine.system_query("$run_main"), Purpose::Prove),
            Request::Halt(status) => {
                let goal = Term::compound("halt", status.map(Term::from));
                (self.engine.query_term(&goal).aside(), Purpose::Prove)
            }
            Request::Dropped => return Err(Ok(JobOutcome::Stopped)),
        };
        Ok((query.park(), purpose))
    }

    fn open_shown(&mut self, source: Arc<Source>, range: Range<usize>) -> Result<Query<'_>> {
        let settings = self.settings;
        let recorded =
            if settings.follows_recording { recording::recorded(source.text(), &range) } else { "" };
        self.transcript =
            settings.transcript.map(|answers| Transcript::new(answers, settings.is_recorded, recorded));
        // A front end starts each reply on a line of its own, which the stream has not seen.
        if settings.takes_output {
            self.engine.machine().env.streams.start_line();
        }
        self.engine.query_in(source, range)
    }

    fn run_slice(&mut self, budget: u64) {
        let ran = self.with_query(|job, query| {
            if let Some(since) = job.asleep_since.take() {
                query.spend_time(query.machine.now().saturating_sub(since));
            }
            query.machine.store.budget.can_pause = true;
            let found = query.advance_for(budget);
            query.machine.store.budget.can_pause = false;
            (found.transpose(), query.machine.store.budget.take_pause())
        });
        let Some((found, pause)) = ran else { return };
        let Some(found) = found else { return self.note_pause(pause) };
        self.collect(None);
        let Some(job) = &self.job else { return };
        match (&job.stage, found) {
            // What a clean-up handler raises is lost, as when a query is dropped.
            (Stage::Closing { .. }, _) => self.clean_up(),
            (&Stage::Projecting(projection), found) => {
                let cells = self.with_query(|_, query| query.end_projection(projection, found));
                cells.into_iter().for_each(|cells| self.stop_at_answer(cells));
            }
            (_, Ok(true)) if job.purpose == Purpose::ShowAnswers => self.take_answer(),
            (_, found) => {
                self.close(found.map(|found| if found { JobOutcome::Succeeded } else { JobOutcome::Failed }))
            }
        }
    }

    fn note_pause(&mut self, pause: Option<Pause>) {
        let (Some(job), m) = (&mut self.job, self.engine.machine()) else { return };
        let wanted = match pause {
            None | Some(Pause::Yield) => return,
            Some(Pause::Input) => Wanted::Text,
            Some(Pause::Key) => Wanted::Key,
            Some(Pause::TracerCommand) => Wanted::Command,
            Some(Pause::Sleep { until }) => {
                let (now, budget) = (*job.asleep_since.insert(m.now()), &m.store.budget);
                let until =
                    [budget.deadline, budget.scoped_deadline].into_iter().flatten().fold(until, Ord::min);
                return self
                    .collect(Some(Event::Sleeping { seconds: until.saturating_sub(now).as_secs_f64() }));
            }
        };
        job.is_blocked = true;
        self.collect(Some(Event::NeedsInput { wanted }));
    }

    fn take_answer(&mut self) {
        if !self.transcript.as_mut().is_none_or(Transcript::wants_answer) {
            return self.close(Ok(JobOutcome::Stopped));
        }
        let cells = self.with_query(|job, query| {
            job.has_more = query.machine.has_alternatives();
            let Some(projection) = query.begin_projection() else {
                return Some((query.machine.roots.clone(), Vec::new()));
            };
            job.stage = Stage::Projecting(projection);
            None
        });
        cells.flatten().into_iter().for_each(|cells| self.stop_at_answer(Ok(cells)));
    }

    fn stop_at_answer(&mut self, cells: Result<AnswerCells>) {
        match (&mut self.job, cells) {
            (Some(job), Ok(cells)) if !job.is_stopping => job.stage = Stage::AtAnswer(cells),
            (_, cells) => return self.close(cells.and(Err(Error::Cancelled))),
        }
        let waits = self.show_answer([self.settings.list_items, self.settings.term_bytes]);
        if !waits || self.transcript.is_some() {
            self.next();
        }
    }

    /// Gives the answer at hand, if there is one, and says whether there is any reason to wait at it.
    fn show_answer(&mut self, items_and_bytes: [usize; 2]) -> bool {
        let with_values = self.settings.with_values;
        let answer = self.with_query(|job, query| {
            let Stage::AtAnswer((values, goals)) = &job.stage else { return None };
            Some(query.describe(values, goals, items_and_bytes).map(|described| {
                let mut copier = Copier::new(&query.machine.store, &described.variable_names);
                let binding = |(name, text, cell)| ShownBinding {
                    name,
                    text,
                    value: with_values.then(|| copier.copy(cell, 0)),
                };
                ShownAnswer {
                    text: described.text,
                    bindings: described.bindings.into_iter().map(binding).collect(),
                    residual_goals: described.residual_goals,
                    is_undefined: query.is_undefined(),
                    is_elided: described.is_elided,
                    has_more: job.has_more,
                    inferences: query.inferences(),
                }
            }))
        });
        let waits = matches!(&answer, Some(Some(Ok(answer))) if answer.has_more || answer.is_elided);
        match answer.flatten() {
            Some(Ok(answer)) => self.collect(Some(Event::Answer(answer))),
            Some(Err(error)) => self.close(Err(error)),
            None => {}
        }
        waits
    }

    /// Ends the search. The job is done once its clean-up handlers have run.
    fn close(&mut self, ending: Result<JobOutcome>) {
        let (outcome, error) = outcome_of(ending);
        self.transcript.iter_mut().for_each(|transcript| transcript.end_search(&outcome));
        self.with_query(|job, query| {
            job.stage = Stage::Closing { outcome, error, inferences: query.inferences() }
        });
        self.clean_up();
    }

    fn clean_up(&mut self) {
        self.unblock();
        if self.with_query(|_, query| query.cut()) == Some(true) {
            return;
        }
        let Some(OpenJob { query, purpose, stage: Stage::Closing { outcome, error, inferences }, .. }) =
            self.job.take()
        else {
            return;
        };
        drop(query.resume(&mut self.engine));
        let m = self.engine.machine();
        let next_query = match purpose {
            Purpose::Load => {
                let span = Loader::of(m).query.take().filter(|_| outcome == JobOutcome::Succeeded);
                if span.is_none() {
                    Loader::abandon(m, 0);
                    self.lesson = None;
                }
                self.lesson.clone().zip(span.map(|span| span.range()))
            }
            Purpose::ReadQuery if outcome == JobOutcome::Succeeded => {
                let text = std::mem::take(&mut m.state::<ReadQuery>().0.0);
                let whole = 0..text.len();
                Some((Source::new("<query>", text).into(), whole))
            }
            _ => None,
        };
        let outcome = next_query.map_or(outcome, |next| {
            let (source, range) = self.next_query.insert(next);
            JobOutcome::AtQuery { text: source.text()[range.clone()].to_owned(), range: range.clone() }
        });
        self.finish(outcome, error, inferences);
    }

    fn finish(&mut self, outcome: JobOutcome, error: Option<Error>, inferences: u64) {
        let error = error.map(|error| self.explain(&error));
        let loss = self
            .engine
            .flush()
            .err()
            .map(|loss| Diagnostic::plain(DiagnosticKind::LostOutput, loss.to_string()));
        self.collect(loss.map(Event::Diagnostic));
        self.collect(Some(Event::Done { outcome, error, inferences }));
        self.transcript = None;
    }

    /// The place and the likely cause of the error that has just ended a query on [`engine_mut`](Self::engine_mut), as
    /// [`Event::Done`] has them for a job. If no goal can be blamed, the range is the whole query's.
    pub fn explain(&mut self, error: &Error) -> Diagnostic {
        self.engine.explain(error)
    }
}

fn outcome_of(ending: Result<JobOutcome>) -> (JobOutcome, Option<Error>) {
    match ending {
        Ok(outcome) => (outcome, None),
        Err(Error::Halt(status)) => (JobOutcome::Halted { status }, None),
        Err(error @ Error::Cancelled) => (JobOutcome::Stopped, Some(error)),
        Err(error) => (JobOutcome::Error, Some(error)),
    }
}
