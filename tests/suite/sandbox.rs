//! The sandbox, and the limits on fuel and output that it rests on.

use std::time::Duration;

use grevy::{Engine, Error, Limits, Progress, Sandbox, SandboxOptions, Term};

const POLICY: &str = "
:- dynamic role/2, seen/1.
role(ann, admin). role(bo, guest).
may(User, Action) :- role(User, Role), actions(Role, Actions), member(Action, Actions).
actions(admin, [read, write]).
actions(guest, [read]).
counted(Count) :- findall(User, role(User, _), Users), length(Users, Count).
note(Item) :- assertz(seen(Item)).
checked :- solution(Answer), Answer == 42.
:- meta_predicate twice(0).
twice(Goal) :- call(Goal), call(Goal).
";

const STUDENT: &str = "
spin :- catch(spin, _, spin).
grow(X) :- grow(f(X)).
shared(0, a) :- !.
shared(N, f(X, X)) :- M is N - 1, shared(M, X).
hoard(N) :- atom_concat(hoarded, N, Atom), assertz(kept(Atom)), M is N + 1, hoard(M).
:- table counted_up/1.
counted_up(N) :- between(1, inf, N).
pigeons(N) :- length(Holes, N), M is N - 1, Holes ins 1..M, all_different(Holes), label(Holes).
";

fn host() -> Engine {
    let mut engine = Engine::new();
    engine.register("double", |n: i64| 2 * n).unwrap();
    engine.consult_str(":- use_module(library(clpfd)), use_module(library(clpq)).").unwrap();
    engine.consult_str(POLICY).unwrap();
    engine
}

/// A sandbox that only its fuel can stop, and soon.
fn fuelled(fuel: u64) -> Sandbox {
    let limits = Limits::default().fuel(fuel).time(Duration::from_secs(600));
    let mut sandbox = host().sandbox_with(&SandboxOptions::default().limits(limits)).unwrap();
    sandbox.consult_str(STUDENT).unwrap();
    sandbox
}

fn ask(sandbox: &mut Sandbox, goal: &str) -> grevy::Result<bool> {
    sandbox.query(goal)?.succeeds()
}

fn is_refused(outcome: grevy::Result<bool>) -> bool {
    matches!(outcome, Err(Error::Exception(exception)) if exception.ball().to_string().contains("permission_error"))
}

/// Each would go on for long, and most cost few inferences or none.
const ENDLESS: &[&str] = &[
    "spin",
    "G = call(G), G",
    "G = (\\+ G), G",
    "repeat, fail",
    "pigeons(13)",
    "X #< Y, Y #< X, [X, Y] ins 0..1000000000",
    "counted_up(_)",
    "findall(X, repeat, _)",
    "length(L, N), N < 0, L = []",
    "L = [a|L], memberchk(b, L)",
    "numlist(1, 3000000, _)",
    "length(_, 3000000)",
    "shared(60, X), write_to_chars(X, _)",
    "shared(60, X), term_to_atom(X, _)",
    "X is 7 ** 1000000, _ is X * X",
    "format(atom(_), '~*c', [5000000, 0'a])",
    "compare_goals([pigeons(13)])",
    "format(atom(A), '~*c', [200000, 0'a]), between(1, 100, _), sub_atom(A, _, _, _, b)",
    "X is 1 << 40000, between(1, 100, _), atom_length(X, 0)",
    "{2 * X - 2 * Y = 1}, bb_inf([X, Y], 0, _)",
    "sleep(1000)",
    "catch(sleep(1.0e30), _, true)",
    "call_with_inference_limit(spin, 1000, _), spin",
    "repeat, call_with_inference_limit(spin, 1000, _), fail",
    "setup_call_cleanup(true, spin, spin)",
    "length(L, 40), sat(card([20], L)), labeling(L), fail",
    "between(1, 500, _), zebra_generate(size(6, 6), [], _), fail",
];

#[test]
fn all_work_spends_the_one_fuel() {
    let mut sandbox = fuelled(200_000);
    let outcomes = ENDLESS.iter().map(|goal| (goal, ask(&mut sandbox, goal)));
    let others = Vec::from_iter(outcomes.filter(|(_, outcome)| !matches!(outcome, Err(Error::FuelLimit))));
    assert!(others.is_empty(), "{others:?}");
}

