//! The load itself: a supervisor that reads clauses until one needs a goal run, and goes on after it.
//!
//! Each goal is followed by backtracking to the loader, so a directive leaves nothing on the heap.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::messages::{describe, written};
use super::session::{Loader, Queries, read_clause};
use super::{clauses, grammar};
use crate::builtins::arguments::text_of;
use crate::database::Definition;
use crate::machine::{Action, Event, Exception, Machine, Outcome, Supervisor};
use crate::syntax::{Parsed, Reader, Severity, Source};
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, Flat, Functor};

/// The goal that the loader is waiting for.
enum Task {
    None,
    Directive(Flat),
    /// Its result goes to the variable in the first register.
    Expansion,
}

struct Load {
    task: Task,
    /// Loading costs nothing, so the count is put back to this.
    inferences: u64,
    /// The session outlives this supervisor, for another to resume.
    is_suspended: bool,
}

impl Supervisor for Load {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        match (std::mem::replace(&mut self.task, Task::None), event) {
            (_, Event::Raised(Exception::InferenceLimit)) => return Ok(Action::Pass),
            (_, Event::Raised(Exception::Ball(ball))) => {
                let ball = m.store.restore(ball);
                report_error(m, ball);
            }
            (task, Event::Exited { .. }) => {
                if let Task::Expansion = task {
                    let terms = m.store.items(m.argument(0)).unwrap_or_else(|_| vec![m.argument(0)]);
                    for term in terms {
                        let flat = m.store.flatten(term, Attributes::Drop)?;
                        Loader::session(m).expanded.push_back(flat);
                    }
                }
                return Ok(Action::CallFree(Atom::FAIL.into()));
            }
            (Task::Directive(goal), _) => {
                let goal = m.store.restore(&goal);
                let message = format!("the directive failed: {}", written(m, goal));
                Loader::remark(m, Severity::Warning, message, None);
            }
            _ => {}
        }
        loop {
            let top = m.store.heap.top();
            match self.step(m) {
                Ok(Some(action)) => return Ok(action),
                Ok(None) => {}
                Err(fault) => {
                    let ball = fault.into_ball(&mut m.store, None).map_err(Fault::stop)?;
                    report_error(m, ball);
                    // Every later clause would only say the same.
                    m.store.claim(1 << 12)?;
                }
            }
            m.store.heap.truncate(top);
            m.store.watch.spend(256)?;
        }
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }

    fn catches(&self) -> bool {
        true
    }

    fn release(&mut self, m: &mut Machine) {
        m.set_inferences(self.inferences);
        if !self.is_suspended {
            Loader::of(m).sessions.pop();
        }
    }

    fn mark_atoms(&self, marks: &mut crate::term::AtomMarks) {
        if let Task::Directive(goal) = &self.task {
            marks.words(goal.words());
        }
    }
}

fn report_error(m: &mut Machine, ball: Cell) {
    let message = describe(m, ball);
    Loader::remark(m, Severity::Error, message, None);
}

impl Load {
    /// Deals with one term. Returns what to do if that takes more than adding a clause.
    fn step(&mut self, m: &mut Machine) -> Fallible<Option<Action>> {
        if let Some(term) = Loader::session(m).expanded.pop_front() {
            let term = m.store.restore(&term);
            return self.load_term(m, term, None);
        }
        let session = Loader::session(m);
        let source = Arc::clone(&session.source);
        let mut reader = Reader::new(&source.text, session.offset);
        let read = read_clause(m, &mut reader);
        Loader::session(m).offset = reader.offset();
        let parsed = match read {
            Ok(Some(parsed)) if parsed.term != Atom::END_OF_FILE.into() => parsed,
            Ok(_) => return self.finish(m).map(Some),
            Err(error) => {
                Loader::report(m, error.diagnostic(&source));
                return Ok(None);
            }
        };
        let session = Loader::session(m);
        session.span = parsed.span;
        let (module, queries) = (session.module, session.queries);
        if queries == Queries::Yielded && m.store.matching::<1>(parsed.term, Atom::QUERY).is_some() {
            Loader::of(m).query = Some(parsed.span);
            self.is_suspended = true;
            return Ok(Some(Action::Finish(Outcome::True)));
        }
        if directive(m, parsed.term).is_none() {
            clauses::warn_of_singletons(m, &parsed);
        }
        if has_expansion_hooks(m, module) {
            self.task = Task::Expansion;
            let goal = m.store.named("expand_term", &[parsed.term, m.argument(0)]);
            return Ok(Some(Action::Call(m.store.compound(Atom::COLON, &[module.into(), goal]))));
        }
        let term = grammar::translate(m, parsed.term)?;
        self.load_term(m, term, Some(&parsed))
    }

