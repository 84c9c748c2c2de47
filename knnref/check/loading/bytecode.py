"""What compiled code mentions, which can be read without running it."""

from __future__ import annotations

import dis
import inspect
import os
from functools import lru_cache
from pathlib import Path
from types import CodeType

_NOT_THE_AUTHORS = (os.path.dirname(os.__file__), str(Path(__file__).parents[1]), "<frozen")
RECIPE = "<recipe>"  # The file name of the lines that the checker writes itself.
_CACHED = 4096  # Pieces of code: enough for a class's submissions.


class Mentions:
    def __init__(self) -> None:
        self.names: set[str] = set()  # The globals that it reads, in its functions too.
        self.names_at_once: set[str] = set()  # Those that it reads before any function is called.
        self.attributes: set[tuple[str, str]] = set()  # Those that it reads, after their owners.
        self.stored_attributes: set[str] = set()
        self.words: set[str] = set()  # Every name and attribute.
        self.used_locals: set[str] = set()
        self.texts: set[str] = set()
        self.compared: set[str] = set()  # The texts that stand on the right of an `==`.
        self.integers: set[int] = set()
        self.compared_integers: set[int] = set()

    @property
    def own_attributes(self) -> set[str]:
        return {attribute for owner, attribute in self.attributes if owner == "self"}

    def include(self, other: Mentions) -> None:
        for kind, found in vars(other).items():
            getattr(self, kind).update(found)

    def read(self, code: CodeType) -> None:
        self.words.update([code.co_name, *code.co_names, *code.co_varnames])
        is_function = code.co_flags & inspect.CO_OPTIMIZED
        previous = ""
        last: object = None
        for instruction in dis.get_instructions(code):
            operation, value = instruction.opname, instruction.argval
            if operation in ("LOAD_GLOBAL", "LOAD_NAME"):
                self.names.add(value)
                if not is_function:
                    self.names_at_once.add(value)
            elif operation == "LOAD_ATTR":
                self.attributes.add((previous, value))
            elif operation == "COMPARE_OP" and previous and previous in code.co_consts:
                self.compared.add(previous)
            elif operation == "COMPARE_OP" and value == "==" and type(last) is int:
                self.compared_integers.add(last)
            elif "FAST" in operation or "DEREF" in operation:
                self.used_locals.update(value if isinstance(value, tuple) else [value])
            elif operation == "STORE_ATTR":
                self.stored_attributes.add(value)
            elif operation in ("LOAD_CONST", "LOAD_SMALL_INT"):
                constants = value if isinstance(value, (tuple, frozenset)) else [value]
                self.texts.update(text for text in constants if isinstance(text, str))
                self.integers.update(number for number in constants if type(number) is int)
            # One instruction may load two variables.
            last = value[-1] if value and isinstance(value, tuple) else value
            previous = last if isinstance(last, str) else ""
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self.read(constant)


@lru_cache(maxsize=_CACHED)
def mentions(code: CodeType) -> Mentions:
    found = Mentions()
    found.read(code)
    return found


def is_authors(file: str) -> bool:
    """Whether code from this file is the kNN's own, and not Python's, a library's or ours."""
    return not (file.startswith(_NOT_THE_AUTHORS) or "-packages" in file or file == RECIPE)
