"""Pulls nodes, edges and properties into arrays.

Nodes are named by Neo4j's node ids, which travel and join far faster than strings. Neo4j reuses
them after a delete, so they are never stored. Collected lists cross the wire some sixty times
faster than a row for each edge.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from twixonomy.queries.statements import statement
from twixonomy.store import Database

NodeIds = NDArray[np.int64]
Edges = tuple[NodeIds, NodeIds]
NodeKind = Literal[
    "members",
    "users",
    "linked_users",
    "pages",
    "categories",
    "twixonomy_pages",
    "twixonomy_categories",
]
EdgeKind = Literal[
    "follows",
    "mentions",
    "links",
    "page_categories",
    "category_parents",
    "community_members",
    "subcategories",
    "category_pages",
    "page_followers",
]

_EDGES_PER_CHUNK = 400_000
_NODES_PER_CHUNK = 100_000


def nodes(db: Database, kind: NodeKind) -> NodeIds:
    """The node ids of one kind, sorted."""
    return np.sort(_array(db.read(statement(__file__, kind))[0][0]))


def edge_chunks(db: Database, kind: EdgeKind, sources: NodeIds) -> Iterator[Edges]:
    """The edges that leave `sources` (distinct node ids). One node's edges share a chunk."""
    return ((tails, heads) for tails, heads in _list_chunks(db, kind, sources))


def counted_mentions(db: Database, sources: NodeIds) -> list[NodeIds]:
    """The mentions that leave `sources`: their two ends, and their counts."""
    chunks = _list_chunks(db, "counted_mentions", sources)
    return [np.concatenate(parts) for parts in zip([_array([])] * 3, *chunks, strict=True)]


def _list_chunks(db: Database, kind: str, sources: NodeIds) -> Iterator[list[NodeIds]]:
    start, size = 0, 256
    while start < len(sources):
        chunk = sources[start : start + size]
        lists = db.read(statement(__file__, kind), nodes=chunk.tolist())[0]
        yield [_array(items) for items in lists]
        start += size
        fitting = size * _EDGES_PER_CHUNK // max(len(lists[0]), 1)
        size = max(1, min(fitting, 4 * size, _NODES_PER_CHUNK))


def edges(db: Database, kind: EdgeKind, sources: NodeIds) -> Edges:
    """All the edges that leave `sources`, as the node ids of their two ends."""
    return joined(edge_chunks(db, kind, sources))


def followed_pages(db: Database, users: NodeIds) -> Edges:
    """(user, page) for every account with a page that one of `users` follows.

    Two accounts can share a page, so a pair can repeat.
    """
    accounts, pages = edges(db, "links", nodes(db, "linked_users"))
    page_of = np.full(accounts.max(initial=-1) + 2, -1)
    page_of[accounts] = pages

    def chunks() -> Iterator[Edges]:
        for followers, followees in edge_chunks(db, "follows", users):
            followed = page_of.take(followees, mode="clip")  # the last entry stands for the rest
            yield followers[followed >= 0], followed[followed >= 0]

    return joined(chunks())


def values(db: Database, node_ids: NodeIds, key: str) -> list[Any]:
    """The property `key` of each node, in order; None where a node lacks it."""
    return [value for chunk in _value_chunks(db, node_ids, key) for value in chunk]


def texts(db: Database, node_ids: NodeIds, key: str) -> pa.ChunkedArray:
    """As `values`, for a property that is text, with no Python object kept for each node."""
    chunks = _value_chunks(db, node_ids, key)
    return pa.chunked_array([pa.array(c, pa.large_string()) for c in chunks], pa.large_string())


def properties(db: Database, node_ids: NodeIds) -> Iterator[list[dict[str, Any]]]:
    """All the properties of each node, in order, a chunk of nodes at a time."""
    for start in range(0, len(node_ids), _NODES_PER_CHUNK):
        chunk = node_ids[start : start + _NODES_PER_CHUNK].tolist()
        yield db.read(statement(__file__, "properties"), nodes=chunk)[0][0]


def _value_chunks(db: Database, node_ids: NodeIds, key: str) -> Iterator[list[Any]]:
    for start in range(0, len(node_ids), _NODES_PER_CHUNK):
        chunk = node_ids[start : start + _NODES_PER_CHUNK].tolist()
        yield db.read(statement(__file__, "values"), nodes=chunk, key=key)[0][0]


def joined(chunks: Iterable[Edges]) -> Edges:
    tails, heads = zip((_array([]), _array([])), *chunks, strict=True)
    return np.concatenate(tails), np.concatenate(heads)


def _array(node_ids: list[int]) -> NodeIds:
    return np.fromiter(node_ids, np.int64, len(node_ids))
