"""What `learn` returns: it reads records by name, and answers in the caller's own values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import TYPE_CHECKING

from .. import inputs
from ..errors import InputError
from ..tables import Features, Table, columns_of
from ..tables.advice import advises_keywords, warn
from ..tables.table import name_key, quote
from ..tables.unseen import KnownCategories
from .examples import Answer
from .explaining import neighbors, reasons
from .options import Settings
from .reasons import NearRow, Reasons
from .stored import from_stored, to_stored
from .table_knn import TableKnn

if TYPE_CHECKING:
    from ..storage import Path, Stored
    from .ranges import Ranges

KIND = "TableModel"


class TableModel:
    """A kNN over named columns. Its methods take records as `learn` does, matched by name."""

    def __init__(
        self, knn: TableKnn, notes: Iterable[str] = (), typed: Mapping[str, Answer] | None = None
    ) -> None:
        self.notes = list(notes)  # What `learn` decided.
        self._knn = knn
        self._ranges: Ranges | None = None
        self._known = KnownCategories()
        self._typed = dict(typed or {})  # The classes that were not given as text.

    @property
    def settings(self) -> Settings:
        """All that was given or chosen."""
        return self._knn.settings

    @property
    def classes(self) -> list[Answer]:
        """The classes, in order. A regression has none."""
        return list(map(self._own, self._knn.classes))

    @advises_keywords
    def predict(self, records: object, *, jobs: int | None = None) -> list[Answer]:
        """The class or the number for each record."""
        return list(map(self._own, self._knn.predict(self._read(records), jobs)))

    def predict_proba(
        self, records: object, *, jobs: int | None = None
    ) -> list[dict[Answer, float]]:
        """Each class's share of the vote, for each record."""
        return [shares for _, shares in self.predict_with_proba(records, jobs=jobs)]

    @advises_keywords
    def predict_with_proba(
        self, records: object, *, jobs: int | None = None
    ) -> list[tuple[Answer, dict[Answer, float]]]:
        """Both, from one search."""
        classes = list(zip(self._knn.classes, self.classes))
        return [
            (self._own(winner), {own: shares.get(label, 0.0) for label, own in classes})
            for winner, shares in self._knn.vote(self._read(records), jobs)
        ]

    @advises_keywords
    def predict_interval(self, records: object, coverage: float = 0.9) -> list[tuple[float, float]]:
        """For each record, a low and a high end that hold the truth in `coverage` of cases."""
        from .ranges import Ranges

        self._ranges = self._ranges or Ranges(self._knn)
        return self._ranges.around(self._read(records), coverage)

    @advises_keywords
    def explain(self, record: object) -> Reasons:
        """Who voted for one record, in the table's own units. Print it for a table."""
        why = reasons(self._knn, self._read_one(record))
        return why._replace(
            prediction=self._own(why.prediction),
            probabilities={self._own(c): share for c, share in why.probabilities.items()},
            voters=[voter._replace(label=self._own(voter.label)) for voter in why.voters],
        )

    @advises_keywords
    def neighbors(self, record: object, k: int = 5) -> list[NearRow]:
        """The k rows most like one record, nearest first."""
        [found] = neighbors(self._knn, self._read_one(record), inputs.whole_number("k", k))
        return [near._replace(label=self._own(near.label)) for near in found]

    @advises_keywords
    def add(self, records: object) -> TableModel:
        """Learn more rows, with the settings and the scaling that the model has."""
        from .changing import with_rows

        records = _listed(records)
        if not _is_empty(records):
            known = set(self._knn.classes)
            self._knn = with_rows(self._knn, records)
            self._ranges = None
            new = set(self._knn.classes) - known
            self._typed.update(typed_classes(records, self._knn.examples.target, new))
        return self

    @advises_keywords
    def remove(self, ids: Iterable[object]) -> TableModel:
        """Forget the rows that have these values in the id column."""
        from .changing import without_rows

        before = self._knn
        self._knn = without_rows(before, ids)
        self._ranges = None
        gone = set(before.classes).difference(self._knn.classes)
        self._typed = {label: own for label, own in self._typed.items() if label not in gone}
        table = before.examples.features.table
        lines = set(self._knn.examples.features.table.lines)
        traces = [f"{table.place(n)} (" for n, line in enumerate(table.lines) if line not in lines]
        traces += map(quote, gone)
        self.notes = [note for note in self.notes if not any(map(note.__contains__, traces))]
        return self

    def save(self, path: Path) -> None:
        """Write the model, with its training rows, to a JSON file that `knnref.load` opens."""
        from .. import storage

        storage.save(path, KIND, stored_of(self))

    def __getstate__(self) -> Stored:
        from ..storage import VERSION

        return {"version": VERSION, "model": stored_of(self)}

    def __setstate__(self, state: Stored) -> None:
        from ..storage import refuse_later

        refuse_later(state["version"])
        vars(self).update(vars(model_of(state["model"])))

    def __repr__(self) -> str:
        k, metric, weights, scale, *_ = self.settings
        examples = self._knn.examples
        subject = f"of {quote(examples.target)} " if examples.target else ""
        return (
            f"<TableModel {subject}from {len(examples.labels):,} "
            f"rows: k={k}, metric={metric!r}, weights={weights!r}, scale={scale!r}>"
        )

    def _read(self, records: object) -> Features:
        """The records' values, read as the training table's were."""
        records = list(records) if isinstance(records, Iterator) else records
        if _is_empty(records):
            return self._knn.examples.features.take([])
        if isinstance(records, Features):
            return records
        features = self._knn.examples.schema.read(records)
        if self.settings.metric != "levenshtein":  # It compares strings that it has never seen.
            for sentence in self._known.unseen(self._knn.examples.features, features).values():
                warn(sentence)
        return features

    def _read_one(self, record: object) -> Features:
        features = self._read([record] if isinstance(record, Mapping) else _listed(record))
        if len(features.table) != 1:
            raise InputError("this takes one record, not several; pass one of them")
        return features

    def _own(self, label: Answer) -> Answer:
        return self._typed.get(label, label)


