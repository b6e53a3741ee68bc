"""Turns DataFrames into the arrays that `Interests` holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from twixonomy.analysis.semantics.hierarchy import Hierarchy, Positions, numbered
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.analysis.tables import two_columns


class Graph(NamedTuple):
    users: pd.Index
    pages: Ragged
    hierarchy: Hierarchy


def as_text(column: pd.Series) -> tuple[Integers, pd.Index]:
    """A code for each value (-1 if it is missing) and the text of each code. 7.0 reads as "7"."""
    codes, values = pd.factorize(column)
    if values.dtype.kind == "f" and (values % 1 == 0).all():
        values = values.astype("int64")
    return codes, values.astype(str)


def graph_of_frames(
    user_pages: pd.DataFrame, page_categories: pd.DataFrame, category_parents: pd.DataFrame
) -> Graph:
    follower, followed = two_columns(user_pages, "user_pages", "user, page")
    page, category = two_columns(page_categories, "page_categories", "page, category")
    child, parent = two_columns(category_parents, "category_parents", "child, parent")
    users, (followers,) = coded([follower])
    pages, (followed_pages, categorised) = coded([followed, page], named_by=1)
    categories, (holders, children, parents) = coded([category, child, parent])
    follows = Ragged.of_pairs(*complete(followers, followed_pages), len(users))
    hierarchy, former = numbered(
        pages,
        np.bincount(follows.items, minlength=len(pages)),
        categories,
        complete(categorised, holders),
        complete(children, parents),
    )
    number = np.argsort(former[: len(pages)])
    return Graph(
        users, Ragged.of_pairs(follows.owners, number[follows.items], len(users)), hierarchy
    )


def coded(
    columns: Sequence[pd.Series], named_by: int | None = None
) -> tuple[pd.Index, list[Integers]]:
    """The sorted names in the first `named_by` columns, and each value's position among them."""
    coded = [as_text(column) for column in columns]
    first, *others = (texts for _, texts in coded[:named_by])
    names = first.append(others).unique().sort_values()
    return names, [np.append(names.get_indexer(texts), -1)[codes] for codes, texts in coded]


def complete(tails: Integers, heads: Integers) -> Positions:
    """The pairs that lack neither end."""
    kept = (tails >= 0) & (heads >= 0)
    return tails[kept], heads[kept]
