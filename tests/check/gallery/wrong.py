"""Wrong kNNs, each with the check that must catch it and the cause to name, or "" for none."""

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
    edge,
    importing,
    wrong,
)  # fmt: skip
from .right import DRAWN, QUICK

BASIC, STATE = "the k nearest", "lists and models used again"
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
    "a caret for a power": wrong(BASIC, "", {SQUARE: "(a - b) ^ 2"}, says="TypeError"),
    "the last feature is dropped": wrong(BASIC, "last feature", {"zip(x, y)": "zip(x[:-1], y)"}),
    "two features only": edge("more features", "Only the first 2", {"zip(x, y)": "zip(x[:2], y)"}),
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
    "the count is returned": wrong(BASIC, "number of votes", {ELECT: "max(votes.values())"}),
    "a missing return": wrong(BASIC, "", CLASS, {"return [vote(": "[vote("}, says="got None"),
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
}

VOTES = {
    "k counts only for two classes": wrong(
        "pluralities",
        "",
        {
            SEARCH: "rows = nearest(points, new_point, k if len(set(labels)) < 3 else 1)"
            "  # Binary or multiclass."
        },
    ),
    "the best count is never updated": wrong(
        BASIC,
        "never updated",
        at_start("assert len(points) > 1"),  # A small fault, which must not hide the large one.
        {ELECT: "[label for label in votes if votes[label] > 0][-1]"},
    ),
    "the mean of the labels": wrong(
        "pluralities", "averaged", {ELECT: "round(sum(voters) / len(voters))"}
    ),
    "distances carry over to the next new point": wrong(
        BASIC,
        "distances is not reset",
        at_start("found = []"),
        {
            SEARCH: "found += [(distance(new_point, x), row) for row, x in enumerate(points)]\n"
            "        rows = [row for _, row in sorted(found)[:k]]"
        },
    ),
    "an even k is refused": edge("even k", "", QUICK, at_start("assert k % 2"), says="k % 2"),
    "an absolute majority is needed": wrong(
        "pluralities",
        "over half",
        {ELECT: "next((c for c in votes if votes[c] > len(voters) / 2), voters[0])"},
    ),
    "an even k is made odd": wrong("even k", "even k", {KEEP: "return rows[: k | 1]"}),
    "k may not be all the rows": edge(
        "k = n", "number of rows", at_start("k = min(k, len(points) - 1) or 1")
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
        "",
        {
            KEEP: "beyond = distances[rows[k]] if k < len(rows) else math.inf\n"
            "    return [row for row in rows if distances[row] < beyond]"
        },
        says="ValueError",
    ),
    "a draw gives None": wrong(
        "draws", "", DRAWN, {ELECT: f"None if drawn(voters) else {ELECT}"}, says="got None"
    ),
    "a draw gives all its winners": edge(
        "draws",
        "",
        {ELECT: "[label for label in votes if votes[label] == max(votes.values())]"},
        says="got [",
    ),
    "a draw between -1 and 1 gives 0": edge(
        "draws", "", {ELECT: "(sum(voters) > 0) - (sum(voters) < 0)"}, says="got 0"
    ),
    "a draw gives the first row's label": wrong(
        "draws",
        "",
        DRAWN,
        {VOTE: f"{VOTE} if not drawn([labels[row] for row in rows]) else labels[0]"},
    ),
}

LABELS = {
    "labels become text": wrong(
        "integer labels", "R factor", {APPEND: "predictions.append(str(winner))"}
    ),
    "the label 0 is not counted": wrong(
        "integer labels",
        "no label",
        {COUNT: "votes = Counter(label for label in voters if label) or Counter(voters)"},
    ),
    "the label 0 means no leader yet": wrong(
        "integer labels",
        "",
        {
            f"return {ELECT}": """best = None
    for label in votes:
        if not best or votes[label] > votes[best]:
            best = label
    return best"""
        },
    ),
    "the label -1 means unknown": edge(
        "negative labels",
        "",
        {ELECT: "max(votes, key=lambda c: (c != -1) * votes[c])"},
    ),
    "labels are cut short": edge(
        "long and look-alike labels",
        "cut short",
        {APPEND: "predictions.append(winner[:32] if isinstance(winner, str) else winner)"},
    ),
    "labels cut to eight letters": wrong(
        "words as labels",
        "cut short",
        {APPEND: "predictions.append(winner[:8] if isinstance(winner, str) else winner)"},
    ),
    "labels are rounded": edge(
        "fractional labels",
        "whole numbers",
        {APPEND: "predictions.append(round(winner) if isinstance(winner, float) else winner)"},
    ),
    "the class's index is returned": edge(
        "labels with gaps",
        "place among the classes",
        at_start("labels = [int(label) for label in labels]"),
        {APPEND: "predictions.append(sorted(set(labels)).index(winner))"},
    ),
}

