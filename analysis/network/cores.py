"""The iterated K-core: take the innermost core, remove it, and repeat on the rest."""

import numba
import numpy as np
from scipy.sparse.csgraph import connected_components

from twixonomy.analysis.network.graph import Integers, Network


def iterated_cores(network: Network) -> tuple[Integers, Integers]:
    """For each node, the k of the core that it left with (0 for none), and its connected part.

    The network has no self-loops or parallel edges.
    """
    upper = network.matrix()
    adjacency = upper + upper.T
    starts = adjacency.indptr.astype(np.int64)
    degrees = np.diff(starts).astype(np.int32)
    k = _peel(
        starts, adjacency.indices.astype(np.int32, copy=False), degrees, degrees.max(initial=0)
    )
    within = network.with_edges(k[network.tails] == k[network.heads])
    return k, connected_components(within.matrix(), directed=False)[1]


@numba.njit(cache=True, nogil=True)
def _peel(starts: Integers, neighbours: Integers, bound: Integers, top: int) -> Integers:
    """What is left once a k-core is removed has no k-core, so each k is visited once, downwards.

    `bound` is an upper bound on each node's core number in what is left, and a node is looked at
    only when k comes down to it. If it then lacks k neighbours in the running, its bound falls to
    the h-index of its neighbours' bounds. So no round costs a pass over the whole graph.
    """
    size = len(bound)
    taken_at = np.zeros(size, np.int32)
    support = np.zeros(size, np.int32)
    failed = np.zeros(size, np.int32)
    running = np.zeros(size, np.int32)
    tally = np.zeros(top + 1, np.int32)
    first = np.zeros(top + 1, np.int32)  # a linked list of nodes, counted from 1, for each bound
    following = np.zeros(size, np.int32)
    for node in range(size):
        following[node], first[bound[node]] = first[bound[node]], node + 1

    for k in range(top, 0, -1):
        runners = failures = 0
        node = first[k] - 1
        while node >= 0:
            running[runners] = node
            runners += 1
            support[node] = 0
            for edge in range(starts[node], starts[node + 1]):
                support[node] += bound[neighbours[edge]] == k
            if support[node] < k:
                failed[failures] = node
                failures += 1
            node = following[node] - 1

        while failures:
            failures -= 1
            node = failed[failures]
            for value in range(k + 1):
                tally[value] = 0
            for edge in range(starts[node], starts[node + 1]):
                other = neighbours[edge]
                tally[bound[other]] += 1
                if bound[other] == k:
                    support[other] -= 1
                    if support[other] == k - 1:
                        failed[failures] = other
                        failures += 1
            index, at_least = k - 1, tally[k] + tally[k - 1]
            while at_least < index:
                index -= 1
                at_least += tally[index]
            bound[node] = index
            following[node], first[index] = first[index], node + 1

        for runner in range(runners):
            node = running[runner]
            if bound[node] == k:
                taken_at[node], bound[node] = k, 0
    return taken_at
