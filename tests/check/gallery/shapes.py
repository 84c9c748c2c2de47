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
    "neighbours as row numbers": (
        """
def take(X, x, k):
    return sorted(range(len(X)), key=lambda row: math.dist(X[row], x))[:k]

def commonest(found):
    return max(found, key=found.count)
""",
        "commonest([labels[i] for i in take(",
    ),
    "distances and vote apart": (
        """
def measure(train, x):
    return [math.dist(point, x) for point in train]

def decide(gaps, labels, k):
    return most(label for _, label in sorted(zip(gaps, labels))[:k])
""",
        "decide(measure(points, new_point), labels, k)",
    ),
    "three steps": (
        """
def measure(trial, known):
    return [(row[0], math.dist(row[1:], trial[1:])) for row in known]

def nearest(k, distances):
    return sorted(distances, key=lambda pair: pair[1])[:k]

def majority(neighbors):
    return most(label for label, _ in neighbors)
""",
        "majority(nearest(k, measure([label, *new_point], rows)))",
    ),
    "only the count of the votes": (
        "from collections import Counter\n"
        "def knn(X, y, x, k):\n    return Counter(closest(zip(X, y), x, k)).most_common()",
        "dict(knn(points, labels, new_point, k))",
    ),
    "its labels as the keys of a dict": (
        """
def knn(X, y, x, k):
    votes = {"cat": 0, "dog": 0}
    for label in closest(zip(X, y), x, k):
        votes[label] += 1
    return max(votes, key=votes.get)
""",
        "knn(points, labels, new_point, k)",
    ),
    "the place of the label as an argument": (
        "def knn(train, x, k, label_index):\n"
        "    return most(closest([(r[:label_index], r[label_index]) for r in train], x, k))",
        "knn(rows, new_point, k, len(points[0]))",
    ),
    "a default distance that is for other data": (
        """
def knn(X, y, x, k, metric="hamming"):
    if metric == "euclidean":
        return most(closest(zip(X, y), x, k))
    rows = sorted(zip(X, y), key=lambda row: sum(a != b for a, b in zip(row[0], x)))
    return most(label for _, label in rows[:k])
""",
        "metric='euclidean'",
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
    "only a printed answer": (
        "def knn(X, y, x, k):\n    print(f'With k = {k} it is {most(closest(zip(X, y), x, k))}.')",
        "[printed(lambda: knn(points, labels, new_point, k), labels) for",
    ),
    "a printed answer after the printed neighbours": (
        """
def knn(X, y, x, k):
    print("Neighbours:", closest(zip(X, y), x, k))
    print("Class:", most(closest(zip(X, y), x, k)))
""",
        "labels)[-1]",
    ),
    "only a printed accuracy": (
        """
def knn(train, test, k):
    pairs = [(row[:-1], row[-1]) for row in train]
    hits = sum(most(closest(pairs, row[:-1], k)) == row[-1] for row in test)
    print(f"k = {k}: {hits / len(test):.1%}")
""",
        "key=lambda label: printed(",
    ),
    "globals that say nothing, and that a function reads in": (
        """
def start():
    global flowers, n
    flowers = list(open("iris.csv"))
    n = len(flowers)

def classify(x, k):
    return most(closest([(flowers[i][:-1], flowers[i][-1]) for i in range(n)], x, k))
""",
        "['flowers'] = rows",
    ),
    "a vote that takes the classes": (
        """
def find_neighbours(X_train, y_train, x, k):
    return closest(zip(X_train, y_train), x, k)

def vote(neighbours, labels):
    counts = {label: 0 for label in labels}
    assert len(counts) == len(labels)
    return max(labels, key=neighbours.count)
""",
        "sorted(set(labels))",
    ),
    "the rows and the labels in one pair": (
        "def knn(train, x, k):\n    X, y = train\n    return most(closest(zip(X, y), x, k))",
        "rows = (points, labels)",
    ),
    "an ID before the features": (
        "def knn(train, row, k):\n"
        "    return most(closest([(r[1:-1], r[-1]) for r in train], row[1:-1], k))",
        "[0, *point, label]",
    ),
    "records with keys": (
        """
def knn(train, query, k):
    pairs = [((row["age"], row["pay"]), row["buys"]) for row in train]
    return most(closest(pairs, (query["age"], query["pay"]), k))
""",
        "len(points[0]): 'buys'",
    ),
    "two steps in a class that reads its own file": (
        """
class Model:
    def __init__(self):
        self.train, self.k = list(open("iris.csv")), 3
    def nearest(self, x):
        return closest(self.train, x, self.k)
    def vote(self, neighbours):
        return most(neighbours)
""",
        "model.vote(model.nearest(new_point))",
    ),
    "the labels 1 and 2": (
        "def knn(X, y, x, k):\n"
        "    return 1 if 2 * sum(label == 1 for label in closest(zip(X, y), x, k)) > k else 2",
        "knn(points, labels, new_point, k)",
    ),
    "rows of the author's own class": (
        """
class Flower:
    def __init__(self, length, width, kind):
        self.length, self.width, self.kind = length, width, kind

def knn(flowers, new, k):
    pairs = [((each.length, each.width), each.kind) for each in flowers]
    return most(closest(pairs, (new.length, new.width), k))
""",
        "Flower(*new_point, label)",
    ),
    "a table of one new point": (
        "def knn(X_train, y_train, X_test, k):\n"
        "    return most(closest(zip(X_train, y_train), X_test[0], k))",
        "[new_point]",
    ),
    "a parameter for each feature": (
        "def knn(X_train, y_train, age, pay, k):\n"
        "    return most(closest(zip(X_train, y_train), (age, pay), k))",
        "*new_point, k",
    ),
    "rows and labels by their IDs": (
        "def knn(x, data, labels, k):\n"
        "    return most(closest([(data[name], labels[name]) for name in data], x, k))",
        "dict(enumerate(points))",
    ),
    "a setting that only the author's own call gives": (
        """
def knn(X_train, y_train, x, k, how):
    return {"Q": most}[how](closest(zip(X_train, y_train), x, k))

print(knn(*open("iris.csv"), 5, how="Q"))
""",
        "k, 'Q')",
    ),
    "a default that the author never uses": (
        """
def knn(X_train, y_train, x, k, vote=None):
    return vote(closest(zip(X_train, y_train), x, k))

def elect(labels):
    return most(labels)

print(knn(*open("iris.csv"), vote=elect))
""",
        "vote=elect",
    ),
    "a weight for each feature": (
        """
def knn(X_train, y_train, x, k, weights):
    rows = [[cell * weights[i] for i, cell in enumerate(row)] for row in X_train]
    return most(closest(zip(rows, y_train), [w * cell for w, cell in zip(weights, x)], k))
""",
        "[1] * len(points[0])",
    ),
    "statements with no function": (
        """
X_train, y_train, X_test, y_test = zip(*open("iris.csv"))
k = 5
predictions = []
for x in X_test:
    distances = [math.dist(row, x) for row in X_train]
    nearest = sorted(zip(distances, y_train))[:k]
    predictions.append(most(label for _, label in nearest))
print(sum(a == b for a, b in zip(predictions, y_test)))
""",
        "predictions_in_",
    ),
    "statements in a function that reads the data": (
        """
def main():
    table = [line.split() for line in open("iris.csv")]
    query = input().split()
    k = int(input())
    gaps = []
    for row in table:
        gaps.append((math.dist(row[:-1], query), row[-1]))
    gaps.sort()
    print("It is", most(label for _, label in gaps[:k]))
""",
        "_in_main(k, new_point, rows)",
    ),
    "statements in a loop over each k": (
        """
train, test = open("iris.csv")
for k in range(1, 30):
    correct = 0
    for row in test:
        nearest = sorted(train, key=lambda other: math.dist(other[:-1], row[:-1]))[:k]
        if most(other[-1] for other in nearest) == row[-1]:
            correct += 1
    print(k, correct / len(test))
""",
        "_in_loop(",
    ),
}

