//! The load itself: a supervisor that reads clauses until one needs a goal run, and goes on after it.
//!
//! Each goal is followed by backtracking to the loader, so a directive leaves nothing on the heap.

use std::sync::Arc;
use std::time::Duration;

use super::conditions::{BranchState, TermAction};
use super::incidents::diagnose;
use super::loader::{Loader, Queries, read_clause};
use super::messages::describe;
use super::naming::written;
use super::reports::{PendingMessage, line_term, syntax_error_term};
use super::{check, clauses, conditions, grammar, lints, modules, units};
use crate::builtins::halting::halt_after_message;
use crate::database::Definition;
use crate::machine::{Action, EXPANSION_HOOKS, GoalEvent, Incident, Machine, Outcome, Supervisor, Thrown};
use crate::syntax::{Diagnostic, DiagnosticKind, Parsed, Reader, Severity, Span, TermLayout};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Fallible, Fault, Flat, Functor, View};

const CLAUSES_PER_POLL: usize = 64;

/// The goal that the loader is waiting for.
enum AwaitedGoal {
    None,
    Directive(Flat),
    /// The goal of `initialization/1`.
    Initialization(Flat),
    /// `message_hook/3`, called with this message.
    Hook(PendingMessage),
    /// Its result goes to the variable in the first register.
    Expansion,
    /// The goal of `if/1` or `elif/1`.
    Condition,
}

struct LoadSupervisor {
    task: AwaitedGoal,
    /// Loading costs nothing, so the count is put back to this.
    inferences: u64,
    /// The deadline of a `call_with_time_limit/2` that encloses the load.
    deadline: Option<Duration>,
}

impl Supervisor for LoadSupervisor {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        match (std::mem::replace(&mut self.task, AwaitedGoal::None), event) {
            (_, GoalEvent::Raised(Thrown::InferenceLimit)) => return Ok(Action::Pass),
            // These are meant for the whole load, and not for one directive.
            (_, GoalEvent::Raised(exception))
                if exception.is_abort() || m.store.budget.has_passed(self.deadline) =>
            {
                return Ok(Action::Pass);
            }
            (task, GoalEvent::Raised(Thrown::Ball(ball))) => {
                let incident = m.take_incident().filter(|incident| incident.ball.as_ref() == Some(ball));
                let ball = m.store.restore(ball);
                report_exception(m, task, ball, incident)?;
            }
            (AwaitedGoal::Hook(pending), GoalEvent::Exited { .. }) => {
                pending.silence(m);
                return Ok(Action::CallFree(Atom::FAIL.into()));
            }
            (AwaitedGoal::Hook(pending), _) => pending.announce(m),
            (task, GoalEvent::Exited { .. }) => {
                if let AwaitedGoal::Condition = task {
                    conditions::set_branch(m, BranchState::Taken);
                }
                if let AwaitedGoal::Expansion = task {
                    let terms = m.store.items(m.argument(0)).unwrap_or_else(|_| vec![m.argument(0)]);
                    for term in terms {
                        m.store.budget.spend(32)?;
                        let flat = m.store.flatten(term, Attributes::Drop)?;
                        Loader::current(m).expanded.push_back(flat);
                    }
                }
                return Ok(Action::CallFree(Atom::FAIL.into()));
            }
            (AwaitedGoal::Directive(_), _) if is_meant_to_fail(m) => {}
            (AwaitedGoal::Directive(goal), _) => {
                let (warning, goal) = failure(m, &goal);
                Loader::report_as(m, warning, |m| goal_failed(m, goal));
            }
            (AwaitedGoal::Initialization(goal), _) => {
                let (warning, goal) = failure(m, &goal);
                Loader::report_as(m, warning, |m| with_line(m, "initialization_failure", &[goal]));
            }
            _ => {}
        }
        for _ in 0..CLAUSES_PER_POLL {
            halt_after_message(m)?;
            if m.store.budget.wants_pause() {
                break;
            }
            let top = m.store.heap.top();
            match self.step(m) {
                Ok(Some(action)) => return halt_after_message(m).map(|()| action),
                Ok(None) => {}
                Err(fault) => {
                    let ball = fault.into_ball(&mut m.store, None).map_err(Fault::stop)?;
                    report_exception(m, AwaitedGoal::None, ball, None)?;
                    // Every later clause would only say the same.
                    m.store.claim(1 << 12)?;
                }
            }
            m.store.heap.truncate(top);
            m.store.budget.spend(256)?;
        }
        // Backtracking to itself gives the machine its turn, so that a load can pause.
        m.poll_soon();
        Ok(Action::CallFree(Atom::FAIL.into()))
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }

    fn catches(&self) -> bool {
        true
    }

    fn release(&mut self, m: &mut Machine) {
        if let Some(observer) = Loader::of(m).observer {
            let (term, made) = (Loader::current(m).clause.clone(), m.inferences());
            observer.note_end(m, term, made.saturating_sub(self.inferences));
        }
        m.set_inferences(self.inferences);
        if let AwaitedGoal::Hook(pending) = std::mem::replace(&mut self.task, AwaitedGoal::None) {
            pending.announce(m);
        }
        if !Loader::current(m).is_waiting {
            Loader::close(m);
        }
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        match &self.task {
            AwaitedGoal::Directive(goal) | AwaitedGoal::Initialization(goal) => marks.words(goal.words()),
            _ => {}
        }
    }
}

