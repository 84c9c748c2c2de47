"""Three small tables that ship with the package.

credit
    Five customers and whether each took up a credit offer, then David, who has not yet been
    asked. From chapter 6 of Provost and Fawcett, *Data Science for Business* (2013).
whisky
    Tasting notes on six single malts, as that chapter gives them. Data: Lapointe and Legendre,
    "A classification of pure malt Scotch whiskies" (1994).
penguins
    344 penguins of three species, with gaps. Data: Kristen Gorman and the Palmer Station LTER,
    published by Horst, Hill and Gorman (2020) under CC0.
"""

from __future__ import annotations

import csv
import pkgutil
from typing import Any, NamedTuple

from ..errors import InputError

NAMES = ("credit", "whisky", "penguins")


class Dataset(NamedTuple):
    """Rows and their labels, ready for `fit`, and the names of the rows and the columns."""

    rows: list[Any]
    labels: list[str]
    names: list[str]
    columns: list[str]


def text_of_table(name: str) -> str:
    """The table called `name`, as the text of a CSV file."""
    content = pkgutil.get_data(__name__, f"{name}.csv") if name in NAMES else None
    if content is None:
        raise InputError(f"there is no table called {name!r}; choose from {', '.join(NAMES)}")
    return content.decode()


def credit() -> Dataset:
    """The five customers whose answer is known. David, the new one, is (37, 50, 2).

    >>> credit().rows[0], credit().labels[0], credit().names[0]
    ((35.0, 35.0, 3.0), 'Yes', 'John')
    """
    header, *records = _records("credit")
    known = [record for record in records if record[-1]]
    return Dataset(
        rows=[tuple(map(float, record[1:-1])) for record in known],
        labels=[record[-1] for record in known],
        names=[record[0] for record in known],
        columns=header[1:-1],
    )


def whisky() -> Dataset:
    """Each whisky as a set of descriptors, labelled with its own name.

    >>> "nose sea" in whisky().rows[0]
    True
    """
    header, *records = _records("whisky")
    rows = [{note for note, cell in zip(header, record) if cell == "1"} for record in records]
    names = [record[0] for record in records]
    return Dataset(rows, names, names, header[1:])


def penguins() -> Dataset:
    """Numbers, categories and gaps (`None`), labelled by species.

    >>> penguins().rows[3]
    ('Torgersen', None, None, None, None, None, 2007.0)
    """
    header, *records = _records("penguins")
    return Dataset(
        rows=[tuple(map(_value, record[1:])) for record in records],
        labels=[record[0] for record in records],
        names=[f"penguin {number}" for number in range(len(records))],
        columns=header[1:],
    )


def _records(name: str) -> list[list[str]]:
    return list(csv.reader(text_of_table(name).splitlines()))


def _value(cell: str) -> float | str | None:
    if cell == "NA":
        return None
    return cell if cell.isalpha() else float(cell)
