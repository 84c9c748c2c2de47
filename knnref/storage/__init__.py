"""Models as JSON files: saved whole or not at all, checked for damage, and never run as code."""

from .files import VERSION, Path, holds_json, load, refuse_later, save, text_of
from .values import Stored
from .writing import replacing

__all__ = [
    "VERSION", "Path", "Stored", "holds_json", "load", "refuse_later", "replacing", "save",
    "text_of",
]  # fmt: skip
