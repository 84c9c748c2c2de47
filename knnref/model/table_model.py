"""What `learn` returns: it reads records by name, and answers in the caller's own values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..errors import InputError
from ..tables import Features
from ..tables.advice import advises_keywords, warn
from ..tables.table import quote
from ..tables.unseen import KnownCategories
from .examples import Answer
from .options import Settings
from .reasons import Reasons
from .stored import from_stored, to_stored
from .table_knn import TableKnn

if TYPE_CHECKING:
    from ..storage import Path, Stored

KIND = "TableModel"


class TableModel:
    """A kNN over named columns. Its methods take records as `learn` does, matched by name."""

    def __init__(
        self, knn: TableKnn, notes: Iterable[str] = (), typed: Mapping[str, Answer] | None = None
    ) -> None:
        self.notes = list(notes)  # What `learn` decided.
        self._knn = knn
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
        return self._knn.intervals(self._read(records), coverage)

    @advises_keywords
    def explain(self, record: object) -> Reasons:
        """Who voted for one record, in the table's own units. Print it for a table."""
        reasons = self._knn.explain(self._read_one(record))
        return reasons._replace(
            prediction=self._own(reasons.prediction),
            probabilities={self._own(c): share for c, share in reasons.probabilities.items()},
            voters=[voter._replace(label=self._own(voter.label)) for voter in reasons.voters],
        )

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
        return (
            f"<TableModel of {quote(examples.target)} from {len(examples.labels):,} "
            f"rows: k={k}, metric={metric!r}, weights={weights!r}, scale={scale!r}>"
        )

    def _read(self, records: object) -> Features:
        """The records' values, read as the training table's were."""
        if type(records) is list and not records:
            return self._knn.examples.features.take([])
        if isinstance(records, Features):
            return records
        features = self._knn.schema.read(records)
        if self.settings.metric != "levenshtein":  # It compares strings that it has never seen.
            for sentence in self._known.unseen(self._knn.examples.features, features).values():
                warn(sentence)
        return features

    def _read_one(self, record: object) -> Features:
        if getattr(record, "ndim", 0) == 1 and hasattr(record, "to_dict"):  # A row from pandas.
            record = record.to_dict()
        features = self._read([record] if isinstance(record, Mapping) else record)
        if len(features.table) != 1:
            raise InputError("explain takes one record, not several; pass one of them")
        return features

    def _own(self, label: Answer) -> Answer:
        return self._typed.get(label, label)


def knn_of(model: TableModel) -> TableKnn:
    """The model's working parts, for the layers above."""
    return model._knn


def stored_of(model: TableModel) -> Stored:
    """The content of the model's JSON file, and of its pickle."""
    return {**to_stored(model._knn), "notes": model.notes, "typed": model._typed}


def model_of(stored: Stored) -> TableModel:
    return TableModel(from_stored(stored), stored["notes"], stored["typed"])
