//! The simplex against Fourier-Motzkin elimination on dense rationals, and against enumeration, on random small systems.

use dashu_ratio::RBig;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashSet;

use super::Relation::{Nonzero, NotNegative, Positive, Zero};
use super::*;
use crate::term::{Budget, Cell, FaultKind};

/// The coefficient of each variable, and last the constant.
type Dense = Vec<RBig>;
type System = Vec<(Dense, Relation)>;

fn negated(row: &Dense) -> Dense {
    row.iter().map(|entry| -entry).collect()
}

fn with(system: &System, row: Dense, relation: Relation) -> System {
    system.iter().cloned().chain([(row, relation)]).collect()
}

/// Eliminates a variable from a system without disequalities.
fn eliminated(system: &System, var: usize) -> System {
    let cancel = |row: &Dense, by: &Dense| -> Dense {
        let factor = &row[var] / &by[var];
        row.iter().zip(by).map(|(a, b)| a - b * &factor).collect()
    };
    if let Some((equation, _)) =
        system.iter().find(|(row, relation)| *relation == Zero && !row[var].is_zero())
    {
        return system.iter().map(|(row, relation)| (cancel(row, equation), *relation)).collect();
    }
    let mut rest: System = system.iter().filter(|it| it.0[var].is_zero()).cloned().collect();
    for (lower, first) in system.iter().filter(|it| it.0[var] > RBig::ZERO) {
        for (upper, second) in system.iter().filter(|it| it.0[var] < RBig::ZERO) {
            let sum = (cancel(lower, upper), if *first == Positive { Positive } else { *second });
            if !rest.contains(&sum) {
                rest.push(sum);
            }
        }
    }
    rest
}

/// A convex set is not covered by hyperplanes unless one of them holds all of it, so disequalities are tried one by one.
fn is_satisfiable(system: &System) -> bool {
    let (disequalities, convex): (System, System) = system.iter().cloned().partition(|it| it.1 == Nonzero);
    let has_point = |system: System| {
        let width = system.first().map_or(0, |it| it.0.len() - 1);
        (0..width).fold(system, |system, var| eliminated(&system, var)).iter().all(|(row, relation)| {
            match relation {
                Zero => row[width].is_zero(),
                Positive => row[width] > RBig::ZERO,
                _ => row[width] >= RBig::ZERO,
            }
        })
    };
    let is_avoidable = |row: &Dense| {
        has_point(with(&convex, row.clone(), Positive)) || has_point(with(&convex, negated(row), Positive))
    };
    has_point(convex.clone()) && disequalities.iter().all(|it| is_avoidable(&it.0))
}

fn implies(system: &System, (row, relation): &(Dense, Relation)) -> bool {
    !is_satisfiable(&match relation {
        Zero => with(system, row.clone(), Nonzero),
        Nonzero => with(system, row.clone(), Zero),
        Positive => with(system, negated(row), NotNegative),
        NotNegative => with(system, negated(row), Positive),
    })
}

/// Of a satisfiable system.
fn supremum(system: &System, objective: &Dense) -> Option<RBig> {
    let width = objective.len() - 1;
    let widened = |row: &Dense, entry: RBig| [&row[..width], &[entry], &row[width..]].concat();
    let convex = system.iter().filter(|it| it.1 != Nonzero);
    let mut all: System = convex.map(|(row, relation)| (widened(row, RBig::ZERO), *relation)).collect();
    all.push((widened(objective, -RBig::ONE), Zero));
    let bounds = (0..width).fold(all, |system, var| eliminated(&system, var));
    let is_upper = |(row, relation): &&(Dense, Relation)| {
        row[width] < RBig::ZERO || *relation == Zero && !row[width].is_zero()
    };
    bounds.iter().filter(is_upper).map(|(row, _)| -&row[width + 1] / &row[width]).min()
}

fn exact(number: &Ratio) -> RBig {
    let [numerator, denominator] =
        [&number.numerator, &number.denominator].map(|it| it.to_integer().into_owned());
    let value = RBig::from_parts_signed(numerator.clone(), denominator);
    assert_eq!(*value.numerator(), numerator, "not in its lowest terms");
    value
}

fn ratio(number: &RBig) -> Ratio {
    let denominator = dashu_int::IBig::from(number.denominator().clone());
    Ratio { numerator: number.numerator().clone().into(), denominator: denominator.into() }
}

fn unit(width: usize, var: usize) -> Dense {
    (0..=width).map(|place| RBig::from(u8::from(place == var))).collect()
}

struct Bench {
    random: Pcg64,
    tableau: Tableau,
    budget: Budget,
    field: Field,
    /// The serial number of each variable of the system.
    serials: Vec<usize>,
    /// Every entry is a multiple of its column's, so that large or rounded numbers come up in systems that stay degenerate.
    scales: Dense,
}

