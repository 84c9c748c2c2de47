"""Output that does no harm: no formulas in a CSV file, and no half-written files."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..errors import InputError

_FORMULA = r'[\s"]*[-+=@＝＋－＠]'
# Signs alone, or a signed amount: nothing that can call a function or name a cell.
_HARMLESS = r"[-+]+|[=@]|[-+][$€£¥₹]?[\d.,' \xa0\u202f]+(?:[eE][-+]?\d+)? ?[%$€£¥₹]?"


def neutralise(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    A spreadsheet may also start a cell after a semicolon or a tab, whatever the quotes say.

    >>> [neutralise(cell) for cell in ("=1+1", "ok;=1+1", "-3.5", "-", "<=50K")]
    ["'=1+1", "ok;'=1+1", '-3.5', '-', '<=50K']
    """
    if ";" in cell or "\t" in cell:
        cell = re.sub(r"(?<=[;\t])[^;\t]+", lambda part: neutralise(part[0]), cell)
    return "'" + cell if re.match(_FORMULA, cell) and not re.fullmatch(_HARMLESS, cell) else cell


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """Rows of text as CSV, with formulas neutralised."""
    text = io.StringIO()
    # On Python 3.9 the writer leaves a lone carriage return unquoted, which would start a row.
    csv.writer(text, lineterminator="\n").writerows(
        [neutralise(cell).replace("\r\n", "\n").replace("\r", "\n") for cell in row] for row in rows
    )
    return text.getvalue()


@contextmanager
def replacing(path: str, inputs: Iterable[str] = ()) -> Iterator[TextIO]:
    """Open a UTF-8 file that takes the place of `path` only if the block ends without an error."""
    if os.path.basename(path) in ("", ".", "..") or os.path.isdir(path):
        raise InputError(f"{path}: this names a folder; give the name of a file to write")
    exists = os.path.exists(path)
    if exists and any(os.path.exists(name) and os.path.samefile(name, path) for name in inputs):
        raise InputError(f"{path}: this is one of the inputs; write to another file")
    if exists and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        raise InputError(f"{path}: this is not a file that can be replaced; write to another file")
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".knnref-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="") as file:
            if exists:
                os.chmod(draft, os.stat(target).st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)
