"""What the docs name exists."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES.remove(ROOT / "docs" / "changelog.md")  # It names what is gone, too.
SOURCES = {path: path.read_text(encoding="utf-8") for path in ROOT.glob("knnref/**/*.py")}
CLASSES = {
    node.name: node
    for path, text in sorted(SOURCES.items(), reverse=True)
    for node in ast.parse(text).body
    if isinstance(node, ast.ClassDef) and path.name != "model.py"
}


def members(name):
    """The names that a class or its parents define or assign."""
    found = set()
    for node in ast.walk(CLASSES[name]):
        if isinstance(node, ast.FunctionDef):
            found.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            found.add(getattr(node, "id", None) or getattr(node, "attr", None))
    for base in CLASSES[name].bases:
        if (parent := ast.unparse(base).partition("[")[0]) in CLASSES:
            found |= members(parent)
    return found


def quoted(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    return re.findall(r"`([^`]+)`", prose)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_members_that_a_page_names_exist(page):
    named = [match for text in quoted(page) if (match := re.match(r"([A-Z]\w+)\.(\w+)", text))]
    assert [m[0] for m in named if m[1] in CLASSES and m[2] not in members(m[1])] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    named = [text for text in quoted(page) if re.fullmatch(r"(\w+/)+\w+\.py", text)]
    folders = ROOT, ROOT / "knnref", ROOT / "spec"
    assert [name for name in named if not any((f / name).exists() for f in folders)] == []


def test_the_names_in_the_architecture_exist():
    words = set(re.findall(r"\w+", " ".join([*SOURCES.values(), *map(str, SOURCES)])))
    page = ROOT / "docs" / "architecture.md"
    named = [text for text in quoted(page) if re.fullmatch(r"[\w.]+", text)]
    unknown = {word for text in named for word in text.split(".")} - words
    assert unknown <= {"canberra"}  # The page's recipe adds it.
