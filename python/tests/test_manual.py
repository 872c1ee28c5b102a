"""The examples of docs/python.md run in order, and print what their comment lines say."""

import doctest
import re
from pathlib import Path

import grevy


def test_the_examples_run_as_printed(capsys):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    blocks, names = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL), {}
    assert len(blocks) > 5
    for block in blocks:
        exec(block, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", block, re.MULTILINE), block


def test_the_package_s_own_example():
    assert doctest.testmod(grevy) == (0, 3)
