"""Connected in each community, once the lists of pages are redrawn."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from twixonomy.analysis.experiments.batches import Batch, Plan
from twixonomy.analysis.experiments.measuring import Job, pair_counts, ratio
from twixonomy.analysis.semantics.cosines import Comparer
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged
from twixonomy.analysis.workers import run_tasks
from twixonomy.store.progress import Advance

_MOST_TASKS = 64
_BATCHES_PER_SHARE = 64

Redraw = Callable[[Ragged, np.random.Generator], Ragged]


class _Null(NamedTuple):
    job: Job
    plans: list[tuple[int, list[Batch]]]  # the number of communities, and the batches
    seed: int
    redraw: Redraw


def draw_null(
    job: Job, plans: Sequence[Plan], draws: range, seed: int, redraw: Redraw, advance: Advance
) -> list[Floats]:
    """For each plan, Connected by draw, community and level, with the lists of pages redrawn.

    The chain runs from the data to a hub, and from the hub afresh to each draw. As it is
    reversible, data without homophily and the draws are exchangeable, which makes the p-value
    valid however slowly it mixes (Besag and Clifford, 1989). A draw depends only on the seed
    and its number.
    """
    found = [np.zeros((len(draws), len(plan.labels), job.max_level + 1)) for plan in plans]
    if draws and plans:
        hub = redraw(job.profiles.pages, np.random.default_rng([seed, 1]))
        unnamed = [(len(plan.labels), plan.batches) for plan in plans]
        null = _Null(job._replace(profiles=job.profiles._replace(pages=hub)), unnamed, seed, redraw)
        # A few long draws would leave workers idle, so each then takes a share of the batches.
        batches = sum(len(plan.batches) for plan in plans)
        shares = 1 + min(batches // _BATCHES_PER_SHARE, _MOST_TASKS // 4 // len(draws))
        runs = np.array_split(np.array(draws), min(len(draws), _MOST_TASKS))
        tasks = list(product(runs, (slice(share, None, shares) for share in range(shares))))
        results = run_tasks(_draw, null, tasks, job.scheduler)
        for (numbers, share), parts in zip(tasks, results, strict=True):
            for sums, part in zip(found, parts, strict=True):
                sums[numbers - draws.start] += part
            advance(len(numbers) if share.start == shares - 1 else 0)
    return [
        ratio(sums, pair_counts(plan)[:, None]) for sums, plan in zip(found, plans, strict=True)
    ]


def _draw(null: _Null, task: tuple[Integers, slice]) -> list[Floats]:
    (job, plans, seed, redraw), (numbers, share) = null, task
    comparer = Comparer(job.profiles, job.max_level)
    found = [np.zeros((len(numbers), count, job.max_level + 1)) for count, _ in plans]
    for draw, number in enumerate(numbers):
        pages = redraw(job.profiles.pages, np.random.default_rng([seed, 2, number]))
        for sums, (_, batches) in zip(found, plans, strict=True):
            for communities, (users, a, b), pairs_of, _ in batches[share]:
                sem, _ = comparer.pairs(comparer.vectors(pages, users), a, b)
                sums[draw, communities] += pairs_of @ sem
    return found
