import subprocess
import sys
import textwrap

import pytest

import grevy


@pytest.fixture
def engine():
    engine = grevy.Engine()
    engine.consult(":- dynamic parent/2, seen/1. parent(tom, bob). parent(tom, liz). parent(bob, ann).")
    return engine


@pytest.fixture
def start_script():
    """Starts Python code in a process of its own, which has `grevy` and an `engine`."""
    started = []

    def start(code):
        script = "import grevy\nengine = grevy.Engine()\n" + textwrap.dedent(code)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, "-u", "-c", script], **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
