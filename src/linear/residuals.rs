//! The linear constraints on some variables, as goals that would post them again.
//!
//! Detaching gives each variable of a connected group, in place of its number, one shared variable whose own attribute is
//! `clpq(Goals)` or `clpr(Goals)`. A copy then has them once, however many variables it has.

use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers::{field_name, number_term, sum_term};
use super::{LinearStore, has_other_attributes, known_variable, unbound_term};
use crate::simplex::{Arithmetic, Effort, Failure, Field, Projection, Ratio, Relation, Simplex, Var};
use crate::term::{Atom, AttributedSearch, Cell, Fallible, Store};

/// What detaching is for.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    /// Only to find the variables that a copy would have. They stand in place of the goals.
    Variables,
    Goals(Effort),
}

impl LinearStore {
    /// Detaches every constrained variable that the terms lead to, until backtracking. `detach_others` does the same for
    /// another solver, and is given the variables that only linear constraints lead to.
    pub fn detach(
        &mut self,
        store: &mut Store,
        terms: &[Cell],
        detail: Detail,
        detach_others: &dyn Fn(&mut Store, &[Cell]) -> Fallible<()>,
    ) -> Fallible<()> {
        self.rewind(store);
        if self.tableau.is_empty() {
            return Ok(());
        }
        let arithmetic = Arithmetic { field: Field::Rationals, budget: &store.budget };
        Failure::caught(Simplex::new(&mut self.tableau, arithmetic, store.memory_left()).catch_up())?;
        let targets = self.targets(store, terms, detach_others)?;
        let (all, mut seen) = (FxHashSet::from_iter(targets.iter().copied()), FxHashSet::default());
        let is_target = |var| all.contains(&var);
        for target in targets {
            let (group, field) =
                (self.tableau.connected(target, &is_target, &mut seen), self.tableau[target].field);
            if group.is_empty() {
                continue;
            }
            let shown = group.iter().filter(|&&var| is_target(var));
            let mut terms: FxHashMap<Var, Cell> =
                shown.filter_map(|&var| Some((var, self.tableau[var].term?))).collect();
            let own: Vec<Cell> = group.iter().filter_map(|var| terms.get(var).copied()).collect();
            let goals = match detail {
                Detail::Variables => store.list(&own),
                Detail::Goals(effort) => {
                    let arithmetic = Arithmetic { field, budget: &store.budget };
                    let mut simplex = Simplex::new(&mut self.tableau, arithmetic, store.memory_left());
                    let projection = simplex.project(&group, &is_target, effort)?;
                    goals(store, field, &projection, &mut terms)?
                }
            };
            let (carrier, goals) = (store.variable(), store.named(field_name(field), &[goals]));
            store.set_attribute(carrier, Atom::SIMPLEX, Some(goals));
            own.into_iter().for_each(|term| store.set_attribute(term, Atom::SIMPLEX, Some(carrier)));
        }
        Ok(())
    }

    /// The variables to project onto: those that the terms lead to, and those joined to them that have goals of other kinds.
    fn targets(
        &self,
        store: &mut Store,
        terms: &[Cell],
        detach_others: &dyn Fn(&mut Store, &[Cell]) -> Fallible<()>,
    ) -> Fallible<Vec<Var>> {
        let (mut open, mut search) = (terms.to_vec(), AttributedSearch::new());
        let (mut targets, mut seen) = (Vec::new(), FxHashSet::default());
        while !open.is_empty() {
            let mut joined = Vec::new();
            let with_goals =
                |var| unbound_term(&self.tableau, store, var).filter(|&it| has_other_attributes(store, it));
            while let Some(term) = open.pop() {
                let mut found = Vec::new();
                search.add_new(store, term, &mut found);
                for variable in found {
                    open.push(store.attributes(variable));
                    let Some(var) = known_variable(&self.tableau, store, variable) else { continue };
                    let group = self.tableau.connected(var, &|var| with_goals(var).is_some(), &mut seen);
                    store.budget.spend(16 * (1 + group.len()))?;
                    targets.push(var);
                    joined.extend(group.into_iter().filter_map(with_goals));
                }
            }
            detach_others(store, &joined)?;
            open = joined;
        }
        Ok(targets)
    }
}

/// `[{Constraints}]`, or `[]`. A variable that is not among `terms` gets a new one.
fn goals(
    store: &mut Store,
    field: Field,
    projection: &Projection,
    terms: &mut FxHashMap<Var, Cell>,
) -> Fallible<Cell> {
    let mut sum = |store: &mut Store, parts: Vec<(Var, Ratio)>, constant: &Ratio| {
        let named = |(var, number)| (*terms.entry(var).or_insert_with(|| store.variable()), number);
        let parts: Vec<(Cell, Ratio)> = parts.into_iter().map(named).collect();
        sum_term(store, field, &parts, constant)
    };
    let mut constraints = Vec::new();
    for (subject, row) in &projection.equations {
        let (parts, constant) = row.in_units_of(&row.denominator);
        let sides = [sum(store, vec![(*subject, Ratio::ONE)], &Ratio::ZERO)?, sum(store, parts, &constant)?];
        constraints.push(store.structure(Atom::EQUAL, &sides));
    }
    for (row, relation) in &projection.others {
        let Some((_, first)) = row.terms.first() else { continue };
        let name = match (relation, first.sign().is_gt()) {
            (Relation::NotNegative, true) => Atom::AT_LEAST,
            (Relation::NotNegative, false) => Atom::AT_MOST,
            (Relation::Positive, true) => Atom::GREATER,
            (Relation::Positive, false) => Atom::LESS,
            _ => Atom::NUMBER_UNEQUAL,
        };
        let (parts, constant) = row.in_units_of(first);
        let sides = [sum(store, parts, &Ratio::ZERO)?, number_term(store, field, &constant.negated())?];
        constraints.push(store.structure(name, &sides));
    }
    let conjunction =
        constraints.into_iter().rev().reduce(|rest, first| store.structure(Atom::COMMA, &[first, rest]));
    let goal = conjunction.map(|conjunction| store.structure(Atom::CURLY, &[conjunction]));
    Ok(store.list(goal.as_slice()))
}
