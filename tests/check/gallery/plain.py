"""One plain kNN, the parts that can be added to it, and how an entry changes them."""

from typing import NamedTuple

PLAIN = '''"""k-nearest neighbours, by Euclidean distance and an unweighted vote."""

import math
from collections import Counter


def distance(x, y):
    return math.sqrt(sum((a - b) ** 2 for a, b in zip(x, y)))


def nearest(points, new_point, k):
    distances = [distance(new_point, point) for point in points]
    rows = sorted(range(len(points)), key=lambda row: distances[row])
    return rows[:k]


def vote(voters):
    votes = Counter(voters)
    return max(votes, key=votes.get)


def predict(points, labels, new_points, k):
    predictions = []
    for new_point in new_points:
        rows = nearest(points, new_point, k)
        winner = vote([labels[row] for row in rows])
        predictions.append(winner)
    return predictions
'''

# The lines that most entries change.
DISTANCE = "math.sqrt(sum((a - b) ** 2 for a, b in zip(x, y)))"
MEASURE = "distances = [distance(new_point, point) for point in points]"
SORT = "rows = sorted(range(len(points)), key=lambda row: distances[row])"
KEEP = "return rows[:k]"
COUNT = "votes = Counter(voters)"
ELECT = "max(votes, key=votes.get)"
START = "predictions = []"
SEARCH = "rows = nearest(points, new_point, k)"
VOTE = "winner = vote([labels[row] for row in rows])"
APPEND = "predictions.append(winner)"
RETURN = "return predictions"


def importing(module):
    return {"from collections": f"import {module}\nfrom collections"}


def before_predict(text):
    return {"def predict(": f"{text.strip()}\n\n\ndef predict("}


def at_start(*lines):
    return {START: "\n    ".join([*lines, START])}


TREE = {
    PLAIN[PLAIN.index("def nearest") : PLAIN.index("def vote")]: """\
def build(points, rows, axis=0):
    if not rows:
        return None
    rows = sorted(rows, key=lambda row: points[row][axis])
    middle, after = len(rows) // 2, (axis + 1) % len(points[0])
    low, high = build(points, rows[:middle], after), build(points, rows[middle + 1 :], after)
    return rows[middle], axis, low, high


def search(node, points, new_point, k, best):
    if node is None:
        return best
    row, axis, low, high = node
    best = sorted([*best, (distance(new_point, points[row]), row)])[:k]
    gap = new_point[axis] - points[row][axis]
    near, far = (low, high) if gap < 0 else (high, low)
    best = search(near, points, new_point, k, best)
    if len(best) < k or abs(gap) < best[-1][0]:
        best = search(far, points, new_point, k, best)
    return best


""",
    **at_start("tree = build(points, range(len(points)))"),
    SEARCH: "rows = [row for _, row in search(tree, points, new_point, k, [])]",
}
BACKTRACK = "len(best) < k or abs(gap) < best[-1][0]"

# A tree as libraries grow it, with a scan for leaves, which hides its faults on small data.
LEAVES = {
    "    if not rows:\n        return None": "    if len(rows) <= 40:\n        return list(rows)",
    "    if node is None:\n        return best": """\
    if isinstance(node, list):
        return sorted(best + [(distance(new_point, points[row]), row) for row in node])[:k]""",
}

CLASS = {
    PLAIN[PLAIN.index("def predict") :]: """\
class KNN:
    def __init__(self, k):
        self.k = k

    def fit(self, points, labels):
        self.points, self.labels = list(points), list(labels)

    def predict(self, new_points):
        found = [nearest(self.points, new_point, self.k) for new_point in new_points]
        return [vote([self.labels[row] for row in rows]) for rows in found]
"""
}
FIT = "self.points, self.labels = list(points), list(labels)"

EXTRAS = before_predict("""
def euclidean(x, y):
    return math.hypot(*[a - b for a, b in zip(x, y)])


def manhattan(x, y):
    return sum(abs(a - b) for a, b in zip(x, y))


def chebyshev(x, y):
    return max(abs(a - b) for a, b in zip(x, y))


def minkowski(x, y, p):
    return sum(abs(a - b) ** p for a, b in zip(x, y)) ** (1 / p)


def cosine_distance(x, y):
    return 1 - sum(a * b for a, b in zip(x, y)) / (math.hypot(*x) * math.hypot(*y))


def hamming(x, y):
    return sum(a != b for a, b in zip(x, y))


def jaccard(x, y):
    return 1 - len(set(x) & set(y)) / len(set(x) | set(y))


def shares(points, labels, new_point, k, weighted):
    rows = nearest(points, new_point, k)
    scores = Counter()
    for row in rows:
        d = distance(new_point, points[row])
        scores[labels[row]] += 1 / (d + 1e-9) if weighted else 1
    return {label: score / sum(scores.values()) for label, score in scores.items()}


def predict_weighted(points, labels, new_points, k):
    found = [shares(points, labels, new_point, k, True) for new_point in new_points]
    return [max(scores, key=scores.get) for scores in found]


def predict_proba(points, labels, new_points, k, weighted=False):
    found = [shares(points, labels, new_point, k, weighted) for new_point in new_points]
    return [[scores.get(label, 0) for label in sorted(set(labels))] for scores in found]


def regress(points, targets, new_points, k, weighted=False):
    found = [shares(points, targets, new_point, k, weighted) for new_point in new_points]
    return [sum(target * share for target, share in scores.items()) for scores in found]
""")


class Entry(NamedTuple):
    edits: tuple
    check: str = ""  # For a wrong kNN: the first check that it fails.
    says: str = ""  # Words that the report must hold.
    cause: str = ""  # Words that its cause must hold. If there are none, it must name no cause.
    verdict: str = "right"

    @property
    def source(self):
        text = PLAIN
        for edit in self.edits:
            for old, new in edit.items():
                assert text.count(old) == 1, old
                text = text.replace(old, new)
        return text


def wrong(check, cause, *edits, says=""):
    return Entry(edits, check, says, cause, "wrong")


def edge(check, cause, *edits, says=""):
    return Entry(edits, check, says, cause, "edge")


def right(*edits, says="no fault found"):
    return Entry(edits, says=says)
