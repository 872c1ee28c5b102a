//! The constraints that are left on some variables, as goals that would post them again.
//!
//! Detaching gives each variable of a connected group, in place of its number, one shared variable that carries
//! the group's goals as its own attribute. A copy then has them once, however many variables it has.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::expressions::OPERATIONS;
use super::formulas::CONNECTIVES;
use super::posting::named_variable;
use super::{domain_term, integer_term};
use crate::fd::{
    Cardinality, Comparison, Constraint, Cumulative, Element, Function, Gate, ITEM, Int, Member, Operation,
    Set, Solver, Sum, Table, Task, Var,
};
use crate::term::{Atom, AttributedSearch, Cell, ColdSort, Fallible, Store};

/// The module that `copy_term/3` puts the goals in, as SWI-Prolog does.
const MODULE: &str = "clpfd";

/// A residual goal of CLP(FD) or CLP(B) as the toplevel shows it.
pub(crate) fn without_module(store: &Store, goal: Cell) -> Cell {
    let is_solver = |name| matches!(store.text(name), MODULE | "clpb");
    match store.matching(goal, Atom::COLON) {
        Some([module, plain]) if module.as_atom().is_some_and(is_solver) => plain,
        _ => store.deref(goal),
    }
}

/// Detaches every constrained variable that the terms lead to, until backtracking.
pub(super) fn detach(solver: &Solver, store: &mut Store, terms: &[Cell]) -> Fallible<()> {
    let (mut open, mut search) = (terms.to_vec(), AttributedSearch::new());
    while let Some(term) = open.pop() {
        store.budget.spend(ITEM)?;
        let mut found = Vec::new();
        search.add_new(store, term, &mut found);
        for variable in found {
            let attribute = store.attribute(variable, Atom::SOLVER);
            if let Some(var) =
                attribute.and_then(|attribute| named_variable(solver, attribute, variable.index()))
            {
                GoalWriter { solver, store, terms: FxHashMap::default(), group: Vec::new() }
                    .detach_group(var)?;
            }
            open.push(store.attributes(variable));
        }
    }
    Ok(())
}

fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|known| known.1 == value).map_or("", |known| known.0)
}

struct GoalWriter<'a> {
    solver: &'a Solver,
    store: &'a mut Store,
    terms: FxHashMap<Var, Cell>,
    /// The variables without a value, in the order in which they have come up.
    group: Vec<Var>,
}

