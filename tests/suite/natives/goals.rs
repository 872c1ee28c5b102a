//! Native predicates that call goals.

use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use grevy::{Answers, Caller, Engine, Error, Limits, Progress, Result, Term, term};

use super::{Log, error_of, holds};

/// Up to `most` instances of `template`.
async fn some(caller: Caller, most: usize, template: Term, goal: Term) -> Result<Vec<Term>> {
    let (mut goal, mut found) = (caller.query("T = T, G").bind("T", template).bind("G", goal), Vec::new());
    while found.len() < most
        && let Some(answer) = goal.next().await
    {
        found.push(answer?.get("T")?);
    }
    Ok(found)
}

/// Natives that do what `once/1`, `call/1`, `findall/3` and `catch/3` do.
fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.register("some", some).unwrap();
    engine.register("first", |caller: Caller, goal: Term| caller.query_term(goal).succeeds()).unwrap();
    let each = |goal: Term| {
        Answers::from_async(|caller, mut sink| async move {
            let mut goal = caller.query_term(goal);
            while goal.next().await.transpose()?.is_some() {
                sink.give(()).await;
            }
            Ok(())
        })
    };
    engine.register("each", each).unwrap();
    let attempt = |caller: Caller, goal: Term| async move {
        match caller.query_term(goal).succeeds().await {
            Err(Error::Exception(exception)) => Ok(term!(raised({ exception.ball() }))),
            outcome => outcome.map(Term::from),
        }
    };
    engine.register("attempt", attempt).unwrap();
    engine
}

#[test]
fn answers_come_lazily_and_their_bindings_go() {
    let engine = &mut engine();
    holds(engine, "some(3, X, between(1, inf, X), [1, 2, 3]), var(X)");
    holds(engine, "some(9, X-Y, (member(X, [a, b]), some(2, Z, between(1, 5, Z), Y)), [a-[1, 2], b-[1, 2]])");
    holds(engine, "some(9, _, fail, []), some(9, X, (member(X, [a, b]), !), [a])");
    holds(engine, "findall(X, (member(X, [a, b]), first(!)), [a, b])");
}

#[test]
fn the_first_answer_keeps_its_bindings_and_leaves_no_choicepoint() {
    let engine = &mut engine();
    holds(engine, "call_cleanup(first(member(X, [a, b])), Done = yes), X-Done == a-yes, \\+ first(fail)");
    holds(engine, "dif(X, a), first(member(X, [a, b])), X == b");
    holds(engine, "X #> 1, first(X #< 3), X == 2");
}

#[test]
fn variables_stay_themselves_through_collections() {
    let engine = &mut engine();
    let later = |caller: Caller, kept: Term, goal: Term| async move {
        caller.query_term(goal).succeeds().await?;
        Ok(Answers::new([kept.clone(), term!(f({ kept }))]))
    };
    engine.register("later", later).unwrap();
    holds(engine, "set_prolog_flag('$self_check', collect)");
    holds(
        engine,
        "numlist(1, 50, _), some(2, X-Y, (member(X, [1, 2]), numlist(1, 9, _)), L), L == [1-Y, 2-Y]",
    );
    holds(engine, "numlist(1, 50, _), later(V, numlist(1, 9, _), R), R \\== V, R == f(V)");
    holds(engine, "findall(R, later(V, V = a, R), [a, f(a)])");
    holds(engine, "some(2, T, (T = f(_) ; T = f(_)), [A, B]), A \\== B");
}

#[test]
fn exceptions_come_to_the_native_and_can_go_on() {
    let engine = &mut engine();
    holds(engine, "attempt((X = 1, throw(oops)), raised(oops)), var(X)");
    holds(
        engine,
        "attempt(_, raised(error(instantiation_error, _))), attempt(1, raised(error(type_error(callable, 1), _)))",
    );
    holds(engine, "catch(some(9, X, (X = 1 ; throw(second)), _), Ball, true), Ball == second");
    holds(engine, "catch((each(true), throw(outside)), Ball, true), Ball == outside");
    assert!(error_of(engine, "first(nowhere)").to_string().contains("unknown procedure nowhere/0"));
    assert!(error_of(engine, "attempt(abort, _)").to_string().contains("abort"));
}

