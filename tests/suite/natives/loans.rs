//! Values that a query lends to its native predicates.

use std::panic::{AssertUnwindSafe, catch_unwind};

use grevy::{Caller, Context, Engine, Error, Progress};

use super::holds;

#[derive(Default)]
struct World(Vec<i64>);

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine
        .register("put", |context: &mut Context, n: i64| context.data::<World>().map(|world| world.0.push(n)))
        .unwrap();
    engine
        .register("seen", |context: &mut Context| context.shared_data::<World>().map(|world| world.0.clone()))
        .unwrap();
    engine
}

#[test]
fn a_loan_lasts_until_the_clean_up_handlers_have_run() {
    let (mut engine, mut world) = (engine(), World::default());
    let query = engine.query("put(1), call_cleanup(member(_, [a, b]), put(2)), seen([1])").unwrap();
    assert!(query.lend(&mut world).isolated().succeeds().unwrap());
    assert_eq!(world.0, [1, 2]);
    holds(&mut engine, "\\+ put(3), \\+ seen(_)");
}

#[test]
fn a_shared_loan_can_only_be_read_and_by_many_threads() {
    let (engine, world) = (engine(), World(vec![7]));
    std::thread::scope(|scope| {
        for mut engine in [engine.clone(), engine.clone()] {
            let world = &world;
            scope.spawn(move || {
                assert!(engine.query("seen([7]), \\+ put(1)").unwrap().lend_shared(world).succeeds().unwrap())
            });
        }
    });
}

#[test]
fn a_loan_for_a_step_ends_with_it() {
    let mut query =
        engine().into_query("call_cleanup((between(1, 9, N), (put(N) -> true ; true)), put(0))").unwrap();
    let (mut first, mut second) = (World::default(), World::default());
    assert!(matches!(query.lending(&mut first).step(100), Ok(Progress::Answer(_))));
    query.next().unwrap().unwrap();
    query.lending_shared(&1_u8).lend(&mut second).next().unwrap().unwrap();
    query.lending(&mut first).close();
    assert_eq!((first.0, second.0), (vec![1, 0], vec![3]));
    assert!(query.next().is_none());
}

#[test]
fn a_query_that_is_forgotten_keeps_no_loan() {
    let (mut engine, mut world) = (engine(), World::default());
    let mut query = engine.query("call_cleanup((put(1) ; true), put(2))").unwrap().lend(&mut world);
    query.next().unwrap().unwrap();
    std::mem::forget(query);
    holds(&mut engine, "\\+ put(3)");

    let mut query = engine.query("put(4) ; put(5)").unwrap();
    let mut lending = query.lending(&mut world);
    lending.next().unwrap().unwrap();
    std::mem::forget(lending);
    assert!(query.next().is_none());
    assert_eq!(world.0, [1, 4]);
}

#[test]
fn a_panic_through_the_machine_keeps_no_loan() {
    struct Broken;

    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("on purpose")
        }
    }

    let (mut engine, mut world) = (engine(), World::default());
    engine.set_input(Broken);
    let mut query = engine.into_query("put(1), get_char(_)").unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| query.lending(&mut world).next())).is_err());
    assert!(query.next().is_none());
    holds(&mut query.into_engine(), "\\+ put(2)");
    assert_eq!(world.0, [1]);
}

#[test]
fn a_loan_comes_before_data_and_must_come_before_the_start() {
    let (mut engine, mut world) = (engine(), World(vec![1]));
    assert!(
        engine
            .query("seen([1]), put(2)")
            .unwrap()
            .lend(&mut world)
            .data(World::default())
            .succeeds()
            .unwrap()
    );
    let mut query = engine.query("seen([]) ; true").unwrap().data(World::default());
    query.next().unwrap().unwrap();
    assert!(matches!(query.lend(&mut world).next(), Some(Err(Error::AlreadyStarted("lend")))));
    assert_eq!(world.0, [1, 2]);
}

#[test]
fn a_loan_for_a_step_comes_before_the_querys_own() {
    let (mut engine, mut own, mut step) = (engine(), World::default(), World::default());
    let mut query = engine.query("between(1, 3, N), put(N)").unwrap().lend(&mut own);
    assert!(query.next().is_some() && query.lending(&mut step).next().is_some() && query.next().is_some());
    drop(query);
    assert_eq!((own.0, step.0), (vec![1, 3], vec![2]));
}

#[test]
fn a_table_does_not_outlive_the_loan_that_it_read() {
    let mut engine = engine();
    engine.consult_str(":- table cached/1. cached(L) :- seen(L).").unwrap();
    for n in 1..3 {
        let world = World(vec![n]);
        assert!(
            engine.query("cached(L), L == [N]").unwrap().bind("N", n).lend_shared(&world).succeeds().unwrap()
        );
    }
    let mut query = engine.query("between(1, 2, _), cached([N])").unwrap();
    for n in 3..5 {
        let answer = query.lending(&mut World(vec![n])).next().unwrap().unwrap();
        assert_eq!(answer.get::<i64>("N").unwrap(), 3, "a table lasts for its query");
    }
}

#[test]
fn a_future_reaches_the_loan_between_its_goals() {
    let (mut engine, mut world) = (engine(), World::default());
    let around = |caller: Caller| async move {
        caller.with_context(|context| context.data::<World>().unwrap().0.push(1))?;
        caller.query("put(2)").succeeds().await?;
        caller.with_context(|context| context.data::<World>().unwrap().0.push(3))
    };
    engine.register("around", around).unwrap();
    assert!(engine.query("around").unwrap().lend(&mut world).succeeds().unwrap());
    assert_eq!(world.0, [1, 2, 3]);
}
