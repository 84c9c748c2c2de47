"""The marks of the explore page. Rows with the same two values make one mark, a stack."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple

from ..display import printable
from ..tables.table import listing
from .paints import Classes, Values
from .plane import Plane, Position
from .svg import INK, tag, text

RADIUS = 3  # Of one row's marker, in pixels.
GROWTH = 0.25  # A stack's radius is this power of its rows. At 0.5, areas are true but hide more.
FEWEST_NUMBERED = 30  # Rows in a stack that has its number beside it. Fewer would clutter.


class Spot(NamedTuple):
    x: float
    y: float
    radius: float
    mark: str  # Drawn about (0, 0).
    holds: str  # What a stack holds, in words.


def spots_of(
    plane: Plane, points: Sequence[Position], labels: Sequence[Any]
) -> tuple[list[Spot], list[int]]:
    """The spots in the order of drawing, large and common first; and the spot of each row."""
    stacks: dict[Position, list[Any]] = {}
    for point, label in zip(points, labels):
        stacks.setdefault(point, []).append(label)
    paint = plane.paints.paint
    sizes = Counter(map(paint, labels))
    order = sorted(stacks, key=lambda p: (-len(stacks[p]), -sizes[paint(min(stacks[p]))], p))
    numbers = {point: number for number, point in enumerate(order)}
    spots = [_spot(plane, point, sorted(stacks[point])) for point in order]
    return spots, [numbers[point] for point in points]


def _spot(plane: Plane, point: Position, labels: list[Any]) -> Spot:
    paints = plane.paints
    hollow = not plane.holds(point)
    growth = len(labels) ** GROWTH
    if isinstance(paints, Values):
        shares = Counter([paints.paint(mean(labels))])
        holds = f"whose mean is {paints.written(mean(labels))}"
    else:
        shares = Counter(map(paints.paint, labels))
        counts = [f"{printable(c)}\xa0×\xa0{count}" for c, count in Counter(labels).most_common()]
        holds = f"which are {listing(counts)}"
    if isinstance(paints, Classes) and len(shares) > 1:
        mark = _pie(shares, paints, hollow)
    else:
        mark = paints.marks(next(iter(shares)), [(0, 0)], hollow)
    if len(labels) > 1:
        mark = tag("g", mark, transform=f"scale({growth:.2f})")
    if len(labels) >= FEWEST_NUMBERED:
        halo = {"stroke": "#fff", "stroke_width": "2.5", "paint_order": "stroke"}
        mark += text(str(len(labels)), RADIUS * growth, -RADIUS * growth / 2, font_size=9, **halo)
    x, y = plane.place(point)
    words = f"{len(labels):,} rows, {holds}" if len(labels) > 1 else ""
    return Spot(round(x, 2), round(y, 2), round(RADIUS * growth, 1), mark, words)


def _pie(shares: Counter[int], paints: Classes, hollow: bool) -> str:
    """A disc as large as a marker, with a slice for each paint."""
    parts = []
    angle = 0.0
    for paint, count in sorted(shares.items()):
        turn = math.tau * count / sum(shares.values())
        arc = f"A{RADIUS} {RADIUS} 0 {int(turn > math.pi)} 1 {_on_rim(angle + turn)}"
        parts.append(tag("path", d=f"M0 0L{_on_rim(angle)}{arc}z", fill=paints.colour(paint)))
        angle += turn
    parts.append(tag("circle", r=RADIUS, fill="none", stroke=INK, stroke_width=0.6))
    if hollow:
        parts.append(tag("circle", r=RADIUS / 2, fill="#fff"))
    return "".join(parts)


def _on_rim(angle: float) -> str:
    """The point of a marker's rim that lies so far clockwise from the top."""
    return f"{RADIUS * math.sin(angle):.2f} {-RADIUS * math.cos(angle):.2f}"
