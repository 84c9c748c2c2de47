"""Wrong kNNs, each with the check that must catch it and words that its report must hold."""

from .plain import (
    APPEND,
    BACKTRACK,
    CLASS,
    COUNT,
    DISTANCE,
    ELECT,
    EXTRAS,
    FIT,
    KEEP,
    LEAVES,
    RETURN,
    SEARCH,
    SORT,
    START,
    TREE,
    VOTE,
    at_start,
    before_predict,
    importing,
    wrong,
)  # fmt: skip
from .right import DRAWN, QUICK

BASIC, STATE = "the k nearest", "one call after another"
SQUARE = "(a - b) ** 2"
EXPANDED = "sum(a * a - 2 * a * b + b * b for a, b in zip(x, y))"


def converting(cell):
    """Every value passes through this expression of `x` on the way in."""
    return at_start(
        f"points = [[{cell} for x in row] for row in points]",
        f"new_points = [[{cell} for x in row] for row in new_points]",
    )


def caching(key):
    return before_predict("known = {}") | at_start(
        f"points, labels = known.setdefault({key}, ([list(row) for row in points], labels[:]))"
    )


def shortlist(total, chosen):
    """Only the rows that are near by a cheaper distance are ranked."""
    return {
        SORT: f"""gaps = [{total}(abs(a - b) for a, b in zip(new_point, row)) for row in points]
    rough = sorted(range(len(points)), key=lambda row: gaps[row])
    rows = sorted({chosen}, key=lambda row: distances[row])"""
    }


STEPS = {
    "a misplaced bracket": wrong(
        BASIC,
        "added up before they are squared",
        {DISTANCE: "math.sqrt(sum((a - b) for a, b in zip(x, y)) ** 2)"},
    ),
    "the root inside the sum": wrong(
        BASIC, "Manhattan's", {DISTANCE: f"sum(math.sqrt({SQUARE}) for a, b in zip(x, y))"}
    ),
    "a plus for a minus": wrong(BASIC, "added, not subtracted", {SQUARE: "(a + b) ** 2"}),
    "a caret for a power": wrong(BASIC, "TypeError", {SQUARE: "(a - b) ^ 2"}),
    "the last feature is dropped": wrong(BASIC, "last feature", {"zip(x, y)": "zip(x[:-1], y)"}),
    "two features only": wrong(BASIC, "Only the first two", {"zip(x, y)": "zip(x[:2], y)"}),
    "one neighbour too many": wrong(BASIC, "k + 1 rows", {KEEP: "return rows[: k + 1]"}),
    "one neighbour too few": wrong(BASIC, "k − 1 rows", {KEEP: "return rows[: max(k - 1, 1)]"}),
    "the nearest row is skipped": wrong(BASIC, "is skipped", {KEEP: "return rows[1 : k + 1]"}),
    "k is always 3": wrong(BASIC, "3 rows always", {KEEP: "return rows[:3]"}),
    "farthest first": wrong(BASIC, "farthest rows", {KEEP: "return rows[-k:]"}),
    "the sort is thrown away": wrong(
        BASIC, "first k rows", {SORT: "rows = list(range(len(points)))\n    sorted(distances)"}
    ),
    "distances sorted as text": wrong(BASIC, "as text", {"distances[row]": "str(distances[row])"}),
    "the last row is left out": wrong(BASIC, "last row", {"len(points))": "len(points) - 1)"}),
    "the largest label wins": wrong(BASIC, "`max(votes)`", {ELECT: "max(votes)"}),
    "the fewest votes win": wrong(BASIC, "fewest votes", {ELECT: "min(votes, key=votes.get)"}),
    "the count is returned": wrong(BASIC, "not one of the labels", {ELECT: "max(votes.values())"}),
    "a return inside the loop": wrong(BASIC, "inside the loop", {RETURN: f"    {RETURN}"}),
    "new points clipped to the rows' range": wrong(
        BASIC,
        "clipped",
        {
            SEARCH: "ranges = [(min(column), max(column)) for column in zip(*points)]\n"
            "        inside = [min(max(x, low), high) for x, (low, high) in zip(new_point, ranges)]"
            "\n        rows = nearest(points, inside, k)"
        },
    ),
    "features scaled to their ranges": wrong(
        BASIC,
        "scaled to their ranges",
        at_start(
            "spans = [max(column) - min(column) or 1 for column in zip(*points)]",
            "points = [[x / span for x, span in zip(row, spans)] for row in points]",
            "new_points = [[x / span for x, span in zip(row, spans)] for row in new_points]",
        ),
    ),
}

