"""No order of rows or columns changes a decision or a prediction."""

import csv
import io
import re
from contextlib import redirect_stderr, redirect_stdout

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knnref.cli import main
from knnref.tables import as_table, describe

# Each column's cell in row n, given a small random number r. Few values make many ties.
NUMBERS = {
    "level": lambda n, r: str(r % 3 + 1),
    "mass": lambda n, r: "" if r == 0 else f"{r / 10 + 1}",
    "income": lambda n, r: str(n * n + 1),
}
NAMES = {
    "": lambda n, r: str(3 * n),
    "patient": lambda n, r: str(n),
    "name": lambda n, r: f"N{n}",
}
CATEGORIES = {
    "colour": lambda n, r: ["red", "Red", "blue", "green", "NA"][r % 5],
    "member": lambda n, r: "x" * (r % 2),
    "zip": lambda n, r: ["02134", "2134", "94110"][r % 3],
}
WRITTEN = {
    "price": lambda n, r: ["$1,200", "$80.5", "$3", "7"][r % 4],
    "day": lambda n, r: f"{13 if n == 7 else r + 1}/0{r % 3 + 1}/2024",
}

# No row lies at the origin, where cosine distance fails.
SWITCH = {"on": lambda n, r: str(int(n % 4 > 0)), "off": lambda n, r: str(int(n % 4 == 0))}
PLACES = {"lat": lambda n, r: str(50 + r / 2), "lon": lambda n, r: str(r * 3)}
SPELLINGS = {"word": lambda n, r: "abcabca"[r % 4 : 4 + n % 3]}
MESSAGES = {"sms": lambda n, r: f"win {r} or {n % 5} on {n}"}
BITS = {f"bit{at}": lambda n, r: str(r % 2) for at in range(3)}
TARGETS = [lambda n, r: ["a", "A", "b", "c"][r % 4], lambda n, r: str(r / 4 + n % 2)]
ROWS = 24


@st.composite
def tables(draw, makers):
    """A table, and the same with its rows and its columns in another order."""
    random = draw(st.randoms(use_true_random=True))
    needed, optional = makers
    makers = {name: optional[name] for name in sorted(optional) if random.random() < 0.4} | needed
    makers["label"] = draw(st.sampled_from(TARGETS))
    rows = [
        {name: make(n, random.randrange(8)) for name, make in makers.items()} for n in range(ROWS)
    ]
    names = random.sample(list(makers), len(makers))
    return rows, [{name: row[name] for name in names} for row in random.sample(rows, ROWS)]


def run(folder, rows, new, flags):
    """The words of every note, the report of `evaluate`, and the columns that `predict` adds."""
    for name, records in {"train": rows, "new": new}.items():
        with open(folder / name, "w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(records)
    notes, outputs = io.StringIO(), []
    for command in f"evaluate {folder}/train", f"predict {folder}/train {folder}/new":
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(notes):
            assert main([*command.split(), "--target", "label", *flags]) == 0, notes.getvalue()
        outputs.append(output.getvalue())
    added = [row[len(rows[0]) :] for row in csv.reader(outputs[1].splitlines())]
    assert len(added) == len(new) + 1
    words = re.findall(r"[\w.%-]+", re.sub(r"'\d+'", "", notes.getvalue()))  # The index's position.
    return sorted(words), sorted(outputs[0].split()), added


# For each metric, the columns that a table has and those that it may have.
MIXED = SWITCH, {**NUMBERS, **NAMES, **CATEGORIES, **WRITTEN}
METRICS = {
    **dict.fromkeys(["euclidean", "manhattan", "chebyshev", "cosine", "hamming", "gower"], MIXED),
    "jaccard": (SWITCH, {**BITS, **NAMES, **CATEGORIES}),
    "great_circle": (PLACES, NAMES),
    "levenshtein": (SPELLINGS, NAMES),
}
TABLES = {**METRICS, "chosen": MIXED, "free text": (MESSAGES, NAMES)}


def test_every_metric_is_tried(capsys):
    assert main(["evaluate", "--metric", "?"]) == 2
    offered = re.search(r"choose from (.*?)\)", capsys.readouterr().err)[1]
    assert set(re.findall(r"\w+", offered)) == set(METRICS)


@pytest.mark.parametrize("metric", TABLES)
@settings(max_examples=settings().max_examples // 20)
@given(data=st.data(), k=st.sampled_from([[], [], ["-k", "1"], ["-k", "4"]]))
def test_the_commands_ignore_order(tmp_path_factory, metric, data, k):
    rows, shuffled = data.draw(tables(TABLES[metric]))
    folder, flags = tmp_path_factory.getbasetemp(), k + ["--metric", metric] * (metric in METRICS)
    assert run(folder, shuffled, rows[:8], flags) == run(folder, rows, rows[:8], flags)


CELLS = "|1|2|-200|1.5|1,5|1.234|3*|4kg|$5|6%|1/2/03|13/1/03|1/13/03|x|NA|EU|a|b"
ODD = st.sampled_from(CELLS.split("|"))


@given(
    data=st.data(), pools=st.lists(st.lists(ODD, min_size=1, max_size=4), min_size=2, max_size=3)
)
def test_even_odd_cells_are_read_or_refused_alike_in_any_order(data, pools):
    cells = {name: st.sampled_from(pool) for name, pool in zip(["label", "u", "v"], pools)}
    rows = data.draw(st.lists(st.fixed_dictionaries(cells), min_size=1, max_size=12))
    order, names = (data.draw(st.permutations(list(items))) for items in (rows, cells))

    def decided(records):
        try:
            schema, features, answers = describe(as_table(records), "label")
        except ValueError:
            return None
        values = zip(answers, *(column.values for column in sorted(features.columns)))
        return schema._replace(names=[], features=sorted(schema.features)), sorted(
            map(repr, values)
        )

    assert decided([{name: row[name] for name in names} for row in order]) == decided(rows)
