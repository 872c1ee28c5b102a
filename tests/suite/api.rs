//! The embedding API, as a host uses it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use grevy::serde::{Serde, to_term};
use grevy::{Answers, BigInteger, Context, Engine, Error, FromTerm, Limits, Progress, PrologString, Term};

pub fn loaded(program: &str) -> Engine {
    let mut engine = Engine::new();
    engine.consult_str(program).unwrap();
    engine
}

/// The values of `X` in all the answers.
pub fn all<T: FromTerm>(engine: &mut Engine, goal: &str) -> Vec<T> {
    engine.query(goal).unwrap().map(|answer| answer.unwrap().get("X").unwrap()).collect()
}

pub fn error(engine: &mut Engine, goal: &str) -> Error {
    engine.query(goal).unwrap().succeeds().expect_err(goal)
}

fn formal(engine: &mut Engine, goal: &str) -> String {
    all::<Term>(engine, &format!("catch(({goal}), error(X, _), true)"))[0].to_string()
}

#[test]
fn values_are_bound_as_values() {
    let mut engine = loaded("name('ann).halt.').");
    assert!(engine.query("name(X)").unwrap().bind("X", "ann).halt.").succeeds().unwrap());
    assert!(!engine.query("name(X)").unwrap().bind("X", "X").succeeds().unwrap());
    assert!(!engine.query("X = X").unwrap().bind("X", 1).bind("X", 2).succeeds().unwrap());
    assert!(matches!(engine.query("name(X)").unwrap().bind("Y", 1).next(), Some(Err(Error::NoVariable(_)))));
}

#[test]
fn values_come_back_as_they_went() {
    fn round_trip<T: Clone + Into<Term> + FromTerm + PartialEq + std::fmt::Debug>(value: T, text: &str) {
        let mut engine = Engine::new();
        let answer = engine.query("Y = X").unwrap().bind("X", value.clone()).next().unwrap().unwrap();
        assert_eq!(answer.get::<T>("Y").unwrap(), value);
        assert_eq!(value.into().to_string(), text);
    }
    round_trip(i64::MIN, "-9223372036854775808");
    round_trip(u128::MAX, "340282366920938463463374607431768211455");
    round_trip(BigInteger::from(1 << 100), "1267650600228229401496703205376");
    round_trip(0.1, "0.1");
    round_trip("Björn".to_owned(), "'Björn'");
    round_trip(PrologString("a\n".into()), "\"a\\n\"");
    round_trip(vec![(1u8, true, vec![2.5]), (2, false, vec![])], "[1-true-[2.5],2-false-[]]");
    round_trip(vec![Some(1), None], "[1,_]");
    assert!(matches!(u8::from_term(Term::from(256).as_ref()), Err(Error::Type { .. })));
}

#[test]
fn a_load_with_an_error_changes_nothing() {
    let mut engine = Engine::new();
    engine.consult_reader("rules", "allow(ann). deny(bo). :- dynamic(seen/1). seen(1).".as_bytes()).unwrap();
    let broken = ":- op(700, xfx, ~>), retract(seen(_)) -> true ; true.\nallow(cy).\ndeny(bo.\nother(X).\n";
    let Err(Error::Load(problems)) = engine.consult_reader("rules", broken.as_bytes()) else { panic!() };
    assert_eq!(
        problems.iter().map(|problem| (problem.file(), problem.line())).collect::<Vec<_>>(),
        [("rules", 3), ("rules", 4)]
    );
    assert_eq!(
        all::<Term>(&mut engine, "allow(X) ; deny(X) ; seen(X)"),
        ["ann".into(), "bo".into(), 1.into()]
    );
    assert_eq!(formal(&mut engine, "other(_)"), "existence_error(procedure,other/1)");
    assert!(matches!(engine.query("X = (a ~> b)"), Err(Error::Syntax(_))));

    let warnings = engine.consult_reader("rules", "allow(Cy).".as_bytes()).unwrap();
    assert_eq!(warnings.len(), 1);
    assert_eq!(formal(&mut engine, "deny(_)"), "existence_error(procedure,deny/1)");
}

