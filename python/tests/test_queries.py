import io
import itertools

import pytest

import grevy
from grevy import Compound, Limits, Variable


def test_answers_are_found_one_at_a_time(engine):
    query = engine.query("between(1, inf, N), assertz(seen(N))")
    assert not engine.query("seen(_)").succeeds()
    assert list(itertools.islice(query, 2)) == [{"N": 1}, {"N": 2}]
    assert engine.query("seen(N)").all() == [{"N": 1}, {"N": 2}]
    query.close()
    assert list(query) == []


def test_an_answer_is_true_unless_it_is_undefined(engine):
    engine.consult(":- table liar/0. liar :- tnot(liar).")
    assert engine.query("parent(tom, bob)").first()
    assert engine.query("parent(bob, tom)").first() is None
    assert not engine.query("liar").first()
    with pytest.raises(grevy.UndefinedError):
        engine.query("liar").succeeds()


def test_mistakes_that_would_pass_for_results_are_refused(engine):
    query = engine.query("parent(tom, _)")
    with pytest.raises(TypeError, match="succeeds"):
        bool(query)
    assert query.succeeds()
    for method in query.succeeds, query.first, query.all, query.why:
        with pytest.raises(grevy.StateError):
            method()
    with pytest.raises(TypeError, match="`Woh`"):
        engine.query("parent(Who, _)", Woh="tom")
    with pytest.raises(TypeError, match="`isolate`"):
        engine.query("true", isolate=True)
    with pytest.raises(TypeError, match="list of clauses"):
        engine.query("true", assume="seen(a)")
    with pytest.warns(RuntimeWarning, match="never run"):
        engine.query("assertz(seen(a))")


def test_a_goal_or_a_clause_can_be_a_compound(engine):
    engine.assertz(Compound("parent", "ann", Variable("Child")), Child="eve")
    goal = Compound("parent", Variable("Who"), Variable("Child"))
    assert engine.query(goal, Who="ann").all() == [{"Who": "ann", "Child": "eve"}]
    assert engine.retract(Compound("parent", "tom", Variable())) == 2


def test_text_is_read_with_the_operators_and_flags_of_the_moment(engine):
    assert engine.query('X = "a"').first()["X"] == grevy.String("a")
    assert engine.query("set_prolog_flag(double_quotes, codes), op(700, xfx, likes)").succeeds()
    assert engine.query('X = "a"').first()["X"] == [97]
    engine.assertz("Who likes Y :- parent(Who, Y)", Who="bob")
    assert engine.query("X likes Y").all() == [{"X": "bob", "Y": "ann"}]


def test_isolation_and_assumptions_leave_nothing(engine):
    assert engine.query("retract(parent(bob, _)), nb_setval(k, 1)", isolated=True).succeeds()
    assert engine.query("parent(ann, C)", assume=["parent(ann, Kid)"], Kid="eve").all() == [{"C": "eve"}]
    assert len(engine.query("parent(_, _)").all()) == 3
    assert not engine.query("nb_current(k, _)").succeeds()


def test_counts(engine):
    query = engine.query("msort([b, a], Sorted), length(Sorted, N)")
    assert (query.inferences, query.first()["N"], query.inferences) == (0, 2, 2)
    spent = []
    for size in 1000, 1000, 100_000:
        query = engine.sandbox().query("numlist(1, N, _)", N=size)
        assert query.succeeds()
        spent.append(query.fuel)
    assert 0 < spent[0] == spent[1] < spent[2]


@pytest.mark.parametrize(
    ("limit", "value", "goal"),
    [
        ("inferences", 1000, "repeat, fail"),
        ("fuel", 1000, "G = call(G), G"),
        ("time", 0.05, "sleep(60)"),
        ("memory", 4 << 20, "numlist(1, 10000000, L)"),
        ("output", 100, "repeat, write(x), fail"),
    ],
)
def test_each_limit_of_a_query_or_an_engine(engine, limit, value, goal):
    limits = Limits(**{limit: value})
    for query in engine.query(goal, limits=limits), grevy.Engine(limits=limits).query(goal):
        with pytest.raises(grevy.LimitError) as caught:
            query.succeeds()
        assert caught.value.limit == limit
    assert engine.query("numlist(1, 5000, _)").succeeds()


def test_a_limit_is_checked():
    for wrong in {"time": -1}, {"time": float("nan")}, {"fuel": 2**64}:
        with pytest.raises(ValueError, match=next(iter(wrong))):
            Limits(**wrong)
    with pytest.raises(TypeError, match="memory"):
        Limits(memory="1G")
    with pytest.raises(TypeError, match="Limits"):
        grevy.Engine(limits={"time": 1})


def test_a_sandbox_keeps_the_host_and_later_requests_safe(engine):
    engine.register("double", lambda n: 2 * n)
    sandbox = engine.sandbox(limits=Limits(fuel=100_000))
    sandbox.consult(":- dynamic mine/1. kids(N) :- aggregate_all(count, parent(tom, _), M), double(M, N).")
    assert sandbox.query("kids(N), assertz(mine(N))").all() == [{"N": 4}]
    assert not sandbox.query("mine(_)").succeeds()
    assert sandbox.query("parent(ann, eve)", assume=["parent(ann, eve)"]).why()
    for goal in "retract(parent(tom, _))", "open('/', read, _)":
        with pytest.raises(grevy.PrologError) as caught:
            sandbox.copy().query(goal).succeeds()
        assert caught.value.diagnostic.kind == "permission_error"
    with pytest.raises(grevy.LimitError):
        sandbox.query("repeat, fail").succeeds()
    assert not engine.query("current_predicate(kids/1)").succeeds()

    strict = engine.sandbox(allow=["member/2"], writable=["seen/1"])
    assert strict.query("member(_, [1])").succeeds()
    with pytest.raises(grevy.PrologError):
        strict.query("double(1, _)").succeeds()
    with pytest.raises(grevy.Error, match="membr"):
        engine.sandbox(allow=["membr/2"])