VOTES = {
    "votes weighted by rank": wrong(
        BASIC,
        "Nearer rows count for more",
        {COUNT: "votes = Counter(c for i in range(len(voters)) for c in voters[: i + 1])"},
    ),
    "an absolute majority is needed": wrong(
        "pluralities",
        "less than half",
        {ELECT: "next((c for c in votes if votes[c] > len(voters) / 2), voters[0])"},
    ),
    "an even k is made odd": wrong("even k", "even k", {KEEP: "return rows[: k | 1]"}),
    "k may not be all the rows": wrong(
        "edge cases", "number of rows", at_start("k = min(k, len(points) - 1) or 1")
    ),
    "an exact match overrules the vote": wrong(
        "exact matches", "distance 0", {KEEP: f"{KEEP} if distances[rows[0]] else rows[:1]"}
    ),
    "exact matches are skipped": wrong(
        "exact matches", "distance 0", {"distances[row]": "distances[row] or math.inf"}
    ),
    "a dict keyed by distance": wrong(
        "duplicates",
        "a dict",
        {
            SORT: "found = {d: row for row, d in enumerate(distances)}\n"
            "    rows = [found[d] for d in sorted(found)]"
        },
    ),
    "rows found by list.index": wrong(
        "duplicates", "list.index", {SORT: "rows = [distances.index(d) for d in sorted(distances)]"}
    ),
    "no tied row votes, even at k = 1": wrong(
        "ties",
        "k-th place",
        {
            KEEP: "beyond = distances[rows[k]] if k < len(rows) else math.inf\n"
            "    return [row for row in rows if distances[row] < beyond]"
        },
    ),
    "a draw gives None": wrong(
        "draws",
        "got None",
        DRAWN,
        {ELECT: f"None if drawn(voters) else {ELECT}"},
    ),
    "a draw gives the first row's label": wrong(
        "draws",
        "drawn classes",
        DRAWN,
        {VOTE: f"{VOTE} if not drawn([labels[row] for row in rows]) else labels[0]"},
    ),
}

LABELS = {
    "labels become text": wrong(
        "integer labels", "got '", {APPEND: "predictions.append(str(winner))"}
    ),
    "the label 0 is not counted": wrong(
        "the labels 0 and ''",
        "no label",
        {COUNT: "votes = Counter(label for label in voters if label) or Counter(voters)"},
    ),
    "the label 0 means no leader yet": wrong(
        "the labels 0 and ''",
        "no label",
        {
            f"return {ELECT}": """best = None
    for label in votes:
        if not best or votes[label] > votes[best]:
            best = label
    return best"""
        },
    ),
    "the label -1 means unknown": wrong(
        "negative labels",
        "negative label",
        {ELECT: "max(votes, key=lambda c: (c != -1) * votes[c])"},
    ),
    "labels are cut short": wrong(
        "long and look-alike labels",
        "unchanged",
        {APPEND: "predictions.append(winner[:32] if isinstance(winner, str) else winner)"},
    ),
    "labels are rounded": wrong(
        "fractional labels",
        "rounded",
        {APPEND: "predictions.append(round(winner) if isinstance(winner, float) else winner)"},
    ),
    "the class's index is returned": wrong(
        "labels with gaps",
        "place among the classes",
        at_start("labels = [int(label) for label in labels]"),
        {APPEND: "predictions.append(sorted(set(labels)).index(winner))"},
    ),
}

