"""Finds the columns that matter in a caller's DataFrame."""

import pandas as pd

from twixonomy.store.errors import InputError


def two_columns(table: pd.DataFrame, name: str, columns: str) -> tuple[pd.Series, pd.Series]:
    """The `columns` of the argument called `name` if it has both, or else its first two."""
    if not isinstance(table, pd.DataFrame) or (table.shape[1] < 2 and len(table)):
        raise InputError(f"{name} must be a DataFrame whose first two columns are ({columns}).")
    if table.shape[1] < 2:
        return pd.Series(), pd.Series()
    named = columns.split(", ")
    if table.columns.is_unique and set(named) <= set(table.columns):
        table = table[named]
    return table.iloc[:, 0], table.iloc[:, 1]


def edge_ends(edges: pd.DataFrame, weight: str | None) -> tuple[pd.Series, pd.Series]:
    """The first two columns, not counting the row numbers that `to_csv` saves by default."""
    if edges.shape[1] < 2:
        raise InputError("An edge table needs two columns: the two ends of each edge.")
    first = int(
        edges.shape[1] > 2
        and edges.columns[0] == "Unnamed: 0"
        and edges.columns[2] != weight
        and pd.Index(edges.iloc[:, 0]).equals(pd.RangeIndex(len(edges)))
    )
    return edges.iloc[:, first], edges.iloc[:, first + 1]
