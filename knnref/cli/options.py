"""The model's options as flags, from their declaration in `knnref.model.Options`."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import Any

from ..metrics import METRICS
from ..model.options import DEFAULTS, FLAGS, Options, flag_name


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _weights(text: str) -> str | dict[str, float]:
    """A word, or NAME=WEIGHT pairs. A name may hold commas and equals signs, as <=50K does."""
    if "=" not in text:
        return text
    pair = r"(.+?)=\s*(\d*\.?\d+(?:e-?\d+)?)\s*(?:,|$)"
    if re.sub(pair, "", text):
        raise ArgumentTypeError(f"{text!r} is not a list of weights, such as a=2,b=0.5")
    return {name.strip(): float(weight) for name, weight in re.findall(pair, text)}


_READERS = {"K": count, "N": count, "SEED": int, "WEIGHTS": _weights}


def add_options(command: ArgumentParser, names: Iterable[str]) -> None:
    group = command.add_argument_group("the model")
    for name in names:
        takes, purpose = FLAGS[name]
        how: dict[str, Any]
        if takes is None:
            how = {"action": "store_const", "const": not getattr(DEFAULTS, name)}
        elif takes == "METRIC":
            metrics = [metric for metric in METRICS if metric != "minkowski"]  # It needs a power.
            how = {"choices": metrics, "metavar": "NAME"}
            purpose += ": " + ", ".join(metrics)
        elif takes == "COLUMNS":
            how = {"action": "append", "metavar": takes}
        elif isinstance(takes, str):
            how = {"type": _READERS.get(takes, str), "metavar": takes}
        else:
            how = {"choices": takes}
        group.add_argument(flag_name(name), dest=name, help=purpose, **how)


def options_of(arguments: Namespace) -> Options:
    given = vars(arguments)
    return Options(**{name: given[name] for name in FLAGS if given.get(name) is not None})
