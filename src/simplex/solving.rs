//! Adding a constraint to the tableau.
//!
//! One with a free variable is solved for it. Any other is maximised by the primal simplex until it can pass zero. If zero
//! is its maximum, the solutions shrink to a face, whose implicit equalities are then found.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::tableau::Kind;
use super::{Arithmetic, Field, Row, Scalar, Tableau, Var};
use crate::term::{Fallible, Fault};

/// After this many pivots in a row that gain nothing, Bland's rule takes over, which cannot cycle.
pub(super) const MAX_STALLS: usize = 24;
/// A constraint on rounded numbers alone may miss by this much.
const ROUNDING: f64 = 1e-10;

/// How a row compares with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Zero,
    NotNegative,
    Positive,
    Nonzero,
}

impl Relation {
    /// Whether it holds of a number over a positive denominator.
    pub fn holds_of(self, number: &Scalar, denominator: &Scalar) -> bool {
        let is_near = || number.is_float() && number.to_float().abs() < ROUNDING * denominator.to_float();
        match self {
            Self::Zero => number.is_zero() || is_near(),
            Self::NotNegative => number.sign().is_ge() || is_near(),
            Self::Positive => number.sign().is_gt(),
            Self::Nonzero => !number.is_zero(),
        }
    }
}

/// Why a constraint was not added. The tableau must be rewound before it is used again.
#[derive(Debug)]
pub(crate) enum Failure {
    Conflict,
    Fault(Fault),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Failure {
    /// Turns a conflict into `None`.
    pub fn caught<T>(result: Solved<T>) -> Fallible<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Conflict) => Ok(None),
            Err(Self::Fault(fault)) => Err(fault),
        }
    }
}

pub(crate) type Solved<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Solving,
    /// All will be rewound, so the rows of free variables are never refreshed. They stay true, but may hold basic variables.
    Probing,
    /// The same while pivots may make slack variables negative.
    Unsigned,
}

/// A tableau, and the limits of the work on it.
pub(crate) struct Simplex<'a> {
    pub tableau: &'a mut Tableau,
    pub arithmetic: Arithmetic<'a>,
    /// The most that the tableau may take.
    pub(super) most_bytes: usize,
    pub(super) mode: Mode,
}

impl<'a> Simplex<'a> {
    /// The tableau may grow by `room` bytes.
    pub fn new(tableau: &'a mut Tableau, arithmetic: Arithmetic<'a>, room: usize) -> Self {
        Self { most_bytes: tableau.bytes().saturating_add(room), tableau, arithmetic, mode: Mode::Solving }
    }

    /// Raises the memory error unless there is room for so many bytes beside the tableau.
    #[inline]
    pub(super) fn check_room(&self, bytes: usize) -> Fallible<()> {
        if self.tableau.bytes() + bytes > self.most_bytes { Err(Fault::memory()) } else { Ok(()) }
    }

    /// Adds a constraint. The variables that it fixes are known after [`Simplex::refresh`].
    pub fn add(&mut self, given: Row, relation: Relation) -> Solved {
        /// A longer chain of rows that are out of date would be slow to expand.
        const MAX_ENTERED: usize = 6;
        if self.tableau.entered.len() > MAX_ENTERED && self.mode == Mode::Solving {
            self.refresh()?;
        }
        let preferred: SmallVec<[Var; 8]> = match self.arithmetic.field {
            Field::Rationals => SmallVec::new(),
            Field::Reals => given.variables().collect(),
        };
        let mut row = self.expanded(given)?;
        if row.terms.is_empty() {
            let holds = relation.holds_of(&row.constant, &row.denominator);
            return if holds { Ok(()) } else { Err(Failure::Conflict) };
        }
        let free = self.free_subject(&preferred, &row);
        let kind = match relation {
            Relation::Zero => return self.add_equation(row, free),
            Relation::NotNegative => Kind::Slack,
            Relation::Positive => Kind::Strict,
            Relation::Nonzero => {
                let var = self.tableau.add(Kind::Nonzero, self.arithmetic.field);
                return self.set_row(var, row);
            }
        };
        let subject = match free {
            Some(subject) => Some(subject),
            None if is_implied(&row, kind) => return Ok(()),
            None if row.constant.sign().is_gt() => None,
            None => match self.raise(&mut row, true)? {
                Some(entering) => Some(entering).filter(|_| !row.constant.is_zero()),
                None if kind == Kind::Strict => return Err(Failure::Conflict),
                None => return self.shrink_to_face(&row),
            },
        };
        let slack = self.tableau.add(kind, self.arithmetic.field);
        match subject {
            Some(subject) => self.define(subject, row.solved_for(subject, Some(slack))),
            None => self.set_row(slack, row),
        }
    }

