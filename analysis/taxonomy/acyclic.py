"""Grows an acyclic graph edge by edge, keeping its nodes in topological order."""

import numpy as np

from twixonomy.analysis.semantics.lanes import kernel
from twixonomy.analysis.taxonomy.digraph import Digraph, Integers, Mask


def closing_edges(graph: Digraph, order: Integers) -> Mask:
    """Take the edges in turn, and refuse each that would close a cycle with those taken.

    `order` is a guess at the nodes from lowest to highest. It changes the time, not the result.
    The method is that of Marchetti-Spaccamela, Nanni and Rohnert.
    """
    refused = np.zeros(len(graph.child), bool)
    last_edge = np.full(graph.size, -1)
    _insert(graph.child, graph.parent, order.copy(), np.argsort(order), last_edge, refused)
    return refused


@kernel
def _insert(child, parent, order, place, last_edge, refused) -> None:  # type: ignore[no-untyped-def]
    earlier_edge = np.empty_like(child)  # with last_edge, a linked list of each node's edges
    seen_by = last_edge.copy()
    queue = np.empty_like(order)
    for edge in range(len(child)):
        low, high = place[parent[edge]], place[child[edge]]
        if low <= high:
            # The edge points against the order: look for the child among the parent's ancestors.
            queue[0] = parent[edge]
            seen_by[parent[edge]] = edge
            done, found = 0, 1
            while done < found and seen_by[child[edge]] != edge:
                step = last_edge[queue[done]]
                done += 1
                while step >= 0:
                    above = parent[step]
                    if place[above] <= high and seen_by[above] != edge:
                        seen_by[above] = edge
                        queue[found] = above
                        found += 1
                    step = earlier_edge[step]
            if seen_by[child[edge]] == edge:
                refused[edge] = True
                continue
            # Move the ancestors that were found above the child, in the order they had.
            moved = 0
            for position in range(low, high + 1):
                if seen_by[order[position]] == edge:
                    queue[moved] = order[position]
                    moved += 1
                else:
                    order[position - moved] = order[position]
            for index in range(moved):
                order[high + 1 - moved + index] = queue[index]
            for position in range(low, high + 1):
                place[order[position]] = position
        earlier_edge[edge] = last_edge[child[edge]]
        last_edge[child[edge]] = edge
