"""Results as text, CSV or JSON. Each function yields pieces, so that long output streams."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..tables import csv_text
from ..tables.table import listing, name_key
from ..text import printable, table
from ..workflow import Evaluation, Neighbor, Predictions, Reasons, Score, Similar

_MOST_COLUMNS = 8  # Features shown side by side.
_MOST_VOTERS = 25  # Shown beyond k, where a tie lets many rows vote.
_MOST_CLASSES = 40  # In a confusion matrix.


def predictions(chunks: Iterable[Predictions], as_json: bool, on_terminal: bool) -> Iterator[str]:
    if as_json:
        yield from _json_list(map(_prediction_records, chunks))
        return
    for count, (new, answers, classes, probabilities) in enumerate(chunks):
        rows = [
            [*cells, _figure(answer, 12), *(_figure(share, 12) for share in shares)]
            for cells, answer, shares in zip(zip(*new.columns), answers, probabilities)
        ]
        if count == 0:
            added = ["prediction", *(f"p({label})" for label in classes)]
            taken = set(map(name_key, new.names))
            while not taken.isdisjoint(map(name_key, added)):
                added = [f"new {name}" for name in added]
            rows.insert(0, new.names + added)
        yield csv_text([map(printable, row) for row in rows] if on_terminal else rows)


def _prediction_records(chunk: Predictions) -> list[dict[str, Any]]:
    new, answers, classes, probabilities = chunk
    return [
        {
            "line": line,
            "values": dict(zip(new.names, cells)),
            "prediction": answer,
            "probabilities": dict(zip(classes, shares)),
        }
        for line, cells, answer, shares in zip(new.lines, zip(*new.columns), answers, probabilities)
    ]


def evaluation(result: Evaluation, as_json: bool, selected: bool) -> Iterator[str]:
    def record(score: Score | None) -> Any:
        return score and {
            result.measure if k == "score" else k: v for k, v in score._asdict().items()
        }

    def figure(value: float) -> str:
        return f"{value:.1%}" if result.measure == "accuracy" else _figure(value, 5)

    if as_json:
        fields = {"k": result.k, **record(result.validation), **result._asdict()}
        del fields["measure"], fields["validation"]
        fields.update(
            without_duplicates=record(result.without_duplicates), test=record(result.test)
        )
        yield json.dumps(fields, indent=2) + "\n"
        return
    scores = {
        "cross-validation": result.validation,
        f"without {result.duplicates:,} duplicates": result.without_duplicates,
        "test file": result.test,
    }
    summary = [
        (name, s.rows, figure(s.score), figure(s.baseline)) for name, s in scores.items() if s
    ]
    parts = [f"k = {result.k}", table([("", "rows", result.measure, "baseline"), *summary])]
    if selected:
        parts[0] += f"\nselected features: {printable(', '.join(result.features))}"
    matrix = (result.test or result.validation).confusion
    if matrix and len(matrix) <= _MOST_CLASSES:
        corner = f"{'test file: ' * bool(result.test)}actual \\ predicted"
        parts.append(table([(corner, *matrix), *((c, *matrix[c].values()) for c in matrix)]))
    errors = [(k, figure(error)) for k, error in result.errors.items()]
    parts.append(table([("k", "error with every feature" if selected else "error"), *errors]))
    yield "\n\n".join(parts) + "\n"


def explanations(results: Iterable[Reasons], target: str, as_json: bool) -> Iterator[str]:
    if as_json:
        yield from _json_list(
            [{**result._asdict(), "voters": [voter._asdict() for voter in result.voters]}]
            for result in results
        )
        return
    for count, result in enumerate(results):
        shares = listing([f"{label} {share:.1%}" for label, share in result.probabilities.items()])
        verdict = f"{result.name}: {target} = {_figure(result.prediction, 7)}"
        voters = result.voters[: result.k + _MOST_VOTERS]
        lines = [printable(verdict + (f" ({shares})" if shares else ""))]
        lines.append(_neighbors(result, voters, target))
        if hidden := len(result.voters) - len(voters):
            lines.append(f"and {hidden:,} more at the same distance")
        yield "\n" * bool(count) + "\n".join(lines + result.notes) + "\n"


def similar(result: Similar, as_json: bool) -> Iterator[str]:
    if as_json:
        neighbors = [neighbor._asdict() for neighbor in result.neighbors]
        yield json.dumps({**result._asdict(), "neighbors": neighbors}, indent=2) + "\n"
    else:
        yield _neighbors(result, result.neighbors, None) + "\n"


def _neighbors(row: Reasons | Similar, neighbors: list[Neighbor], target: str | None) -> str:
    """A table of the row and then its neighbours, with their votes if there is a `target`."""
    shown = list(row.values) if len(row.values) <= _MOST_COLUMNS else []
    vote = [] if target is None else [target, "share"]
    lines = [["", *shown, "distance", *vote, "differs most in"]]
    # The voters' lines are those of another file, so the new row's own would only confuse.
    title = "new row" if vote and row.name == f"line {row.line}" else row.name
    lines.append([title, *(row.values[name] for name in shown), "", *[""] * len(vote), ""])
    for near in neighbors:
        usual = near.distance == 0 or 0.01 <= near.distance < 1e9
        apart = (
            list(near.differences)[:2]
            if shown
            else [f"{name} = {near.values[name] or '?'}" for name in near.differences]
        )
        lines.append(
            [
                near.name,
                *(near.values[name] for name in shown),
                f"{near.distance:.4f}" if usual else f"{near.distance:.4g}",
                *([_figure(near.label, 7), f"{near.share:.1%}"] if vote else []),
                listing(apart, most=2),
            ]
        )
    return table(lines)


def _figure(value: str | float, digits: int) -> str:
    """A label as it is, or a number rounded to so many digits, but never within its whole part."""
    if isinstance(value, str):
        return value
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e16 else f"{value:.{digits}g}"


def _json_list(batches: Iterable[list[dict[str, Any]]]) -> Iterator[str]:
    """One JSON array, with a record on each line."""
    before = "["
    for batch in filter(None, batches):
        yield before + "\n" + ",\n".join(map(json.dumps, batch))
        before = ","
    yield "[]\n" if before == "[" else "\n]\n"
