"""Finds, cuts and restores the cycles among categories."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.queries.pull import Edges, NodeIds
from twixonomy.queries.pull.chunks import integers, node_lists
from twixonomy.queries.statements import statement
from twixonomy.store import Database

_EDGES_PER_WRITE = 10_000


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
    nodes = integers(db.read(statement(__file__, "with_children"))[0][0])
    while len(nodes):
        parents = map(integers, node_lists(db, statement(__file__, "parents"), nodes))
        before, nodes = len(nodes), np.unique(np.concatenate(list(parents)))
        if len(nodes) > 0.8 * before:
            break
    return nodes


def read_part(db: Database, nodes: NodeIds) -> Part:
    chunks = node_lists(db, statement(__file__, "part"), nodes)
    child, parent, pinned = np.hstack([np.array(c, np.int64) for c in ([[], [], []], *chunks)])
    return Part(child, parent, pinned.astype(bool))


def cyclic_part(db: Database) -> NodeIds:
    """Categories that include every cycle that is not cut, and few others, in order of title."""
    return peel(db, upper_part(db))


def peel(db: Database, nodes: NodeIds) -> NodeIds:
    """Drop those of `nodes` that lack a child or a parent among them, until hardly any go."""
    while True:
        left = integers(db.read(statement(__file__, "peel"), nodes=nodes.tolist())[0][0])
        if len(left) >= 0.99 * len(nodes):
            return left
        nodes = left


def chosen_cuts(db: Database, strategy: str | None = None) -> Edges:
    """The cuts that a strategy made, as opposed to a pin."""
    ends = db.read(statement(__file__, "chosen_cuts"), strategy=strategy)[0]
    return integers(ends[0]), integers(ends[1])


def count_cuts(db: Database) -> int:
    return int(db.read(statement(__file__, "count_cuts"))[0][0])


def cut(db: Database, edges: Edges, strategy: str) -> None:
    _write(db, "cut", edges, strategy=strategy)


def put_back(db: Database, edges: Edges) -> None:
    _write(db, "put_back", edges)


def cut_closing_edges(db: Database, nodes: NodeIds) -> None:
    """Cut edges that leave `nodes` until none of them, pins aside, is on a cycle."""
    db.write(statement(__file__, "cut_closing_edges"), nodes=nodes.tolist())


def cycles_from(db: Database, nodes: NodeIds, skipped: list[list[str]]) -> list[list[str]]:
    """The titles along a shortest cycle through each edge that leaves `nodes` and has one."""
    found = db.read(statement(__file__, "cycles_from"), nodes=nodes.tolist(), skipped=skipped)
    return [row[0] for row in found]


def cuts(db: Database) -> pd.DataFrame:
    return db.frame(statement(__file__, "cuts"))


def pins(db: Database) -> pd.DataFrame:
    return db.frame(statement(__file__, "pins"))


def find_edge(db: Database, child: str, parent: str) -> Edge | None:
    found = db.read(statement(__file__, "edge"), child=child, parent=parent)
    return Edge(*found[0]) if found else None


def set_pin(db: Database, child: str, parent: str, pin: str | None) -> None:
    db.write(statement(__file__, "pin"), child=child, parent=parent, pin=pin)


def _write(db: Database, name: str, edges: Edges, **parameters: str) -> None:
    pairs = np.column_stack(edges)
    for start in range(0, len(pairs), _EDGES_PER_WRITE):
        batch = pairs[start : start + _EDGES_PER_WRITE].tolist()
        db.write(statement(__file__, name), edges=batch, **parameters)
