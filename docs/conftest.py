"""Examples run in a scratch folder. The tutorial must draw exactly the pictures that it shows."""

import re
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parent


def pictures(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.svg")}


@pytest.fixture(autouse=True)
def tutorial(request, tmp_path, monkeypatch):
    if request.path.name != "tutorial.md":
        monkeypatch.chdir(tmp_path)
        yield
        return
    text = request.path.read_text(encoding="utf-8")
    (tmp_path / "my_knn.py").write_text(re.search("```python\n(.*?)```", text, re.DOTALL)[1])
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("my_knn", None)
    drawn, shown = pictures(tmp_path), pictures(DOCS / "pictures")
    stale = [name for name in sorted({*drawn, *shown}) if drawn.get(name) != shown.get(name)]
    assert not stale, f"to renew them, run: cp {tmp_path}/*.svg docs/pictures/"
    assert set(re.findall(r"\(pictures/(.*?)\)", text)) == set(drawn)
