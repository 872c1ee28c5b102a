//! One request leaves nothing for the next, and is given no more than its host has meant.

use std::time::Duration;

use grevy::{Answers, Context, Engine, Error, Limits, Term};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::api::loaded;

const PROGRAM: &str = r#"
:- dynamic fact/1, counter/1.
:- table path/2.
:- nb_setval(kept, [1, 2]), flag(kept, _, 5), recorda(kept, a), op(700, xfx, likes).
fact(1). fact(2).
edge(a, b). edge(b, c).
path(X, Y) :- edge(X, Y) ; path(X, Z), edge(Z, Y).
:- path(a, _).
double(X, Y) :- Y is 2 * X.
grow(X) :- grow(f(X)).
hoard(N) :- atom_concat(hoarded, N, Atom), assertz(fact(Atom)), M is N + 1, hoard(M).
"#;

/// Goals that change something that a later query could see.
const CHANGES: &[&str] = &[
    "assertz(fact(3))",
    "asserta(fresh(1))",
    "retractall(fact(_))",
    "abolish(double/2)",
    "assertz(other:fact(9))",
    "dynamic(declared/1)",
    "assertz((append(_, _, _) :- fail))",
    "assertz(forall(_, _))",
    "det(edge/2)",
    "nb_setval(kept, changed)",
    "nb_setval(new, 1)",
    "nb_delete(kept)",
    "ignore((nb_current(kept, L), compound(L), nb_setarg(1, L, 7)))",
    "flag(kept, N, N + 1)",
    "gensym(name, _)",
    "recordz(kept, b)",
    "forall(recorded(kept, _, R), erase(R))",
    "set_prolog_flag(unknown, fail)",
    "set_prolog_flag(double_quotes, codes)",
    "set_prolog_flag(occurs_check, true)",
    "set_prolog_flag(iso, true)",
    "create_prolog_flag(mine, [1, 2], [])",
    "op(200, xfy, -)",
    "op(0, xfx, likes)",
    "op(700, xfx, fresh)",
    "char_conversion(a, b), set_prolog_flag(char_conversion, on)",
    "set_output(user_error)",
    "open_string(\"text\", S), set_stream(S, alias(mine)), set_input(S)",
    "setenv('GREVY_ISOLATED', yes)",
    "path(b, _)",
    "abolish_all_tables",
    "spy(double/2)",
    "leash(-all), trace",
    "debug(topic)",
    "set_random(seed(1))",
    "at_halt(writeln(bye))",
    "reset((shift(a), double(1, _)), _, K), assertz(fact(K))",
    "listen(ping, writeln(pong))",
    "assertz(system:term_expansion(old, new))",
    "set_test_options([load(never), silent(true)])",
    "trie_new(T), trie_insert(T, key, value)",
    "set_prolog_flag(float_zero_div, infinity), set_prolog_flag(stack_limit, 1500000)",
    "op(700, xfx, other:own), set_prolog_flag(other:unknown, fail)",
];

const ENDINGS: &[&str] =
    &["true", "fail", "throw(ball)", "halt", "repeat, fail", "length(_, 1000000)", "member(_, [1, 2])"];

/// Goals whose answers and counts show the state of an engine.
const PROBES: &[&str] = &[
    "fact(X)",
    "other:fact(X)",
    "setof(M:N/A, current_predicate(M:N/A), All)",
    "setof(M, current_module(M), All)",
    "double(2, X), append([a], [], Y), forall(true, true), edge(_, Z)",
    "nb_current(Name, Value)",
    "current_flag(Key), get_flag(Key, Value)",
    "recorded(Key, Value)",
    "current_prolog_flag(Flag, Value)",
    "setof(P-T-N, current_op(P, T, N), All)",
    "X = \"a\", Y is 10 - 3 - 2",
    r"\+ misspelt(x)",
    "_X = f(_X)",
    "msort([1, 2.0], Sorted)",
    "stream_property(_S, alias(Alias)), (current_output(_S) -> Use = out ; current_input(_S) -> Use = in ; Use = none)",
    "getenv('GREVY_ISOLATED', Value)",
    "path(a, X)",
    "path(b, X)",
    "tracing",
    "with_output_to(string(Text), debugging)",
    "debugging(topic)",
    "random(X)",
    "current_op(P, T, other:own)",
    "source_file(File)",
    "reset((shift(a), fact(_)), _, K)",
    "listening(Listener, Message, Goal)",
    "expand_term(old, Term)",
    r#"open_string(":- begin_tests(u). test(t). :- end_tests(u).", _S), load_files(u, [stream(_S)]), run_tests(all, [found(N)])"#,
    "trie_new(_T), trie_gen(_T, Key, _)",
    "halt",
];