#[test]
fn no_native_can_catch_a_limit() {
    let engine = &mut engine();
    let log = Log::of(engine);
    let shared = log.clone();
    let stubborn = move |caller: Caller, goal: Term| {
        let guard = shared.on_drop("dropped");
        async move {
            let _guard = guard;
            while !matches!(caller.query_term(&goal).succeeds().await, Ok(true)) {}
        }
    };
    engine.register("stubborn", stubborn).unwrap();
    for goal in ["stubborn((repeat, fail))", "stubborn(atom(1))", "stubborn(throw(x))"] {
        let query = engine.query(goal).unwrap().limits(Limits::default().inferences(500));
        assert!(matches!(query.succeeds(), Err(Error::InferenceLimit)), "{goal}");
        assert_eq!(log.take(), "dropped");
    }
    holds(engine, "call_with_inference_limit(stubborn((repeat, fail)), 500, inference_limit_exceeded)");
    assert!(matches!(error_of(engine, "stubborn(halt(3))"), Error::Halt(3)));
    assert_eq!(log.take(), "dropped dropped");

    let cancel = engine.cancel_handle();
    let mut query = engine.query("stubborn(fail)").unwrap();
    assert!(matches!(query.step(100), Ok(Progress::Paused)));
    cancel.cancel();
    assert!(matches!(query.next(), Some(Err(Error::Cancelled))));
    assert_eq!(log.take(), "dropped");
}

#[test]
fn recursion_through_a_native_uses_the_engines_memory_and_not_the_stack() {
    let engine = &mut engine();
    engine
        .consult_str("down(0) :- !. down(N) :- M is N - 1, first(down(M)). keep(L) :- first(keep(L)).")
        .unwrap();
    holds(engine, "down(20000)");
    engine.set_limits(Limits::default().memory(4 << 20));
    assert!(matches!(error_of(engine, "down(-1)"), Error::MemoryLimit));
    let mut query = engine.query("numlist(1, 2000, L), keep(L)").unwrap();
    assert!(matches!(query.next(), Some(Err(Error::MemoryLimit))));
    assert!(query.inferences() < 4200, "each level's copy of the list counts");
    drop(query);
    holds(engine, "forall(between(1, 10000, _), first(true)), down(100)");
}

#[test]
fn a_goal_that_is_left_is_cleaned_up_once_and_at_once() {
    let engine = &mut engine();
    let log = Log::of(engine);
    engine.consult_str("open_goal :- call_cleanup(member(_, [1, 2, 3]), note(closed)).").unwrap();
    let panics = |caller: Caller| async move {
        let mut goal = caller.query("open_goal");
        assert!(goal.next().await.is_none(), "on purpose");
    };
    engine.register("panics", panics).unwrap();
    for goal in [
        "some(1, _, open_goal, _)",
        "first(open_goal)",
        "once(each(open_goal))",
        "\\+ (each(open_goal), fail)",
        "catch((each(open_goal), throw(x)), x, true)",
        "catch(panics, error(system_error, _), true)",
    ] {
        holds(engine, &format!("{goal}, note(after)"));
        assert_eq!(log.take(), "closed after", "{goal}");
    }
    holds(engine, "each(each(open_goal))");
    assert_eq!(log.take(), "closed");
}

