"""The numbers that interest vectors are made from. They hold no names, and can go to a cluster."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged
from twixonomy.store.errors import InputError

ALPHA = 0.5
BETA = 2.0
LEVEL = 2
MAX_LEVEL = 7

Levels = Literal["user", "population"]

_LARGEST_ALPHA = 100
_HIGHEST_LEVEL = 100
_MOST_DRAWS = 100_000


class Profiles(NamedTuple):
    pages: Ragged  # a row for each user
    parents: Ragged  # a row for each node
    alpha: float
    fixed_levels: NDArray[np.int32] | None  # each node's level in the population, if that is used


def weights(alpha: float, levels: Integers) -> Floats:
    """w(d) = beta * exp(-alpha * (d + 1))."""
    return BETA * np.exp(-alpha * (levels + 1.0))


def check_weighting(alpha: float, levels: str) -> None:
    if not (math.isfinite(alpha) and 0 <= alpha <= _LARGEST_ALPHA):
        raise InputError(f"alpha must be between 0 and {_LARGEST_ALPHA}, not {alpha}.")
    if levels not in ("user", "population"):
        raise InputError(f"levels must be 'user' or 'population', not {levels!r}.")


def check_count(name: str, value: int, least: int = 0, most: float = math.inf) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        limits = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {limits}, not {value!r}.")


def check_level(level: int) -> None:
    check_count("A level", level, most=_HIGHEST_LEVEL)


def check_draws(draws: int) -> None:
    check_count("draws", draws, most=_MOST_DRAWS)
