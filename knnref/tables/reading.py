"""From a CSV file to a `Table`, whole or a chunk at a time."""

from __future__ import annotations

import csv
import os
from bisect import bisect
from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import accumulate, chain, islice

from ..errors import InputError
from .advice import advising_dialect
from .cells import fold
from .conventions import settled
from .layout import find_delimiter, find_header, has_row_names, header_names, split
from .opening import read_lines, source_name
from .table import Dialect, Like, Table, often_repeats

# Larger tables would take more memory than most machines have. A cell's limit is the csv
# module's own, 131,072 characters.
MAX_COLUMNS = 10_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000

# Larger chunks take more memory, and smaller ones more time.
CHUNK_ROWS = 20_000
CHUNK_CELLS = 400_000
# The layout is judged from a sample. A larger one sees past longer titles, and is slower.
_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 5_000
_SAMPLE_CHARACTERS = 200_000
_FEWEST_SAMPLE_ROWS = 10  # However many cells they have.
_TOTALS = ("total", "totals", "grand total")

# The line that a row starts on, and its cells: none if all are blank.
NumberedRow = tuple[int, list[str]]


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
        # The garbage collector passes over tuples of text, but would walk growing lists again and
        # again. So the parts of a column wait as tuples, and are joined at the end.
        parts: list[list[tuple[str, ...]]] = [[] for _ in table.columns]
        for chunk in chunks:
            table.lines.extend(chunk.lines)
            for waiting, cells in zip(parts, chunk.columns):
                waiting.append(tuple(cells))
            if len(table) > most:
                raise too_long
    for cells, waiting in zip(table.columns, parts):
        cells.extend(chain.from_iterable(waiting))
        waiting.clear()
    return settled(table)


def read_chunks(
    path: str | os.PathLike[str], dialect: Dialect | None = None, like: Like | None = None
) -> Iterator[Table]:
    """Read a file of any length in constant memory, as a series of tables.

    A table that it is `like` supplies the names to expect, and settles what the file leaves open.
    Whatever the first chunk settles holds for the rest.
    """
    dialect = dialect or Dialect()
    if like is not None and dialect.header is None and like.dialect.header == 0:
        dialect = dialect._replace(header=0)
    first = None
    for chunk in _chunks(
        os.fspath(path),
        dialect,
        like.names if like else (),
        like.dialect.delimiter if like else None,
    ):
        yield settled(chunk.replace(first_chunk=first), like=like)
        first = first or chunk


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
    with closing(read_lines(path, dialect.encoding)) as lines, advising_dialect():
        start = list(islice(lines, _SAMPLE_ROWS))
        delimiter = dialect.delimiter or find_delimiter(_first_lines(start), expected, usual)
        dialect = dialect._replace(delimiter=delimiter)
        numbered = _numbered_rows(source, chain(start, lines), delimiter)
        empty, sample = _heading(source, numbered, start, dialect, expected)
        width = len(empty.names)
        chunk_rows = min(CHUNK_ROWS, CHUNK_CELLS // width)
        numbered = chain(sample, numbered)
        first = next(numbered, None)
        while first:
            chunk = [first, *islice(numbered, chunk_rows - 1)]
            rows = [row if len(row) == width else _fit(empty, line, row) for line, row in chunk]
            columns = list(map(_stripped, zip(*rows)))
            table = empty.replace(columns=columns, lines=[line for line, _ in chunk])
            first = next(numbered, None)
            if first is None:  # This is the last chunk.
                _refuse_totals(table)
            yield table


def _first_lines(lines: list[str]) -> list[str]:
    """Enough of the lines to judge the delimiter from, which is fewer if they are very long."""
    ends = list(accumulate(map(len, lines)))
    return lines[: max(bisect(ends, _SAMPLE_CHARACTERS), _FEWEST_SAMPLE_ROWS)]


def _stripped(cells: Sequence[str]) -> list[str]:
    if not often_repeats(cells):
        # Cut anew from one string, a column's cells lie side by side in memory, which speeds up
        # every later pass over them. No line holds a NUL.
        return "\0".join(map(str.strip, cells)).split("\0")
    shared = {cell: cell.strip() for cell in set(cells)}
    return list(map(shared.__getitem__, cells))


def _refuse_totals(table: Table) -> None:
    column, cells = next((n, cells) for n, cells in enumerate(table.columns) if cells[-1])
    if fold(cells[-1]).rstrip(":") in _TOTALS and cells.count(cells[-1]) == 1:
        raise table.fault(-1, column, "looks like a row of totals; delete the row or rename it")


def _heading(
    source: str,
    numbered: Iterator[NumberedRow],
    start: list[str],
    dialect: Dialect,
    expected: Collection[str],
) -> tuple[Table, list[NumberedRow]]:
    """Read past the header. Returns a table with no rows, and the rows that were read ahead."""
    header = dialect.header
    ahead = _read_ahead(numbered, header or 0)
    sample = [(line, row) for line, row in ahead if row]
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
    notes = []
    if top > 0 and not header:
        notes.append(f"{source}: the table starts on line {line} (--header)")
    if header == 0 or not found:
        if header is None:
            notes.append(f"{source}: no header, so columns go by number (--header)")
        widths = sorted(len(cells) for _, cells in sample[top:])
        width = max(widths, key=widths.count)
        names = header_names([""] * width)
        dialect = dialect._replace(header=0)
        below = [(number, cells) for number, cells in ahead if number >= line or top == 0]
        return Table(source, names, [], [], dialect, tuple(notes)), below
    if top + 1 == len(sample):
        raise InputError(f"{source}: there are no rows below the header on line {line}")
    if not header and "".join(row).isdecimal():
        notes.append(f"{source}: the numbers on line {line} name the columns (--header 0)")
    quoted = all(text.startswith('"') for text in start[line - 1 : line + 1])
    if has_row_names(row, [cells for _, cells in sample[top + 1 :]], quoted, dialect.delimiter):
        row = ["", *row]
    names = header_names(row, sample[top - 1][1] if top else [])
    unnamed = [name for name, cell in zip(names, row) if not cell.strip()]
    table = Table(source, names, [], [], dialect._replace(header=line), tuple(notes), unnamed)
    return table, [(number, cells) for number, cells in ahead if number > line]


def _read_ahead(numbered: Iterator[NumberedRow], past_line: int) -> list[NumberedRow]:
    """Enough rows to judge the layout from."""
    ahead = []
    rows = cells = 0
    for line, row in numbered:
        ahead.append((line, row))
        if row:
            rows += 1
            cells += len(row)
        enough = rows >= _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and rows >= _FEWEST_SAMPLE_ROWS)
        if enough and line > past_line:
            break
    return ahead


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
    expected = f"{width} cells" if width > 1 else "1 cell"
    raise InputError(
        f"{table.source}, line {line}: expected {expected} but found {len(row)}; give every "
        "column a cell, and put quotes around one that holds the delimiter, or delete the line"
    )


def _numbered_rows(source: str, lines: Iterable[str], delimiter: str) -> Iterator[NumberedRow]:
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