NUMBERS = {
    "new points take the rows' type": wrong(
        "integers",
        "whole numbers",
        at_start("new_points = [[type(points[0][0])(x) for x in row] for row in new_points]"),
    ),
    "pixels wrap around": wrong(
        "pixels",
        "8-bit",
        {SQUARE: "((a - b) % 256 if type(b) is int and max(y) > 127 else a - b) ** 2"},
    ),
    "32-bit floats": wrong(
        "timestamps", "32-bit floats", importing("array"), converting('array.array("f", [x])[0]')
    ),
    "the expanded square": wrong(
        "timestamps",
        "terms cancel",
        {DISTANCE: EXPANDED},
    ),
    "the expanded square for wide tables": wrong(
        "timestamps",
        "terms cancel",
        {DISTANCE: f"{EXPANDED} if len(x) > 15 else math.dist(x, y)"},
    ),
    "a 64-bit square overflows": wrong(
        "large integers",
        "overflows",
        {SQUARE: f"{SQUARE} % 2**63 if type(a) is int else {SQUARE}"},
    ),
    "a large number for infinity": wrong(
        "very large values", "infinity", {"distances[row]": "min(distances[row], 1e18)"}
    ),
    "distances are rounded": wrong(
        "very small values", "rounded", {"distances[row]": "round(distances[row], 10)"}
    ),
    "32-bit distances": wrong(
        "very close values",
        "Digits are lost",
        {"distances[row]": 'float(f"{distances[row]:.6e}")'},
    ),
}

SIZE = {
    "a tree that never backtracks": wrong(BASIC, "far side", TREE, {BACKTRACK: "len(best) < k"}),
    "a tree that compares a square with a distance": wrong(
        "search", "squares", TREE, LEAVES, {"abs(gap) <": "gap**2 <"}
    ),
    "a tree that prunes by the best row, not the k-th": wrong(
        "search", "k rows", TREE, LEAVES, {"best[-1][0]": "best[0][0]"}
    ),
    "a tree that prunes before it has k rows": wrong(
        "many neighbours",
        "before it has k",
        TREE,
        LEAVES,
        QUICK,
        {BACKTRACK: "abs(gap) <= best[-1][0]", "rows[middle + 1 :]": "rows[middle:]"},
        {"    best = sorted([*best, (distance(new_point, points[row]), row)])[:k]\n": ""},
    ),
    "a shortlist by Manhattan distance": wrong(
        "search", "misses a nearer row", shortlist("sum", "rough[: 3 * k + 10]")
    ),
    "a search of a box that is too small": wrong(
        "search",
        "misses a nearer row",
        shortlist(
            "max", "[row for row in rough if gaps[row] <= gaps[rough[min(k + 15, len(rough)) - 1]]]"
        ),
    ),
    "a selection that recurses on sorted rows": wrong(
        "rows in order",
        "RecursionError",
        QUICK,
        {
            f"{SORT}\n    {KEEP}": "rows = list(zip(distances, range(len(points))))\n"
            "    return [row for _, row in select(rows, k)]"
        },
        before_predict("""
def select(items, k):
    if len(items) <= k:
        return items
    low = list(filter(items[0].__gt__, items))
    return select(low, k) if len(low) >= k else sorted(items)[:k]
"""),
    ),
    "features in fours, and the rest are lost": wrong(
        "many features",
        "block",
        {DISTANCE: "math.dist(*[v[: len(v) // 4 * 4 + 1 if len(v) > 4 else 4] for v in (x, y)])"},
    ),
    "256 features at most": wrong(
        "many features", "* 256", {DISTANCE: "math.dist(x[:256], y[:256])"}
    ),
    "a wide table is transposed": wrong(
        "edge cases",
        "",
        at_start("points = list(zip(*points)) if len(points[0]) > len(points) else points"),
    ),
    "k is capped": wrong("many neighbours", "capped", QUICK, at_start("k = min(k, 100)")),
    "votes counted in a byte": wrong(
        "many neighbours", "overflows", QUICK, {ELECT: "max(votes, key=lambda c: votes[c] % 256)"}
    ),
    "the last block of new points is lost": wrong(
        "many new points",
        "large batch",
        QUICK,
        at_start("new_points = new_points[: len(new_points) // 512 * 512 or None]"),
    ),
    "1,000 rows at most": wrong(
        "many rows and classes", "fixed limit", QUICK, at_start("points = points[:1000]")
    ),
}

