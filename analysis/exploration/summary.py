"""Sums a user or a community up in a few categories."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from twixonomy.analysis.exploration import spreading
from twixonomy.analysis.exploration.ranking import Interest, Ranker
from twixonomy.analysis.semantics.hierarchy import Hierarchy
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import check_count
from twixonomy.analysis.semantics.pulling import pull_hierarchy
from twixonomy.analysis.tables import two_columns
from twixonomy.analysis.taxonomy.subgraph import community_members
from twixonomy.queries import pull
from twixonomy.queries.interests import page_follows
from twixonomy.queries.users import find_user
from twixonomy.store import Database, InputError, UndefinedError, progress, state
from twixonomy.store.arrays import distinct
from twixonomy.store.recall import recalled


def top_interests(
    db: Database,
    user: str | int | None = None,
    community: int | None = None,
    method: str = "infomap",
    *,
    count: int = 8,
    ranking: Literal["distinctive", "activation"] = "distinctive",
) -> pd.DataFrame:
    """At most `count` categories that sum up a user, or one of `method`'s communities.

    Follows are spread up the hierarchy (see `spreading`), which gives a category the weight O. The
    population's mix of pages would give it E. "distinctive" scores O ln(O / E) - (O - E), and
    each pick sets aside the pages under it. "activation" scores O. Neither lists a category
    together with one above or below it.

    Columns: category; score; share, the part of the topical follows that lies under it; lift,
    O / E; examples, the pages that tell most.

        top_interests(db, "@demo_101").loc[0, "category"]  # 'Basketball'
    """
    check_count("count", count, 1)
    if ranking not in ("distinctive", "activation"):
        raise InputError(f"ranking must be 'distinctive' or 'activation', not {ranking!r}.")
    by_weight = ranking == "activation"
    with state.reading(db, "twixonomy"):
        follows = _follows(db, user, community, method)
        node_ids, audiences, depths, *columns = _population(db, follows.index.to_numpy(), by_weight)
    hierarchy = Hierarchy.of_columns(*columns)
    ladder = spreading.activating(hierarchy, depths) if by_weight else spreading.decaying(hierarchy)
    ranker = Ranker(hierarchy, audiences, ladder)
    counts = follows.reindex(node_ids, fill_value=0).to_numpy().astype(np.int64)
    summary = ranker.summary(counts, count, by_weight=by_weight)
    return pd.DataFrame(summary, columns=Interest._fields)


def group_interests(
    interests: Interests, memberships: pd.DataFrame, count: int = 5
) -> pd.DataFrame:
    """`top_interests` for every community of a (user, community) table, with no database.

    `interests` is the population that they stand out from. The first column is `community`.
    """
    check_count("count", count, 1)
    users, communities = two_columns(memberships, "memberships", "user, community")
    ranker, rows = _ranker(interests), []
    for community, members in pd.Series(interests.positions(users)).groupby(communities.to_numpy()):
        followed = interests.pages.take(members[members >= 0].unique()).items
        summary = ranker.summary(np.bincount(followed), count)
        rows += [(community, *interest) for interest in summary]
    return pd.DataFrame(rows, columns=["community", *Interest._fields])


def leading_interests(interests: Interests) -> pd.DataFrame:
    """The first of each user's `top_interests`: user, category. Users with none are left out."""
    from twixonomy.analysis.exploration.leading import leading  # numba is slow to import

    best = leading(_ranker(interests), interests.pages)
    categories = interests.hierarchy.titles.take(best[best >= 0])
    return pd.DataFrame({"user": interests.users[best >= 0], "category": categories})


def _ranker(interests: Interests) -> Ranker:
    hierarchy = interests.hierarchy
    return Ranker(hierarchy, np.bincount(interests.pages.items), spreading.decaying(hierarchy))


def _follows(
    db: Database, user: str | int | None, community: int | None, method: str
) -> "pd.Series[int]":
    """How many of the users follow each page, by its node id."""
    if user is not None and community is None:
        users = np.array([find_user(db, user).node])
    elif user is None and community is not None:
        users = community_members(db, community, method)
    else:
        raise InputError("Give either a user or a community.")
    followers, _, pages = page_follows(db, users)
    if not len(pages):
        who = f"Community {community}" if user is None else user
        raise UndefinedError(f"{who} follows no account that has a page, and so has no interests.")
    return pd.Series(followers).groupby(pages).nunique()


def _population(db: Database, followed: pull.NodeIds, whole: bool) -> tuple[Any, ...]:
    """The population's pages and the `followed` ones: their node ids and audiences, and the
    hierarchy above them, which is `whole` and has depths, or else is as high as weight spreads."""
    own = pull.nodes(db, "twixonomy_pages")
    pages = distinct(np.concatenate([own, followed])).astype(np.int64)

    def columns() -> tuple[Any, ...]:
        with progress.task("Reading the population's interests"):
            audiences = _numbers(db, pages, "audience")
            height = None if whole else spreading.LEVELS
            hierarchy, node_ids = pull_hierarchy(db, pages, audiences, height)
            depths = _numbers(db, node_ids if whole else node_ids[:0], "depth")
        in_order = node_ids[: len(pages)]
        return in_order, audiences[pages.searchsorted(in_order)], depths, *hierarchy.columns()

    return recalled(db, f"baseline-{whole}", columns) if len(pages) == len(own) else columns()


def _numbers(db: Database, nodes: pull.NodeIds, key: str) -> pull.NodeIds:
    return np.array([value or 0 for value in pull.values(db, nodes, key)], np.int64)
