"""Three jobs for kNN on one screen: a decision, a search for the similar, and a fair test."""

from __future__ import annotations

from .. import datasets
from ..display import table
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.neighbors import NearestNeighbors
from ..preprocessing import Preprocessor
from ..textbook.algorithm import sort_by_distance, top_k
from ..textbook.distances import euclidean
from ..textbook.votes import inverse_square, majority_vote, probabilities, score, weighted_scores

DAVID = (37, 50, 2)


def _decision() -> str:
    rows, labels, names, columns = datasets.credit()
    distances = [euclidean(DAVID, row) for row in rows]
    ranked = sort_by_distance(distances, labels)
    lines = [
        ("   " + names[i], *(f"{x:g}" for x in rows[i]), labels[i], f"{distance:.2f}")
        for distance, i in sort_by_distance(distances, range(len(rows)))
    ]

    def vote(k: int) -> str:
        neighbors = top_k(ranked, k)
        yes, no = score("Yes", neighbors), score("No", neighbors)
        return (
            f"   The top {k} vote {yes} Yes to {no} No, so k={k} says {majority_vote(neighbors)}."
        )

    weighted = probabilities(weighted_scores(ranked, inverse_square(ranked)))
    return "\n".join(
        [
            "1. Will David (age {}, income {}, {} cards) take the credit offer?".format(*DAVID),
            "   Measure his distance to each customer, and sort:",
            table([("", *columns, "responded", "distance"), *lines]),
            vote(3),
            vote(5),
            f"   Weigh those 5 by 1/d^2 and the far ones fade: P(Yes) = {weighted['Yes']:.2f}.",
        ]
    )


def _similarity() -> str:
    tasting_notes, _, whiskies, _ = datasets.whisky()
    wanted, *others = tasting_notes
    name, *names = whiskies
    model = NearestNeighbors(3, metric="jaccard").fit(others)
    [distances], [rows] = model.kneighbors([wanted])
    lines = [
        f"   {names[row]:<14} {distance:.3f}  shares {len(wanted & others[row])} of their "
        f"{len(wanted | others[row])} tasting notes"
        for distance, row in zip(distances, rows)
    ]
    return "\n".join([f"2. Which whiskies are most like {name}, by Jaccard distance?", *lines])


def _fair_test() -> str:
    rows, labels, _, _ = datasets.penguins()
    every_fourth = slice(None, None, 4)
    held_out = rows[every_fourth]
    answers = labels[every_fourth]
    del rows[every_fourth], labels[every_fourth]
    lines = [
        f"3. Which species are {len(held_out)} held-out penguins? {len(rows)} others vote, k=5."
    ]
    for scale, name in [("none", "Unscaled, grams swamp millimetres:"), ("standard", "Scaled:")]:
        steps = Preprocessor(scale).fit(rows)
        model = KNeighborsClassifier(5).fit(steps.transform(rows), labels)
        lines.append(f"   {name:<35}{model.score(steps.transform(held_out), answers):6.1%} right")
    return "\n".join(lines)


def main() -> None:
    print(_decision(), _similarity(), _fair_test(), sep="\n\n")