fn engine(memory: usize) -> Engine {
    let mut engine = loaded(PROGRAM);
    engine.set_limits(Limits::default().memory(memory));
    engine.set_error_output(Traced);
    engine
}

thread_local!(static TRACED: std::cell::RefCell<Vec<u8>> = Default::default());

/// `user_error`, where the tracer writes.
struct Traced;

impl std::io::Write for Traced {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        TRACED.with_borrow_mut(|traced| traced.write(bytes))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn observed(engine: &mut Engine) -> Vec<String> {
    TRACED.take();

    let probe = |goal: &&str| {
        let mut query = engine.query(goal).unwrap();
        let mut text = format!("{goal}:");
        for answer in &mut query {
            match answer {
                Ok(answer) => text.extend(
                    answer
                        .bindings()
                        .filter(|(name, _)| !name.starts_with('_'))
                        .map(|(_, value)| format!(" {value}")),
                ),
                Err(error) => text += &error.to_string(),
            }
            text += ";";
        }
        format!("{text} {} {}", query.inferences(), String::from_utf8_lossy(&TRACED.take()))
    };
    PROBES.iter().map(probe).collect()
}

fn seeded() -> Engine {
    let mut engine = engine(2 << 20);
    engine.set_seed(7);
    engine
}

#[test]
fn a_random_isolated_query_or_failed_load_leaves_the_engine_as_a_fresh_one() {
    let fresh = observed(&mut seeded());
    let mut random = rand_pcg::Pcg64::seed_from_u64(15);
    for _ in 0..150 {
        let (mut engine, count) = (seeded(), random.random_range(1..6));
        let changes =
            CHANGES.sample(&mut random, count).map(|goal| format!(r"\+ \+ ignore(catch(({goal}), _, true))"));
        let goal =
            format!("{}, {}", changes.collect::<Vec<_>>().join(", "), ENDINGS.choose(&mut random).unwrap());
        engine.set_limits(Limits::default().memory(2 << 20).inferences(2000));
        if random.random_ratio(1, 3) {
            assert!(engine.consult_str(&format!("added. :- {goal}.\nbroken(")).is_err(), "{goal}");
        } else {
            engine.query(&goal).unwrap().isolated().next();
        }
        fresh
            .iter()
            .zip(observed(&mut engine))
            .for_each(|(fresh, now)| assert_eq!(*fresh, now, "after {goal}"));
    }
}

#[test]
fn the_probes_see_the_changes_of_a_query_that_is_not_isolated() {
    let fresh = observed(&mut seeded());
    let is_unseen = |goal: &&&str| {
        let mut engine = seeded();
        assert!(engine.query(goal).unwrap().succeeds().unwrap(), "{goal}");
        observed(&mut engine) == fresh
    };
    let unseen: Vec<_> = CHANGES.iter().filter(is_unseen).collect();
    assert!(unseen.is_empty(), "{unseen:#?}");
}

fn memory_used(engine: &mut Engine) -> usize {
    engine.query("statistics(heapused, Used)").unwrap().next().unwrap().unwrap().get("Used").unwrap()
}

/// `GREVY_REQUESTS` asks for another number of each kind.
#[test]
fn a_long_lived_engine_stays_level() {
    let requests = std::env::var("GREVY_REQUESTS").map_or(20_000, |number| number.parse().unwrap());
    for goal in [
        "atom_length(Name, _)",
        "Goal =.. [Name, 1], assertz(Goal), call(Goal)",
        "Goal =.. [Name, 1], catch((Goal, fail), _, true)",
        "assertz(Name:fact(1)), Name:fact(_)",
        "dynamic(Name/2), table(Name/1)",
        r"\+ path(Name, _)",
        "nb_setval(Name, Name), flag(Name, _, 1), recorda(Name, Name), create_prolog_flag(Name, Name, [])",
        "op(700, xfx, Name), spy(fact/1), open_string(Name, _)",
    ] {
        let mut engine = engine(2 << 20);
        let prepared = engine.prepare(goal).unwrap();
        for request in 0..requests {
            let outcome = engine.run(&prepared).bind("Name", format!("name_{request}")).isolated().succeeds();
            assert!(matches!(outcome, Ok(true)), "{goal}, request {request}: {outcome:?}");
        }
    }
}

#[test]
fn the_next_request_and_the_next_load_work_after_any_exhaustion() {
    let hogs = [
        "hoard(0)",
        "grow(a)",
        "findall(A, (between(1, inf, N), atom_concat(a, N, A)), _)",
        "between(1, inf, N), assertz(counter(N)), counter(N), fail",
        "between(1, inf, N), atom_concat(p, N, P), assertz(P), fail",
        "between(1, inf, N), atom_concat(p, N, P), dynamic(P/1), abolish(P/1), fail",
        "between(1, inf, N), path(N, _)",
        "between(1, inf, N), flag(N, _, N), fail",
        "between(1, inf, N), atom_concat(g, N, G), nb_setval(G, N), fail",
        "between(1, inf, N), atom_concat(f, N, F), create_prolog_flag(F, N, []), fail",
        "between(1, inf, N), atom_concat(o, N, O), op(700, xfx, O), fail",
        "repeat, open_string(text, _), fail",
    ];
    for (goal, is_isolated) in hogs.into_iter().flat_map(|goal| [(goal, true), (goal, false)]) {
        let mut engine = engine(2 << 20);
        let before = memory_used(&mut engine);
        let query = engine.query(goal).unwrap();
        let outcome = if is_isolated { query.isolated() } else { query }.succeeds();
        assert!(matches!(outcome, Err(Error::MemoryLimit)), "{goal}: {outcome:?}");
        assert!(!is_isolated || memory_used(&mut engine) < before + (64 << 10), "{goal}");
        let request = engine.query("assertz(new(1)), new(X), sumlist([X], 1)").unwrap().isolated().succeeds();
        assert!(matches!(request, Ok(true)), "{goal}, {is_isolated}: {request:?}");
        engine
            .consult_str("later(X) :- last([1, 2], X).")
            .unwrap_or_else(|error| panic!("{goal}, {is_isolated}: {error}"));
        assert!(holds(&mut engine, "later(2)"), "{goal}");
    }
}

#[test]
fn random_numbers_repeat_only_by_a_seed() {
    let draw = |engine: &mut Engine| {
        engine.query("random(X)").unwrap().isolated().next().unwrap().unwrap().get::<f64>("X").unwrap()
    };
    let mut engine = Engine::new();
    assert_ne!(draw(&mut engine.clone()), draw(&mut engine.clone()));
    assert!(engine.query("set_random(seed(1))").unwrap().isolated().succeeds().unwrap());
    assert_ne!(draw(&mut engine.clone()), draw(&mut engine.clone()));
    engine.set_seed(1);
    assert_eq!(draw(&mut engine.clone()), draw(&mut engine.clone()));
    assert_ne!(draw(&mut engine), draw(&mut engine));
}

fn holds(engine: &mut Engine, goal: &str) -> bool {
    engine.query(goal).unwrap().succeeds().unwrap()
}

#[test]
fn a_variable_that_passes_through_a_native_predicate_is_the_same_variable() {
    let mut engine = Engine::new();
    engine.register("swap", |left: Term, right: Term| (right, left)).unwrap();
    engine.register("item", |items: Vec<Term>| Answers::new(items)).unwrap();
    let lazily = |_: grevy::Uncopied| {
        let mut kept = None;
        Answers::from_fn(move |context: &mut Context| {
            Ok(Some(kept.get_or_insert_with(|| context.argument(0).unwrap().to_term()).clone()))
        })
    };
    engine.register("again", lazily).unwrap();
    let first = std::sync::OnceLock::new();
    engine.register("first_given", move |term: Term| first.get_or_init(|| term).clone()).unwrap();

    assert!(holds(&mut engine, "swap(f(X, Y), Y, A, B), A == Y, B == f(X, Y)"));
    assert!(holds(&mut engine, r"dif(X, a), swap(X, b, _, Y), \+ Y = a"));
    assert!(holds(
        &mut engine,
        "numlist(1, 99, _), length(L, 3), item(L, I), garbage_collect, nth1(3, L, Z), I == Z"
    ));
    assert!(holds(
        &mut engine,
        r"numlist(1, 99, _), length(L, 2), forall(limit(3, again(L, M)), (garbage_collect, M == L))"
    ));
    assert!(holds(&mut engine, r"first_given(X, A), first_given(Y, B), A == X, B \== X, B \== Y"));
}

#[test]
fn the_variables_of_two_answers_never_merge() {
    let mut engine = Engine::new();
    let answers: Vec<Term> = engine
        .query("member(_, [1, 2]), T = f(X, X, _)")
        .unwrap()
        .map(|answer| answer.unwrap().get("T").unwrap())
        .collect();
    assert_ne!(answers[0], answers[1]);
    let all = Term::list(answers.into_iter().chain([Term::variable("X")]));
    let check = "All = [f(a, A, b), f(c, C, d), e], A == a, C == c";
    assert!(engine.query(check).unwrap().bind("All", &all).succeeds().unwrap());
    let reread: Term = all.to_string().parse().unwrap();
    assert!(engine.query(check).unwrap().bind("All", reread).succeeds().unwrap());
}

#[test]
fn a_query_changes_only_the_limits_that_it_names() {
    let mut engine = Engine::new();
    engine.set_limits(Limits::default().memory(4 << 20).inferences(1000));
    let (minute, large) = (Limits::default().time(Duration::from_secs(60)), "length(_, 1000000)");
    assert!(matches!(engine.query(large).unwrap().limits(minute).succeeds(), Err(Error::MemoryLimit)));
    let more = Limits::default().memory(64 << 20);
    assert!(engine.query(large).unwrap().limits(more).limits(minute).succeeds().unwrap());
    assert!(matches!(
        engine.query("repeat, fail").unwrap().limits(more).succeeds(),
        Err(Error::InferenceLimit)
    ));
}

#[test]
fn a_program_raises_its_memory_limit_only_as_far_as_the_host_allows() {
    let (mut engine, small) = (Engine::new(), Limits::default().memory(4 << 20));
    let goal = "set_prolog_flag(stack_limit, 64000000), length(_, 1000000)";
    engine.set_limits(small);
    assert!(engine.query(goal).unwrap().succeeds().unwrap_err().to_string().contains("stack_limit"));
    engine.set_limits(small.memory_ceiling(64 << 20));
    assert!(
        engine.query(goal).unwrap().limits(small).succeeds().unwrap_err().to_string().contains("stack_limit")
    );
    assert!(engine.query(goal).unwrap().isolated().succeeds().unwrap());
    assert!(matches!(engine.query("length(_, 1000000)").unwrap().succeeds(), Err(Error::MemoryLimit)));
    let lower = "set_prolog_stack(global, limit(2 * 10**6)), length(_, 150000)";
    assert!(matches!(engine.query(lower).unwrap().succeeds(), Err(Error::MemoryLimit)));
}

#[test]
fn none_is_no_wildcard() {
    let (mut engine, nobody) = (loaded(":- dynamic admin/1. admin(ann)."), None::<&str>);
    let admin = Term::compound("admin", [nobody.into()]);
    engine.register("owner", move || (1, nobody)).unwrap();
    assert!(matches!(
        engine.query("admin(User)").unwrap().bind("User", nobody).succeeds(),
        Err(Error::NoneAsValue)
    ));
    assert!(matches!(engine.query("admin(bo)").unwrap().assume(&admin).succeeds(), Err(Error::NoneAsValue)));
    assert!(matches!(engine.query_term(&admin).succeeds(), Err(Error::NoneAsValue)));
    assert!(matches!(engine.assert(&admin), Err(Error::NoneAsValue)));
    assert!(matches!(engine.retract(&admin), Err(Error::NoneAsValue)));
    assert!(engine.query("owner(1, ann)").unwrap().succeeds().unwrap_err().to_string().contains("None"));
    assert!(engine.query("admin(User)").unwrap().bind("User", Some("ann")).succeeds().unwrap());
    assert!(engine.query("Row = [1, 2]").unwrap().bind("Row", [Some(1), None]).succeeds().unwrap());
}

#[test]
fn a_leaked_query_is_undone_and_undoes_nothing_later() {
    let mut engine = Engine::new();
    let leak = |engine: &mut Engine| {
        let mut query = engine.query("assertz(leaked)").unwrap().isolated();
        query.next().unwrap().unwrap();
        std::mem::forget(query);
    };
    leak(&mut engine);
    engine.consult_str("loaded.").unwrap();
    leak(&mut engine);
    engine.register("registered", || true).unwrap();
    assert!(holds(&mut engine, r"loaded, registered, \+ current_predicate(leaked/0)"));
}

#[test]
fn a_setting_after_the_start_is_an_error() {
    type Setting = fn(grevy::Query<'_>) -> grevy::Query<'_>;
    let settings: [(&str, Setting); 5] = [
        ("bind", |query| query.bind("X", 2)),
        ("limits", |query| query.limits(Limits::default())),
        ("isolated", |query| query.isolated()),
        ("assume", |query| query.assume("fact")),
        ("data", |query| query.data(1)),
    ];
    let mut engine = Engine::new();
    for (name, setting) in settings {
        let mut query = engine.query("member(X, [1, 2])").unwrap();
        query.next().unwrap().unwrap();
        let mut query = setting(query);
        assert!(matches!(query.next(), Some(Err(Error::AlreadyStarted(method))) if method == name));
        assert!(query.next().is_none());
    }
}

#[test]
fn a_cancellation_ends_one_query_even_if_it_comes_first() {
    let mut engine = Engine::new();
    let handle = engine.cancel_handle();
    handle.cancel();
    let prepared = engine.prepare("true").unwrap();
    assert!(matches!(engine.run(&prepared).succeeds(), Err(Error::Cancelled)));
    assert!(holds(&mut engine, "true"));
    handle.cancel();
    assert!(matches!(engine.consult_str("a."), Err(Error::Cancelled)));
    handle.cancel();
    handle.withdraw();
    let query = engine.query("true").unwrap();
    handle.cancel();
    drop(query);
    assert!(holds(&mut engine, "true"));
}
