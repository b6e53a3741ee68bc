"""Rewires a network at random, keeping every node's degrees."""

import numba
import numpy as np

from twixonomy.analysis.network.graph import Integers
from twixonomy.store.arrays import packed

_SWEEPS = 10  # each tries as many swaps as there are edges
_SWAPS_PER_CALL = 1 << 20
_FREE = -1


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
        table[_slot(table, key, _FREE)] = key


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
