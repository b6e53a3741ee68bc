"""Q under two null models: shuffled labels, and rewired edges."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.network.graph import Floats, Integers
from twixonomy.analysis.network.labels import Labelled
from twixonomy.analysis.network.rewiring import rewired
from twixonomy.analysis.workers import run_tasks
from twixonomy.store import progress
from twixonomy.store.errors import InputError

_TASKS = 32


class Draws(NamedTuple):
    """Some draws. Each has a generator of its own, so how they are shared out does not show."""

    numbers: range
    seed: int

    def generators(self) -> Iterator[np.random.Generator]:
        return (np.random.default_rng([self.seed, number]) for number in self.numbers)


def drawn(
    model: Callable[[Labelled, Draws], list[float]],
    labelled: Labelled,
    draws: int,
    seed: int,
    scheduler: str | None,
) -> Floats:
    if draws < 1 or seed < 0:
        raise InputError("A null model needs at least 1 draw, and a seed of 0 or more.")
    step = -(-draws // _TASKS)
    tasks = [Draws(range(draws)[start : start + step], seed) for start in range(0, draws, step)]
    values: list[float] = []
    with progress.task("Drawing from the null model", draws) as advance:
        for some in run_tasks(model, labelled, tasks, scheduler):
            values += some
            advance(len(some))
    return np.array(values)


def shuffled_q(labelled: Labelled, draws: Draws) -> list[float]:
    network = labelled.network
    out, into = labelled.strengths
    tails, heads = network.tails.view(np.uint32), network.heads.view(np.uint32)
    codes = labelled.codes.astype(np.int64)  # NumPy shuffles 8-byte items fastest
    narrow = np.min_scalar_type(len(labelled.names))  # and narrow ones stay in the cache
    total = len(tails) if network.weights is None else network.weights.sum()
    values = []
    for generator in draws.generators():
        dealt = generator.permutation(codes)
        group_out = np.bincount(dealt, out)
        group_in = np.bincount(dealt, into) if network.directed else group_out
        inside = _inside(tails, heads, network.weights, dealt.astype(narrow)) / total
        values.append(inside - labelled.resolution * (group_out * group_in).sum())
    return values


def rewired_q(labelled: Labelled, draws: Draws) -> list[float]:
    network, codes = labelled.network, labelled.codes
    out, into = (np.bincount(codes, strengths) for strengths in labelled.strengths)
    values = []
    for generator in draws.generators():
        tails, heads = rewired(network.tails, network.heads, network.directed, generator)
        values.append(np.mean(codes[tails] == codes[heads]) - labelled.resolution * (out @ into))
    return values


@numba.njit(cache=True, nogil=True)
def _inside(
    tails: NDArray[np.uint32], heads: NDArray[np.uint32], weights: Floats | None, codes: Integers
) -> float:
    count, weight = 0, 0.0
    for edge in range(len(tails)):
        same = codes[tails[edge]] == codes[heads[edge]]
        if weights is None:
            count += same
        else:
            weight += same * weights[edge]
    return count + weight
