"""How likely each edge is to point downward, if every category has a height between 0 and 1.

An arrangement of heights weighs the product, over its downward edges, of

    doubt * (_LEAST + _SLOPE * (the child's height - the parent's height)).

A wrong edge closes a cycle only if its parent is a descendant of its child, which is the likelier
the further it falls; hence the slope. Belief propagation gives the marginals of this distribution.
Unlike sampling it needs no random numbers, and as all messages change at once, the numbering of
the nodes plays no part.
"""

import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.semantics.lanes import kernel
from twixonomy.analysis.taxonomy.digraph import Digraph

Floats = NDArray[np.float64]

_BINS = 32  # of height. Two categories in one bin are in either order.
_ROUNDS = 24
_LEAST = 0.15
_SLOPE = 3.0


def downward_chances(graph: Digraph, doubt: Floats) -> tuple[Floats, Floats]:
    """Each edge's chance of pointing downward, and each node's mean height."""
    belief = np.full((graph.size, _BINS), 1 / _BINS)
    to_child, to_parent = np.ones((2, len(doubt), _BINS))
    chances = np.empty_like(doubt)
    for _ in range(_ROUNDS):
        before, belief = belief, np.ones_like(belief)
        _pass_messages(
            graph.child, graph.parent, doubt, before, belief, to_child, to_parent, chances
        )
    return chances, belief @ np.linspace(0, 1, _BINS)


@kernel
def _pass_messages(  # type: ignore[no-untyped-def]
    child, parent, doubt, before, belief, to_child, to_parent, chances
) -> None:
    low, high = np.empty(_BINS), np.empty(_BINS)
    for edge in range(len(child)):
        c, p = child[edge], parent[edge]
        # What each end believes of its own height, apart from this edge.
        low_sum = high_sum = 0.0
        for h in range(_BINS):
            low[h] = before[c, h] / to_child[edge, h]
            high[h] = before[p, h] / to_parent[edge, h]
            low_sum += low[h]
            high_sum += high[h]
        # For each height of one end: the chance that the other is on the wrong side of it, and
        # the mean fall. The child's heights are run from below, and the parent's from above.
        parent_under = child_over = fall_from = fall_to = downward = upward = 0.0
        for h in range(_BINS):
            g = _BINS - 1 - h
            at_parent, at_child = high[h] / high_sum, low[g] / low_sum
            fall_from += parent_under / _BINS
            fall_to += child_over / _BINS
            under, over = parent_under + at_parent / 2, child_over + at_child / 2
            wrong = doubt[edge] * (_LEAST * under + _SLOPE * fall_from)
            wrong_here = doubt[edge] * (_LEAST * over + _SLOPE * fall_to)
            downward += low[h] * wrong
            upward += low[h] * (1 - under)
            # Averaging with the last message keeps the rounds from swinging.
            to_child[edge, h] = (to_child[edge, h] + 1 - under + wrong) / 2
            to_parent[edge, g] = (to_parent[edge, g] + 1 - over + wrong_here) / 2
            parent_under += at_parent
            child_over += at_child
        chances[edge] = downward / (downward + upward)
        child_sum = parent_sum = 0.0
        for h in range(_BINS):
            belief[c, h] *= to_child[edge, h]
            belief[p, h] *= to_parent[edge, h]
            child_sum += belief[c, h]
            parent_sum += belief[p, h]
        for h in range(_BINS):
            belief[c, h] /= child_sum
            belief[p, h] /= parent_sum
