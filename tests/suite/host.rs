//! Nothing that a program does takes the host down. These run on a test thread's small stack.

use std::time::Duration;

use grevy::{Engine, Error, Limits, Term};

use crate::api::{all, error, loaded};

const PROGRAM: &str = "
:- dynamic kept/1, counter/1.
nest(_, 0, a) :- !.
nest(Side, N, Term) :- M is N - 1, wrap(Side, Inner, Term), nest(Side, M, Inner).
wrap(first, Inner, f(Inner, b)).
wrap(last, Inner, f(b, Inner)).
wrap(list, Inner, [b|Inner]).
wrap(sum, Inner, Inner + 1).
wrap(goal, Inner, (Inner, true)).
a.
depth(0, 0) :- !.
depth(N, D) :- M is N - 1, depth(M, E), D is E + 1.
endless(N) :- M is N + 1, endless(M), a.
grow(X) :- grow(f(X)).
choices :- ( choices ; true ).
double(Atom) :- atom_concat(Atom, Atom, Longer), double(Longer).
churn(0) :- !.
churn(N) :- length(List, 10), Term = f(N, List), Term = f(_, _), M is N - 1, churn(M).
:- table natural/1.
natural(0).
natural(N) :- natural(M), N is M + 1.
spin :- spin.
shared(0, a) :- !.
shared(N, f(Half, Half)) :- M is N - 1, shared(M, Half).
forks(0) :- !.
forks(N) :- ( true ; true ), M is N - 1, forks(M).
";

fn holds(engine: &mut Engine, goal: &str) {
    assert!(
        engine.query(goal).unwrap().succeeds().unwrap_or_else(|error| panic!("{goal}: {error}")),
        "{goal}"
    );
}

fn within(megabytes: usize) -> Engine {
    let mut engine = loaded(PROGRAM);
    engine.set_limits(Limits::default().memory(megabytes << 20));
    engine
}

fn deep_terms(side: &str) {
    let mut engine = loaded(PROGRAM);
    let steps = "A = B, A == B, compare(=, A, B), ground(A), duplicate_term(A, C), C =@= A, \
                 assertz(kept(A)), retract(kept(B)), findall(A, a, [B]), sort([A, B, C], [_]), \
                 term_to_atom(A, Text), term_to_atom(D, Text), D == A";
    holds(&mut engine, &format!("nest({side}, 1000000, A), nest({side}, 1000000, B), {steps}"));
    let term = all::<Term>(&mut engine, &format!("nest({side}, 1000000, X)")).remove(0);
    assert!(term == term.clone());
    assert!(engine.query(&format!("nest({side}, 1000000, X)")).unwrap().bind("X", term).succeeds().unwrap());
}

#[test]
fn terms_a_million_deep_in_the_first_argument() {
    deep_terms("first");
}

#[test]
fn terms_a_million_deep_in_the_last_argument() {
    deep_terms("last");
}

#[test]
fn lists_of_a_million() {
    deep_terms("list");
}

#[test]
fn goals_expressions_and_recursion_a_million_deep() {
    let mut engine = loaded(PROGRAM);
    holds(&mut engine, "depth(1000000, 1000000)");
    holds(&mut engine, "nest(goal, 1000000, Goal), Goal, assertz((long :- Goal)), long");
    holds(
        &mut engine,
        "nest(sum, 1000000, Sum), catch(_ is Sum, error(type_error(evaluable, a/0), _), true)",
    );
}

#[test]
fn cyclic_terms() {
    let mut engine = Engine::new();
    let cycles = "A = f(A, V), B = f(f(B, V), V), L = [1|L]";
    let steps = "A = B, A == B, compare(=, A, B), copy_term(A, C), C =@= A, findall(L, true, [L]), \
                 term_variables(A, [_]), \\+ is_list(L), term_to_atom(A-L, _), catch(throw(A), f(_, _), true)";
    holds(&mut engine, &format!("{cycles}, {steps}"));
    let term = all::<Term>(&mut engine, "X = f(X)").remove(0);
    assert!(term.to_string().len() < 100 && term == term.clone());
    assert!(engine.query("X = f(X)").unwrap().bind("X", term).succeeds().unwrap());
}

#[test]
fn terms_that_are_exponential_as_trees() {
    let steps = "A = B, A == B, A =@= B, ground(A), acyclic_term(A), duplicate_term(A, C), sort([A, B, C], [_]), \
                 findall(A, a, [B]), unify_with_occurs_check(_, A), assertz(kept(A)), retract(kept(B))";
    holds(&mut loaded(PROGRAM), &format!("shared(100, A), shared(100, B), {steps}"));
}

