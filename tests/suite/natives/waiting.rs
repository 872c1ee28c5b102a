//! Native predicates that wait for futures.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use grevy::{Answers, Caller, Engine, Error, Limits, MemoryHost, Progress, Term};
use tokio::task::yield_now;

use super::{Log, error_of, holds};

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(future)
}

/// `double/2` waits once, and `forever/0` for ever.
fn with_natives(mut engine: Engine) -> (Engine, Log) {
    let log = Log::of(&mut engine);
    let double = |n: i64| async move {
        yield_now().await;
        2 * n
    };
    engine.register("double", double).unwrap();
    let shared = log.clone();
    let forever = move || {
        let guard = shared.on_drop("dropped");
        async move {
            let _guard = guard;
            pending::<()>().await;
        }
    };
    engine.register("forever", forever).unwrap();
    engine.register("first", |caller: Caller, goal: Term| caller.query_term(goal).succeeds()).unwrap();
    (engine, log)
}

#[derive(Default)]
struct Wakes(AtomicUsize);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn a_native_can_wait_anywhere_in_a_search() {
    let (mut engine, _) = with_natives(Engine::new());
    engine.consult_str(":- table power/1. power(1). power(N) :- power(M), M < 9, double(M, N).").unwrap();
    for goal in [
        "double(2, 4), \\+ double(2, 5)",
        "findall(Y, (between(1, 3, X), double(X, Y)), [2, 4, 6])",
        "setof(N, power(N), [1, 2, 4, 8, 16])",
        "freeze(X, double(X, Y)), X = 4, Y == 8",
        "first(first((double(1, X), double(X, Y)))), Y == 4",
        "with_output_to(string(S), (write(a), double(1, X), write(X))), S == \"a2\"",
        "catch(double(a, _), error(type_error(integer, a), _), true)",
        "forall(between(1, 2000, X), (double(X, Y), Y =:= 2 * X))",
    ] {
        assert!(block_on(engine.query(goal).unwrap().succeeds_async()).unwrap(), "{goal}");
    }
}

#[test]
fn waiting_costs_no_inference() {
    let (mut engine, _) = with_natives(Engine::new());
    let counted = || {
        Answers::from_async(|_, mut sink| async move {
            for n in 1..4 {
                yield_now().await;
                sink.give(n).await;
            }
            Ok(())
        })
    };
    engine.register("slow", counted).unwrap();
    engine.register("quick", || Answers::new(1..4)).unwrap();
    engine.register("twice", |n: i64| 2 * n).unwrap();
    let [waited, plain] = ["slow(X), double(X, 6)", "quick(X), twice(X, 6)"]
        .map(|goal| block_on(engine.query(goal).unwrap().next_async()).unwrap().unwrap());
    assert_eq!(waited, plain);
}

#[test]
fn a_query_that_cannot_wait_says_so() {
    let (mut engine, log) = with_natives(Engine::new());
    let message = error_of(&mut engine, "call_cleanup(first(forever), note(cleaned))").to_string();
    assert!(message.contains("forever/0") && message.contains("next_async"), "{message}");
    assert_eq!(log.take(), "dropped cleaned");
    assert!(engine.consult_str(":- forever.").unwrap_err().to_string().contains("next_async"));

    let mut query = engine.query("forever").unwrap();
    assert!(matches!(query.step(10), Ok(Progress::Waiting)));
    assert!(matches!(query.next(), Some(Err(Error::Exception(_)))));
}

#[test]
fn a_waiting_query_sleeps_until_it_is_cancelled() {
    let (engine, log) = with_natives(Engine::new());
    let (mut query, wakes) =
        (engine.into_query("catch(first(forever), _, true)").unwrap(), Arc::<Wakes>::default());
    let waker = Waker::from(Arc::clone(&wakes));
    assert!(query.poll_next(&mut Context::from_waker(&waker)).is_pending());
    assert_eq!(wakes.0.load(Ordering::Relaxed), 0);
    query.cancel_handle().cancel();
    assert_eq!(wakes.0.load(Ordering::Relaxed), 1);
    assert!(matches!(
        query.poll_next(&mut Context::from_waker(&waker)),
        Poll::Ready(Some(Err(Error::Cancelled)))
    ));
    assert_eq!(log.take(), "dropped");
    holds(&mut query.into_engine(), "true");
    assert_eq!(Arc::strong_count(&wakes), 2);
}

#[test]
fn a_time_limit_ends_a_wait() {
    let (mut engine, log) = with_natives(Engine::new());
    let query = engine.query("forever").unwrap().limits(Limits::default().time(Duration::from_millis(20)));
    assert!(matches!(block_on(query.succeeds_async()), Err(Error::TimeLimit)));
    let scoped = "catch(call_with_time_limit(0.2, first(call_cleanup(forever, note(cleaned)))), time_limit_exceeded, true)";
    assert!(block_on(engine.query(scoped).unwrap().succeeds_async()).unwrap());
    assert_eq!(log.take(), "dropped dropped cleaned");
}

