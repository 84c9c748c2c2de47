"""Rare words. When are two texts alike?

The first answer: when they share many words. Give each word a column, and take the cosine distance.

X14 is a tendency: rare words should count for more. Most of what two texts share is words such as
"the" and "payment", which they would share by chance. Those outnumber the one word that names the
subject. So weigh each word by its *inverse document frequency*, idf = log(n / m), where m of the n
texts have it. A word that every text has then counts for nothing. But idf never sees the labels.
It does harm where a common word such as "not" decides, and the rare ones are beside the point.

knnref/metrics/vocabulary.py weighs a text's runs of three characters by the same idea, and
knnref/metrics/texts.py compares them.
"""

import math
from collections import Counter
from random import Random

from hypothesis import given

from knnref import cosine, predict

from ..kit.claims import TENDENCY, counterexample, declare, measurement, worked_example
from ..kit.evidence import show
from ..kit.families import disagreement
from ..kit.strategies import seeds

declare("X14", "Texts find better neighbours when rare words count for more", TENDENCY, [cosine])


def equal_weights(texts):
    return {word: 1 for text in texts for word in text.split()}


def idf(texts):
    texts_with = Counter(word for text in texts for word in set(text.split()))
    return {word: math.log(len(texts) / m) for word, m in texts_with.items()}


def nearest_labels(texts, labels, new_texts, weighting):
    weights = weighting(texts)

    def vector(text):
        words = Counter(text.split())
        return [words[word] * weight for word, weight in weights.items()]

    return predict(map(vector, texts), labels, map(vector, new_texts), k=1, distance=cosine)


COMMON = ["at", "by", "card", "for", "from", "in", "of", "on", "paid", "payment", "the", "to"]
SHOPS = [f"shop{number}" for number in range(20)]


def payment(rng, shop):
    """A line of a bank statement: the name of the shop, and half of the common words."""
    return " ".join([shop, *rng.sample(COMMON, len(COMMON) // 2)])


@measurement("X14")
@given(seeds)
def test_idf_finds_the_shop_that_the_common_words_hide(seed):
    rng, shops = Random(seed), SHOPS * 2
    texts = [payment(rng, shop) for shop in shops]
    new_texts = [payment(rng, shop) for shop in SHOPS]
    plain, weighted = [
        disagreement(nearest_labels(texts, shops, new_texts, weighting), SHOPS)
        for weighting in (equal_weights, idf)
    ]
    show(
        f'On texts such as "{texts[0]}":', {"weights": ["equal", "idf"], "error": [plain, weighted]}
    )
    assert weighted < 0.1 and plain > 0.2


@worked_example("X14")
def test_one_rare_word_outweighs_three_common_ones():
    texts = [f"card payment to {shop}" for shop in ("garage", "cinema", "dentist")]
    texts.append("bakery order")
    labels, new = ["car", "fun", "health", "food"], ["card payment to bakery"]
    show("The idf of each word:", {word: [idf(texts)[word]] for word in new[0].split()})
    assert nearest_labels(texts, labels, new, equal_weights) == ["car"]
    assert nearest_labels(texts, labels, new, idf) == ["food"]


@counterexample("X14")
def test_idf_misleads_when_common_words_decide_and_a_rare_one_is_beside_the_point():
    texts = ["not good", "not good enough", "not good today", "lovely soup"]
    labels, new = ["unhappy", "unhappy", "unhappy", "happy"], ["soup not good"]
    assert nearest_labels(texts, labels, new, equal_weights) == ["unhappy"]
    assert nearest_labels(texts, labels, new, idf) == ["happy"]
