"""Results as text, CSV or JSON. Each function yields pieces, so that long output streams."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence

from ..display import printable, table
from ..model.options import ranked
from ..model.reasons import rounded
from ..tables import csv_text
from ..tables.table import name_key
from ..workflow import Evaluation, Predictions, Reasons, Score, Similar

_MOST_CLASSES = 40  # In a confusion matrix. With more, its lines would be too long to read.
_PREDICTION_DIGITS = 12  # More would show the rounding of floats, as in 0.30000000000000004.
_FIGURES_AT_ONCE = 200_000  # Fewer take less memory, and more writes.
_ERROR_DIGITS = 5  # More would tell more ks apart, and be harder to compare by eye.


def predictions(chunks: Iterable[Predictions], as_json: bool, on_terminal: bool) -> Iterator[str]:
    chunks = (part for chunk in chunks for part in _parts(chunk))
    if as_json:
        yield from _json_list(map(_prediction_records, chunks))
        return
    for count, (new, answers, classes, probabilities, intervals) in enumerate(chunks):
        if count == 0:
            yield _csv([_header(new.names, classes, intervals is not None)], (), on_terminal)
        rows = (
            [*cells, rounded(answer, _PREDICTION_DIGITS)]
            for cells, answer in zip(zip(*new.columns), answers)
        )
        figures = (
            [rounded(number, _PREDICTION_DIGITS) if number else "0" for number in numbers]
            for numbers in intervals or probabilities
        )
        yield _csv(rows, figures, on_terminal)


def _parts(chunk: Predictions) -> Iterator[Predictions]:
    """The chunk in parts whose text is small, however many classes each row has a figure for."""
    new, answers, classes, probabilities, intervals = chunk
    size = _FIGURES_AT_ONCE // (len(classes) + 1) or 1
    for start in range(0, len(new), size):
        part = slice(start, start + size)
        rows = new if size >= len(new) else new.take(range(len(new))[part])
        ranges = intervals and intervals[part]
        yield Predictions(rows, answers[part], classes, probabilities[part], ranges)


def _csv(rows: Iterable[list[str]], figures: Iterable[list[str]], on_terminal: bool) -> str:
    return csv_text((map(printable, row) for row in rows) if on_terminal else rows, figures)


def _header(names: list[str], classes: Iterable[object], has_intervals: bool) -> list[str]:
    """The file's own columns, and then ours, under names that it does not use."""
    added = ["prediction", *(f"p({label})" for label in classes)]
    if has_intervals:
        added += ["low", "high"]
    taken = set(map(name_key, names))
    while not taken.isdisjoint(map(name_key, added)):
        added = [f"new {name}" for name in added]
    return names + added


def _prediction_records(chunk: Predictions) -> list[dict[str, object]]:
    new, answers, classes, probabilities, intervals = chunk
    records = [
        {
            "line": line,
            "values": dict(zip(new.names, cells)),
            "prediction": answer,
            "probabilities": dict(zip(classes, shares)),
        }
        for line, cells, answer, shares in zip(new.lines, zip(*new.columns), answers, probabilities)
    ]
    for record, interval in zip(records, intervals or ()):
        record["interval"] = interval
    return records


def evaluation(result: Evaluation, as_json: bool, selected: bool) -> Iterator[str]:
    def record(score: Score) -> dict[str, object]:
        return {result.measure if k == "score" else k: v for k, v in score._asdict().items()}

    def shown(value: float) -> str:
        return f"{value:.1%}" if result.measure == "accuracy" else rounded(value, _ERROR_DIGITS)

    settings = result.settings
    if as_json:
        fields = {"k": result.k, **record(result.validation), **result._asdict()}
        del fields["measure"], fields["validation"]
        fields.update({name: record(s) for name, s in fields.items() if isinstance(s, Score)})
        fields.update(settings=settings._asdict())
        yield json.dumps(fields, indent=2) + "\n"
        return
    scores = {
        _title(result): result.validation,
        "rows with no twin in training": result.without_twins,
        "latest rows, from earlier ones": result.latest,
        "test file": result.test,
    }
    summary: list[list[object]] = [["", "rows", result.measure, "baseline"]]
    if result.validation.confusion:
        summary[0] += ["AUC", "Brier"]
    for title, score in scores.items():
        if score:
            summary.append([title, score.rows, shown(score.score), shown(score.baseline)])
            summary[-1] += ["-" if x is None else f"{x:.3f}" for x in (score.auc, score.brier)]
    parts = [f"k = {result.k}", table(summary)]
    if selected:
        parts[0] += f"\nselected features: {printable(', '.join(result.features))}"
    parts += _by_class(result.test or result.validation, "test file: " if result.test else "")
    if len(set(settings.column_weights.values())) > 1:
        weights = [(name, f"{w:.3f}") for name, w in ranked(settings.column_weights).items()]
        parts.append(table([("column", "weight"), *weights]))
    parts.append(table([("k", "error"), *[(k, shown(e)) for k, e in result.errors.items()]]))
    yield "\n\n".join(parts) + "\n"


def _title(result: Evaluation) -> str:
    columns = [name for name in (result.group, result.time) if name]
    return f"cross-validation by {' and '.join(columns)}" if columns else "cross-validation"


def _by_class(score: Score, title: str) -> list[str]:
    """Each class's recall and precision, after its line of the confusion matrix if that fits."""
    matrix = score.confusion
    if not matrix:
        return []
    predicted = list(matrix) if len(matrix) <= _MOST_CLASSES else []
    corner = title + ("actual \\ predicted" if predicted else "class")
    lines: list[Sequence[object]] = [(corner, *predicted, "recall", "precision")]
    for actual, counts in matrix.items():
        rates = [
            f"{rate[actual]:.1%}" if rate and actual in rate else "-"
            for rate in (score.recall, score.precision)
        ]
        lines.append((actual, *(counts[label] for label in predicted), *rates))
    return [table(lines)]


def listings(results: Iterable[Reasons | Similar], as_json: bool) -> Iterator[str]:
    """Rows, each with its neighbours."""
    if as_json:
        yield from _json_list([_with_neighbors(result)] for result in results)
        return
    for count, result in enumerate(results):
        yield f"{result}\n" if count == 0 else f"\n{result}\n"


def similar(result: Similar, as_json: bool) -> Iterator[str]:
    yield json.dumps(_with_neighbors(result), indent=2) + "\n" if as_json else f"{result}\n"


def _with_neighbors(result: Reasons | Similar) -> dict[str, object]:
    fields = result._asdict()
    key = "voters" if isinstance(result, Reasons) else "neighbors"
    return {**fields, key: [near._asdict() for near in fields[key]]}


def _json_list(batches: Iterable[list[dict[str, object]]]) -> Iterator[str]:
    """One JSON array, with a record on each line."""
    before = "["
    for batch in filter(None, batches):
        yield before + "\n" + ",\n".join(map(json.dumps, batch))
        before = ","
    yield "[]\n" if before == "[" else "\n]\n"