STATEFUL = {
    "votes carry over to the next new point": wrong(
        BASIC,
        "not reset",
        at_start("voters = []"),
        {VOTE: "voters += [labels[row] for row in rows]\n        winner = vote(voters)"},
    ),
    "a list as a default argument": wrong(
        BASIC,
        "`votes=[]`",
        {f"new_points, k):\n    {START}": "new_points, k, predictions=[]):"},
    ),
    "the caller's rows are sorted": wrong(
        BASIC,
        "changed its argument `points`",
        at_start("points[:], labels[:] = zip(*sorted(zip(points, labels)))"),
    ),
    "answers cached by new point": wrong(
        BASIC,
        "kept from the one before",
        before_predict("known = {}"),
        {APPEND: "predictions.append(known.setdefault(tuple(new_point), winner))"},
    ),
    "rows cached by id": wrong(STATE, "passed again", caching("id(points)")),
    "fit adds to the old rows": wrong(
        STATE,
        "keeps what it learnt",
        CLASS,
        {"self.k = k": "self.k, self.points, self.labels = k, [], []"},
        {FIT: "self.points += [list(row) for row in points]\n        self.labels += labels"},
    ),
    "models share their rows": wrong(STATE, "Two models", CLASS, {FIT: FIT.replace("self", "KNN")}),
}

OFFERED = {
    "no square root": wrong(
        "euclidean",
        "square root is missing",
        EXTRAS,
        {"math.hypot(*[a - b for a, b in zip(x, y)])": f"sum({SQUARE} for a, b in zip(x, y))"},
    ),
    "Manhattan without abs": wrong(
        "manhattan", "", EXTRAS, {"sum(abs(a - b) for": "sum(a - b for"}
    ),
    "Chebyshev without abs": wrong(
        "chebyshev", "", EXTRAS, {"max(abs(a - b) for": "max(a - b for"}
    ),
    "Minkowski's root is always 2": wrong("minkowski", "", EXTRAS, {"(1 / p)": "0.5"}),
    "the cosine's similarity": wrong("cosine", "", EXTRAS, {"1 - sum(a * b": "sum(a * b"}),
    "Hamming for bits only": wrong("hamming", "", EXTRAS, {"a != b": "abs(b - a)"}),
    "Jaccard over both sizes": wrong("jaccard", "", EXTRAS, {"set(x) | set(y)": "x + y"}),
    "far rows weigh more": wrong("weighted votes", "", EXTRAS, {"1 / (d + 1e-9)": "(d + 1e-9)"}),
    "an exact match divides by 0": wrong(
        "weighted votes", "ZeroDivisionError", EXTRAS, {"1 / (d + 1e-9)": "1 / d"}
    ),
    "probabilities in order of appearance": wrong(
        "probabilities", "sorted labels", EXTRAS, {"sorted(set(labels))": "dict.fromkeys(labels)"}
    ),
    "weights divided by k": wrong(
        "weighted probabilities", "", EXTRAS, {"sum(scores.values())": "k"}
    ),
    "the mean is rounded": wrong(
        "regression", "", EXTRAS, {"[sum(target * share": "[sum(round(target * share, 2)"}
    ),
    "the distance argument is ignored": wrong(
        "Manhattan neighbours",
        "ignored",
        {"new_points, k):": "new_points, k, distance=distance):"},
    ),
}

WRONG = {**STEPS, **VOTES, **LABELS, **NUMBERS, **SIZE, **STATEFUL, **OFFERED}
