"""See from a kNN's answers what its author chose, so that it is not taken for a fault."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from random import Random

from . import causes, oracle
from .calls import Call, Reply
from .choices import DISTANCES, NUMBERED, Ask, Choices
from .finding.blame import OTHER_DISTANCE
from .finding.tries import FIXED_KS
from .judge import judge
from .mistakes import MISTAKES
from .problems.building import MANY_CLASSES, in_line, own_labels, scattered
from .worker import Profile

Probes = Callable[[], Sequence[Call]]

_WIDE = 5  # Features in a probe: more than the tables of most courses have.
_OTHER_K = "it takes no k, and no fixed k gives its answers; let it take k as an argument"


class Recognition:
    def __init__(self, ask: Ask, profile: Profile, known: Choices) -> None:
        self._ask = ask
        self._profile = profile
        self._known = known
        self._replies: dict[str, Reply] = {}
        # Why its wrong answers may be meant, unless a mistake explains them.
        self.doubt = profile.doubt
        self.choices = self._with_own_k() if profile.own_k else self._with_any_k()

    def _with_own_k(self) -> Choices:
        """Its search cannot be seen apart from its vote."""
        for weights, search in product(("equal", "inverse"), self._searches()):
            choices = search._replace(weights=weights)
            if self._fits(choices, _probes_of_k, _nearest_probes, _vote_probes):
                return choices
        self.doubt = _OTHER_K
        return self._known._replace(k=self._profile.own_k)

    def _with_any_k(self) -> Choices:
        search = next(
            (each for each in self._searches() if self._fits(each, _nearest_probes)), None
        )
        if search is None:
            # It is still given the number of features that it needed to answer at all.
            needed = 0 if self._profile.width == Profile().width else self._profile.width
            search = self._known._replace(width=needed)
            if self._fits(search, _probes_of_any_distance):
                self.doubt = OTHER_DISTANCE
        for weights in ("equal", "inverse"):
            if self._fits(search._replace(weights=weights), _vote_probes):
                return search._replace(weights=weights)
        falling = search._replace(weights="falling")
        may_fall = self._profile.task == "predict" and self._fits(falling, _vote_probes)
        if may_fall and (self._profile.speaks_of_weights or self._only_weights_explain(search)):
            return falling
        return search

    def _searches(self) -> Iterator[Choices]:
        profile = self._profile
        distances = list(DISTANCES)
        if profile.means_euclidean:
            distances.remove("manhattan")  # That is then √ in the wrong place, and no choice.
        # k = 1 comes first. A larger one leaves draws, in which another distance could hide.
        for ks in (FIXED_KS[:1], FIXED_KS[1:]) if profile.own_k else ([0],):
            for width in filter(
                self._may_be_written_for, dict.fromkeys([0, profile.width, 4, 3, 2])
            ):
                for distance, k in product(distances, ks):
                    yield self._known._replace(width=width, distance=distance, k=k)

    def _may_be_written_for(self, width: int) -> bool:
        """Not if it answers for more features, and those change its answers."""
        if not 0 < width < _WIDE:
            return True
        [(wide, _), _] = _prepared(_nearest_probes, self._known, self._profile.task)
        answer = self._reply(wide).answer
        is_answered = isinstance(answer, list) and all(each in wide.labels for each in answer)
        # The further features are changed, not dropped, in case it needs them to be there.
        changed = wide.with_width(width).with_width(_WIDE)
        return not is_answered or answer == self._reply(changed).answer

    def _only_weights_explain(self, search: Choices) -> bool:
        """A fault at a draw fits falling weights too, and so does a vote of too few rows."""
        evidence = []
        overrules_a_majority = False
        for call, rankings in _prepared(_vote_probes, search, "predict"):
            for each in causes.answers(call, self._reply(call).answer):
                winners = oracle.winners(rankings[each.query], call.labels, call.k)
                if len(set(call.labels)) == 2:  # With more, it may take another path.
                    overrules_a_majority |= each.got not in winners
                evidence.append(each)
        mistakes = (each for each in MISTAKES if not each.weighs)
        return overrules_a_majority and not any(causes.explains(m, evidence) for m in mistakes)

    def _fits(self, choices: Choices, *all_probes: Probes) -> bool:
        return not any(
            judge(call, self._reply(call), rankings)
            for probes in all_probes
            for call, rankings in _prepared(probes, choices, self._profile.task)
        )

    def _reply(self, call: Call) -> Reply:
        request = call._replace(k=self._profile.own_k or call.k).request()
        if repr(request) not in self._replies:
            late = (reply for reply in self._replies.values() if reply.late)
            self._replies[repr(request)] = next(late, None) or self._ask(request)
        return self._replies[repr(request)]


def _prepared(
    probes: Probes, choices: Choices, task: str
) -> Iterator[tuple[Call, list[oracle.RowOrder]]]:
    for place, call in enumerate(probes()):
        if task == "regress":
            call = Choices(NUMBERED).relabelled(call).for_task(task)
        if fitted := choices.applied(call):
            yield fitted, _rankings(probes, place, choices.distance, choices.width)


@cache
def _rankings(probes: Probes, place: int, distance: str, width: int) -> list[oracle.RowOrder]:
    """They are the costly part, and are the same whatever the labels, k and the weights are."""
    call = probes()[place]._replace(distance=distance)
    return oracle.rankings(call.with_width(width) if width else call)


@cache
def _nearest_probes() -> list[Call]:
    random = Random(0)
    return [
        scattered(random, 1, rows=16, columns=columns, queries=30, labels=own_labels(16))
        for columns in (_WIDE, 2)
    ]


@cache
def _probes_of_any_distance() -> list[Call]:
    """The nearest row is as near as any other in every feature, and nearer in one."""
    steps = (2.0, 5.0, 11.0)
    grid = [list(point) for point in product(steps, repeat=3)]
    Random(0).shuffle(grid)
    beside = [[x + shift for x in point] for point in grid for shift in (-0.7, 0.7)]
    return [
        Call(grid, (own_labels(MANY_CLASSES) * 2)[: len(grid)], some, 1)
        for some in (beside, beside[:1], beside[5:7])
    ]


@cache
def _vote_probes() -> list[Call]:
    random = Random(0)
    return [
        *in_line("abbaa", 3, [1, 30, 40, 50, 60]),
        *in_line("abbbbaa", 5, [20, 21, 22, 23, 24, 25, 26]),
        *(scattered(random, k, rows=16, queries=20, labels="abc") for k in (3, 7)),
        scattered(random, 5, rows=16, queries=30),
    ]


@cache
def _probes_of_k() -> list[Call]:
    return [scattered(Random(0), 1, rows=40, columns=_WIDE, queries=40)]
