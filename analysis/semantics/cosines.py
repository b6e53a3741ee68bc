"""Compares interest vectors: pair by pair, and all pairs of a group through its centroid."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.semantics.lanes import (
    LANES,
    add_at_bits,
    aligned_zeros,
    count_overlaps,
    kernel,
    lowest_bit,
    move_lanes,
)
from twixonomy.analysis.semantics.profiles import Profiles
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged
from twixonomy.analysis.semantics.walk import Bits, Unsigned, Vectors, Walker

_TILE = 128  # words; the sums for their nodes fit in a core's own cache


class Comparer(Walker):
    """Every result has a column for each level from 0 to `max_level`."""

    def __init__(self, profiles: Profiles, max_level: int) -> None:
        super().__init__(profiles, max_level)
        self._node_count = len(profiles.parents.starts) - 1
        self._width = -(-self.level_count // LANES) * LANES
        self._weights = np.exp(-profiles.alpha * np.arange(self.level_count))  # w(d) / w(0)
        table = aligned_zeros(self._width // LANES * self.word_count, LANES, np.int64)
        self._table = table.reshape(-1, self.word_count, LANES)

    def pairs(self, vectors: Vectors, a: Integers, b: Integers) -> tuple[Floats, NDArray[np.int32]]:
        """Sem of each pair of rows, and how many nodes both have at exactly that level.

        This is quickest when pairs with the same `a` are adjacent.
        """
        sem = np.empty((len(a), self.level_count))
        shared = np.empty(sem.shape, np.int32)
        pairs = a.astype(np.int32, copy=False), b.astype(np.int32, copy=False)
        overlaps = np.zeros((self.level_count, len(self._table), LANES), np.int64)
        scales = self._scales(vectors)
        _compare(*vectors, *pairs, self._weights, scales, self._table, overlaps, sem, shared)
        return sem, shared

    def squared_sums(self, vectors: Vectors, groups: Ragged) -> Floats:
        """|the sum of its rows' unit vectors|^2 for each group. The sums also go to `centroid`."""
        # A node of level d adds w(d) / |vector up to k| to the sum for every k >= d.
        shares = np.triu(np.broadcast_to(self._weights[:, None], (self.level_count,) * 2))
        values = np.zeros((len(vectors.spans), self.level_count, self._width))
        values[:, :, : self.level_count] = shares * self._scales(vectors)[:, None, :]
        squares = np.zeros((len(groups.starts) - 1, self._width))
        tile = aligned_zeros(64 * _TILE, self._width, np.float64), np.zeros(_TILE, np.int64)
        cursors = np.empty((groups.lengths.max(initial=0), self.level_count), np.int64)
        _add_up(*vectors, *groups, values, cursors, *tile, self._total, squares)
        return squares[:, : self.level_count]

    def centroid(self) -> Floats:
        """The sum over all the groups that `squared_sums` has seen, with a row for each node."""
        return self._total[:, : self.level_count]

    @cached_property
    def _total(self) -> Floats:
        return aligned_zeros(self._node_count, self._width, np.float64)

    def _scales(self, vectors: Vectors) -> Floats:
        return np.asarray(1 / np.sqrt(np.cumsum(vectors.counts * self._weights**2, axis=1)))


@kernel
def _compare(
    spans: Bits,
    words: Unsigned,
    masks: Bits,
    first: NDArray[np.int32],
    second: NDArray[np.int32],
    weights: Floats,
    scales: Floats,
    table: Bits,
    overlaps: Any,
    sem: Floats,
    shared: NDArray[np.int32],
) -> None:
    """With a's vector laid out in `table`, one instruction tests an entry of b's at 8 levels."""
    for pair in range(len(first)):
        a, b = first[pair], second[pair]
        if pair == 0 or a != first[pair - 1]:
            _toggle(spans, words, masks, a, table)
        dot = 0.0
        for k in range(len(weights)):
            for part in range(len(table)):
                start, stop = spans[b, k, 0], spans[b, k, 1]
                count_overlaps(table[part], words, masks, start, stop, overlaps[k, part])
            shared[pair, k] = overlaps[k, k >> 3, k & 7]
            added = weights[k] * shared[pair, k]
            for d in range(k):
                added += weights[d] * (overlaps[k, d >> 3, d & 7] + overlaps[d, k >> 3, k & 7])
            dot += weights[k] * added
            sem[pair, k] = min(1.0, dot * scales[a, k] * scales[b, k])
        if pair + 1 == len(first) or a != first[pair + 1]:
            _toggle(spans, words, masks, a, table)


@kernel
def _toggle(spans: Bits, words: Unsigned, masks: Bits, user: int, table: Bits) -> None:
    for level in range(spans.shape[1]):
        for entry in range(spans[user, level, 0], spans[user, level, 1]):
            table[level >> 3, words[np.uint64(entry)], level & 7] ^= masks[np.uint64(entry)]


@kernel
def _add_up(
    spans: Bits,
    words: Unsigned,
    masks: Bits,
    starts: Bits,
    members: NDArray[np.int32],
    values: Floats,
    cursors: Bits,
    sums: Floats,
    touched: Bits,
    total: Floats,
    squares: Floats,
) -> None:
    """Entries are in the order of their words, so a group is summed a tile of words at a time."""
    _, levels, width = values.shape
    for group in range(len(squares)):
        for first in range(0, len(total) // 64 + 1, _TILE):
            for member in range(starts[group + 1] - starts[group]):
                user = members[starts[group] + member]
                for level in range(levels):
                    entry = cursors[member, level] if first else spans[user, level, 0]
                    stop, source = spans[user, level, 1], (user * levels + level) * width
                    while entry < stop and words[np.uint64(entry)] < first + _TILE:
                        word, mask = words[np.uint64(entry)] - first, masks[np.uint64(entry)]
                        touched[np.uint64(word)] |= mask
                        for lane in range(0, width, LANES):
                            add_at_bits(
                                sums, 64 * word * width + lane, width, mask, values, source + lane
                            )
                        entry += 1
                    cursors[member, level] = entry
            for word in range(_TILE):
                bits, touched[word] = touched[word], 0
                while bits:
                    node = 64 * word + lowest_bit(bits)
                    bits &= bits - 1
                    for lane in range(0, width, LANES):
                        at = node * width + lane
                        move_lanes(
                            sums, at, total, 64 * first * width + at, squares, group * width + lane
                        )
