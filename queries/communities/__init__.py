"""Writes and reads the stored communities."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from twixonomy.queries import pull
from twixonomy.queries.statements import statement
from twixonomy.store import Database

_BATCH = 10_000
_WRITERS = 2  # users share relationship records, so more would deadlock and be retried


class Community(NamedTuple):
    id: int
    name: str | None
    size: int
    density: float


def replace_communities(
    db: Database, method: str, communities: Sequence[Community], members: pull.NodeIds
) -> None:
    """Store a method's communities. `members` lists the users of each in turn, by node id."""
    db.sweep(statement(__file__, "delete_memberships"), method=method)
    db.sweep(statement(__file__, "delete"), method=method)
    nodes: list[int] = []
    for start in range(0, len(communities), _BATCH):
        rows = [community._asdict() for community in communities[start : start + _BATCH]]
        nodes += db.write(statement(__file__, "create"), method=method, communities=rows)[0][0]
    owners = np.repeat(nodes, [community.size for community in communities])
    starts = range(_BATCH, len(members), _BATCH)
    with ThreadPoolExecutor(_WRITERS) as pool:
        list(pool.map(partial(_add_members, db), *(np.split(a, starts) for a in (owners, members))))


def stored_communities(db: Database, method: str) -> tuple[pull.NodeIds, list[Community]]:
    """A method's communities in the order of their ids, and their node ids."""
    rows = db.read(statement(__file__, "list"), method=method)[0][0]
    return np.array([row[0] for row in rows], np.int64), [Community(*row[1:]) for row in rows]


def replace_given_table(db: Database, table: pd.DataFrame) -> None:
    """Store the user's own rows (user, community), whether or not they name members."""
    db.sweep(statement(__file__, "delete_given"))
    for start in range(0, len(table), _BATCH):
        users, names = (table[column].iloc[start : start + _BATCH].tolist() for column in table)
        db.write(statement(__file__, "add_given"), users=users, communities=names)


def given_table(db: Database) -> pd.DataFrame:
    parts = db.frame(statement(__file__, "given"))
    return parts.explode(["user", "community"], ignore_index=True).astype("str")


def member_attributes(db: Database) -> list[str]:
    """The names of the properties that members of the population have."""
    return [row[0] for row in db.read(statement(__file__, "attributes"))]


def _add_members(db: Database, owners: pull.NodeIds, members: pull.NodeIds) -> None:
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    lists = (users.tolist() for users in np.split(members, firsts[1:]))
    entries = list(zip(owners[firsts].tolist(), lists, strict=True))
    db.write(statement(__file__, "add_members"), communities=entries)
