//! Random programs that shift do the same however they are run, and continuations take no more than they need.

use grevy::Limits;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::api::loaded;
use crate::command::grevy;

const HANDLER: &str = "
digit(1). digit(2).
note(Ball) :- b_getval(seen, Seen), b_setval(seen, [Ball|Seen]).
run(Goal) :- reset(Goal, Ball, Rest), ( Rest == 0 -> true ; note(Ball), run(Rest) ).
answers(Goal, X, Y, Answers) :-
    b_setval(seen, []),
    findall(X-Y-Seen, ( catch(Goal, ball, note(raised)), b_getval(seen, Seen) ), Answers).
";

/// A body that calls only the predicates before `level`. Unless it `commits`, it has nothing that a shift changes.
fn body(random: &mut Pcg64, level: usize, depth: usize, commits: bool) -> String {
    let variable = ["X", "Y", "Z"][random.random_range(0..3)];
    let kind = random.random_range(
        0..if depth == 0 {
            5
        } else if commits {
            20
        } else {
            11
        },
    );
    let callee = random.random_range(0..level.max(1));
    let mut part = || body(random, level, depth - 1, commits);
    match kind {
        0 | 1 => format!("yield({variable})"),
        2 => format!("digit({variable})"),
        3 if level > 0 => format!("p{callee}({variable}, X)"),
        3 | 4 => format!("{variable} \\== 2"),
        5..8 => format!("({}, {})", part(), part()),
        8 => format!("({} ; {})", part(), part()),
        9 => format!("call({})", part()),
        10 => format!("(freeze({variable}, {}), digit({variable}))", part()),
        11 => format!("({} -> {} ; {})", part(), part(), part()),
        12 => format!("({} *-> {} ; {})", part(), part(), part()),
        13 => format!("({}, !)", part()),
        14 => format!("\\+ {}", part()),
        15 => format!("once({})", part()),
        16 => format!("ignore({})", part()),
        17 => format!("catch(({}, ({variable} == 2 -> throw(ball) ; true)), ball, {})", part(), part()),
        18 => format!("reset({}, 1, _)", part()),
        _ => format!("forall({}, {})", part(), part()),
    }
}

/// What the program of a seed prints: the answers of its last predicate, and their cost.
fn printed(seed: u64, commits: bool, yielding: &str, options: &[&str]) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut text = format!(":- style_check(-singleton).\n{HANDLER}\nyield(X) :- {yielding}(X).\n");
    for level in 0..24 {
        // Each three predicates are a program of their own.
        let (group, own) = (level / 3, level % 3);
        for _ in 0..2 {
            let body = body(&mut random, own, 3, commits).replace("p0(", "p0_G(").replace("p1(", "p1_G(");
            text += &format!("p{own}_G(X, Y) :- {body}.\n").replace("_G", &format!("_{group}"));
        }
        if own == 2 {
            let cost = if commits { "N" } else { "0" };
            text += &format!(
                ":- call_time(answers(limit(50, run(p2_{group}(X, Y))), X, Y, A), time(N, _, _)), copy_term_nat(A, B), \
                 numbervars(B, 0, _), print({cost}-B), nl.\n"
            );
        }
    }
    let done = grevy().args(["run", "-"]).args(options).write_stdin(text).unwrap();
    String::from_utf8(done.stdout).unwrap()
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GREVY_PROGRAMS").map_or(8, |count| count.parse().unwrap())
}

#[test]
fn without_cuts_a_shift_that_is_resumed_at_once_changes_nothing() {
    for seed in seeds() {
        let expected = printed(seed, false, "note", &[]);
        assert!(expected.contains("-[1"), "{expected}");
        assert_eq!(printed(seed, false, "shift", &[]), expected, "seed {seed}");
    }
}

#[test]
fn answers_and_counts_are_the_same_however_a_program_is_run() {
    for seed in seeds() {
        let expected = printed(seed, true, "shift", &["--self-check", "interpret"]);
        assert_eq!(expected.lines().count(), 8, "{expected}");
        for options in [&["--no-jit"][..], &["--self-check", "eager,collect"]] {
            assert_eq!(printed(seed, true, "shift", options), expected, "seed {seed}, {options:?}");
        }
    }
}

#[test]
fn a_handler_runs_in_constant_memory_and_a_generator_shares_its_frames() {
    let mut engine = loaded(
        "count(0) :- !.
         count(N) :- catch(shift(N), none, true), M is N - 1, count(M).
         deep(0) :- !.
         deep(N) :- M is N - 1, deep(M), shift(N), true.
         drain(Goal) :- reset(Goal, _, Rest), ( Rest == 0 -> true ; drain(Rest) ).
         all(Goal, Rests) :- reset(Goal, _, Rest), ( Rest == 0 -> Rests = [] ; Rests = [Rest|More], all(Rest, More) ).",
    );
    engine.set_limits(Limits::default().memory(2 << 20));
    // If each continuation had frames of its own, these would take 100 MB.
    for goal in ["drain(count(50000))", "all(deep(2500), _Rests), length(_Rests, 2500)"] {
        assert!(engine.query(goal).unwrap().succeeds().unwrap(), "{goal}");
    }
}

#[test]
fn code_that_only_dropped_continuations_kept_is_freed() {
    let mut engine = loaded(
        ":- dynamic passing/1.
         turn(N) :- assertz((passing(X) :- shift(X), X == N, true)), forall(between(1, 3, _), (reset(passing(N), _, K), K)),
                    retractall(passing(_)).",
    );
    engine.set_limits(Limits::default().memory(2 << 20));
    assert!(engine.query("forall(between(1, 5000, N), turn(N))").unwrap().succeeds().unwrap());
}
