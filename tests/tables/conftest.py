import pytest

from knnref.tables import Dialect, read_column, read_table


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "t.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def table(save):
    def table(*rows, **dialect):
        lines = [row if isinstance(row, str) else ",".join(map(str, row)) for row in rows]
        return read_table(save("\n".join(lines)), Dialect(**dialect))

    return table


@pytest.fixture
def column(save):
    def column(cells, delimiter=",", **dialect):
        text = f"x{delimiter}y\n" + "".join(f'"{cell}"{delimiter}0\n' for cell in cells)
        return read_column(read_table(save(text), Dialect(header=1, **dialect)), "x")

    return column
