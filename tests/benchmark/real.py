"""Real data, read from the folder that `--data` names. docs/performance.md says how to fill it."""

import math
import random
import re
from collections import Counter


def mnist(folder, part):
    """The images of "train" or "t10k" as an array of bytes, and their digits."""
    import numpy

    images = numpy.fromfile(folder / f"{part}-images-idx3-ubyte", numpy.uint8, offset=16)
    return images.reshape(-1, 784), list((folder / f"{part}-labels-idx1-ubyte").read_bytes()[8:])


def blurred(images):
    """Each image under a 5 × 5 binomial kernel."""
    import numpy

    squares = images.reshape(-1, 28, 28).astype(numpy.uint16)
    for axis in (1, 2, 1, 2):
        squares = (
            squares.take(range(-1, 27), axis) + squares * 2 + numpy.roll(squares, -1, axis) + 2
        ) // 4
    return squares.reshape(-1, 784).astype(numpy.uint8)


def embeddings(folder):
    import numpy

    return numpy.fromfile(folder / "embeddings.f32", numpy.float32).reshape(-1, 384)


def glosses(folder):
    """WordNet's 117,659 definitions, shuffled."""
    lines = []
    for part in ("noun", "verb", "adj", "adv"):
        lines += (folder / f"data.{part}").read_text(encoding="utf-8").splitlines()
    texts = [line.partition(" | ")[2].strip() for line in lines if " | " in line]
    random.Random(0).shuffle(texts)
    return texts


def word_counts(texts):
    return [Counter(re.findall(r"\w+", text.lower())) for text in texts]


def tf_idf(counts):
    holders = Counter(word for row in counts for word in row)
    rarity = {word: math.log(len(counts) / held) + 1 for word, held in holders.items()}
    return [{word: count * rarity[word] for word, count in row.items()} for row in counts]


def strings(folder):
    """The word list, longer strings that are made from it, and definitions."""
    rng, words = random.Random(0), (folder / "american-english").read_text("utf-8").split()
    proper = [word for word in words if word.istitle() and word.isalpha()]
    firsts, towns = rng.sample(proper, 700), rng.sample(proper, 2000)

    def address():
        street = f"{rng.randrange(1, 3000)} {rng.choice(proper)} {rng.choice(STREETS)}"
        return f"{street}, {rng.choice(towns)} {rng.randrange(10_000, 100_000)}"

    return {
        "Words": words,
        "Names": [f"{rng.choice(firsts)} {rng.choice(proper)}" for _ in range(100_000)],
        "Addresses": [address() for _ in range(100_000)],
        "Words in Cyrillic": [word.translate(CYRILLIC) for word in words],
        "Sentences": glosses(folder)[:30_000],
    }


STREETS = ["Street", "Road", "Avenue", "Lane", "Drive", "Close", "Way", "Square"]
CYRILLIC = {code: code - ord("a") + ord("а") for code in range(ord("a"), ord("z") + 1)}


def misspelt(rng, text):
    """The text with one or two letters added, dropped or changed."""
    for _ in range(rng.randint(1, 2)):
        place, letter = rng.randrange(len(text) + 1), rng.choice(text or "e")
        new, dropped = rng.choice([(letter, 0), ("", 1), (letter, 1)])
        text = text[:place] + new + text[place + dropped :]
    return text
