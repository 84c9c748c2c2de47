"""Arithmetic on every row at once, with Python's big integers as vector registers.

A *mask* is a set of rows: bit i says whether row i is in it. A *number* has a value for every
row, stored as one mask for each binary digit, lowest first (O'Neil and Quass, 1997). One `&`
then works on thirty rows a machine instruction.

>>> a = [0b011, 0b110]  # Rows 0, 1 and 2 hold 1, 3 and 2.
>>> b = [0b101, 0b000]  # They hold 1, 0 and 1.
>>> total = add(zip(a, b))  # They hold 2, 3 and 3.
>>> members(0b111 ^ above(total, 2))
[0]

These are whole numbers, so nothing is ever rounded.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

Number = list[int]

if sys.version_info >= (3, 10):
    count = int.bit_count
else:

    def count(mask: int) -> int:
        return bin(mask).count("1")


def add(digits: Iterable[Iterable[int]]) -> Number:
    """Add numbers, given as all their lowest digits, all their next digits, and so on."""
    total: Number = []
    carries: list[int] = []
    columns = iter(digits)
    while (column := next(columns, None)) is not None or carries:
        carries += filter(None, column or ())
        terms, carries = iter(carries), []
        a = next(terms, 0)
        for b in terms:  # A full adder: three masks become one, and a carry.
            either = a ^ b
            c = next(terms, 0)
            if c:
                carries.append(a & b | either & c)
                a = either ^ c
            else:
                if carry := a & b:
                    carries.append(carry)
                a = either
        total.append(a)
    return total


def above(number: Number, limit: int) -> int:
    """The rows whose value is more than `limit`."""
    mask = 0
    if not limit >> len(number):
        for digit in number:
            mask = mask & digit if limit & 1 else mask | digit
            limit >>= 1
    return mask


def lowest(number: Number, rows: int, k: int) -> int:
    """The lowest of `rows`: k to 2k of them, or more if they tie, or all if there are fewer."""
    chosen, spare = 0, k
    for digit in reversed(number):
        ones = rows & digit
        zeros = rows ^ ones
        found = count(zeros) if zeros else 0
        if found < k:
            chosen, rows, k = chosen | zeros, ones, k - found
        elif found <= k + spare:
            return chosen | zeros
        else:
            rows = zeros
    return chosen | rows


def members(mask: int, most: int = sys.maxsize) -> list[int]:
    """The rows in a mask, highest first."""
    rows: list[int] = []
    while mask and len(rows) < most:
        if len(rows) == 64:  # Each step below copies the mask, so a crowd is read another way.
            return rows + _crowd(mask, most - 64)
        row = mask.bit_length() - 1
        mask ^= 1 << row
        rows.append(row)
    return rows


_NOT_ZERO = b"\0" + b"\1" * 255
DIGITS = [[bit for bit in range(7, -1, -1) if byte >> bit & 1] for byte in range(256)]


def _crowd(mask: int, most: int) -> list[int]:
    data = mask.to_bytes((mask.bit_length() + 7) // 8, "little")
    before = data.translate(_NOT_ZERO).rfind
    rows: list[int] = []
    place = len(data)
    while len(rows) < most and (place := before(1, 0, place)) >= 0:
        for bit in DIGITS[data[place]]:
            rows.append(8 * place + bit)
    return rows[:most]


def mask_of(rows: Sequence[int], size: int) -> int:
    """The mask of some of `size` rows."""
    data = bytearray(size // 8 + 1)
    for row in rows:
        data[row >> 3] |= 1 << (row & 7)
    return int.from_bytes(data, "little")


def masks_by_code(codes: bytes, kinds: int) -> list[int]:
    """For each code below `kinds`, the mask of the rows that have it."""
    masks, backwards = [(1 << len(codes)) - 1], codes[::-1]
    for bit in reversed(range((kinds - 1).bit_length())):
        as_text = (b"0" * (1 << bit) + b"1" * (1 << bit)) * (128 >> bit)
        digit = int(backwards.translate(as_text), 2)
        ones = [mask & digit for mask in masks]
        masks = [half for mask, one in zip(masks, ones) for half in (mask ^ one, one)]
    return masks[:kinds]
