"""The Twixonomy of a user, a community or the population, as tables."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from twixonomy.analysis.taxonomy.digraph import Digraph
from twixonomy.queries import pull
from twixonomy.queries.communities import stored_communities
from twixonomy.queries.interests import ancestry, page_follows
from twixonomy.queries.users import find_user
from twixonomy.store import Database, InputError, NotFoundError, state


class Twixonomy(NamedTuple):
    """Followed pages and the categories above them.

    Attributes:
        nodes: Columns: title; kind, "page" or "category"; level, the steps from the nearest
            followed page; audience, how many of the members follow a page at or below the node;
            depth, a category's steps below the root. Sorted by level, audience and title.
        edges: Columns: child, parent, child_kind. A parent is always a category.
        members: The number of users that it was made for.
    """

    nodes: pd.DataFrame
    edges: pd.DataFrame
    members: int


def twixonomy_of(
    db: Database,
    user: str | int | None = None,
    community: int | None = None,
    method: str = "infomap",
    max_level: int | None = None,
) -> Twixonomy:
    """The Twixonomy of a user, of one of `method`'s communities, or else of the population.

    `max_level` leaves the higher nodes out, and changes nothing in the others.

        twixonomy_of(db, community=1).nodes.query("level == 2").head(10)
    """
    if user is not None and community is not None:
        raise InputError("Give a user or a community, not both.")
    if max_level is not None and max_level < 0:
        raise InputError(f"max_level is {max_level}. Give 0 or more.")
    with state.reading(db, "twixonomy"):
        if user is not None:
            return _of(db, np.array([find_user(db, user).node]), max_level)
        if community is not None:
            return _of(db, community_members(db, community, method), max_level)
        return _of(db, None, max_level)


def community_members(db: Database, community: int, method: str) -> pull.NodeIds:
    """The node ids of a community's members. Stale communities are found again first."""
    from twixonomy.analysis.network.detection import refreshed  # slow to import

    nodes, found = stored_communities(db, refreshed(db, method))
    ours = nodes[[one.id == community for one in found]]
    if not len(ours):
        raise NotFoundError(
            f"There is no {method} community {community}. They are numbered from 1 to {len(found)}."
        )
    return pull.edges(db, "community_members", ours)[1]


def _of(db: Database, members: pull.NodeIds | None, max_level: int | None) -> Twixonomy:
    """`members` is None for the population, whose audiences the build has stored."""
    if members is None:
        pages = pull.nodes(db, "twixonomy_pages")
    else:
        followers, _, followed = page_follows(db, members)
        pages = np.unique(followed).astype(np.int64)
    # Some users reach a low node by a long way, so counting them takes every level.
    above = ancestry(db, pages)
    node_ids = np.concatenate([pages, above.categories])
    number = pd.Index(node_ids).get_indexer
    ends = pull.joined([above.page_categories, above.category_parents])
    graph = Digraph(len(node_ids), *(number(pd.Index(end)) for end in ends))

    if members is None:
        audience = np.array(pull.values(db, node_ids, "audience"), np.int64)
    else:
        from twixonomy.analysis.taxonomy.audience import audiences  # numba is slow to import

        audience = audiences(graph, followers, number(pd.Index(followed)))
    nodes = pd.DataFrame(
        {
            "title": pd.array(pull.texts(db, node_ids, "title"), "str"),
            "kind": np.repeat(["page", "category"], [len(pages), len(above.categories)]),
            "level": graph.steps_from(np.arange(len(pages))),
            "audience": audience,
            "depth": pd.array(pull.values(db, node_ids, "depth"), "Int64"),
        }
    )
    shown = nodes["level"].to_numpy() <= (graph.size if max_level is None else max_level)
    graph = graph.only(graph.inside(shown))
    edges = pd.DataFrame(
        {
            "child": nodes["title"].array.take(graph.child),
            "parent": nodes["title"].array.take(graph.parent),
            "child_kind": nodes["kind"].array.take(graph.child),
        }
    )
    return Twixonomy(
        nodes[shown].sort_values(
            ["level", "audience", "title"], ascending=[True, False, True], ignore_index=True
        ),
        edges.sort_values(list(edges.columns), ignore_index=True),
        len(pull.nodes(db, "members") if members is None else members),
    )
