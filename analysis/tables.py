"""Finds the columns that matter in a caller's DataFrame."""

import pandas as pd

from twixonomy.store.errors import InputError

_SAVED_INDEX = "Unnamed: 0"  # what `read_csv` calls the index that `to_csv` wrote


def two_columns(
    table: pd.DataFrame, name: str, columns: str, *, by_name: bool = True
) -> tuple[pd.Series, pd.Series]:
    """The `columns` of the argument called `name` if it has both, or else its first two."""
    if not isinstance(table, pd.DataFrame) or (table.shape[1] < 2 and len(table)):
        raise InputError(f"{name} must be a DataFrame whose first two columns are ({columns}).")
    if table.shape[1] < 2:
        return pd.Series(), pd.Series()
    named = columns.split(", ")
    if by_name and table.columns.is_unique and set(named) <= set(table.columns):
        table = table[named]
    first = int(table.shape[1] > 2 and table.columns[0] == _SAVED_INDEX)
    return table.iloc[:, first], table.iloc[:, first + 1]
