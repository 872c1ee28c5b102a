//! Programs that nobody has read, run under limits. Each ends in an error, and the engine goes on.

use std::time::Duration;

use grevy::{Engine, Limits, Result};

fn main() -> Result<()> {
    let mut engine = Engine::new();
    engine.set_limits(Limits::default().inferences(5_000_000).memory(16 << 20).time(Duration::from_secs(1)));
    engine.consult_str(
        "spin :- catch(spin, _, spin). count(N) :- M is N + 1, count(M). grow(X) :- grow(f(X)).",
    )?;
    for goal in ["count(0)", "grow(a)", "spin", "G = call(G), G", "open('secrets.txt', read, _)", "halt"] {
        match engine.query(goal)?.isolated().succeeds() {
            Ok(found) => println!("{goal}: {found}"),
            Err(error) => println!("{goal}: {error}"),
        }
    }
    Ok(())
}