impl Bench {
    fn new(seed: u64, field: Field, width: usize) -> Self {
        let (mut random, mut tableau) = (Pcg64::seed_from_u64(seed), Tableau::default());
        let mut variable = |_| {
            let var = tableau.variable(field);
            tableau[var].term = Some(Cell::NIL);
            tableau[var].serial
        };
        let serials = (0..width).map(&mut variable).collect();
        let scale = |_| match seed % 3 {
            0 => {
                RBig::from(random.random_range(1u64 << 50..1 << 52))
                    / RBig::from(random.random_range(1u64 << 50..1 << 52))
            }
            _ => RBig::ONE,
        };
        let scales = (0..=width).map(scale).collect();
        Self { random, tableau, budget: Budget::default(), field, serials, scales }
    }

    fn var(&self, place: usize) -> Var {
        self.tableau.with_serial(self.serials[place]).unwrap()
    }

    fn simplex(&mut self) -> Simplex<'_> {
        Simplex::new(&mut self.tableau, Arithmetic { field: self.field, budget: &self.budget }, usize::MAX)
    }

    fn row(&self, dense: &Dense) -> Row {
        let arithmetic = Arithmetic { field: self.field, budget: &self.budget };
        let (constant, entries) = dense.split_last().unwrap();
        let terms = entries.iter().enumerate().filter(|it| !it.1.is_zero());
        let terms: Vec<_> = terms.map(|(place, entry)| (self.var(place), ratio(entry))).collect();
        arithmetic.row(&terms, &ratio(constant)).unwrap()
    }

    fn dense(&mut self) -> Dense {
        let random = &mut self.random;
        let entry = |scale: &RBig| {
            let numerator = if random.random_bool(0.6) { random.random_range(-2..=2) } else { 0 };
            scale * RBig::from(numerator) / RBig::from(if random.random_bool(0.1) { 3 } else { 1 })
        };
        self.scales.iter().map(entry).collect()
    }

    fn constraint(&mut self) -> (Dense, Relation) {
        let relation = [Zero, Nonzero, Positive, Positive].get(self.random.random_range(0..11));
        (self.dense(), relation.copied().unwrap_or(NotNegative))
    }

    /// Adds a constraint, or leaves all as it was.
    fn add(&mut self, (dense, relation): &(Dense, Relation)) -> bool {
        let (row, height) = (self.row(dense), self.tableau.mark());
        let mut simplex = self.simplex();
        let is_added =
            Failure::caught(simplex.add(row, *relation).and_then(|()| simplex.refresh())).unwrap().is_some();
        if !is_added {
            self.tableau.rewind(height);
        }
        is_added
    }

    fn satisfiable_system(&mut self, tries: usize) -> System {
        (0..tries).filter_map(|_| Some(self.constraint()).filter(|it| self.add(it))).collect()
    }

    fn assert_same(&self, found: Option<Ratio>, expected: Option<RBig>, system: &System) {
        match (self.field, &found, &expected) {
            (Field::Reals, Some(found), Some(expected)) => {
                assert!(
                    (found.to_float() - expected.to_f64().value()).abs() < 1e-8,
                    "{found:?} {expected} {system:?}"
                );
            }
            (Field::Reals, ..) => assert_eq!(found.is_some(), expected.is_some(), "{system:?}"),
            (Field::Rationals, ..) => assert_eq!(found.as_ref().map(exact), expected, "{system:?}"),
        }
    }
}

