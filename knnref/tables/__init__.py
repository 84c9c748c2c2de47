"""Tables as people save them, in; CSV that is safe to open in a spreadsheet, out.

`read_table` finds a file's layout and keeps every cell as text, and `as_table` does the same for
records in memory. `read_column` says what the cells of one column mean. `describe` decides which
columns count, and records that in a `Schema`, which then reads new rows.

>>> table = read_table("credit")
>>> read_column(table, "Age").values
[35.0, 22.0, 63.0, 59.0, 25.0, 37.0]
>>> schema, features, answers = describe(table, "responded")
>>> features.names, answers
(['age', 'income', 'cards'], ['Yes', 'No', 'No', 'No', 'Yes', None])
>>> schema.read([{"cards": 2, "Age": "37", "income": None}]).columns[0].values
[37.0]
"""

from .columns import Column, Reading, read_column
from .describing import describe
from .features import Features
from .reading import read_chunks, read_table
from .records import as_table, columns_of
from .schema import Schema
from .table import Dialect, Table
from .writing import csv_text

__all__ = [
    "Column",
    "Dialect",
    "Features",
    "Reading",
    "Schema",
    "Table",
    "as_table",
    "columns_of",
    "csv_text",
    "describe",
    "read_chunks",
    "read_column",
    "read_table",
]
