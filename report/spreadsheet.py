"""Writes CSV files that are safe to open in a spreadsheet."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from twixonomy.report.files import replacing

# Apostrophes that are already there are escaped too, so that a reader can undo this exactly.
_FORMULA = r"^'*(\s*[=+\-@]|[\t\r])"
_NEGATIVE_NUMBER = r"^-\d+(\.\d+)?$"


def write_csv(table: pd.DataFrame | Iterable[pa.Table], path: str | PathLike[str]) -> None:
    """Write a DataFrame, or a stream of Arrow tables with the same columns, as UTF-8 CSV.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which twixonomy's
    readers take off again. Numbers stay numbers, and lists are joined with ` | `.

        write_csv(pd.DataFrame({"name": ["=1+1"], "change": [-2]}), "names.csv")  # "'=1+1",-2
    """
    is_frame = isinstance(table, pd.DataFrame)
    chunks: Iterable[pa.Table] = (
        [pa.Table.from_pandas(table, preserve_index=False)] if is_frame else table
    )
    with replacing(Path(path)) as partial, partial.open("wb") as stream:
        for number, chunk in enumerate(chunks):
            names = _defused(pa.array(chunk.column_names, pa.string())).to_pylist()
            safe = pa.table([_defused(column) for column in chunk.columns], names=names)
            csv.write_csv(safe, stream, csv.WriteOptions(include_header=number == 0))


def _defused(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_list(column.type):
        column = pc.binary_join(column.cast(pa.list_(pa.string())), " | ")
    if column.type not in (pa.string(), pa.large_string()):
        return column
    risky = pc.match_substring_regex(column, _FORMULA)
    if not pc.any(risky).as_py():
        return column
    risky = pc.and_not(risky, pc.match_substring_regex(column, _NEGATIVE_NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(column, 0, 0, "'"), column)
