"""Whether friends who share a category are more alike than friends in general."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from twixonomy.analysis.experiments.sampling import generator, sample_pairs, scorable_friends
from twixonomy.analysis.semantics.cosines import Comparer
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import LEVEL, Profiles
from twixonomy.analysis.semantics.ragged import Floats
from twixonomy.analysis.semantics.scoring import Pairs, as_matrix, as_tasks, audiences, pair_batches
from twixonomy.analysis.workers import run_tasks
from twixonomy.store.errors import UndefinedError

MIN_FOLLOWERS = 50
MIN_PAIRS = 30


def connected_by_category(
    interests: Interests,
    friendships: pd.DataFrame,
    level: int = LEVEL,
    *,
    min_followers: int = MIN_FOLLOWERS,
    min_pairs: int = MIN_PAIRS,
    pairs: int = 200_000,
    seed: int = 0,
) -> pd.DataFrame:
    """Connected among the followers of each well-populated category, most followed first.

    A category's followers have it at `level` or lower, and Sem is taken up to `level`. Columns:
    category, followers, pairs (of friends among them), connected, overall (the mean Sem of all
    friends) and difference. Of more than `pairs` friendships, a sample is scored.
    """
    profiles = interests.profiles(level)
    a, b = sample_pairs(scorable_friends(interests, friendships), pairs, generator(seed))
    parts = run_tasks(_sums, (profiles, level), as_tasks(list(pair_batches(a, b))))
    counts, sums = sum(parts, np.zeros((2, 1)))
    followers = audiences(profiles, np.flatnonzero(interests.pages.lengths), slice(1, level + 1))
    kept = np.flatnonzero((followers >= min_followers) & (counts[:-1] >= max(min_pairs, 1)))
    if not len(kept):
        raise UndefinedError(
            f"No category up to level {level} has {min_followers} followers with {min_pairs} pairs "
            f"of friends among them. The most followed has {followers.max()} followers."
        )
    connected, overall = sums[kept] / counts[kept], sums[-1] / counts[-1]
    table = pd.DataFrame(
        {
            "category": interests.hierarchy.titles.take(kept),
            "followers": followers[kept],
            "pairs": counts[kept].astype(np.int64),
            "connected": connected,
            "overall": overall,
            "difference": connected - overall,
        }
    )
    return table.sort_values(["followers", "category"], ascending=[False, True], ignore_index=True)


def _sums(shared: tuple[Profiles, int], batches: Sequence[Pairs]) -> Floats:
    """The pairs that share each node, and the sum of their Sem. A last column has all pairs."""
    profiles, level = shared
    comparer, nodes = Comparer(profiles, level), len(profiles.parents.starts) - 1
    totals = np.zeros((2, nodes + 1))
    for users, a, b in batches:
        vectors = comparer.vectors(profiles.pages, users)
        # One complex product gives both: the count in its real part, the sum in the other.
        values = 1 + 1j * comparer.pairs(vectors, a, b)[0][:, level]
        follows = as_matrix(vectors.nodes(slice(1, None)), nodes)
        ties = sparse.csr_array((values, (a, b)), shape=(len(users),) * 2)
        both = np.append((ties @ follows).multiply(follows).sum(axis=0), values.sum())
        totals += both.real, both.imag
    return totals
