//! CLP(B) against truth tables on seeded random formulas, and under the engine's limits.

use std::time::Duration;

use grevy::{Engine, Error, Limits};

use super::number;
use crate::api::loaded;

fn checker() -> Engine {
    let mut engine = loaded(include_str!("booleans.pl"));
    engine.set_seed(1);
    engine
}

#[test]
fn every_predicate_agrees_with_truth_tables() {
    assert!((100..280).contains(&number(&mut checker(), "rounds(agrees, 300, N)")));
}

#[test]
fn an_atom_stands_for_any_truth_value() {
    assert!((50..250).contains(&number(&mut checker(), "rounds(agrees_with_atoms, 300, N)")));
}

#[test]
fn a_huge_diagram_meets_the_limits() {
    let mut engine = checker();
    let limits = Limits::default().time(Duration::from_millis(30));
    assert!(matches!(engine.query("mirrored(40)").unwrap().limits(limits).succeeds(), Err(Error::TimeLimit)));
    engine.set_limits(Limits::default().memory(16 << 20));
    assert_eq!(number(&mut engine, "catch(mirrored(40), error(resource_error(memory), _), N = 1)"), 1);
}

#[test]
fn deep_and_shared_formulas_need_no_stack_and_are_never_unfolded() {
    let deep = "length(Vs, 30000), foldl([V, F, V + F]>>true, Vs, 0, Deep), sat(Deep), taut(+Vs, N)";
    assert_eq!(number(&mut checker(), deep), 1);
    let shared = "length(Vs, 60), findall(Vs, sat(card([30], Vs)), [Copy]), sat_count(+[1|Copy], N)";
    assert_eq!(number(&mut checker(), shared), 118_264_581_564_861_424);
}