# These need NumPy or pandas, so tests/ecosystem calls them.
SHAPES_OF_ARRAYS = {
    "a row for each feature": (
        "def knn(X_train, y_train, x, k):\n"
        "    return most(y_train[((X_train - x[:, None]) ** 2).sum(axis=0).argsort()[:k]])",
        "knn(points.T, labels, new_point, k)",
    ),
    "the new point as a table of one row": (
        "def knn(X_train, y_train, x, k):\n"
        "    return most(y_train[((X_train - x[0, :]) ** 2).sum(axis=1).argsort()[:k]])",
        "knn(points, labels, new_point[None], k)",
    ),
    "images": (
        "def knn(X_train, y_train, x, k):\n"
        "    return most(y_train[((X_train - x) ** 2).sum(axis=(1, 2)).argsort()[:k]])",
        "knn(points[:, None], labels,",
    ),
    "an alias that NumPy has dropped": (
        """
import numpy as np
def knn(X_train, y_train, x, k):
    return most(y_train[((X_train - x) ** 2).sum(axis=1).argsort()[:k].astype(np.int)])
""",
        "numpy.int = int",
    ),
    "labels that need a name": (
        """
def knn(X_train, y_train, x, k):
    table = X_train.join(y_train)
    return most(table.loc[((X_train - x) ** 2).sum(axis=1).nsmallest(k).index, y_train.name])
""",
        "name='label'",
    ),
    "a named column of labels": (
        """
def knn(train, row, k):
    distances = ((train.drop(columns="kind") - row) ** 2).sum(axis=1)
    return most(train.loc[distances.nsmallest(k).index, "kind"])
""",
        "{len(points[0]): 'kind'}",
    ),
    "named features": (
        """
def knn(train, row, k):
    distances = (train["height"] - row[0]) ** 2 + (train["girth"] - row[1]) ** 2
    return most(train.loc[distances.nsmallest(k).index, "kind"])
""",
        "{0: 'height', 1: 'girth', len(points[0]): 'kind'}",
    ),
    "a named label, and as many features as the new point has": (
        """
def knn(train, query, k):
    width = query.shape[1]
    gaps = ((train.iloc[:, :width] - query.values[0]) ** 2).sum(axis=1)
    return most(train.loc[gaps.nsmallest(k).index, "kind"])
""",
        "DataFrame([new_point])",
    ),
    "labels in a table of their own": (
        """
def knn(X_train, y_train, x, k):
    return most(y_train["kind"].iloc[((X_train - x) ** 2).sum(axis=1).argsort()[:k]])
""",
        "DataFrame(labels, columns=['kind'])",
    ),
    "cells that add a column of distances": (
        """
import pandas
df = pandas.read_csv("people.csv")
new_point = [170, 60]
k = 3
df["distance"] = ((df["height"] - new_point[0]) ** 2 + (df.weight - new_point[1]) ** 2) ** 0.5
nearest = df.sort_values("distance").head(k)
nearest["size"].mode()[0]
""",
        "_in_script(rows, k, ",
    ),
}
