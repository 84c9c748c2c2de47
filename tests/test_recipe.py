"""Following "Add a distance" in docs/architecture.md gives a distance that works everywhere."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
STEP = r"end of\s+`(knnref/\S+)`:\s+```python\n(.*?)```"

PROGRAM = """
from knnref import NearestNeighbors
print(NearestNeighbors(2, metric="canberra").fit([[0, 1], [0, 9]]).kneighbors([[0, 3]]))
"""


def test_a_formula_and_a_class_make_a_distance(tmp_path):
    def python(*arguments):
        return subprocess.check_output([sys.executable, "-S", *arguments], cwd=tmp_path, text=True)

    shutil.copytree(ROOT / "knnref", tmp_path / "knnref")
    steps = re.findall(STEP, (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(steps) == 2
    for path, code in steps:
        with open(tmp_path / path, "a", encoding="utf-8") as file:
            file.write("\n\n" + code)

    assert python("-c", PROGRAM) == "([[0.5, 0.5]], [[0, 1]])\n"
    command = "explain credit credit --target responded -k 1 --scale none --metric canberra --json"
    (david,) = json.loads(python("-m", "knnref", *command.split()))
    (voter,) = david["voters"]
    assert (voter["name"], voter["distance"]) == ("Rachael", pytest.approx(15 / 59))