#[test]
fn goals_nest_as_loops_do() {
    let engine = &mut engine();
    let pairs = |caller: Caller| async move {
        let (mut outer, mut pairs) = (caller.query("member(X, [1, 2])"), Vec::new());
        while let Some(answer) = outer.next().await {
            let x: i64 = answer?.get("X")?;
            let mut inner = caller.query_term(term!(between({ x }, 2, Y)));
            while let Some(answer) = inner.next().await {
                pairs.push((x, answer?.get::<i64>("Y")?));
            }
        }
        Ok(pairs)
    };
    engine.register("pairs", pairs).unwrap();
    holds(engine, "pairs([1-1, 1-2, 2-2])");
    let zipped = |caller: Caller| async move {
        let (mut older, mut newer) = (caller.query("between(1, 9, X)"), caller.query("repeat"));
        let _ = (older.next().await, newer.next().await);
        let second: i64 = older.next().await.unwrap()?.get("X")?;
        Ok((second, matches!(newer.next().await, Some(Err(Error::CallEnded)))))
    };
    engine.register("zipped", zipped).unwrap();
    holds(engine, "zipped(2, true)");
}

#[test]
fn mistakes_in_a_goal_are_errors_of_that_goal() {
    let engine = &mut engine();
    let mistakes = |caller: Caller| async move {
        assert!(matches!(caller.query("a(").once().await, Err(Error::Syntax(_))));
        assert!(matches!(caller.query("true").bind("X", 1).once().await, Err(Error::NoVariable(_))));
        assert!(matches!(caller.query("X = 1").bind("X", None::<i32>).once().await, Err(Error::NoneAsValue)));
        assert!(matches!(caller.query("X = X").bind("X", 1).bind("X", 2).succeeds().await, Ok(false)));
        let mut started = caller.query("between(1, 2, X)");
        started.next().await;
        assert!(matches!(started.bind("X", 2).next().await, Some(Err(Error::AlreadyStarted("bind")))));
        assert!(matches!(caller.with_context(|_| caller.with_context(|_| ())), Ok(Err(Error::CallEnded))));
    };
    engine.register("mistakes", mistakes).unwrap();
    holds(engine, "mistakes");
}

#[test]
fn a_caller_that_outlives_its_call_gives_errors() {
    let (mut engine, kept) = (Engine::new(), Arc::new(Mutex::new(Vec::new())));
    let (now, later) = (Arc::clone(&kept), Arc::clone(&kept));
    engine.register("now", move |caller: Caller| now.lock().unwrap().push(caller)).unwrap();
    let keep = move |caller: Caller| {
        later.lock().unwrap().push(caller);
        async {}
    };
    engine.register("later", keep).unwrap();
    holds(&mut engine, "now, later");
    assert_eq!(kept.lock().unwrap().len(), 2);
    for caller in kept.lock().unwrap().iter() {
        assert!(matches!(caller.with_context(|_| ()), Err(Error::CallEnded)));
        let polled = std::pin::pin!(caller.query("true").once())
            .poll(&mut std::task::Context::from_waker(Waker::noop()));
        assert!(matches!(polled, Poll::Ready(Err(Error::CallEnded))));
    }
}

#[test]
fn a_goal_runs_in_its_callers_module_and_may_use_tables() {
    let engine = &mut engine();
    engine
        .consult_reader("m", ":- module(m, [shown/1]). shown(X) :- first(own(X)). own(1).".as_bytes())
        .unwrap();
    engine.consult_str(":- table r/1, loop/0. r(1). r(2) :- r(1). loop :- first(loop).").unwrap();
    holds(engine, "shown(1), some(9, X, r(X), L), msort(L, [1, 2]), \\+ some(9, _, r(3), [_])");
    assert!(matches!(error_of(engine, "loop"), Error::Exception(_)));
    assert!(matches!(error_of(engine, "reset(first(shift(a)), a, _)"), Error::Exception(_)));
    holds(engine, "first(reset(shift(a), a, _)), reset((each(member(X, [1, 2])), shift(X)), 1, K), call(K)");
}

