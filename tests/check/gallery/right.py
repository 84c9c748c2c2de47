"""Right kNNs, which must raise no alarm."""

from .plain import (
    CLASS,
    COUNT,
    DISTANCE,
    ELECT,
    EXTRAS,
    KEEP,
    LEAVES,
    SEARCH,
    SORT,
    TREE,
    VOTE,
    at_start,
    before_predict,
    importing,
    right,
)  # fmt: skip

# The same distance, worked out in C, for entries that are about something else.
QUICK = {DISTANCE: "math.dist(x, y)"}
DRAWN = before_predict("""
def drawn(voters):
    counts = sorted(Counter(voters).values())
    return counts.count(counts[-1]) > 1
""")


def changing_k(until, step):
    return {
        SEARCH: f"""ranked, size = nearest(points, new_point, len(points)), k
        while {until} and drawn([labels[row] for row in ranked[:size]]):
            size += {step}
        rows = ranked[:size]"""
    }


RIGHT = {
    "plain, with every extra": right(EXTRAS, says="euclidean; manhattan"),
    "later row and farthest class": right(
        QUICK,
        {SORT: SORT.replace("distances[row]", "(distances[row], -row)")},
        {ELECT: "max(reversed(votes), key=votes.get)"},
    ),
    "ties and draws at random": right(
        QUICK,
        importing("random"),
        {SORT: SORT.replace("distances[row]", "(distances[row], random.random())")},
        {ELECT: "max(votes, key=lambda label: (votes[label], random.random()))"},
    ),
    "all rows close to the k-th vote": right(
        QUICK,
        {
            KEEP: "last = distances[rows[k - 1]]\n"
            "    return rows[:k] + [row for row in rows[k:] if math.isclose(distances[row], last)]"
        },
        {ELECT: "max(sorted(votes), key=votes.get)"},
    ),
    "k grows at a draw": right(QUICK, DRAWN, changing_k("size < len(points)", 1)),
    "k shrinks at a draw": right(QUICK, DRAWN, changing_k("size > 1", -1)),
    "the nearest row settles a draw": right(
        QUICK,
        DRAWN,
        {VOTE: f"{VOTE} if not drawn([labels[row] for row in rows]) else labels[rows[0]]"},
    ),
    "integer labels only": right(
        QUICK,
        {
            COUNT: "votes = [voters.count(label) for label in range(max(voters) + 1)]",
            ELECT: "votes.index(max(votes))",
        },
        says="fails on text labels",
    ),
    "a class, with squared distances": right(CLASS, {"math.sqrt(sum(": "(sum("}),
    "a k-d tree": right(TREE, LEAVES, QUICK),
    "a weighted vote": right(
        QUICK,
        {
            VOTE: """votes = Counter()
        for row in rows:
            votes[labels[row]] += 1 / (distance(new_point, points[row]) + 1e-9)
        winner = max(votes, key=votes.get)"""
        },
        says="Choice: Nearer rows count for more",
    ),
    "votes by rank": right(
        QUICK,
        {COUNT: "votes = Counter(c for i in range(len(voters)) for c in voters[: i + 1])"},
        says="Choice: Nearer rows count for more",
    ),
    "optional weights by rank": right(
        QUICK,
        {"new_points, k):": "new_points, k, weighted=False):"},
        {SEARCH: f"{SEARCH}\n        rows += [r for i in range(k) for r in rows[:i] if weighted]"},
        says="weights of its own",
    ),
    "a regressor that always weighs": right(
        EXTRAS, {"targets, new_points, k, weighted=False": "targets, new_points, k, weighted=True"}
    ),
    "Manhattan distance": right(
        {DISTANCE: "sum(abs(a - b) for a, b in zip(x, y))"}, says="Choice: It measures Manhattan"
    ),
    "features scaled to their ranges": right(
        QUICK,
        at_start(
            "spans = [max(column) - min(column) for column in zip(*points)]",
            "points = [[x / span for x, span in zip(row, spans)] for row in points]",
            "new_points = [[x / span for x, span in zip(row, spans)] for row in new_points]",
        ),
        says="Choice: It scales the features",
    ),
    "a rounded mean, for binary labels": right(
        QUICK,
        {ELECT: "round(sum(voters) / len(voters))  # The labels are 0 or 1."},
        says="only the labels 0 and 1",
    ),
    "only the labels 0 and 1": right(
        QUICK, {ELECT: "int(2 * sum(voters) > len(voters))"}, says="only the labels 0 and 1"
    ),
    "two features, by name": right(
        {f"return {DISTANCE}": "(a, b), (c, d) = x, y\n    return math.hypot(a - c, b - d)"},
        says="Choice: It is written for 2 features",
    ),
    "only 0 and 1, unless all agree": right(
        QUICK,
        {ELECT: "voters[0] if len(votes) == 1 else int(votes[max(votes)] > votes[min(votes)])"},
        says="only the labels 0 and 1",
    ),
    "a draw that only numbers can settle": right(
        QUICK,
        DRAWN,
        {VOTE: f"{VOTE} if not drawn([labels[row] for row in rows]) else labels[rows[0]] + 0"},
        says="fails on text labels",
    ),
    "weights from a kernel, endless at an exact match": right(
        QUICK,
        {
            VOTE: """kernel = Counter()
        for row in rows:
            d = distance(new_point, points[row])
            kernel[labels[row]] += d**-0.25 if d else math.inf
        winner = max(kernel, key=kernel.get)"""
        },
        says="Choice: Nearer rows count for more",
    ),
    "an option that is named in a comment": right(
        QUICK,
        {"new_points, k):": "new_points, k, metric='euclidean'):  # One day 'manhattan' too."},
    ),
    "a helper for arrays": right(
        QUICK,
        before_predict("def manhattan(x, y):\n    return abs(x - y).sum()"),
        says="Skipped manhattan(x, y)",
    ),
}
