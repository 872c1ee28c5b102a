"""Garbage, signals and the end of the interpreter."""

import gc
import signal
import sys
import time
import weakref

import pytest

import grevy
from grevy import Handle


class Owner:
    def __init__(self):
        self.engine = grevy.Engine()

    def numbers(self):
        yield from range(10)

    def write(self, _):
        pass


def by_function(owner):
    owner.engine.register("numbers", owner.numbers)


def by_handle(owner):
    owner.engine.assertz("owner(X)", X=Handle(owner))
    owner.copy = owner.engine.copy()


def by_open_query(owner):
    by_function(owner)
    owner.query = owner.engine.query("numbers(_)", output=owner)
    next(owner.query)


def by_output(owner):
    owner.engine = grevy.Engine(output=owner)


@pytest.mark.parametrize("tie", [by_function, by_handle, by_open_query, by_output])
def test_a_cycle_through_an_engine_is_collected(tie):
    owner = Owner()
    tie(owner)
    gc.collect()
    assert owner.engine.query("true").succeeds()
    del owner
    gc.collect()
    assert not [it for it in gc.get_objects() if type(it) is Owner]


def test_a_function_that_has_been_replaced_is_let_go(engine):
    functions = weakref.WeakSet()
    for number in range(10):
        functions.add(function := lambda number=number: number)
        engine.register("own", function)
    assert (engine.query("own(N)").all(), len(functions)) == ([{"N": 9}], 1)


def test_a_copy_and_a_query_keep_what_they_need():
    owner = Owner()
    by_function(owner)
    by_handle(owner)
    query = owner.copy.query("owner(O), numbers(N), N > 8")
    del owner
    gc.collect()
    assert type(next(query)["O"].value) is Owner


@pytest.mark.parametrize("isolated", [True, False])
def test_the_objects_of_old_handles_are_let_go(engine, isolated):
    class Thing:
        pass

    alive = weakref.WeakSet()
    for _ in range(10_000):
        alive.add(thing := Thing())
        assert engine.query("nonvar(X)", X=Handle(thing), isolated=isolated).succeeds()
    assert len(alive) < (3 if isolated else 5000)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "work",
    [
        "engine.query('writeln(ready), repeat, catch(fail, _, true)').first()",
        "engine.query('writeln(ready), sleep(1000)').first()",
        "list(engine.query('writeln(ready), repeat'))",
        "engine.query('writeln(ready), repeat').all()",
        "engine.consult(':- writeln(ready), repeat, fail.')",
    ],
)
def test_ctrl_c_stops_the_work_and_keeps_the_engine(start_script, work):
    process = start_script(f"""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            {work}
        except KeyboardInterrupt:
            print(engine.query("X is 1 + 1").all())
    """)
    assert process.stdout.readline() == "ready\n"
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("[{'X': 2}]\n", "")


def test_the_interpreter_exits_with_queries_open_and_running(start_script):
    process = start_script("""
        import itertools, sys, threading
        engine.register("count", lambda: (n for n in itertools.count()))
        left = engine.query("setup_call_cleanup(true, count(_), (count(_), write('')))")
        next(left)
        for goal in "repeat, fail", "count(_), fail":
            own, started = engine.copy(), threading.Event()
            own.register("started", started.set, outputs=0)
            threading.Thread(target=own.query("started, " + goal).first, daemon=True).start()
            started.wait()
        sys.exit(7)
    """)
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 7
