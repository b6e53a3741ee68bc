"""Two ways to redraw users' lists of pages so that they owe nothing to friendship."""

import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.semantics.lanes import kernel, prefetch
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.store.arrays import packed

ROUNDS = 12
_LENGTH_NOISE = 1.0
_LISTS_AHEAD = 6  # lists lie all over memory, so each is asked for before its turn
_BAND_USERS, _BAND_RATIO = 10, 1.1


def shuffled(pages: Ragged, random: np.random.Generator) -> Ragged:
    """Whole lists, dealt out afresh among users with lists of the same length.

    A band of fewer than ten users takes in the next lengths too, if they are within a tenth.
    """
    lengths = pages.lengths
    users = np.bincount(lengths)
    bounds, held = [0], 0
    for length in np.flatnonzero(users).tolist():
        if held >= _BAND_USERS or length > _BAND_RATIO * bounds[-1]:
            bounds.append(length)
            held = 0
        held += users[length]
    bands = np.searchsorted(bounds, lengths, "right")
    givers = np.empty(len(bands), np.int64)
    givers[np.argsort(bands, kind="stable")] = np.argsort(bands + random.random(len(bands)) / 2)
    return pages.take(givers)


def rewired(pages: Ragged, random: np.random.Generator, rounds: int = ROUNDS) -> Ragged:
    """The lists after `rounds` global Curveball trades (Carstens, Berger and Strona, 2018).

    Each user keeps their number of pages, and each page its audience. In a round, users pair
    up, and each pair deals out afresh the pages that only one of them follows. A long list barely
    changes in a trade with a short one, so partners are neighbours in the order of log(length) +
    noise. Lengths never change, so a round is as likely as its reverse, and the chain tends to
    the uniform distribution.
    """
    lengths = pages.lengths
    users = np.flatnonzero(lengths)
    sizes = np.log(lengths[users], dtype=np.float32)
    bounds = np.stack([pages.starts[users], lengths[users]], axis=1)
    items = pages.items.view(np.uint32).copy()
    is_held = np.zeros(items.max(initial=0) + 1, np.uint8)
    pool = np.empty(2 * lengths.max(initial=0) + 1, np.uint32)
    for _ in range(rounds):
        noise = random.standard_normal(len(users), np.float32)
        order = _rising(sizes + _LENGTH_NOISE * noise)
        if len(order) % 2:
            order = np.delete(order, random.integers(len(order)))
        _trade(bounds.take(order, axis=0), items, is_held, pool, np.uint64(random.integers(2**63)))
    return Ragged(pages.starts, items.view(np.int32))


def _rising(values: NDArray[np.float32]) -> Integers:
    """A stable `argsort`, through NumPy's sort of integers, which is ten times faster."""
    bits = values.view(np.int32)
    keys = packed(bits ^ (bits >> 31 & 0x7FFFFFFF), np.arange(len(values)))
    keys.sort()
    return keys.astype(np.int32)


@kernel
def _trade(
    bounds: NDArray[np.int64],
    items: NDArray[np.uint32],
    is_held: NDArray[np.uint8],
    pool: NDArray[np.uint32],
    state: np.uint64,
) -> None:
    for pair in range(0, len(bounds), 2):
        for start, length in bounds[pair + _LISTS_AHEAD : pair + _LISTS_AHEAD + 2]:
            for line in range(start, start + min(length, 64) + 15, 16):
                prefetch(items, line)
        a = items[bounds[pair, 0] : bounds[pair, 0] + bounds[pair, 1]]
        b = items[bounds[pair + 1, 0] : bounds[pair + 1, 0] + bounds[pair + 1, 1]]
        # Common pages move to the front of both lists, and the others to the pool.
        for page in a:
            is_held[page] = 1
        common = size = 0
        for page in b:
            pool[np.uint64(size)] = b[np.uint64(common)] = page
            common += is_held[page]
            size += 1 - is_held[page]
            is_held[page] = 0
        for page in a:
            pool[np.uint64(size)] = page
            size += is_held[page]
            is_held[page] = 0
        for i in range(common):
            a[i] = b[i]
        short, long = (a[common:], b[common:]) if len(a) < len(b) else (b[common:], a[common:])
        for i in range(len(short)):
            state += np.uint64(0x9E3779B97F4A7C15)  # SplitMix64
            bits = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
            bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
            pick = (bits >> np.uint64(24)) * np.uint64(size) >> np.uint64(40)
            size -= 1
            short[i], pool[pick] = pool[pick], pool[np.uint64(size)]
        for i in range(size):
            long[i] = pool[i]
