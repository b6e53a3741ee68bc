"""Picks out users: a community's, someone's friends, or the followers of a category."""

from itertools import count

import numpy as np

from twixonomy.queries import pull
from twixonomy.queries.statements import statement
from twixonomy.store import Database, UndefinedError


def friends(db: Database, user: int) -> pull.NodeIds:
    return np.array(db.read(statement(__file__, "friends"), user=user)[0][0], np.int64)


def category_followers(db: Database, title: str, level: int | None) -> pull.NodeIds:
    """The members who follow a page at most `level` steps below the category."""
    reached = frontier = np.array(db.read(statement(__file__, "category"), title=title)[0][0], int)
    if not len(reached):
        raise UndefinedError(
            f"The category {title!r} is the root, is excluded, or is not under the root, so it is "
            "no one's interest. Choose another."
        )
    for _ in count() if level is None else range(level - 1):
        frontier = np.setdiff1d(pull.edges(db, "subcategories", frontier)[1], reached)
        if not len(frontier):
            break
        reached = np.concatenate([reached, frontier])
    pages = np.unique(pull.edges(db, "category_pages", reached)[1])
    followers = pages[:0]
    for _, users in pull.edge_chunks(db, "page_followers", pages):
        followers = np.union1d(followers, users)
    return followers
