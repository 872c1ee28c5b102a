//! What the constraints say of some variables alone.
//!
//! Pivots give the equations between them. Fourier-Motzkin elimination then takes the other variables out of the
//! inequalities, and a second simplex drops those that the rest imply.

use rustc_hash::{FxHashMap, FxHashSet};

use super::solving::Mode;
use super::tableau::Kind;
use super::{Failure, Relation, Row, Simplex, Solved, Tableau, Var};
use crate::term::{ColdSort, Fallible};

/// How many inequalities a bounded elimination may have, beyond twice those that it began with.
const SPARE_INEQUALITIES: usize = 100;

/// What to do about elimination, which can take exponential time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Other variables stay once their elimination would multiply the inequalities.
    Bounded,
    Complete,
}

type Constraint = (Row, Relation);

/// Constraints that have the same solutions for the targets. Any other variable in them stands for some value.
#[derive(Debug, Default)]
pub(crate) struct Projection {
    /// Targets in terms of older ones. They are in no other constraint.
    pub equations: Vec<(Var, Row)>,
    /// The inequalities, then the disequalities.
    pub others: Vec<Constraint>,
}

impl Tableau {
    /// The variables that constraints join to `first`, and that are not `seen` yet. The row of a free variable joins others
    /// only if `counts` says so.
    pub fn connected(&self, first: Var, counts: &dyn Fn(Var) -> bool, seen: &mut FxHashSet<Var>) -> Vec<Var> {
        let mut found = Vec::from_iter(seen.insert(first).then_some(first));
        let mut next = 0;
        while let Some(&var) = found.get(next) {
            next += 1;
            let [constraining, free] = &self[var].users;
            let users = constraining.iter().chain(free.iter().filter(|&&user| counts(user))).copied();
            found.extend(
                self.row(var).into_iter().flat_map(Row::variables).chain(users).filter(|&it| seen.insert(it)),
            );
        }
        found.sort_by_cached_key(|var| u64::from(var.0));
        found
    }
}

