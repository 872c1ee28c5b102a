//! A program that nobody has read, in a sandbox. Each of its goals ends in an error, and the host's rules stay as they were.

use grevy::{Engine, Result};

const UNREAD: &str = "spin :- catch(spin, _, spin). grow(X) :- grow(f(X)). shout :- write('hey! '), shout.";

fn main() -> Result<()> {
    let mut engine = Engine::new();
    engine.consult_str("may(ann, read).")?;

    let mut sandbox = engine.sandbox();
    sandbox.consult_str(UNREAD)?;
    let endless = ["spin", "grow(a)", "shout", "sleep(3600)"];
    let forbidden = ["abolish(may/2)", "open('secrets.txt', read, _)", "halt"];
    for goal in endless.into_iter().chain(forbidden).chain(["may(ann, read)"]) {
        match sandbox.query(goal)?.succeeds() {
            Ok(found) => println!("{goal}: {found}"),
            Err(error) => println!("{goal}: {error}"),
        }
    }
    Ok(())
}
