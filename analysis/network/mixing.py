"""Modularity and assortativity by label (Newman, "Mixing patterns in networks", 2003)."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from twixonomy.analysis.network.graph import Floats, GraphOrEdges, Network
from twixonomy.analysis.network.jackknife import jackknife_error
from twixonomy.analysis.network.labels import Labelled, Labels, values_by_node, with_values
from twixonomy.store.errors import InputError, UndefinedError

_LARGEST_MATRIX = 5000
_NORMAL_95 = 1.959964
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Null:
    """Q under a null model, beside the Q observed."""

    observed: float
    draws: Floats = field(repr=False)

    @property
    def mean(self) -> float:
        return float(self.draws.mean())

    @property
    def sd(self) -> float:
        return float(self.draws.std())

    @property
    def p(self) -> float:
        """(1 + the draws that reach the observed Q) / (1 + all draws)."""
        reaching = np.count_nonzero(self.draws >= self.observed - _ROUNDING)
        return float((1 + reaching) / (1 + len(self.draws)))


class Modularity:
    """How the edges fall within and between groups. Each part is worked out when first read.

    `nodes` and `edges` count what was measured: the edges with a label at both ends, and their
    ends. `unlabelled` counts the nodes that have an edge but no label.
    """

    def __init__(self, network: Network, labels: pd.Series[Any], resolution: float = 1) -> None:
        if not 0 <= resolution < np.inf:
            raise InputError(f"The resolution is {resolution}. Give 0 or more; 1 is the usual.")
        network, self.labels, self.unlabelled = with_values(network, labels)
        codes, names = self.labels.factorize(sort=True)
        self.nodes, self.edges = len(network.nodes), len(network.tails)
        self._labelled = Labelled(network, codes.astype(np.int32), pd.Index(names), resolution)
        ends = self._labelled.codes[network.tails], self._labelled.codes[network.heads]
        weights = np.ones(self.edges) if network.weights is None else network.weights
        mixing = sparse.csr_array((weights, ends), shape=(len(names), len(names)))
        mixing = mixing if network.directed else mixing + mixing.T
        self._mixing = mixing / mixing.sum()
        self._e = self._mixing.diagonal()
        self._out, self._in = self._mixing.sum(axis=1), self._mixing.sum(axis=0)
        self.q = float((self._e - resolution * self._out * self._in).sum())

    def __repr__(self) -> str:
        return f"Modularity(q={self.q:.6g}, groups={len(self._e)}, edges={self.edges})"

    @property
    def r(self) -> float:
        """Assortativity: (sum e - sum f^2) / (1 - sum f^2), whatever the resolution."""
        chance = self._out @ self._in
        if chance > 1 - _ROUNDING:
            only = self._labelled.names[self._e.argmax()]
            raise UndefinedError(f"r is undefined: every edge lies in the one group '{only}'.")
        return float((self._e.sum() - chance) / (1 - chance))

    @property
    def ties(self) -> pd.DataFrame:
        """The edges that were measured, as rows (source, target)."""
        return self._labelled.network.table("source", "target")

    @cached_property
    def r_interval(self) -> tuple[float, float]:
        """A 95% interval for r, by the jackknife over nodes."""
        r = self.r
        margin = _NORMAL_95 * jackknife_error(self._labelled)
        return max(r - margin, -1.0), min(r + margin, 1.0)

    @property
    def ei_index(self) -> float:
        """Krackhardt and Stern's (external - internal) / (external + internal) edges."""
        return float(1 - 2 * self._e.sum())

    @cached_property
    def groups(self) -> pd.DataFrame:
        """A row for each group, largest first: group, size, e, f, q, ei_index and coleman.

        q is the group's term of Q. A directed network also has f_out and f_in, whose mean is f.
        """
        e, out, into = self._e, self._out, self._in
        sizes = np.bincount(self._labelled.codes)
        external = out + into - 2 * e
        with np.errstate(divide="ignore", invalid="ignore"):  # an undefined cell stays empty
            ei_index = (external - e) / (external + e)
            chance = np.where(sizes > 1, (sizes - 1) / (self.nodes - 1), np.nan)
            excess = e / out - chance
            coleman = excess / np.where(excess >= 0, 1 - chance, chance)
        columns = {"group": self._labelled.names, "size": sizes, "e": e, "f": (out + into) / 2}
        if self._labelled.network.directed:
            columns |= {"f_out": out, "f_in": into}
        columns |= {
            "q": e - self._labelled.resolution * out * into,
            "ei_index": ei_index,
            "coleman": coleman,
        }
        table = pd.DataFrame(columns)
        return table.sort_values("size", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def mixing(self) -> pd.DataFrame:
        """The share of edges from the row's group to the column's. The cells add up to 1."""
        names = self._labelled.names
        if len(names) > _LARGEST_MATRIX:
            raise InputError(
                f"A mixing matrix holds up to {_LARGEST_MATRIX:,} groups, and these labels make "
                f"{len(names):,}. Use coarser labels, or read `groups`."
            )
        return pd.DataFrame(self._mixing.toarray(), names, names)

    def shuffled(self, draws: int = 1000, seed: int = 0, scheduler: str | None = None) -> Null:
        """Q when the labels are dealt out to the nodes at random. `scheduler` is Dask's address."""
        from twixonomy.analysis.network.nulls import drawn, shuffled_q

        return Null(self.q, drawn(shuffled_q, self._labelled, draws, seed, scheduler))

    def rewired(self, draws: int = 100, seed: int = 0, scheduler: str | None = None) -> Null:
        """Q when the edges are rewired at random, each node keeping its label and its degrees."""
        from twixonomy.analysis.network.nulls import drawn, rewired_q

        if self._labelled.network.weights is not None:
            raise InputError("Rewiring keeps degrees, not weights. Drop the weights, or shuffle.")
        return Null(self.q, drawn(rewired_q, self._labelled, draws, seed, scheduler))


def modularity(
    graph: GraphOrEdges,
    labels: Labels,
    *,
    directed: bool | None = None,
    weight: str | None = None,
    resolution: float = 1,
) -> Modularity:
    """Q = sum over groups of (e - resolution * f^2), and all that goes with it.

    e is the share of edges inside a group and f its share of edge ends; with direction, f^2 is
    f_out * f_in. `graph` is a networkx graph, or a table whose first two columns are the edges'
    ends. `labels` is a node attribute's name, a mapping, a Series or a table (node, label). Weights
    are used only if `weight` names them. Nodes with no label are left out and counted.

    >>> import networkx as nx
    >>> result = modularity(nx.karate_club_graph(), "club")
    >>> round(result.q, 4), round(result.r, 4)
    (0.3582, 0.7175)
    """
    network = Network.of(graph, directed=directed, weight=weight)
    return Modularity(network, values_by_node(graph, labels), resolution)
