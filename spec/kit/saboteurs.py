"""Wrong kNNs. Each stands in for one of knnref's names, and lists the claims that must reject it.

test_sabotage.py makes the swap. In this file the names keep their right meaning.
"""

import math
from collections import Counter, defaultdict
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from knnref import (
    KNeighborsClassifier,
    NearestNeighbors,
    Preprocessor,
    chebyshev,
    cosine,
    euclidean,
    gower,
    great_circle,
    hamming,
    inverse_square,
    jaccard,
    levenshtein,
    majority_vote,
    manhattan,
    mean,
    minkowski,
    nearest_neighbors,
    predict,
    probabilities,
    score,
    top_k,
    weighted_mean,
    weighted_scores,
    weighted_vote,
)
from knnref.selection import forward_selection
from knnref.textbook.ties import shared_scores


class Saboteur(NamedTuple):
    replaces: object
    fake: object


OF_CLAIM = defaultdict(list)


def sabotage(replaces, claims):
    def register(fake):
        for id in claims.split():
            OF_CLAIM[id].append(Saboteur(replaces, fake))
        return fake

    return register


# The algorithm.


@sabotage(predict, "F1a F1b F3 F4b F5f F8 F13 F16 F17b M10 M11 X3 X13")
def gives_one_answer_to_everything(points, labels, new_points, k, distance=euclidean):
    return [min(labels)] * len(new_points)


@sabotage(predict, "F1a F1b F1c F2b F4b F5a F5b M6 M10")
def ignores_k(points, labels, new_points, k, distance=euclidean):
    return predict(points, labels, new_points, 1, distance)


@sabotage(predict, "F2a F13 M3 X3 X13")
def takes_two_neighbours_too_many(points, labels, new_points, k, distance=euclidean):
    points = list(points)
    return predict(points, labels, new_points, min(k + 2, len(points)), distance)


@sabotage(predict, "F4b F5a F6")
def fits_one_centre_to_each_class(points, labels, new_points, k, distance=euclidean):
    classes = sorted(set(labels))
    members = [[point for point, label in zip(points, labels) if label == c] for c in classes]
    centres = [[fmean(column) for column in zip(*rows)] for rows in members]
    return predict(centres, classes, new_points, 1, distance)


@sabotage(predict, "F5c F13")
def looks_at_the_first_k_rows_only(points, labels, new_points, k, distance=euclidean):
    return predict(list(points)[: int(k)], list(labels)[: int(k)], new_points, k, distance)


@sabotage(predict, "F13 M9")
def ranks_by_manhattan(points, labels, new_points, k, distance=None):
    return predict(points, labels, new_points, k, manhattan)


@sabotage(predict, "F15 F17a")
def reads_the_first_column_only(points, labels, new_points, k):
    return predict(points, labels, new_points, k, lambda x, y: abs(x[0] - y[0]))


@sabotage(predict, "F15")
def reads_any_row_but_a_tuple_backwards(points, labels, new_points, k):
    points = [point if isinstance(point, tuple) else point[::-1] for point in points]
    return predict(points, labels, new_points, k)


@sabotage(predict, "F5d")
def reads_a_gap_as_zero(points, labels, new_points, k):
    def filled(rows):
        return [[0 if x is None or math.isnan(x) else x for x in row] for row in rows]

    return predict(filled(points), labels, filled(new_points), k)


@sabotage(predict, "F8")
def returns_the_number_of_the_class(points, labels, new_points, k):
    return [sorted(set(labels)).index(c) for c in predict(points, labels, new_points, k)]


@sabotage(nearest_neighbors, "F13 M11 M12 X15 X16")
def takes_the_farthest(points, labels, new_point, k):
    return nearest_neighbors(points, labels, new_point, len(points))[::-1][:k]


@sabotage(nearest_neighbors, "F16 M7 M20")
def takes_one_too_many(points, labels, new_point, k):
    return nearest_neighbors(points, labels, new_point, min(k + 1, len(points)))


