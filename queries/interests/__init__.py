"""Pulls the part of the graph that lies above some users: their topical follows and categories."""

from itertools import count
from typing import NamedTuple

import numpy as np

from twixonomy.queries import pull
from twixonomy.queries.pull import Edges, NodeIds
from twixonomy.store import Database

_FEW_USERS = 100


class Ancestry(NamedTuple):
    categories: NodeIds
    page_categories: Edges
    category_parents: Edges


def topical_follows(db: Database, users: NodeIds) -> tuple[Edges, Edges]:
    """(user, account) for each account with a page that `users` follow, and (account, page)."""
    if len(users) <= _FEW_USERS:  # their lists are shorter than the list of all links
        accounts = np.unique(pull.edges(db, "follows", users)[1])
    else:
        accounts = pull.nodes(db, "linked_users")
    links = pull.edges(db, "links", accounts)
    chunks = (_ending_in(chunk, links[0]) for chunk in pull.edge_chunks(db, "follows", users))
    return pull.joined(chunks), links


def ancestry(db: Database, pages: NodeIds, max_level: int | None = None) -> Ancestry:
    """The walked categories above `pages`, at most `max_level` steps up, and the edges to them."""
    met = walked = pages[:0]
    steps: list[Edges] = []
    frontier = pages
    for level in count(1) if max_level is None else range(1, max_level + 1):
        edges = pull.edges(db, "page_categories" if level == 1 else "category_parents", frontier)
        new = np.setdiff1d(edges[1], met)
        frontier = new[np.array([bool(depth) for depth in pull.values(db, new, "depth")], bool)]
        met, walked = np.concatenate([met, new]), np.concatenate([walked, frontier])
        steps.append(_ending_in(edges, walked))
        if not len(frontier):
            break
    return Ancestry(walked, pull.joined(steps[:1]), pull.joined(steps[1:]))


def _ending_in(edges: Edges, heads: NodeIds) -> Edges:
    kept = np.isin(edges[1], heads)
    return edges[0][kept], edges[1][kept]
