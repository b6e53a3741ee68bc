"""Lays communities and their pairs of friends out in batches of a bounded number of users."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from twixonomy.analysis.semantics import scoring
from twixonomy.analysis.semantics.frames import as_text
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.analysis.semantics.scoring import Pairs, as_matrix, pair_batches
from twixonomy.analysis.tables import two_columns
from twixonomy.store.arrays import distinct
from twixonomy.store.errors import InputError


class Batch(NamedTuple):
    """A pair that is in several of the batch's communities is scored once."""

    communities: Integers
    pairs: Pairs
    pairs_of: sparse.csr_array  # a row for each community, with a 1 at each of its pairs
    members: Ragged | None  # as positions in `pairs.users`; None for a part of a large community


class Plan(NamedTuple):
    """Communities, of whose members only those with interests count."""

    labels: pd.Index
    sizes: Integers  # all members
    members: Ragged
    left_out: pd.Index  # the ids of members with no interests
    batches: list[Batch]

    @property
    def large(self) -> Integers:
        """The communities that no batch holds whole."""
        return np.flatnonzero(self.members.lengths > 2 * scoring.BATCH_USERS)

    def sample(self, users: int, seed: int) -> "Plan":
        """With the batches of only about so many users, from whole communities taken at random."""
        runs = [list(run) for _, run in groupby(self.batches, lambda batch: batch.communities[0])]
        order = np.random.default_rng(seed).permutation(len(runs))
        sizes = [sum(len(batch.pairs.users) for batch in runs[place]) for place in order]
        chosen = np.sort(order[: np.searchsorted(np.cumsum(sizes), users) + 1])
        return self._replace(batches=[batch for place in chosen for batch in runs[place]])


def friend_lists(interests: Interests, friendships: pd.DataFrame) -> Ragged:
    """Each friendship between two known users, once, in the row of the earlier one."""
    a, b = map(interests.positions, two_columns(friendships, "friendships", "a, b"))
    kept = (a >= 0) & (b >= 0) & (a != b)
    return Ragged.of_pairs(np.minimum(a, b)[kept], np.maximum(a, b)[kept], len(interests.users))


def make_plan(interests: Interests, friends: Ragged, memberships: pd.DataFrame) -> Plan:
    users, communities = two_columns(memberships, "memberships", "user, community")
    rows, labels = pd.factorize(communities, sort=True)
    (names, ids), positions = as_text(users), interests.positions(users)
    if len(positions) and len(interests.users) and (positions < 0).all():
        raise InputError(
            f"No user in memberships, such as {users.iloc[0]}, is one of the users in interests, "
            f"such as {interests.users[0]}. The first column must hold their ids."
        )
    complete = (rows >= 0) & (names >= 0)
    sizes = Ragged.of_pairs(rows[complete], names[complete], len(labels)).lengths
    kept = complete & np.append(interests.pages.lengths > 0, False)[positions]
    members = Ragged.of_pairs(rows[kept], positions[kept], len(labels))
    place = np.full(len(interests.users), -1, np.int32)
    batches = [batch for run in _runs(members) for batch in _batches(run, members, friends, place)]
    return Plan(labels, sizes, members, ids.take(distinct(names[complete & ~kept])), batches)


def _runs(members: Ragged) -> Iterator[Integers]:
    """Runs of communities with up to `BATCH_USERS` distinct members; a larger one is alone."""
    start, held = 0, 0
    run_of = np.full(members.items.max(initial=0) + 1, -1)
    for community in range(len(members.starts) - 1):
        row = members.row(community)
        held += int(np.count_nonzero(run_of[row] != start))
        if held > scoring.BATCH_USERS and community > start:
            yield np.arange(start, community)
            start, held = community, len(row)
        run_of[row] = start
    if len(members.starts) > 1:
        yield np.arange(start, len(members.starts) - 1)


def _batches(run: Integers, members: Ragged, friends: Ragged, place: Integers) -> Iterator[Batch]:
    rows = members.take(run)
    users = distinct(rows.items)
    place[users] = np.arange(len(users))
    local = Ragged(rows.starts, place[rows.items].astype(np.int32))
    near = friends.take(users)
    a, b = near.owners, place[near.items]
    place[users] = -1
    a, b = a[b >= 0], b[b >= 0]
    if len(users) > 2 * scoring.BATCH_USERS:
        tiles = np.lexsort((b // scoring.BATCH_USERS, a // scoring.BATCH_USERS))
        for pairs in pair_batches(users[a[tiles]], users[b[tiles]]):
            yield Batch(run, pairs, sparse.csr_array(np.ones((1, len(pairs.a)), np.int8)), None)
    else:
        belongs = as_matrix(local, len(users)).T.tocsr().astype(np.int8)
        shared = belongs[a].multiply(belongs[b])
        kept = np.diff(shared.indptr) > 0
        yield Batch(run, Pairs(users, a[kept], b[kept]), shared[kept].T.tocsr(), local)