@sabotage(top_k, "F1b")
def keeps_the_nearest_k_times_over(ranked, k):
    return ranked[:1] * k


# Votes and regressions.


@sabotage(majority_vote, "F13 M19")
def elects_the_rarest_class(neighbors):
    return Counter(label for _, label in neighbors).most_common()[-1][0]


@sabotage(score, "M20")
def counts_the_other_classes(c, neighbors):
    return len(neighbors) - score(c, neighbors)


@sabotage(inverse_square, "M8")
def weighs_by_the_square_itself(neighbors):
    return [1 + distance**2 for distance, _ in neighbors]


@sabotage(weighted_vote, "M8")
def takes_the_heaviest_single_vote(neighbors, weights):
    return neighbors[weights.index(max(weights))][1]


@sabotage(probabilities, "M4")
def divides_by_the_highest_score(scores):
    return {c: scores[c] / max(scores.values()) for c in scores}


@sabotage(weighted_scores, "M4")
def counts_each_class_once(neighbors, weights):
    return {label: weight for (_, label), weight in zip(neighbors[::-1], weights[::-1])}


@sabotage(shared_scores, "X1")
def gives_every_tied_row_a_whole_vote(ranked, k):
    return Counter(label for distance, label in ranked if distance <= ranked[k - 1][0])


@sabotage(mean, "M5 X11 X15 X16")
def divides_by_k_plus_1(neighbors):
    return sum(y for _, y in neighbors) / (len(neighbors) + 1)


@sabotage(weighted_mean, "M5")
def ignores_the_weights(neighbors, weights):
    return mean(neighbors)


# Distances.


@sabotage(euclidean, "F9 F11 F17a M1 M2 M16")
def leaves_out_the_root(x, y):
    return euclidean(x, y) ** 2


@sabotage(euclidean, "F11")
def takes_the_largest_difference(x, y):
    return chebyshev(x, y)


@sabotage(euclidean, "M21")
def stops_after_three_features(x, y):
    return euclidean(x[:3], y[:3])


@sabotage(manhattan, "F9 F12 M16")
def lets_differences_cancel(x, y):
    return sum(a - b for a, b in zip(x, y))


@sabotage(manhattan, "F10")
def is_euclidean_under_another_name(x, y):
    return euclidean(x, y)


@sabotage(minkowski, "F9 F14")
def answers_42_unless_p_is_1_or_2(x, y, p):
    return minkowski(x, y, p) if p in (1, 2) else 42.0


@sabotage(jaccard, "M2 M17")
def divides_by_the_two_sizes_added(x, y):
    x, y = [s if isinstance(s, set) else {i for i, has in enumerate(s) if has} for s in (x, y)]
    return 1 - len(x & y) / (len(x) + len(y) or 1)


@sabotage(jaccard, "M17")
def counts_shared_absences(x, y):
    return jaccard(x, y) if isinstance(x, set) else hamming(x, y) / len(x)


@sabotage(cosine, "M18 X11 X12")
def forgets_to_divide_by_the_lengths(x, y):
    return 1 - sum(a * b for a, b in zip(x, y))


@sabotage(cosine, "X14")
def sees_only_which_features_are_not_0(x, y):
    return cosine([float(a != 0) for a in x], [float(b != 0) for b in y])


@sabotage(gower, "M15")
def ignores_the_ranges(x, y, ranges):
    return gower(x, y, [spread and 100 for spread in ranges])


@sabotage(gower, "M15")
def counts_a_gap_as_a_match(x, y, ranges):
    present = [a is not None and b is not None for a, b in zip(x, y)]
    return gower(x, y, ranges) * fmean(present)


@sabotage(hamming, "M15")
def counts_the_matches(x, y):
    return len(x) - hamming(x, y)