/// Whether the current directive is a query under which `false.` is recorded, as in a lesson.
fn is_meant_to_fail(m: &mut Machine) -> bool {
    let (source, span) = &Loader::current(m).clause;
    source.text.get(span.end..).is_some_and(|rest| rest.trim_start().starts_with("%@ false."))
}

/// The warning for a directive that has failed, and its goal with its module in front.
fn failure(m: &mut Machine, goal: &Flat) -> (Diagnostic, Cell) {
    let (goal, module) = (m.store.restore(goal), Loader::current(m).module);
    let (message, (module, plain)) =
        (format!("the directive failed: {}", written(m, goal)), m.strip_module(goal, module));
    let warning = Loader::remark(m, Severity::Warning, DiagnosticKind::FailedDirective, message);
    (warning, m.store.compound(Atom::COLON, &[module.into(), plain]))
}

fn goal_failed(m: &mut Machine, goal: Cell) -> Cell {
    let directive = m.store.atom("directive");
    m.store.named("goal_failed", &[directive, goal])
}

/// A message whose last argument is the `File:Line` of the current directive.
fn with_line(m: &mut Machine, name: &str, arguments: &[Cell]) -> Cell {
    let (source, span) = Loader::current(m).clause.clone();
    let arguments = [arguments, &[line_term(m, &source, span)]].concat();
    m.store.named(name, &arguments)
}

fn report_exception(
    m: &mut Machine,
    task: AwaitedGoal,
    ball: Cell,
    incident: Option<Incident>,
) -> Fallible<()> {
    let error = diagnosis(m, ball, incident);
    match task {
        // The hook is not asked about its own exception, which it might raise again.
        AwaitedGoal::Hook(pending) => {
            pending.announce(m);
            Loader::announce(m, error);
        }
        AwaitedGoal::Initialization(goal) => {
            let goal = failure(m, &goal).1;
            Loader::report_as(m, error, |m| with_line(m, "initialization_error", &[goal, ball]));
        }
        task => {
            Loader::report_as(m, error, |m| match m.store.matching::<2>(ball, Atom::ERROR) {
                Some(_) => ball,
                None => m.store.named("unhandled_exception", &[ball]),
            });
            if let AwaitedGoal::Directive(goal) = task {
                let (warning, goal) = failure(m, &goal);
                if check::is_checking(m) {
                    check::note_error(m, m.strip_module(goal, Atom::USER).1);
                }
                Loader::queue_for_hook(m, warning, true, |m| goal_failed(m, goal));
            }
        }
    }
    Ok(())
}

