"""Intervals for a mean over communities, by resampling the communities."""

import numpy as np
from scipy import special

from twixonomy.analysis.semantics.ragged import Floats

FEWEST_COMMUNITIES = 10
_RESAMPLES = 2000
_CELLS_AT_ONCE = 2_000_000


def intervals(values: Floats, seed: int) -> Floats:
    """The 95% interval (low, high) of each column's mean. Rows are communities; NaN is left out.

    It is the percentile bootstrap, with percentiles widened as a t interval is, because plain
    ones are too narrow for few communities (Hesterberg, 2015). A column with fewer than ten
    values has none.
    """
    is_known = ~np.isnan(values)
    found = np.full((2, values.shape[1]), np.nan)
    patterns: dict[bytes, list[int]] = {}
    for column, known in enumerate(is_known.T):
        patterns.setdefault(known.tobytes(), []).append(column)
    for columns in patterns.values():
        sample = values[is_known[:, columns[0]]][:, columns]
        if (n := len(sample)) >= FEWEST_COMMUNITIES:
            tail = special.ndtr(np.sqrt(n / (n - 1)) * special.stdtrit(n - 1, 0.025))
            found[:, columns] = np.quantile(
                _resampled_means(sample, seed), [tail, 1 - tail], axis=0
            )
    return found


def _resampled_means(sample: Floats, seed: int) -> Floats:
    random, n = np.random.default_rng(seed), len(sample)
    means = []
    for rows in np.array_split(np.arange(_RESAMPLES), n * _RESAMPLES // _CELLS_AT_ONCE + 1):
        picks = random.integers(n, size=(len(rows), n)) + n * np.arange(len(rows))[:, None]
        means.append(np.bincount(picks.ravel(), minlength=picks.size).reshape(-1, n) @ sample / n)
    return np.concatenate(means)
