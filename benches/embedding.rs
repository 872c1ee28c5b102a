//! What the embedding API costs a host: `cargo bench --bench embedding`.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use grevy::{Caller, Context, Engine, Error, Handle, Result, Term};

/// Prints the CPU time of one run in the fastest of several batches.
fn report(name: &str, runs: u32, mut run: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let mut best = Duration::MAX;
    for _ in 0..7 {
        let start = ThreadTime::now();
        (0..runs).try_for_each(&mut run)?;
        best = best.min(start.elapsed() / runs);
    }
    println!("{name:52}{best:>12.2?}");
    Ok(())
}

fn queries() -> Result<()> {
    report("Engine::new()", 1000, |_| {
        black_box(Engine::new());
        Ok(())
    })?;
    let mut engine = Engine::new();
    engine.consult_str("parent(tom, bob).")?;
    let prepared = engine.prepare("parent(tom, Child)")?;
    let child = |query: &mut grevy::Query<'_>| {
        query.next().transpose()?.map(|answer| answer.get::<String>("Child")).transpose()
    };
    report("a prepared one-fact query, with its answer", 100_000, |_| {
        child(&mut engine.run(&prepared)).map(drop)
    })?;
    report("the same from text", 100_000, |_| child(&mut engine.query("parent(tom, Child)")?).map(drop))
}

fn look_ups() -> Result<()> {
    for facts in [1_000, 1_000_000] {
        let mut engine = Engine::new();
        engine.query("between(1, N, K), V is -K, assertz(pair(K, V)), fail")?.bind("N", facts).succeeds()?;
        for (argument, sign, goal) in [("first", 1, "pair(Key, _)"), ("second", -1, "pair(_, Key)")] {
            let prepared = engine.prepare(goal)?;
            let key = |run: u32| Term::from(sign * (1 + i64::from(run) * 7919 % facts));
            let name = format!("a look-up on the {argument} argument of {facts} facts");
            report(&name, 100_000, |run| {
                engine.run(&prepared).bind("Key", key(run)).succeeds().map(|found| assert!(found))
            })?;
        }
    }
    Ok(())
}

fn natives() -> Result<()> {
    let mut engine = Engine::new();
    engine.register("next", |n: i64| n + 1)?;
    engine.register("size", |text: &str| text.len())?;
    engine.register("ready", |n: i64| async move { n + 1 })?;
    engine.register("first", |caller: Caller, goal: Term| caller.query_term(goal).succeeds())?;
    engine.register("boxed", |n: i64| Handle::new(n))?;
    engine.register("lent", |context: &mut Context| context.data::<u64>().map(|count| *count += 1))?;
    for (name, goal) in [
        ("a plain native", "next(N, _)"),
        ("a native that takes text", "size(hello, _)"),
        ("a native that uses a loan", "lent"),
        ("a native that makes a handle", "boxed(N, _)"),
        ("an async native", "ready(N, _)"),
        ("a native that calls a goal", "first(N > 0)"),
    ] {
        let (prepared, mut count) = (engine.prepare(&format!("between(1, 1000, N), {goal}, fail"))?, 0_u64);
        report(&format!("1,000 calls of {name}"), 100, |_| {
            engine.run(&prepared).lend(&mut count).succeeds().map(drop)
        })?;
    }
    Ok(())
}

fn loading() -> Result<()> {
    let mut text = String::new();
    for number in 0..400_000 {
        let _ = writeln!(
            text,
            "record({number}, name_{number}, [{}, x], \"text {}\").",
            number % 97,
            number % 1013
        );
    }
    let start = ThreadTime::now();
    Engine::new().consult_str(&text)?;
    println!(
        "{:52}{:>12.2?}",
        format!("loading 400,000 facts, {} MB", text.len() / 1_000_000),
        start.elapsed()
    );
    Ok(())
}

const ENDLESS: &str = "
    spin :- spin.
    grow(X) :- grow(f(X)).
    choices(0) :- !.
    choices(N) :- (true ; true), M is N - 1, choices(M).
    shared(0, a) :- !.
    shared(N, f(X, X)) :- M is N - 1, shared(M, X).
    text(Length, Text) :- format(string(Text), '~*c', [Length, 0'a]).
    :- table counted/1.
    counted(N) :- between(1, inf, N).";

/// A goal that makes the data, and one that is repeated on it until the query is cancelled.
const CANCELLED: &[(&str, &str)] = &[
    ("true", "spin"),
    ("true", "G = call(G), G"),
    ("true", "choices(60)"),
    ("true", "grow(a)"),
    ("true", "findall(X, repeat, _)"),
    ("true", "counted(_)"),
    ("true", "between(1, inf, N), atom_concat(a, N, _)"),
    ("L = [a|L]", "memberchk(b, L)"),
    ("findall(f(Y), (between(1, 2000000, X), Y is X * 7919 mod 65537), L)", "msort(L, _)"),
    ("length(L, 10000000)", "is_list(L)"),
    ("length(L, 10000000), length(M, 10000000)", "L = M"),
    ("length(L, 10000000), length(M, 10000000)", "L =@= M"),
    ("length(L, 10000000)", "copy_term(L, _)"),
    ("length(L, 3000000)", "portray_clause(L)"),
    ("numlist(1, 10000000, L)", "catch(throw(L), _, true)"),
    ("numlist(1, 10000000, L)", "assertz(big(L)), retract(big(_))"),
    ("numlist(1, 8000000, L), term_to_atom(L, A)", "term_to_atom(_, A)"),
    ("functor(T, f, 20000000)", "duplicate_term(T, _)"),
    ("text(200000000, S)", "string_concat(S, b, _)"),
    ("text(200000000, S)", "random(N), atom_concat(S, N, _)"),
    ("functor(_Big, f, 9000000), shared(99, A), shared(99, B)", "A == B"),
    ("shared(99, A)", "term_hash(A, _)"),
];

/// The CPU time that a query goes on for when it is cancelled so long after `ready`. A time limit takes the same path.
fn delay_of_stop(goal: &str, wait: Duration) -> Result<Duration> {
    let (mut engine, (ready, started)) = (Engine::new(), std::sync::mpsc::channel());
    engine.consult_str(ENDLESS)?;
    engine.register("ready", move || ready.send(()).is_ok())?;
    let handle = engine.cancel_handle();
    let canceller = std::thread::spawn(move || {
        started.recv().unwrap();
        std::thread::sleep(wait);
        let cancelled = ProcessTime::now();
        handle.cancel();
        cancelled
    });
    let mut query = engine.query(goal)?;
    let (outcome, stopped) = (query.next().transpose(), ProcessTime::now());
    assert!(matches!(outcome, Err(Error::Cancelled)), "{goal}: {outcome:?}");
    Ok(stopped.duration_since(canceller.join().unwrap()))
}

/// The worst of five delays for each query, with the collections that fall in them.
fn stopping() -> Result<()> {
    for (data, step) in CANCELLED {
        let (goal, mut worst) = (format!("{data}, ready, repeat, {step}, fail"), Duration::ZERO);
        for wait in [50, 130, 240, 370, 520] {
            worst = worst.max(delay_of_stop(&goal, Duration::from_millis(wait))?);
        }
        println!("{:52}{worst:>12.2?}", format!("stopping {step:.42}"));
    }
    Ok(())
}

fn main() -> Result<()> {
    queries()?;
    natives()?;
    look_ups()?;
    loading()?;
    stopping()
}
