"""Turns a study's graph into the arrays that `Interests` holds."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.analysis.semantics.frames import Graph
from twixonomy.analysis.semantics.hierarchy import Hierarchy, numbered
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.queries import pull
from twixonomy.queries.interests import ancestry, page_follows
from twixonomy.queries.pull import NodeIds
from twixonomy.store import Database
from twixonomy.store.arrays import distinct
from twixonomy.store.recall import recalled


class Pulled(NamedTuple):
    graph: Graph
    screen_names: pd.Index
    via_members: NDArray[np.bool_]
    node_ids: NodeIds  # of the hierarchy's nodes


def pull_population(db: Database, max_level: int | None) -> Pulled:
    """`pull_graph` of all members."""

    def columns() -> tuple[Any, ...]:
        (ids, pages, hierarchy), *rest = pull_graph(db, pull.nodes(db, "members"), max_level)
        return ids, *pages, *rest, *hierarchy.columns()

    ids, starts, items, screen_names, via_members, node_ids, *hierarchy = recalled(
        db, f"interests-{max_level}", columns
    )
    graph = Graph(ids, Ragged(starts, items), Hierarchy.of_columns(*hierarchy))
    return Pulled(graph, screen_names, via_members, node_ids)


def pull_graph(db: Database, user_nodes: NodeIds, max_level: int | None) -> Pulled:
    ids, order = pull.sorted_texts(db, user_nodes, "id")
    user_nodes = user_nodes[order]
    followers, accounts, followed = page_follows(db, user_nodes)
    pages = distinct(followed).astype(np.int64)
    audiences = np.bincount(_positions(pages, followed), minlength=len(pages))
    hierarchy, node_ids = pull_hierarchy(db, pages, audiences, max_level)

    # A page can be followed through two accounts. The one that is no member's sorts first.
    marks = _positions(node_ids[: len(pages)], followed) * 2 + np.isin(accounts, user_nodes)
    marked = Ragged.of_pairs(_positions(user_nodes, followers), marks, len(ids))
    del followers, accounts, followed, marks
    follows = Ragged(marked.starts, marked.items // 2)
    is_first = np.diff(follows.items, prepend=np.int32(-1)) != 0
    is_first[follows.starts[:-1][follows.lengths > 0]] = True
    return Pulled(
        Graph(ids, follows.where(is_first), hierarchy),
        pd.Index(pull.texts(db, user_nodes, "screen_name"), dtype="str"),
        marked.items[is_first] % 2 == 1,
        node_ids,
    )


def pull_hierarchy(
    db: Database, pages: NodeIds, audiences: Integers, max_level: int | None = None
) -> tuple[Hierarchy, NodeIds]:
    """The hierarchy above the pages with these node ids, and the node id of each of its nodes."""
    categories, (categorised, holders), (children, parents) = ancestry(db, pages, max_level)
    page_titles, page_order = pull.sorted_texts(db, pages, "title")
    category_titles, category_order = pull.sorted_texts(db, categories, "title")
    pages, categories = pages[page_order], categories[category_order]
    hierarchy, former = numbered(
        page_titles,
        audiences[page_order],
        category_titles,
        (_positions(pages, categorised), _positions(categories, holders)),
        (_positions(categories, children), _positions(categories, parents)),
    )
    return hierarchy, np.concatenate([pages, categories])[former]


def _positions(among: Integers, node_ids: Integers) -> NDArray[np.int32]:
    """Where each of `node_ids` is in `among`, which holds them all."""
    places = np.empty(among.max(initial=0) + 1, np.int32)
    places[among] = np.arange(len(among))
    return places[node_ids]
