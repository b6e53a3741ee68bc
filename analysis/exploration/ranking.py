"""Picks the few categories that say most about a group's pages, without repeating each other."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from twixonomy.analysis.exploration.spreading import Ladder, is_container, surprise
from twixonomy.analysis.semantics.hierarchy import Hierarchy
from twixonomy.analysis.semantics.ragged import Floats, Integers

_EXAMPLES = 3
_WEAKEST = 0.1  # of the first pick's score


class Interest(NamedTuple):
    category: str
    score: float
    share: float
    lift: float
    examples: list[str]


class Ranker:
    """Scores categories against a population, whose follows of each page are `audiences`."""

    def __init__(self, hierarchy: Hierarchy, audiences: Integers, ladder: Ladder) -> None:
        self.hierarchy, self.ladder = hierarchy, ladder
        self._usual = np.zeros(len(hierarchy.titles))  # the population's mix of pages
        self._usual[: len(audiences)] = audiences / max(audiences.sum(), 1)
        self._baseline = ladder.spread_one(self._usual)
        self._is_named = ~is_container(hierarchy.titles)
        self._alphabetical = hierarchy.titles.argsort().argsort()

    def leading(self, follows: sparse.csr_array) -> Integers:
        """The best category for each row of ones on pages, or -1."""
        seen = self.ladder.spread(follows)
        lengths = np.diff(seen.indptr)
        totals = np.repeat(np.diff(follows.indptr), lengths)
        scores = self._standing_out(seen.data, seen.indices, totals, 1.0)
        starts, reached = seen.indptr[:-1][lengths > 0], lengths > 0
        highest = np.maximum.reduceat(scores, starts)
        is_best = (scores == np.repeat(highest, lengths[reached])) & (scores > 0)
        count = len(self._alphabetical)
        keys = np.where(is_best, self._alphabetical[seen.indices] * count + seen.indices, count**2)
        first = np.minimum.reduceat(keys, starts)
        best = np.full(len(lengths), -1)
        best[reached] = np.where(first < count**2, first % count, -1)
        return best

    def summary(
        self, pages: Integers, follows: Integers, count: int, *, by_weight: bool = False
    ) -> list[Interest]:
        """The best `count` categories for distinct `pages`, followed so many times each."""
        return list(islice(self._picks(pages, follows, by_weight), count))

    def _standing_out(
        self, seen: Floats, nodes: Integers, total: float | Integers, page_weight: float
    ) -> Floats:
        # With half a page added to what is expected, one rare page does not make an interest.
        scores = surprise(seen, total * self._baseline[nodes] + page_weight / 2)
        return (scores * self._is_named[nodes]).astype(np.float32).astype(float)  # so ties are ties

    def _picks(self, pages: Integers, follows: Integers, by_weight: bool) -> Iterator[Interest]:
        if not len(pages):
            return
        above = self.hierarchy.layers(pages, self.ladder.height)
        nodes = np.concatenate(above)  # the pages come first
        up = Ladder(self.ladder.step[nodes][:, nodes], self.ladder.height)
        weights = np.zeros(len(nodes))
        weights[: len(pages)] = follows
        total, seen = weights.sum(), up.spread_one(weights)
        if by_weight:
            scores = seen * self._is_named[nodes]
        else:
            scores = self._standing_out(seen, nodes, total, weights @ weights / total)
        excess = weights - total * self._usual[nodes] * (not by_weight)
        alphabetical, unexplained, least = self._alphabetical[nodes], weights.copy(), 0.0
        while True:
            # A category counts only for the weight that no earlier pick stands for.
            new = up.spread_one(unexplained) / np.maximum(seen, 1e-300)
            left = (scores * new * (new > 0.5)).astype(np.float32)
            if left.max() <= least:
                return
            tied = np.flatnonzero(left == left.max())
            pick = tied[alphabetical[tied].argmin()]
            least = least or _WEAKEST * left[pick]
            chosen = (np.arange(len(nodes)) == pick).astype(float)
            below = up.reversed().spread_one(chosen)
            members = np.flatnonzero(below * weights)
            telling = (below * excess)[members].astype(np.float32)
            examples = members[np.lexsort((alphabetical[members], -telling))[:_EXAMPLES]]
            expected = total * self._baseline[nodes[pick]]
            yield Interest(
                self.hierarchy.titles[nodes[pick]],
                float(left[pick]),
                float(weights[members].sum() / total),
                float(seen[pick] / expected) if expected else np.inf,
                self.hierarchy.titles.take(nodes[examples]).tolist(),
            )
            if not by_weight:
                unexplained[members] = 0
            scores[(below > 0) | (up.spread_one(chosen) > 0)] = 0
