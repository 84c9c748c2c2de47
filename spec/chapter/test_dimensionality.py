"""Dimensionality and domain knowledge. What goes wrong when we throw in every attribute?

The chapter's answer: wide ranges swamp narrow ones, and many irrelevant attributes swamp the few
that matter. Scale the columns, select features, or weight them by what you know of the field.

M12 holds. Stretch one column far enough, and the others only break its ties. After scaling, the
unit that a column came in makes no difference.

M13 is a tendency. Forward selection adds one column at a time while that helps, and so leaves
noise out. It misses columns that help only together, and it is no cure for unequal ranges.

M21 is a tendency, known as the *curse of dimensionality*. A distance over many independent features
is a long sum, and long sums come out alike, so the nearest row is hardly nearer than the farthest.
Features that merely repeat one another do no such harm.

M22 is a tendency. More weight on the relevant columns quietens the rest. But too much weight on
one relevant column silences the other relevant ones as well.
"""

import math
from itertools import product
from random import Random
from statistics import median

from hypothesis import given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier, Preprocessor, euclidean, nearest_neighbors, predict
from knnref.selection import cross_validate, forward_selection

from ..kit.claims import (
    HOLDS,
    TENDENCY,
    claim,
    counterexample,
    declare,
    measurement,
    worked_example,
)
from ..kit.evidence import show
from ..kit.families import cloud, contrast, diagonal, error, halves
from ..kit.oracles import about
from ..kit.strategies import powers_of_two, problems, seeds

declare("M12", "A wide-ranged attribute swamps a narrow one", HOLDS, [euclidean, Preprocessor])
declare("M13", "Feature selection remedies irrelevant attributes", TENDENCY, [forward_selection])
declare("M21", "Many features bring the curse of dimensionality", TENDENCY, [euclidean])
declare("M22", "Domain knowledge helps", TENDENCY, [Preprocessor])


def stretched(problem, factor):
    """The same problem with its first column in a smaller unit."""
    query, *points = [(x * factor, *rest) for x, *rest in [problem.query, *problem.points]]
    return problem._replace(points=points, query=query)


@claim("M12")
@given(problems())
def test_a_column_that_is_stretched_far_enough_ranks_the_rows_alone(problem):
    points, _, query, _ = stretched(problem, 10_000)
    first_column_gaps = [abs(point[0] - query[0]) for point in points]
    ranked = nearest_neighbors(points, first_column_gaps, query, k=len(points))
    assert [gap for _, gap in ranked] == sorted(first_column_gaps)


@claim("M12")
@given(problems(), powers_of_two, st.sampled_from(["standard", "range", "robust"]))
def test_after_scaling_the_unit_does_not_matter(problem, factor, scale):
    def answer(points, labels, query, k):
        steps = Preprocessor(scale).fit(points)
        return predict(steps.transform(points), labels, steps.transform([query]), k)

    # A power of two rounds nothing, so that it cannot split a tie.
    assert answer(*stretched(problem, factor)) == answer(*problem)


def error_after(steps, training, test):
    steps.fit(training.points)
    return error(training.through(steps), test.through(steps), k=1)


@worked_example("M12")
def test_scaling_gives_a_swamped_column_its_say_back():
    def errors(stretch):
        rng = Random(0)
        samples = diagonal(rng, 100, stretch), diagonal(rng, 200, stretch)
        return error(*samples, k=1), error_after(Preprocessor("standard"), *samples)

    stretches = [1, 10, 100, 1000]
    as_given, scaled = zip(*map(errors, stretches))
    show(
        "The error when two columns matter equally, and one is stretched:",
        {"stretched by": stretches, "as given": as_given, "scaled": scaled},
    )
    assert as_given[-1] > 0.2 and max(scaled) < 0.1


