"""Deal the rows, the labels, the new points and k to the parameters that might take them."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from ..hints import hints

Step = Literal["global", "build", "attribute", "fit", "ask", "keep", "vote"]
# A kNN may come in parts. Each of these steps takes the result of the one before, in this role.
RESULTS: dict[Step, str] = {"keep": "distances", "vote": "neighbors"}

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
    is_ignored: bool = False  # Whether it is a parameter that its function never uses.
    is_spread: bool = False  # Whether it stands for several parameters, as in `knn(*new_point)`.
    alias: str = ""  # The name of what the author passes to it.
    values: Sequence[str] = ()  # The constants and functions that the author passes to it.

    @property
    def hints(self) -> frozenset[str]:
        """The roles that its name suggests. The labels are often named only as training data."""
        passed = hints(self.alias)
        return passed if passed == {"labels"} else hints(self.name) or passed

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


def deals(slots: Sequence[Slot]) -> list[Deal]:
    """The likeliest first. One without "labels" has them in the rows."""
    has_k = any(slot.hints == {"k"} for slot in slots)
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
            # A name that asks for a role again may mean a setting, as `labels` may the classes.
            again = {i for i in dealt if i not in places and dealt[i] in roles}
            again = {i for i in again if not _is_k(slots[i])}
            if again:
                yield Deal({i: dealt[i] for i in dealt if i not in again}, cost)


def _deal_again(slot: Slot, place: int, dealt: dict[int, str]) -> int:
    """Give a slot that is left over the role that it asks for, and return what that costs."""
    wanted = slot.hints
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
    return slot.hints == {"k"} and slot.step != "global"


def _may_take(slot: Slot, role: str) -> bool:
    is_hinted = role in slot.hints
    if role in RESULTS.values():
        return role == RESULTS.get(slot.step) and slot.is_required
    if role == "new_points" and slot.step in ("fit", *RESULTS):
        return False
    if slot.step in ("global", "attribute"):
        return is_hinted or (slot.is_required and not slot.hints)
    if slot.is_required or is_hinted:
        return is_hinted or role != "k" or not slot.is_ignored
    if slot.hints:
        return False
    if role == "k":
        return type(slot.default) is int
    return slot.default is None or isinstance(slot.default, list)


def _cost(slot: Slot, role: str) -> int:
    if role in RESULTS.values():
        return 0
    if role in slot.hints:
        return _UNHINTED if slot.step == "global" else 0
    return _AGAINST_HINT if slot.hints else _UNHINTED
