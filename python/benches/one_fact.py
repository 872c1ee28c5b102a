"""Times a query that one fact answers, in Grevy, pyswip and janus-swi.

The other two each embed SWI-Prolog, so every library has a process of its own. The processes take turns, and
the figure is the least CPU time of any turn. Each query is text with one value given and one taken, and the
value changes from query to query.
"""

from __future__ import annotations

import importlib.metadata
import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.connection import Connection

PEOPLE = [f"p{number}" for number in range(1000)]
FACTS = [f"parent({name}, child_of_{name})" for name in PEOPLE]
TURNS = 15
PASSES = 5

Ways = dict[str, Callable[[str], object]]


def with_grevy() -> Ways:
    import grevy

    engine = grevy.Engine()
    engine.consult("".join(f"{fact}.\n" for fact in FACTS))
    return {
        "first": lambda who: engine.query("parent(Who, Child)", Who=who).first()["Child"],
        "loop": lambda who: list(engine.query("parent(Who, Child)", Who=who)).pop()["Child"],
    }


def with_janus() -> Ways:
    import janus_swi as janus

    janus.consult("family", "".join(f"{fact}.\n" for fact in FACTS))
    return {
        "first": lambda who: janus.query_once("parent(Who, Child)", {"Who": who})["Child"],
        "loop": lambda who: list(janus.query("parent(Who, Child)", {"Who": who})).pop()["Child"],
        "apply_once": lambda who: janus.apply_once("user", "parent", who),
    }


def with_pyswip() -> Ways:
    from pyswip import Prolog

    for fact in FACTS:
        Prolog.assertz(fact)
    return {
        "first": lambda who: list(Prolog.query(f"parent({who}, Child)", maxresult=1)).pop()["Child"],
        "loop": lambda who: list(Prolog.query(f"parent({who}, Child)")).pop()["Child"],
    }


LIBRARIES = {"grevy": with_grevy, "janus-swi": with_janus, "pyswip": with_pyswip}


def serve(library: str, pipe: Connection) -> None:
    ways = LIBRARIES[library]()
    for ask in ways.values():
        assert [ask(name) for name in PEOPLE] == [f"child_of_{name}" for name in PEOPLE]
    while pipe.recv():
        seconds = {}
        for way, ask in ways.items():
            start = time.process_time()
            for name in PEOPLE * PASSES:
                ask(name)
            seconds[way] = (time.process_time() - start) / (len(PEOPLE) * PASSES)
        pipe.send(seconds)


def main() -> None:
    context, pipes = multiprocessing.get_context("spawn"), {}
    for library in LIBRARIES:
        pipes[library], theirs = context.Pipe()
        context.Process(target=serve, args=(library, theirs), daemon=True).start()
        theirs.close()
    best: dict[tuple[str, str], float] = {}
    for _ in range(TURNS):
        for library, pipe in pipes.items():
            pipe.send(True)
            for way, seconds in pipe.recv().items():
                best[library, way] = min(seconds, best.get((library, way), seconds))
    for pipe in pipes.values():
        pipe.send(False)
    print(f"{'library':20}{'way':12}{'µs':>8}{'to Grevy':>10}")
    for (library, way), seconds in best.items():
        name, own = (
            f"{library} {importlib.metadata.version(library)}",
            best.get(("grevy", way), best["grevy", "first"]),
        )
        print(f"{name:20}{way:12}{seconds * 1e6:8.2f}{seconds / own:10.2f}")


if __name__ == "__main__":
    main()