#[test]
fn an_isolated_query_leaves_no_trace_however_it_ends() {
    let mut engine =
        loaded(":- dynamic(n/1). n(1). n(2). change :- retract(n(1)), asserta(n(0)), assertz(new(1)).");
    for ending in ["true", "fail", "throw(ball)", "halt", "repeat, fail", "(true ; true)"] {
        let query = engine
            .query(&format!("n(3), change, {ending}"))
            .unwrap()
            .limits(Limits::default().inferences(99));
        let mut query = query.assume(Term::compound("n", [3.into()]));
        query.next();
        assert!(query.inferences() > 4, "{ending}");
        drop(query);
        assert_eq!(all::<i32>(&mut engine, "n(X)"), [1, 2], "{ending}");
        assert_eq!(formal(&mut engine, "new(_)"), "existence_error(procedure,new/1)");
    }
}

#[test]
fn tables_do_not_outlive_what_was_assumed() {
    let mut engine = loaded(":- dynamic(role/1). :- table(may/1). may(X) :- role(X).");
    assert!(!engine.query("may(_)").unwrap().succeeds().unwrap());
    assert!(
        engine.query("may(_)").unwrap().assume(Term::compound("role", ["admin".into()])).succeeds().unwrap()
    );
    assert!(!engine.query("may(_)").unwrap().succeeds().unwrap());
}

#[test]
fn a_copy_is_on_its_own_in_another_thread() {
    let mut engine = loaded(":- dynamic(n/1). n(1). twice(X) :- n(N), double(N, X).");
    engine.register("double", |n: i64| 2 * n).unwrap();
    assert_eq!(all::<i32>(&mut engine, "twice(X), nb_setval(kept, f(X))"), [2]);
    let mut copy = engine.clone();
    let thread =
        std::thread::spawn(move || all::<i32>(&mut copy, "nb_getval(kept, f(K)), assertz(n(K)), twice(X)"));
    assert_eq!(thread.join().unwrap(), [2, 4]);
    assert_eq!(all::<i32>(&mut engine, "twice(X)"), [2]);
}

#[test]
fn answers_are_lazy_and_a_dropped_query_cleans_up() {
    let (mut engine, made) = (loaded(":- dynamic(cleaned/1)."), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&made);
    let endless = move || {
        let counter = Arc::clone(&counter);
        Answers::new(std::iter::repeat_with(move || counter.fetch_add(1, Ordering::Relaxed)))
    };
    engine.register("next", endless).unwrap();
    let third = engine.query("call_cleanup(next(X), assertz(cleaned(X)))").unwrap().nth(2).unwrap().unwrap();
    assert_eq!((third.inferences(), made.load(Ordering::Relaxed)), (4, 3));
    assert_eq!((all::<i32>(&mut engine, "cleaned(X)"), Arc::strong_count(&made)), (vec![2], 2));
}

#[test]
fn wrong_arguments_raise_the_standard_errors() {
    let mut engine = Engine::new();
    engine.register("total", |numbers: Vec<i64>| numbers.iter().sum::<i64>()).unwrap();
    engine
        .register("refuse", |term: Term| Err::<(), _>(Error::domain_error("mood", term, "not today")))
        .unwrap();
    assert_eq!(all::<i32>(&mut engine, "total([1, 2], X)"), [3]);
    assert_eq!(formal(&mut engine, "total([1, a], _)"), "type_error(integer,a)");
    assert_eq!(formal(&mut engine, "total([1, _], _)"), "instantiation_error");
    assert_eq!(formal(&mut engine, "total([1|_], _)"), "instantiation_error");
    assert_eq!(formal(&mut engine, "total(a, _)"), "type_error(list,a)");
    assert!(
        error(&mut engine, "refuse(x)")
            .to_string()
            .contains("refuse/1: domain error: expected a mood, found `x` (not today)")
    );
    assert!(engine.register("atom", |_: Term| true).is_err());
}

#[test]
fn a_panic_becomes_an_error() {
    let mut engine = Engine::new();
    engine.register("risky", |n: usize| [7][n]).unwrap();
    engine.register("later", || Answers::new((0..2).map(|n| [7][n]))).unwrap();
    assert!(error(&mut engine, "risky(1, _)").to_string().contains("panicked"));
    assert_eq!(formal(&mut engine, "later(_), fail"), "system_error");
    assert_eq!(all::<i32>(&mut engine, "risky(0, X)"), [7]);
}

