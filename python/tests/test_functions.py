import itertools

import pytest

import grevy
from grevy import Compound, Handle


def test_results_by_the_number_of_outputs(engine):
    engine.register("even", lambda n: n % 2 == 0, outputs=0)
    engine.register("age", {"ann": 31}.get, inputs=1)
    engine.register("split", divmod, outputs=2)
    assert engine.query("between(1, 4, N), even(N)").all() == [{"N": 2}, {"N": 4}]
    assert engine.query("member(P, [bo, ann]), age(P, A)").all() == [{"P": "ann", "A": 31}]
    assert engine.query("split(7, 2, Q, R), \\+ split(7, 2, 3, 0)").all() == [{"Q": 3, "R": 1}]
    engine.register("even", lambda n: True, outputs=0)
    assert engine.query("even(1)").succeeds()


@pytest.mark.parametrize(("outputs", "result"), [(0, 1), (0, "yes"), (1, {}), (2, (1,)), (2, "ab")])
def test_a_wrong_result_is_an_error(engine, outputs, result):
    engine.register("wrong", lambda: result, outputs=outputs)
    with pytest.raises(grevy.PrologError) as caught:
        engine.query("length(A, N), G =.. [wrong | A], G", N=outputs).first()
    assert isinstance(caught.value.__cause__, TypeError)


def test_what_cannot_be_a_predicate_is_refused(engine):
    async def waits():
        pass

    for function, options in (waits, {}), (3, {}), (lambda *all: 1, {}), (lambda a: 1, {"inputs": 2}):
        with pytest.raises(TypeError):
            engine.register("p", function, **options)
    with pytest.raises(grevy.PrologError):
        engine.register("atom", lambda: 1)


def test_a_generator_is_lazy_and_is_closed_when_it_is_cut(engine):
    log = []

    def count(start):
        try:
            for number in itertools.count(start):
                log.append(number)
                yield number
        finally:
            log.append("closed")

    engine.register("count", count)
    engine.register("note", log.append, outputs=0)
    assert engine.query("count(1, N), N > 1, !, note(after)").succeeds()
    for _ in engine.query("count(7, _)"):
        break
    assert log == [1, 2, "closed", "after", 7, "closed"]


def test_a_variable_and_a_handle_go_back_as_themselves(engine):
    engine.register("twice", lambda term: iter([[term], Compound("f", term)]))
    assert len(engine.query("twice(g(X), T), garbage_collect, term_variables(T, [Y]), X == Y").all()) == 2
    engine.register("new_stack", lambda: Handle([]))
    engine.register("push", lambda stack, item: stack.value.append(item), outputs=0)
    assert engine.query("new_stack(S), forall(between(1, 3, N), push(S, N))").first()["S"].value == [1, 2, 3]


def test_an_exception_is_a_ball_and_then_the_cause(engine):
    engine.register("inverse", lambda n: 1 / n)
    engine.consult("go :-\n    inverse(0, _).", name="go.pl")
    assert (
        engine.query("catch(go, error(python_error(Name, _), _), true)").first()["Name"]
        == "ZeroDivisionError"
    )
    with pytest.raises(grevy.PrologError, match="ZeroDivisionError") as caught:
        engine.query("go").first()
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert caught.value.__cause__.__traceback__ is not None
    assert (caught.value.diagnostic.file, caught.value.diagnostic.line) == ("go.pl", 2)

    with pytest.raises(grevy.PrologError) as caught:
        engine.query("catch(go, _, throw(other))").first()
    assert caught.value.__cause__ is None
    with pytest.raises(grevy.LoadError) as caught:
        engine.consult(":- go.")
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_function_can_throw_any_ball(engine):
    def refuse(reason):
        raise grevy.PrologError(Compound("refused", reason))

    engine.register("refuse", refuse, outputs=0)
    assert engine.query("catch(refuse(late), refused(Why), true)").first()["Why"] == "late"


@pytest.mark.parametrize("kind", [KeyboardInterrupt, SystemExit])
def test_prolog_cannot_catch_what_ends_a_program(engine, kind):
    def leave():
        raise kind

    engine.register("leave", leave, outputs=0)
    with pytest.raises(kind):
        engine.query("repeat, catch(leave, _, true), fail").first()
    assert engine.query("true").succeeds()


def test_a_function_can_query_its_own_engine_and_sees_what_its_caller_does(engine):
    engine.register("child", lambda who: (it["C"] for it in engine.query("parent(W, C)", W=who)))
    goal = "child(ann, A), assertz(parent(A, zoe)), child(A, B)"
    assert engine.query(goal, assume=["parent(ann, eve)"]).all() == [{"A": "eve", "B": "zoe"}]
    assert engine.query("child(tom, A), child(A, B)").all() == [{"A": "bob", "B": "ann"}]
    engine.consult("seen(early). :- child(bob, C), assertz(seen(C)).")
    assert engine.query("seen(X)").all() == [{"X": "early"}, {"X": "ann"}]


def test_a_function_can_go_on_with_an_older_query(engine):
    numbers = engine.query("between(1, inf, N)")
    next(numbers)
    engine.register("ticket", lambda: next(numbers)["N"])
    assert engine.query("ticket(A), assertz(seen(A)), ticket(B)").all() == [{"A": 2, "B": 3}]


def test_recursion_through_python_works_and_is_bounded(engine):
    engine.register(
        "factorial", lambda n: n * engine.query("factorial(N, F)", N=n - 1).first()["F"] if n else 1
    )
    assert engine.query("factorial(10, F)").first()["F"] == 3628800
    with pytest.raises(grevy.PrologError) as caught:
        engine.query("factorial(-1, _)").first()
    cause = caught.value
    while cause.__cause__:
        cause = cause.__cause__
    assert isinstance(cause, RecursionError)


@pytest.mark.parametrize(
    "change",
    [
        lambda engine: engine.assertz("seen(a)"),
        lambda engine: engine.consult("seen(a)."),
        lambda engine: engine.query("assertz(seen(a))").succeeds(),
    ],
)
def test_a_function_cannot_change_its_caller_unseen(engine, change):
    engine.register("change", lambda: change(engine), outputs=0)
    with pytest.raises(grevy.PrologError) as caught:
        engine.query("change").first()
    assert isinstance(caught.value.__cause__, grevy.StateError)
    assert not engine.query("seen(_)").succeeds()


def test_a_query_cannot_be_run_from_inside_itself(engine):
    engine.register("again", lambda: next(query), outputs=0)
    query = engine.query("again")
    with pytest.raises(grevy.PrologError, match="already running"):
        next(query)
