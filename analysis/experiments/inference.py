"""Infers interests from friends, for users who follow no page. No homophily figure uses them."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.analysis.experiments.batches import friend_lists
from twixonomy.analysis.experiments.sampling import generator, scorable_friends
from twixonomy.analysis.semantics.interests import Interests, Name
from twixonomy.analysis.semantics.profiles import LEVEL, Profiles, check_count
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.analysis.semantics.scoring import as_matrix, audiences
from twixonomy.analysis.semantics.walk import Walker
from twixonomy.store.arrays import distinct, packed
from twixonomy.store.errors import UndefinedError

TOP = 10
_USERS_AT_ONCE = 128
_HELD_OUT_SHARE = 0.2
_MOST_HELD_OUT = 1000


def infer_interests(
    interests: Interests,
    friendships: pd.DataFrame,
    users: Iterable[Name] | None = None,
    level: int = 0,
    top: int = TOP,
) -> pd.DataFrame:
    """The `top` nodes that most of a user's friends have at `level`; ties go to the more popular.

    By default it is done for every user with no interests who has a friend with some. Columns:
    user, screen_name, title, kind, friends (who have it), share (of the friends with interests),
    and inferred, which is always true.
    """
    check_count("top", top, 1)
    profiles, is_known = interests.profiles(level), interests.pages.lengths > 0
    if users is None:
        targets = np.flatnonzero(~is_known)
    else:
        targets = distinct(np.array([interests.position(user) for user in users], np.int64))
    voters = _voters(friend_lists(interests, friendships), targets, is_known)
    popularity = audiences(profiles, np.flatnonzero(is_known), slice(level, level + 1))
    rows, nodes, votes = _elect(profiles, level, voters, popularity, top)
    table = interests.name(targets[rows]).join(interests.hierarchy.describe(nodes))
    return table.assign(friends=votes, share=votes / voters.lengths[rows], inferred=True)


def count_inferable(interests: Interests, friendships: pd.DataFrame) -> int:
    """How many users have no interests, but a friend who has."""
    is_known = interests.pages.lengths > 0
    voters = _voters(friend_lists(interests, friendships), np.flatnonzero(~is_known), is_known)
    return int(np.count_nonzero(voters.lengths))


def score_inference(
    interests: Interests,
    friendships: pd.DataFrame,
    max_level: int = LEVEL,
    top: int = TOP,
    *,
    seed: int = 0,
) -> pd.DataFrame:
    """How well `infer_interests` recovers hidden interests, beside guessing the most popular.

    A fifth of the users who have interests and such friends, 1000 at most, are hidden at once.
    Columns: level, method ("friends" or "popularity"), precision (hits / top), recall (hits /
    the user's nodes at that level), top, users. Both are means over the hidden users who have a
    node at the level and a friend who is not hidden.
    """
    check_count("top", top, 1)
    profiles, friends = interests.profiles(max_level), scorable_friends(interests, friendships)
    candidates = distinct(np.concatenate([friends.owners, friends.items]))
    count = min(_MOST_HELD_OUT, max(1, round(_HELD_OUT_SHARE * len(candidates))))
    hidden = np.sort(generator(seed).choice(candidates, count, replace=False))
    is_known = interests.pages.lengths > 0
    is_known[hidden] = False
    voters = _voters(friends, hidden, is_known)
    scores = []
    for level in range(max_level + 1):
        only = slice(level, level + 1)
        truth = Walker(profiles, level).vectors(profiles.pages, hidden).nodes(only)
        scored = np.flatnonzero((truth.lengths > 0) & (voters.lengths > 0))
        if not len(scored):
            continue
        truth, popularity = truth.take(scored), audiences(profiles, np.flatnonzero(is_known), only)
        best = np.argsort(-popularity, kind="stable")[: min(top, np.count_nonzero(popularity))]
        guesses: dict[str, Iterable[Integers]] = {
            "friends": _elect(profiles, level, voters.take(scored), popularity, top)[:2],
            "popularity": (np.arange(len(scored)).repeat(len(best)), np.tile(best, len(scored))),
        }
        for method, (rows, nodes) in guesses.items():
            is_hit = np.isin(packed(rows, nodes), packed(truth.owners, truth.items))
            hits = np.bincount(rows[is_hit], minlength=len(scored))
            recall = (hits / truth.lengths).mean()
            scores.append((level, method, hits.mean() / top, recall, top, len(scored)))
    if not scores:
        raise UndefinedError("Too few friends have interests to hide some and infer them.")
    return pd.DataFrame(scores, columns=["level", "method", "precision", "recall", "top", "users"])


def _voters(friends: Ragged, targets: Integers, is_known: NDArray[np.bool_]) -> Ragged:
    """For each target, the friends whose interests are known."""
    place = np.full(len(is_known), -1, np.int32)
    place[targets] = np.arange(len(targets))
    ends = np.stack([friends.owners, friends.items])
    kept = (place[ends] >= 0) & is_known[ends[::-1]]
    return Ragged.of_pairs(place[ends[kept]], ends[::-1][kept], len(targets))


def _elect(
    profiles: Profiles, level: int, voters: Ragged, popularity: Integers, top: int
) -> Integers:
    """The row, the node and the votes of each row's `top` nodes."""
    walker, rows = Walker(profiles, level), np.flatnonzero(voters.lengths)
    elected = [np.empty((3, 0), np.int64)]
    for start in range(0, len(rows), _USERS_AT_ONCE):
        part = rows[start : start + _USERS_AT_ONCE]
        ballots = voters.take(part)
        friends, places = np.unique(ballots.items, return_inverse=True)
        liked = walker.vectors(profiles.pages, friends).nodes(slice(level, None))
        ballot_matrix = as_matrix(Ragged(ballots.starts, places.astype(np.int32)), len(friends))
        votes = (ballot_matrix @ as_matrix(liked, len(popularity))).tocoo()
        order = np.lexsort((votes.col, -popularity[votes.col], -votes.data, votes.row))
        row = votes.row[order]
        order = order[np.arange(len(row)) - np.searchsorted(row, row) < top]
        elected.append(np.stack([part[votes.row[order]], votes.col[order], votes.data[order]]))
    return np.hstack(elected)
