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
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

Number = list[int]

SET_BITS: list[list[int]] = [[]]  # Of each byte, highest first.
for _bit in range(8):
    SET_BITS += [[_bit, *lower] for lower in SET_BITS]

# What under one row in this many holds is kept as a list of rows, which is smaller than a mask.
RARE = 256

# Up to so many rows are quicker to take off a mask one by one than to find among its bytes.
_FEW = range(32)
# The first rows, which are counted alone in case that is enough. More would be enough more often.
_SLICE = (1 << 1500) - 1
_NOT_ZERO = b"\0" + b"\1" * 255  # For `translate`: turns every byte but 0 into 1.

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
        terms = [*filter(None, carries), *filter(None, column or ())]  # Zeros add nothing.
        carries = []
        a = terms.pop() if terms else 0
        pairs = iter(terms)
        for b, c in zip(pairs, pairs):  # A full adder: three masks become one, and a carry.
            either = a ^ b
            carries.append(a & b | either & c)
            a = either ^ c
        if len(terms) % 2:  # A half adder, for the mask that is left over.
            carries.append(a & terms[-1])
            a ^= terms[-1]
        total.append(a)
    return total


def weighted(terms: Iterable[tuple[int, Number]], everyone: int) -> tuple[Number, int]:
    """Σ weight × number, as a number and a constant to add to it, since a number has no sign.

    Numbers of one weight are added first, so they are multiplied once. A sum of weight 13 counts 8
    times, by a shift, and then joins those of weight 5 (Pippenger's bucket method).

    >>> weighted([(3, [0b01]), (-1, [0b10])], everyone=0b11)  # 3 and −1, as 4 − 1 and 0 − 1.
    ([0, 0, 1], -1)
    """
    groups: defaultdict[int, list[Number]] = defaultdict(list)
    for weight, number in terms:
        groups[weight].append(number)
    constant = 0
    for weight in [weight for weight in groups if weight < 0]:
        # −x is the complement of x, less the highest value that its digits can hold.
        total = _total(groups.pop(weight))
        groups[-weight].append(complement(total, everyone))
        constant += weight * (2 ** len(total) - 1)
    shifted = []
    while weight := max(groups, default=0):
        total = _total(groups.pop(weight))
        shift = weight.bit_length() - 1
        shifted.append([0] * shift + total)
        groups[weight - 2**shift].append(total)
    return _total(shifted), constant


def _total(numbers: list[Number]) -> Number:
    total = numbers[0] if len(numbers) == 1 else add(zip_longest(*numbers, fillvalue=0))
    while total and not total[-1]:
        total = total[:-1]
    return total


def square(number: Number) -> Number:
    """Long multiplication: the number, shifted, for each of its own digits that is 1."""
    return _total([[0] * i + [a & b for b in number] for i, a in enumerate(number)])


def complement(number: Number, everyone: int) -> Number:
    """The highest value that its digits can hold, less the number."""
    return [digit ^ everyone for digit in number]


def above(number: Number, limit: int) -> int:
    """The rows whose value is more than `limit`, which is 0 or more."""
    mask = 0
    if not limit >> len(number):  # Otherwise the limit has more digits than any value.
        for digit in number:  # The mask holds the rows that are above it in the digits so far.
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
            chosen |= zeros
            rows = ones
            least -= found
            most -= found
    return chosen | rows


def members(mask: int, most: int = sys.maxsize) -> list[int]:
    """Up to `most` rows of a mask, highest first."""
    rows: list[int] = []
    for _ in _FEW:
        if not mask:
            break
        row = mask.bit_length() - 1
        mask ^= 1 << row
        rows.append(row)
    else:  # Each step above copies the mask, so a long list is read another way.
        rows += _many(mask, most - len(rows))
    return rows[:most]


def _many(mask: int, most: int) -> list[int]:
    data = mask.to_bytes((mask.bit_length() + 7) // 8, "little")
    find_last = data.translate(_NOT_ZERO).rfind
    rows: list[int] = []
    place = len(data)
    while len(rows) < most and (place := find_last(1, 0, place)) >= 0:
        for bit in SET_BITS[data[place]]:
            rows.append(8 * place + bit)
    return rows


def mask_of(rows: Sequence[int], size: int) -> int:
    """The mask of some of `size` rows."""
    data = bytearray(size // 8 + 1)
    for row in rows:
        data[row >> 3] |= 1 << (row & 7)
    return int.from_bytes(data, "little")


def number_of(values: Mapping[int, int], size: int) -> Number:
    """The number that has these values, each under 256, in some of `size` rows and 0 elsewhere."""
    highest = max(values.values(), default=0)
    digits = [bytearray(size // 8 + 1) for _ in range(highest.bit_length())]
    for row, value in values.items():
        place = row >> 3
        bit = 1 << (row & 7)
        for digit in SET_BITS[value]:
            digits[digit][place] |= bit
    return [int.from_bytes(digit, "little") for digit in digits]


def numbers(rows: Sequence[bytes], digits: int) -> list[Number]:
    """The number in each column of a table of bytes.

    >>> numbers([bytes([1, 0]), bytes([3, 1]), bytes([2, 0])], digits=2) == [[0b011, 0b110], [2, 0]]
    True
    """
    width = len(rows[0])
    size = width * len(rows[::8])  # The bytes of every eighth row.
    eighths = [int.from_bytes(b"".join(rows[first::8]), "little") for first in range(8)]
    ones = int.from_bytes(b"\1" * size, "little")
    tables = []
    for digit in range(digits):
        # Lay eight rows over one another, so that each byte holds this digit of them all.
        wanted = ones << digit
        laid = 0
        for eighth in reversed(eighths):
            laid = laid << 1 | eighth & wanted
        tables.append((laid >> digit).to_bytes(size, "little"))
    return [[int.from_bytes(table[i::width], "little") for table in tables] for i in range(width)]


def masks_by_code(codes: bytes, kinds: int) -> list[int]:
    """For each code below `kinds`, the mask of the rows that have it."""
    masks = [(1 << len(codes)) - 1]
    backwards = codes[::-1]  # `int` reads the highest row first.
    for bit in reversed(range((kinds - 1).bit_length())):
        # Spell each code as "0" or "1" by this bit, and split every mask in two by that.
        run = 1 << bit
        spelling = (b"0" * run + b"1" * run) * (128 >> bit)
        digit = int(backwards.translate(spelling), 2)
        ones = [mask & digit for mask in masks]
        masks = [half for mask, one in zip(masks, ones) for half in (mask ^ one, one)]
    return masks[:kinds]
