"""Try one form on a small problem with an obvious answer, and then on a few that are harder."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from .. import oracle
from ..calls import Call, Label, Reply, classes
from ..judge import is_among
from ..limits import OutOfTime, counting_lines, within
from ..loading.scratch import confined
from ..loading.sources import Source
from ..problems.building import MANY_CLASSES, obvious, scattered
from ..recipes import Runner
from .forms import Form

TEXT = ("ash", "elm")
NUMBERS = (0, 1)
WORDS = tuple(f"kind{number:02}" for number in range(MANY_CLASSES))  # No message holds these.
_MOST_LINES = 300_000  # A small problem takes a few thousand, so more is an endless loop.
# Those that a kNN which takes no k may use. An even one, with its draws, fits the next odd one too.
FIXED_KS = (*range(1, 14, 2), *range(2, 14, 2))
_CLOSE = 1e-3  # A weighted mean of equal targets may be off by this much.


class Try(NamedTuple):
    form: Form
    call: Call
    reply: Reply
    result: object  # The answer as it came.
    lines: int  # How many different lines of the author's it ran.
    echoes: bool = False  # Whether its one answer, a number, was shown to come from the labels.

    @property
    def answers(self) -> list[object]:
        answer = self.reply.answer
        return answer if isinstance(answer, list) else [answer]

    @property
    def only_labels(self) -> tuple[Label, ...]:
        """Those that its author spells out, or that can be told from all else that it prints."""
        labels = tuple(classes(self.call.labels))
        if self.form.is_read_from_print and not self.form.best:
            return WORDS if labels == TEXT else labels
        return () if labels in (TEXT, NUMBERS) else labels

    @property
    def is_complete(self) -> bool:
        return not self.reply.error and len(self.answers) == len(self.call.new_points)

    @property
    def passes(self) -> bool:
        return self.is_complete and is_among(self.answers, [_obvious_answers(self.call)], _CLOSE)

    @property
    def _gives_means(self) -> bool:
        are_means = all(isinstance(each, float) and 0 <= each <= 1 for each in self.answers)
        varies = are_means and len(set(self.answers)) > 1
        return self.is_complete and varies and set(self.call.labels) == set(NUMBERS)

    @property
    def gives_labels(self) -> bool:
        """Whether it hands back the labels, if not the right ones. A lone 0 proves nothing."""
        if self.form.candidate.is_regressor and self._gives_means:
            return True
        is_one_or_all = len(self.answers) in (1, len(self.call.new_points))
        if not is_one_or_all or not all(answer in self.call.labels for answer in self.answers):
            return False
        return (
            self.echoes or isinstance(self.answers[0], str) or len(set(map(str, self.answers))) > 1
        )


class Agreement(NamedTuple):
    share: float  # Of the harder answers, those that a plain kNN gives too.
    gives_means: bool
    has_crashed: bool = False
    own_k: int = 0  # For a form with no k, the one that fits best.


class Trier:
    def __init__(self, source: Source, seconds: float, deadline: float, is_trusted: bool) -> None:
        """What is not trusted to be the kNN may change nothing outside the scratch folder."""
        self._source = source
        self._seconds = seconds  # For one try. Counting lines misses a loop that has only one.
        self._deadline = deadline  # For them all.
        self._is_trusted = is_trusted

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def run(self, form: Form, call: Call) -> Try:
        recipe = form.recipe()
        runner = Runner(self._source.members(recipe.names, recipe.given), self._source.failures)
        lines: set[object] = set()

        def work() -> Reply:
            with counting_lines(_MOST_LINES, lines):
                return runner.run(recipe, call.request())

        try:
            if self._is_trusted:
                reply = within(self._seconds, work, interrupt=True)
            else:  # These are thousands, so they are spared a thread each.
                with confined():
                    reply = work()
        except OutOfTime:
            reply = Reply(error="it runs on without end", late=True)
        return Try(form, call, reply, runner.result, len(lines))

    def each(self, options: Sequence[Form], widths: Sequence[int]) -> Iterator[Try]:
        """Once a form passes, the parameters are dealt rightly, and other deals are dropped."""
        settled = None
        for width, form in product(widths, options):
            if settled and form.deal != settled:
                continue
            for labels in (TEXT, NUMBERS):
                if not self.has_time:
                    return
                attempt = self.small(form, labels, width)
                yield attempt
                is_stuck = attempt.reply.late or attempt.reply.obstacle
                if is_stuck and form.deal.cost == 0 and not form.settings:
                    return
                if attempt.passes:
                    settled = form.deal
                    break

    def small(self, form: Form, labels: Sequence[Label], width: int, task: str = "predict") -> Try:
        """A form must pass twice, since among hundreds one may get five answers right by luck."""
        first = self._whole_or_part(form, _small(labels, width, 0).for_task(task))
        if not first.passes:
            return first._replace(echoes=self._echoes(first))
        return self.run(first.form, _small(labels[::-1], width, 1).for_task(task))

    def _echoes(self, failed: Try) -> bool:
        """Whether it gives each label back when every row has that one."""
        call = failed.call
        if failed.gives_labels or not failed._replace(echoes=True).gives_labels:
            return False
        alike = (call._replace(labels=[label] * len(call.labels)) for label in set(call.labels))
        return all(self.run(failed.form, each).passes for each in alike)

    def _whole_or_part(self, form: Form, call: Call) -> Try:
        """If the result holds more than the answer, each of its parts is tried too."""
        whole = self.run(form, call)
        if (
            whole.reply.error
            or whole.passes
            or form.pick != "{}"
            or form.best
            or not call.classifies
        ):
            return whole
        parts = [self.run(form._replace(pick=pick), call) for pick in _picks(whole)]
        return max([whole, *parts], key=lambda each: (each.passes, each.gives_labels))

    def mistakes_copies(self, failed: Try) -> bool:
        """Whether it errs even where k rows are copies of the new point, as no distance excuses."""
        call = failed.call
        copies = dict(zip(call.labels, call.points))
        points = [copies[label] for label in call.labels]
        new_points = [copies[label] for label in _obvious_answers(call)]
        attempt = self.run(failed.form, call._replace(points=points, new_points=new_points))
        return not attempt.passes

    def agreement(self, passed: Try) -> Agreement:
        """On harder problems. A form may pass the small one, though it loses a feature."""
        labels = tuple(classes(passed.call.labels))
        width = len(passed.call.points[0])
        tries = [self.run(passed.form, _harder(labels, width, k)) for k in (1, 3, 2)]
        answers = [answer for each in tries for answer in each.answers]
        gives_means = any(isinstance(answer, float) and 0 < answer < 1 for answer in answers)
        task = "regress" if gives_means and labels == NUMBERS else "predict"

        def share(each: Try, k: int) -> float:
            right = _right_answers(labels, width, k, task)
            return sum(is_among(*pair, _CLOSE) for pair in zip(each.answers, right)) / len(right)

        has_crashed = any(each.reply.error for each in tries)
        if passed.form.deal.has("k"):
            mean = sum(share(each, each.call.k) for each in tries) / len(tries)
            heeds_k = any(each.answers != tries[0].answers for each in tries)
            if mean == 1 or heeds_k or passed.form.asks_for_k:
                return Agreement(mean, gives_means, has_crashed)
        own_k = max(FIXED_KS, key=lambda k: share(tries[0], k))
        return Agreement(share(tries[0], own_k), gives_means, has_crashed, own_k)


_small = cache(obvious)


@cache
def _harder(labels: Sequence[Label], width: int, k: int) -> Call:
    """At k = 1 the values are small, so that it shows if a label is taken for a feature."""
    call = scattered(Random(0), k, rows=14, columns=width, queries=11, labels=labels)
    return call.with_rows(lambda row: [x / 16 for x in row]) if k == 1 else call


@cache
def _right_answers(
    labels: Sequence[Label], width: int, k: int, task: str
) -> list[Sequence[object]]:
    call = _harder(labels, width, k).for_task(task)
    return [oracle.expected(call, *each) for each in enumerate(oracle.rankings(call))]


def _obvious_answers(call: Call) -> list[Label]:
    rows = range(len(call.points))
    return [
        call.labels[min(rows, key=lambda row: math.dist(call.points[row], new_point))]
        for new_point in call.new_points
    ]


def _picks(whole: Try) -> Iterator[str]:
    first = whole.result[0] if isinstance(whole.result, list) and whole.result else None
    if whole.form.one_at_a_time:
        yield from (f"{{}}[{key!r}]" for key in _keys(first))
    else:
        yield from (f"{{}}[{key!r}]" for key in _keys(whole.result))
        yield from (f"[each[{key!r}] for each in {{}}]" for key in _keys(first))


def _keys(result: object) -> Sequence[object]:
    """A list of k is the neighbours, whose first is not the answer, however right it looks."""
    if isinstance(result, Mapping):
        return [key for key in result if isinstance(key, str) and key.isidentifier()]
    if isinstance(result, tuple) or (isinstance(result, list) and len(result) == 2):
        return range(len(result))
    return ()