/// The error for an exception, at the goal that raised it if that can be found.
fn diagnosis(m: &mut Machine, ball: Cell, incident: Option<Incident>) -> Diagnostic {
    let message = describe(m, ball);
    let (source, span) = Loader::current(m).clause.clone();
    let Some(error) = incident.and_then(|incident| diagnose(m, &incident, &message, Some((&source, span))))
    else {
        let hint = is_refused_definition(m, ball)
            .then_some("the standard's own predicates cannot be defined again; choose another name");
        let error = Loader::remark(m, Severity::Error, DiagnosticKind::of_ball(m.store.view(ball)), message);
        return hint.into_iter().fold(error, Diagnostic::with_hint);
    };
    let lines = source.line(span.start)..=source.line(span.end);
    if error.file() == source.name && lines.contains(&error.line()) {
        return error;
    }
    error.with_note(format!("while running the directive at {}:{}", source.name, lines.start()))
}

/// Whether the ball is the loader's own refusal of a clause for a built-in predicate, which names no builtin as its cause.
fn is_refused_definition(m: &Machine, ball: Cell) -> bool {
    let Some([formal, context]) = m.store.matching(ball, Atom::ERROR) else { return false };
    let is_own = m.store.matching(context, Atom::CONTEXT).is_none_or(|[builtin, _]| builtin.is_variable());
    is_own
        && matches!(m.store.view(formal).view(), View::Compound("permission_error", parts)
        if parts.clone().take(2).map(|part| part.as_atom()).eq([Some("modify"), Some("static_procedure")]))
}

/// What comes next in a text.
enum ReadOutcome {
    Term(Parsed),
    /// A syntax error, which has been reported unless the text is being skipped.
    Unreadable,
    End,
}

fn read_next(m: &mut Machine) -> Fallible<ReadOutcome> {
    let place = &Loader::current(m).place;
    let source = Arc::clone(&place.source);
    let mut reader = Reader::of_program(&source.text, place.offset);
    let start = reader.offset();
    let read = read_clause(m, &mut reader);
    let decoded = source.check_decoding(start..reader.offset());
    let read = decoded.map(|warning| warning.map(|warning| Loader::report(m, warning))).and(read);
    let is_checking = check::is_checking(m);
    if is_checking && (read.is_err() || conditions::is_undecided(Loader::current(m))) {
        check::pass_over_text(m, Span::new(start, reader.offset()));
    }
    let is_excused = is_checking && read.as_ref().is_err_and(|error| check::may_be_right(m, error));
    let load = Loader::current(m);
    load.place.offset = reader.offset();
    let is_skipping = conditions::is_skipping(load);
    match read {
        Ok(Some(parsed)) if is_skipping || parsed.term != Atom::END_OF_FILE.into() => {
            load.clause = (source, parsed.span);
            Ok(ReadOutcome::Term(parsed))
        }
        Ok(_) => Ok(ReadOutcome::End),
        Err(error) if error.is_limit() => Err(error.fault()),
        Err(_) if is_skipping || is_excused => Ok(ReadOutcome::Unreadable),
        Err(error) => {
            load.clause = (Arc::clone(&source), error.span);
            if let Some(observer) = Loader::of(m).observer {
                let next = observer.recover(m, &source, Span::new(start, reader.offset()), error.span);
                Loader::current(m).place.offset = next;
            }
            Loader::report_as(m, error.diagnostic(&source), |m| {
                syntax_error_term(m, error.cause, &source, error.span)
            });
            Ok(ReadOutcome::Unreadable)
        }
    }
}

/// Leaves the load at a query, if the term is one that its caller wants to answer.
fn stop_at_query(m: &mut Machine, parsed: &Parsed) -> bool {
    let is_query = m.store.matching::<1>(parsed.term, Atom::QUERY).is_some();
    let load = Loader::current(m);
    let stops = is_query && load.queries == Queries::Yielded && load.including.is_empty();
    if stops {
        load.is_waiting = true;
        Loader::of(m).query = Some(parsed.span);
    }
    stops
}

