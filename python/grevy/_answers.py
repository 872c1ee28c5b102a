"""What a query gives: answers, proofs and failures.

A tree is a flat tuple in preorder, where each node has the index of its parent, so any depth can be printed,
compared and pickled.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal


class Answer(dict[str, Any]):
    """The value of each variable whose name does not start with `_`.

    It is true even if it has no variables, unless it is undefined.
    """

    residual_goals: tuple[Any, ...] = ()
    """The constraints that still hold on its variables."""
    is_undefined: bool = False
    """Whether it is neither true nor false under the well-founded semantics."""
    proof: Proof | None = None
    """Only for a query that is `explained`."""

    def __bool__(self) -> bool:
        return not self.is_undefined


@dataclass(frozen=True)
class Location:
    """Where a clause is written."""

    file: str
    line: int


@dataclass(frozen=True)
class ProofStep:
    parent: int | None
    kind: Literal["fact", "rule", "builtin", "table", "negation", "else", "omitted"]
    goal: Any
    """None if it is very large, or if the step stands for those that are left out."""
    text: str
    """The goal, shortened."""
    clause: Location | None
    is_assumed: bool


@dataclass(frozen=True)
class Proof:
    """Why an answer is true. It is true itself, and `str` gives the text of `why/1`."""

    steps: tuple[ProofStep, ...]
    text: str = field(repr=False)

    @property
    def facts(self) -> list[ProofStep]:
        """The steps that hold by a fact: the evidence that the answer rests on."""
        return [step for step in self.steps if step.kind == "fact"]

    def __bool__(self) -> Literal[True]:
        return True

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class FailureReason:
    parent: int | None
    kind: str
    """Such as `fails_at`, `mismatch`, `negated` or `no_clauses`."""
    goal: Any
    """The goal or the head that it is about, or None."""
    text: str
    """The reason as a sentence."""
    clause: Location | None
    is_assumed: bool
    is_dead_end: bool
    """Whether it is a goal that failed with no failed goal under it."""


@dataclass(frozen=True)
class Failure:
    """Why a goal has no answer. It is false itself, and `str` gives the text of `why_not/1`."""

    goal: Any
    reasons: tuple[FailureReason, ...]
    text: str = field(repr=False)

    @property
    def dead_ends(self) -> list[FailureReason]:
        """The goals that were missing. It is empty if that is the goal itself."""
        return [reason for reason in self.reasons if reason.is_dead_end]

    def __bool__(self) -> Literal[False]:
        return False

    def __str__(self) -> str:
        return self.text
