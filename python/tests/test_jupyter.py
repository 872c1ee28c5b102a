"""The kernel, started by Jupyter from the specification that the wheel installs."""

from xml.etree import ElementTree

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(kernel_name="grevy")
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel()


def execute(client, code, on_output=lambda: None, **options):
    """The reply to a cell, and its text."""
    texts = []

    def note(message):
        if message["msg_type"] == "stream":
            texts.append(message["content"]["text"])
            on_output()

    reply = client.execute_interactive(code, output_hook=note, timeout=120, **options)
    return reply["content"], "".join(texts)


def test_a_notebook_runs(tmp_path):
    (tmp_path / "more.pl").write_text("parent(bob, ann).")
    cells = [
        ":- dynamic parent/2.\nparent(tom, bob).\nparent(tom, liz).\n:- consult(more).",
        "?- parent(tom, Child).",
        "old(X) :- parent(X, _).\n?- old(bob).\n?- old(ann).",
        "?- tree(old(Who)).",
        "%%compare N=10,100\n?- numlist(1, N, _).\nforall(between(1, N, _), true).",
        "%%answers 12\n?- between(1, inf, N).",
        "half(N, H) :-\n    H is N / 2.\n?- half(ten, _).",
        "?- sleep(0.05), writeln(awake), halt.",
        "%%compare N\ntrue.",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(
        notebook, kernel_name="grevy", timeout=120, allow_errors=True, resources=resources
    ).execute()
    nbformat.validate(notebook)
    outputs = [cell.outputs for cell in notebook.cells]
    texts = ["".join(it.get("text", "") for it in own) for own in outputs]

    assert texts[:3] == ["", "Child = bob ;\nChild = liz.\n", "?- old(bob).\ntrue.\n?- old(ann).\nfalse.\n"]
    for own, words in (outputs[3], "parent(Who"), (outputs[4], "as N grows"):
        [picture] = [it.data["image/svg+xml"] for it in own if it.output_type == "display_data"]
        assert words in "".join(ElementTree.fromstring(picture).itertext())
    assert "N = 12" in texts[5]
    assert "N = 13" not in texts[5]
    [error] = [it for it in outputs[6] if it.output_type == "error"]
    assert (error.ename, "cell 6:2:5" in "\n".join(error.traceback)) == ("type_error", True)
    assert texts[7].startswith("awake\n")
    assert outputs[8][0].ename == "usage"


def test_running_a_cell_again_replaces_its_clauses(kernel):
    _, client = kernel
    for code in ":- dynamic pet/1. pet(cat). gone.", ":- dynamic pet/1. pet(dog).":
        content = {"code": code, "silent": False}
        client.shell_channel.send(client.session.msg("execute_request", content, metadata={"cellId": "pets"}))
        assert client.get_shell_msg(timeout=120)["content"]["status"] == "ok"
    assert execute(client, "?- pet(X), \\+ current_predicate(gone/0).")[1] == "X = dog.\n"


@pytest.mark.parametrize("goal", ["repeat, fail", "sleep(1000)", "repeat, write(x), fail"])
def test_an_interrupt_stops_the_cell_and_keeps_the_program(kernel, goal):
    manager, client = kernel
    interrupts = iter([manager.interrupt_kernel])
    cell = f"kept. ?- writeln(ready), {goal}. ?- Late is 6 * 7."
    reply, text = execute(client, cell, lambda: next(interrupts, lambda: None)())
    assert (reply["status"], reply["ename"], "Late = 42" in text) == ("error", "cancelled", False)
    assert execute(client, "?- kept.")[1] == "true.\n"


def test_a_program_can_ask_for_input(kernel):
    _, client = kernel
    assert (
        execute(client, "?- read(X).", allow_stdin=True, stdin_hook=lambda _: client.input("ann."))[1]
        == "X = ann.\n"
    )
    assert execute(client, "?- read(X).", allow_stdin=False)[1] == "X = end_of_file.\n"


def test_completion_help_and_unfinished_cells(kernel):
    _, client = kernel
    execute(client, "numbat(1).")
    found = client.complete("?- X = é😀, numb(", cursor_pos=15, reply=True, timeout=60)["content"]
    assert {"numbat", "number_codes"} <= set(found["matches"])
    assert (found["cursor_start"], found["cursor_end"]) == (11, 15)
    shown = client.inspect("?- length(", cursor_pos=10, reply=True, timeout=60)["content"]["data"][
        "text/plain"
    ]
    assert shown.startswith("length(?List, ?Length)")
    for code, status in ("a :- b", "incomplete"), ("a. ?- b.", "complete"):
        client.is_complete(code)
        assert client.get_shell_msg(timeout=60)["content"]["status"] == status