impl LoadSupervisor {
    /// Deals with one term. Returns what to do if that takes more than adding a clause.
    fn step(&mut self, m: &mut Machine) -> Fallible<Option<Action>> {
        if let Some(pending) = Loader::current(m).pending.pop_front() {
            let goal = pending.goal(m);
            self.task = AwaitedGoal::Hook(pending);
            return Ok(Some(Action::Call(goal)));
        }
        if let Some(term) = Loader::current(m).expanded.pop_front() {
            let term = m.store.restore(&term);
            return self.load_term(m, term, None);
        }
        match read_next(m)? {
            ReadOutcome::Term(parsed) => self.take(m, &parsed),
            ReadOutcome::Unreadable => Ok(None),
            ReadOutcome::End => self.finish(m),
        }
    }

    /// Deals with a term as it was read.
    fn take(&mut self, m: &mut Machine, parsed: &Parsed) -> Fallible<Option<Action>> {
        let module = Loader::current(m).module;
        match conditions::examine(m, parsed.term) {
            TermAction::Load => {}
            TermAction::Skip => {
                if conditions::is_undecided(Loader::current(m)) {
                    check::pass_over(m, directive(m, parsed.term).unwrap_or(parsed.term));
                }
                return Ok(None);
            }
            TermAction::Test(goal) if check::is_checking(m) && !check::can_decide(m, goal) => {
                check::pass_over(m, goal);
                conditions::set_branch(m, BranchState::Undecided);
                return Ok(None);
            }
            TermAction::Test(goal) => {
                self.task = AwaitedGoal::Condition;
                return Ok(Some(Action::Call(m.store.compound(Atom::COLON, &[module.into(), goal]))));
            }
        }
        if units::is_left_out(m, directive(m, parsed.term)) {
            return Ok(None);
        }
        if stop_at_query(m, parsed) {
            return Ok(Some(Action::Finish(Outcome::True)));
        }
        if let Some(observer) = Loader::of(m).observer {
            let source = Arc::clone(&Loader::current(m).clause.0);
            if !observer.admits(m, &source, parsed.span) {
                return Ok(None);
            }
        }
        if check::is_checking(m) {
            return self.check(m, parsed);
        }
        let is_expanded = has_expansion_hooks(m, module);
        if directive(m, parsed.term).is_none() && !lints::review(m, parsed, is_expanded) {
            return Ok(None);
        }
        if is_expanded {
            let positions = positions(m, parsed)?;
            return Ok(Some(self.expand(m, parsed.term, positions)));
        }
        let term = grammar::translate(m, parsed.term)?;
        self.load_term(m, term, Some(parsed))
    }

    /// As [`take`](Self::take), for a check.
    fn check(&mut self, m: &mut Machine, parsed: &Parsed) -> Fallible<Option<Action>> {
        let is_expanded = check::may_be_expanded(m, parsed.term);
        if let Some(goal) = directive(m, parsed.term) {
            if check::is_in_prelude(m) {
                let module = Loader::current(m).module;
                return clauses::declare_in_library(m, module, goal).map(|()| None);
            }
            check::note_directive(m);
            let declarations = check::declarations_in(m, goal);
            return declarations.map(|goal| self.run(m, goal, AwaitedGoal::Directive)).transpose();
        }
        check::note_rule(m, parsed.term);
        if !lints::review(m, parsed, is_expanded) {
            return Ok(None);
        }
        let added = grammar::translate(m, parsed.term).and_then(|term| self.load_term(m, term, Some(parsed)));
        // A term that is to be rewritten need not be a clause as it stands.
        if is_expanded { Ok(None) } else { added }
    }

    fn expand(&mut self, m: &mut Machine, term: Cell, positions: Option<Cell>) -> Action {
        self.task = AwaitedGoal::Expansion;
        let (positions, unwanted) = (positions.unwrap_or_else(|| m.store.variable()), m.store.variable());
        Action::Call(m.library_goal("expand_term", &[term, positions, m.argument(0), unwanted]))
    }

    fn load_term(
        &mut self,
        m: &mut Machine,
        term: Cell,
        parsed: Option<&Parsed>,
    ) -> Fallible<Option<Action>> {
        match directive(m, term) {
            Some(goal) => self.run(m, goal, AwaitedGoal::Directive).map(Some),
            None if term == Atom::END_OF_FILE.into() => Ok(None),
            None => {
                let clause = units::as_test(m, term);
                clauses::add(m, clause, parsed).map(|()| None)
            }
        }
    }