NUMBERS = {
    "new points take the rows' type": wrong(
        "integers",
        "",
        at_start("new_points = [[type(points[0][0])(x) for x in row] for row in new_points]"),
    ),
    "distances rounded to two places": wrong(
        "even k", "rounded to 2 places", {"distances[row]": "round(distances[row], 2)"}
    ),
    "pixels wrap around": wrong(
        "pixels",
        "",
        {SQUARE: "((a - b) % 256 if type(b) is int and max(y) > 127 else a - b) ** 2"},
    ),
    "32-bit floats": edge(
        "timestamps", "32-bit floats", importing("array"), converting('array.array("f", [x])[0]')
    ),
    "the expanded square": edge(
        "timestamps",
        "terms cancel",
        {DISTANCE: EXPANDED},
    ),
    "the expanded square for wide tables": edge(
        "timestamps",
        "",
        {DISTANCE: f"{EXPANDED} if len(x) > 15 else math.dist(x, y)"},
    ),
    "a 64-bit square overflows": edge(
        "large integers",
        "",
        {SQUARE: f"{SQUARE} % 2**63 if type(a) is int else {SQUARE}"},
    ),
    "a large number for infinity": edge(
        "very large values", "", {"distances[row]": "min(distances[row], 1e18)"}
    ),
    "distances are rounded": edge(
        "very small values", "rounded to 10 places", {"distances[row]": "round(distances[row], 10)"}
    ),
    "32-bit distances": edge(
        "very close values",
        "",
        {"distances[row]": 'float(f"{distances[row]:.6e}")'},
    ),
}

SIZE = {
    "a tree that never backtracks": wrong(BASIC, "", TREE, {BACKTRACK: "len(best) < k"}),
    "a tree that compares a square with a distance": wrong(
        "search", "", TREE, LEAVES, {"abs(gap) <": "gap**2 <"}
    ),
    "a tree that prunes by the best row, not the k-th": wrong(
        "search", "", TREE, LEAVES, {"best[-1][0]": "best[0][0]"}
    ),
    "a tree that prunes before it has k rows": edge(
        "many neighbours",
        "",
        TREE,
        LEAVES,
        QUICK,
        {BACKTRACK: "abs(gap) <= best[-1][0]", "rows[middle + 1 :]": "rows[middle:]"},
        {"    best = sorted([*best, (distance(new_point, points[row]), row)])[:k]\n": ""},
    ),
    "a shortlist by Manhattan distance": wrong(
        "search", "", shortlist("sum", "rough[: 3 * k + 10]")
    ),
    "a search of a box that is too small": wrong(
        "search",
        "",
        shortlist(
            "max", "[row for row in rough if gaps[row] <= gaps[rough[min(k + 15, len(rough)) - 1]]]"
        ),
    ),
    "a selection that recurses on sorted rows": edge(
        "rows in order",
        "",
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
        says="RecursionError",
    ),
    "features in fours, and the rest are lost": wrong(
        "each feature",
        "",
        {DISTANCE: "math.dist(*[v[: len(v) // 4 * 4 + 1 if len(v) > 4 else 4] for v in (x, y)])"},
    ),
    "256 features at most": edge(
        "many features", "fixed limit", {DISTANCE: "math.dist(x[:256], y[:256])"}, says="* 256"
    ),
    "a wide table is transposed": wrong(
        "pixels",
        "",
        at_start("points = list(zip(*points)) if len(points[0]) > len(points) else points"),
    ),
    "k is capped": edge("many neighbours", "capped", QUICK, at_start("k = min(k, 100)")),
    "votes counted in a byte": edge(
        "many neighbours",
        "wraps around",
        QUICK,
        {ELECT: "max(votes, key=lambda c: votes[c] % 256)"},
    ),
    "the last block of new points is lost": edge(
        "many new points",
        "",
        QUICK,
        at_start("new_points = new_points[: len(new_points) // 512 * 512 or None]"),
    ),
    "1,000 rows at most": edge(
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
        "kept from the one before",
        {f"new_points, k):\n    {START}": "new_points, k, predictions=[]):"},
    ),
    "the caller's rows are sorted": edge(
        "arguments left as they were",
        "",
        at_start("points[:], labels[:] = zip(*sorted(zip(points, labels)))"),
        says="changed its argument `points`",
    ),
    "answers cached by new point": wrong(
        BASIC,
        "kept from the one before",
        before_predict("known = {}"),
        {APPEND: "predictions.append(known.setdefault(tuple(new_point), winner))"},
    ),
    "rows cached by id": edge(STATE, "kept from", caching("id(points)")),
    "fit adds to the old rows": edge(
        STATE,
        "kept from",
        CLASS,
        {"self.k = k": "self.k, self.points, self.labels = k, [], []"},
        {FIT: "self.points += [list(row) for row in points]\n        self.labels += labels"},
    ),
    "models share their rows": edge(
        STATE, "share their data", CLASS, {FIT: FIT.replace("self", "KNN")}
    ),
}

