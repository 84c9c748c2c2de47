"""A text is a unit vector of its runs of three characters, and one more term of a distance."""

import math
import pickle
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import InputError, cosine
from knnref.metrics import Category, Mixed
from knnref.metrics.texts import WithTexts, text_distance
from knnref.metrics.vocabulary import Vocabulary
from knnref.metrics.words import shared_words, words

texts = st.text("abA |中", max_size=12)


def runs(text):
    padded = [f" {piece} " for piece in text.lower().split()]
    return Counter(piece[i : i + 3] for piece in padded for i in range(len(piece) - 2))


@given(st.lists(texts, min_size=1, max_size=6), texts.filter(str.strip))
def test_a_vector_is_the_formulas_whatever_the_order_of_the_rows(rows, text):
    def idf(run):
        return 0.5 + math.log(len(rows) / max(1, sum(run in runs(row) for row in rows)))

    weights = {run: (1 + math.log(count)) * idf(run) for run, count in runs(text).items()}
    length = math.hypot(*weights.values())
    vector = Vocabulary(rows).vector(text)
    assert vector == pytest.approx({run: w / length for run, w in weights.items()}, rel=0.01)
    assert {vector} == {Vocabulary(rows[::-1]).vector(text)} == {pickle.loads(pickle.dumps(vector))}


@given(texts, texts)
def test_distances_and_shared_words_agree_with_the_runs(a, b):
    vocabulary = Vocabulary([a, "ab"])
    x, y = vocabulary.vector(a), vocabulary.vector(b)
    shared = shared_words(vocabulary, a, b)
    assert text_distance(x, y) == text_distance(y, x) == pytest.approx(cosine(x, y), abs=1e-14)
    assert text_distance(x, vocabulary.vector(f" {a.upper()}")) == 0
    assert bool(shared) == bool(runs(a) & runs(b))
    assert all(each.strip("…") in text.lower() for each in shared for text in (a, b))
    if not shared:
        assert text_distance(x, y) == (1 if a.strip() or b.strip() else 0)


def test_one_letter_has_one_spelling():
    vector = Vocabulary([]).vector
    assert vector("Cafe\u0301\xa0STRASSE \uff21") == vector("café Straße a")


def test_texts_add_to_the_other_columns():
    columns, vector = [None, Category(0.5, 3)], Vocabulary(["rent", "fuel"]).vector
    x = 1.0, 0.0, vector("rent"), vector("fuel")
    y = 3.0, 2.0, vector("fuel"), vector("fuel")
    metric = WithTexts(columns, [10, 100])
    assert metric.differences(x, y) == [2, 0.5, 10, 0]
    assert metric.distance(x, y) == Mixed(1, columns).distance(x[:2], y[:2]) + 10
    assert metric.replace(offset=7).magnitude(x) == metric.magnitude(x) + 7
    with pytest.raises(InputError, match="row 1"):
        metric.read([x, (math.nan, *y[1:])])


@pytest.mark.parametrize(
    ("a", "b", "shared"),
    [
        ("WINNER!! Claim the prize", "the prize, winner", ["winner", "prize", "the"]),
        ("Action|Sci-Fi", "Action|Short", ["action"]),
        ("今天天气很好我们去公园", "今天天气不好我们去公园", ["好我们去公园", "今天天气"]),
        ("ฉันชอบกินข้าว", "เขาชอบกินปลา", ["…ชอบกิน…"]),
        ("EZXS88W", "ezxs88x", ["ezxs88…"]),
        ("free freephone", "free", ["free"]),
        ("ok :-)", "no :-)", [":-)"]),
        ("thin", "that", ["th…"]),
        ("", "", []),
    ],
)
def test_shared_words_can_be_read(a, b, shared):
    assert shared_words(Vocabulary([a, b, "the", "the end"]), a, b) == shared


@given(st.text(st.characters(max_codepoint=0x2FF) | st.sampled_from("€—😀")))
def test_latin_words_are_those_of_the_usual_pattern(text):
    assert words(text) == re.findall(r"\w+", text)


def test_marks_stay_in_their_word_and_start_none():
    assert set(words("আমি ভাত খাই")).isdisjoint(words("আমা ভিত খুই"))
    assert words("हिन्दी भाषा") == ["हिन्दी", "भाषा"]
    assert words("I \u2764\ufe0fyou") == ["I", "you"]
    assert words("天气很好。") == ["天", "气", "很", "好"]
