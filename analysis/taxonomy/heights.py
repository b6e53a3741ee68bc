"""How likely each edge is to point downward, if every category has a height of its own.

An arrangement of heights weighs the product, over its downward edges, of each edge's `doubt`.
Belief propagation gives the marginals of that distribution. Unlike sampling it needs no random
numbers, and since all messages change at once, the numbering of the nodes plays no part.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.taxonomy.digraph import Digraph

Floats = NDArray[np.float64]

HEIGHTS = (np.arange(32) + 0.5) / 32  # two categories in one bin are in either order
_ROUNDS = 30


def downward_chances(graph: Digraph, doubt: Floats, log_prior: Floats) -> tuple[Floats, Floats]:
    """Each edge's chance of pointing downward, and each node's mean height.

    `log_prior` has a row for each node and a column for each of `HEIGHTS`.
    """
    prior = np.exp(log_prior - log_prior.max(axis=1, keepdims=True))
    to_child = np.ones((len(doubt), len(HEIGHTS)))
    to_parent = np.ones_like(to_child)
    chances = np.empty_like(doubt)
    belief = prior
    for _ in range(_ROUNDS):
        before, belief = belief, prior.copy()
        _pass_messages(
            graph.child, graph.parent, doubt, before, belief, to_child, to_parent, chances
        )
    return chances, belief @ HEIGHTS / belief.sum(axis=1)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _pass_messages(  # type: ignore[no-untyped-def]
    child, parent, doubt, before, belief, to_child, to_parent, chances
) -> None:
    bins = before.shape[1]
    low, high = np.empty(bins), np.empty(bins)
    for edge in range(len(child)):
        c, p = child[edge], parent[edge]
        # What each end believes of its own height, apart from this edge.
        low_sum = high_sum = 0.0
        for h in range(bins):
            low[h] = before[c, h] / to_child[edge, h]
            high[h] = before[p, h] / to_parent[edge, h]
            low_sum += low[h]
            high_sum += high[h]
        child_below = parent_below = downward = child_sum = parent_sum = 0.0
        for h in range(bins):
            at_child, at_parent = low[h] / low_sum, high[h] / high_sum
            child_is_lower = child_below + at_child / 2
            parent_is_lower = parent_below + at_parent / 2
            downward += at_child * parent_is_lower
            # Averaging with the last message keeps the rounds from swinging.
            to_parent[edge, h] += doubt[edge] + (1 - doubt[edge]) * child_is_lower
            to_child[edge, h] += 1 - (1 - doubt[edge]) * parent_is_lower
            to_parent[edge, h] /= 2
            to_child[edge, h] /= 2
            child_below += at_child
            parent_below += at_parent
            belief[c, h] *= to_child[edge, h]
            belief[p, h] *= to_parent[edge, h]
            child_sum += belief[c, h]
            parent_sum += belief[p, h]
        for h in range(bins):
            belief[c, h] /= child_sum
            belief[p, h] /= parent_sum
        chances[edge] = doubt[edge] * downward / (1 - (1 - doubt[edge]) * downward)