OFFERED = {
    "no square root": edge(
        "euclidean",
        "square root is missing",
        EXTRAS,
        {"math.hypot(*[a - b for a, b in zip(x, y)])": f"sum({SQUARE} for a, b in zip(x, y))"},
    ),
    "Manhattan without abs": wrong(
        "manhattan", "", EXTRAS, {"sum(abs(a - b) for": "sum(a - b for"}
    ),
    "Manhattan in the plane only": edge(
        "manhattan",
        "",
        EXTRAS,
        {"sum(abs(a - b) for a, b in zip(x, y": "sum(abs(a - b) for a, b in zip(x[:2], y"},
    ),
    "Chebyshev without abs": wrong(
        "chebyshev", "", EXTRAS, {"max(abs(a - b) for": "max(a - b for"}
    ),
    "Minkowski's root is always 2": edge("minkowski", "", EXTRAS, {"(1 / p)": "0.5"}),
    "the cosine's similarity": wrong("cosine", "", EXTRAS, {"1 - sum(a * b": "sum(a * b"}),
    "Hamming for bits only": wrong("hamming", "", EXTRAS, {"a != b": "abs(b - a)"}),
    "Jaccard over both sizes": wrong("jaccard", "", EXTRAS, {"set(x) | set(y)": "x + y"}),
    "far rows weigh more": wrong("weighted votes", "", EXTRAS, {"1 / (d + 1e-9)": "(d + 1e-9)"}),
    "an exact match divides by 0": wrong(
        "weighted votes", "", EXTRAS, {"1 / (d + 1e-9)": "1 / d"}, says="ZeroDivisionError"
    ),
    "probabilities in order of appearance": wrong(
        "probabilities", "", EXTRAS, {"sorted(set(labels))": "dict.fromkeys(labels)"}
    ),
    "weights divided by k": wrong(
        "weighted probabilities", "", EXTRAS, {"sum(scores.values())": "k"}
    ),
    "the mean is rounded for display": edge(
        "regression", "", EXTRAS, {"[sum(target * share": "[sum(round(target * share, 3)"}
    ),
    "the mean is cut to a whole number": wrong(
        "regression", "", EXTRAS, {"[sum(target * share": "[sum(int(target * share)"}
    ),
    "the distance argument is ignored": wrong(
        "Manhattan neighbours",
        "whatever is asked",
        {"new_points, k):": "new_points, k, distance=distance):"},
    ),
}

WRONG = {**STEPS, **VOTES, **LABELS, **NUMBERS, **SIZE, **STATEFUL, **OFFERED}
