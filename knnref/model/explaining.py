"""From a kNN's neighbours to the rows of its table, and what sets each apart from the query."""

from __future__ import annotations

import math

from ..tables import Features
from ..tables.table import quote
from ..textbook.votes import probabilities
from .examples import by_line
from .reasons import NearRow, Reasons, identity
from .table_knn import TREND, TableKnn

MOST_TIED = 25  # Voters listed beyond k, where a tie lets thousands of rows vote.
LIMIT = "(limit)"  # The adjustment that keeps an answer within the range of the training targets.


def neighbors(knn: TableKnn, features: Features, k: int) -> list[list[NearRow]]:
    """For each row, the k nearest training rows that it can be compared with."""
    memory = knn.core.memory
    queries = knn.queries(features)
    found = memory.nearest(queries, min(k, len(memory)))
    return [
        [_near(knn, features, index, query, row, d) for d, row in hits if d < math.inf]
        for index, (query, hits) in enumerate(zip(queries, found))
    ]


def reasons(knn: TableKnn, features: Features) -> Reasons:
    """Who voted for the single row of `features`."""
    from ..estimators.explanation import explain

    knn.require_target()
    k = knn.core.k
    features = features.only(knn.examples.features.names)
    [query], shifts = knn.place(features)
    with by_line(features.table):
        why = explain(knn.core, query, most=k + MOST_TIED)
    prediction = knn.shifted(why.prediction, shifts[0]) if shifts else why.prediction
    voters = []
    for voter in why.voters:
        near = _near(knn, features, 0, query, voter.row, voter.distance)
        if shifts:
            limit = prediction - (why.prediction + shifts[0])
            near = near._replace(
                label=voter.label + shifts[0] + limit,
                unadjusted=near.label,
                adjustments=_adjustments(knn, features, voter.row, limit),
            )
        voters.append(near._replace(share=voter.share))
    everyone = k + why.tie.rows - why.tie.places if why.tie else len(voters)
    notes = why.notes()
    unshared = [name for name in voters[0].shared if not any(v.shared[name] for v in voters)]
    if len(unshared) == len(features.columns) and voters[0].distance:
        voters = []
        notes = [f"This text shares nothing with any row's, so all {everyone:,} rows vote alike."]
    elif unshared:
        notes += [f"Its {quote(name)} shares nothing with any voter's." for name in unshared]
    if any(TREND in voter.differences for voter in voters):
        notes.append("Each distance includes the gap in the trend, a simple fit to the target.")
    return Reasons(
        *identity(features, 0),
        k=k,
        prediction=prediction,
        probabilities=probabilities(why.scores) if why.scores else {},
        voters=voters,
        notes=notes,
        target=knn.examples.target,
        unlisted=everyone - len(voters),
        column_weights=knn.settings.column_weights,
    )


def _near(
    knn: TableKnn, features: Features, index: int, query: object, row: int, distance: float
) -> NearRow:
    """A training row, as seen from the row of `features` at that index."""
    training = knn.examples.features
    shared = {}
    for column in training.columns:
        if column.kind == "words":
            [own] = features.only([column.name]).columns
            texts = own.values[index] or "", column.values[row] or ""
            shared[column.name] = knn.space.shared(column.name, *texts)
    differences = knn.space.differences(query, knn.core.memory.points[row])
    label = knn.examples.labels[row]
    return NearRow(*identity(training, row), distance, differences, label, shared=shared)


def _adjustments(knn: TableKnn, features: Features, row: int, limit: float) -> dict[str, float]:
    size = knn.settings.adjustment * knn.trend.unit
    amounts = {LIMIT: limit}
    for new, known in zip(features.columns, knn.examples.features.columns):
        for term in knn.trend.terms.get(new.name, ()):
            here, there = term.at([new.values[0], known.values[row]])
            amounts[new.name] = size * (here - there)
    largest_first = sorted(amounts.items(), key=lambda pair: -abs(pair[1]))
    return {name: amount for name, amount in largest_first if amount}
