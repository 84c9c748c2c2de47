"""SVG elements, text and markers.

A picture has no ids and no style sheet, so several can share a page, and it paints its own
white ground, so it reads the same on a dark one.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from itertools import takewhile
from os import PathLike
from pathlib import Path

from ..display import printable

INK = "#222"
FONT_SIZE = 12
LINE = 20  # From one line of text to the next.
# Characters' widths, as shares of the font size. Wider guesses waste room, and narrower overlap.
_WIDE, _CAPITAL, _SMALL = 1.05, 0.75, 0.6

# From Petroff, "Accessible Color Sequences for Data Visualization" (2021), with the greys last.
COLOURS = (
    "#3f90da", "#ffa90e", "#bd1f01", "#832db6", "#92dadd",
    "#a96b59", "#e76300", "#b9ac70", "#717581", "#94a4a2",
)  # fmt: skip
# An outline for each colour, drawn from its centre.
SHAPES = (
    "m-3 0a3 3 0 106 0a3 3 0 10-6 0",  # Circle
    "m0-4 4 7h-8z",  # Triangle
    "m-3-3h6v6h-6z",  # Square
    "m0-4 4 4-4 4-4-4z",  # Diamond
    "m0 4-4-7h8z",  # Triangle, point down
    "m-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z",  # Cross
    "m4 0-7 4v-8z",  # Triangle, point right
    "m-4-4h8l-8 8h8z",  # Hourglass
    "m-4 0 7-4v8z",  # Triangle, point left
    "m-4-2h8v4h-8z",  # Bar
)


class Svg(str):
    """The text of an SVG file, all in ASCII. A notebook shows it as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file, which any browser opens."""
        Path(path).write_bytes(self.encode())


def tag(name: str, content: str = "", **attributes: str | float) -> str:
    """One element. `content` is markup, so a user's words must come through `text`.

    >>> tag("path", d="M0 0h9", stroke_width=1 / 3)
    '<path d="M0 0h9" stroke-width="0.333333"/>'
    """
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else format(value, "g")}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def text(words: str, x: float, y: float, anchor: str = "start", **attributes: str | float) -> str:
    """One line of text, with its baseline at y."""
    return tag("text", escaped(words), x=round(x), y=round(y), text_anchor=anchor, **attributes)


def text_width(words: str) -> float:
    """A generous guess, since the font is the viewer's choice."""

    def ems(character: str) -> float:
        if character in "MWmw@%…" or unicodedata.east_asian_width(character) in "WF":
            return _WIDE
        return _CAPITAL if character.isupper() else _SMALL

    return FONT_SIZE * sum(map(ems, words))


def shortened(label: object, width: float) -> str:
    """The label as printable text, less its middle if it would be wider than `width`.

    >>> shortened("bill length of the left-hand bird", 120), shortened("", 120)
    ('bill le…nd bird', "''")
    """
    words = printable(label)
    words = words if words.strip() else repr(words)
    shown = words
    keep = min(len(words), int(width)) // 2  # Characters at each end.
    while keep > 1 and text_width(shown) > width:
        keep -= 1
        shown = f"{words[:keep]}…{words[-keep:]}"
    return shown


def told_apart(labels: Sequence[object], width: float) -> list[str]:
    """The labels shortened. Those that then read alike lose their shared start, or are numbered.

    >>> told_apart(["I would say that I agree with it", "I would say that I differ with it"], 130)
    ['…agree with it', '…differ with it']
    """
    names = [shortened(label, width) for label in labels]
    for alike in _alike(names):
        words = [str(labels[place]).split(" ") for place in alike]
        start = takewhile(lambda same: len(set(same)) == 1, zip(*[each[:-1] for each in words]))
        if shared := len(list(start)):
            for place, each in zip(alike, words):
                names[place] = shortened("…" + " ".join(each[shared:]), width)
    for alike in _alike(names):
        for number, place in enumerate(alike, 1):
            names[place] += f" ({number})"
    return names


def _alike(names: list[str]) -> list[list[int]]:
    """The places of each name that occurs more than once."""
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(name, []).append(place)
    return [each for each in places.values() if len(each) > 1]


def wrapped(words: str, width: float) -> list[str]:
    """The words in lines no wider than `width`."""
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def markers(
    places: Iterable[tuple[float, float]],
    shape: str,
    colour: str,
    edge: str = INK,
    hollow: bool = False,
) -> str:
    """The shape at each place, to the nearest pixel."""
    pixels = sorted({(round(x), round(y)) for x, y in places})
    outline = "".join(f"M{x} {y}{shape}" for x, y in pixels)
    if not pixels:
        return ""
    if hollow:
        return tag("path", d=outline, fill="#fff", stroke=colour, stroke_width=1.5)
    return tag("path", d=outline, fill=colour, stroke=edge, stroke_width=0.6)


def moved(content: str, x: float, y: float) -> str:
    return tag("g", content, transform=f"translate({x:.0f} {y:.0f})")


def legend(entries: Iterable[tuple[str, str]], width: float) -> tuple[str, float]:
    """Keys, each drawn about (0, 0), and their words, wrapped to `width`; and the height used."""
    parts = []
    x, y = 0.0, 0
    for key, words in entries:
        needed = 26 + text_width(words)
        if x and x + needed > width:
            x, y = 0, y + LINE
        parts.append(moved(key + text(words, 16, 4), x + 10, y + LINE / 2))
        x += needed + 14
    return "".join(parts), y + LINE


def document(title: str, parts: Iterable[str], width: float, height: float) -> Svg:
    """A whole picture. The title is for screen readers and tooltips, and may be empty."""
    width, height = round(width), round(height)
    ground = tag("rect", width=width, height=height, fill="#fff")
    picture = tag(
        "svg",
        "\n".join(["", tag("title", escaped(title)), ground, *filter(None, parts), ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family="Helvetica,Arial,sans-serif",
        font_size=FONT_SIZE,
        fill=INK,
    )
    return Svg(picture + "\n")


def escaped(words: str) -> str:
    """Text as markup, in ASCII."""
    # Every character that XML forbids is one that `printable` spells out.
    return escape(printable(words)).encode("ascii", "xmlcharrefreplace").decode()
