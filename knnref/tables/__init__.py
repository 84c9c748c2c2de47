"""CSV files as people save them, in; CSV that is safe to open in a spreadsheet, out.

`read_table` finds the layout and keeps every cell as text. `read_column` says what the cells of
one column mean.

>>> table = read_table("credit")
>>> table.names
['name', 'age', 'income', 'cards', 'responded']
>>> read_column(table, "Age").values
[35.0, 22.0, 63.0, 59.0, 25.0, 37.0]
"""

from .columns import Column, read_column
from .reading import read_chunks, read_table
from .table import Dialect, Table
from .writing import csv_text, replacing

__all__ = [
    "Column",
    "Dialect",
    "Table",
    "csv_text",
    "read_chunks",
    "read_column",
    "read_table",
    "replacing",
]
