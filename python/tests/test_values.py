import copy
import enum
import math
import pickle
import random
from fractions import Fraction

import pytest

import grevy
from grevy import Compound, Handle, String, Variable


def round_trip(engine, value):
    return engine.query("Out = _In", _In=value).first()["Out"]


def random_value(rng, depth):
    leaves = [
        lambda: rng.randint(-3, 3),
        lambda: rng.choice([1, -1]) * 2 ** rng.choice([31, 62, 63, 64, 127, 200]) + rng.randint(-1, 1),
        lambda: rng.uniform(-1e9, 1e9),
        lambda: Fraction(rng.randint(-(10**30), 10**30) * 2 + 1, 2 ** rng.randint(1, 90)),
        lambda: "".join(rng.choices("a B'\"\\\n\0é😀.", k=rng.choice([0, 1, 5, 80]))),
        lambda: String("".join(rng.choices('a"é ', k=rng.choice([0, 3, 80])))),
    ]
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(leaves)()
    parts = [random_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return parts if rng.random() < 0.5 else Compound(rng.choice(["f", "+", "A b", "{}"]), *parts)


@pytest.mark.parametrize("seed", range(5))
def test_random_values_come_back_as_they_went(engine, seed):
    rng = random.Random(seed)
    for _ in range(100):
        value = random_value(rng, 4)
        assert repr(round_trip(engine, value)) == repr(value)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Ann O'Neil", "'Ann O\\'Neil'"),
        ("X), halt, (Y", "'X), halt, (Y'"),
        (String("s"), '"s"'),
        (True, "true"),
        (-(2**64), "-18446744073709551616"),
        (2.0, "2.0"),
        (Fraction(-1, 3), "-1r3"),
        (Fraction(4, 2), "2"),
        ((1, ["a"]), "[1,[a]]"),
        (Compound("+", 1, Compound("*", 2, 3)), "1+2*3"),
        (enum.IntEnum("Level", ["LOW"]).LOW, "1"),
    ],
)
def test_prolog_sees_the_right_term(engine, value, text):
    assert engine.query("format(atom(Text), '~q', [_X])", _X=value).first()["Text"] == text


def test_numbers_of_any_size(engine):
    assert engine.query("X is _N * _N", _N=-(7**20000)).first()["X"] == 7**40000
    assert engine.query("X is _A + 1 rdiv 6", _A=Fraction(1, 3)).first()["X"] == Fraction(1, 2)
    assert round_trip(engine, math.inf) == math.inf
    assert math.isnan(round_trip(engine, math.nan))


@pytest.mark.parametrize("value", [None, {}, {1}, b"x", 1j, object(), [1, None], Compound("f", {})])
def test_a_value_with_no_term_names_its_variable(engine, value):
    with pytest.raises(TypeError, match="the value of Who"):
        engine.query("parent(Who, _)", Who=value)
    with pytest.raises(TypeError, match="the value of Who"):
        engine.assertz("seen(Who)", Who=value)


def test_text_that_is_not_unicode_is_refused(engine):
    with pytest.raises(UnicodeEncodeError):
        engine.query("atom(X)", X="\ud800")


def test_depth_is_no_limit(engine):
    deep = "end"
    for level in range(100_000):
        deep = Compound("s", deep) if level % 2 else [deep]
    back = round_trip(engine, deep)
    assert back == deep
    assert hash(back) == hash(deep)
    assert "..." in repr(back)
    assert str(back).startswith("s([s([")


def test_a_shared_part_is_one_object(engine):
    vast = "leaf"
    for _ in range(60):
        vast = Compound("f", vast, vast)
    back = round_trip(engine, vast)
    assert back.args[0] is back.args[1]
    assert back == vast
    assert len(repr(back)) < 10**6
    assert str(back).startswith("f(f(")


def test_cycles_go_both_ways(engine):
    answer = engine.query("X = f(X), L = [1, 2 | L], M = [M]").first()
    assert answer["X"].args[0] is answer["X"]
    assert answer["L"].args[1].args[1] is answer["L"]
    assert answer["M"][0] is answer["M"]
    assert engine.query("X = f(Y), X == Y, M = [N], M == N, L = [1, 2, 1 | _]", **answer).succeeds()


def test_a_partial_list_is_a_chain(engine):
    chain = engine.query("numlist(1, 50000, _L), append(_L, _, P)").first()["P"]
    for number in range(1, 50_001):
        assert (chain.name, chain.args[0]) == (".", number)
        chain = chain.args[1]
    assert isinstance(chain, Variable)


def test_variables_keep_their_identity(engine):
    answer = engine.query("X = f(A, _, A), Y = [A]").first()
    first, other, again = answer["X"].args
    assert first == again == answer["Y"][0] == answer["A"] != other
    assert engine.query("A == B", A=first, B=again).succeeds()
    assert engine.query("A == B", A=Variable("V"), B=Variable("V")).succeeds()
    assert not engine.query("A == B", A=Variable(), B=Variable()).succeeds()
    one, two = (it["X"] for it in engine.query("member(_, [1, 2]), var(X)"))
    assert not engine.query("A == B", A=one, B=two).succeeds()


def test_a_handle_is_its_object_and_cannot_be_forged(engine):
    mine, equal = {"hp": 3}, {"hp": 3}
    engine.assertz("seen(X)", X=Handle(mine))
    assert engine.query("seen(X)").first()["X"].value is mine
    assert engine.copy().query("seen(X)", X=Handle(mine)).succeeds()
    assert not engine.query("seen(X)", X=Handle(equal)).succeeds()
    assert not engine.query("seen(X), format(atom(A), '~w', [X]), seen(A)").succeeds()
    assert {Compound("f", Handle(mine))} == {Compound("f", Handle(mine))} != {Compound("f", Handle(equal))}


def test_values_and_errors_can_be_matched_copied_and_pickled(engine):
    answer = engine.query('dif(V, a), X = point(1, "s", V)').first()
    match answer["X"]:
        case Compound("point", (1, String() as text, Variable())):
            assert text == "s"
        case other:
            pytest.fail(repr(other))
    for again in copy.deepcopy(answer), pickle.loads(pickle.dumps(answer)):
        assert (again, again.residual_goals) == (answer, answer.residual_goals)
    with pytest.raises(grevy.PrologError) as caught:
        engine.query("X is 1 / 0").first()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.ball, error.diagnostic) == (
        str(caught.value),
        caught.value.ball,
        caught.value.diagnostic,
    )
