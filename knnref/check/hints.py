"""What a variable's name says about its part in a kNN."""

from __future__ import annotations

import re
from functools import cache

NAMED_AS_KNN = re.compile("pred|clas|knn|neighb|nearest|regress", re.IGNORECASE)

# What a name suggests, in lower case and with its words apart. The first that fits counts.
_HINTS = [
    (r"^(k|kk|nn?|(top|best|num|n) k|k (val|value|num|size|nn|nearest))$", {"k"}),
    (r"^(k|n|nb|no|num|number) ?(of )?(nearest )?neigh|^neigh\w+ (count|num\w*)$", {"k"}),
    (r"^neigh\w+s$", {"k", "neighbors"}),
    (r"^(n|nb|no|num|number) |(names?|size|count|col|column|index|idx)$", {"setting"}),
    (r"(?=.*(test|val|true|actual)).*(\by|y$|label|target|class)", {"new_labels"}),
    (r"^target$", {"labels", "new_points"}),
    (
        r"\bys?\b|^y ?tr|trainy|lab(el|le)|targets|train target|class(es)?\b|tags|outcome",
        {"labels"},
    ),
    (r"train", {"points"}),
    (r"test|new|quer|pred|unknown|input|in x|valid", {"new_points"}),
    (r"\bx$|^data$|features|samples|points?$|vectors?$", {"points", "new_points"}),
    (r"data|examples|rows|^df$|^xs$", {"points"}),
    (r"sample|instance|row|item|example|^q$", {"new_points"}),
    (r"dist|metric|weight|^p$|verbose|func|\bfn$|kernel|method", {"setting"}),
]


@cache
def hints(name: str) -> frozenset[str]:
    """The roles that a name suggests.

    >>> sorted(hints("X_train") | hints("numNeighbors"))
    ['k', 'points']
    """
    words = re.sub("(?<=[a-z])(?=[A-Z])|_+", " ", name).lower().strip()
    return frozenset(next((roles for pattern, roles in _HINTS if re.search(pattern, words)), ()))
