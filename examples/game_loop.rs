//! A game whose guards are scripted in Prolog. Each has a query that stays open, and is lent the world for one step a frame.

use std::task::Poll;

use grevy::{Caller, Context, Engine, Handle, OwnedQuery, Progress, Result};

const SCRIPT: &str = "
% Walks to the nearest coin, until there are none.
collect(Me) :-
    position(Me, Here),
    coins(Coins),
    aggregate_all(min(Distance, Coin), (member(Coin, Coins), Distance is abs(Coin - Here)), min(_, Nearest)),
    !,
    Direction is sign(Nearest - Here),
    walk(Me, Direction),
    collect(Me).
collect(_).

% A script that never ends costs the game only its budget.
ponder(_) :- repeat, fail.
";

/// What each script may use in a frame.
const INFERENCES_PER_FRAME: u64 = 1000;

struct World {
    frame: u32,
    positions: Vec<i32>,
    coins: Vec<i32>,
}

/// A script has the handle of its own guard, so it cannot move another.
struct Guard(usize);

/// Moves a guard, which takes the rest of the frame.
async fn walk(caller: Caller, guard: Handle<Guard>, direction: i32) -> Result<()> {
    caller.with_context(|context| {
        context.data::<World>().map(|world| world.positions[guard.0] += direction.signum())
    })?;
    // The game polls every script once a frame, so this needs no waker.
    let mut has_waited = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_waited, true) { Poll::Ready(Ok(())) } else { Poll::Pending }
    })
    .await
}

/// Plays until the coins are gone, and gives a line for each.
pub fn run() -> Result<Vec<String>> {
    let mut engine = Engine::new();
    engine.register("position", |context: &mut Context, guard: Handle<Guard>| {
        context.data::<World>().map(|world| world.positions[guard.0])
    })?;
    engine.register("coins", |context: &mut Context| {
        context.data::<World>().map(|world| world.coins.clone())
    })?;
    engine.register("walk", walk)?;
    engine.consult_str(SCRIPT)?;

    let mut world = World { frame: 0, positions: vec![0, 10, 20], coins: vec![2, 4, 13] };
    let mut scripts: Vec<OwnedQuery> = Vec::new();
    for (number, goal) in ["collect(Me)", "collect(Me)", "ponder(Me)"].into_iter().enumerate() {
        scripts.push(engine.clone().into_query(goal)?.bind("Me", Handle::new(Guard(number))));
    }

    let mut log = Vec::new();
    while !world.coins.is_empty() {
        world.frame += 1;
        let mut running = Vec::new();
        for mut script in scripts {
            if let Progress::Paused | Progress::Waiting =
                script.lending(&mut world).step(INFERENCES_PER_FRAME)?
            {
                running.push(script);
            }
        }
        scripts = running;
        for (guard, position) in world.positions.iter().enumerate() {
            if world.coins.contains(position) {
                world.coins.retain(|coin| coin != position);
                log.push(format!("frame {}: guard {guard} takes the coin at {position}", world.frame));
            }
        }
    }
    Ok(log)
}

#[cfg_attr(test, allow(dead_code))]
fn main() -> Result<()> {
    run().map(|log| println!("{}", log.join("\n")))
}
