"""Right kNNs in the shapes that people give them, each with a part of the call that finds it."""

# Each imports these from a file beside it.
HELPERS = """
import math
from collections import Counter

def most(labels):
    return Counter(labels).most_common(1)[0][0]

def closest(pairs, x, k):
    return [label for _, label in sorted(pairs, key=lambda pair: math.dist(pair[0], x))[:k]]

print(open("results.csv").read())
"""
IMPORTS = "import math\nfrom helpers import closest, most\n"

SHAPES = {
    "the new points first": (
        "def knn(new, known, names, k):\n"
        "    return [most(closest(zip(known, names), x, k)) for x in new]",
        "knn(new_points, points, labels, k)",
    ),
    "names that say nothing": (
        "def knn(a, b, c, d):\n    return most(closest(zip(d, a), c, b))",
        "knn(labels, k, new_point, points)",
    ),
    "the label last, which the distance skips": (
        """
def euclidean(a, b):
    return math.dist(a[:-1], b[:-1])

def classify(train, test_row, k):
    return most(row[-1] for row in sorted(train, key=lambda row: euclidean(row, test_row))[:k])
""",
        "classify(rows, [*new_point, label], k)",
    ),
    "the label first": (
        "def classify(train, x, k):\n"
        "    return most(closest([(r[1:], r[0]) for r in train], x, k))",
        "[label, *point]",
    ),
    "a dict of classes": (
        "def knn(data, x, k=3):\n"
        "    return most(closest([(p, name) for name in data for p in data[name]], x, k)), 1.0",
        "knn(rows, new_point, k=k)[0]",
    ),
    "neighbours and vote apart": (HELPERS, "most(closest(rows, new_point, k))"),
    "a vote that takes only the neighbours' labels": (
        """
def take(data, query, k):
    return sorted((math.dist(point, query), label) for point, label in data)[:k]

def commonest(found):
    return max(found, key=found.count)
""",
        "commonest([each[-1] for each in take(rows, new_point, k)])",
    ),
    "the data in the constructor, with a distance": (
        """
class Model:
    def __init__(self, X, y, distance):
        self.rows, self.distance = list(zip(X, y)), distance
    def classify(self, x, k):
        rows = sorted(self.rows, key=lambda row: self.distance(row[0], x))
        return most(label for _, label in rows[:k])
""",
        "model = Model(points, labels, lambda",
    ),
    "a class that reads its own file": (
        """
class Model:
    def __init__(self):
        self.X_train, self.y_train = zip(*open("iris.csv"))
        self.k = 3
    def classify(self, x):
        return most(closest(zip(self.X_train, self.y_train), x, self.k))
""",
        "model.X_train = points",
    ),
    "the data and k in globals": (
        """
X_train, y_train = zip(*open("iris.csv"))
K = int(input())
def classify(x):
    return most(closest(zip(X_train, y_train), x, K))
""",
        "['K'] = k",
    ),
    "only an accuracy": (
        """
def knn(X_train, y_train, X_test, y_test, k):
    found = [most(closest(zip(X_train, y_train), x, k)) for x in X_test]
    return sum(a == b for a, b in zip(found, y_test)) / len(found)
""",
        "key=lambda label: knn(",
    ),
}
