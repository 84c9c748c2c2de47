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

SET_BITS: list[list[int]] = [[]]  # Of each byte, highest first.
for _bit in range(8):
    SET_BITS += [[_bit, *lower] for lower in SET_BITS]

_FEW = 32
_SLICE = (1 << 1500) - 1
_NOT_ZERO = b"\0" + b"\1" * 255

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
        terms, carries = [*filter(None, carries), *filter(None, column or ())], []
        a = terms.pop() if terms else 0
        pairs = iter(terms)
        for b, c in zip(pairs, pairs):  # A full adder: three masks become one, and a carry.
            either = a ^ b
            carries.append(a & b | either & c)
            a = either ^ c
        if len(terms) % 2:
            carries.append(a & terms[-1])
            a ^= terms[-1]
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


def lowest(number: Number, rows: int, least: int, most: int) -> int:
    """The lowest of `rows`: from `least` to `most` of them, or more if they tie."""
    chosen = 0
    for digit in reversed(number):
        ones = rows & digit
        zeros = rows ^ ones
        # Counting is slow, so first see if a small slice alone holds too many.
        found = count(zeros & _SLICE)
        if found <= most and zeros > _SLICE:
            found = count(zeros)
        if found > most:
            rows = zeros
        elif found >= least:
            return chosen | zeros
        else:
            chosen, rows, least, most = chosen | zeros, ones, least - found, most - found
    return chosen | rows


def members(mask: int, most: int = sys.maxsize) -> list[int]:
    """Up to `most` rows of a mask, highest first."""
    rows: list[int] = []
    for _ in range(min(most, _FEW)):
        if not mask:
            return rows
        row = mask.bit_length() - 1
        mask ^= 1 << row
        rows.append(row)
    # Each step above copies the mask, so a crowd is read another way.
    return rows + _crowd(mask, most - _FEW) if mask and most > _FEW else rows


def _crowd(mask: int, most: int) -> list[int]:
    data = mask.to_bytes((mask.bit_length() + 7) // 8, "little")
    before = data.translate(_NOT_ZERO).rfind
    rows: list[int] = []
    place = len(data)
    while len(rows) < most and (place := before(1, 0, place)) >= 0:
        for bit in SET_BITS[data[place]]:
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
