"""Messages advise the command line's flags. A Python caller is told the keywords instead."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

_USERS_TEXT = r"""(?<!\w)(?:'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*")"""
_FLAG = r"(?<![^ (])(?P<flag>--[a-z][a-z-]*|-k\b)"
_SHELL_WORD = r"""(?:'[^']*'|"'"|[\w@%+=:,./-])+?"""
_CLAUSE_ENDS = r"(?=$|[,;] |\)| (?:if|or|and|to|for) )"
# The word after a flag is its value if it ends a clause, as in "pass --task classes, or".
_VALUE = rf"(?:(?:=| (?!--|too\b|instead\b))(?P<value>none\b|{_SHELL_WORD}{_CLAUSE_ENDS}))?"
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


def as_keywords(message: str, form: str = "{}") -> str:
    """The message with each flag as a keyword, set in `form`. Quoted text stays as it is.

    >>> print(as_keywords("'--x' is no number; pass --missing=--x, or see --keep-case"))
    '--x' is no number; pass missing='--x', or see keep_case=
    """

    def reworded(match: re.Match[str]) -> str:
        import shlex

        if not match["flag"]:
            return match[0]
        keyword = match["flag"].lstrip("-").replace("-", "_")
        if keyword.startswith("no_"):  # Such a flag turns an option off.
            return form.format(f"{keyword.removeprefix('no_')}=False")
        if not match["value"]:
            return form.format(f"{keyword}=")
        [value] = shlex.split(match["value"])
        is_literal = re.fullmatch(r"0|-?[1-9]\d*|\.\.\.", value) and keyword != "missing"
        return form.format(f"{keyword}={value if is_literal else repr(value)}")

    return re.sub(f"{_USERS_TEXT}|{_FLAG}{_VALUE}", reworded, message)


def _reword(error: InputError, form: str = "{}") -> None:
    """Put the error's advice as keywords. The command line still finds its own words in it."""
    if not error.with_flags:
        error.with_flags = str(error)
        error.args = (as_keywords(error.with_flags, form),)


def advises_keywords(function: Function) -> Function:
    """Mark a function that Python callers use, so that its errors name keywords."""

    @wraps(function)
    def advising(*args: object, **keywords: object) -> object:
        try:
            return function(*args, **keywords)
        except InputError as error:
            _reword(error)
            raise

    return cast(Function, advising)


@contextmanager
def advising_dialect() -> Iterator[None]:
    """While a file is read, a flag stands for a field of its `Dialect`."""
    try:
        yield
    except InputError as error:
        _reword(error, "Dialect({})")
        raise


def warn(message: str) -> None:
    """Give a warning that points at the caller's own line."""
    from inspect import currentframe

    frame = currentframe()
    level = 1
    while frame and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
        level += 1
    warnings.warn(as_keywords(message), stacklevel=level)
