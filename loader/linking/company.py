"""Evidence from the follow graph: what else an account's followers follow."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twixonomy.loader.linking.text import Integers
from twixonomy.loader.linking.vocabulary import FIELD_BITS

EVIDENCE = "followed alongside the page's field"

_PRIOR_FOLLOWERS = 20  # so many average followers are added to each account's own


def lifts(
    follows: Iterable[tuple[Integers, Integers]],
    settled: tuple[Integers, Integers],
    candidates: tuple[Integers, Integers],
) -> NDArray[np.float64]:
    """For each candidate, how far its account's followers lean to its page's fields, from -1 to 1.

    `settled` and `candidates` are (accounts, field bits of their pages). A follower's leaning is
    the share of each field among the settled accounts that they follow. The result is the log of
    the followers' mean leaning over that of all followers. A follower's edges share a chunk.
    """
    settled_fields, candidate_fields = (
        (bits[:, None] & FIELD_BITS > 0).astype(np.float64) for _, bits in (settled, candidates)
    )
    accounts, account_of = np.unique(candidates[0], return_inverse=True)
    last = max(settled[0].max(initial=0), accounts.max(initial=0))
    settled_row, account_row = _rows(settled[0], last), _rows(accounts, last)
    sums, total = np.zeros((len(accounts), len(FIELD_BITS))), np.zeros(len(FIELD_BITS))
    for followers, followees in follows:
        rows = np.unique(followers, return_inverse=True)[1]
        counts = _matrix(rows, settled_row.take(followees, mode="clip"), len(settled_fields))
        leanings = counts @ settled_fields
        leanings /= np.maximum(leanings.sum(axis=1, keepdims=True), 1)
        total += leanings.sum(axis=0)
        found = account_row.take(followees, mode="clip")
        touched, columns = np.unique(found, return_inverse=True)
        added = _matrix(rows, columns, len(touched)).T @ leanings
        sums[touched[touched >= 0]] += added[touched >= 0]
    average = total / max(total.sum(), 1)
    smoothed = sums + _PRIOR_FOLLOWERS * average
    smoothed /= sums.sum(axis=1, keepdims=True) + _PRIOR_FOLLOWERS
    own, usual = (smoothed[account_of] * candidate_fields).sum(axis=1), candidate_fields @ average
    ratios: NDArray[np.float64] = np.divide(own, usual, out=np.ones(len(own)), where=usual > 0)
    return np.log(ratios).clip(-1, 1)


def _rows(accounts: Integers, last: int) -> Integers:
    """Each account's place in `accounts`, or -1. The final entry stands for all later accounts."""
    rows = np.full(last + 2, -1)
    rows[accounts] = np.arange(len(accounts))
    return rows


def _matrix(rows: Integers, columns: Integers, width: int) -> sparse.csr_array:
    known = columns >= 0
    ends = (rows[known], columns[known])
    return sparse.csr_array((np.ones(known.sum()), ends), (rows.max(initial=-1) + 1, width))
