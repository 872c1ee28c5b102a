//! What it costs to serve many requests from one program of 100,000 facts: `cargo bench --bench serving`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use grevy::{Engine, Prepared, Result, Term};

const FACTS: u32 = 100_000;

const RULES: &str = "
    :- dynamic member_of/2, grant/3.
    may(User, Action, Document) :- member_of(User, Team), grant(Team, Action, Document).
";

/// Half of the facts put a user in a team, and half let a team read a document.
fn policy() -> Result<Engine> {
    let mut text = String::from(RULES);
    for number in 0..FACTS / 2 {
        let _ = writeln!(text, "member_of(user{number}, team{}).", number % 1000);
    }
    for number in 0..FACTS / 2 {
        let _ = writeln!(text, "grant(team{}, read, document{number}).", number % 1000);
    }
    let mut engine = Engine::new();
    engine.consult_str(&text)?;
    Ok(engine)
}

/// A check for a user whom the program knows.
fn check(engine: &mut Engine, may: &Prepared, request: u32) -> Result<()> {
    let number = request.wrapping_mul(7919) % (FACTS / 2);
    let query =
        engine.run(may).bind("User", format!("user{number}")).bind("Document", format!("document{number}"));
    query.succeeds().map(|allowed| assert!(allowed))
}

/// A check for a guest, with a name that is new each time, who is assumed to be in a team.
fn check_guest(engine: &mut Engine, may: &Prepared, request: u32) -> Result<()> {
    let (guest, number) = (Term::from(format!("guest{request}")), request.wrapping_mul(7919) % (FACTS / 2));
    let member = Term::compound("member_of", [guest.clone(), format!("team{}", number % 1000).into()]);
    let query = engine.run(may).bind("User", guest).bind("Document", format!("document{number}"));
    query.assume(member).succeeds().map(|allowed| assert!(allowed))
}

/// Prints the mean CPU time of a request, with the collections that fall in them.
fn report(name: &str, requests: u32, serve: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let start = ThreadTime::now();
    (0..requests).try_for_each(serve)?;
    println!("{name:56}{:>12.2?}", start.elapsed() / requests);
    Ok(())
}

fn clones(engine: &Engine, may: &Prepared) -> Result<()> {
    let serve = |request| check_guest(&mut engine.clone(), may, request);
    report("the first clone and its request, which make the indexes", 1, serve)?;
    report("a clone and its first request", 2_000, serve)?;
    let memory = allocation_counter::measure(|| serve(0).unwrap());
    println!("{:56}{:>9} KB", "  the most memory that they take", memory.bytes_max / 1000);
    Ok(())
}

/// The most requests in a second, of several tries, with a thread for each engine, which serves from a clone of that.
fn throughput(engines: &[&Engine]) -> f64 {
    const REQUESTS: u32 = 300_000;
    let serve = |mut engine: Engine| {
        let may = engine.prepare("may(User, read, Document)")?;
        (0..REQUESTS).try_for_each(|request| check_guest(&mut engine, &may, request))
    };
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let start = Instant::now();
        std::thread::scope(|scope| {
            for engine in engines.iter().map(|&engine| engine.clone()) {
                scope.spawn(move || serve(engine).unwrap());
            }
        });
        best = best.min(start.elapsed());
    }
    f64::from(REQUESTS) * engines.len() as f64 / best.as_secs_f64()
}

/// Prints the most memory that a clone takes in each million of ten million isolated requests.
fn soak(mut engine: Engine, may: &Prepared) {
    let (mut grown, mut line) = (0, String::new());
    for million in 0..10 {
        let mut requests = million * 1_000_000..(million + 1) * 1_000_000;
        let serve = || requests.try_for_each(|request| check_guest(&mut engine, may, request)).unwrap();
        let memory = allocation_counter::measure(serve);
        let _ = write!(line, " {:.2}", (grown + memory.bytes_max as i64) as f64 / 1e6);
        grown += memory.bytes_current;
    }
    println!("the most MB in each million requests:{line}");
}

fn main() -> Result<()> {
    let mut engine = policy()?;
    let may = engine.prepare("may(User, read, Document)")?;
    clones(&engine, &may)?;
    for (name, mut engine) in [("an engine", policy()?), ("a clone", engine.clone())] {
        report(&format!("a check in {name}"), 500_000, |request| check(&mut engine, &may, request))?;
        report("  with one assumed fact", 500_000, |request| check_guest(&mut engine, &may, request))?;
    }
    let (one, two, apart) =
        (throughput(&[&engine]), throughput(&[&engine, &engine]), throughput(&[&engine, &policy()?]));
    println!("requests a second: {one:.0} on one thread, and {:.2} times as many on two", two / one);
    println!("  with two engines that share nothing: {:.2} times", apart / one);
    soak(engine.clone(), &may);
    Ok(())
}
