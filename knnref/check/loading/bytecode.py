"""What compiled code mentions, which can be read without running it."""

from __future__ import annotations

import dis
import inspect
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

_NOT_THE_AUTHORS = (os.path.dirname(os.__file__), str(Path(__file__).parents[1]), "<frozen")
RECIPE = "<recipe>"  # The file name of the lines that the checker writes itself.
_CACHED = 4096  # Pieces of code: enough for a class's submissions.


class Mentions(NamedTuple):
    names: frozenset[str]  # The globals that it reads, in the bodies of its functions too.
    names_at_once: frozenset[str]  # Those that it reads before any of its functions is called.
    own_attributes: frozenset[str]  # What it reads from `self`.
    stores_attributes: bool
    words: frozenset[str]  # Every name and attribute.
    texts: frozenset[str]
    compared: frozenset[str]  # The texts that stand on the right of an `==`.
    integers: frozenset[int]


@lru_cache(maxsize=_CACHED)
def mentions(code: CodeType) -> Mentions:
    names = set()
    names_at_once = set()
    own_attributes = set()
    stores_attributes = False
    words = set()
    texts: set[str] = set()
    compared = set()
    integers: set[int] = set()
    for part in _nested(code):
        words.update([part.co_name, *part.co_names, *part.co_varnames])
        is_function = part.co_flags & inspect.CO_OPTIMIZED
        previous = ""
        for instruction in dis.get_instructions(part):
            operation, value = instruction.opname, instruction.argval
            if operation in ("LOAD_GLOBAL", "LOAD_NAME"):
                names.add(value)
                if not is_function:
                    names_at_once.add(value)
            elif operation == "LOAD_ATTR" and previous == "self":
                own_attributes.add(value)
            elif operation == "COMPARE_OP" and previous and previous in texts:
                compared.add(previous)
            elif operation == "STORE_ATTR":
                stores_attributes = True
            elif operation in ("LOAD_CONST", "LOAD_SMALL_INT"):
                constants = value if isinstance(value, (tuple, frozenset)) else [value]
                texts.update(text for text in constants if isinstance(text, str))
                integers.update(number for number in constants if type(number) is int)
            # One instruction may load two variables.
            last = value[-1] if value and isinstance(value, tuple) else value
            previous = last if isinstance(last, str) else ""
    return Mentions(
        frozenset(names),
        frozenset(names_at_once),
        frozenset(own_attributes),
        stores_attributes,
        frozenset(words),
        frozenset(texts),
        frozenset(compared),
        frozenset(integers),
    )


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def is_authors(file: str) -> bool:
    """Whether code from this file is the kNN's own, and not Python's, a library's or ours."""
    return not (file.startswith(_NOT_THE_AUTHORS) or "-packages" in file or file == RECIPE)
