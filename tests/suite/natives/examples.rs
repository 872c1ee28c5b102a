//! The programs of `examples/` that use such predicates.

#[path = "../../../examples/async_service.rs"]
mod async_service;
#[path = "../../../examples/game_loop.rs"]
mod game_loop;

#[test]
fn the_service_answers_each_request() {
    let expected = ["ann archive 504", "ann plan 200", "cy plan 200", "ann budget 403", "ann novel 404"];
    assert_eq!(async_service::run().unwrap(), expected);
}

#[test]
fn the_guards_take_one_step_a_frame() {
    let expected = [
        "frame 2: guard 0 takes the coin at 2",
        "frame 3: guard 1 takes the coin at 13",
        "frame 4: guard 0 takes the coin at 4",
    ];
    assert_eq!(game_loop::run().unwrap(), expected);
}
