"""The exceptions, and the diagnostics that give their places."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from grevy import _grevy


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning with its place. Lines and columns count from 1."""

    severity: Literal["error", "warning"]
    kind: str
    """Such as `syntax` or `unknown_procedure`. Tell diagnostics apart by this, since messages may change."""
    message: str
    notes: tuple[str, ...]
    hint: str | None
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str = field(repr=False)
    """All of it as the command prints it, with an excerpt of the source."""

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """The base of Grevy's exceptions. Each ends its query or its load, and leaves the engine usable."""

    diagnostic: Diagnostic | None = None
    """The place, if there is one."""

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""


class PrologError(Error):
    """A ball that nothing caught. A registered function raises one to throw that ball."""

    def __init__(self, ball: Any, message: str | None = None) -> None:
        super().__init__(ball, message)
        self.ball = ball

    def __str__(self) -> str:
        return str(self.args[1] or f"unhandled exception: {_grevy.write_term(self.ball)}")


class PrologSyntaxError(Error):
    """The text of a goal or a clause is not a term."""


class LoadError(Error):
    """A program has errors, so none of it was loaded."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(message, diagnostics)
        self.diagnostics = list(diagnostics)
        """Its errors and warnings, in order."""


class LimitError(Error):
    """A limit was passed."""

    def __init__(
        self, message: str, limit: Literal["inferences", "fuel", "time", "memory", "output"]
    ) -> None:
        super().__init__(message, limit)
        self.limit = limit


class HaltError(Error):
    """The program called `halt/1`."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status


class CancelledError(Error):
    """`Engine.cancel` has stopped the work."""


class UndefinedError(Error):
    """A query that was to be true or false has only undefined answers."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class StateError(Error):
    """An engine or a query cannot do this now."""