#[test]
fn a_sleep_leaves_the_thread_to_other_tasks() {
    let (mut query, wakes) = (Engine::new().into_query("sleep(1000)").unwrap(), Arc::<Wakes>::default());
    assert!(query.poll_next(&mut Context::from_waker(&Waker::from(Arc::clone(&wakes)))).is_pending());
    assert_eq!(wakes.0.load(Ordering::Relaxed), 0);

    let mut engine = query.into_engine();
    let slept = engine.query("get_time(A), sleep(0.02), get_time(B), B - A >= 0.019").unwrap();
    assert!(block_on(slept.succeeds_async()).unwrap());
    let query =
        engine.query("sleep(1000)").unwrap().limits(Limits::default().time(Duration::from_millis(20)));
    assert!(matches!(block_on(query.succeeds_async()), Err(Error::TimeLimit)));
}

#[test]
fn only_the_time_of_a_wait_counts_between_steps() {
    let host = Arc::new(MemoryHost::new());
    let (mut engine, _) = with_natives(Engine::with_host(host.clone()));
    engine.set_limits(Limits::default().time(Duration::from_secs(10)));
    let mut query = engine.query("between(1, 1000, X), X = 1000, forever").unwrap();
    while let Progress::Paused = query.step(100).unwrap() {
        host.advance(Duration::from_secs(60));
    }
    host.advance(Duration::from_secs(6));
    assert!(matches!(query.step(100), Ok(Progress::Waiting)));
    host.advance(Duration::from_secs(6));
    assert!(matches!(query.step(100), Err(Error::TimeLimit)));
}

#[test]
fn a_long_search_lets_other_tasks_run() {
    let mut query = Engine::new().into_query("repeat, fail").unwrap();
    let cancel = query.cancel_handle();
    block_on(async {
        let search = tokio::spawn(async move { query.next_async().await });
        tokio::spawn(async move { cancel.cancel() });
        assert!(matches!(search.await, Ok(Some(Err(Error::Cancelled)))));
    });
}

#[test]
fn dropping_the_future_of_an_answer_loses_nothing() {
    let (mut engine, _) = with_natives(Engine::new());
    let (mut query, mut found) = (engine.query("between(1, 3, X), double(X, Y)").unwrap(), Vec::new());
    loop {
        match pin!(query.next_async()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(answer)) => found.push(answer.unwrap().get::<i64>("Y").unwrap()),
            Poll::Ready(None) => break,
            Poll::Pending => found.push(0),
        }
    }
    assert_eq!(found, [0, 2, 0, 4, 0, 6]);
}

#[test]
fn a_query_can_be_ended_while_it_waits() {
    let (mut engine, log) = with_natives(Engine::new());
    let goal =
        "assertz(left), call_cleanup(call_cleanup(first(forever), (double(1, X), note(X))), note(outer))";
    let mut query = engine.query(goal).unwrap().isolated();
    assert!(matches!(query.step(100), Ok(Progress::Waiting)));
    drop(query);
    assert_eq!(log.take(), "dropped outer");

    let mut query = engine.into_query(goal).unwrap().isolated();
    assert!(matches!(query.step(100), Ok(Progress::Waiting)));
    let mut engine = block_on(query.into_engine_async());
    assert_eq!(log.take(), "dropped 2 outer");
    holds(&mut engine, "\\+ current_predicate(left/0)");
}

#[test]
fn goals_can_be_asked_for_side_by_side_and_from_another_task() {
    let (mut engine, _) = with_natives(Engine::new());
    let both = |caller: Caller| async move {
        let mut goals =
            ["double(1, X)", "double(2, X)"].map(|goal| (Box::pin(caller.query(goal).once()), None));
        poll_fn(|task| {
            for (goal, found) in goals.iter_mut().filter(|(_, found)| found.is_none()) {
                if let Poll::Ready(answer) = goal.as_mut().poll(task) {
                    *found = answer.unwrap().unwrap().get::<i64>("X").ok();
                }
            }
            if goals.iter().all(|(_, found)| found.is_some()) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        goals.map(|(_, found)| found)
    };
    engine.register("both", both).unwrap();
    let elsewhere = |caller: Caller, goal: Term| async move {
        tokio::spawn(caller.query_term(goal).succeeds()).await.unwrap()
    };
    engine.register("elsewhere", elsewhere).unwrap();
    let query = engine.query("both(L), L == [2, 4], elsewhere(double(3, X)), X == 6").unwrap();
    assert!(block_on(query.succeeds_async()).unwrap());
}

#[test]
fn an_undefined_answer_is_no_success() {
    let mut query = Engine::new().into_query("undefined ; fail").unwrap();
    assert!(matches!(block_on(query.succeeds_async()), Err(Error::Undefined)));
    assert!(block_on(query.into_engine().query("undefined ; true").unwrap().succeeds_async()).unwrap());
}
