"""Clique, Connected and Sem_k in each community."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from twixonomy.analysis.experiments.batches import Batch, Plan
from twixonomy.analysis.semantics.cosines import Comparer
from twixonomy.analysis.semantics.profiles import Profiles
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged
from twixonomy.analysis.semantics.scoring import as_tasks, user_batches
from twixonomy.analysis.workers import run_tasks
from twixonomy.store.arrays import distinct


class Job(NamedTuple):
    profiles: Profiles
    max_level: int
    scheduler: str | None = None


class Measured(NamedTuple):
    """A row for each community and a column for each level; NaN where there is no pair."""

    clique: Floats
    connected: Floats
    sem_k: Floats
    centroid: Floats  # of the distinct members: a row for each node


def ratio(sums: Floats, counts: Floats | Integers) -> Floats:
    """sums / counts, and NaN where the count is 0."""
    return np.asarray(np.divide(sums, counts, out=np.full(sums.shape, np.nan), where=counts > 0))


def squared_length(centroid: Floats) -> Floats:
    return np.asarray(np.einsum("nk,nk->k", centroid, centroid))


def clique_mean(squared_sums: Floats, sizes: Integers) -> Floats:
    """The mean cosine of n unit vectors: (|sum|^2 - n) / (n (n - 1))."""
    return ratio(squared_sums - sizes, sizes * (sizes - 1.0)).clip(0, 1)


def pair_counts(plan: Plan) -> Integers:
    counts = np.zeros(len(plan.labels), np.int64)
    for batch in plan.batches:
        counts[batch.communities] += np.diff(batch.pairs_of.indptr)
    return counts


def measure(job: Job, plan: Plan) -> Measured:
    sums = np.zeros((4, len(plan.labels), job.max_level + 1))
    centroid = _empty_centroid(job)
    tasks = as_tasks(plan.batches)
    results = run_tasks(_observe, job, tasks, job.scheduler)
    for batches, (parts, part_centroid) in zip(tasks, results, strict=True):
        for batch, part in zip(batches, parts, strict=True):
            sums[:, batch.communities] += part
        centroid += part_centroid
    squares, sem, sem_k, sem_k_pairs = sums
    for community in plan.large:
        own = centroid_of(job, plan.members.row(community))
        squares[community] = squared_length(own)
        centroid += own
    if len(users := distinct(plan.members.items)) < len(plan.members.items):
        centroid = centroid_of(job, users)
    return Measured(
        clique_mean(squares, plan.members.lengths[:, None]),
        ratio(sem, pair_counts(plan)[:, None]),
        ratio(sem_k, sem_k_pairs),
        centroid,
    )


def _observe(job: Job, batches: Sequence[Batch]) -> tuple[list[Floats], Floats]:
    comparer = Comparer(job.profiles, job.max_level)
    parts = []
    for _, (users, a, b), pairs_of, members in batches:
        vectors = comparer.vectors(job.profiles.pages, users)
        sem, shared = comparer.pairs(vectors, a, b)
        # At a single level all weights are equal, so the cosine is that of two sets.
        norms = np.sqrt(vectors.counts[a] * vectors.counts[b])
        sums = [pairs_of @ values for values in (sem, shared / norms.clip(1), (norms > 0) * 1.0)]
        squares = 0 * sums[0] if members is None else comparer.squared_sums(vectors, members)
        parts.append(np.stack([squares, *sums]))
    return parts, comparer.centroid()


def centroid_of(job: Job, users: Integers) -> Floats:
    """The sum of these users' unit vectors, with a row for each node."""
    total = _empty_centroid(job)
    for sums in run_tasks(_add_users, job, as_tasks(user_batches(users)), job.scheduler):
        total += sums
    return total


def _add_users(job: Job, batches: Sequence[Integers]) -> Floats:
    comparer = Comparer(job.profiles, job.max_level)
    for users in batches:
        everyone = Ragged.of_lengths(np.array([len(users)]), np.arange(len(users)))
        comparer.squared_sums(comparer.vectors(job.profiles.pages, users), everyone)
    return comparer.centroid()


def _empty_centroid(job: Job) -> Floats:
    return np.zeros((len(job.profiles.parents.starts) - 1, job.max_level + 1))
