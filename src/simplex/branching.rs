//! Branch and bound: the supremum over the solutions in which some variables are integers.
//!
//! The search is depth first, and the dual simplex takes each branch from its parent's optimum. It sees only the closure
//! of the solutions, so strict inequalities and disequalities are checked where it has found integers.

use super::solving::{MAX_STALLS, Mode};
use super::tableau::Kind;
use super::{Failure, Height, Optimum, Ratio, Relation, Row, Scalar, Simplex, Solved, Var};
use crate::term::Fallible;

/// A float that is this close to an integer is one.
const ROUNDING: f64 = 1e-9;

/// A part of the search that is still to be done: the tableau at `height`, with one of the integers between bounds.
struct Branch {
    height: Height,
    /// As it is in that tableau, where it is greatest.
    objective: Row,
    integer: usize,
    low: Option<Ratio>,
    high: Option<Ratio>,
}

impl Branch {
    fn bytes(&self) -> usize {
        self.objective.bytes() + size_of::<Self>()
    }
}

struct Search<'a> {
    integers: &'a [Row],
    tolerance: &'a Ratio,
    /// The number of the first slack variable that the search has made.
    first_slack: usize,
    best: Option<Optimum>,
    open: Vec<Branch>,
    bytes: usize,
}

impl Search<'_> {
    /// It is a conflict that a bound on the objective is no better than the best solution.
    fn check_promise(&self, bound: &Row) -> Solved {
        let is_beaten = |Optimum { value, .. }: &Optimum| {
            Scalar::compare_products(
                &bound.constant,
                &value.denominator,
                &value.numerator,
                &bound.denominator,
            )
            .is_le()
        };
        if self.best.as_ref().is_some_and(is_beaten) { Err(Failure::Conflict) } else { Ok(()) }
    }

    fn is_near(&self, distance: &Ratio) -> bool {
        let size =
            Ratio { numerator: distance.numerator.magnitude(), denominator: distance.denominator.clone() };
        size.compare(self.tolerance).is_le() || size.is_float() && size.to_float() < ROUNDING
    }
}

