"""Finds, cuts and restores the cycles among categories."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.queries.pull import Edges, NodeIds
from twixonomy.queries.statements import statement
from twixonomy.store import Database

_EDGES_PER_WRITE = 10_000
_NODES_PER_READ = 200_000


class Part(NamedTuple):
    """The edges that leave some categories, and which of them are pinned as keep."""

    child: NodeIds
    parent: NodeIds
    pinned: NDArray[np.bool_]


class Edge(NamedTuple):
    pin: str | None
    closes_pinned_cycle: bool


def upper_part(db: Database) -> NodeIds:
    """Categories that include every cycle, cut or not, and every ancestor of one of them.

    This is Kahn's peeling with no writes: of a set that holds its own parents, only those parents
    can be on a cycle. It stops once a round removes under a fifth, which bounds its work.
    """
    nodes = np.array(db.read(statement(__file__, "with_children"))[0][0], np.int64)
    while True:
        before, nodes = len(nodes), np.unique(_read(db, "parents", nodes)[0])
        if len(nodes) >= 0.8 * before:
            return nodes


def read_part(db: Database, nodes: NodeIds) -> Part:
    child, parent, pinned = _read(db, "part", nodes)
    return Part(child, parent, pinned.astype(bool))


def cyclic_part(db: Database) -> NodeIds:
    """The categories on a cycle that is not cut, or between two such, in order of title."""
    return peel(db, upper_part(db))


def peel(db: Database, nodes: NodeIds) -> NodeIds:
    """What is left of `nodes` once all that lack a child or a parent among them are gone."""
    while True:
        left = np.array(db.read(statement(__file__, "peel"), nodes=nodes.tolist())[0][0], np.int64)
        if len(left) == len(nodes):
            return left
        nodes = left


def chosen_cuts(db: Database, strategy: str | None = None) -> Edges:
    """The cuts that a strategy made, as opposed to a pin."""
    ends = db.read(statement(__file__, "chosen_cuts"), strategy=strategy)[0]
    return np.array(ends[0], np.int64), np.array(ends[1], np.int64)


def count_cuts(db: Database) -> int:
    return int(db.read(statement(__file__, "count_cuts"))[0][0])


def cut(db: Database, edges: Edges, strategy: str) -> None:
    _write(db, "cut", edges, strategy=strategy)


def put_back(db: Database, edges: Edges) -> None:
    _write(db, "put_back", edges)


def cut_closing_edges(db: Database, nodes: NodeIds) -> None:
    """Cut edges that leave `nodes` until none of them, pins aside, is on a cycle."""
    db.write(statement(__file__, "cut_closing_edges"), nodes=nodes.tolist())


def cycles_from(db: Database, nodes: NodeIds) -> list[list[str]]:
    """A shortest cycle through each edge that leaves `nodes` and has one, as titles."""
    return [row[0] for row in db.read(statement(__file__, "cycles_from"), nodes=nodes.tolist())]


def cuts(db: Database) -> pd.DataFrame:
    return db.frame(statement(__file__, "cuts"))


def pins(db: Database) -> pd.DataFrame:
    return db.frame(statement(__file__, "pins"))


def find_edge(db: Database, child: str, parent: str) -> Edge | None:
    found = db.read(statement(__file__, "edge"), child=child, parent=parent)
    return Edge(*found[0]) if found else None


def set_pin(db: Database, child: str, parent: str, pin: str | None) -> None:
    db.write(statement(__file__, "pin"), child=child, parent=parent, pin=pin)


def _read(db: Database, name: str, nodes: NodeIds) -> list[NodeIds]:
    """The lists of numbers that a statement returns, joined over chunks of `nodes`."""
    chunks = np.array_split(nodes, len(nodes) // _NODES_PER_READ + 1)
    records = [db.read(statement(__file__, name), nodes=chunk.tolist())[0] for chunk in chunks]
    return [
        np.concatenate([np.array(values, np.int64) for values in column])
        for column in zip(*records, strict=True)
    ]


def _write(db: Database, name: str, edges: Edges, **parameters: str) -> None:
    pairs = np.column_stack(edges)
    for start in range(0, len(pairs), _EDGES_PER_WRITE):
        batch = pairs[start : start + _EDGES_PER_WRITE].tolist()
        db.write(statement(__file__, name), edges=batch, **parameters)
