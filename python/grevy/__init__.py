"""Grevy, a fast Prolog for embedding.

>>> engine = Engine()
>>> engine.consult("parent(tom, bob). parent(tom, liz).")
[]
>>> [answer["Child"] for answer in engine.query("parent(Who, Child)", Who="tom")]
['bob', 'liz']
"""

from grevy._answers import Answer, Failure, FailureReason, Location, Proof, ProofStep
from grevy._errors import (
    CancelledError,
    Diagnostic,
    Error,
    FileError,
    HaltError,
    LimitError,
    LoadError,
    PrologError,
    PrologSyntaxError,
    StateError,
    UndefinedError,
)
from grevy._grevy import VERSION, Engine, Query
from grevy._limits import Limits
from grevy._values import Compound, Handle, String, Variable

__version__ = VERSION

__all__ = [
    "Answer",
    "CancelledError",
    "Compound",
    "Diagnostic",
    "Engine",
    "Error",
    "Failure",
    "FailureReason",
    "FileError",
    "HaltError",
    "Handle",
    "LimitError",
    "Limits",
    "LoadError",
    "Location",
    "PrologError",
    "PrologSyntaxError",
    "Proof",
    "ProofStep",
    "Query",
    "StateError",
    "String",
    "UndefinedError",
    "Variable",
]

# Tracebacks and pickles then give each class the name that it is imported by.
for _name in __all__:
    if _name not in ("Engine", "Query"):
        globals()[_name].__module__ = __name__
