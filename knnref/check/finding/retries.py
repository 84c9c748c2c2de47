"""When no form passes, the errors and the code may tell what other data the kNN is written for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from ..calls import Label
from .candidates import Candidate
from .tries import TEXT, Trier, Try

# Raising any of these may find a rarer call, and makes a file with no kNN take longer.
MOST_RETRIED = 16  # Failed forms that are tried again in another way.
_MOST_TEXTS = 4  # Of those in its code, which may be its labels.
_MOST_COLUMNS = 9

_USUAL_WIDTHS = (4, 3)
_WIDEST = 1024
_MISCOUNT = re.compile("^(Index|Value|Assertion|Key)Error|positional argument")


def _widened(failed: list[Try], trier: Trier) -> Iterator[Try]:
    """It may be written for a certain number of features, which its code then mentions."""
    crashed = [each for each in failed if each.gives_labels and each.is_complete]
    crashed = crashed or [each for each in failed if _MISCOUNT.search(each.reply.error)]
    crashed.sort(key=lambda each: (each.form.deal.cost, -each.lines))
    furthest = {repr(each.form.recipe()): each.form for each in crashed}
    widths = usual_widths(failed[0].form.candidate)
    yield from trier.each([*furthest.values()][:MOST_RETRIED], widths)


def _with_spelled_labels(failed: list[Try], trier: Trier) -> Iterator[Try]:
    """It may count only the labels that its code spells out, after `==` or in a dict."""
    reach = failed[0].form.candidate.reach
    texts = sorted(reach.texts, key=lambda text: (text not in reach.compared, len(text), text))
    pairs: list[Sequence[Label]] = [(1, 2), (-1, 1)]
    if reach.compared or any("KeyError" in each.reply.error for each in failed):
        pairs += combinations(texts[:_MOST_TEXTS], 2)
    pairs += combinations(sorted(reach.compared_integers)[-3:], 2)
    if any("0" in each.answers for each in failed):
        pairs.append(("0", "1"))
    # One that looks a label up in vain has found the labels.
    errors = [f"KeyError: {label!r}" for label in TEXT]
    furthest = sorted(failed, key=lambda each: (each.reply.error not in errors, -each.lines))
    for each, pair in product(furthest[:MOST_RETRIED], pairs):
        if not trier.has_time:
            return
        attempt = trier.small(each.form, pair, len(each.call.points[0]))
        if attempt.passes or attempt.echoes:
            yield attempt


def _with_named_columns(failed: list[Try], trier: Trier) -> Iterator[Try]:
    """It may ask for columns or keys by name. Each error says what is still missing."""
    puzzled = {repr(each.form.recipe()): each for each in failed if _missing_columns(each)}
    for failure in [*puzzled.values()][:MOST_RETRIED]:
        names = _missing_columns(failure)
        for _ in range(_MOST_COLUMNS):
            attempts: list[Try] = []
            for label in dict.fromkeys([names[-1], names[0], "label"]):
                width = max(2, len(set(names) - {label}))
                attempts += trier.each([failure.form.with_columns(names, label)], [width])
            yield from (each for each in attempts if each.passes)
            missing = [name for each in attempts for name in _missing_columns(each)]
            if set(missing) <= set(names):
                named = [each.form for each in attempts if not _missing_columns(each)]
                wider = trier.each(named[:1], usual_widths(failure.form.candidate))
                yield from (each for each in wider if each.passes)
                break
            names = list(dict.fromkeys(names + missing))


def _one_row_at_a_time(failed: list[Try], trier: Trier) -> Iterator[Try]:
    """It may take a table of one row, and give a bare label, though its names speak of many."""
    for each in failed[:MOST_RETRIED]:
        form = each.form
        is_bare = isinstance(each.reply.answer, str) and each.gives_labels
        slot = form.slot_of("new_points")
        if is_bare and not form.one_at_a_time and slot.step == "ask" and slot.name != "new_points":
            row = "{}[None]" if form.container.arrays else "[{}]"
            container = form.container._replace(new_row=form.container.new_rows.format(row))
            yield from trier.each([form._replace(container=container, one_at_a_time=True)], [2])


def usual_widths(candidate: Candidate) -> list[int]:
    mentioned = sorted(n for n in candidate.reach.integers if max(_USUAL_WIDTHS) < n <= _WIDEST)
    return [*_USUAL_WIDTHS, *mentioned[:2]]


def _missing_columns(attempt: Try) -> list[str]:
    error = attempt.reply.error
    has_columns = re.search("DataFrame|record", attempt.form.container.rows)
    if not has_columns or not error.startswith(("KeyError", "AttributeError: 'DataFrame'")):
        return []
    reach = attempt.form.candidate.reach
    return [
        name
        for name in re.findall("'([^']+)'", error)
        if name in reach.texts | reach.words - {"DataFrame"}
    ]


RETRIES = (_one_row_at_a_time, _widened, _with_spelled_labels, _with_named_columns)
