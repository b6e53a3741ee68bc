"""Picks the few categories that say most about a group's pages, without repeating each other."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from twixonomy.analysis.exploration.spreading import Ladder, is_container, surprise
from twixonomy.analysis.semantics.hierarchy import Hierarchy
from twixonomy.analysis.semantics.ragged import Integers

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
        self.titles, self.ladder = hierarchy.titles, ladder
        self.usual = np.zeros(len(self.titles))  # the population's mix of pages
        self.usual[: len(audiences)] = audiences / max(audiences.sum(), 1)
        self.baseline = ladder.spread(self.usual)
        self.is_named = ~is_container(self.titles)
        self.alphabetical = self.titles.argsort().argsort()

    def summary(self, follows: Integers, count: int, *, by_weight: bool = False) -> list[Interest]:
        """The best `count` categories for a group that follows page i `follows[i]` times."""
        return list(islice(self._picks(follows, by_weight), count)) if follows.any() else []

    def _picks(self, follows: Integers, by_weight: bool) -> Iterator[Interest]:
        weights = np.zeros(len(self.titles))
        weights[: len(follows)] = follows
        total, seen = weights.sum(), self.ladder.spread(weights)
        expected = total * self.baseline
        scores = seen if by_weight else surprise(seen, expected, (weights**2).sum() / total)
        scores = (scores * self.is_named).astype(np.float32)  # so that ties are ties
        least = _WEAKEST * scores.max()

        # From here on, only the candidates and the followed part below them matter.
        is_candidate = scores > least
        is_below = self.ladder.reversed().spread(is_candidate * 1.0) > 0
        nodes = np.flatnonzero(is_candidate | (is_below & (seen + weights > 0)))
        up = Ladder(self.ladder.step[nodes][:, nodes], self.ladder.height)
        weights, seen, expected, scores = (a[nodes] for a in (weights, seen, expected, scores))
        excess = weights - total * self.usual[nodes] * (not by_weight)
        alphabetical, unexplained = self.alphabetical[nodes], weights.copy()
        while True:
            # A category counts only for the weight that no earlier pick stands for.
            new = (up.spread(unexplained) / np.maximum(seen, 1e-300)).astype(np.float32)
            left = scores * new * (new > 0.5)
            if left.max(initial=0) <= least:
                return
            tied = np.flatnonzero(left == left.max())
            pick = tied[alphabetical[tied].argmin()]
            chosen = (np.arange(len(nodes)) == pick) * 1.0
            below = up.reversed().spread(chosen)
            pages = np.flatnonzero(below * weights)
            telling = (below * excess)[pages].astype(np.float32)
            examples = pages[np.lexsort((alphabetical[pages], -telling))[:_EXAMPLES]]
            yield Interest(
                self.titles[nodes[pick]],
                float(left[pick]),
                float(weights[pages].sum() / total),
                float(seen[pick] / expected[pick]) if expected[pick] else np.inf,
                self.titles.take(nodes[examples]).tolist(),
            )
            if not by_weight:
                unexplained[pages] = 0
            scores[chosen + below + up.spread(chosen) > 0] = 0
