"""The terms that have no type among Python's own."""

from __future__ import annotations

import itertools
import reprlib
from typing import Any, Generic, TypeVar

from grevy import _grevy

T = TypeVar("T")

_serials = itertools.count()


class String(str):
    """A Prolog string, as double quotes make. A plain `str` is an atom."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


class Variable:
    """An unbound variable.

    Those that you make are the same if their names are. One with no name, or one from an answer, is the same
    only as itself.
    """

    __slots__ = ("_key", "_name")

    def __init__(self, name: str = "_") -> None:
        if not isinstance(name, str):
            raise TypeError(f"the name of a Variable must be a str, not `{type(name).__name__}`")
        self._name = name
        self._key = f"_#{next(_serials)}" if name == "_" else name

    @classmethod
    def _fresh(cls, name: str) -> Variable:
        variable = cls()
        variable._name = name
        return variable

    @property
    def name(self) -> str:
        return self._name

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Variable) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"Variable({self._name!r})"

    def __str__(self) -> str:
        return self._name


class Handle(Generic[T]):
    """Any object as a term. A program can pass it on and assert it, and it unifies only with itself."""

    __slots__ = ("_value",)
    __match_args__ = ("value",)

    def __init__(self, value: T) -> None:
        self._value = value

    @property
    def value(self) -> T:
        return self._value

    def __eq__(self, other: object) -> bool:
        return self._value is other._value if isinstance(other, Handle) else NotImplemented

    def __hash__(self) -> int:
        return id(self._value)

    def __repr__(self) -> str:
        return f"Handle({self._value!r})"


class Compound:
    """A name with arguments, such as `Compound("age", "ann", 31)`.

    Two are equal if they are identical as terms, and `str` writes one as `writeq/1` does.
    """

    __slots__ = ("args", "name")
    __match_args__ = ("name", "args")

    name: str
    args: tuple[Any, ...]

    def __init__(self, name: str, /, *args: object) -> None:
        if not isinstance(name, str):
            raise TypeError(f"the name of a Compound must be a str, not `{type(name).__name__}`")
        self.name = name
        self.args = args

    def __eq__(self, other: object) -> bool:
        return _grevy.are_identical(self, other) if isinstance(other, Compound) else NotImplemented

    def __hash__(self) -> int:
        return _grevy.hash_term(self)

    def __str__(self) -> str:
        return _grevy.write_term(self)

    def __repr__(self) -> str:
        return _BoundedRepr().repr(self)


class _BoundedRepr(reprlib.Repr):
    """Ends soon on a term that is deep, cyclic, or vast when it is written out."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 20
        self.maxlist = self.maxtuple = self.maxstring = self.maxlong = self.maxother = 1000
        self.parts_left = 10_000

    def repr1(self, x: Any, level: int) -> str:
        self.parts_left -= 1
        level = level if self.parts_left > 0 else 0
        if not isinstance(x, Compound):
            return super().repr1(x, level)
        shown = x.args[: self.maxtuple] if level > 0 else ()
        parts = [repr(x.name), *(self.repr1(part, level - 1) for part in shown)]
        return f"Compound({', '.join(parts)}{', ...' if len(shown) < len(x.args) else ''})"
