"""Read the answer of a kNN that only prints it."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout

from .calls import Label

_NUMBER = r"-?\d+(?:\.\d+)?"


def printed(call: Callable[[], object], labels: Iterable[Label] | None = None) -> list[Label]:
    """Those of the labels that the call prints, in their order, or with no labels its numbers.

    >>> printed(lambda: print("With k = 3 it is an elm."), ["ash", "elm"])
    ['elm']
    """
    with redirect_stdout(io.StringIO()) as output:
        call()
    words = re.findall(rf"{_NUMBER}|\w+", output.getvalue())
    values = [float(word) if re.fullmatch(_NUMBER, word) else word for word in words]
    if labels is None:
        return [value for value in values if isinstance(value, float)]
    known = {label: label for label in labels}
    return [known[value] for value in values if value in known]
