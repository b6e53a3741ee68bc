"""Turns a study's graph into the arrays that `Interests` holds."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.analysis.semantics.frames import Graph, complete
from twixonomy.analysis.semantics.hierarchy import Hierarchy, numbered
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.queries import pull
from twixonomy.queries.interests import ancestry, topical_follows
from twixonomy.store import Database
from twixonomy.store.arrays import distinct


class Pulled(NamedTuple):
    graph: Graph
    screen_names: pd.Index
    via_members: NDArray[np.bool_]
    node_ids: Integers  # of the hierarchy's nodes


def pull_graph(db: Database, user_nodes: Integers, max_level: int | None) -> Pulled:
    ids, order = pull.sorted_texts(db, user_nodes, "id")
    user_nodes = user_nodes[order]
    (followers, followed), (linked, subjects) = topical_follows(db, user_nodes)
    accounts, pages = distinct(linked), distinct(subjects[np.isin(linked, followed)])
    links = complete(_positions(accounts, linked), _positions(pages, subjects))
    reached = Ragged.of_pairs(*links, len(accounts)).take(_positions(accounts, followed))
    readers = np.repeat(_positions(user_nodes, followers), reached.lengths)
    via_member = np.repeat(np.isin(followed, user_nodes), reached.lengths)
    del followers, followed

    audiences = np.bincount(reached.items, minlength=len(pages))
    hierarchy, node_ids = pull_hierarchy(db, pages, audiences, max_level)
    number = _positions(node_ids[: len(pages)], pages)

    # A page can be followed through two accounts. The one that is no member's sorts first.
    marked = Ragged.of_pairs(readers, number[reached.items] * 2 + via_member, len(ids))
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
    db: Database, pages: Integers, audiences: Integers, max_level: int | None = None
) -> tuple[Hierarchy, Integers]:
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
    return pd.Index(among).get_indexer(pd.Index(node_ids, copy=False)).astype(np.int32)
