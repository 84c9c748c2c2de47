"""Reads a picture back from its SVG the way a viewer does: by axes and legend."""

import re
from xml.etree import ElementTree

from knnref import KNeighborsClassifier
from knnref.plots import decision_regions

X = [(0, 0), (1, 900), (2, 100), (8, 1000), (10, 200)]
Y = ["west", "west", "west", "east", "east"]


def parsed(picture):
    root = ElementTree.fromstring(picture.encode("ascii"))
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
    return root


def words(picture):
    return [element.text for element in parsed(picture).iter("text")]


def classes(rows=X, labels=Y, ks=(1,), model=None, **options):
    return decision_regions(model or KNeighborsClassifier(), rows, labels, ks, **options)


class Panel:
    """One panel. Its scale is worked out from the tick marks and their labels alone."""

    def __init__(self, picture, k):
        root = parsed(picture)
        (self.group,) = [g for g in root if any(t.text.split()[:3] == ["k", "=", str(k)]
                                                for t in g.findall("text"))]  # fmt: skip
        keys = [g for g in root.findall("g/g") if g.find("text") is not None]
        self.legend = {}
        for key in keys:
            swatch = key.find("rect")
            fill = key.find(".//path").get("stroke") if swatch is None else swatch.get("fill")
            self.legend[fill] = key.find("text").text
        frame, *self.marks = self.group.findall("path")
        labels = iter(self.group.findall("text"))
        self.ticks = [
            [(float(at), float(next(labels).text)) for at in re.findall(pattern, frame.get("d"))]
            for pattern in [r"M([\d.]+) \d+v4", r"M0 ([\d.]+)h-4"]
        ]

    def value(self, *pixel):
        return tuple(
            low + (at - start) / (end - start) * (high - low)
            for at, ((start, low), *_, (end, high)) in zip(pixel, self.ticks)
        )

    def cells(self):
        """What the legend calls each cell, or else its colour, by the point in its middle."""
        grid = self.group.find("g")
        scale = float(grid.get("transform")[6:-1])
        return {
            self.value((x + 0.5) * scale, float(y) * scale): self.legend.get(colour, colour)
            for colour, strokes in [(path.get("stroke"), path.get("d")) for path in grid]
            for start, y, length in re.findall(r"M(\d+) ([\d.]+)h(\d+)", strokes)
            for x in range(int(start), int(start) + int(length))
        }

    def markers(self):
        places = [re.findall(r"M(\d+) (\d+)", path.get("d")) for path in self.marks]
        return [[self.value(int(x), int(y)) for x, y in group] for group in places]
