"""Creates edges in a running server, in an order that suits Neo4j's store.

A commit costs about as much for each node that it touches as for each edge, and two commits that
share a node wait for each other. So the nodes are dealt into classes, a transaction takes the edges
between two classes (a *tile*), and tiles that share no class are written at the same time.
"""

import logging
import math
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np

from twixonomy.queries import load
from twixonomy.queries.pull import EdgeKind, NodeIds
from twixonomy.store import Database
from twixonomy.store.arrays import unpacked

_EDGES_PER_TRANSACTION = 30_000
_WRITERS = min(4, os.cpu_count() or 1)  # more than the cores only adds waiting
_RUN = 6  # nodes are dealt in runs of 2**6, whose records share a page of the store


def create_edges(db: Database, table: EdgeKind, pairs: NodeIds) -> Iterator[int]:
    """Create the `packed` edges, yielding how many each tile made."""
    classes = max(1, math.isqrt(2 * len(pairs) // _EDGES_PER_TRANSACTION))
    tail_class, head_class = (
        ((ends >> _RUN) % classes).astype(np.uint16) for ends in unpacked(pairs)
    )
    # Tiles whose classes have the same sum share none, so they go next to each other.
    tile = (tail_class + head_class) % classes * classes + np.minimum(tail_class, head_class)
    pairs = pairs[np.argsort(tile, kind="stable")]
    bounds = np.cumsum(np.bincount(tile, minlength=classes**2))
    locks = [threading.Lock() for _ in range(classes)]

    def write(number: int, edges: NodeIds) -> int:
        if not len(edges):
            return 0
        total, lower = divmod(number, classes)
        with ExitStack() as held:
            for one in sorted({lower, (total - lower) % classes}):
                held.enter_context(locks[one])
            parts = np.array_split(edges, math.ceil(len(edges) / _EDGES_PER_TRANSACTION / 1.5))
            return sum(load.create_edges(db, table, *unpacked(p)) for p in parts)

    with _expecting_deadlocks(), ThreadPoolExecutor(_WRITERS) as pool:
        yield from pool.map(write, range(classes**2), np.split(pairs, bounds[:-1]))


@contextmanager
def _expecting_deadlocks() -> Iterator[None]:
    """Two tiles can still share a relationship record. The driver's retry of that is no news."""

    def is_news(record: logging.LogRecord) -> bool:
        return "DeadlockDetected" not in record.getMessage()

    log = logging.getLogger("neo4j.session")
    log.addFilter(is_news)
    try:
        yield
    finally:
        log.removeFilter(is_news)
