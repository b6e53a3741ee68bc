"""Scores any number of pairs or users, holding only a batch of vectors at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from twixonomy.analysis.semantics.cosines import Comparer
from twixonomy.analysis.semantics.profiles import Profiles
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged
from twixonomy.analysis.semantics.walk import Walker
from twixonomy.analysis.workers import run_tasks

BATCH_USERS = 1024
_MOST_TASKS = 64

Batch = TypeVar("Batch")


class Pairs(NamedTuple):
    """Pairs as positions in `users`."""

    users: Integers
    a: Integers
    b: Integers


def pair_batches(a: Integers, b: Integers) -> Iterator[Pairs]:
    """The pairs in order, in runs that have at most `2 * BATCH_USERS` users."""
    size = BATCH_USERS
    start = 0
    while start < len(a):
        ends = np.stack([a[start : start + size], b[start : start + size]])
        users, places = np.unique(ends, return_inverse=True)
        if len(users) <= 2 * BATCH_USERS:
            yield Pairs(users, *places.astype(np.int32))
            start += size
        # Where pairs share their users, a longer run fits.
        size = max(BATCH_USERS, ends.shape[1] * 3 * BATCH_USERS // (2 * len(users)))


def user_batches(users: Integers) -> list[Integers]:
    return [users[start : start + BATCH_USERS] for start in range(0, len(users), BATCH_USERS)]


def as_tasks(batches: Sequence[Batch]) -> list[Sequence[Batch]]:
    """Runs of batches. They do not depend on the workers, so sums keep their order anywhere."""
    size = len(batches) // _MOST_TASKS + 1
    return [batches[start : start + size] for start in range(0, len(batches), size)]


def pair_similarities(profiles: Profiles, a: Integers, b: Integers, max_level: int) -> Floats:
    """Sem of each pair of users with interests, in a column for each level up to `max_level`."""
    parts = run_tasks(_score_pairs, (profiles, max_level), as_tasks(list(pair_batches(a, b))))
    return np.concatenate([np.empty((0, max_level + 1)), *parts])


def _score_pairs(shared: tuple[Profiles, int], batches: Sequence[Pairs]) -> Floats:
    comparer, pages = Comparer(*shared), shared[0].pages
    return np.concatenate(
        [comparer.pairs(comparer.vectors(pages, users), a, b)[0] for users, a, b in batches]
    )


def audiences(profiles: Profiles, users: Integers, levels: slice) -> Integers:
    """For each node, how many of `users` have it at one of the levels in `start:stop`."""
    total = np.zeros(len(profiles.parents.starts) - 1, np.int64)
    return sum(run_tasks(_count, (profiles, levels), as_tasks(user_batches(users))), total)


def _count(shared: tuple[Profiles, slice], batches: Sequence[Integers]) -> Integers:
    profiles, levels = shared
    walker = Walker(profiles, levels.stop - 1)
    total = np.zeros(len(profiles.parents.starts) - 1, np.int64)
    walker.count(profiles.pages, np.concatenate(batches), levels.start, total)
    return total


def as_matrix(rows: Ragged, columns: int) -> sparse.csr_array:
    """A 1 at each item of each row."""
    starts = rows.starts.astype(sparse.get_index_dtype(maxval=len(rows.items)))
    ones = np.ones(len(rows.items), np.int32)
    return sparse.csr_array((ones, rows.items, starts), shape=(len(starts) - 1, columns))
