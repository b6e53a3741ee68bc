"""Reads in chunks of bounded size, a few at once, so that Neo4j works while Python decodes."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twixonomy.store import Database

NodeIds = NDArray[np.int64]

_AT_ONCE = 3
_FIRST_NODES = 128
_MOST_NODES = 50_000
_USUAL_EDGES = 200_000
_MOST_EDGES = 1_000_000
_NO_LIMIT = 2**62


def integers(numbers: list[int]) -> NDArray[np.int64]:
    return np.fromiter(numbers, np.int64, len(numbers))


def node_lists(db: Database, cypher: str, nodes: NodeIds, **parameters: str) -> Iterator[list[Any]]:
    """The list that a statement gives for each chunk of `$nodes`."""
    running: deque[Future[Any]] = deque()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for start in range(0, len(nodes), _MOST_NODES):
            chunk = nodes[start : start + _MOST_NODES].tolist()
            running.append(pool.submit(db.read, cypher, nodes=chunk, **parameters))
            if len(running) == _AT_ONCE:
                yield running.popleft().result()[0][0]
        while running:
            yield running.popleft().result()[0][0]


def edge_lists(db: Database, cypher: str, nodes: NodeIds) -> Iterator[list[NDArray[np.int64]]]:
    """The lists that a statement gives for each chunk of `$nodes`; the first holds the edges.

    Each chunk is sized from the last. Degrees can jump, so the statement also stops at `$limit`
    edges, and a chunk that gets there is read again in smaller ones.
    """

    def read(chunk: NodeIds) -> list[NDArray[np.int64]]:
        limit = _MOST_EDGES if len(chunk) > 1 else _NO_LIMIT
        return list(map(integers, db.read(cypher, nodes=chunk.tolist(), limit=limit)[0]))

    running: deque[tuple[int, Future[list[NDArray[np.int64]]]]] = deque()
    done, asked, size, at_once = 0, 0, _FIRST_NODES, 1
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        while done < len(nodes):
            while asked < len(nodes) and len(running) < at_once:
                chunk = nodes[asked : asked + size]
                running.append((len(chunk), pool.submit(read, chunk)))
                asked += size
            count, reading = running.popleft()
            lists = reading.result()
            if count > 1 and len(lists[0]) >= _MOST_EDGES:
                running.clear()
                asked, size, at_once = done, max(1, count // 16), 1
                continue
            fitting = count * _USUAL_EDGES // max(len(lists[0]), 1)
            size, at_once = max(1, min(fitting, 32 * count, _MOST_NODES)), _AT_ONCE
            done += count
            yield lists