impl Simplex<'_> {
    /// Projects a group of [connected](Tableau::connected) variables onto those of them that are targets.
    pub fn project(
        &mut self,
        group: &[Var],
        is_target: &dyn Fn(Var) -> bool,
        effort: Effort,
    ) -> Fallible<Projection> {
        let found = self.tentatively(Mode::Unsigned, |simplex| simplex.rewrite(group, is_target))?;
        let Projection { equations, others } = found.unwrap_or_default();
        if others.is_empty() {
            return Ok(Projection { equations, others });
        }
        // The second simplex has only the variables of this group.
        let (mut scratch, room) = (Tableau::default(), self.most_bytes.saturating_sub(self.tableau.bytes()));
        group.iter().for_each(|_| _ = scratch.variable(self.arithmetic.field));
        let renamed = |mut constraints: Vec<Constraint>, name: &dyn Fn(Var) -> Var| {
            constraints.iter_mut().flat_map(|it| &mut it.0.terms).for_each(|term| term.0 = name(term.0));
            constraints
        };
        let local = renamed(others, &|var| Var(group.partition_point(|&other| other < var) as u32));
        let mut simplex =
            Simplex { mode: Mode::Probing, ..Simplex::new(&mut scratch, self.arithmetic, room) };
        let others = simplex.simplify(local, &|var| is_target(group[var.index()]), effort);
        self.tableau.pivots += scratch.pivots;
        Ok(Projection { equations, others: renamed(others?, &|var| group[var.index()]) })
    }

    /// Makes the oldest targets nonbasic, and reads the constraints off the tableau.
    fn rewrite(&mut self, group: &[Var], is_target: &dyn Fn(Var) -> bool) -> Solved<Projection> {
        for &target in group.iter().filter(|&&var| is_target(var)) {
            let Some(row) = self.tableau.row(target) else { continue };
            let rank = |&var: &Var| (!is_target(var), self.tableau[var].kind == Kind::Free, var);
            if let Some(entering) =
                row.variables().max_by_key(rank).filter(|&var| !is_target(var) || var > target)
            {
                self.pivot(target, entering)?;
                while let Some(&user) = self.tableau[entering].users[1].last() {
                    self.refresh_row(user)?;
                }
            }
        }
        let mut found = Projection::default();
        for &var in group {
            let row = self.tableau.row(var).cloned();
            let relation = match self.tableau[var].kind {
                Kind::Free => {
                    found.equations.extend(row.filter(|_| is_target(var)).map(|row| (var, row)));
                    continue;
                }
                Kind::Slack => Relation::NotNegative,
                Kind::Strict => Relation::Positive,
                Kind::Nonzero => Relation::Nonzero,
            };
            found.others.push((row.unwrap_or_else(|| Row::of_variable(var)), relation));
        }
        Ok(found)
    }

    /// Does the rest, in a tableau that has the variables and no constraints.
    fn simplify(
        &mut self,
        constraints: Vec<Constraint>,
        is_target: &dyn Fn(Var) -> bool,
        effort: Effort,
    ) -> Fallible<Vec<Constraint>> {
        let (mut disequalities, inequalities): (Vec<_>, Vec<_>) =
            constraints.into_iter().partition(|it| it.1 == Relation::Nonzero);
        // A hidden variable that no inequality has can always avoid some values.
        let bounded: FxHashSet<Var> = inequalities.iter().flat_map(|it| it.0.variables()).collect();
        disequalities.retain(|it| it.0.variables().all(|var| is_target(var) || bounded.contains(&var)));
        let mut needed = self.needed_disequalities(disequalities, &inequalities)?;
        let tied: FxHashSet<Var> = needed.iter().flat_map(|it| it.0.variables()).collect();
        let stays = |var: Var| is_target(var) || tied.contains(&var);
        let mut staying = bounded.iter().copied().filter(|&var| stays(var));
        let mut found = match (staying.next(), staying.next()) {
            (None, _) => Vec::new(),
            (Some(only), None) => self.interval(only, &inequalities)?,
            _ => self.eliminate(inequalities, &stays, effort)?,
        };
        let rank = |(row, _): &Constraint| {
            (
                row.variables().next_back(),
                row.terms.len(),
                row.terms.first().map(|term| term.1.sign().is_lt()),
            )
        };
        found.cold_sort_by_key(rank);
        found.append(&mut needed);
        Ok(found)
    }

    /// One that others imply is implied by a single other, so a pass in each direction finds them all.
    fn needed_disequalities(
        &mut self,
        mut disequalities: Vec<Constraint>,
        inequalities: &[Constraint],
    ) -> Fallible<Vec<Constraint>> {
        for _ in 0..disequalities.len().min(2) {
            let height = self.tableau.mark();
            self.add_all(inequalities)?;
            for disequality in std::mem::take(&mut disequalities) {
                if self.allows(&disequality.0, Relation::Zero)? {
                    self.add_all(std::slice::from_ref(&disequality))?;
                    disequalities.push(disequality);
                }
            }
            self.tableau.rewind(height);
            disequalities.reverse();
        }
        Ok(disequalities)
    }

    /// Adds constraints that are known to have a solution. Rounding may hide it, and then one is left out.
    fn add_all(&mut self, constraints: &[Constraint]) -> Fallible<()> {
        for (row, relation) in constraints {
            let height = self.tableau.mark();
            if Failure::caught(self.add(row.clone(), *relation))?.is_none() {
                self.tableau.rewind(height);
            }
        }
        Ok(())
    }

    /// The bounds of one variable.
    fn interval(&mut self, var: Var, inequalities: &[Constraint]) -> Fallible<Vec<Constraint>> {
        self.add_all(inequalities)?;
        let mut bounds = Vec::new();
        for side in [Row::of_variable(var).negated(), Row::of_variable(var)] {
            if let Some(optimum) = self.supremum(&side, &[])? {
                let gap = self.arithmetic.shifted(&side.negated(), &optimum.value)?;
                let is_reached = self.allows(&gap, Relation::Zero)?;
                bounds.push((gap, if is_reached { Relation::NotNegative } else { Relation::Positive }));
            }
        }
        Ok(bounds)
    }

    fn eliminate(
        &mut self,
        mut inequalities: Vec<Constraint>,
        stays: &dyn Fn(Var) -> bool,
        effort: Effort,
    ) -> Fallible<Vec<Constraint>> {
        let most =
            if effort == Effort::Bounded { 2 * inequalities.len() + SPARE_INEQUALITIES } else { usize::MAX };
        let mut is_minimal = false;
        while let Some((var, count)) = self.cheapest(&inequalities, stays)? {
            if count > inequalities.len() && !std::mem::replace(&mut is_minimal, true) {
                inequalities = self.without_redundant(inequalities)?;
            } else if count <= most {
                (inequalities, is_minimal) = (self.without_variable(inequalities, var)?, false);
            } else {
                break;
            }
        }
        if is_minimal { Ok(inequalities) } else { self.without_redundant(inequalities) }
    }

    /// The variable whose elimination leaves the fewest inequalities, and how many.
    fn cheapest(
        &self,
        inequalities: &[Constraint],
        stays: &dyn Fn(Var) -> bool,
    ) -> Fallible<Option<(Var, usize)>> {
        let mut counts: FxHashMap<Var, [usize; 2]> = FxHashMap::default();
        for (row, _) in inequalities {
            self.arithmetic.budget.spend(4 * row.terms.len())?;
            for (var, entry) in row.terms.iter().filter(|term| !stays(term.0)) {
                counts.entry(*var).or_default()[usize::from(entry.sign().is_gt())] += 1;
            }
        }
        let left = |(var, [upper, lower]): (Var, [usize; 2])| {
            ((inequalities.len() - upper - lower).saturating_add(upper.saturating_mul(lower)), var)
        };
        Ok(counts.into_iter().map(left).min().map(|(count, var)| (var, count)))
    }

    /// One step of Fourier-Motzkin: each lower bound of a variable is below each upper bound.
    fn without_variable(&self, inequalities: Vec<Constraint>, var: Var) -> Fallible<Vec<Constraint>> {
        let (bounds, mut found): (Vec<_>, Vec<_>) =
            inequalities.into_iter().partition(|it| it.0.entry(var).is_some());
        let (lower, upper): (Vec<_>, Vec<_>) =
            bounds.into_iter().partition(|it| it.0.entry(var).is_some_and(|entry| entry.sign().is_gt()));
        let mut bytes = found.iter().map(|it| it.0.bytes()).sum();
        for (row, relation) in lower {
            let least = self.arithmetic.primitive(row)?.solved_for(var, None);
            for (other, its_relation) in &upper {
                let sum = self.arithmetic.primitive(self.arithmetic.substituted(other, var, &least)?)?;
                bytes += sum.bytes() + size_of::<Constraint>();
                self.check_room(bytes)?;
                let relation = if relation == Relation::Positive { relation } else { *its_relation };
                found.extend((!sum.terms.is_empty()).then_some((sum, relation)));
            }
        }
        Ok(found)
    }

    fn without_redundant(&mut self, inequalities: Vec<Constraint>) -> Fallible<Vec<Constraint>> {
        // Most of what an elimination makes is implied by the first few, and is dropped in one pass.
        let mut kept = Vec::new();
        self.tentatively(Mode::Probing, |simplex| {
            for inequality in inequalities {
                if simplex.can_break(&inequality)? {
                    simplex.add_all(std::slice::from_ref(&inequality))?;
                    kept.push(inequality);
                }
            }
            Ok(())
        })?;
        let mut needed = Vec::new();
        self.sift(&kept, &mut needed)?;
        Ok(needed)
    }

    fn can_break(&mut self, (row, relation): &Constraint) -> Fallible<bool> {
        let opposite =
            if *relation == Relation::Positive { Relation::NotNegative } else { Relation::Positive };
        self.allows(&row.negated(), opposite)
    }

    /// Keeps each inequality that the tableau, the later ones and those kept do not imply. Halving them adds each only a
    /// logarithmic number of times, which is also the depth of the recursion.
    fn sift(&mut self, inequalities: &[Constraint], kept: &mut Vec<Constraint>) -> Fallible<()> {
        let (earlier, later) = match inequalities {
            [] => return Ok(()),
            [only] => {
                return self.can_break(only).map(|is_needed| kept.extend(is_needed.then(|| only.clone())));
            }
            _ => inequalities.split_at(inequalities.len() / 2),
        };
        let (height, start) = (self.tableau.mark(), kept.len());
        self.add_all(later)?;
        self.sift(earlier, kept)?;
        self.tableau.rewind(height);
        self.add_all(&kept[start..])?;
        self.sift(later, kept)?;
        self.tableau.rewind(height);
        Ok(())
    }
}
