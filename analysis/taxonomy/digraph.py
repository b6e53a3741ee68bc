"""A directed graph as arrays. Nodes are 0 to size - 1, and each edge leads from child to parent."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse import csgraph

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

UNREACHED = -1


class Digraph(NamedTuple):
    size: int
    child: Integers
    parent: Integers

    @property
    def ends(self) -> tuple[Integers, Integers]:
        return self.child, self.parent

    def only(self, edges: Mask | Integers) -> "Digraph":
        """The same nodes, with some of the edges."""
        return Digraph(self.size, self.child[edges], self.parent[edges])

    def inside(self, nodes: Mask) -> Mask:
        """Which edges have both ends among `nodes`."""
        return nodes[self.child] & nodes[self.parent]

    def has(self, other: "Digraph") -> Mask:
        """Which edges are also edges of `other`."""
        keys = [graph.child * self.size + graph.parent for graph in (self, other)]
        return np.isin(keys[0], keys[1])

    def reversed(self) -> "Digraph":
        return Digraph(self.size, self.parent, self.child)

    def matrix(self, weights: ArrayLike = 1.0) -> sparse.csr_array:
        entries = np.broadcast_to(weights, len(self.child))
        return sparse.csr_array((entries, (self.child, self.parent)), shape=(self.size, self.size))

    def steps_from(self, sources: ArrayLike) -> Integers:
        """Each node's distance from the nearest source along the edges, or `UNREACHED`."""
        distance = csgraph.dijkstra(self.matrix(), indices=sources, unweighted=True, min_only=True)
        return np.where(np.isfinite(distance), distance, UNREACHED).astype(np.int64)

    def on_cycle(self) -> Mask:
        """Which edges lie on a cycle: those inside a strongly connected part."""
        _, part = csgraph.connected_components(self.matrix(), connection="strong")
        return np.asarray(part[self.child] == part[self.parent])


def depths(graph: Digraph, root: int | None, excluded: Mask) -> Integers:
    """Steps below the root through categories that are not excluded, or `UNREACHED`.

    With no root, the categories that have no usable parent are the top ones, at depth 1.
    """
    usable = graph.only(graph.inside(~excluded))
    if root is not None:
        return usable.reversed().steps_from([root])
    is_top = ~excluded & (np.bincount(usable.child, minlength=graph.size) == 0)
    steps = usable.reversed().steps_from(np.flatnonzero(is_top))
    return np.where(steps == UNREACHED, UNREACHED, steps + 1)
