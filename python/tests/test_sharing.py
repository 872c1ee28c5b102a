"""Many queries on one engine: nested, interleaved, abandoned, and on several threads."""

import contextlib
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import grevy


def seen(engine):
    return [it["X"] for it in engine.query("seen(X)")]


def test_loops_nest(engine):
    found = [
        (a["A"], b["C"]) for a in engine.query("parent(A, B)") for b in engine.query("parent(B, C)", B=a["B"])
    ]
    assert found == [("tom", "ann")]


def test_endless_queries_interleave(engine):
    pairs = zip(engine.query("between(1, inf, N)"), engine.query("length(L, _)"), range(3), strict=False)
    assert [(a["N"], len(b["L"])) for a, b, _ in pairs] == [(1, 0), (2, 1), (3, 2)]


def test_a_loop_can_change_the_program_that_it_reads(engine):
    for answer in engine.query("parent(_, X)"):
        engine.assertz("parent(X, new)", X=answer["X"])
        engine.consult("seen(loaded).")
    assert len(engine.query("parent(_, new)").all()) == len(seen(engine)) == 3


def test_an_assumption_is_hidden_from_other_work(engine):
    for answer in engine.query("seen(X)", assume=["seen(a)", "seen(b)"]):
        assert "a" not in seen(engine)
        engine.assertz("seen(copy(X))", X=answer["X"])
    assert list(map(str, seen(engine))) == ["copy(a)", "copy(b)"]


@pytest.mark.parametrize(
    ("change", "read"),
    [
        ("assertz(seen(N))", "aggregate_all(max(X), seen(X), N)"),
        ("nb_setval(k, N)", "nb_getval(k, N)"),
        ("nb_getval(box, B), nb_setarg(1, B, N)", "nb_getval(box, box(N))"),
        ("flag(k, _, N)", "get_flag(k, N)"),
        ("recorda(k, N)", "once(recorded(k, N))"),
        ("op(N, xfx, k)", "current_op(N, xfx, k)"),
        ("create_prolog_flag(k, N, [])", "current_prolog_flag(k, N)"),
        ("functor(H, k, N), dynamic(k/N)", "aggregate_all(max(A), current_predicate(k/A), N)"),
        ("setenv(k, N)", "getenv(k, A), atom_number(A, N)"),
    ],
)
def test_every_kind_of_change_is_seen_and_none_is_lost_in_silence(change, read):
    engine = grevy.Engine(system_access=True)
    assert engine.query("nb_setval(box, box(0))").succeeds()
    for outer in engine.query(f"between(1, 3, N), {change}"):
        assert engine.query(read).first()["N"] == outer["N"]
    for outer in engine.query("between(4, 6, N)"):
        assert engine.query(change, N=outer["N"]).succeeds()
    assert engine.query(read).first()["N"] == 6

    writer = engine.query(f"between(7, 9, N), {change}")
    next(writer)
    engine.assertz("other(change)")
    with pytest.raises(grevy.StateError, match=r"all\(\)"):
        next(writer)
    assert engine.query(read).first()["N"] == 7
    assert engine.query("other(change)").succeeds()


@pytest.mark.parametrize(
    "goal",
    [
        "X #> 1, X #< 4, label([X])",
        "sat(A + B), labeling([A, B])",
        "aggregate_all(count, parent(_, _), _), setof(P, C^parent(P, C), _)",
        "list_to_assoc([a-1], _), with_output_to(atom(_), write(a)), sumlist([1], _)",
        "phrase(blanks, ` `), maplist([Y]>>(Y > 0), [1]), dif(_, a), freeze(_, true)",
        "path(tom, _), limit(1, distinct(member(_, [1]))), catch(atom_length(_, _), _, true), b_setval(v, 1)",
    ],
)
def test_the_first_use_of_a_library_or_a_table_is_no_change(engine, goal):
    engine.consult(":- use_module(library(clpfd)). :- table path/2. path(X, Y) :- parent(X, Y).")
    outer = engine.query(f"between(1, 2, _N), (_N == 1 -> true ; once(({goal})))")
    next(outer)
    engine.assertz("seen(a)")
    assert next(outer)


