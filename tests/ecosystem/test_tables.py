"""What pandas and polars hold or write is read as the clean file is."""

import io

import pandas as pd
import polars as pl

from knnref import datasets
from knnref.tables import as_table, describe, read_chunks, read_table

from ..tables.cases import cases

SCHEMA, FEATURES, ANSWERS = describe(read_table("penguins"), "species")
PANDAS = pd.read_csv(io.StringIO(datasets.text_of_table("penguins")))
POLARS = pl.read_csv(io.StringIO(datasets.text_of_table("penguins")), null_values="NA")


def decided(table):
    _, features, answers = describe(table, "species")
    return features.columns, answers


@cases(
    "frame",
    {
        "pandas": PANDAS,
        "pandas with nullable types": PANDAS.convert_dtypes(),
        "pandas' records": PANDAS.to_dict("records"),
        "polars": POLARS,
    },
)
def test_a_frame(frame):
    assert decided(as_table(frame)) == (FEATURES.columns, ANSWERS)
    assert SCHEMA.read(frame).columns == FEATURES.columns


@cases(
    "write, options",
    {
        "pandas": (PANDAS.to_csv, {}),
        "pandas with no index": (PANDAS.to_csv, {"index": False}),
        "pandas with a bare index": (PANDAS.to_csv, {"index_label": False}),
        "pandas with two indexes": (PANDAS.reset_index().to_csv, {}),
        "pandas with decimal commas": (PANDAS.to_csv, {"sep": ";", "decimal": ","}),
        "pandas with tabs": (PANDAS.to_csv, {"sep": "\t"}),
        "pandas with spaces": (PANDAS.to_csv, {"sep": " ", "na_rep": "NaN"}),
        "pandas gzipped": (PANDAS.to_csv, {"compression": "gzip", "na_rep": "<NA>"}),
        "polars": (POLARS.write_csv, {}),
        "polars with an index": (POLARS.with_row_index().write_csv, {"quote_style": "always"}),
    },
)
def test_a_written_file(tmp_path, write, options):
    write(path := tmp_path / "t.csv", **options)
    assert decided(read_table(path)) == (FEATURES.columns, ANSWERS)
    assert SCHEMA.read(next(read_chunks(path, like=SCHEMA))).columns == FEATURES.columns
