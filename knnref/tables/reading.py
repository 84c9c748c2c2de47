"""From a CSV file to a `Table`, whole or a chunk at a time."""

from __future__ import annotations

import csv
import os
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice

from ..errors import InputError
from .cells import fold
from .conventions import settle
from .layout import column_names, find_delimiter, find_header, has_row_names, split
from .opening import read_lines, source_name
from .table import Dialect, Like, Table

# A cell's limit is the csv module's own, 131,072 characters.
MAX_COLUMNS = 10_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000

CHUNK_ROWS = 20_000
CHUNK_CELLS = 400_000
_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 5_000
_TOTALS = ("total", "totals", "grand total")

Record = tuple[int, list[str]]  # The line that a row starts on, and its cells: none if all blank.


def read_table(
    path: str | os.PathLike[str], dialect: Dialect | None = None, expected: Collection[str] = ()
) -> Table:
    """Read a CSV file, "-" for standard input, or failing a file, a table of `datasets.NAMES`.

    `expected` names some columns, which helps to find a header that looks like data.
    """
    path = os.fspath(path)
    with closing(_chunks(path, dialect or Dialect(), expected)) as chunks:
        table = next(chunks)
        most = min(MAX_ROWS, MAX_CELLS // len(table.names))
        too_long = InputError(
            f"{table.source}: a table may have {MAX_ROWS:,} rows and {MAX_CELLS:,} "
            "cells at most; use a sample of the rows"
        )
        if _has_more_rows(path, table, most):
            raise too_long
        for chunk in chunks:
            table.lines.extend(chunk.lines)
            for cells, more in zip(table.columns, chunk.columns):
                cells.extend(more)
            if len(table) > most:
                raise too_long
    return table.replace(dialect=settle(table.dialect, table.columns, None))


def read_chunks(
    path: str | os.PathLike[str], dialect: Dialect | None = None, like: Like | None = None
) -> Iterator[Table]:
    """Read a file of any length in constant memory, as a series of tables.

    A table that it is `like` supplies the names to expect, and settles what the file leaves open.
    Whatever one chunk settles holds for the rest.
    """
    dialect = dialect or Dialect()
    if like is not None and dialect.header is None and like.dialect.header == 0:
        dialect = dialect._replace(header=0)
    settled = None
    for chunk in _chunks(
        os.fspath(path),
        dialect,
        like.names if like else (),
        like.dialect.delimiter if like else None,
    ):
        settled = settle(settled or chunk.dialect, chunk.columns, like)
        yield chunk.replace(dialect=settled)


def _has_more_rows(path: str, start: Table, most: int) -> bool:
    """Count the rows of a large file, which is many times quicker than keeping them."""
    if not os.path.isfile(path) or os.path.getsize(path) < most * len(start.names):
        return False
    with closing(read_lines(path, start.dialect.encoding)) as lines, suppress(csv.Error):
        below = islice(lines, start.lines[0] - 1, None)
        rows = filter(any, csv.reader(below, delimiter=start.dialect.delimiter or ","))
        return any(islice(rows, most, None))
    return False


def _chunks(
    path: str, dialect: Dialect, expected: Collection[str], usual: str | None = None
) -> Generator[Table, None, None]:
    source = source_name(path)
    with closing(read_lines(path, dialect.encoding)) as lines:
        start = list(islice(lines, _SAMPLE_ROWS))
        delimiter = dialect.delimiter or find_delimiter(start, expected, usual)
        dialect = dialect._replace(delimiter=delimiter)
        records = _records(source, chain(start, lines), delimiter)
        empty, sample = _heading(source, records, start, dialect, expected)
        width, records = len(empty.names), chain(sample, records)
        first = next(records, None)
        while first:
            chunk = [first, *islice(records, min(CHUNK_ROWS, CHUNK_CELLS // width) - 1)]
            rows = [row if len(row) == width else _fit(empty, line, row) for line, row in chunk]
            columns = [list(map(str.strip, cells)) for cells in zip(*rows)]
            table = empty.replace(columns=columns, lines=[line for line, _ in chunk])
            if not (first := next(records, None)):
                _refuse_totals(table)
            yield table


def _refuse_totals(table: Table) -> None:
    column, cells = next((n, cells) for n, cells in enumerate(table.columns) if cells[-1])
    if fold(cells[-1]).rstrip(":") in _TOTALS and cells.count(cells[-1]) == 1:
        raise table.fault(-1, column, "looks like a row of totals; delete the row or rename it")


def _heading(
    source: str,
    records: Iterator[Record],
    start: list[str],
    dialect: Dialect,
    expected: Collection[str],
) -> tuple[Table, list[Record]]:
    """Read past the header. Returns a table with no rows, and the rows that were read ahead."""
    header, ahead, sample, cells = dialect.header, [], [], 0
    for line, row in records:
        ahead.append((line, row))
        sample += [(line, row)] * bool(row)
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
    if header == 0 and top and len(sample[0][1]) == len(sample[top][1]) == len(sample[-1][1]):
        top = 0  # What looked like a header is a row, since the caller says so.
    line, row = sample[top]
    notes = [f"{source}: the table starts on line {line} (--header)"] * (top > 0 and not header)
    if header == 0 or not found:
        notes += [f"{source}: no header, so columns go by number (--header)"] * (header is None)
        widths = sorted(len(cells) for _, cells in sample[top:])
        width = max(widths, key=widths.count)
        names, dialect = column_names([""] * width), dialect._replace(header=0)
        below = [record for record in ahead if record[0] >= line or not top]
        return Table(source, names, [], [], dialect, tuple(notes)), below
    if top + 1 == len(sample):
        raise InputError(f"{source}: there are no rows below the header on line {line}")
    if not header and "".join(row).isdecimal():
        notes.append(f"{source}: the numbers on line {line} name the columns (--header 0)")
    quoted = all(text.startswith('"') for text in start[line - 1 : line + 1])
    if has_row_names(row, [cells for _, cells in sample[top + 1 :]], quoted, dialect.delimiter):
        row = ["", *row]
    names = column_names(row, sample[top - 1][1] if top else [])
    unnamed = [name for name, cell in zip(names, row) if not cell.strip()]
    table = Table(source, names, [], [], dialect._replace(header=line), tuple(notes), unnamed)
    return table, [record for record in ahead if record[0] > line]


def _fit(table: Table, line: int, row: list[str]) -> list[str]:
    """Repair a row whose length is wrong only through empty cells at its end, or through tabs."""
    width = len(table.names)
    named = [at for at, name in enumerate(table.names, 1) if name != str(at)]
    if not row or (len(row) >= max(named, default=width) and not "".join(row[width:]).strip()):
        return (row + [""] * width)[:width]
    if table.dialect.delimiter == "\t":  # Tabs doubled, or spaces after a number, to align it.
        cells = [part for cell in row for part in ([cell] if cell[:1].isalpha() else cell.split())]
        if len(cells) == width:
            return cells
    raise InputError(
        f"{table.source}, line {line}: expected {width} cell{'s' * (width > 1)} but found "
        f"{len(row)}; give every column a cell, and put quotes around one that holds the delimiter"
    )


def _records(source: str, lines: Iterable[str], delimiter: str) -> Iterator[Record]:
    """Every row but the empty lines, and the rows of blanks at the end."""
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"the delimiter must be one character, such as ';', not {delimiter!r}")
    line = 1
    blanks: list[int] = []
    try:
        for last, row in split(lines, delimiter):
            if len(row) > MAX_COLUMNS:
                raise InputError(f"{source}, line {line}: more than {MAX_COLUMNS:,} columns")
            if any(map(str.strip, row)):
                if blanks:
                    yield from ((blank, []) for blank in blanks)
                    blanks = []
                yield line, row
            elif row:
                blanks.append(line)
            line = last + 1
    except csv.Error as error:
        raise InputError(f"{source}, line {line}: {error}; check the quotes in this row") from None
