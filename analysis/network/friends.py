"""Pulls the ties between members of the population."""

from array import array
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.analysis.network.graph import Integers, Network
from twixonomy.analysis.network.members import Members
from twixonomy.queries import pull
from twixonomy.store import Database, InputError, progress, state
from twixonomy.store.arrays import distinct, packed, unpacked
from twixonomy.store.recall import recalled

Ties = Literal["friendships", "follows", "mentions"]


def friendships(db: Database) -> pd.DataFrame:
    """The pairs of members who follow each other, or mention each other.

    Each pair is one row (a, b) of user ids, with a < b, in sorted order. The columns are
    categorical, and their categories are the whole population. Pull the table once and pass it to
    the functions that take `friendships=`.
    """
    with state.reading(db):
        return friendship_network(db, Members.of(db)).table("a", "b")


def friendship_network(
    db: Database, members: Members, pulled: pd.DataFrame | None = None
) -> Network:
    """The friendships, over all members; read from the database unless they were `pulled`."""
    if pulled is not None:
        network = Network.of(pulled)
        if network.nodes.equals(members.ids):
            return network
        # A table that was filtered, or saved and read back, no longer lists every member.
        position = members.ids.get_indexer(network.nodes.astype("str"))
        ends = Network(members.ids, position[network.tails], position[network.heads])
        return Network.of(ends.table("a", "b").dropna())
    found = recalled(db, "friendships", lambda: _friends(db, members), members.nodes)
    return Network(members.ids, *found)


def network_of(
    db: Database, members: Members, ties: Ties, weighted: bool, pulled: pd.DataFrame | None = None
) -> Network:
    """The friendships among `members`, or their follows or mentions, which are directed."""
    if ties not in get_args(Ties):
        raise InputError(f"There are no ties {ties!r}. Choose from: {', '.join(get_args(Ties))}.")
    if weighted and ties != "mentions":
        raise InputError("Only mentions have weights, their counts. Add --ties mentions.")
    if ties == "friendships":
        return friendship_network(db, members, pulled)
    if weighted:
        return _counted_mentions(db, members)
    return Network(members.ids, *unpacked(_ties(db, ties, members, directed=True)), directed=True)


def _counted_mentions(db: Database, members: Members) -> Network:
    sources, targets, counts = pull.counted_mentions(db, np.sort(members.nodes))
    positions = members.positions()
    ends = Network(members.ids, positions[sources], positions.take(targets, mode="clip"))
    table = ends.table("source", "target").assign(count=counts).dropna()
    return Network.of(table, directed=True, weight="count")


def _friends(db: Database, members: Members) -> tuple[Integers, Integers]:
    with progress.task("Finding friendships"):
        mutual = _mutual(db, "follows", members), _mutual(db, "mentions", members)
        return unpacked(distinct(np.concatenate(mutual)))


def _mutual(db: Database, kind: pull.EdgeKind, members: Members) -> NDArray[np.int64]:
    # The loader stores a tie once, so a pair that shows twice goes both ways.
    keys = _ties(db, kind, members, directed=False)
    return keys[1:][keys[1:] == keys[:-1]]  # type: ignore[no-any-return]


def _ties(db: Database, kind: pull.EdgeKind, members: Members, directed: bool) -> NDArray[np.int64]:
    positions = members.positions()
    found = array("q")  # grows in place, where joining chunks would need twice the memory
    for sources, targets in pull.edge_chunks(db, kind, np.sort(members.nodes)):
        tails, heads = positions[sources], positions.take(targets, mode="clip")
        tails, heads = tails[heads >= 0], heads[heads >= 0]
        if not directed:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        found.frombytes(packed(tails, heads).tobytes())
    keys = np.frombuffer(found, np.int64)
    keys.sort()
    return keys
