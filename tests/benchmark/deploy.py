"""A table model from fitting to its first answer in a new process, beside scikit-learn."""

import compileall
import csv
import json
import random
import tempfile
from pathlib import Path

import knnref

from .jobs import python
from .timing import best, figure, heading, line, ratio
from .workloads import records

LARGE = 50_000

OURS = (
    "import json, knnref, sys; print(knnref.load(sys.argv[1]).predict([json.loads(sys.argv[2])]))"
)
THEIRS = """
import json, pandas, pickle, sys
with open(sys.argv[1], "rb") as file:
    print(pickle.load(file).predict(pandas.DataFrame([json.loads(sys.argv[2])])))
"""


def write(path, header, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return str(path)


def large(folder):
    """Numbers with gaps, and categories. The class follows the first three columns."""
    rows = records(random.Random(0), LARGE)
    sums = [sum(x for x in row[:3] if x is not None) for row in rows]
    labels = ["low" if total < -0.7 else "high" if total > 0.7 else "middle" for total in sums]
    lines = [[*row, label] for row, label in zip(rows, labels)]
    return write(folder / "large.csv", [*"abcdefghij", "class"], lines)


def pickle_pipeline(frame, labels, path):
    """What someone would build to scale, fill gaps, encode categories and vote."""
    import pickle

    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numbers = list(frame.select_dtypes("number"))
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore"), [c for c in frame if c not in numbers]),
    )
    path.write_bytes(
        pickle.dumps(make_pipeline(columns, KNeighborsClassifier()).fit(frame, labels))
    )


def compare(job, against, ours, theirs, times=5):
    ours, theirs = best(ours, theirs, times=times)
    line(job, against, figure(ours * 1e3), figure(theirs * 1e3), ratio(theirs / ours))


def first_answer(name, table, target, folder):
    import pandas

    stored, pickled = str(folder / "model.json"), folder / "model.pickle"
    python("-m", "knnref", "fit", table, "--target", target, "-o", stored)
    frame, names = pandas.read_csv(table), list(knnref.load(stored).settings.column_weights)
    pickle_pipeline(frame[names], frame[target], pickled)
    record = frame[names].dropna().iloc[0].to_json()
    new = write(folder / "new.csv", names, [json.loads(record).values()])
    for job, ours in [
        ("`load` and one answer", lambda: python("-c", OURS, stored, record)),
        ("`knnref predict MODEL`", lambda: python("-m", "knnref", "predict", stored, new)),
    ]:
        against = "A pickled scikit-learn pipeline"
        compare(f"{job}, {name}", against, ours, lambda: python("-c", THEIRS, str(pickled), record))


def many_categories(folder):
    draw, names = random.Random(0), ["shop", "item", "sold"]
    pairs = [(draw.randrange(100), draw.randrange(200)) for _ in range(1000)]
    rows = [(a, b, "yes" if draw.random() < a / 100 else "no") for a, b in pairs]
    table = write(folder / "shops.csv", names, rows)
    command = "-m", "knnref", "evaluate", table, "--target", "sold"
    compare(
        "`knnref evaluate`, 100 shops and 200 items",
        "The same columns as numbers",
        lambda: python(*command, "--categorical", "shop,item"),
        lambda: python(*command),
        times=2,
    )


def run(options):
    compileall.compile_dir(Path(knnref.__file__).parent, quiet=1)  # As an installed package is.
    heading("Job, in a new process", "Against", "knnref, ms", "The other, ms", "Speed-up")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = large(folder)
        if options.titanic:
            first_answer("Titanic", options.titanic, "Survived", folder)
        first_answer(f"{LARGE:,} rows", table, "class", folder)
        command = "-m", "knnref", "fit", table, "--target", "class", "-o", str(folder / "m.json")
        compare(
            f"`knnref fit`, {LARGE:,} rows",
            "The same with `-k 5`, which chooses nothing",
            lambda: python(*command),
            lambda: python(*command, "-k", "5"),
            times=2,
        )
        many_categories(folder)
