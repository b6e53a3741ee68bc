"""Communities as arrays: their sizes, their densities, and which of them a study keeps."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from twixonomy.analysis.network.graph import Floats, Integers, Network
from twixonomy.store.errors import InputError, UndefinedError

MIN_SIZE = 50
MAX_SIZE = 1000
_SIZES_SHOWN = 12


@dataclass(frozen=True)
class Limits:
    min_size: int = MIN_SIZE
    max_size: int = MAX_SIZE

    def __post_init__(self) -> None:
        if not 2 <= self.min_size <= self.max_size:
            raise InputError(
                f"The size limits are {self.min_size} to {self.max_size}. The smallest size must "
                "be at least 2, and no more than the largest."
            )

    def admit(self, sizes: Integers, method: str) -> Integers:
        """The places of the sizes that are within the limits. It is an error if none is."""
        admitted = np.flatnonzero((sizes >= self.min_size) & (sizes <= self.max_size))
        if len(admitted):
            return admitted
        found = sorted(Counter(sizes[sizes > 0].tolist()).items(), reverse=True)
        shown = [f"{size}" + (f" ({count} times)" if count > 1 else "") for size, count in found]
        listed = ", ".join(shown[:_SIZES_SHOWN] + ["and smaller"] * (len(shown) > _SIZES_SHOWN))
        raise UndefinedError(
            f"No {method} community has {self.min_size} to {self.max_size} members. The sizes "
            f"found are {listed}. Change the limits with --min-size and --max-size."
        )


@dataclass(frozen=True)
class Groups:
    """Groups of nodes, which may overlap: a row for each group, with a 1 at each of its nodes."""

    matrix: sparse.csr_array
    names: pd.Index[Any] | None = None

    @classmethod
    def of(cls, nodes: Integers, labels: Any, size: int) -> Groups:
        """From each node's position and its label. A missing label puts it in no group."""
        groups, names = pd.factorize(pd.Series(labels), sort=True)
        pairs = groups[groups >= 0], nodes[groups >= 0]
        matrix = sparse.csr_array((np.ones(len(pairs[0]), bool), pairs), shape=(len(names), size))
        return cls(matrix, names)

    @property
    def sizes(self) -> Integers:
        return np.diff(np.asarray(self.matrix.indptr))

    def kept(self, limits: Limits, method: str) -> Groups:
        return self.ranked(limits.admit(self.sizes, method))

    def ranked(self, rows: Integers) -> Groups:
        """These groups, largest first; then by first node, whatever they were called."""
        self.matrix.sort_indices()
        first_nodes = self.matrix.indices[self.matrix.indptr[rows]]
        rows = rows[np.lexsort((first_nodes, -self.sizes[rows]))]
        return Groups(self.matrix[rows], None if self.names is None else self.names[rows])

    def densities(self, network: Network) -> Floats:
        """2m / (n (n - 1)) for each group, of n nodes with m edges among them."""
        members = self.matrix.astype(np.int32)
        inside = (members @ network.matrix()).multiply(members).sum(axis=1, dtype=np.int64)
        return 2 * inside / (self.sizes * (self.sizes - 1.0))  # type: ignore[no-any-return]

    def memberships(self, nodes: pd.Index[Any]) -> pd.DataFrame:
        """A row (user, community) for each membership, with communities numbered from 1."""
        numbers = np.repeat(np.arange(1, len(self.sizes) + 1), self.sizes)
        return pd.DataFrame({"user": nodes[self.matrix.indices], "community": numbers})