#[test]
fn a_predicate_of_any_arity_can_call_goals_and_say_which_answer_is_its_last() {
    let mut engine = Engine::new();
    let apply = |inputs: Vec<Term>| {
        Ok(Answers::from_async(|caller, mut sink| async move {
            for (position, closure) in inputs.iter().enumerate() {
                let answer = caller.query("call(C, X)").bind("C", closure).once().await?.unwrap();
                if position + 1 == inputs.len() {
                    caller.with_context(|context| context.mark_last_answer())?;
                }
                sink.give(vec![answer.get("X")?]).await;
            }
            Ok(())
        }))
    };
    engine.register_with_arity("apply_each", 2, 1, apply).unwrap();
    engine.register_with_arity("too_wide", 1, 2, apply).unwrap();
    holds(
        &mut engine,
        "findall(X-D, call_cleanup(apply_each(succ(1), succ(5), X), D = det), [2-A, 6-B]), var(A), B == det",
    );
    assert!(
        error_of(&mut engine, "too_wide(succ(1), _, _)").to_string().contains("one value for each output")
    );
}

/// A random goal, written with the natives and with the control predicates that they stand for.
fn random_goal(random: &mut impl FnMut(u64) -> u64, depth: u32) -> [String; 2] {
    let variable = ["X", "Y", "Z"][random(3) as usize];
    let choice = if depth == 0 { random(4) } else { 3 + random(9) };
    let [a, b] =
        [(); 2].map(|()| if choice > 3 { random_goal(random, depth - 1) } else { Default::default() });
    let (number, is_thrown) = (random(3), random(4) == 0);
    [0, 1].map(|way| {
        let (a, b) = (&a[way], &b[way]);
        match (choice, way) {
            (0, _) => format!("member({variable}, [0, 1, 2])"),
            (1, _) => format!("dif({variable}, {number})"),
            (2, _) if is_thrown => format!("throw({number})"),
            (2, _) => format!("{variable} = {number}"),
            (3, _) => format!("(note(a{number}) ; note(b{number}))"),
            (4 | 5, _) => format!("({a}, {b})"),
            (6, _) => format!("({a} ; {b})"),
            (7, _) => format!("catch({a}, {number}, {b})"),
            (8, 0) => format!("first({a})"),
            (8, _) => format!("once({a})"),
            (9 | 10, 0) => format!("each({a})"),
            (9 | 10, _) => format!("call({a})"),
            (_, 0) => format!("\\+ some(2, x, {a}, [])"),
            (_, _) => format!("\\+ findall(x, limit(2, {a}), [])"),
        }
    })
}

#[test]
fn random_goals_do_what_the_control_predicates_do() {
    let (mut engine, mut state) = (engine(), 1_u64);
    let log = Log::of(&mut engine);
    let mut random = |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) % bound
    };
    for round in 0..400 {
        if round == 360 {
            holds(&mut engine, "set_prolog_flag('$self_check', collect)");
        }
        let goals = random_goal(&mut random, 4);
        let [natives, controls] = goals.each_ref().map(|goal| {
            let show = "copy_term([X, Y, Z], L, _), numbervars(L, 0, _), note(L)";
            let mut query =
                engine.query(&format!("catch(({goal}, {show}, fail), Ball, note(Ball))")).unwrap();
            while let Progress::Paused = query.step(1 + round % 7).unwrap() {}
            log.take()
        });
        assert_eq!(natives, controls, "{}", goals[0]);
    }
}

#[test]
fn a_native_calls_nothing_for_a_sandboxed_program_that_it_could_not_call_itself() {
    let mut engine = engine();
    engine.consult_str("policy(deny).").unwrap();
    let options = grevy::SandboxOptions::default().allow(["first/1", "policy/1", "abolish/1"]);
    let mut sandbox = engine.sandbox_with(&options).unwrap();
    assert!(sandbox.query("first(policy(deny))").unwrap().succeeds().unwrap());
    for goal in ["first(atom_length(a, 1))", "first(system:atom_length(a, 1))", "first(abolish(policy/1))"] {
        let error = sandbox.query(goal).unwrap().succeeds().expect_err(goal);
        assert!(error.to_string().contains("permission"), "{goal}: {error}");
    }
}
