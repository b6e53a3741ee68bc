"""Pulls the part of the graph that lies above some users: their topical follows and categories."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from twixonomy.queries import pull
from twixonomy.queries.pull import Edges, NodeIds
from twixonomy.store import Database
from twixonomy.store.arrays import Integers, distinct

_FEW_USERS = 100


class PageFollows(NamedTuple):
    """Node ids. Two accounts can share a page, so a pair of a user and a page can repeat."""

    users: Integers
    accounts: Integers
    pages: Integers


class Ancestry(NamedTuple):
    categories: NodeIds
    page_categories: Edges
    category_parents: Edges


def page_follows(db: Database, users: NodeIds) -> PageFollows:
    """Each follow by one of `users` of an account that has a page."""
    chunks: Iterable[Edges] = pull.edge_chunks(db, "follows", users)
    if len(users) <= _FEW_USERS:  # their lists are shorter than the list of all links
        chunks = [pull.joined(chunks)]
        accounts = distinct(chunks[0][1])
    else:
        accounts = pull.nodes(db, "linked_users")
    accounts, pages = pull.edges(db, "links", accounts)
    page_after = np.zeros(accounts.max(initial=-1) + 2, np.int32)  # the last stands for the rest
    page_after[accounts] = pages + 1
    found = [np.empty((3, 0), np.int32)]
    for followers, followees in chunks:
        followed = page_after.take(followees, mode="clip") - 1
        found.append(np.array([followers, followees, followed], np.int32)[:, followed >= 0])
    return PageFollows(*np.hstack(found))


def ancestry(db: Database, pages: NodeIds, max_level: int | None = None) -> Ancestry:
    """The walked categories above `pages`, at most `max_level` steps up, and the edges to them."""
    met = walked = pages[:0]
    steps: list[Edges] = []
    frontier = pages
    for level in count(1) if max_level is None else range(1, max_level + 1):
        edges = pull.edges(db, "page_categories" if level == 1 else "category_parents", frontier)
        new = np.setdiff1d(distinct(edges[1]), met, assume_unique=True)
        frontier = new[np.array([bool(depth) for depth in pull.values(db, new, "depth")], bool)]
        met, walked = np.concatenate([met, new]), np.concatenate([walked, frontier])
        steps.append(_ending_in(edges, walked))
        if not len(frontier):
            break
    return Ancestry(walked, pull.joined(steps[:1]), pull.joined(steps[1:]))


def _ending_in(edges: Edges, heads: NodeIds) -> Edges:
    kept = np.isin(edges[1], heads)
    return edges[0][kept], edges[1][kept]
