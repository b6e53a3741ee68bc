"""Spreads the weight of followed pages up the hierarchy, and scores the categories it reaches."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from twixonomy.analysis.semantics.hierarchy import Hierarchy
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged

LEVELS = 4  # further up, Wikipedia's categories drift from the subject
DECAY = 0.8  # a parent outranks its best child once it gathers a quarter more

_DATELINE = r"^Living people$|\b(?:births|deaths)$|establish(?:ments|ed) in\b|^(?:Year|Date) of "
_CONTAINER = r" by [a-z]"  # "Singers by nationality", but not "Albums by Prince"


class Ladder(NamedTuple):
    """`step[i, j]` is the part of node i's weight that passes to its parent j."""

    step: sparse.csr_array
    height: int

    def spread(self, weights: Floats) -> Floats:
        """The sum of what 1 to `height` steps from these weights bring to each node."""
        total = np.zeros(len(weights))
        for _ in range(self.height):
            weights = weights @ self.step
            total += weights
        return total

    def reversed(self) -> "Ladder":
        return Ladder(self.step.T, self.height)


def is_dateline(titles: pd.Index) -> NDArray[np.bool_]:
    """Which categories, such as "1981 births", only say when something began or ended."""
    return np.asarray(titles.str.contains(_DATELINE))


def is_container(titles: pd.Index) -> NDArray[np.bool_]:
    """Which categories only sort others. Weight passes through them, but they name no interest."""
    return np.asarray(titles.str.contains(_CONTAINER))


def decaying(hierarchy: Hierarchy) -> Ladder:
    """A page gives its weight to each of its categories. A category divides its own among its
    parents, times `DECAY`, so a side issue that one branch leads to gets little."""
    parents = _topical_parents(hierarchy)
    is_page = parents.owners < hierarchy.page_count
    parts = np.where(is_page, 1.0, DECAY / parents.lengths[parents.owners])
    return Ladder(_step(parents, parts), LEVELS)


def activating(hierarchy: Hierarchy, depths: Integers) -> Ladder:
    """Spreading activation, after Kapanipathi, Jain, Venkataramani and Sheth (ESWC 2014).

    A_parent += A_child / log10(n), along the edges that lead nearer the top. n is the number of
    categories one deeper than the parent, at least 10: it offsets the hierarchy's wide middle.
    """
    parents = _topical_parents(hierarchy)
    is_page = parents.owners < hierarchy.page_count
    parents = parents.where(is_page | (depths[parents.items] < depths[parents.owners]))
    widths = np.bincount(depths, minlength=depths.max(initial=0) + 2)
    parts = 1 / np.log10(np.maximum(widths[depths[parents.items] + 1], 10))
    return Ladder(_step(parents, parts), int(depths.max(initial=1)))


def surprise(seen: Floats, expected: Floats, page_weight: float) -> Floats:
    """O ln(O / E) - (O - E) where O > E: the Poisson deviance, halved.

    E gets half a page more, so that one rare page does not make an interest. A millionth of O is
    added to the result, so that weight decides where nothing stands out.
    """
    expected = expected + page_weight / 2
    ratio: Floats = np.maximum(seen / expected, 1.0)
    return expected * (ratio * np.log(ratio) - ratio + 1) + seen * 1e-6


def _step(parents: Ragged, parts: Floats) -> sparse.csr_array:
    size = len(parents.starts) - 1
    return sparse.csr_array((parts, parents.items, parents.starts), shape=(size, size))


def _topical_parents(hierarchy: Hierarchy) -> Ragged:
    return hierarchy.parents.where(~is_dateline(hierarchy.titles)[hierarchy.parents.items])