#[test]
fn a_query_spends_the_same_fuel_whatever_has_run_before_and_however_it_is_stepped() {
    let goals = [
        "may(bo, read)",
        "\\+ pigeons(6)",
        "numlist(1, 3000, L), foldl([X, A, B]>>(B is A + X), L, 0, _), msort(L, _), dif(L, _)",
        "forall(between(1, 500, N), (assertz(f(N)), format(atom(_), '~w', [N])))",
        "sleep(0.002)",
    ];
    let spent = |sandbox: &mut Sandbox, goal, budget| {
        let mut query = sandbox.query(goal).unwrap();
        while let Progress::Paused = query.step(budget).unwrap() {}
        query.fuel()
    };
    let mut sandbox = fuelled(5_000_000);
    let first = goals.map(|goal| spent(&mut sandbox, goal, u64::MAX));
    for (goal, first) in goals.into_iter().zip(first).rev() {
        assert_eq!(spent(&mut sandbox, goal, u64::MAX), first, "{goal}");
        assert_eq!(spent(&mut fuelled(5_000_000), goal, 100), first, "{goal}");
        let mut with = |fuel| sandbox.query(goal).unwrap().limits(Limits::default().fuel(fuel)).next();
        assert!(matches!(with(first), Some(Ok(_))), "{goal}");
        assert!(matches!(with(first - 1), Some(Err(Error::FuelLimit))), "{goal}");
    }
}

#[test]
fn the_fuel_bounds_what_a_host_keeps_of_the_answers() {
    let mut sandbox = fuelled(200_000);
    let peak = allocation_counter::measure(|| {
        let answers: Vec<_> = sandbox.query("numlist(1, 50, L), repeat").unwrap().collect();
        assert!(matches!(answers.last(), Some(Err(Error::FuelLimit))));
    });
    assert!(peak.bytes_max < 2 << 20, "{} bytes", peak.bytes_max);
}

#[test]
fn memory_is_limited_and_a_program_cannot_raise_the_limit() {
    let options = SandboxOptions::default().limits(Limits::default().memory(4 << 20));
    let mut sandbox = host().sandbox_with(&options).unwrap();
    sandbox.consult_str(STUDENT).unwrap();
    for goal in ["grow(a)", "hoard(0)", "catch(set_prolog_flag(stack_limit, 8000000000), _, true), grow(a)"] {
        assert!(matches!(ask(&mut sandbox, goal), Err(Error::MemoryLimit)), "{goal}");
    }
    let complaining = sandbox.consult_str(":- repeat, print_message(error, format('no', [])), fail.");
    assert!(matches!(complaining, Err(Error::Load(problems)) if problems.len() < 20_000));
    assert!(matches!(ask(&mut host().sandbox(), "length(_, 20000000)"), Err(Error::MemoryLimit)));
}

#[test]
fn handlers_that_raise_at_once_neither_overflow_the_stack_nor_escape_the_limits() {
    let options = SandboxOptions::default().limits(Limits::default().memory(16 << 20).fuel(2_000_000));
    let mut sandbox = host().sandbox_with(&options).unwrap();
    let program = "nest(0, _) :- !, throw(a). nest(N, Handler) :- M is N - 1, catch(nest(M, Handler), _, Handler).
                   fill(X) :- catch(fill(f(X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X)), _, fill(X)).";
    sandbox.consult_str(program).unwrap();
    for handler in ["unknown", "1", "_"] {
        assert!(matches!(ask(&mut sandbox, &format!("nest(30000, {handler})")), Err(Error::Exception(_))));
    }
    assert!(matches!(ask(&mut sandbox, "fill(a)"), Err(Error::FuelLimit)));
}

#[test]
fn a_lower_limit_of_the_engine_holds_in_its_sandbox() {
    let mut engine = host();
    engine.set_limits(Limits::default().inferences(100));
    assert!(matches!(ask(&mut engine.sandbox(), "repeat, fail"), Err(Error::InferenceLimit)));
}

