"""Q under two null models: shuffled labels, and rewired edges."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.network.graph import Floats, Integers, packed
from twixonomy.analysis.network.labels import Labelled
from twixonomy.store import progress
from twixonomy.store.errors import InputError

_SWEEPS = 10  # each tries as many swaps as there are edges
_SWAPS_PER_CALL = 1 << 20
_FREE = -1


def shuffled_q(labelled: Labelled, resolution: float, draws: int, seed: int) -> Floats:
    network = labelled.network
    out, into = network.strengths()
    tails, heads = network.tails.view(np.uint32), network.heads.view(np.uint32)
    codes = labelled.codes.astype(np.int64)  # NumPy shuffles 8-byte items fastest
    narrow = np.min_scalar_type(len(labelled.names))  # and narrow ones stay in the cache
    total = len(tails) if network.weights is None else network.weights.sum()

    def draw(generator: np.random.Generator) -> float:
        dealt = generator.permutation(codes)
        group_out = np.bincount(dealt, out)
        group_in = np.bincount(dealt, into) if network.directed else group_out
        inside = _inside(tails, heads, network.weights, dealt.astype(narrow)) / total
        return float(inside - resolution * (group_out * group_in).sum())

    return _drawn("Shuffling labels", draw, draws, seed)


def rewired_q(labelled: Labelled, resolution: float, draws: int, seed: int) -> Floats:
    network, codes = labelled.network, labelled.codes
    if network.weights is not None:
        raise InputError("Rewiring keeps degrees, not weights. Leave out the weights, or shuffle.")
    out, into = (np.bincount(codes, strengths) for strengths in network.strengths())

    def draw(generator: np.random.Generator) -> float:
        tails, heads = rewired(network.tails, network.heads, network.directed, generator)
        return float(np.mean(codes[tails] == codes[heads]) - resolution * (out @ into))

    return _drawn("Rewiring edges", draw, draws, seed)


def rewired(
    tails: Integers, heads: Integers, directed: bool, generator: np.random.Generator
) -> tuple[Integers, Integers]:
    """The edges after many swaps a-b, c-d to a-d, c-b that make no loop and no parallel edge."""
    tails, heads, count = tails.copy(), heads.copy(), len(tails)
    table = np.full(1 << (3 * count).bit_length(), _FREE)
    _add_all(table, packed(tails, heads))
    for start in range(0, _SWEEPS * count, _SWAPS_PER_CALL):
        swaps = min(_SWAPS_PER_CALL, _SWEEPS * count - start)
        _swap(tails, heads, directed, table, generator.integers(2 * count, size=(swaps, 2)))
    return tails, heads


def _drawn(
    description: str, draw: Callable[[np.random.Generator], float], draws: int, seed: int
) -> Floats:
    """Each draw has a generator of its own, so the number of threads does not show."""
    if draws < 1 or seed < 0:
        raise InputError("A null model needs at least 1 draw, and a seed of 0 or more.")
    values = np.empty(draws)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        with progress.task(description, draws) as advance:
            drawn = pool.map(lambda index: draw(np.random.default_rng([seed, index])), range(draws))
            for index, value in enumerate(drawn):
                values[index] = value
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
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


# The edges present are kept in a hash table with linear probing, whose length is a power of two.


@numba.njit(cache=True, nogil=True)
def _home(table: Integers, key: int) -> int:
    mixed = (key ^ (key >> 29)) * 0x2545F4914F6CDD1D
    return (mixed ^ (mixed >> 32)) & (len(table) - 1)


@numba.njit(cache=True, nogil=True)
def _slot(table: Integers, key: int, wanted: int) -> int:
    """The first slot on the key's probe path that holds `wanted` or is free."""
    slot = _home(table, key)
    while table[slot] != wanted and table[slot] != _FREE:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@numba.njit(cache=True, nogil=True)
def _add_all(table: Integers, keys: Integers) -> None:
    for key in keys:
        table[_slot(table, key, np.int64(_FREE))] = key


@numba.njit(cache=True, nogil=True)
def _exchange(table: Integers, old: int, new: int) -> None:
    mask = len(table) - 1
    hole = _slot(table, old, old)
    slot = (hole + 1) & mask
    while table[slot] != _FREE:  # move back each later key whose path crosses the hole
        if (slot - _home(table, table[slot])) & mask >= (slot - hole) & mask:
            table[hole], hole = table[slot], slot
        slot = (slot + 1) & mask
    table[hole] = _FREE
    table[_slot(table, new, new)] = new


@numba.njit(cache=True, nogil=True)
def _key(tail: int, head: int, directed: bool) -> int:
    return tail << 32 | head if directed or tail < head else head << 32 | tail


@numba.njit(cache=True, nogil=True)
def _swap(
    tails: Integers, heads: Integers, directed: bool, table: Integers, picks: Integers
) -> None:
    for pick in range(len(picks)):
        one, other = picks[pick, 0] >> 1, picks[pick, 1] >> 1
        a, b, c, d = tails[one], heads[one], tails[other], heads[other]
        if not directed and picks[pick, 1] & 1:
            c, d = d, c
        first, second = _key(a, d, directed), _key(c, b, directed)
        if a == d or c == b or first == second:
            continue
        if table[_slot(table, first, first)] == table[_slot(table, second, second)] == _FREE:
            _exchange(table, _key(a, b, directed), first)
            _exchange(table, _key(c, d, directed), second)
            heads[one], tails[other], heads[other] = d, c, b
