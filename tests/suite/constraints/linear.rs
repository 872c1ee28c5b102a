//! CLP(Q) and CLP(R) as programs see them: on seeded random terms, under the engine's limits, and beside a program's own names.

use std::time::Duration;

use grevy::{Engine, Error, Limits};

use super::number;
use crate::api::loaded;

fn engine() -> Engine {
    let mut engine = loaded(include_str!("linear.pl"));
    engine.set_seed(1);
    engine
}

fn holds(engine: &mut Engine, goal: &str) -> bool {
    engine.query(goal).unwrap().succeeds().unwrap_or_else(|error| panic!("{goal}: {error}"))
}

#[test]
fn an_expression_has_the_value_that_arithmetic_gives_it_whenever_its_variables_are_bound() {
    assert!(number(&mut engine(), "expressions_agree(400, N)") > 300);
}

#[test]
fn a_copy_and_its_goals_allow_the_points_that_the_original_does() {
    assert!(number(&mut engine(), "copies_agree(60, N)") > 100);
}

#[test]
fn a_time_limit_stops_pivots_projection_and_branch_and_bound() {
    let mut engine = engine();
    for goal in ["cube(40)", "shadow(40)", "parity", "doubling(40, _, E), {_ = E}"] {
        let limits = Limits::default().time(Duration::from_millis(100));
        let outcome = engine.query(goal).unwrap().limits(limits).succeeds();
        assert!(matches!(outcome, Err(Error::TimeLimit)), "{goal}: {outcome:?}");
        let caught = format!(
            "{{N >= 2}}, catch(call_with_time_limit(0.1, ({goal})), time_limit_exceeded, minimize(N))"
        );
        assert_eq!(number(&mut engine, &caught), 2);
    }
}

#[test]
fn linear_constraints_count_against_the_memory_limit() {
    let mut engine = engine();
    engine.set_limits(Limits::default().memory(4 << 20));
    for goal in ["climb(_)", "parity", "length(L, 100000), foldl(add, L, 0, Sum), {Sum = 0}"] {
        let caught = format!("{{N >= 2}}, catch(({goal}), error(resource_error(memory), _), minimize(N))");
        assert_eq!(number(&mut engine, &caught), 2, "{goal}");
    }
}

#[test]
fn a_program_that_never_backtracks_does_not_keep_its_old_rows() {
    let mut engine = engine();
    engine.set_limits(Limits::default().memory(4 << 20));
    assert_eq!(number(&mut engine, "{Kept >= 3}, churn(8000, Kept, Last), {Last = 8004}, N = Kept"), 4);
}

#[test]
fn a_collection_keeps_what_backtracking_or_a_waiting_goal_needs() {
    let goal =
        "{X >= 0, X =< 9}, watched(X, Seen), ( {X >= 5}, churn(300, X, _), garbage_collect, fail ; true ),
                garbage_collect, minimize(X), N = Seen";
    assert_eq!(number(&mut engine(), goal), 1);
}

#[test]
fn a_deep_expression_needs_no_stack() {
    assert_eq!(
        number(
            &mut engine(),
            "length(L, 50000), maplist(=(X), L), foldl(add, L, 0, Sum), {Sum = 100000}, N = X"
        ),
        2
    );
}

#[test]
fn pivots_are_propagations_and_branches_are_guesses() {
    let errors = crate::folder::Folder::with(&[])
        .grevy(&["-g", "use_module(library(clpq)), {X >= 1/2}, time(bb_inf([X], X, 1))"], "")
        .errors;
    assert!(errors.contains("1 guess, 2 propagations"), "{errors}");
}

#[test]
fn the_choice_of_a_library_belongs_to_a_module_and_is_undone_and_cloned_with_it() {
    let mut engine = Engine::new();
    let is_unknown = "catch(({_ = 1}, fail), error(existence_error(_, _), _), true)";
    assert!(
        engine.query("use_module(library(clpr)), {X = 1}, X == 1.0").unwrap().isolated().succeeds().unwrap()
    );
    assert!(holds(&mut engine, is_unknown));
    engine
        .consult_str(":- module(reals, [half/1]). :- use_module(library(clpr)). half(X) :- {2*X = 1}.")
        .unwrap();
    assert!(holds(&mut engine, is_unknown));
    engine.consult_str(":- use_module(library(clpq)). :- use_module(library(clpr), []).").unwrap();
    assert!(holds(&mut engine.clone(), "half(0.5), {2*X = 1}, X == 1r2"));
}

#[test]
fn a_program_may_have_the_names_for_itself() {
    for import in ["", ":- use_module(library(clpq))."] {
        let mut engine = loaded(&format!("{import} {{Goal}} :- Goal. inf(a, b). rule --> {{true}}, [x]."));
        assert!(holds(&mut engine, "{X = 1 + 1}, X == 1 + 1, inf(a, b), phrase(rule, [x])"));
        assert!(holds(&mut engine, "assertz(maximize(it)), maximize(it)"));
    }
}
