"""The `grevy` command, as the wheel installs it."""

import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import grevy

COMMAND = Path(sysconfig.get_path("scripts")) / "grevy"
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and terminals")


def run(*words, text=""):
    done = subprocess.run([COMMAND, *words], input=text, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout


def with_default_interrupt():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_the_version_is_the_crate_s():
    manifest = (Path(__file__).parents[2] / "Cargo.toml").read_text()
    version = re.search(r'^version = "(.*)"', manifest, re.MULTILINE)[1]
    assert (grevy.__version__, run("--version")) == (version, (0, f"grevy {version}\n"))


@pytest.mark.parametrize(("goal", "status"), [("true", 0), ("fail", 1), ("throw(x)", 2), ("halt(42)", 42)])
def test_exit_statuses_and_unfinished_lines(goal, status):
    assert run("-g", f"write(é), {goal}", "-t", "halt") == (status, "é")


def test_it_has_the_lessons_and_reads_queries():
    assert "queens" in run("lesson")[1]
    assert "X = 2" in run(text="X is 1 + 1.\n")[1]


@needs_posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_goal_and_then_the_process(number):
    words = [COMMAND, "-g", "writeln(ready), flush_output, repeat, fail"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, preexec_fn=with_default_interrupt) as process:
        assert process.stdout.readline() == b"ready\n"
        process.send_signal(number)
        assert process.wait(60) == -number


@needs_posix
def test_ctrl_c_at_a_terminal_stops_the_query_and_keeps_the_repl(tmp_path):
    import pexpect

    environment = {**os.environ, "HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path), "TERM": "dumb"}
    repl = pexpect.spawn(str(COMMAND), env=environment, timeout=60, preexec_fn=with_default_interrupt)
    repl.expect_exact("?- ")
    repl.sendline("X is 6 * 7, writeln(X), repeat, fail.")
    repl.expect_exact("42")
    repl.sendintr()
    repl.expect_exact("?- ")
    repl.sendline("halt(5).")
    repl.expect(pexpect.EOF)
    assert repl.wait() == 5
