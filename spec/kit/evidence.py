"""What a check measured, to be printed under its verdict."""

shown = []  # verdicts.py takes the first entry after each test, and clears the rest.


def show(caption, table=()):
    """Report a finding. `table` maps each row's heading to its values."""
    rows = [[str(heading), *map(_cell, values)] for heading, values in dict(table).items()]
    first, *widths = [max(map(len, column)) for column in zip(*rows)] or [0]
    lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows]
    shown.append([*caption.splitlines(), *[f"  {line}" for line in lines]])


def _cell(value):
    return f"{value:.3f}" if isinstance(value, float) else str(value)
