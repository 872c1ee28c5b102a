//! Load once, then give each thread a copy of the engine.

use grevy::{Engine, Result};

const QUEENS: &str = "
queens(N, Board) :- numlist(1, N, Rows), place(Rows, [], Board).

place([], Board, Board).
place(Free, Placed, Board) :- select(Row, Free, Rest), clear(Placed, Row, 1), place(Rest, [Row|Placed], Board).

clear([], _, _).
clear([Other|Others], Row, Gap) :- abs(Row - Other) =\\= Gap, Wider is Gap + 1, clear(Others, Row, Wider).
";

fn main() -> Result<()> {
    let mut engine = Engine::new();
    engine.consult_str(QUEENS)?;
    let start = |size: u32| {
        let mut engine = engine.clone();
        std::thread::spawn(move || -> Result<String> {
            let boards = engine.query("queens(N, _)")?.bind("N", size).collect::<Result<Vec<_>>>()?;
            Ok(format!("{size} queens: {} solutions", boards.len()))
        })
    };
    for thread in [6, 7, 8, 9].map(start) {
        println!("{}", thread.join().expect("no query panics")?);
    }
    Ok(())
}
