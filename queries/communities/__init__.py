"""Writes and reads the stored communities."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from twixonomy.queries import pull
from twixonomy.queries.statements import statement
from twixonomy.store import Database

_BATCH = 50_000


class Community(NamedTuple):
    id: int
    name: str | None
    size: int
    density: float


def replace_communities(
    db: Database, method: str, communities: Sequence[Community], members: pull.NodeIds
) -> None:
    """Store a method's communities. `members` lists the users of each in turn, by node id."""
    db.run(statement(__file__, "delete_memberships"), method=method)
    db.run(statement(__file__, "delete"), method=method)
    nodes: list[int] = []
    for start in range(0, len(communities), _BATCH):
        rows = [community._asdict() for community in communities[start : start + _BATCH]]
        nodes += db.write(statement(__file__, "create"), method=method, communities=rows)[0][0]
    owners = np.repeat(nodes, [community.size for community in communities])
    for batch in _batches(owners, members):
        db.write(statement(__file__, "add_members"), communities=batch)


def stored_communities(db: Database, method: str) -> tuple[pull.NodeIds, list[Community]]:
    """A method's communities in the order of their ids, and their node ids."""
    rows = db.read(statement(__file__, "list"), method=method)[0][0]
    return np.array([row[0] for row in rows], np.int64), [Community(*row[1:]) for row in rows]


def member_attributes(db: Database) -> list[str]:
    """The names of the properties that members of the population have."""
    return [row[0] for row in db.read(statement(__file__, "attributes"))]


def _batches(owners: pull.NodeIds, members: pull.NodeIds) -> Iterator[list[tuple[int, list[int]]]]:
    for start in range(0, len(members), _BATCH):
        part = slice(start, start + _BATCH)
        firsts = np.flatnonzero(np.diff(owners[part], prepend=-1))
        lists = (users.tolist() for users in np.split(members[part], firsts[1:]))
        yield list(zip(owners[part][firsts].tolist(), lists, strict=True))
