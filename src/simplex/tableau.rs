//! The variables, their rows, the index of each column, and the trail.
//!
//! A row is never changed in place: the old one goes to the trail, once between two marks. So rewinding gives back
//! exactly the tableau that was, and no answer depends on what has been tried before.

use smallvec::SmallVec;

use super::{Field, Row};
use crate::term::Cell;

/// A variable. The older has the lower number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub u32);

impl Var {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A length of the trail.
pub(crate) type Height = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Once it is basic, it stays so.
    Free,
    /// The slack of an inequality.
    Slack,
    /// That of a strict one: it may not be fixed at zero.
    Strict,
    /// The difference between the sides of a disequality. It is always basic.
    Nonzero,
}

impl Kind {
    pub fn is_slack(self) -> bool {
        matches!(self, Self::Slack | Self::Strict)
    }
}

pub(crate) struct Variable {
    /// The Prolog variable that it stands for, while one may be seen.
    pub term: Option<Cell>,
    /// Ascends as its number does, but is not changed by a collection.
    pub serial: usize,
    pub field: Field,
    pub(super) kind: Kind,
    /// Present if it is basic.
    pub(super) row: Option<Row>,
    /// The variables whose rows have it: those that constrain it, and the free ones. Their order means nothing.
    pub(super) users: [SmallVec<[Var; 4]>; 2],
    /// The epoch in which it was made, or its row was last trailed.
    saved: u64,
    /// The last round of refreshing that has come by it.
    pub(super) round: u64,
}

pub(super) struct Change {
    pub var: Var,
    pub old: Option<Row>,
    pub is_birth: bool,
}

#[derive(Default)]
pub(crate) struct Tableau {
    pub(super) variables: Vec<Variable>,
    pub(super) trail: Vec<Change>,
    /// Counts the marks.
    epoch: u64,
    /// What all rows take, those on the trail too.
    pub(super) row_bytes: usize,
    /// The variables that have become basic, and may still be in the rows of free ones.
    pub(super) entered: Vec<Var>,
    /// Slack variables whose rows have been seen to follow from the signs of the others.
    pub(super) implied: Vec<Var>,
    /// Whether a row has ever been left to lag.
    pub(super) may_lag: bool,
    pub(super) round: u64,
    /// The free variables whose rows have become constants, for the caller to take.
    pub fixed: Vec<Var>,
    /// The work that has been done, for the caller to take.
    pub pivots: u64,
    pub branches: u64,
    /// Roughly the instructions that the rows of free variables have taken, or will take once they are fixed. A collection
    /// saves that for those that are out of reach.
    pub upkeep: usize,
}

impl std::ops::Index<Var> for Tableau {
    type Output = Variable;

    #[inline]
    fn index(&self, var: Var) -> &Variable {
        &self.variables[var.index()]
    }
}

impl std::ops::IndexMut<Var> for Tableau {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut Variable {
        &mut self.variables[var.index()]
    }
}

pub(super) fn bytes_of(row: Option<&Row>) -> usize {
    // Each term is also in the index of its column.
    row.map_or(0, |row| row.bytes() + row.terms.len() * size_of::<Var>())
}

impl Tableau {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + size_of_val(&self.trail[..]) + self.row_bytes
    }

    pub fn len(&self) -> usize {
        self.variables.len()
    }

    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    /// Whether it is worth keeping for its capacity.
    pub fn is_small(&self) -> bool {
        self.variables.capacity() + self.trail.capacity() < 1 << 12
    }

    pub fn all(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.variables.len() as u32).map(Var)
    }

    /// A new variable without constraints.
    pub fn variable(&mut self, field: Field) -> Var {
        self.add(Kind::Free, field)
    }

    pub(super) fn add(&mut self, kind: Kind, field: Field) -> Var {
        let (var, saved) = (Var(self.variables.len() as u32), self.epoch);
        let serial = self.variables.last().map_or(0, |last| last.serial + 1);
        self.variables.push(Variable {
            term: None,
            serial,
            field,
            kind,
            row: None,
            users: Default::default(),
            saved,
            round: 0,
        });
        self.trail.push(Change { var, old: None, is_birth: true });
        var
    }

    #[inline]
    pub fn with_serial(&self, serial: usize) -> Option<Var> {
        let place = match self.variables.get(serial) {
            Some(variable) if variable.serial == serial => serial,
            _ => self.variables.binary_search_by_key(&serial, |variable| variable.serial).ok()?,
        };
        Some(Var(place as u32))
    }

    #[inline]
    pub fn row(&self, var: Var) -> Option<&Row> {
        self[var].row.as_ref()
    }

    /// A height that can be rewound to.
    pub fn mark(&mut self) -> Height {
        self.epoch += 1;
        self.trail.len()
    }

    pub fn rewind(&mut self, height: Height) {
        self.epoch += 1;
        [&mut self.entered, &mut self.implied, &mut self.fixed].into_iter().for_each(Vec::clear);
        let mut count = self.variables.len();
        while self.trail.len() > height {
            let Some(Change { var, old, is_birth }) = self.trail.pop() else { break };
            let dropped = self.install(var, old);
            self.row_bytes -= bytes_of(dropped.as_ref());
            count -= usize::from(is_birth);
        }
        // Only now: a row that was trailed before a variable was made may have come to hold it.
        self.variables.truncate(count);
        self.may_lag &= count > 0;
    }

    /// Gives a variable another row, or none, until the trail is rewound.
    #[inline]
    pub(super) fn replace(&mut self, var: Var, row: Option<Row>) {
        self.row_bytes += bytes_of(row.as_ref());
        let (old, epoch) = (self.install(var, row), self.epoch);
        if std::mem::replace(&mut self[var].saved, epoch) == epoch {
            self.row_bytes -= bytes_of(old.as_ref());
        } else {
            self.trail.push(Change { var, old, is_birth: false });
        }
    }

    /// Exchanges a variable's row, and keeps the index right.
    #[inline]
    pub(super) fn install(&mut self, var: Var, new: Option<Row>) -> Option<Row> {
        let (old, list) = (self[var].row.take(), usize::from(self[var].kind == Kind::Free));
        let [olds, news] = [&old, &new].map(|row| row.as_ref().map_or(&[][..], |row| &row.terms));
        let (mut olds, mut news) = (olds.iter().map(|term| term.0), news.iter().map(|term| term.0));
        // No variable has this number.
        let end = Var(u32::MAX);
        let (mut gone, mut come) = (olds.next().unwrap_or(end), news.next().unwrap_or(end));
        while gone != end || come != end {
            if gone == come {
                (gone, come) = (olds.next().unwrap_or(end), news.next().unwrap_or(end));
            } else if gone < come {
                let users = &mut self[gone].users[list];
                // It is most often the last, and otherwise the last takes its place.
                if let Some(last) = users.pop().filter(|&last| last != var) {
                    users.iter_mut().rfind(|user| **user == var).into_iter().for_each(|place| *place = last);
                }
                gone = olds.next().unwrap_or(end);
            } else {
                self[come].users[list].push(var);
                come = news.next().unwrap_or(end);
            }
        }
        self[var].row = new;
        old
    }
}
