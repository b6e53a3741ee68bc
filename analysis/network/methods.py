"""The four ways of finding communities. They need no database."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from twixonomy.analysis.network.graph import GraphOrEdges, Integers, Network
from twixonomy.analysis.network.groups import MAX_SIZE, MIN_SIZE, Groups, Limits
from twixonomy.store import progress
from twixonomy.store.arrays import packed, unpacked
from twixonomy.store.errors import InputError, UndefinedError

EGOS = 100
_LINKS_PER_CALL = 1_000_000
_LINKS_IN_CACHE = 100_000


def find_communities(
    graph: GraphOrEdges,
    method: str = "infomap",
    *,
    min_size: int = MIN_SIZE,
    max_size: int = MAX_SIZE,
    seed: int = 0,
) -> pd.DataFrame:
    """The communities of a networkx graph or an edge table, as rows (user, community).

    `method` is "infomap", "kcore", "ego" or "leiden". Communities are numbered from 1, largest
    first. Directions, weights, self-loops and parallel edges are ignored.

    >>> import networkx as nx
    >>> find_communities(nx.barbell_graph(4, 0), min_size=2).community.tolist()
    [1, 1, 1, 1, 2, 2, 2, 2]
    """
    limits = Limits(min_size, max_size)
    if (name := method_name(method)) is None:
        raise InputError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
    network = Network.of(graph, directed=False)
    is_first = np.diff(network.tails, prepend=-1) | np.diff(network.heads, prepend=-1) != 0
    network = network.with_edges(is_first & (network.tails != network.heads))
    return detect(network, name, limits, seed).kept(limits, name).memberships(network.nodes)


def method_name(text: str) -> str | None:
    """The method that `text` names, as in "K-core", if any."""
    name = text.casefold().replace("-", "").replace("_", "")
    return name if name in METHODS else None


def detect(network: Network, method: str, limits: Limits, seed: int) -> Groups:
    """What a method finds in a simple undirected network. Only Ego heeds the limits."""
    if seed < 0:
        raise InputError(f"The seed is {seed}. Give 0 or more.")
    linked, positions = network.among(np.ones(len(network.nodes), bool))
    if not len(positions):
        raise UndefinedError(
            "There are no friendships, and so no communities. Friends are two members of the "
            "population who follow each other or mention each other."
        )
    with progress.task(f"Finding communities ({method})"):
        found = METHODS[method](linked, limits, seed)
    rows = found.matrix
    shape = rows.shape[0], len(network.nodes)
    return replace(
        found, matrix=sparse.csr_array((rows.data, positions[rows.indices], rows.indptr), shape)
    )


def _infomap(network: Network, _: Limits, seed: int) -> Groups:
    import infomap

    numbers, links = _near_neighbours(network), infomap.Network()
    ends = numbers[network.tails], numbers[network.heads]
    pairs = np.sort(packed(np.minimum(*ends), np.maximum(*ends)))
    for start in range(0, len(pairs), _LINKS_PER_CALL):
        links.add_links(np.column_stack(unpacked(pairs[start : start + _LINKS_PER_CALL])))
    del ends, pairs
    # Infomap's seeds start at 1.
    result = infomap.run(links, two_level=True, seed=seed % (2**31 - 1) + 1)
    with tempfile.TemporaryDirectory() as folder:
        # `result.modules()` would make ten Python objects for each node.
        result.write_clu(path := Path(folder, "modules.clu"))
        nodes, modules = np.loadtxt(path, np.int32, usecols=(0, 1), unpack=True)
    return _partition(modules[np.argsort(nodes)][numbers])


def _near_neighbours(network: Network) -> Integers:
    """New numbers for the nodes of a large network, in the order of a breadth-first search.

    Infomap then finds a node's neighbours close to it in memory, which saves a third of its time.
    """
    size = len(network.nodes)
    if len(network.tails) <= _LINKS_IN_CACHE:
        return np.arange(size)
    from scipy.sparse.csgraph import breadth_first_order

    met = breadth_first_order(network.matrix(), network.degrees().argmax(), directed=False)[0]
    numbers = np.full(size, -1, np.int32)
    numbers[met] = np.arange(len(met))
    numbers[numbers < 0] = np.arange(len(met), size)
    return numbers


def _leiden(network: Network, _: Limits, seed: int) -> Groups:
    from twixonomy.analysis.network.leiden import leiden

    return _partition(leiden(network, seed).astype(np.int32))


def _kcore(network: Network, _: Limits, __: int) -> Groups:
    from twixonomy.analysis.network.cores import iterated_cores

    k, parts = iterated_cores(network)
    nodes = np.flatnonzero(k)
    matrix = Groups.of(nodes, parts[nodes], len(k)).matrix
    return Groups(matrix, pd.Index(k[matrix.indices[matrix.indptr[:-1]]]).astype("str") + "-core")


def _ego(network: Network, limits: Limits, _: int) -> Groups:
    sizes = network.degrees() + 1
    fitting = limits.admit(sizes, "ego")
    egos = fitting[np.argsort(-sizes[fitting], kind="stable")[:EGOS]]
    centres = sparse.eye_array(len(sizes), dtype=np.int8, format="csr")[egos]
    upper = network.matrix()
    return Groups((centres + upper[egos] + upper[:, egos].T).astype(bool), network.nodes[egos])


def _partition(labels: Integers) -> Groups:
    return Groups(Groups.of(np.arange(len(labels)), labels, len(labels)).matrix)


METHODS: dict[str, Callable[[Network, Limits, int], Groups]] = {
    "infomap": _infomap,
    "kcore": _kcore,
    "ego": _ego,
    "leiden": _leiden,
}
