"""Homophily by level, for communities given as a table. None of this needs a database."""

import pandas as pd

from twixonomy.analysis.experiments.batches import friend_lists, make_plan
from twixonomy.analysis.experiments.measuring import Job
from twixonomy.analysis.experiments.surveys import Draws, Survey, take_surveys
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import MAX_LEVEL, check_count, check_draws
from twixonomy.store.errors import UndefinedError


def homophily(
    interests: Interests,
    friendships: pd.DataFrame,
    memberships: pd.DataFrame,
    max_level: int = MAX_LEVEL,
    draws: int = 0,
    *,
    seed: int = 0,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """How alike the members of communities are, in a row for each level from 0 to `max_level`.

    `friendships` has the columns (a, b), and `memberships` (user, community). `clique` is the mean
    over communities of the mean Sem of all pairs, `connected` that of the pairs who are friends,
    and `random` the mean Sem of all pairs of distinct members. With `draws`, `expected` is
    `connected` after interests are rewired, and `effect` is `connected - expected`. `p_rewired`
    is (1 + the draws that reach `connected`) / (1 + draws), `p_shuffled` the same with whole lists
    shuffled among users with as many pages, and `p` the larger. Further columns hold 95% intervals,
    and count what was scored and left out. `scheduler` is the address of a Dask scheduler.

    >>> interests = Interests.from_frames(
    ...     pd.DataFrame([("A", "p"), ("B", "q"), ("C", "r")]),
    ...     pd.DataFrame([("p", "X"), ("q", "X"), ("r", "Y")]),
    ...     pd.DataFrame([("X", "Z"), ("Y", "Z")]),
    ... )
    >>> everyone = pd.DataFrame({"user": ["A", "B", "C"], "community": 1})
    >>> table = homophily(interests, pd.DataFrame([("A", "B")]), everyone, max_level=2)
    >>> table.loc[2, ["clique", "connected"]].round(6).tolist()
    [0.171607, 0.334759]
    """
    found = _survey(interests, friendships, memberships, max_level, draws, seed, scheduler)
    return found.by_level(seed)


def homophily_by_community(
    interests: Interests,
    friendships: pd.DataFrame,
    memberships: pd.DataFrame,
    max_level: int = MAX_LEVEL,
    draws: int = 0,
    *,
    seed: int = 0,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """The values that `homophily` averages, in a row for each community and level.

    Columns: community, level, size, users (those with interests), pairs (of friends among them),
    clique, connected, with `draws` also expected and effect, and sem_k.
    """
    found = _survey(interests, friendships, memberships, max_level, draws, seed, scheduler)
    return found.by_community()


def sem_k_by_level(
    interests: Interests,
    friendships: pd.DataFrame,
    memberships: pd.DataFrame,
    max_level: int = MAX_LEVEL,
    *,
    seed: int = 0,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """The mean over communities of friends' Sem_k, the cosine over the nodes of level k alone.

    A pair counts at a level if both have a node there. Columns: level, sem_k, sem_k_low,
    sem_k_high, communities.
    """
    return _survey(interests, friendships, memberships, max_level, 0, seed, scheduler).sem_k(seed)


def _survey(
    interests: Interests,
    friendships: pd.DataFrame,
    memberships: pd.DataFrame,
    max_level: int,
    draws: int,
    seed: int,
    scheduler: str | None,
) -> Survey:
    check_draws(draws)
    check_count("seed", seed)
    job = Job(interests.profiles(max_level), max_level, scheduler)
    plan = make_plan(interests, friend_lists(interests, friendships), memberships)
    if plan.members.lengths.max(initial=0) < 2:
        raise UndefinedError(
            "No community has two members who follow an account with a page, so there is no pair "
            "to score."
        )
    return take_surveys(job, [plan], Draws(draws, draws, max_level, seed))[0]
