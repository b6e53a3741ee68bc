"""Writes and reads the stored communities."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from twixonomy.queries import pull
from twixonomy.queries.statements import statement
from twixonomy.store import Database
from twixonomy.store.arrays import packed, unpacked

_BATCH = 10_000
_WRITERS = 2  # users share relationship records, so more would deadlock and be retried

_Items = TypeVar("_Items", list[Any], pull.NodeIds, pd.DataFrame)


class Community(NamedTuple):
    id: int
    name: str | None
    size: int
    density: float


def replace_communities(
    db: Database, method: str, communities: Sequence[Community], members: pull.NodeIds
) -> None:
    """Store a method's communities. `members` lists the users of each in turn, by node id.

    Writing memberships takes longer than finding them, so a community that is there already stays.
    """
    sizes = np.array([community.size for community in communities], np.int64)
    present = _by_members(db, method)
    lists = np.split(members, np.cumsum(sizes))[:-1]
    nodes = np.array([present.pop(np.sort(users).tobytes(), -1) for users in lists], np.int64)
    is_new, kept = nodes < 0, nodes[nodes >= 0].tolist()
    for name in ("delete_memberships", "delete"):
        db.sweep(statement(__file__, name), method=method, kept=kept)
    _describe(db, [(node, {"id": None}) for node in kept])  # no two may share an id, even briefly
    for batch in _batches(np.flatnonzero(is_new)):
        created = db.write(statement(__file__, "create"), method=method, count=len(batch))
        nodes[batch] = created[0][0]
    _describe(db, list(zip(nodes.tolist(), map(Community._asdict, communities), strict=True)))
    owners, users = np.repeat(nodes[is_new], sizes[is_new]), members[np.repeat(is_new, sizes)]
    with ThreadPoolExecutor(_WRITERS) as pool:
        list(pool.map(partial(_add_members, db), _batches(owners), _batches(users)))


def stored_communities(db: Database, method: str) -> tuple[pull.NodeIds, list[Community]]:
    """A method's communities in the order of their ids, and their node ids."""
    rows = db.read(statement(__file__, "list"), method=method)[0][0]
    return np.array([row[0] for row in rows], np.int64), [Community(*row[1:]) for row in rows]


def replace_given_table(db: Database, table: pd.DataFrame) -> None:
    """Store the user's own rows (user, community), whether or not they name members."""
    db.sweep(statement(__file__, "delete_given"))
    for batch in _batches(table):
        users, names = (batch[column].tolist() for column in batch)
        db.write(statement(__file__, "add_given"), users=users, communities=names)


def given_table(db: Database) -> pd.DataFrame:
    parts = db.frame(statement(__file__, "given"))
    return parts.explode(["user", "community"], ignore_index=True).astype("str")


def member_attributes(db: Database) -> list[str]:
    """The names of the properties that members of the population have."""
    return [row[0] for row in db.read(statement(__file__, "attributes"))]


def _by_members(db: Database, method: str) -> dict[bytes, int]:
    """The node ids of the stored communities, by the sorted node ids of their members."""
    edges = pull.edges(db, "community_members", stored_communities(db, method)[0])
    owners, users = unpacked(np.sort(packed(*edges)), np.int64)
    return {members.tobytes(): node for node, members in _runs(owners, users)}


def _runs(owners: pull.NodeIds, users: pull.NodeIds) -> Iterator[tuple[int, pull.NodeIds]]:
    """Each community with its users, from memberships in which a community's stand together."""
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    return zip(owners[firsts].tolist(), np.split(users, firsts)[1:], strict=True)


def _batches(items: _Items) -> list[_Items]:
    return [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]


def _describe(db: Database, rows: list[tuple[int, dict[str, Any]]]) -> None:
    for batch in _batches(rows):
        db.write(statement(__file__, "describe"), rows=batch)


def _add_members(db: Database, owners: pull.NodeIds, members: pull.NodeIds) -> None:
    entries = [(node, users.tolist()) for node, users in _runs(owners, members)]
    db.write(statement(__file__, "add_members"), communities=entries)
