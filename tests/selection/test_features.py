"""Forward selection keeps the columns that help."""

import random

from knnref import KNeighborsClassifier, KNeighborsRegressor, Preprocessor
from knnref.selection import (
    baseline,
    forward_selection,
)


def test_forward_selection_finds_the_columns_that_matter():
    rng = random.Random(0)
    X = [[rng.random() for _ in range(5)] + [rng.choice("pq")] for _ in range(200)]
    y = [3 * row[3] + (row[5] == "p") for row in X]
    chosen = forward_selection(KNeighborsRegressor(), X, y, preprocessor=Preprocessor())
    assert chosen.columns == [3, 5]
    assert chosen.scores[1] < chosen.scores[0] < baseline(y, regression=True)


def test_forward_selection_passes_over_columns_that_cannot_stand_alone():
    X = [(None if row == 0 else row % 3, row) for row in range(20)]
    model = KNeighborsClassifier(1, metric="gower")
    assert forward_selection(model, X, "a" * 10 + "b" * 10).columns == [1]