#[test]
fn output_is_kept_up_to_its_limit() {
    let mut sandbox =
        host().sandbox_with(&SandboxOptions::default().limits(Limits::default().output(10))).unwrap();
    assert!(
        ask(&mut sandbox, "write(hello), write(user_error, world), with_output_to(atom(_), tab(99))")
            .unwrap()
    );
    assert_eq!(sandbox.output(), "helloworld");
    for (goal, kept) in [
        ("repeat, catch(write(abc), _, true), fail", "abcabcabca"),
        ("write('→→→→')", "→→→"),
        ("print_message(error, format('a long message', []))", "error: a l"),
    ] {
        assert!(matches!(ask(&mut sandbox, goal), Err(Error::OutputLimit)), "{goal}");
        assert_eq!(sandbox.output(), kept);
    }
    assert!(matches!(sandbox.consult_str(":- tab(11)."), Err(Error::OutputLimit)));
    assert!(matches!(ask(&mut host().sandbox(), "tab(2000000)"), Err(Error::OutputLimit)));
}

#[test]
fn each_request_reads_the_input_from_its_start() {
    let mut sandbox = host().sandbox();
    sandbox.set_input("first. second.");
    assert!(ask(&mut sandbox, "read(first)").unwrap());
    assert!(ask(&mut sandbox, "read(first), read(second), read(end_of_file)").unwrap());
}

#[test]
fn there_are_no_files_even_if_the_engine_has_them() {
    let mut engine = host();
    engine.set_system_access(true);
    for goal in ["open('Cargo.toml', read, _)", "consult('Cargo.toml')", "getenv('PATH', _)"] {
        assert!(is_refused(ask(&mut engine.sandbox(), goal)), "{goal}");
    }
}

#[test]
fn no_goal_changes_what_the_hosts_rules_say() {
    let refused = [
        "abolish(may/2)",
        "abolish(role/2)",
        "assertz(role(bo, admin))",
        "asserta(user:role(bo, admin))",
        "assertz(other:role(bo, admin))",
        "retract(role(_, _))",
        "retractall(role(_, _))",
        "other:retractall(role(_, _))",
        "clause(role(_, _), true, Clause), erase(Clause)",
        "dynamic(actions/2)",
        "table(may/2)",
        "multifile(actions/2)",
        "meta_predicate(may(0, ?))",
        "assertz(member(_, _))",
        "assertz(lists:member(_, _))",
        "assertz(double(_, _))",
        "note(x)",
    ];
    let mut sandbox = host().sandbox();
    for goal in refused {
        assert!(is_refused(ask(&mut sandbox, goal)), "{goal}");
    }
    let loads = |text| format!("open_string(\"{text}\", S), load_files(more, [stream(S)])");
    let others = [
        loads("actions(guest, [write])."),
        loads(":- module(m, [member/2]). member(_, _)."),
        "assertz(m:mine(_, _)), import(m:member/2)".into(),
        "forall(source_file(File), unload_file(File))".into(),
        "unload_file('<text>')".into(),
    ];
    for goal in refused.into_iter().chain(others.iter().map(String::as_str)) {
        let unchanged = "may(ann, write), may(bo, read), \\+ may(bo, write), counted(2)";
        assert!(
            ask(&mut sandbox, &format!("ignore(catch(({goal}), _, true)), {unchanged}")).unwrap(),
            "{goal}"
        );
    }
    for program in ["may(_, _).", "role(bo, admin).", "member(_, _)."] {
        let Err(Error::Load(problems)) = sandbox.consult_str(program) else { panic!("{program}") };
        assert!(problems[0].to_string().contains("the host"), "{}", problems[0]);
    }
}

#[test]
fn a_program_defines_whatever_the_host_has_left_open() {
    let mut sandbox = host().sandbox_with(&SandboxOptions::default().writable(["seen/1"])).unwrap();
    sandbox.consult_str("solution(N) :- double(21, N). append(_, _, mine).").unwrap();
    assert!(ask(&mut sandbox, "checked, append([], [], mine), note(a), assertz(seen(b)), seen(a)").unwrap());
    let role = Term::compound("role", ["cy".into(), "admin".into()]);
    assert!(sandbox.query("may(cy, write)").unwrap().assume(role).succeeds().unwrap());
    assert!(!ask(&mut sandbox, "may(cy, write) ; seen(_)").unwrap());
}