    fn load_term(
        &mut self,
        m: &mut Machine,
        term: Cell,
        parsed: Option<&Parsed>,
    ) -> Fallible<Option<Action>> {
        match directive(m, term) {
            Some(goal) => self.run(m, goal).map(Some),
            None => clauses::add(m, term, parsed).map(|()| None),
        }
    }

    fn run(&mut self, m: &mut Machine, goal: Cell) -> Fallible<Action> {
        self.task = Task::Directive(m.store.flatten(goal, Attributes::Drop)?);
        let module = Loader::session(m).module;
        Ok(Action::Call(m.store.compound(Atom::COLON, &[module.into(), goal])))
    }

    /// At the end of the text: runs the next goal of `initialization/1`, or ends.
    fn finish(&mut self, m: &mut Machine) -> Fallible<Action> {
        let session = Loader::session(m);
        session.offset = session.source.text.len();
        let Some((goal, span)) = session.after_load.pop_front() else {
            return Ok(Action::Finish(Outcome::True));
        };
        session.span = span;
        let goal = m.store.restore(&goal);
        self.run(m, goal)
    }
}

fn directive(m: &Machine, term: Cell) -> Option<Cell> {
    m.store.matching(term, Atom::NECK).or_else(|| m.store.matching(term, Atom::QUERY)).map(|[goal]| goal)
}

fn has_expansion_hooks(m: &Machine, module: Atom) -> bool {
    [Atom::TERM_EXPANSION, Atom::GOAL_EXPANSION].into_iter().any(|name| {
        m.look_up_in_program(module, Functor::new(name, 2)).is_some_and(|id| {
            m.database[id].clauses.len() > 0 || matches!(m.database[id].definition(), Definition::Native(_))
        })
    })
}

/// %! '$load' is det.
/// Carries out the load that has been opened, or resumes it.
/// @private
pub(crate) fn load(m: &mut Machine) -> Outcome {
    let result = m.store.variable();
    m.set_argument(0, result);
    Outcome::Supervise(Box::new(Load { task: Task::None, inferences: m.inferences(), is_suspended: false }))
}

/// The file that a name stands for: beside the file being loaded if there is one, and with `.pl` if need be.
fn find_source(m: &mut Machine, name: Cell) -> Fallible<PathBuf> {
    let text = text_of(&m.store, name)?.into_owned();
    if !m.streams.may_use_files {
        return Err(Fault::permission("open", "source_sink", name));
    }
    let loader = Loader::of(m);
    let loading =
        loader.sessions.last().and_then(|session| loader.files[session.file as usize - 1].path.as_deref());
    let folders = loading.and_then(Path::parent).into_iter().chain([Path::new("")]);
    let mut candidates = folders.flat_map(|folder| [folder.join(format!("{text}.pl")), folder.join(&text)]);
    candidates.find(|path| path.is_file()).ok_or_else(|| Fault::existence("source_sink", name))
}

/// %! load_source(+File) is det.
/// @private
pub(crate) fn load_source(m: &mut Machine, file: Cell) -> Fallible<Outcome> {
    let (module, name) = m.strip_module(file, m.module);
    let path = find_source(m, name)?;
    let bytes = std::fs::read(&path)
        .map_err(|error| Fault::permission("open", "source_sink", name).with_message(error.to_string()))?;
    let source = Source::from_bytes(path.display().to_string(), bytes);
    Loader::open(m, Arc::new(source), path.canonicalize().ok(), module, Queries::Directives);
    Ok(load(m))
}

/// %! initialization(:Goal) is det.
/// Runs Goal once the file that is being loaded has been read to its end.
pub(crate) fn initialization(m: &mut Machine, goal: Cell) -> Fallible<Outcome> {
    if !Loader::of(m).is_open() {
        return Ok(Outcome::Call(goal));
    }
    let goal = m.store.flatten(goal, Attributes::Drop)?;
    let session = Loader::session(m);
    session.after_load.push_back((goal, session.span));
    Ok(Outcome::True)
}