def test_dropping_tables_reaches_every_copy(engine):
    prices = [1]
    engine.register("lookup", lambda: prices[0])
    engine.consult(":- table price/1. price(P) :- lookup(P).")
    for price in 1, 2:
        prices[0] = price
        assert engine.query("abolish_all_tables").succeeds()
        for outer in engine.query("price(P), between(1, 2, _)"):
            assert outer["P"] == engine.query("price(P)").first()["P"] == price


def test_an_abandoned_query_holds_nothing_up_and_is_cleaned_up(engine):
    goal = "setup_call_cleanup(true, repeat, assertz(seen(N)))"
    query = engine.query(goal, N=1)
    next(query)
    assert seen(engine) == []
    del query
    with engine.query(goal, N=2) as query:
        next(query)
    with contextlib.suppress(ZeroDivisionError):
        for _ in engine.query(goal, N=3):
            raise ZeroDivisionError
    assert seen(engine) == [1, 2, 3]


@pytest.mark.parametrize("seed", range(10))
def test_any_interleaving_agrees_with_snapshots_of_a_list(engine, seed):
    rng, facts, open_queries = random.Random(seed), [], []
    for number in range(200):
        action = rng.randrange(6)
        if action == 0:
            engine.assertz("seen(N)", N=number)
            facts.append(number)
        elif action == 1 and facts:
            assert engine.query("retract(seen(N))", N=facts.pop(rng.randrange(len(facts)))).succeeds()
        elif action == 2:
            extra = [-1] * rng.randrange(2)
            query = engine.query("N = start ; seen(N)", assume=["seen(-1)"] if extra else None)
            assert next(query)["N"] == "start"
            open_queries.append((query, iter(facts + extra)))
        elif open_queries:
            index = rng.randrange(len(open_queries))
            query, expected = open_queries[index]
            assert next(query, {"N": None})["N"] == next(expected, None)
            if rng.random() < 0.2:
                del open_queries[index]
    assert seen(engine) == facts


def test_threads_that_share_an_engine_lose_no_update(engine):
    engine.assertz("seen(0)")

    def work(name):
        for _ in range(100):
            assert engine.query("retract(seen(N)), M is N + 1, assertz(seen(M))").succeeds()
            assert [it["C"] for it in engine.query("parent(tom, C)")] == ["bob", "liz"]
            assert [it["C"] for it in engine.query("parent(me, C)", assume=["parent(me, N)"], N=name)] == [
                name
            ]

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, "abcd"))
    assert seen(engine) == [400]


def test_a_function_can_wait_for_a_thread_that_needs_its_engine(engine):
    with ThreadPoolExecutor(1) as threads:
        engine.register("elsewhere", lambda: threads.submit(seen, engine).result(timeout=60))
        assert engine.query("assertz(seen(a)), elsewhere(X), assertz(seen(b))").first()["X"] == ["a"]
    assert seen(engine) == ["a", "b"]


def test_two_engines_can_call_each_other_from_two_threads():
    engines, both_inside = [grevy.Engine(), grevy.Engine()], threading.Barrier(2, timeout=60)

    def ask(index):
        both_inside.wait()
        return engines[index].query("X is N + 1", N=index).first()["X"]

    for engine in engines:
        engine.register("ask", ask)
    with ThreadPoolExecutor(2) as threads:
        found = threads.map(lambda index: engines[1 - index].query("ask(N, X)", N=index).first()["X"], [0, 1])
        assert list(found) == [1, 2]


@pytest.mark.parametrize("goal", ["repeat, fail", "sleep(1000)"])
def test_a_running_query_leaves_the_gil_free_and_can_be_cancelled(engine, goal):
    started = threading.Event()
    engine.register("started", started.set, outputs=0)
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(engine.query(f"started, {goal}", isolated=True).succeeds)
        assert started.wait(60)
        assert seen(engine) == []
        assert not running.done()
        engine.cancel()
        with pytest.raises(grevy.CancelledError):
            running.result(timeout=60)
    assert engine.query("true").succeeds()


def test_an_output_file_that_uses_the_engine_gets_an_error():
    class Nosy:
        def write(self, _):
            engine.assertz("seen(a)")

    engine = grevy.Engine(output=Nosy())
    with pytest.raises(grevy.StateError, match="running"):
        engine.query("writeln(a)").succeeds()
    assert engine.query("true").succeeds()
