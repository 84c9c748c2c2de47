"""When no form passes the small problem: is the kNN broken, or was it called wrongly?"""

from __future__ import annotations

import re

from .forms import Form
from .layouts import RARE
from .tries import Agreement, Trier, Try

# Errors which suggest that it was written for other data, such as images, tensors or records.
_WANTS_OTHER_DATA = re.compile(
    r"AttributeError: '(list|tuple|str|int|float|dict|numpy\.\w+|DataFrame|Series|NoneType)'"
    "|KeyError|AxisError|NotImplementedError|indices must be|too many indices|reshape|unpack"
    "|[Tt]ensor|dimension|broadcast|not callable|not subscriptable|not iterable|has no len"
    "|positional"
)
_MISCALLED = re.compile(r"TypeError: (?:\S+\.)?(\w+)\(\) (missing|takes) \d")
_OTHER_DISTANCES = r"haversine|mahalanobis|canberra|bray|pearson|corr[ec]|chi.?(2|sq)|hamming"
OTHER_DISTANCE = "its distance or scaling is none that the checker knows; try it with Euclid's"
_LIST_IN_PYTHON_2 = re.compile(r"(array|len)\((map|filter|zip)\(")
_RESULT = re.compile("predictions|preds?$|result|output", re.IGNORECASE)
_PLAIN = 1  # The cost of a deal in which one parameter gets the role that is left over.


def is_as_documented(attempt: Try) -> bool:
    """Whether it is `predict(points, labels, new_points, k)`, called as just that."""
    form = attempt.form
    in_order = [form.deal.roles.get(place) for place in range(4)]
    is_named_so = form.candidate.name == "predict" or _has_documented_names(form)
    is_in_order = in_order == ["points", "labels", "new_points", "k"]
    return is_named_so and is_in_order and not form.one_at_a_time and not form.settings


def may_be_judged(attempt: Try, agreement: Agreement) -> bool:
    """Whether a call that passed the small problem is its author's, and not our invention.

    Functions may pass it though they were never meant to be joined or read in that way. It is
    beyond doubt only if they also give a plain kNN's answers at each k.
    """
    form = attempt.form
    if agreement.share == 1 and not agreement.own_k:
        return True
    if form.is_guesswork:
        # With an even k, or a score in place of labels, too much would agree by luck.
        return agreement.share == 1 and agreement.own_k in (3, 5, 7, 9) and not form.best
    voter = form.candidate.callees.get("vote")
    if voter is None:
        return True
    slot = form.slot_of("neighbors")
    is_so_named = re.search("vot|respon|pred|clas|major", voter, re.IGNORECASE)
    is_plain = form.pick == "{}" and not agreement.own_k
    return is_plain and bool(is_so_named or "neighbors" in slot.hints)


def doubt(form: Form, text: str) -> str:
    """Why answers that no known kNN gives may not be its author's fault."""
    if idiom := _LIST_IN_PYTHON_2.search(text):
        return f"it is written for Python 2, where {idiom[2]} gave a list; convert it to Python 3"
    is_other = form.candidate.reach.says(_OTHER_DISTANCES) and not form.means_euclidean
    return OTHER_DISTANCE if is_other else ""


def is_to_blame(attempt: Try, trier: Trier) -> bool:
    """Whether it plainly takes the form in which it failed."""
    form = attempt.form
    if attempt.reply.obstacle or form.container.cost == RARE or form.is_guesswork:
        return False
    if attempt.gives_labels:
        is_usual = form.layout.cost == 0 and not form.has_guessed_setting
        is_plain = form.candidate.is_named_as_knn and form.deal.has("k") and _follows_names(form)
        is_sure = _has_documented_names(form) or (is_usual and trier.mistakes_copies(attempt))
        return is_plain and is_sure
    if is_as_documented(attempt):
        return _has_documented_names(form) or not _WANTS_OTHER_DATA.search(attempt.reply.error)
    return _crashes_by_itself(attempt) if attempt.reply.error else _loses_its_answer(attempt)


def _follows_names(form: Form) -> bool:
    """Whether no parameter got a role other than the one that its name suggests."""
    wanted = [slot.hints for slot in form.candidate.slots]
    return all(
        not wanted[place] or role in wanted[place] for place, role in form.deal.roles.items()
    )


def _has_documented_names(form: Form) -> bool:
    return [slot.name for slot in form.candidate.slots[:3]] == ["points", "labels", "new_points"]


def _crashes_by_itself(attempt: Try) -> bool:
    form = attempt.form
    reply = attempt.reply
    is_plain = form.deal.cost <= _PLAIN and not form.settings
    is_plain = is_plain and (form.deal.has("k") or "fit" in form.candidate.callees)
    # With no labels to show for it, only its name says that it was to give any.
    predicts = re.search("pred|clas|knn|regress", form.candidate.callees["ask"], re.IGNORECASE)
    if not is_plain or not predicts:
        return False
    reach = form.candidate.reach
    miscalled = _MISCALLED.match(reply.error)
    calls_itself_wrongly = miscalled and miscalled[1] in {each.__name__ for each in reach.functions}
    if reply.late or (
        reply.where and (calls_itself_wrongly or reply.error.startswith("NameError"))
    ):
        return True
    fitted = [slot for slot in form.candidate.slots if slot.step == "fit"]
    if [slot.is_ignored for slot in fitted] == [True, False]:  # It keeps only the labels.
        return not reply.is_refusal
    # Any other error may come of data that is not its author's, of a step that was not called, or
    # of a library that has changed. So may this one, if no label is one that it spells out.
    spells_labels = reach.compared or reach.compared_integers
    return reply.error.startswith("UnboundLocalError") and not spells_labels


def _loses_its_answer(attempt: Try) -> bool:
    """A fitted model's `predict` that neither returns its answers, nor prints or keeps them."""
    callees = attempt.form.candidate.callees
    reach = attempt.form.candidate.reach
    is_fitted_predict = "fit" in callees and callees["ask"] == ".predict"
    prints = reach.says(r"\b(print|write)\b")
    keeps = reach.stored_attributes or any(map(_RESULT.search, reach.own_attributes))
    gives_none = all(each is None for each in attempt.answers)
    return is_fitted_predict and gives_none and not (prints or keeps)


def progress(attempt: Try) -> tuple[int, ...]:
    """How far a try got, for comparing it with another."""
    took_the_data = not _WANTS_OTHER_DATA.search(attempt.reply.error)
    has_answers = attempt.is_complete and None not in attempt.answers
    is_telling = attempt.form.container.cost < RARE or not attempt.reply.error
    lines = attempt.lines if is_telling else 0
    return attempt.gives_labels, has_answers, lines, took_the_data, not attempt.reply.error
