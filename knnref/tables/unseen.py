"""The categories in new rows that no training row has."""

from __future__ import annotations

from .features import Features
from .table import listing, quote


class KnownCategories:
    """Remembers the categories of the training rows, for as long as those stay the same."""

    def __init__(self) -> None:
        self._training: Features | None = None
        self._known: dict[str, set[object]] = {}

    def unseen(self, training: Features, new: Features) -> dict[str, str]:
        """For each column in which the new rows have other categories, a sentence that says so."""
        if training is not self._training:
            self._known = {c.name: set(c.values) for c in training.columns if c.kind == "text"}
            self._training = training
        sentences = {}
        for column in new.columns:
            known = self._known.get(column.name)
            if known is not None and not known.issuperset(column.values):
                others = set(column.values) - known
                named = listing(sorted([quote(value or "") for value in others]))
                lack = f"no training row has {quote(column.name)} of {named}"
                sentences[column.name] = f"{new.table.source}: {lack}"
        return sentences
