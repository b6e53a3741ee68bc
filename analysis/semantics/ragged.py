"""Lists of different lengths, held in two arrays."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from twixonomy.store.arrays import Integers as Integers
from twixonomy.store.arrays import distinct, packed

Floats = NDArray[np.float64]


class Ragged(NamedTuple):
    """Row i is `items[starts[i]:starts[i + 1]]`. Items are positions, so 32 bits hold them."""

    starts: NDArray[np.int64]
    items: NDArray[np.int32]

    @classmethod
    def of_lengths(cls, lengths: Integers, items: Integers) -> "Ragged":
        starts = np.zeros(len(lengths) + 1, np.int64)
        np.cumsum(lengths, out=starts[1:])
        return cls(starts, items.astype(np.int32, copy=False))

    @classmethod
    def of_pairs(cls, rows: Integers, items: Integers, count: int) -> "Ragged":
        """`count` rows, each sorted and without repeats."""
        keys = distinct(packed(rows, items))
        starts = np.searchsorted(keys, np.arange(count + 1, dtype=np.int64) << 32)
        return cls(starts, keys.astype(np.int32))

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    @property
    def owners(self) -> NDArray[np.int32]:
        """The row of each item."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), self.lengths)

    def row(self, position: int) -> NDArray[np.int32]:
        return self.items[self.starts[position] : self.starts[position + 1]]

    def take(self, rows: Integers) -> "Ragged":
        """These rows, in this order."""
        taken = pa.LargeListArray.from_arrays(self.starts, self.items).take(rows)
        return Ragged(np.array(taken.offsets), np.array(taken.values))

    def where(self, kept: NDArray[np.bool_]) -> "Ragged":
        """The same rows, with only the items marked in `kept`."""
        return Ragged(np.concatenate([[0], np.cumsum(kept)])[self.starts], self.items[kept])