#[test]
fn host_data_belongs_to_one_query() {
    let mut engine = Engine::new();
    engine.register("level", |context: &mut Context| context.data::<u8>().copied()).unwrap();
    assert!(engine.query("level(3)").unwrap().data(3u8).succeeds().unwrap());
    assert!(!engine.query("level(_)").unwrap().succeeds().unwrap());
}

#[test]
fn pausing_changes_neither_answers_nor_counts() {
    let mut engine = loaded("n(X) :- between(1, 300, A), between(1, A, B), X is A * B, X mod 9001 =:= 1.");
    let whole: Vec<_> = engine.query("n(X)").unwrap().map(Result::unwrap).collect();
    let (mut query, mut stepped, mut pauses) = (engine.query("n(X)").unwrap(), Vec::new(), 0);
    loop {
        match query.step(1000).unwrap() {
            Progress::Answer(answer) => stepped.push(answer),
            Progress::Paused => pauses += 1,
            _ => break,
        }
    }
    assert!(pauses > 100 && whole.len() > 1);
    assert_eq!(stepped, whole);
    drop(query);
    assert!(matches!(engine.query("G = call(G), G").unwrap().step(1000), Ok(Progress::Paused)));
}

#[test]
fn an_answer_carries_its_residual_goals() {
    let answer = Engine::new().query("dif(X, a), Y = f(X)").unwrap().next().unwrap().unwrap();
    assert_eq!(answer.residual_goals().iter().map(Term::to_string).collect::<Vec<_>>(), ["dif(X,a)"]);
    assert_eq!(answer.get::<Term>("Y").unwrap().to_string(), "f(X)");
}

#[test]
fn the_system_is_closed_until_the_host_opens_it() {
    let (mut engine, folder) = (Engine::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("note.pl").display().to_string();
    std::fs::write(&file, "note(1).").unwrap();
    for goal in ["open(File, read, _)", "consult(File)", "exists_file(File)", "File = _, getenv('PATH', _)"] {
        let run = |engine: &mut Engine| engine.query(goal).unwrap().bind("File", &file).succeeds();
        engine.set_system_access(false);
        assert!(run(&mut engine).unwrap_err().to_string().contains("no permission"), "{goal}");
        engine.set_system_access(true);
        assert!(run(&mut engine).unwrap(), "{goal}");
    }
    assert!(matches!(error(&mut engine, "catch(halt(3), _, true)"), Error::Halt(3)));
}

#[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
enum Shape {
    Empty,
    Circle(f64),
    LongBox { sides: (u8, u8), label: Option<String> },
    Group(Vec<Shape>, BTreeMap<String, i128>),
}

#[test]
fn structs_and_enums_are_terms() {
    let boxes = [None, Some("Lid".to_owned())].map(|label| Shape::LongBox { sides: (1, 2), label });
    let shape = Shape::Group(
        [Shape::Empty, Shape::Circle(0.5)].into_iter().chain(boxes).collect(),
        [("k".into(), 1)].into(),
    );
    let term = to_term(&shape).unwrap();
    assert_eq!(
        term.to_string(),
        "group([empty,circle(0.5),long_box(1-2,none),long_box(1-2,some('Lid'))],[k-1])"
    );
    assert_eq!(Serde::<Shape>::from_term(term.as_ref()).unwrap().0, shape);

    let mut engine = Engine::new();
    engine.register("is_shape", |_: Serde<Shape>| ()).unwrap();
    assert_eq!(formal(&mut engine, "is_shape(group([square], []))"), "type_error(shape,square)");
    assert_eq!(formal(&mut engine, "is_shape(circle(1, 2))"), "type_error('circle/1',circle(1,2))");
    assert_eq!(formal(&mut engine, "is_shape(circle(_))"), "instantiation_error");
    assert!(error(&mut engine, "S = group([S], []), is_shape(S)").to_string().contains("shallow term"));
}
