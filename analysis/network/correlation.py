"""Assortativity by a number: the correlation between the values at the two ends of an edge."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from twixonomy.analysis.network.graph import Floats, GraphOrEdges, Network
from twixonomy.analysis.network.labels import Labels, values_by_node, with_values
from twixonomy.store.errors import InputError, UndefinedError


class Assortativity(NamedTuple):
    """Pearson's r, the nodes and edges behind it, and the nodes left out for lack of a value."""

    r: float
    nodes: int
    edges: int
    unlabelled: int


def numeric_assortativity(
    graph: GraphOrEdges, values: Labels, *, directed: bool | None = None, weight: str | None = None
) -> Assortativity:
    """Pearson's correlation, over the edges, of the values at their two ends.

    The arguments are those of `modularity`. An undirected edge counts in both directions.

    >>> import networkx as nx
    >>> round(numeric_assortativity(nx.path_graph(4), {0: 1, 1: 1, 2: 5, 3: 5}).r, 4)
    0.3333
    """
    network = Network.of(graph, directed=directed, weight=weight)
    return by_values(network, values_by_node(graph, values))


def degree_assortativity(graph: GraphOrEdges, *, directed: bool | None = None) -> Assortativity:
    """As `numeric_assortativity`, by degree: with direction, the tail's out and the head's in.

    >>> import networkx as nx
    >>> round(degree_assortativity(nx.star_graph(5)).r, 4)
    -1.0
    """
    return by_degree(Network.of(graph, directed=directed))


def by_values(network: Network, values: pd.Series[Any]) -> Assortativity:
    network, values, unlabelled = with_values(network, values)
    numbers = pd.to_numeric(values, errors="coerce").to_numpy(np.float64)
    if len(bad := values[~np.isfinite(numbers)]):
        raise InputError(
            f"The value of {bad.index[0]} is '{bad.iloc[0]}', which is not a number. "
            "For labels, use `modularity`."
        )
    r = _correlation(network, numbers, numbers, "value")
    return Assortativity(r, len(network.nodes), len(network.tails), unlabelled)


def by_degree(network: Network) -> Assortativity:
    if not len(network.tails):
        raise UndefinedError("The network has no edges, so it has no degree assortativity.")
    degrees = network.degrees().astype(np.float64)
    out = into = degrees
    if network.directed:
        out = np.bincount(network.tails, minlength=len(degrees)).astype(np.float64)
        into = degrees - out
    r = _correlation(network, out, into, "degree")
    return Assortativity(r, int(np.count_nonzero(degrees)), len(network.tails), 0)


def _correlation(network: Network, as_tail: Floats, as_head: Floats, what: str) -> float:
    sides = []
    for values, ends, shares in zip(
        (as_tail, as_head), (network.tails, network.heads), network.strengths(), strict=True
    ):
        if np.ptp(values[shares > 0]) == 0:
            raise UndefinedError(f"r is undefined: the {what} does not vary from edge to edge.")
        centred = values - shares @ values
        sides.append((centred / np.sqrt(shares @ centred**2))[ends])
    return float(np.clip(np.average(sides[0] * sides[1], weights=network.weights), -1, 1))
