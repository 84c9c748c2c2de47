"""Where the table lies in a file, judged from its first lines: the delimiter and the header."""

from __future__ import annotations

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from functools import cache
from itertools import chain, islice, tee

from .cells import GAPS, fold, is_quantity, quantity_kind
from .table import name_key

_CLEARLY_MORE = 1.1  # Spaces turn up in any text, so they must split a tenth more lines alike.
_TORN_VOTE = 0.5  # What a line counts for if a delimiter seems to cut through its cells.
# A first row of 0,1,2... is a header if it is this long. Fewer would take more rows of data for
# headers, and the smaller the numbers below it, the more it looks like them.
_FEWEST_NUMBERED = 2
_FEWEST_OVER_SOME_DIGITS = 3
_FEWEST_OVER_ONLY_DIGITS = 5


def split(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    r"""Each row's cells, after the number of its last line. An empty line has no cells.

    >>> list(split([' 1 \t "a b"', "  ", '""', r'"R \"quotes\" so"'], " "))
    [(1, ['1', 'a b']), (2, []), (3, ['']), (4, ['R "quotes" so'])]
    """
    number = 0  # The line in hand.
    done = 0  # The last line of the row before.

    def read(lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)

    def is_whole(line: str) -> bool:
        try:
            return bool(list(read([line])))
        except csv.Error:
            return False

    def plain(line: str, below: str) -> str:
        nonlocal number
        number += 1
        if delimiter == " ":
            line = line.replace("\t", " ").strip() + "\n"
        if '\\"' in line and re.search(r'\\"(?!")', line) and not is_whole(line):
            line = line.replace('\\"', '""')
        if delimiter in ",;|" and ('" ' in line or '"\t' in line) and not is_whole(line):
            # Banks put a tab after a long number, so that a spreadsheet keeps all its digits.
            trimmed = re.sub(rf'"[ \t]+(?=[{delimiter}\r\n]|$)', '"', line)
            line = trimmed if is_whole(trimmed) else line
        if delimiter == "\t" and '"' in line and number == done + 1 and not is_whole(line):
            # Between tabs a quote is often mere text. It is, unless the line below goes on with it.
            ends_cell = below.count('"') % 2 == 1 and re.search(r'"(\t|\s*$)', below)
            new_row = 0 < line.count("\t") == below.count("\t") and not ends_cell
            if new_row or not is_whole(line + '"'):
                cells = line.rstrip("\r\n").replace('"', '""').split("\t")
                line = "\t".join([f'"{cell}"' for cell in cells])
        return line.lstrip(" ") if line.isspace() else line

    lines, ahead = tee(lines)
    lines_below = chain(islice(ahead, 1, None), [""])
    for row in read(map(plain, lines, lines_below)):
        done = number
        yield number, row


def find_delimiter(
    lines: Sequence[str], expected: Collection[str] = (), usual: str | None = None
) -> str:
    """The delimiter that splits the most lines into the same number of cells.

    The comma loses a tie, since it also turns up inside numbers. A file of one column shows no
    delimiter, and takes the `usual` one.

    >>> find_delimiter(["1,5;2,5", "3,5;4,5"]), find_delimiter(["x  y", "1\\t2"])
    (';', ' ')
    """
    first = name_key(next(filter(str.strip, lines), "")).strip('"')
    if usual and first in map(name_key, expected) and not first.isdecimal():
        return usual

    def agreement(delimiter: str) -> float:
        votes: dict[int, float] = defaultdict(float)  # For each number of cells in a line.
        with suppress(csv.Error):  # The reading proper reports it, with its line.
            for _, row in split(lines, delimiter):
                votes[len(row)] += _vote(row)
        most = max((count for width, count in votes.items() if width > 1), default=0)
        unsplit = votes.get(1, 0)
        if delimiter != " ":
            return most if most >= unsplit or delimiter == "," else 0
        # Spaces may as well part the words of a single column, as in "12 kg".
        single = max(votes, default=0) == 2 and len(lines[0].split()) == 1
        named = first in map(name_key, expected) or (usual and list(expected) == ["1", "2"])
        words = most <= unsplit or (usual != " " and (single or named))
        return 0 if words else most / _CLEARLY_MORE

    scores = {delimiter: agreement(delimiter) for delimiter in "\t;,| "}
    best = max(scores, key=scores.__getitem__)
    spaces_as_good = scores[" "] >= scores["\t"] / _CLEARLY_MORE > 0
    if best == "\t" and spaces_as_good and 2 * sum(map(_has_spaced_numbers, lines)) > len(lines):
        return " "
    return best if scores[best] else ","


def _has_spaced_numbers(line: str) -> bool:
    """Whether some cell between tabs is itself several numbers, with spaces between them."""
    for cell in map(fold, line.split("\t")):
        numbers = [part for part in cell.split() if part not in GAPS]
        if " " in cell and not is_quantity(cell) and all(map(is_quantity, numbers)):
            return True
    return False


def _vote(row: Sequence[str]) -> float:
    """How much a line speaks for the delimiter that split it into these cells."""
    if not "".join(row).strip():
        return 0
    torn = any(cell.count('"') % 2 or cell.endswith((",", ";")) for cell in row)
    return _TORN_VOTE if torn else 1


def find_header(rows: Sequence[Sequence[str]], expected: Collection[str]) -> tuple[int, bool]:
    """The index of the table's first row, below any titles, and whether that row is a header.

    A header has words where the rows below have numbers, or it holds an `expected` name.

    >>> find_header([["Report"], ["x", "y"], ["1", "2"], ["3", "4"]], ())
    (1, True)
    >>> find_header([["a", "1"], ["b", "2"]], ())
    (0, False)
    """
    if _is_numbered(rows, expected):
        return 0, True
    keys = {name_key(name) for name in expected if not name.isdecimal()}
    filled = [{at: fold(cell) for at, cell in enumerate(row) if cell.strip()} for row in rows]
    body = slice(-max(len(rows) // 2, 1), None)  # Surely below the header.
    kinds = _quantities_in(filled, body)
    balance: Counter[int] = Counter()  # Above zero for a column of numbers.
    for row in kinds[body]:
        balance.update({at: 1 if quantity else -1 for at, quantity in row.items()})
    # How many numbers and how many words each row has in those columns.
    numbers = [sum(row[at] for at in row if balance[at] > 0) for row in kinds]
    words = [sum(not row[at] for at in row if balance[at] > 0) for row in kinds]
    usual = _usual_length(filled[body])
    length = _usual_length(rows[body])
    wide = [n for n, row in enumerate(filled) if 2 * len(row) > usual]

    def names_expected(n: int) -> bool:
        return any(name_key(cell) in keys for cell in filled[n].values())

    numeric = (n for n in wide if numbers[n] >= max(words[n], 1) and len(rows[n]) >= length)
    data = next(numeric, None)
    if data is None:  # Text alone. The words of a header do not come again below it.
        top = wide[0]
        again = sum(
            any(row.get(at) == cell for row in filled[top + 1 :])
            for at, cell in filled[top].items()
        )
        return top, names_expected(top) or 2 * again < len(filled[top])
    headers = [n for n in range(data) if words[n] and n in wide]
    # Failing those, the first row of numbers may itself be the header, as a row of years is.
    searched = data if headers else data + 1
    headers += [n for n in range(searched) if names_expected(n)]
    if headers:
        return max(headers, key=lambda n: (names_expected(n), len(set(filled[n].values())))), True
    return next(n for n in range(data + 1) if numbers[n] or n in wide), False


def _quantities_in(rows: Sequence[dict[int, str]], body: slice) -> list[dict[int, bool]]:
    """Which cells are quantities. Above plain numbers, a date or a time is a name like any word."""
    kind_of = cache(quantity_kind)
    below = {(at, kind_of(cell)) for row in rows[body] for at, cell in row.items()}

    def is_data(at: int, kind: str | None) -> bool:
        return kind == "number" or (kind is not None and (at, kind) in below)

    return [
        {at: is_data(at, kind_of(cell)) for at, cell in row.items() if cell not in GAPS}
        for row in rows
    ]


def _usual_length(rows: Sequence[Sized]) -> int:
    return sorted(map(len, rows))[(len(rows) - 1) // 2]


def _is_numbered(rows: Sequence[Sequence[str]], expected: Collection[str]) -> bool:
    """Whether the first row holds the numbers that pandas gives to columns without a name."""
    names = [cell.strip() for cell in rows[0] if cell.strip()]
    if len(expected) > 1 and all(map(str.isdecimal, names)):
        return len(set(names).intersection(expected)) == len(names)
    # Among a few columns of small numbers, 0,1,2 is a row like any other.
    digits = [[len(cell.strip()) == 1 for cell in cells] for cells in zip(*rows[1:])]
    if all(map(all, digits)):
        fewest = _FEWEST_OVER_ONLY_DIGITS
    elif all(map(any, digits)):
        fewest = _FEWEST_OVER_SOME_DIGITS
    else:
        fewest = _FEWEST_NUMBERED
    counted = len(names) > 1 and names == list(map(str, range(len(names))))
    return counted and (len(names) >= fewest or not rows[0][0])


def has_row_names(
    header: Sequence[str], rows: Sequence[Sequence[str]], quoted: bool, delimiter: str | None
) -> bool:
    """Whether each row starts with a name that has no cell in the header, as R writes them.

    One cell too many may also be a slip or a decimal comma. So the names must be `quoted`, or else
    be words or count the rows, in a file where no comma can have split a number.
    """
    names = [row[0] for row in rows]
    counted = any(names == [str(n + first) for n in range(len(rows))] for first in (0, 1))
    words = not any(is_quantity(fold(name)) for name in names)
    whole = delimiter != "," or any(re.search(r"\d\.\d", cell) for row in rows for cell in row)
    return (
        all(len(row) == len(header) + 1 for row in rows)
        and any(row[-1].strip() for row in rows)
        and len(set(names)) == len(rows)
        and (quoted or (whole and len(rows) > 2 and (counted or words)))
    )


def header_names(header: Sequence[str], above: Sequence[str] = ()) -> list[str]:
    """The header's names. One that repeats takes its group's name from the row `above`.

    >>> header_names(["", "light", "dry", "light"], ["", "nose", "", "body"])
    ['1', 'nose light', 'dry', 'body light']
    """
    names = [" ".join(cell.split()) for cell in header]
    counts = Counter(map(name_key, names))
    groups = {at: cell.strip() for at, cell in enumerate(above) if cell.strip()}
    group = ""
    for at, name in enumerate(names):
        group = groups.get(at, group)
        if not name:
            names[at] = f"column {at + 1}" if counts[str(at + 1)] else str(at + 1)
        elif counts[name_key(name)] > 1 and len(groups) > 1:
            names[at] = f"{group} {name}".strip()
    return names
