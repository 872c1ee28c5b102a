//! What the embedding API costs a host: `cargo bench --bench embedding`.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use grevy::{Engine, Error, Result, Term};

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

/// The CPU time that each kind of endless query goes on for after it is cancelled. A time limit takes the same path.
fn stopping() -> Result<()> {
    let mut engine = Engine::new();
    engine.consult_str("spin :- spin. grow(X) :- grow(f(X)). choices(0) :- !. choices(N) :- (true ; true), M is N - 1, choices(M). shared(0, a) :- !. shared(N, f(X, X)) :- M is N - 1, shared(M, X).")?;
    let sorting = "numlist(1, 2000000, L), maplist([X, f(Y)]>>(Y is X * 7919 mod 65537), L, M), repeat, msort(M, _), fail";
    for goal in [
        "spin",
        "G = call(G), G",
        "choices(60), fail",
        "grow(a)",
        "findall(X, repeat, _)",
        "L = [a|L], memberchk(b, L)",
        sorting,
        "length(L, 4000000), repeat, is_list(L), fail",
        "length(L, 4000000), length(M, 4000000), repeat, L = M, fail",
        "functor(_Big, f, 9000000), shared(99, A), shared(99, B), repeat, A == B, fail",
        "shared(99, A), term_hash(A, _)",
    ] {
        let (handle, start) = (engine.cancel_handle(), ProcessTime::now());
        let mut query = engine.query(goal)?;
        let canceller = std::thread::spawn(move || {
            while start.elapsed() < Duration::from_millis(400) {
                std::thread::sleep(Duration::from_millis(5));
            }
            let cancelled = ProcessTime::now();
            handle.cancel();
            cancelled
        });
        let (outcome, stopped) = (query.next(), ProcessTime::now());
        assert!(matches!(outcome, Some(Err(Error::Cancelled))), "{goal}: {outcome:?}");
        let delay = stopped.duration_since(canceller.join().unwrap());
        println!("{:52}{delay:>12.2?}", format!("stopping {goal:.42}"));
    }
    Ok(())
}

fn main() -> Result<()> {
    queries()?;
    look_ups()?;
    loading()?;
    stopping()
}
