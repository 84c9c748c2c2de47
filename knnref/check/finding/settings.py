"""Values for the parameters that take no data, chosen to make a plain kNN."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import product

from .candidates import Candidate
from .layouts import CLASSES
from .roles import Deal, Slot

_MOST = 4  # Ways to fill them, for one deal.
_BLIND = ("None", "1", "[]")  # For a parameter of which nothing is known.
_KNOWN_DISTANCES = "eucl|l1|l2|manh|city|mink|cheb|cos"
_EUCLIDEAN = "lambda x, y: sum((float(a) - float(b)) ** 2 for a, b in zip(x, y)) ** 0.5"


def settings(candidate: Candidate, deal: Deal) -> Iterator[dict[int, str]]:
    """Each is an expression for every slot that needs one, by its place. The likeliest is first."""
    options = {
        place: list(enumerate(dict.fromkeys(_values_for(slot, candidate))))
        for place, slot in enumerate(candidate.slots)
        if place not in deal.roles and (slot.is_required or _has_odd_distance(slot, candidate))
    }
    combinations = product(*(values[:_MOST] for values in options.values()))
    for ranked in nsmallest(_MOST, combinations, key=lambda each: sum(rank for rank, _ in each)):
        yield {place: value for place, (_, value) in zip(options, ranked)}


def is_known(value: str, slot: Slot) -> bool:
    """Whether it cannot matter, or the author passes it, or the parameter's name asks for it."""
    return slot.is_ignored or value in slot.values or value in _by_name(slot)


def is_blind_guess(value: str, slot: Slot) -> bool:
    """A number that the author passes is one too, since it may belong to the author's data."""
    is_only_the_authors = value in slot.values and value not in _by_name(slot)
    return not slot.is_ignored and (value in _BLIND or (is_only_the_authors and value[0].isdigit()))


def _has_odd_distance(slot: Slot, candidate: Candidate) -> bool:
    """Whether its default is one such as Hamming's, and Euclid's can be asked for instead."""
    is_odd = isinstance(slot.default, str) and not re.search(_KNOWN_DISTANCES, slot.default.lower())
    is_distance = re.search("dist|metric", slot.name)
    return bool(is_odd and is_distance and "euclidean" in candidate.reach.texts)


def _by_name(slot: Slot) -> Sequence[str]:
    """The values that leave no doubt, if the parameter's name asks for one."""
    for pattern, values in (
        ("^[pqr]$|power|order", ["2"]),
        ("^(n|nb|no|num).*(class|label|categ)", ["len(set(labels))"]),
        ("^(n|nb|no|num).*(feat|attr|col)|length|dim", ["len(points[0])"]),
        ("(col|column|index|idx|feature)$", ["len(points[0])"]),
        ("^[nm]$|size|len|rows", ["len(points)", "len(points[0])"]),
        ("^(n|nb|no|num).*(train|sample|point|data)", ["len(points)", "len(points[0])"]),
        ("class|label", [CLASSES]),
    ):
        if re.search(pattern, slot.name, re.IGNORECASE):
            return values
    return ()


def _values_for(slot: Slot, candidate: Candidate) -> Sequence[str]:
    """What its name asks for, then what its author passes, and only then a guess."""

    def named(pattern: str) -> bool:
        return bool(re.search(pattern, slot.name, re.IGNORECASE))

    def helpers(pattern: str) -> list[str]:
        return [name for name in candidate.helpers if re.search(pattern, name, re.IGNORECASE)][:1]

    def texts(pattern: str) -> list[str]:
        words = sorted(candidate.reach.texts, key=lambda word: (len(word), word))
        return [repr(word) for word in words if re.fullmatch(pattern, word, re.IGNORECASE)][:1]

    passed = sorted(slot.values, key=lambda value: value != "False")  # An option is off at first.
    if by_name := _by_name(slot):
        return [*by_name, *passed]
    if named("dist|metric|measure|norm|eucl"):
        own = helpers("eucl|l2") or helpers("dist")
        return [*texts(r"e(ucl\w*)?|l2"), *own, *passed, _EUCLIDEAN, "'euclidean'", "2"]
    if named("weights$|^w$"):  # Of the votes, or of the features.
        return [*texts("uniform"), *passed, "None", "[1] * len(points[0])"]
    if named("choice|vot|agg"):
        return [*helpers("mode|vot|major"), *texts(r"major\w*|uniform"), *passed, "None"]
    return [*texts(r"eucl\w*|l2|class\w*|uniform|major\w*"), *passed, *_BLIND]
