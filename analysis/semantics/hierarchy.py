"""Pages and categories as numbered nodes, and the levels above a set of pages."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.analysis.semantics.profiles import MAX_LEVEL
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged

Positions = tuple[Integers, Integers]


class Hierarchy(NamedTuple):
    """Nodes below `page_count` are pages, the rest categories. `parents` has a row for each."""

    titles: pd.Index
    page_count: int
    parents: Ragged

    @classmethod
    def of_columns(cls, titles: pd.Index, page_count: Integers, *parents: Any) -> "Hierarchy":
        return cls(titles, page_count.item(), Ragged(*parents))

    def columns(self) -> tuple[Any, ...]:
        """As plain arrays, for `recalled`."""
        return self.titles, np.array([self.page_count]), *self.parents

    def layers(self, pages: Integers, max_level: int | None = None) -> list[Integers]:
        """The nodes at level 0, 1, ... above `pages`, by the shortest path. Cycles do no harm."""
        stop = None if max_level is None else max_level + 1
        return list(islice(self._climb(pages), stop))

    def levels(self, pages: Integers, max_level: int | None = None) -> NDArray[np.int32]:
        """Each node's level above `pages`, or -1."""
        levels = np.full(len(self.titles), -1, np.int32)
        for level, layer in enumerate(self.layers(pages, max_level)):
            levels[layer] = level
        return levels

    def describe(self, nodes: Integers) -> pd.DataFrame:
        """The title and kind ("page" or "category") of each node."""
        kinds = pd.Index(["category", "page"]).take((nodes < self.page_count).astype(int))
        return pd.DataFrame({"title": self.titles.take(nodes), "kind": kinds})

    def _climb(self, layer: Integers) -> Iterator[Integers]:
        is_new = np.ones(len(self.titles), bool)
        while len(layer := pd.unique(layer[is_new[layer]])):
            is_new[layer] = False
            yield layer
            layer = self.parents.take(layer).items


def numbered(
    pages: pd.Index,
    audiences: Integers,
    categories: pd.Index,
    page_categories: Positions,
    category_parents: Positions,
) -> tuple[Hierarchy, Integers]:
    """Number the followed pages and their ancestors. Also gives each node's former position.

    `pages` and `categories` are sorted titles, so the numbers depend on the data alone. Pages come
    first. Nodes are grouped by how many users reach them, and then stand as a search from the
    popular pages meets them. A user's nodes thus share the 64-bit words that the kernels work on.
    """
    first = len(pages)
    children = np.concatenate([page_categories[0], category_parents[0] + first])
    parents = np.concatenate([page_categories[1], category_parents[1]]) + first
    titles = pages.append(categories)
    whole = Hierarchy(titles, first, Ragged.of_pairs(children, parents, len(titles)))
    popular = np.argsort(-audiences, kind="stable")
    former = np.concatenate([popular[:0], *whole.layers(popular)])
    bands = np.log2(_traffic(whole.parents, audiences)[former[first:]] + 1e-9) // 2
    former[first:] = former[first:][np.argsort(-bands.astype(np.int8), kind="stable")]
    number = np.empty(len(titles), np.int32)
    number[former] = np.arange(len(former))
    above = whole.parents.take(former)
    return Hierarchy(titles.take(former), first, Ragged(above.starts, number[above.items])), former


def _traffic(parents: Ragged, audiences: Integers) -> Floats:
    """A rough measure of how many users reach each node: the paths to it, capped at each step."""
    children, nodes = parents.owners, len(parents.starts) - 1
    total = flow = np.pad(audiences, (0, nodes - len(audiences))) / audiences.max(initial=1)
    for _ in range(MAX_LEVEL):
        flow = np.minimum(np.bincount(parents.items, flow[children], nodes), 1.0)
        total = total + flow
    return np.asarray(total)
