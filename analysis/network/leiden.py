"""Leiden's maximisation of modularity (Traag, Waltman and van Eck, 2019).

A move's gain in Q is compared as the whole number 2m * (edges to the community) - degree * (the
community's degree), so no rounding can make two moves undo each other for ever.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twixonomy.analysis.network.graph import Integers, Network

Unsigned = NDArray[np.unsignedinteger[Any]]  # numba need not check these for negative indices

_RUNS = 4096
_SMALLEST_GAIN = 1e-4  # in Q, for which another iteration is worth its time


def leiden(network: Network, seed: int) -> Unsigned:
    """Each node's community, which is connected. Every node must have an edge."""
    generator = np.random.default_rng(seed)
    upper = network.matrix()
    adjacency = (upper + upper.T).astype(sparse.get_index_dtype(maxval=2 * upper.nnz))
    labels, q, gain = np.arange(len(network.nodes), dtype=np.uint32), -1.0, 1.0
    while gain > _SMALLEST_GAIN:
        labels, new_q = _iteration(adjacency, labels, generator)
        q, gain = new_q, new_q - q
    return labels


def _iteration(
    adjacency: sparse.csr_array, labels: Unsigned, generator: np.random.Generator
) -> tuple[Unsigned, float]:
    """Move nodes, split each community into well-connected parts, make those the nodes; repeat."""
    merged_into: Unsigned = np.arange(len(labels), dtype=np.uint32)
    while True:
        size, degrees = len(labels), adjacency.sum(axis=1)
        starts, neighbours = adjacency.indptr.astype(np.uint64), adjacency.indices.astype(np.uint32)
        graph = starts, neighbours, adjacency.data, degrees
        total = degrees.sum()
        _move(*graph, total, labels, _order(size, generator))
        labels = _renumbered(labels)
        if labels.max() == size - 1:
            q = adjacency.trace() / total - np.square(degrees / total).sum()
            return labels[merged_into], q
        parts = _renumbered(_refine(*graph, total, labels, _order(size, generator)))
        ones = np.ones(size, adjacency.dtype)
        merge = sparse.csr_array((ones, parts.view(np.int32), np.arange(size + 1, dtype=np.int32)))
        adjacency = merge.T.tocsr() @ adjacency @ merge
        part_labels = np.empty(adjacency.shape[0], np.uint32)
        part_labels[parts] = labels
        labels, merged_into = part_labels, parts[merged_into]


def _renumbered(labels: Unsigned) -> Unsigned:
    return (np.cumsum(np.bincount(labels) > 0, dtype=np.uint32) - 1)[labels]


def _order(size: int, generator: np.random.Generator) -> Unsigned:
    """The nodes at random; in a large network, runs of them, whose edges lie together in memory."""
    run = 1 + size // _RUNS
    order = (generator.permutation(size // run + 1)[:, None] * run + np.arange(run)).ravel()
    return order[order < size].astype(np.uint32)


@numba.njit(cache=True, nogil=True)
def _move(
    starts: Unsigned,
    neighbours: Unsigned,
    weights: Integers,
    degrees: Integers,
    total: int,
    labels: Unsigned,
    queue: Unsigned,
) -> None:
    """Put each node in its best community, and look again at the neighbours that it leaves."""
    size = len(labels)
    volumes, pull = np.zeros(size, np.int64), np.zeros(size, np.int64)
    met, unused, settled = (
        np.zeros(size, np.uint32),
        np.zeros(size, np.uint32),
        np.zeros(size, np.uint32),
    )
    for node in range(size):
        volumes[labels[node]] += degrees[node]
    unused_count = 0
    for label in range(size):
        unused[unused_count] = label
        unused_count += volumes[label] == 0
    front, back = 0, size
    while front < back:
        node = queue[front % size]
        front += 1
        settled[node], own, met_count = 1, labels[node], 0
        for edge in range(starts[node], starts[node + 1]):
            if neighbours[edge] != node:
                label = labels[neighbours[edge]]
                met[met_count] = label
                met_count += pull[label] == 0
                pull[label] += weights[edge]
        volumes[own] -= degrees[node]
        best, best_gain = own, total * pull[own] - degrees[node] * volumes[own]
        for index in range(met_count):
            label = met[index]
            gain = total * pull[label] - degrees[node] * volumes[label]
            pull[label] = 0
            if gain > best_gain:
                best, best_gain = label, gain
        if best_gain < 0:  # it is better off alone
            unused_count -= 1
            best = unused[unused_count]
        volumes[best] += degrees[node]
        if best != own:
            labels[node] = best
            unused[unused_count] = own
            unused_count += volumes[own] == 0
            for edge in range(starts[node], starts[node + 1]):
                other = neighbours[edge]
                if settled[other] and labels[other] != best:
                    settled[other], queue[back % size] = 0, other
                    back += 1


@numba.njit(cache=True, nogil=True)
def _refine(
    starts: Unsigned,
    neighbours: Unsigned,
    weights: Integers,
    degrees: Integers,
    total: int,
    labels: Unsigned,
    order: Unsigned,
) -> Unsigned:
    """From single nodes, grow parts that are each well connected to the rest of their community."""
    size = len(labels)
    parts, met = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    volumes, pull = np.zeros(size, np.int64), np.zeros(size, np.int64)
    whole = np.zeros(size, np.int64)  # each community's volume
    to_rest = np.zeros(size, np.int64)  # each part's edges to the rest of its community
    for node in range(size):
        parts[node], volumes[node] = node, degrees[node]
        whole[labels[node]] += degrees[node]
        for edge in range(starts[node], starts[node + 1]):
            other = neighbours[edge]
            to_rest[node] += weights[edge] * ((labels[other] == labels[node]) & (other != node))
    for node in order:
        degree, around = degrees[node], whole[labels[node]]
        if volumes[node] != degree or total * to_rest[node] < degree * (around - degree):
            continue
        met_count = 0
        for edge in range(starts[node], starts[node + 1]):
            other = neighbours[edge]
            if other != node and labels[other] == labels[node]:
                met[met_count] = parts[other]
                met_count += pull[parts[other]] == 0
                pull[parts[other]] += weights[edge]
        best, best_gain, best_pull = node, -1, 0
        for index in range(met_count):
            part = met[index]
            gain = total * pull[part] - degree * volumes[part]
            if gain > best_gain and total * to_rest[part] >= volumes[part] * (
                around - volumes[part]
            ):
                best, best_gain, best_pull = part, gain, pull[part]
            pull[part] = 0
        if best != node:
            parts[node], volumes[node] = best, 0
            volumes[best] += degree
            to_rest[best] += to_rest[node] - 2 * best_pull
    return parts