#[test]
fn satisfiability_fixed_values_and_bounds_hold_through_backtracking_and_collection() {
    let (mut conflicts, mut implicit, mut bounded) = (0, 0, 0);
    for seed in 0..400 {
        let (field, width) =
            (if seed % 4 == 0 { Field::Reals } else { Field::Rationals }, 2 + seed as usize % 5 / 2);
        let mut bench = Bench::new(seed, field, width);
        let (mut system, mut heights, mut lengths) = (System::new(), Vec::new(), Vec::new());
        for _ in 0..24 {
            if bench.random.random_bool(0.4) || system.is_empty() {
                heights.push(bench.tableau.mark());
                lengths.push(system.len());
            }
            let constraint = bench.constraint();
            let is_added = bench.add(&constraint);
            system.push(constraint);
            assert_eq!(is_added, is_satisfiable(&system), "seed {seed}: {system:?}");
            system.truncate(system.len() - usize::from(!is_added));
            conflicts += usize::from(!is_added);
            if bench.random.random_bool(0.2) {
                bench.tableau.shorten_trail(&mut heights);
                bench.tableau.sweep(&bench.tableau.groups(), &mut heights);
            }
            if bench.random.random_bool(0.1) || system.len() > 7 {
                let back = bench.random.random_range(0..heights.len());
                bench.tableau.rewind(heights[back]);
                system.truncate(lengths[back]);
                heights.truncate(back + 1);
                lengths.truncate(back + 1);
            }
            for place in 0..width {
                let [high, low] =
                    [unit(width, place), negated(&unit(width, place))].map(|it| supremum(&system, &it));
                let expected = high.filter(|high| Some(-high) == low);
                implicit += usize::from(expected.is_some() && system.iter().all(|it| it.1 != Zero));
                let row = bench.tableau.row(bench.var(place)).filter(|row| row.terms.is_empty());
                bench.assert_same(row.map(Row::fixed_value), expected, &system);
            }
            let objective = bench.dense();
            let (row, expected) = (bench.row(&objective), supremum(&system, &objective));
            let found = bench.simplex().supremum(&row, std::slice::from_ref(&row)).unwrap();
            bounded += usize::from(found.is_some());
            bench.assert_same(found.as_ref().map(|it| it.value.clone()), expected.clone(), &system);
            bench.assert_same(found.map(|it| it.vertex[0].clone()), expected, &system);
        }
        bench.tableau.rewind(0);
        assert_eq!(bench.tableau.bytes(), 0);
    }
    assert!(conflicts > 500 && implicit > 100 && bounded > 1000, "{conflicts} {implicit} {bounded}");
}

#[test]
fn a_projection_has_the_solutions_that_elimination_leaves_and_nothing_redundant() {
    let mut inequalities = 0;
    for seed in 0..500 {
        let width = 3 + seed as usize % 2;
        let mut bench = Bench::new(seed, Field::Rationals, width);
        let targets = bench.random.random_range(1u32..1 << width);
        let is_target = |var: Var| var.index() < width && targets >> var.0 & 1 == 1;
        let mut system = System::new();
        for _ in 0..7 {
            // A disequality of hidden variables has no projection without them.
            let constraint = bench.constraint();
            let is_hidden = (0..width).any(|var| !is_target(Var(var as u32)) && !constraint.0[var].is_zero());
            if !(constraint.1 == Nonzero && is_hidden) && bench.add(&constraint) {
                system.push(constraint);
            }
        }
        bench.simplex().catch_up().unwrap();
        let (mut found, mut seen) = (System::new(), FxHashSet::default());
        for target in bench.tableau.all().filter(|&var| is_target(var)) {
            let group = bench.tableau.connected(target, &is_target, &mut seen);
            let projection = bench.simplex().project(&group, &is_target, Effort::Complete).unwrap();
            let dense = |row: &Row| {
                assert!(row.variables().all(is_target), "seed {seed}");
                let entries = (0..width).map(|var| row.entry(Var(var as u32)).unwrap_or(&Scalar::ZERO));
                Dense::from_iter(
                    entries.chain([&row.constant]).map(|it| exact(&Ratio::new(it, &row.denominator))),
                )
            };
            for (subject, row) in &projection.equations {
                assert!(row.variables().all(|var| var < *subject));
                let mut equation = dense(row);
                equation[subject.index()] = -RBig::ONE;
                found.push((equation, Zero));
            }
            inequalities += projection.others.len();
            found.extend(projection.others.iter().map(|(row, relation)| (dense(row), *relation)));
        }
        let (disequalities, convex): (System, System) =
            system.iter().cloned().partition(|it| it.1 == Nonzero);
        let hidden = (0..width).filter(|&var| !is_target(Var(var as u32)));
        let expected = [hidden.fold(convex, |system, var| eliminated(&system, var)), disequalities].concat();
        assert!(expected.iter().all(|it| implies(&found, it)), "seed {seed}: {found:?} is too weak");
        assert!(found.iter().all(|it| implies(&expected, it)), "seed {seed}: {found:?} is too strong");
        for place in 0..found.len() {
            let mut others = found.clone();
            let own = others.remove(place);
            others.retain(|it| it.1 != Nonzero || own.1 == Nonzero);
            assert!(!implies(&others, &own), "seed {seed}: {own:?} is redundant in {found:?}");
        }
    }
    assert!(inequalities > 500, "{inequalities}");
}

