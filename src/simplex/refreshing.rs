//! Keeping the rows of free variables up to date, which is how fixed variables are found.
//!
//! Once numbers are large, a row may lag: it keeps basic variables for as long as it is certainly no constant. A system of
//! equations is then solved by elimination and one back substitution. The basic variables in a row that lags are free, and
//! their own rows do not lag.

use rustc_hash::FxHashMap;

use super::solving::is_implied;
use super::tableau::Kind;
use super::{Field, Row, Scalar, Simplex, Solved, Var};
use crate::term::Fallible;

/// With more basic variables than this in a row, their rows are added up all at once.
const FEW: usize = 6;
const PRIME: u64 = (1 << 31) - 1;

/// The rows of some basic variables, in their order, as numerators over one denominator.
#[derive(Default)]
struct Definitions {
    rows: Vec<(Var, Row)>,
    denominator: Option<Scalar>,
}

impl Definitions {
    fn of(&self, var: Var) -> Option<&Row> {
        self.rows.binary_search_by_key(&var, |it| it.0).ok().map(|place| &self.rows[place].1)
    }
}

impl Simplex<'_> {
    /// Finds the variables that have been fixed, and drops the inequalities that others imply.
    pub fn refresh(&mut self) -> Solved {
        if self.tableau.entered.is_empty() && self.tableau.implied.is_empty() {
            return Ok(());
        }
        let mut entered = std::mem::take(&mut self.tableau.entered);
        // Their own rows first, the latest first, so that each expansion is one level deep.
        entered.iter().rev().skip(1).try_for_each(|&var| self.refresh_row(var))?;
        entered.retain(|&var| self.tableau.row(var).is_some() && !self.tableau[var].users[1].is_empty());
        if self.tableau.may_lag || entered.iter().any(|&var| self.is_worth_waiting_for(var)) {
            self.refresh_lazily(&mut entered)?;
        }
        for var in entered.drain(..) {
            while let Some(&user) = self.tableau[var].users[1].last() {
                self.refresh_row(user)?;
            }
        }
        self.tableau.entered = entered;
        while let Some(var) = self.tableau.implied.pop() {
            let kind = self.tableau[var].kind;
            if self.tableau.row(var).is_some_and(|row| !row.terms.is_empty() && is_implied(row, kind)) {
                self.tableau.replace(var, Some(Row::ONE));
            }
        }
        Ok(())
    }

    /// Leaves no row lagging.
    pub fn catch_up(&mut self) -> Solved {
        if !self.tableau.may_lag {
            return Ok(());
        }
        self.arithmetic.budget.spend(self.tableau.len())?;
        let mut shared = Definitions::default();
        let is_exact = |simplex: &Self, var| simplex.tableau[var].field == Field::Rationals;
        self.tableau.all().try_for_each(|var| {
            if is_exact(self, var) { self.refresh_with(var, &mut shared) } else { Ok(()) }
        })
    }

    fn is_worth_waiting_for(&self, var: Var) -> bool {
        self.tableau[var].kind == Kind::Free && self.tableau.row(var).is_some_and(Row::has_large_numbers)
    }

    /// Sees to the users of the variables whose rows have `changed`, and leaves that list empty.
    fn refresh_lazily(&mut self, changed: &mut Vec<Var>) -> Solved {
        self.tableau.round += 1;
        let (mut leaves, round) = (Vec::new(), self.tableau.round);
        while let Some(var) = changed.pop() {
            self.arithmetic.budget.spend(self.tableau[var].users[1].len())?;
            // From the end of the list, where they are quickest to take out.
            for user in self.tableau[var].users[1].clone().into_iter().rev() {
                if self.tableau[user].users[1].is_empty() {
                    leaves.extend(
                        (std::mem::replace(&mut self.tableau[user].round, round) != round).then_some(user),
                    );
                } else if self.basic_row(user).entry(var).is_some() {
                    self.refresh_row(user)?;
                    changed.push(user);
                }
            }
        }
        let (mut slopes, mut shared) = (FxHashMap::default(), Definitions::default());
        for leaf in leaves {
            self.arithmetic.budget.spend(4 * self.basic_row(leaf).terms.len())?;
            if self.can_lag(self.basic_row(leaf), &mut slopes) {
                self.tableau.may_lag = true;
            } else {
                self.refresh_with(leaf, &mut shared)?;
            }
        }
        Ok(())
    }

    /// A row is no constant if it changes along some direction, even modulo a prime. `slopes` keeps those of basic variables.
    fn can_lag(&self, row: &Row, slopes: &mut FxHashMap<Var, Option<u64>>) -> bool {
        let (mut sum, mut is_worth_it) = (0, false);
        for (var, entry) in &row.terms {
            let slope = match self.tableau.row(*var) {
                None => Some(self.direction(*var)),
                Some(_) if self.tableau[*var].kind != Kind::Free || self.arithmetic.field == Field::Reals => {
                    None
                }
                Some(own) => {
                    is_worth_it |= own.has_large_numbers();
                    *slopes.entry(*var).or_insert_with(|| self.slope(own))
                }
            };
            let Some(slope) = slope.filter(|_| !entry.is_float()) else { return false };
            sum = (sum + entry.residue(PRIME) * slope) % PRIME;
        }
        is_worth_it && sum != 0
    }

    /// How fast a nonbasic variable changes along the direction that is tried: any number that follows no pattern.
    fn direction(&self, var: Var) -> u64 {
        let mixed = (self.tableau[var].serial as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        mixed * mixed % PRIME
    }

    /// The same for a row of such variables, unless the prime divides its denominator.
    fn slope(&self, row: &Row) -> Option<u64> {
        let add =
            |sum, (var, entry): &(Var, Scalar)| (sum + entry.residue(PRIME) * self.direction(*var)) % PRIME;
        let (sum, denominator) = (row.terms.iter().fold(0, add), row.denominator.residue(PRIME));
        // The inverse is a power, by Fermat's little theorem.
        let step = |power: u64, bit: u32| {
            power * power % PRIME * if (PRIME - 2) >> bit & 1 == 1 { denominator } else { 1 } % PRIME
        };
        (denominator != 0).then(|| sum * (0..31).rev().fold(1, step) % PRIME)
    }

    pub(super) fn refresh_row(&mut self, var: Var) -> Solved {
        self.refresh_with(var, &mut Definitions::default())
    }

    fn refresh_with(&mut self, var: Var, shared: &mut Definitions) -> Solved {
        let Some(old) = self.tableau.row(var) else { return Ok(()) };
        match self.expansion(old, shared)? {
            Some(new) => self.set_row(var, new),
            None => Ok(()),
        }
    }

    /// A row with no basic variable in it.
    #[inline]
    pub(super) fn expanded(&self, row: Row) -> Fallible<Row> {
        Ok(self.expansion(&row, &mut Definitions::default())?.unwrap_or(row))
    }

    /// `None` if the row has no basic variable.
    fn expansion(&self, given: &Row, shared: &mut Definitions) -> Fallible<Option<Row>> {
        let basic = |var| Some((var, self.tableau.row(var)?));
        let mut expanded = None;
        loop {
            let row = expanded.as_ref().unwrap_or(given);
            let Some((var, definition)) = row.variables().rev().find_map(basic) else { return Ok(expanded) };
            let is_long = row.terms.len() > FEW && row.variables().filter_map(basic).nth(FEW).is_some();
            expanded = Some(match is_long {
                true => self.sum_of_definitions(row, shared)?,
                false => self.arithmetic.substituted(row, var, definition)?,
            });
        }
    }

    fn sum_of_definitions(&self, row: &Row, shared: &mut Definitions) -> Fallible<Row> {
        let basics = || row.variables().filter_map(|var| Some((var, self.tableau.row(var)?)));
        if basics().any(|(var, _)| shared.of(var).is_none()) {
            let denominator =
                self.arithmetic.common_denominator(&mut basics().map(|it| &it.1.denominator))?;
            let (mut rows, mut bytes) = (Vec::new(), 0);
            for (var, own) in basics() {
                let numerators = self.arithmetic.multiplied(own, &denominator.over(&own.denominator))?;
                bytes += numerators.bytes() + 8 * denominator.words() * own.terms.len();
                self.check_room(2 * bytes)?;
                rows.push((var, numerators));
            }
            *shared = Definitions { rows, denominator: Some(denominator) };
        }
        let denominator = shared.denominator.as_ref().unwrap_or(&Scalar::ONE);
        self.arithmetic.composed(row, &|var| shared.of(var), denominator)
    }
}
