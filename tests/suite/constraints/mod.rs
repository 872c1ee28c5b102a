//! CLP(FD) against brute force on seeded random models, and under the engine's limits.

mod booleans;
mod linear;
mod long;

use std::time::Duration;

use grevy::{Engine, Error, Limits, Progress};

use crate::api::loaded;

fn checker(seed: u64) -> Engine {
    let mut engine = loaded(concat!(include_str!("models.pl"), include_str!("properties.pl")));
    engine.set_seed(seed);
    engine
}

/// The value of `N` in the goal's first answer.
fn number(engine: &mut Engine, goal: &str) -> usize {
    let answer = engine.query(goal).unwrap().next().unwrap_or_else(|| panic!("{goal} fails"));
    answer.unwrap_or_else(|error| panic!("{goal}: {error}")).get("N").unwrap()
}

/// Runs a check on each kind of constraint that `filter` lets through, and sees that enough models had solutions.
fn hold(check: &str, filter: &str, rounds: usize) {
    let mut engine = checker(1);
    let kinds = number(&mut engine, &format!("aggregate_all(count, (kind(K), {filter}), N)"));
    let goal = format!("aggregate_all(sum(Solved), (kind(K), {filter}, {check}(K, {rounds}, Solved)), N)");
    let solved = number(&mut engine, &goal);
    assert!(kinds > 0 && solved > kinds * rounds / 5, "only {solved} models of {kinds} kinds had solutions");
}

#[test]
fn every_constraint_agrees_with_brute_force() {
    hold("agrees_with_brute_force", "K \\= reified(_)", 10);
}

#[test]
fn every_reified_constraint_agrees_with_brute_force() {
    hold("agrees_with_brute_force", "K = reified(_)", 10);
}

#[test]
fn far_apart_and_huge_values_agree_with_brute_force() {
    hold("agrees_when_stretched", "\\+ (sub_term(T, K), memberchk(T, [nested, ^, <<, >>]))", 4);
}

#[test]
fn products_and_quotients_of_any_signs_lose_no_solution() {
    assert!(number(&mut checker(4), "signs_lose_nothing(400, N)") > 400);
}

#[test]
fn fd_sets_agree_with_ordered_lists() {
    assert!(number(&mut checker(3), "sets_agree_with_lists(200, N)") > 50);
}

#[test]
fn all_distinct_leaves_only_values_that_are_in_a_solution() {
    assert!(number(&mut checker(2), "distinct_is_domain_consistent(150, N)") > 50);
}

const PROGRAM: &str = "
:- use_module(library(clpfd)).
creep :- X in 0..1000000000000, X #> Y, Y #> X.
creep_woken :- X #> Y, Y #> X, X #>= 0, Y #=< Z, Z = 1000000000000.
pigeons :- length(Birds, 30), Birds ins 1..29, all_different(Birds), label(Birds).
churn(0, _) :- !.
churn(N, Kept) :-
    [X, Y] ins 1..9, X + Y #= Z, X #\\= Kept, X #< Y #<==> _, all_distinct([X, Y, _]), X = 3,
    ( N mod 2 =:= 0 -> once(label([Z])) ; true ),
    M is N - 1, churn(M, Kept).
grow(X) :- X #< Y, grow(Y), X = 0.
nest(0, X, X) :- !.
nest(N, X, 1 + abs(Inner)) :- M is N - 1, nest(M, X, Inner).
";

fn engine() -> Engine {
    loaded(PROGRAM)
}

const ENDLESS: [&str; 3] = ["creep", "creep_woken", "pigeons"];

#[test]
fn a_time_limit_stops_propagation_and_labelling() {
    let mut engine = engine();
    for goal in ENDLESS {
        let limits = Limits::default().time(Duration::from_millis(30));
        assert!(
            matches!(engine.query(goal).unwrap().limits(limits).succeeds(), Err(Error::TimeLimit)),
            "{goal}"
        );
        let caught = format!("catch(call_with_time_limit(0.03, {goal}), time_limit_exceeded, N #= 1 + 1)");
        assert_eq!(number(&mut engine, &caught), 2);
    }
}

#[test]
fn propagation_and_labelling_pause_when_their_fuel_is_spent() {
    let mut engine = engine();
    for goal in ENDLESS {
        let mut query = engine.query(goal).unwrap();
        assert!((0..3).all(|_| matches!(query.step(1000), Ok(Progress::Paused))), "{goal}");
    }
}

#[test]
fn a_program_that_never_backtracks_does_not_keep_its_old_constraints() {
    let mut engine = engine();
    engine.set_limits(Limits::default().memory(16 << 20));
    assert_eq!(number(&mut engine, "Kept in 3..4, churn(30000, Kept), N = Kept"), 4);
}

#[test]
fn constraints_count_against_the_memory_limit() {
    let mut engine = engine();
    engine.set_limits(Limits::default().memory(16 << 20));
    let bombs = [
        "grow(_)",
        "findall(E, (between(1, 3000, I), E is 100 * I), Taken), length(L, 3000), append(Taken, L, All), all_different(All)",
        "length(L, 100000), L ins 1..9",
        "length(L, 3000), maplist(=(1), L), length(S, 3000), serialized(S, L)",
    ];
    for goal in bombs {
        let caught = format!("catch(({goal}), error(resource_error(memory), _), (N in 1..2, N #> 1))");
        assert_eq!(number(&mut engine, &caught), 2, "{goal}");
    }
}

#[test]
fn a_deep_expression_needs_no_stack() {
    assert_eq!(number(&mut engine(), "nest(100000, 0, E), N #= E"), 100_000);
    assert_eq!(number(&mut engine(), "nest(20000, X, E), N #= E, X = -5"), 20_005);
}

#[test]
fn an_answer_has_its_residual_goals() {
    let answer = engine().query("X #> 3").unwrap().next().unwrap().unwrap();
    let [goal] = answer.residual_goals() else { panic!("{:?}", answer.residual_goals()) };
    assert!(goal.to_string().starts_with("in(") && goal.to_string().contains("sup"), "{goal}");
}