def test_errors_have_their_places(engine):
    engine.consult("half(N, Half) :-\n    Half is N / 2.", name="half.pl")
    with pytest.raises(grevy.PrologError) as caught:
        engine.query("half(ten, _)").first()
    place = caught.value.diagnostic
    assert str(caught.value.ball.args[0]) == "type_error(evaluable,ten/0)"
    assert (place.kind, place.file, place.line, place.column) == ("type_error", "half.pl", 2, 5)
    assert "half.pl:2:5" in str(caught.value)

    for _ in "read", "remembered":
        with pytest.raises(grevy.PrologError, match="did you mean parent/2") as caught:
            engine.query("true, parnet(_, _)").first()
        assert (caught.value.diagnostic.file, caught.value.diagnostic.end_column) == ("<query>", 19)
    with pytest.raises(grevy.PrologSyntaxError) as caught:
        engine.query("parent(tom bob)")
    assert caught.value.diagnostic.column == 12
    with pytest.raises(grevy.HaltError) as caught:
        engine.query("halt(3)").first()
    assert caught.value.status == 3


def test_a_load_is_all_or_nothing(engine, tmp_path):
    with pytest.raises(grevy.LoadError) as caught:
        engine.consult("seen(X).\nseen(b")
    assert [(it.severity, it.line) for it in caught.value.diagnostics] == [("warning", 1), ("error", 2)]
    assert not engine.query("seen(_)").succeeds()

    path = tmp_path / "é.pl"
    with pytest.raises(grevy.FileError, match=r"é\.pl"):
        engine.consult_file(path)
    for text in "price(3).", "price(4). lost(X).":
        path.write_text(text)
        warnings = engine.consult_file(path)
    assert [it.kind for it in warnings] == ["singleton"]
    assert engine.query("price(P)").all() == [{"P": 4}]


def test_engines_and_copies_are_independent(engine):
    other = engine.copy()
    other.assertz("seen(a)")
    assert not engine.query("seen(_)").succeeds()
    with pytest.raises(grevy.PrologError):
        grevy.Engine().query("parent(_, _)").succeeds()


def test_options_of_an_engine(tmp_path):
    def draw(seed):
        engine, goal = grevy.Engine(seed=seed), "between(1, 2, _), X is random(2 ** 60)"
        return [it["X"] for outer in engine.query(goal) for it in [outer, *engine.query(goal)]]

    assert draw(1) == draw(1) != draw(2)
    assert len(set(draw(1))) == 6
    assert grevy.Engine(iso=True).query('X = "a"').first()["X"] == [97]
    path = str(tmp_path / "log")
    with pytest.raises(grevy.PrologError):
        grevy.Engine().query("open(F, write, _)", F=path).succeeds()
    engine = grevy.Engine(system_access=True)
    assert engine.query("open(F, write, _, [alias(log)])", F=path).succeeds()
    for _ in engine.query("between(1, 2, _)"):
        assert engine.query("true").succeeds()
    assert engine.query("write(log, kept)").succeeds()
    engine.flush()
    assert (tmp_path / "log").read_text() == "kept"


def test_output_keeps_its_order_with_print(engine, capsys):
    engine.register("say", lambda text: print(text, end=""), outputs=0)
    for _ in engine.query("member(X, [a, b]), write(X), say(-), write(user_error, X), write(é)"):
        print("!")
    assert capsys.readouterr() == ("a-é!\nb-é!\n", "ab")


def test_streams_can_be_any_text_files():
    output, own = io.StringIO(), io.StringIO()
    engine = grevy.Engine(input=io.StringIO("first.\nsecond.\n"), output=output)
    assert engine.query("read(X), write(X), forall(between(1, 9000, _), write(😀))").succeeds()
    assert engine.query("read(X), write(X), read(end_of_file)", output=own).succeeds()
    assert (output.getvalue(), own.getvalue()) == ("first" + "😀" * 9000, "second")
    output.close()
    with pytest.raises(ValueError, match="closed file"):
        engine.query("repeat, catch(writeln(x), _, true), fail").succeeds()


POLICY = """:- dynamic member_of/2.
:- table within/2.
within(A, B) :- member_of(A, B).
within(A, C) :- within(A, B), member_of(B, C).
member_of(editors, staff).
"""


def test_why_gives_a_proof_or_a_failure(engine):
    engine.consult(POLICY, name="policy.pl")
    proof = engine.query("within(U, staff)", U="ann", assume=["member_of(U, editors)"]).why()
    assert proof
    assert [(it.goal, it.is_assumed, it.clause) for it in proof.facts] == [
        (Compound("member_of", "ann", "editors"), True, None),
        (Compound("member_of", "editors", "staff"), False, grevy.Location("policy.pl", 5)),
    ]
    failure = engine.query("within(editors, admins)").why()
    assert not failure
    assert Compound("member_of", "staff", "admins") in [it.goal for it in failure.dead_ends]
    assert str(failure).startswith("within(editors, admins) fails\n")


def test_each_answer_of_an_explained_query_has_its_proof(engine):
    for answer in engine.query("parent(tom, C)").explained():
        assert [it.goal.args[1] for it in answer.proof.steps] == [answer["C"]]
    engine.register("known", lambda name: name == "ann", outputs=0)
    engine.consult(":- table user/1. user(U) :- known(U).")
    assert [it.kind for it in engine.query("user(ann)").why().steps] == ["table"]
    proof = engine.query("user(ann)").explained(repeat_functions=True).why()
    assert [it.kind for it in proof.steps] == ["rule", "builtin"]
