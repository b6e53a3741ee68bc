"""Which level best tells friends from strangers."""

import numpy as np
import pandas as pd

from twixonomy.analysis.experiments.sampling import generator, sample_pairs, scorable_friends
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import MAX_LEVEL
from twixonomy.analysis.semantics.ragged import Floats, Integers, Ragged
from twixonomy.analysis.semantics.scoring import pair_similarities
from twixonomy.store.arrays import packed, unpacked
from twixonomy.store.errors import UndefinedError

_CANDIDATES_PER_PAIR = 20
_DIGITS = 12  # similarities that differ by rounding alone are ties


def auc_by_level(
    interests: Interests,
    friendships: pd.DataFrame,
    max_level: int = MAX_LEVEL,
    *,
    pairs: int = 20_000,
    seed: int = 0,
) -> pd.DataFrame:
    """The chance that two friends have a higher Sem than two strangers. Ties count half.

    Columns: level, auc, auc_matched, pairs. For `auc`, strangers are drawn evenly from the users
    with interests. For `auc_matched` a user is drawn as often as they have friends, which takes
    away the advantage that long lists give to friends. At most `pairs` friendships are scored.
    """
    profiles, random = interests.profiles(max_level), generator(seed)
    friends = scorable_friends(interests, friendships)
    alike = pair_similarities(profiles, *sample_pairs(friends, pairs, random), max_level)
    pools = {
        "auc": np.flatnonzero(interests.pages.lengths),
        "auc_matched": np.concatenate([friends.owners, friends.items]),
    }
    table = pd.DataFrame({"level": np.arange(max_level + 1)})
    for name, pool in pools.items():
        a, b = _strangers(friends, pool, pairs, random)
        if not len(a) and name == "auc":
            raise UndefinedError("All users with interests are friends, so there are no strangers.")
        apart = pair_similarities(profiles, a, b, max_level)
        table[name] = list(map(_auc, alike.T, apart.T)) if len(a) else np.nan
    return table.assign(pairs=len(alike))


def _strangers(
    friends: Ragged, pool: Integers, most: int, random: np.random.Generator
) -> tuple[Integers, Integers]:
    a, b = np.sort(random.choice(pool, (2, _CANDIDATES_PER_PAIR * most)), axis=0)
    keys, known = packed(a, b)[a != b], packed(friends.owners, friends.items)
    is_friend = known.take(np.searchsorted(known, keys), mode="clip") == keys
    return unpacked(np.sort(keys[~is_friend][:most]))


def _auc(higher: Floats, lower: Floats) -> float:
    higher, lower = higher.round(_DIGITS), np.sort(lower.round(_DIGITS))
    below = np.searchsorted(lower, higher, "left") + np.searchsorted(lower, higher, "right")
    return float(below.mean() / (2 * len(lower)))
