"""Chooses the edges to cut so that a hierarchy has no cycle: those most likely to be wrong."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from twixonomy.analysis.tables import two_columns
from twixonomy.analysis.taxonomy.acyclic import closing_edges
from twixonomy.analysis.taxonomy.digraph import UNREACHED, Digraph, Integers, Mask, depths
from twixonomy.analysis.taxonomy.heights import Floats, downward_chances
from twixonomy.store.errors import InputError, NotFoundError

_CERTAIN = 12.0  # log odds


def feedback_edges(
    category_parents: pd.DataFrame,
    root: object = None,
    *,
    excluded: Iterable[object] = (),
    keep: Iterable[tuple[object, object]] = (),
) -> pd.DataFrame:
    """The rows of a (child, parent) table to cut, so that no cycle is left.

    Every cut is needed: putting any one back closes a cycle. Every category that has a way to
    `root` keeps one, and one that avoids the `excluded` categories if it had that. The (child,
    parent) pairs in `keep` are never cut, whatever that costs. The order of the rows plays no
    part, and names only settle ties.

    Each category gets a height from its edges and its depth below the root. Edges are then taken
    in order of their chance of pointing downward, and each that closes a cycle is cut.

    >>> rows = [("Jazz", "Music"), ("Music", "Arts"), ("Music", "Jazz")]
    >>> feedback_edges(pd.DataFrame(rows, columns=["child", "parent"]), root="Arts")
       child parent
    2  Music   Jazz
    """
    names, graph, edge_of_row = _numbered(category_parents)
    if root is not None and root not in names:
        raise NotFoundError(f"The root {root!r} is not in the table of categories and parents.")
    pins = np.array([names.get_indexer(pd.Index(pair)) for pair in keep], int).reshape(-1, 2)
    pinned = graph.has(Digraph(graph.size, *pins[(pins >= 0).all(axis=1)].T))
    if (stuck := graph.child[pinned][graph.only(pinned).on_cycle()]).size:
        raise InputError(
            f"The edges pinned as keep form a cycle through {names[stuck[0]]!r}. Unpin one of them."
        )
    top = None if root is None else int(names.get_indexer(pd.Index([root]))[0])
    cut = _choose(graph, top, names.isin(list(excluded)), pinned)
    return category_parents[cut[edge_of_row]]


def _numbered(table: pd.DataFrame) -> tuple[pd.Index, Digraph, Integers]:
    """The names, the distinct edges, and the edge that each row is. Both are sorted by name."""
    ends = pd.concat(two_columns(table, "category_parents", "child, parent"))
    if ends.isna().any():
        raise InputError("Give a DataFrame whose first columns are child and parent, with no gaps.")
    codes, names = pd.factorize(ends, sort=True)
    keys = codes[: len(table)] * len(names) + codes[len(table) :]
    edges, edge_of_row = np.unique(keys, return_inverse=True)
    return pd.Index(names), Digraph(len(names), *np.divmod(edges, len(names))), edge_of_row


def _choose(graph: Digraph, root: int | None, excluded: Mask, pinned: Mask) -> Mask:
    cut = graph.child == graph.parent
    cyclic = graph.on_cycle() & ~cut
    if not cyclic.any():
        return np.asarray(cut)
    nodes, ends = np.unique([graph.child[cyclic], graph.parent[cyclic]], return_inverse=True)
    tangle = Digraph(len(nodes), *ends)

    doubt = np.exp(-_penalties(graph, root, excluded, pinned)[cyclic])
    suspicion = np.zeros(len(cut))
    suspicion[cyclic], height = downward_chances(tangle, doubt)
    suspicion = suspicion.round(9)  # so that rounding errors do not settle ties

    needed = _ways_to_root(graph, root, excluded, pinned, suspicion)
    turns = np.lexsort((suspicion[cyclic], ~needed[cyclic], ~pinned[cyclic]))
    cut[np.flatnonzero(cyclic)[turns]] = closing_edges(tangle.only(turns), np.argsort(height))
    return np.asarray(cut)


def _penalties(graph: Digraph, root: int | None, excluded: Mask, pinned: Mask) -> Floats:
    """The log odds against each edge pointing downward, from what is known at its two ends."""
    # A category needs a parent, so its only edge is seldom wrong, and one of several more often.
    penalty = 5 - 1.5 * np.log(np.bincount(graph.child)[graph.child].clip(max=4))
    if root is not None:
        depth = depths(graph, root, excluded)
        rise = depth[graph.child] - depth[graph.parent]
        penalty += rise * graph.inside(depth != UNREACHED)
    return np.where(pinned, _CERTAIN, penalty.clip(0.2, _CERTAIN))


def _ways_to_root(
    graph: Digraph, root: int | None, excluded: Mask, pinned: Mask, suspicion: Floats
) -> Mask:
    """The first edge of each category's least suspect way to the root."""
    if root is None:
        return np.zeros(len(pinned), bool)

    def first_edges(cost: Floats) -> Mask:
        matrix = graph.reversed().matrix(cost)
        _, next_up = csgraph.dijkstra(matrix, indices=root, return_predecessors=True)
        return np.asarray(next_up[graph.child] == graph.parent)

    cost = suspicion + 1e-6
    detour = cost.sum()  # dearer than any way that has no such step
    cost += detour * ~graph.inside(~excluded)
    needed = first_edges(cost)
    # Ways that close a cycle with a pinned edge are led around that edge's child, if they can be.
    both = np.flatnonzero(needed | pinned)
    clashes = both[graph.only(both).on_cycle() & pinned[both]]
    if clashes.size:
        needed = first_edges(cost + cost.sum() * np.isin(graph.parent, graph.child[clashes]))
    return needed
