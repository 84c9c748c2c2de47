"""Each way to get the package gives a working one, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CLEAN = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "GIT_"))}
PREDICTION = """
import knnref, knnref.datasets
rows, labels, _, _ = knnref.datasets.credit()
print(knnref.KNeighborsClassifier(3).fit(rows, labels).predict([(37, 50, 2)]), knnref.__file__)
"""


def run(*command, cwd, **variables):
    done = subprocess.run(
        command, cwd=cwd, env={**CLEAN, **variables}, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The project as it stands, in a git repository of its own."""
    folder = tmp_path_factory.mktemp("source")
    for name in ["knnref", "docs", "spec", "tests"]:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(Path.is_file, ROOT.glob("[!.]*")):
        shutil.copy(path, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]]:
        run(*git, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def built(source, tmp_path_factory):
    """The sdist, and the wheel that `build` makes from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=source)
    return {path.suffix: path for path in folder.iterdir()}


def assert_works(python, place, cwd, **variables):
    assert "k=3 says Yes" in run(*python, "-m", "knnref", "demo", cwd=cwd, **variables)
    assert run(*python, "-c", PREDICTION, cwd=cwd, **variables).startswith(f"['Yes'] {place}")


def test_the_wheel_holds_the_whole_package_and_needs_nothing(source, built):
    assert built[".whl"].name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(built[".whl"]) as wheel:
        names = set(wheel.namelist())
        (metadata,) = [wheel.read(name) for name in names if name.endswith("/METADATA")]
    shipped = {name for name in names if ".dist-info/" not in name}
    assert shipped == {f"knnref/{name}" for name in files(source / "knnref")}
    assert {"knnref/py.typed", "knnref/datasets/penguins.csv"} <= shipped
    assert all("extra ==" in need for need in message_from_bytes(metadata).get_all("Requires-Dist"))


def test_the_sdist_holds_the_tests_the_claims_and_the_docs(source, built):
    with tarfile.open(built[".gz"]) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    for folder in ["docs", "spec", "tests"]:
        assert {f"{folder}/{name}" for name in files(source / folder)} <= names


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install(origin, source, built, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", built[".whl"] if origin == "wheel" else f"git+{source.as_uri()}", cwd=home)
    (installed,) = run(*pip, "list", "--format=freeze", cwd=home).split()
    assert installed.startswith("knnref==")
    assert_works([python], home, cwd=tmp_path)
    (tmp_path / "known.csv").write_text("size,kind\n1,small\n2,small\n8,big\n9,big\n")
    (tmp_path / "new.csv").write_text("size\n7\n")
    arguments = ["predict", "known.csv", "new.csv", "--target", "kind", "-k", "1"]
    assert "\n7,big," in run(scripts / "knnref", *arguments, cwd=tmp_path)


def test_a_copied_folder(source, tmp_path):
    shutil.copytree(source / "knnref", tmp_path / "knnref")
    assert_works([sys.executable, "-S"], tmp_path / "knnref", cwd=tmp_path)


def test_a_zip(source, tmp_path):
    archive = shutil.make_archive(str(tmp_path / "library"), "zip", source, "knnref")
    assert_works([sys.executable, "-S"], archive, cwd=tmp_path, PYTHONPATH=archive)