@measurement("M13")
@given(seed=seeds, noise_columns=st.integers(25, 30))
def test_forward_selection_wins_back_the_accuracy_that_noise_took(seed, noise_columns):
    rng = Random(seed)
    training, test = halves(rng, 60, 1 + noise_columns), halves(rng, 400, 1 + noise_columns)
    chosen = forward_selection(KNeighborsClassifier(1), *training, max_features=2, folds=3).columns
    assert 0 in chosen
    selected = error(training.columns(chosen), test.columns(chosen), k=1)
    with_all = error(training, test, k=1)
    show(
        f"The error with one useful column and {noise_columns} of noise:",
        {"all columns": [with_all], f"columns {chosen}": [selected]},
    )
    assert selected < with_all - 0.1


@counterexample("M13")
def test_forward_selection_misses_two_columns_that_help_only_together():
    # The class is "the first two columns differ". The third gives it away three times in four.
    cases = list(product([0, 1], [0, 1], [0, 0, 0, 0, 0, 0, 1, 1]))
    points, labels = [(a, b, a ^ b ^ lie) for a, b, lie in cases], [a ^ b for a, b, _ in cases]
    model = KNeighborsClassifier(1)
    selection = forward_selection(model, points, labels, folds="loo")
    assert (selection.columns, selection.scores) == ([2], [0.75])
    assert cross_validate(model, [point[:2] for point in points], labels, folds="loo").score == 1


@counterexample("M13")
def test_no_choice_of_columns_remedies_unequal_ranges_but_scaling_does():
    rng = Random(0)
    training, test = diagonal(rng, 100, stretch=1000), diagonal(rng, 200, stretch=1000)
    for chosen in [0], [1], [0, 1]:
        assert error(training.columns(chosen), test.columns(chosen), k=1) > 0.2
    assert error_after(Preprocessor("standard"), training, test) < 0.1


@measurement("M21")
@given(seed=seeds, many=st.integers(100, 200))
def test_the_farthest_row_is_twice_as_far_as_the_nearest_only_with_few_features(seed, many):
    rng = Random(seed)

    def typical_contrast(features):
        clouds = [cloud(rng, 51, features) for _ in range(9)]
        return median(contrast(euclidean, query, points) for query, *points in clouds)

    contrasts = {features: typical_contrast(features) for features in (1, 3, 10, 30, many)}
    show(
        "(farthest − nearest) / nearest, among 50 random rows:",
        {"features": contrasts, "contrast": contrasts.values()},
    )
    assert contrasts[1] > contrasts[10] > contrasts[many]
    assert contrasts[3] > 1 and contrasts[many] < 0.5


@counterexample("M21")
def test_a_hundred_copies_of_one_feature_keep_all_its_contrast():
    query, *points = [(x,) * 100 for x in (0, 1, 10)]
    assert contrast(euclidean, query, points) == about(9) == contrast(math.dist, [0], [[1], [10]])


@measurement("M22")
@given(seed=seeds, noise_columns=st.integers(20, 30), weight=st.integers(20, 50))
def test_weighting_the_relevant_column_lowers_the_error(seed, noise_columns, weight):
    rng = Random(seed)
    training, test = halves(rng, 80, 1 + noise_columns), halves(rng, 400, 1 + noise_columns)
    informed = error_after(Preprocessor(column_weights={0: weight}), training, test)
    uninformed = error_after(Preprocessor(), training, test)
    show(
        f"With one useful column and {noise_columns} of noise:",
        {"weight of the useful one": [1, weight], "error": [uninformed, informed]},
    )
    assert informed < uninformed - 0.1


@counterexample("M22")
def test_weighting_only_one_of_two_relevant_columns_raises_the_error():
    rng = Random(0)
    training, test = diagonal(rng, 100), diagonal(rng, 200)
    half_informed = error_after(Preprocessor(column_weights={0: 100}), training, test)
    uninformed = error_after(Preprocessor(), training, test)
    show(
        "With two useful columns:",
        {"weight of one": [1, 100], "error": [uninformed, half_informed]},
    )
    assert half_informed > uninformed + 0.1