    fn add_equation(&mut self, mut row: Row, free: Option<Var>) -> Solved {
        let subject = match free {
            Some(subject) => Some(subject),
            None => self.crossing(&mut row)?,
        };
        match subject {
            Some(subject) => self.define(subject, self.arithmetic.primitive(row)?.solved_for(subject, None)),
            None => self.shrink_to_face(&row),
        }
    }

    /// The variable by which a row of slack variables reaches zero, if it can have either sign. Otherwise it is left at
    /// a maximum that is not positive.
    fn crossing(&mut self, row: &mut Row) -> Solved<Option<Var>> {
        if row.constant.sign().then(row.terms[0].1.sign()).is_gt() {
            row.negate();
        }
        if row.constant.is_zero() {
            if self.raise(row, true)?.is_none() {
                return Ok(None);
            }
            row.negate();
        }
        self.raise(row, true)
    }

    /// The free variable to solve a row for: the newest, since the fewest rows have it.
    fn free_subject(&self, given: &[Var], row: &Row) -> Option<Var> {
        let is_free = |var: &Var| self.tableau[*var].kind == Kind::Free;
        if self.arithmetic.field == Field::Rationals {
            return row.variables().rfind(is_free);
        }
        // Dividing by a small coefficient magnifies rounding errors. What substitution has brought in comes second,
        // since a recurrence would otherwise be solved anew at each step.
        let size = |var: Var| row.entry(var).map_or(0.0, |entry| entry.to_float().abs());
        let choose = |candidates: &[Var]| {
            let free = || candidates.iter().copied().filter(is_free);
            let largest = free().map(size).fold(0.0, f64::max);
            free().rfind(|&var| largest > 0.0 && 2.0 * size(var) >= largest)
        };
        choose(given).or_else(|| choose(&Vec::from_iter(row.variables())))
    }

    /// Increases a row of slack variables by pivots. Returns a variable that can increase it without end or, with
    /// `until_positive`, beyond zero. `None` leaves it at its maximum.
    pub(super) fn raise(&mut self, row: &mut Row, until_positive: bool) -> Solved<Option<Var>> {
        let mut stalls = 0;
        loop {
            let Some((entering, gain)) = self.entering(row, stalls > MAX_STALLS) else { return Ok(None) };
            let Some((leaving, room, loss)) = self.leaving(entering)? else { return Ok(Some(entering)) };
            if until_positive && Scalar::compare_products(room, gain, &row.constant, loss).is_gt() {
                return Ok(Some(entering));
            }
            stalls = if room.is_zero() { stalls + 1 } else { 0 };
            self.pivot(leaving, entering)?;
            *row = self.expanded(std::mem::replace(row, Row::ZERO))?;
        }
    }