    fn run(&mut self, m: &mut Machine, goal: Cell, task: fn(Flat) -> AwaitedGoal) -> Fallible<Action> {
        self.task = task(m.store.flatten(goal, Attributes::Drop)?);
        let module = Loader::current(m).module;
        Ok(Action::Call(m.store.compound(Atom::COLON, &[module.into(), goal])))
    }

    /// At the end of a text: goes back to the one that included it, or does the next thing that ends the load.
    fn finish(&mut self, m: &mut Machine) -> Fallible<Option<Action>> {
        let load = Loader::current(m);
        if let Some(outer) = load.including.pop() {
            load.place = outer;
            return Ok(None);
        }
        load.place.offset = load.place.source.text.len();
        let module = load.module;
        if !std::mem::replace(&mut load.has_ended, true) {
            conditions::report_open(m);
            if check::is_checking(m) {
                check::may_be_expanded(m, Atom::END_OF_FILE.into());
            } else if has_expansion_hooks(m, module) {
                return Ok(Some(self.expand(m, Atom::END_OF_FILE.into(), None)));
            }
        }
        modules::conclude(m);
        let load = Loader::current(m);
        if !load.pending.is_empty() {
            return Ok(None);
        }
        let Some((goal, directive)) = load.after_load.pop_front() else {
            return Ok(Some(Action::Finish(Outcome::True)));
        };
        load.clause = directive;
        // The file has been read, so its module's operators and flags are no longer in force.
        let file = load.file();
        let outer = Loader::of(m).file(file).loaded_into;
        Loader::enter_module(m, outer);
        let goal = m.store.restore(&goal);
        self.run(m, goal, AwaitedGoal::Initialization).map(Some)
    }
}

fn directive(m: &Machine, term: Cell) -> Option<Cell> {
    m.store.matching(term, Atom::NECK).or_else(|| m.store.matching(term, Atom::QUERY)).map(|[goal]| goal)
}

fn has_expansion_hooks(m: &Machine, module: Atom) -> bool {
    m.existing_state::<Loader>().is_some_and(|loader| loader.always_expands)
        || EXPANSION_HOOKS.into_iter().any(|hook| has_hook(m, module, hook))
}

fn has_hook(m: &Machine, module: Atom, hook: Functor) -> bool {
    let is_defined = |module| {
        m.look_up_in_program(module, hook).is_some_and(|id| {
            m.program.database[id].clauses.len() > 0
                || matches!(m.program.database[id].definition(), Definition::Native(_))
        })
    };
    !m.program.database.namesakes(hook).is_empty() && (is_defined(module) || is_defined(Atom::SYSTEM))
}

/// Where the parts of the term that has just been read were written, if the program has a hook that is told.
fn positions(m: &mut Machine, parsed: &Parsed) -> Fallible<Option<Cell>> {
    let module = Loader::current(m).module;
    if !EXPANSION_HOOKS.into_iter().any(|hook| hook.arity() == 4 && has_hook(m, module, hook)) {
        return Ok(None);
    }
    let place = &mut Loader::current(m).place;
    let (source, start) = (Arc::clone(&place.source), place.characters_before(parsed.span.start));
    let layout = TermLayout::of(&m.store, &source.text, parsed.span, &m.source_syntax().1, start)?;
    layout.positions(&mut m.store, Some(parsed)).map(Some)
}

/// %! '$load' is semidet.
/// Carries out the load that has been opened, or resumes it. Fails if none is waiting.
/// @private
pub(crate) fn load(m: &mut Machine) -> Outcome {
    if !Loader::of(m).loads.last_mut().is_some_and(|load| std::mem::take(&mut load.is_waiting)) {
        return Outcome::False;
    }
    let result = m.store.variable();
    m.set_argument(0, result);
    Outcome::Supervise(Box::new(LoadSupervisor {
        task: AwaitedGoal::None,
        inferences: m.inferences(),
        deadline: m.store.budget.scoped_deadline,
    }))
}
