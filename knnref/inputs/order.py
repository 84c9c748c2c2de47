"""One fixed order for labels and categories of any kind."""

from __future__ import annotations

from collections.abc import Set
from numbers import Real


def sort_key(label: object) -> tuple[object, ...]:
    """Numbers first, then text, then other types by name. Each kind keeps its own order.

    >>> sorted(["other", 10, None, 9, "few"], key=sort_key)
    [9, 10, 'few', 'other', None]
    """
    if isinstance(label, str):
        return (1, label)
    if isinstance(label, (int, float, Real)):
        return (0, label)
    if isinstance(label, (tuple, list)):
        return (2, tuple(map(sort_key, label)))
    if isinstance(label, Set):  # `<` means "subset" here, which leaves most pairs unordered.
        return (3, sorted(map(sort_key, label)))
    try:
        sorted([label, label])  # type: ignore[type-var]
    except (TypeError, ValueError):
        return (5, type(label).__name__, repr(label))
    # A time with a zone cannot be compared with one without.
    return (4, type(label).__name__, getattr(label, "tzinfo", None) is None, label)
