//! Telling whether an engine has changed, and copying one that has a query open.

use grevy::{BigInteger, Context, Engine, Limits, Term};

fn changes(engine: &mut Engine, goal: &str) -> bool {
    let before = engine.revision();
    assert!(engine.query(goal).unwrap().succeeds().unwrap(), "{goal}");
    engine.revision() > before
}

#[test]
fn each_kind_of_lasting_change_moves_the_revision() {
    let mut engine = Engine::new();
    for goal in [
        "assertz(p(1))",
        "assertz(p(2))",
        "retract(p(1))",
        "abolish(p/1)",
        "dynamic(q/0)",
        "recordz(k, v)",
        "recorded(k, v, R), erase(R)",
        "nb_setval(k, box(0))",
        "nb_getval(k, B), nb_setarg(1, B, 1)",
        "flag(k, N, N + 1)",
        "gensym(a, _)",
        "op(700, xfx, k)",
        "use_module(library(clpfd))",
        "set_prolog_flag(occurs_check, true)",
        "create_prolog_flag(k, 1, [])",
        "char_conversion(a, b)",
        "set_random(seed(1))",
        "abolish_all_tables",
    ] {
        assert!(changes(&mut engine, goal), "{goal}");
    }
}

#[test]
fn reading_and_the_first_use_of_a_library_do_not() {
    let mut engine = Engine::new();
    engine.consult_str(":- table t/1. t(1). :- dynamic d/1. :- nb_setval(k, 1).").unwrap();
    for goal in [
        "t(_), \\+ d(_), nb_getval(k, _), get_flag(k, _), \\+ recorded(k, _)",
        "in(X, '..'(1, 3)), label([X]), sat(_ + _), dif(_, a), when(ground(_), true)",
        "list_to_assoc([a-1], _), with_output_to(atom(_), print(a)), aggregate_all(count, t(_), _)",
        "catch(nowhere, _, true), maplist([Y]>>(Y > 0), [1]), b_setval(v, 1), random(_)",
    ] {
        assert!(!changes(&mut engine, goal), "{goal}");
    }
}

#[test]
fn a_native_predicate_copies_the_engine_as_its_query_has_it() {
    let mut engine = Engine::new();
    let look = |context: &mut Context| {
        context.copy_engine(Limits::default()).query("p(1), p(2), nb_getval(k, f(3))")?.succeeds()
    };
    engine.register("look", look).unwrap();
    let query = engine.query("assertz(p(2)), nb_setval(k, f(3)), p(X), look, X == 2").unwrap();
    assert!(query.assume("p(1)".parse::<Term>().unwrap()).succeeds().unwrap());
    assert!(engine.query("look").unwrap().succeeds().is_err());
}

#[test]
fn a_big_integer_survives_its_bytes() {
    for value in [0, 1, -1, 127, 128, -128, -129, 1 << 64, -(1 << 64), i128::MAX, i128::MIN] {
        assert_eq!(BigInteger::from_le_bytes(&value.to_le_bytes()).to_i128(), Some(value));
        assert_eq!(BigInteger::from_le_bytes(&BigInteger::from(value).to_le_bytes()).to_i128(), Some(value));
    }
}
