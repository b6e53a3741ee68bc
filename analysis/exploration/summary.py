"""Sums a user or a community up in a few categories."""

import numpy as np
import pandas as pd

from twixonomy.analysis.exploration import spreading
from twixonomy.analysis.exploration.ranking import Interest, Ranker
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import check_count
from twixonomy.analysis.semantics.sources import two_columns

_FOLLOWS_PER_CHUNK = 50_000


def group_interests(
    interests: Interests, memberships: pd.DataFrame, count: int = 5
) -> pd.DataFrame:
    """`top_interests` for every community of a (user, community) table, with no database.

    `interests` is the population that they stand out from. The first column is `community`.
    """
    check_count("count", count, 1)
    users, communities = two_columns(memberships, "memberships", "user, community")
    ranker, rows = _ranker(interests), []
    for community, members in pd.Series(interests.positions(users)).groupby(communities.array):
        followed = interests.pages.take(members[members >= 0].unique()).items
        summary = ranker.summary(*np.unique(followed, return_counts=True), count)
        rows += [(community, *interest) for interest in summary]
    return pd.DataFrame(rows, columns=["community", *Interest._fields])


def leading_interests(interests: Interests) -> pd.DataFrame:
    """The first of each user's `top_interests`: user, category. Users with none are left out."""
    ranker, titles, pages = _ranker(interests), interests.hierarchy.titles, interests.pages
    cuts = np.flatnonzero(np.diff(pages.starts[:-1] // _FOLLOWS_PER_CHUNK)) + 1
    chunks = map(pages.take, np.split(np.arange(len(interests.users)), cuts))
    best = np.concatenate(
        [ranker.leading(spreading.matrix(c, np.ones(len(c.items)), len(titles))) for c in chunks]
    )
    return pd.DataFrame(
        {"user": interests.users[best >= 0], "category": titles.take(best[best >= 0])}
    )


def _ranker(interests: Interests) -> Ranker:
    hierarchy = interests.hierarchy
    return Ranker(hierarchy, np.bincount(interests.pages.items), spreading.decaying(hierarchy))
