"""Deal the rows, the labels, the new points and k to the parameters that might take them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

Step = Literal["global", "build", "attribute", "fit", "ask", "keep", "vote"]
# A kNN may come in parts. Each of these steps takes the result of the one before, in this role.
RESULTS: dict[Step, str] = {"keep": "distances", "vote": "neighbors"}

# What a name suggests, in lower case and with its words apart. The first that fits counts.
_HINTS = [
    (r"^(k|kk|nn?|(top|best|num|n) k|k (val|value|num|size|nn|nearest))$", {"k"}),
    (r"^(k|n|nb|no|num|number) ?(of )?(nearest )?neigh|^neigh\w+ (count|num\w*)$", {"k"}),
    (r"^neigh\w+s$", {"k", "neighbors"}),
    (r"^(n|nb|no|num|number) |(names?|size|count|col|column|index|idx)$", {"setting"}),
    (r"(?=.*(test|val|true|actual)).*(\by|y$|label|target|class)", {"new_labels"}),
    (r"^target$", {"labels", "new_points"}),
    (r"\by\b|^y ?(tr|s$)|trainy|label|targets|train target|class(es)?$|tags", {"labels"}),
    (r"train", {"points"}),
    (r"test|new|quer|pred|unknown|input|in x|valid", {"new_points"}),
    (r"\bx$|^data$|features|samples|points?$|vectors?$", {"points", "new_points"}),
    (r"data|examples|rows|^df$|^xs$", {"points"}),
    (r"sample|instance|row|item|example|^q$", {"new_points"}),
    (r"dist|metric|weight|^p$|verbose", {"setting"}),
]
# The cost of a deal adds these up. A deal that costs nothing is what the names say.
_UNHINTED = 1
_AGAINST_HINT = 3
_MOST_DEALS = 24  # Every order of four parameters.


class Slot(NamedTuple):
    """A parameter, an attribute or a global variable."""

    step: Step
    name: str
    default: object = inspect.Parameter.empty
    by_name: bool = False

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty


class Deal(NamedTuple):
    roles: Mapping[int, str]  # By the slot's place. A required slot with no role is a setting.
    cost: int

    def has(self, role: str) -> bool:
        return role in self.roles.values()

    def place_of(self, role: str) -> int:
        return next(place for place in self.roles if self.roles[place] == role)


@cache
def hints(name: str) -> frozenset[str]:
    """The roles that a name suggests.

    >>> sorted(hints("X_train") | hints("numNeighbors"))
    ['k', 'points']
    """
    words = re.sub("(?<=[a-z])(?=[A-Z])|_+", " ", name).lower().strip()
    return frozenset(next((roles for pattern, roles in _HINTS if re.search(pattern, words)), ()))


def deals(slots: Sequence[Slot]) -> list[Deal]:
    """The likeliest first. One without "labels" has them in the rows."""
    has_k = any(hints(slot.name) == {"k"} for slot in slots)
    results = [RESULTS[step] for step in RESULTS if any(slot.step == step for slot in slots)]
    found: list[Deal] = []
    for labels, k in product((["labels"], []), (["k"],) if has_k else (["k"], [])):
        found += _deals_of(["points", *labels, "new_points", *k, *results], slots)
    return sorted(found, key=lambda deal: deal.cost)[:_MOST_DEALS]


def _deals_of(roles: Sequence[str], slots: Sequence[Slot]) -> Iterator[Deal]:
    options = [[i for i, slot in enumerate(slots) if _may_take(slot, role)] for role in roles]
    if "k" in roles:
        named = [place for place, slot in enumerate(slots) if _is_k(slot)]
        options[roles.index("k")] = named or options[roles.index("k")]
    for places in product(*options):
        if len(set(places)) == len(places):
            dealt = dict(zip(places, roles))
            cost = sum(_cost(slots[place], role) for place, role in dealt.items())
            for place, slot in enumerate(slots):
                if place not in dealt:
                    cost += _deal_again(slot, place, dealt)
            yield Deal(dealt, cost)


def _deal_again(slot: Slot, place: int, dealt: dict[int, str]) -> int:
    """Give a slot that is left over the role that it asks for, and return what that costs."""
    wanted = hints(slot.name)
    if _is_k(slot):
        dealt[place] = "k"
    elif not slot.is_required or wanted == {"setting"}:
        pass
    elif wanted == {"new_labels"}:
        dealt[place] = "new_labels"
    elif len(wanted) == 1 and wanted <= set(dealt.values()):
        [dealt[place]] = wanted
        return _UNHINTED
    else:
        return _AGAINST_HINT if wanted else 2 * _UNHINTED
    return 0


def _is_k(slot: Slot) -> bool:
    return hints(slot.name) == {"k"} and slot.step != "global"


def _may_take(slot: Slot, role: str) -> bool:
    is_hinted = role in hints(slot.name)
    if role in RESULTS.values():
        return role == RESULTS.get(slot.step) and slot.is_required
    if role == "new_points" and slot.step in ("fit", *RESULTS):
        return False
    if slot.step in ("global", "attribute"):
        return is_hinted
    if slot.is_required or is_hinted:
        return True
    if hints(slot.name):
        return False
    return type(slot.default) is int if role == "k" else slot.default is None


def _cost(slot: Slot, role: str) -> int:
    if role in RESULTS.values():
        return 0
    if role in hints(slot.name):
        return _UNHINTED if slot.step == "global" else 0
    return _AGAINST_HINT if hints(slot.name) else _UNHINTED
