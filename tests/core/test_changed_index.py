"""An index that was built before rows came or went still finds what the textbook finds."""

import random

import pytest

from knnref import NearestNeighbors

ROWS = {
    "euclidean": lambda rng, size: [rng.randrange(size) for _ in range(3)],
    "manhattan": lambda rng, size: [rng.randrange(size) for _ in range(3)],
    "cosine": lambda rng, size: [1 + rng.randrange(size) for _ in range(3)],
    "hamming": lambda rng, size: [rng.randrange(3) for _ in range(7)],
    "gower": lambda rng, size: [rng.randrange(size), rng.random(), rng.choice("ab")],
    "jaccard": lambda rng, size: set(rng.sample(range(size), 4)),
    "great_circle": lambda rng, size: [rng.randrange(-90, 91), 15 * rng.randrange(-12, 13)],
    "levenshtein": lambda rng, size: "".join(rng.choices("abc", k=rng.randrange(3, 8))),
}


@pytest.mark.parametrize("algorithm", ["kdtree", "bitplanes"])
@pytest.mark.parametrize("metric", ROWS)
def test_removing_a_querys_neighbours_uncovers_the_next(metric, algorithm):
    rng = random.Random(0)
    rows = [ROWS[metric](rng, 12) for _ in range(250)]
    fast, plain = (
        NearestNeighbors(3, metric=metric, algorithm=name).fit(rows)
        for name in (algorithm, "textbook")
    )
    for turn in range(8):
        query = [ROWS[metric](rng, 12)]
        (distances,), (near,) = plain.kneighbors(query, 30)
        assert fast.kneighbors(query) == ([distances[:3]], [near[:3]])
        for radius in sorted(set(distances))[:8]:
            assert fast.radius_neighbors(query, radius) == plain.radius_neighbors(query, radius)
        leaving, far = rng.sample(near[:12], 10), [ROWS[metric](rng, 12 * 2**turn)]
        for model in fast, plain:  # The far row widens Gower's ranges.
            model.remove(leaving).partial_fit(far)
        assert fast.kneighbors(query) == plain.kneighbors(query)


@pytest.mark.parametrize("algorithm", ["scan", "kdtree", "bitplanes"])
def test_a_radius_finds_every_row_on_its_edge(algorithm):
    ring = [(x, y) for x in range(-70, 71) for y in range(-70, 71) if x * x + y * y == 65 * 65]
    model = NearestNeighbors(algorithm=algorithm).fit([*ring, *[(99, y) for y in range(99)]])
    assert model.radius_neighbors([(0, 0)], 65)[1] == [list(range(len(ring)))]
