import pytest

from knnref.tables import read_table
from knnref.workflow import Listener


@pytest.fixture
def table(tmp_path):
    def table(*rows):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        lines = [row if isinstance(row, str) else ",".join(map(str, row)) for row in rows]
        path.write_text("\n".join(lines), encoding="utf-8")
        return read_table(path)

    return table


@pytest.fixture
def notes():
    class Notes(Listener, list):
        note = list.append

    return Notes()