impl Simplex<'_> {
    /// The supremum where each of `integers` is within `tolerance` of an integer, with those integers. `None` if there is no
    /// such solution, or no bound even without that demand.
    pub fn integer_supremum(
        &mut self,
        objective: &Row,
        integers: &[Row],
        tolerance: &Ratio,
    ) -> Fallible<Option<Optimum>> {
        self.tentatively(Mode::Probing, |simplex| {
            let first_slack = simplex.tableau.len();
            let mut search =
                Search { integers, tolerance, first_slack, best: None, open: Vec::new(), bytes: 0 };
            let objective = simplex.climb(objective.clone())?;
            simplex.examine(&mut search, objective)?;
            while let Some(branch) = search.open.pop() {
                search.bytes -= branch.bytes();
                Failure::caught(simplex.explore(&mut search, branch))?;
                simplex.check_room(search.bytes)?;
            }
            search.best.ok_or(Failure::Conflict)
        })
    }

    fn explore(&mut self, search: &mut Search<'_>, branch: Branch) -> Solved {
        let Branch { height, mut objective, integer, low, high } = branch;
        search.check_promise(&objective)?;
        self.tableau.rewind(height);
        for (bound, is_upper) in [(low, false), (high, true)] {
            let Some(bound) = bound else { continue };
            let mut row =
                self.expanded(self.arithmetic.shifted(&search.integers[integer], &bound.negated())?)?;
            if is_upper {
                row.negate();
            }
            if row.variables().any(|var| self.tableau[var].kind == Kind::Free) {
                self.add(row, Relation::NotNegative)?;
                continue;
            }
            let slack = self.tableau.add(Kind::Slack, self.arithmetic.field);
            self.mode = Mode::Unsigned;
            let result = self.set_row(slack, row).and_then(|()| self.descend(search, slack, objective));
            self.mode = Mode::Probing;
            objective = result?;
        }
        self.examine(search, objective)
    }

    /// The dual simplex: pivots until no slack variable is negative, while the objective stays at a maximum.
    fn descend(&mut self, search: &Search<'_>, first: Var, mut objective: Row) -> Solved<Row> {
        let (mut negative, mut stalls) = (vec![first], 0);
        loop {
            let row_of = |var: Var| self.tableau.row(var).filter(|_| self.tableau[var].kind.is_slack());
            negative.retain(|&var| row_of(var).is_some_and(|row| row.constant.sign().is_lt()));
            let depth = |var: Var| match row_of(var) {
                Some(row) if stalls <= MAX_STALLS => row.constant.to_float() / row.denominator.to_float(),
                _ => 0.0,
            };
            let deepest = negative.iter().min_by(|&&a, &&b| depth(a).total_cmp(&depth(b)).then(a.cmp(&b)));
            let Some(&leaving) = deepest else { return Ok(objective) };
            let (row, zero) = (self.basic_row(leaving), Scalar::ZERO);
            let gains = row.terms.iter().filter(|term| term.1.sign().is_gt());
            let costs = gains.map(|(var, gain)| (*var, gain, objective.entry(*var).unwrap_or(&zero)));
            let cheapest = costs.min_by(|a, b| Scalar::compare_products(b.2, a.1, a.2, b.1));
            let (entering, _, cost) = cheapest.ok_or(Failure::Conflict)?;
            stalls = if cost.is_zero() { stalls + 1 } else { 0 };
            let definition = row.clone().solved_for(entering, Some(leaving));
            objective = self.arithmetic.substituted(&objective, entering, &definition)?;
            search.check_promise(&objective)?;
            self.tableau.replace(leaving, None);
            self.define(entering, definition)?;
            let changed = &self.tableau[leaving].users[0];
            negative.retain(|&var| self.tableau.row(var).is_some_and(|row| row.entry(leaving).is_none()));
            negative.extend_from_slice(changed);
        }
    }

    /// The optimum of a branch becomes the best so far, or the branch is split.
    fn examine(&mut self, search: &mut Search<'_>, objective: Row) -> Solved {
        let (mut vertex, mut is_exact) = (Vec::new(), true);
        for (integer, row) in search.integers.iter().enumerate() {
            let found = self.value_of(row)?;
            if found.denominator.is_one() && !found.is_float() {
                vertex.push(found);
                continue;
            }
            let (below, above) = (found.floor(), found.floor().plus(&Ratio::ONE));
            let near = [&below, &above]
                .into_iter()
                .find(|near| search.is_near(&found.plus(&near.negated())))
                .cloned();
            match near {
                Some(near) => vertex.push(near),
                None => {
                    self.split(search, &objective, integer, &[(Some(above), None), (None, Some(below))]);
                    return Ok(());
                }
            }
            is_exact = false;
        }
        let value = objective.value();
        let suspects = self.at_zero_around(self.tableau.all().skip(search.first_slack).collect())?;
        self.find_implicit_equalities(suspects)?;
        let fix = |simplex: &mut Self| {
            search.integers.iter().zip(&vertex).try_for_each(|(row, at)| {
                simplex.add(simplex.arithmetic.shifted(row, &at.negated())?, Relation::Zero)
            })
        };
        if !is_exact || self.tentatively(Mode::Probing, fix)?.is_some() {
            search.best = Some(Optimum { value, vertex });
            return Ok(());
        }
        // A strict inequality or a disequality rules out just these integers.
        for (integer, at) in vertex.into_iter().enumerate() {
            if !self.expanded(search.integers[integer].clone())?.terms.is_empty() {
                let (below, above) = (at.plus(&Ratio::ONE.negated()), at.plus(&Ratio::ONE));
                let parts = [(Some(above), None), (None, Some(below)), (Some(at.clone()), Some(at))];
                let objective = self.climb(objective)?;
                self.split(search, &objective, integer, &parts);
                break;
            }
        }
        Ok(())
    }

    /// The last of the parts is explored first.
    fn split(
        &mut self,
        search: &mut Search<'_>,
        objective: &Row,
        integer: usize,
        parts: &[(Option<Ratio>, Option<Ratio>)],
    ) {
        self.tableau.branches += 1;
        let height = self.tableau.mark();
        for (low, high) in parts.iter().cloned() {
            let branch = Branch { height, objective: objective.clone(), integer, low, high };
            search.bytes += branch.bytes();
            search.open.push(branch);
        }
    }
}
