//! Queries that own their engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use grevy::{Context, Engine, Error, Limits, OwnedQuery, Progress, Term};

#[test]
fn it_steps_on_any_thread_and_counts_as_a_borrowing_query_does() {
    let goal = "between(1, 5000, X), X > 4998";
    let mut engine = Engine::new();
    let expected: Vec<_> = engine.query(goal).unwrap().map(Result::unwrap).collect();
    let (mut query, mut answers, mut pauses) = (engine.into_query(goal).unwrap(), Vec::new(), 0);
    loop {
        let step = |mut query: OwnedQuery| (query.step(500).unwrap(), query);
        let (progress, moved) = std::thread::spawn(move || step(query)).join().unwrap();
        query = moved;
        match progress {
            Progress::Answer(answer) => answers.push(answer),
            Progress::Paused => pauses += 1,
            _ => break,
        }
    }
    assert!(pauses > 5);
    assert_eq!(query.inferences(), expected[1].inferences());
    assert_eq!(answers, expected);
}

#[test]
fn it_takes_the_settings_of_a_query() {
    let mut engine = Engine::new();
    engine.register("user", |context: &mut Context| context.data::<String>().cloned()).unwrap();
    engine.consult_str(":- dynamic role/2.").unwrap();
    let prepared = engine.prepare("user(U), role(U, R), assertz(role(bob, R))").unwrap();
    let mut query = engine
        .into_run(&prepared)
        .data(String::from("ann"))
        .assume("role(ann, admin)".parse::<Term>().unwrap())
        .bind("R", "admin");
    assert!(query.succeeds().unwrap());
    assert!(query.next().is_none());

    let mut query = query.into_engine().into_query_term(&"role(_, _)".parse().unwrap());
    assert!(!query.succeeds().unwrap());
    let limits = Limits::default().inferences(100);
    let mut query = query.into_engine().into_query("repeat, fail").unwrap().limits(limits);
    assert!(matches!(query.next(), Some(Err(Error::InferenceLimit))));
}

#[test]
fn no_mistake_loses_the_engine() {
    let mut engine = Engine::new();
    engine.consult_str("kept.").unwrap();
    let (error, engine) = engine.into_query("kept(").unwrap_err().into_parts();
    assert!(matches!(error, Error::Syntax(_)));
    let mut query = engine.into_query("kept").unwrap().bind("X", 1).isolated();
    assert!(matches!(query.next(), Some(Err(Error::NoVariable(_)))));
    let mut query = query.into_engine().into_query("kept ; kept").unwrap();
    assert!(query.next().unwrap().is_ok());
    let mut query = query.isolated();
    assert!(matches!(query.next(), Some(Err(Error::AlreadyStarted("isolated")))));
    assert!(query.into_engine().query("kept").unwrap().succeeds().unwrap());
}

#[test]
fn a_cancellation_ends_only_that_query() {
    let mut query = Engine::new().into_query("repeat, fail").unwrap();
    assert!(matches!(query.step(100), Ok(Progress::Paused)));
    query.cancel_handle().cancel();
    assert!(matches!(query.step(100), Err(Error::Cancelled)));
    assert!(query.into_engine().query("true").unwrap().succeeds().unwrap());
}

#[test]
fn clean_up_handlers_run_once_however_it_ends() {
    let (mut engine, cleaned) = (Engine::new(), Arc::new(AtomicUsize::new(0)));
    let count = Arc::clone(&cleaned);
    engine.register("clean", move || _ = count.fetch_add(1, Ordering::Relaxed)).unwrap();
    let paused = |engine: Engine| {
        let mut query = engine.into_query("call_cleanup((repeat, fail), clean)").unwrap();
        assert!(matches!(query.step(100), Ok(Progress::Paused)));
        query
    };
    let query = paused(paused(engine).into_engine());
    assert_eq!(cleaned.load(Ordering::Relaxed), 1);
    drop(query);
    assert_eq!(cleaned.load(Ordering::Relaxed), 2);
}
