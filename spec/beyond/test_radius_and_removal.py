"""Radius and removal. Can we ask for all the rows within a distance, or take rows away again?

X7 holds. Fixing k lets the distance vary, and fixing the distance lets k vary. The rows within a
radius are the start of the same ranking that the k nearest come from, and a row exactly on the
radius is among them. There may be none.

X8 holds. Most models must be trained again to forget a row, since it has left its mark on what
they learnt. kNN learns nothing, so after `remove` it answers as if it had never seen the row. With
`max_rows`, the oldest rows leave by themselves, which suits a stream whose pattern drifts.
"""

from hypothesis import given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier, NearestNeighbors, nearest_neighbors

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.strategies import on_a_line, problems, shufflers

declare(
    "X7",
    "A radius and a k take rows from the same ranking",
    HOLDS,
    [NearestNeighbors.radius_neighbors],
)
declare("X8", "A removed row leaves no trace", HOLDS, [KNeighborsClassifier.remove])

# Gower's ranges and balanced class weights depend on all the rows, so they must follow too.
settings = st.sampled_from([{}, {"metric": "gower"}, {"class_weight": "balanced"}])


@claim("X7")
@given(problems(), st.sampled_from([1, 0.99, 0]))
def test_the_rows_within_a_radius_are_the_start_of_the_ranking(problem, fraction):
    points, _, query, k = problem
    ranked = nearest_neighbors(points, range(len(points)), query, len(points))
    radius = ranked[k - 1][0] * fraction
    (distances,), (rows,) = NearestNeighbors(1).fit(points).radius_neighbors([query], radius)
    assert list(zip(distances, rows)) == [(d, row) for d, row in ranked if d <= radius]


@claim("X8")
@given(problems(most=40), settings, shufflers)
def test_after_a_removal_the_answers_are_those_of_a_fresh_fit(problem, settings, rng):
    points, labels, query, k = problem
    kept = sorted(rng.sample(range(len(points)), rng.randint(k, len(points))))
    model = KNeighborsClassifier(k, **settings).fit(points, labels)
    model.predict([query])
    model.remove([row for row in range(len(points)) if row not in kept])
    fresh = KNeighborsClassifier(k, **settings)
    fresh.fit([points[row] for row in kept], [labels[row] for row in kept])
    assert model.explain(query).scores == fresh.explain(query).scores
    (distances,), (rows,) = fresh.kneighbors([query])
    assert model.kneighbors([query]) == ([distances], [[kept[row] for row in rows]])  # Old numbers.


@claim("X8")
@given(problems(most=40), settings, st.integers(0, 3))
def test_a_window_answers_as_a_fresh_fit_on_the_latest_rows(problem, settings, spare):
    points, labels, query, k = problem
    size = k + spare
    window = KNeighborsClassifier(k, max_rows=size, **settings)
    for point, label in zip(points, labels):
        window.partial_fit([point], [label])
    fresh = KNeighborsClassifier(k, **settings).fit(points[-size:], labels[-size:])
    assert window.explain(query).scores == fresh.explain(query).scores


@worked_example("X8")
def test_a_window_follows_a_change_that_a_full_memory_outvotes():
    points, labels = on_a_line([0] * 100), ["old"] * 80 + ["new"] * 20
    models = {size: KNeighborsClassifier(5, max_rows=size) for size in (None, 20)}
    answers = [model.fit(points, labels).predict([(0,)])[0] for model in models.values()]
    show("After 80 old rows and 20 new:", {"max_rows": models, "answer": answers})
    assert answers == ["old", "new"]
