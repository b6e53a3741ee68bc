"""Reads and writes what a build derives: exclusions, depths, levels and audiences."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import neo4j
import numpy as np
from numpy.typing import NDArray

from twixonomy.queries.pull import NodeIds
from twixonomy.queries.pull.chunks import integers, node_lists
from twixonomy.queries.statements import statement
from twixonomy.store import Database
from twixonomy.store.progress import Advance

_NODES_PER_WRITE = 20_000
_WRITERS = 3


class Marks(NamedTuple):
    """A value for each node, or -1 for none. `excluded` is 1 where it is true."""

    excluded: NDArray[np.int64]
    depth: NDArray[np.int64]
    level: NDArray[np.int64]
    audience: NDArray[np.int64]


def find_category(db: Database, title: str) -> int | None:
    node: int | None = db.read(statement(__file__, "find_category"), title=title)[0][0]
    return node


def hidden_among(db: Database, categories: NodeIds) -> NodeIds:
    """Node ids that include all the hidden ones of `categories`, and no other of them."""
    return _numbers(db, "hidden_among", categories)


def followed_pages(db: Database) -> NodeIds:
    return integers(db.read(statement(__file__, "followed_pages"))[0][0])


def mark(db: Database, nodes: NodeIds, marks: Marks, advance: Advance) -> None:
    """Give the nodes these marks, writing only to those that have others."""
    rows = np.column_stack([nodes, *marks])

    def write(start: int) -> int:
        batch = rows[start : start + _NODES_PER_WRITE]
        present = db.read(statement(__file__, "marks"), nodes=batch[:, 0].tolist())[0]
        changed = batch[(np.transpose(present.values()) != batch[:, 1:]).any(axis=1)]
        if len(changed):
            db.write(statement(__file__, "mark"), rows=changed.tolist())
        return len(batch)

    with ThreadPoolExecutor(_WRITERS) as pool:
        for done in pool.map(write, range(0, len(rows), _NODES_PER_WRITE)):
            advance(done)


def counts(db: Database) -> neo4j.Record:
    """The statistics of the Twixonomy that Cypher counts, by their names."""
    return db.read(statement(__file__, "counts"))[0]


def count_namesakes(db: Database, pages: NodeIds) -> NDArray[np.int64]:
    """For each page, how many pages have its name, with or without a qualifier."""
    return _numbers(db, "namesakes", pages)


def _numbers(db: Database, name: str, nodes: NodeIds) -> NDArray[np.int64]:
    chunks = node_lists(db, statement(__file__, name), nodes)
    return np.concatenate([nodes[:0], *map(integers, chunks)])
