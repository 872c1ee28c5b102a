//! A goal that the future of a native predicate has called.
//!
//! Its supervisor posts each answer, the end and any exception to the mailbox, and then succeeds. Its registers are the goal,
//! the list of the goal's named variables, and the term that holds the variables of the predicate's arguments.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::goals::read_query;
use super::mailbox::{GoalSource, Mailbox, Opening, Ticket, Wanted};
use super::originals::Copies;
use super::{Answer, Error, Result};
use crate::machine::{Action, Barrier, GoalEvent, Machine, Outcome, Supervisor, Thrown};
use crate::syntax::{Source, Span};
use crate::term::{Atom, Cell, Fallible, Importer, Store};

/// The goals of one call that have a choicepoint, oldest first.
#[derive(Clone, Default)]
pub(super) struct OpenGoals(Arc<Mutex<Vec<(Ticket, Barrier)>>>);

impl OpenGoals {
    fn all(&self) -> MutexGuard<'_, Vec<(Ticket, Barrier)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn oldest(&self) -> Option<Barrier> {
        Some(self.all().first()?.1)
    }

    pub fn barrier(&self, ticket: Ticket) -> Option<Barrier> {
        Some(self.all().iter().rfind(|(open, _)| *open == ticket)?.1)
    }

    /// The oldest of the goals that are newer than this one.
    pub fn next_after(&self, ticket: Ticket) -> Option<Barrier> {
        Some(self.all().iter().rev().take_while(|(open, _)| *open != ticket).last()?.1)
    }
}

pub(super) struct Subgoal {
    mailbox: Arc<Mailbox>,
    goals: OpenGoals,
    ticket: Ticket,
    names: Arc<[String]>,
    wanted: Wanted,
    first_inference: u64,
}

impl Subgoal {
    /// Builds the goal, and sets the registers for its supervisor.
    pub fn open(
        m: &mut Machine,
        mailbox: &Arc<Mailbox>,
        goals: &OpenGoals,
        ticket: Ticket,
        Opening { source, values, wanted }: Opening,
    ) -> Result<Self> {
        let held = m.argument(m.arity());
        let copies = std::mem::take(&mut mailbox.notes().copies);
        let built = build(m, &copies, held, &source, &values);
        mailbox.notes().copies = copies;
        let (goal, mut variables) = built?;
        if wanted == Wanted::Truth {
            variables.clear();
        }
        let list = m.store.list_with_tail(variables.iter().map(|(_, variable)| *variable), Cell::NIL);
        [goal, list, held]
            .into_iter()
            .enumerate()
            .for_each(|(position, term)| m.set_argument(position, term));
        let names = variables.into_iter().map(|(name, _)| name).collect();
        let (mailbox, goals, first_inference) = (Arc::clone(mailbox), goals.clone(), m.inferences());
        Ok(Self { mailbox, goals, ticket, names, wanted, first_inference })
    }

    fn answer(&self, m: &Machine) -> Result<Answer> {
        m.store.export.id.set(None);
        let mut room = m.store.memory_limit;
        let export = |value| m.store.view(value).export(&|_| None, &mut room).map_err(Error::of_limit);
        let mut values = m.store.heads(m.argument(1)).map(export).collect::<Result<Vec<_>>>()?;
        self.mailbox.notes().copies.restore_identities(&m.store, m.argument(2), &mut values);
        let (is_undefined, inferences) =
            (m.undefined_goals() != Cell::NIL, m.inferences().saturating_sub(self.first_inference));
        Ok(Answer::of_goal(Arc::clone(&self.names), values, is_undefined, inferences))
    }
}

/// The goal with its values, and its named variables.
fn build(
    m: &mut Machine,
    copies: &Copies,
    held: Cell,
    source: &GoalSource,
    values: &[(String, crate::term::Term)],
) -> Result<(Cell, Vec<(String, Cell)>)> {
    let original = |store: &Store, export_id, cell| copies.original(store, held, export_id, cell);
    let mut importer = Importer::returning_to(&original);
    let (mut goal, variables) = match source {
        GoalSource::Text(text) => {
            read_query(m, &Arc::new(Source::new("<query>", text.as_str())), Span::new(0, text.len()))?
        }
        GoalSource::Term(term) => {
            let goal = importer.import(&mut m.store, term);
            Error::of_import(&importer)?;
            (goal, std::mem::replace(&mut importer, Importer::returning_to(&original)).into_variables())
        }
    };
    let mut is_bound = vec![false; variables.len()];
    for (name, value) in values {
        let position = variables.iter().position(|(known, _)| known == name);
        let position = position.ok_or_else(|| Error::NoVariable(name.clone()))?;
        let (variable, value) = (variables[position].1, importer.import(&mut m.store, value));
        // A second value could bind the arguments' variables, which only the goal may do.
        if std::mem::replace(&mut is_bound[position], true) {
            let equation = m.store.compound(Atom::EQUAL, &[variable, value]);
            goal = m.store.compound(Atom::COMMA, &[equation, goal]);
        } else {
            m.store.try_unify(variable, value);
        }
    }
    Error::of_import(&importer).map(|()| (goal, variables))
}

impl Supervisor for Subgoal {
    fn resume(&mut self, m: &mut Machine, event: GoalEvent<'_>) -> Fallible<Action> {
        let reply = match event {
            GoalEvent::Start => {
                self.goals.all().push((self.ticket, m.newest_barrier()));
                return Ok(Action::Call(m.argument(0)));
            }
            GoalEvent::Exited { .. } => self.answer(m).map(Some),
            GoalEvent::Backtracked => Ok(None),
            GoalEvent::Raised(thrown @ Thrown::Ball(ball)) if !thrown.is_abort() => {
                Err(Error::uncaught(m, ball))
            }
            GoalEvent::Raised(_) => return Ok(Action::Pass),
        };
        let stays = self.wanted == Wanted::Answers && matches!(reply, Ok(Some(_)));
        self.mailbox.reply(self.ticket, reply);
        Ok(if stays { Action::Keep(Outcome::True) } else { Action::Finish(Outcome::True) })
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(3)
    }

    fn catches(&self) -> bool {
        true
    }

    fn release(&mut self, _: &mut Machine) {
        self.goals.all().pop_if(|(ticket, _)| *ticket == self.ticket);
    }
}
