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
    "plain, with every extra": right(EXTRAS, says="weighted regression; euclidean"),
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
    "a helper for arrays": right(
        QUICK,
        before_predict("def manhattan(x, y):\n    return abs(x - y).sum()"),
        says="Skipped manhattan(x, y)",
    ),
}
