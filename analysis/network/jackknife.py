"""The standard error of assortativity.

Newman leaves out one edge at a time. But the edges of one user are not independent: some people
mix and some do not. So one node is left out at a time, with all its edges.
"""

import numpy as np
from scipy import sparse

from twixonomy.analysis.network.labels import Labelled
from twixonomy.store.errors import UndefinedError


def jackknife_error(labelled: Labelled) -> float:
    """sqrt((n - 1) * variance of r over the n networks that lack one node), in one pass."""
    network, codes = labelled.network, labelled.codes
    size = len(codes)
    weights = np.ones(len(network.tails)) if network.weights is None else network.weights
    edges = sparse.csr_array(
        (weights / weights.sum(), (network.tails, network.heads)), (size, size)
    )
    edges = edges if network.directed else (edges + edges.T) / 2
    own = sparse.csr_array((np.ones(size), (np.arange(size), codes)))
    to_groups, from_groups = edges @ own, edges.T @ own
    loops = edges.diagonal()

    # What each group loses with each node, as the tail of edges and as their head.
    lost_out = from_groups + own * (to_groups.sum(axis=1) - loops)[:, None]
    lost_in = to_groups + own * (from_groups.sum(axis=1) - loops)[:, None]
    lost_inside = ((to_groups + from_groups) * own).sum(axis=1) - loops
    out, into = from_groups.sum(axis=0), to_groups.sum(axis=0)

    total = 1 - lost_out.sum(axis=1)
    inside = (to_groups * own).sum() - lost_inside
    chance = out @ into - lost_out @ into - lost_in @ out + (lost_out * lost_in).sum(axis=1)
    room = total**2 - chance
    if room.min() < 1e-12:
        raise UndefinedError(
            f"r has no interval: without the node {network.nodes[room.argmin()]}, the edges no "
            "longer touch two groups."
        )
    return float(np.sqrt((size - 1) * np.var((inside * total - chance) / room)))