#[test]
fn indexes_count_against_the_memory_limit() {
    let facts_that_fit = |look_ups: &str| {
        let mut engine = within(4);
        let fill = format!("between(1, inf, N), assertz(row(N, N, N)), {look_ups}, fail");
        assert!(matches!(error(&mut engine, &fill), Error::MemoryLimit));
        // Where there is no room for an index, a look-up does without.
        holds(&mut engine, "row(7, _, _), row(_, 7, _), row(_, _, 7)");
        all::<usize>(&mut engine, "predicate_property(row(_, _, _), number_of_clauses(X))")[0]
    };
    assert!(4 * facts_that_fit("row(N, _, _), row(_, N, _), row(_, _, N)") < 3 * facts_that_fit("true"));
}

#[test]
fn endless_growth_is_a_memory_error_and_the_engine_goes_on() {
    let goals = [
        "endless(0)",
        "grow(a)",
        "choices",
        "length(_, 10000000000)",
        "functor(_, f, 100000000)",
        "_ is 2 ** (2 ** 40)",
        "_ is 2 ^ (2 ^ 40)",
        "findall(X, repeat, _)",
        "double(ab)",
        "natural(_)",
        "G = (G, a), catch(G, _, endless(0))",
        "with_output_to(atom(_), (repeat, write(abcdefghijklmnopqrstuvwxyz), fail))",
        "between(1, inf, N), assertz(kept(N)), fail",
    ];
    let mut engine = within(16);
    for goal in goals {
        assert!(matches!(error(&mut engine, goal), Error::MemoryLimit), "{goal}");
        holds(&mut engine, &format!("catch(({goal}), error(resource_error(memory), _), true), churn(1000)"));
    }
}

#[test]
fn garbage_is_reclaimed() {
    let mut engine = within(16);
    holds(&mut engine, "churn(1000000)");
    holds(&mut engine, "forall(between(1, 1000000, N), (assertz(kept(N)), retract(kept(N))))");
    holds(&mut engine, "forall(between(1, 1000000, N), atom_concat(throw_away_, N, _))");
    holds(
        &mut engine,
        "forall(between(1, 50000, N), (assertz((kept(X) :- X is N + 1)), kept(_), retractall(kept(_))))",
    );
    // With a call that is still running, and within a query that will be undone.
    let counting = "assertz(counter(0)), assertz(counter(0)), counter(_), \
                    forall(between(1, 300000, N), (once(retract(counter(_))), assertz(counter(N))))";
    assert!(engine.query(counting).unwrap().isolated().succeeds().unwrap());
}

#[test]
fn limits_stop_every_kind_of_loop_and_cannot_be_caught() {
    let counted = [
        "spin",
        "repeat, fail",
        "between(1, inf, _), fail",
        "catch(spin, _, spin)",
        "call_cleanup(spin, spin)",
    ];
    let free = ["G = call(G), G", "forks(60), fail", "L = [a|L], memberchk(b, L)"];
    let mut engine = loaded(PROGRAM);
    for goal in counted {
        let mut query = engine.query(goal).unwrap().limits(Limits::default().inferences(12_345));
        assert!(matches!(query.next(), Some(Err(Error::InferenceLimit))), "{goal}");
        assert_eq!(query.inferences(), 12_346, "{goal}");
    }
    for goal in counted[..3]
        .iter()
        .chain(&free)
        .chain(&["shared(60, T), with_output_to(string(_), write(T))", "sleep(100)"])
    {
        holds(
            &mut engine,
            &format!("catch(call_with_time_limit(0.005, ({goal})), Ball, true), Ball == time_limit_exceeded"),
        );
    }
    for goal in counted.into_iter().chain(free) {
        let goal = format!("catch(({goal}), _, true)");
        let limits = Limits::default().time(Duration::from_millis(5));
        assert!(
            matches!(engine.query(&goal).unwrap().limits(limits).succeeds(), Err(Error::TimeLimit)),
            "{goal}"
        );

        let handle = engine.cancel_handle();
        let query = engine.query(&goal).unwrap();
        std::thread::spawn(move || handle.cancel());
        assert!(matches!(query.succeeds(), Err(Error::Cancelled)), "{goal}");
    }
    holds(&mut engine, "a");
}
