"""Pairs of numbers as one number each, and sets of numbers as sorted arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]


def packed(tails: Integers, heads: Integers) -> NDArray[np.int64]:
    """One number for each pair of numbers under 2^31, which sorts as the pair does."""
    keys = np.left_shift(tails, 32, dtype=np.int64)
    keys |= heads
    return keys


def unpacked(
    keys: Integers, kind: type[np.signedinteger[Any]] = np.int32
) -> tuple[Integers, Integers]:
    return (keys >> 32).astype(kind, copy=False), keys.astype(np.int32).astype(kind, copy=False)


def distinct(values: Integers) -> Integers:
    """The values, sorted and without repeats. `np.unique` hashes, which is many times slower."""
    values = np.sort(values)
    is_first = np.ones(len(values), bool)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first]