impl GoalWriter<'_> {
    fn detach_group(&mut self, first: Var) -> Fallible<()> {
        let (solver, module) = (self.solver, self.store.atom(MODULE));
        let (mut goals, mut are_open, mut next) = (Vec::new(), FxHashMap::default(), 0);
        self.term(first);
        while let Some(&var) = self.group.get(next) {
            next += 1;
            let (mut new, mut is_constrained) = (Vec::new(), false);
            for id in solver.propagators_of(var).into_iter().rev() {
                is_constrained |= match are_open.entry(id) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(place) => {
                        let is_open = solver.constraint(id).is_open(&solver.domains);
                        new.extend(is_open.then_some(id));
                        *place.insert(is_open)
                    }
                };
            }
            let values = solver.domains.set(var);
            if values != Set::all() || !is_constrained {
                goals.push(self.membership(var, &values));
            }
            for id in new {
                goals.push(self.goal(solver.constraint(id))?);
                self.store.budget.spend(64)?;
                self.store.reserve(1 << 12)?;
            }
        }
        let goals = self.list_of(goals, |writer, goal| writer.store.compound(Atom::COLON, &[module, goal]));
        let carrier = self.store.variable();
        self.store.set_attribute(carrier, Atom::SOLVER, Some(goals));
        for term in self.group.iter().filter_map(|var| solver.terms[var.index()]) {
            let term = self.store.deref(term);
            if term.is_variable() {
                self.store.set_attribute(term, Atom::SOLVER, Some(carrier));
            }
        }
        Ok(())
    }

    fn term(&mut self, var: Var) -> Cell {
        if let Some(value) = self.solver.domains.value(var) {
            return self.number(&value);
        }
        *self.terms.entry(var).or_insert_with(|| {
            self.group.push(var);
            self.solver.terms[var.index()].unwrap_or_else(|| self.store.variable())
        })
    }

    fn number(&mut self, value: &Int) -> Cell {
        integer_term(self.store, value)
    }

    fn list<'v>(&mut self, vars: impl IntoIterator<Item = &'v Var>) -> Cell {
        self.list_of(vars, |writer, &var| writer.term(var))
    }

    fn numbers(&mut self, values: &[Int]) -> Cell {
        self.list_of(values, Self::number)
    }

    fn list_of<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Cell,
    ) -> Cell {
        let cells: Vec<Cell> = items.into_iter().map(|item| write(self, item)).collect();
        self.store.list(&cells)
    }

    fn named<const N: usize>(&mut self, name: &str, arguments: [Cell; N]) -> Cell {
        self.store.named(name, &arguments)
    }

    fn membership(&mut self, var: Var, set: &Set) -> Cell {
        let arguments = [self.term(var), domain_term(self.store, set)];
        self.named("in", arguments)
    }

    fn reified(&mut self, goal: Cell, truth: Var) -> Cell {
        match self.solver.domains.fixed(truth) {
            Some(1) => goal,
            Some(_) => self.named("#\\", [goal]),
            None => {
                let truth = self.term(truth);
                self.named("#<==>", [goal, truth])
            }
        }
    }

    fn goal(&mut self, constraint: &Constraint) -> Fallible<Cell> {
        Ok(match constraint {
            Constraint::Apart(apart) => self.comparison(apart.sum(), Comparison::Unequal)?,
            Constraint::Offset(offset) => self.comparison(offset.sum(), Comparison::Equal)?,
            Constraint::Linear(linear) => {
                let goal = self.comparison(linear.sum(), linear.comparison)?;
                linear.truth.map_or(goal, |truth| self.reified(goal, truth))
            }
            &Constraint::Function(function) => self.function(function),
            &Constraint::Gate(Gate { connective, x, y, truth }) => {
                let operands = [self.term(x), self.term(y)];
                let goal = self.named(name_in(&CONNECTIVES, connective), operands);
                self.reified(goal, truth)
            }
            Constraint::Member(Member { var, set, truth }) => {
                let goal = self.membership(*var, set);
                self.reified(goal, *truth)
            }
            Constraint::Different(vars) => self.over_list("all_different", vars),
            Constraint::Distinct(vars) => self.over_list("all_distinct", vars),
            Constraint::Circuit(vars) => self.over_list("circuit", vars),
            Constraint::Element(Element { index, items, value, .. }) => {
                let arguments = [self.term(*index), self.list(items), self.term(*value)];
                self.named("element", arguments)
            }
            Constraint::Table(table) => self.table(table),
            Constraint::Lexicographic(order) => {
                let sides = [0, 1].map(|side| order.pairs.iter().map(move |pair| &pair[side]));
                let lists = self.list_of(sides, Self::list);
                self.named("lex_chain", [lists])
            }
            Constraint::Cardinality(cardinality) => self.cardinality(cardinality),
            Constraint::Disjunctive(pair) => {
                let arguments = [self.list(&pair.starts), self.numbers(&pair.durations)];
                self.named("serialized", arguments)
            }
            Constraint::Cumulative(cumulative) => self.cumulative(cumulative),
        })
    }

    fn over_list(&mut self, name: &str, vars: &[Var]) -> Cell {
        let list = self.list(vars);
        self.named(name, [list])
    }

    /// A list of one option.
    fn option(&mut self, name: &str, value: Cell) -> Cell {
        let option = self.named(name, [value]);
        self.store.list(&[option])
    }

    fn table(&mut self, table: &Table) -> Cell {
        let tuples = self.list_of([&table.vars], Self::list);
        let mut rows: Vec<&[Int]> = table.rows().collect();
        rows.cold_sort();
        let rows = self.list_of(rows, Self::numbers);
        self.named("tuples_in", [tuples, rows])
    }

    fn cardinality(&mut self, Cardinality { vars, keys, counts, is_thorough }: &Cardinality) -> Cell {
        let vars = self.list(vars);
        let pairs = self.list_of(keys.iter().zip(counts), |writer, (key, &count)| {
            let pair = [writer.number(key), writer.term(count)];
            writer.named("-", pair)
        });
        if *is_thorough {
            return self.named("global_cardinality", [vars, pairs]);
        }
        let value = self.store.atom("value");
        let options = self.option("consistency", value);
        self.named("global_cardinality", [vars, pairs, options])
    }

    fn cumulative(&mut self, Cumulative { tasks, limit }: &Cumulative) -> Cell {
        let tasks = self.list_of(tasks, |writer, &Task { start, duration, end, demand }| {
            let [start, duration, end, demand] = [start, duration, end, demand].map(|var| writer.term(var));
            let name = writer.store.variable();
            writer.named("task", [start, duration, end, demand, name])
        });
        let limit = self.number(limit);
        let options = self.option("limit", limit);
        self.named("cumulative", [tasks, options])
    }

    fn function(&mut self, Function { operation, x, y, z }: Function) -> Cell {
        let name = name_in(&OPERATIONS, operation);
        let operands = [self.term(x), self.term(y)];
        let applied = self.store.named(name, &operands[usize::from(operation.is_unary())..]);
        let result = self.term(z);
        let is_prefix = operation.is_unary() || matches!(operation, Operation::Min | Operation::Max);
        self.named("#=", if is_prefix { [result, applied] } else { [applied, result] })
    }

    /// The positive terms stand on the left and the negative ones on the right.
    fn comparison(&mut self, mut sum: Sum, comparison: Comparison) -> Fallible<Cell> {
        sum.simplify(self.solver)?;
        let positive = sum.terms.iter().filter(|term| term.0.sign() > 0).count();
        let (negative, is_plain) =
            (sum.terms.len() - positive, sum.terms.iter().all(|term| term.0.bits() == 1));
        // The usual forms are `X+2 #= Y`, `X+Y #= Z`, `X #\= Y+2`, `X #=< Y+ -1` and `X #>= Y`.
        let turns = match comparison {
            _ if positive == 0 => true,
            Comparison::Equal if negative == 1 && positive == 1 && is_plain => sum.constant.sign() < 0,
            Comparison::Equal => positive == 1 && negative == 2 && is_plain && sum.constant.sign() == 0,
            Comparison::Unequal => negative > 0 && sum.constant.sign() > 0 && positive == 1,
            Comparison::AtMost => positive == 1 && negative == 1 && is_plain && sum.constant.sign() == 0,
        };
        let Sum { terms, constant } = if turns { sum.negated() } else { sum };
        let stays_left = comparison == Comparison::Equal && constant.sign() > 0 && positive.min(negative) > 0;
        let (left, right) = if stays_left { (constant, Int::ZERO) } else { (Int::ZERO, -constant) };
        let [left, right] = [(1, left), (-1, right)].map(|(sign, constant)| {
            let own = terms.iter().filter(|term| term.0.sign() == sign);
            self.side(own.map(|(coefficient, var)| (coefficient.abs(), *var)), &constant)
        });
        let name = match comparison {
            Comparison::Equal => "#=",
            Comparison::Unequal => "#\\=",
            Comparison::AtMost if turns => "#>=",
            Comparison::AtMost => "#=<",
        };
        Ok(self.named(name, [left, right]))
    }

    fn side(&mut self, terms: impl Iterator<Item = (Int, Var)>, constant: &Int) -> Cell {
        let mut parts = Vec::new();
        for (coefficient, var) in terms {
            let factors = [self.number(&coefficient), self.term(var)];
            parts.push(if coefficient == Int::ONE {
                factors[1]
            } else {
                self.store.compound(Atom::STAR, &factors)
            });
        }
        let constant = (parts.is_empty() || constant.sign() != 0).then(|| self.number(constant));
        let mut parts = parts.into_iter().chain(constant);
        let first = parts.next().unwrap_or(Cell::small(0));
        parts.fold(first, |sum, part| self.store.compound(Atom::PLUS, &[sum, part]))
    }
}
