"""A table of text, and how to find a column in it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple, Protocol

from ..errors import InputError
from .cells import GAPS, category, fold

_LONGEST_QUOTE = 60  # Characters of a user's text in a message. More would bury the remedy.
_LONGEST_COMPARED = 100  # Characters of a name that a suggestion looks at. Each one costs time.
_MOST_LISTED = 6  # More items say more, but make a message hard to read.
_CACHED_NAMES = 10_000  # Memory for the keys of the widest table, so that none is worked out twice.
_PROBED = 1_000  # Cells that show whether a column repeats. More are surer, and slower.
_FEWEST_VARIED = 800  # If so many of those differ, sharing costs more than it saves.


class Dialect(NamedTuple):
    """How a file is written. What is left at `None` is worked out from the file."""

    encoding: str = "utf-8"
    delimiter: str | None = None  # A space stands for any run of spaces and tabs.
    header: int | None = None  # The header's line, or 0 if there is none.
    decimal: str | None = None  # "." or ",": settles 1,234.
    dates: str | None = None  # "dmy" or "mdy": settles 01/02/2024.
    keep_case: bool = False  # Whether "a" and "A" are two categories.
    missing: Sequence[str] = ()  # More marks of a gap. "none" takes the usual ones away.

    def gaps(self) -> frozenset[str]:
        """The marks of a gap, folded.

        >>> sorted(Dialect(missing=["none", "Unknown"]).gaps())
        ['', 'unknown']
        """
        if not self.missing:
            return GAPS
        marks = (category(fold(mark)) for mark in self.missing if mark != "none")
        return (frozenset({""}) if "none" in self.missing else GAPS).union(marks)


class Like(Protocol):
    """What a later table takes from the first, be that a `Table` or its `Schema`."""

    @property
    def names(self) -> list[str]: ...
    @property
    def dialect(self) -> Dialect: ...


class Table:
    """Cells as they were written, column by column. An unnamed column is named by its number."""

    categorical: Collection[str] = ()  # The columns that a frame declares to be categories.
    inferred: Collection[str] = ()  # The dialect's conventions that no flag stated.
    follows_another = False  # Whether these are records that take an earlier table's conventions.
    first_chunk: Table | None = None  # Of the same file, if this table is a later one.
    # Which cells of a column were given as numbers, so that their point is surely a decimal point.
    numerals: Mapping[str, Sequence[bool]] = MappingProxyType({})

    def __init__(
        self,
        source: str,
        names: list[str],
        columns: list[list[str]],
        lines: list[int],
        dialect: Dialect,
        notes: tuple[str, ...] = (),
        unnamed: Collection[str] = (),
    ) -> None:
        self.source = source
        self.names = names
        self.columns = columns
        self.dialect = dialect
        self.lines = lines  # Where each row starts in the file, or its index among the records.
        self.notes = notes  # What was decided about the layout.
        self.unnamed = unnamed  # The columns that lie under a blank cell of the header.

    def __len__(self) -> int:
        return len(self.lines)

    def __eq__(self, other: object) -> bool:
        content = attrgetter("source", "names", "columns", "lines", "dialect", "notes", "unnamed")
        return isinstance(other, Table) and content(self) == content(other)

    def replace(self, **changes: object) -> Table:
        """A copy with these attributes changed."""
        table = object.__new__(Table)
        vars(table).update(vars(self), **changes)
        if "names" in changes:
            vars(table).pop("_indices", None)
        return table

    def place(self, row: int) -> str:
        """Where a row is: "line 7" in a file, or "row 5" among records, which have no delimiter."""
        return f"{'line' if self.dialect.delimiter else 'row'} {self.lines[row]}"

    def find(self, name: str) -> int | None:
        """The index of the column called `name`, whatever its case and spacing, if there is one."""
        found = self._indices.get(name_key(name), [])
        if len(found) == 1:
            return found[0]
        exact = [index for index in found if self.names[index] == name]
        best = exact or found
        if len(best) > 1:
            first, second = (index + 1 for index in found[:2])
            raise InputError(
                f"{self.source}: columns {first} and {second} are both called {quote(name)}; "
                "rename one"
            )
        return best[0] if best else None

    def index(self, name: str) -> int:
        """As `find`, but a missing column is an error that suggests the nearest name."""
        index = self.find(name)
        if index is not None:
            return index
        if self.dialect.header:
            remedy = suggest(name, self.names)
        else:
            remedy = (
                f"no header was found, so the columns go by number, 1 to {len(self.names)} "
                "(--header names the header's line)"
            )
        raise InputError(f"{self.source}: there is no column {quote(name)}; {remedy}")

    def name_of(self, name: str) -> str:
        """The table's own spelling of a column's name."""
        return self.names[self.index(name)]

    def cells(self, name: str) -> list[str]:
        """The cells of the column called `name`."""
        return self.columns[self.index(name)]

    def take(self, rows: Sequence[int]) -> Table:
        """A table of these rows alone."""
        columns = [[cells[row] for row in rows] for cells in self.columns]
        numerals = {name: [flags[row] for row in rows] for name, flags in self.numerals.items()}
        lines = [self.lines[row] for row in rows]
        return self.replace(columns=columns, lines=lines, numerals=numerals)

    def fault(self, row: int, column: int, problem: str) -> InputError:
        """The error for one cell. `problem` continues a sentence that starts with its text."""
        return InputError(
            f"{self.source}, {self.place(row)}, column {quote(self.names[column])}: "
            f"{quote(self.columns[column][row])} {problem}"
        )

    @cached_property
    def _indices(self) -> dict[str, list[int]]:
        indices: dict[str, list[int]] = {}
        for index, name in enumerate(self.names):
            indices.setdefault(name_key(name), []).append(index)
        return indices


@lru_cache(maxsize=_CACHED_NAMES)
def name_key(name: str) -> str:
    """One spelling for "Bill Length", "bill_length", R's "bill.length" and "BillLength"."""
    return re.sub(r"[ _.\ufeff](?!\d)|[ _]|(?<=[^\W\d])-", "", fold(name))


def often_repeats(cells: Sequence[str]) -> bool:
    """Whether a long column repeats so often that its equal cells should share their memory."""
    return len(cells) > _PROBED and len(set(cells[:_PROBED])) < _FEWEST_VARIED


def one_or_more(given: object) -> list[object]:
    """What a caller gave for an option that takes nothing, one value or several."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def quote(text: str) -> str:
    """`text` for a message: quoted, escaped and short."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "...")


def suggest(name: str, names: Iterable[str]) -> str:
    """The end of a message about a `name` that is not among `names`."""
    import difflib

    spellings = {name_key(other)[:_LONGEST_COMPARED]: other for other in names}
    close = difflib.get_close_matches(name_key(name), spellings, n=1)
    if close:
        return f"did you mean {quote(spellings[close[0]])}?"
    return "there are " + listing([quote(other) for other in spellings.values()])


def listing(items: Sequence[str], most: int = _MOST_LISTED) -> str:
    """The first few items, and how many more there are."""
    first = ", ".join(items[:most])
    return f"{first} and {len(items) - most:,} more" if len(items) > most else first


def shell_flag(flag: str, value: str) -> str:
    """A flag and its value, as they are typed in a shell.

    >>> print(shell_flag("--missing", "-x"), shell_flag("--ignore", "a b"))
    --missing=-x --ignore 'a b'
    """
    import shlex

    looks_like_flag = re.fullmatch(r"-\D.*|-\d+\D.*", value)
    typed = shlex.quote(value) if len(value) <= _LONGEST_QUOTE else "..."
    return f"{flag}={typed}" if looks_like_flag else f"{flag} {typed}"
