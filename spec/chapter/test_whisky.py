"""Nearest-neighbour reasoning. How do we find a whisky like one that we enjoyed?

The chapter's answer: turn the tasting notes into numeric features, and look for the nearest.

M2 holds. Give each descriptor a 0/1 column, and nothing is lost: distances between the columns
are distances between the sets of notes. One correction: the chapter's text speaks of Euclidean
distance, but the figures in its table are Jaccard distances.
"""

import math

from hypothesis import given

from knnref import datasets, euclidean, hamming, jaccard, nearest_neighbors

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.strategies import NOTES, note_sets

declare("M2", "Tasting notes can serve as features", HOLDS, [jaccard, hamming])


def as_columns(notes):
    return [int(note in notes) for note in NOTES]


@claim("M2")
@given(note_sets, note_sets)
def test_sets_of_notes_and_their_columns_give_the_same_distances(these, those):
    x, y = as_columns(these), as_columns(those)
    unshared = len(these ^ those)
    assert jaccard(x, y) == jaccard(these, those) == unshared / (len(these | those) or 1)
    assert hamming(x, y) == unshared
    assert euclidean(x, y) == math.sqrt(unshared)


@worked_example("M2")
def test_the_whiskies_most_like_bunnahabhain():
    notes, names, _, _ = datasets.whisky()
    nearest = nearest_neighbors(notes, names, notes[0], k=6, distance=jaccard)
    show("Jaccard distances:", {name: [distance] for distance, name in nearest})
    assert nearest == [
        (0, "Bunnahabhain"),
        (9 / 14, "Glenglassaugh"),
        (11 / 17, "Tullibardine"),
        (2 / 3, "Ardbeg"),
        (2 / 3, "Bruichladdich"),
        (2 / 3, "Glenmorangie"),
    ]