#[test]
fn branch_and_bound_finds_what_trying_every_integer_does() {
    let (width, mut solved) = (3, 0);
    for seed in (0..450).filter(|seed| seed % 3 != 0) {
        let mut bench = Bench::new(seed, if seed % 4 == 0 { Field::Reals } else { Field::Rationals }, width);
        let beside = |row: Dense, constant: RBig| [&row[..width], &[constant]].concat();
        let sides = (0..width).flat_map(|var| [unit(width, var), negated(&unit(width, var))]);
        let mut system: System =
            sides.map(|row| (beside(row, RBig::from(5) / RBig::from(2)), NotNegative)).collect();
        assert!(system.iter().all(|it| bench.add(it)));
        system.extend(bench.satisfiable_system(4));
        let objective = bench.dense();
        let at = |x: RBig, y: RBig| {
            let fixed = [(0, x), (1, y)].map(|(var, value)| (beside(unit(width, var), -value), Zero));
            Some([&system[..], &fixed].concat())
                .filter(is_satisfiable)
                .and_then(|it| supremum(&it, &objective))
        };
        let expected = (0..25).filter_map(|both| at((both / 5 - 2).into(), (both % 5 - 2).into())).max();
        let (row, integers) = (bench.row(&objective), [0, 1].map(|var| bench.row(&unit(width, var))));
        let found = bench.simplex().integer_supremum(&row, &integers, &Ratio::ZERO).unwrap();
        if let Some(found) = &found {
            solved += 1;
            assert_eq!(at(exact(&found.vertex[0]), exact(&found.vertex[1])), expected, "seed {seed}");
        }
        bench.assert_same(found.map(|it| it.value), expected, &system);
    }
    assert!(solved > 200, "{solved}");
}

#[test]
fn a_long_sum_is_expanded_as_a_short_one_is() {
    let width = 40;
    let mut bench = Bench::new(0, Field::Rationals, width);
    let mut total = RBig::ZERO;
    for var in 0..width {
        let mut bound = negated(&unit(width, var));
        bound[width] = bench.scales[var].clone();
        total += &bound[width] * &bound[width];
        assert!(bench.add(&(bound, NotNegative)));
    }
    let row = bench.row(&[&bench.scales[..width], &[RBig::ZERO]].concat());
    assert_eq!(exact(&bench.simplex().supremum(&row, &[]).unwrap().unwrap().value), total);
}

/// Rows lag in these, since the numbers are large. Equations on few variables fix some long before the last.
#[test]
fn a_variable_is_fixed_as_soon_as_equations_decide_it() {
    let (width, mut lagged) = (12, 0);
    for seed in (0..30).step_by(3) {
        let (mut bench, mut system) = (Bench::new(seed, Field::Rationals, width), System::new());
        for _ in 0..width {
            let (mut row, span) = (bench.dense(), [3, width][bench.random.random_range(0..2)]);
            row[span..width].fill(RBig::ZERO);
            let equation = (row, Zero);
            if bench.add(&equation) {
                system.push(equation);
            }
            lagged += usize::from(bench.tableau.may_lag);
            for place in 0..width {
                let alone = (0..width)
                    .filter(|&var| var != place)
                    .fold(system.clone(), |it, var| eliminated(&it, var));
                let expected =
                    alone.iter().find(|it| !it.0[place].is_zero()).map(|(row, _)| -&row[width] / &row[place]);
                let row = bench.tableau.row(bench.var(place)).filter(|row| row.terms.is_empty());
                bench.assert_same(row.map(Row::fixed_value), expected, &system);
            }
        }
    }
    assert!(lagged > 40, "{lagged}");
}

#[test]
fn a_search_without_end_meets_the_limits() {
    let mut bench = Bench::new(1, Field::Rationals, 2);
    // 2X - 2Y = 1 has no solution in integers, and no bound ever says so.
    assert!(
        bench.add(&([2, -2, -1].map(RBig::from).to_vec(), Zero)) && bench.add(&(unit(2, 0), NotNegative))
    );
    let integers = [0, 1].map(|var| bench.row(&unit(2, var)));
    let search = |bench: &mut Bench| {
        let arithmetic = Arithmetic { field: bench.field, budget: &bench.budget };
        let mut simplex = Simplex::new(&mut bench.tableau, arithmetic, 1 << 18);
        simplex.integer_supremum(&integers[0].negated(), &integers, &Ratio::ZERO).unwrap_err()
    };
    assert!(matches!(*search(&mut bench).0, FaultKind::Error { name: "resource_error", .. }));
    bench.budget.cancelled.store(true, std::sync::atomic::Ordering::Relaxed);
    assert!(matches!(*search(&mut bench).0, FaultKind::Stop(_)));
}

#[test]
fn a_float_is_a_fraction_only_if_that_is_simple() {
    for (float, numerator, denominator) in
        [(0.1, 1, 10), (-2.0 / 3.0, -2, 3), (0.0, 0, 1), (1e15, 10i64.pow(15), 1), (123456.78, 6172839, 50)]
    {
        assert_eq!(
            Ratio::of_float(float),
            Ratio::new(&Scalar::Small(numerator), &Scalar::Small(denominator))
        );
    }
    for float in [0.1 + 0.2, std::f64::consts::PI, 1e300, 1e-300, 5e-324] {
        assert_eq!(Ratio::of_float(float), Scalar::Float(float).into());
    }
}
