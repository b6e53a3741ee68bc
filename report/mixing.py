"""What the report says of modularity."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from twixonomy.analysis.network.mixing import Modularity, Null
from twixonomy.store import UndefinedError

_FEWEST_DRAWS = 19  # the fewest that can give p = 0.05
_MOST_GROUPS_IN_A_MATRIX = 200
# Draws times edges that each null model may take, which comes to a few seconds.
_SHUFFLING_WORK = 500_000_000
_REWIRING_WORK = 2_500_000


@dataclass(frozen=True)
class Chance:
    """Q under a null model."""

    mean: float
    sd: float
    p: float
    draws: int

    @classmethod
    def of(cls, null: Null) -> Self:
        return cls(null.mean, null.sd, null.p, len(null.draws))


@dataclass(frozen=True)
class Mixing:
    """Modularity of the friendships by the labels `by`, or with None by the study's communities."""

    by: str | None
    q: float
    r: float | None
    r_interval: tuple[float, float] | None
    ei_index: float
    nodes: int
    edges: int
    unlabelled: int
    shuffled: Chance | None
    rewired: Chance | None
    groups: pd.DataFrame
    matrix: pd.DataFrame | None
    labels: pd.Series[Any]

    @classmethod
    def of(cls, result: Modularity, by: str | None, seed: int) -> Self:
        r = interval = shuffled = rewired = None
        with suppress(UndefinedError):
            r = result.r
            interval = result.r_interval
        # Communities were found in these very edges, so a test of them would be circular.
        if by is not None and r is not None:
            shuffles = max(min(999, _SHUFFLING_WORK // result.edges), _FEWEST_DRAWS)
            shuffled = Chance.of(result.shuffled(shuffles, seed))
            if (rewirings := min(99, _REWIRING_WORK // result.edges)) >= _FEWEST_DRAWS:
                rewired = Chance.of(result.rewired(rewirings, seed))
        return cls(
            by=by,
            q=result.q,
            r=r,
            r_interval=interval,
            ei_index=result.ei_index,
            nodes=result.nodes,
            edges=result.edges,
            unlabelled=result.unlabelled,
            shuffled=shuffled,
            rewired=rewired,
            groups=result.groups,
            matrix=result.mixing if len(result.groups) <= _MOST_GROUPS_IN_A_MATRIX else None,
            labels=result.labels,
        )