def _listed(records: object) -> object:
    """A single record as a list of one, and records that can be read only once as a list."""
    if getattr(records, "ndim", 0) == 1 and hasattr(records, "to_dict"):  # A row from pandas.
        return [records.to_dict()]
    cells = records.values() if isinstance(records, Mapping) else ()  # Or else they are columns.
    if any(isinstance(cell, str) or not isinstance(cell, Iterable) for cell in cells):
        return [records]
    return list(records) if isinstance(records, Iterator) else records


def _is_empty(records: object) -> bool:
    return (
        isinstance(records, Sized) and not isinstance(records, (str, Mapping)) and not len(records)
    )


def typed_classes(records: object, target: str, labels: set[str]) -> dict[str, Answer]:
    """Of these classes, those that the records give as numbers or truth values, by their text."""
    if isinstance(records, Table) or not labels:
        return {}
    names, columns = columns_of(records, lambda name: False)
    key = name_key(target)
    cells = (c for name, cells in zip(names, columns) if name_key(name) == key for c in cells)
    values = (cell.item() if hasattr(cell, "item") else cell for cell in cells)
    typed = {str(value): value for value in values if isinstance(value, (int, float))}
    return {label: typed[label] for label in sorted(labels) if label in typed}


def knn_of(model: TableModel) -> TableKnn:
    """The model's working parts, for the layers above."""
    return model._knn


def stored_of(model: TableModel) -> Stored:
    """The content of the model's JSON file, and of its pickle."""
    return {**to_stored(model._knn), "notes": model.notes, "typed": model._typed}


def model_of(stored: Stored) -> TableModel:
    return TableModel(from_stored(stored), stored["notes"], stored["typed"])
