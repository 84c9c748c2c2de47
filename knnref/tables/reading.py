"""From a CSV file to a `Table`, whole or a chunk at a time."""

from __future__ import annotations

import codecs
import csv
import io
import os
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

from .. import datasets
from ..errors import InputError
from .cells import decimal_mark, fold
from .layout import column_names, find_delimiter, find_header
from .table import Dialect, Table

# A cell's limit is the csv module's own, 131,072 characters.
MAX_LINE = 1_000_000
MAX_COLUMNS = 10_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000

CHUNK_ROWS = 20_000
CHUNK_CELLS = 400_000
_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 5_000
_TOTALS = ("total", "totals", "grand total")

Record = tuple[int, list[str]]  # The line that a row starts on, and its cells.


def read_table(
    path: str | os.PathLike[str], dialect: Dialect | None = None, expected: Collection[str] = ()
) -> Table:
    """Read a CSV file. Where no such file exists, a name in `datasets.NAMES` reads that table.

    `expected` names some columns, which helps to find a header that looks like data.
    """
    with closing(_chunks(os.fspath(path), dialect or Dialect(), expected, None)) as chunks:
        table = next(chunks)
        for chunk in chunks:
            table.lines.extend(chunk.lines)
            for cells, more in zip(table.columns, chunk.columns):
                cells.extend(more)
            if len(table) > MAX_ROWS or len(table) * len(table.names) > MAX_CELLS:
                raise InputError(
                    f"{table.source}: a table may have {MAX_ROWS:,} rows and {MAX_CELLS:,} "
                    "cells at most; use a sample of the rows"
                )
    return table


def read_chunks(
    path: str | os.PathLike[str], dialect: Dialect | None = None, like: Table | None = None
) -> Iterator[Table]:
    """Read a file of any length in constant memory, as a series of tables.

    A table that it is `like` supplies the names to expect, and settles what the file leaves open.
    """
    dialect = dialect or Dialect()
    if like is not None and dialect.header is None and like.dialect.header == 0:
        dialect = dialect._replace(header=0)
    return _chunks(os.fspath(path), dialect, like.names if like else (), like)


def _chunks(
    source: str, dialect: Dialect, expected: Collection[str], like: Table | None
) -> Generator[Table, None, None]:
    with closing(_lines(source, dialect.encoding)) as lines:
        start = list(islice(lines, _SAMPLE_ROWS))
        delimiter = dialect.delimiter or find_delimiter(start)
        records = _records(source, chain(start, lines), delimiter)
        header, names, sample, notes = _open_table(source, records, dialect.header, expected)
        decimal = dialect.decimal or decimal_mark(fold(c) for _, row in sample for c in row)
        if decimal is None and like is not None and like.dialect.delimiter == delimiter:
            decimal = like.dialect.decimal
        if decimal is None and delimiter == ",":
            decimal = "."
        dialect = dialect._replace(delimiter=delimiter, header=header, decimal=decimal)

        width, records = len(names), chain(sample, records)
        for first in records:
            chunk = [first, *islice(records, min(CHUNK_ROWS, CHUNK_CELLS // width) - 1)]
            rows = [row if len(row) == width else _fit(source, n, row, names) for n, row in chunk]
            columns = [list(map(str.strip, cells)) for cells in zip(*rows)]
            table = Table(source, names, columns, [line for line, _ in chunk], dialect, notes)
            _refuse_totals(table)
            yield table


def _refuse_totals(table: Table) -> None:
    column, cells = next((n, cells) for n, cells in enumerate(table.columns) if cells[-1])
    if fold(cells[-1]).rstrip(":") in _TOTALS and cells.count(cells[-1]) == 1:
        raise table.fault(-1, column, "looks like a row of totals; delete the row or rename it")


def _open_table(
    source: str, records: Iterator[Record], header: int | None, expected: Collection[str]
) -> tuple[int, list[str], list[Record], tuple[str, ...]]:
    """Read past the header. Returns its line, the names, the rows read ahead and any notes."""
    sample: list[Record] = []
    cells = 0
    for line, row in records:
        sample.append((line, row))
        cells += len(row)
        enough = len(sample) >= _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and len(sample) >= 10)
        if enough and line > (header or 0):
            break
    if not sample:
        raise InputError(f"{source}: the file is empty")
    if header:
        top = next((n for n, (line, _) in enumerate(sample) if line == header), -1)
        if top < 0:
            raise InputError(f"{source}, line {header}: there is no header here; check --header")
        found = True
    else:
        top, found = find_header([row for _, row in sample], expected)
    line, row = sample[top]
    notes = [f"{source}: the table starts on line {line} (--header)"] * (top > 0 and not header)
    if header == 0 or not found:
        notes += [f"{source}: no header, so columns go by number (--header)"] * (header is None)
        return 0, column_names([""] * len(row), []), sample[top:], tuple(notes)
    if top + 1 == len(sample):
        raise InputError(f"{source}: there are no rows below the header on line {line}")
    names = column_names(row, sample[top - 1][1] if top else [])
    return line, names, sample[top + 1 :], tuple(notes)


def _fit(source: str, line: int, row: list[str], names: list[str]) -> list[str]:
    """Mend a row whose length is wrong only through empty cells or unnamed columns at its end."""
    named = [at for at, name in enumerate(names, 1) if name != str(at)]
    if "".join(row[len(names) :]).strip() or len(row) < max(named, default=len(names)):
        raise InputError(
            f"{source}, line {line}: expected {len(names)} cells but found {len(row)}; give "
            "every column a cell, and put quotes around a cell that holds the delimiter"
        )
    return (row + [""] * len(names))[: len(names)]


def _records(source: str, lines: Iterable[str], delimiter: str) -> Iterator[Record]:
    """The rows that are not empty."""
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"the delimiter must be one character, such as ';', not {delimiter!r}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if len(row) > MAX_COLUMNS:
                raise InputError(f"{source}, line {line}: more than {MAX_COLUMNS:,} columns")
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source}, line {line}: {error}; check the quotes in this row") from None


def _lines(source: str, encoding: str) -> Generator[str, None, None]:
    try:
        with _open(source, encoding) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"{source}, line {number}: more than {MAX_LINE:,} characters")
                if "\0" in line:
                    raise InputError(
                        f"{source}, line {number}: a NUL character, so this is not {encoding} "
                        "text; save it as CSV, or name its encoding with --encoding"
                    )
                yield line
    except UnicodeError:
        raise InputError(
            f"{source}: this is not {encoding} text; save it as CSV UTF-8, or name its encoding, "
            "as in --encoding cp1252 or --encoding utf-16"
        ) from None
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}") from None
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None


def _open(source: str, encoding: str) -> io.TextIOBase:
    if source in datasets.NAMES and not os.path.isfile(source):
        return io.StringIO(datasets.csv_text(source))
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    return open(source, encoding=encoding, newline="")
