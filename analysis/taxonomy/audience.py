"""Counts, for every node of an acyclic graph, the distinct users who follow a page below it.

Sums of the children's counts would count a user once for each path. So each node holds a bit for
each user of a block, and one sweep from the pages upward ORs a node's bits into its parents'.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from twixonomy.analysis.semantics.lanes import aligned_zeros, count_bits, kernel
from twixonomy.analysis.taxonomy.digraph import Digraph, Integers
from twixonomy.store.errors import StateError

_WORDS = 8  # a cache line
_BLOCK = 64 * _WORDS
_MAX_THREADS = 16  # each holds _WORDS words for every node


def audiences(graph: Digraph, users: Integers, pages: Integers) -> Integers:
    """The number of distinct users who reach each node, where `users[i]` follows `pages[i]`."""
    place = _places(graph)
    parents = Digraph(graph.size, place[graph.child], place[graph.parent]).matrix()
    starts, heads = parents.indptr.astype(np.int64), parents.indices.astype(np.int64)
    by_user = np.argsort(users, kind="stable")
    users, pages = users[by_user], place[pages[by_user]]
    rank = np.cumsum(np.diff(users, prepend=users[:1]) != 0)
    bounds = np.append(np.flatnonzero(np.diff(rank // _BLOCK, prepend=-1)), len(rank))
    threads = max(1, min(os.cpu_count() or 1, _MAX_THREADS, len(bounds) - 1))

    def count(thread: int) -> Integers:
        counts = np.zeros(graph.size, np.int64)
        bits, touched = aligned_zeros(graph.size, _WORDS, np.uint64), np.zeros(graph.size, bool)
        for block in range(thread, len(bounds) - 1, threads):
            rows = slice(bounds[block], bounds[block + 1])
            _sweep(starts, heads, rank[rows] % _BLOCK, pages[rows], bits, touched, counts)
        return counts

    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(count, range(threads)), np.zeros(graph.size, np.int64))[place]


def _places(graph: Digraph) -> Integers:
    """Each node's place in an order that puts children before their parents (Kahn's peeling)."""
    parents = graph.matrix()
    waiting = np.bincount(parents.indices, minlength=graph.size)
    place = np.empty(graph.size, np.int64)
    layer, placed = np.flatnonzero(waiting == 0), 0
    # Nodes without an edge go first, so that the others lie close together.
    layer = layer[np.argsort(np.diff(parents.indptr)[layer] > 0, kind="stable")]
    while layer.size:
        place[layer] = np.arange(placed, placed + layer.size)
        placed += layer.size
        above, edges = np.unique(parents[layer].indices, return_counts=True)
        waiting[above] -= edges
        layer = above[waiting[above] == 0]
    if placed < graph.size:
        raise StateError(
            "The categories have a cycle that was added by hand since they were broken. "
            "Run `twixonomy cycles restore`, then `twixonomy build`."
        )
    return place


@kernel
def _sweep(starts, heads, users, pages, bits, touched, counts) -> None:  # type: ignore[no-untyped-def]
    """Add one block of users to `counts`. `bits` and `touched` are clear before and after."""
    for row in range(len(users)):
        bits[pages[row], users[row] >> 6] |= np.uint64(1) << np.uint64(users[row] & 63)
        touched[pages[row]] = True
    own = np.empty(_WORDS, np.uint64)
    for node in range(len(touched)):
        if touched[node]:
            touched[node] = False
            total = 0
            for word in range(_WORDS):
                own[word] = bits[node, word]
                bits[node, word] = 0
                total += count_bits(own[word])
            counts[node] += total
            for edge in range(starts[node], starts[node + 1]):
                parent = heads[edge]
                touched[parent] = True
                for word in range(_WORDS):
                    bits[parent, word] |= own[word]