@sabotage(great_circle, "X9")
def flattens_the_earth_around_the_first_place(x, y):
    return 111.2 * math.hypot(x[0] - y[0], (x[1] - y[1]) * math.cos(math.radians(x[0])))


@sabotage(levenshtein, "X10")
def compares_letter_by_letter(x, y):
    return sum(a != b for a, b in zip(x, y))


# Floating point.


@sabotage(euclidean, "X11 X12")
def expands_the_square(x, y):
    return math.sqrt(abs(sum(a * a - 2 * a * b + b * b for a, b in zip(x, y))))


@sabotage(minkowski, "X11")
def lets_small_powers_vanish(x, y, p):
    return minkowski(x, y, p) if chebyshev(x, y) > 1e-300 ** (1 / p) else 0.0


@sabotage(inverse_square, "X11")
def adds_a_little_to_each_distance(neighbors):
    return inverse_square([(distance + 1e-9, label) for distance, label in neighbors])


@sabotage(manhattan, "X12")
def adds_from_left_to_right(x, y):
    return [*accumulate(abs(a - b) for a, b in zip(x, y))][-1]


# Preprocessing and selection.


@sabotage(Preprocessor, "F5e")
def takes_the_range_for_robust(scale):
    return Preprocessor("range")


@sabotage(Preprocessor, "F5f M12 M22")
def leaves_the_columns_as_they_are(*arguments, **settings):
    return Preprocessor("none")


@sabotage(Preprocessor, "F5d")
class FillsGapsWithZero(Preprocessor):
    def fit_transform(self, X):
        return super().fit_transform([[x or 0 for x in row] for row in X])


@sabotage(forward_selection, "M13")
def selects_against_the_wrong_labels(model, X, y, **settings):
    return forward_selection(model, X, y[::-1], **settings)


# The estimator.


@sabotage(KNeighborsClassifier, "X1 X2 X5")
def gives_a_tie_to_the_first_row(k, **settings):
    return KNeighborsClassifier(k, ties="first", **settings)


@sabotage(KNeighborsClassifier, "X4")
def ignores_class_weights(k, class_weight):
    return KNeighborsClassifier(k)


@sabotage(KNeighborsClassifier, "F4a")
class ExplainsAnotherPoint(KNeighborsClassifier):
    def explain(self, x):
        return super().explain([value + 1 for value in x])


@sabotage(KNeighborsClassifier, "F4c M14")
class PredictsWhileFitting(KNeighborsClassifier):
    def fit(self, X, y):
        super().fit(X, y).predict(X)
        return self


@sabotage(KNeighborsClassifier, "F5a F7b")
class PullsEachRowTowardsTheMean(KNeighborsClassifier):
    def fit(self, X, y):
        centre = [fmean(column) for column in zip(*X)]
        self.set_params(weights="inverse_square")
        return super().fit([[(a + b) / 2 for a, b in zip(row, centre)] for row in X], y)


@sabotage(KNeighborsClassifier, "F7a")
class KeepsTheDistanceThatItWasFittedWith(KNeighborsClassifier):
    def set_params(self, metric, **settings):
        return super().set_params(**settings)


@sabotage(KNeighborsClassifier, "X5")
def rounds_distances_to_six_places(k):
    return KNeighborsClassifier(k, metric=lambda x, y: round(euclidean(x, y), 6))


@sabotage(KNeighborsClassifier, "X6")
class IgnoresSampleWeights(KNeighborsClassifier):
    def fit(self, X, y, sample_weight=None):
        return super().fit(X, y)


@sabotage(NearestNeighbors, "X7")
class LeavesOutTheRowsOnTheRadius(NearestNeighbors):
    def radius_neighbors(self, X, radius):
        return super().radius_neighbors(X, math.nextafter(radius, 0))


@sabotage(KNeighborsClassifier, "X8")
class NeverForgets(KNeighborsClassifier):
    def __init__(self, k, max_rows=None, **settings):
        super().__init__(k, **settings)

    def remove(self, rows):
        return self
