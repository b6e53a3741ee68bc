"""Pulls nodes, edges and properties into arrays.

Nodes are named by Neo4j's node ids, which travel and join far faster than strings. Neo4j reuses
them after a delete, so they are never stored. An edge travels as one number, source * 2^32 +
target, in a collected list: that is some sixty times faster than a row for each edge.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from twixonomy.queries.pull.chunks import NodeIds as NodeIds
from twixonomy.queries.pull.chunks import edge_lists, integers, node_lists
from twixonomy.queries.statements import statement
from twixonomy.store import Database, ServerError
from twixonomy.store.arrays import unpacked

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

_MOST_NODES = 2**31


def nodes(db: Database, kind: NodeKind) -> NodeIds:
    """The node ids of one kind, sorted.

    They travel as a bitmap in words of 63 bits, so that no list has an entry for each node.
    """
    words, bits = map(integers, db.read(statement(__file__, kind))[0])
    order = np.argsort(words)
    rows = np.unpackbits(bits[order].astype("<i8").view(np.uint8), bitorder="little")
    places = np.flatnonzero(rows)
    found: NodeIds = words[order][places >> 6] * 63 + (places & 63)
    if found.max(initial=0) >= _MOST_NODES:
        raise ServerError(
            f"This database has node ids beyond {_MOST_NODES:,}, which is twixonomy's limit. "
            "Give the study a database of its own."
        )
    return found


def edge_chunks(db: Database, kind: EdgeKind, sources: NodeIds) -> Iterator[Edges]:
    """The edges that leave `sources` (distinct node ids). One node's edges share a chunk.

    A chunk has under a million edges, unless one node alone has more.
    """
    return (
        unpacked(edges, np.int64) for (edges,) in edge_lists(db, statement(__file__, kind), sources)
    )


def edges(db: Database, kind: EdgeKind, sources: NodeIds) -> Edges:
    """All the edges that leave `sources`, as the node ids of their two ends."""
    return joined(edge_chunks(db, kind, sources))


def counted_mentions(db: Database, sources: NodeIds) -> tuple[NodeIds, NodeIds, NDArray[np.int64]]:
    """The mentions that leave `sources`: their two ends, and their counts."""
    mentions, counts = joined(edge_lists(db, statement(__file__, "counted_mentions"), sources))
    return *unpacked(mentions, np.int64), counts


def values(db: Database, node_ids: NodeIds, key: str) -> list[Any]:
    """The property `key` of each node, in order; None where a node lacks it."""
    chunks = node_lists(db, statement(__file__, "values"), node_ids, key=key)
    return [value for chunk in chunks for value in chunk]


def texts(db: Database, node_ids: NodeIds, key: str) -> pa.ChunkedArray:
    """As `values`, for a property that is text, with no Python object kept for each node."""
    chunks = node_lists(db, statement(__file__, "values"), node_ids, key=key)
    return pa.chunked_array([pa.array(c, pa.large_string()) for c in chunks], pa.large_string())


def sorted_texts(db: Database, node_ids: NodeIds, key: str) -> tuple["pd.Index[str]", NodeIds]:
    """A property's sorted values and their order. Node ids differ between loads; this does not."""
    names = pd.Index(texts(db, node_ids, key), dtype="str")
    order = names.argsort()
    return names.take(order), order


def properties(db: Database, node_ids: NodeIds) -> Iterator[list[dict[str, Any]]]:
    """All the properties of each node, in order, a chunk of nodes at a time."""
    return node_lists(db, statement(__file__, "properties"), node_ids)


def joined(chunks: Iterable[Iterable[NodeIds]]) -> Edges:
    tails, heads = zip((integers([]), integers([])), *chunks, strict=True)
    return np.concatenate(tails), np.concatenate(heads)
