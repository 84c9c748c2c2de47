"""Describe an error at its author's line, and tell a fault from what stands in the kNN's way."""

from __future__ import annotations

import linecache
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path

from ..calls import LoadError, Reply
from .bytecode import is_authors

_UNDEFINED = re.compile(r"(?:NameError: name|ImportError: cannot import name) '(\w+)'")
_PYTHON_2 = re.compile(
    "'(xrange|raw_input|unicode|basestring|iteritems|iterkeys|itervalues|has_key|maxint|cPickle)'"
)
_NOT_IN_LIBRARY = re.compile(r"AttributeError: ([Mm]odule '[\w.]+' has no|`[\w.]+` was removed)")


def describe(error: BaseException, failures: Mapping[str, str]) -> Reply:
    """`failures` says why each of some names has no value."""
    if isinstance(error, LoadError):
        return Reply(error=str(error), obstacle=str(error))
    message = str(error).strip().partition("\n")[0]
    reply = Reply(error=f"{type(error).__name__}: {message}".strip(": "), where=_where(error))
    return reply._replace(obstacle=_obstacle(error, reply, failures))


def _where(error: BaseException) -> str:
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if is_authors(file) and (line := linecache.getline(file, number).strip()):
            return f"{Path(file).name}, line {number}: {line}"
    return ""


def _obstacle(error: BaseException, reply: Reply, failures: Mapping[str, str]) -> str:
    undefined = _UNDEFINED.match(reply.error)
    if undefined and undefined[1] in failures:
        return failures[undefined[1]]
    lacks_a_name = isinstance(error, (NameError, AttributeError, ImportError))
    if lacks_a_name and _PYTHON_2.search(reply.error):
        return f"it is written for Python 2: {reply.trouble}; convert it to Python 3"
    if undefined and _is_gone_from_numpy(undefined[1]):  # `from numpy import *`
        return f"{reply.trouble}; it was written for an older NumPy"
    if isinstance(error, NameError) and "*" in failures:  # `from missing import *`
        return failures["*"]
    if isinstance(error, ImportError):
        return f"{reply.trouble}; check the name, or install it for the Python that runs knnref"
    if _NOT_IN_LIBRARY.match(reply.error):
        return f"{reply.trouble}; check the name, and the version that it was written for"
    if isinstance(error, (EOFError, OSError)):
        return f"{reply.trouble}; let the kNN take its rows and k as arguments"
    return ""


def _is_gone_from_numpy(name: str) -> bool:
    try:
        getattr(sys.modules.get("numpy"), name)
    except AttributeError as error:
        return "was removed" in str(error)
    return False
