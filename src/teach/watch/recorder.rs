//! Running one goal under a recorder, which observes the machine exactly while the goal runs.

use std::ops::Range;

use super::ledger;
use crate::database::ClauseOrigin;
use crate::load::Loader;
use crate::machine::{Action, GoalEvent, GoalSite, Machine, Observer, ObserverId, Outcome, Supervisor};
use crate::teach::Location;
use crate::term::Fallible;

/// What a recorder's predicate does after an answer of its goal.
pub(super) enum AfterAnswer {
    /// It succeeds or fails, and the goal's other answers are cut.
    Finish(bool),
    /// It looks for another.
    Search,
    /// It succeeds, and looks for another on backtracking.
    Yield,
}

/// An observer that reports on one goal: the first argument of its predicate.
pub(super) trait Recorder: Observer {
    fn answered(&mut self, m: &mut Machine) -> Fallible<AfterAnswer>;

    /// The goal has no more answers. Returns whether the recorder's predicate succeeds.
    fn exhausted(&mut self, m: &mut Machine) -> Fallible<bool>;

    /// An exception or a limit has ended the goal. The heap must be left alone.
    fn interrupted(&mut self, _m: &mut Machine) -> Fallible<()> {
        Ok(())
    }

    /// The goal is about to be called, and the recorder's own choicepoint is the newest.
    fn begin(&mut self, _m: &mut Machine) {}
}

pub(super) struct RunningRecorder<R> {
    /// The machine has it while the goal runs.
    recorder: Option<Box<R>>,
    observer: Option<ObserverId>,
    ledgers: Range<usize>,
}

/// Makes a recorder and runs it for the running predicate, which costs no inference.
pub(super) fn record<R: Recorder>(m: &mut Machine, make: impl FnOnce(&mut Machine) -> R) -> Outcome {
    m.refund();
    Outcome::Supervise(Box::new(RunningRecorder::new(m, make)))
}

impl<R: Recorder> RunningRecorder<R> {
    pub fn new(m: &mut Machine, make: impl FnOnce(&mut Machine) -> R) -> Self {
        let (recorder, ledgers) = ledger::opened_by(m, make);
        Self { recorder: Some(Box::new(recorder)), observer: None, ledgers }
    }

    /// Takes the recorder back from the machine. Returns whether the goal was running.
    fn unwatch(&mut self, m: &mut Machine) -> bool {
        self.observer.take().map(|id| self.recorder = m.unwatch(id)).is_some()
    }
}

impl<R: Recorder> Supervisor for RunningRecorder<R> {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        self.unwatch(m);
        let Some(recorder) = &mut self.recorder else { return Ok(Action::Pass) };
        let (next, is_last) = match event {
            GoalEvent::Start => {
                recorder.begin(m);
                self.redo(m);
                return Ok(Action::Call(m.argument(0)));
            }
            GoalEvent::Exited { last } => (recorder.answered(m)?, last),
            GoalEvent::Backtracked => (AfterAnswer::Finish(recorder.exhausted(m)?), true),
            GoalEvent::Raised(_) => {
                // The exception matters more than a report that cannot be written.
                let _ = recorder.interrupted(m);
                return Ok(Action::Pass);
            }
        };
        Ok(match next {
            AfterAnswer::Finish(succeeds) => Action::Finish(succeeds.into()),
            AfterAnswer::Yield if is_last => Action::Finish(Outcome::True),
            AfterAnswer::Yield => Action::KeepWatching,
            AfterAnswer::Search => {
                self.redo(m);
                Action::Keep(Outcome::False)
            }
        })
    }

    fn catches(&self) -> bool {
        true
    }

    fn redo(&mut self, m: &mut Machine) {
        if let Some(recorder) = self.recorder.take() {
            self.observer = Some(m.watch(recorder));
        }
    }

    fn release(&mut self, m: &mut Machine) {
        if let (true, Some(recorder)) = (self.unwatch(m), &mut self.recorder) {
            // The query is ending, and its own error matters more.
            let _ = recorder.interrupted(m);
        }
        ledger::close(m, self.ledgers.clone());
    }
}

impl Location {
    /// `None` for a goal of a query, or of a clause that was asserted.
    pub(super) fn of_goal(m: &Machine, site: GoalSite) -> Option<Self> {
        let file = m.existing_state::<Loader>()?.files.get((site.origin.file as usize).checked_sub(1)?)?;
        let exact =
            site.offset.zip(file.source.as_ref()).map(|(offset, source)| source.line(offset as usize));
        let line = exact.unwrap_or(site.origin.line as usize);
        let range = site.offset.zip(site.end).map(|(start, end)| start as usize..end as usize);
        (line > 0).then(|| Self { file: file.name.clone(), line, range })
    }

    pub(super) fn of_clause(m: &Machine, origin: ClauseOrigin) -> Option<Self> {
        Self::of_goal(m, GoalSite { origin, ..GoalSite::default() })
    }
}
