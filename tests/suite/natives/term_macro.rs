//! The macro that builds terms agrees with the reader.

use grevy::{Term, term};

#[test]
fn it_builds_what_the_reader_reads() {
    let (name, functor) = (String::from("Ann Lee"), "made");
    let cases = [
        (term!(a), "a"),
        (term!(true), "true"),
        (term!(-3), "-3"),
        (term!(type(X, _Y, r#fn, -2.5, 'c')), "type(X, _Y, fn, -2.5, c)"),
        (term!([]), "[]"),
        (term!([1, -2, f(x), [a],]), "[1, -2, f(x), [a]]"),
        (term!([H | T]), "[H|T]"),
        (term!([a - 1, g(b) | T]), "[a-1, g(b)|T]"),
        (term!(age({ &name }, { 20 + 1 }, { vec![1, 2] })), "age('Ann Lee', 21, [1, 2])"),
        (term!({ functor }("Big", "\\+"(p))), "made('Big', \\+ p)"),
        (term!(X is (f(Y) * -1)), "X is f(Y) * -1"),
        (
            term!(f(X =< 1, X >= -Y, X =:= 2, X == Y, k = v, m:g(1), X "\\=" Y)),
            "f(X =< 1, X >= -Y, X =:= 2, X == Y, k = v, m:g(1), X \\= Y)",
        ),
        (
            term!(X in (1..9), X #= Y, X #=< Y, X #> Y, T =.. L),
            "in(X, ..(1, 9)), #=(X, Y), #=<(X, Y), #>(X, Y), T =.. L",
        ),
        (term!(p :- q), "p :- q"),
        (term!(p(X) :- q(X), !, ((X > 1) -> r), (a; b)), "p(X) :- q(X), !, (X > 1 -> r), (a ; b)"),
        (term!(assertz((p :- q, r))), "assertz((p :- q, r))"),
    ];
    for (built, text) in cases {
        assert_eq!(Ok(built), text.parse::<Term>().map_err(|error| error.to_string()));
    }
}

#[test]
fn each_underscore_is_a_new_variable() {
    let mut engine = grevy::Engine::new();
    assert!(engine.query_term(&term!(f(_, _) = f(1, 2))).succeeds().unwrap());
    assert!(!engine.query_term(&term!(f(X, X) = f(1, 2))).succeeds().unwrap());
}
