"""Choose the settings that were left open. Start reading at `steps`.

steps       what is decided, and in what order
weighing    how much each column should count
attempts    one distance, with its best k and vote
losses      the error of many ks at once
rehearsal   the held-out rows, and their neighbours
"""

from .steps import choose

__all__ = ["choose"]
