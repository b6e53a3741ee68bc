"""Algorithm 1 on arrays: the part of a hierarchy that lies above the followed pages."""

from typing import NamedTuple

import numpy as np

from twixonomy.analysis.taxonomy.digraph import UNREACHED, Digraph, Integers, Mask, depths


class Extraction(NamedTuple):
    depth: Integers  # of every category, in the Twixonomy or not
    level: Integers  # `UNREACHED` outside the Twixonomy
    graph: Digraph  # the Twixonomy's edges
    root_share: float | None  # of the followed pages, if there are any and there is a root

    @property
    def node_count(self) -> int:
        return int((self.level != UNREACHED).sum())


def extract(
    filed: Digraph, hierarchy: Digraph, followed: Mask, root: int | None, unusable: Mask
) -> Extraction:
    """Walk up from the `followed` pages, through the usable categories that are below the root.

    `filed` leads from pages to categories, and `hierarchy` from categories to their parents.
    Both number the nodes alike. Pages and excluded categories are `unusable`.
    """
    depth = depths(hierarchy, root, unusable)
    whole = Digraph(filed.size, *np.hstack([filed.ends, hierarchy.ends]))
    walked = whole.only((~unusable if root is None else depth > 0)[whole.parent])
    level = walked.steps_from(np.flatnonzero(followed))
    share = None
    if root is not None and followed.any():
        reaching = np.unique(filed.child[depth[filed.parent] != UNREACHED])
        share = float(followed[reaching].sum() / followed.sum())
    return Extraction(depth, level, walked.only(level[walked.child] != UNREACHED), share)
