//! Generated programs, which call any documented predicate with any arguments, end without a panic. Each predicate
//! is compiled to native code at its first call. Some run in a sandbox with its default settings instead, where they must also
//! end, and leave the host's rules and the next request as they were.

#![no_main]

mod harness;

use std::sync::LazyLock;

use grevy::{Engine, Sandbox, Term};
use harness::Choices;

/// The name and arity of every predicate in the reference page's headings.
static LIBRARY: LazyLock<Vec<(&str, usize)>> = LazyLock::new(|| {
    let headings = include_str!("../../docs/predicates.md").lines().filter_map(|line| line.strip_prefix("### "));
    let indicators = headings.flat_map(|heading| heading.split('`')).filter_map(|word| word.rsplit_once('/'));
    indicators.filter_map(|(name, arity)| Some((name, arity.parse().ok()?))).collect()
});

const OWN: [(&str, usize); 4] = [("p", 0), ("q", 1), ("r", 2), ("s", 3)];
const INLINE: [&str; 10] = ["=", "=", "\\=", "==", "is", "is", "<", ">=", "=:=", "@<"];

fn call(choices: &mut Choices<'_>, (name, arity): (&str, usize), depth: usize) -> Term {
    let argument = |_| if depth > 0 && choices.below(5) == 0 { goal(choices, depth - 1) } else { choices.data(2) };
    Term::compound(name, (0..arity).map(argument))
}

fn goal(choices: &mut Choices<'_>, depth: usize) -> Term {
    let predicate = match choices.below(if depth == 0 { 9 } else { 16 }) {
        0 => (choices.pick(&["true", "!", "fail"]), 0),
        1..3 => choices.pick(&OWN),
        3..5 => (choices.pick(&INLINE), 2),
        5..9 => LIBRARY[(choices.below(256) * 256 + choices.below(256)) % LIBRARY.len()],
        9 => return Term::compound("\\+", [goal(choices, depth - 1)]),
        10 => return Term::compound("catch", [goal(choices, depth - 1), Term::variable("_"), "true".into()]),
        _ => {
            let name = choices.pick(&[",", ",", ",", ";", "->", "*->"]);
            return Term::compound(name, [goal(choices, depth - 1), goal(choices, depth - 1)]);
        }
    };
    call(choices, predicate, depth)
}

fn program(choices: &mut Choices<'_>) -> String {
    let count = choices.below(8);
    let clause = |_| {
        let predicate = choices.pick(&OWN);
        format!("{} .\n", Term::compound(":-", [call(choices, predicate, 0), goal(choices, 3)]))
    };
    (0..count).map(clause).collect()
}

/// The host's predicates have names that the generated data has too.
const HOST: &str = ":- dynamic f/1. f(1). f(2). a :- f(X), member(X, [2]). b.";
const PROBE: &str = "a, b, findall(X, f(X), [1, 2]), findall(P, current_predicate(P), Ps), findall(K, nb_current(K, _), Ks), \
                     findall(P-T-N, current_op(P, T, N), Ops), findall(F-V, current_prolog_flag(F, V), Flags)";

fn in_sandbox(choices: &mut Choices<'_>, program: &str) {
    let mut host = Engine::new();
    host.consult_str(HOST).unwrap();
    let mut sandbox = host.sandbox();
    drop(sandbox.consult_str(program));
    let probe = |sandbox: &mut Sandbox| format!("{:?}", sandbox.query(PROBE).unwrap().next().unwrap().unwrap());
    let before = probe(&mut sandbox);
    for _ in 0..3 {
        let goal = goal(choices, 3);
        for answer in sandbox.query_term(&goal).take(4) {
            drop(answer.map(|answer| format!("{answer:?}")).map_err(|error| error.to_string()));
        }
        assert_eq!(probe(&mut sandbox), before, "after {goal}");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices(bytes);
    let (mode, program) = (choices.below(12), program(&mut choices));
    if mode >= 8 {
        return in_sandbox(&mut choices, &program);
    }
    let mut engine = harness::engine(mode == 7);
    let check = Term::compound("set_prolog_flag", ["$self_check".into(), "eager".into()]);
    assert!(matches!(engine.query_term(&check).next(), Some(Ok(_))));
    drop(engine.consult_str(&program));
    for _ in 0..3 {
        harness::run(&mut engine, &goal(&mut choices, 3));
    }
});
