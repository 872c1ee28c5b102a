//! An engine under tight limits, and terms made from the fuzzer's bytes.

#![allow(dead_code, reason = "no one target uses all of it")]

use std::time::Duration;

use grevy::{Engine, Limits, Term};

pub fn engine(iso: bool) -> Engine {
    let mut engine = Engine::new();
    engine.set_iso(iso);
    engine.set_seed(1);
    engine.set_limits(Limits::default().inferences(5000).memory(2 << 20).time(Duration::from_millis(50)));
    engine
}

/// Takes a few answers, and then checks that the engine still works.
pub fn run(engine: &mut Engine, goal: &Term) {
    for answer in engine.query_term(goal).take(4) {
        drop(answer.map_err(|error| error.to_string()));
    }
    let works = engine.query_term(&Term::atom("true")).succeeds();
    assert!(!matches!(works, Ok(false) | Err(grevy::Error::Exception(_))), "after {goal}: {works:?}");
}

pub struct Choices<'a>(pub &'a [u8]);

impl Choices<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.split_off_first().map_or(0, |&byte| usize::from(byte) % bound)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn data(&mut self, depth: usize) -> Term {
        const NAMES: [&str; 12] = ["a", "b", "[]", "", "é→", "{}", "-", "q", "user", "inf", "user_output", "12"];
        const FUNCTORS: [&str; 14] = ["f", "-", "+", "*", "/", "//", "**", "<<", "mod", ":", "^", ".", "=", "$VAR"];
        match self.below(if depth == 0 { 11 } else { 16 }) {
            0..4 => Term::variable(self.pick(&["A", "B", "C", "D", "_"])),
            4..6 => (self.below(12) as i64 - 2).into(),
            6 => self.pick(&[(1 << 60) - 1, -(1 << 60), i64::MAX.into(), i64::MIN.into(), 1i128 << 80, 0x110000, 999]).into(),
            7 => self.pick(&[0.0, -0.0, 0.5, -2.0, 1e308, f64::INFINITY, f64::NAN]).into(),
            8..10 => self.pick(&NAMES).into(),
            10 => Term::string(self.pick(&NAMES)),
            11..13 => Term::list((0..self.below(5)).map(|_| self.data(depth - 1))),
            _ => Term::compound(self.pick(&FUNCTORS), (0..self.pick(&[2, 2, 1, 3])).map(|_| self.data(depth - 1))),
        }
    }
}
