//! A native predicate with endless answers, each computed only when backtracking asks for it.

use grevy::{Answers, Engine, Result};

fn main() -> Result<()> {
    let mut engine = Engine::new();
    engine.register("prime", || Answers::new((2u64..).filter(|n| (2..=n.isqrt()).all(|d| n % d != 0))))?;
    for answer in engine.query("prime(P), P mod 100 =:= 1")?.take(5) {
        let answer = answer?;
        println!("{} after {} inferences", answer.get::<u64>("P")?, answer.inferences());
    }
    Ok(())
}
