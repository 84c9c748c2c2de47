"""Real data, read from the folder that `--data` names. docs/performance.md says how to fill it."""

import random


def glosses(folder):
    """WordNet's 117,659 definitions, shuffled."""
    lines = []
    for part in ("noun", "verb", "adj", "adv"):
        lines += (folder / f"data.{part}").read_text(encoding="utf-8").splitlines()
    texts = [line.partition(" | ")[2].strip() for line in lines if " | " in line]
    random.Random(0).shuffle(texts)
    return texts