    /// The variable that increases a row the fastest, and of those the one in the fewest constraints; or else the oldest.
    fn entering<'r>(&self, row: &'r Row, takes_oldest: bool) -> Option<(Var, &'r Scalar)> {
        let mut gains = row.terms.iter().filter(|term| term.1.sign().is_gt());
        let users = |var: Var| self.tableau[var].users[0].len();
        let best = match takes_oldest {
            true => gains.next(),
            false => gains.min_by(|a, b| {
                Scalar::compare_products(&b.1, &Scalar::ONE, &a.1, &Scalar::ONE)
                    .then(users(a.0).cmp(&users(b.0)))
            }),
        };
        best.map(|(var, gain)| (*var, gain))
    }

    /// The ratio test: the oldest of the slack variables that reach zero first as `entering` increases, with the constant
    /// and the entry in its row.
    fn leaving(&self, entering: Var) -> Fallible<Option<(Var, &Scalar, &Scalar)>> {
        let mut first: Option<(Var, &Scalar, &Scalar)> = None;
        for &user in &self.tableau[entering].users[0] {
            let Some(row) = self.tableau.row(user).filter(|_| self.tableau[user].kind.is_slack()) else {
                continue;
            };
            self.arithmetic.budget.spend(4 + 16 * row.constant.words())?;
            let Some(loss) = row.entry(entering).filter(|entry| entry.sign().is_lt()) else { continue };
            let comes_sooner = |&(other, room, its_loss): &(Var, &Scalar, &Scalar)| {
                Scalar::compare_products(room, loss, &row.constant, its_loss).then(user.cmp(&other)).is_lt()
            };
            if first.as_ref().is_none_or(comes_sooner) {
                first = Some((user, &row.constant, loss));
            }
        }
        Ok(first)
    }

    /// Exchanges a basic variable for one in its row.
    pub(super) fn pivot(&mut self, leaving: Var, entering: Var) -> Solved {
        let Some(row) = self.tableau.row(leaving).cloned() else { return Ok(()) };
        self.tableau.replace(leaving, None);
        self.define(entering, row.solved_for(entering, Some(leaving)))
    }

    /// Makes a variable basic, and puts its row in its place in the constraints. Free variables wait, since the
    /// constraint may yet fail.
    pub(super) fn define(&mut self, var: Var, row: Row) -> Solved {
        self.tableau.pivots += 1;
        while let Some(&user) = self.tableau[var].users[0].last() {
            self.set_row(user, self.arithmetic.substituted(self.basic_row(user), var, &row)?)?;
        }
        if self.mode == Mode::Solving {
            self.tableau.entered.push(var);
        }
        self.set_row(var, row)
    }

    #[inline]
    pub(super) fn basic_row(&self, var: Var) -> &Row {
        self.tableau.row(var).unwrap_or_else(|| unreachable!("the variable is basic"))
    }

    #[inline]
    pub(super) fn set_row(&mut self, var: Var, mut row: Row) -> Solved {
        let kind = self.tableau[var].kind;
        if kind == Kind::Free {
            self.tableau.upkeep = self.tableau.upkeep.saturating_add(row.upkeep());
        } else if kind.is_slack() && self.mode != Mode::Unsigned {
            // Only rounding can make it negative.
            if row.constant.sign().is_lt() {
                row.constant = Scalar::ZERO;
            }
            if self.mode == Mode::Solving && is_implied(&row, kind) {
                self.tableau.implied.push(var);
            }
        }
        if row.terms.is_empty() {
            match kind {
                Kind::Free => self.tableau.fixed.push(var),
                Kind::Strict | Kind::Nonzero if row.constant.is_zero() => return Err(Failure::Conflict),
                _ => {}
            }
        }
        self.tableau.replace(var, Some(row));
        Ok(self.check_room(0)?)
    }

    /// Makes a row zero that is at its maximum, and finds all the slack variables that must then be zero too.
    fn shrink_to_face(&mut self, row: &Row) -> Solved {
        if !Relation::Zero.holds_of(&row.constant, &row.denominator) {
            return Err(Failure::Conflict);
        }
        // The reason for a new implicit equality has a row that is about to change, and only variables that are now zero.
        let users = row.variables().flat_map(|var| self.tableau[var].users[0].iter().copied());
        let suspects = self.at_zero_around(users.collect())?;
        self.make_zero(row)?;
        self.find_implicit_equalities(suspects)
    }

    pub(super) fn find_implicit_equalities(&mut self, mut suspects: Vec<Var>) -> Solved {
        // If every basic one can be positive, so can the others. Pivots change which are basic, but not the vertex.
        loop {
            self.arithmetic.budget.spend(suspects.len())?;
            let Some(place) = suspects.iter().rposition(|&var| self.tableau.row(var).is_some()) else {
                return Ok(());
            };
            let row = self.tableau.row(suspects.remove(place)).filter(|row| row.constant.is_zero());
            if let Some(mut row) = row.cloned()
                && self.raise(&mut row, true)?.is_none()
            {
                self.make_zero(&row)?;
            }
        }
    }

    fn make_zero(&mut self, row: &Row) -> Solved {
        row.variables().try_for_each(|var| self.define(var, Row::ZERO))
    }

    /// The slack variables that are zero, and that rows of such variables join to those given. The oldest is first.
    pub(super) fn at_zero_around(&self, mut open: Vec<Var>) -> Fallible<Vec<Var>> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(var) = open.pop() {
            self.arithmetic.budget.spend(2)?;
            let variable = &self.tableau[var];
            let sign = variable.row.as_ref().map_or(Ordering::Equal, |row| row.constant.sign());
            if variable.kind.is_slack() && sign.is_eq() && seen.insert(var) {
                found.push(var);
                open.extend(
                    variable.row.iter().flat_map(Row::variables).chain(variable.users[0].iter().copied()),
                );
            }
        }
        found.sort_by_cached_key(|var| u64::from(var.0));
        Ok(found)
    }
}

/// Whether the signs of its slack variables alone make a row satisfy an inequality.
pub(super) fn is_implied(row: &Row, kind: Kind) -> bool {
    let is_enough = if kind == Kind::Strict { Ordering::is_gt } else { Ordering::is_ge };
    is_enough(row.constant.sign()) && row.terms.iter().all(|term| term.1.sign().is_gt())
}
