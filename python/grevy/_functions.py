"""Checking a function that is to become a predicate."""

from __future__ import annotations

import inspect
from collections.abc import Callable


def count_inputs(function: Callable[..., object], inputs: int | None) -> int:
    """How many arguments the function is to be given: `inputs`, or else as many as it requires."""
    if not callable(function):
        raise TypeError(f"a predicate must be callable, and `{type(function).__name__}` is not")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("a predicate cannot be async")
    try:
        signature = inspect.signature(function)
    except ValueError:
        if inputs is None:
            raise TypeError("this function does not say what it takes: give inputs=") from None
        return inputs
    if inputs is None:
        parameters = signature.parameters.values()
        if any(it.kind == it.VAR_POSITIONAL for it in parameters):
            raise TypeError("this function takes any number of arguments: give inputs=")
        inputs = sum(it.kind < it.VAR_POSITIONAL and it.default is it.empty for it in parameters)
    try:
        # The engine refuses more arguments than this.
        signature.bind(*range(min(inputs, 1025)))
    except TypeError as error:
        raise TypeError(f"this function cannot be called with {inputs} inputs: {error}") from None
    return inputs
