"""The rough search is exact wherever no bin and no rounding blurs a distance."""

from hypothesis import given
from hypothesis import strategies as st

from knnref.search.column_sums import CategoryLanes, ColumnSums, NumberLanes

POSITIONS = [0.0, 1.0, 3.0, 4.0]
cells = st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 300))


@given(st.lists(cells, min_size=2, max_size=12), st.integers(1, 12), st.data())
def test_it_finds_the_nearest_rows_that_are_not_hidden(rows, k, data):
    start = data.draw(st.integers(0, len(rows) - 1))
    hidden = range(start, data.draw(st.integers(start, len(rows))))
    xs, ys, codes = zip(*rows)
    lanes = NumberLanes(xs, POSITIONS, 1), NumberLanes(ys, POSITIONS, 1), CategoryLanes(codes)
    sums = ColumnSums(list(zip(lanes, [1, 8, 2])))

    def distance(other):
        x, y = (abs(POSITIONS[a] - POSITIONS[b]) for a, b in zip(rows[0][:2], rows[other]))
        return x + 8 * y + 2 * (rows[0][2] != rows[other][2])

    distances, found = sums.nearest(0, k, hidden)
    seen = [row for row in range(len(rows)) if row not in hidden]
    assert [d * sums.unit for d in distances] == sorted(map(distance, seen))[:k]
    assert [d * sums.unit for d in distances] == list(map(distance, found))
    assert len(set(found)) == len(found) and set(found) <= set(seen)
