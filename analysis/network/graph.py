"""A network as arrays, which is the form that all the mathematics here works on."""

from __future__ import annotations

from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from twixonomy.analysis.tables import edge_ends
from twixonomy.store.arrays import Integers as Integers
from twixonomy.store.arrays import distinct, packed, unpacked
from twixonomy.store.errors import InputError, NotFoundError

if TYPE_CHECKING:
    import networkx as nx

Floats = NDArray[np.float64]
GraphOrEdges: TypeAlias = "nx.Graph[Any] | pd.DataFrame"


@dataclass(frozen=True)
class Network:
    """Nodes in sorted order, and sorted edges as positions in `nodes`, so that the order of the
    input never shows in a result. An undirected edge has tail <= head."""

    nodes: pd.Index[Any]
    tails: Integers
    heads: Integers
    weights: Floats | None = None
    directed: bool = False

    @classmethod
    def of(
        cls, graph: GraphOrEdges, *, directed: bool | None = None, weight: str | None = None
    ) -> Network:
        """From a networkx graph, or a table whose first two columns are the ends of the edges.

        An edge given twice counts once, or with the sum of its weights, except in a multigraph.
        A table is undirected unless `directed` is true.
        """
        if isinstance(graph, pd.DataFrame):
            network = cls(*_read_table(graph, weight), directed=bool(directed))
            return network._sorted(keep_repeats=False)
        if not hasattr(graph, "is_multigraph"):
            raise InputError(f"Give a networkx graph or a DataFrame, not a {type(graph).__name__}.")
        if directed and not graph.is_directed():
            raise InputError("This graph's edges have no direction. Leave out `directed`.")
        directed = graph.is_directed() if directed is None else directed
        return cls(*_read_graph(graph, weight), directed)._sorted(graph.is_multigraph())

    def degrees(self) -> Integers:
        """The number of edge ends at each node."""
        size = len(self.nodes)
        return np.bincount(self.tails, minlength=size) + np.bincount(self.heads, minlength=size)

    def strengths(self) -> tuple[Floats, Floats]:
        """Each node's share of the edges' tails, and of their heads; of all ends if undirected."""
        out = np.bincount(self.tails, self.weights, len(self.nodes))
        into = np.bincount(self.heads, self.weights, len(self.nodes))
        if not self.directed:
            out = into = out + into
        return out / out.sum(), into / into.sum()

    def matrix(self) -> sparse.csr_array:
        """A 1 at (tail, head) for each edge."""
        size = len(self.nodes)
        starts = np.searchsorted(self.tails, np.arange(size + 1, dtype=self.tails.dtype))
        starts = starts.astype(sparse.get_index_dtype(maxval=len(self.tails)))
        ones = np.ones(len(self.tails), np.int8)
        return sparse.csr_array((ones, self.heads, starts), shape=(size, size))

    def with_edges(self, kept: NDArray[np.bool_] | Integers) -> Network:
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, tails=self.tails[kept], heads=self.heads[kept], weights=weights)

    def among(self, chosen: NDArray[np.bool_]) -> tuple[Network, Integers]:
        """The edges among chosen nodes, with only the nodes at their ends; and their places."""
        inner = self if chosen.all() else self.with_edges(chosen[self.tails] & chosen[self.heads])
        used = inner.degrees() > 0
        if not used.all():
            new = np.cumsum(used, dtype=np.int32) - 1
            inner = replace(
                inner, nodes=self.nodes[used], tails=new[inner.tails], heads=new[inner.heads]
            )
        return inner, np.flatnonzero(used)

    def table(self, first: str, second: str) -> pd.DataFrame:
        """The edges as two categorical columns, which hold each node's name only once."""
        names = pd.CategoricalDtype(self.nodes)
        ends = {first: self.tails, second: self.heads}
        return pd.DataFrame(
            {key: pd.Categorical.from_codes(codes, dtype=names) for key, codes in ends.items()},
            copy=False,
        )

    def _sorted(self, keep_repeats: bool) -> Network:
        tails, heads, weights = self.tails, self.heads, self.weights
        if not self.directed and (tails > heads).any():
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        same_tail = tails[1:] == tails[:-1]
        if np.where(same_tail, heads[1:] > heads[:-1], tails[1:] > tails[:-1]).all():
            return replace(self, tails=tails, heads=heads)
        keys = packed(tails, heads)
        if weights is not None:
            keys, merged = np.unique(keys, return_inverse=True)
            weights = np.bincount(merged, weights).astype(np.float64)
        else:
            keys = np.sort(keys) if keep_repeats else distinct(keys)
        return Network(self.nodes, *unpacked(keys), weights, self.directed)


_Parts: TypeAlias = "tuple[pd.Index[Any], Integers, Integers, Floats | None]"


def _read_table(edges: pd.DataFrame, weight: str | None) -> _Parts:
    first, second = edge_ends(edges, weight)
    if weight is not None and weight not in edges:
        columns = ", ".join(map(str, edges.columns))
        raise NotFoundError(f"The edge table has no column {weight!r}. It has: {columns}.")
    if _share_sorted_categories(first, second):
        nodes, tails, heads = first.cat.categories, first.array.codes, second.array.codes
    else:
        ends = pd.concat([first, second])
        if isinstance(ends.dtype, pd.CategoricalDtype):
            ends = ends.astype(ends.cat.categories.dtype if ends.notna().all() else object)
        codes, nodes = ends.factorize(sort=True)
        tails, heads = np.split(codes, 2)
    if min(tails.min(initial=0), heads.min(initial=0)) < 0:
        row = edges.index[int(np.argmin(np.minimum(tails, heads)))]
        raise InputError(f"Row {row} of the edge table lacks an end. Drop such rows with dropna().")
    weights = None if weight is None else _weights(edges[weight], weight)
    return nodes, tails.astype(np.int32, copy=False), heads.astype(np.int32, copy=False), weights


def _share_sorted_categories(first: pd.Series[Any], second: pd.Series[Any]) -> bool:
    return (
        first.dtype.name == second.dtype.name == "category"
        and first.cat.categories.equals(second.cat.categories)
        and first.cat.categories.is_monotonic_increasing
    )


def _read_graph(graph: nx.Graph[Any], weight: str | None) -> _Parts:
    nodes = sorted(graph, key=lambda node: (0, node) if isinstance(node, Real) else (1, str(node)))
    position = {node: index for index, node in enumerate(nodes)}
    ends = np.fromiter((position[end] for edge in graph.edges() for end in edge), np.int32)
    weights = None
    if weight is not None:
        values = [attributes.get(weight) for _, _, attributes in graph.edges(data=True)]
        weights = _weights(pd.Series(values), weight)
    return pd.Index(nodes, tupleize_cols=False), ends[::2].copy(), ends[1::2].copy(), weights


def _weights(values: pd.Series[Any], name: str) -> Floats:
    weights = pd.to_numeric(values, errors="coerce").to_numpy(np.float64, na_value=np.nan)
    if bad := np.count_nonzero(~(np.isfinite(weights) & (weights >= 0))):
        raise InputError(
            f"The weight {name!r} is missing, negative or not a number on {bad:,} of "
            f"{len(weights):,} edges. Mend those, or leave out the weight."
        )
    return weights
