"""What a query or a load may use."""

from __future__ import annotations

from dataclasses import dataclass, fields


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Limits for an engine or a query. One that is None stays as it was."""

    inferences: int | None = None
    fuel: int | None = None
    """All work, inside builtins and solvers too. It is the same on every run."""
    time: float | None = None
    """In seconds. The time between answers does not count."""
    memory: int | None = None
    """In bytes, for all that the engine holds."""
    output: int | None = None
    """The bytes that may be written."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None:
                continue
            kinds, wanted = ((int, float), "a number") if field.name == "time" else (int, "an int")
            if isinstance(value, bool) or not isinstance(value, kinds):
                raise TypeError(f"the limit {field.name} must be {wanted}, not `{type(value).__name__}`")
            if not 0 <= value < 2**64:
                raise ValueError(f"the limit {field.name} must be from 0 to 2**64 - 1, not {value}")
