"""A seeded category hierarchy with pages, in the shape of English Wikipedia's.

Categories stand in tiers, each at a place on a circle of topics. A category's parents are a tier
or more above it, mostly near its own place, and a few of them gather most of the children. Planted
back edges make a category the child of one of its own descendants.

At scale 1 there are 2 million categories and 5 million edges, 3,000 of them planted, which tie
about 30,000 categories into one strongly connected part. Someone who follows 20 to 100 pages
reaches 10,000 to 30,000 nodes within 7 levels.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from twixonomy.analysis.taxonomy.digraph import Digraph, Integers

ROOT = "Main topic classifications"

_TOP_CATEGORIES = 40
_TIERS = 16
_FAR = 0.12  # the share of further parents that belong to another topic
_SCATTER = 104_729  # a prime, to spread the popular parents around the circle
_TANGLED = 0.4  # back edges lead to the highest categories, this share of them all


class Hierarchy(NamedTuple):
    root: str
    category_parents: pd.DataFrame  # child, parent; the planted edges too
    page_categories: pd.DataFrame  # page, category
    planted: pd.DataFrame  # child, parent
    pages: "pd.Series[str]"  # the titles

    def save(self, folder: Path) -> Path:
        """Write the tables as a folder that `twixonomy load wikipedia` reads."""
        folder.mkdir(parents=True, exist_ok=True)
        self.category_parents.to_parquet(folder / "category_parents.parquet", index=False)
        self.page_categories.to_parquet(folder / "page_categories.parquet", index=False)
        return folder


def generate(scale: float = 1.0, pages: int | None = None, seed: int = 0) -> Hierarchy:
    """A hierarchy of 2 million categories times `scale`, and by default a tenth as many pages."""
    rng = np.random.default_rng(seed)
    categories = max(round(2_000_000 * scale), 1000)
    pages = categories // 10 if pages is None else pages
    starts = _tier_starts(categories)
    sizes = np.diff(starts)

    def parents_of(tier: Integers, place: NDArray[np.float64], count: Integers) -> Digraph:
        member = np.repeat(np.arange(len(tier)), count)
        above = np.maximum(tier[member] - rng.geometric(0.6, len(member)), tier[member] > 1)
        is_far = (np.diff(member, prepend=-1) == 0) & (rng.random(len(member)) < _FAR)
        near = place[member] * sizes[above] + rng.normal(0, 5, len(member))
        # Far parents follow Zipf's law, as "Living people" and "1981 births" do.
        far = np.floor(sizes[above] ** rng.random(len(member))) * _SCATTER
        spot = np.where(is_far, far, near).astype(np.int64) % sizes[above]
        # Rounding to a multiple of a power of two leaves most categories childless.
        rounding = np.minimum(rng.geometric(0.5, len(member)), np.log2(sizes[above]) // 2)
        spot -= spot % 2 ** np.where(above > 2, rounding, 0).astype(np.int64)
        return _distinct(Digraph(max(categories, pages), member, starts[above] + spot))

    tier = np.repeat(np.arange(len(sizes)), sizes)
    place = (np.arange(categories) - starts[tier]) / sizes[tier]
    dag = parents_of(tier, place, (tier > 0) * (1 + rng.poisson(1.62, categories)))
    planted = back_edges(dag, round(categories * 0.0015), rng, round(categories * _TANGLED))
    page_tier = np.full(pages, len(sizes))
    filed = parents_of(page_tier, rng.random(pages), 1 + rng.poisson(5, pages))

    # Neither titles nor the order of the rows give the tiers away.
    category_titles = _titles("Topic", rng.permutation(categories))
    category_titles[0] = ROOT
    page_titles = _titles("Page", np.arange(pages))

    def table(graph: Digraph, below: "pd.Series[str]", *columns: str) -> pd.DataFrame:
        ends = below.array.take(graph.child), category_titles.array.take(graph.parent)
        return pd.DataFrame(dict(zip(columns, ends, strict=True)))

    edges = Digraph(categories, *np.hstack([dag.ends, planted.ends]))
    return Hierarchy(
        ROOT,
        table(edges.only(rng.permutation(len(edges.child))), category_titles, "child", "parent"),
        table(filed, page_titles, "page", "category"),
        table(planted, category_titles, "child", "parent"),
        page_titles,
    )


def back_edges(dag: Digraph, count: int, rng: np.random.Generator, among: int) -> Digraph:
    """`count` edges, each to a node below `among` from where a walk of 1 to 8 steps up ends.

    A walk stops short of a node that has no parent, so a root gets none.
    """
    parents = dag.matrix()
    degree = np.diff(parents.indptr)
    start = end = rng.choice(np.flatnonzero(degree[:among]), 4 * count)
    steps = rng.integers(1, 9, len(start))
    for step in range(8):
        above = parents.indices[parents.indptr[end] + rng.integers(degree[end])]
        end = np.where((step < steps) & (degree[above] > 0), above, end)
    edges = _distinct(Digraph(dag.size, end, start).only(end != start))
    return edges.only(rng.choice(len(edges.child), count, replace=False))


def _tier_starts(categories: int) -> Integers:
    """The first category of each tier. Tiers grow quickly near the root, then level off."""
    growth = np.sin(np.linspace(0, np.pi / 2, _TIERS))
    sizes = _TOP_CATEGORIES * (categories / 5 / _TOP_CATEGORIES) ** growth
    sizes[1:] *= (categories - 1 - _TOP_CATEGORIES) / sizes[1:].sum()
    return np.append([0, 1], 1 + sizes.cumsum().round()).astype(np.int64)


def _distinct(graph: Digraph) -> Digraph:
    keys = np.unique(graph.child * graph.size + graph.parent)
    return Digraph(graph.size, *np.divmod(keys, graph.size))


def _titles(word: str, numbers: Integers) -> "pd.Series[str]":
    joined = pc.binary_join_element_wise(word, pc.cast(pa.array(numbers), pa.string()), " ")
    return pd.Series(joined, dtype="str")