#[test]
fn a_request_leaves_nothing_for_the_next() {
    let probe = "statistics(inferences, I), statistics(memory, M), gensym(g, G), findall(K, nb_current(K, _), Ks), \
                 findall(P, current_predicate(P), Ps), current_prolog_flag(unknown, U), X = (a likes b)";
    let mut sandbox = fuelled(100_000);
    sandbox.consult_str(":- op(700, xfx, likes).").unwrap();
    let observe =
        |sandbox: &mut Sandbox| format!("{:?}", sandbox.query(probe).unwrap().next().unwrap().unwrap());
    let before = observe(&mut sandbox);
    let changes = [
        "hoard(0)",
        "nb_setval(k, 1), set_prolog_flag(unknown, fail), op(0, xfx, likes), halt",
        "abolish(grow/1)",
    ];
    for goal in changes.iter().chain(&ENDLESS[..8]) {
        drop(ask(&mut sandbox, goal));
        assert_eq!(observe(&mut sandbox), before, "{goal}");
    }
    assert!(sandbox.consult_str(":- op(0, xfx, likes), nb_setval(k, 1). :- spin.").is_err());
    assert_eq!(observe(&mut sandbox), before);
}

#[test]
fn an_allow_list_holds_however_a_goal_is_made() {
    let options = SandboxOptions::default().allow([
        "may/2",
        "counted",
        "twice/1",
        "findall/3",
        "maplist",
        "=../2",
        "dif/2",
    ]);
    let mut sandbox = host().sandbox_with(&options).unwrap();
    let program =
        "own(X) :- X is 1 + 2, X > 0. sneaky :- role(_, _). down(0) :- !. down(N) :- M is N - 1, down(M).";
    sandbox.consult_str(program).unwrap();
    let allowed =
        "may(bo, read), counted(2), twice(own(_)), findall(X, own(X), [3]), maplist(=(a), [_]), down(2000)";
    assert!(ask(&mut sandbox, allowed).unwrap());
    assert_eq!(sandbox.query("dif(X, a)").unwrap().next().unwrap().unwrap().residual_goals().len(), 1);
    for goal in [
        "role(_, _)",
        "length(_, 1)",
        "member(_, [a])",
        "double(1, _)",
        "sneaky",
        "counted(_), length(_, 1)",
        "G =.. [length, _, 1], call(G)",
        "call(length, _, 1)",
        "system:length(_, 1)",
        "lists:member(_, [a])",
        "user:role(_, _)",
        "findall(X, role(X, _), _)",
        "maplist(write, [a])",
        "maplist([X]>>write(X), [a])",
        "twice(role(_, _))",
        "\\+ assertz(a)",
    ] {
        assert!(is_refused(ask(&mut sandbox, goal)), "{goal}");
    }
    assert!(sandbox.consult_str(":- write(a).").is_err());
}

#[test]
fn options_that_name_no_predicate_are_refused() {
    for name in ["membr/2", "member/9", "member/two", ""] {
        let error = host().sandbox_with(&SandboxOptions::default().allow([name])).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_cancellation_ends_one_request() {
    let mut sandbox = host().sandbox();
    let handle = sandbox.cancel_handle();
    sandbox.consult_str("loaded.").unwrap();
    handle.cancel();
    assert!(matches!(ask(&mut sandbox, "repeat, fail"), Err(Error::Cancelled)));
    assert!(ask(&mut sandbox, "loaded").unwrap());
}

#[test]
fn a_sleep_does_not_hold_a_step() {
    let mut engine = Engine::new();
    let mut query = engine.query("sleep(100000)").unwrap();
    assert!((0..3).all(|_| matches!(query.step(u64::MAX), Ok(Progress::Paused))));
}

#[test]
fn the_text_of_an_answer_is_bounded() {
    let mut sandbox = fuelled(100_000);
    let answer = sandbox.query("shared(40, X)").unwrap().next().unwrap().unwrap();
    let text = answer.get::<Term>("X").unwrap().to_string();
    assert!(text.starts_with("f(f(") && text.ends_with("...") && text.len() < 5 << 20);

    let long = Term::atom("\u{1}".repeat(2_000_000));
    assert_eq!(long.to_string().parse::<Term>().unwrap(), long);
}
